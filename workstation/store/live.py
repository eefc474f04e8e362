"""Writes a session down as it happens."""

from datetime import datetime

from sqlalchemy.dialects.sqlite import insert

from workstation.store import schema
from workstation.store.database import Database
from workstation.transcript import Segment


class LiveSession:
    def __init__(self, database: Database, title: str) -> None:
        self._database = database
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        with database.writing() as connection:
            new = schema.sessions.insert().values(title=title, started_at=now, finished=False)
            self.id: int = connection.execute(new.returning(schema.sessions.c.id)).scalar_one()

    def follow(self, old: Segment | None, new: Segment) -> None:
        """Make this the transcript's first follower: then nothing is announced as final before it is saved."""
        if not new.source_final or not new.source or (old and old.target_final):
            return
        row = {
            "position": new.order,
            "direction": str(new.direction),
            "start_s": new.start_s,
            "end_s": new.end_s,
            "opens_sentence": new.opens_sentence,
            "machine_source": new.source,
            "machine_target": new.target if new.target_final else "",
            "flags": "\n".join(new.flags),
        }
        statement = insert(schema.segments).values(session_id=self.id, number=new.id, **row)
        with self._database.writing() as connection:
            connection.execute(statement.on_conflict_do_update(["session_id", "number"], set_=row))

    def note(self, at_s: float, kind: str, value: str) -> None:
        with self._database.writing() as connection:
            connection.execute(schema.events.insert().values(session_id=self.id, at_s=at_s, kind=kind, value=value))

    def finish(self) -> None:
        with self._database.writing() as connection:
            connection.execute(schema.sessions.update().where(schema.sessions.c.id == self.id).values(finished=True))
