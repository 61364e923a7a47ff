"""A hold to confirm, for whatever cannot be undone."""

from ... import const
from ...keys import A
from ..drawing.canvas import PRESS_A, PRESS_B, bar, centre
from ..kit.dialogs import page
from ..kit.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..kit.background import Task
    from ..kit.screen import Screens

LEAVING = "%s loses their place in the turns. This cannot be undone."
HOLD_MS = 1000


class Hold(Screen):
    """It takes a new press of A, held for a second. Letting go cancels."""

    def __init__(
        self, screens: "Screens", title: str, body: str, action: "Callable[[], object]"
    ) -> None:
        super().__init__(screens)
        self.words = title, body, "Hold %s for a second   %s back" % (PRESS_A, PRESS_B)
        self.action = action

    def draw(self) -> None:
        page(self, *self.words)
        self._draw_bar(0)

    def _draw_bar(self, held: int) -> None:
        self.line(6, centre(bar(held, HOLD_MS, 120)))

    def press(self, key: int, repeat: bool) -> None:
        if key == A:
            self.start(self._fill())
        else:
            super().press(key, repeat)

    def _fill(self) -> "Task":
        board = self.screens.board
        while (held := board.keys.held(A, board.ticks())) < HOLD_MS:
            self._draw_bar(held)
            self.screens.show(6, 6)
            if not held:
                return
            yield 40
        self.action()
