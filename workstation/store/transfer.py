"""A whole session as one file, to carry to another laptop: a zip of `session.json` and the recordings."""

import json
import math
import re
import shutil
import zipfile
import zlib
from datetime import datetime
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from filelock import FileLock

from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.store import rows, schema
from workstation.store.library import Library, Session, new_uid
from workstation.store.recordings import FILE_NAME

FORMAT = 2
SUFFIX = ".session"
MAX_TEXT_BYTES, MAX_AUDIO_BYTES = 500 * 10**6, 8 * 10**9
_SOUND = ("audio_fingerprint", "audio_track", "audio_channel")  # so that the original file can be located there
_TABLES = (schema.segments, schema.revisions, schema.refreshes, schema.events)


def pack(library: Library, session: Session, path: Path, overwrite: bool = False) -> None:
    library.check_destination(path)
    with library.exclusive(session.id), paths.drafting(path, overwrite) as draft:
        about = {"title": session.title, "started_at": session.key, "reviewed": session.reviewed}
        about |= {name: getattr(session, name) for name in _SOUND}
        content = {"format": FORMAT, "session": about} | {t.name: library.records(t, session.id) for t in _TABLES}
        with zipfile.ZipFile(draft, "w") as archive:
            archive.writestr("session.json", json.dumps(content, ensure_ascii=False), zipfile.ZIP_DEFLATED)
            for recording in library.recorded_files(session):
                archive.write(recording, recording.name)


def unpack(library: Library, path: Path) -> int:
    """Add the file's session under a new id, whole or not at all."""
    try:
        with zipfile.ZipFile(path) as archive:
            audio = [member for member in archive.infolist() if FILE_NAME.fullmatch(member.filename)]
            text_bytes, audio_bytes = archive.getinfo("session.json").file_size, sum(m.file_size for m in audio)
            if text_bytes > MAX_TEXT_BYTES or audio_bytes > MAX_AUDIO_BYTES:
                raise WorkstationError("{path} is past the limit of 500 MB of text or 8 GB of audio.", path=path)
            content = json.loads(archive.read("session.json"))
            if content["format"] > FORMAT:
                raise WorkstationError(
                    "{path} was written by a newer version. Update the program to open it.", path=path
                )
            return _add(library, content, archive, audio)
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, OverflowError) as error:
        raise WorkstationError("{path} is not a whole session file ({error}).", path=path, error=error) from error


def _add(library: Library, content: Any, archive: zipfile.ZipFile, audio: list[zipfile.ZipInfo]) -> int:
    if content["format"] == 1:
        content["segments"] = [{"words": "", "held": ""} | row for row in content["segments"]]
    here = {"finished": True, "uid": new_uid(), "audio_path": None}
    about = _checked(schema.sessions, dict.fromkeys(_SOUND) | content["session"] | here)
    about["started_at"] = datetime.fromisoformat(about["started_at"]).isoformat(timespec="milliseconds")
    tables = {table: [_checked(table, record) for record in content[table.name]] for table in _TABLES}
    if not all(re.fullmatch("[a-z]{2,3}-[a-z]{2,3}", row["direction"]) for row in tables[schema.segments]):
        raise ValueError("a segment has no direction")
    for event in tables[schema.events]:
        if event["kind"] == "resumed":
            float(event["value"])
    root = paths.private_folder(library.recordings_folder)
    with FileLock(library.database.folder / "sessions.unpack.lock", mode=0o600):
        for left_by_a_crash in root.glob(".adding-*"):
            shutil.rmtree(left_by_a_crash)
        with paths.scratch(root, ".adding-") as work:
            staged = paths.private_folder(work / "audio")
            for member in audio:
                Path(archive.extract(member, staged)).chmod(0o600)
            with library.database.writing() as connection:
                new = schema.sessions.insert().returning(schema.sessions.c.id)
                session_id = connection.execute(new, about).scalar_one()
                rows.save(connection, session_id, tables.pop(schema.segments))
                for table, records in tables.items():
                    rows.append(connection, session_id, table, records)
                if audio:
                    staged.rename(root / about["uid"])
    return session_id


def _checked(table: sa.Table, record: Any) -> dict[str, Any]:
    values = {column.name: record[column.name] for column in table.c if column.name not in ("id", "session_id")}
    for name, value in values.items():
        kind = table.c[name].type.python_type
        sound = isinstance(value, int | float) and math.isfinite(value) if kind is float else isinstance(value, kind)
        if not sound and not (value is None and table.c[name].nullable):
            raise ValueError(f"{table.name}.{name} is not of type {kind.__name__}")
    return values
