"""Writes an export, in the format that its file's ending names."""

from collections.abc import Callable, Sequence
from pathlib import Path

from workstation.audio.encoding import FORMATS
from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.export import subtitles, tables
from workstation.export.selection import Content, Part
from workstation.store import schema
from workstation.store.library import Library
from workstation.store.recordings import Track

VIDEO = ".mp4"
_TRACKS: dict[Content, list[Track]] = {"source": ["floor"], "target": ["voice"], "both": ["floor", "voice"]}


def _write_docx(parts: Sequence[Part], path: Path) -> None:
    from workstation.export import word

    word.write(parts, path)


TEXT_FORMATS: dict[str, Callable[[Sequence[Part], Path], None]] = {
    ".docx": _write_docx,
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
    progress: Callable[[float, float], None] = lambda done, total: None,
    presenter: str | None = None,
) -> None:
    """For sound, `track` chooses; without it, the source is the floor and the translation is the voice."""
    suffix = path.suffix.lower()
    known = [VIDEO] if presenter else [*FORMATS] if track else [*TEXT_FORMATS, *FORMATS, VIDEO]
    if presenter and track:
        raise WorkstationError("A presenter speaks with the voice, so no other track can be chosen.")
    if suffix not in known:
        raise WorkstationError(
            "Cannot write '{name}'. End its name with one of: {names}.", name=path.name, names=", ".join(known)
        )
    selection = parts[0].selection
    if suffix in FORMATS and selection.language and not track:
        raise WorkstationError("Sound is exported as the floor or the voice, not by language.")
    if selection.start_s > min(part.length_s for part in parts):
        raise WorkstationError("The time range starts after the session has ended.")
    if any(path.resolve() == Path(part.session.audio_path or "").resolve() for part in parts):
        raise WorkstationError("{path} is the session's own recording. Choose another name.", path=path)
    with paths.drafting(path, overwrite) as draft:
        if suffix in FORMATS:
            from workstation.export import sound

            sound.write(library, parts, [track] if track else _TRACKS[selection.content], draft, progress)
        elif suffix == VIDEO:
            from workstation.export import video

            video.write(library, parts, draft, presenter, progress)
        else:
            TEXT_FORMATS[suffix](parts, draft)


def write_history(library: Library, session_id: int, path: Path, overwrite: bool = False) -> None:
    with paths.drafting(path, overwrite) as draft:
        tables.write_history(library.records(schema.revisions, session_id), draft)
