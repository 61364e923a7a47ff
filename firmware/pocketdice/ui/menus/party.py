"""Everyone's Health or the like at a glance: players on the left, the GM's on the right."""

from ... import const
from ...game.scenes import is_out, members
from ...keys import DOWN, LEFT, RIGHT, UP
from ..drawing.canvas import BACK, BLANK, MORE, ON, PRESS_B, UP_DOWN, bold, ends, small
from ..drawing.words import brief, fit
from ..kit.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ...game.character import Character
    from ...game.table import Table
    from ..drawing.words import Company
    from ..kit.screen import Screens

    Line = tuple[bytes, list[str]]  # some words, and any figure beside them on each page

_ROWS = const(6)
_COLUMN = const(61)
_DIVIDER = const(b"\0\0\x55\0\0\0")


def _notes(who: "Character", defeated: bool) -> "list[str]":
    if defeated:
        return ["is defeated"]
    return [
        "has " + counter.label + (" %+d" % value if counter.least else "")
        for counter, value in zip(who.system.COUNTERS, who.counters)
        if counter.passing and value
    ]


def _named(name: str, figures: "list[str]", company: "Company") -> "list[Line]":
    """A name has two lines if whole words cannot tell it from the others in one."""
    room = _COLUMN - 3 - max(len(small(figure)) for figure in figures)
    first, _, rest = brief(name, _COLUMN + room, company).partition(" ")
    if rest and MORE in brief(name, room, company):
        return [(fit(first, _COLUMN), []), (fit(rest, room, company), figures)]
    return [(fit(name, room, company), figures)]


class Party(Screen):
    """In a scene it shows those who are in it; otherwise everyone who plays the holder's game."""

    page = first = 0

    def __init__(self, screens: "Screens", table: "Table") -> None:
        super().__init__(screens)
        roster, scene = table.roster, table.ledger.scene
        numbers = scene.order or [
            n for n in roster.of_system(table.game()) if not roster.known(n).away
        ]
        names = [roster.name_of(number) for number in numbers]
        self.labels: list[str] = []  # of the counters that can be shown, a page each
        self.sides: list[list[Line]] = [[], []]  # the players' and the GM's
        for who in members(table, sorted(numbers, key=roster.name_of)):
            counters = who.system.COUNTERS
            pages = [at for at, counter in enumerate(counters) if counter.left] or [0]
            self.labels = [counters[at].label for at in pages]
            side = self.sides[1 if who.sheet["gm"] else 0]
            figures = ["%d/%d" % (who.shown(at), who.limits()[at]) for at in pages]
            side += _named(who.name, figures, lambda: names)
            side += [(BLANK[:4] + small(note), []) for note in _notes(who, is_out(scene, who))]
            if scene.order and who.scene_kind(scene.name).counter in pages:
                self.page = pages.index(who.scene_kind(scene.name).counter)

    def draw(self) -> None:
        self.line(0, ends(bold("Players"), b"", 128 - _COLUMN) + bold("Foes"))
        for place in range(_ROWS):
            players, foes = [self._cell(side, self.first + place) for side in self.sides]
            self.put(1 + place, 0, players + _DIVIDER + foes)
        label = self.labels[self.page] if self.labels else ""
        label = "%s %s %s" % (BACK, label, ON) if len(self.labels) > 1 else label
        more = "  %s more" % UP_DOWN if max(map(len, self.sides)) > _ROWS else ""
        self.line(7, small(label + more), small(PRESS_B + " back"))

    def _cell(self, side: "list[Line]", at: int) -> bytes:
        words, figures = side[at] if at < len(side) else (b"", [])
        return ends(words, small(figures[self.page]) if figures else b"", _COLUMN)

    def press(self, key: int, repeat: bool) -> None:
        if key in (LEFT, RIGHT):
            self.page = (self.page + 1) % max(1, len(self.labels))
        elif key in (UP, DOWN):
            last = max(0, max(map(len, self.sides)) - _ROWS)
            self.first = max(0, min(last, self.first + (_ROWS if key == DOWN else -_ROWS)))
        else:
            super().press(key, repeat)
            return
        self.draw()
