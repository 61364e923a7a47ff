"""What is on the table now: the recent rolls, everyone's counters and whose turn it is.

All that it keeps has passed the GM's screen.
"""

import asyncio
import heapq
import time
from collections import defaultdict, deque
from collections.abc import Collection, Generator, Iterable
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from pocketdice.entry import AMEND, BLOW, ROLL, SCENE, TRACKS, UNDO
from pocketdice.game.roster import COPY, copy_name
from pocketdice_host.hub.gm_screen import GmScreen, Member, Result, Seen
from pocketdice_host.log.logged import Logged

CARDS = 200  # rolls that the page keeps
_UNDOABLE = 64  # more changes of one character's tracks than a device can undo

Key = tuple[str, int, int]  # a log's name, and an entry's number and step


def sheet_id(character: int) -> int:
    return character % COPY


@dataclass(frozen=True, eq=False)
class Card:
    """A roll with what became of it, or a blow that was typed in. A change makes a new Card."""

    key: Key
    time: int | None
    seen: Seen  # the roll as it now stands, or the blow
    fixes: tuple[Result | None, ...] = ()  # what it was before each fix that stands
    undone: bool = False
    blow: Seen | None = None

    @property
    def name(self) -> str:
        return "{}#{}.{}".format(*self.key)


@dataclass(frozen=True)
class Turns:
    what: str
    round: int
    order: tuple[tuple[str, bool, bool], ...]  # name, whether the GM's, whether it is their turn


@dataclass(frozen=True)
class View:
    cards: tuple[Card, ...]  # the newest first
    party: tuple[Member, ...]
    turns: Turns | None
    unplugged: int


class _Booked(NamedTuple):
    blow: Seen
    card: Key


_Ledger = deque[_Booked | None]  # a character's latest changes of tracks; None is not a blow


@dataclass
class _Device:
    members: dict[int, Member] = field(default_factory=dict)
    changed: dict[int, float] = field(default_factory=dict)  # when each one's tracks last did
    ledgers: defaultdict[int, _Ledger] = field(
        default_factory=lambda: defaultdict(lambda: deque(maxlen=_UNDOABLE))
    )
    scene: Seen | None = None
    scene_changed: float = 0
    plugged: bool = True

    def member(self, character: int) -> Member | None:
        """A copy that has not been heard of yet is its sheet, unhurt and with a number."""
        if character not in self.members and (sheet := self.members.get(sheet_id(character))):
            fresh = sheet.tracks and (0,) * len(sheet.tracks)
            return replace(sheet, name=copy_name(sheet.name, character), tracks=fresh)
        return self.members.get(character)

    def set_scene(self, seen: Seen, when: float) -> None:
        """Copies who are not in it are gone."""
        self.scene = seen if seen.order else None
        self.scene_changed = when
        self.members = {
            key: member for key, member in self.members.items() if key <= COPY or key in seen.order
        }


