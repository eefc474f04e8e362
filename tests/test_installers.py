import configparser
import os
import plistlib
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from installers import linux, macos, runtime, windows
from installers.recipe import HERE, Recipe

RECIPE = Recipe.read(quick=True)


@pytest.mark.skipif(not shutil.which("dpkg-deb"), reason="needs Debian's tools")
def test_the_package_has_a_command_an_entry_and_its_icon(tmp_path):
    deb = linux.package(RECIPE, tmp_path / "tree", tmp_path)
    subprocess.run(["dpkg-deb", "--extract", deb, tmp_path / "root"], check=True)
    entry = configparser.ConfigParser()
    entry.read(tmp_path / f"root/usr/share/applications/{RECIPE.name}.desktop", "utf-8")
    assert os.access(tmp_path / "root/usr/bin" / entry["Desktop Entry"]["Exec"], os.X_OK)
    assert (tmp_path / f"root/usr/share/icons/hicolor/scalable/apps/{entry['Desktop Entry']['Icon']}.svg").exists()
    assert b"libportaudio2" in subprocess.check_output(["dpkg-deb", "--field", deb, "Depends"])


def test_macos_has_a_reason_for_the_microphone_in_both_languages(tmp_path):
    macos.describe(RECIPE, tmp_path)
    for file, word in (("Info.plist", "microphone"), ("Resources/zh-Hans.lproj/InfoPlist.strings", "麦克风")):
        assert word in plistlib.loads((tmp_path / file).read_bytes())["NSMicrophoneUsageDescription"]


def test_windows_says_where_to_allow_the_microphone(tmp_path):
    script = windows.describe(RECIPE, tmp_path).read_text("utf-8-sig")
    assert f"AppVersion={RECIPE.version}\n" in script
    assert "InfoBeforeFile=microphone.txt" in script
    assert "Privacy & security > Microphone" in (tmp_path / "microphone.txt").read_text("utf-8-sig")


@pytest.mark.parametrize(("suffix", "side"), [("png", 256), ("ico", 256), ("icns", 1024)])
def test_the_icon_is_drawn_in_each_format(tmp_path, suffix, side):
    runtime.draw_icon(Path(sys.executable), tmp_path / f"icon.{suffix}")
    with Image.open(tmp_path / f"icon.{suffix}") as icon:
        assert icon.size == (side, side)
        assert icon.convert("RGBA").getpixel((side // 8, side * 3 // 4)) == (0x25, 0x63, 0xD0, 255)


def test_child_processes_do_not_import_the_users_files(tmp_path):
    (tmp_path / "pyttsx3.py").write_text("open('imported', 'w')")
    command = [sys.executable, "-IB", HERE / "launch.py", "voices"]
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": "."}, capture_output=True, check=True)
    assert b"system:" in done.stdout
    assert not (tmp_path / "imported").exists()
