"""Fate on the screen: its fields and its dice."""

from ...rules import fate
from ..kit.field import Field, signed
from .look import Look

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...entry import Entry
    from ...rules.system import Outcome, Setup

_SKILL = Field("Skill", "skill", -2, 8, show=signed, about=lambda s: fate.ladder(s["skill"]))
_DIFFICULTY = Field(
    "Difficulty",
    "vs",
    -2,
    12,
    start=(0, 2),
    about=lambda setup: "Nothing to beat" if setup["vs"] is None else fate.ladder(setup["vs"]),
    when=lambda setup, seat: setup["foe"] is None,
)
_INVOKES = Field(
    "Invokes",
    "invokes",
    0,
    9,
    about="Each fate point adds 2",
    stuck="No more fate points",
    tries=lambda setup: [("One more:", setup["invokes"] + 1)],
)


class FateLook(Look):
    FIELDS = (
        _SKILL,
        _DIFFICULTY,
        Field("Opponent", "foe", -2, 8, start=(0, 2), about="Their skill, rolled here"),
        _INVOKES,
        Field(
            "Kind of roll", "action", 0, 1, names=("Overcome", "Attack"), width=60, in_force=True
        ),
    )
    HITS = "fate_hits"

    def goal(self, setup: "Setup") -> str:
        return super().goal(setup) if setup["foe"] is None else "vs 4dF%+d" % setup["foe"]

    def remark(self, setup: "Setup", outcome: "Outcome") -> str:
        return fate.ladder(outcome["total"])

    def fixable(self, entry: "Entry") -> "list[Field]":
        """An aspect can be invoked once the dice are seen."""
        return [_DIFFICULTY, _INVOKES]


LOOK = FateLook(fate.SYSTEM)
