"""The optional animation. The roll is thrown and stored before it starts."""

from ... import const
from ..drawing import chips
from ..drawing.canvas import centre, small
from .view import dice_rows

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..kit.background import Task
    from ..kit.screen import Screen


def tumble(screen: "Screen", land: "Callable[[], None]") -> "Task":
    for row in range(8):
        screen.line(row)
    screen.line(7, centre(small("any button skips")))
    for beat in range(9):
        codes = [chips.KEPT_D6 + 1 + (beat * (die + 1) + 2 * die) % 7 % 6 for die in range(3)]
        for row in range(1, 6):
            screen.line(row)
        for die, code in enumerate(codes):
            for row, columns in enumerate(dice_rows([code])):
                hop = (beat + die) % 3 if beat < 7 else 2
                screen.put(1 + hop + row, 8 + 4 * beat + 20 * die, columns)
        yield 30 + 8 * beat
    land()
