"""One folder that runs anywhere: conda-forge's Python, the wheels of uv.lock, and the program.

It is not frozen, because the program starts `sys.executable` for system voices, portraits and device lists.
"""

import json
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from installers.recipe import HERE, ROOT, Recipe, run


def stage(recipe: Recipe, folder: Path, work: Path, installed_at: str) -> Path:
    """Fills `folder`, and returns its Python. OpenSSL is told to find its certificates under `installed_at`."""
    run(
        *("micromamba", "create", "--yes", "--quiet", "--always-copy", "--no-pyc", "--override-channels"),
        *("--channel", "conda-forge", "--root-prefix", work / "conda", "--prefix", folder),
        *("--relocate-prefix", installed_at, f"python={recipe.python}"),
    )
    windows = sys.platform == "win32"
    python = folder / ("python.exe" if windows else f"bin/python{recipe.python}")
    packages = folder / ("Lib" if windows else f"lib/python{recipe.python}") / "site-packages"
    _keep_licences(folder)
    _delete(packages.iterdir())  # pip and setuptools, which the lock does not name
    _install(recipe, python, work)
    _delete(path for pattern in recipe.unused_in_python for path in folder.glob(pattern))
    _delete(path for pattern in recipe.unused_in_packages for path in packages.glob(pattern))
    _delete(path for path in folder.glob("bin/*") if path != python)  # scripts that name the build folder
    _delete(path for path in folder.rglob("*") if path.name == "__pycache__" or not path.exists())
    shutil.copyfile(HERE / "launch.py", folder / "launch.py")
    # Users cannot write here, so what is not compiled now is compiled at every start. Installers change file times.
    run(
        *(python, "-I", "-B", "-W", "ignore", "-m", "compileall", "-q", "--invalidation-mode", "unchecked-hash"),
        *("-s", folder, "-p", installed_at, "-x", r"[/\\](tests?|scripts)[/\\]", packages.parent),
    )
    return python


def draw_icon(python: Path, path: Path) -> None:
    """In the format that `path` ends in."""
    path.parent.mkdir(parents=True, exist_ok=True)
    run(python, "-I", HERE / "icon.py", ROOT / "assets" / "icon.svg", path)


def _install(recipe: Recipe, python: Path, work: Path) -> None:
    locked = work / "requirements.txt"
    extras = [f"--extra={extra}" for extra in recipe.extras]
    run("uv", "export", "--quiet", "--locked", "--no-dev", "--no-emit-project", *extras, "--output-file", locked)
    run("uv", "build", "--quiet", "--wheel", "--out-dir", work / "wheel")
    install = ("uv", "pip", "install", "--quiet", "--no-config", "--no-deps", "--link-mode=copy", "--python", python)
    run(*install, "--require-hashes", "--requirements", locked)
    run(*install, "--no-index", "--find-links", work / "wheel", recipe.name)


def _keep_licences(folder: Path) -> None:
    """Wheels carry their own. Conda leaves its packages' in its cache."""
    for record in folder.glob("conda-meta/*.json"):
        texts = Path(json.loads(record.read_bytes())["extracted_package_dir"]) / "info" / "licenses"
        if texts.is_dir():
            shutil.copytree(texts, folder / "licences" / record.stem)
    shutil.copyfile(ROOT / "LICENSE", folder / "licences" / "LICENSE")
    shutil.copyfile(ROOT / "docs" / "licences.md", folder / "licences" / "README.md")


def _delete(paths: Iterable[Path]) -> None:
    for path in list(paths):
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
