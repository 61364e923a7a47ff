"""Replace the firmware's files so that a power cut at any moment leaves a whole version.

Each file is written under another name and read back. A littlefs rename is atomic.
"""

import base64
import itertools
import math
from collections.abc import Callable
from contextlib import suppress

from pocketdice.store import header, segments
from pocketdice.store.journal import TAIL
from pocketdice_host.boards import boardfile
from pocketdice_host.build.bundle import BUNDLE, LAUNCHER, digest, read_manifest
from pocketdice_host.errors import UserError
from pocketdice_host.install.repl import BoardError, Repl

STAGED = "pocketdice.new"
CHUNK = 3072
BATCH = 20  # digests in one answer; many more would leave the heap with no gap to print them in
BLOCK = 4096
BLOCK_DATA = BLOCK - 8  # on average, after littlefs's skip-list pointers
# `import pocketdice` would find these before the bundle.
SHADOWS = ("pocketdice", "pocketdice.py")

Piece = bytes | tuple[str, int, int]  # bytes to send, or the (file, offset, size) to copy


class Installation:
    """What is in a board's root, and the way from there to a new build."""

    def __init__(self, repl: Repl) -> None:
        self._repl = repl
        repl.load("files.py")
        self.names: list[str] = repl.call("listdir", "/")
        self.manifest = None
        if BUNDLE in self.names:
            self.manifest = read_manifest(lambda length: repl.call("tail", BUNDLE, length))

    def _digest(self, name: str) -> str | None:
        return self._repl.call("digest", name) if name in self.names else None

    def config(self, usual: str = boardfile.REFERENCE) -> boardfile.Config:
        """The board that is installed, or else the `usual` one."""
        if self.manifest:
            return boardfile.from_manifest(self.manifest.board)
        return boardfile.load(usual)

    def starts_firmware(self) -> bool:
        """Whether main.py is the one that came with the installed bundle."""
        return self.manifest is not None and self._digest(LAUNCHER) == self.manifest.launcher

    def foreign(self, files: dict[str, bytes]) -> list[str]:
        """Someone else's files that are in the way. Beside our launcher, boot.py is the owner's."""
        ours = self.starts_firmware() or self._digest(LAUNCHER) == digest(files[LAUNCHER])
        program = () if ours else (LAUNCHER, "boot.py")
        return [name for name in (*program, *SHADOWS) if name in self.names]

    def backup_name(self, name: str) -> str:
        names = (f"{name}.bak{number or ''}" for number in itertools.count())
        return next(name for name in names if name not in self.names)

    def install(self, files: dict[str, bytes], advance: Callable[[float], None]) -> int:
        """Make the board hold `files`, keeping foreign ones as backups. Returns the bytes sent."""
        call, foreign = self._repl.call, self.foreign(files)
        changed = {name: data for name, data in files.items() if self._digest(name) != digest(data)}
        if STAGED in self.names:
            call("remove", STAGED)
        kept = call("size", LAUNCHER) if LAUNCHER in foreign else 0
        if changed:
            self._check_room([kept, *map(len, changed.values())])
        if LAUNCHER in foreign:  # copied, not moved, so that there is always a main.py
            self._replace(self.backup_name(LAUNCHER), [(LAUNCHER, 0, kept)], self._digest(LAUNCHER))
        sent = 0
        # Any launcher starts any bundle. Ours goes first, so that after a cut it is still known
        # for ours; on any other board it goes last, so that it has something to start.
        for name in reversed(changed) if self.starts_firmware() else changed:
            data = changed[name]
            pieces = self._pieces(data) if name == BUNDLE else _chunks(data)
            self._replace(name, pieces, digest(data), advance)
            sent += sum(len(piece) for piece in pieces if isinstance(piece, bytes))
        for name in foreign:
            if name != LAUNCHER:
                call("rename", name, self.backup_name(name))
        return sent

    def _check_room(self, sizes: list[int]) -> None:
        # Two more blocks, in case the root folder has to split.
        needed = sum(math.ceil(size / BLOCK_DATA) for size in sizes) + 2
        while (short := needed - self._repl.call("free_blocks")) > 0:
            if not self._drop_pulled():
                raise UserError(
                    f"the board needs {short * BLOCK // 1024} kB more free flash. Run `pocketdice "
                    "log`, so that old rolls can make way once this computer has them; or see "
                    "what fills it with `mpremote tree -h`, and remove files outside /data"
                )

    def _drop_pulled(self) -> bool:
        """Remove the log's oldest segment if a computer has it, as the device would for room.

        An earlier version may have left less room for an update than this one takes.
        """
        call, folder = self._repl.call, f"/data/{segments.FOLDER}"
        try:
            log = header.unpack(call("head", f"/data/{TAIL}", header.SIZE))
            numbers = [int(name) for name in call("listdir", folder) if name.isdigit()]
        except BoardError:  # it has no log
            return False
        if not log or not numbers or min(numbers) >= log.pulled >> 16:
            return False
        call("remove", f"{folder}/{min(numbers)}")
        return True

    def _pieces(self, bundle: bytes) -> list[Piece]:
        """The new bundle, taking from the old one each module that is there and undamaged."""
        present: dict[str, tuple[int, int]] = {}
        if self.manifest:
            spans = self.manifest.spans(self._repl.call("size", BUNDLE))
            spans = [span for span in spans if min(span) >= 0]  # a damaged file may be too short
            for start in range(0, len(spans), BATCH):
                batch = spans[start : start + BATCH]
                present.update(zip(self._repl.call("digests", BUNDLE, batch), batch, strict=True))
        manifest = read_manifest(lambda length: bundle[-length:])
        assert manifest
        pieces = []
        for offset, length in manifest.spans(len(bundle)):
            part = bundle[offset : offset + length]
            span = present.get(digest(part))
            pieces += [(BUNDLE, *span)] if span else _chunks(part)
        return pieces

    def _replace(
        self,
        name: str,
        pieces: list[Piece],
        expected: str | None,
        advance: Callable[[float], None] = lambda amount: None,
    ) -> None:
        call = self._repl.call
        try:
            call("begin", STAGED)
            for piece in pieces:
                if isinstance(piece, bytes):
                    call("put", base64.b64encode(piece))
                    advance(len(piece))
                else:
                    call("copy", *piece)
                    advance(piece[2])
            call("end")
            if call("digest", STAGED) != expected:
                raise BoardError(f"{name} did not read back as it was sent; try another cable")
        except BoardError:
            with suppress(UserError):
                call("remove", STAGED)
            raise
        call("rename", STAGED, name)


def _chunks(data: bytes) -> list[Piece]:
    return [data[start : start + CHUNK] for start in range(0, len(data), CHUNK)]
