"""The specification, and the templates that it fills."""

import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
ROOT = HERE.parent


@dataclass(frozen=True)
class Recipe:
    name: str
    version: str
    quick: bool
    title: str
    identifier: str
    maintainer: str
    python: str
    extras: list[str]
    unused_in_python: list[str]
    unused_in_packages: list[str]
    text: dict[str, dict[str, str]]  # by language
    linux: dict[str, list[str]]
    windows: dict[str, str]
    macos: dict[str, str]

    @classmethod
    def read(cls, extras: Iterable[str] = (), quick: bool = False) -> "Recipe":
        project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
        specification = tomllib.loads((HERE / "specification.toml").read_text("utf-8"))
        specification["extras"] += extras
        return cls(project["name"], project["version"], quick, **specification)

    def fill(self, template: str, path: Path, encoding: str = "utf-8", **more: Any) -> Path:
        """Templates are in `str.format`'s syntax."""
        text = (HERE / "templates" / template).read_text("utf-8").format(**vars(self), **self.text, **more)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding)
        path.chmod(0o755 if text.startswith("#!") else 0o644)
        return path


def require(*tools: str) -> None:
    if missing := [tool for tool in tools if not shutil.which(tool)]:
        sys.exit(f"Install {', '.join(missing)} first. See docs/installing.md.")


def run(*command: object) -> None:
    words = list(map(str, command))
    print("+", *words, file=sys.stderr, flush=True)
    subprocess.run(words, cwd=ROOT, stdout=sys.stderr, check=True)
