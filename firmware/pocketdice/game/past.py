"""The things that Undo can take back."""

from .. import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from ..entry import Entry
    from ..rules.conflict import Taken
    from ..rules.system import Outcome


class Change:
    """A change of one character's counters, such as a blow or one visit to a counter."""

    taken: "Taken | None" = None  # how they took a blow
    optional = False  # a roll was used for it, but did not deal it
    aimed = False  # and it was used on the roll's target, so it follows a fix to another
    settled = False  # it is what became of a blow that was waiting
    visit: object = None

    def __init__(self, entry: "Entry", before: "list[int]") -> None:
        self.entry = self.last = entry
        self.before = before


class Roll:
    """A roll as it now stands, after any fixes."""

    moved_on = False  # the set-up was changed between the roll before and this one

    def __init__(
        self, entry: "Entry", outcome: "Outcome", before: "list[int]", choice: str
    ) -> None:
        self.entry = entry
        self.choice = choice  # the ability or specialty behind it
        self.number = entry.number
        self.saved = entry.saved
        self.outcome = outcome
        self.before = before  # the roller's counters
        self.seen = entry.throws  # every die thrown for it, even those that an undo took away
        self.booked: list[Change] = []  # what became of its blow, or what it was used for
        self.earlier: list[tuple[Entry, list[Change]]] = []  # those two, before each fix


class Group:
    """Everyone's rolls, from number `first`."""

    saved = True

    def __init__(self, first: int, what: str) -> None:
        self.first = first
        self.what = what
        self.rollers: list[tuple[int, list[int] | None]] = []  # an id, and any counters it changed


class Turn:
    """The passing of the turn. `before` is what scenes.log() needs to take it back."""

    def __init__(self, entry: "Entry", before: "tuple[Any, ...]") -> None:
        self.entry = entry
        self.before = before
