"""The home screen: set a roll up, see its chance, and roll it."""

from ... import const
from ...rules.system import GIVEN, KEPT
from ..drawing.canvas import text
from ..drawing.words import brief, labelled
from ..games import look_of
from ..kit.field import Field, round_from
from . import setup_rows as rows
from .picker import ROLL
from .pool_strip import TURN_MS, PoolStrip

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from ...game.table import Table
    from ...rules.sheet import Facts
    from ...rules.system import Setup as Inputs
    from ...rules.system import Steps
    from ..kit.background import Task
    from ..kit.screen import Screen, Screens

_NO_TARGET = const("no target")
_ROOM = const(116)  # for facts in a row that ends with the sign for more


class Setup(PoolStrip):
    """A character has two more fields, above the strip: the target, and which roll this is."""

    playing = True

    def __init__(self, screens: "Screens", table: "Table", menu: "Callable[[], Screen]") -> None:
        seat = table.seat
        self.table = table
        self.menu = menu
        self.look = look_of(seat.system)
        self.target = Field(
            "Target",
            None,
            width=0,
            get=self._target_name,
            turn=self._turn_target,
            when=self._can_aim,
        )
        self.roll = Field(ROLL, None, width=0, get=lambda _: seat.what)
        self.answer = Field(
            "They use",
            None,
            width=66,
            get=lambda _: brief(seat.answer.split(": ")[-1], 56),
            turn=self._turn_answer,
            about=self._about_answer,
            when=lambda _, seat: seat.answer,
        )
        fields = list(self.look.fields())
        if seat.character:
            fields = [self.target, self.roll, self.answer] + fields
        super().__init__(screens, seat, seat.setup, fields)
        if not seat.character:
            self.picked = ([one for one in fields if one.key == self.look.FIRST] + fields)[0]
        elif self._needs_target():
            self.picked = self.target
        else:
            self.picked = self.roll

    # Drawing

    def draw(self) -> None:
        seat = self.seat
        if seat.opponent and not seat.moved_on and seat.opponent.defeated(rows.stake(seat)):
            self.picked = self.target  # the last roll has felled them
        super().draw()

    def _state(self) -> object:
        """All that the odds and the roll's facts depend on."""
        seat = self.seat
        sides = [(one.sheet, one.counters) for one in (seat.character, seat.opponent) if one]
        return self.values.copy(), seat.what, sides

    def draw_title(self) -> None:
        seat, who = self.seat, self.seat.character
        self.draw_names(self._target_name() if self.target in self.fields else "")
        picked = self.picked is self.roll and not self.browsing
        state = self._roll_and_kind() + (self.look.summary(self.values), picked)
        if not self.reuse(1, state):
            self.keep(1, state, *rows.roll_row(*state, company=lambda: seat.choices))
        hint = self.screens.warning, self.browsing, bool(self.table.ledger.waiting)
        state = hint, who and (who.sheet, who.counters), rows.stake(seat), not seat.opponent
        if not self.reuse(7, state):
            self.keep(7, state, *rows.hint_row(seat, *hint))

    def draw_names(self, target: str) -> None:
        name = self.seat.character.name if self.seat.character else self.seat.system.TITLE
        state = name, target, self.picked is self.target, self.screens.charge
        if not self.reuse(0, state):
            self.keep(0, state, *rows.names_row(*state, company=self.table.company))

    def is_changed(self, field: Field) -> bool:
        """Whether it differs from what the sheets would give."""
        if field.turn:
            return field is self.answer and self.seat.answer == self.seat.picked_answer
        changed = self.seat.changed
        for name in field.changes(0) if changed and field.key else ():
            if changed.get(name, KEPT) not in (KEPT, GIVEN):
                return True
        return False

    def _unseen(self) -> "list[Field]":
        """The fields that neither the strip nor the rows above it show."""
        page = () if self.browsing else self.page()
        named = not self.seat.what or self._roll_and_kind()[1]
        unseen = [field for field in self.fields if field not in page and field.width]
        return [field for field in unseen if not (named and field.key == "action")]

    def _unseen_changes(self) -> "Facts":
        if not (self.seat.changed or self.seat.picked_answer):
            return []
        return [self._fact(field) for field in self._unseen() if self._is_listed(field)]

    def _is_listed(self, field: Field) -> bool:
        """So is a number that was typed for a foe, unless the odds show it."""
        return self.is_changed(field) or (field.in_force and field.key in self.seat.changed)

    def draw_about(self) -> None:
        """The player's changes that are out of sight matter more than any explanation."""
        facts = self._unseen_changes()
        super().draw_about()
        self.listing = bool(facts)
        if self.picked is self.roll and len(labelled(facts, 999)) <= _ROOM:
            facts += self._usual_facts([one for one in self._unseen() if not self._is_listed(one)])
        elif self.picked is self.target and not facts:
            self.line(5, *rows.target_row(self.seat))
        if facts and not self.reuse(5, facts):
            self.keep(5, facts, labelled(facts, 128))

    def _fact(self, field: Field) -> "tuple[str, object]":
        """A value such as Attack or Disadvantage needs no label, and a Yes needs only its label."""
        value = field.text(self.values)
        wide = len(labelled([(field.label, value)], 999)) > _ROOM
        if wide and field.label.startswith("Their"):
            return "They are", value
        if field.key == "action" or field.label in field.names or wide:
            return "", value
        return ("", field.label) if value == "Yes" else (field.label, value)

    def _usual_facts(self, unseen: "list[Field]") -> "Facts":
        """What else bears on the roll: values that the pool does not show, and the sheet's part."""
        seat, values, scene = self.seat, self.values, self.table.scene
        assert seat.character
        listed = [field for field in unseen if field.key == "action"]
        listed += [field for field in unseen if field.in_force]
        facts = [self._fact(one) for one in listed if values[one.key] != seat.system.usual[one.key]]
        facts += seat.character.rules.about(seat.character.sheet, seat.choice, values)
        return (
            facts + [("Round", scene.round)] if scene and scene.round and len(facts) < 3 else facts
        )

    def draw_outcome(self) -> None:
        state = self._state()
        known = self.reuse(6, state)
        if not known:
            self.line(6)  # the last pool's odds must not stay up during a long sum
        self.start(self._odds(state, known))

    def _odds(self, state: object, known: bool) -> "Task":
        if not known:
            try:
                self.keep(6, state, *(yield from rows.odds_row(self.seat)))
            except MemoryError:  # the largest sums need 4 kB in one piece, which rolling does not
                self.line(6, text("Too large for odds just now"))
                return
        yield from self.tries(self._chance)
        yield 0
        while self.table.roster.step():  # just after power-on: is there anyone to aim at?
            yield 0
        if not self.browsing and self.target not in self.fields and self._can_aim():
            self.refresh()
            self.draw_title()
            self.draw_strip()
        changes = self._unseen_changes()
        while len(labelled(changes, 999)) > 128:  # they take turns in their row
            yield TURN_MS
            changes = changes[1:] + changes[:1]
            self.line(5, labelled(changes, 128))

    def _chance(self, setup: "Inputs") -> "Steps[tuple[int, int] | None]":
        """Of success or, with nothing to beat, of the first total in the odds' row."""
        system = self.seat.system
        chance = yield from system.chance(setup)
        if chance:
            return chance
        total = yield from rows.typical(system, self.values)
        return (yield from system.distribution(setup)).at_least(total)

    def _roll_and_kind(self) -> "tuple[str, str]":
        """For the second row. The kind is there if it was changed, or for a quick roll's name."""
        what, kinds = self.seat.what, [field for field in self.fields if field.key == "action"]
        if not (kinds and (not what or "action" in self.seat.changed)):
            return what, ""
        kind = kinds[0].text(self.values)
        if not what:
            return kind, ""
        fits = rows.has_room_for_kind(what, kind, self.look.summary(self.values))
        return what, kind if fits else ""

    # Targets

    def _target_name(self, _: object = None) -> str:
        return self.seat.opponent.name if self.seat.opponent else _NO_TARGET

    def _can_aim(self, *_: object) -> bool:
        who = self.seat.character
        if not (who and who.conflict.takes_target(self.seat.setup)):
            return False
        return bool(
            self.seat.target or self.table.scene or self.table.roster.has_company(self.seat.id)
        )

    def _needs_target(self) -> bool:
        """In a scene, with nobody to aim at yet, or only someone who is defeated."""
        seat = self.seat
        if not (self.target in self.fields and seat.id in self.table.ledger.scene.order):
            return False
        return not seat.target or seat.target.defeated(rows.stake(seat))

    def _turn_target(self, way: int) -> None:
        """To the next target who is still standing, or to none."""
        seat, table = self.seat, self.table
        assert seat.character
        counter = seat.character.conflict.harms(seat.setup)
        for number in round_from([0] + table.rivals(), seat.opponent and seat.opponent.id, way):
            self.draw_names(table.roster.name_of(number) if number else _NO_TARGET)
            self.screens.show(0, 0)
            target = table.target(number)
            if not (target and counter is not None and target.defeated(counter)):
                seat.aim(target)
                break
        table.changed = True

    def _about_answer(self, setup: "Inputs") -> str:
        attacked = self.seat.target and setup.get("action") in self.seat.target.conflict.DEFENCES
        return "What they attack you with" if attacked else "What they oppose it with"

    def _turn_answer(self, way: int) -> None:
        seat = self.seat
        assert seat.target
        answers = seat.target.answers(seat.setup)
        present = seat.answer if seat.answer in answers else seat.answer.split(":")[0]
        seat.answer_with(round_from(answers, present, way)[0])
        self.table.changed = True

    # Presses

    def rolls(self) -> "tuple[list[str], str]":
        return self.seat.choices, self.seat.what

    def on_choose(self, what: str) -> None:
        self.seat.choose(what)
        self.table.changed = True

    def preview(self, changes: "Inputs") -> "Inputs":
        return self.seat.preview(changes)

    def set(self, changes: "Inputs") -> None:
        for name, value in changes.items():
            self.seat.set(name, value)
        self.table.changed = True

    def on_accept(self) -> None:
        from .result import Result

        Result(self.screens, self.table).roll()

    def on_cancel(self) -> None:
        self.screens.open(self.menu())
