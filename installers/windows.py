"""A setup program for Windows, by Inno Setup. It installs for one user, and needs no administrator."""

from pathlib import Path

from installers import runtime
from installers.recipe import Recipe, run

TOOLS = ("iscc",)


def build(recipe: Recipe, work: Path, output: Path) -> Path:
    python = runtime.stage(recipe, work / "runtime", work, f"C:/Program Files/{recipe.title}")
    runtime.draw_icon(python, work / "runtime" / "icon.ico")
    setup = output / f"{recipe.name}-{recipe.version}-setup.exe"
    run("iscc", "/Q", f"/O{output}", f"/F{setup.stem}", describe(recipe, work))
    return setup


def describe(recipe: Recipe, work: Path) -> Path:
    """Writes Inno Setup's script and the files that it names, beside the folder `runtime`."""
    recipe.fill("workstation.cmd", work / "runtime" / "command" / "workstation.cmd")
    recipe.fill("windows-microphone.txt", work / "microphone.txt", "utf-8-sig")
    return recipe.fill("windows.iss", work / "setup.iss", "utf-8-sig", compression="fast" if recipe.quick else "max")
