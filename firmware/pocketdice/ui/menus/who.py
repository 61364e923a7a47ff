"""Handing the device to a character, to quick rolls, or to someone new."""

from ... import const
from ...rules import SYSTEMS
from ..kit.menu import Menu, row

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ...game.table import Table
    from ..kit.menu import Row
    from ..kit.screen import Screen, Screens


class Who(Menu):
    """The scene's cast comes first, then those who play its game, then everyone else."""

    heading = "Who rolls?"

    def __init__(self, screens: "Screens", table: "Table") -> None:
        super().__init__(screens, table)
        seat, roster, game, order = table.seat, table.roster, table.game(), table.ledger.scene.order

        def rank(number: int) -> tuple:
            known = roster.known(number)
            return (
                number not in order,
                known.system != game,
                known.away,
                known.gm,
                known.name,
                number,
            )

        self.ids = sorted(set(roster.everyone()) | set(order), key=rank)
        seated = seat.id in self.ids
        self.at = self.ids.index(seat.id) if seated else len(self.ids) + SYSTEMS.index(seat.system)

    def build(self) -> "list[Row]":
        roster, systems, sit = self.table.roster, list(SYSTEMS.summaries()), self._sit
        rows = [
            row(roster.name_of(n), "away" if roster.known(n).away else "", sit) for n in self.ids
        ]
        rows += [row(system.title, "quick", sit) for system in systems]
        for system in systems:
            if system.has_characters:
                rows.append(row("New: " + system.title, "", lambda key=system.key: self._new(key)))
        return rows

    def _new(self, key: str) -> "Screen":
        from .editor import name_character

        return name_character(self.screens, self.table, key)

    def _sit(self) -> None:
        table, quick = self.table, self.at - len(self.ids)
        if quick >= 0:
            key = list(SYSTEMS.summaries())[quick].key
        else:
            key = table.roster.known(self.ids[self.at]).system
        if key != table.seat.system.KEY:
            self.screens.free_bottom()
        if quick >= 0:
            table.sit(SYSTEMS[quick])
        elif who := table.character(self.ids[self.at]):
            table.sit(who.system, who)
        self.screens.home()
