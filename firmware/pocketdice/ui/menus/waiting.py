"""The question about a blow that has been neither applied nor declined."""

from ...entry import DECLINE
from ...game import blows
from ...game.sheet import system_of
from ...keys import RIGHT
from ..drawing.canvas import ON, PRESS_A, PRESS_B
from ..kit.dialogs import Message
from .hit import Struck

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...game.table import Table
    from ..kit.screen import Screens


class Waiting(Message):
    """Right declines it, as no press that leads here is right."""

    def __init__(self, screens: "Screens", table: "Table") -> None:
        waiting = table.ledger.waiting
        assert waiting
        self.table = table
        self.victim = table.target(waiting.victim)
        harm = system_of(table.roster.known(waiting.victim).system).COUNTERS[waiting.counter].key
        names = waiting.dealer.name, waiting.amount, harm, table.roster.name_of(waiting.victim)
        title, body = "A blow is waiting", "%s dealt %d %s to %s." % names
        super().__init__(screens, title, body, "apply", self._apply)
        self.words = title, body, "%s apply   %s decline   %s later" % (PRESS_A, ON, PRESS_B)

    def _apply(self) -> None:
        self.screens.stack.pop()
        self.screens.open(Struck(self.screens, self.table))

    def press(self, key: int, repeat: bool) -> None:
        if key == RIGHT and self.victim and not repeat:
            blows.settle(self.table, DECLINE, self.victim, {}).store()
            self.screens.back()
        else:
            super().press(key, repeat)
