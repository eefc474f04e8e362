import hashlib
import json
import shutil
import zipfile

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.models import manifest
from workstation.presenter import face_models
from workstation.tasks import install_model, model_bundle

SPEAKER = "kokoro-zh-speaker"


def quiet(*_):
    pass


def unpack(path):
    return dict(model_bundle.unpack(path, quiet))


@pytest.fixture
def speaker(no_models, tmp_path):
    """An installed model of one half-megabyte file. What a download holds depends on where it came from."""
    (folder := tmp_path / "voices").mkdir()
    np.random.default_rng(0).random((510, 256), np.float32).tofile(folder / "zf_xiaoxiao.bin")
    return install_model.add(folder, SPEAKER)


@pytest.fixture
def packed(speaker, tmp_path, monkeypatch):
    """A small bundle, and an empty folder of models."""
    model_bundle.pack(tmp_path / "small.bundle", [SPEAKER], quiet)
    monkeypatch.setenv("WORKSTATION_MODELS", str(tmp_path / "other"))
    return tmp_path / "small.bundle"


def written(path, files, format=1):
    index = {}
    with zipfile.ZipFile(path, "w") as archive:
        for (name, member), content in files.items():
            archive.writestr(f"{name}/{member}", content)
            index.setdefault(name, {})[member] = hashlib.sha256(content).hexdigest()
        archive.writestr("bundle.json", json.dumps({"format": format, "models": index}))
    return path


def test_models_reach_another_laptop_whole(models, cli, tmp_path, monkeypatch):
    cli("models", "pack", "模型 1.bundle", "whisper-tiny", SPEAKER)
    assert "exists already" in cli("models", "pack", "模型 1.bundle", SPEAKER, status=1).stderr
    monkeypatch.setenv("WORKSTATION_MODELS", str(tmp_path / "other"))
    assert cli("models", "unpack", "模型 1.bundle").stdout == f"whisper-tiny is installed.\n{SPEAKER} is installed.\n"
    assert sorted(path.name for path in paths.models().iterdir()) == [SPEAKER, "whisper-tiny"]
    for name in ("whisper-tiny", SPEAKER):
        for file in models[name].folder.iterdir():
            assert (paths.models() / name / file.name).read_bytes() == file.read_bytes()


def test_what_is_installed_is_kept(packed):
    assert unpack(packed) == {SPEAKER: "installed"}
    assert unpack(packed) == {SPEAKER: "same"}
    (voice,) = (paths.models() / SPEAKER).glob("*.bin")
    voice.write_bytes(b"mine")
    assert unpack(packed) == {SPEAKER: "different"}
    assert voice.read_bytes() == b"mine"


def test_own_models_travel_only_by_name(packed, cli, tmp_path):
    unpack(packed)
    install_model.add(paths.assets() / "starter", "client-x")
    face_models.path().write_bytes(b"faces")
    assert "client-x" in cli("models", "pack", "all.bundle").stderr
    cli("models", "pack", "own.bundle", "client-x")
    shutil.rmtree(paths.models())
    assert list(unpack(tmp_path / "all.bundle")) == [SPEAKER, "face-models"]
    assert face_models.path().read_bytes() == b"faces"
    assert unpack(tmp_path / "own.bundle") == {"client-x": "installed"}


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(place=st.integers(-700, 200) | st.integers(0, 500_000), flip=st.integers(0, 255))
def test_a_damaged_bundle_installs_the_right_bytes_or_nothing(packed, speaker, place, flip):
    shutil.rmtree(paths.models(), ignore_errors=True)
    content = bytearray(packed.read_bytes())
    content[place] ^= flip
    (damaged := packed.with_name("damaged")).write_bytes(content if flip else content[:place])
    try:
        unpack(damaged)
    except WorkstationError:
        assert not list(paths.models().iterdir())
    else:
        for file in speaker.folder.iterdir():
            assert (paths.models() / SPEAKER / file.name).read_bytes() == file.read_bytes()


def test_a_changed_file_stops_the_models_before_it_too(packed, tmp_path):
    with zipfile.ZipFile(packed) as archive:
        files = {
            (name, member.partition("/")[2]): archive.read(member)
            for name in ("first", "second")
            for member in archive.namelist()[:-1]
        }
    changed = written(tmp_path / "changed", files)
    with zipfile.ZipFile(changed, "a") as archive, pytest.warns(UserWarning, match="Duplicate"):
        archive.writestr("second/manifest.json", "{}")
    with pytest.raises(WorkstationError, match="Nothing was installed"):
        unpack(changed)
    assert not list(paths.models().iterdir())


@pytest.mark.parametrize(
    ("name", "member", "format", "message"),
    [
        ("a", "b", 2, "later version"),
        ("a", "../../outside", 1, "damaged"),
        ("..", "outside", 1, "damaged"),
        ("a", "C:\\outside", 1, "damaged"),
        ("a", "model.bin", 1, "Cannot add a from"),
    ],
)
def test_bad_bundles_are_refused(no_models, tmp_path, name, member, format, message):
    files = {(name, manifest.FILE): b'{"kind": "recognizer"}', (name, member): b"x"}
    with pytest.raises(WorkstationError, match=message):
        unpack(written(tmp_path / "bad", files, format))
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["bad", "models"]


def test_a_full_disk_is_named_before_anything_is_written(packed, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _, real=shutil.disk_usage: real(packed)._replace(free=10**6))
    with pytest.raises(WorkstationError, match="needs 2 MB"):
        unpack(packed)
