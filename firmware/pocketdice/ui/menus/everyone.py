"""Everyone rolls: one test for a whole side, or the last roll against their passive results."""

from ... import const
from ...game import together
from ...game.past import Roll
from ...game.roster import COPY
from ...game.sheet import conflict_of, rules_of, system_of
from ..drawing.canvas import ON, PRESS_A, PRESS_B, UP_DOWN, bold, small, text
from ..drawing.words import both, fit
from ..games import look_of
from ..kit.dialogs import Message
from ..kit.field import Field
from ..play.picker import ROLL, PickingStrip
from ..play.turns import blow_waits

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ...game.table import Table
    from ..kit.field import Values
    from ..kit.screen import Screens

_PLAYERS, _FOES, _ALL_PLAYERS = "Players", "Foes", "All players"


class Everyone(PickingStrip):
    what = ""
    last: "Roll | None" = None  # a roll that passive results can meet

    def __init__(self, screens: "Screens", table: "Table") -> None:
        self.table = table
        self.system = system = system_of(table.game())
        self.sides = self._sides()
        names = [name for name, _ in self.sides]
        last = table.past[-1] if table.past else None
        if (
            isinstance(last, Roll)
            and last.entry.system is system
            and conflict_of(system).watcher("")
        ):
            self.last = last
        self.choices: list[str] = []  # read when the list is first opened
        self.what = rules_of(system).WATCH or self.rolls()[0][0]
        fields = [
            Field(ROLL, None, width=0, get=lambda _: self.what, about=UP_DOWN + " picks the roll")
        ]
        fields += look_of(system).difficulty()
        fields.append(
            Field("Who", "side", 0, len(names) - 1, names=names, width=44, about="Who rolls")
        )
        if self.last:
            fields.append(Field("How", "passive", 0, 1, names=("Rolled", "Passive"), width=44))
            fields[-1].about = "Passives face the last roll"
        super().__init__(screens, table.seat, dict(system.usual, side=0, passive=0), fields)

    def _sides(self) -> "list[tuple[str, list[int]]]":
        """The scene's two, and all the players if they are not the same."""
        roster, order = self.table.roster, self.table.ledger.scene.order
        players = roster.players(self.system.KEY)
        present = sorted([n for n in order if not roster.known(n).gm], key=roster.name_of)
        if not order:
            return [(_PLAYERS, players)]
        foes = sorted([n for n in order if roster.known(n).gm], key=roster.name_of)
        sides = [(_PLAYERS, present), (_FOES, foes)]
        return sides if present == players else sides + [(_ALL_PLAYERS, players)]

    def _side(self) -> "list[int]":
        return self.sides[self.values["side"]][1]

    def applies(self, field: Field) -> object:
        return not (field.key == "vs" and self.values["passive"])

    def rolls(self) -> "tuple[list[str], str]":
        """Whatever any of them can roll."""
        if not self.choices:
            numbers = {number % COPY for _, side in self.sides for number in side}
            found = set()
            numbers = numbers or self.table.roster.of_system(self.system.KEY)
            for member in filter(None, map(self.table.target, numbers)):
                found.update(member.rules.choices(member.sheet))
            self.choices = sorted(found)
        what = self.what or self.choices[0]
        return self.choices, what if what in self.choices else what.split(":")[0]

    def on_choose(self, what: str) -> None:
        self.what = what

    def set(self, changes: "Values") -> None:
        """Passive results start as those of the other side, in whatever usually meets the roll."""
        super().set(changes)
        if changes.get("passive") and self.last:
            self.what = conflict_of(self.system).watcher(self.last.choice)
            if self.table.scene:
                self.values["side"] = 0 if self.last.entry.who.gm else 1
        elif "passive" in changes:
            self.what = self.what.split(":")[0]

    def draw_title(self) -> None:
        passive = self.values["passive"]
        self.line(0, bold("Everyone's passive" if passive else "Everyone rolls"))
        mark = text(ON + " ") if self.picked.label == ROLL and not self.browsing else b""
        self.line(1, mark + fit(self.what, 128 - len(mark)))
        back = "set it up" if self.browsing else "back"
        self.line(
            7, small("%s %s  %s %s" % (PRESS_A, "compare" if passive else "roll", PRESS_B, back))
        )

    def draw_outcome(self) -> None:
        table, side = self.table, self._side()
        if self.values["passive"] and self.last:
            entry = self.last.entry
            roll = text("The last roll")
            if entry.who.id:
                roll = both(entry.who.name, "'s ", entry.what, 94, table.company)
            self.line(6, roll + text(" was %d" % entry.total))
        else:
            self.line(6, text("Characters: %d" % len(side) if side else "Nobody is on that side"))
        table.cup.expect(len(side))

    def on_accept(self) -> None:
        screens, table, side, vs = self.screens, self.table, self._side(), self.values.get("vs")
        if self.values["passive"] and self.last:
            from .everyone_list import Passives

            screens.open(Passives(screens, table, side, self.what, self.last.entry))
            return
        if blow_waits(screens, table):
            return
        if not table.cup.rng.ready(len(side)):
            from ..play.no_noise import NoNoise

            screens.open(NoNoise(screens, table.cup.rng))
        elif rolls := together.everyone(table, side, self.what, vs):
            from .everyone_list import Rolls

            screens.home(Rolls(screens, table, self.what, vs, rolls, side))
        else:
            screens.open(Message(screens, "Nobody rolls", "None of them can, or all are defeated."))
