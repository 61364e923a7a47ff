"""MicroPython's heap, read from the emulated chip's memory so that looking costs it no time."""

import struct

from pocketdice_host.emulator import Emulator
from pocketdice_host.emulator.chip import RAM

BLOCK = 16  # bytes; the allocation table has two bits for each, both 0 if it is free


def _table(memory: bytes) -> bytes:
    """The allocation table, found by the collector's own record of it (mp_state_mem_area_t)."""
    words = struct.unpack(f"<{len(memory) // 4}I", memory)
    for start, size, _, first, end in zip(*(words[at:] for at in range(5)), strict=False):
        if RAM < start < first and size > 1000 and end - first == size * 4 * BLOCK:
            return memory[start - RAM :][:size]
    raise LookupError("no heap in the chip's memory")


def free(chip: Emulator) -> int:
    """Bytes free. The app collects garbage before it goes idle."""
    table = _table(bytes(chip.chip.mcu.sram))
    return BLOCK * sum(not byte >> shift & 3 for byte in table for shift in (0, 2, 4, 6))
