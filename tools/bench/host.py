"""Figures in wall time, on this computer."""

import os
import subprocess
import sys
import time
import venv
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

import icepool
from pytest import MonkeyPatch

from pocketdice.rules import odds, pool, sifrp
from pocketdice_host.log import copies
from pocketdice_host.log.archive import Archive
from tests.support.campaign import archived, campaign
from tests.support.command_line import pocketdice, said
from tests.support.wire import Plugged, sockets

from .figures import Figure
from .stock import scratch

POOLS = (3, 0), (4, 2), (5, 3), (7, 5), (9, 2), (12, 12)


def seconds(work: Callable[[], object], times: int) -> float:
    def once() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return median(once() for _ in range(times))


def exact_odds() -> Iterator[Figure]:
    ours, theirs = [], []
    for test, bonus in POOLS:
        setup = pool.new(sifrp.SYSTEM, test=test, bonus=bonus, vs=4 * test)

        def here(setup: dict = setup) -> None:
            odds.recent.clear()
            odds.finish(sifrp.SYSTEM.chance(setup))

        def there(test: int = test, bonus: int = bonus) -> None:
            # icepool caches by the die's outcomes, so each run has a die that it has not met.
            low = next(lows)
            icepool.Die(range(low, low + 6)).pool(test + bonus).highest(test).sum()

        ours.append(seconds(here, 200))
        theirs.append(seconds(there, 15))
    ratios = [b / a for a, b in zip(ours, theirs, strict=True)]
    yield Figure(
        "Exact odds on CPython, uncached, 3D to 12D+12B",
        f"{min(ours) * 1000:.3f} to {max(ours) * 1000:.3f} ms, at worst {min(ratios):.0f}x faster",
        f"{min(theirs) * 1000:.1f} to {max(theirs) * 1000:.1f} ms (icepool)",
        "10x faster",
        min(ratios) >= 10,
    )


lows = iter(range(1, 1 << 20, 6))


def _run(*command: str | Path) -> Callable[[], object]:
    return lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def commands() -> Iterator[Figure]:
    """From a plain install: an editable one slows `python -c pass` too, which would flatter us."""
    folder = scratch()
    venv.create(folder)
    python = folder / "bin/python"
    install = "-m", "pip", "--python", python, "install", "--quiet", "--no-deps", "."
    _run(sys.executable, *install)()
    bare = seconds(_run(python, "-c", "pass"), 40)
    for arguments in "roll sifrp 4D+2B --vs 12", "odds sifrp 12D+12B --vs 50", "odds d8 20 --vs 9":
        taken = seconds(_run(folder / "bin/pocketdice", *arguments.split()), 40)
        measured = f"{taken * 1000:.0f} ms, {taken / bare:.1f}x"
        baseline = f"{bare * 1000:.0f} ms (`python -c pass`)"
        yield Figure(f"`pocketdice {arguments}`", measured, baseline, "5x", taken <= 5 * bare)


def archives() -> Iterator[Figure]:
    outputs = {"log": "rolls.csv", "log --md": "evening.md", "report": "report.html"}
    taken: dict[str, list[float]] = {command: [] for command in outputs}
    for rolls in 30_000, 300_000:
        home = scratch()
        os.environ["POCKETDICE_HOME"] = str(home)
        archived(campaign(rolls, ["Alric", "Mira", "Brienne", "Wolf"], rolls // 1500))
        for command, output in outputs.items():
            arguments = "-m", "pocketdice_host", *command.split(), "--offline", "-o", home / output
            taken[command].append(seconds(_run(sys.executable, *arguments), 1))
    for command, (small, large) in taken.items():
        what, baseline = f"`{command}` on 300,000 rolls", f"{small:.1f} s on 30,000"
        measured = f"{large:.1f} s, {large / small:.1f}x"
        yield Figure(what, measured, baseline, "10x", large <= 10 * small)


def backups() -> Iterator[Figure]:
    """The device is the simulator, in this process. Its rolls have been archived already."""
    for rolls in 30_000, 300_000:
        with MonkeyPatch.context() as patch:
            ports, file = sockets(patch), scratch() / "campaign.backup"
            patch.setenv("POCKETDICE_HOME", str(scratch()))
            ports["usb0"] = device = Plugged(scratch())
            device.handheld.press("a wait:1000")
            pocketdice("log")
            archived(campaign(rolls, ["Alric", "Mira", "Brienne", "Wolf"], rolls // 1500))
            with Archive() as archive:  # as after a restore: the device carries the campaign on
                own, played = sorted(archive.logs(), key=lambda log: log.log)
                copies.inherit(archive, own.name, [played])
            saving = seconds(partial(said, f"backup -o {file}"), 1)
            patch.setenv("POCKETDICE_HOME", str(scratch()))
            ports["usb0"] = Plugged(scratch())
            restoring = seconds(partial(said, f"restore {file}"), 1)
        size = f"{file.stat().st_size / 1e6:.1f} MB"
        yield Figure(f"`backup` of {rolls:,} rolls", f"{saving:.1f} s, {size}")
        yield Figure("`restore` of them to an empty archive", f"{restoring:.1f} s")
