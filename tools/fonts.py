"""Turn the drawings in tools/art into the firmware's glyph tables: `python tools/fonts.py`."""

import math
import unicodedata
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

from pocketdice.ui.drawing import canvas

ART = Path(__file__).parent / "art"
UI = Path(__file__).parent.parent / "firmware/pocketdice/ui/drawing"
NOTICE = "Written by tools/fonts.py: do not edit."
Glyph = list[int]  # columns, with the top pixel in bit 0
Packed = tuple[tuple[int, ...], tuple[bytes, ...]]
Point = tuple[float, float]
ASCII = [chr(code) for code in range(128)]
LATIN = [*range(0xC0, 0x220), 0x2BC, *range(0x1EA0, 0x1EFA), *range(0x2013, 0x201E)]  # and quotes
GREEK = range(0x386, 0x3CF)
CYRILLIC = [*range(0x400, 0x460), 0x490, 0x491]
FIGURES = "0123456789-"
CENTRE, CORNERS, SIDES = [(1, 1)], [(0, 2), (2, 0), (0, 0), (2, 2)], [(0, 1), (2, 1)]
PIPS = [CENTRE, CORNERS[:2], CORNERS[:2] + CENTRE, CORNERS, CORNERS + CENTRE, CORNERS + SIDES]


def lines(name: str) -> dict[str, str]:
    pairs = [line.split(" ", 1) for line in (ART / name).read_text("utf-8").splitlines()]
    return {chr(int(k[2:], 16)) if k[1:] else k: art for k, art in pairs if k != ";"}


def bitmaps(name: str) -> dict[str, Glyph]:
    return {
        char: [
            sum(1 << y for y, pixel in enumerate(column) if pixel == "#")
            for column in zip(*art.split(), strict=True)
        ]
        for char, art in lines(name).items()
    }


def rounded(before: Point, corner: Point, after: Point, radius: float) -> list[Point]:
    def towards(end: Point) -> Point:
        part = min(0.5, radius / math.dist(corner, end))
        return (end[0] - corner[0]) * part, (end[1] - corner[1]) * part

    (ax, ay), (bx, by) = towards(before), towards(after)
    arc = [(1 - math.sin(n * math.pi / 16), 1 - math.cos(n * math.pi / 16)) for n in range(9)]
    return [(corner[0] + ax * a + bx * b, corner[1] + ay * a + by * b) for a, b in arc]


def stroked(art: str, width: int, height: int, pen: int, top: int) -> Glyph:
    zoom = 16
    image = Image.new("L", (width * zoom, height * zoom))
    draw = ImageDraw.Draw(image)

    def place(step: str, size: int) -> float:
        return (pen / 2 + round(int(step) * (size - pen) / 8)) * zoom - 0.5

    for stroke in map(str.split, art.split(",")):
        points = [(place(p[0], width), place(p[1], height)) for p in stroke]
        path = []
        for at, point in enumerate(points):
            bend = stroke[at].endswith("*")
            radius = (width - pen) * zoom * 0.42
            path += rounded(points[at - 1], point, points[at + 1], radius) if bend else [point]
        if len(path) > 1:
            draw.line(path, 255, pen * zoom)
        for point in path:
            draw.circle(point, pen * zoom / 2, 255)
    pixels = image.reduce(zoom).tobytes()
    columns = [
        sum(1 << y + top for y in range(height) if pixels[y * width + x] > 120)
        for x in range(width)
    ]
    return [column for column in columns if column]


def pages(glyphs: list[Glyph], count: int) -> Packed:
    """Where each glyph starts, then each row of all of them: a tenth of the objects in the heap."""
    columns = [column for glyph in glyphs for column in glyph]
    starts = tuple(accumulate(map(len, glyphs), initial=0))
    return starts, tuple(bytes(c >> 8 * page & 255 for c in columns) for page in range(count))


