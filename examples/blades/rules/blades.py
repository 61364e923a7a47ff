"""Blades in the Dark: throw a d6 for each dot and keep the highest. A push costs Stress."""

from . import odds
from .sheet import SheetRules
from .system import ONE_GO, ONE_ROLL, Counter, Input, System

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .sheet import Sheet
    from .system import Die, Outcome, Setup, Steps, Throws

D6 = (1, 2, 3, 4, 5, 6)
ACTIONS = "Attune Command Consort Finesse Hunt Prowl Skirmish Study Survey Sway Tinker Wreck"
STRESS = Counter("stress", "Stress", 9)
PUSH_COST = 2


def size(setup: "Setup") -> int:
    return setup["dots"] + setup["push"]


class Blades(System):
    KEY = "blades"
    TITLE = "Blades"
    DICE = {"d6": D6}
    INPUTS = (Input("dots", 1, 0, 8, ONE_GO, adds=True), Input("push", 0, 0, 1, ONE_ROLL))
    COUNTERS = (STRESS,)

    def dice(self, setup: "Setup", throws: "Throws", group: int) -> "list[Die]":
        return [D6] * (size(setup) or 2)

    def difficulty(self, setup: "Setup") -> int:
        return 4

    def score(self, setup: "Setup", throws: "Throws") -> "Outcome":
        """A pool of no dice throws two and keeps the lowest."""
        total = max(throws[0]) if size(setup) else min(throws[0])
        return {
            "kept": [total],
            "total": total,
            "success": total >= self.difficulty(setup),
            "critical": size(setup) > 1 and throws[0].count(6) > 1,
            "stress": PUSH_COST if setup["push"] else 0,
        }

    def notation(self, setup: "Setup") -> str:
        return "%dd" % size(setup)

    def verdict(self, setup: "Setup", outcome: "Outcome") -> "tuple[str, str]":
        if outcome["total"] == 6:
            return "SUCCESS", "critical" if outcome["critical"] else ""
        return ("PARTIAL", "at a cost") if outcome["success"] else ("FAILURE", "")

    def distribution(self, setup: "Setup") -> "Steps[odds.Totals]":
        totals = yield from odds.keep_highest(size(setup) or 2, 1, 6, 0)
        totals.mirrored = not size(setup)  # the lowest die has the highest's odds, reversed
        return totals


class BladesSheet(SheetRules):
    STATS = tuple((name, 0, 0, 4) for name in ACTIONS.split())

    def afford(self, sheet: "Sheet", counters: "list[int]", setup: "Setup") -> None:
        if counters[0] + PUSH_COST > STRESS.most:
            setup["push"] = 0

    def book(self, sheet: "Sheet", counters: "list[int]", outcome: "Outcome") -> "list[int]":
        return [counters[0] + outcome["stress"]]


SYSTEM = Blades()
RULES = BladesSheet(SYSTEM)
