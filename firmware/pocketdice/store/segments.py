"""The numbered files that hold all but the log's newest records.

A place in the log is one number: segment << 16 | offset.
"""

from pocketdice import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from pocketdice.store.files import Files

FOLDER = "rolls"
SPARE_HEADER = FOLDER + "/header"
SEGMENT = 16368  # four 4,096-byte blocks, less the 16 bytes that littlefs links them with
RESERVE = 252 * 1024  # left free for an update, which is installed beside the running version
_ON_DISK = const(16384)
_PIECE = const(1024)  # a worn heap may have no gap for more
_LEAST = const(4)  # segments that the log may have even at the cost of the reserve


def segment_file(segment: int) -> str:
    return "%s/%d" % (FOLDER, segment)


class Segments:
    def __init__(self, files: "Files", first: int) -> None:
        self.first = first  # the oldest segment that has not been dropped
        self.files = files

    def room(self, current: int) -> int:
        """How many segments may still be filled, counting the `current` one. Slow."""
        free = self.files.free()
        least = min(_LEAST - (current - self.first), free // _ON_DISK - 1)
        return min(255, max(0, least, (free - RESERVE) // _ON_DISK))

    def put(self, place: int, records: "list[bytes]") -> None:
        self.files.put(segment_file(place >> 16), place & 0xFFFF, records)

    def drop_first(self) -> None:
        self.files.remove(segment_file(self.first))
        self.first += 1

    def rest(self, place: int, end: int) -> "tuple[int, int]":
        """The place after the rest of one segment, at most `end`, and how many bytes that holds."""
        segment, offset = divmod(place, 0x10000)
        following = min(end, segment + 1 << 16)
        size = min(following - place, self.files.size(segment_file(segment)) - offset)
        return following, max(0, size)

    def pieces(self, place: int, size: int, end: "Callable[[], int]") -> "Iterator[memoryview]":
        """So many bytes, through one buffer, so that a pull makes little garbage.

        `end()` is the place where records are being added.
        """
        segment, at = divmod(place, 0x10000)
        last, buffer = at + size, memoryview(bytearray(min(_PIECE, size)))
        while at < last:
            file = self.files.opened(segment_file(segment))
            if not file:
                return  # it has been dropped; the host finds the reply cut short, and asks again
            with file:
                file.seek(at)
                for _ in range(at, last, _PIECE):
                    piece = buffer[: last - at]
                    at += len(piece)
                    yield piece[: file.readinto(piece)]
                    # A file that is added to or dropped gives up its blocks, even while it is open.
                    if not self.first <= segment < end() >> 16:
                        break
