"""A SIFRP character: abilities, what follows from them, and what hurts."""

from .. import const
from . import sifrp
from .sheet import SheetRules

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .sheet import Facts, Sheet
    from .system import Outcome, Setup

ABILITIES = (
    "Agility",
    "Animal Handling",
    "Athletics",
    "Awareness",
    "Cunning",
    "Deception",
    "Endurance",
    "Fighting",
    "Healing",
    "Knowledge",
    "Language",
    "Marksmanship",
    "Persuasion",
    "Status",
    "Stealth",
    "Survival",
    "Thievery",
    "Warfare",
    "Will",
)
USUAL_RANK = 2
DAMAGE, INFLUENCE, INJURIES, WOUNDS, FATIGUE, FRUSTRATION, SPENT, BURNED, COVER = range(9)

# What a character's own disposition adds in an intrigue, from Affectionate to Malicious.
ATTITUDES = {"Persuasion": (5, 3, 1, 0, -2, -4, -6), "Deception": (-2, -1, 0, 0, 1, 2, 3)}
SOCIAL = tuple(ATTITUDES)
# For each of sifrp.TECHNIQUES: the rank that is its base influence, and its Deception specialties.
_TECHNIQUES = (
    ("Cunning", "Bluff"),
    ("Persuasion", "Act"),
    ("Will", "Act"),
    ("Cunning", "Bluff"),
    ("Will", "Act Bluff"),
    ("Persuasion", "Bluff"),
    ("Awareness", "Bluff"),
)


def health(stats: "dict[str, int]") -> int:
    return max(1, 3 * stats["Endurance"] + stats["Health Bonus"])


def composure(stats: "dict[str, int]") -> int:
    return max(1, 3 * stats["Will"] + stats["Composure Bonus"])


def combat_defense(stats: "dict[str, int]") -> int:
    ranks = stats["Agility"] + stats["Athletics"] + stats["Awareness"]
    return ranks + stats["Shield Bonus"] - stats["Armor Penalty"] + stats["Combat Defense Bonus"]


def intrigue_defense(stats: "dict[str, int]") -> int:
    return stats["Awareness"] + stats["Cunning"] + stats["Status"] + stats["Intrigue Defense Bonus"]


def ability(choice: str) -> str:
    return choice.split(":")[0]


def specialty(sheet: "Sheet", choice: str) -> int:
    """A specialty's rank, in whatever letter case the sheet has it. 0 if it is not there."""
    ranks = sheet["specialties"]
    if choice in ranks or ":" not in choice:
        return ranks.get(choice, 0)
    choice = choice.lower()
    return max([0] + [rank for name, rank in ranks.items() if name.lower() == choice])


def _armor_penalty(sheet: "Sheet", choice: str) -> int:
    return sheet["stats"]["Armor Penalty"] if ability(choice) == "Agility" else 0


def passive_result(rank: int, specialty_rank: int) -> int:
    return 4 * rank + specialty_rank


def technique_of(choice: str) -> int:
    """The technique that a Persuasion specialty names, or 0."""
    for number, name in enumerate(sifrp.TECHNIQUES if choice.startswith("Persuasion:") else (), 1):
        if choice.lower() == "persuasion: " + name.lower():
            return number
    return 0


def destiny(sheet: "Sheet", counters: "list[int]") -> int:
    """The Destiny Points that are neither spent nor burned."""
    return max(0, sheet["stats"]["Destiny Points"] - counters[SPENT] - counters[BURNED])


def _technique(sheet: "Sheet", name: str, technique: int) -> "tuple[int, int]":
    """The bonus dice and base influence of a technique that is rolled with the ability `name`."""
    rank, deceits = _TECHNIQUES[technique - 1]
    names = deceits.split() if name == "Deception" else [sifrp.TECHNIQUES[technique - 1]]
    return max([specialty(sheet, "%s: %s" % (name, one)) for one in names]), sheet["stats"][rank]


