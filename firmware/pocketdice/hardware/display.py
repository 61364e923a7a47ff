"""An OLED panel that is sent only the bytes that changed, and may come and go."""

from time import sleep_ms

import micropython
from machine import Pin
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocketdice.hardware.i2c import I2cBus
    from pocketdice.hardware.spi import SpiBus
    from pocketdice.hardware.viper import ptr8, ptr32
    from pocketdice.keys import Keys

# For each controller: its first column, its set-up, its DC-DC command (for a dark panel only), its
# turn for rotation 0 and 180, and what stops it. All three are run in page addressing mode.
# docs/hardware.md spells the commands out.
CONTROLLERS = {
    "ssd1306": (
        0,
        b"\x20\x02\x2e\x40\xd3\x00\xda\x12\xd5\x80\xd9\xf1\xdb\x30\x8d\x14",
        b"",
        (b"\xa1\xc8", b"\xa0\xc0"),
        b"\xae\x8d\x10",
    ),
    "sh1106": (
        2,
        b"\x40\xd3\x00\xda\x12\xd5\x50\xd9\x22\xdb\x35",
        b"\xad\x8b",
        (b"\xa1\xc8", b"\xa0\xc0"),
        b"\xae",
    ),
    "sh1107": (
        0,
        b"\x20\xdc\x00\xd3\x60\xd5\x41\xd9\x22\xdb\x35",
        b"\xad\x8a",
        (b"\xa0\xc0", b"\xa1\xc0"),
        b"\xae",
    ),
}
_HEADER = const(7)


class Display:
    WIDTH = 128  # bytes in a page of the controller's memory

    def __init__(self, config: dict, bus: "I2cBus | SpiBus", keys: "Keys") -> None:
        self._column, setup, self._dc_dc, turns, self._stop = CONTROLLERS[config["controller"]]
        self._setup = setup + turns[config["rotation"] // 180] + b"\xa8\x3f\xa4\xa6"
        self._bus = bus
        self._keys = keys
        self._frame = self._shown = bytearray(1024)
        # Page, low column and high column commands, then data, each behind its I2C control byte.
        self._packet = memoryview(bytearray(b"\x80\x00" * 3 + b"\x40" + bytes(128)))
        self._contrast = 0x7F
        self._on = True
        self._lit = False
        self._unknown = 0  # mask of the pages whose content on the panel is anyone's guess
        self._left = 0  # mask of the pages that finish() has yet to send
        if "reset" in config["pins"]:
            reset = Pin(config["pins"]["reset"], Pin.OUT, value=0)
            sleep_ms(11)
            reset(1)
            sleep_ms(10)
        self.ok = False
        self.revive()

    def show(self, frame: bytearray, first: int = 0, last: int = 7) -> None:
        self._frame = frame
        self._send((2 << last) - (1 << first))

    def finish(self) -> None:
        """Send what show() left out for the sake of a press, or a reset panel has lost."""
        if self._left and self._frame is not self._shown:
            self._send(self._left)

    def brightness(self, level: int) -> None:
        self._contrast = level
        self._command(bytes((0x81, level)))

    def power(self, on: bool) -> None:
        if on != self._on:
            self._on = on
            if on:
                self._start()  # nothing can tell whether a dark panel has been reset
                self.finish()
            else:
                self._command(self._stop)

    def revive(self) -> bool:
        if not self.ok:
            self._bus.open()
            self.ok = True
            self._command(self._stop)
            if self._on:
                self._start()
            return self.ok
        return False

    def _start(self, dark: bool = True) -> None:
        """The panel lights only once it has a whole picture: its memory starts as garbage."""
        if dark and self._dc_dc:
            self._command(self._dc_dc)
        self._command(self._setup + bytes((0x81, self._contrast)))
        self._lit = False
        self._unknown = self._left = (1 << 1024 // self.WIDTH) - 1

    def _command(self, commands: bytes) -> None:
        if self.ok:
            try:
                self._bus.command(commands)
            except OSError:
                self.ok = False

    def _send(self, wanted: int) -> None:
        self._left &= ~wanted
        pages = (self._changed() | self._unknown) & wanted
        if not (pages and self.ok and self._on):
            return
        try:
            if self._lit and self._bus.was_reset():
                self._start(self._bus.ANSWERS)  # one that cannot answer is probably still lit
                self._left &= ~wanted
                pages = wanted
            page = 0
            while pages:
                bit = 1 << page
                if pages & bit:
                    self._page(page, self._unknown & bit)
                    self._unknown &= ~bit
                    pages ^= bit
                    if pages and self._keys.pending():
                        self._left |= pages
                        return
                page += 1
            if not (self._lit or self._unknown):
                self._bus.light()
                self._lit = True
        except OSError:
            self.ok = False

    @micropython.viper
    def _changed(self) -> int:
        """The mask of pages that differ from what was sent."""
        new, old = ptr32(self._frame), ptr32(self._shown)
        words = int(self.WIDTH) >> 2
        pages = 0
        bit = 1
        i = 0
        while i < 256:
            end = i + words
            while i < end:
                if new[i] != old[i]:
                    pages |= bit
                    i = end
                else:
                    i += 1
            bit <<= 1
        return pages

    @micropython.viper
    def _page(self, page: int, whole: int) -> object:
        """Send each changed span. Spans join where addressing would cost more than their gap."""
        width = int(self.WIDTH)
        new = ptr8(int(ptr8(self._frame)) + page * width)
        old = ptr8(int(ptr8(self._shown)) + page * width)
        packet = ptr8(self._packet)
        gap = int(self._bus.GAP)
        packet[1] = 0xB0 | page
        skip = 0
        x = 0
        while x < width:
            if whole or new[x] != old[x]:
                column = x + int(self._column)
                packet[3] = column & 15
                packet[5] = 0x10 | column >> 4
                size = _HEADER
                end = size
                while x < width and size - end <= gap:
                    byte = new[x]
                    packet[size] = byte
                    size += 1
                    if whole or byte != old[x]:
                        old[x] = byte
                        end = size
                    x += 1
                self._bus.span(self._packet, skip, end)
                skip = 2  # the page stays selected
            else:
                x += 1
