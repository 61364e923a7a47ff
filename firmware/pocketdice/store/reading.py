"""Records as entries again. Play only writes them, so this is loaded while the log is read."""

from binascii import crc32, hexlify

from pocketdice import const
from pocketdice.entry import FIX, SCENE, WAITING, Entry, Span, Who, person_named
from pocketdice.store import numbers, record, words
from pocketdice.store.segments import segment_file

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterator

    from pocketdice.store.files import Files
    from pocketdice.store.segments import Segments

_HEAD = const(21)  # numbers in the first section
_WINDOW = const(480)  # bytes in a read from a segment's newest end


def newest(
    segments: "Segments", place: int, report: "Callable[[str], None]"
) -> "Iterator[Entry | None]":
    """The entries before `place`, newest first. None is a pause, after each read."""
    segment, end = divmod(place, 0x10000)
    while segment >= segments.first:
        name = segment_file(segment)
        end = min(end, segments.files.size(name))
        while end > 0 and segment >= segments.first:  # it may be dropped during a pause
            first, data, margin = _window(segments.files, name, end)
            yield None
            end = first + (yield from walk(data, report, margin))
        segment, end = segment - 1, 0xFFFF


def _window(files: "Files", name: str, end: int) -> "tuple[int, bytes, int]":
    """Where some bytes before `end` start, the bytes, and how many wait for the next read.

    The first of them may be part of an earlier record. A short read does unless the last
    record is long or damaged.
    """
    first = max(0, end - _WINDOW)
    data = files.read(name, first, end - first) or b""
    margin = len(data)
    while margin and (begins := start(data, margin)) >= 0:
        margin = begins
    if margin < len(data):
        return first, data, margin
    first = max(0, end - record.LONGEST - _WINDOW)
    data = files.read(name, first, end - first) or b""
    return first, data, record.LONGEST if first else 0


def start(data: bytes, end: int) -> int:
    """Where the sound record that ends at `end` starts, or -1 if none ends there."""
    end -= 1
    size = data[end]
    if size > 127 and end:
        end -= 1
        size = data[end] << 7 | size & 127
    if (
        8 < size <= end
        and size < record.LONGEST
        and crc32(data[end - size : end]) == record.CHECKED
    ):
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


def decode(data: bytes, dice: bool = True) -> Entry:
    """The entry in a sound record. ValueError if it is not one that this version can read.

    Without `dice`, a roll's set-up and faces are left out, so its game's rules are not needed.
    """
    body = data[: -6 if data[-1] > 127 else -5]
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


def _who(number: int, name: bytes, gm: int, person: int) -> Who:
    text = name.decode()
    return Who(number, text, bool(gm), person or person_named(text))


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
    if marks & (record.FAILED | record.SUCCEEDED):
        entry.success = bool(marks & record.SUCCEEDED)
    if marks >= record.WAITS:
        entry.waits, entry.away = bool(marks & record.WAITS), bool(marks & record.AWAY)
        entry.together, entry.initiative = (
            bool(marks & record.TOGETHER),
            bool(marks & record.INITIATIVE),
        )
    if who:
        entry.who = _who(who, name, marks & record.GM, person)
    if other and entry.kind <= FIX:
        entry.target = _who(other, other_name, marks & record.OTHER_GM, other_person)
        entry.answer = answer.decode()
    elif other:
        entry.dealer = _who(other, other_name, marks & record.OTHER_GM, other_person)
    numbers.read_counters(entry, sections[1])
    if entry.kind > FIX and sections[2]:
        entry.undoes = Span(*numbers.read(sections[2]))
    if entry.kind == SCENE:
        entry.acted, entry.rolled, *entry.order = numbers.read(sections[3])
    if entry.kind <= FIX and dice:
        numbers.read_dice(entry, sections[2].split(b"f"), sections[3:])
    return entry
