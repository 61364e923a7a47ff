"""A loopback socket in place of the USB cable, for the simulator and for the emulator."""

import select
import socket
import socketserver
import sys
import threading
import time
from collections.abc import Callable, Generator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from pocketdice_host.device import BUSY

BACKLOG = 4096  # bytes that the app has not read yet, beyond which the host must wait

# Any web page can make a browser connect here, but the browser chooses the first bytes: an HTTP
# method (others are preceded by OPTIONS), a TLS handshake, or WebRTC's STUN with its cookie.
BROWSERS = (b"GET ", b"HEAD ", b"POST ", b"OPTIONS ", b"\x16\x03")
STUN_COOKIE = b"\x21\x12\xa4\x42"


class Gate:
    """Holds back a connection's first bytes until they show that no browser sent them."""

    def __init__(self) -> None:
        self._held: bytes | None = b""

    def admit(self, data: bytes) -> bytes:
        if self._held is None:
            return data
        data = self._held = self._held + data
        if data.startswith(BROWSERS) or STUN_COOKIE in data[4:10]:
            raise ConnectionRefusedError("this port is not for browsers")
        if any(start.startswith(data) for start in BROWSERS):
            return b""
        self._held = None
        return data


def send(connection: socket.socket, data: bytes | bytearray | memoryview) -> int:
    try:
        return connection.send(data)
    except OSError:  # full or gone; the reading side notices which
        return 0


@dataclass
class Line:
    """A device's end of the cable."""

    incoming: bytearray
    attach: Callable[[socket.socket | None], None]  # is given each host, and None as it leaves
    wake: Callable[[], None] = lambda: None  # is called when `incoming` has grown


class Port(socketserver.ThreadingTCPServer):
    """One host at a time, as on a serial port."""

    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # there it would share a port that is in use

    def __init__(self, line: Line, port: int) -> None:
        super().__init__(("127.0.0.1", port), socketserver.BaseRequestHandler)
        self.line = line
        self.cable = threading.Lock()
        self.open = True

    def finish_request(self, request: socket.socket, client_address: object) -> None:  # pyright: ignore[reportIncompatibleMethodOverride]
        with suppress(OSError):
            gate, data = Gate(), b""
            while not data and (more := request.recv(BACKLOG)):
                data = gate.admit(more)
            if not data:
                return
            if not self.cable.acquire(timeout=1):  # the last host may be hanging up
                request.sendall(BUSY)
                while request.recv(BACKLOG):  # closing on unread bytes could lose the notice
                    pass
                return
            try:
                self.carry(request, data)
            finally:
                self.line.attach(None)
                self.cable.release()

    def carry(self, connection: socket.socket, data: bytes) -> None:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection.setblocking(False)
        self.line.attach(connection)
        while data:
            self.line.incoming.extend(data)
            self.line.wake()
            while self.open and len(self.line.incoming) > BACKLOG:
                time.sleep(0.001)
            while self.open and not select.select([connection], [], [], 0.1)[0]:
                pass
            data = connection.recv(BACKLOG) if self.open else b""


@contextmanager
def listen(line: Line, port: int) -> Generator[str]:
    """Connect a device's serial line to a port, 0 for any. Yields the URL for pyserial."""
    with Port(line, port) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"socket://127.0.0.1:{server.server_address[1]}"
        finally:
            server.open = False
            server.shutdown()
