"""A panel on four-wire SPI, which never answers."""

from time import ticks_diff, ticks_ms

from machine import SPI, Pin, freq
from micropython import const

_TRUSTED = const(5000)  # ms
_SYSTEM_HZ = const(125_000_000)


class SpiBus:
    ANSWERS = False
    GAP = 128  # a new span costs the CPU more time than a whole page costs the bus

    def __init__(self, config: dict) -> None:
        self._config = config
        self._cs = Pin(config["pins"]["cs"], Pin.OUT, value=1)
        self._dc = Pin(config["pins"]["dc"], Pin.OUT, value=0)
        self._lit_at = 0
        # lightsleep() leaves SPI on the system clock, 2.6 times its first. So start out on that.
        freq(_SYSTEM_HZ, _SYSTEM_HZ)  # pyright: ignore[reportCallIssue]

    def open(self) -> None:
        config = self._config
        sck, mosi = Pin(config["pins"]["sck"]), Pin(config["pins"]["mosi"])
        # The default MISO pin may be in use: it is the Waveshare panel's DC.
        self._spi = SPI(config["bus_id"], config["frequency"], sck=sck, mosi=mosi, miso=None)

    def command(self, commands: bytes) -> None:
        self._write(0, commands)

    def span(self, packet: memoryview, start: int, end: int) -> None:
        """Send an I2C packet without its control bytes."""
        self._write(0, bytes((packet[1], packet[3], packet[5])))
        self._write(1, packet[7:end])

    def light(self) -> None:
        self.command(b"\xaf")
        self._lit_at = ticks_ms()

    def was_reset(self) -> bool:
        """There is no asking, but starting afresh takes only milliseconds: do so now and then."""
        return not 0 <= ticks_diff(ticks_ms(), self._lit_at) < _TRUSTED

    def _write(self, is_data: int, data: "bytes | memoryview") -> None:
        self._dc(is_data)
        self._cs(0)
        self._spi.write(data)
        self._cs(1)
