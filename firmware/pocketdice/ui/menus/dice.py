"""The dice of one roll in the list of everyone's."""

from ... import const
from ...store import reading
from ..drawing.canvas import PRESS_B
from ..play.view import View

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ...game.table import Table
    from ..kit.screen import Screens


class Dice(View):
    def __init__(self, screens: "Screens", table: "Table", record: bytes) -> None:
        super().__init__(screens, table)
        self.entry = reading.decode(record)

    def draw(self) -> None:
        self.draw_logged(self.entry, self.entry.number, "", (PRESS_B + " back", ""))
