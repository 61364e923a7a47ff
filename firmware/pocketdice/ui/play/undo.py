"""The question before an undo. It says whose it is, and what will change."""

from ... import const
from ...entry import DECLINE, WAITING
from ...game import corrections
from ...game.past import Change, Group, Roll, Turn
from ...keys import DOWN
from ..drawing.canvas import BELOW, PRESS_A
from ..drawing.words import brief
from ..games import look_of
from ..kit.dialogs import Message, page, wrap

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from ...game.plan import Plan
    from ...game.table import Table
    from ..kit.background import Task
    from ..kit.screen import Screens

_ROWS = const(6)
_PAGE_MS = const(3000)


def _changes(plan: "Plan") -> str:
    """What a plan does, in lines such as "Bandit 1: Health 4 to 9.". A defeat comes first."""
    table, lines = plan.table, []
    for number, after in sorted(plan.after.items()):
        who = plan.character(number)
        if not who or who.counters == after:
            continue
        parts = []
        for at, counter in enumerate(who.system.COUNTERS):
            if who.counters[at] != after[at]:
                parts.append("%s %d to %d" % (counter.label, who.shown(at), who.shown(at, after)))
                if counter.left and who.defeated(at, after):
                    parts.append("defeated")
        line = "%s: %s." % (brief(who.name, 70, table.company), ", ".join(parts))
        lines.insert(0 if "defeated" in parts else len(lines), line)
    if any(entry.kind == WAITING for entry in plan.entries):
        lines.append("The blow waits.")
    return "\n".join(lines)


def _about(table: "Table", step: "Roll | Group | Change") -> "tuple[str, str]":
    if isinstance(step, Group):
        return "Undo everyone's roll?", "%d rolls will not count.\n" % len(step.rollers)
    entry = step.entry
    if isinstance(step, Change):
        return "Undo for %s?" % brief(entry.who.name, 80, table.company), ""
    whose = brief(entry.who.name, 68, table.company) + "'s" if entry.who.id else "the"
    what = entry.what.split(": ")[-1] or entry.system.notation(entry.setup)
    if not step.earlier:
        return "Undo %s roll?" % whose, "%s, total %d, will not count.\n" % (what, entry.total)
    entry = step.earlier[-1][0]
    outcome = entry.system.score(entry.setup, entry.throws)
    goal = look_of(entry.system).goal(entry.setup)
    was = " ".join(filter(None, (str(entry.total), goal)))
    verdict = entry.system.verdict(entry.setup, outcome)[0]
    return "Undo %s fix?" % whose, "Back to %s%s.\n" % (was, verdict and ": " + verdict)


class Undo(Message):
    """For a roll that has been applied, down takes back only that."""

    def __init__(self, screens: "Screens", table: "Table", then: "Callable[[], None]") -> None:
        self.table = table
        self.then = then
        step = table.past[-1]
        self.applied = step if isinstance(step, Roll) and step.booked else None
        if isinstance(step, Turn):
            self.plan, number = None, step.before[3]
            name = table.roster.name_of(number) if number else "nobody"
            title, body = "Undo the turn?", "It goes back to %s." % name
        else:
            self.plan = corrections.undo(table)
            title, body = _about(table, step)
            body += _changes(self.plan)
        super().__init__(screens, title, body or "Nothing will change.", "undo", self.undo)
        if self.applied:
            entry = self.applied.entry
            only = entry.system.COUNTERS[entry.counter].key if entry.amount else "effect"
            if self.applied.booked[-1].entry.kind == DECLINE:
                only = "declining"
            hint = "%s undo   %s undo %s only" % (PRESS_A, BELOW, only)
            self.words = title, body, hint

    def draw(self) -> None:
        super().draw()
        self.start(self._turn_pages())

    def _turn_pages(self) -> "Task":
        rows, first = len(wrap(self.words[1])), 0
        while rows > _ROWS:
            yield _PAGE_MS
            first = min(first + _ROWS, rows - _ROWS) if first + _ROWS < rows else 0
            page(self, *self.words, first=first)

    def undo(self) -> None:
        if self.plan:
            self.plan.store()
        else:
            from ...game.scenes import go_back

            go_back(self.table)
        self.then()

    def press(self, key: int, repeat: bool) -> None:
        if key == DOWN and self.applied and not repeat:
            corrections.undo_booking(self.table, self.applied).store()
            self.then()
        else:
            super().press(key, repeat)
