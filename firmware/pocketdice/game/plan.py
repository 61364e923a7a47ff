"""A change that is worked out but not stored. A preview reads it, and A stores the very same."""

from .. import const
from ..entry import BLOW, DECLINE, HEAL, NOBODY, UNDO, WAITING, Span
from .past import Change

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..entry import Entry, Who
    from ..rules.conflict import Taken
    from .character import Character
    from .table import Table


def span_of(first: "Entry", last: "Entry | None" = None) -> Span:
    return Span(first.number, first.step, (last or first).step)


class Plan:
    at_hand: "Character | None" = None
    then: "Callable[[], object] | None" = None  # what Undo must be told, once it is stored

    def __init__(self, table: "Table", always: bool = False) -> None:
        """`always` if it corrects a stored entry: even a full log takes it then."""
        self.table = table
        self.entries: list[Entry] = []
        self.after: dict[int, list[int]] = {}  # the counters that it leaves, by id
        self._always = always

    def character(self, number: int) -> "Character | None":
        """Reading a sheet takes time and room, so those that are at hand are used."""
        for who in self.at_hand, self.table.seat.character:
            if who and who.id == number:
                return who
        return self.table.target(number)

    def counters(self, who: "Character") -> "list[int]":
        return self.after.get(who.id) or who.counters

    def add(self, entry: "Entry") -> "Entry":
        self.entries.append(entry)
        if entry.counters is not None:
            self.after[entry.who.id] = entry.counters
        return entry

    def store(self) -> None:
        for entry in self.entries:
            self.table.ledger.add(entry, self._always)
        if self.then:
            self.then()
        self.table.seat.refresh()

    def undo(self, number: int, what: str, span: Span, counters: "list[int] | None") -> "Entry":
        entry = self.table.ledger.entry(UNDO, self.character(number), what, counters)
        entry.undoes = span
        return self.add(entry)

    def take_back(self, change: Change) -> None:
        entry, span = change.entry, span_of(change.entry, change.last)
        self.undo(entry.who.id, entry.what, span, None if entry.kind == DECLINE else change.before)

    def blow(
        self,
        kind: int,
        victim: "Character",
        dealt: "tuple[int, int]",
        wanted: "Taken | None" = None,
        source: "tuple[int, Who]" = (0, NOBODY),
    ) -> Change:
        """A blow, a healing, or a blow that is declined or waits again.

        `dealt` is its counter and amount, and `source` the roll that it comes from and whose it is.
        """
        counter, amount = dealt
        before, after, taken = self.counters(victim), None, None
        if kind == BLOW:
            taken = victim.conflict.useful(victim.sheet, before, counter, amount, wanted or {})
            after, rest = victim.conflict.absorb(victim.sheet, before, amount, taken)
            after = after[:]
            after[counter] += min(max(0, rest), victim.left(counter, after))
        elif kind == HEAL:
            after = before[:]
            after[counter] = max(0, after[counter] - amount)
        key = victim.system.COUNTERS[counter].key
        entry = self.table.ledger.entry(kind, victim, key[:1].upper() + key[1:], after)
        entry.counter, entry.amount = dealt
        entry.roll, entry.dealer = source
        change = Change(self.add(entry), before)
        change.taken = taken
        return change

    def wait_again(self, victim: int, dealt: "tuple[int, int]", source: "tuple[int, Who]") -> None:
        who = self.character(victim)
        if who:
            self.blow(WAITING, who, dealt, None, source)
