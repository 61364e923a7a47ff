"""A board with a virtual clock, which plays a script between the app's turns.

The files in this folder are compiled as the firmware is, which leaves out any `assert`.
"""

import io
import json
import sys
from hashlib import sha256

from pocketdice.hardware import heap
from pocketdice.keys import Keys
from pocketdice.store.files import Files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def tell(*event: object) -> None:
    """Pass an event to the judge."""
    json.dump(event, sys.stdout)  # as a stream, which takes no heap
    print()


class Display:
    ok = True
    unplugged = False

    def __init__(self) -> None:
        self.memory = bytearray(2048)  # as much heap as the real driver's copies of the frame

    def show(self, frame: bytearray, first: int = 0, last: int = 7) -> None:
        if len(frame) != 1024:
            raise ValueError("a screen drew past the end of a row")
        self.ok = self.ok and not self.unplugged

    def brightness(self, level: int) -> None:
        if not 0 <= level <= 255:
            raise ValueError("no display has that brightness")

    def power(self, on: bool) -> None:
        pass

    def revive(self) -> bool:
        was, self.ok = self.ok, not self.unplugged
        return self.ok and not was


class Noise:
    stuck = False

    def __init__(self, seed: int) -> None:
        self.state = str(seed).encode()

    def fill(self, buffer: bytearray) -> None:
        for at in range(0, len(buffer), 32):
            self.state = sha256(self.state).digest()
            buffer[at : at + 32] = (bytes(32) if self.stuck else self.state)[: len(buffer) - at]


class Serial:
    refused = True  # the last request has had no reply, or an error

    def __init__(self) -> None:
        self.incoming: list[Any] = []  # files, each at the start of a request

    def waiting(self) -> bool:
        return bool(self.incoming)

    def read(self, limit: int) -> bytes:
        data = self.incoming[0].readline(limit) if self.incoming else b""
        if data.endswith(b"\n"):
            self.incoming.pop(0).close()
        return data

    def write(self, data: "bytes | memoryview") -> int:
        start = bytes(data[:48])
        if start.startswith(b"\xfePD"):
            self.refused = b'{"error"' in start
            if b'"a fault' in start:  # the link survives a MemoryError, but the soak must not
                tell("crash", bytes(data[20:-1]).decode())
        return min(256, len(data))


class Board:
    name = "soak"
    charge_steps = (2050, 2300, 2550)
    app: "Any" = None
    script: "Iterator[int]"
    now = due = millivolts = 0

    def __init__(self, seed: int, witness: "Any") -> None:
        self.display = Display()
        self.keys = Keys()
        self.noise = Noise(seed)
        self.serial = Serial()
        self.files = Files("/flash/data")
        self.witness = witness

    def ticks(self) -> int:
        return self.now

    def feed(self) -> None:
        """The loop calls this before each turn, which is taken to last a millisecond."""
        self.now += 1
        self.witness.look()
        if self.now >= self.due:
            self.due = self.now + next(self.script)

    def wait(self, ms: int) -> None:
        if not self.serial.incoming:
            self.witness.idle()
            self.now = max(self.now, min(self.due, self.now + min(ms, self.keys.due(self.now))))

    def sleep(self, ms: int) -> None:
        self.witness.reached("asleep")
        self.wait(ms)

    def hung(self) -> bool:
        return False

    def battery(self) -> int:
        return self.millivolts

    def on_usb(self) -> bool:
        return not self.millivolts

    def collect(self) -> None:
        heap.collect(lambda: False)

    def unload(self, names: "list[str]") -> None:
        self.witness.unloading(names)
        heap.unload(names)

    def free_heap(self) -> int:
        return heap.free()

    def traceback(self, error: BaseException) -> str:
        text: Any = io.StringIO()
        sys.print_exception(error, text)  # pyright: ignore[reportAttributeAccessIssue]
        tell("crash", text.getvalue())
        return text.getvalue()
