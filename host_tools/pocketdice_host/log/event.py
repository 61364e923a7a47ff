"""An archived entry as readers get it: with who is who, what it changed and what became of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any, NamedTuple

from pocketdice.entry import BLOW, DECLINE, FIX, HEAL, REMOVAL, ROLL, UNDO, WAITING, Entry, Who
from pocketdice.game.sheet import conflict_of
from pocketdice.rules import SYSTEMS
from pocketdice.rules.system import Counter

EFFECTS = BLOW, HEAL, DECLINE  # the kinds that say what a roll did to someone


@dataclass(eq=False)
class Character:
    """Someone as they are now, whatever they were when an entry was made."""

    name: str
    gm: bool | None  # None if no entry says
    system: int
    earlier_names: list[str] = field(default_factory=list)
    scene: int = 0  # for a copy, the one scene that it is in


class Reading(NamedTuple):
    """One counter as people read it."""

    label: str
    value: int
    full: int | None = None  # set where `value` is what is left of this
    lost: bool = False  # `value` is what is gone, because the full value is not known

    def __str__(self) -> str:
        if self.full is not None:
            return f"{self.label} {self.value} of {self.full}"
        if self.lost:
            return f"{self.label} {self.value} below full" if self.value else f"{self.label} full"
        return f"{self.label} {self.value}"


class State(NamedTuple):
    """A character's counters, with as many of their limits as are known."""

    system: int
    counters: Sequence[int]
    full: Sequence[int]

    def _each(self) -> Iterator[tuple[Counter, int, int | None]]:
        limits = dict(enumerate(self.full))
        for at, pair in enumerate(zip(SYSTEMS[self.system].COUNTERS, self.counters, strict=False)):
            yield *pair, limits.get(at)

    @property
    def readings(self) -> tuple[Reading, ...]:
        """What is left of each gauge, each pool that can be spent, and any other that is not 0."""
        return tuple(
            Reading(counter.label, max(0, full - value), full)
            if counter.left and full is not None
            else Reading(counter.label, value, lost=counter.left)
            for counter, value, full in self._each()
            if value or counter.left or counter.spendable
        )

    @property
    def defeated(self) -> bool:
        return any(
            (counter.left or counter.fatal) and full is not None and value >= full
            for counter, value, full in self._each()
        )


class Change(NamedTuple):
    counter: Counter
    before: int | None  # None if the archive lacks the start of the log
    after: int
    full: int | None

    def __str__(self) -> str:
        """Such as "Health 9 to 5", or "Health down 4" where full Health is not known."""
        counter, before, after, full = self
        values = [after] if before is None else [before, after]
        if counter.left and full is not None:
            values = [full - value for value in values]
        elif counter.left and before is None:
            return f"{counter.label} {after} below full"
        elif counter.left and before is not None:
            return f"{counter.label} {'down' if after > before else 'up'} {abs(after - before)}"
        return f"{counter.label} {' to '.join(map(str, values))}"


class Harm(NamedTuple):
    dealer: Character | None
    victim: Character | None
    kind: str  # a counter's key, such as "damage"
    amount: int


def listed(changes: list[Change]) -> str:
    """Such as "Health 9 to 5, Injuries 0 to 1"."""
    return ", ".join(map(str, changes))


def outcome_of(roll: Entry) -> dict[str, Any]:
    """What `roll --json` would print, but with the total and success that the device stored."""
    outcome = roll.system.describe(roll.setup, roll.throws)
    return outcome | {"total": roll.total, "success": roll.success}


def effect(entry: Entry) -> str:
    """What one of EFFECTS does to its character, such as "takes 4 damage"."""
    counter = entry.system.COUNTERS[entry.counter]
    if entry.kind == HEAL:
        return f"heals {entry.amount} {counter.label}"
    return f"{'takes' if entry.kind == BLOW else 'is spared'} {entry.amount} {counter.key}"


