"""The sample glossaries that come with the program."""

import functools
from pathlib import Path

from workstation.base import paths
from workstation.glossary.entry import Entry

NOTICE = "model-written, not checked by a person"


@functools.cache
def files() -> dict[str, Path]:
    return {f"sample-{path.stem}": path for path in sorted((paths.assets().parent / "glossaries").glob("*.tsv"))}


@functools.cache
def entries(name: str) -> list[Entry]:
    from workstation.glossary.files import importing  # too slow for `workstation --help`

    return importing.read(files()[name]).entries


def sizes() -> dict[str, int]:
    return {name: len(entries(name)) for name in files()}
