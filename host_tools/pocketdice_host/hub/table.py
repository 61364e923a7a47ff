"""What is on the table now: the recent rolls, everyone's counters and whose turn it is.

It is read from the story after each change, and all of it has passed the GM's screen.
"""

import asyncio
import time
from operator import attrgetter
from typing import NamedTuple

from pocketdice.entry import BLOW, HEAL, ROLL, Who
from pocketdice_host.hub.gm_screen import GmScreen, Result, Seen, Side
from pocketdice_host.log.archive import Archive
from pocketdice_host.log.event import Character, Event, Reading, State
from pocketdice_host.log.replay import Standing
from pocketdice_host.log.story import Filter, Row, Story

CARDS = 200  # rolls that the page keeps
EVENING = 12 * 3600  # seconds for which a device stays at the table after its last entry
_CARDS = f"(kind = {ROLL} OR kind IN ({BLOW}, {HEAL}) AND NOT roll)"


class Card(NamedTuple):
    """A roll with what became of it, or a blow that was typed in."""

    device: str
    number: int
    step: int
    game: int
    time: int | None
    seen: Seen  # the roll as it now stands, or the blow
    first: Result | None  # how it first fell, if a fix stands
    undone: bool
    waits: bool
    effects: tuple[Seen, ...]

    @property
    def name(self) -> str:
        return f"{self.device}#{self.number}.{self.step}"


class Member(NamedTuple):
    name: str
    gm: bool
    counters: tuple[Reading, ...]
    defeated: bool


class Turns(NamedTuple):
    what: str
    round: int
    order: tuple[tuple[str, bool, bool], ...]  # name, whether the GM's, whether it is their turn
    next: Side | None


class View(NamedTuple):
    cards: tuple[Card, ...]  # the newest first
    party: tuple[Member, ...]
    turns: Turns | None
    unplugged: int


class Table:
    def __init__(self, screen: GmScreen) -> None:
        self.changed = asyncio.Event()  # set by the next change, which also replaces it
        self.plugged: dict[str, bool] = {}  # for each device that has been here, by its log's name
        self._screen = screen
        self._since = time.time() - EVENING
        self._view: View | None = None
        self._made: dict[Row, Card] = {}
        self._made_with: tuple[object, ...] = ()  # what a card depends on besides its row

    def refresh(self) -> None:
        """Call it when the archive or `plugged` has changed."""
        self._view = None
        self.changed.set()
        self.changed = asyncio.Event()

    def view(self) -> View:
        if not self._view:
            with Archive() as archive:
                self._view = self._read(Story(archive))
        return self._view

    def _read(self, story: Story) -> View:
        logs = [
            log
            for log, name in story.devices.items()
            if name in self.plugged or story.place(story.replays[log].newest)[0] > self._since
        ]
        scene = max(filter(None, map(story.scene, logs)), key=attrgetter("place"), default=None)
        turns, unplugged = scene and _turns(story, scene), list(self.plugged.values()).count(False)
        return View(self._cards(story, logs), self._party(story, logs), turns, unplugged)

    def _cards(self, story: Story, logs: list[int]) -> tuple[Card, ...]:
        """Those of each device's present game. Only the new and the changed are made."""
        made = self._made if self._made_with == (story.marks, story.devices) else {}
        rows = story.rows(Filter(last=CARDS), _CARDS, logs)
        self._made = {row: made.get(row) or self._card(story.event(row)) for row in rows}
        self._made_with = story.marks, story.devices
        games = {story.devices[log]: story.replays[log].game for log in logs}
        cards = reversed(self._made.values())
        return tuple(card for card in cards if card.game == games[card.device])

    def _card(self, event: Event) -> Card:
        see, entry = self._screen.see, event.entry
        first = None if event.final is event else see(event).result
        effects = tuple(see(each) for each in event.effects if each.entry.amount)
        fate = event.undone, event.waits, effects
        where = event.device, entry.number, entry.step, entry.game
        return Card(*where, event.time, see(event.final), first, *fate)

    def _party(self, story: Story, logs: list[int]) -> tuple[Member, ...]:
        """The players who are not away, and such of the GM's as are revealed and in play.

        One who is on several devices shows as on the device where their counters last changed.
        """
        claims: list[tuple[tuple[float, int], Character, State]] = []
        for log in logs:
            scene = story.scene(log)
            number, order = (scene.entry.scene, scene.entry.order) if scene else (0, ())
            for own in story.replays[log].cast.values():
                who = Who(own.id, own.names[-1], own.gm, own.person)
                character = story.character(log, own.system, number, who)
                in_play = own.id and (not character.gm or own.changed or own.id in order)
                if in_play and not (own.away or self._screen.hides(character, own.gm)):
                    claims.append((story.place(own.changed), character, _state(own)))
        latest = {who: state for _, who, state in sorted(claims, key=lambda claim: claim[0])}
        party = (
            Member(who.name, bool(who.gm), state.readings, state.defeated)
            for who, state in latest.items()
        )
        return tuple(sorted(party, key=lambda member: (member.gm, member.name.casefold())))


def _state(own: Standing) -> State:
    return State(own.system, own.counters or (), own.full)


def _turns(story: Story, scene: Event) -> Turns:
    entry, cast = scene.entry, story.replays[scene.log].cast.values()
    members = zip(entry.order, scene.members, strict=True)
    sides = {number: Side(who.name, bool(who.gm)) for number, who in members if who}
    order = tuple((side.name, side.gm, number == entry.who.id) for number, side in sides.items())
    out = [own.id for own in cast if _state(own).defeated] + [entry.who.id]
    to_come = [*entry.order[entry.acted :], *entry.order[: entry.acted]] if entry.round else []
    following = (sides.get(number) for number in to_come if number not in out)
    return Turns(entry.what, entry.round, order, next(following, None))
