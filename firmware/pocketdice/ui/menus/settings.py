"""The device's settings, and each system's own."""

from ... import const
from ...game.roster import RANGES
from ...rules import SYSTEMS
from ..kit.field import Field, switch
from ..kit.menu import Menu, row

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ...game.table import Table
    from ...power import Power
    from ..kit.menu import Row
    from ..kit.screen import Screens


def _minutes(count: int) -> str:
    return "%d min" % count if count else "never"


class Settings(Menu):
    heading = "Settings"

    def __init__(self, screens: "Screens", table: "Table", power: "Power") -> None:
        super().__init__(screens, table)
        self.power = power

    def build(self) -> "list[Row]":
        self.values = self.table.roster.settings.copy()
        fields = [
            Field("Brightness", "brightness", *RANGES["brightness"]),
            Field("Sleep after", "sleep", *RANGES["sleep"], show=_minutes),
            switch("Lock when asleep", "lock"),
            switch("Tumble the dice", "tumble"),
        ]
        for system in SYSTEMS.summaries():
            for key, label, names in system.settings:
                self.values.setdefault(key, 0)
                fields.append(Field(label, key, 0, len(names) - 1, names=names))
        return [row(field.label, field) for field in fields]

    def on_change(self, field: Field) -> None:
        self.table.roster.set(field.key, self.values[field.key])
        self.power.light()
        self.table.seat.refresh()
