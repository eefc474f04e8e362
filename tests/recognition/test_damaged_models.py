import pytest

from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.engines.loading import Engines
from workstation.models import manifest
from workstation.recognition import choice


@pytest.fixture
def damage(models, no_models):
    """Both recognizers, as links. The function replaces one of whisper-base's files."""
    for name in ("whisper-base", "whisper-tiny"):
        (no_models / name).mkdir(parents=True)
        for path in models[name].folder.iterdir():
            (no_models / name / path.name).symlink_to(path)

    def replace(name, change):
        content = (path := no_models / "whisper-base" / name).read_bytes()
        path.unlink()
        path.write_bytes(change(content))

    return replace


@pytest.mark.parametrize("name", ["model.bin", "tokenizer.json", "config.json"])
@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_truncated_recognizer_is_passed_over(damage, name, kept):
    damage(name, lambda content: content[: int(kept * len(content))])
    assert [model.name for model in Engines().recognizers(live=True)] == ["whisper-tiny"]
    assert "whisper-base is passed over" in Engines().notices()[0]
    assert Engines(recognizer_name="whisper-tiny").notices() == []
    with pytest.raises(WorkstationError, match=f"{name} is damaged"):
        choice.ranked("whisper-base")


@pytest.mark.parametrize("content", [b"", b"[]", b"\xff", b'{"kind": 3}', b'{"kind": "translator", "pairs": null}'])
def test_a_damaged_manifest_stops_only_its_own_model(damage, caplog, content):
    damage("manifest.json", lambda _: content)
    assert [model.name for model in manifest.installed()] == ["whisper-tiny", "starter"]
    assert "manifest.json is damaged" in caplog.text
    with pytest.raises(WorkstationError, match="is damaged"):
        choice.ranked("whisper-base")


@pytest.mark.parametrize("content", [b"", b"null", b"[1]", b'{"whisper-base on here": "fast"}'])
def test_damaged_speeds_are_measured_again(models, monkeypatch, content):
    monkeypatch.setattr(choice.platform, "node", lambda: "here")
    monkeypatch.setattr(choice, "step_seconds", lambda recognizer: 0.1)
    (paths.home() / "speeds.json").write_bytes(content)
    assert choice.keeping_up(choice.ranked(), lambda model: None) == choice.ranked()
    assert "0.1" in (paths.home() / "speeds.json").read_text()
