"""Keeps the bottom of the heap for short-lived objects.

MicroPython looks for a gap from the bottom up, so with the firmware there every row of pixels
would take half a millisecond to place. This is imported first, and holds that space while
modules load.
"""

import gc

from micropython import const

_NURSERY = const(28672)
# More garbage than this between collections scatters what lives over the whole heap.
_GARBAGE = const(33792)  # a little more than a roll makes
# Start-up would scatter it too. It is collected once on the way, and the rest packs lower.
_START_UP = const(151552)

# If ever 64 objects wait to be traced, as a font's glyphs or all the modules would, a collection
# goes over the heap a second time. It starts from this module, so whatever is put in `lasting` is
# chained here, to be traced first, a few at a time and from the end. It is never freed.
lasting: "list[object]" = []
_chain: "list[object]" = [None]

_held = [bytearray(_NURSERY)]
_top = id(_held[0]) + _NURSERY
_limit = [_START_UP + _NURSERY]


def rush(on: bool) -> None:
    gc.threshold(_limit[0] + 2 * _GARBAGE * on)


rush(False)


def tidy(for_import: bool = False) -> None:
    while lasting:
        _chain[0] = tuple(_chain + lasting[:9])
        del lasting[:9]
    _held.clear()
    gc.collect()
    _limit[0] = _GARBAGE + _NURSERY * for_import
    rush(False)
    # Garbage fills the bottom until the next collection, which comes early if an import needs it.
    # The small holes are filled too, as most of a module's objects would fit them.
    if for_import:
        for filler in (0,) * 125, (0,) * 21:
            while id(filler + (0,)) < _top:  # noqa: RUF005
                pass
        while id(max(zip(range(32)))) < _top:
            pass


def free() -> int:
    tidy()
    return gc.mem_free()
