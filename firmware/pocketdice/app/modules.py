"""Which code is in memory. All of it together would leave too little room to play.

A module goes when the screen that it was imported for closes, and never sooner, so that none is
in memory twice. Unloading only makes `import` forget it: it is freed once nothing uses it.
While memory is short, nothing is loaded ahead of its use, and the set-up goes when it is covered.
"""

import sys

from .. import const
from ..rules import SYSTEMS
from ..ui.games import module_of

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Container, Iterator, Sequence

    from ..game.table import Table
    from ..ui.kit.screen import Screen, Screens

_PACKAGE = const("pocketdice.")
_SHORT = const(26_000)  # free bytes: the largest screen takes half of that, and play needs the rest
_RULES = const(20_000)  # and more where another game's may be loaded, for a scene, blow or sheet
# These are loaded while a host is talking, however short memory is.
_LINK = ("link", "link.frames", "link.pull", "link.server", "app.services")
# These are loaded ahead of their use, wherever the next press may need them.
_RESULT = ("ui.play.view", "ui.play.result")
_SCENE = ("game.scenes", "ui.play.turns")
_MENU = ("ui.kit.menu", "ui.play.main_menu")
# These stay once they are loaded, since systems and screens build on them.
_SHARED = ("rules.odds", "rules.sheet", "rules.conflict", "ui.play")
# So do these, until make_way() frees the look that is built on them.
_UNDER_LOOKS = ("ui.games.look", "ui.drawing.chips", "ui.kit.field")
# These are the set-up's, but also stay for any open screen that has this attribute.
_STRIPS = {"ui.kit.strip": "fields", "ui.play.picker": "browsing", "ui.play.pool_strip": "tries"}
_BEGUN = ("game.backup", "rng.audit")  # they hold what a host has begun, and stay while it talks
_SETUP = ("ui.play.setup_rows", "ui.play.setup")  # these stay until the set-up is put away
_SCREENS = ("pocketdice.ui.menus.", "pocketdice.ui.play.")  # only screens import these
# These can go at any time, since no open screen will import them again while it holds them.
_LETTERS = _PACKAGE + "ui.drawing."
_FIELDS = const("_fields")
_LOOKS = [name.replace(".rules.", ".ui.games.") for name in SYSTEMS.names]
# The screen that takes the place of one of these needs its room.
_REPLACED = (
    "ui.play.fix",
    "game.corrections",
    "game.forecast",
    "ui.menus.everyone",
    "game.together",
)


