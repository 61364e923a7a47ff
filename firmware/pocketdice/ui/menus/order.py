"""The list of whose turn comes when."""

from ... import const
from ...game import scenes
from ...keys import LEFT, RIGHT
from ...rules.pool import RuleError
from ..drawing.canvas import BACK, ON, PRESS_A, TICK
from ..kit.dialogs import Message, sentence
from ..kit.menu import Menu, row

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ...game.table import Table
    from ..kit.menu import Row
    from ..kit.screen import Screens


class Order(Menu):
    """A gives the picked character the turn. With initiative, left and right move them."""

    def __init__(
        self, screens: "Screens", table: "Table", rolled: bool = False, resume: bool = False
    ) -> None:
        """If initiative has just been `rolled`, it shows the totals.

        To `resume`, it opens on whoever has the turn, and otherwise on whoever is next.
        """
        super().__init__(screens, table)
        scene = table.ledger.scene
        self.totals = dict(scene.totals) if rolled else {}
        self.ordered = scenes.has_initiative(table)
        self.out = scenes.defeated(table)
        self.at = scene.order.index(scene.turn) if resume and scene.turn else self._next_place()

    def _next_place(self) -> int:
        """The row of whoever is next, if nobody is picked."""
        scene = self.table.ledger.scene
        standing = [number for number in scenes.from_next(scene) if number not in self.out]
        return scene.order.index(standing[0]) if standing else 0

    def build(self) -> "list[Row]":
        scene, rows = self.table.ledger.scene, []
        self.heading = "Initiative" if self.totals else "Round %d" % max(1, scene.round)
        self.heading += "" if self.ordered else ": who is next?"
        for at, number in enumerate(scene.order):
            state = "acted " + TICK if at < scene.acted else ""
            state = (
                "defeated" if number in self.out else "acting" if number == scene.turn else state
            )
            state = ", ".join(filter(None, (state, str(self.totals.get(number, "")))))
            rows.append(row(self.table.roster.name_of(number), state, self._give_turn))
        return rows

    def _has_turn(self) -> bool:
        scene = self.table.ledger.scene
        return self.ordered and scene.order[self.at] == scene.turn

    def hint(self) -> str:
        verb = "new round" if self.at < self.table.ledger.scene.acted else "go now"
        move = " %s%s reorder" % (BACK, ON) if self.ordered else ""
        return "%s %s%s" % (PRESS_A, "carry on" if self._has_turn() else verb, move)

    def _give_turn(self) -> None:
        table = self.table
        if table.ledger.waiting:
            from .waiting import Waiting

            self.screens.open(Waiting(self.screens, table))
            return
        member = table.character(table.ledger.scene.order[self.at])
        if member and self._has_turn():
            table.sit(member.system, member)
        elif member:
            scenes.give_turn(table, member, not self.ordered or self.at != self._next_place())
        self.screens.home()

    def press(self, key: int, repeat: bool) -> None:
        if key in (LEFT, RIGHT) and self.ordered:
            from ...game import cast

            number = self.table.ledger.scene.order[self.at]
            try:
                cast.move(self.table, number, 1 if key == RIGHT else -1)
            except RuleError as error:
                self.screens.open(Message(self.screens, "Not moved", sentence(str(error))))
                return
            self.at = self.table.ledger.scene.order.index(number)
            self.draw()
        else:
            super().press(key, repeat)
