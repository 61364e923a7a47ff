"""Reading the lists of numbers in a record, in any format."""

from binascii import unhexlify

from pocketdice import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocketdice.entry import Entry


def read(digits: bytes) -> "list[int]":
    return [int(value) if value else 0 for value in digits.split(b"f")[1:]]


def read_counters(entry: "Entry", digits: bytes) -> None:
    if digits:
        counters, _, full = digits.partition(b"a")
        entry.counters, entry.full = read(counters), read(full)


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
