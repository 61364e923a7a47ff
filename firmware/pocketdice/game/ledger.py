"""What the log's entries change: everyone's counters, the scene, and a blow that is waiting.

An entry carries the state that it leaves, so a power cut keeps both or neither.
"""

from collections import namedtuple

from .. import const
from ..entry import ROLL, SCENE, UNDO, WAITING, Entry, Who
from ..rules import SYSTEMS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from ..store.journal import Journal
    from .character import Character

# What roll number `roll` dealt to the character with the id `victim`.
Waiting = namedtuple("Waiting", ("roll", "dealer", "victim", "counter", "amount", "system_number"))


class Scene:
    """Characters are given by id. Entry explains `acted` and `rolled`."""

    def __init__(self, saved: "dict[str, Any]") -> None:
        self.number = self.round = self.acted = self.rolled = 0
        self.name = ""
        self.order: list[int] = []  # who is in it; empty once it has ended
        self.turn = 0  # whose it is, if anyone's
        self.cast: list[int] = []  # everyone who has been in it, including those who left
        self.totals: list[Any] = []  # an id and a total for each initiative roll
        for name, value in saved.items():
            setattr(self, name, value)


class Ledger:
    waiting: "Waiting | None" = None

    def __init__(self, journal: "Journal") -> None:
        self.journal = journal
        saved, entries = journal.states.restore("scene")
        if saved and not isinstance(saved[0], dict):
            from .old_documents import scene_of

            saved = scene_of(saved)
        scene, waiting = saved or ({}, None)
        self.scene = Scene(scene)
        if waiting:
            self.waiting = Waiting(waiting[0], Who(*waiting[1]), *waiting[2:])
        for entry in entries:
            self._follow_play(entry)
        rows, entries = journal.states.restore("tracks")
        self.counters: dict[int, list[int]] = {row[0]: row[1:] for row in rows or ()}
        self.unsaved = rows is None
        for entry in entries:
            self._follow_counters(entry)

    def entry(
        self, kind: int, who: "Character | None", what: str, counters: "list[int] | None" = None
    ) -> Entry:
        entry = Entry(kind)
        entry.what = what
        if self.scene.order:
            entry.scene, entry.round = self.scene.number, self.scene.round
        if who:
            entry.who, entry.system_number = who.who, SYSTEMS.index(who.system)
            if counters is not None:
                entry.counters, entry.full = counters, who.full()
        return entry

    def add(self, entry: Entry, always: bool = False) -> None:
        """`always` is for an entry that corrects a stored one: even a full log takes that."""
        self.journal.add(entry, always)
        self._follow_counters(entry)
        self._follow_play(entry)

    def reread(self, characters: "Iterable[int]", pause: "Callable[[], object]") -> None:
        """Take each character's newest counters from the log, which may mean reading all of it."""
        wanted = set(characters) | set(self.scene.order)
        for entry in self.journal.newest():
            pause()
            if entry and entry.counters is not None and entry.who.id in wanted:
                wanted.remove(entry.who.id)
                self._follow_counters(entry)
            if not wanted:
                break
        self.journal.states.save("tracks", self._rows)

    def _follow_counters(self, entry: Entry) -> None:
        if entry.counters is not None:
            self.counters[entry.who.id] = entry.counters
            if not any(entry.counters):
                del self.counters[entry.who.id]
            self.journal.states.keep("tracks", self._rows)

    def _follow_play(self, entry: Entry) -> None:
        waiting = self.waiting
        if entry.waits:
            dealt = entry.who, entry.target.id, entry.counter, entry.amount, entry.system_number
            self.waiting = Waiting(entry.roll or entry.number, *dealt)
        elif entry.kind == WAITING:
            dealt = entry.dealer, entry.who.id, entry.counter, entry.amount, entry.system_number
            self.waiting = Waiting(entry.roll, *dealt)
        elif waiting and entry.roll == waiting.roll:
            self.waiting = None
        if entry.scene:
            self._follow_scene(entry)
        if entry.scene or self.waiting is not waiting:
            self.journal.states.keep("scene", self.play)

    def _follow_scene(self, entry: Entry) -> None:
        scene, number = self.scene, entry.who.id
        if entry.kind == SCENE:
            if entry.scene != scene.number or not entry.order:
                scene = self.scene = Scene({"number": entry.scene, "name": entry.what})
            scene.order, scene.round, scene.turn = list(entry.order), entry.round, number
            scene.acted, scene.rolled = entry.acted, entry.rolled
            scene.cast = scene.cast + [n for n in scene.order if n not in scene.cast]
            scene.totals = [pair for pair in scene.totals if pair[0] in scene.order]
        elif entry.kind == ROLL and entry.initiative:
            others = [pair for pair in scene.totals if pair[0] != number]
            scene.totals = others + [[number, entry.total]]
        elif number and number == scene.turn and not entry.together:
            if entry.kind == ROLL:
                scene.rolled += 1
            elif entry.kind == UNDO and entry.undoes and not entry.undoes.first:  # of a roll
                scene.rolled = max(0, scene.rolled - 1)

    def play(self) -> "list[Any]":
        """The scene and the waiting blow. As lists: MicroPython makes no JSON of a namedtuple."""
        waiting = self.waiting
        blow = [waiting.roll, list(waiting.dealer)] + list(waiting[2:]) if waiting else None
        return [self.scene.__dict__, blow]

    def _rows(self) -> "list[list[int]]":
        return [[character] + counters for character, counters in self.counters.items()]
