"""The link's character commands. Each can be sent twice with the effect of once.

They call `changed` after a character is stored or removed.
"""

from .. import const
from ..rules import pool
from ..rules.pool import RuleError
from . import sheet as sheets

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import Any

    from ..rules.sheet import Sheet
    from ..rules.system import System
    from .table import Table

    Args = dict[str, Any]
    Changed = Callable[[], None]


def check_character(sheet: "Sheet", counters: "list[int] | None") -> "System":
    from .editing import check_sheet

    try:
        check_sheet(sheets.complete(sheet))
    except (KeyError, TypeError, AttributeError):
        raise RuleError("that is not a character sheet")
    system = sheets.system_of(sheet["system"])
    if counters is not None:
        pool.check("the number of counters", len(counters), 1, len(system.COUNTERS))
        for value, one in zip(counters, system.COUNTERS):
            pool.check(one.label + " lost" if one.left else one.label, value, one.least, one.most)
    return system


def characters(table: "Table", changed: "Changed", args: "Args") -> "Generator[None, None, Args]":
    """What the roster knows of everyone, and the id of whoever holds the device.

    The first `mark` that a computer offers is kept, so that it can know the device again.
    """
    roster = table.roster
    while roster.step():
        yield
    if "mark" not in roster.settings and type(args.get("mark")) is int:
        roster.set("mark", args["mark"])
    keys = "name", "system", "gm", "person", "away"
    everyone = [dict(zip(keys, one), id=n) for n, one in sorted(roster.everyone().items())]
    return {"characters": everyone, "seated": table.seat.id, "mark": roster.settings.get("mark")}


def character(table: "Table", changed: "Changed", args: "Args") -> "Args":
    """`id`: that character's sheet and counters."""
    found = table.character(args["id"])
    if not found:
        raise RuleError("no such character")
    sheet = found.sheet.copy()
    person, away = sheet.pop("person"), sheet.pop("away")
    return {"sheet": sheet, "tracks": found.counters, "person": person, "away": away}


def put_character(table: "Table", changed: "Changed", args: "Args") -> "Args":
    """Store `sheet` over character `id`, else over the one of that name, else as a new one.

    The counters stay as they are unless `tracks` gives them, and so do `person` and `away`.
    It never pauses, since a press could fill the room that was made for it.
    """
    from .editing import check_free

    roster, sheet, counters = table.roster, args["sheet"], args.get("tracks")
    for key in "person", "away":
        if key in args:
            sheet[key] = args[key]
    system = check_character(sheet, counters)
    known = roster.everyone()
    same = [n for n, one in known.items() if one.name.lower() == sheet["name"].lower()]
    number = args.get("id") or (same[0] if same else 0)
    if number and number not in known:
        raise RuleError("no such character")
    if number and known[number].system != system.KEY:
        raise RuleError("%s plays another system: remove them first" % known[number].name)
    check_free(table, sheet["name"], number)
    if sheet.get("person") in [one.person for n, one in known.items() if n != number]:
        del sheet["person"]  # someone else here has it
    stored = table.put(number, sheet, True)
    if counters is not None:
        table.set_counters(
            stored, counters + [0] * (len(system.COUNTERS) - len(counters)), "Pushed"
        )
    changed()
    return {"id": stored.id, "tracks": stored.counters}


def remove_character(table: "Table", changed: "Changed", args: "Args") -> "Args":
    """`id`: remove that character. Their rolls stay in the log."""
    from .cast import remove

    found = args["id"] in table.roster.everyone() and table.character(args["id"])
    if found:
        remove(table, found)
        changed()
    return {}
