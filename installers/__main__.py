"""`python -m installers`."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from installers import linux, macos, windows
from installers.recipe import ROOT, Recipe, require

SYSTEMS = {"linux": linux, "win32": windows, "darwin": macos}


def main() -> None:
    parser = argparse.ArgumentParser("python -m installers", description="Build this system's installer.")
    parser.add_argument("--output", type=Path, default=ROOT / "dist", help="the folder to put it in")
    parser.add_argument("--extra", action="append", default=[], help="one more of pyproject.toml's, such as train")
    parser.add_argument("--quick", action="store_true", help="compress lightly")
    options = parser.parse_args()
    system = SYSTEMS[sys.platform]
    require("uv", "micromamba", *system.TOOLS)
    options.output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as work:
        try:
            print(system.build(Recipe.read(options.extra, options.quick), Path(work), options.output.absolute()))
        except subprocess.CalledProcessError as error:
            sys.exit(str(error))


if __name__ == "__main__":
    main()
