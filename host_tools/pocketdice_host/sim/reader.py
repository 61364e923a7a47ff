"""The screen's words, read back from its pixels for a screen reader.

The glyphs come from the firmware's own drawing functions, so it works for the emulator too and
costs the device nothing. A word is read whole, in the one font that accounts for most of its
pixels, so glyphs that look alike in two fonts are told apart by their neighbours.
Bars and charts are not read: the screens give their numbers as text.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import zip_longest

from pocketdice.rules import d8
from pocketdice.ui.drawing import accents, canvas, chips, cyrillic, extended, greek
from pocketdice.ui.drawing.large import CHIPS, LARGE
from pocketdice.ui.kit.strip import lowered

WIDTH, ROWS = 128, 8
SIGNS = {
    canvas.PRESS_A: " A: ",
    canvas.PRESS_B: " B: ",
    canvas.BACK: " Left ",
    canvas.ON: " Right ",
    canvas.UP_DOWN: " Up Down ",
    canvas.HEART: " Health ",
    canvas.MORE: "…",
    canvas.TICK: " yes ",
    canvas.CROSS: " no ",
    canvas.ABOVE: " Up ",
    canvas.BELOW: " Down ",
    canvas.HERE: "",
    canvas.THERE: "",
} | {sign: f" battery {bars} of 3 " for bars, sign in enumerate(canvas.BATTERY)}
HINTS = {sign: SIGNS[sign].upper() for sign in (canvas.BACK, canvas.ON, canvas.UP_DOWN)}
ASCII = "".join(map(chr, range(ord("!"), ord("~") + 1)))
SELECTED = " (selected)"
SPACE = 2  # dark columns, besides a glyph's own, that end a word
APART = 8  # columns between words that do not belong together
BOX, BOX_SIDE = 0x7FFE, 0x3FFC  # the columns of the highlight around a strip's value
Rows = Sequence[bytes | bytearray]


class Font:
    """The meaning of each glyph, by its columns from the first lit one to the end of its gap."""

    def __init__(self, name: str, drawings: Sequence[tuple[str, Rows]]) -> None:
        self.name = name
        self.height = len(drawings[0][1])
        self.meanings: dict[tuple[int, ...], str] = {}
        for meaning, rows in drawings:
            if any(columns := _columns(rows)):
                self.meanings.setdefault(tuple(columns[_next_lit(columns, 0) :]), meaning)
        self.widths = sorted(set(map(len, self.meanings)), reverse=True)

    def word_at(self, columns: list[int], x: int) -> tuple[str, int]:
        """The word that starts at this column, and where its last lit column ends."""
        text, end = "", x
        while x - end < SPACE:
            shapes = (tuple(columns[x : x + width]) for width in self.widths)
            shape = next((shape for shape in shapes if shape in self.meanings), None)
            if not shape:
                break
            text, end = text + self.meanings[shape], x + len(shape)
            x = _next_lit(columns, end)
        return text, max((at + 1 for at in range(end) if columns[at]), default=0)


@dataclass
class Word:
    text: str
    font: Font
    row: int
    left: int
    right: int
    selected: bool


def _columns(rows: Rows) -> list[int]:
    return [int.from_bytes(bytes(column), "little") for column in zip(*rows, strict=True)]


def _next_lit(columns: list[int], start: int) -> int:
    return next((x for x in range(start, len(columns)) if columns[x]), len(columns))


def _lettering(name: str, letters: str, draw: Callable[[str], Rows]) -> Font:
    known = [sign for sign in [*letters, *SIGNS] if sign == "?" or draw(sign) != draw("?")]
    signs = SIGNS | HINTS if name == "small" else SIGNS
    return Font(name, [(signs.get(sign, sign), draw(sign)) for sign in known])


def _dice() -> Iterator[Font]:
    """Numbered dice and coloured ones are never mixed, and the smallest of them look alike."""
    numbered = []
    for kept, pips, fate in (True, chips.KEPT_D6, ""), (False, chips.DROPPED_D6, " dropped"):
        numbered += [(f"{face}{fate}", [pips + face]) for face in range(1, 7)]
        numbered += [(f"{face}{fate}", chips.number(face, kept)) for face in range(-9, 101)]
    for size in CHIPS:
        coloured = [(d8.NAMES[worth], [chips.COLOUR + worth]) for worth in (1, 2, 3)]
        for worth in 1, 2, 3:
            colour = f"{d8.NAMES[worth]} " if size is CHIPS[0] else ""
            coloured += [(f"{colour}{n}", [chips.D8[worth] + n]) for n in range(worth + 1)]
        for name, dice in ("numbered", numbered), ("coloured", coloured):
            pool = [*dice, ("against", [chips.VERSUS])]
            yield Font(name, [(f" {said},", canvas.pick(codes, *size)) for said, codes in pool])


@cache
def _fonts() -> list[Font]:
    """The likeliest come first. Each alphabet is a font of its own, as some letters are shared."""
    tables = accents.LETTERS + extended.LETTERS, cyrillic.LETTERS, greek.LETTERS
    latin, *others = (letters.decode().replace("\0", "") for letters in tables)
    latin = latin.replace("ď", "")  # it has the pixels of the end of "Guard'", which is likelier
    marks = re.sub("[A-Za-z]", "", ASCII)
    capitals = re.sub("[a-z]", "", ASCII)
    fonts = []
    for at, letters in enumerate([ASCII + latin, *(marks + letters for letters in others)]):
        small = letters if at else capitals + latin
        labels = re.sub("[<>~]", "", small)  # these belong to the value after a label
        fonts += [
            _lettering("text", letters, lambda sign: [canvas.text(sign)]),
            _lettering("bold", letters, lambda sign: [canvas.bold(sign)]),
            _lettering("small", labels, lambda sign: [canvas.small(sign)]),
            _lettering("lowered", letters, lambda sign: lowered(canvas.text(sign))),
            _lettering("lowered", small, lambda sign: lowered(canvas.small(sign))),
        ]
    return [
        *fonts,
        _lettering("medium", capitals, canvas.tall),
        _lettering("large", capitals, partial(canvas.tall, font=LARGE)),
        *_dice(),
        _lettering("raised", capitals, lambda sign: [bytes(c >> 1 for c in canvas.small(sign))]),
    ]


def _lift_boxes(rows: list[bytearray]) -> set[tuple[int, int]]:
    """Turn each highlighted value light on dark again. Returns the (row, column)s that were."""
    lifted = set()
    for row in range(ROWS - 1):
        columns = _columns(rows[row : row + 2])
        # No value reaches a box's top and bottom lines.
        edges = bytes(column & 0xC003 == 0x4002 for column in columns)
        for box in re.finditer(b"\1{12,}", edges):
            for x in range(max(0, box.start() - 1), min(WIDTH, box.end() + 1)):
                light = columns[x] ^ (BOX if edges[x] else BOX_SIDE)
                rows[row][x], rows[row + 1][x] = light.to_bytes(2, "little")
                lifted |= {(row, x), (row + 1, x)}
    return lifted


def _scan(rows: list[bytearray], row: int, height: int, before: list[Word]) -> Iterator[Word]:
    """The words of this height that start in this row, which are then rubbed out."""
    plain = _columns(rows[row : row + height]) + [0] * APART
    inverted = [column ^ (1 << 8 * height) - 1 for column in plain[:WIDTH]] + [0] * APART
    fonts = [font for font in _fonts() if font.height == height]
    likely = _likely_font(row, before)
    x = 0
    while x < WIDTH:
        found = []
        for columns in plain, inverted:
            if columns[x] and not columns[x - 1]:
                for font in fonts:
                    text, end = font.word_at(columns, x)
                    # Two rows of text can make a lone mark between them by chance.
                    if end > x and (font.name != "lowered" or re.search(r"[^\W_]|-", text)):
                        found.append(Word(text, font, row, x, end, columns is inverted))
        if not found:
            x += 1
            continue
        word = max(found, key=lambda w: (w.right, w.font.name == likely))
        for each in rows[row : row + height]:
            each[x : word.right] = bytes(word.right - x)
        x, likely = word.right, word.font.name
        yield word


def _likely_font(row: int, before: list[Word]) -> str:
    """Under a label and a small line comes a value's second line. Dice run on from above."""
    labels, above = ({w.font.name for w in before if w.row == at} for at in (row - 2, row - 1))
    if labels == {"small"} and "small" in above:
        return "raised"
    return "coloured" if "coloured" in above else "text"


