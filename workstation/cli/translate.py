"""`workstation translate`."""

import codecs
import io
import sys
from collections.abc import Iterator

from workstation import languages
from workstation.cli import terminal
from workstation.errors import WorkstationError
from workstation.languages import Direction

LONGEST_LINE = 200_000
_NOT_UTF_8 = "The input is not UTF-8 text. Save it as UTF-8 and try again."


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
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder("utf-8-sig")(), translate=True)
    held, ended = "", False
    while not ended:
        chunk = sys.stdin.buffer.read1(1 << 16)
        ended = not chunk
        try:
            *lines, held = (held + decoder.decode(chunk, ended)).split("\n")
        except UnicodeDecodeError as error:
            raise WorkstationError(_NOT_UTF_8) from error
        if b"\0" in chunk:
            raise WorkstationError(_NOT_UTF_8)
        if len(held) > LONGEST_LINE:
            raise WorkstationError(f"A line is longer than the limit of {LONGEST_LINE:,} characters.")
        yield [*lines, held] if ended and held else lines
