"""The link's commands for backup and restore. Loaded only when one is asked for."""

import json

from .. import const
from ..entry import GAME
from ..rules import SYSTEMS, pool
from .roster import RANGES, SETTINGS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    from .table import Table

_MOST_PIECES = const(16)
_pieces: "list[str]" = []


def _ranges() -> "dict[str, tuple[int, int]]":
    ranges = {name: RANGES.get(name, (0, 1)) for name in SETTINGS}
    for system in SYSTEMS.summaries():
        for name, _, values in system.settings:
            ranges[name] = 0, len(values) - 1
    return ranges


def defaults() -> "dict[str, int]":
    return {name: SETTINGS.get(name, 0) for name in _ranges()}


def check(game: int, settings: "dict[str, int]") -> None:
    pool.check("the game number", game, 1, 1 << 29)
    known = _ranges()
    for name, value in settings.items():
        if name not in known:
            raise pool.RuleError("there is no setting %s" % name)
        pool.check(name, value, *known[name])


def campaign(table: "Table", changed: "Callable[[], None]", args: dict) -> dict:
    settings = {name: table.roster.settings.get(name, usual) for name, usual in defaults().items()}
    return {"game": table.journal.game, "settings": settings, "scene": bool(table.scene)}


def put_campaign(
    table: "Table", changed: "Callable[[], None]", args: dict
) -> "Generator[None, None, dict]":
    """End any scene, take `game` and `settings`, and answer once they are stored."""
    game, journal, roster = args["game"], table.journal, table.roster
    check(game, args["settings"])
    if table.scene:
        from .cast import end

        end(table)
    for name, value in dict(defaults(), **args["settings"]).items():
        roster.set(name, value)
    if game != journal.game or not journal.log_id():  # an entry also gives a new log its id
        journal.game = game - 1
        table.ledger.add(table.ledger.entry(GAME, None, "Restored"))
    table.past.clear()
    table.seat.refresh()
    changed()
    while roster.unwritten:
        roster.write_one()
        yield
    while journal.step():
        yield
    return {}


def put_piece(table: "Table", changed: "Callable[[], None]", args: dict) -> dict:
    """`text` is piece `index` of `count` of put_character's arguments, for a large sheet."""
    pool.check("the number of pieces", args["count"], 1, _MOST_PIECES)
    pool.check("index", args["index"], 0, min(len(_pieces), args["count"] - 1))
    _pieces[args["index"] :] = [args["text"]]
    if len(_pieces) < args["count"]:
        return {}
    from .remote import put_character

    whole = json.loads("".join(_pieces))
    _pieces.clear()
    return put_character(table, changed, whole)