class Table:
    def __init__(self, screen: GmScreen) -> None:
        self.changed = asyncio.Event()  # set by the next change, which also replaces it
        self._screen = screen
        self._cards: dict[Key, Card] = {}  # the oldest first
        self._devices: defaultdict[str, _Device] = defaultdict(_Device)
        self._view: View | None = None

    @contextmanager
    def _changing(self) -> Generator[None]:
        yield
        while len(self._cards) > CARDS:
            del self._cards[next(iter(self._cards))]
        self._view = None
        self.changed.set()
        self.changed = asyncio.Event()

    def seat(self, name: str, fresh: dict[int, dict[str, Any]], present: Collection[int]) -> None:
        """A device's characters: who is `present`, and some of its replies to `character`."""
        with self._changing():
            device = self._devices[name]
            device.plugged = True
            device.members = {
                key: member for key, member in device.members.items() if sheet_id(key) in present
            }
            for key, reply in fresh.items():
                device.members[key] = self._screen.see_sheet(reply["sheet"], reply["tracks"])

    def unplug(self, name: str) -> None:
        with self._changing():
            self._devices[name].plugged = False

    def forget(self, name: str) -> None:
        with self._changing():
            self._devices.pop(name, None)

    def recall(self, earlier: Iterable[Logged]) -> None:
        """Entries from before `watch` started. The sheets already have their outcome."""
        with self._changing():
            news, self._cards = self._cards, {}
            for logged in earlier:
                device, seen = self._devices[logged.device], self._screen.see(logged.entry)
                self._place(logged, seen, logged.time or 0)
                if seen.character > COPY:
                    self._update_member(device, seen)
                elif seen.tracks is not None:
                    device.changed[seen.character] = logged.time or 0
            merged = heapq.merge(self._cards.values(), news.values(), key=lambda c: c.time or 0)
            self._cards = {card.key: card for card in merged}

    def add(self, logged: Logged) -> tuple[Seen, list[Seen]]:
        """What the table sees of a new entry, and any blows that it takes back or replaces."""
        with self._changing():
            seen = self._screen.see(logged.entry)
            self._update_member(self._devices[logged.device], seen)
            # By this computer's clock, as two devices' own can be a minute apart.
            return seen, self._place(logged, seen, time.time())

    def _update_member(self, device: _Device, seen: Seen) -> None:
        if member := device.member(seen.character):
            member = replace(member, name=seen.who or member.name, gm=seen.gm)
            if seen.secret:
                member = replace(member, tracks=None, full=(), sheet={})
            elif seen.tracks is not None and len(seen.tracks) == len(member.declared):
                member = replace(member, tracks=seen.tracks, full=seen.full or member.full)
                device.changed[seen.character] = time.time()
            device.members[seen.character] = member

    def _place(self, logged: Logged, seen: Seen, when: float) -> list[Seen]:
        """Returns the blows that the entry takes back or replaces."""
        device, cards = self._devices[logged.device], self._cards
        own, aimed = (logged.device, seen.number, seen.step), (logged.device, seen.target, 0)
        card = cards.get(aimed) if seen.target else None
        if seen.kind == ROLL:
            cards[own] = Card(own, logged.time, seen)
        elif seen.kind == AMEND:
            fixes = (*card.fixes, card.seen.result) if card else (None,)
            fixes = fixes[: -1 - seen.undoes] if seen.undoes else fixes
            cards.pop(aimed, None)  # a fix is news, so it comes to the top
            cards[aimed] = Card(aimed, logged.time, seen, fixes, blow=card and card.blow)
        elif seen.kind == BLOW:
            card = card or Card(own, logged.time, seen)
            return self._strike(device.ledgers[seen.character], card, seen)
        elif seen.kind == TRACKS:
            device.ledgers[seen.character].append(None)
        elif seen.kind == UNDO and not seen.target:
            return self._void(device.ledgers[seen.character], max(1, seen.undoes))
        elif seen.kind == UNDO and card:
            cards[aimed] = replace(card, undone=True)
        elif seen.kind == SCENE:
            device.set_scene(seen, when)
        return []

    def _strike(self, ledger: _Ledger, card: Card, blow: Seen) -> list[Seen]:
        """A roll has one blow at most: after a fix, the new one takes the old one's place."""
        last = ledger[-1] if ledger else None
        again = last and blow.target and last.blow.target == blow.target
        replaced = self._void(ledger, 1) if again else []
        self._cards[card.key] = replace(card, blow=blow)
        ledger.append(_Booked(blow, card.key))
        return replaced

    def _void(self, ledger: _Ledger, count: int) -> list[Seen]:
        changes = [ledger.pop() for _ in range(min(count, len(ledger)))]
        booked = [change for change in changes if change]
        for _, key in booked:
            if card := self._cards.get(key):
                typed = card.seen.kind == BLOW
                self._cards[key] = replace(card, undone=True) if typed else replace(card, blow=None)
        return [blow for blow, _ in booked]

    def view(self) -> View:
        if not self._view:
            cards = tuple(reversed(self._cards.values()))
            unplugged = sum(not device.plugged for device in self._devices.values())
            self._view = View(cards, self._party(), self._turns(), unplugged)
        return self._view

    def _party(self) -> tuple[Member, ...]:
        """The players, and such of the GM's as are revealed and in play.

        One who is on several devices shows as on the device where they last changed.
        """
        claims = []
        for device in self._devices.values():
            order = device.scene.order if device.scene else ()
            for character in {*device.members, *order}:
                member, changed = device.member(character), device.changed.get(character, 0)
                if member and member.tracks and (not member.gm or character in order or changed):
                    claims.append((changed, any(member.tracks), member))
        claims.sort(key=lambda claim: claim[:2])
        party = {(m.gm, m.name.casefold(), m.system): m for _, _, m in claims}
        return tuple(party[key] for key in sorted(party))

    def _turns(self) -> Turns | None:
        playing = [device for device in self._devices.values() if device.scene]
        device = max(playing, key=lambda device: device.scene_changed, default=None)
        if not (device and (scene := device.scene)):
            return None
        members = [(device.member(character), character) for character in scene.order]
        order = tuple((m.name, m.gm, key == scene.character) for m, key in members if m)
        return Turns(scene.what, scene.round, order)
