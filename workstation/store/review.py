"""A person's changes to a stored session. Each is one transaction, and leaves its revisions."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa

from workstation.audio import Samples
from workstation.base.errors import WorkstationError
from workstation.store import rows, schema
from workstation.store.library import Library, typed
from workstation.store.rows import Values, text
from workstation.text import languages
from workstation.transcript.segments import SIDES

HEARD_MARGIN_S = 0.2
SOURCE_CHANGED = "the source was changed after this was translated"
_COLUMNS = schema.segments.c
_NO_OFFER = {"offered_source": None, "offered_target": None}


class _Change:
    """Rows as they were and as they become, within one transaction."""

    def __init__(self, connection: sa.Connection, session_id: int) -> None:
        self.connection, self._session_id = connection, session_id
        self.before: dict[int, Values] = {}
        self.after: dict[int, Values] = {}

    def rows(self, *conditions: Any, limit: int | None = None) -> list[Values]:
        found = rows.load(self.connection, self._session_id, *conditions, limit=limit)
        for row in found:
            self.before[row["number"]], self.after[row["number"]] = dict(row), row
        return found

    def row(self, number: int) -> Values:
        if abs(number) > 2**62 or not (found := self.rows(_COLUMNS.number == number)):
            raise WorkstationError(
                "Session {session_id} has no segment {number}.", session_id=self._session_id, number=number
            )
        return found[0]

    def kept_row(self, number: int) -> Values:
        if (row := self.row(number))["state"] != schema.KEPT:
            raise WorkstationError("Segment {number} is deleted. Restore it first.", number=number)
        return row

    def following(self, row: Values) -> Values | None:
        return next(iter(self.rows(_COLUMNS.position > row["position"], limit=1)), None)


class Review:
    def __init__(self, library: Library, session_id: int) -> None:
        self._library, self._id = library, session_id

    def audio(self, number: int) -> Samples:
        row, recordings = self._row(number), self._library.recordings(self._library.session(self._id))
        return recordings.clip("floor", row["start_s"] - HEARD_MARGIN_S, row["end_s"] + HEARD_MARGIN_S)

    def edit(self, number: int, source: str | None = None, target: str | None = None) -> None:
        with self._changing("edit") as change:
            _write(change.kept_row(number), source, target)

    def replace(self, old: str, new: str, sides: Collection[str] = SIDES) -> int:
        """Plain text, matching case; Latin letters and digits only as whole words. Returns how many."""
        if not old.strip():
            raise WorkstationError("Say what to find.")
        edges = ("(?<![A-Za-z0-9])" * _is_latin(old[0]), "(?![A-Za-z0-9])" * _is_latin(old[-1]))
        pattern, count = re.compile(re.escape(old).join(edges)), 0
        with self._changing("replace") as change:
            for row in change.rows(_COLUMNS.state == schema.KEPT):
                results = {side: pattern.subn(lambda _: new, text(row, side)) for side in sides}
                count += sum(found for _, found in results.values())
                _write(row, **{side: replaced for side, (replaced, found) in results.items() if found})
        return count

    def set_deleted(self, numbers: Collection[int], deleted: bool) -> None:
        with self._changing("delete" if deleted else "restore") as change:
            for number in numbers:
                change.row(number).update(state=schema.DELETED if deleted else schema.KEPT, **_NO_OFFER)

    def name_speaker(self, first: int, last: int, name: str) -> None:
        with self._changing("speaker") as change:
            for row in change.rows(
                _COLUMNS.position.between(*sorted(change.row(n)["position"] for n in (first, last)))
            ):
                row["speaker"] = typed(name)

    def clear_flags(self, numbers: Collection[int]) -> None:
        with self._changing("checked") as change:
            for number in numbers:
                change.row(number)["flags"] = ""

    def split(self, number: int, source_at: int, target_at: int) -> int:
        """Cut both texts after so many characters, and the audio in proportion. Returns the new segment."""
        with self._changing("split") as change:
            row = change.kept_row(number)
            source, target = text(row, "source"), text(row, "target")
            if source_at < 0 or target_at < 0 or not (source[:source_at].strip() and source[source_at:].strip()):
                raise WorkstationError("Split inside the source, so that both parts have some of it.")
            following = change.following(row)
            at_s = round(row["start_s"] + (row["end_s"] - row["start_s"]) * source_at / len(source), 3)
            second: Values = row | {
                "number": self._library.next_number(self._id),
                "position": (row["position"] + (following["position"] if following else row["position"] + 1)) / 2,
                "start_s": at_s,
                "opens_sentence": languages.ends_sentence(source[:source_at], row["direction"].partition("-")[0]),
                "machine_source": "",
                "machine_target": "",
            }
            change.after[second["number"]], row["end_s"] = second, at_s
            row.update(human_source=source[:source_at].strip(), human_target=target[:target_at].strip(), **_NO_OFFER)
            second.update(human_source=source[source_at:].strip(), human_target=target[target_at:].strip(), **_NO_OFFER)
            return second["number"]

    def split_before(self, number: int, source_words: str, target_words: str) -> int:
        """`split`, where these words begin. With none for the translation, all of it stays in the first part."""
        row, places = self._row(number), []
        for side, words in zip(SIDES, (source_words, target_words), strict=True):
            if words and text(row, side).count(words) != 1:
                raise WorkstationError(
                    "'{words}' must occur exactly once in the {side} of segment {number}.",
                    words=words,
                    side=side,
                    number=number,
                )
            places.append(text(row, side).index(words) if words else len(text(row, side)))
        return self.split(number, *places)

    def merge(self, number: int) -> None:
        """With the segment after it."""
        with self._changing("merge") as change:
            row = change.kept_row(number)
            following = change.following(row)
            if not following or following["state"] != schema.KEPT:
                raise WorkstationError("Segment {number} is the last, or the one after it is deleted.", number=number)
            if following["direction"] != row["direction"] or following["speaker"] not in ("", row["speaker"]):
                raise WorkstationError("Segments in different languages, or by different speakers, cannot be merged.")
            for side, code in zip(SIDES, row["direction"].split("-"), strict=True):
                row[f"human_{side}"] = typed(languages.join([text(row, side), text(following, side)], code))
            flags = "\n".join(filter(None, (row["flags"], following["flags"])))
            row.update(end_s=following["end_s"], flags=flags, **_NO_OFFER)
            following["state"] = schema.MERGED

    def offer(self, offers: Mapping[int, tuple[str, str, str]], translators: Collection[str]) -> None:
        """For each segment: the source that the pass began from, then the new source and translation."""
        with self._changing("offer") as change:
            for row in change.rows(_COLUMNS.state == schema.KEPT):
                began_from, *texts = offers.get(row["number"], (None, None, None))
                for side, offered in zip(SIDES, texts, strict=True):
                    fits = began_from == text(row, "source") and row[f"human_{side}"] is None
                    row[f"offered_{side}"] = offered if fits and offered and offered != text(row, side) else None
            for name in translators:
                event = {"session_id": self._id, "at_s": 0, "kind": "translator", "value": name}
                change.connection.execute(schema.events.insert().values(event))

    def settle_offers(self, accept: bool, numbers: Collection[int] | None = None) -> int:
        """Accept or reject what a polish pass offered; all of it for None. Returns for how many segments."""
        with self._changing("polish") as change:
            chosen = change.rows() if numbers is None else [change.row(number) for number in numbers]
            offered = [row for row in chosen if row["offered_source"] or row["offered_target"]]
            for row in offered:
                if accept:
                    row.update({f"machine_{side}": row[f"offered_{side}"] for side in SIDES if row[f"offered_{side}"]})
                    row["flags"] = "" if row["offered_target"] else row["flags"]
                row.update(_NO_OFFER)
            if accept and offered:  # nobody has reviewed the new words
                session = schema.sessions.update().where(schema.sessions.c.id == self._id)
                change.connection.execute(session.values(reviewed=False))
            return len(offered)

    def _row(self, number: int) -> Values:
        with self._library.database.reading() as connection:
            return _Change(connection, self._id).row(number)

    @contextmanager
    def _changing(self, action: str) -> Iterator[_Change]:
        with self._library.exclusive(self._id), self._library.database.writing() as connection:
            change = _Change(connection, self._id)
            yield change
            changed = [row for number, row in change.after.items() if row != change.before.get(number)]
            rows.save(connection, self._id, changed)
            revisions = [
                revision | {"session_id": self._id}
                for row in changed
                for revision in rows.revisions(change.before.get(row["number"]), row, action)
            ]
            if revisions:
                connection.execute(schema.revisions.insert(), revisions)


def _write(row: Values, source: str | None = None, target: str | None = None) -> None:
    if source is not None and typed(source) != text(row, "source"):
        if not typed(source):
            raise WorkstationError(
                "That would leave segment {row} without a source. Delete it instead.", row=row["number"]
            )
        row.update(human_source=typed(source), **_NO_OFFER)
        if row["human_target"] is None and SOURCE_CHANGED not in row["flags"]:
            row["flags"] = f"{row['flags']}\n{SOURCE_CHANGED}".strip()
    if target is not None and typed(target) != text(row, "target"):
        row.update(human_target=typed(target), offered_target=None, flags="")


def _is_latin(character: str) -> bool:
    return character.isascii() and character.isalnum()
