"""When edits and the set-up are written. Rolls do not wait for this: the journal has them."""

from .. import const
from ..keys import NEVER

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..game.table import Table
    from ..power import Power

_QUIET_MS = const(2000)  # after the last press
_RETRY_MS = const(60_000)  # after a write that found no room


class Autosave:
    _retry_at = 0

    def __init__(self, table: "Table") -> None:
        self._table = table

    def step(self, now: int, power: "Power", playing: bool) -> int:
        """Write one thing if it is time. Returns how long until it may be."""
        table, roster = self._table, self._table.roster
        quiet = power.touched + (0 if power.charge == 0 else _QUIET_MS)
        # Edits are written on the way out of their menu, before anything is rolled with them.
        edits = max(now if playing else quiet, self._retry_at) if roster.unwritten else now + NEVER
        setup = quiet if table.changed else now + NEVER
        if now >= edits:
            try:
                roster.write_one()
            except OSError:
                table.journal.report("no room to store an edit; it is tried again every minute")
                self._retry_at = now + _RETRY_MS
        elif now >= setup:
            table.save_setup()
        return min(edits, setup) - now

    def flush(self) -> None:
        table = self._table
        if table.changed:
            table.save_setup()
        table.journal.flush()
        while table.roster.unwritten:
            table.roster.write_one()
