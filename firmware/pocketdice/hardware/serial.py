"""MicroPython's USB serial port, without its waiting."""

import select
import sys

import micropython
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocketdice.hardware.viper import ptr32

_CTRL_C = const(3)
_FIFO = const(256)
_BURST = const(1024)  # bytes in one write(), which then takes about 2 ms
_SENDING = const(500)  # us in which a host that is reading takes a full FIFO
_HELD = const(210)  # the USB stack may hold a packet back for 200 us (erratum RP2040-E15)
MICROSECONDS = const(0x40054028)  # TIMERAWL
_IN_CONTROL = const(0x50100090)  # the buffer control word of the port's IN endpoint, number 2
_AVAILABLE = const(0x400)  # its packet is waiting for the host


class Serial:
    def __init__(self) -> None:
        self.blocked = False  # the last write() could send nothing
        self._room = 0
        self._byte = bytearray(1)
        poll = select.poll()
        poll.register(sys.stdin, select.POLLIN)
        self._arrived = poll.ipoll

    def waiting(self) -> bool:
        return any(self._arrived(0))

    def read(self, limit: int) -> bytes:
        # Polling promises one byte, and a longer read would wait for the rest.
        for _ in self._arrived(0):
            return self._read(limit)
        return b""

    @micropython.native
    def _read(self, limit: int) -> bytes:
        data, count = bytearray(limit), 0
        byte, arrived = self._byte, self._arrived
        readinto = sys.stdin.buffer.readinto  # pyright: ignore[reportAttributeAccessIssue]
        while count < limit and any(arrived(0)):
            readinto(byte)
            if byte[0] == _CTRL_C:
                raise KeyboardInterrupt  # what follows is left for the prompt
            data[count] = byte[0]
            count += 1
        return bytes(memoryview(data)[:count])

    def write(self, data: "bytes | memoryview") -> int:
        rest = data = memoryview(data)[:_BURST]
        while rest and (self._room or self.drained(_SENDING)):
            room = self._room or _FIFO
            sys.stdout.buffer.write(rest[:room])
            self._room = room - len(rest) if len(rest) < room else 0
            rest = rest[room:]
        self.blocked = 0 < len(rest) == len(data)
        return len(data) - len(rest)

    @micropython.viper
    def drained(self, patience: int) -> bool:
        """Whether the output FIFO empties within `patience` us. Overfilling it stalls for 500 ms.

        MicroPython does not say. But each poll runs the USB stack, which moves 64 bytes to an idle
        endpoint, so one that stays idle for four polls and for _HELD has emptied the FIFO.
        """
        timer, poll = ptr32(MICROSECONDS), self._arrived
        start = since = timer[0]
        idle = 0
        while True:
            poll(0)
            now = timer[0]
            if ptr32(_IN_CONTROL)[0] & _AVAILABLE:
                if (now - start) & 0xFFFFFF >= patience:
                    return False
                idle = 0
            else:
                since = since if idle else now
                idle += 1
                if idle >= 4 and (now - since) & 0xFFFFFF > _HELD:
                    return True
