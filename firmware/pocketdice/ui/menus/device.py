"""The device about itself: its problems, the noise source and the log."""

from ... import VERSION, const
from ...store.journal import FULL
from ..kit.dialogs import Message
from ..kit.menu import Menu, row

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ...game.table import Table
    from ...status import Status
    from ..kit.menu import Row
    from ..kit.screen import Screen, Screens


class Device(Menu):
    heading = "Device"

    def __init__(self, screens: "Screens", table: "Table", status: "Status") -> None:
        super().__init__(screens, table)
        self.journal = table.journal
        self.rng = table.cup.rng
        self.status = status

    def build(self) -> "list[Row]":
        noise, log = self.rng.status(), self.journal.status()
        problems, millivolts = self.journal.problems, self.status.power.millivolts
        self.status.acknowledged = len(problems)
        rows = [row(problem, "", self._problem) for problem in problems]
        if self.journal.level == FULL:
            rows.append(row("Drop oldest rolls", "", self._drop))
        return rows + [
            row("Face counts", "", self._face_counts),
            row("Self-test", "", self._self_test),
            row("Noise source", noise["failure"] or "healthy"),
            row("Samples tested", str(noise["samples"])),
            row("Ones among them", "%d%%" % noise["ones"]),
            row("Noise failures", str(noise["failures"])),
            row("Rolls so far", str(log["number"])),
            row("Room for about", str(log["rolls_left"])),
            row("Game", str(log["game"])),
            row("Battery", "%d.%02d V" % divmod(millivolts // 10, 100) if millivolts else "-"),
            row("Version", VERSION),
        ]

    def _problem(self) -> "Screen":
        return Message(self.screens, "Problem", self.rows[self.at].label)

    def _drop(self) -> "Screen":
        from .hold import Hold

        def drop() -> None:
            self.journal.drop_oldest()
            self.screens.home()

        body = "Pull the log over USB, or lose its oldest few hundred rolls to make room."
        return Hold(self.screens, "The log is full", body, drop)

    def _face_counts(self) -> "Screen":
        from .face_counts import FaceCounts

        return FaceCounts(self.screens, self.journal)

    def _self_test(self) -> "Screen":
        from .self_test import SelfTest

        return SelfTest(self.screens)
