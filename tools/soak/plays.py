"""What the judge remembers of the plays that can still be fixed or undone."""

from dataclasses import dataclass, field

from pocketdice.entry import Entry, Span
from tools.soak.deed import Group
from tools.soak.rules import Absorbed, Counters


@dataclass
class Change:
    """A blow, a healing, a blow that was declined, or one visit to a counter."""

    entry: Entry
    group: Group
    before: Counters
    last: int  # the step of its last entry
    taken: Absorbed = field(default_factory=dict)
    used: bool = False  # a roll was used for it, but did not deal it
    aimed: bool = False  # and that was on the roll's target
    visit: int | None = None

    @property
    def span(self) -> Span:
        return Span(self.entry.number, self.entry.step, self.last)


@dataclass
class Roll:
    entry: Entry  # as it now stands
    group: Group
    before: Counters  # the roller's
    number: int
    seen: list[list[int]]  # every die ever thrown for it
    booked: list[Change] = field(default_factory=list)
    standing: list[Change] = field(default_factory=list)  # what was booked before this press
    stood: Entry | None = None  # and how the roll stood then
    wanted: list[Change] = field(default_factory=list)  # what a fix has yet to book again
    earlier: list[tuple[Entry, list[Change]]] = field(default_factory=list)  # before each fix
    bystanders: set[int] = field(default_factory=set)  # those it was used on, though not aimed at

    def want(self, changes: list[Change]) -> None:
        self.wanted = changes[:]
        self.bystanders = {one.entry.who.id for one in changes if not one.aimed}
