"""A character's counters, which can be changed here, and the values derived from their sheet."""

from ... import const
from ...game.roster import COPY
from ..kit.dialogs import Message
from ..kit.field import Field, signed, switch
from ..kit.menu import Menu, row

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ...game.table import Table
    from ..kit.menu import Row
    from ..kit.screen import Screen, Screens


class Sheet(Menu):
    def __init__(self, screens: "Screens", table: "Table", at: int) -> None:
        """It opens on the counter `at`."""
        super().__init__(screens, table)
        assert table.seat.character
        self.who, self.at = table.seat.character, at

    def build(self) -> "list[Row]":
        who, rows = self.who, []
        self.heading, self.values = who.name, {}
        for at, (counter, limit) in enumerate(zip(who.system.COUNTERS, who.limits())):
            self.values[at] = who.shown(at)
            field = Field(counter.label, at, counter.least, limit)
            if counter.left:
                field.show = lambda value, limit=limit: "%d/%d" % (value, limit)
            elif counter.least:
                field.show = signed
            elif counter.most == 1:
                field = switch(counter.label, at)
            rows.append(row(counter.label, field))
        labels = [counter.label for counter in who.system.COUNTERS]
        derived = who.rules.derived(who.sheet["stats"])
        rows += [row(label, str(value)) for label, value in derived if label not in labels]
        if who.id < COPY and not who.sheet["gm"]:
            self.values["away"] = int(who.sheet["away"])
            rows.append(row("Away", switch("Away", "away")))
        return rows + [row("Edit the sheet", "", self._editor)] if who.id < COPY else rows

    def _editor(self) -> "Screen":
        from .editor import Editor

        return Editor(self.screens, self.table, self.who)

    def arrive(self) -> None:
        self._visit = object()  # whatever is done to a row before leaving it is undone as one
        super().arrive()

    def _set_away(self, away: bool) -> None:
        from ...game import cast
        from .hold import LEAVING, Hold

        screens, table, who, scene = self.screens, self.table, self.who, self.table.ledger.scene

        def leave() -> None:
            cast.set_away(table, who, True)
            screens.home()  # the turn, and with it the device, may have passed on

        if table.ledger.waiting:
            screens.open(
                Message(screens, "Not changed", "Apply or decline the waiting blow first.")
            )
        elif away and scene.order == [who.id]:
            screens.open(
                Message(screens, "Not changed", "End the scene first: nobody else is in it.")
            )
        elif away and scene.round and who.id in scene.order:
            screens.open(Hold(screens, "Go away?", LEAVING % who.name, leave))
        else:
            cast.set_away(table, who, away)

    def on_change(self, field: Field) -> None:
        who, at, value = self.who, field.key, self.values[field.key]
        if at == "away":
            self._set_away(bool(value))
            return
        counters = who.counters
        counters[at] = field.high - value if who.system.COUNTERS[at].left else value
        self.table.set_counters(who, counters, field.label, self._visit)
        for other, limit in zip(self.rows, who.limits()):
            other.value.high = limit  # a Destiny Point that is spent cannot also be burned
