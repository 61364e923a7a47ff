"""Plain dice on the screen."""

from ... import const
from ...rules import plain
from ..drawing.chips import DROPPED_D6, KEPT_D6, number
from ..kit.field import Field, signed
from .look import Look

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ...entry import Entry
    from ...rules.system import Outcome, Setup, Throws


def _sides(setup: "Setup", way: int) -> int:
    at = plain.SIDES.index(setup["sides"]) + way
    return plain.SIDES[max(0, min(len(plain.SIDES) - 1, at))]


def _keep(setup: "Setup", way: int) -> int:
    """Up drops one more of the lowest, and down one more of the highest."""
    count, keep = setup["count"], setup["keep"]
    dropped = (count - plain.keeps(setup)) * (1 if keep > 0 else -1) + way
    if abs(dropped) >= count:
        return keep
    return dropped and (count - dropped if dropped > 0 else -count - dropped)


def _kept(keep: int) -> str:
    return "%d %s" % (abs(keep), "highest" if keep > 0 else "lowest") if keep else "All"


_MODIFIER = Field("Modifier", "modifier", -99, 99, show=signed, about="Added to the total")
_DIFFICULTY = Field("Difficulty", "vs", -99, 999, start=(10, 11), about="The total to reach")


class PlainLook(Look):
    FIRST = "sides"
    FIELDS = (
        Field("How many", "count", 1, 100, about="Dice to throw", stuck="No more of this die fit"),
        Field(
            "Die",
            "sides",
            step=_sides,
            show=lambda sides: "Coin" if sides == plain.COIN else "D%d" % sides,
            width=44,
            about=lambda s: (
                "1 is tails, 2 is heads" if s["sides"] == plain.COIN else "%d sides" % s["sides"]
            ),
        ),
        _MODIFIER,
        Field(
            "Keep",
            "keep",
            step=_keep,
            show=_kept,
            width=56,
            about="Up drops low dice, down high",
            stuck="One die must be kept",
        ),
        _DIFFICULTY,
    )

    def fixable(self, entry: "Entry") -> "list[Field]":
        return [_DIFFICULTY, _MODIFIER]

    def rung(self, setup: "Setup") -> int:
        spread = plain.keeps(setup) * setup["sides"]
        return 1 if spread < 12 else 2 if spread < 20 else 5 if spread < 100 else 25

    def chips(self, setup: "Setup", throws: "Throws", outcome: "Outcome") -> "list[int]":
        keep = len(outcome["kept"])
        faces = enumerate(sorted(throws[0], reverse=setup["keep"] >= 0))
        if setup["sides"] == 6:
            return [face + (KEPT_D6 if at < keep else DROPPED_D6) for at, face in faces]
        return [code for at, face in faces for code in number(face, at < keep)]


LOOK = PlainLook(plain.SYSTEM)
