"""What goes over the wire, for both ends; docs/protocol.md has the layout."""

import json
import struct
from binascii import crc32
from io import BytesIO, IOBase

from pocketdice import const
from pocketdice.store.documents import json_pieces

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

PROTOCOL = 3
LIMIT = 4096  # bytes in a request line
REQUEST = b"#PD "  # a comment to Python, should it reach a prompt
REPLY = b"\xfePD\xfe"
SIZES = "<II"
_JSON = const(13)  # where a request's JSON starts


def request(serial: int, command: str, args: dict) -> "tuple[bytes, bytes]":
    """A request, free of control bytes but for newlines, and how its reply will start."""
    # UTF-8, because MicroPython's JSON reader does not join escaped surrogate pairs.
    text = json.dumps([serial, command, args], separators=(",", ":"), ensure_ascii=False)  # pyright: ignore
    body = text.replace("\x7f", "\\u007f").encode()
    line = REQUEST + ("%08x " % crc32(body)).encode() + body
    return b"\n" + line + b"\n", REPLY + tag(line)


def tag(line: bytes) -> bytes:
    """A request's checksum, which also marks its reply."""
    return line[len(REQUEST) : _JSON - 1]


class Body(IOBase):
    """A request's JSON as a stream over its pieces, as the heap may have no gap for all of it."""

    def __init__(self, pieces: "list[bytes]") -> None:
        self._rest = pieces
        self._piece = BytesIO()

    def readinto(self, buffer: bytearray) -> int:
        """MicroPython's json.load() calls this, and CPython's calls read()."""
        count = self._piece.readinto(buffer)  # pyright: ignore[reportAttributeAccessIssue]
        if count or not self._rest:
            return count
        self._piece = BytesIO(self._rest.pop(0))
        return self.readinto(buffer)

    def read(self, size: int = -1) -> bytes:
        """All of it, which is all that json.load() asks for."""
        return b"".join(self._rest)


def body(line: "list[bytes]") -> "Body | None":
    """The JSON of a request line, if it is sound. The line's first piece must hold the tag."""
    pieces, check = [line[0][_JSON:]] + line[1:], 0
    for piece in pieces:
        check = crc32(piece, check)
    sound = line[0].startswith(REQUEST) and tag(line[0]) == ("%08x" % check).encode()
    return Body(pieces) if sound else None


def reply(tag: bytes, answer: dict) -> "Iterator[bytes | memoryview]":
    """A reply in pieces. Its "data" is bytes, or a size and pieces that are made as they go."""
    data = answer.pop("data", b"")
    size, pieces = data if isinstance(data, tuple) else (len(data), (data,))
    text, check = json_pieces(answer), 0
    text[0] = REPLY + tag + struct.pack(SIZES, sum(map(len, text)), size) + text[0]
    for part in text, pieces:
        for piece in filter(None, part):
            check = crc32(piece, check)
            yield piece
    yield struct.pack("<I", check)
