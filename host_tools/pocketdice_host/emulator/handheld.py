"""The whole device: chip, flash, panel, buttons, battery and USB cable."""

import socket
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pocketdice.keys import NAMES
from pocketdice_host.emulator.buses import BUSES
from pocketdice_host.emulator.chip import Chip
from pocketdice_host.emulator.flash import Flash, read_files, with_files
from pocketdice_host.emulator.panels import PANELS
from pocketdice_host.emulator.usb import UsbHost
from pocketdice_host.sim.noise import SystemNoise
from pocketdice_host.sim.port import BACKLOG, Line, listen, send

if TYPE_CHECKING:
    from pocketdice.board import Noise

TAP = 60  # ms down, then ms up
SLICE = 2  # ms of device time between visits to the socket
FIRST_PICTURE = 250  # ms from power-on. Until then, waiting for the panel would pass for rest.
USB_MV = 4750  # at VSYS, behind the Pico's own diode


class Emulator:
    """Times are milliseconds of device time, which passes only in run() and serve().

    `flash` is an earlier flash_image(); `files` are written on top of it. While serving, hold
    `lock` to use the parts (`usb`, `bus`, `panel`, `flash`, `chip`) directly.
    """

    def __init__(
        self,
        image: Path,
        config: dict[str, Any],
        files: dict[str, bytes] | None = None,
        noise: "Noise | None" = None,
        flash: bytes | None = None,
    ) -> None:
        self.config = config
        self.lock = threading.Condition()
        self.chip = Chip(image, noise or SystemNoise())
        self.flash = Flash(self.chip, with_files(flash, files) if files else flash)
        self.panel = PANELS[config["controller"]]()
        self.bus = BUSES[config["bus"]](self.chip, self.panel, config)
        self.usb = UsbHost(self.chip)
        self._serving = False
        self._host: socket.socket | None = None
        self._millivolts = 0
        self.set_usb(True)
        for name in NAMES:
            self.set_key(name, False)

    @property
    def now(self) -> float:
        return self.chip.clock.nanos / 1e6

    @property
    def asleep(self) -> float:
        """For how much of `now` the CPU has been stopped."""
        return self.chip.asleep / 1e6

    def run(self, ms: float) -> None:
        """Let device time pass. None does after a power cut."""
        with self.lock:
            end = self.now + ms
            self.lock.wait_for(lambda: not (self._serving and self.chip.powered) or self.now >= end)
            if self.now < end:
                self.chip.run((end - self.now) * 1e6)

    def run_until(self, done: Callable[[], object], limit: float = 5000, step: float = 1) -> None:
        end = self.now + limit
        while not done():
            if self.now >= end or not self.chip.powered:
                raise TimeoutError(f"still waiting at {self.now:.0f} ms of device time")
            self.run(step)

    def settle(self, quiet: float = 50) -> None:
        """Run until the CPU has slept through nearly all of `quiet` ms."""

        def slept() -> bool:
            start, asleep = self.now, self.asleep
            self.run(quiet)
            return self.asleep - asleep >= 0.98 * (self.now - start)

        self.run(max(0, FIRST_PICTURE - self.now))
        self.run_until(slept, limit=30_000, step=0)

    def set_key(self, key: int | str, down: bool) -> None:
        pin = self.config["buttons"][NAMES.index(key) if isinstance(key, str) else key]
        self._drive(pin, not down)

    def press(self, key: int | str) -> None:
        for down in True, False:
            self.set_key(key, down)
            self.run(TAP)

    def set_usb(self, plugged: bool) -> None:
        """Plug in the cable, or pull it and run on the battery."""
        with self.lock:
            self.usb.plug(plugged)
        if self.config["usb_pin"] is not None:
            self._drive(self.config["usb_pin"], plugged)
        self._plugged = plugged
        self.set_battery(self._millivolts)

    def set_battery(self, millivolts: int) -> None:
        """What the cells give behind their diode. On USB, the cable's 5 V takes over."""
        self._millivolts = millivolts
        if battery := self.config["battery"]:
            supply = USB_MV if self._plugged else millivolts
            level = round(supply / battery["divider"] / 3300 * 4096)
            self.chip.mcu.adc.channel_values[battery["pin"] - 26] = min(level, 4095)

    def frame(self) -> bytes:
        """What the player sees. A board with rotation 180 has its panel fitted upside down."""
        with self.lock:
            frame = self.panel.frame()
        if self.config["rotation"]:
            return int(f"{int.from_bytes(frame):08192b}"[::-1], 2).to_bytes(1024)
        return frame

    def flash_image(self) -> bytes:
        """The file system's part of the flash, as a power cut would leave it now."""
        with self.lock:
            return self.flash.region()

    def files(self) -> dict[str, bytes]:
        return read_files(self.flash_image())

    @contextmanager
    def serve(self, port: int = 0) -> Iterator[str]:
        """Run in a thread, with the serial port at the pyserial URL that this yields."""
        line = Line(bytearray(), self._attach)
        with listen(line, port) as url, ThreadPoolExecutor(1) as pool:
            self._serving = True
            running = pool.submit(self._serve, line.incoming)
            try:
                yield url
            finally:
                self._serving = False
                running.result()

    def _attach(self, host: socket.socket | None) -> None:
        with self.lock:
            self._host = host
            self.usb.open(host is not None)

    def _carry(self, incoming: bytearray) -> None:
        if len(self.usb.unsent) < BACKLOG and (data := bytes(incoming)):
            del incoming[: len(data)]
            self.usb.write(data)
        if self._host and self.usb.received:
            self.usb.read(send(self._host, self.usb.received))
        if self._host and not self.chip.powered:
            with suppress(OSError):
                self._host.shutdown(socket.SHUT_RDWR)

    def _serve(self, incoming: bytearray) -> None:
        try:
            while self._serving:
                # No slice is shorter in wall time, so that the device's timeouts never come early.
                end = time.monotonic() + SLICE / 1000
                with self.lock:
                    self.chip.run(SLICE * 1e6)
                    self._carry(incoming)
                    self.lock.notify_all()
                time.sleep(max(end - time.monotonic(), 1e-4))  # also lets others take the lock
        finally:
            with self.lock:
                self._serving = False
                self.lock.notify_all()

    def _drive(self, number: int, level: bool) -> None:
        pin = self.chip.mcu.gpio[number]
        with self.lock:
            # rp2040py latches an edge even when the level stays the same.
            if not pin._driven or pin._raw_input_value != level:
                pin.set_input_value(level)
