import re
import shutil

import pytest

from workstation.base import paths
from workstation.base.settings import Settings
from workstation.recognition import choice
from workstation.tasks import doctor


def test_a_working_laptop_passes_whatever_it_lacks_besides(models, no_models, cli):
    shutil.copytree(models["whisper-tiny"].folder, no_models / "whisper-tiny")
    Settings(microphone="Unplugged").save()
    report = cli("doctor").stdout
    areas = {line[8:16].strip() for line in report.splitlines()}
    assert areas == {"", "audio", "fonts", "disk", "data", "models", "speed"}
    assert "warning audio   Microphone: No input device is named 'Unplugged'" in report
    assert "ok      models  Recognizer: whisper-tiny" in report
    assert "starter, which is not for real meetings" in report
    assert "Live, whisper-tiny takes" in report


def test_each_broken_thing_is_named(no_models, cli, home, tmp_path, monkeypatch):
    paths.home().joinpath("settings.json").write_text("{")
    (tmp_path / "fonts.conf").write_text("<fontconfig/>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(tmp_path / "fonts.conf"))
    done = cli("doctor", status=1)
    for cause in ("settings.json is not valid", "No Chinese font", "No speech recognizer", "models get --defaults"):
        assert cause in done.stdout
    assert "Broken: 3." in done.stderr


def test_a_damaged_model_is_named_with_its_remedy(models, no_models):
    shutil.copytree(models["whisper-tiny"].folder, no_models / "cut")
    with (no_models / "cut" / "model.bin").open("rb+") as file:
        file.truncate(100_000)
    finding = next(doctor.models(doctor.Engines()))
    assert finding.state == "BROKEN"
    assert "workstation models remove cut" in finding.remedy


@pytest.mark.parametrize(("free", "states"), [(50, "BROKEN warning"), (900, "warning warning"), (9000, "ok ok")])
def test_room_on_the_disk(no_models, monkeypatch, free, states):
    monkeypatch.setattr(shutil, "disk_usage", lambda path, real=shutil.disk_usage: real(path)._replace(free=free * 1e6))
    assert [finding.state for finding in doctor.disk()] == states.split()


def test_a_data_folder_that_cannot_be_made(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("WORKSTATION_HOME", str(tmp_path / "file" / "home"))
    assert next(doctor.disk()).state == "BROKEN"


@pytest.mark.parametrize(("name", "lighter"), [("whisper-base", ["whisper-tiny"]), ("whisper-tiny", [])])
def test_a_slow_laptop_is_told_only_of_a_lighter_recognizer(models, no_models, monkeypatch, name, lighter):
    shutil.copytree(models[name].folder, no_models / name)
    monkeypatch.setattr(choice, "SLOWEST_STEP_S", -1)
    finding = next(doctor.speed(doctor.Engines()))
    assert finding.state == "warning"
    assert re.findall("models get (.+?)`", finding.remedy) == lighter
