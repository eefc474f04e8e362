"""Writes an export in the format of its file's ending. Sound and video are slow to import, so they load on use."""

from collections.abc import Callable, Sequence
from pathlib import Path

from workstation.audio.encoding import FORMATS
from workstation.base.errors import WorkstationError
from workstation.base.progress import Progress, quietly
from workstation.export import subtitles, tables, word
from workstation.export.drafts import drafting
from workstation.export.selection import Content, Part, require_decision
from workstation.store import schema
from workstation.store.library import Library
from workstation.store.recordings import Track

VIDEO = ".mp4"
_TRACKS: dict[Content, list[Track]] = {"source": ["floor"], "target": ["voice"], "both": ["floor", "voice"]}


TEXT_FORMATS: dict[str, Callable[[Sequence[Part], Path], None]] = {
    ".docx": word.write,
    ".srt": subtitles.write_srt,
    ".vtt": subtitles.write_vtt,
    ".txt": tables.write_txt,
    ".xlsx": tables.write_xlsx,
    ".tmx": tables.write_tmx,
    ".json": tables.write_json,
}


def write(
    library: Library,
    parts: Sequence[Part],
    path: Path,
    overwrite: bool = False,
    track: Track | None = None,
    progress: Progress = quietly,
    presenter: str | None = None,
) -> None:
    """`track` chooses the sound to export. By default the source means the floor, and the translation the voice."""
    suffix = path.suffix.lower()
    if presenter and track:
        raise WorkstationError("A presenter speaks with the voice, so no other track can be chosen.")
    endings = [*FORMATS] if track else [*TEXT_FORMATS, *FORMATS, VIDEO]
    tables.check_ending(path, [VIDEO] if presenter else endings)
    require_decision(parts)
    selection = parts[0].selection
    if suffix in FORMATS and selection.language and not track:
        raise WorkstationError("Sound is exported as the floor or the voice, not by language.")
    if selection.start_s > min(part.length_s for part in parts):
        raise WorkstationError("The time range starts after the session has ended.")
    library.check_destination(path)
    with drafting(path, overwrite) as draft:
        if suffix in FORMATS:
            from workstation.export import sound

            sound.write(library, parts, [track] if track else _TRACKS[selection.content], draft, progress)
        elif suffix == VIDEO:
            from workstation.export import video

            video.write(library, parts, draft, presenter, progress)
        else:
            TEXT_FORMATS[suffix](parts, draft)


def write_history(library: Library, session_id: int, path: Path, overwrite: bool = False) -> None:
    library.check_destination(path)
    with drafting(path, overwrite) as draft:
        tables.write_history(library.records(schema.revisions, session_id), draft)
