"""Whole-file operations under one folder, each safe against a power cut."""

import os

from pocketdice import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

INLINE = 512  # littlefs keeps a file up to this size in its folder, with no erase of its own
ENOSPC = 28
_ENOENT = const(2)


class Files:
    """Names use "/". Folders appear as needed, and a missing file is never an error."""

    def __init__(self, root: object, fs: "Any" = os, opener: "Any" = open) -> None:
        self._root = "%s/" % root
        self._fs = fs
        self._open = opener
        self._last = None  # the file that was opened last, kept for its place in the heap
        self._present: set[str] = set()  # small ones that write() has made, and may write over

    def _with_room(self, call: "Any", name: str, *args: object) -> "Any":
        """An open file needs 1 kB in one piece. If there is no other, the last file's is taken."""
        try:
            return self._try(call, name, *args)
        except MemoryError:
            self._last = None
        return self._try(call, name, *args)

    def _try(self, call: "Any", name: str, *args: object) -> "Any":
        try:
            return call(self._root + name, *args)
        except OSError as error:
            if error.errno != _ENOENT:
                raise
        return None

    def _fill(
        self, path: str, mode: str, offset: int, data: bytes, more: "Sequence[bytes]"
    ) -> bool:
        # Ctrl-C must not leave a file open, or the garbage collector would commit it later, over
        # whatever came since. MicroPython raises it at jumps, so there is none between opening
        # and writing; and in the flash driver, so closing may need a second go.
        file = None
        try:
            with self._open(path, mode) as file:
                self._last = file
                file.seek(offset)
                file.write(data)
                for piece in more:
                    file.write(piece)
        except KeyboardInterrupt:
            if file:
                file.close()
            raise
        return True

    def _store(
        self, name: str, mode: str, offset: int, data: bytes, more: "Sequence[bytes]"
    ) -> None:
        if self._with_room(self._fill, name, mode, offset, data, more):
            return
        path = self._root + name
        end = path.find("/", 1)
        while end > 0:
            try:
                self._fs.mkdir(path[:end])
            except OSError as error:
                if error.errno == ENOSPC:  # otherwise it exists, or the open below fails
                    raise
            end = path.find("/", end + 1)
        self._fill(path, "wb", offset, data, more)

    def read(self, name: str, offset: int = 0, size: int = -1) -> "bytes | None":
        file = self.opened(name)
        if file is None:
            return None
        with file:
            file.seek(offset)
            return file.read(size)

    def opened(self, name: str) -> "Any":
        """The file, for reading in a `with` block, or None."""
        file = self._with_room(self._open, name, "rb")
        self._last = file or self._last
        return file

    def size(self, name: str) -> int:
        file = self.opened(name)
        if file is None:
            return 0
        with file:
            return file.seek(0, 2)

    def write(self, name: str, data: bytes, more: "Sequence[bytes]" = ()) -> None:
        """Replace a file: whatever happens, it holds the old bytes, or `data` and then `more`."""
        # littlefs rewrites an inline file in one commit. It commits a new file while still
        # empty, and a long one as far as it got when Ctrl-C came. Desktops promise nothing.
        small = len(data) + sum(map(len, more)) <= INLINE
        if small:
            data, more = b"".join([data] + list(more)), ()
        direct = small and name in self._present and not hasattr(self._fs, "replace")
        target = name if direct else name[: name.rfind("/") + 1] + ".new"
        self._store(target, "wb", 0, data, more)
        if not direct:
            self.rename(target, name)
        if small:
            self._present.add(name)

    def put(self, name: str, offset: int, pieces: "Sequence[bytes]") -> None:
        """Write at an offset, leaving what is before it. Doing so twice does no harm."""
        self._store(name, "r+b", offset, b"", pieces)

    def rename(self, old: str, new: str) -> None:
        # Only replace() overwrites on Windows; MicroPython has only rename(), which does.
        getattr(self._fs, "replace", self._fs.rename)(self._root + old, self._root + new)
        self._present.discard(old)

    def remove(self, name: str) -> None:
        self._present.discard(name)
        self._try(self._fs.remove, name)

    def mend(self) -> None:
        """Finish a rename that a power cut stopped: until then littlefs can hide another file."""
        try:
            self.remove(".new")  # any removal does it, even of a file that is not there
        except OSError:
            pass  # a full file system can still be read

    def names(self, folder: str = "") -> "list[str]":
        return self._try(self._fs.listdir, folder) or []

    def free(self) -> int:
        """Free bytes. Slow on littlefs, which walks every file to find out."""
        if not hasattr(self._fs, "statvfs"):  # Windows
            import shutil

            return shutil.disk_usage(self._root).free
        status = self._fs.statvfs(self._root)
        return status[1] * status[4]
