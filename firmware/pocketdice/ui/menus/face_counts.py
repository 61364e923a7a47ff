"""How often each face has come up in the whole log, filling in as the log is read."""

from ... import const
from ...entry import FIX, ROLL
from ...keys import LEFT, RIGHT, B
from ...rules import pool
from ..drawing.canvas import BACK, ON, PRESS_B, bold, centre, small, text
from ..kit.dialogs import page
from ..kit.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ...entry import Entry
    from ...rules.system import Die
    from ...store.journal import Journal
    from ..kit.background import Task
    from ..kit.screen import Screens


class FaceCounts(Screen):
    def __init__(self, screens: "Screens", journal: "Journal") -> None:
        super().__init__(screens)
        self.counts: dict[
            str, tuple[Die, list[int]]
        ] = {}  # by the die's name; from its lowest face
        self.at = 0
        self.source = journal.newest()
        self.reading = True
        self._counted: list[tuple[int, Die, int]] = []  # in later versions of the roll being read

    def draw(self) -> None:
        self.chart()
        self.start(self._read())

    def _read(self) -> "Task":
        for count, entry in enumerate(self.source):
            if entry and entry.kind in (ROLL, FIX):
                self._count(entry)
            if count % 200 == 20:
                self.chart()
            yield 0
        self.reading = False
        self.chart()

    def _count(self, entry: "Entry") -> None:
        """A fix repeats its roll's dice and may add more. Each die is counted once."""
        known, system = self._counted[:], entry.system
        for group, pairs in enumerate(pool.thrown(system, entry.setup, entry.throws)):
            for die, face in pairs:
                if (group, die, face) in known:
                    known.remove((group, die, face))
                    continue
                self._counted.append((group, die, face))
                name = [name for name, one in system.DICE.items() if one is die][0]
                if name not in self.counts:
                    self.counts[name] = die, [0] * (die[-1] - die[0] + 1)
                self.counts[name][1][face - die[0]] += 1
        if entry.kind == ROLL:
            self._counted = []

    def chart(self) -> None:
        hint = "%s back   %s%s die" % (PRESS_B, BACK, ON)
        if not self.counts:
            page(
                self, "Face counts", "Reading the log..." if self.reading else "No dice yet.", hint
            )
            return
        names = sorted(self.counts, key=lambda name: -self.counts[name][0][-1])
        name = names[self.at % len(names)]
        die, counts = self.counts[name]
        total, sides = sum(counts), list(die)
        faces = range(die[0], die[-1] + 1)
        fair = [total * sides.count(face) / len(die) for face in faces]
        scale = 30 / max(max(counts), max(fair))
        width = 128 // len(faces)
        solid = max(1, width * 2 // 3)
        rows = [b""] * 4
        for count, expected in zip(counts, fair):
            column = (1 << 32) - (1 << 32 - int(count * scale))
            tick = 1 << 31 - int(expected * scale)  # a line where a fair die would reach
            for row in range(4):
                gap = bytes([tick >> 8 * row & 255])
                cell = gap * ((width - solid) // 2) + bytes([column >> 8 * row & 255]) * solid
                rows[row] += cell + gap * (width - len(cell))
        self.line(0, bold(name), text("%d thrown%s" % (total, "..." if self.reading else "")))
        for row in range(4):
            self.line(row + 1, centre(rows[row]))
        for row, values in (5, faces), (6, counts):
            labels = [text(str(value)) for value in values]
            if max(map(len, labels)) < width:
                self.line(row, centre(b"".join([centre(label, width) for label in labels])))
            elif row == 5:
                self.line(5, labels[0], labels[-1])
            else:
                self.line(6, text("%d to %d each" % (min(values), max(values))))
        self.line(7, small(hint))

    def press(self, key: int, repeat: bool) -> None:
        if key in (LEFT, RIGHT):
            self.at += 1 if key == RIGHT else -1
            self.draw()
        elif key == B:
            self.screens.back()
