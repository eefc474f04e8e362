"""`workstation translate`."""

import io
import sys
from collections.abc import Iterator
from contextlib import suppress

from workstation import languages
from workstation.cli import terminal
from workstation.errors import WorkstationError
from workstation.languages import Direction

LONGEST_LINE_BYTES = 1_000_000


def translate(
    source: terminal.From,
    model: terminal.ModelName = None,
    script: terminal.ScriptChoice = None,
    to: terminal.To = None,
) -> None:
    """Translate standard input (UTF-8): a line out for each line in."""
    from workstation.settings import Settings
    from workstation.translation import translator

    direction = Direction(source, to or languages.other(source))
    script = script or Settings.load().script
    engine = translator.Translator(translator.choose(direction, model), direction, threads=2)
    if engine.is_starter:
        terminal.starter_notice()
    number = 0
    for lines in _batches():
        for result in engine.lines(lines):
            number += 1
            print(languages.in_script(result.text, direction.target, script))
            for flag in result.flags:
                terminal.notice(f"Check line {number}: {flag}.")
        sys.stdout.flush()


def _batches() -> Iterator[list[str]]:
    """Whatever whole lines have arrived: many from a file, and one at a time from a person or a program."""
    assert isinstance(sys.stdin.buffer, io.BufferedReader)
    held = b""
    while chunk := sys.stdin.buffer.read1(1 << 16):
        *lines, held = (held + chunk).split(b"\n")
        if len(held) > LONGEST_LINE_BYTES:
            raise WorkstationError(f"A line is longer than {LONGEST_LINE_BYTES:,} bytes.")
        yield _decoded(lines)
    yield _decoded([held] if held else [])


def _decoded(lines: list[bytes]) -> list[str]:
    with suppress(UnicodeDecodeError):
        if not any(b"\0" in line for line in lines):
            return [line.decode("utf-8-sig") for line in lines]
    raise WorkstationError("The input is not UTF-8 text. Save it as UTF-8 and try again.")
