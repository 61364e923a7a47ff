"""Following one device: archive each entry as it is stored, and pass it on once."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from pocketdice.entry import GAME
from pocketdice_host.device import Device
from pocketdice_host.hub.relay import Shared
from pocketdice_host.hub.table import Table, sheet_id
from pocketdice_host.log.archive import Archive, Filter
from pocketdice_host.log.logged import Logged
from pocketdice_host.log.pull import Pulled, acknowledge, fetch

HISTORY = 200  # earlier entries with which a device fills the page
CLOCK_ERROR = 60  # seconds by which a device lets its clock stray before it logs a new time

Position = tuple[int, int]  # an entry's number and step


def position(logged: Logged) -> Position:
    return logged.entry.number, logged.entry.step


@dataclass
class Evening:
    """What the followers share. Only the event loop touches it."""

    archive: Archive  # for reading, which never waits for a writer
    arrival: int  # the archive's latest, when `watch` started
    tell: Callable[[Logged], None]
    note: Callable[[str], None]
    tables: list[Table]
    started: float = field(default_factory=time.time)
    # How far each log has been passed on, and the archive's latest arrival at that time.
    cursors: dict[str, tuple[Position, int]] = field(default_factory=dict)
    blank: set[str] = field(default_factory=set)  # the plugs of devices last seen with no log


def _fetch(device: Device) -> Pulled:
    with Archive() as archive:  # a connection to SQLite belongs to one thread
        return fetch(archive, device)


class Follower:
    """One connection. A `late` device was not there when `watch` started."""

    def __init__(self, evening: Evening, device: Shared, plug: str, late: bool) -> None:
        self.evening = evening
        self.device = device
        self.late = late
        self.name = ""  # the log's, or while that is empty, the device's plug
        self.plug = plug
        self.names: dict[int, str] = {}  # of the characters whose sheets the tables have

    async def run(self, ready: Callable[[], None]) -> None:
        self.status = await self.device.call("log")
        try:
            await self._catch_up()
            ready()
            while True:
                await self.device.wait(self.status["end"])
                if await self.device.call("log") != self.status or self.device.changed:
                    await self._catch_up()
        except Exception:
            if self.name:
                for table in self.evening.tables:
                    table.unplug(self.name)
            raise

    async def _catch_up(self) -> None:
        pulled = await self.device.use(_fetch)
        for problem in pulled.problems:
            self.evening.note(f"Warning: {problem}")
        first = not self.name
        if self.name != (pulled.device or self.plug):
            await self._meet(pulled)
        self.status = pulled.status
        strangers = False
        for logged in self._news():
            self.evening.tell(logged)
            strangers |= self._changes_the_cast(logged)
        if self.device.changed:
            self.device.changed = False
            self.names.clear()
            strangers = True
        if strangers:
            await self._read_characters()
        # Only whole segments are ever reclaimed, so spare the flash a write for each roll.
        if first or self.status["end"] >> 16 > self.status["pulled"] >> 16:
            await self.device.use(lambda device: acknowledge(device, pulled))

    async def _meet(self, pulled: Pulled) -> None:
        """A log that this connection has not seen: the first, or one begun since."""
        evening = self.evening
        for table in evening.tables:
            table.forget(self.name or self.plug)
        self.name = pulled.device or self.plug
        self.names.clear()
        await self._read_characters()
        if not pulled.device:
            evening.blank.add(self.plug)
        elif self.name not in evening.cursors:
            same_log = self.status["id"] == pulled.status["id"]
            start = self._start(
                (self.status["number"], self.status["step"]) if same_log else (0, 0)
            )
            evening.blank.discard(self.plug)
            evening.cursors[self.name] = start, evening.arrival
            recent = list(evening.archive.entries(Filter(device=self.name, last=HISTORY)))
            game = recent[-1].entry.game if recent else 0
            for table in evening.tables:
                table.recall(e for e in recent if position(e) <= start and e.entry.game == game)

    def _start(self, met: Position) -> Position:
        """Where the log stood when `watch` started. For a late device, its clock tells."""
        evening = self.evening
        if self.plug in evening.blank:  # all of it is new, unless this is another simulator
            only = Filter(device=self.name, before=evening.started - CLOCK_ERROR, last=1)
            return min(met, max(map(position, evening.archive.entries(only)), default=(0, 0)))
        if self.late:
            only = Filter(device=self.name, after_arrival=evening.arrival, since=evening.started)
            for logged in evening.archive.entries(only):
                return min(met, (logged.entry.number, logged.entry.step - 1))
        return met

    def _news(self) -> Iterator[Logged]:
        """What has reached the archive, whoever pulled it, and has not been passed on."""
        archive, cursors = self.evening.archive, self.evening.cursors
        if self.name in cursors:
            told, arrival = cursors[self.name]
            latest = archive.latest_arrival()
            for logged in archive.entries(Filter(device=self.name, after_arrival=arrival)):
                if position(logged) > told:
                    told = position(logged)
                    yield logged
            cursors[self.name] = told, latest

    def _changes_the_cast(self, logged: Logged) -> bool:
        """Characters made, renamed or removed with the buttons are not logged as such."""
        entry = logged.entry
        if entry.kind == GAME or entry.what == "Removed":
            return True
        if entry.character and sheet_id(entry.character) == entry.character:
            return self.names.get(entry.character) != entry.who
        return any(sheet_id(character) not in self.names for character in entry.order)

    async def _read_characters(self) -> None:
        """Give the tables the sheets that they lack. Each costs the device a file read."""
        rows = (await self.device.call("characters"))["characters"]
        names = {row["id"]: row["name"] for row in rows}
        fresh = {
            character: await self.device.call("character", id=character)
            for character, name in names.items()
            if self.names.get(character) != name
        }
        self.names = names
        for table in self.evening.tables:
            table.seat(self.name, fresh, names)
