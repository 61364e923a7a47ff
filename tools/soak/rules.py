"""The games' rules for blows and targets, written again so that the firmware's can be checked.

Counters are dicts here, by the key that the log's exports use.
"""

from collections import Counter
from typing import Any

from pocketdice.entry import Entry
from pocketdice.rules import d8, sifrp

Sheet = dict[str, Any]
Counters = Counter[str]
Absorbed = dict[str, int]

RECOVERY = {
    ("sifrp", "Fight"): ("damage", "cover"),
    ("sifrp", "Intrigue"): ("influence", "frustration", "cover"),
    ("d8", "Fight"): ("cover",),
}
# What a spell or a Healing test can be used for, in the screen's order: a counter, and if it heals.
EFFECTS = {
    "sifrp": [("damage", True), ("injuries", True), ("wounds", True), ("damage", False)],
    "d8": [("damage", True), ("damage", False)],
}
DERIVED = {
    "Defense": ["Vitality", "Agility", "Armor"],
    "Perception": ["Wits", "Will"],
    "Magic": ["Wits", "Will"],
    "Mystic Aura": ["Will", "Presence"],
}
GIFTS = {"Magic": "Magic User", "Mystic Aura": "Adherent"}
KEYS = {s.KEY: [one.key for one in s.COUNTERS] for s in (sifrp.SYSTEM, d8.SYSTEM)}
_BY_LENGTH = {len(keys): keys for keys in KEYS.values()}


def named(counters: list[int]) -> Counters:
    return Counter(dict(zip(_BY_LENGTH[len(counters)], counters, strict=True)) if counters else {})


def full(sheet: Sheet) -> dict[str, int]:
    """The damage, and the influence, that defeat this character."""
    stats = sheet["stats"]
    if sheet["system"] == "d8":
        return {"damage": 5 + stats["Vitality"] + stats["Will"]}
    return {
        "damage": max(1, 3 * stats["Endurance"] + stats["Health Bonus"]),
        "influence": max(1, 3 * stats["Will"] + stats["Composure Bonus"]),
    }


def defeated(sheet: Sheet, counters: Counters, scene: str) -> bool:
    harm = "influence" if scene == "Intrigue" else "damage"
    dead = sheet["system"] == "sifrp" and counters["wounds"] >= sheet["stats"]["Endurance"]
    return dead or counters[harm] >= full(sheet)[harm]


