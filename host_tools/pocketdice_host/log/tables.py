"""The archive's tables: making them, and bringing older ones up to date.

`entries` holds the facts. The replay makes `events` and `replays` from those.
"""

import sqlite3
from pathlib import Path

from pocketdice.entry import CLOCK
from pocketdice_host.errors import UserError
from pocketdice_host.log import replay

VERSION = 3

_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS logs (
    log INTEGER PRIMARY KEY, id TEXT, name TEXT UNIQUE,
    place INTEGER, anchor BLOB, number INTEGER, step INTEGER
);
CREATE TABLE IF NOT EXISTS forebears (log INTEGER, forebear INTEGER, UNIQUE (log, forebear));
CREATE TABLE entries (
    arrival INTEGER PRIMARY KEY, log INTEGER, number INTEGER, step INTEGER, record BLOB,
    pulled REAL, live INTEGER, UNIQUE (log, number, step)
);
CREATE TABLE events (
    arrival INTEGER PRIMARY KEY, log INTEGER, number INTEGER, step INTEGER, record BLOB,
    kind INTEGER, roll INTEGER, game INTEGER, system INTEGER, person INTEGER, name TEXT, notes TEXT,
    shared INTEGER, boot INTEGER, seconds INTEGER, earliest REAL, latest REAL,
    undone INTEGER, time INTEGER, moment REAL, tie INTEGER, UNIQUE (log, number, step)
);
CREATE INDEX sequels ON events (log, roll, number, step) WHERE roll;
CREATE INDEX people ON events (log, person, number, step) WHERE person;
CREATE INDEX clock_settings ON events (log, number, step) WHERE kind = {CLOCK};
CREATE TABLE replays (log INTEGER PRIMARY KEY, state TEXT)
"""


def _version(db: sqlite3.Connection) -> int:
    return db.execute("PRAGMA user_version").fetchone()[0]


def prepare(db: sqlite3.Connection, path: Path) -> None:
    """Leave the database at VERSION. An upgrade is one transaction."""
    if _version(db) < VERSION:
        from filelock import FileLock

        # SQLite does not wait for its turn to change the journal mode.
        with FileLock(f"{path}.lock"):
            if (version := _version(db)) < VERSION:
                db.execute("PRAGMA journal_mode = WAL")  # a pager never holds up a pull
                with db:
                    db.execute("BEGIN IMMEDIATE")
                    (_upgrade if version else _create)(db)
                    db.execute(f"PRAGMA user_version = {VERSION}")
    if _version(db) > VERSION:
        raise UserError(f"{path} is from a newer pocketdice; upgrade to read it")


def _create(db: sqlite3.Connection) -> None:
    for statement in _SCHEMA.split(";"):  # executescript() would end the transaction
        db.execute(statement)


def _upgrade(db: sqlite3.Connection) -> None:
    facts = "arrival, log, number, step, record"
    db.execute("ALTER TABLE entries RENAME TO old")
    _create(db)
    db.execute(f"INSERT INTO entries ({facts}) SELECT {facts} FROM old")
    db.execute("DROP TABLE old")
    replay_new(db, 0)


def replay_new(db: sqlite3.Connection, after_arrival: int) -> None:
    """Replay the entries that have just been added."""
    query = "SELECT DISTINCT log FROM entries NOT INDEXED WHERE arrival > ?"
    for (log,) in db.execute(query, (after_arrival,)).fetchall():
        replay.catch_up(db, log, after_arrival)
