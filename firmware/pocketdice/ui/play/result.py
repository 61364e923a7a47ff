"""Rolling, and the screen that shows the result."""

from ... import const
from ...entry import DECLINE
from ...keys import DOWN, LEFT, RIGHT, UP, A, B
from ..drawing.canvas import (
    ABOVE,
    BACK,
    BELOW,
    ON,
    PRESS_A,
    PRESS_B,
    bold,
    centre,
    ends,
    small,
    text,
)
from ..drawing.words import beside, fit
from ..games import counter_label, mine, state
from .view import View, captions

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ...game.character import Character
    from ...game.past import Roll
    from ...game.table import Table
    from ..kit.background import Task
    from ..kit.screen import Screens


def show_last(screens: "Screens", table: "Table") -> None:
    """Go to the last roll if it is this player's, or else home."""
    roll = table.last_roll()
    screens.home(Result(screens, table, roll) if roll else None)


def offer(who: "Character | None", roll: "Roll") -> str:
    return who.rules.offer(who.sheet, roll.before, roll.outcome) if who else ""


class Result(View):
    playing = True
    play: "Roll"
    tumbling = False
    _just_rolled = False  # the last press made this roll
    _draft: "Result | None" = None  # the next roll, drawn in a frame of its own

    def __init__(self, screens: "Screens", table: "Table", earlier: "Roll | None" = None) -> None:
        """`earlier` is a roll to go back to. The set-up may have moved on since."""
        super().__init__(screens, table)
        self.earlier = bool(earlier)
        if earlier:
            self.play = earlier

    def roll(self) -> None:
        screens, table = self.screens, self.table
        if not self._can_roll():
            return
        self.earlier, self._just_rolled = False, True
        self.tumbling = bool(table.roster.settings["tumble"])
        draft, self._draft = self._draft, None
        if not (draft and table.is_upcoming(draft.play)) or self.tumbling:
            self.play = table.roll()
            screens.home(self)
            return
        try:
            self.frame[:] = draft.frame
            screens.show(1, 3)
            screens.show()
        finally:  # a roll that was seen is logged, even if Ctrl-C arrives just now
            self.play = table.roll()
        screens.end_gesture()
        if self.play.entry.saved == draft.play.entry.saved:
            self.start(self._look_ahead())
        else:
            self.draw()

    def _can_roll(self) -> bool:
        """If not, another screen now says why."""
        screens, table = self.screens, self.table
        if table.ledger.waiting:
            from ..menus.waiting import Waiting

            screens.open(Waiting(screens, table))
            return False
        if not table.cup.rng.ready():
            from .no_noise import NoNoise

            screens.open(NoNoise(screens, table.cup.rng))
            return False
        if self.earlier and table.seat.moved_on:
            if self.play.entry.what not in table.seat.choices:  # it has left the sheet
                screens.home()
                return False
            self._set_up_again()
        return True

    def _set_up_again(self) -> None:
        """As it was rolled. Of what a fix changed, only the kept values hold for another roll."""
        fixes, entry = self.play.earlier, self.play.entry
        self.table.repeat(fixes[0][0] if fixes else entry)
        if fixes:
            from ...game.corrections import carry_over

            carry_over(self.table, self.play, fixes[0][0])

    def _look_ahead(self) -> "Task":
        """Draw the whole of the next result, out of sight."""
        yield 0  # this roll is sent and stored first
        if self.table.cup.rng.stock and not (self.earlier or self.table.ledger.waiting):
            draft = Result(self.screens, self.table)
            try:
                draft.frame = bytearray(1024)
            except MemoryError:  # the next result is drawn when it is asked for
                return
            draft.play = self.table.upcoming(self.table.seat)
            for part in draft._draw_score, draft._draw_dice_and_hint, draft._draw_words:
                yield
                part()
            self._draft = draft

    def _land(self) -> None:
        self.tumbling = False
        self.screens.change()

    def draw(self) -> None:
        self._draft = None
        if self.tumbling:
            from .tumble import tumble

            self.start(tumble(self, self._land))
            return
        self._draw_score()
        self.screens.show(1, 3)
        self._draw_dice_and_hint()
        self._draw_words()
        self.start(self._look_ahead())

    def _draw_score(self) -> None:
        self.draw_score(self.play.entry, self.play.outcome, self.play.number)

    def _draw_dice_and_hint(self) -> None:
        if not self.draw_dice(self.play.entry, self.play.outcome):
            self.put(7, 0, self._hint())

    def _draw_words(self) -> None:
        roll, who = self.play, self.table.seat.character
        self.draw_heading(roll.entry, roll.number)
        if roll.booked:
            self.line(4, self._booking())
        else:
            facts = state(who, roll.entry.counters, roll.entry.counter)
            facts = mine(facts) if roll.entry.target.id else facts
            self.line(4, *beside(captions(roll.entry, roll.outcome), facts))

    def _booking(self) -> bytes:
        """How the roll's victim stands."""
        change = self.play.booked[-1]
        victim, at = self.table.target(change.entry.who.id), change.entry.counter
        if not victim or change.entry.kind == DECLINE:
            return text("The blow was declined")
        before, now = change.before, victim.counters
        changed = [n for n in [at] + list(range(len(now))) if before[n] != now[n]]
        if victim.system.COUNTERS[at].left and victim.defeated(at):
            words = bold(" is defeated")
        elif not changed:
            words = text(" is as before")
        else:
            at = changed[0]
            before, now = victim.shown(at, before), victim.shown(at)
            words = text(" ") + small(counter_label(victim, at)) + text(" %d to %d" % (before, now))
        return fit(victim.name, 128 - len(words), self.table.company) + words

    def _waits(self) -> bool:
        return self.play.entry.amount > 0 and not self.play.booked

    def _has_felled(self) -> bool:
        """Whether its blow has left nobody to strike again."""
        entry = self.play.entry
        victim = self.table.target(entry.target.id) if entry.amount and self.play.booked else None
        return bool(victim and victim.defeated(entry.counter))

    def _effect(self) -> "int | None":
        seat, roll = self.table.seat, self.play
        if not seat.character or not seat.character.conflict.EFFECTS:
            return None
        return seat.character.conflict.effect(roll.choice, roll.entry.setup, roll.outcome)

    def _hint(self) -> bytes:
        if self._waits():
            middle = [PRESS_A + " apply", PRESS_B + " later"]
        elif not self.play.entry.saved:
            return ends(small("Log full: make room in Device"))
        elif self.screens.warning:
            return ends(small(PRESS_A + " again"), bold(self.screens.warning))
        else:
            middle = [
                PRESS_A + (" retarget" if self._has_felled() else " again"),
                BELOW + " next turn" if self.table.scene else PRESS_B + " back",
            ]
            if self._effect() is not None:
                middle[0 if self.table.scene else 1] = ABOVE + " apply"
        word = offer(self.table.seat.character, self.play) or "fix"
        left, right = small(BACK + "undo"), small(word + ON)
        room, words = 128 - len(left) - len(right), " ".join(middle)
        if len(small(words)) > room - 4:
            words = words.replace(" turn", "")
        return left + centre(small(words), room) + right

    def _retake(self) -> "Task":
        yield 0  # Fix is freed first
        from ..menus.hit import Struck

        self.screens.open(Struck(self.screens, self.table, self.play))

    def takes_second_tap(self, key: int) -> bool:
        """A may apply a blow at once, or roll again where there is no target."""
        again = self._just_rolled and not self.play.entry.target.id
        return key == B or (key == A and (again or self._waits()))

    def press(self, key: int, repeat: bool) -> None:
        screens, table = self.screens, self.table
        if repeat:
            return  # the pad key was held before the roll
        self._just_rolled = False
        if key != A:
            self._draft = None  # the screen that opens needs its room
        if self.tumbling:
            self._land()
        elif key == A and self._waits():
            from ..menus.hit import Struck

            screens.open(Struck(screens, table))
        elif key == A and self._has_felled():
            screens.home()
        elif key == A:
            self.roll()
        elif key == RIGHT:
            from .fix import Fix

            screens.open(
                Fix(
                    screens,
                    table,
                    self.play,
                    bool(offer(table.seat.character, self.play)),
                    self._retake,
                )
            )
        elif key == LEFT:
            from .undo import Undo

            screens.open(Undo(screens, table, lambda: show_last(screens, table)))
        elif key == DOWN and table.scene:
            from .turns import advance

            advance(screens, table)
        elif key == UP and (amount := self._effect()) is not None:
            from ..menus.use import Use

            screens.open(Use(screens, table, self.play, amount))
        else:
            screens.home()
            if key != B and not table.ledger.waiting:
                screens.afterwards = lambda: screens.top.press(key, False)
