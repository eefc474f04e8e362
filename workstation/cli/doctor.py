"""`workstation doctor`."""

import sys

import typer

from workstation.cli import terminal
from workstation.text.characters import visible


def doctor() -> None:
    """Check audio, models, fonts, disk and speed, and say what to do."""
    from workstation.tasks.doctor import examine
    from workstation.ui.application import missing_font_notice

    states = []
    for area, finding in examine(missing_font_notice):
        states.append(finding.state)
        print(f"{finding.state:8}{area:8}{visible(finding.text)}", flush=True)
        if finding.remedy:
            print(f"{'':16}-> {visible(finding.remedy)}")
    sys.stdout.flush()
    terminal.notice(f"Broken: {states.count('BROKEN')}. Warnings: {states.count('warning')}.")
    if "BROKEN" in states:
        raise typer.Exit(1)
