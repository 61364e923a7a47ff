"""A witness who also notices a module that is in memory twice.

MicroPython has no weak references, but it closes a file when it frees it. So each module is given
an open file as it is unloaded, and is still in memory for as long as that file is open.
"""

import gc
import os
import sys

from soak_board import tell
from soak_witness import Witness


def _is_open(descriptor: int) -> bool:
    try:
        os.stat("/dev/fd/%d" % descriptor)
    except OSError:
        return False
    return True


class Twins(Witness):
    def __init__(self) -> None:
        super().__init__()
        self.unloaded: dict[int, str] = {}  # the modules' names, by their files' descriptors

    def unloading(self, names: "list[str]") -> None:
        for name in names:
            if name in sys.modules:
                file = open("/soak/tare")  # noqa: SIM115
                sys.modules[name].__dict__["__file__"] = file
                self.unloaded[file.fileno()] = name

    def look(self) -> None:
        super().look()
        for descriptor, name in list(self.unloaded.items()):
            if name in sys.modules and not self.app.board.serial.incoming:  # also an open file
                gc.collect()
                if _is_open(descriptor):
                    tell("twice", name, type(self.app.screens.top).__name__)
                del self.unloaded[descriptor]
