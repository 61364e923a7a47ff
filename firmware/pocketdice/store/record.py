"""An entry as bytes; docs/formats.md has the layout.

Numbers are decimal digits, two to a byte, which is small and lets C do the parsing. The length
comes last, so that a log reads from its newest end.
"""

from binascii import crc32, hexlify, unhexlify

from pocketdice.entry import FIX, SCENE, WAITING, Entry, Span, Who, person_named
from pocketdice.store import numbers, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

# The bits of an entry's marks
_FAILED, _SUCCEEDED, _GM, _OTHER_GM, _WAITS, _TOGETHER, _INITIATIVE, _AWAY = (
    1 << bit for bit in range(8)
)
_HEAD = 21  # numbers in the first section
LONGEST = 1024  # twice what the longest names and the largest pool take
CHECKED = 0x2144DF1C  # the CRC-32 of any bytes followed by their own CRC-32


def _marks(entry: Entry, other: Who) -> int:
    marks = 0
    for mark, applies in (
        (_FAILED, entry.success is False),
        (_SUCCEEDED, entry.success),
        (_GM, entry.who.gm),
        (_OTHER_GM, other.gm),
        (_WAITS, entry.waits),
        (_TOGETHER, entry.together),
        (_INITIATIVE, entry.initiative),
        (_AWAY, entry.away),
    ):
        if applies:
            marks |= mark
    return marks


def _person(who: Who) -> int:
    """Left blank while it is the one that their name would give."""
    return 0 if who.person == person_named(who.name) else who.person


def _who(number: int, name: bytes, gm: int, person: int) -> Who:
    text = name.decode()
    return Who(number, text, bool(gm), person or person_named(text))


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
    sections = [b"3" + numbers.write(head).rstrip(b"f"), numbers.write(entry.counters or ())]
    if entry.full:
        sections[1] += b"a" + numbers.write(entry.full)
    if entry.kind <= FIX:
        sections += numbers.write_dice(entry)
    else:
        sections.append(numbers.write(entry.undoes or ()))
        if entry.kind == SCENE:
            sections.append(numbers.write([entry.acted, entry.rolled] + list(entry.order)))
    digits = b"d".join(sections).rstrip(b"d").replace(b"-", b"e")
    texts = entry.who.name.encode(), rest, other.name.encode(), entry.answer.encode()
    body = unhexlify(digits + (b"b" if len(digits) & 1 else b"b0"))
    body += b"\xff".join(texts).rstrip(b"\xff")
    size = len(body) + 4
    length = (size,) if size < 128 else (size >> 7, size & 127 | 128)
    return body + crc32(body).to_bytes(4, "little") + bytes(length)


def start(data: bytes, end: int) -> int:
    """Where the sound record that ends at `end` starts, or -1 if none ends there."""
    end -= 1
    size = data[end]
    if size > 127 and end:
        end -= 1
        size = data[end] << 7 | size & 127
    if 8 < size <= end and size < LONGEST and crc32(data[end - size : end]) == CHECKED:
        return end - size
    return -1


def walk(
    data: bytes, report: "Callable[[str], None]", margin: int = 0, dice: bool = True
) -> "Generator[Entry | None, None, int]":
    """Entries from the end of `data` down to `margin`. Returns the offset it reached.

    Damage is reported, and yields None. `dice` is as for decode().
    """
    end = len(data)
    while end > margin:
        begins = start(data, end)
        entry = None
        if begins >= 0:
            try:
                entry = decode(data[begins:end], dice)
            except ValueError:
                pass
        if not entry:
            report("some bytes of the log are damaged")
        end = begins if begins >= 0 else end - 1
        yield entry
    return end


def decode(record: bytes, dice: bool = True) -> Entry:
    """The entry in a sound record. ValueError if it is not one that this version can read.

    Without `dice`, a roll's set-up and faces are left out, so its game's rules are not needed.
    """
    body = record[: -6 if record[-1] > 127 else -5]
    digits = hexlify(body)
    stop = digits.index(b"b")
    sections, text = digits[1:stop].replace(b"e", b"-").split(b"d"), body[stop // 2 + 1 :]
    try:
        if digits.startswith(b"3"):
            return _decode(sections + [b"", b""], text, dice)
        from pocketdice.store import old_records

        return old_records.decode(digits[0] - 48, sections, text, dice)
    except (IndexError, TypeError):
        raise ValueError("unknown record layout")


def _decode(sections: "list[bytes]", text: bytes, dice: bool) -> Entry:
    head = numbers.read(sections[0])
    head += [0] * (_HEAD - len(head))
    entry = Entry(head[0])
    if entry.kind > WAITING:
        raise ValueError("unknown kind of record")
    entry.number, entry.game, entry.boot, entry.seconds, entry.system_number = head[1:6]
    marks, who, first, second, entry.total, entry.changed = head[6:12]
    entry.step, entry.scene, entry.round, other, entry.amount, entry.counter = head[12:18]
    entry.roll, person, other_person = head[18:]
    name, rest, other_name, answer = (text + b"\xff\xff\xff").split(b"\xff")[:4]
    entry.what = words.lengthen(first, second, rest).decode()
    if marks & (_FAILED | _SUCCEEDED):
        entry.success = bool(marks & _SUCCEEDED)
    if marks >= _WAITS:
        entry.waits, entry.away = bool(marks & _WAITS), bool(marks & _AWAY)
        entry.together, entry.initiative = bool(marks & _TOGETHER), bool(marks & _INITIATIVE)
    if who:
        entry.who = _who(who, name, marks & _GM, person)
    if other and entry.kind <= FIX:
        entry.target = _who(other, other_name, marks & _OTHER_GM, other_person)
        entry.answer = answer.decode()
    elif other:
        entry.dealer = _who(other, other_name, marks & _OTHER_GM, other_person)
    numbers.read_counters(entry, sections[1])
    if entry.kind > FIX and sections[2]:
        entry.undoes = Span(*numbers.read(sections[2]))
    if entry.kind == SCENE:
        entry.acted, entry.rolled, *entry.order = numbers.read(sections[3])
    if entry.kind <= FIX and dice:
        numbers.read_dice(entry, sections[2].split(b"f"), sections[3:])
    return entry
