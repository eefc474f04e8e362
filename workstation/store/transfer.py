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

from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.store import rows, schema
from workstation.store.library import Library, Session
from workstation.store.recordings import FILE_NAME

FORMAT = 2
SUFFIX = ".session"
MAX_TEXT_BYTES, MAX_AUDIO_BYTES = 500 * 10**6, 8 * 10**9
_TABLES = (schema.segments, schema.revisions, schema.refreshes, schema.events)


def pack(library: Library, session: Session, path: Path, overwrite: bool = False) -> None:
    with library.exclusive(session.id), paths.drafting(path, overwrite) as draft:
        about = {"title": session.title, "started_at": session.started_at.isoformat(), "reviewed": session.reviewed}
        content = {"format": FORMAT, "session": about} | {t.name: library.records(t, session.id) for t in _TABLES}
        with zipfile.ZipFile(draft, "w") as archive:
            archive.writestr("session.json", json.dumps(content, ensure_ascii=False), zipfile.ZIP_DEFLATED)
            for recording in sorted(library.audio_folder(session.id).glob("*.opus")):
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
    no_file = dict.fromkeys(["uid", "audio_path", "audio_fingerprint", "audio_track", "audio_channel"])
    about = _checked(schema.sessions, content["session"] | {"finished": True} | no_file)
    datetime.fromisoformat(about["started_at"])
    tables = {table: [_checked(table, record) for record in content[table.name]] for table in _TABLES}
    if not all(re.fullmatch("[a-z]{2,3}-[a-z]{2,3}", row["direction"]) for row in tables[schema.segments]):
        raise ValueError("a segment has no direction")
    with library.database.writing() as connection:
        session_id = connection.execute(schema.sessions.insert().returning(schema.sessions.c.id), about).scalar_one()
        rows.save(connection, session_id, tables.pop(schema.segments))
        for table, records in tables.items():
            rows.append(connection, session_id, table, records)
        folder = library.audio_folder(session_id)
        try:
            for member in audio:
                paths.private_folder(folder)
                Path(archive.extract(member, folder)).chmod(0o600)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
    return session_id


def _checked(table: sa.Table, record: Any) -> dict[str, Any]:
    values = {column.name: record[column.name] for column in table.c if column.name not in ("id", "session_id")}
    for name, value in values.items():
        kind = table.c[name].type.python_type
        sound = isinstance(value, int | float) and math.isfinite(value) if kind is float else isinstance(value, kind)
        if not sound and not (value is None and table.c[name].nullable):
            raise ValueError(f"{table.name}.{name} is not of type {kind.__name__}")
    return values
