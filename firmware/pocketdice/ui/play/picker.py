"""A strip whose place can be taken by a list of rolls. The screen around it follows the cursor."""

from ... import const
from ...keys import DOWN, LEFT, RIGHT, UP, A, B
from ..drawing.canvas import BLANK, ON, text
from ..drawing.words import fit
from ..kit.strip import Strip

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

_ROWS = const(3)
_COLUMN = const(64)
PAGE = 2 * _ROWS
_STEPS = {UP: -1, DOWN: 1, LEFT: -_ROWS, RIGHT: _ROWS}
ROLL = "Roll"  # the label of the field that opens the list


class PickingStrip(Strip):
    browsing = False

    def rolls(self) -> "tuple[Sequence[str], str]":
        """The list, and the one that is chosen."""
        raise NotImplementedError

    def on_choose(self, what: str) -> None:
        raise NotImplementedError

    def draw(self) -> None:
        self.browsing = False
        super().draw()

    def press(self, key: int, repeat: bool) -> None:
        if self.browsing and key == B:
            self.picked = self.page()[0]
            self.draw()
        elif key != A and (self.browsing or (self.picked.label == ROLL and key in (UP, DOWN))):
            self._browse(key)
        else:
            super().press(key, repeat)

    def _browse(self, key: int) -> None:
        choices, chosen = self.rolls()
        old = choices.index(chosen)
        at = (old + _STEPS[key]) % len(choices)
        if self.browsing and at // PAGE == old // PAGE:
            self._put(old, 0, BLANK[:4])
        else:
            self._draw_list(choices, at // PAGE * PAGE)
        self._put(at, 0, text(ON))
        self.screens.show(2, 4)
        self.browsing = True
        self.on_choose(choices[at])
        self.refresh()
        self.draw_title()
        self.draw_about()
        self.draw_outcome()

    def _draw_list(self, choices: "Sequence[str]", first: int) -> None:
        for row in range(_ROWS):
            self.line(2 + row)
        for at, name in enumerate(choices[first : first + PAGE]):
            self._put(at, 5, fit(name.split(": ")[-1], _COLUMN - 6, lambda: choices))

    def _put(self, at: int, x: int, columns: bytes) -> None:
        self.put(2 + at % _ROWS, at % PAGE // _ROWS * _COLUMN + x, columns)
