"""`workstation voices`."""

from pathlib import Path
from typing import Annotated

import typer

from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.cli import terminal

app = typer.Typer(rich_markup_mode=None)
Language = Annotated[str, typer.Argument(metavar="zh|en")]


@app.callback(invoke_without_command=True)
def main(context: typer.Context) -> None:
    """List, choose and preview voices."""
    if context.invoked_subcommand is None:
        list_voices()


@app.command("list")
def list_voices() -> None:
    """Each language's voices, with their licences."""
    from workstation.base.settings import Settings
    from workstation.speech import voices

    chosen, rows = Settings.load().voices, [["LANGUAGE", "NAME", "STATE", "LICENCE"]]
    for code in dict.fromkeys(["zh", "en", *chosen]):
        for index, choice in enumerate(voices.choices(code)):
            in_use = choice.name == chosen[code] if chosen.get(code) else index == 0
            rows.append([code, choice.name, "in use" if in_use else "", choice.licence])
    terminal.table(rows)
    terminal.notice("`workstation models` lists more neural voices to download.")


@app.command()
def choose(language: Language, name: Annotated[str, typer.Argument(help="`default` forgets the choice.")]) -> None:
    """Use a voice from now on, here and in the window."""
    from workstation.base.settings import Settings
    from workstation.speech import voices

    settings = Settings.load()
    settings.voices.pop(language, None)
    voice = voices.load(language, None if name == "default" else name)
    voice.say("1", 1)
    if name != "default":
        settings.voices[language] = name
    settings.save()
    print(f"{voice.name} speaks {language}.")


@app.command()
def say(
    language: Language,
    text: Annotated[str, typer.Argument(help="Default: a sample.")] = "",
    voice: Annotated[str | None, typer.Option(metavar="NAME", help="Default: the one in use.")] = None,
    speak: Annotated[str | None, typer.Option(metavar="DEVICE", help="Default: the system's.")] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Write an audio file instead.")] = None,
    glossary: terminal.GlossaryNames = None,
    force: terminal.Force = False,
) -> None:
    """Preview a voice, or hear how a text or a glossary's term is read."""
    from workstation.audio.encoding import FORMATS, AudioEncoder
    from workstation.audio.outputs import Output
    from workstation.base.settings import Settings
    from workstation.glossary.matching import Terms
    from workstation.speech import VOICE_RATE, preview, voices

    if save and save.suffix.lower() not in FORMATS:
        raise WorkstationError("{path} must end in one of {endings}.", path=save, endings=", ".join(FORMATS))
    terms = Terms(terminal.glossary_entries(glossary))
    speaker = voices.load(language, voice or Settings.load().voices.get(language))
    sound = preview.render(speaker, language, text, terms)
    if not save:
        preview.play(sound, Output(speak))
        return
    with paths.drafting(save, terminal.may_overwrite(save, force)) as draft, draft.open("wb") as file:
        encoder = AudioEncoder(file, save.suffix.lower(), VOICE_RATE)
        encoder.add(sound.samples)
        encoder.close()
