"""Fixing the last roll: anything about it can change, as long as the dice that were seen stand."""

from ... import const
from ...game import corrections
from ...game.forecast import chance_after, known_dice
from ...game.sheet import build
from ..drawing.canvas import ON, PRESS_A, PRESS_B, bold, small, text
from ..drawing.words import beside, both, brief, fit, heading, percent
from ..games import look_of, state
from ..kit.field import Field, round_from
from .pool_strip import TURN_MS, PoolStrip

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from ...game.character import Character
    from ...game.past import Roll
    from ...game.plan import Plan
    from ...game.table import Table
    from ...rules.system import Outcome, Setup, Steps
    from ..kit.background import Task
    from ..kit.screen import Screens

_WHOM = const("Whom it was meant for")


class Fix(PoolStrip):
    """Edits a copy of the roll's set-up. Nothing is spent or logged until A."""

    def __init__(
        self,
        screens: "Screens",
        table: "Table",
        roll: "Roll",
        offered: bool,
        retake: "Callable[[], Task]",
    ) -> None:
        """It opens on the last field if that was `offered`, or else on a Difficulty.

        `retake` lets the victim choose again how to take a blow that has changed.
        """
        self.retake = retake
        entry, system = roll.entry, roll.entry.system
        self.table = table
        self.play = roll
        self.thrown = [system.dice(entry.setup, entry.throws, at) for at in range(system.GROUPS)]
        self.wanted = entry.setup  # the values as they were asked for, even those that are now void
        self.victim, self.answer = table.target(entry.target.id), entry.answer
        self.target = Field("Target", None, width=0, get=self._target_name, turn=self._turn_target)
        self.target.about = _WHOM
        fields = [self.target] + list(look_of(system).fixable(entry))
        super().__init__(screens, table.seat, entry.setup.copy(), fields)
        own = [field for field in self.fields if field is not self.target]
        typed = [one for one in own if not self.victim and system.inputs[one.key].theirs]
        if own:
            self.picked = own[-1] if offered else (typed + own)[0]

    def applies(self, field: Field) -> object:
        who = self.seat.character
        if field is self.target:
            return who and who.conflict.takes_target(self.values) and self.table.rivals()
        return not (field.key == "action" and self.victim) and super().applies(field)

    def is_changed(self, field: Field) -> bool:
        return field.value(self.values) != field.value(self.play.entry.setup)

    def _asked(self, changes: "Setup") -> "Setup":
        """The values asked for so far, with these changes.

        Another kind of roll brings its own damage, technique and dice. Dice added by hand stay.
        """
        asked, who, system = dict(self.wanted, **changes), self.seat.character, self.seat.system
        own = self._own_for(changes["action"]) if "action" in changes else {}
        for name, more in who.rules.BY_HAND.items() if who and self.play.choice else ():
            if own:
                asked[name] = system.inputs[name].within(own[name] - own[more] + asked[more])
            else:
                asked[more] += asked[name] - self.wanted[name]
        for one in system.INPUTS if own else ():
            if (one.shapes or one.per_kind) and not one.theirs and one.name != "action":
                asked[one.name] = own[one.name]
        return asked

    def set(self, changes: "Setup") -> None:
        super().set(changes)
        self.wanted = self._asked(changes)

    def preview(self, changes: "Setup") -> "Setup | None":
        entry, who, system = self.play.entry, self.seat.character, self.seat.system
        setup = self._asked(changes)
        if who:
            self._afford(who, setup)
        system.settle(setup)
        system.refit(setup, entry.setup, entry.throws)
        for group, seen in enumerate(self.thrown):
            if system.dice(setup, entry.throws, group)[: len(seen)] != seen:
                return None
        return setup

    def _afford(self, who: "Character", setup: "Setup") -> None:
        """What was paid for at the roll stands, even if the sheet has changed since."""
        rolled, today = self.play.entry.setup, self.play.entry.setup.copy()
        who.rules.afford(who.sheet, self.play.before, today)
        paid = {
            name: value for name, value in rolled.items() if today[name] != value == setup[name]
        }
        who.rules.afford(who.sheet, self.play.before, setup)
        setup.update(paid)

    def _own_for(self, action: int) -> "Setup":
        """Where a kind of roll gets its damage, technique and dice: the roll, or the sheet."""
        entry, who = self.play.entry, self.seat.character
        if not who or action == entry.setup["action"] or entry.what not in self.seat.choices:
            return entry.setup
        inputs = build(who.rules, who.sheet, entry.what, {"action": action})[1]
        return dict(who.system.usual, **inputs)

    def refusal(self, way: int, ahead: "list[int | None]") -> str:
        if ahead and not self.preview(self.picked.changes(ahead[0])):
            return "Dice that were seen stand"
        return super().refusal(way, ahead)

    def _target_name(self, _: object = None) -> str:
        return self.victim.name if self.victim else "no target"

    def _turn_target(self, way: int) -> None:
        """The first target has the numbers that were rolled against, and any other their own.

        What they use goes on to another target only if the player picked it.
        """
        entry, table, choice = self.play.entry, self.table, self.play.choice
        numbers = table.rivals()
        if entry.target.id not in numbers:
            numbers.insert(0, entry.target.id)
        usual, brought = self.victim.meet(choice, self.values) if self.victim else ("", ())
        picked = "" if self.answer == usual else self.answer
        self.target.about = _WHOM
        for number in round_from(numbers, self.victim.id if self.victim else 0, way):
            victim, answer = table.target(number), entry.answer
            theirs = {name: entry.setup[name] for name in brought}
            if victim and number != entry.target.id:
                counter = victim.conflict.harms(self.values)
                if counter is not None and victim.defeated(counter):
                    self.target.about = "The defeated are left out"
                    continue
                answer, theirs = victim.meet(choice, self.values, picked)
            if self.preview(theirs):
                self.victim, self.answer = victim, answer
                self.set(theirs)
                return
            self.target.about = "A weaker target needs Undo"

    def _plan(self, face: int) -> "tuple[Plan, Outcome]":
        """The fix, if any more dice were to show their first face, or with -1 their last."""
        aim = self.victim, self.answer
        return corrections.fix(
            self.table, self.play, self.values, aim, lambda dice: [die[face] for die in dice]
        )

    def _is_certain(self) -> bool:
        return known_dice(self.seat.system, self.values, self.play.seen)[1]

    def draw_title(self) -> None:
        who, company = self.seat.character, self.table.company
        if who and self.target in self.fields:
            joint = " vs " + ON if self.picked is self.target else " vs "
            title = bold("Fix ")
            self.line(
                0, title + both(who.name, joint, self._target_name(), 128 - len(title), company)
            )
        else:
            number = small("#%d" % self.play.number)
            title = "Fix %s's roll" % brief(who.name, 56, company) if who else "Fix the roll"
            self.line(0, heading(title, 125 - len(number)), number)
        self.line(7, small("%s fix it  %s cancel" % (PRESS_A, PRESS_B)))

    def draw_outcome(self) -> None:
        certain, (plan, outcome) = self._is_certain(), self._plan(0)
        if certain:
            word, detail = self.seat.system.verdict(self.values, outcome)
            verdict = bold("%d %s" % (outcome["total"], word))
            self.line(6, verdict, fit(detail, 125 - len(verdict)))
        else:
            self.line(6, text("More dice will be thrown"))
        rows = self._after(plan, plan if certain else self._plan(-1)[0])
        self.line(1, *rows[0])
        self.start(self._odds(certain, rows))

    def _after(self, worst: "Plan", best: "Plan") -> "list[tuple[bytes, bytes]]":
        """A row for each character whom the fix changes, whatever dice are to come."""
        rows, first = [], [self.seat.id, self.victim.id if self.victim else 0]
        others = [number for number in sorted(worst.after) if number not in first]
        for who in filter(None, map(worst.character, first + others)):
            each = zip(worst.counters(who), best.counters(who), who.counters)
            counters = [low if low == high else now for low, high, now in each]
            if counters != who.counters:
                now, facts = state(who), state(who, counters, self.play.entry.counter)
                name = text("Leaves ") + fit(who.name, 42, self.table.company)
                rows.append(beside([name], [fact for fact in facts if fact not in now] or facts))
        return rows or [(b"", b"")]

    def _chance(self, setup: "Setup") -> "Steps[tuple[int, int] | None]":
        return chance_after(self.seat.system, setup, self.play.seen)

    def _odds(self, certain: bool, rows: "list[tuple[bytes, bytes]]") -> "Task":
        try:
            chance = None if certain else (yield from self._chance(self.values))
        except MemoryError:  # the largest sums need more room than fixing does
            return
        if chance:
            self.line(6, text("Chance with added dice"), bold(percent(*chance)))
        yield from self.tries(self._chance)
        while len(rows) > 1:  # they take turns
            yield TURN_MS
            rows = rows[1:] + rows[:1]
            self.line(1, *rows[0])

    def on_accept(self) -> None:
        screens, table, roll, rng = self.screens, self.table, self.play, self.table.cup.rng
        entry, booked = roll.entry, roll.booked
        if (self.values, self.victim.id if self.victim else 0) != (entry.setup, entry.target.id):
            if not self._is_certain():
                if not rng.ready():
                    from .no_noise import NoNoise

                    screens.open(NoNoise(screens, rng))
                    return
                rng.start_roll()
            plan, _ = corrections.fix(
                table, roll, self.values, (self.victim, self.answer), rng.draw
            )
            plan.store()
        screens.back()
        if roll.booked is not booked and roll.entry.amount and roll.booked and roll.booked[0].taken:
            self.start(self.retake())
