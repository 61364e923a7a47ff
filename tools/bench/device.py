"""Figures in emulated device time, on the reference board."""

from collections.abc import Callable, Iterator
from statistics import median

from pocketdice.keys import SETTLE
from pocketdice.rules import d8, plain, sifrp
from pocketdice_host.emulator import Emulator
from pocketdice_host.emulator.flash import with_files
from tests.support.littlefs import LittleFiles
from tests.support.player import Player

from . import heap, pools, stock, tour
from .figures import Figure, spread
from .twin import ODDS, Press, Twin, first_picture, last, latencies

WEIGH_DRIVERS = b"""
import gc, sys, pocketdice
sys.path = [".frozen"]
from pocketdice.hardware.pico import Pico
pico = Pico(pocketdice.BOARD)
gc.collect()
print("free", gc.mem_free())
"""


def _toured(*tours: Callable[[Player], None]) -> tuple[list[Press], list[tuple[int, str]]]:
    """The presses of these tours, and the heap that was free after each."""
    seen: list[Press] = []
    free: list[tuple[int, str]] = []
    chip = stock.emulator(stock.used())

    def note(press: Press) -> None:
        seen.append(press)
        free.append((heap.free(chip)[0], press.story))

    player = Twin(stock.used()).join(chip, note)
    for one in tours:
        one(player)
    return seen, free


def _free_heap(what: str, free: list[tuple[int, str]]) -> Figure:
    worst = [(size / 1000, story) for size, story in sorted(free)]
    least = int(worst[0][0])
    measured = f"{median(size for size, _ in worst):.0f} kB, worst {least}"
    return Figure(what, measured, "241 kB bare", "75 kB", least >= 75, worst)


def presses() -> Iterator[Figure]:
    seen, free = _toured(tour.play, tour.visit)
    for flash in pools.drawn(1):
        Twin(flash).join(stock.emulator(flash), seen.append).press("up down a*3")
    yield from latencies(seen)
    yield _free_heap("Free heap, over the tour", free)


def fights() -> Iterator[Figure]:
    seen, free = _toured(tour.sifrp_fight, tour.d8_fight)
    yield from latencies(seen, "In a fight")
    yield _free_heap("In a fight: free heap", free)


def long_sums() -> Iterator[Figure]:
    """The most work that each kind of sum can be, reached by one more test die or a larger die."""
    largest = {"test": 11, "bonus": 12}
    foe = {"action": sifrp.COMPETE, "foe_test": 12, "foe_bonus": 11}
    for what, target, seat, inputs in (
        ("12D+12B against 12D+11B", 60, sifrp.TITLE, largest | foe),
        ("12D+12B, rerolling 4 ones", 60, sifrp.TITLE, largest | {"rerolls": 4}),
        ("12D+12B, rerolling 12 ones", 300, sifrp.TITLE, largest | {"rerolls": 12}),
        ("the 14 highest of 15d20", 300, plain.TITLE, {"count": 15, "sides": 12, "keep": 14}),
        ("the 24 highest of 37d8", 300, plain.TITLE, {"count": 37, "sides": 6, "keep": 24}),
    ):
        seen: list[Press] = []
        flash = pools.left_on(seat, **inputs)
        Twin(flash).join(stock.emulator(flash), seen.append).press("up")
        yield spread(f"Press to the odds of {what}", [last(seen[0].writes, ODDS)], "", target)


def to_total(chip: Emulator) -> tuple[float, bool]:
    """Press A on a result. How long the total takes, and whether the flash was being written."""
    chip.bus.writes.clear()
    start, writing, operations = chip.now, chip.flash.busy, chip.flash.programs + chip.flash.erases
    chip.set_key("a", True)
    chip.run_until(lambda: chip.bus.writes, step=0.5)
    writing |= chip.flash.programs + chip.flash.erases > operations
    chip.run(6)
    writes = [(at - start, row) for at, row, _ in chip.bus.writes]
    # The briefest tap. A release during an erase is heard only when that ends.
    chip.run_until(lambda: chip.now > start + SETTLE + 1 and not chip.flash.busy)
    chip.set_key("a", False)
    return first_picture(writes), writing


