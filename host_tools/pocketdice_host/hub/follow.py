"""Following one device: archive each entry as it is stored, and pass it on once."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from pocketdice_host.device import Device
from pocketdice_host.hub.relay import Shared
from pocketdice_host.hub.table import Table
from pocketdice_host.log.archive import Archive
from pocketdice_host.log.event import Event
from pocketdice_host.log.pull import Pulled, acknowledge, fetch
from pocketdice_host.log.story import Filter, Story

CLOCK_ERROR = 60  # seconds by which a device lets its clock stray before it logs a new time

Position = tuple[int, int]  # an entry's number and step


def position(event: Event) -> Position:
    return event.entry.number, event.entry.step


@dataclass
class Evening:
    """What the followers share. Only the event loop touches it."""

    archive: Archive  # for reading, which never waits for a writer
    arrival: int  # the archive's latest, when `watch` started
    tell: Callable[[Story, Event], None]
    note: Callable[[str], None]
    table: Table
    started: float = field(default_factory=time.time)
    # How far each log has been passed on, and the archive's latest arrival at that time.
    cursors: dict[str, tuple[Position, int]] = field(default_factory=dict)
    blank: set[str] = field(default_factory=set)  # the plugs of devices last seen with no log


def _fetch(device: Device, live: bool) -> Pulled:
    with Archive() as archive:  # a connection to SQLite belongs to one thread
        return fetch(archive, device, live)


class Follower:
    """One connection. A `late` device was not there when `watch` started."""

    def __init__(self, evening: Evening, device: Shared, plug: str, late: bool) -> None:
        self.evening = evening
        self.device = device
        self.late = late
        self.name = ""  # the log's, or while that is empty, the device's plug
        self.plug = plug

    async def run(self, ready: Callable[[], None]) -> None:
        self.status = await self.device.call("log")
        try:
            await self._catch_up()
            ready()
            while True:
                await self.device.wait(self.status["end"])
                if await self.device.call("log") != self.status:
                    await self._catch_up()
        except Exception:
            if self.name:
                self.evening.table.plugged[self.name] = False
                self.evening.table.refresh()
            raise

    async def _catch_up(self) -> None:
        first = not self.name
        pulled = await self.device.use(lambda device: _fetch(device, live=not first))
        for problem in pulled.problems:
            self.evening.note(f"Warning: {problem}")
        story = Story(self.evening.archive)
        if self.name != (pulled.device or self.plug):
            self._meet(pulled, story)
        self.status = pulled.status
        self.evening.table.refresh()
        for event in self._news(story):
            self.evening.tell(story, event)
        # Only whole segments are ever reclaimed, so spare the flash a write for each roll.
        if first or self.status["end"] >> 16 > self.status["pulled"] >> 16:
            await self.device.use(lambda device: acknowledge(device, pulled))

    def _meet(self, pulled: Pulled, story: Story) -> None:
        """A log that this connection has not seen: the first, or one begun since."""
        evening = self.evening
        evening.table.plugged.pop(self.name or self.plug, None)
        self.name = pulled.device or self.plug
        evening.table.plugged[self.name] = True
        if not pulled.device:
            evening.blank.add(self.plug)
        elif self.name not in evening.cursors:
            same_log = self.status["id"] == pulled.status["id"]
            met = (self.status["number"], self.status["step"]) if same_log else (0, 0)
            evening.cursors[self.name] = self._start(story, met), evening.arrival
            evening.blank.discard(self.plug)

    def _start(self, story: Story, met: Position) -> Position:
        """Where the log stood when `watch` started. For a late device, its clock tells."""
        evening = self.evening
        if self.plug in evening.blank:  # all of it is new, unless this is another simulator
            only = Filter(device=self.name, before=evening.started - CLOCK_ERROR, last=1)
            return min(met, max(map(position, story.events(only)), default=(0, 0)))
        if self.late:
            only = Filter(device=self.name, after_arrival=evening.arrival, since=evening.started)
            for event in story.events(only):
                return min(met, (event.entry.number, event.entry.step - 1))
        return met

    def _news(self, story: Story) -> Iterator[Event]:
        """What has reached the archive, whoever pulled it, and has not been passed on."""
        cursors = self.evening.cursors
        if self.name in cursors:
            told, arrival = cursors[self.name]
            for event in story.events(Filter(device=self.name, after_arrival=arrival)):
                if position(event) > told:
                    told = position(event)
                    yield event
            cursors[self.name] = told, story.arrival
