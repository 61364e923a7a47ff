"""When each event happened, and where it stands among those of other devices."""

import math
import sqlite3

from pocketdice.entry import CLOCK
from pocketdice.store import reading

NEWEST_FIRST = "ORDER BY number DESC, step DESC"


def date(db: sqlite3.Connection, log: int) -> None:
    """Give a log's events their `time`, and the `moment` and `tie` by which logs are merged.

    Two devices' clocks can be a minute apart, so the moment is the time kept between the earliest
    and the latest that this computer knows it can have been. It is never after the next event's
    moment, which also places an event that has no time. Nothing says when a restored or upgraded
    event was pulled, so one of those with no time goes at the log's last known moment.
    """
    query = f"SELECT record FROM events WHERE kind = {CLOCK} AND log = ? ORDER BY number, step"
    clocks = [reading.decode(data) for (data,) in db.execute(query, (log,))]
    # The last clock of a power-on dates all of it, so a computer can mend what another set wrong.
    starts = {clock.boot: clock.amount - clock.seconds for clock in clocks}
    last_dated = 0
    if clocks:
        query = f"SELECT seconds FROM events WHERE log = ? AND boot = ? {NEWEST_FIRST}"
        boot = clocks[-1].boot
        last_dated = starts[boot] + db.execute(query, (log, boot)).fetchone()[0]
    newest_first = db.execute(
        "SELECT arrival, boot, seconds, earliest, latest, time, moment, tie FROM events"
        f" WHERE log = ? {NEWEST_FIRST}",
        (log,),
    )
    place, changes = (math.inf, math.inf), []
    for arrival, boot, seconds, earliest, latest, *stored in newest_first:
        time = starts[boot] + seconds if boot in starts else None
        moment = latest if time is None else min(latest, max(earliest, time))
        if moment == math.inf:
            moment = max(earliest, last_dated)
        place = min(place, (moment, arrival))
        if stored == [time, *place]:
            break
        changes.append((time, *place, arrival))
    db.executemany("UPDATE events SET time = ?, moment = ?, tie = ? WHERE arrival = ?", changes)
