"""Segments to and from their rows. Every write goes through `save`, which keeps the search index in step."""

import json
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import insert

from workstation.store import schema, search
from workstation.text.languages import Direction
from workstation.transcript.flags import UNTRANSLATED
from workstation.transcript.segments import SIDES, Segment
from workstation.transcript.words import Word

Values = dict[str, Any]  # a segment's columns, without its two ids
COLUMNS = [column for column in schema.segments.c if column.name not in ("id", "session_id")]


def text(row: Values, side: str) -> str:
    return row[f"machine_{side}"] if row[f"human_{side}"] is None else row[f"human_{side}"]


def from_segment(segment: Segment) -> Values:
    target = segment.target if segment.target_final else ""
    return {
        "number": segment.id,
        "position": segment.order,
        "direction": str(segment.direction),
        "start_s": segment.start_s,
        "end_s": segment.end_s,
        "opens_sentence": segment.opens_sentence,
        "state": schema.MERGED if segment.merged else schema.DELETED if segment.deleted else schema.KEPT,
        "speaker": segment.speaker,
        "flags": "\n".join(segment.flags) if segment.target_final else UNTRANSLATED,
        "machine_source": segment.machine_source if segment.source_edited else segment.source,
        "machine_target": segment.machine_target if segment.target_edited else target,
        "human_source": segment.source if segment.source_edited else None,
        "human_target": target if segment.target_edited else None,
        "offered_source": segment.offered_source,
        "offered_target": segment.offered_target,
        "words": json.dumps([(w.text, w.start_s, w.end_s) for w in segment.words], ensure_ascii=False)
        if segment.words
        else "",
        "held": segment.held,
    }


def revisions(before: Values | None, after: Values, action: str) -> list[Values]:
    """The history's rows for a person's change to a segment, without the session's id."""
    common = {"made_at": datetime.now().astimezone().isoformat(timespec="seconds"), "action": action}
    return [
        common | {"number": after["number"], "field": field, "before": old, "after": new}
        for field, new in _visible(after).items()
        if (old := _visible(before).get(field, "")) != new
    ]


def _visible(row: Values | None) -> dict[str, str]:
    """The fields that the history tracks."""
    if not row:
        return {}
    return {side: text(row, side) for side in SIDES} | {
        name: row[name] for name in ("speaker", "state", "flags", "held")
    }


def to_segment(row: Values) -> Segment:
    source = text(row, "source")
    return Segment(
        row["number"],
        row["position"],
        _direction(row["direction"]),
        row["start_s"],
        row["end_s"],
        row["opens_sentence"],
        source=source,
        settled_length=len(source),
        source_final=True,
        target=text(row, "target"),
        target_end_s=row["end_s"],
        target_final=True,
        flags=tuple(row["flags"].split("\n")) if row["flags"] else (),
        speaker=row["speaker"],
        deleted=row["state"] == schema.DELETED,
        merged=row["state"] == schema.MERGED,
        source_edited=row["human_source"] is not None,
        target_edited=row["human_target"] is not None,
        machine_source=row["machine_source"] if row["human_source"] is not None else "",
        machine_target=row["machine_target"] if row["human_target"] is not None else "",
        offered_source=row["offered_source"],
        offered_target=row["offered_target"],
        words=tuple(Word(*word) for word in json.loads(row["words"])) if row["words"] else (),
        held=row["held"],
    )


def load(connection: sa.Connection, session_id: int, *conditions: Any) -> list[Values]:
    """In order, with those that were deleted or merged away."""
    table = schema.segments.c
    query = sa.select(*COLUMNS).where(table.session_id == session_id, *conditions).order_by(table.position)
    names = [column.name for column in COLUMNS]
    return [dict(zip(names, row, strict=True)) for row in connection.execute(query).all()]


def append(connection: sa.Connection, session_id: int, table: sa.Table, records: Sequence[Values]) -> None:
    """Add records to one of a session's other tables."""
    if records:
        connection.execute(table.insert(), [record | {"session_id": session_id} for record in records])


def save(connection: sa.Connection, session_id: int, rows: Sequence[Values]) -> None:
    if not rows:
        return
    ids: dict[int, int] = dict(connection.execute(_upsert(), [row | {"session_id": session_id} for row in rows]).all())
    texts = [(ids[row["number"]], _searchable(row, "source"), _searchable(row, "target")) for row in rows]
    search.index(connection, texts)


def _searchable(row: Values, side: str) -> str:
    return text(row, side) if row["state"] == schema.KEPT else ""


@cache
def _upsert() -> sa.Executable:
    new = insert(schema.segments)
    statement = new.on_conflict_do_update(
        ["session_id", "number"], set_={c.name: new.excluded[c.name] for c in COLUMNS}
    )
    return statement.returning(schema.segments.c.number, schema.segments.c.id)


@cache
def _direction(written: str) -> Direction:
    return Direction(*written.split("-"))
