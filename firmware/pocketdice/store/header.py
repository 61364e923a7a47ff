"""The first bytes of the log's tail file, which say where the log stands."""

import struct
from binascii import crc32
from collections import namedtuple

from pocketdice import const
from pocketdice.store.record import CHECKED

SIZE = 42
_VERSION = const(1)
_LAYOUT = const("<B8sHIIBHIIII")

# docs/formats.md describes each field.
Header = namedtuple("Header", "id first shelved pulled room size number step game boot")
NEW = Header(bytes(8), 0, 0, 0, 255, 0, 0, 0, 1, 0)


def pack(header: Header) -> bytes:
    data = struct.pack(_LAYOUT, _VERSION, *header)
    return data + crc32(data).to_bytes(4, "little")


def unpack(data: bytes) -> "Header | None":
    """The header at the start of `data`, or None if there is no sound one."""
    if len(data) < SIZE or crc32(data[:SIZE]) != CHECKED:
        return None
    version, *fields = struct.unpack_from(_LAYOUT, data)
    return Header(*fields) if version == _VERSION else None
