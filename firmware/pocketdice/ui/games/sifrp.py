"""SIFRP on the screen: its pool and its dice."""

from ... import const
from ...rules import sifrp
from ...rules.sifrp import ATTACK, INTRIGUE, TEST
from ..drawing.chips import DROPPED_D6, KEPT_D6, VERSUS
from ..kit.field import Field
from .look import Look

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...entry import Entry
    from ...rules.system import Outcome, Setup, Throws


def _difficulty(setup: "Setup") -> str:
    vs = setup["vs"]
    if vs is None:
        return "Nothing to beat"
    return sifrp.LADDER[vs // 3] if vs % 3 == 0 and 0 <= vs <= 21 else "The total to reach"


DIFFICULTY = Field(
    "Difficulty",
    "vs",
    0,
    99,
    start=(6, 9),
    by=3,
    about=_difficulty,
    when=lambda setup, seat: setup["action"] == TEST,
)


def _pool(faces: "list[int]", kept: "list[int]") -> "list[int]":
    dropped = sorted(faces, reverse=True)[len(kept) :]
    return [KEPT_D6 + face for face in kept] + [DROPPED_D6 + face for face in dropped]


class SifrpLook(Look):
    FIRST = "test"
    HITS = "sifrp_hits"

    def fields(self) -> "Sequence[Field]":
        from .sifrp_fields import fields

        return fields(DIFFICULTY)

    def difficulty(self) -> "Sequence[Field]":
        return [DIFFICULTY]

    def fixable(self, entry: "Entry") -> "Sequence[Field]":
        from .sifrp_fields import fixable

        return fixable(DIFFICULTY, entry)

    def summary(self, setup: "Setup") -> str:
        return self.system.notation(setup) + (" capped" if sifrp.capped(setup) else "")

    def goal(self, setup: "Setup") -> str:
        if sifrp.foe_pool(setup).thrown:
            return "vs " + sifrp.foe_notation(setup)
        return "" if setup["vs"] is None else "vs %d" % setup["vs"]

    def rung(self, setup: "Setup") -> int:
        return 3

    def remark(self, setup: "Setup", outcome: "Outcome") -> str:
        if not (outcome["success"] and setup["action"] in (ATTACK, INTRIGUE) and setup["base"]):
            return ""
        if sifrp.forced(setup):
            return "Destiny burned"
        return "%d degrees" % outcome["degrees"] if outcome["degrees"] > 1 else "1 degree"

    def chips(self, setup: "Setup", throws: "Throws", outcome: "Outcome") -> "list[int]":
        _, rerolled, theirs = throws
        codes = _pool(sifrp.standing(throws), outcome["kept"]) + [DROPPED_D6 + 1] * len(rerolled)
        return codes + [VERSUS] + _pool(theirs, outcome["opponent_kept"]) if theirs else codes


LOOK = SifrpLook(sifrp.SYSTEM)
