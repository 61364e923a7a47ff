"""A roll as a picture: the total, the verdict and every die."""

from ... import const
from ..drawing.canvas import BLANK, bold, centre, ends, pick, small, tall, text
from ..drawing.chips import RIGHT_EDGES
from ..drawing.large import CHIPS, LARGE
from ..drawing.words import beside, both
from ..games import look_of
from ..kit.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ...entry import Entry
    from ...game.table import Table
    from ...rules.system import Outcome
    from ..drawing.words import Company
    from ..kit.screen import Screens

_TOTAL = const(62)  # columns for the total and the mark beside it
_MARK = const(b"\x7e\x7e\x7e")


def names(entry: "Entry", room: int, company: "Company") -> bytes:
    """Who rolled, and at whom or what. A quick roll has only its pool."""
    if entry.target.id:
        return both(entry.who.name, " vs ", entry.target.name, room, company)
    if entry.who.id:
        what = "Initiative" if entry.initiative else entry.what.split(": ")[-1]
        return both(entry.who.name, ": ", what, room, company)
    columns = text(pool_and_goal(entry))
    return columns if len(columns) <= 128 else text(look_of(entry.system).summary(entry.setup))


def pool_and_goal(entry: "Entry") -> str:
    look = look_of(entry.system)
    return ("%s %s" % (look.summary(entry.setup), look.goal(entry.setup))).strip()


def captions(entry: "Entry", outcome: "Outcome") -> "list[bytes]":
    """What could go under the total, from the fullest to the briefest."""
    look = look_of(entry.system)
    remark = look.remark(entry.setup, outcome)
    if not entry.who.id:
        return [text(remark)]
    pool, brief = pool_and_goal(entry), look.summary(entry.setup)
    if remark:
        goal = look.goal(entry.setup) or brief
        return [text("%s, %s" % (pool, remark)), text("%s, %s" % (goal, remark)), text(remark)]
    return [text(pool), text(brief)]


def dice_rows(codes: "list[int]") -> "list[bytes]":
    """Two rows of columns, in the largest size that fits, or three for the largest pools."""
    large, boxed, tiny = CHIPS
    if len(codes) < 40 and _width(codes, large[0]) <= 128:
        return pick(codes, *large)
    result = _fill(codes, *boxed)
    result = result if len(result) == 2 else _fill(codes, *tiny)
    # Only a favourite of some 75 dice, typed in a file, can need more. The log has them all.
    return result[:2] + [ends(b"".join(result[2:]))] if len(result) > 3 else result


def _width(codes: "list[int]", starts: "tuple[int, ...]") -> int:
    return sum([starts[code + 1] - starts[code] for code in codes])


def _fill(codes: "list[int]", starts: "tuple[int, ...]", font: "tuple[bytes]") -> "list[bytes]":
    rest = pick(codes, starts, font)[0]
    result = []
    width = end = 0
    for code in codes if len(rest) > 128 else ():
        width += starts[code + 1] - starts[code]
        if width > 128:
            result.append(rest[:end])
            rest, width = rest[end:], width - end
            if len(rest) <= 128:
                break
        # A row ends after a whole die: not within a number, nor after a colour's letter.
        if code >= RIGHT_EDGES:  # whole dice have the codes after these
            end = width
    return result + [rest] if result else [b"", rest]


class View(Screen):
    """Draws a roll, live or from the history."""

    def __init__(self, screens: "Screens", table: "Table") -> None:
        super().__init__(screens)
        self.table = table

    def draw_logged(self, entry: "Entry", number: int, mark: str, hint: "tuple[str, str]") -> None:
        """The whole screen, for a roll that is only being looked at."""
        outcome = entry.system.score(entry.setup, entry.throws)
        self.draw_heading(entry, number)
        self.draw_score(entry, outcome, number)
        self.line(4, *beside(captions(entry, outcome), [("", "(%s)" % mark)] if mark else []))
        if not self.draw_dice(entry, outcome):
            self.line(7, small(hint[0]), small(hint[1]))

    def draw_score(self, entry: "Entry", outcome: "Outcome", number: int) -> None:
        verdict = entry.system.verdict(entry.setup, outcome)
        self._draw_total(outcome["total"], number, verdict)
        self._draw_verdict(*verdict)

    def draw_heading(self, entry: "Entry", number: int) -> None:
        figure = small("#%d" % number) if entry.saved else bold("NOT SAVED")
        room = 125 - len(figure)
        columns = names(entry, room, self.table.company)
        if len(columns) > room and entry.saved:  # a quick roll's pool matters more than its number
            self.line(0, columns)
        else:
            self.line(0, columns[:room], figure)

    def _draw_total(self, total: int, number: int, verdict: "tuple[str, str]") -> None:
        """The mark moves down a row with each roll, so that the same total still looks new."""
        width, margin = (_TOTAL - 3, 0) if verdict[0] or verdict[1] else (122, 3)
        for row, columns in enumerate(tall(str(total), LARGE)):
            mark = _MARK if row == number % 3 else BLANK[:3]
            self.put(row + 1, 0, mark + centre(columns, width) + BLANK[:margin])

    def _draw_verdict(self, word: str, detail: str) -> None:
        if word or detail:
            for row, columns in enumerate(tall(word), 1):
                self.put(row, _TOTAL, centre(columns, 128 - _TOTAL))
            columns = text(detail)
            if any(columns[128 - _TOTAL :]):
                columns = text(detail.split()[-1])  # the margin matters more than its name
            self.put(3, _TOTAL, centre(columns, 128 - _TOTAL))

    def draw_dice(self, roll: "Entry", outcome: "Outcome") -> bool:
        """True if they take the hint's row too."""
        rows = dice_rows(look_of(roll.system).chips(roll.setup, roll.throws, outcome))
        self.put(5, 0, b"".join(map(centre, rows)))
        return len(rows) > 2
