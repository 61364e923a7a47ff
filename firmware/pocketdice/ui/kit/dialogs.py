"""Screens that are only words."""

from ... import const
from ...keys import A
from ..drawing.canvas import BLANK, MORE, PRESS_A, PRESS_B, centre, small, text
from ..drawing.words import heading
from .screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from ...board import Board
    from .screen import Screens


def wrap(string: str, width: int = 128) -> "list[bytes]":
    rows = []
    for line in string.strip().split("\n"):
        rows.append(b"")
        for word in line.split():
            columns = text(word)
            if rows[-1] and len(rows[-1]) + 3 + len(columns) > width:
                rows.append(b"")
            rows[-1] += BLANK[: 3 if rows[-1] else 0] + columns
    return rows


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:] + "."


def page(screen: Screen, title: str, body: str, hint: str, first: int = 0) -> None:
    """The body is shown from its row `first`."""
    screen.line(0, heading(title))
    rows = wrap(body)[first:]
    if len(rows) < 6:
        rows = [b""] + rows + [b""] * 5
    elif len(rows) > 6:
        rows[5] += text(MORE)
    for row in range(6):
        screen.line(row + 1, rows[row])
    screen.line(7, small(hint))


def notice(board: "Board", *lines: str) -> None:
    """Words on the display when there are no screens to draw them."""
    frame = bytearray(1024)
    for row, words in enumerate(lines, 3):
        frame[row * 128 : row * 128 + 128] = centre(text(words))
    board.display.show(frame)


class Message(Screen):
    """Words, until A or B. With an action, A does that."""

    def __init__(
        self,
        screens: "Screens",
        title: str,
        body: str,
        verb: str = "",
        action: "Callable[[], None] | None" = None,
    ) -> None:
        super().__init__(screens)
        hint = "%s %s   %s back" % (PRESS_A, verb, PRESS_B) if action else PRESS_B + " back"
        self.words = title, body, hint
        self.action = action

    def draw(self) -> None:
        page(self, *self.words)

    def press(self, key: int, repeat: bool) -> None:
        if key == A and self.action:
            self.action()
        elif key >= A:
            self.screens.back()
