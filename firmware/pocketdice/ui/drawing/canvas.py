"""Drawing on the display's own layout: 8 rows of 128 bytes, each byte a column of 8 pixels.

Text becomes bytes, one a column, so its width is len() and drawing it is one slice copy.
"""

from ... import const
from .glyphs import MEDIUM, SMALL, TEXT

# Signs in the text font, in the place of control characters.
BACK, ON, UP_DOWN, PRESS_A, PRESS_B, HEART, MORE, TICK, CROSS = "\1\2\3\4\5\6\7\10\11"
HERE, THERE, ABOVE, BELOW = "\13\14\16\17"
BATTERY = "\20\21\22\23"

BLANK = bytes(128)
_UNKNOWN = ord("?")
# The first bytes in UTF-8 of each table's letters.
_ACCENTS, _GREEK, _CYRILLIC = (0xC3, 0xC4, 0xC5), (0xCE, 0xCF), (0xD0, 0xD1, 0xD2)

# The letters beyond ASCII that have been drawn lately, laid out as in their tables.
_met_letters = _met_columns = b""
_MOST_MET = const(128)  # more than either alphabet has, so that no screen of names overflows it


def glyphs_of(string: str, font: tuple = TEXT) -> "list[bytes]":
    """Each character's columns. A font is all its columns, and where each ASCII code's start."""
    # By bytes: MicroPython keeps every one-character string that it ever makes.
    raw = string.encode()
    if len(raw) > len(string):
        return _beyond_ascii(raw, font)
    starts, columns = font
    return [columns[starts[code] : starts[code + 1]] for code in raw]


def _beyond_ascii(raw: bytes, font: tuple) -> "list[bytes]":
    starts, columns = font
    glyphs = []
    for at, code in enumerate(raw):
        if code < 0x80:
            glyphs.append(columns[starts[code] : starts[code + 1]])
        elif code >= 0xC0:  # the first of a character's bytes
            letter = raw[at : at + (2 if code < 0xE0 else 3)]
            glyphs.append(_letter(letter) or glyphs_of("?", font)[0])
    return glyphs


def _letter(letter: bytes) -> bytes:
    """The columns of a letter in UTF-8, or none. Only letters that are met stay in memory."""
    global _met_letters, _met_columns
    record = _look_up(letter, _met_letters, _met_columns)
    if not record:
        if len(_met_letters) >= 3 * _MOST_MET:
            _met_letters = _met_columns = b""
        record = _from_table(letter) or BLANK[:8]
        _met_letters += letter + BLANK[: 3 - len(letter)]
        _met_columns += record
    width = record[0]
    return record[1 : 1 + width] + b"\0" if width else b""


def _from_table(letter: bytes) -> bytes:
    if letter[0] in _GREEK:
        from .greek import COLUMNS, LETTERS
    elif letter[0] in _CYRILLIC:
        from .cyrillic import COLUMNS, LETTERS
    elif letter[0] in _ACCENTS:
        from .accents import COLUMNS, LETTERS
    else:
        from .extended import COLUMNS, LETTERS
    return _look_up(letter, LETTERS, COLUMNS)


def _look_up(letter: bytes, letters: bytes, columns: bytes) -> bytes:
    """A letter has three bytes in `letters`, and eight in `columns`: its width, then its pixels."""
    place = letters.find(letter) // 3
    return columns[place * 8 : place * 8 + 8] if place >= 0 else b""


def missing(string: str) -> str:
    """The characters that the display cannot show. They are drawn as question marks."""
    return "".join(c for c in string if c != "?" and (c < " " or text(c) == text("?")))


def text(string: str) -> bytes:
    return b"".join(glyphs_of(string))


def small(string: str) -> bytes:
    """Five-row capitals, for the firmware's own labels and hints."""
    return b"".join(glyphs_of(string, SMALL))


def bold(string: str) -> bytes:
    columns = b"\0".join(glyphs_of(string))
    bits = int.from_bytes(columns, "little")
    return (bits | bits << 8).to_bytes(len(columns) + 1, "little")


def tall(string: str, font: tuple = MEDIUM) -> "list[bytes]":
    """The rows of a string in one of the large fonts: capitals, or "?" where it has none."""
    numbers, starts, rows = font
    firsts = [byte for byte in string.encode() if not 0x80 <= byte < 0xC0]  # of each character
    return pick([numbers[byte if byte < 0x80 else _UNKNOWN] for byte in firsts], starts, rows)


def pick(codes: "list[int]", starts: "tuple[int, ...]", rows: "tuple[bytes, ...]") -> "list[bytes]":
    """The rows of some glyphs from a packed font."""
    return [b"".join([row[starts[n] : starts[n + 1]] for n in codes]) for row in rows]


def centre(columns: bytes, width: int = 128) -> bytes:
    spare = width - len(columns)
    if spare <= 0:
        return columns[:width]
    return b"".join((BLANK[: spare + 1 >> 1], columns, BLANK[: spare >> 1]))


def ends(left: bytes, right: bytes = b"", width: int = 128) -> bytes:
    """Two texts at the ends of a row. The left one is cut short if both do not fit."""
    gap = width - len(left) - len(right)
    if gap >= (3 if right else 0):
        return left + BLANK[:gap] + right
    return (left[: max(0, width - len(right) - 9)] + b"\0" + text(MORE) + BLANK)[
        : max(0, width - len(right))
    ] + right[:width]


def fitting(words: "list[str]", room: int) -> bytes:
    """As many of the first words as fit."""
    columns = b""
    for word in words:
        longer = columns + BLANK[: 4 if columns else 0] + text(word)
        if len(longer) > room:
            break
        columns = longer
    return columns


def bar(part: int, whole: int, width: int) -> bytes:
    filled = (width - 2) * part // whole
    return b"\x3e" * (filled + 1) + b"\x22" * (width - 2 - filled) + b"\x3e"
