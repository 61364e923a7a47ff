"""The lists of how everyone did."""

from ... import const
from ...game import scenes
from ...store.journal import FULL
from ..drawing.canvas import PRESS_A
from ..drawing.words import brief
from ..kit.menu import Menu, row

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ...entry import Entry
    from ...game.table import Table
    from ...game.together import Rolled
    from ..kit.menu import Row
    from ..kit.screen import Screen, Screens

_VERDICTS = {None: "%d", True: "%d: passes", False: "%d: fails"}


class Rolls(Menu):
    def __init__(
        self,
        screens: "Screens",
        table: "Table",
        what: str,
        vs: "int | None",
        rolls: "list[Rolled]",
        side: "list[int]",
    ) -> None:
        """Anyone of the `side` who made none of the `rolls` is listed after them."""
        super().__init__(screens, table)
        self.heading = brief(what, 76) + ("" if vs is None else " vs %d" % vs)
        self.rolls = rolls
        rolled = [one.name for one in rolls]
        self.left_out = [name for name in map(table.roster.name_of, side) if name not in rolled]
        self.saved = table.journal.level != FULL

    def build(self) -> "list[Row]":
        dice = self._dice
        rows = [row(one.name, _VERDICTS[one.success] % one.total, dice) for one in self.rolls]
        rows += [row(name, "cannot roll") for name in self.left_out]
        return rows + [row("Undo these rolls", "" if self.saved else "NOT SAVED", self._undo)]

    def _undo(self) -> "Screen":
        from ..play.undo import Undo

        return Undo(self.screens, self.table, self.screens.home)

    def hint(self) -> str:
        return PRESS_A + " see the dice" if self.at < len(self.rolls) else super().hint()

    def _dice(self) -> "Screen":
        from .dice import Dice

        return Dice(self.screens, self.table, self.rolls[self.at].record)


class Passives(Menu):
    """A roll beats each character whose passive result it meets. Nothing is logged."""

    def __init__(
        self, screens: "Screens", table: "Table", numbers: "list[int]", what: str, roll: "Entry"
    ) -> None:
        super().__init__(screens, table)
        self.heading = "%d vs passive %s" % (roll.total, brief(what, 44))
        self.results = []
        for member in filter(None, map(table.target, [n for n in numbers if n != roll.who.id])):
            passive = member.rules.passive(member.sheet, member.nearest(what))
            if passive is not None and not scenes.is_out(table.ledger.scene, member):
                verdict = "%d: beaten" if roll.total >= passive else "%d: not beaten"
                self.results.append(row(member.name, verdict % passive))

    def build(self) -> "list[Row]":
        return self.results or [row("Nobody is on that side")]
