"""A board's raw REPL, through mpremote."""

import ast
import io
import re
import struct
from collections.abc import Generator
from contextlib import AbstractContextManager, contextmanager, redirect_stdout, suppress
from importlib.resources import files
from typing import Any

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from pocketdice_host.boards.boardfile import flash_command
from pocketdice_host.client import greeted, open_port
from pocketdice_host.device import WAITS, Device
from pocketdice_host.errors import UserError

PATIENCE = 60  # seconds; the emulator is some 7 times slower than the chip
GREETING = 5
# mpremote reports a short read in raw-paste mode as whatever struct or its own checks raise.
LOST = (TransportError, OSError, struct.error)


class BoardError(UserError):
    """Something failed on a board that still answers."""


class Repl:
    def __init__(self, transport: SerialTransport, board: str | None = None) -> None:
        self._transport = transport
        self.as_bootsel = f"hold BOOTSEL while you plug it in, then run {flash_command(board)}"

    def run(self, code: str) -> str:
        try:
            with redirect_stdout(io.StringIO()):  # mpremote prints what it did not expect
                output, error = self._transport.exec_raw(code, timeout=PATIENCE)
        except LOST:
            raise UserError("the board stopped answering; check the cable and try again") from None
        if error:
            cause = error.decode(errors="replace").strip().splitlines()[-1]
            full = re.match(r"OSError: (\[Errno )?28\b", cause)
            raise BoardError("the board's flash is full" if full else f"the board reported {cause}")
        return output.decode(errors="replace")

    def interrupt(self) -> None:
        """Stop whatever runs, and start afresh in the raw REPL with an empty heap."""
        # A board that is starting up, or saving as it stops, can miss the first attempt.
        for _ in range(3):
            with suppress(*LOST), redirect_stdout(io.StringIO()):
                return self._transport.enter_raw_repl(timeout_overall=GREETING)
        port = self._transport.device_name
        raise UserError(
            f"no MicroPython answers on {port}; if that is your board, {self.as_bootsel}"
        )

    def load(self, script: str) -> None:
        """Define the functions of one of the files in scripts/ on the board."""
        self.run(files("pocketdice_host.install").joinpath("scripts", script).read_text("utf-8"))

    def load_drivers(self, *modules: str) -> None:
        """Define the classes of these files in the firmware's hardware/, installed or not."""
        for module in modules:
            source = files("pocketdice").joinpath("hardware", f"{module}.py").read_text("utf-8")
            self.run(re.sub(r"(?m)^from pocketdice\b.*", "", source))

    def value(self, expression: str) -> Any:
        # The mark sets the answer apart from whatever a timer left running may print.
        return ast.literal_eval(self.run(f"print('\\1%r\\1'%({expression},))").split("\1")[-2])

    def call(self, function: str, *args: object) -> Any:
        return self.value(f"{function}({','.join(map(repr, args))})")


@contextmanager
def stopped(port: str, board: str | None = None) -> Generator[Repl]:
    """Stop the board's program. However the block ends, the board then runs its main.py."""
    try:
        transport = SerialTransport(port, timeout=PATIENCE)
    except (TransportError, ValueError) as error:
        open_port(port).close()  # mpremote does not say why a port will not open
        raise UserError(f"{error}; check the cable and try again") from None
    try:
        repl = Repl(transport, board)
        repl.interrupt()
        try:
            yield repl
        finally:
            # A soft reset from the ordinary REPL runs main.py, and keeps the USB port in place.
            with suppress(*LOST):
                transport.serial.write(b"\x03")  # abandons a command that was cut short
                transport.exit_raw_repl()
                transport.serial.write(b"\x04")
                transport.read_until(1, b"soft reboot\r\n", timeout_overall=PATIENCE)
    finally:
        with suppress(OSError):
            transport.close()


def restarted(port: str) -> AbstractContextManager[Device]:
    """Firmware that has just been restarted, and may take a while to answer."""
    return greeted(port, (*WAITS, PATIENCE))
