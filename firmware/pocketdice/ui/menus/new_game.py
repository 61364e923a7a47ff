"""Starting a new game: which game it is, what that asks, and then a hold."""

from ... import const
from ...game import cast
from ...game.sheet import rules_of, system_of
from ...rules import SYSTEMS
from ...rules.system import YES_NO
from ..kit.dialogs import Message
from ..kit.field import Field
from ..kit.menu import Menu, row
from ..play.turns import blow_waits
from .hold import Hold

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ...game.table import Table
    from ..kit.menu import Row
    from ..kit.screen import Screen, Screens


class NewGame(Menu):
    def __init__(self, screens: "Screens", table: "Table") -> None:
        super().__init__(screens, table)
        self.number = table.journal.game + 1
        self.heading = "New game, number %d" % self.number
        self.keys = table.roster.systems() or [""]
        self.values = {"game": self.keys.index(table.game())}

    def build(self) -> "list[Row]":
        key, fields = self.keys[self.values["game"]], []
        if key:
            titles = {one.key: one.title for one in SYSTEMS.summaries()}
            names = [titles[key] for key in self.keys]
            fields.append(Field("Playing", "game", 0, len(names) - 1, names=names))
        if key and (question := rules_of(system_of(key)).NEW_GAME):
            label, usual, low, high = question
            self.values.setdefault(key, usual)
            fields.append(Field(label, key, low, high, names=YES_NO if high == 1 else ()))
        rows = [row(field.label, field, self._ask) for field in fields]
        return rows + [row("Start the game", "", self._ask)]

    def on_change(self, field: Field) -> None:
        self.draw()

    def _ask(self) -> "Screen | None":
        if blow_waits(self.screens, self.table):
            return None
        body = "What came before can no longer be undone."
        return Hold(self.screens, "Start game %d?" % self.number, body, self._begin)

    def _begin(self) -> None:
        key = self.keys[self.values["game"]]
        cast.new_game(self.table, key, self.values.get(key, 0))
        title = "Game %d" % self.number
        self.screens.home(Message(self.screens, title, "New rolls carry this number."))
