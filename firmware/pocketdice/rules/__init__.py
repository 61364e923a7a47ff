"""The dice systems. system.py, sheet.py and conflict.py say what each may provide."""

import sys
from collections import namedtuple

from .. import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .system import System

# What the menus say of a system, kept so that they do not need its code.
Summary = namedtuple("Summary", ("key", "title", "has_characters", "settings"))


def provided(module: str, name: str) -> "Any":
    """`name` from a module, which is imported unless that has been done as far as `name`."""
    if not hasattr(sys.modules.get(module), name):
        __import__(module)
    return getattr(sys.modules[module], name)


class Systems:
    """A list of dice systems, each imported when it is asked for."""

    def __init__(self, *names: str) -> None:
        self.names = [__name__ + "." + name for name in names]
        self._summaries: list[Summary] = []

    def __len__(self) -> int:
        return len(self.names)

    def __getitem__(self, at: int) -> "System":
        return provided(self.names[at], "SYSTEM")

    def __iter__(self) -> "Iterator[System]":
        return (self[at] for at in range(len(self)))

    def summaries(self) -> "Iterator[Summary]":
        for at in range(len(self)):
            if at == len(self._summaries):
                one = self[at]
                summary = Summary(one.KEY, one.TITLE, bool(one.COUNTERS), one.SETTINGS)
                self._summaries.append(summary)
            yield self._summaries[at]

    def index(self, system: "System") -> int:
        return self.names.index(system.__module__)


# A system's place in this list is its number in the journal: append only.
SYSTEMS = Systems("sifrp", "d8", "plain")
