"""Buttons to ground, stamped by a hard interrupt and debounced outside it."""

from array import array
from time import ticks_ms

from machine import Pin
from micropython import RingIO, const

from pocketdice.keys import Keys

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

_RING = const(512)  # bytes; an edge takes four: time << 4 | key << 1 | level
_TIME = const(0xFFFFFF)


class Buttons(Keys):
    def __init__(self, gpios: "tuple[int, ...]", ticks: "Callable[[], int]") -> None:
        self.ring = RingIO(_RING)
        self._ticks = ticks
        self._stamped = array("i", [0])
        self._taken = array("i", [0])
        self._lost = 0
        self._pins = [Pin(gpio, Pin.IN, Pin.PULL_UP) for gpio in gpios]
        stuck = 0
        for key, pin in enumerate(self._pins):
            stuck |= (1 - pin()) << key
            pin.irq(self._stamp, Pin.IRQ_FALLING | Pin.IRQ_RISING, hard=True)
        super().__init__(stuck)

    def _stamp(self, pin: Pin) -> None:
        """The interrupt handler, which must not allocate."""
        key = self._pins.index(pin)
        now = ticks_ms() & _TIME  # pyright: ignore[reportOperatorIssue]
        self._stamped[0] = now << 4 | key << 1 | pin()
        if not self.ring.write(self._stamped):
            self._lost |= 1 << key

    def _drain(self) -> None:
        while self.ring.readinto(self._taken):
            edge = self._taken[0]
            now = self._ticks()
            # The low bits of the board's ticks are those of ticks_ms().
            self.interrupt(edge >> 1 & 7, not edge & 1, now - (now - (edge >> 4) & _TIME))
        if self._lost:
            lost, self._lost = self._lost, 0
            for key, pin in enumerate(self._pins):
                if lost >> key & 1:
                    self._opened.pop(key, 0)  # it has not been quiet since
                    self.interrupt(key, not pin(), self._ticks())

    def next(self, now: int) -> int:
        if self.ring.any():
            self._drain()
        return Keys.next(self, now)

    def pending(self) -> bool:
        if self.ring.any():
            self._drain()
        return bool(self._queue)
