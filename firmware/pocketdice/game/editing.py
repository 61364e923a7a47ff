"""Changing a sheet: what it may hold, saving a favourite, and what a removal must keep."""

from .. import const
from ..rules import pool
from ..rules.pool import RuleError
from ..rules.system import GIVEN
from . import sheet as sheets
from .roster import COPY, copy_name

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..rules.sheet import Sheet
    from ..rules.system import System
    from .seat import Seat
    from .sheet import Favourite
    from .table import Table


def check_name(name: object, taken: "Sequence[str]" = ()) -> None:
    if name == "":
        raise RuleError("a name cannot be empty")
    if type(name) is not str or not 0 < len(name) <= sheets.LONGEST_NAME or name != name.strip():
        raise RuleError("a name has 1 to %d characters: %r" % (sheets.LONGEST_NAME, name))
    if min(name.encode()) < 32 or "\x7f" in name:
        raise RuleError("a name has no control characters: %r" % name)
    if name.lower() in [other.lower() for other in taken]:
        raise RuleError("%s is taken" % name)


def check_free(table: "Table", name: str, number: int = 0) -> None:
    """Whether character `number`, or a new one, may have this name, and their copies theirs."""
    roster, order = table.roster, table.ledger.scene.order
    taken = [roster.name_of(n) for n in list(roster.everyone()) + order if n % COPY != number]
    check_name(name, taken)
    for copy in [copy_name(name, n) for n in order if n % COPY == number]:
        if copy.lower() in [other.lower() for other in taken]:
            raise RuleError("%s is taken" % copy)


def every_choice(system: "System", sheet: "Sheet") -> "list[str]":
    """The sheet's choices, and those that a higher stat would bring, such as Magic."""
    rules = sheets.rules_of(system)
    return rules.choices(dict(sheet, stats={name: most for name, _, _, most in rules.STATS}))


def favourite_ranges(system: "System") -> "dict[str, tuple[int, int]]":
    """The lowest and highest value of each input that a favourite can hold."""
    rules = sheets.rules_of(system)
    signed = rules.added + list(rules.FOLLOWING)  # these may take away from a rank
    return {
        one.name: (-one.high if one.name in signed else one.low, one.high)
        for one in system.INPUTS
        if one.name in rules.saved
    }


def check_sheet(sheet: "Sheet") -> None:
    """Raise RuleError, naming the cause, unless the device can play with this sheet."""
    system = sheets.system_of(sheet["system"])
    rules = sheets.rules_of(system)
    model = sheets.blank(system, "")
    parts = dict(model, flaws={}, person=0, away=False)
    for key in list(model) + list(sheet):
        if key not in parts or type(sheet.get(key)) is not type(parts[key]):
            raise RuleError("a sheet has exactly these parts: " + ", ".join(sorted(model)))
    check_name(sheet["name"])
    for name, _, lowest, highest in rules.STATS:
        pool.check(name, sheet["stats"].get(name), lowest, highest)
    pool.check("the number of stats", len(sheet["stats"]), 0, len(rules.STATS))
    pool.check("the number of specialties", len(sheet["specialties"]), 0, sheets.MOST_SPECIALTIES)
    for name, rank in sheet["specialties"].items():
        parts = name.split(": ", 1)
        if len(parts) < 2 or parts[0] not in rules.SPECIALISED:
            raise RuleError("%s is not a specialty of an ability" % name)
        check_name(parts[1])
        pool.check(name, rank, 1, sheets.BEST_SPECIALTY)
    for name, dice in sheet.get("flaws", {}).items():
        if name not in rules.FLAWED:
            raise RuleError("%s cannot have a flaw" % name)
        pool.check("the flaw in " + name, dice, 1, sheets.WORST_FLAW)
    pool.check("the number of favourites", len(sheet["favourites"]), 0, sheets.MOST_FAVOURITES)
    rolls, taken = rules.choices(sheet) + [""], every_choice(system, sheet)
    for favourite in sheet["favourites"]:
        name = favourite["name"]
        check_name(name, taken)
        taken.append(name)
        if favourite["roll"] not in rolls:
            raise RuleError("%s rolls %s, which is not on the sheet" % (name, favourite["roll"]))
        _check_favourite(system, sheet, favourite)


def _check_favourite(system: "System", sheet: "Sheet", favourite: "Favourite") -> None:
    name, ranges = favourite["name"], favourite_ranges(system)
    for key, value in favourite["inputs"].items():
        if key not in ranges:
            raise RuleError("%s: a favourite cannot hold %s" % (name, key))
        if value is not None or system.usual[key] is not None:
            pool.check("%s: %s" % (name, key), value, *ranges[key])
    for key, stat in favourite.get("follows", {}).items():
        if key not in sheets.rules_of(system).FOLLOWING or stat not in sheet["stats"]:
            raise RuleError("%s: %s cannot follow %s" % (name, key, stat))


def as_favourite(seat: "Seat", name: str) -> "Favourite":
    """The seat's set-up, to keep. It holds a Difficulty, even none, but nothing about a foe."""
    system, setup, character = seat.system, seat.setup, seat.character
    assert character
    rules, sheet = character.rules, character.sheet
    usual = dict(system.usual, **rules.build(sheet, seat.choice, setup))
    old, pinned = sheets.favourite_of(sheet, seat.what) or {}, rules.pinned(sheet, setup)
    held, inputs, changed = old.get("inputs", {}), {}, list(seat.changed)
    if any(key in changed for key in rules.TIED):
        changed += rules.TIED
    for key in rules.saved:
        one, value = system.inputs[key], setup[key]
        # What the player has left alone stays as the favourite has it, and follows the sheet.
        untouched = old and "action" not in changed and (key not in changed or seat.is_aimed(key))
        if key in held and (untouched or one.lasts == GIVEN):  # only a file sets those
            inputs[key] = held[key]
        elif one.lasts != GIVEN:
            shaping = key == "action" or (value and one.shapes)
            own = key in held and key in changed if one.theirs else not untouched
            if key in pinned or shaping or (own and value != usual[key]):
                inputs[key] = value - usual[key] if seat.choice and one.adds else value
    favourite = {"name": name, "roll": seat.choice, "inputs": inputs}
    if character.conflict.opposed(setup) and not character.conflict.opposed(inputs):
        favourite["opposed"] = True
    for key, stat in old.get("follows", {}).items():
        favourite.setdefault("follows", {})[key] = stat
        inputs[key] = setup[key] - sheet["stats"][stat]
    return favourite


def edited(system: "System", old: "Sheet", parts: "Sheet") -> "Sheet":
    """`old` with some parts replaced. A favourite whose roll has gone keeps the pool it had."""
    rules = sheets.rules_of(system)
    sheet = dict(old, **parts)
    if not sheet.get("flaws"):
        sheet.pop("flaws", None)
    sheet["favourites"] = favourites = sheet["favourites"][:]
    known = rules.choices(sheet) + [""] if favourites else ()
    for at, favourite in enumerate(favourites):
        roll, inputs = favourite["roll"], favourite["inputs"].copy()
        if roll not in known:
            ability = roll.split(":")[0]
            ability = ability if ability in known else ""
            had = rules.build(old, roll, inputs)
            for key in had:
                if system.inputs[key].shapes:
                    inputs.setdefault(key, had[key])
            has = rules.build(sheet, ability, inputs)
            for key in rules.added:
                inputs[key] = inputs.get(key, 0) + had[key] - has.get(key, 0)
            favourites[at] = dict(favourite, roll=ability, inputs=inputs)
    return sheet
