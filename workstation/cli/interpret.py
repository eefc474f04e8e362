"""`workstation interpret`."""

import json
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from workstation.base.errors import WorkstationError
from workstation.cli import terminal
from workstation.transcript.segments import Segment, refreshes

if TYPE_CHECKING:
    from workstation.engines.loading import Engines
    from workstation.live.meeting import Meeting, SessionOptions
    from workstation.speech.utterance import Utterance
    from workstation.store.library import Library

LAST_RETRIES = 60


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
    reduce_noise: Annotated[bool | None, typer.Option(help="Suppress steady noise first.")] = None,
    script: terminal.ScriptChoice = None,
    to: terminal.To = None,
    title: Annotated[str | None, typer.Option(help="Default: the name of the file or the microphone.")] = None,
    record: Annotated[bool, typer.Option("--record", help="Keep the floor's audio and the voice.")] = False,
    record_interpreter: Annotated[str | None, typer.Option(metavar="DEVICE", help="Keep this microphone too.")] = None,
    resume: Annotated[str | None, typer.Option(metavar="SESSION", help="Go on with a session.")] = None,
) -> None:
    """Interpret a file or the microphone, and store it as a session. Ctrl-C finishes what was heard."""
    from workstation.audio.outputs import Output
    from workstation.audio.sources import Microphone, open_source
    from workstation.base.settings import Settings
    from workstation.engines.loading import Engines
    from workstation.live.meeting import SessionOptions

    settings = Settings.load()
    settings.script = script or settings.script
    settings.reduce_noise = settings.reduce_noise if reduce_noise is None else reduce_noise
    with terminal.library() as library:
        resumed = library.session(resume) if resume else None
        if resumed and resumed.audio_path:
            audio = audio or Path(resumed.audio_path)
        plan = SessionOptions(
            open_source(audio or microphone, realtime),
            terminal.direction(source, to),
            settings,
            automatic=source == "auto",
            output=Output(speak) if speak else None,
            record=record,
            interpreter=Microphone(record_interpreter) if record_interpreter else None,
            title=title,
            resume=resumed,
            glossaries=glossary or (),
            domain=domain,
        )
        for session in [] if resumed else library.interrupted()[:1]:
            terminal.notice(f"Session {session.id} was interrupted. To go on with it, give --resume {session.id}.")
        run(plan, Engines(model, recognizer), library, events)


def run(
    plan: "SessionOptions",
    engines: "Engines",
    library: "Library",
    events: bool = False,
    during: Callable[["Meeting"], AbstractContextManager[object]] = nullcontext,
) -> None:
    """Hold a meeting in the terminal, inside whatever `during` sets up for it."""
    from workstation.live.meeting import Callbacks, Meeting

    if plan.record or plan.interpreter:
        terminal.notice("Recording is on.")
    printer = _Events() if events else _Lines()
    audience = Callbacks(printer.changed, terminal.notice, printer.started, printer.speaking, terminal.starter_notice)
    meeting = Meeting(plan, engines, library, audience)
    terminal.on_interrupt(meeting.interpretation.stop)
    printer.reader_left = meeting.interpretation.stop
    with during(meeting):
        meeting.run()
    meeting.interpretation.settle()
    if meeting.trouble:
        terminal.notice(f"{meeting.trouble} Free some space: saving is retried for a minute.")
    for _ in range(LAST_RETRIES):
        if meeting.trouble:
            time.sleep(1)
            meeting.finish_saving()
    if meeting.trouble or not meeting.session:
        raise WorkstationError("Part of this session is not saved. {trouble}", trouble=meeting.trouble)
    found = "" if meeting.transcript.segments() else "No speech was heard. "
    terminal.notice(f"{found}Saved as session {meeting.session.id}.")


def batch(
    files: list[Path],
    source: Annotated[str, typer.Option("--from", metavar="zh|en|auto", help="The language spoken.")],
    glossary: terminal.GlossaryNames = None,
    domain: terminal.DomainName = None,
    model: terminal.ModelName = None,
    to: terminal.To = None,
) -> None:
    """Interpret several recordings, each as a session. Prints each session's id and its file."""
    from workstation.engines.loading import Engines
    from workstation.tasks.batch import Batch

    with terminal.library() as library, terminal.progress("Interpreting") as report:
        work = Batch(terminal.direction(source, to), source == "auto", Engines(model), library, glossary or (), domain)
        terminal.on_interrupt(work.stop)
        for path, session_id in work.run(files, terminal.notice, report):
            terminal.line(session_id, path)
    if work.used_starter:
        terminal.starter_notice()
    if work.failures:
        raise WorkstationError(" ".join(work.failures))


class _Lines:
    """Each final segment: its source, its translation, and a blank line."""

    def __init__(self) -> None:
        self.reader_left: Callable[[], None] = lambda: None
        self._lock = threading.Lock()

    def started(self) -> None:
        pass

    def speaking(self, utterance: "Utterance") -> None:
        pass

    def changed(self, old: Segment | None, new: Segment) -> None:
        if new.held and not (old and old.held):
            terminal.notice(f"Segment {new.id} is withheld from the audience ({new.held}).")
        self._show(old, new)

    def _show(self, old: Segment | None, new: Segment) -> None:
        if new.is_kept and new.target_final and not (old and old.target_final and old.target == new.target):
            self._write(f"{new.source}\n{new.target}\n\n")
            for flag in new.flags:
                terminal.notice(f"Check segment {new.id}: {flag}.")

    def _write(self, text: str) -> None:
        with self._lock:
            try:
                print(text, end="", flush=True)
            except OSError:  # a closed pipe or a full disk; what was heard is still translated and stored
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
                terminal.notice("Standard output cannot be written, so the session ends here.")
                self.reader_left()


class _Events(_Lines):
    def started(self) -> None:
        self._print(event="start")

    def speaking(self, utterance: "Utterance") -> None:
        piece = utterance.piece
        self._print(
            event="speech",
            segment=piece.segment_id,
            text=utterance.text,
            start_s=piece.start_s,
            end_s=piece.end_s,
        )

    def _show(self, old: Segment | None, new: Segment) -> None:
        for change in refreshes(old, new):
            span = {"start_s": new.start_s, "end_s": change.end_s}
            notes = {name: value for name, value in (("flags", new.flags), ("unsaved", new.unsaved)) if value}
            self._print(event=change.kind, segment=new.id, text=change.text, final=change.final, **span, **notes)

    def _print(self, **fields: Any) -> None:
        self._write(json.dumps(fields, ensure_ascii=False) + "\n")
