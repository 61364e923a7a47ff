"""A simple Fate character: six approaches, some stress to lose, and fate points."""

from .fate import SYSTEM
from .sheet import SheetRules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .sheet import Sheet
    from .system import Outcome, Setup

APPROACHES = ("Careful", "Clever", "Flashy", "Forceful", "Quick", "Sneaky")
STRESS, POINTS = range(2)  # places in COUNTERS


class FateSheet(SheetRules):
    STATS = tuple((name, 0, 0, 5) for name in APPROACHES) + (("Stress Boxes", 3, 1, 10),)
    FAVOURITE = ("action", "vs")
    NEW_GAME = ("Refresh", 3, 0, 9)

    def derived(self, stats: "dict[str, int]") -> "list[tuple[str, int]]":
        return [("Stress", stats["Stress Boxes"])]

    def choices(self, sheet: "Sheet") -> "list[str]":
        return list(APPROACHES)

    def afford(self, sheet: "Sheet", counters: "list[int]", setup: "Setup") -> None:
        setup["invokes"] = min(setup["invokes"], counters[POINTS])

    def book(self, sheet: "Sheet", counters: "list[int]", outcome: "Outcome") -> "list[int]":
        return [counters[STRESS], counters[POINTS] - outcome["fate_points_spent"]]

    def limits(self, sheet: "Sheet", counters: "list[int]") -> "tuple[int, int]":
        return sheet["stats"]["Stress Boxes"], SYSTEM.COUNTERS[POINTS].most

    def new_game(self, counters: "list[int]", answer: int) -> "list[int]":
        """Fate points are topped up to the refresh."""
        return [counters[STRESS], max(counters[POINTS], answer)]

    def offer(self, sheet: "Sheet", before: "list[int]", outcome: "Outcome") -> str:
        spare = before[POINTS] - outcome["fate_points_spent"]
        return "invoke" if spare and outcome["success"] is False else ""


RULES = FateSheet(SYSTEM)