@dataclass(slots=True, eq=False)
class Event:
    log: int
    device: str
    place: tuple[float, int]  # sorts it among the events of all devices
    time: int | None
    entry: Entry
    who: Character
    undone: bool = False
    other: Character | None = None  # the target of a roll, or the dealer of a blow
    before: list[int] | None = None  # the counters of `who` just before, if they are known
    full: Sequence[int] = ()  # and their limits just after
    members: Sequence[Character | None] = ()  # those in a scene's order; None if not yet named
    sequels: Sequence["Event"] = ()  # a roll's fixes and effects, and the undos of those

    @property
    def other_side(self) -> Who:
        return self.entry.target if self.entry.kind <= FIX else self.entry.dealer

    @property
    def stands(self) -> bool:
        """Whether it is part of what finally happened. An undo is not, nor what it took back."""
        return not self.undone and self.entry.kind != UNDO

    @property
    def fixes(self) -> "list[Event]":
        """Undone ones included."""
        return [sequel for sequel in self.sequels if sequel.entry.kind == FIX]

    @property
    def versions(self) -> "list[Event]":
        """A roll, and then each of its fixes that stands."""
        return [self, *(fix for fix in self.fixes if fix.stands)] if self.sequels else [self]

    @property
    def final(self) -> "Event":
        return self.versions[-1] if self.sequels else self

    @property
    def effects(self) -> "list[Event]":
        return [each for each in self.sequels if each.entry.kind in EFFECTS and each.stands]

    @property
    def waits(self) -> bool:
        """Whether a roll's blow has yet to be applied or declined."""
        last = (self.sequels or [self])[-1].entry
        return not self.undone and (last.waits or last.kind == WAITING)

    @property
    def after(self) -> list[int] | None:
        """The counters of `who` afterwards, if any were logged. A roll's include its fixes."""
        logged = [each.entry.counters for each in self.versions if each.entry.counters]
        return logged[-1] if logged and self.entry.kind != REMOVAL else None

    @property
    def changes(self) -> list[Change]:
        if not (after := self.after):
            return []
        columns = zip_longest(self.entry.system.COUNTERS, self.before or (), after, self.full)
        return [Change(*each) for each in columns if each[0] and (each[1] or 0) != (each[2] or 0)]

    @property
    def defeats(self) -> bool:
        """Whether `who` is defeated after it, and was not before."""
        if not (after := self.after):
            return False
        system, before = self.entry.system_number, self.before or ()
        defeated = State(system, after, self.full).defeated
        return defeated and not State(system, before, self.full).defeated

    def harms(self) -> Iterator[Harm]:
        """The harm that stands. That of a roll with a target counts only once it is a blow."""
        final = self.final
        entry, system = final.entry, self.entry.system
        if self.stands and entry.kind == BLOW and entry.amount:
            yield Harm(self.other, self.who, system.COUNTERS[entry.counter].key, entry.amount)
        elif self.stands and self.entry.kind == ROLL and entry.who.id:
            dealt, taken = harm_in(entry, system.score(entry.setup, entry.throws))
            for kind, amount in dealt.items() if not final.other else ():
                yield Harm(self.who, None, kind, amount)
            for kind, amount in taken.items():
                attacked = entry.setup.get("action") in conflict_of(system).DEFENCES
                yield Harm(final.other if attacked else None, self.who, kind, amount)


def harm_in(roll: Entry, outcome: dict[str, int]) -> tuple[dict[str, int], dict[str, int]]:
    """What a roll deals, and what its roller takes, by the keys of the system's counters."""
    keys = [counter.key for counter in roll.system.COUNTERS if counter.left]
    taken = {key: outcome[f"{key}_taken"] for key in keys if outcome.get(f"{key}_taken")}
    harmed = conflict_of(roll.system).harms(roll.setup)
    keys = [] if harmed is None else [roll.system.COUNTERS[harmed].key]
    return {key: outcome[key] for key in keys if outcome.get(key)}, taken
