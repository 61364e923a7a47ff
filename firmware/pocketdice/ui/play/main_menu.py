"""The menu behind B. Each screen that it leads to is imported when it is chosen."""

from ... import const
from ...game.roster import COPY
from ..kit.menu import Menu, row

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ...game.table import Table
    from ...status import Status
    from ..kit.menu import Row
    from ..kit.screen import Screen, Screens


class MainMenu(Menu):
    heading = "Menu"

    def __init__(self, screens: "Screens", table: "Table", status: "Status") -> None:
        super().__init__(screens, table)
        self.status = status
        if table.scene:
            from .turns import drop_lost

            drop_lost(table)

    def build(self) -> "list[Row]":
        table, who = self.table, self.table.seat.character
        rows = [row("Blow not yet applied", "", self._waiting)] if table.ledger.waiting else []
        if table.scene:
            rows.append(self._next_turn())
        rows.append(row("Dice and characters", "", self._who))
        hits, stances = self._counter_rows()
        rows += hits[:1]
        if table.roster.everyone():
            rows += row("Everyone rolls", "", self._everyone), row("Scene", "", self._scene)
            rows += stances + [row("Party", "", self._party)]
        if who:
            rows += [row("Sheet", "", lambda: self._sheet(0))] + hits[1:]
        rows.append(row("History", "", self._history))
        if table.last_roll():
            rows.append(row("Last roll", "", self._last_roll))
        if table.past:
            rows.append(row("Undo", "", self._undo))
        if who and who.id < COPY:  # a copy has no sheet of its own
            rows.append(row("Save as favourite", "", self._favourite))
        return rows + [
            row("New game", "", self._new_game),
            row("Device", "", self._device),
            row("Settings", "", self._settings),
            row("Lock", "", self._lock),
        ]

    def _counter_rows(self) -> "tuple[list[Row], list[Row]]":
        """A row for each counter that a blow can harm, and one for each that ends with a scene."""
        seat, hits, stances = self.table.seat, [], []
        for at, counter in enumerate(seat.system.COUNTERS if seat.character else ()):
            if counter.left:
                hits.append(row("Take " + counter.key, "", lambda at=at: self._hit(at)))
            elif counter.passing:
                stances.append(row(counter.label, "", lambda at=at: self._sheet(at)))
        return hits, stances

    def _next_turn(self) -> "Row":
        from ...game.scenes import next_step
        from .turns import go_on

        self.table.cup.expect(
            0 if self.table.ledger.scene.round else len(self.table.ledger.scene.order)
        )
        return row(next_step(self.table), "", lambda: go_on(self.screens, self.table))

    def _last_roll(self) -> None:
        from .result import show_last

        show_last(self.screens, self.table)

    def _lock(self) -> None:
        self.screens.home()  # so that unlocking lands on the dice, and not in this menu
        self.status.power.lock()

    def _waiting(self) -> "Screen":
        from ..menus.waiting import Waiting

        return Waiting(self.screens, self.table)

    def _who(self) -> "Screen":
        from ..menus.who import Who

        return Who(self.screens, self.table)

    def _hit(self, counter: int) -> "Screen":
        from ..menus.hit import Called

        return Called(self.screens, self.table, counter)

    def _everyone(self) -> "Screen":
        from ..menus.everyone import Everyone

        return Everyone(self.screens, self.table)

    def _party(self) -> "Screen":
        from ..menus.party import Party

        return Party(self.screens, self.table)

    def _scene(self) -> "Screen":
        from ..menus.scene import Scene

        return Scene(self.screens, self.table)

    def _undo(self) -> "Screen":
        from .undo import Undo

        return Undo(self.screens, self.table, self._last_roll)

    def _sheet(self, at: int) -> "Screen":
        from ..menus.sheet import Sheet

        return Sheet(self.screens, self.table, at)

    def _history(self) -> "Screen":
        from ..menus.history import History

        return History(self.screens, self.table)

    def _favourite(self) -> "Screen":
        from ..menus.naming import name_favourite

        return name_favourite(self.screens, self.table)

    def _new_game(self) -> "Screen":
        from ..menus.new_game import NewGame

        return NewGame(self.screens, self.table)

    def _device(self) -> "Screen":
        from ..menus.device import Device

        return Device(self.screens, self.table, self.status)

    def _settings(self) -> "Screen":
        from ..menus.settings import Settings

        return Settings(self.screens, self.table, self.status.power)
