"""SIFRP characters against each other: what a target offers, what a blow does, and scenes."""

from .. import const
from . import sifrp
from .conflict import Conflict, Effect, SceneKind
from .sifrp import ATTACK, COMPETE, INTRIGUE, PASSIVE, TEST
from .sifrp_sheet import (
    COVER,
    DAMAGE,
    FRUSTRATION,
    INFLUENCE,
    INJURIES,
    RULES,
    SOCIAL,
    WOUNDS,
    ability,
    combat_defense,
    intrigue_defense,
    passive_result,
)

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .conflict import Harm, Taken
    from .sheet import Sheet
    from .system import Outcome, Setup, Steps


def _useful(wanted: int, amount: int, rank: int, held: int) -> int:
    """Each injury or frustration absorbs `rank` points, and a character can have `rank` of them."""
    return max(0, min(wanted, rank - held, -(-amount // rank)))


class SifrpConflict(Conflict):
    SCENES = (
        SceneKind("Fight", DAMAGE, "Agility: Quickness", (DAMAGE,), "Fighting", ATTACK),
        SceneKind(
            "Intrigue",
            INFLUENCE,
            "Status: Reputation",
            (INFLUENCE, FRUSTRATION),
            "Persuasion",
            INTRIGUE,
        ),
    )
    EFFECTS = (
        Effect("Heal", DAMAGE, True),
        Effect("Heal injuries", INJURIES, True),
        Effect("Heal wounds", WOUNDS, True),
        Effect("Harm", DAMAGE, False),
    )
    HARMS_FOES = False  # only a Healing test is used

    def takes_target(self, setup: "Setup") -> bool:
        return setup["action"] != TEST

    def watcher(self, choice: str) -> str:
        return "Awareness: Empathy" if ability(choice) in SOCIAL else "Awareness: Notice"

    def usual_answer(self, sheet: "Sheet", choice: str, setup: "Setup") -> str:
        if setup["action"] == COMPETE:
            return choice or RULES.choices(sheet)[0]
        return self.watcher(choice) if setup["action"] == PASSIVE else ""

    def aim(
        self, sheet: "Sheet", counters: "list[int]", answer: "Setup", setup: "Setup"
    ) -> "Setup":
        stats, action = sheet["stats"], setup["action"]
        if action == ATTACK:
            return {"vs": combat_defense(stats) + counters[COVER], "armor": stats["Armor Rating"]}
        if action == INTRIGUE:
            return {"vs": intrigue_defense(stats), "disposition": stats["Disposition"]}
        if action == PASSIVE:
            return {"vs": passive_result(answer["test"], answer["bonus"]) - answer["armor_penalty"]}
        return {
            "foe_test": answer["test"],
            "foe_bonus": answer["bonus"],
            "foe_penalty": answer["wounds"],
            "foe_modifier": -answer["hurt"] - answer["armor_penalty"],
        }

    def harms(self, setup: "Setup") -> "int | None":
        return {ATTACK: DAMAGE, INTRIGUE: INFLUENCE}.get(setup["action"])

    def harm(self, setup: "Setup") -> "Steps[Harm | None]":
        needed = setup["vs"]
        if needed is None:
            return None
        totals = yield from sifrp.SYSTEM.distribution(setup)
        reach = [totals.at_least(needed + 5 * extra)[0] for extra in range(4)] + [0]
        hits = [(sifrp.dealt(setup, n), reach[n - 1] - reach[n]) for n in range(1, 5)]
        return hits, totals.every

    def effect(self, choice: str, setup: "Setup", outcome: "Outcome") -> "int | None":
        healed = ability(choice) == "Healing" and setup["action"] == TEST and outcome["success"]
        return outcome["degrees"] if healed else None

    def useful(
        self, sheet: "Sheet", counters: "list[int]", counter: int, amount: int, wanted: "Taken"
    ) -> "Taken":
        will, endurance = sheet["stats"]["Will"], sheet["stats"]["Endurance"]
        if counter == INFLUENCE:
            count = _useful(wanted.get("frustration", 0), amount, will, counters[FRUSTRATION])
            return {"frustration": count}
        if wanted.get("wound") and amount and counters[WOUNDS] < endurance:
            return {"injuries": 0, "wound": 1}
        count = _useful(wanted.get("injuries", 0), amount, endurance, counters[INJURIES])
        return {"injuries": count, "wound": 0}

    def absorb(
        self, sheet: "Sheet", counters: "list[int]", amount: int, taken: "Taken"
    ) -> "tuple[list[int], int]":
        stats, counters = sheet["stats"], counters[:]
        if "frustration" in taken:
            counters[FRUSTRATION] += taken["frustration"]
            return counters, amount - taken["frustration"] * stats["Will"]
        counters[WOUNDS] += taken["wound"]
        counters[INJURIES] += taken["injuries"]
        return counters, 0 if taken["wound"] else amount - taken["injuries"] * stats["Endurance"]


CONFLICT = SifrpConflict()
