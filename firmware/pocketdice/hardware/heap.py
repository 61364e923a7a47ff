"""When garbage is collected: whenever the app goes idle, and whenever enough has built up.

MicroPython never moves an object. Left to itself it collects only once the heap is full, and by
then what lives is scattered over all of it, with no gap left for a sheet or a module.
"""

import gc
import sys

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

_CLEAR = const(20_000)  # bytes at the top of the heap that garbage should not reach
_MOST_GARBAGE = const(30_000)  # more would scatter the modules that one press can load


def _allow_garbage() -> int:
    """A quarter of what is free or, as a collection takes 25 ms, more while there is room.

    Returns what is free.
    """
    spare = gc.mem_free()
    gc.threshold(max(spare // 4, min(spare - _CLEAR, _MOST_GARBAGE)))
    return spare


_allow_garbage()  # for start-up


def collect(hurried: "Callable[[], bool]") -> None:
    """Collect, then set the threshold from what is free, unless `hurried()` says a press waits.

    Counting what is free takes 7 ms.
    """
    gc.collect()
    if not hurried():
        _allow_garbage()


def unload(names: "list[str]") -> None:
    for name in names:
        if name in sys.modules:
            inside = name + "."
            if hasattr(sys.modules.pop(name), "__path__"):
                for child in [child for child in sys.modules if child.startswith(inside)]:
                    del sys.modules[child]
            package, _, module = name.rpartition(".")
            delattr(sys.modules[package], module)


def free() -> int:
    gc.collect()
    return _allow_garbage()
