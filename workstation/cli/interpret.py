"""`workstation interpret`."""

import json
import signal
import sys
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from workstation.cli import terminal

if TYPE_CHECKING:
    from workstation.speech.pieces import Piece
    from workstation.transcript import Segment


def interpret(
    source: Annotated[str, typer.Option("--from", metavar="zh|en|auto", help="The language spoken.")],
    audio: Annotated[Path | None, typer.Argument(help="An audio or video file; without it, the microphone.")] = None,
    realtime: Annotated[bool, typer.Option("--realtime", help="Feed the file at speaking pace.")] = False,
    speak: Annotated[
        str | None,
        typer.Option(metavar="DEVICE", help="Speak the translation: `default`, a name, or `null`."),
    ] = None,
    events: Annotated[bool, typer.Option("--events", help="Print JSON lines as things happen.")] = False,
    model: terminal.ModelName = None,
    recognizer: Annotated[str | None, typer.Option(metavar="NAME", help="Default: the best that keeps up.")] = None,
    microphone: Annotated[str | None, typer.Option(metavar="DEVICE", help="Default: the system's.")] = None,
    reduce_noise: Annotated[bool | None, typer.Option(help="Suppress steady noise first.")] = None,
    script: terminal.ScriptChoice = None,
    to: terminal.To = None,
) -> None:
    """Interpret a file or the microphone, and store it as a session. Ctrl-C finishes what was heard."""
    from workstation.audio.files import AudioFile
    from workstation.audio.outputs import Output
    from workstation.audio.sources import FileSource, Microphone, Source

    floor: Source = FileSource(AudioFile(audio), realtime) if audio else Microphone(microphone)
    output = Output(speak) if speak else None

    from workstation.engines import Engines
    from workstation.meeting import Audience, Meeting
    from workstation.settings import Settings

    settings = Settings.load()
    settings.script = script or settings.script
    settings.reduce_noise = settings.reduce_noise if reduce_noise is None else reduce_noise
    printer = _Events() if events else _Lines()
    audience = Audience(printer.changed, terminal.notice, printer.started, printer.speaking, terminal.starter_notice)
    direction = terminal.direction("zh" if source == "auto" else source, to)
    meeting = Meeting(floor, Engines(model, recognizer), direction, settings, audience, source == "auto", output)

    def stop(number: int, frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)  # a second one ends the program at once
        meeting.interpretation.stop()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    meeting.run()
    assert meeting.session
    found = "" if meeting.transcript.segments() else "No speech was heard. "
    terminal.notice(f"{found}Saved as session {meeting.session.id}.")


class _Lines:
    """Each final segment: its source, its translation, and a blank line."""

    def started(self) -> None:
        pass

    def speaking(self, piece: "Piece") -> None:
        pass

    def changed(self, old: "Segment | None", new: "Segment") -> None:
        if new.source and new.target_final and not (old and old.target_final):
            print(new.source, new.target, "", sep="\n", flush=True)
            for flag in new.flags:
                terminal.notice(f"Check segment {new.id}: {flag}.")


class _Events(_Lines):
    def __init__(self) -> None:
        self._lock = threading.Lock()

    def started(self) -> None:
        self._print(event="start")

    def speaking(self, piece: "Piece") -> None:
        self._print(
            event="speech",
            segment=piece.segment_id,
            text=piece.text,
            start_s=piece.start_s,
            end_s=piece.end_s,
        )

    def changed(self, old: "Segment | None", new: "Segment") -> None:
        if not old or old.revision != new.revision:
            self._text("source", new, new.source, new.source_final, new.end_s)
        elif (old.target, old.target_final) != (new.target, new.target_final):
            self._text("target", new, new.target, new.target_final, new.target_end_s)

    def _text(self, event: str, segment: "Segment", text: str, final: bool, end_s: float) -> None:
        flags = {"flags": segment.flags} if segment.flags else {}
        self._print(
            event=event,
            segment=segment.id,
            text=text,
            final=final,
            start_s=segment.start_s,
            end_s=end_s,
            **flags,
        )

    def _print(self, **fields: Any) -> None:
        with self._lock:
            sys.stdout.write(json.dumps(fields, ensure_ascii=False) + "\n")
            sys.stdout.flush()
