"""Pulling the log from the emulated chip, in device time."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

from mpremote.transport_serial import SerialTransport

from pocketdice.app.usb import PULL_MS
from pocketdice.store.segments import FOLDER
from pocketdice_host import client
from pocketdice_host.emulator import Emulator
from pocketdice_host.log.archive import Archive
from pocketdice_host.log.pull import pull

from . import stock
from .device import contended, to_total
from .figures import Figure

ROLLS = 10_000


def timed_pull(chip: Emulator, url: str, archive: Archive) -> float:
    """Device time less the time that it sat idle, which is the host's and the socket's."""
    # The emulator's slowness must not pass for a lost reply, which would be sent again.
    with (
        patch("pocketdice_host.device.WAITS", (60,)),
        patch("pocketdice_host.client.HELLO_WAITS", (60,)),
        client.connect(url) as device,
    ):
        start = chip.now - chip.asleep
        pull(archive, device)
        return chip.now - chip.asleep - start


def pulls() -> Iterator[Figure]:
    repeats = []
    for rolls in 100, ROLLS:
        chip = stock.emulator(stock.used(rolls))
        chip.settle()
        with chip.serve() as url, Archive(stock.scratch() / "archive") as archive:
            whole = timed_pull(chip, url, archive)
            chip.run(2 * PULL_MS)  # the device collects that pull's garbage once it is over
            repeats.append(timed_pull(chip, url, archive))
            if rolls == ROLLS:
                theirs = copied(chip, url)
                yield Figure(
                    f"Pulling {ROLLS:,} rolls",
                    f"{whole / 1000:.1f} s",
                    f"{theirs / 1000:.1f} s (`mpremote cp`)",
                    "2x faster",
                    2 * whole <= theirs,
                )
    small, large = repeats
    measured, baseline = f"{large:.0f} ms", f"{small:.0f} ms with 100 rolls"
    yield Figure("The same, with nothing new", measured, baseline, "the same", large < 1.5 * small)


def copied(chip: Emulator, url: str) -> float:
    """What `mpremote cp` would take for the log's files: one file's time, scaled by size."""
    files = {name: data for name, data in chip.files().items() if f"/{FOLDER}/" in name}
    name = max(files, key=lambda name: len(files[name]))
    transport = SerialTransport(url)
    transport.enter_raw_repl(timeout_overall=60)
    start = chip.now - chip.asleep
    assert transport.fs_readfile("/" + name) == files[name]
    spent = chip.now - chip.asleep - start
    transport.close()
    return spent * sum(map(len, files.values())) / len(files[name])


def interrupted() -> Iterator[Figure]:
    chip = stock.emulator(stock.used(ROLLS))
    chip.settle()
    chip.press("a")
    chip.settle()

    def work(url: str) -> None:
        with Archive(stock.scratch() / "archive") as archive:
            timed_pull(chip, url, archive)

    times = []
    with chip.serve() as url, ThreadPoolExecutor(1) as thread:
        pulling = thread.submit(work, url)
        chip.run(1000)  # the link's code is loaded first
        while not pulling.done() and len(times) < 12:
            times.append(to_total(chip))
            chip.run(701)  # the link waits while a roll is stored and the next is drawn
        pulling.result()
    yield from contended("during a pull", times)