def large(chars: str, width: int, height: int, pen: int, top: int, rows: int) -> tuple:
    """For each ASCII character its glyph's number, then the pages(). A glyph ends with a gap."""
    art = lines("strokes.txt")
    widths = dict.fromkeys("MOQW", width + 2) | dict.fromkeys("+-TY", width - width % 2)
    glyphs = [stroked(art[c], widths.get(c, width), height, pen, top) for c in chars] + [[0] * pen]
    numbers = {char: number for number, char in enumerate(chars + " ")}
    codes = bytes(numbers.get(char.upper(), numbers["?"]) for char in ASCII)
    return codes, *pages([glyph + [0] * (pen // 2) for glyph in glyphs], rows)


def one_row(glyphs: dict[str, Glyph]) -> tuple[tuple[int, ...], bytes]:
    """A glyph and its gap for each ASCII character in order, with "?" for those that have none."""
    starts, (columns,) = pages([glyphs.get(char, glyphs["?"]) + [0] for char in ASCII], 1)
    return starts, columns


def over(base: Glyph, ink: Glyph, down: int = 0) -> Glyph:
    """Flip `ink`'s pixels in the middle of `base`."""
    left = (len(base) - len(ink)) // 2
    ink = [0] * left + ink + [0] * len(base)
    return [a ^ b << down for a, b in zip(base, ink, strict=False)]


def box(width: int, height: int, top: int) -> Glyph:
    full, edge = (1 << height) - 1 << top, (1 << height - 2) - 1 << top + 1
    return [edge, *[full] * (width - 2), edge]


def chips(text: dict[str, Glyph], tiny: dict[str, Glyph]) -> dict[str, Any]:
    """Three sizes of dice with the same codes, and the codes' names. Kept dice are solid."""
    versus = [0, *tiny["v"], 0, *tiny["s"], 0, 0]
    colours = [(letter, face) for top, letter in enumerate("YBG", 1) for face in range(top + 1)]

    solid = box(11, 11, 3)
    dotted = 0b010101010 << 4
    hollow = [0x1554, *[0, 0x2002] * 2, 0, 0, *[0x2002, 0] * 2, 0x1554]
    pips = [
        [sum(3 << 3 * y for x, y in face if 0 <= column - 3 * x < 2) for column in range(8)]
        for face in PIPS
    ]
    large_dice = {
        "KEPT_FIGURES": [over([solid[1]] * (len(text[d]) + 1), text[d], 5) for d in FIGURES],
        "DROPPED_FIGURES": [over([0] * (len(text[d]) + 1), text[d], 5) for d in FIGURES],
        "VERSUS": [[column << 6 for column in versus]],
        "COLOUR": [[]] * 3,
        "LEFT_EDGES": [solid[:2], [dotted, 0]],
        "RIGHT_EDGES": [[solid[0], 0, 0], [dotted, 0, 0]],
        "KEPT_D6": [over(box(12, 12, 2), face, 4) + [0] for face in pips],
        "DROPPED_D6": [over(hollow, face, 4) + [0] for face in pips],
        "D8": [
            over(over(box(10, 9, 0), text[str(face)], 1), tiny[letter], 10) + [0, 0]
            for letter, face in colours
        ],
    }
    bare = {d: over([0] * 4, tiny[d], 1) for d in FIGURES}

    def small(kept: dict[str, Glyph], left: Glyph, right: Glyph, gap: Glyph) -> dict[str, list]:
        blank = [0] * len(left)
        return {
            "KEPT_FIGURES": [kept[d] for d in FIGURES],
            "DROPPED_FIGURES": [bare[d] for d in FIGURES],
            "VERSUS": [[column << 1 for column in versus]],
            "COLOUR": [[0, *(column << 1 for column in tiny[letter]), 0] for letter in "YBG"],
            "LEFT_EDGES": [left, blank],
            "RIGHT_EDGES": [right, gap],
            "KEPT_D6": [left + kept[d] + right for d in "123456"],
            "DROPPED_D6": [blank + bare[d] + gap for d in "123456"],
            "D8": [left + kept[str(face)] + right for _, face in colours],
        }

    boxed = small({d: over([127] * 4, tiny[d], 1) for d in FIGURES}, [62, 127], [62, 0], [0, 0])
    underlined = small({d: [128 | c for c in bare[d][:3]] + [0] for d in FIGURES}, [], [0], [0])
    underlined["D8"] = [bare[str(face)] for _, face in colours]

    firsts = accumulate(map(len, large_dice.values()), initial=0)
    first = dict(zip(large_dice, firsts, strict=False))
    return first | {
        # A d6's faces and what a d8's colour counts as start at 1, and are added to these.
        **{name: first[name] - 1 for name in ("COLOUR", "KEPT_D6", "DROPPED_D6")},
        "D8": (0, *(first["D8"] + colours.index((letter, 0)) for letter in "YBG")),
        "FIGURES": FIGURES.encode(),
        "CHIPS": tuple(
            pages([glyph for name in first for glyph in size[name]], rows)
            for size, rows in ((large_dice, 2), (boxed, 1), (underlined, 1))
        ),
    }


def accented(char: str, text: dict[str, Glyph]) -> Glyph | None:
    """A base letter under its marks. Tall letters lose two rows to make room."""
    letter, *marks = unicodedata.normalize("NFD", char)
    if marks[:1] == ["\u031b"]:  # a horn is part of the letter
        letter = unicodedata.normalize("NFC", letter + marks.pop(0))
    if not marks or not all(part in text for part in (letter, *marks)):
        return None
    if "Α" <= letter <= "Ω" and marks == ["\u0301"]:  # a Greek capital's tonos stands before it
        return [0b11, 0, *text[letter]]
    above = [mark for mark in marks if unicodedata.combining(mark) == 230]
    glyph = text["ı" if above and letter == "i" else letter]
    if above and letter == "j":
        glyph = [column & ~1 for column in glyph]
    elif above and any(column & 1 for column in glyph):
        rows = (0, 1, 3, 5, 6)
        glyph = [sum((c >> old & 1) << new for new, old in enumerate(rows, 2)) for c in glyph]
    # Two pixel rows hold one mark above; the last, a Vietnamese tone, wins.
    for mark in [m for m in marks if m not in above] + above[-1:]:
        ink = text[mark]
        if len(glyph) % 2 and len(ink) == 4 and ink == ink[::-1]:
            ink = [ink[0], *[ink[1]] * (len(glyph) - 2), ink[0]]
        glyph = glyph + [0] * (len(ink) - len(glyph))
        shift = over([0] * len(glyph), ink)
        glyph = [a | b for a, b in zip(glyph, shift, strict=True)]
    return glyph


def drawn(codes: Iterable[int], text: dict[str, Glyph]) -> dict[str, Glyph]:
    """Those of these characters that have a drawing, or that a letter and marks make."""
    glyphs = {char: text.get(char) or accented(char, text) for char in map(chr, codes)}
    return {char: glyph for char, glyph in glyphs.items() if glyph}


def letter_table(glyphs: dict[str, Glyph]) -> dict[str, bytes]:
    """Three bytes a letter for its UTF-8, and eight for its width and then its columns."""
    return {
        "LETTERS": b"".join(letter.encode().ljust(3, b"\0") for letter in glyphs),
        "COLUMNS": b"".join(bytes([len(g), *g]).ljust(8, b"\0") for g in glyphs.values()),
    }


def greeting(text: tuple, medium: tuple) -> bytes:
    """The first picture, ready drawn: it is shown before the fonts load."""
    note = b"".join(canvas.glyphs_of("Starting...", text))
    rows = [b"", b"", *canvas.tall("Pocket Dice", medium), b"", note, b"", b""]
    return b"".join(map(canvas.centre, rows))


def modules() -> dict[str, str]:
    text = bitmaps("text.txt") | bitmaps("cyrillic.txt") | bitmaps("greek.txt")
    tiny = bitmaps("tiny.txt")
    # The text font lends the small one the buttons' signs, and any punctuation that it lacks.
    capitals = {char: [column << 2 for column in glyph] for char, glyph in tiny.items()}
    capitals |= {char.lower(): glyph for char, glyph in capitals.items() if char.isupper()}
    latin = drawn(LATIN, text)
    families = [
        base + "".join(c for c in latin if c < "ƀ" and unicodedata.normalize("NFD", c)[0] == base)
        for base in "abcdefghijklmnopqrstuvwxyz"
    ]
    unmarked = {"a": "æ", "d": "ðđ", "l": "ł", "o": "øœ", "s": "ß", "t": "þ"}
    small = " ".join(family + unmarked.get(family[0], "") for family in families)
    medium = large("".join(lines("strokes.txt")), 7, 12, 2, 2, 2)
    codes = chips(text, tiny)
    dice = codes.pop("CHIPS")
    tables = {
        "glyphs.py": {
            "TEXT": one_row(text),
            "SMALL": one_row(text | capitals),
            "MEDIUM": medium,
            **codes,
        },
        # Only a result needs these.
        "large.py": {"LARGE": large(FIGURES + "?", 16, 22, 4, 1, 3), "CHIPS": dice},
        "greeting.py": {"PICTURE": greeting(one_row(text), medium)},
        # In two halves, as the heap may have no gap for the whole.
        "accents.py": letter_table({c: latin[c] for c in latin if c < "ƀ"}),
        "extended.py": letter_table({c: latin[c] for c in latin if c >= "ƀ"}),
        "cyrillic.py": letter_table(drawn(CYRILLIC, text)),
        "greek.py": letter_table(drawn(GREEK, text)),
        "alphabet.py": {
            # Each letter with its accented forms, for the keyboard.
            "SMALL": small,
            "CAPITALS": "".join(c if c in "ß" else c.upper() for c in small),
        },
    }
    return {
        name: f'"""{NOTICE}"""\n\n# fmt: off\n# ruff: noqa: E501\n'
        + "".join(f"{key} = {value!r}\n" for key, value in table.items())
        for name, table in tables.items()
    }


if __name__ == "__main__":
    for name, source in modules().items():
        (UI / name).write_text(source, "utf-8")