def contended(what: str, times: list[tuple[float, bool]]) -> Iterator[Figure]:
    yield spread(f"Total, pressed {what}", [ms for ms, flash in times if not flash], "", 40)
    if behind := [ms for ms, flash in times if flash]:
        yield spread("The same, behind a flash write", behind, "45 ms an erase")


def hurried() -> Iterator[Figure]:
    """A second press at each moment of the work that follows a roll, as soon as a thumb can."""
    chip = stock.emulator(stock.used())
    chip.settle()
    times = []
    chip.press("a")
    for delay in range(SETTLE + 2, 142, 7):
        chip.settle(25)
        to_total(chip)
        chip.run(delay)
        times.append(to_total(chip))
    yield from contended("while the last roll is dealt with", times)


def start_up() -> Iterator[Figure]:
    def greeted(flash: bytes) -> Emulator:
        chip = stock.emulator(flash)
        chip.run_until(lambda: any(chip.frame()))
        return chip

    def at_set_up(flash: bytes) -> Emulator:
        chip = greeted(flash)
        greeting = chip.frame()
        chip.run_until(lambda: chip.frame() != greeting)
        return chip

    def ready(flash: bytes) -> float:
        chip = at_set_up(flash)
        chip.run_until(lambda: chip.now > chip.bus.writes[-1][0] + 100, step=10)
        return chip.bus.writes[-1][0]

    yield spread("Power-on to the first picture", [greeted(stock.used()).now], "", 250)
    yield spread("Power-on to ready, new device", [ready(with_files(None, stock.firmware()))])
    times = []
    for seat in stock.KNIGHT, stock.MAGE, sifrp.TITLE, d8.TITLE, plain.TITLE:
        files = LittleFiles(stock.used())
        player = Player(stock.scratch(), files=files)
        player.sit(seat)
        flashes = {}
        for _ in range(20):  # the log's tail is replayed, so the longest is the slowest
            player.press("a")
            flashes[len(player.app.journal.tail)] = bytes(files.flash.buffer)
        times.append(ready(flashes[max(flashes)]))
    what = "Power-on to ready, 22,000 rolls and 16 characters"
    yield spread(what, times, "855 ms (peer)", 425)
    chip = at_set_up(stock.used())
    chip.run(30)  # the rest of the set-up's picture
    chip.press("a")
    chip.settle()
    yield spread("The same, to the result of A pressed at once", [chip.bus.writes[-1][0]])


def drivers() -> Iterator[Figure]:
    """The soak prints the same figure, with its own code in the drivers' place."""
    chip = stock.emulator(stock.used(), {"main.py": WEIGH_DRIVERS})
    chip.usb.open()
    chip.settle()
    chip.run(100)
    free = int(chip.usb.read().partition(b"free ")[2].split()[0])
    yield Figure("Heap free before the app is loaded", f"{free:,} bytes", "241 kB bare")


def idle() -> Iterator[Figure]:
    chip = stock.emulator(stock.used())
    chip.settle()
    chip.set_usb(False)
    start, asleep = chip.now, chip.asleep
    for _ in range(6):
        chip.press("a")
        chip.settle()
    awake = (chip.now - start - (chip.asleep - asleep)) / 6
    chip.run(3000)
    start, asleep, traffic = chip.now, chip.asleep, chip.bus.traffic
    chip.run(10_000)
    share, sent = (chip.asleep - asleep) / (chip.now - start), chip.bus.traffic - traffic
    measured = f"{sent} bytes in 10 s, CPU asleep {share:.2%}"
    yield Figure("Idle", measured, "18.8 kB/s (peer)", "none, 99%", not sent and share >= 0.99)
    yield Figure("CPU time a roll, storing and fresh noise included", f"{awake:.0f} ms")


def erases() -> Iterator[Figure]:
    """Resolve changes on most rolls, and every set-up is changed and saved before it is rolled."""
    files = LittleFiles(stock.used(0))
    player = Player(stock.scratch(), files=files)
    player.sit(stock.MAGE)
    player.set(Difficulty=4)
    before, rolls = files.flash.erases, 1000
    for roll in range(rolls):
        player.press(f"{'up' if roll % 2 else 'down'} wait:2500 a")
    rate = (files.flash.erases - before) / rolls
    yield Figure("Flash erases a roll", f"{rate:.2f}", "1.07 appending", "0.35", rate <= 0.35)
