"""An entry as bytes; docs/formats.md has the layout, and reading.py reads it.

Numbers are decimal digits, two to a byte, which is small and lets C do the parsing. The length
comes last, so that a log reads from its newest end.
"""

from binascii import crc32, unhexlify

from pocketdice import const
from pocketdice.entry import FIX, SCENE, Entry, Who, person_named
from pocketdice.store import words

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

# The bits of an entry's marks
FAILED, SUCCEEDED, GM, OTHER_GM, WAITS, TOGETHER, INITIATIVE, AWAY = (1 << bit for bit in range(8))
LONGEST = 1024  # twice what the longest names and the largest pool take
CHECKED = 0x2144DF1C  # the CRC-32 of any bytes followed by their own CRC-32


def _marks(entry: Entry, other: Who) -> int:
    marks = 0
    for mark, applies in (
        (FAILED, entry.success is False),
        (SUCCEEDED, entry.success),
        (GM, entry.who.gm),
        (OTHER_GM, other.gm),
        (WAITS, entry.waits),
        (TOGETHER, entry.together),
        (INITIATIVE, entry.initiative),
        (AWAY, entry.away),
    ):
        if applies:
            marks |= mark
    return marks


def _person(who: Who) -> int:
    """Left blank while it is the one that their name would give."""
    return 0 if who.person == person_named(who.name) else who.person


def _digits(values: "Sequence[int]") -> bytes:
    """Each value after an `f`, with 0 left blank."""
    return (b"f%d" * len(values) % tuple(values)).replace(b"f0", b"f")


def _dice(entry: Entry) -> "list[bytes]":
    """A section for the set-up, in which a usual value is blank, and one for each group of dice."""
    digits, gap = b"", 0
    for one in entry.system.INPUTS:
        value = entry.setup[one.name]
        if value != one.usual:
            digits += b"f" * gap + (b"c" if value is None else b"%d" % value)
            gap = 0
        gap += 1
    sections = [digits]
    for faces in entry.throws:
        one_digit = faces and min(faces) >= 0 and max(faces) <= 9
        sections.append((b"%d" if one_digit else b"f%d") * len(faces) % tuple(faces))
    return sections


def encode(entry: Entry) -> bytes:
    # Bytes throughout: MicroPython looks up every new str in its table of names.
    first, second, rest = words.shorten(entry.what.encode())
    other = entry.target if entry.kind <= FIX else entry.dealer
    head = (
        (entry.kind, entry.number, entry.game, entry.boot, entry.seconds, entry.system_number)
        + (_marks(entry, other), entry.who.id, first, second, entry.total, entry.changed)
        + (entry.step, entry.scene, entry.round, other.id, entry.amount, entry.counter, entry.roll)
        + (_person(entry.who), _person(other))
    )
    sections = [b"3" + _digits(head).rstrip(b"f"), _digits(entry.counters or ())]
    if entry.full:
        sections[1] += b"a" + _digits(entry.full)
    if entry.kind <= FIX:
        sections += _dice(entry)
    else:
        sections.append(_digits(entry.undoes or ()))
        if entry.kind == SCENE:
            sections.append(_digits([entry.acted, entry.rolled] + list(entry.order)))
    digits = b"d".join(sections).rstrip(b"d").replace(b"-", b"e")
    texts = entry.who.name.encode(), rest, other.name.encode(), entry.answer.encode()
    body = unhexlify(digits + (b"b" if len(digits) & 1 else b"b0"))
    body += b"\xff".join(texts).rstrip(b"\xff")
    size = len(body) + 4
    length = (size,) if size < 128 else (size >> 7, size & 127 | 128)
    return body + crc32(body).to_bytes(4, "little") + bytes(length)
