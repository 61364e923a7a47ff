"""What the app answers over the USB link, besides the log itself."""

from .. import VERSION, const
from ..link.server import Link
from ..rng.generator import Generator
from ..rules import provided
from ..store.journal import Journal

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from ..board import Board
    from ..game.table import Table
    from ..power import Power

    Args = dict[str, Any]

# Each is a function of that name in this module of game/.
_GAME_COMMANDS = {
    "characters": "remote",
    "character": "remote",
    "put_character": "remote",
    "remove_character": "remote",
    "campaign": "backup",
    "put_campaign": "backup",
    "put_piece": "backup",
}


def info(board: "Board", journal: "Journal", rng: "Generator", crashes: "Sequence[str]") -> "Args":
    return {
        "firmware": VERSION,
        "board": board.name,
        "log": journal.status(),
        "rng": rng.status(),
        "battery_mv": board.battery(),
        "usb": board.on_usb(),
        "display": board.display.ok,
        "heap": board.free_heap(),
        "problems": journal.problems,
        "crash": crashes[-1] if crashes else journal.documents.load("crash"),
    }


def link(
    power: "Power",
    table: "Table",
    crashes: "Sequence[str]",
    changed: "Callable[[], None]",
    make_room: "Callable[..., None]",
) -> Link:
    board, screens, rng = power.board, power.screens, table.cup.rng

    def audit(name: str, args: "Args") -> "Any":
        from ..rng.audit import commands

        return commands(board, rng)[name](args)

    def game(name: str, args: "Args") -> "Any":
        if name.split("_")[0] in ("put", "remove"):
            make_room(storing=True)
        return provided("pocketdice.game." + _GAME_COMMANDS[name], name)(table, changed, args)

    commands = {
        "info": lambda args: info(board, table.journal, rng, crashes),
        "screen": lambda args: {"data": bytes(screens.frame)},
        "buttons": lambda args: {"down": board.keys.down, "seen": board.keys.seen},
    }
    for serve, names in (audit, ("noise", "throws")), (game, _GAME_COMMANDS):
        for name in names:  # the code for these is loaded when they are asked for
            commands[name] = lambda args, serve=serve, name=name: serve(name, args)
    return Link(board, table.journal, commands, make_room)


def rescue(board: "Board", crashes: "Sequence[str]") -> Link:
    """A link for when the app cannot start: the traceback and the log can still be fetched."""
    rng = Generator(board.noise)
    journal = Journal(board.files, rng.token, lambda: board.ticks() // 1000)
    return Link(board, journal, {"info": lambda args: info(board, journal, rng, crashes)})
