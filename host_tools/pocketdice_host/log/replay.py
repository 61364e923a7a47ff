"""The one replay: it follows a log's entries as they are archived, and stores what it learns.

Each entry becomes a row of `events`, with what stood before it and whether it was undone. How
things stand after the last is the log's Replay. Readers get both from story.py.
"""

import json
import math
import sqlite3
from dataclasses import asdict, dataclass, field
from typing import Any

from pocketdice.entry import CLOCK, REMOVAL, ROLL, SCENE, SHEET, UNDO, Entry, Who
from pocketdice.game.roster import COPY, copy_name
from pocketdice.store import reading, record
from pocketdice_host.log import old_entries, order

SPAN = f"log = ? AND number = ? AND step BETWEEN ? AND ? AND kind NOT IN ({CLOCK}, {SHEET})"
_ENTRIES = """SELECT arrival, record, pulled, live FROM entries NOT INDEXED
    WHERE arrival > ? AND log = ? ORDER BY number, step"""
# A log that was copied has one id and the same records as its twin, up to where they part. Those
# that arrive second are `shared`: they count for what follows them, but are not told again.
_TWINS = """SELECT record FROM entries WHERE number = :number AND step = :step AND log IN
    (SELECT log FROM logs WHERE log != :log AND id = (SELECT id FROM logs WHERE log = :log))
    AND +arrival < :arrival"""  # the + keeps SQLite from searching by arrival


def decode(data: bytes) -> Entry:
    try:
        return reading.decode(data)
    except ValueError:
        raise sqlite3.DataError("an entry is damaged, or needs a newer pocketdice") from None


@dataclass
class Standing:
    """A character or a copy, as one device has them."""

    system: int
    person: int
    is_copy: bool
    id: int = 0  # 0 once they have been removed
    names: list[str] = field(default_factory=list)  # the present one last
    gm: bool | None = None  # None until an entry says
    away: bool = False
    counters: list[int] | None = None  # None while the archive lacks their last change
    full: list[int] = field(default_factory=list)
    moved: int = 0  # the arrival of the entry that last brought them here or removed them
    # The arrivals of the entries that last changed the name, the GM's mark and the counters.
    named: int = 0
    marked: int = 0
    changed: int = 0


@dataclass
class Replay:
    """How things stand on one device."""

    cast: dict[str, Standing] = field(default_factory=dict)
    game: int = 0
    scene: int = 0  # the arrival of the newest SCENE, while the scene lasts
    newest: int = 0  # the newest entry's arrival,
    last: tuple[int, int] = (0, 0)  # and its number and step
    heard: float = 0  # when `watch` last heard an entry as it was made
    whole: bool = True  # the archive has the start of the log, where all counters were 0
    parted: bool = False  # it is past all that it has in common with another log
    old: bool = False  # what comes next may still explain entries of an old format

    @classmethod
    def load(cls, db: sqlite3.Connection, log: int) -> "Replay":
        row = db.execute("SELECT state FROM replays WHERE log = ?", (log,)).fetchone()
        state = json.loads(row[0]) if row else {}
        cast = {key: Standing(**own) for key, own in state.pop("cast", {}).items()}
        return cls(cast, **state)

    def follow(self, entry: Entry, arrival: int) -> dict[str, Any]:
        """Take in the next entry. Returns what a reader needs to know beside it."""
        notes: dict[str, Any] = {}
        self.game, self.newest, self.last = entry.game, arrival, (entry.number, entry.step)
        if entry.who.id:
            own = self.meet(entry.who, entry, arrival)
            notes["before"] = own.counters
            self._count(own, entry, arrival)
            notes["full"] = own.full
            if entry.kind == REMOVAL:
                own.id, own.moved = 0, arrival
        if entry.kind == SCENE:
            notes["members"] = [self._member(number) for number in entry.order]
            self.scene = arrival if entry.order else 0
            if not entry.order:
                self.cast = {key: own for key, own in self.cast.items() if not own.is_copy}
        return notes

    def meet(self, who: Who, entry: Entry, arrival: int) -> Standing:
        """Each entry is the latest word on its character's name, and on whose they are."""
        key, is_copy = f"{entry.system_number} {who.person} {who.id // COPY}", who.id >= COPY
        if key not in self.cast:
            fresh = [0] * len(entry.system.COUNTERS) if self.whole or is_copy else None
            self.cast[key] = Standing(entry.system_number, who.person, is_copy, counters=fresh)
        own = self.cast[key]
        if is_copy:
            sheet = who._replace(id=who.id % COPY, name=who.name.rpartition(" ")[0])
            own.full = self.meet(sheet, entry, arrival).full
        if own.id != who.id:
            for other in self.cast.values():
                if other.id == who.id:  # their removal is missing from the log
                    other.id, other.moved = 0, arrival
            own.id, own.moved = who.id, arrival
        if who.name not in own.names[-1:]:
            own.names = [name for name in own.names if name != who.name] + [who.name]
            own.named = arrival
        if who.gm is not None:
            if who.gm != bool(own.gm):
                own.marked = arrival
            own.gm = who.gm
        return own

    def _count(self, own: Standing, entry: Entry, arrival: int) -> None:
        if entry.kind == SHEET:
            own.away = entry.away
        limits = zip(entry.system.COUNTERS, own.full, entry.full, strict=False)
        if any(counter.left and old != new for counter, old, new in limits):
            own.changed = arrival
        for sharer in self.cast.values() if entry.full else ():
            if (sharer.system, sharer.person) == (own.system, own.person):  # a sheet or its copy
                sharer.full = [*entry.full, *sharer.full[len(entry.full) :]]
        if entry.counters and entry.counters != own.counters:
            own.counters, own.changed = entry.counters, arrival

    def _member(self, number: int) -> Who | None:
        sheet = next((own for own in self.cast.values() if own.id == number % COPY), None)
        return sheet and Who(number, copy_name(sheet.names[-1], number), sheet.gm, sheet.person)


