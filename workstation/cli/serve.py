"""`workstation serve`."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from workstation.cli import interpret, terminal
from workstation.sharing.limits import Role

if TYPE_CHECKING:
    from workstation.live.meeting import Meeting
    from workstation.sharing.server import Server

TITLES: dict[Role, str] = {"listener": "Listeners", "obs": "OBS", "boothmate": "Boothmate (keep private)"}
COMMANDS = f"Type `note TEXT` for the boothmate, or `revoke {'|'.join(TITLES)}` for a new link."


def serve(
    source: Annotated[str, typer.Option("--from", metavar="zh|en|auto", help="The language spoken.")],
    audio: Annotated[Path | None, typer.Argument(help="A file, at speaking pace; without it, the microphone.")] = None,
    host: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Default: this laptop's on the network.")] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="Default: any free one.", show_default=False)] = 0,
    typed: Annotated[bool, typer.Option("--allow-typing", help="Translate sentences that listeners type.")] = False,
    events: terminal.Events = False,
    glossary: terminal.GlossaryNames = None,
    domain: terminal.DomainName = None,
    model: terminal.ModelName = None,
    recognizer: terminal.RecognizerName = None,
    microphone: terminal.MicrophoneName = None,
    track: terminal.Track = None,
    channel: terminal.Channel = None,
    to: terminal.To = None,
    title: Annotated[str | None, typer.Option(help="Default: the name of the file or the microphone.")] = None,
) -> None:
    """Interpret, and share captions and voice with the phones in the room. Ctrl-C finishes what was heard."""
    from workstation.base.settings import Settings
    from workstation.engines.loading import Engines
    from workstation.live.options import session_options
    from workstation.sharing import addresses
    from workstation.sharing.room import Room
    from workstation.sharing.server import Server

    @contextmanager
    def sharing(meeting: "Meeting") -> Iterator[None]:
        room = Room(meeting.stage)
        room.noted = lambda text: terminal.notice(f"Note from the boothmate: {text}")
        room.allow_typing(typed)
        room.follow(meeting)
        with closing(Server(room, host or addresses.find()[0].host, port)) as server:
            if server.address.startswith("127."):
                terminal.notice("These links work on this laptop only.")
            for role in TITLES:
                _show_link(server, role)
            terminal.notice(COMMANDS)
            if hasattr(signal, "SIGTTIN"):  # or reading the terminal would suspend a job in the background
                signal.signal(signal.SIGTTIN, signal.SIG_IGN)
            threading.Thread(target=_take_commands, args=[server], daemon=True).start()
            yield
            room.follow(None)

    options = session_options(
        Settings.load(),
        audio or microphone,
        source,
        target=to,
        paced=True,
        title=title,
        glossaries=glossary,
        domain=domain,
        track=track,
        channel=channel,
        how_to_choose=terminal.HOW_TO_CHOOSE,
    )
    with terminal.library() as library:
        interpret.run(options, Engines(model, recognizer), library, events, sharing)


def _show_link(server: "Server", role: Role) -> None:
    import segno

    if role == "listener":
        segno.make_qr(server.link(role)).terminal(sys.stderr, compact=True)
    terminal.notice(f"{TITLES[role]}: {server.link(role)}")


def _take_commands(server: "Server") -> None:
    # Unbuffered: Python cannot exit while a thread holds the lock of sys.stdin.
    with suppress(OSError), open(0, "rb", buffering=0, closefd=False) as lines:
        for line in lines:
            command, _, rest = line.decode(errors="replace").strip().partition(" ")
            if command == "note" and rest:
                server.room.pass_note("booth", rest)
            elif command == "revoke" and (role := next((role for role in TITLES if role == rest), None)):
                server.room.revoke(role)
                _show_link(server, role)
            else:
                terminal.notice(COMMANDS)
