"""Binomial d8 characters against each other: what a target offers, what a blow does, and scenes."""

from .. import const
from . import d8
from .conflict import Conflict, Effect, SceneKind
from .d8 import ATTACK, CHECK, DEFEND, SPELL
from .d8_sheet import COVER, DAMAGE, RESOLVE, RULES, defense

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .conflict import Harm, Taken
    from .sheet import Sheet
    from .system import Outcome, Setup, Steps


class D8Conflict(Conflict):
    SCENES = (SceneKind("Fight", DAMAGE, "", (), "Might", ATTACK),)
    EFFECTS = (Effect("Heal", DAMAGE, True), Effect("Harm", DAMAGE, False))
    DEFENCES = (DEFEND,)

    def takes_target(self, setup: "Setup") -> bool:
        return setup["action"] != CHECK

    def opposed(self, inputs: "Setup") -> "bool | None":
        """A spell is, if it names an opposing pool, or if it has nothing else to beat."""
        if inputs.get("action") != SPELL:
            return None
        if "foe" in inputs:
            return inputs["foe"] is not None or inputs.get("called") is not None
        return inputs.get("vs") is None

    def usual_answer(self, sheet: "Sheet", choice: str, setup: "Setup") -> str:
        action = setup["action"]
        if action == ATTACK:
            return ""
        if action == SPELL:
            return "Will"
        return choice if action != DEFEND and choice in RULES.choices(sheet) else "Might"

    def aim(
        self, sheet: "Sheet", counters: "list[int]", answer: "Setup", setup: "Setup"
    ) -> "Setup":
        if setup["action"] == ATTACK:
            return {"foe": defense(sheet["stats"]), "cover": counters[COVER]}
        return {"foe": d8.pool(answer)[0]}

    def harms(self, setup: "Setup") -> "int | None":
        return DAMAGE if setup["action"] == ATTACK else None

    def harm(self, setup: "Setup") -> "Steps[Harm | None]":
        if setup["foe"] is None and setup["called"] is None:
            return None
        lead = yield from d8.lead(setup)
        return [hit for hit in enumerate(lead.ways(), lead.lowest) if hit[0] > 0], lead.every

    def effect(self, choice: str, setup: "Setup", outcome: "Outcome") -> "int | None":
        return outcome["extra"] if setup["action"] == SPELL and outcome["success"] else None

    def useful(
        self, sheet: "Sheet", counters: "list[int]", counter: int, amount: int, wanted: "Taken"
    ) -> "Taken":
        return {"cancel": min(wanted.get("cancel", 0), amount, counters[RESOLVE])}

    def absorb(
        self, sheet: "Sheet", counters: "list[int]", amount: int, taken: "Taken"
    ) -> "tuple[list[int], int]":
        """Resolve cancels damage one for one."""
        counters = counters[:]
        counters[RESOLVE] -= taken["cancel"]
        return counters, amount - taken["cancel"]


CONFLICT = D8Conflict()
