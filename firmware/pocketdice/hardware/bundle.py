"""The start of pocketdice.mpy: mounts the modules that follow it in the same file.

A module in a file of its own costs four littlefs path lookups and a 4 kB block.
"""

import vfs
from micropython import const
from ubinascii import crc32
from uio import IOBase  # the u skips a search of the flash for an override

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BUFFER_SIZE = const(11)  # the ioctl with which `import` asks how much to read at a time


class Module(IOBase):
    """The bundle as a module's own file. Each is read whole before it runs, and never closed."""

    def __init__(self, file: "Any") -> None:
        self.readinto = file.readinto

    def ioctl(self, request: int, argument: int) -> int:
        return 255 if request == _BUFFER_SIZE else 0


class Bundle:
    """Just enough of a file system for `import`, which takes any error for "not there"."""

    def __init__(self, path: str, index: dict) -> None:
        """`index` maps a path's hash to its offset from the end, which is 0 for a folder."""
        self.file = open(path, "rb")  # noqa: SIM115
        self.index = index
        vfs.mount(self, "/fw")

    def mount(self, readonly: bool, mkfs: bool) -> None:
        pass

    def stat(self, path: str) -> tuple:
        return (0x8000 if self._offset(path) else 0x4000, 0, 0, 0, 0, 0, 0, 0, 0, 0)

    def _offset(self, path: str) -> int:
        return self.index[crc32(path) >> 2]  # pyright: ignore[reportArgumentType]

    def open(self, path: str, mode: str) -> Module:
        self.file.seek(self._offset(path), 2)
        return Module(self.file)


__path__ = "/fw"  # pyright: ignore[reportAssignmentType]
