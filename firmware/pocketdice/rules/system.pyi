"""What a dice system's rules module provides. Rules do no I/O and draw no random numbers."""

from collections.abc import Generator, Mapping, Sequence
from typing import Any, Protocol, TypeAlias, TypeVar

from .odds import Totals

_T = TypeVar("_T")

Setup: TypeAlias = dict[str, Any]
"""Every input of a roll, by name: whole numbers, or None for "not set"."""

Die: TypeAlias = Sequence[int]
"""A die's faces, each equally likely. Values are 0 to 255."""

Throws: TypeAlias = list[list[int]]
"""The faces thrown, in GROUPS groups, such as own dice, rerolls and the opponent's dice."""

Outcome: TypeAlias = dict[str, Any]
Steps: TypeAlias = Generator[None, None, _T]
"""A long sum that pauses often, so that the device can take a press. See odds.finish()."""

class System(Protocol):
    @property
    def KEY(self) -> str: ...
    @property
    def TITLE(self) -> str: ...
    @property
    def GROUPS(self) -> int: ...
    @property
    def INPUTS(self) -> tuple[tuple[str, int | None, int, int], ...]:
        """Name, default, lowest and highest. The journal stores them by position: append only."""

    @property
    def ONE_OFF(self) -> Mapping[str, int | None]:
        """The inputs that clear after their roll, and what they clear to."""

    @property
    def PER_ACTION(self) -> Mapping[str, int | None]:
        """The inputs whose meaning depends on the input `action`, and what they start as."""

    @property
    def CONDITION(self) -> Mapping[str, int]:
        """The inputs that only a character's sheet sets, and what they are without one."""

    @property
    def HOUSE(self) -> tuple[tuple[str, str], ...]:
        """The inputs that are house rules, each with its name in the settings."""

    @property
    def TRACKS(self) -> tuple[str, ...]:
        """A character's counters, all 0 when fresh. With any, `<KEY>_sheet` is a SheetRules."""

    def dice(self, setup: Setup, throws: Throws, group: int) -> list[Die]:
        """The dice of one group, given the groups before it."""

    def score(self, setup: Setup, throws: Throws) -> Outcome:
        """The outcome, which always has `total` and `success` (None with nothing to beat)."""

    def describe(self, setup: Setup, throws: Throws) -> Outcome:
        """score() and the inputs and faces, as `roll --json` prints them."""

    def notation(self, setup: Setup) -> str: ...
    def verdict(self, setup: Setup, outcome: Outcome) -> tuple[str, str]:
        """A word and a detail, such as ("SUCCESS", "Great, +5")."""

    def distribution(self, setup: Setup) -> Steps[Totals]: ...
    def chance(self, setup: Setup) -> Steps[tuple[int, int] | None]:
        """Ways to succeed and ways in all, not reduced; None with nothing to beat."""

Sheet: TypeAlias = dict[str, Any]
"""A character. game/sheet.py gives its shape."""

class SheetRules(Protocol):
    STATS: tuple[tuple[str, int, int, int], ...]
    """The numbers on a sheet: name, default, lowest and highest."""
    SPECIALISED: tuple[str, ...]
    """The stats that can have specialties."""
    FAVOURITE: tuple[str, ...]
    """The inputs that a favourite roll can hold."""
    ADDED: tuple[str, ...]
    """Those of them that add to the ability's pool instead of replacing it."""
    @property
    def BY_HAND(self) -> Mapping[str, str]:
        """For each of those that a player can change, the input that logs by how much."""
    NEW_GAME: tuple[str, int, int, int]
    """What a new game asks: label, default, lowest and highest."""

    def derived(self, stats: dict[str, int]) -> list[tuple[str, int]]: ...
    def choices(self, sheet: Sheet) -> list[str]:
        """What this character can roll, favourites aside."""

    def build(self, sheet: Sheet, choice: str) -> Setup:
        """The inputs that one of choices() sets."""

    def prepare(self, sheet: Sheet, tracks: list[int], choice: str, setup: Setup) -> None:
        """Put the character's condition into `setup`, and take out what they cannot pay for."""

    def book(self, sheet: Sheet, tracks: list[int], outcome: Outcome) -> list[int]:
        """The tracks after a roll."""

    def gauges(self, sheet: Sheet) -> tuple[tuple[str, int, bool], ...]:
        """For each track: its name at the table, its limit, and whether it is shown as what is
        left of that limit."""

    def new_game(self, tracks: list[int], answer: int) -> list[int]:
        """A player's tracks as a game begins."""
