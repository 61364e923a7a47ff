"""Whole logs, out of one archive and into another."""

from dataclasses import replace
from typing import NamedTuple

from pocketdice.store import reading
from pocketdice_host.errors import UserError
from pocketdice_host.log.archive import Archive, Log


class Copy(NamedTuple):
    log: Log
    records: list[bytes]  # oldest first


def split(data: bytes) -> list[bytes]:
    """The records that lie back to back in `data`. ValueError if any is damaged."""
    records, end = [], len(data)
    while end:
        start = reading.start(data, end)
        if start < 0:
            raise ValueError("a damaged record")
        records.append(data[start:end])
        end = start
    return records[::-1]


def _records(archive: Archive, log: Log) -> list[bytes]:
    query = "SELECT record FROM entries WHERE log = ? ORDER BY number, step"
    return [data for (data,) in archive.db.execute(query, (log.log,))]


def rolls(archive: Archive, logs: list[Log]) -> int:
    """How many different rolls these logs hold."""
    query = "SELECT count(DISTINCT record) FROM entries WHERE step = 0 AND log IN"
    return archive.db.execute(f"{query} ({', '.join(str(log.log) for log in logs)})").fetchone()[0]


def inherit(archive: Archive, device: str | None, forebears: list[Log]) -> None:
    """Have this device's backups carry these logs too."""
    query = "INSERT OR IGNORE INTO forebears SELECT log, ? FROM logs WHERE name = ?"
    with archive.adding():
        archive.db.executemany(
            query, [(log.log, device) for log in forebears if log.name != device]
        )


def take(archive: Archive, device: str | None) -> list[Copy]:
    """The logs of the backups that were restored to this device, and then its own."""
    query = "SELECT forebear FROM forebears JOIN logs USING (log) WHERE name = ? ORDER BY forebear"
    with archive.db:
        archive.db.execute("BEGIN")  # so that a log's place and its records are of one moment
        logs = {log.log: log for log in archive.logs()}
        earlier = [logs[log] for (log,) in archive.db.execute(query, (device,))]
        own = [log for log in logs.values() if log.name == device]
        return [Copy(log, _records(archive, log)) for log in earlier + own]


def _extend(archive: Archive, log: Log, copy: Copy) -> bool:
    """Add what `log` lacks. False, with nothing added, if the two have parted."""
    known = set(_records(archive, log))
    news = [data for data in copy.records if data not in known]
    archive.db.execute("SAVEPOINT extend")
    try:
        fits = all(archive.add(log, reading.decode(data), data) for data in news)
    except ValueError:
        raise UserError("the backup's log is in a newer format; upgrade pocketdice") from None
    if not fits:
        archive.db.execute("ROLLBACK TO extend")
        return False
    if (copy.log.number, copy.log.step) > (log.number, log.step):
        archive.advance(replace(copy.log, log=log.log))
    return True


def _put(archive: Archive, copy: Copy) -> Log:
    for log in sorted(archive.logs(copy.log.id), key=lambda log: (-log.number, -log.step)):
        if _extend(archive, log, copy):
            return log
    log = archive.new_log(copy.log.id)
    if not _extend(archive, log, copy):
        raise UserError("the backup is damaged: its log has two entries with one number")
    return log


def put(archive: Archive, copies: list[Copy]) -> list[Log]:
    """Archive all of these or none, and no entry twice. Returns the logs that now hold them."""
    with archive.adding():
        return [_put(archive, copy) for copy in copies]
