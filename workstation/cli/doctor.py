"""`workstation doctor`."""

import typer

from workstation.cli import terminal
from workstation.text.characters import visible


def doctor() -> None:
    """Check audio, models, fonts, disk and speed, and say what to do."""
    from workstation.tasks.doctor import examine
    from workstation.ui.application import missing_font_notice

    states = []
    for area, diagnosis in examine(missing_font_notice):
        states.append(diagnosis.state)
        print(f"{diagnosis.state:8}{area:8}{visible(diagnosis.text)}", flush=True)
        if diagnosis.remedy:
            print(f"{'':16}-> {visible(diagnosis.remedy)}", flush=True)
    terminal.notice(f"Broken: {states.count('BROKEN')}. Warnings: {states.count('warning')}.")
    if "BROKEN" in states:
        raise typer.Exit(1)
