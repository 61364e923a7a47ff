"""The built firmware on a littlefs image, switched on under MicroPython's unix port."""

import json
import os
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from pathlib import Path
from select import select
from subprocess import PIPE, STDOUT, Popen, check_output
from typing import Any

from pocketdice.store.segments import RESERVE
from pocketdice_host.boards import boardfile
from pocketdice_host.build import bundle
from tests.support.littlefs import LittleFiles
from tools.soak import supplies
from tools.soak.judge import Judge

# Of 1,024 bytes, on a 32-bit build. The first set-up then leaves no more free than on a Pico.
PICO_KB = 245
OWN_BYTES = 3072  # by this much the soak outweighs a Pico's drivers
HANG_SECONDS = 60
LOG_SPACE = 8 * 16384  # small, so that the log keeps filling up and reclaiming its space


def word_size(micropython: str) -> int:
    script = "import struct; print(struct.calcsize('P'))"
    return int(check_output([micropython, "-c", script]))


def _events(pipe: int) -> Iterator[list[Any]]:
    """What the witness says. Anything else, silence or the end of the output is a fault."""
    rest = other = b""
    while select([pipe], [], [], HANG_SECONDS)[0]:
        data = os.read(pipe, 1 << 16)
        assert data, f"MicroPython stopped:\n{(other + rest).decode()}"
        *lines, rest = (rest + data).split(b"\n")
        for line in lines:
            if line.startswith(b'["'):
                yield json.loads(line)
            else:
                other += line + b"\n"
    raise AssertionError("the app hung")


class Rig:
    manner = "random"  # device/soak_main.py has the others

    def __init__(
        self, folder: Path, micropython: str, source: Path = bundle.SOURCE, heap_kb: int = PICO_KB
    ) -> None:
        self.folder = folder
        self.bits = 8 * word_size(micropython)
        self.micropython = micropython
        self.heap_kb = heap_kb
        for path in Path(__file__).with_name("device").glob("*.py"):
            code = bundle.compile_source(path.name, path.read_text("utf-8"))
            (folder / path.name).with_suffix(".mpy").write_bytes(code)
        supplies.lay_in(folder, supplies.errands(), supplies.cast())
        files = LittleFiles()
        with files.os.open("/" + bundle.BUNDLE, "wb") as file:
            file.write(bundle.build(boardfile.load("pico-ssd1306"), source)[bundle.BUNDLE])
        files.occupy("filler", files.free() - RESERVE - LOG_SPACE)
        self.image = folder / "flash.img"
        self.image.write_bytes(files.flash.buffer)
        self.judge = Judge(self.image)

    @property
    def heap(self) -> int:
        heap = self.heap_kb * 1024 + OWN_BYTES
        return heap if self.bits == 32 else heap * 3 // 2

    def drill(self, errands: list[str], cast: list[dict[str, Any]]) -> None:
        """Have the player do nothing but these errands, with these characters."""
        supplies.lay_in(self.folder, errands, cast)
        self.manner = "errands"

    def events(self, *args: int) -> Generator[list[Any]]:
        """Run device/soak_main.py's main() to its end, and pass on what the witness says."""
        code = f"import soak_main; soak_main.main({self.image.name!r}, {self.manner!r}, *{args})"
        command = [self.micropython, "-X", f"heapsize={self.heap}", "-c", code]
        with Popen(command, cwd=self.folder, stdin=PIPE, stdout=PIPE, stderr=STDOUT) as device:
            assert device.stdin and device.stdout
            try:
                for event in _events(device.stdout.fileno()):
                    yield event
                    if event[0] == "off":
                        return
                    if event[0] == "check":
                        os.write(device.stdin.fileno(), b"\n")
            finally:
                device.kill()

    def power_on(self, *args: int, tick: Callable[[], object] = int) -> None:
        """The same, before the judge. `tick` is called after each check."""
        with closing(self.events(*args)) as events:
            for event, *values in events:
                getattr(self.judge, event)(*values)
                if event == "check":
                    tick()
