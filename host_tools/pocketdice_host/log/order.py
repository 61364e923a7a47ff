"""When each event happened, and where it stands among those of other devices."""

import math
import sqlite3

from pocketdice.entry import CLOCK
from pocketdice.store import record


def date(db: sqlite3.Connection, log: int) -> None:
    """Give a log's events their `time`, and the `moment` and `tie` by which logs are merged.

    The moment is when `watch` heard of the event, as two devices' clocks can be a minute apart,
    or else its time. It is never after the next event's, which also places one that has no time.
    """
    query = f"SELECT record FROM events WHERE kind = {CLOCK} AND log = ? ORDER BY number, step"
    clocks = [record.decode(data) for (data,) in db.execute(query, (log,))]
    # The last clock of a power-on dates all of it, so a computer can mend what another set wrong.
    starts = {clock.boot: clock.amount - clock.seconds for clock in clocks}
    newest_first = db.execute(
        "SELECT arrival, boot, seconds, heard, not_before, time, moment, tie FROM events"
        " WHERE log = ? ORDER BY number DESC, step DESC",
        (log,),
    )
    place, changes = (math.inf, math.inf), []
    for arrival, boot, seconds, heard, not_before, *stored in newest_first:
        time = starts[boot] + seconds if boot in starts else None
        moment = heard or (math.inf if time is None else max(time, not_before))
        place = min(place, (moment, arrival))
        if stored == [time, *place]:
            break
        changes.append((time, *place, arrival))
    db.executemany("UPDATE events SET time = ?, moment = ?, tie = ? WHERE arrival = ?", changes)
