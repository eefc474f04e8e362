"""`workstation screen`."""

import sys
from typing import Annotated

import typer

from workstation.base.errors import WorkstationError
from workstation.cli import terminal
from workstation.safety.lists import Lists


def screen(
    why: Annotated[bool, typer.Option("--why", help="Add the reason, after a tab.")] = False,
    block: Annotated[list[str] | None, typer.Option(metavar="PHRASE", help="Add to the stored block list.")] = None,
    allow: Annotated[list[str] | None, typer.Option(metavar="PHRASE", help="Add to the stored allow list.")] = None,
    forget: Annotated[list[str] | None, typer.Option(metavar="PHRASE", help="Take off the stored lists.")] = None,
    lists: Annotated[bool, typer.Option("--lists", help="Print the stored lists.")] = False,
) -> None:
    """Check standard input (UTF-8) as the audience's text is checked: for each line, `ok` or the category.

    The options for the organiser's lists print those lists instead, and read no input.
    """
    if block or allow or forget or lists:
        _change_lists(block or [], allow or [], forget or [])
        return
    from workstation.safety.check import SafetyCheck

    checker = SafetyCheck()
    if checker.notice:
        raise WorkstationError(checker.notice)
    for lines in terminal.input_batches():
        for violation in map(checker.check, lines):
            if not violation:
                terminal.line("ok")
            elif why:
                terminal.line(violation.category, violation.reason)
            else:
                terminal.line(violation.category)
        sys.stdout.flush()


def _change_lists(block: list[str], allow: list[str], forget: list[str]) -> None:
    old = Lists.load()
    for phrase in forget:
        if phrase not in old.block + old.allow:
            raise WorkstationError(
                "“{phrase}” is on neither list. `workstation screen --lists` prints them.", phrase=phrase
            )
    new = Lists.of(
        [*(phrase for phrase in old.block if phrase not in forget), *block],
        [*(phrase for phrase in old.allow if phrase not in forget), *allow],
    )
    if new != old:
        new.save()
    for name, phrases in (("block", new.block), ("allow", new.allow)):
        for phrase in phrases:
            terminal.line(name, phrase)