def _words(frame: bytes) -> list[Word]:
    rows = [bytearray(frame[at : at + WIDTH]) for at in range(0, ROWS * WIDTH, WIDTH)]
    boxed = _lift_boxes(rows)
    words: list[Word] = []
    for height in 3, 2, 1:
        for row in range(ROWS - height + 1):
            words += list(_scan(rows, row, height, words))
    for word in words:
        word.selected |= (word.row, word.left) in boxed
    return words


def _fields(labels: list[Word], below: list[Word]) -> Iterator[str]:
    """Each value of a strip after its label, which is centred above it."""
    values: list[list[Word]] = []
    for word in sorted(below, key=lambda word: word.left):
        if not values or word.left - max(each.right for each in values[-1]) > APART:
            values.append([])
        values[-1].append(word)
    middles = [value[0].left + max(word.right for word in value) for value in values]
    for value, middle in zip(values, middles, strict=True):
        label = [
            w for w in labels if middle == min(middles, key=lambda m: abs(w.left + w.right - m))
        ]
        lines = sorted(value, key=lambda word: word.row)
        yield " ".join(word.text for word in label + lines) + SELECTED * value[0].selected


def _line(words: list[Word]) -> str:
    text = ""
    for word, following in zip_longest(words, words[1:]):
        text += word.text
        if word.selected and not (following and following.selected):
            text += SELECTED
        apart = following and following.left - word.right > APART
        text += ", " if apart and word.text != SIGNS[canvas.ON] else " "
    return re.sub(f"{SIGNS[canvas.ON]}(?=.*[^ ])", " Selected: ", text)  # it points at what follows


def read(frame: bytes) -> list[str]:
    """A line for each row of text, and for each field with its label."""
    rows: list[list[Word]] = [[] for _ in range(ROWS + 2)]
    for word in sorted(_words(frame), key=lambda word: word.left):
        rows[word.row].append(word)
    lines = []
    for at, row in enumerate(rows[:ROWS]):
        below = [w for w in rows[at + 1] + rows[at + 2] if w.text not in SIGNS.values()]
        is_strip = any(word.font.name in ("medium", "lowered", "raised") for word in below)
        if row and is_strip and all(word.font.name == "small" for word in row):
            lines += _fields(row, below)
            rows[at + 1].clear()
            rows[at + 2].clear()
        else:
            lines.append(_line(row))
    tidy = (re.sub(" ?,+( ,)*", ",", " ".join(line.split())).strip(",") for line in lines)
    return [line for line in tidy if line]
