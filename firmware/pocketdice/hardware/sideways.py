"""The SH1107 drives a 64x128 glass that lies on its side, so its bytes run across our picture."""

import micropython
from micropython import const

from pocketdice.hardware.display import Display

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocketdice.hardware.i2c import I2cBus
    from pocketdice.hardware.spi import SpiBus
    from pocketdice.hardware.viper import ptr8, ptr32
    from pocketdice.keys import Keys


class Sideways(Display):
    WIDTH = 64

    def __init__(self, config: dict, bus: "I2cBus | SpiBus", keys: "Keys") -> None:
        super().__init__(config, bus, keys)
        self._upright = bytearray(1024)
        self._turned = bytearray(1024)
        # Column 63 is the top line. Reversing the scan instead would move the commons in use.
        self._mirror = 0 if config["rotation"] else 63

    def show(self, frame: bytearray, first: int = 0, last: int = 7) -> None:
        self._turn(frame, first, last)
        super().show(self._turned, 0, 15)

    @micropython.viper
    def _turn(self, frame: object, first: int, last: int) -> object:
        """Transpose each changed block of 8x8 pixels."""
        new, old, turned = ptr32(frame), ptr32(self._upright), ptr8(self._turned)
        mirror = int(self._mirror)
        for block in range(first * 16, last * 16 + 16):
            i = block * 2
            left = new[i]
            right = new[i + 1]
            if left != old[i] or right != old[i + 1]:
                old[i] = left
                old[i + 1] = right
                at = (block & 15) * 64 + (block >> 4) * 8
                for y in range(8):
                    # The product gathers bit 0 of each of four bytes into bits 24 to 27.
                    low = (left >> y & 0x01010101) * 0x01020408 >> 24 & 15
                    high = (right >> y & 0x01010101) * 0x01020408 >> 24 & 15
                    turned[at + y ^ mirror] = high << 4 | low
