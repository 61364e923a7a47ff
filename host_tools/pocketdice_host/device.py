"""The computer's end of the USB protocol: calling a device over a wire that is open."""

import json
import os
import secrets
import struct
import time
from binascii import crc32
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import serial
from serial.tools import list_ports

from pocketdice.link import frames
from pocketdice_host import paths
from pocketdice_host.boards.boardfile import flash_command, recognised
from pocketdice_host.errors import UserError
from pocketdice_host.output import note

SIMULATOR = "simulator"  # its board's name
BUSY = b"\xfePD busy\xfe\n"  # all that it says to a second host
IN_USE = "another program is using it"

# Seconds of silence before each retry. They allow for the emulator, 7 times slower than a chip.
WAITS = (1, 2, 4, 8, 15, 30)
HELLO_WAITS = (1, 2, 4, 8)
QUIET = 5  # seconds for which `wait` may be held before the device must show that it is there
_DAMAGED = 30  # replies to one request that may arrive damaged
_MOST = 4 << 20  # bytes that one reply, and any noise before it, may take


class _Damaged(Exception):
    """A reply began, but did not arrive whole."""


class _GaveUp(Exception):
    """The caller no longer wants the reply."""


class Device:
    def __init__(self, port: str, wire: serial.SerialBase, relayed: bool = False) -> None:
        self.port = port
        self.relayed = relayed  # the wire leads to a `watch`, which has the port itself
        self._give_up: Callable[[], object] | None = None
        self.hello: dict[str, Any] = {}
        self._wire = wire
        self._serial = secrets.randbits(29)  # so that no request repeats an earlier connection's

    @property
    def simulated(self) -> bool:
        """Under `sim --emulate` the board has a real one's name, and only the port tells."""
        running = paths.ports_in(paths.simulators())
        return self.hello["board"] == SIMULATOR or paths.true_name(self.port) in running

    @property
    def plug(self) -> str:
        """The board's USB serial number, which is the same in any socket, or else its port."""
        numbers = {port.device: port.serial_number for port in list_ports.comports()}
        return numbers.get(os.path.realpath(self.port)) or numbers.get(self.port) or self.port

    def greet(self, waits: tuple[float, ...], older: bool = False) -> None:
        """Shake hands and set the clock. With `older`, an earlier protocol is only a warning."""
        self.hello = self._call("hello", {}, waits)
        protocol = self.hello["protocol"]
        speaks = f"the device speaks protocol {protocol} and this tool {frames.PROTOCOL}"
        if protocol > frames.PROTOCOL:
            raise UserError(f"{speaks}; upgrade pocketdice on this computer")
        if protocol < frames.PROTOCOL:
            flash = flash_command(recognised(self.hello["board"]))
            advice = f"update it with {flash}, which keeps its log and characters"
            if not older:
                raise UserError(f"{speaks}; {advice}")
            note(f"Warning: {speaks}; {advice}")
        # Only now, as the first request may have waited a long time for the device to start.
        self.call("hello", time=round(time.time()))

    def call(self, command: str, /, **args: Any) -> dict[str, Any]:
        """The device's answer, with any raw bytes under "data"."""
        return self._call(command, args, WAITS)

    def wait(self, end: int, give_up: Callable[[], object]) -> None:
        """Return when the log no longer ends at `end`, after QUIET seconds, or on `give_up()`."""
        self._give_up = give_up
        try:
            with suppress(_GaveUp):
                self._call("wait", {"at": end}, (QUIET, *HELLO_WAITS))
        finally:
            self._give_up = None

    def _call(self, command: str, args: dict[str, Any], waits: tuple[float, ...]) -> dict[str, Any]:
        self._serial += 1
        request, mark = frames.request(self._serial, command, args)
        if len(request.strip()) > frames.LIMIT:
            raise UserError(f"too large to send: the device takes {frames.LIMIT} bytes at a time")
        try:
            answer = self._ask(request, mark, waits)
        except OSError as error:
            raise UserError(f"lost the device on {self.port} ({error}); check the cable") from None
        if "error" in answer:
            raise UserError(answer["error"])
        return answer

    def _ask(self, request: bytes, mark: bytes, waits: tuple[float, ...]) -> dict[str, Any]:
        """A damaged reply shows that the device is there, so only silence uses up `waits`."""
        silences = damaged = 0
        while silences < len(waits):
            self._wire.write(request)
            try:
                if (answer := self._listen(mark, waits[silences])) is not None:
                    return answer
                silences += 1
            except _Damaged:
                damaged += 1
                if damaged == _DAMAGED:
                    raise UserError(
                        f"replies on {self.port} keep arriving damaged; try another cable"
                    ) from None
        if self.relayed:
            raise UserError(f"`pocketdice watch` has {self.port}, and is suspended or busy")
        raise UserError(f"no Pocket Dice answers on {self.port}; try `pocketdice doctor`")

    def _listen(self, mark: bytes, wait: float) -> dict[str, Any] | None:
        """The reply that starts with `mark`, or None if none starts within `wait` seconds."""
        deadline = time.monotonic() + wait
        echo = frames.REQUEST + mark.removeprefix(frames.REPLY)
        signs = {
            echo: f"{self.port} is at a MicroPython prompt, not running Pocket Dice;"
            " switch it off and on, or run `pocketdice flash`",
            BUSY: f"cannot open {self.port}: {IN_USE}",
            b" 400 Bad Request": f"{self.port} serves a web page;"
            " use the address that `pocketdice sim` prints after Device",
        }
        head = len(mark) + struct.calcsize(frames.SIZES)
        frame = b""
        while not (frame.startswith(mark) and len(frame) == head):
            if time.monotonic() > deadline:
                return None
            if self._give_up and self._give_up():
                raise _GaveUp
            frame = (frame + self._wire.read(max(1, head - len(frame))))[-head:]
            for sign, meaning in signs.items():
                if sign in frame:
                    raise UserError(meaning)
        text_size, data_size = struct.unpack_from(frames.SIZES, frame, len(mark))
        size = head + text_size + data_size + 4
        whole = bytearray(frame)
        while len(whole) < size <= _MOST and time.monotonic() < deadline:
            if more := self._wire.read(size - len(whole)):
                whole += more
                deadline = time.monotonic() + wait
        if len(whole) != size or struct.pack("<I", crc32(whole[:-4])) != whole[-4:]:
            raise _Damaged
        answer = json.loads(whole[head : head + text_size])
        return answer | {"data": bytes(whole[-4 - data_size : -4])} if data_size else answer