def _sifrp_total(roll: Entry) -> int:
    setup, (own, rerolled, _) = roll.setup, roll.throws
    spend, burn = setup["spend"], setup["burn"]
    if burn == sifrp.SUCCEED:
        return setup["vs"]
    faces = sorted(own)[len(rerolled) :] + rerolled
    test = setup["test"] + (spend == sifrp.ONE_TO_TEST)
    test = len(faces) if burn == sifrp.ALL_TO_TEST else min(test, len(faces))
    penalty = max(0, setup["penalty"] + setup["wounds"] - (spend == sifrp.DROP_PENALTY))
    total = sum(sorted(faces, reverse=True)[: max(0, test - penalty)])
    total += setup["modifier"] - setup["hurt"] + 5 * (burn == sifrp.PLUS_FIVE)
    total -= setup["armor_penalty"] * (spend != sifrp.IGNORE_ARMOR)
    total += setup["attitude"] * (setup["action"] == sifrp.INTRIGUE)
    return total + sum(max(1, setup[a] // 2) for a in ("ally", "ally2", "ally3") if setup[a])


def dealt(roll: Entry) -> tuple[str, int]:
    """What an aimed roll harms, and by how much, from its faces."""
    setup, action = roll.setup, roll.setup["action"]
    if roll.system.KEY == "d8":
        theirs = setup["called"] if setup["foe"] is None else sum(roll.throws[1])
        lead = sum(roll.throws[0]) - theirs if action == d8.ATTACK and theirs is not None else 0
        return "damage", max(0, lead)
    if action == sifrp.ATTACK:
        harm, rating = "damage", max(0, setup["armor"] - setup["piercing"])
    elif action == sifrp.INTRIGUE:
        harm, rating = "influence", setup["disposition"]
    else:
        return "damage", 0
    margin = -1 if setup["vs"] is None else _sifrp_total(roll) - setup["vs"]
    degrees = sum(margin >= step for step in (0, 5, 10, 15))
    return harm, max(0, setup["base"] * degrees - rating)


def called(typed: dict[str, Any]) -> int:
    """The amount of a blow that was typed in."""
    if "amount" in typed:
        return typed["amount"]
    if typed["degrees"] is None:
        return typed["base"]
    return max(0, typed["base"] * typed["degrees"] - typed["rating"])


def absorbed(
    sheet: Sheet, counters: Counters, harm: str, amount: int, wanted: Absorbed
) -> Absorbed:
    """As much of what the victim wants as they can take and the blow needs."""
    stats = sheet["stats"]

    def counted(key: str, rank: int) -> int:
        return sum(counters[key] + n < rank and n * rank < amount for n in range(rank))

    if sheet["system"] == "d8":
        most = {"cancel": min(amount, counters["resolve"])}
    elif harm == "influence":
        most = {"frustration": counted("frustration", stats["Will"])}
    elif wanted.get("wound") and amount and counters["wounds"] < stats["Endurance"]:
        most = {"injuries": 0, "wound": 1}
    else:
        most = {"injuries": counted("injuries", stats["Endurance"]), "wound": 0}
    return {key: min(wanted.get(key, 0), most[key]) for key in most}


def suffer(sheet: Sheet, before: Counters, harm: str, amount: int, taken: Absorbed) -> Counters:
    after, stats = before.copy(), sheet["stats"]
    if taken.get("wound"):
        after["wounds"] += 1
        return after
    for key, rank in ("injuries", "Endurance"), ("frustration", "Will"):
        if key in taken:
            after[key] += taken[key]
            amount -= taken[key] * stats[rank]
    after["resolve"] -= taken.get("cancel", 0)
    after[harm] += max(0, min(amount - taken.get("cancel", 0), full(sheet)[harm] - before[harm]))
    return after


def _favourite(sheet: Sheet, what: str) -> dict[str, Any]:
    """Any other roll is like a favourite that changes nothing."""
    saved = [one for one in sheet["favourites"] if one["name"] == what]
    return saved[0] if saved else {"roll": what, "inputs": {}}


def hindrances(sheet: Sheet, counters: Counters, what: str) -> dict[str, int]:
    """What wounds, a flaw and armor take from a SIFRP roll."""
    ability = _favourite(sheet, what)["roll"].split(":")[0]
    dice = counters["wounds"] + sheet.get("flaws", {}).get(ability, 0)
    if ability in ("Deception", "Persuasion"):
        dice += counters["frustration"]
    armor = sheet["stats"]["Armor Penalty"] if ability == "Agility" else 0
    return {
        "wounds": dice,
        "hurt": counters["injuries"] + counters["fatigue"],
        "armor_penalty": armor,
    }


def pool(sheet: Sheet, choice: str) -> dict[str, int]:
    """The dice of an ability or a specialty. Empty if the character cannot roll it."""
    stats = sheet["stats"]
    if sheet["system"] == "sifrp":
        ranks = {name.lower(): rank for name, rank in sheet["specialties"].items()}
        return {"test": stats[choice.split(":")[0]], "bonus": ranks.get(choice.lower(), 0)}
    if choice in GIFTS and not stats[GIFTS[choice]]:
        return {}
    return {"rating": sum(stats[name] for name in DERIVED.get(choice, [choice]))}


def passive(sheet: Sheet, choice: str) -> int:
    dice = pool(sheet, choice)
    return 4 * dice["test"] + dice["bonus"] - hindrances(sheet, Counter(), choice)["armor_penalty"]


def _d8_pool(sheet: Sheet, what: str) -> int:
    favourite = _favourite(sheet, what)
    saved = Counter(favourite["inputs"])
    rating = pool(sheet, favourite["roll"])["rating"] if favourite["roll"] else 0
    extra = 2 * (saved["advantage"] - saved["disadvantage"]) + saved["modifier"]
    if saved["skilled"]:
        extra += sheet["stats"]["Skilled Bonus"]
    return max(0, max(0, rating + saved["rating"]) + min(10, extra))


def offered(sheet: Sheet, counters: Counters, roll: Entry) -> dict[str, int]:
    """The numbers with which a target meets a roll. Real dice take the place of their pool."""
    stats, setup, action = sheet["stats"], roll.setup, roll.setup["action"]

    def total(*names: str) -> int:
        return sum(stats[name] for name in names)

    if sheet["system"] == "d8":
        answer = "Defense" if action == d8.ATTACK else roll.answer
        numbers = {"foe": _d8_pool(sheet, answer)} if setup["called"] is None else {}
        return numbers | {"cover": counters["cover"]} if action == d8.ATTACK else numbers
    if action == sifrp.ATTACK:
        defense = total("Agility", "Athletics", "Awareness", "Shield Bonus", "Combat Defense Bonus")
        defense += counters["cover"] - stats["Armor Penalty"]
        return {"vs": defense, "armor": stats["Armor Rating"]}
    if action == sifrp.INTRIGUE:
        defense = total("Awareness", "Cunning", "Status", "Intrigue Defense Bonus")
        return {"vs": defense, "disposition": stats["Disposition"]}
    if action == sifrp.PASSIVE:
        return {"vs": passive(sheet, roll.answer)}
    dice, less = pool(sheet, roll.answer), hindrances(sheet, counters, roll.answer)
    numbers = {
        "foe_test": dice["test"],
        "foe_bonus": dice["bonus"],
        "foe_penalty": less["wounds"],
        "foe_modifier": -less["hurt"] - less["armor_penalty"],
    }
    return numbers if setup["vs"] is None else {}
