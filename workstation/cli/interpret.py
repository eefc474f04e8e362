"""`workstation interpret`."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from workstation.base.errors import WorkstationError
from workstation.cli import terminal
from workstation.cli.printers import EventPrinter, LinePrinter

if TYPE_CHECKING:
    from workstation.engines.loading import Engines
    from workstation.live.meeting import Meeting
    from workstation.live.options import SessionOptions
    from workstation.store.library import Library

LAST_RETRIES_S = 60


def interpret(
    source: Annotated[str, typer.Option("--from", metavar="zh|en|auto", help="The language spoken.")],
    audio: Annotated[Path | None, typer.Argument(help="An audio or video file; without it, the microphone.")] = None,
    realtime: Annotated[bool, typer.Option("--realtime", help="Feed the file at speaking pace.")] = False,
    speak: Annotated[
        str | None,
        typer.Option(metavar="DEVICE", help="Speak the translation: `default`, a name, or `null`."),
    ] = None,
    events: terminal.Events = False,
    glossary: terminal.GlossaryNames = None,
    domain: terminal.DomainName = None,
    model: terminal.ModelName = None,
    recognizer: terminal.RecognizerName = None,
    microphone: terminal.MicrophoneName = None,
    track: terminal.Track = None,
    channel: terminal.Channel = None,
    reduce_noise: Annotated[bool | None, typer.Option(help="Suppress steady noise first.")] = None,
    script: terminal.ScriptChoice = None,
    to: terminal.To = None,
    title: Annotated[str | None, typer.Option(help="Default: the name of the file or the microphone.")] = None,
    record: Annotated[bool, typer.Option("--record", help="Keep the floor's audio and the voice.")] = False,
    record_interpreter: Annotated[str | None, typer.Option(metavar="DEVICE", help="Keep this microphone too.")] = None,
    resume: Annotated[str | None, typer.Option(metavar="SESSION", help="Go on with a session.")] = None,
) -> None:
    """Interpret a file or the microphone, and store it as a session. Ctrl-C finishes what was heard."""
    from workstation.base.settings import Settings
    from workstation.engines.loading import Engines
    from workstation.live.options import session_options

    settings = Settings.load()
    settings.script = script or settings.script
    settings.reduce_noise = settings.reduce_noise if reduce_noise is None else reduce_noise
    with terminal.library() as library:
        options = session_options(
            settings,
            audio or microphone,
            source,
            target=to,
            paced=realtime,
            loudspeaker=speak,
            record=record,
            interpreter_microphone=record_interpreter,
            title=title,
            resume=library.session(resume) if resume else None,
            glossaries=glossary,
            domain=domain,
            track=track,
            channel=channel,
            how_to_choose=terminal.HOW_TO_CHOOSE,
        )
        if not resume and (interrupted := library.interrupted()):
            number = interrupted[0].id
            terminal.notice(f"Session {number} was interrupted. To go on with it, give --resume {number}.")
        run(options, Engines(model, recognizer), library, events)


def run(
    options: "SessionOptions",
    engines: "Engines",
    library: "Library",
    events: bool = False,
    during: Callable[["Meeting"], AbstractContextManager[object]] = nullcontext,
) -> None:
    """Hold a meeting in the terminal, inside whatever `during` sets up for it."""
    from workstation.live.meeting import Meeting
    from workstation.live.options import Callbacks

    if options.record or options.interpreter:
        terminal.notice("Recording is on.")
    printer = EventPrinter() if events else LinePrinter()
    for notice in engines.notices():
        terminal.notice(notice)
    callbacks = Callbacks(terminal.notice, printer.started, printer.speaking, terminal.starter_notice, printer.changed)
    meeting = Meeting(options, engines, library, callbacks)
    terminal.on_interrupt(meeting.stop)
    printer.reader_left = meeting.stop
    with during(meeting):
        meeting.run()
    meeting.wait_until_idle()
    if trouble := meeting.snapshot().trouble:
        terminal.notice(f"{trouble} Saving is retried for a minute.")
    give_up_at_s = time.monotonic() + LAST_RETRIES_S
    while not (state := meeting.snapshot()).is_saved:
        if time.monotonic() > give_up_at_s:
            raise WorkstationError("Part of this session is not saved. {trouble}", trouble=state.trouble)
        meeting.retry_saving()
        time.sleep(0.05)
    nothing_heard = "" if meeting.transcript.segments() else "No speech was heard. "
    terminal.notice(f"{nothing_heard}Saved as session {state.session_id}.")


def batch(
    files: list[Path],
    source: Annotated[str, typer.Option("--from", metavar="zh|en|auto", help="The language spoken.")],
    glossary: terminal.GlossaryNames = None,
    domain: terminal.DomainName = None,
    model: terminal.ModelName = None,
    recognizer: terminal.RecognizerName = None,
    track: terminal.Track = None,
    channel: terminal.Channel = None,
    to: terminal.To = None,
) -> None:
    """Interpret several recordings, each as a session. Prints each session's id and its file."""
    from workstation.base.settings import Settings
    from workstation.engines.loading import Engines
    from workstation.live.options import session_options
    from workstation.tasks.batch import Batch

    options_for = partial(
        session_options,
        Settings.load(),
        language=source,
        target=to,
        glossaries=glossary,
        domain=domain,
        track=track,
        channel=channel,
        how_to_choose=terminal.HOW_TO_CHOOSE,
    )
    with terminal.library() as library, terminal.progress("Interpreting") as report:
        work = Batch(options_for, Engines(model, recognizer), library)
        terminal.on_interrupt(work.stop)
        for path, session_id in work.run(files, terminal.notice, report):
            terminal.line(session_id, path)
    if work.used_starter:
        terminal.starter_notice()
    if work.interrupted_id:
        work.failures.append(f"To go on, run `workstation interpret --from {source} --resume {work.interrupted_id}`.")
    if work.failures:
        raise WorkstationError("{failures}", failures=" ".join(work.failures))
