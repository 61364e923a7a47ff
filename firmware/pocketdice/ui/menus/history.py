"""Earlier rolls, newest first. No press here rolls."""

from collections import namedtuple

from ... import const
from ...entry import FIX, ROLL, UNDO
from ...game.sheet import choices
from ...keys import DOWN, LEFT, RIGHT, UP, A, B
from ...store import reading, record
from ..drawing.canvas import (
    BLANK,
    CROSS,
    ON,
    PRESS_A,
    PRESS_B,
    TICK,
    UP_DOWN,
    bold,
    small,
    text,
)
from ..drawing.words import fit
from ..kit.dialogs import Message, page
from ..kit.menu import SHOWN
from ..play.view import View, names

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...entry import Entry
    from ...game.table import Table
    from ...store.journal import Journal
    from ..kit.background import Task
    from ..kit.screen import Screens

KEPT = 2 * SHOWN  # rolls held in memory; going back above them reads the log again

# A roll in the list. It keeps the record, as a decoded entry takes ten times the memory.
Listed = namedtuple("Listed", ("number", "game", "record", "mark", "label", "score"))


def rolls(journal: "Journal") -> "Iterator[tuple[int, Entry, str] | None]":
    """Each roll's number, its entry as it finally stands, and a mark. None is a pause."""
    fixes: dict[int, Entry] = {}  # the newest that stands, for rolls that are yet to be met
    undone = set()
    for entry in journal.newest():
        if not entry or entry.kind > UNDO:
            yield None
            continue
        key = entry.number, entry.step
        stands = key not in undone
        undone.discard(key)
        if entry.kind == ROLL:
            mark = "undone" if not stands else "fixed" if entry.number in fixes else ""
            yield entry.number, fixes.pop(entry.number, entry), mark
            continue
        if entry.kind == FIX and stands:
            fixes.setdefault(entry.roll, entry)
        elif entry.undoes and entry.roll:
            undone.add((entry.undoes.number, entry.undoes.first))
        yield None


class History(View):
    """A page of rolls, or with `opened` the picked one in full."""

    def __init__(self, screens: "Screens", table: "Table") -> None:
        super().__init__(screens, table)
        self.at = 0
        self.opened = False
        self.rewind()

    def rewind(self) -> None:
        self.source = rolls(self.table.journal)
        self.first = 0  # how many rolls are newer than self.rows[0]
        self.rows: list[Listed] = []

    def draw(self) -> None:
        self.start(self._load())

    def _read(self, pages: int) -> "Task":
        """Read the log for so many pages, from the picked one."""
        top = self.at // SHOWN * SHOWN
        if top < self.first:
            self.rewind()
        while self.first + len(self.rows) < top + pages * SHOWN:
            found = next(self.source, False)
            if found is False:
                break
            if isinstance(found, tuple):
                self.rows.append(self._listed(*found))
                if len(self.rows) > KEPT:
                    self.rows.pop(0)
                    self.first += 1
            yield

    def _load(self) -> "Task":
        yield from self._read(1)
        self.at = max(0, min(self.at, self.first + len(self.rows) - 1))
        if not self.rows:
            page(self, "History", "No rolls yet.", PRESS_B + " back")
        elif self.opened:
            row = self.rows[self.at - self.first]
            hint = "%s list  %s more" % (PRESS_B, UP_DOWN), "set up" + ON
            self.draw_logged(reading.decode(row.record), row.number, row.mark, hint)
        else:
            self._list()
        self.screens.show()
        yield 0
        yield from self._read(2)

    def _list(self) -> None:
        picked = self.rows[self.at - self.first]
        self.line(0, bold("History"), small("game %d  #%d" % (picked.game, picked.number)))
        top = self.at // SHOWN * SHOWN
        for at in range(top, top + SHOWN):
            if at - self.first < len(self.rows):
                mark = text(ON) + BLANK[:2] if at == self.at else BLANK[:6]
                row = self.rows[at - self.first]
                self.line(1 + at - top, mark + row.label, row.score)
            else:
                self.line(1 + at - top)
        self.line(7, small(PRESS_A + " look"), small(PRESS_B + " back"))

    def _listed(self, number: int, entry: "Entry", mark: str) -> Listed:
        sign = "" if entry.success is None else " " + (TICK if entry.success else CROSS)
        # In bold, the total does not run on from the number in a name such as Bandit 2.
        score = text(mark) if mark == "undone" else bold(str(entry.total)) + text(sign)
        room = 114 - len(score)
        if entry.who.id:
            label = names(entry, room, self.table.company)
        else:
            label = fit(entry.system.notation(entry.setup), room)
        return Listed(number, entry.game, record.encode(entry), mark, label, score)

    def press(self, key: int, repeat: bool) -> None:
        if key == B and not self.opened:
            self.screens.back()
            return
        ready = 0 <= self.at - self.first < len(self.rows)
        if key >= A:
            self.opened = ready and not self.opened
        elif key == RIGHT and self.opened:
            if ready and not repeat:
                self._again(reading.decode(self.rows[self.at - self.first].record))
                return
        elif not (key == LEFT and self.opened):
            step = {UP: -1, DOWN: 1, LEFT: -SHOWN, RIGHT: SHOWN}[key]
            self.at = max(0, self.at + step)
        self.draw()

    def _again(self, entry: "Entry") -> None:
        table = self.table
        who = table.character(table.find(entry.who))
        theirs = who and who.system is entry.system and entry.what in choices(who.rules, who.sheet)
        table.sit(entry.system, who if theirs else None)
        table.repeat(entry)
        body = "That character or roll has gone, so this is a quick roll, unhurt."
        self.screens.home(
            Message(self.screens, "Set up", body) if entry.who.id and not theirs else None
        )
