"""What every screen is, and the stack that they are opened on."""

from ... import const
from ...keys import B
from ..drawing.canvas import BLANK, ends
from .background import Background

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from ...board import Board
    from .background import Task

_DOUBLE_TAP_MS = const(250)


class Screen:
    playing = False  # True where A rolls

    def __init__(self, screens: "Screens") -> None:
        self.screens = screens
        self.frame = screens.frame
        self._kept: dict[int, tuple[object, bytearray]] = {}

    def draw(self) -> None:
        """Fill the whole frame, which is then sent."""
        raise NotImplementedError

    def press(self, key: int, repeat: bool) -> None:
        """Handle a button: update the frame, which is then sent, or open another screen."""
        if key == B:
            self.screens.back()

    def takes_second_tap(self, key: int) -> bool:
        """Whether the button that has only just led to this screen may act on it too."""
        return key == B

    def start(self, task: "Task") -> None:
        self.screens.background.start(task)

    def line(self, row: int, left: bytes = b"", right: bytes = b"") -> None:
        frame, at = self.frame, row << 7
        if len(left) + len(right) > 125:
            left, right = ends(left, right), b""
        frame[at : at + 128] = BLANK
        frame[at : at + len(left)] = left
        frame[at + 128 - len(right) : at + 128] = right

    def keep(self, row: int, state: object, left: bytes, right: bytes = b"") -> None:
        """Draw a row that is slow to make, and keep it for as long as `state` describes it."""
        self.line(row, left, right)
        self._kept[row] = state, self.frame[row << 7 : row + 1 << 7]

    def reuse(self, row: int, state: object) -> bool:
        """Draw the row that was kept for this `state`. False if there is none."""
        kept = self._kept.get(row)
        if kept and kept[0] == state:
            self.frame[row << 7 : row + 1 << 7] = kept[1]
            return True
        return False

    def put(self, row: int, x: int, columns: bytes) -> None:
        at = (row << 7) + x
        self.frame[at : at + len(columns)] = columns

    def invert(self, row: int, x: int, width: int, pixels: int = 0xFF) -> None:
        """Swap light and dark, in these pixels of each of so many columns."""
        frame, x = self.frame, (row << 7) + x
        for at in range(x, x + width):
            frame[at] ^= pixels


class Screens:
    """The set-up, and the screens that are open above it. Only the top one is drawn and pressed.

    One gesture acts on one screen: after a change of screen, the button that was pressed last does
    not repeat, and for a moment it cannot be tapped again.
    """

    top: Screen
    cover: "Screen | None" = None  # the pocket lock, which stays above whatever is opened
    afterwards: "Callable[[], None] | None" = None  # ends a press, once the set-up is there
    warning = ""  # for the hint line
    charge = -1  # the battery's sign: 0 to 3, or -1 for none
    _key = -1  # the last that was pressed
    _spent = False  # the screen has changed since that press
    _changed_at = 0
    _acting = _homing = False  # a screen's code is running, and has closed in favour of the set-up

    def __init__(
        self, board: "Board", bottom: "Callable[[], Screen]", free_bottom: "Callable[[], None]"
    ) -> None:
        """`bottom()` gives the set-up, and `free_bottom()` makes room for another game's."""
        self.free_bottom = free_bottom
        self.board = board
        self.frame = bytearray(1024)
        self.background = Background(board)
        self.stack: list[Screen] = []
        self._bottom = bottom

    def open(self, screen: Screen) -> None:
        self.stack.append(screen)
        self.change()

    def back(self) -> None:
        self.stack.pop()
        self.change()

    def home(self, above: "Screen | None" = None) -> None:
        """Go to the set-up screen, or to one just above it."""
        self.stack = [above] if above else []
        self.change()

    def change(self) -> None:
        """The set-up is made once a press or task is over, and can have the last screen's room."""
        if self._acting and not self.stack:
            self.top, self._homing = Screen(self), True
        else:
            self.redraw()
        self.end_gesture()

    def end_gesture(self) -> None:
        self._spent, self._changed_at = True, self.board.ticks()

    def redraw(self) -> None:
        self._homing = False
        self.background.start(None)
        self.top = self.cover or (self.stack[-1] if self.stack else self._bottom())
        self.top.draw()

    def press(self, key: int, repeat: bool) -> None:
        if self._spent and key == self._key:
            hasty = self.board.ticks() - self._changed_at < _DOUBLE_TAP_MS
            if repeat or (hasty and not self.top.takes_second_tap(key)):
                return
        self._key, self._spent = key, False
        self._act(lambda: self.top.press(key, repeat))
        afterwards, self.afterwards = self.afterwards, None
        if afterwards:
            afterwards()
        self.finish()
        if self._spent:
            self.end_gesture()  # the moment begins when the new screen can be seen

    def work(self) -> None:
        """One slice of the top screen's task."""
        self._act(self.background.run)
        self.show()

    def _act(self, code: "Callable[[], object]") -> None:
        """Run a screen's code, and then make the set-up if it has gone there."""
        self._acting = True
        try:
            code()
        finally:
            self._acting = False
        if self._homing:
            self.redraw()
            self.end_gesture()

    def finish(self) -> None:
        """Send the top screen, with whatever its task can add in a moment."""
        self.background.hurry()
        self.show()

    def show(self, first: int = 0, last: int = 7) -> None:
        self.board.display.show(self.frame, first, last)
