"""The lists of numbers in a record, as digits."""

from binascii import unhexlify

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pocketdice.entry import Entry


def write(values: "Sequence[int]") -> bytes:
    """Each value after an `f`, with 0 left blank."""
    return (b"f%d" * len(values) % tuple(values)).replace(b"f0", b"f")


def read(digits: bytes) -> "list[int]":
    return [int(value) if value else 0 for value in digits.split(b"f")[1:]]


def read_counters(entry: "Entry", digits: bytes) -> None:
    if digits:
        counters, _, full = digits.partition(b"a")
        entry.counters, entry.full = read(counters), read(full)


def write_dice(entry: "Entry") -> "list[bytes]":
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


def read_dice(entry: "Entry", values: "list[bytes]", groups: "list[bytes]") -> None:
    system = entry.system
    entry.setup, entry.throws = system.usual.copy(), []
    for at, value in enumerate(values):
        if value:
            entry.setup[system.INPUTS[at].name] = None if value == b"c" else int(value)
    for faces in (groups + [b""] * system.GROUPS)[: system.GROUPS]:
        if faces.startswith(b"f"):
            entry.throws.append(read(faces))
        else:
            entry.throws.append(list(unhexlify(faces.replace(b"", b"0")[:-1])))
