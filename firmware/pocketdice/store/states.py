"""Saved states: values that follow from the log, such as the last set-up and everyone's counters.

A state's file holds its value as of some entry. Later entries are replayed over it at start-up,
so the file need not be written for each roll: only before those entries leave the log's tail.
A producer is a function that returns a state's present value, for JSON.
"""

from pocketdice import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from pocketdice.entry import Entry
    from pocketdice.store.documents import Documents

    Producer = Callable[[], Any]


class States:
    logging = True  # False while the log is full, when there are no entries to replay

    def __init__(self, documents: "Documents", since: "Callable[[int, int], list[Entry]]") -> None:
        """`since(number, step)` gives the tail's entries after that one."""
        self._documents = documents
        self._since = since
        self._kept: dict[str, Producer] = {}
        self.due: dict[str, Producer] = {}

    def restore(self, name: str) -> "tuple[Any, list[Entry]]":
        """A state as last written, or None, and the entries after it, without their dice."""
        number, step, value = self._documents.load(name + "/state") or (0, 0, None)
        return value, self._since(number, step)

    def keep(self, name: str, producer: "Producer") -> None:
        """Note a change that entries record, whether new ones or those from restore()."""
        (self._kept if self.logging else self.due)[name] = producer

    def save(self, name: str, producer: "Producer") -> None:
        """Note a change that no entry records. It is written soon."""
        self.due[name] = producer

    def hasten(self) -> None:
        """Make every changed state due."""
        self.due.update(self._kept)

    def postpone(self) -> None:
        """Let the states that are due wait for the next hasten()."""
        self._kept.update(self.due)
        self.due.clear()

    def write_one(self, number: int, step: int) -> None:
        """Write a state that is due, as of the log's latest entry."""
        name = min(self.due)
        try:
            value = self.due[name]()
        except Exception:
            del self.due[name]  # or a fault in it would stop all other work
            raise
        self._documents.save(name + "/state", (number, step, value))
        del self.due[name]
        self._kept.pop(name, None)
