"""Fate characters against each other. An attack's shifts are stress; a fate point takes off 2."""

from . import fate
from .conflict import Conflict, SceneKind
from .fate_sheet import POINTS, STRESS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .conflict import Harm, Taken
    from .sheet import Sheet
    from .system import Setup, Steps


class FateConflict(Conflict):
    SCENES = (SceneKind("Conflict", STRESS, "Quick", (STRESS,), "Forceful", fate.ATTACK),)

    def takes_target(self, setup: "Setup") -> bool:
        return True

    def usual_answer(self, sheet: "Sheet", choice: str, setup: "Setup") -> str:
        return "Quick"

    def aim(
        self, sheet: "Sheet", counters: "list[int]", answer: "Setup", setup: "Setup"
    ) -> "Setup":
        return {"foe": answer["skill"]}

    def harms(self, setup: "Setup") -> "int | None":
        return STRESS if setup["action"] == fate.ATTACK else None

    def harm(self, setup: "Setup") -> "Steps[Harm | None]":
        shifts = yield from fate.shifts(setup)
        if not shifts:
            return None
        return [hit for hit in enumerate(shifts.ways(), shifts.lowest) if hit[0] >= 0], shifts.every

    def useful(
        self, sheet: "Sheet", counters: "list[int]", counter: int, amount: int, wanted: "Taken"
    ) -> "Taken":
        return {"points": min(wanted.get("points", 0), (amount + 1) // 2, counters[POINTS])}

    def absorb(
        self, sheet: "Sheet", counters: "list[int]", amount: int, taken: "Taken"
    ) -> "tuple[list[int], int]":
        return [counters[STRESS], counters[POINTS] - taken["points"]], amount - 2 * taken["points"]


CONFLICT = FateConflict()
