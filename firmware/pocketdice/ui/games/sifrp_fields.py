"""The fields of a SIFRP roll, which are in memory only for the set-up and Fix."""

from ... import const
from ...rules import sifrp
from ...rules.sifrp import ATTACK, COMPETE, INTRIGUE, PASSIVE, TEST
from ..kit.field import Field, signed

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from ...entry import Entry
    from ...game.seat import Seat
    from ...rules.system import Setup


def _doing(action: int) -> "Callable[[Setup, Seat], bool]":
    return lambda setup, seat: setup["action"] == action


def _number(label: str, key: str, action: int, about: str, vs: bool = False) -> Field:
    """A number that only one kind of roll has. With `vs` it is the total to reach, or none."""
    field = Field(label, key, 0, 99, about=about, when=_doing(action), in_force=True)
    if vs:
        field.start = 7, 8
    return field


def _foe(label: str, key: str, low: int, high: int, about: str) -> Field:
    def when(setup: "Setup", seat: "Seat") -> bool:
        rolled_here = setup["action"] == COMPETE and setup["vs"] is None
        return rolled_here and (key == "foe_test" or setup["foe_test"])

    return Field("Their " + label, key, low, high, about=about, when=when)


def _ally(key: str, after: str) -> Field:
    return Field(
        "Ally's rank",
        key,
        0,
        10,
        about=lambda setup: "Their help adds %d" % sifrp.assistance(setup[key]),
        when=lambda setup, seat: not after or setup[after] or setup[key],
    )


def _destiny(label: str, key: str, uses: "Sequence[str]", about: str) -> Field:
    """The rules void a use of a point that would buy nothing, so it is stepped over."""

    def has_point(setup: "Setup", seat: "Seat") -> object:
        who = seat.character
        return not who or who.rules.status(who.sheet, who.counters)["Destiny"]

    return Field(
        label,
        key,
        0,
        len(uses) - 1,
        names=uses,
        width=62,
        joined=key == "spend",
        when=has_point,
        about=about,
        stuck="No Destiny Point to spare",
        best=True,
        tries=lambda setup: [] if setup[key] else [(uses[n], n) for n in range(1, len(uses))],
    )


_AGAINST = (
    _number("Their Defense", "vs", ATTACK, "Their Combat Defense", True),
    _number("Their Defense", "vs", INTRIGUE, "Their Intrigue Defense", True),
    _number("Their passive", "vs", PASSIVE, "4 a rank, or any Difficulty", True),
    Field(
        "Their total",
        "vs",
        -99,
        199,
        start=(10, 11),
        width=50,
        about="If they roll real dice",
        when=lambda setup, seat: (
            setup["action"] == COMPETE and (seat.opponent or not setup["foe_test"])
        ),
    ),
    _number("Their Armor", "armor", ATTACK, "Their Armor Rating"),
    Field(
        "Their Disposition",
        "disposition",
        1,
        7,
        names=sifrp.DISPOSITIONS,
        width=76,  # beside Their Defense, the marks of two changes would not fit
        in_force=True,
        about=lambda setup: "It stops %d influence" % setup["disposition"],
        when=_doing(INTRIGUE),
    ),
    _foe("dice", "foe_test", 0, 12, "Their test dice, rolled here"),
    _foe("bonus", "foe_bonus", 0, 12, "Their bonus dice"),
    _foe("penalty", "foe_penalty", 0, 12, "Their penalty dice"),
    _foe("modifier", "foe_modifier", -99, 99, "Added to their total"),
)
_KIND = Field(
    "Kind of roll",
    "action",
    TEST,
    PASSIVE,
    names=("Test", "Attack", "Intrigue", "Competition", "Against passive"),
    width=62,
    about=lambda setup: (
        "Against a Difficulty",
        "A hit deals damage",
        "Success deals influence",
        "Both roll: the higher wins",
        "Against a passive result",
    )[setup["action"]],
)
_HARM = (
    _number("Damage", "base", ATTACK, "Yours, for each degree"),
    _number("Influence", "base", INTRIGUE, "Yours, for each degree"),
    _number("Piercing", "piercing", ATTACK, "Armor that is ignored"),
)
_SPEND = _destiny(
    "Spend Destiny",
    "spend",
    ("No", "Extra bonus die", "1B becomes 1D", "Drop a penalty", "Ignore armor"),
    "The point comes back later",
)
_BURN = _destiny(
    "Burn Destiny",
    "burn",
    ("No", "All B become D", "Add five", "Succeed"),
    "The point is gone for good",
)
_DICE = (
    Field("Test dice", "test", 1, 12, about="This many dice are kept"),
    Field(
        "Bonus dice",
        "bonus",
        0,
        12,
        about=lambda setup: (
            "Capped at %d, the test dice" % setup["test"]
            if sifrp.capped(setup)
            else "Roll more, keep the best"
        ),
    ),
)
_TECHNIQUE = Field(
    "Technique",
    "technique",
    1,
    len(sifrp.TECHNIQUES),
    names=sifrp.TECHNIQUES,
    width=58,
    in_force=True,
    about=lambda setup: "Base influence %d" % setup["base"],
    when=lambda setup, seat: (
        setup["action"] == INTRIGUE
        and (seat.choice == "Persuasion" or seat.choice.startswith("Deception"))
    ),
)
_MODIFIER = Field(
    "Modifier", "modifier", -99, 99, show=signed, width=46, about="Added to the total"
)
_PENALTY = Field("Penalty dice", "penalty", 0, 12, about="Each drops a kept die")
_REROLLS = Field("Reroll 1s", "rerolls", 0, 12, about="Up to this many", in_force=True)


def fields(difficulty: Field) -> "tuple[Field, ...]":
    return (
        (difficulty,)
        + _AGAINST
        + (_TECHNIQUE,)
        + _DICE
        + (_KIND,)
        + _HARM
        + (_MODIFIER, _PENALTY, _ally("ally", ""), _ally("ally2", "ally"), _ally("ally3", "ally2"))
        + (_REROLLS, _BURN, _SPEND)
    )


def fixable(difficulty: Field, entry: "Entry") -> "tuple[Field, ...]":
    """A point that has been used stays used."""
    fields = (_MODIFIER, difficulty) + _AGAINST + (_PENALTY,) + _DICE
    if 1 in entry.throws[0]:
        fields += (_REROLLS,)
    fields += (_KIND,) + _HARM
    return fields + tuple(one for one in (_BURN, _SPEND) if not entry.setup[one.key])
