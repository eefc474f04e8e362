"""A package for Debian and Ubuntu."""

import shutil
import subprocess
from pathlib import Path

from installers import runtime
from installers.recipe import ROOT, Recipe, run

TOOLS = ("dpkg", "dpkg-deb")


def build(recipe: Recipe, work: Path, output: Path) -> Path:
    tree = work / "tree"
    python = runtime.stage(recipe, tree / "opt" / recipe.name, work, f"/opt/{recipe.name}")
    runtime.draw_icon(python, tree / f"usr/share/icons/hicolor/256x256/apps/{recipe.name}.png")
    return package(recipe, tree, output)


def package(recipe: Recipe, tree: Path, output: Path) -> Path:
    """Adds the command, the desktop entry and the icon to `tree`, and packs it."""
    recipe.fill("workstation.sh", tree / "usr/bin/workstation", folder=f"/opt/{recipe.name}")
    recipe.fill("linux.desktop", tree / f"usr/share/applications/{recipe.name}.desktop")
    for source, place in (
        ("assets/icon.svg", f"icons/hicolor/scalable/apps/{recipe.name}.svg"),
        ("docs/licences.md", f"doc/{recipe.name}/copyright"),
    ):
        (tree / "usr/share" / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ROOT / source, tree / "usr/share" / place)
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    recipe.fill(
        "linux.control",
        tree / "DEBIAN/control",
        architecture=architecture,
        kilobytes=sum(path.lstat().st_size for path in tree.rglob("*")) // 1024,
        **{relation: ", ".join(names) for relation, names in recipe.linux.items()},
    )
    recipe.fill("linux.postrm", tree / "DEBIAN/postrm")
    run("chmod", "-R", "u+w,go-w,a+rX", tree)  # whatever the builder's umask
    deb = output / f"{recipe.name}_{recipe.version}_{architecture}.deb"
    run("dpkg-deb", "--root-owner-group", "-Zzstd", f"-z{1 if recipe.quick else 19}", "--build", tree, deb)
    return deb
