"""Every entry ever pulled, in SQLite. Records are kept exactly as the device stored them."""

import sqlite3
from collections.abc import Generator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from pocketdice.entry import Entry
from pocketdice_host.errors import UserError
from pocketdice_host.log import tables
from pocketdice_host.paths import archive_path
from pocketdice_host.signals import suspension_deferred


@dataclass
class Log:
    """One device's log between two wipes, and how far it has been pulled."""

    log: int
    id: str
    name: str
    place: int = 0
    anchor: bytes = b""  # the bytes just before `place`
    number: int = 0
    step: int = 0


class Archive:
    """Use it in a `with` block, which turns a failure of the database into a UserError."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or archive_path()
        try:
            self.db = sqlite3.connect(self.path, timeout=60)
            tables.prepare(self.db, self.path)
            self.db.execute("PRAGMA synchronous = FULL")  # the device may drop what is committed
        except sqlite3.DatabaseError as error:
            raise self._failure(error) from None

    def _failure(self, error: BaseException) -> UserError:
        return UserError(f"cannot use the archive {self.path}: {error}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        self.db.close()
        if isinstance(error, sqlite3.DatabaseError):
            raise self._failure(error) from None

    def logs(self, log_id: str | None = None) -> list[Log]:
        """All of them, or those with this id."""
        query = "SELECT * FROM logs WHERE id = coalesce(?, id) ORDER BY log"
        return [Log(*row) for row in self.db.execute(query, (log_id,))]

    @contextmanager
    def adding(self) -> Generator[None]:
        """One transaction for any writing, which doubles no entry.

        A command that was suspended in the middle of it would keep `watch` from archiving.
        """
        with suspension_deferred(), self.db:
            self.db.execute("BEGIN IMMEDIATE")
            seen = self.latest_arrival()
            yield
            tables.replay_new(self.db, seen)

    def new_log(self, log_id: str) -> Log:
        """A log named after its id."""
        twins = sum(log.id[:8] == log_id[:8] for log in self.logs())
        name = f"{log_id[:8]}-{twins + 1}" if twins else log_id[:8]
        row = self.db.execute("INSERT INTO logs VALUES (NULL, ?, ?, 0, x'', 0, 0)", (log_id, name))
        return Log(row.lastrowid or 0, log_id, name)

    def advance(self, log: Log) -> None:
        self.db.execute(
            "UPDATE logs SET place = ?, anchor = ?, number = ?, step = ? WHERE log = ?",
            (log.place, log.anchor, log.number, log.step, log.log),
        )

    def add(
        self, log: Log, entry: Entry, data: bytes, pulled: float | None = None, live: bool = False
    ) -> bool:
        """False if it was there already. A `live` entry was `pulled` the moment it was made."""
        query = "INSERT OR IGNORE INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?)"
        values = log.log, entry.number, entry.step, data, pulled, live
        return self.db.execute(query, values).rowcount > 0

    def record(self, log: Log, entry: Entry) -> bytes | None:
        """The record kept under this entry's number."""
        row = self.db.execute(
            "SELECT record FROM entries WHERE log = ? AND number = ? AND step = ?",
            (log.log, entry.number, entry.step),
        ).fetchone()
        return row and row[0]

    def latest_arrival(self) -> int:
        return self.db.execute("SELECT coalesce(max(arrival), 0) FROM entries").fetchone()[0]

    def count(self, after_arrival: int = 0) -> int:
        """How many rolls there are."""
        query = "SELECT count(*) FROM events WHERE step = 0 AND NOT shared AND arrival > ?"
        return self.db.execute(query, (after_arrival,)).fetchone()[0]
