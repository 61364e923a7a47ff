"""Using a spell or a Healing test on someone."""

from ... import const
from ...game import blows
from ..drawing.canvas import ON, PRESS_A, PRESS_B, UP_DOWN, bold, small, text
from ..drawing.words import fit
from ..kit.field import Field, round_from
from .hit import Hit

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ...game.past import Roll
    from ...game.plan import Plan
    from ...game.table import Table
    from ...rules.conflict import Effect
    from ..kit.field import Values
    from ..kit.screen import Screens


class Use(Hit):
    """Until the player says otherwise it heals, or where the game has it so, harms a foe."""

    _decided = False

    def __init__(self, screens: "Screens", table: "Table", roll: "Roll", amount: int) -> None:
        assert table.seat.character
        self.roll = roll
        self.roller = who = table.seat.character
        self.effects = who.conflict.EFFECTS
        self.whom = Field("Whom", None, width=0, get=lambda _: self.victim.name, turn=self._turn)
        self.whom.about = UP_DOWN + " picks whom it is for"
        names = [effect.name for effect in self.effects]
        self.own = [
            self.whom,
            Field("Amount", "amount", 0, 99, about="The table decides"),
            Field("Effect", "effect", 0, len(names) - 1, names=names, width=46),
        ]
        self.victim, self.counter, self.before = who, 0, who.counters
        super().__init__(screens, table, {"amount": amount, "effect": 0}, self.own)
        self._aim(roll.entry.target.id or who.id)

    def _aim(self, number: int) -> None:
        victim = self.victim = self.table.target(number) or self.roller
        self.before = victim.counters
        heals = victim.sheet["gm"] == self.roller.sheet["gm"] or not victim.conflict.HARMS_FOES
        suited = [at for at, effect in enumerate(self.effects) if effect.heals == heals]
        super().set({"effect": suited[0]} if suited and not self._decided else {})
        self._follow_effect()

    def _turn(self, way: int) -> None:
        """Down goes through the other side, and up through the roller's own."""
        numbers = [self.roller.id] + self.table.rivals()
        self._aim(round_from(numbers, self.victim.id, way)[0])

    def _effect(self) -> "Effect":
        return self.effects[int(self.values["effect"])]

    def _follow_effect(self) -> None:
        effect = self._effect()
        self.counter = effect.counter
        self.all = self.own if effect.heals else self.with_absorbers(self.values, self.own)

    def set(self, changes: "Values") -> None:
        super().set(changes)
        if "effect" in changes:
            self._decided = True
            self._follow_effect()

    def amount(self, values: "Values") -> int:
        return values["amount"]

    def plan(self) -> "Plan":
        effect, amount = self._effect(), self.values["amount"]
        return blows.use(self.table, self.roll, self.victim, effect, amount, self.values)

    def on_accept(self) -> None:
        if self.plan().counters(self.victim) == self.victim.counters:
            self.draw_refusal("That would change nothing")
        else:
            super().on_accept()

    def draw_title(self) -> None:
        verb = "heal" if self._effect().heals else "harm"
        title = bold("Use it on ") + (text(ON) if self.picked is self.whom else b"")
        self.line(0, title + fit(self.victim.name, 128 - len(title), self.table.company))
        self.line(7, small("%s %s them  %s cancel" % (PRESS_A, verb, PRESS_B)))
