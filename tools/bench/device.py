"""Figures in emulated device time, on the reference board."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from statistics import median

from pocketdice.keys import SETTLE
from pocketdice.rules import plain, sifrp
from pocketdice.rules.system import System
from pocketdice_host.emulator import Emulator
from pocketdice_host.emulator.flash import with_files
from tests.support.littlefs import LittleFiles
from tests.support.player import Player

from . import heap, stock, tour
from .figures import Figure, spread
from .twin import ODDS, Did, Press, Twin, first_picture, last, latencies


def _follow(flash: bytes, *tours: Callable[[Player], None]) -> tuple[list[Press], Figure]:
    """The presses of these tours, and the heap that was free after each."""
    seen: list[Press] = []
    free: list[tuple[float, str]] = []
    chip = stock.emulator(flash)

    def note(press: Press) -> None:
        seen.append(press)
        free.append((heap.free(chip) / 1000, press.story))

    player = Twin(flash).join(chip, note)
    for one in tours:
        one(player)
    measured = f"{median(size for size, _ in free):.0f} kB, worst {min(free)[0]:.0f}"
    return seen, Figure("Free heap", measured, "241 kB bare", presses=sorted(free))


def presses() -> Iterator[Figure]:
    """An evening on one device that is never switched off."""
    tours = tour.sifrp_fight, tour.visit, tour.d8_fight, tour.quick_rolls
    seen, free_heap = _follow(stock.used(), *tours)
    yield from latencies(seen)
    yield free_heap


def group_rolls() -> Iterator[Figure]:
    seen: list[Press] = []
    for holder in stock.KNIGHT, stock.MAGE:
        flash = stock.left_after(partial(tour.seven_players, holder))
        seen += _follow(flash, tour.group_roll)[0]
    yield from latencies([press for press in seen if press.did is Did.GROUP_ROLL])


def long_sums() -> Iterator[Figure]:
    """The most work that each kind of sum can be, reached by one more test die or a larger die."""

    def set_up(system: System, inputs: dict[str, int], player: Player) -> None:
        player.sit(system.TITLE)
        for name, value in inputs.items():
            player.app.table.seat.set(name, value)
        player.press("a")

    largest = {"test": 11, "bonus": 12}
    foe = {"action": sifrp.COMPETE, "foe_test": 12, "foe_bonus": 11}
    times = []
    for system, inputs in (
        (sifrp.SYSTEM, foe | largest),
        (sifrp.SYSTEM, largest | {"rerolls": 12}),
        (plain.SYSTEM, {"sides": 12, "count": 15, "keep": 14}),
        (plain.SYSTEM, {"sides": 6, "count": 37, "keep": 24}),
    ):
        seen: list[Press] = []
        flash = stock.left_after(partial(set_up, system, inputs))
        player = Twin(flash).join(stock.emulator(flash), seen.append)
        player.press("up")
        times.append((last(seen[0].writes, ODDS), system.notation(player.app.table.seat.setup)))
    figure = spread("The odds of the hardest set-ups", [ms for ms, _ in times], "", 600)
    yield replace(figure, presses=sorted(times, reverse=True))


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
    yield spread(f"A total, pressed {what}", [ms for ms, flash in times if not flash])
    if behind := [ms for ms, flash in times if flash]:
        yield spread(f"A total, pressed {what}, behind a flash write", behind, "45 ms an erase")


def hurried() -> Iterator[Figure]:
    """A second press at each moment of the work that follows a roll, as soon as a thumb can."""
    chip = stock.emulator(stock.used())
    chip.settle()
    times = []
    chip.press("a")
    for delay in range(SETTLE + 2, 142, 12):
        chip.settle(25)
        to_total(chip)
        chip.run(delay)
        times.append(to_total(chip))
    yield from contended("while the last roll is dealt with", times)


def _power_on(flash: bytes) -> tuple[float, float]:
    """When the first picture shows, and when the set-up has its last pixel."""
    chip = stock.emulator(flash)
    chip.run_until(lambda: any(chip.frame()))
    greeted, greeting = chip.now, chip.frame()
    chip.run_until(lambda: chip.frame() != greeting)
    chip.run_until(lambda: chip.now > chip.bus.writes[-1][0] + 100, step=10)
    return greeted, chip.bus.writes[-1][0]


def start_up() -> Iterator[Figure]:
    """For a character of each game, with the log's tail at its longest, since it is replayed."""
    times = []
    for holder in stock.KNIGHT, stock.MAGE:
        files = LittleFiles(stock.used())
        player = Player(stock.scratch(), files=files)
        player.sit(holder)
        flashes = {}
        for _ in range(20):
            player.press("a")
            flashes[len(player.app.journal.tail)] = bytes(files.flash.buffer)
        times.append(_power_on(flashes[max(flashes)]))
    yield spread("Power-on to the first picture", [ms for ms, _ in times], "", 250)
    yield spread("Power-on to ready", [ms for _, ms in times], "855 ms (peer)", 800)


def first_heap() -> Iterator[Figure]:
    """The soak prints the same figure, with its own code in the drivers' place."""
    chip = stock.emulator(with_files(None, stock.firmware()))
    chip.settle()
    chip.run(1000)
    yield Figure("Heap free at the first set-up", f"{heap.free(chip):,} bytes", "241 kB bare")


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
    yield Figure("Idle", measured, "18.8 kB/s (peer)")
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
    yield Figure("Flash erases a roll", f"{rate:.2f}", "1.07 appending")
