"""`workstation systems`."""

from dataclasses import asdict, replace
from typing import Annotated, Any

import typer

from workstation.cli import terminal

Names = list[str] | None


def systems(
    others: Annotated[Names, typer.Option("--with", metavar="NAME", help="Another translator that votes.")] = None,
    ensemble: Annotated[Names, typer.Option(metavar="NAME", help="One that decodes together with it.")] = None,
    paraphraser: Annotated[str | None, typer.Option(metavar="NAME", help="From `train --paraphrase`.")] = None,
    consensus: Annotated[bool | None, typer.Option(help="Vote among one translator's own candidates too.")] = None,
    llm: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Such as http://127.0.0.1:8080.")] = None,
    llm_model: Annotated[str | None, typer.Option(metavar="NAME", help="As the server names it.")] = None,
    llm_deadline: Annotated[float | None, typer.Option(metavar="SECONDS", help="For one sentence.")] = None,
    llm_live: Annotated[bool | None, typer.Option(help="Ask it during meetings too, for 1.5 s at most.")] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Switch all of it off first.")] = False,
) -> None:
    """Show or choose what works on each sentence besides the translator. An empty value switches one thing off."""
    from workstation.engines.choices import Choices  # too slow to load for `workstation --help`

    given: dict[str, Any] = {
        "others": list(filter(None, others)) if others else None,
        "ensemble": list(filter(None, ensemble)) if ensemble else None,
        "paraphraser": paraphraser,
        "consensus": consensus,
        "llm_address": llm,
        "llm_model": llm_model,
        "llm_deadline_s": llm_deadline,
        "llm_live": llm_live,
    }
    changes = {name: value for name, value in given.items() if value is not None}
    choices = replace(Choices() if reset else Choices.load(), **changes)
    if changes or reset:
        choices.save()
    for name, value in asdict(choices).items():
        if name != "format":
            terminal.line(name, (", ".join(value) if isinstance(value, list) else value) or "off")
    if llm:
        terminal.notice(choices.try_llm())
