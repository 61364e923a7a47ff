"""Bringing what is new on a device into the archive."""

import time
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Any

from pocketdice.entry import ROLL, Entry
from pocketdice.store import reading
from pocketdice.store.segments import SEGMENT
from pocketdice_host.device import Device
from pocketdice_host.errors import UserError
from pocketdice_host.log.archive import Archive, Log
from pocketdice_host.output import note, progress

_ANCHOR = 64
_GAPS_NAMED = 8

Runs = dict[int, bytearray]
"""Unbroken stretches of a log, by the place where each starts."""


@dataclass
class Pulled:
    device: str | None = None
    rolls: int = 0  # new to the archive
    problems: list[str] = field(default_factory=list)
    status: dict[str, Any] = field(default_factory=dict)  # the device's answer to "log"


def _distance(start: int, end: int) -> int:
    return ((end >> 16) - (start >> 16)) * SEGMENT + (end & 0xFFFF) - (start & 0xFFFF)


def _download(device: Device, status: dict[str, Any], place: int) -> Runs:
    """Everything from `place` on. The log may grow meanwhile, and only its end is a boundary."""
    runs: Runs = {}
    start, end = -1, status["end"]
    place = max(place, status["start"])
    size = _distance(place, end)
    bar = progress("Pulling the log", size) if size > SEGMENT else nullcontext(lambda _: None)
    with bar as advance:
        while place < end:
            answer = device.call("read", id=status["id"], at=place)
            if data := answer.get("data"):
                if not runs or answer["at"] != start + len(runs[start]):
                    start = answer["at"]
                runs.setdefault(start, bytearray()).extend(data)
                advance(len(data))
            place, end = answer["next"], answer["end"]
    return runs


def _records(runs: Runs) -> Iterator[tuple[int, bytes, Entry]]:
    """Each sound record, with its place, oldest first."""
    for place, run in runs.items():
        data, end, found = bytes(run), len(run), []
        while end:
            start = reading.start(data, end)
            if start >= 0:
                found.append((place + start, data[start:end]))
            end = start if start >= 0 else end - 1
        for at, piece in reversed(found):
            try:
                yield at, piece, reading.decode(piece)
            except ValueError:
                raise UserError(
                    "the device's log is in a newer format; upgrade pocketdice"
                ) from None


def _continuation(
    archive: Archive, device: Device, status: dict[str, Any], log: Log
) -> Runs | None:
    """What to add to `log`, or None if the device's log only happens to have the same id."""
    known = log.number, log.step
    if status["end"] < log.place or (status["number"], status["step"]) < known:
        return None
    start = log.place - len(log.anchor)
    runs = _download(device, status, start)
    if start < status["start"]:
        return runs
    if runs.get(start, b"").startswith(log.anchor):
        rest = runs.pop(start, bytearray())[len(log.anchor) :]
        return {log.place: rest, **runs} if rest else runs
    # Damage, or another log: the records that can still be read tell which.
    runs = _download(device, status, 0)
    for place, data, entry in _records(runs):
        kept = archive.record(log, entry)
        if kept != data and (kept or place < log.place and (entry.number, entry.step) > known):
            return None
    return runs


def _news(
    archive: Archive, device: Device, status: dict[str, Any], twins: list[Log]
) -> tuple[Log | None, Runs]:
    """Which of the logs with the device's id it continues, if any, and what to add."""
    for log in reversed(twins):
        if (runs := _continuation(archive, device, status, log)) is not None:
            return log, runs
    return None, _download(device, status, 0)


def _gaps(numbers: list[int]) -> str:
    """The numbers that lie between these."""
    pairs = [(a + 1, b - 1) for a, b in zip(numbers, numbers[1:], strict=False) if b > a + 1]
    named = [str(a) if a == b else f"{a} to {b}" for a, b in pairs[:_GAPS_NAMED]]
    return ", ".join(named) + (" and more" if len(pairs) > _GAPS_NAMED else "")


def _keep(archive: Archive, log: Log, runs: Runs, pulled: Pulled, live: bool) -> None:
    numbers, now = [log.number], time.time()
    damaged = sum(map(len, runs.values()))
    known = log.number, log.step
    for _, data, entry in _records(runs):
        damaged -= len(data)
        known = max(known, (entry.number, entry.step))
        added = archive.add(log, entry, data, now, live)
        if added and entry.kind == ROLL and entry.number > log.number:
            numbers.append(entry.number)
    if damaged:
        pulled.problems.append(f"skipped {damaged} damaged bytes of the device's log")
    if gaps := _gaps([*numbers, max(known[0], pulled.status["number"]) + 1]):
        pulled.problems.append(f"rolls not on the device (damaged, dropped or unsaved): {gaps}")
    if runs:
        start, run = max(runs.items())
        log.place, log.anchor = start + len(run), bytes(run[-_ANCHOR:])
        log.number, log.step = known
        archive.advance(log)


def fetch(archive: Archive, device: Device, live: bool = False) -> Pulled:
    """Archive what is new, in one transaction. `live` says that it has only just happened."""
    # The archive first: a pull by another program in between would make the log seem to go back.
    logs = archive.logs()
    status = device.call("log")
    pulled = Pulled(status=status)
    if not status["id"]:
        return pulled
    twins = [log for log in logs if log.id == status["id"]]
    log, runs = _news(archive, device, status, twins)
    seen = archive.latest_arrival()
    # With nothing new, take no write lock, and so wait for no other program's.
    with archive.adding() if runs or not log else nullcontext():
        if archive.logs(status["id"]) == twins:
            log = log or archive.new_log(status["id"])
            _keep(archive, log, runs, pulled, live)
            pulled.device = log.name
    if not pulled.device:  # another program pulled from this device meanwhile
        return fetch(archive, device, live)
    pulled.rolls = archive.count(seen)
    return pulled


def warn(pulled: Pulled) -> None:
    for problem in pulled.problems:
        note(f"Warning: {problem}")


def acknowledge(device: Device, pulled: Pulled) -> None:
    """Let the device reuse the space of what fetch() archived."""
    if pulled.status["end"] > pulled.status["pulled"]:
        device.call("pulled", id=pulled.status["id"], at=pulled.status["end"])


def pull(archive: Archive, device: Device) -> Pulled:
    pulled = fetch(archive, device)
    acknowledge(device, pulled)
    return pulled
