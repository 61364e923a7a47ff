"""A binomial d8 character: attributes, what follows from them, Health and Resolve."""

from .. import const
from . import d8
from .sheet import SheetRules

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .sheet import Facts, Sheet
    from .system import Outcome, Setup

ATTRIBUTES = ("Might", "Vitality", "Agility", "Wits", "Will", "Presence")
DAMAGE, RESOLVE, COVER = range(3)
_ACTIONS = {"Defense": d8.DEFEND, "Magic": d8.SPELL, "Mystic Aura": d8.SPELL}


def health(stats: "dict[str, int]") -> int:
    return 5 + stats["Vitality"] + stats["Will"]


def defense(stats: "dict[str, int]") -> int:
    return stats["Vitality"] + stats["Agility"] + stats["Armor"]


class D8Sheet(SheetRules):
    STATS = tuple((name, 2, 1, 20) for name in ATTRIBUTES) + (
        ("Skilled Bonus", 0, 0, 20),
        ("Armor", 0, 0, 20),
        ("Magic User", 0, 0, 1),
        ("Adherent", 0, 0, 1),
    )
    FAVOURITE = (
        "action",
        "skilled",  # only whether it is above 0 counts: the sheet's Skilled Bonus gives the dice
        "vs",
        "foe",
        "advantage",
        "disadvantage",
        "modifier",
        "greens",
        "blues",
    )
    NEW_GAME = ("Resolve granted", 3, 0, 20)
    WATCH = "Perception"

    def derived(self, stats: "dict[str, int]") -> "list[tuple[str, int]]":
        """Health, then the values that can be rolled."""
        values = [
            ("Health", health(stats)),
            ("Defense", defense(stats)),
            ("Perception", stats["Wits"] + stats["Will"]),
        ]
        if stats["Magic User"]:
            values.append(("Magic", stats["Wits"] + stats["Will"]))
        if stats["Adherent"]:
            values.append(("Mystic Aura", stats["Will"] + stats["Presence"]))
        return values

    def choices(self, sheet: "Sheet") -> "list[str]":
        """Defense is last, which on the device is one press back from the first."""
        others = [name for name, _ in self.derived(sheet["stats"])[2:]]
        return list(ATTRIBUTES) + others + ["Defense"]

    def build(self, sheet: "Sheet", choice: str, given: "Setup") -> "Setup":
        if not choice:
            return {}
        stats = sheet["stats"]
        rating = stats.get(choice) or dict(self.derived(stats))[choice]
        return {"rating": rating, "action": _ACTIONS.get(choice, d8.CHECK)}

    def pinned(self, sheet: "Sheet", setup: "Setup") -> "tuple[str, ...]":
        if setup["action"] == d8.SPELL and setup["foe"] is None and setup["called"] is None:
            return "vs", "foe"
        return ("vs",) if setup["action"] in (d8.CHECK, d8.SPELL) else ()

    def finish_favourite(self, inputs: "Setup") -> None:
        """A spell has a DR of its own or none. Another roll's DR would hurt its caster."""
        if inputs.get("action") == d8.SPELL:
            inputs.setdefault("vs", None)

    def condition(
        self, sheet: "Sheet", counters: "list[int]", choice: str, setup: "Setup"
    ) -> "Setup":
        inputs = {"gm": int(sheet["gm"])}
        if setup["action"] == d8.DEFEND:
            inputs["cover"] = counters[COVER]
        return inputs

    def afford(self, sheet: "Sheet", counters: "list[int]", setup: "Setup") -> None:
        if setup["skilled"]:
            setup["skilled"] = sheet["stats"]["Skilled Bonus"]
        if setup["resolve"] or setup["cancel"]:
            setup["resolve"] = min(setup["resolve"], counters[RESOLVE])
            # Only Resolve held before the roll cancels its damage: not the point that it earns.
            setup["cancel"] = min(setup["cancel"], counters[RESOLVE] - d8.pool(setup)[1])

    def book(self, sheet: "Sheet", counters: "list[int]", outcome: "Outcome") -> "list[int]":
        """Health stops at 0."""
        damage, resolve, cover = counters
        lost = min(health(sheet["stats"]), damage + outcome.get("damage_taken", 0))
        paid = outcome["resolve_spent"] + outcome.get("cancelled", 0)
        return [max(damage, lost), resolve + outcome["resolve_gained"] - paid, cover]

    def limits(self, sheet: "Sheet", counters: "list[int]") -> "list[int]":
        return [health(sheet["stats"])] + [one.most for one in self.system.COUNTERS[RESOLVE:]]

    def new_game(self, counters: "list[int]", answer: int) -> "list[int]":
        return [counters[DAMAGE], counters[RESOLVE] + answer, counters[COVER]]

    def status(self, sheet: "Sheet", counters: "list[int]") -> "dict[str, int | None]":
        return {} if sheet["gm"] else {"Resolve": counters[RESOLVE]}

    def about(self, sheet: "Sheet", choice: str, setup: "Setup") -> "Facts":
        return [(choice or "Rating", setup["rating"])]

    def offer(self, sheet: "Sheet", before: "list[int]", outcome: "Outcome") -> str:
        spare = before[RESOLVE] - outcome["resolve_spent"] - outcome.get("cancelled", 0)
        return "resolve" if spare > 0 and outcome.get("damage_taken") else ""


RULES = D8Sheet(d8.SYSTEM)
