"""A panel on I2C. Every method raises OSError if it does not answer."""

from time import sleep_ms, sleep_us, ticks_diff, ticks_ms

from machine import I2C, Pin
from micropython import const

_TIMEOUT = const(25_000)  # us for a whole transfer; a page takes 12,200 at 100 kHz
_LIGHTING = const(101)  # ms after display-on in which an SH110x may not answer


class I2cBus:
    ANSWERS = True
    GAP = 9  # a new span costs six bytes on the bus, and the CPU the time of three

    def __init__(self, config: dict) -> None:
        self._config = config
        self._address = config["address"]
        self._lit_at = None  # when an SH110x was switched on, until that has been waited out

    def open(self) -> None:
        config = self._config
        self._reports = False  # its status is known to follow it: not all can be read
        self._on_trial = False  # its status said "dark" before it was lit, and is yet to say "lit"
        sda = Pin(config["pins"]["sda"], Pin.IN, Pin.PULL_UP)
        scl = Pin(config["pins"]["scl"], Pin.OPEN_DRAIN, Pin.PULL_UP, value=1)
        # A panel cut off in the middle of a byte holds SDA low until it has had its clocks.
        for _ in range(9):
            sleep_us(5)
            if sda():
                break
            scl(0)
            sleep_us(5)
            scl(1)
        frequency = config["frequency"]
        self._i2c = I2C(config["bus_id"], scl=scl, sda=sda, freq=frequency, timeout=_TIMEOUT)

    def command(self, commands: bytes) -> None:
        self.span(b"\x00" + commands, 0, len(commands) + 1)

    def span(self, packet: "bytes | memoryview", start: int, end: int) -> None:
        self._wait_until_lit()
        # A missing acknowledge raises only for the address; for data the count falls short.
        if self._i2c.writeto(self._address, packet[start:end]) != end - start:
            raise OSError

    def light(self) -> None:
        """Switch the panel on. Only the next transfer waits for it, so other work can go ahead."""
        self._on_trial = not self._reports and self._says_dark()
        self.command(b"\xaf")
        if self._config["controller"] != "ssd1306":
            self._lit_at = ticks_ms()

    def was_reset(self) -> bool:
        """Whether a panel that we lit is dark."""
        if self._on_trial:
            self._on_trial, self._reports = False, not self._says_dark()
        return self._reports and self._says_dark()

    def _says_dark(self) -> bool:
        """Bit 6 of its status."""
        self._wait_until_lit()
        try:
            # Without a command control byte first, an SH110x would answer with picture data.
            return bool(self._i2c.readfrom_mem(self._address, 0, 1)[0] & 0x40)
        except OSError:
            return False  # if it has gone, the next write will say so

    def _wait_until_lit(self) -> None:
        if self._lit_at is not None:
            passed, self._lit_at = ticks_diff(ticks_ms(), self._lit_at), None
            if 0 <= passed < _LIGHTING:
                sleep_ms(_LIGHTING - passed)
