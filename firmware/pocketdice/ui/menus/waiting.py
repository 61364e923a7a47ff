"""The question about a blow that has been neither applied nor declined."""

from ... import const
from ...keys import RIGHT
from ..drawing.canvas import ON, PRESS_A, PRESS_B
from ..kit.dialogs import Message

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ...game.table import Table
    from ..kit.screen import Screens


class Waiting(Message):
    """Right declines it, as no press that leads here is right."""

    def __init__(self, screens: "Screens", table: "Table") -> None:
        waiting = table.ledger.waiting
        assert waiting
        self.table = table
        self.victim = victim = table.target(waiting.victim)
        harm = victim.system.COUNTERS[waiting.counter].key if victim else "harm"
        name = victim.name if victim else "Someone whose sheet is lost"
        body = "%s has yet to take %d %s from %s." % (
            name,
            waiting.amount,
            harm,
            waiting.dealer.name,
        )
        hint = "%s decline   %s later" % (ON, PRESS_B)
        super().__init__(screens, "A blow is waiting", body, "apply", victim and self._apply)
        self.words = self.words[0], body, PRESS_A + " apply   " + hint if victim else hint

    def _apply(self) -> None:
        from .hit import Struck

        self.screens.stack.pop()
        self.screens.open(Struck(self.screens, self.table))

    def press(self, key: int, repeat: bool) -> None:
        if key == RIGHT and not repeat:
            from ...game.blows import decline

            decline(self.table, self.victim)
            self.screens.back()
        else:
            super().press(key, repeat)
