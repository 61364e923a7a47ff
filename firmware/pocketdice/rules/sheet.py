"""What a system with characters says about them: from a sheet to a roll, and back to counters.

Counters are a list in the order of the system's COUNTERS. No method changes the list it is given.
"""

from .. import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from .system import Outcome, Setup, System

    Sheet = dict[str, Any]  # game/sheet.py gives its shape
    Facts = list[tuple[str, object]]  # labels and values for the screen, the weightiest first


class SheetRules:
    """A subclass has to give STATS. By default each is rolled as the system's first input."""

    STATS: "Sequence[tuple[str, int, int, int]]"  # name, usual value, lowest and highest
    NAMES: "dict[str, Sequence[str]]" = {}  # for a stat whose values have names, from its lowest
    SPECIALISED: "Sequence[str]" = ()  # the stats that can have specialties
    FLAWED: "Sequence[str]" = ()  # and flaws
    FAVOURITE: "Sequence[str]" = ()  # the inputs that a favourite can hold, besides those that add
    FOLLOWING: "Sequence[str]" = ()  # those that can be a stat plus a number, as in "Athletics+1"
    TIED: "Sequence[str]" = ()  # those that finish_favourite() mixes, so they are saved together
    BY_HAND: "dict[str, str]" = {}  # for an input that adds, the one that logs how much was added
    NEW_GAME: "tuple[str, int, int, int] | None" = None  # its question: label, usual, low, high
    WATCH = ""  # the choice that Everyone rolls starts on

    def __init__(self, system: "System") -> None:
        self.system = system
        self.added = [one.name for one in system.INPUTS if one.adds]
        self.saved = self.added + list(self.FAVOURITE)

    def choices(self, sheet: "Sheet") -> "list[str]":
        """What this character can roll, favourites aside."""
        return [stat[0] for stat in self.STATS]

    def build(self, sheet: "Sheet", choice: str, given: "Setup") -> "Setup":
        """The inputs that a choice sets. A favourite or the player has decided those `given`.

        The choice is "" for a favourite that gives its dice outright.
        """
        return {self.system.INPUTS[0].name: sheet["stats"][choice]} if choice else {}

    def finish_favourite(self, inputs: "Setup") -> None:
        """Apply the system's own rules to a favourite's inputs, before they are kept in range."""

    def pinned(self, sheet: "Sheet", setup: "Setup") -> "Sequence[str]":
        """The inputs that a new favourite saves even if they are the usual ones or `theirs`."""
        return ("vs",)

    def condition(
        self, sheet: "Sheet", counters: "list[int]", choice: str, setup: "Setup"
    ) -> "Setup":
        """The inputs that wounds and the like set for this roll."""
        return {}

    def afford(self, sheet: "Sheet", counters: "list[int]", setup: "Setup") -> None:
        """Take out of `setup` whatever the character cannot pay for."""

    def book(self, sheet: "Sheet", counters: "list[int]", outcome: "Outcome") -> "list[int]":
        """The roller's counters after a roll."""
        return counters

    def limits(self, sheet: "Sheet", counters: "list[int]") -> "Sequence[int]":
        """How high each counter may now go. For one shown as what is left, its full value."""
        return [counter.most for counter in self.system.COUNTERS]

    def new_game(self, counters: "list[int]", answer: int) -> "list[int]":
        """A player's counters as a game begins."""
        return counters

    def passive(self, sheet: "Sheet", choice: str) -> "int | None":
        """What the character gets without rolling, in a game that has such a thing."""
        return None

    def derived(self, stats: "dict[str, int]") -> "list[tuple[str, int]]":
        """Values that follow from the stats, for the Sheet screen."""
        return []

    def status(self, sheet: "Sheet", counters: "list[int]") -> "dict[str, int | None]":
        """Values for a corner of the screen, by label, in place of the counters' own.

        None hides a counter, and a new label adds a value.
        """
        return {}

    def about(self, sheet: "Sheet", choice: str, setup: "Setup") -> "Facts":
        """What the sheet does to the chosen roll."""
        return []

    def offer(self, sheet: "Sheet", before: "list[int]", outcome: "Outcome") -> str:
        """A word for what the roller could still spend on this outcome, with the counters `before`.

        It takes the place of "fix" in the hint, and Fix then opens on its last field.
        """
        return ""
