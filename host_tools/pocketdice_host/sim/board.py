"""A board for the firmware's app on CPython. Tests set its attributes to cause faults."""

import math
import threading
import time
import traceback
from pathlib import Path
from socket import socket
from typing import TYPE_CHECKING

from pocketdice.keys import Keys
from pocketdice.store.files import Files
from pocketdice_host.device import SIMULATOR
from pocketdice_host.sim.noise import SystemNoise
from pocketdice_host.sim.port import send

if TYPE_CHECKING:
    from pocketdice.board import Noise

ROW = 128
DARK = bytes(8 * ROW)


class SimDisplay:
    """A panel that keeps the rows it was sent. Clear `plugged` to take it off the bus."""

    def __init__(self) -> None:
        self.plugged = True
        self.ok = True
        self.on = True
        self.level = 255
        self.shows = 0
        self.memory = bytearray(DARK)

    def show(self, frame: bytearray, first: int = 0, last: int = 7) -> None:
        self.ok = self.ok and self.plugged
        if self.ok:
            rows = slice(first * ROW, (last + 1) * ROW) if self.shows else slice(None)
            self.memory[rows] = frame[rows]
            self.shows += 1

    def brightness(self, level: int) -> None:
        self.level = level

    def power(self, on: bool) -> None:
        self.on = on

    def revive(self) -> bool:
        if self.ok or not self.plugged:
            return False
        self.ok, self.shows, self.memory = True, 0, bytearray(DARK)
        return True

    def glass(self) -> bytes:
        """What someone looking at the panel sees."""
        return bytes(self.memory) if self.on and self.ok and self.plugged else DARK


class SimSerial:
    """The host puts bytes in `incoming` and takes them from `outgoing`, which holds `room`."""

    def __init__(self) -> None:
        self.incoming = bytearray()
        self.outgoing = bytearray()
        self.room = 1 << 16
        self._host: socket | None = None

    def attach(self, host: socket | None) -> None:
        """While a host is connected, output goes straight to it."""
        self._host = host

    def waiting(self) -> bool:
        return bool(self.incoming)

    def read(self, limit: int) -> bytes:
        data = bytes(self.incoming[:limit])
        del self.incoming[: len(data)]
        return data

    def write(self, data: bytes | memoryview) -> int:
        if host := self._host:
            return send(host, data)
        taken = data[: max(0, self.room - len(self.outgoing))]
        self.outgoing += taken
        return len(taken)


class SimBoard:
    """Time passes only in wait(): at once, and never beyond `horizon`, unless `live` is set."""

    name = SIMULATOR
    charge_steps = (2050, 2300, 2550)  # two alkaline cells

    def __init__(
        self, root: Path, noise: "Noise | None" = None, files: Files | None = None
    ) -> None:
        root.mkdir(parents=True, exist_ok=True)
        self.display = SimDisplay()
        self.keys = Keys()
        self.noise = noise or SystemNoise()
        self.serial = SimSerial()
        self.files = files or Files(str(root))
        self.millivolts = 0
        self.usb = True
        self.watchdog_fired = False
        self.slept = 0  # milliseconds spent in sleep()

        self.now = 0.0
        self.horizon = math.inf
        self.live = False
        self.woken = threading.Event()
        # When `now` last caught up with the wall clock, which runs on while a laptop sleeps.
        self.real_time = time.time()

    def ticks(self) -> int:
        return int(self.now)

    def set_key(self, key: int, down: bool) -> None:
        self.keys.edge(key, down, self.ticks())

    def wait(self, ms: int) -> None:
        busy = self.keys.pending() or self.serial.incoming
        ms = 0 if busy else min(ms, self.keys.due(self.ticks()))
        if self.live:
            self.woken.wait(ms / 1000)
            self.woken.clear()
            before, self.real_time = self.real_time, time.time()
            self.now += max(0, self.real_time - before) * 1000
        else:
            # A slice of the app's work takes about a millisecond on the chip.
            self.now += max(1, min(ms, self.horizon - self.now))

    def sleep(self, ms: int) -> None:
        before = self.ticks()
        self.wait(ms)
        self.slept += self.ticks() - before

    def feed(self) -> None:
        """There is no watchdog to feed."""

    def hung(self) -> bool:
        return self.watchdog_fired

    def battery(self) -> int:
        return self.millivolts

    def on_usb(self) -> bool:
        return self.usb

    def collect(self) -> None:
        pass

    def unload(self, names: list[str]) -> None:
        pass

    def free_heap(self) -> int:
        return 0

    def traceback(self, error: BaseException) -> str:
        return "".join(traceback.format_exception(error))
