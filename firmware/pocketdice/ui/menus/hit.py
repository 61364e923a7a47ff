"""A character takes a blow, and chooses how: from a roll made here, or from one called out."""

from ... import const
from ...entry import BLOW
from ...game import blows
from ...keys import A, B
from ..drawing.canvas import PRESS_A, PRESS_B, bold, small, text
from ..drawing.words import beside, fit
from ..games import hits_of, state
from ..kit.strip import Strip

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...game.character import Character
    from ...game.past import Roll
    from ...game.plan import Plan
    from ...game.table import Table
    from ..kit.field import Field, Values
    from ..kit.screen import Screens


class Hit(Strip):
    """A subclass sets the three below, and says what the values come to."""

    victim: "Character"
    counter: int
    before: "list[int]"  # the victim's counters
    hint = "%s take it  %s cancel" % (PRESS_A, PRESS_B)

    def __init__(
        self, screens: "Screens", table: "Table", values: "Values", fields: "Sequence[Field]"
    ) -> None:
        self.table = table
        super().__init__(screens, table.seat, values, self.with_absorbers(values, fields))

    def with_absorbers(self, values: "Values", fields: "Sequence[Field]") -> "list[Field]":
        absorbers = hits_of(self.victim.system).absorbers(self.victim, self.before, self.counter)
        for field in absorbers:
            values.setdefault(field.key, 0)
        return list(fields) + absorbers

    def amount(self, values: "Values") -> int:
        raise NotImplementedError

    def plan(self) -> "Plan":
        raise NotImplementedError

    def preview(self, changes: "Values") -> "Values":
        victim, values = self.victim, dict(self.values, **changes)
        dealt = self.counter, self.amount(values)
        return dict(
            values, **victim.conflict.useful(victim.sheet, self.before, *dealt, wanted=values)
        )

    def draw_title(self) -> None:
        harm = self.victim.system.COUNTERS[self.counter].key
        words = text(" takes ") + bold(str(self.amount(self.values))) + text(" " + harm)
        self.line(0, fit(self.victim.name, 128 - len(words), self.table.company) + words)
        self.line(7, small(self.hint))

    def draw_outcome(self) -> None:
        """What changes comes first, so that it is never left out."""
        before = state(self.victim, self.before, self.counter)
        after = state(self.victim, self.plan().counters(self.victim), self.counter)
        changed = [fact for fact in after[1:] if fact not in before]
        after = after[:1] + changed + [fact for fact in after[1:] if fact in before]
        self.line(1, *beside([text("Before")], before))
        self.line(6, *beside([text("After")], after))

    def on_accept(self) -> None:
        plan = self.plan()
        if plan.counters(self.victim) != self.victim.counters:
            plan.store()
        self.leave()

    def leave(self) -> None:
        self.screens.back()


class Struck(Hit):
    """The victim of the blow that is waiting, or of one that is booked for `roll`."""

    def __init__(self, screens: "Screens", table: "Table", roll: "Roll | None" = None) -> None:
        booked, waiting = roll.booked[0] if roll else None, table.ledger.waiting
        blow = booked.entry if booked else waiting
        victim = table.target(waiting.victim if waiting else roll.entry.target.id if roll else 0)
        assert blow and victim
        self.roll = roll
        self.victim = victim
        self.counter, self.dealt = blow.counter, blow.amount
        self.before = booked.before if booked else victim.counters
        self.hint = "%s take it  %s %s" % (
            PRESS_A,
            PRESS_B,
            "leave as it was" if booked else "later",
        )
        super().__init__(screens, table, dict(booked and booked.taken or {}), ())

    def amount(self, values: "Values") -> int:
        return self.dealt

    def plan(self) -> "Plan":
        if self.roll:
            return blows.retake(self.table, self.roll, self.victim, self.values)
        return blows.settle(self.table, BLOW, self.victim, self.values)

    def takes_second_tap(self, key: int) -> bool:
        return key in (A, B)

    def on_accept(self) -> None:
        if self.roll:
            super().on_accept()
        else:  # even a blow that changes nothing has to stop waiting
            self.plan().store()
            self.leave()


class Called(Hit):
    """The holder, hit by someone who is not on the device."""

    def __init__(self, screens: "Screens", table: "Table", counter: int) -> None:
        assert table.seat.character
        self.victim = victim = table.seat.character
        self.counter = counter
        self.before = victim.counters
        super().__init__(screens, table, *hits_of(victim.system).ask(victim, counter))

    def amount(self, values: "Values") -> int:
        return hits_of(self.victim.system).amount(values)

    def plan(self) -> "Plan":
        dealt = self.counter, self.amount(self.values)
        return blows.called(self.table, self.victim, dealt, self.values)

    def leave(self) -> None:
        self.screens.home()
