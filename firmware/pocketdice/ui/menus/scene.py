"""Starting a scene, choosing who is in it, and ending it."""

from ... import const
from ...game import cast, scenes
from ...game.roster import COPY
from ...game.sheet import system_of
from ...rules.pool import RuleError
from ..drawing.canvas import PRESS_A
from ..kit.dialogs import Message, sentence
from ..kit.menu import Menu, row
from ..play import turns
from .hold import LEAVING, Hold

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from ...game.table import Table
    from ...rules.conflict import SceneKind
    from ..kit.menu import Row
    from ..kit.screen import Screen


class SceneMenu(Menu):
    """What the three lists of a scene share."""

    def onward(self) -> "list[Row]":
        """The row that begins the turns or places the latecomers, while one is needed."""
        screens, table, scene = self.screens, self.table, self.table.ledger.scene
        late = scene.round and scenes.latecomers(scene)
        table.cup.expect(len(late or ()) if scene.round else len(scene.order))
        if late:
            count = "%d new" % len(late)
            return [
                row("Roll initiative", count, lambda: turns.roll_initiative(screens, table, True))
            ]
        if scene.round:
            return []
        return [row(scenes.next_step(table), "", lambda: turns.go_on(screens, table))]

    def attempt(self, change: "Callable[[Table, int], None]", number: int) -> None:
        try:
            change(self.table, number)
        except RuleError as error:
            self.screens.open(Message(self.screens, "Not changed", sentence(str(error))))
        else:
            self.screens.redraw()


class Scene(SceneMenu):
    def build(self) -> "list[Row]":
        screens, table, scene = self.screens, self.table, self.table.scene
        if not scene:
            self.heading = "Start a scene"
            keys = table.roster.systems()
            keys = [table.seat.system.KEY] if table.seat.system.KEY in keys else keys
            rows = [self._starts(key, kind) for key in keys for kind in scenes.kinds(key)]
            return rows or [row("This game has no scenes")]
        self.heading = scene.name + (", round %d" % scene.round if scene.round else "")
        rows = [
            row("Turn order", "", self._order),
            row("Add foes", "", lambda: Foes(screens, table)),
            row("Who is in it", "", lambda: Cast(screens, table)),
        ]
        rows += self.onward()
        if scene.round and scenes.has_initiative(table):
            rows.append(row("New initiative for all", "", self._ask_for_initiative))
        return rows + [row("End the " + scene.name.lower(), "", self._ask_to_end)]

    def _starts(self, key: str, kind: "SceneKind") -> "Row":
        def start() -> None:
            cast.begin(self.table, key, kind)
            self.screens.home(Foes(self.screens, self.table))

        return row(kind.name, system_of(key).TITLE, start)

    def _order(self) -> "Screen":
        from .order import Order

        return Order(self.screens, self.table)

    def _ask_for_initiative(self) -> "Screen":
        screens, table = self.screens, self.table
        table.cup.expect(len(table.ledger.scene.order))
        body = "Everyone rolls, and a round begins in the new order. This cannot be undone."
        return Hold(screens, "New initiative?", body, lambda: turns.roll_initiative(screens, table))

    def _ask_to_end(self) -> "Screen | None":
        def end() -> None:
            cast.end(self.table)
            self.screens.home()

        if turns.blow_waits(self.screens, self.table):
            return None
        scene, body = self.table.ledger.scene, ""
        if member := next(scenes.members(self.table, scene.order), None):
            for at in member.scene_kind(scene.name).clears:
                counter = member.system.COUNTERS[at]
                body += counter.label + (" is restored. " if counter.left else " is cleared. ")
        body = (body or "Nobody heals. ") + "Copies of foes are removed. This cannot be undone."
        return Hold(self.screens, "End the %s?" % scene.name.lower(), body, end)


class Foes(SceneMenu):
    """The GM's characters. Each press of A adds a copy of one."""

    heading = "Add foes"
    at = 1

    def build(self) -> "list[Row]":
        screens, table, roster = self.screens, self.table, self.table.roster
        self.foes = [n for n in roster.of_system(table.game()) if roster.known(n).gm]
        rows = self.onward() or [row("Done", "", screens.home)]
        for foe in self.foes:
            count = len([n for n in table.ledger.scene.order if n % COPY == foe])
            copies = {0: "", 1: "1 copy"}.get(count, "%d copies" % count)
            rows.append(row(roster.name_of(foe), copies, self._add))
        return rows + [row("Who is in it", "", lambda: Cast(screens, table))]

    def hint(self) -> str:
        return PRESS_A + " add a copy" if 0 < self.at <= len(self.foes) else super().hint()

    def _add(self) -> None:
        self.attempt(cast.add_copy, self.foes[self.at - 1])


class Cast(SceneMenu):
    """The players, the copies, and the GM's characters in person. A lets one join or leave."""

    def build(self) -> "list[Row]":
        table, roster, scene = self.table, self.table.roster, self.table.ledger.scene
        self.heading = "Who is in the %s?" % scene.name.lower()
        key = table.game()
        copies = sorted([n for n in scene.order if n >= COPY], key=roster.name_of)
        foes = [n for n in roster.of_system(key) if roster.known(n).gm]
        away = [n for n in scene.order if roster.known(n).away]
        self.numbers = roster.players(key) + away + copies + foes
        rows = []
        for number in self.numbers:
            state = "Yes" if number in scene.order else "No"
            rows.append(row(roster.name_of(number), state, self._toggle))
        return rows + self.onward()

    def hint(self) -> str:
        if self.at >= len(self.numbers):
            return super().hint()
        return PRESS_A + (
            " let leave" if self.numbers[self.at] in self.table.ledger.scene.order else " let join"
        )

    def _toggle(self) -> "Screen | None":
        number, ledger = self.numbers[self.at], self.table.ledger
        name = self.table.roster.name_of(number)

        def leave() -> None:
            self.screens.back()
            self.attempt(cast.leave, number)

        if number not in ledger.scene.order:
            self.attempt(cast.join, number)
        elif turns.blow_waits(self.screens, self.table):
            return None
        elif ledger.scene.order == [number] or (number < COPY and not ledger.scene.round):
            self.attempt(cast.leave, number)  # it is refused, or nothing is lost
        elif number >= COPY:
            body = "%s and their wounds go for good." % name
            return Hold(self.screens, "Remove the copy?", body, leave)
        else:
            return Hold(self.screens, "Leave the scene?", LEAVING % name, leave)
        return None
