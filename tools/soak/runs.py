"""The two soaks. Each returns its figures, and raises AssertionError at a fault."""

import importlib
import pkgutil
import random
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from statistics import median
from typing import Any

from pocketdice import ui
from pocketdice.ui.kit.screen import Screen
from tools.soak.rig import Rig

Figures = dict[str, Any]

ENOUGH = 200_000  # presses after which all has been seen
WEIGHINGS = 12  # few, because each empties the roster, which takes some 10,000 presses to fill
# Bytes. These have a limit, but can each add some 500: the log's tail, the accents in use,
# tables that keep their largest size, and times, which become big integers after 12 days.
GROWTH = 2048
LONGEST_LIFE = 24  # flash operations between power-on and the cut
MOST_PRESSES = 2000  # or a life in which nothing is written would never end
# What a long run must have had the judge check.
DEEDS = (
    *("aimed roll checked against its target's sheet", "visit of several steps undone", "recovery"),
    *("roll at someone in cover", "roll with a flaw", "passive result", "healing"),
    *("roll of everyone", "roll of everyone undone"),
    *(f"fix {how}" for how in ("with added dice", "with a new target", "undone")),
    *(f"blow {how}" for how in ("of sifrp", "of d8", "typed in", "booked again", "undone")),
    *(f"blow {how}" for how in ("declined", "waiting again", "from a use", "taken another way")),
    *(f"scene: {what}" for what in ("latecomer", "begun without someone who is away")),
    *(f"blow absorbed: {by}" for by in ("injuries", "wound", "frustration", "cancel")),
    *(f"scene: {what}" for what in ("initiative", "next turn", "turn undone", "left", "ended")),
)


def screens() -> set[str]:
    """The name of every screen that can be shown."""

    def leaves(kind: type) -> Iterator[str]:
        for child in kind.__subclasses__():
            if child.draw is not Screen.draw or child.__subclasses__():
                yield from list(leaves(child)) or [child.__name__]

    for module in pkgutil.walk_packages(ui.__path__, f"{ui.__name__}."):
        importlib.import_module(module.name)
    return set(leaves(Screen))


@contextmanager
def noting(circumstances: Callable[[], str]) -> Generator[None]:
    try:
        yield
    except AssertionError as error:
        raise AssertionError(f"{error}\n({circumstances()})") from None


def _figures(rig: Rig) -> Figures:
    return {"MicroPython": f"{rig.bits}-bit, {rig.heap:,} bytes of heap"} | dict(
        sorted(rig.judge.counts.items())
    )


def assert_flat(weights: list[int]) -> None:
    """The second quarter against the last. The first is left for every module's names to load."""
    size = WEIGHINGS // 4
    growth = median(weights[-size:]) - median(weights[size : 2 * size])
    assert growth < GROWTH, f"the heap in use grew by {growth} bytes: {weights}"


def presses(
    rig: Rig, count: int, seed: int, advance: Callable[[int], object] = int, weigh: bool = False
) -> Figures:
    """A long run looks for a leak, and so does a short one with `weigh`."""
    weigh = weigh or count >= ENOUGH
    judge, done = rig.judge, 0

    def tick() -> None:
        nonlocal done
        advance(judge.presses - done)
        done = judge.presses

    with noting(lambda: f"after about {judge.presses:,} presses"):
        rig.power_on(seed, count, WEIGHINGS if weigh else 0, tick=tick)
    every = screens()
    figures = _figures(rig) | {
        "screens reached": f"{len(every & judge.places)} of {len(every)}",
        "screens not reached": sorted(every - judge.places),
        "states reached": sorted(judge.places - every),
        "heap free at the first set-up": judge.free,
        "heap in use with the table cleared": judge.weights or "not weighed",
        "most heap in use": judge.most_used,
    }
    with noting(lambda: f"the run ended with {figures}"):
        if weigh:
            assert_flat(judge.weights)
        if count >= ENOUGH:
            assert every <= judge.places, f"never reached: {every - judge.places}"
            missed = [deed for deed in DEEDS if not judge.counts[deed]]
            assert not missed, f"never played: {missed}"
    return figures


def cuts(rig: Rig, count: int, seed: int, advance: Callable[[int], object] = int) -> Figures:
    """Each power-on is checked against the one before, and then ends in the next cut."""
    luck = random.Random(seed)
    for cut in range(count):
        with noting(lambda cut=cut: f"after {cut:,} cuts"):
            life = luck.getrandbits(30), MOST_PRESSES, 0, luck.randrange(LONGEST_LIFE), cut % 2
            rig.power_on(*life)
        advance(1)
    rig.power_on(seed, 0)
    return _figures(rig)
