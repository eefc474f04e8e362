import copy
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.base.settings import CaptionLook, Settings
from workstation.glossary import stacking


def write(content):
    (paths.home() / "settings.json").write_text(json.dumps(content))


def stored():
    return json.loads((paths.home() / "settings.json").read_text())


def test_a_file_of_release_0_2_0_loads_whole():
    write(old := json.loads(Path(__file__).with_name("settings-0.2.0.json").read_text()))
    settings = Settings.load()
    assert settings.model_dump() == old
    settings.theme = "dark"
    settings.save()
    assert stored() == old | {"theme": "dark"}


def test_a_bare_name_is_a_list_of_one_and_null_is_the_default():
    write({"glossaries": "client", "voices": None, "captions": {}, "profiles": {"a": {"glossaries": "bank"}}})
    settings = Settings.load()
    assert (settings.glossaries, settings.voices, settings.captions) == (["client"], {}, CaptionLook())
    assert settings.profiles["a"].glossaries == ["bank"]


def test_a_device_name_that_is_not_unicode_is_kept():
    Settings(microphone="USB \udcb5").save()
    assert Settings.load().microphone == "USB \udcb5"


@pytest.mark.parametrize(
    ("content", "key"),
    [
        ({"delay_s": "soon"}, "delay_s"),
        ({"script": "cursive"}, "script"),
        ({"voices": ["kokoro"]}, "voices"),
        ({"captions": 3}, "captions"),
        ({"captions": {"points": 0}}, "captions.points"),
        ({"profiles": {"bank": {"release": "never"}}}, "profiles.bank.release"),
    ],
)
def test_a_wrong_value_is_named_and_the_file_is_kept(content, key):
    write(content)
    with pytest.raises(WorkstationError, match=rf"^\S+settings\.json has a wrong value for '{key}' .* Correct it.*$"):
        Settings.load()
    assert stored() == content


def test_saving_keeps_what_another_process_changed_and_unknown_keys():
    write({"later": 1, "voices": {"zh": "a", "fr": "b"}, "profiles": {"old": {}, "bank": {"later": 2}}})
    window, command = Settings.load(), Settings.load()
    command.voices["en"], command.glossaries, command.captions.lines = "c", ["client"], 4
    command.keep_profile("new")
    command.save()
    del window.voices["zh"], window.profiles["old"]
    window.theme, window.captions.points = "light", 50
    window.profiles["bank"].glossaries.append("money")
    window.save()
    merged = Settings.load()
    assert (merged.voices, merged.glossaries, merged.theme) == ({"fr": "b", "en": "c"}, ["client"], "light")
    assert (merged.captions.points, merged.captions.lines, list(merged.profiles)) == (50, 4, ["bank", "new"])
    assert (stored()["later"], stored()["profiles"]["bank"]) == (1, {"later": 2, "glossaries": ["money"]})


def test_a_change_is_saved_only_once():
    first = Settings(source="en")
    first.save()
    Settings(source="zh").save()
    first.theme = "light"
    first.save()
    assert stored() == {"source": "zh", "theme": "light"}


def test_a_file_that_was_broken_meanwhile_is_not_overwritten(home):
    settings = Settings.load()
    (home / "settings.json").write_text("{")
    settings.theme = "light"
    with pytest.raises(WorkstationError, match="not valid"):
        settings.save()
    assert (home / "settings.json").read_text() == "{"
    write({})
    settings.save()
    assert stored() == {"theme": "light"}


def test_writers_at_the_same_time_lose_nothing():
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: Settings(keys={str(number): "F1"}).save(), range(16)))
    assert len(Settings.load().keys) == 16


def test_copies_and_profiles_share_no_lists():
    settings = Settings(glossaries=["a"])
    settings.keep_profile("p")
    settings.use_profile("p")
    copied = copy.deepcopy(settings)
    settings.glossaries.append("b")
    assert (copied.glossaries, settings.profiles["p"].glossaries, Settings().glossaries) == (["a"], ["a"], [])


def test_profiles_follow_a_renamed_or_deleted_glossary():
    write({"glossaries": ["a", "b"], "profiles": {"p": {"glossaries": ["b", "a"]}}})
    stacking.replace(Settings.load(), "a", "c")
    stacking.replace(Settings.load(), "b", None)
    assert stored() == {"glossaries": ["c"], "profiles": {"p": {"glossaries": ["c"]}}}


def test_help_does_not_import_pydantic():
    command = [sys.executable, "-X", "importtime", "-m", "workstation", "--help"]
    assert "pydantic" not in subprocess.run(command, capture_output=True, text=True, check=True).stderr
