"""What the set-up and Fix share: a roll's inputs, paying for them, and what a point would buy."""

from ... import const
from ...rules.system import ONE_ROLL
from ..drawing.canvas import fitting, text
from ..drawing.words import percent
from .picker import PickingStrip

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from ...rules.system import Setup, Steps
    from ..kit.background import Task
    from ..kit.field import Field

TURN_MS = 1500  # for each of the things that share one row


class PoolStrip(PickingStrip):
    listing = False  # row 5 names changes that are out of sight
    _refused = False

    def draw_about(self) -> None:
        self._refused = False
        super().draw_about()

    def draw_refusal(self, why: str) -> None:
        self._refused = True
        self.line(6 if self.listing else 5, text(why))

    def trial(self, field: "Field", value: "int | None") -> "Setup | None":
        """What has to be paid for is not paid for by giving up something else."""
        setup = super().trial(field, value)
        if setup and field.stuck and self.seat.system.inputs[field.key].lasts == ONE_ROLL:
            for one in self.seat.system.INPUTS:
                other = one.lasts == ONE_ROLL and one.name != field.key
                if other and setup[one.name] != self.values[one.name]:
                    return None
        return setup

    def tries(self, chance: "Callable[[Setup], Steps[tuple[int, int] | None]]") -> "Task":
        """The chance with other values of the picked field, over its explanation or the odds."""
        field, found, row = self.picked, [], 6 if self.listing else 5
        if not field.tries or self._refused:
            return
        yield 0  # the rest of the screen is sent first
        for words, value in field.tries(self.values):
            setup = self.trial(field, value)
            try:
                odds = (yield from chance(setup)) if setup else None
            except MemoryError:  # the explanation stays
                return
            if odds:
                found.append((odds[0] * 10000 // odds[1], words, percent(*odds)))
            yield
        if found and field.best:
            _, words, figure = max(found, key=lambda one: one[0])
            self.line(row, text("Best %s: %s" % (figure, words)))
        elif found:
            self.line(row, fitting(["%s %s" % one[1:] for one in found], 128))