def catch_up(db: sqlite3.Connection, log: int, after_arrival: int) -> None:
    """Replay a log's new entries, or all of it again if they shed light on earlier ones."""
    replay, rows = Replay.load(db, log), db.execute(_ENTRIES, (after_arrival, log)).fetchall()
    first = decode(rows[0][1])
    if not replay.newest or replay.old or (first.number, first.step) < tuple(replay.last):
        db.execute("DELETE FROM events WHERE log = ?", (log,))
        rows = db.execute(_ENTRIES, (0, log)).fetchall()
        first = decode(rows[0][1])
        replay = Replay(whole=first.number <= 1)
    entries = (decode(data) for _, data, *_ in rows)
    if old_entries.is_old(first):
        old_entries.upgrade(entries := list(entries))
    for (arrival, data, pulled, live), entry in zip(rows, entries, strict=True):
        shared = False
        if not replay.parted:
            key = {"log": log, "number": entry.number, "step": entry.step, "arrival": arrival}
            theirs = db.execute(_TWINS, key).fetchall()
            shared = (data,) in theirs
            replay.parted = bool(theirs) and not shared
        if old_entries.is_old(entry):
            data, replay.old = record.encode(entry), True
        elif entry.kind == ROLL:
            replay.old = False
        if live:
            replay.heard = pulled
        roll = _take_back(db, log, entry, arrival, replay) if entry.undoes else entry.roll
        notes = json.dumps(replay.follow(entry, arrival), separators=(",", ":"))
        db.execute(
            f"INSERT INTO events VALUES ({'?, ' * 17}0, NULL, NULL, NULL)",
            (arrival, log, entry.number, entry.step, data, entry.kind, roll, entry.game)
            + (entry.system_number, entry.who.person, entry.who.name, notes, shared)
            + (entry.boot, entry.seconds, replay.heard, pulled or math.inf),
        )
    db.execute("REPLACE INTO replays VALUES (?, ?)", (log, json.dumps(asdict(replay))))
    order.date(db, log)


def _take_back(db: sqlite3.Connection, log: int, entry: Entry, arrival: int, replay: Replay) -> int:
    """Mark what the entry undoes. Returns the number of the roll that this concerns, or 0."""
    query = f"UPDATE events SET undone = 1 WHERE {SPAN} RETURNING roll, notes"
    taken = db.execute(query, (log, *(entry.undoes or ()))).fetchall()
    if taken and entry.kind not in (UNDO, SCENE):  # it takes the other's place, and its start
        replay.meet(entry.who, entry, arrival).counters = json.loads(taken[0][1])["before"]
    return entry.roll or (taken[0][0] if taken else 0)
