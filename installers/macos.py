"""An application in a disk image, for Apple silicon. It is signed ad hoc, and not notarized."""

import platform
import plistlib
from pathlib import Path

from installers import runtime
from installers.recipe import HERE, Recipe, run

TOOLS = ("cc", "codesign", "hdiutil")
_PERMISSIONS = {"NSMicrophoneUsageDescription": "microphone", "NSLocalNetworkUsageDescription": "local_network"}


def build(recipe: Recipe, work: Path, output: Path) -> Path:
    application = work / "volume" / f"{recipe.title}.app"
    contents = application / "Contents"
    installed_at = f"/Applications/{application.name}/Contents/Resources/runtime"
    python = runtime.stage(recipe, contents / "Resources" / "runtime", work, installed_at)
    runtime.draw_icon(python, contents / "Resources" / "icon.icns")
    describe(recipe, contents)
    (contents / "MacOS").mkdir()
    run(
        *("cc", f'-DPYTHON="{recipe.python}"', f"-mmacosx-version-min={recipe.macos['oldest']}"),
        *(HERE / "macos_launcher.c", "-o", contents / "MacOS" / "workstation"),
    )
    run("codesign", "--force", "--sign", "-", application)
    (work / "volume" / "Applications").symlink_to("/Applications")
    image = output / f"{recipe.name}-{recipe.version}-{platform.machine()}.dmg"
    kind = "ULFO" if recipe.quick else "ULMO"  # LZFSE or LZMA
    run("hdiutil", "create", "-ov", "-format", kind, "-volname", recipe.title, "-srcfolder", work / "volume", image)
    return image


def describe(recipe: Recipe, contents: Path) -> None:
    """Without a reason in Info.plist, macOS ends a program that opens the microphone."""
    reasons = {
        folder: {key: recipe.text[language][text] for key, text in _PERMISSIONS.items()}
        for folder, language in (("en", "en"), ("zh-Hans", "zh"))
    }
    for folder, strings in reasons.items():
        (contents / "Resources" / f"{folder}.lproj").mkdir(parents=True)
        (contents / "Resources" / f"{folder}.lproj" / "InfoPlist.strings").write_bytes(plistlib.dumps(strings))
    information = {
        "CFBundleDevelopmentRegion": "en",
        "CFBundleDisplayName": recipe.title,
        "CFBundleExecutable": "workstation",
        "CFBundleIconFile": "icon.icns",
        "CFBundleIdentifier": recipe.identifier,
        "CFBundleName": recipe.title,
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": recipe.version,
        "CFBundleVersion": recipe.version,
        "LSMinimumSystemVersion": recipe.macos["oldest"],
        "NSHighResolutionCapable": True,
    }
    (contents / "Info.plist").write_bytes(plistlib.dumps(information | reasons["en"]))
