"""What a dice system declares and does. Rules do no I/O and draw no random numbers."""

from .. import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence
    from typing import Any

    from .odds import Steps as Steps
    from .odds import Totals

    Setup = dict[str, Any]  # the inputs of a roll, by name: whole numbers, or None for "not set"
    Die = Sequence[int]  # up to 256 equally likely faces, from the lowest up
    Throws = list[list[int]]  # the faces thrown, in groups: own dice, rerolls, the opponent's
    Outcome = dict[str, Any]

# How long a player's change to an input lasts.
ONE_ROLL = "roll"
ONE_GO = "go"  # until another roll is chosen, or the device passes to someone else
CHOSEN = "chosen"  # until another roll is chosen
KEPT = "kept"  # until the player changes it
GIVEN = "given"  # the buttons cannot change it: it comes from the sheet or the settings

YES_NO = ("No", "Yes")


class Input:
    """One number that goes into a roll. If it is usually None, it can be left unset."""

    theirs = False  # it describes the other side, so a target sets it and may keep it secret
    per_kind = False  # each value of the input `action` has its own copy of it
    adds = False  # it starts at a rank, and changes and favourites add to that
    shapes = False  # it decides what the roll is, so the sheet is asked again when it changes
    kinds: "Sequence[int]" = ()  # for a kept input that only some values of `action` use, those

    def __init__(
        self, name: str, usual: "int | None", low: int, high: int, lasts: str, **roles: object
    ) -> None:
        self.name = name
        self.usual = usual
        self.low = low
        self.high = high
        self.lasts = lasts
        for role, value in roles.items():
            setattr(self, role, value)

    def within(self, value: "int | None") -> "int | None":
        return None if value is None else max(self.low, min(self.high, value))


class Counter:
    """A number that play changes, from 0 on a fresh character up to `most` on any sheet."""

    left = False  # it is shown as what remains of its limit, as damage is shown as Health
    spendable = False  # it is earned and spent, as Resolve is
    passing = False  # it ends with any scene, as cover does
    fatal = False  # at its limit the character is dead, as with wounds

    def __init__(self, key: str, label: str, most: int, least: int = 0, **roles: bool) -> None:
        """`key` names it in files and exports, and `label` on the screen."""
        self.key = key
        self.label = label
        self.most = most
        self.least = least
        for role, value in roles.items():
            setattr(self, role, value)


class System:
    """A subclass has to give only what has no value or body here."""

    KEY: str  # its name in commands and files. With characters, that is its module's name too
    TITLE: str
    DICE: "Mapping[str, Die]"  # every die that it throws, by name
    # The journal stores these two by position: append only. Shared code knows two inputs by name:
    # `vs` is the Difficulty, and `action` the kind of roll, whose usual value is a plain test.
    INPUTS: "Sequence[Input]"
    COUNTERS: "Sequence[Counter]" = ()  # with none, the system has no characters
    GROUPS = 1
    SETTINGS: "Sequence[tuple[str, str, Sequence[str]]]" = ()  # key, label and its values' names
    SHEET = ""  # the module here that has its SheetRules as RULES, if that is not its own
    CONFLICT = "conflict"  # and the one that has its Conflict as CONFLICT

    def __init__(self) -> None:
        self.inputs = {one.name: one for one in self.INPUTS}
        self.usual: Setup = {one.name: one.usual for one in self.INPUTS}
        self.shaping = [one for one in self.INPUTS if one.shapes]

    def dice(self, setup: "Setup", throws: "Throws", group: int) -> "list[Die]":
        """The dice of one group, given the groups before it: the very objects in DICE."""
        raise NotImplementedError

    def score(self, setup: "Setup", throws: "Throws") -> "Outcome":
        """The outcome, which always has `total` and `success` (None with nothing to beat)."""
        raise NotImplementedError

    def notation(self, setup: "Setup") -> str:
        raise NotImplementedError

    def distribution(self, setup: "Setup") -> "Steps[Totals]":
        raise NotImplementedError

    def difficulty(self, setup: "Setup") -> "int | None":
        """The number that the total must reach, if there is one."""
        return setup.get("vs")

    def chance(self, setup: "Setup") -> "Steps[tuple[int, int] | None]":
        """Ways to succeed and ways in all, not reduced; None with nothing to beat."""
        needed = self.difficulty(setup)
        return None if needed is None else (yield from self.distribution(setup)).at_least(needed)

    def verdict(self, setup: "Setup", outcome: "Outcome") -> "tuple[str, str]":
        """A word and a detail, such as ("SUCCESS", "Great +5")."""
        return {None: "", True: "SUCCESS", False: "FAILURE"}[outcome["success"]], ""

    def describe(self, setup: "Setup", throws: "Throws") -> "Outcome":
        """score(), with whatever else exports should hold."""
        outcome = self.score(setup, throws)
        outcome["notation"] = self.notation(setup)
        outcome["difficulty"] = self.difficulty(setup)
        outcome["faces"] = throws[0]
        return outcome

    def lasts(self, one: Input, setup: "Setup") -> str:
        """How long a change lasts, for an input where that depends on the kind of roll."""
        return one.lasts

    def configured(self, settings: "Mapping[str, int]") -> "Setup":
        """The inputs that the device's settings give."""
        return {key: settings.get(key, 0) for key, _, _ in self.SETTINGS}

    def settle(self, setup: "Setup") -> None:
        """Before a roll, take out of `setup` whatever the rest of it makes void."""

    def refit(self, setup: "Setup", seen: "Setup", throws: "Throws") -> None:
        """Under Fix, adjust `setup` to the `throws` that were made for the set-up `seen`."""

    def bits(self, names: "Iterable[str]") -> int:
        """A set of inputs as one number, with a bit for each by its place in INPUTS."""
        return sum([1 << self.INPUTS.index(self.inputs[name]) for name in names])
