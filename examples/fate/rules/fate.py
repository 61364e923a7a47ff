"""Fate dice: four dice of -1, 0 or +1, plus a skill, against a Difficulty or an opponent's roll."""

from . import odds
from .system import CHOSEN, KEPT, ONE_GO, ONE_ROLL, Counter, Input, System

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .system import Die, Outcome, Setup, Steps, Throws

FATE_DIE = (-1, 0, 1)
OVERCOME, ATTACK = range(2)
_LADDER = ("Terrible", "Poor", "Mediocre", "Average", "Fair", "Good", "Great", "Superb")
_LADDER += ("Fantastic", "Epic", "Legendary")


def ladder(total: int) -> str:
    """The ladder runs from Terrible at -2 to Legendary at +8."""
    return _LADDER[max(-2, min(8, total)) + 2]


def bonus(setup: "Setup") -> int:
    return setup["skill"] + 2 * setup["invokes"]


def _sums(count: int, add: int) -> "Steps[odds.Totals]":
    """A Fate die is a three-sided die less 2."""
    return odds.keep_highest(count, count, 3, add - 2 * count)


def shifts(setup: "Setup") -> "Steps[odds.Totals | None]":
    """Taking the opponent's four dice away has the same odds as adding four more."""
    if setup["foe"] is not None:
        return (yield from _sums(8, bonus(setup) - setup["foe"]))
    if setup["vs"] is not None:
        return (yield from _sums(4, bonus(setup) - setup["vs"]))
    return None


class Fate(System):
    KEY = "fate"
    TITLE = "Fate"
    DICE = {"dF": FATE_DIE}
    GROUPS = 2  # the roller's dice, then the opponent's
    SHEET = "fate_sheet"
    CONFLICT = "fate_conflict"
    INPUTS = (
        Input("skill", 0, -2, 8, ONE_GO, adds=True),
        Input("vs", None, -2, 12, KEPT, theirs=True),
        Input("foe", None, -2, 8, KEPT, theirs=True),  # their skill, whose roll replaces `vs`
        Input("invokes", 0, 0, 9, ONE_ROLL),  # each costs a fate point and adds 2
        Input("action", OVERCOME, OVERCOME, ATTACK, CHOSEN, shapes=True),
    )
    COUNTERS = (
        Counter("stress", "Stress", 10, left=True),
        Counter("fate_points", "Fate points", 99, spendable=True),
    )

    def dice(self, setup: "Setup", throws: "Throws", group: int) -> "list[Die]":
        return [] if group == 1 and setup["foe"] is None else [FATE_DIE] * 4

    def difficulty(self, setup: "Setup") -> "int | None":
        return setup["vs"] if setup["foe"] is None else None

    def score(self, setup: "Setup", throws: "Throws") -> "Outcome":
        """Shifts are the total less the opposition. A tie succeeds, at a cost."""
        total = sum(throws[0]) + bonus(setup)
        needed = setup["vs"] if setup["foe"] is None else sum(throws[1]) + setup["foe"]
        shifts = None if needed is None else total - needed
        return {
            "total": total,
            "success": None if shifts is None else shifts >= 0,
            "shifts": shifts,
            "stress": max(0, shifts or 0) if setup["action"] == ATTACK else 0,
            "fate_points_spent": setup["invokes"],
        }

    def notation(self, setup: "Setup") -> str:
        return "4dF%+d" % bonus(setup)

    def verdict(self, setup: "Setup", outcome: "Outcome") -> "tuple[str, str]":
        shifts = outcome["shifts"]
        if shifts is None:
            return "", ""
        if shifts <= 0:
            return ("FAILURE", "by %d" % -shifts) if shifts else ("TIE", "")
        detail = "1 shift" if shifts == 1 else "%d shifts" % shifts
        return "STYLE!" if shifts >= 3 else "SUCCESS", detail

    def distribution(self, setup: "Setup") -> "Steps[odds.Totals]":
        return _sums(4, bonus(setup))

    def chance(self, setup: "Setup") -> "Steps[tuple[int, int] | None]":
        totals = yield from shifts(setup)
        return totals.at_least(0) if totals else None


SYSTEM = Fate()
