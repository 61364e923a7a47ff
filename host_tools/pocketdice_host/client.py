"""Finding a device, and connecting to it."""

import argparse
import errno
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import serial
from serial.tools import list_ports

from pocketdice_host import paths
from pocketdice_host.device import HELLO_WAITS, IN_USE, Device
from pocketdice_host.errors import UserError
from pocketdice_host.output import note

USB_IDS = {(0x2E8A, 0x0005), (0x239A, 0x80F2)}  # MicroPython on a Pico and on a Feather RP2040
PROBE_WAITS = (1, 2)  # seconds, for a port that nobody named

_ADVICE = {
    errno.EACCES: "no permission; close other programs on it, or join its group (dialout)",
    errno.EAGAIN: IN_USE,
    errno.EBUSY: IN_USE,
    errno.ENOENT: "no such port; check the cable and --port",
}
# On Windows pyserial gives no errno, only the repr of the error, and a port has no permissions.
_WINDOWS = {"PermissionError(": errno.EBUSY, "FileNotFoundError(": errno.ENOENT}


class NoDevice(UserError):
    """No port was named and no device was found."""


class CannotOpen(UserError):
    """The port itself would not open."""


def add_port(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port",
        metavar="PORT",
        default=os.environ.get("POCKETDICE_PORT") or None,
        help="serial port or pyserial URL (default: POCKETDICE_PORT, else the device that answers)",
    )


def find_ports() -> list[str]:
    """Serial ports with the USB id of an RP2040 running MicroPython. Opens none of them."""
    return sorted(p.device for p in list_ports.comports() if (p.vid, p.pid) in USB_IDS)


def open_port(port: str) -> serial.SerialBase:
    try:
        return serial.serial_for_url(port, timeout=0.1, write_timeout=30, exclusive=True)
    except (OSError, ValueError) as error:
        codes = (code for name, code in _WINDOWS.items() if name in str(error))
        code = getattr(error, "errno", None) or next(codes, 0)
        raise CannotOpen(f"cannot open {port}: {_ADVICE.get(code, error)}") from None


def _open_relay(port: str) -> serial.SerialBase | None:
    """A wire to the `watch` that has this port open, if one has. hub/relay.py is its other end."""
    file = paths.port_file(paths.relays(), port)
    try:
        url, key = file.read_text().split()
        wire = open_port(url)
    except (OSError, ValueError):
        return None
    except CannotOpen:
        file.unlink(missing_ok=True)  # left behind by a `watch` that was killed
        return None
    wire.write(f"{key}\n".encode())
    return wire


@contextmanager
def greeted(port: str, waits: tuple[float, ...], older: bool = False) -> Iterator[Device]:
    relay = _open_relay(port)
    with relay or open_port(port) as wire:
        device = Device(port, wire, relayed=relay is not None)
        device.greet(waits, older)
        yield device


def _discover(stack: ExitStack, older: bool) -> Device:
    found, failures = [], []
    simulators = paths.ports_in(paths.simulators())
    for port in find_ports() or ([] if simulators else paths.ports_in(paths.relays())):
        try:
            found.append(stack.enter_context(greeted(port, PROBE_WAITS, older)))
        except UserError as error:
            failures.append(str(error) if port in str(error) else f"{port}: {error}")
    if len(found) > 1:
        choices = ", ".join(f"{device.port} ({device.hello['board']})" for device in found)
        several = f"several devices answer: {choices}; choose one with --port"
        raise UserError("; also, ".join([several, *failures]))
    if found:
        for failure in failures:
            note(f"Warning: using {found[0].port}, but another board failed: {failure}")
        return found[0]
    if failures:
        choice = [f"for the simulator, add --port {simulator}" for simulator in simulators[:1]]
        raise NoDevice("; ".join(failures + choice))
    for simulator in simulators:
        try:
            return stack.enter_context(greeted(simulator, HELLO_WAITS, older))
        except CannotOpen:  # left behind by a simulator that was killed
            paths.port_file(paths.simulators(), simulator).unlink(missing_ok=True)
        except UserError as error:
            raise NoDevice(str(error)) from None
    raise NoDevice("no device found; plug one in, or run `pocketdice sim`")


@contextmanager
def connect(port: str | None = None, older: bool = False) -> Iterator[Device]:
    """The device on `port`; with None, the one on USB, or with no board there, a simulator.

    `older` accepts an earlier protocol, for a caller that only pulls the log: that is the same.
    """
    with ExitStack() as stack:
        if port:
            yield stack.enter_context(greeted(port, HELLO_WAITS, older))
        else:
            yield _discover(stack, older)
