"""Blades in the Dark on the screen."""

from ...rules.blades import SYSTEM
from ..kit.field import Field, switch
from .look import Look

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...entry import Entry


class BladesLook(Look):
    FIELDS = (
        Field("Dice", "dots", 0, 8, about="0 keeps the lower of two"),
        switch("Push", "push", about="+1d for 2 Stress", stuck="Too much Stress"),
    )

    def fixable(self, entry: "Entry") -> "list[Field]":
        """A push has to come before the roll."""
        return [self.FIELDS[0]]


LOOK = BladesLook(SYSTEM)
