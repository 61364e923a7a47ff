"""Presses made on the simulator and on the emulated chip at once.

The simulator says what each press did, and the emulator how long it took.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, NamedTuple, Self

from pocketdice.keys import NAMES
from pocketdice.store.documents import Documents
from pocketdice.ui.kit.menu import Menu
from pocketdice.ui.menus.hold import HOLD_MS
from pocketdice.ui.play.picker import PAGE
from pocketdice_host.emulator import Emulator
from pocketdice_host.sim.reader import read
from pocketdice_host.sim.script import GAP_MS, parse
from tests.support.littlefs import LittleFiles
from tests.support.player import Player

from .figures import FRAME, Figure, spread
from .stock import scratch

ODDS = 6  # their row on the set-up screen

Writes = list[tuple[float, int]]  # milliseconds after a press, and the display's row written then


def last(writes: Writes, *rows: int) -> float:
    return max((ms for ms, row in writes if row in rows or not rows), default=0)


def first_picture(writes: Writes) -> float:
    """When the display has its first change whole: a total, or a value."""
    at = 0
    # The rows of one picture follow each other in order, and at once.
    for (ms, row), (later, following) in zip(writes, writes[1:], strict=False):
        if following < row or later - ms > 0.8:
            break
        at += 1
    return writes[at][0]


class Did(Enum):
    INITIATIVE = auto()
    GROUP_ROLL = auto()
    ROLL_AGAIN = auto()
    NEW_GAME = auto()  # another dice system, or the end of a scene
    NEW_SCREEN = auto()  # so is a first result, the list of rolls, and each of that list's pages
    VALUE = auto()  # the picked field reads differently, be it a number, the target or the roll
    OTHER = auto()  # mostly a move of the cursor


class Sight(NamedTuple):
    """What the simulator has in front of the player."""

    screen: Any
    page: int | None  # of the list of rolls, if that is open
    field: Any
    value: str
    rolls: int
    system: str
    in_scene: bool

    def __str__(self) -> str:
        name = type(self.screen).__name__ + ("" if self.page is None else " list")
        picked = f"{self.field.label} {self.value}".strip() if self.field else ""
        return f"{name} ({picked})" if picked else name


def what_happened(key: str, before: Sight, after: Sight) -> Did:
    if after.rolls > before.rolls + 1:
        return Did.INITIATIVE if type(after.screen).__name__ == "Order" else Did.GROUP_ROLL
    if after.rolls > before.rolls and after.screen is before.screen:
        return Did.ROLL_AGAIN
    if after.system != before.system or (before.in_scene and not after.in_scene):
        return Did.NEW_GAME
    if (after.screen, after.page) != (before.screen, before.page):
        return Did.NEW_SCREEN
    same = before.field and after.field and before.field.label == after.field.label
    return Did.VALUE if same and after.value != before.value and key != "a" else Did.OTHER


@dataclass
class Press:
    did: Did
    after: str  # the screen's name
    story: str
    writes: Writes


def crash(chip: Emulator) -> str:
    """The traceback that the chip has stored, if any."""
    return Documents(LittleFiles(chip.flash_image())).load("crash") or ""


class Twin(Player):
    chip: Emulator | None = None

    def __init__(self, flash: bytes) -> None:
        super().__init__(scratch(), files=LittleFiles(flash))

    def join(self, chip: Emulator, seen: Callable[[Press], None]) -> Self:
        """Press this chip's buttons too from now on, and tell `seen` of each press."""
        self.chip, self.seen = chip, seen
        chip.settle()
        return self

    def sight(self) -> Sight:
        screen: Any = self.screen
        table, page, field, value = self.app.table, None, None, ""
        if getattr(screen, "browsing", False):
            choices, chosen = screen.rolls()
            page = choices.index(chosen) // PAGE
        if hasattr(screen, "picked"):
            field, value = screen.picked, screen.picked.text(screen.values)
        elif isinstance(screen, Menu):
            field = screen.rows[screen.at]
            value = "" if isinstance(field.value, str) else field.value.text(screen.values)
        rolls, system = self.app.journal.number, table.seat.system.KEY
        return Sight(screen, page, field, value, rolls, system, bool(table.scene))

    def press(self, script: str) -> None:
        chip = self.chip
        assert chip
        for key, ms in parse(script):
            if key is None:
                super().press(f"wait:{ms}")
                chip.run(ms)
                continue
            before, name = self.sight(), NAMES[key]
            super().press(f"{name}:{ms}")
            chip.bus.writes.clear()
            start = chip.now + (HOLD_MS if ms > HOLD_MS else 0)
            chip.set_key(key, True)
            chip.run(ms)
            chip.set_key(key, False)
            chip.settle(25)
            chip.run(GAP_MS)
            after = self.sight()
            story = f"press {self.presses}: {name} on {before}, to {after}"
            same = chip.frame() == self.device.frame()
            assert same, (
                f"after {story}: {self}, but the chip has {read(chip.frame())}\n{crash(chip)}"
            )
            writes = [(at - start, row) for at, row, _ in chip.bus.writes]
            self.seen(Press(what_happened(name, before, after), self.on, story, writes))


class Row(NamedTuple):
    what: str
    did: Did
    clock: Callable[[Press], float]  # 0 where the press has no such moment
    baseline: str = ""
    target: int = 0
    usual: int = 0


def _first(press: Press) -> float:
    return first_picture(press.writes) if press.writes else 0


def _last(press: Press) -> float:
    return last(press.writes)


def _odds(press: Press) -> float:
    return last(press.writes, ODDS) if press.after == "Setup" else 0


ROWS = (
    Row("Rolling again, to the legible total", Did.ROLL_AGAIN, _first, FRAME),
    Row("Rolling again, to the last pixel", Did.ROLL_AGAIN, _last, FRAME, 23, 12),
    Row("A changed value", Did.VALUE, _first, "58 ms (peer)", 20),
    Row("The odds after a changed value", Did.VALUE, _odds, "", 600),
    Row("A new screen", Did.NEW_SCREEN, _last, FRAME, 250, 60),
    Row("A change of game, or the end of a scene", Did.NEW_GAME, _last, "", 600),
    Row("Initiative for seven", Did.INITIATIVE, _last, "", 500),
    Row("A group roll for seven", Did.GROUP_ROLL, _last, "", 500),
    Row("Any other press", Did.OTHER, _last),
)


def latencies(seen: list[Press]) -> Iterator[Figure]:
    """A row for each kind of press that was made."""
    for what, did, clock, baseline, target, usual in ROWS:
        timed = [(clock(press), press.story) for press in seen if press.did is did and clock(press)]
        if timed:
            figure = spread(what, [ms for ms, _ in timed], baseline, target, usual)
            yield replace(figure, presses=sorted(timed, reverse=True))
