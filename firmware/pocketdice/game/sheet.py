"""A character's sheet, in any system. It is plain JSON data:

    name         up to 20 characters
    system       a system's KEY
    gm           true for a GM's character
    stats        a number for each of the system's STATS
    specialties  ranks by name, such as {"Fighting: Long Blades": 2}
    favourites   a list of {"name": ..., "roll": one of the rules' choices or "", "inputs": {...}}
    flaws        only if there are any: penalty dice by ability, such as {"Agility": 1}

A favourite may also have "follows", such as {"base": "Athletics"}: that stat is added to that
input. With "opposed" it takes a target, though its inputs alone would not say so.

On the device a sheet also has "person", which entry.py explains, and "away". What changes in play,
such as wounds and Resolve, is not here but in the character's counters.
"""

from .. import const
from ..rules import SYSTEMS, provided
from ..rules.pool import RuleError

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from ..rules.conflict import Conflict
    from ..rules.sheet import Sheet, SheetRules
    from ..rules.system import Setup, System

    Favourite = dict[str, Any]

LONGEST_NAME = 20
MOST_SPECIALTIES = 32
MOST_FAVOURITES = 16
BEST_SPECIALTY = 7
WORST_FLAW = 7
_RULES = const("pocketdice.rules.%s")


def system_of(key: str) -> "System":
    name = _RULES % key
    system = provided(name, "SYSTEM") if name in SYSTEMS.names else None
    if not (system and system.COUNTERS):
        raise RuleError("no system with characters is called %r" % key)
    return system


def rules_of(system: "System") -> "SheetRules":
    return provided(_RULES % (system.SHEET or system.KEY), "RULES")


def conflict_of(system: "System") -> "Conflict":
    return provided(_RULES % system.CONFLICT, "CONFLICT")


def blank(system: "System", name: str) -> "Sheet":
    sheet = {"name": name, "system": system.KEY, "gm": False, "specialties": {}, "favourites": []}
    return complete(dict(sheet, stats={}))


def complete(sheet: "Sheet") -> "Sheet":
    """Give a sheet the usual value of each stat that it lacks."""
    stats, known = sheet["stats"], rules_of(system_of(sheet["system"])).STATS
    if len(stats) < len(known):
        for name, usual, _, _ in known:
            stats.setdefault(name, usual)
    return sheet


def choices(rules: "SheetRules", sheet: "Sheet") -> "list[str]":
    return [favourite["name"] for favourite in sheet["favourites"]] + rules.choices(sheet)


def favourite_of(sheet: "Sheet", name: str) -> "Favourite | None":
    for favourite in sheet["favourites"]:
        if favourite["name"] == name:
            return favourite
    return None


def build(rules: "SheetRules", sheet: "Sheet", what: str, shape: "Setup") -> "tuple[str, Setup]":
    """The ability or specialty behind one of choices(), and the inputs that it sets.

    `shape` is what the player has decided already, such as the kind of roll.
    """
    favourite, declared = favourite_of(sheet, what), rules.system.inputs
    if not favourite:
        return what, dict(rules.build(sheet, what, shape), **shape)
    choice, saved = favourite["roll"], favourite["inputs"].copy()
    for name, stat in favourite.get("follows", {}).items():
        saved[name] = saved.get(name, 0) + sheet["stats"][stat]
    if "action" in shape:
        action = saved.get("action", rules.build(sheet, choice, saved).get("action", 0))
        if shape["action"] != action:  # a sword's damage is not a taunt's influence
            saved = {name: saved[name] for name in saved if not declared[name].per_kind}
    saved.update(shape)
    inputs = rules.build(sheet, choice, saved)
    for name, value in saved.items():
        inputs[name] = value + inputs[name] if choice and declared[name].adds else value
    rules.finish_favourite(inputs)
    # A rank may have changed since it was saved.
    return choice, {name: declared[name].within(value) for name, value in inputs.items()}
