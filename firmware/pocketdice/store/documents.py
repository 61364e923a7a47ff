"""JSON values in files, with a version and a checksum."""

import json
from binascii import crc32

from pocketdice import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from pocketdice.store.files import Files

DAMAGED = "damaged-"
_HEADER = const("PD1 %08x ")
_HEADER_SIZE = const(13)
_PIECE = const(240)


def _dumps(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def _parts(value: "Any") -> "Iterator[bytes]":
    """A list's JSON an item at a time, and a dict's a member at a time unless it is flat."""
    if type(value) is list and value:
        for at, item in enumerate(value):
            yield (b"," if at else b"[") + _dumps(item)
        yield b"]"
    elif type(value) is dict and any(type(one) in (dict, list) for one in value.values()):
        for at, key in enumerate(value):
            yield (b"," if at else b"{") + _dumps(str(key)) + b":"
            yield from _parts(value[key])
        yield b"}"
    else:
        yield _dumps(value)


def json_pieces(value: object) -> "list[bytes]":
    """A value's JSON in short pieces, as the heap may have no gap for a whole sheet."""
    pieces = [b""]
    for part in _parts(value):
        if len(pieces[-1]) + len(part) > _PIECE:
            pieces.append(part)
        else:
            pieces[-1] += part
    return pieces


class Documents:
    def __init__(self, files: "Files") -> None:
        self._files = files
        self.problems: list[str] = []

    def report(self, problem: str) -> None:
        if problem not in self.problems and len(self.problems) < 24:
            self.problems.append(problem)

    def load(self, name: str) -> "Any":
        """The value, or None if the file is missing or damaged."""
        file = self._files.opened(name)
        if file is None:
            return None
        with file:  # a piece at a time, as the heap may have no gap for a whole sheet
            header, check = file.read(_HEADER_SIZE), 0
            while piece := file.read(_PIECE):
                check = crc32(piece, check)
            if header == (_HEADER % check).encode():
                file.seek(_HEADER_SIZE)
                return json.load(file)
        self._set_aside(name, crc32(header, check))
        return None

    def _set_aside(self, name: str, check: int) -> None:
        """Keep a damaged file under a name that other damage will not take, and report it."""
        kept = "%s%s-%08x" % (DAMAGED, name.replace("/", "-"), check)
        try:
            self._files.rename(name, kept)
        except OSError:
            self.report("%s is damaged, and there is no room to set it aside" % name)
        else:
            self.report("%s was damaged: kept as %s" % (name, kept))

    def save(self, name: str, value: object) -> None:
        pieces, check = json_pieces(value), 0
        for piece in pieces:
            check = crc32(piece, check)
        self._files.write(name, (_HEADER % check).encode(), pieces)

    def remove(self, name: str) -> None:
        self._files.remove(name)

    def names(self, prefix: str) -> "list[str]":
        """The whole names that start with `prefix`, such as "c" or "seats/"."""
        folder = prefix[: prefix.rfind("/") + 1]
        names = (folder + name for name in self._files.names(folder[:-1]) if name != ".new")
        return sorted(name for name in names if name.startswith(prefix))
