"""A list: up and down pick a row, A opens it, left and right change its value."""

from collections import namedtuple

from ... import const
from ...keys import DOWN, LEFT, RIGHT, UP, A
from ..drawing.canvas import BACK, BLANK, ON, PRESS_A, PRESS_B, small, text
from ..drawing.words import fit, heading
from .screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from ...game.table import Table
    from .field import Field, Values
    from .screen import Screens

SHOWN = 6
_CHOOSE, _CHANGE, _BACK = PRESS_A + " choose", BACK + ON + " change", PRESS_B + " back"

Row = namedtuple("Row", ("label", "value", "action"))


def row(label: str, value: "Field | str" = "", action: "Callable[[], object] | None" = None) -> Row:
    """A row with text or a field to change, and what A does. A screen that that gives is opened."""
    return Row(label, value, action)


class Menu(Screen):
    heading = ""
    at = 0
    rows: "list[Row]"
    values: "Values"

    def __init__(self, screens: "Screens", table: "Table") -> None:
        super().__init__(screens)
        self.table = table

    def build(self) -> "list[Row]":
        """The rows, asked for each time that the menu appears."""
        raise NotImplementedError

    def on_change(self, field: "Field") -> None:
        """Called after a value has changed and been shown."""

    def draw(self) -> None:
        self.rows = self.build() or [row("There is nothing here")]
        self.at = min(self.at, len(self.rows) - 1)
        self.draw_page()

    def draw_page(self) -> None:
        first, count = self.at // SHOWN * SHOWN, len(self.rows)
        pages = text("%d/%d" % (first // SHOWN + 1, -(-count // SHOWN))) if count > SHOWN else b""
        self.line(0, heading(self.heading, 125 - len(pages), self.table.company), pages)
        for at in range(first, first + SHOWN):
            self.draw_row(at)
        self.arrive()

    def draw_row(self, at: int) -> None:
        if at >= len(self.rows):
            self.line(1 + at % SHOWN)
            return
        label, value, _ = self.rows[at]
        picked = at == self.at
        if isinstance(value, str):
            right = text(value)
        elif picked:
            right = text(BACK + value.text(self.values) + ON)[:-1]
        else:
            right = text(value.text(self.values)) + BLANK[:3]
        mark = text(ON) + BLANK[:1] if picked else BLANK[:5]
        self.line(1 + at % SHOWN, mark + fit(label, 120 - len(right), self._labels), right)

    def _labels(self) -> "list[str]":
        return [one.label for one in self.rows]

    def hint(self) -> str:
        """What A, left and right do on the picked row."""
        _, value, action = self.rows[self.at]
        if isinstance(value, str):
            return _CHOOSE if action else ""
        return _CHOOSE + " " + _CHANGE if action else _CHANGE

    def draw_hint(self) -> None:
        self.line(7, small(self.hint()), small(_BACK))

    def arrive(self) -> None:
        """Called when the cursor comes to a row."""
        self.draw_hint()

    def press(self, key: int, repeat: bool) -> None:
        _, value, action = self.rows[self.at]
        if key in (UP, DOWN):
            self.go((self.at + (1 if key == DOWN else -1)) % len(self.rows))
        elif key == A:
            screen = action and action()
            if isinstance(screen, Screen):
                self.screens.open(screen)
            if self.screens.top is not self:
                self.rows = []  # they are built again on the way back
        elif key not in (LEFT, RIGHT):
            super().press(key, repeat)
        elif isinstance(value, str):
            self.go(max(0, min(len(self.rows) - 1, self.at + (SHOWN if key == RIGHT else -SHOWN))))
            if not isinstance(self.rows[self.at].value, str):
                self.screens.end_gesture()  # or the same button would go on to change the value
        elif ahead := value.steps(self.values, 1 if key == RIGHT else -1, repeat):
            self.values[value.key] = ahead[0]
            self.draw_row(self.at)
            self.screens.show(1 + self.at % SHOWN, 1 + self.at % SHOWN)
            self.draw_hint()
            self.on_change(value)
        else:
            self.line(
                7, small("the most allowed" if key == RIGHT else "the least allowed"), small(_BACK)
            )

    def go(self, at: int) -> None:
        old, self.at = self.at, at
        if old // SHOWN == at // SHOWN:
            self.draw_row(old)
            self.draw_row(at)
            self.arrive()
        else:
            self.draw_page()