class Modules:
    linked = False  # a host is talking
    has_setup = True  # the set-up screen's code is wanted
    _settled: tuple = ()  # all that decides what is needed, at the last release
    _first: "Screen | None" = None  # the screen that was then just above the set-up

    def __init__(self, screens: "Screens", table: "Table", resident: "Container[str]") -> None:
        self._screens = screens
        self._table = table
        self._resident = resident
        self._depths: dict[str, int] = {}  # how many screens were open when each was imported
        self._loading: Iterator[bool] = iter(())

    def is_short(self, any_game: bool = False) -> bool:
        """It collects garbage to find out. A board that has no figure to give is never short."""
        needed = _SHORT + (_RULES if any_game or self._may_load_another_game() else 0)
        return 0 < self._screens.board.free_heap() < needed

    def _may_load_another_game(self) -> bool:
        """A menu may read anyone's sheet, and play those of the scene or of a waiting blow."""
        table, stack, seat = self._table, self._screens.stack, self._table.seat
        if stack and not stack[0].playing:
            return table.roster.systems() not in ([], [seat.system.KEY])
        waiting, order = table.ledger.waiting, table.ledger.scene.order
        if waiting and waiting.system_number != SYSTEMS.index(seat.system):
            return True
        return bool(order) and seat.id not in order

    def step(self) -> bool:
        """One slice of loading modules ahead of their use. False if none is wanted."""
        return next(self._loading, False)

    def _load(self, names: "Sequence[str]") -> "Iterator[bool]":
        """Each follows a collection, so that it lies low in the heap, in few pieces."""
        for name in names:
            if _PACKAGE + name not in sys.modules:
                if self.is_short() and name not in _LINK:
                    if not self._screens.stack:  # what earlier presses left behind goes too
                        self._unload(_RESULT + (_LINK if self.linked else ()), True)
                        self._settled = self._settled[:1] + (len(sys.modules),)
                    return
                yield True
                __import__(_PACKAGE + name)
                yield True

    def make_way(self) -> None:
        """With no menu or result open, free all the code that was loaded for one."""
        self._free()
        self._screens.board.collect()

    def _free(self) -> None:
        self._first, self._settled = None, ()
        self._unload(_LINK if self.linked else (), True)
        if not self.has_setup:
            look = module_of(self._table.seat.system)
            self._screens.board.unload([look] + [_PACKAGE + name for name in _UNDER_LOOKS])
        self._loading = iter(())

    def make_way_for_setup(self) -> None:
        """Every other screen has closed, so their modules can be emptied as well.

        The collector takes any stale word on the stack for a reference. One that points at a
        closed screen would keep all that its module imports, just when the set-up needs the room.
        """
        screens = [module for name, module in sys.modules.items() if name.startswith(_SCREENS)]
        self._free()
        while screens:
            module = screens.pop()
            if module.__name__ not in sys.modules:
                module.__dict__.clear()
        self._screens.board.collect()

    def release(self) -> bool:
        """Unload what no open screen has a use for. False if nothing has changed."""
        stack, table = self._screens.stack, self._table
        first = stack[0] if stack else None
        state = len(stack), self.linked, self.has_setup, bool(table.scene), table.seat.system.KEY
        if first is self._first and self._settled == (state, len(sys.modules)):
            return False
        if first is not self._first:  # it may use whatever the screens that it replaced did
            self._first, most = first, min(1, len(stack))
            self._depths = {name: min(at, most) for name, at in self._depths.items()}
        rolled = first is not None and first.playing
        ahead = _LINK if self.linked else ()
        for names, used in (
            (_RESULT, rolled or not first),
            (_MENU, not rolled),
            (_SCENE, table.scene and (self.has_setup or not rolled)),
        ):
            if used:
                ahead += names
        self._unload(ahead, not stack or stack[-1].playing)
        self._settled = state, len(sys.modules)
        self._loading = self._load(ahead)
        return True

    def _is_wanted(self, module: str, ahead: "tuple[str, ...]") -> bool:
        """Whether it stays even though no open screen was the cause of it."""
        system, name = self._table.seat.system, module[len(_PACKAGE) :]
        if name in _SETUP or module == module_of(system) + _FIELDS:
            return self.has_setup
        if name in _STRIPS:
            return self.has_setup or any(hasattr(one, _STRIPS[name]) for one in self._screens.stack)
        if name in _BEGUN:
            return self.linked
        return (
            name in ahead
            or name in _SHARED
            or name in _UNDER_LOOKS
            or name in ("rules." + system.SHEET, "rules." + system.CONFLICT)
            or module in (system.__module__, module_of(system))
        )

    def _unload(self, ahead: "tuple[str, ...]", in_play: bool) -> None:
        depth, unwanted = len(self._screens.stack), []
        for name in sys.modules:
            if name not in self._resident and name.startswith(_PACKAGE):
                imported_at = self._depths.setdefault(name, depth)
                passing = name.startswith(_LETTERS) or name.endswith(_FIELDS) or name in _LOOKS
                held = (
                    0 < imported_at <= depth
                    and not (in_play or passing)
                    and name[len(_PACKAGE) :] not in _REPLACED
                    and name[len(_PACKAGE) :] not in _STRIPS
                )
                if not (held or self._is_wanted(name, ahead)):
                    unwanted.append(name)
                    del self._depths[name]
        self._screens.board.unload(unwanted)
