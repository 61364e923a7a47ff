"""What the replay found, for every reader: who is who, what happened, and what stands now."""

import heapq
import json
import unicodedata
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, combinations
from operator import itemgetter
from typing import Any

from pocketdice.entry import CLOCK, ROLL, SCENE, Who
from pocketdice.game.roster import COPY, copy_name
from pocketdice.rules import SYSTEMS
from pocketdice_host.log.archive import Archive
from pocketdice_host.log.event import Character, Event, State
from pocketdice_host.log.order import NEWEST_FIRST
from pocketdice_host.log.replay import SPAN, Replay, Standing, decode
from pocketdice_host.userfile import fold

ROLLS = f"kind = {ROLL}"
ALL = f"kind != {CLOCK}"
# The last column rises whenever a roll gains a sequel, or one of them is undone.
_SELECT = f"""SELECT moment, tie, log, record, time, undone, notes, iif(kind = {ROLL},
    (SELECT count(*) + total(s.undone) FROM events s WHERE s.roll AND s.log = e.log
        AND s.roll = e.number AND s.arrival <= {{arrival}}), 0) FROM events e"""
_OLDEST_FIRST = "ORDER BY number, step"
_UP_TO = f"log = ? AND (number, step) <= (?, ?) {NEWEST_FIRST}"
_decode = lru_cache(maxsize=1024)(decode)  # the page reads the same entries after each change
_NOBODY = Character("", False, -1)  # who makes every quick roll

Row = tuple[Any, ...]  # what _SELECT gives
_PLACE = itemgetter(0, 1)


@dataclass(frozen=True)
class Filter:
    """None lets everything through. Times are seconds since 1970; undated entries fail them."""

    game: int | None = None
    character: str | None = None
    system: str | None = None
    device: str | None = None
    since: float | None = None
    before: float | None = None
    last: int | None = None
    after_arrival: int | None = None


EVERYTHING = Filter()


def _people(replays: dict[int, Replay]) -> dict[tuple[int, int], list[tuple[int, Standing]]]:
    """By system and person, all the sheets of that character, each with its log.

    Someone who is renamed and then pushed to another device is a new person there. So namesakes on
    two devices are one character, unless some device holds them both.
    """
    people, namesakes = defaultdict(list), defaultdict(list)
    for log, replay in replays.items():
        for own in replay.cast.values():
            if not own.is_copy:
                people[own.system, own.person].append((log, own))
                namesakes[own.system, own.names[-1].lower()].append((log, own.person))
    for (system, _), found in namesakes.items():
        for (log, person), (other_log, other) in combinations(found, 2):
            if log != other_log and people[system, person] is not people[system, other]:
                both = people[system, person] + people[system, other]
                holders = [holder for holder, own in both if own.id]
                if len(set(holders)) == len(holders):
                    people |= {(system, own.person): both for _, own in both}
    return people


