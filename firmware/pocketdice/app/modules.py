"""Which code is in memory. All of it together would leave too little room to play.

A module goes when the screen that it was imported for closes, and never sooner, so that none is
in memory twice. Unloading only makes `import` forget it: it is freed once nothing uses it.
"""

import sys

from ..ui.games import module_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterator, Sequence

    from ..game.table import Table
    from ..ui.kit.screen import Screen, Screens

_PACKAGE = "pocketdice."
# These are loaded ahead of their use, wherever the next press or request may need them. Dialogs
# always are, so that a crash can be announced when memory is short.
_DIALOGS = ("ui.kit.dialogs",)
_RESULT = ("ui.play.view", "ui.play.result")
_SCENE = ("game.scenes", "ui.play.turns")
_MENU = ("ui.kit.menu", "ui.play.main_menu")
_LINK = ("link", "link.frames", "link.pull", "link.server", "app.services")
# These stay once they are loaded: what every system builds on, and what a host has begun.
_SHARED = ("rules.odds", "rules.sheet", "rules.conflict", "ui.games.look", "ui.drawing.chips")
_BEGUN = ("game.backup", "rng.audit")
_LETTERS = _PACKAGE + "ui.drawing."  # no screen holds on to a table of them


class Modules:
    linked = False  # a host is talking
    _settled: object = None  # all that decides what is needed, at the last release
    _first: "Screen | None" = None  # the screen that was then just above the set-up

    def __init__(self, screens: "Screens", table: "Table", resident: "Container[str]") -> None:
        self._screens = screens
        self._table = table
        self._resident = resident
        self._depths: dict[str, int] = {}  # how many screens were open when each was imported
        self._loading: Iterator[bool] = iter(())

    def step(self) -> bool:
        """One slice of loading modules ahead of their use. False if none is wanted."""
        return next(self._loading, False)

    def _load(self, names: "Sequence[str]") -> "Iterator[bool]":
        for name in names:
            if _PACKAGE + name not in sys.modules:
                self._screens.board.collect()  # so that it lies low in the heap, in few pieces
                yield True
                __import__(_PACKAGE + name)
                yield True

    def make_way(self) -> None:
        """With only the set-up open, free all the code that it does not need itself."""
        self._first = self._settled = None
        self._unload(_DIALOGS + _LINK if self.linked else _DIALOGS, True)
        self._loading = iter(())
        self._screens.board.collect()

    def release(self) -> bool:
        """Unload what no open screen has a use for. False if nothing has changed."""
        stack, table = self._screens.stack, self._table
        first = stack[0] if stack else None
        state = len(stack), self.linked, bool(table.scene), table.seat.system.KEY
        if first is self._first and self._settled == (state, len(sys.modules)):
            return False
        if first is not self._first:  # it may use whatever the screens that it replaced did
            self._first, self._depths = first, {n: min(at, 1) for n, at in self._depths.items()}
        rolled = first is not None and first.playing
        ahead = _DIALOGS + _LINK if self.linked else _DIALOGS
        for names, used in (
            (_RESULT, rolled or not first),
            (_MENU, not rolled),
            (_SCENE, table.scene),
        ):
            if used:
                ahead += names
        self._unload(ahead, not stack or stack[-1].playing)
        self._settled = state, len(sys.modules)
        self._loading = self._load(ahead)
        return True

    def _unload(self, ahead: "tuple[str, ...]", in_play: bool) -> None:
        system, depth = self._table.seat.system, len(self._screens.stack)
        names = ahead + _SHARED + ("rules." + system.SHEET, "rules." + system.CONFLICT)
        wanted = [_PACKAGE + name for name in (names + _BEGUN if self.linked else names)]
        wanted += system.__module__, module_of(system)
        unwanted = []
        for name in list(sys.modules):
            if name not in self._resident and name.startswith(_PACKAGE):
                imported_at = self._depths.setdefault(name, depth)
                held = 0 < imported_at <= depth and not (in_play or name.startswith(_LETTERS))
                if not (held or name in wanted):
                    unwanted.append(name)
                    del self._depths[name]
        self._screens.board.unload(unwanted)
