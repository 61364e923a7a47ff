"""Trying each button and each pixel."""

from ... import const
from ...keys import NAMES
from ..drawing.canvas import TICK, bold, small, text
from ..kit.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..kit.background import Task


class SelfTest(Screen):
    """Each button once, then every pixel on, and in both checks. It gives up after 10 s."""

    seen = 0

    def draw(self) -> None:
        self.line(0, bold("Press each button"))
        for key, name in enumerate(NAMES):
            self.line(
                key + 1, text("  " + name.upper()), text(TICK if self.seen >> key & 1 else "")
            )
        self.line(7, small("Wait 10 s to leave"))
        self.start(self._finish())

    def _finish(self) -> "Task":
        if self.seen == 63:
            yield 400
            for pattern in b"\xff\xff", b"\x55\xaa", b"\xaa\x55":
                self.frame[:] = pattern * 512
                yield 1000
        else:
            yield 10_000
        self.screens.back()

    def press(self, key: int, repeat: bool) -> None:
        self.seen |= 1 << key
        self.draw()