class Story:
    """The archive as it is when this is made. Later entries need a new Story."""

    def __init__(self, archive: Archive) -> None:
        self._db = archive.db
        self.arrival = archive.latest_arrival()
        self._select = _SELECT.format(arrival=self.arrival)
        self.devices = {log.log: log.name for log in archive.logs()}
        self.replays = {log: Replay.load(self._db, log) for log in self.devices}
        self._cast: dict[tuple[int, ...], Character] = {}
        for key, sheets in _people(self.replays).items():
            if key not in self._cast:
                character = self._agreed([own for _, own in sheets])
                self._cast |= {(own.system, own.person): character for _, own in sheets}
        self.marks = {key: character.gm for key, character in self._cast.items()}

    def place(self, arrival: int) -> tuple[float, int]:
        """Where an entry stands among those of all devices. Arrival 0 comes before any."""
        query = "SELECT moment, tie FROM events WHERE arrival = ?"
        return self._db.execute(query, (arrival,)).fetchone() or (0, 0)

    def _agreed(self, standings: list[Standing]) -> Character:
        """Where devices differ about a name or the GM's mark, the latest change holds.

        Removing someone does not unmark them on the other devices that have them at the time.
        """
        present = [own for own in standings if own.id] or list(standings)
        present.sort(key=lambda each: (len(each.names) > 1, self.place(each.named)))
        name = present[-1].names[-1]
        earlier = {old: None for each in present for old in each.names if old != name}
        since = min(self.place(own.moved) for own in present)
        recent = (own for own in standings if self.place(own.moved) >= since)
        marked = max(recent, key=lambda each: (self.place(each.marked), each.gm is not None))
        return Character(name, marked.gm, marked.system, list(earlier))

    def character(self, log: int, system: int, scene: int, who: Who) -> Character:
        """One character for a person on all devices. A copy is its own, for one scene."""
        if not who.id:
            return _NOBODY
        sheet = (system, who.person)
        if sheet not in self._cast:
            self._cast[sheet] = Character(who.name, who.gm, system)
        key = sheet if who.id < COPY else (*sheet, log, scene, who.id)
        if key not in self._cast:
            name, gm = copy_name(self._cast[sheet].name, who.id), self._cast[sheet].gm
            self._cast[key] = Character(name, gm, system, scene=scene)
        return self._cast[key]

    def _named(self, typed: str) -> set[str]:
        """The names that Filter.character keeps: that very one if it is there, or any like it."""
        names = {name for (name,) in self._db.execute("SELECT DISTINCT name FROM events")}
        exact = unicodedata.normalize("NFC", typed)
        return {exact} & names or {name for name in names if fold(name) == fold(typed)}

    def wanted(self, only: Filter) -> Callable[[str], bool]:
        """A test of names, for a reader that follows one character through everyone's events."""
        names = None if only.character is None else self._named(only.character)
        return lambda name: names is None or name in names

    def events(
        self, only: Filter = EVERYTHING, test: str = ALL, logs: Iterable[int] | None = None
    ) -> Iterator[Event]:
        return map(self.event, self.rows(only, test, logs))

    def rows(self, only: Filter, test: str, logs: Iterable[int] | None) -> Iterable[Row]:
        """Oldest first: each device's in its own order, merged by their places.

        `test` is SQL on the table `events`, and `logs` stands in for `only.device`.
        """
        names = None if only.character is None else json.dumps(list(self._named(only.character)))
        tests = {
            "game = ?": only.game,
            "name IN (SELECT value FROM json_each(?))": names,
            "system = ?": only.system and [system.KEY for system in SYSTEMS].index(only.system),
            "time >= ?": only.since,
            "time < ?": only.before,
            "arrival > ?": only.after_arrival,
            "arrival <= ?": self.arrival,
        }
        tests = {test: value for test, value in tests.items() if value is not None}
        # The index gives a log in its own order; a few late arrivals are quicker to sort.
        index = "" if only.after_arrival is None else "NOT INDEXED"
        conditions = " AND ".join([test, *tests, "log = ?", "NOT shared"])
        query = f"{self._select} {index} WHERE {conditions} "
        query += _OLDEST_FIRST if only.last is None else f"{NEWEST_FIRST} LIMIT {only.last}"
        if logs is None:
            logs = [log for log, name in self.devices.items() if only.device in (None, name)]
        each = [self._db.execute(query, (*tests.values(), log)) for log in logs]
        if only.last is None:
            # If reading stopped early, merge() would close a bare cursor after its database.
            return heapq.merge(*map(chain, each), key=_PLACE)
        rows = heapq.merge(*(newest.fetchall()[::-1] for newest in each), key=_PLACE)
        return deque(rows, only.last)

    def _where(self, test: str, *values: int) -> Iterator[Event]:
        return map(self.event, self._db.execute(f"{self._select} WHERE {test}", values))

    def event(self, row: Row) -> Event:
        moment, tie, log, data, time, undone, notes, has_sequels = row
        entry, notes = _decode(data), json.loads(notes)
        where = log, entry.system_number, entry.scene
        who, device = self.character(*where, entry.who), self.devices[log]
        event = Event(log, device, (moment, tie), time, entry, who, bool(undone))
        event.before, event.full = notes.get("before"), notes.get("full", ())
        if event.other_side.id:
            event.other = self.character(*where, event.other_side)
        if "members" in notes:
            event.members = [m and self.character(*where, Who(*m)) for m in notes["members"]]
        if has_sequels:
            test = f"roll AND log = ? AND roll = ? AND arrival <= ? {_OLDEST_FIRST}"
            event.sequels = list(self._where(test, log, entry.number, self.arrival))
        return event

    def roll(self, log: int, number: int) -> Event | None:
        return next(self._where(SPAN, log, number, 0, 0), None)

    def again(self, event: Event) -> Event:
        """An event from an earlier Story, with all that is known of its characters now."""
        entry = event.entry
        return next(self._where(SPAN, event.log, entry.number, entry.step, entry.step))

    def taken_back(self, undo: Event) -> list[Event]:
        return list(self._where(SPAN, undo.log, *undo.entry.undoes)) if undo.entry.undoes else []

    def scene(self, log: int) -> Event | None:
        """The newest entry of the scene in progress on a device."""
        return next(self._where("arrival = ?", self.replays[log].scene), None)

    def scene_before(self, at: Event) -> Event | None:
        test = f"kind = {SCENE} AND {_UP_TO}"
        return next(self._where(test, at.log, at.entry.number, at.entry.step), None)

    def state(self, character: Character, who: Who, at: Event) -> State:
        """Their counters on the device of `at`, just after it."""
        test = f"person AND person = ? AND {_UP_TO}"
        full: Sequence[int] = ()
        for event in self._where(test, who.person, at.log, at.entry.number, at.entry.step):
            if event.entry.system_number == character.system:
                full = full or event.full  # a sheet and its copies have the same limits
            if event.who is character:
                return State(character.system, event.after or event.before or (), full)
        return State(character.system, (), full)
