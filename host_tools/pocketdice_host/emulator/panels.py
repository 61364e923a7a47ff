"""The three OLED controllers as their datasheets describe them, each with its usual glass."""

import random
from collections.abc import Generator

Parser = Generator[None, int, None]
DC_DC = 0xAD  # the command that switches an SH110x's voltage converter


class Panel:
    """What the three share. A command that the controller would not take raises ValueError."""

    PAGES, COLUMNS, COMMONS = 8, 128, 64
    # Two-byte commands, with the value that each register has after a reset. They are contrast,
    # multiplex ratio, display offset, clock, pre-charge and deselect level.
    REGISTERS = {0x81: 0x80, 0xA8: 0x3F, 0xD3: 0, 0xD5: 0x50, 0xD9: 0x22, 0xDB: 0x35}
    LIGHTING = 100e6  # nanoseconds after display-on in which an SH110x may not answer on I2C

    def __init__(self) -> None:
        self.power_up()

    def power_up(self) -> None:
        garbage = random.Random(0)
        self.ram = [bytearray(garbage.randbytes(self.COLUMNS)) for _ in range(self.PAGES)]
        self.reset()

    def reset(self) -> None:
        self.registers = dict(self.REGISTERS)
        self.on = self.remap = self.reverse_scan = self.inverse = self.all_on = False
        self.page = self.column = self.start_line = 0
        self._parser = self._parse()
        next(self._parser)

    @property
    def contrast(self) -> int:
        return self.registers[0x81]

    def status(self) -> int:
        return 0 if self.on else 0x40

    def command(self, value: int) -> None:
        self._parser.send(value)

    def data(self, value: int) -> None:
        if self.column < self.COLUMNS:
            self.ram[self.page][self.column] = value
            self.column += 1

    def frame(self) -> bytes:
        """The glass, upright: 8 rows of 128 bytes, bit 0 on top."""
        frame = bytearray(1024)
        if not (self.on and self._supplied()):
            return bytes(frame)
        lines, offset = self.registers[0xA8] % self.COMMONS + 1, self.registers[0xD3]
        for line in range(lines):
            common = lines - 1 - line + offset if self.reverse_scan else line - offset
            pixels = self._line(common % self.COMMONS, (line + self.start_line) % self.COMMONS)
            for x, y, bit in pixels:
                frame[y // 8 * 128 + x] |= (self.all_on | bit ^ self.inverse) << y % 8
        return bytes(frame)

    def _supplied(self) -> bool:
        """Whether the glass has its high voltage."""
        return True

    def _line(self, common: int, line: int) -> list[tuple[int, int, int]]:
        """Each (x, y, bit) that a common lights while it shows a line of the RAM.

        Landscape modules have their last segment on the left and their last common on top.
        """
        if not self.registers[0xDA] & 0x10:  # sequential pins, on glass wired for alternating ones
            common = common % 32 * 2 + common // 32
        segments = self._segments(self.ram[line // 8])
        return [(127 - i, 63 - common, byte >> line % 8 & 1) for i, byte in enumerate(segments)]

    def _segments(self, page: bytearray) -> bytearray:
        return page

    def _parse(self) -> Parser:
        while True:
            code = yield
            if code == DC_DC and self.on:
                raise ValueError(f"the {type(self).__name__} must be off for its DC-DC command")
            if code in self.registers:
                self.registers[code] = yield
            elif code < 0x10:
                self.column = self.column & 0xF0 | code
            elif code < 0x20:
                self.column = self.column & 0x0F | code % 16 << 4
            elif 0xB0 <= code < 0xB0 + self.PAGES:
                self.page = code - 0xB0
            elif code & 0xF0 == 0xC0:
                self.reverse_scan = bool(code & 8)
            elif flag := {0xA0: "remap", 0xA4: "all_on", 0xA6: "inverse", 0xAE: "on"}.get(
                code & ~1
            ):
                setattr(self, flag, bool(code & 1))
            elif code != 0xE3:  # no operation
                yield from self._own(code)

    def _own(self, code: int) -> Parser:
        """A command that not all three have."""
        if self.COMMONS != 64 or not 0x40 <= code < 0x80:
            raise ValueError(f"the {type(self).__name__} has no command {code:#04x}")
        self.start_line = code - 0x40
        yield from ()


class SSD1306(Panel):
    """Only its page addressing mode is modelled."""

    PAGED = 2
    LIGHTING = 0
    # With addressing mode, charge pump and common pin layout.
    REGISTERS = Panel.REGISTERS | {0x81: 0x7F, 0x20: PAGED, 0x8D: 0x10, 0xDA: 0x12}

    def data(self, value: int) -> None:
        if self.registers[0x20] & 3 != self.PAGED:
            raise ValueError("the SSD1306 is not in page addressing mode")
        # This controller remaps segments as data arrives, not as it is shown.
        column = self.column % 128
        self.ram[self.page][127 - column if self.remap else column] = value
        self.column = (column + 1) % 128

    def _supplied(self) -> bool:
        return bool(self.registers[0x8D] & 4)

    def _own(self, code: int) -> Parser:
        if code != 0x2E:  # stop scrolling, which is not modelled
            yield from super()._own(code)


class SH1106(Panel):
    COLUMNS = 132  # the glass is on the middle 128
    REGISTERS = Panel.REGISTERS | {DC_DC: 0x8B, 0xDA: 0x12}

    def _supplied(self) -> bool:
        return bool(self.registers[DC_DC] & 1)

    def _segments(self, page: bytearray) -> bytearray:
        return (page[::-1] if self.remap else page)[2:130]

    def _own(self, code: int) -> Parser:
        if not 0x30 <= code <= 0x33:  # pump voltage
            yield from super()._own(code)


class SH1107(Panel):
    """Here a column of RAM belongs to a common, and a page to eight segments.

    The glass is Waveshare's: on commons 32 to 95, lying on its side, with its own supply.
    """

    PAGES, COMMONS = 16, 128
    REGISTERS = Panel.REGISTERS | {0xA8: 0x7F, DC_DC: 0x81}

    def reset(self) -> None:
        super().reset()
        self.vertical = False

    def data(self, value: int) -> None:
        self.ram[self.page][self.column % 128] = value
        if self.vertical:
            self.page = (self.page + 1) % 16
        else:
            self.column = (self.column + 1) % 128

    def _line(self, common: int, line: int) -> list[tuple[int, int, int]]:
        if not 32 <= common < 96:
            return []
        return [
            (127 - i if self.remap else i, 95 - common, self.ram[i // 8][line] >> i % 8 & 1)
            for i in range(128)
        ]

    def _own(self, code: int) -> Parser:
        if code in (0x20, 0x21):
            self.vertical = code == 0x21
        elif code == 0xDC:
            self.start_line = yield
        else:
            yield from super()._own(code)


PANELS = {"ssd1306": SSD1306, "sh1106": SH1106, "sh1107": SH1107}
