"""Works out a lost header from its spare copy and from the records. Loaded only for that."""

from pocketdice import const
from pocketdice.store import header, reading
from pocketdice.store.header import Header
from pocketdice.store.segments import FOLDER, SPARE_HEADER, Segments

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from pocketdice.entry import Entry
    from pocketdice.store.files import Files

_SKIP = const(200)  # more entries than a tail can hold


def _first(entries: "Iterator[Entry | None]") -> "Entry | None":
    return next(filter(None, entries), None)


def _after(last: "Entry | None", data: bytes, report: "Callable[[str], None]") -> bytes:
    """The end of a tail file, without what had been copied to a segment before a power cut."""
    end = len(data)
    while end > header.SIZE:
        start = reading.start(data, end)
        entry = start >= 0 and _first(reading.walk(data[start:end], report))
        if entry and last and (entry.number, entry.step) <= (last.number, last.step):
            break
        end = start if start >= 0 else end - 1
    return data[end:]


def rebuild(files: "Files", data: bytes, report: "Callable[[str], None]") -> "tuple[Header, bytes]":
    """A header and the records to go after it, for the damaged tail file `data`."""
    old = header.unpack(files.read(SPARE_HEADER) or b"") or header.NEW
    found = [int(name) for name in files.names(FOLDER) if name.isdigit()]
    first = min(found) if found else old.first
    # A fresh segment, as the last one's true length is unknown. Places only ever move forward.
    shelved = max(found + [old.shelved >> 16]) + 1 << 16
    last = _first(reading.newest(Segments(files, first), shelved, report))
    tail = _after(last, data, report)
    last = _first(reading.walk(tail, report)) or last

    number, step, game, boot = old.number, old.step, old.game, old.boot
    if last:
        number, step = max(number, last.number), step + last.step
        game, boot = max(game, last.game), max(boot, last.boot)
    # Entries may have been lost with the header, and a computer may have them.
    if not tail or reading.start(data, len(data)) < 0:
        number += _SKIP
    counts = number, step + _SKIP, game, boot + _SKIP
    return Header(old.id, first, shelved, old.pulled, old.room, len(tail), *counts), tail