def _fitting_technique(sheet: "Sheet", choice: str) -> int:
    """The character's best technique, among those that this specialty serves, if it serves any."""
    name, _, skill = choice.partition(": ")
    every = range(1, len(_TECHNIQUES) + 1)
    served = [n for n in every if skill.lower() in _TECHNIQUES[n - 1][1].lower().split()]
    return max(served or every, key=lambda n: _technique(sheet, name, n))


def _usual_action(sheet: "Sheet", choice: str, given: "Setup") -> int:
    name, stats = ability(choice), sheet["stats"]
    if name in SOCIAL:
        meant = "base" in given or given.get("technique") or technique_of(choice)
        return sifrp.INTRIGUE if meant or stats["Base Influence"] else sifrp.TEST
    armed = name in ("Fighting", "Marksmanship") and stats["Base Damage"]
    return sifrp.ATTACK if armed or "base" in given else sifrp.TEST


class SifrpSheet(SheetRules):
    STATS = tuple((name, USUAL_RANK, 1, 10) for name in ABILITIES) + (
        ("Destiny Points", 0, 0, 20),
        ("Armor Rating", 0, 0, 99),
        ("Armor Penalty", 0, 0, 20),
        ("Shield Bonus", 0, 0, 20),
        ("Base Damage", 0, 0, 99),
        ("Base Influence", 0, 0, 99),
        ("Disposition", 4, 1, 7),
        ("Health Bonus", 0, -20, 20),
        ("Composure Bonus", 0, -20, 20),
        ("Combat Defense Bonus", 0, -20, 20),
        ("Intrigue Defense Bonus", 0, -20, 20),
    )
    NAMES = {"Disposition": sifrp.DISPOSITIONS}
    SPECIALISED = FLAWED = ABILITIES
    FAVOURITE = (
        "penalty",
        "modifier",
        "vs",
        "action",
        "base",
        "armor",
        "disposition",
        "rerolls",
        "piercing",
        "technique",
    )
    FOLLOWING = ("base",)
    TIED = ("bonus", "penalty")
    BY_HAND = {"test": "more_test", "bonus": "more_bonus"}
    NEW_GAME = ("Regain spent Destiny", 1, 0, 1)
    WATCH = "Awareness"

    def build(self, sheet: "Sheet", choice: str, given: "Setup") -> "Setup":
        stats, name = sheet["stats"], ability(choice)
        action = given["action"] if "action" in given else _usual_action(sheet, choice, given)
        if not choice:  # a favourite that gives its dice outright
            return {"action": action}
        inputs = {"test": stats[name], "bonus": specialty(sheet, choice), "action": action}
        if action == sifrp.ATTACK:
            inputs["base"] = stats["Base Damage"]
        elif action == sifrp.INTRIGUE:
            inputs["base"] = stats["Base Influence"]
            if name in SOCIAL:
                picked = technique_of(choice) or given.get("technique")
                technique = inputs["technique"] = picked or _fitting_technique(sheet, choice)
                bonus, influence = _technique(sheet, name, technique)
                inputs["base"] = inputs["base"] or influence
                if picked or choice == name:
                    inputs["bonus"] = bonus
        return inputs

    def pinned(self, sheet: "Sheet", setup: "Setup") -> "tuple[str, ...]":
        """A weapon keeps its damage. Influence that comes from a rank follows that rank."""
        if setup["action"] == sifrp.TEST:
            return ("vs",)
        ranked = setup["action"] == sifrp.INTRIGUE and not sheet["stats"]["Base Influence"]
        return ("base",) if setup["base"] and not ranked else ()

    def condition(
        self, sheet: "Sheet", counters: "list[int]", choice: str, setup: "Setup"
    ) -> "Setup":
        attitudes = ATTITUDES.get(ability(choice))
        penalty = counters[WOUNDS] + sheet.get("flaws", {}).get(ability(choice), 0)
        return {
            "wounds": penalty + counters[FRUSTRATION] if attitudes else penalty,
            "hurt": counters[INJURIES] + counters[FATIGUE],
            "armor_penalty": _armor_penalty(sheet, choice),
            "attitude": attitudes[sheet["stats"]["Disposition"] - 1] if attitudes else 0,
        }

    def derived(self, stats: "dict[str, int]") -> "list[tuple[str, int]]":
        return [
            ("Health", health(stats)),
            ("Composure", composure(stats)),
            ("Combat Defense", combat_defense(stats)),
            ("Intrigue Defense", intrigue_defense(stats)),
        ]

    def choices(self, sheet: "Sheet") -> "list[str]":
        """Specialties and the abilities that stand out, then the rest."""
        stats = sheet["stats"]
        first = [name for name in ABILITIES if stats[name] > USUAL_RANK] + list(
            sheet["specialties"]
        )
        return sorted(first) + [name for name in ABILITIES if stats[name] <= USUAL_RANK]

    def passive(self, sheet: "Sheet", choice: str) -> "int | None":
        rank = sheet["stats"][ability(choice)]
        return passive_result(rank, specialty(sheet, choice)) - _armor_penalty(sheet, choice)

    def finish_favourite(self, inputs: "Setup") -> None:
        """A weapon's training costs bonus dice, and each one that is lacking is a penalty die."""
        if inputs.get("bonus", 0) < 0:
            inputs["penalty"] = inputs.get("penalty", 0) - inputs["bonus"]

    def afford(self, sheet: "Sheet", counters: "list[int]", setup: "Setup") -> None:
        if setup["spend"] or setup["burn"]:
            points = destiny(sheet, counters)
            if not points:
                setup["spend"] = 0
            if points <= min(1, setup["spend"]):
                setup["burn"] = 0

    def book(self, sheet: "Sheet", counters: "list[int]", outcome: "Outcome") -> "list[int]":
        counters = counters[:]
        counters[SPENT] += outcome["destiny_spent"]
        counters[BURNED] += outcome["destiny_burned"]
        return counters

    def limits(self, sheet: "Sheet", counters: "list[int]") -> "tuple[int, ...]":
        stats = sheet["stats"]
        endurance, points = stats["Endurance"], stats["Destiny Points"]
        return (
            health(stats),
            composure(stats),
            endurance,
            endurance,
            endurance,
            stats["Will"],
            max(0, points - counters[BURNED]),
            max(0, points - counters[SPENT]),
            self.system.COUNTERS[COVER].most,
        )

    def new_game(self, counters: "list[int]", answer: int) -> "list[int]":
        return counters[:SPENT] + [0 if answer else counters[SPENT]] + counters[SPENT + 1 :]

    def status(self, sheet: "Sheet", counters: "list[int]") -> "dict[str, int | None]":
        points = destiny(sheet, counters) if sheet["stats"]["Destiny Points"] else None
        return {"Destiny": points, "Destiny spent": None, "Destiny burned": None}

    def about(self, sheet: "Sheet", choice: str, setup: "Setup") -> "Facts":
        facts: Facts = []
        flaw = sheet.get("flaws", {}).get(ability(choice), 0)
        dice = "-%dD" % (setup["wounds"] - flaw) if setup["wounds"] > flaw else ""
        if dice or setup["hurt"]:
            facts.append(("Hurt", dice + ("%+d" % -setup["hurt"] if setup["hurt"] else "")))
        if flaw:
            facts.append(("Flaw", "-%dD" % flaw))
        if setup["armor_penalty"]:
            facts.append(("Own armor", -setup["armor_penalty"]))
        if setup["attitude"] and setup["action"] == sifrp.INTRIGUE:
            feeling = sifrp.DISPOSITIONS[sheet["stats"]["Disposition"] - 1]
            facts.append((feeling, "%+d" % setup["attitude"]))
        if choice and setup["action"] == sifrp.TEST:
            facts.append(("Passive", self.passive(sheet, choice)))
        return facts

    def offer(self, sheet: "Sheet", before: "list[int]", outcome: "Outcome") -> str:
        used = outcome["destiny_spent"] or outcome["destiny_burned"]
        wanted = outcome["success"] is False and not used
        return "destiny" if wanted and destiny(sheet, before) else ""


RULES = SifrpSheet(sifrp.SYSTEM)
