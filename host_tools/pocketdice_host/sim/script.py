"""Lists of presses: reading them, playing them, and filming them."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from pocketdice.keys import NAMES
from pocketdice_host import outfile
from pocketdice_host.errors import UserError
from pocketdice_host.sim import picture

if TYPE_CHECKING:
    from pocketdice_host.sim.device import Device

Step = tuple[int | None, int]  # a key, or None to wait, and for how many milliseconds

PRESS_MS = 80
GAP_MS = 260  # longer than a double tap, so that every press of a script counts
FILM_MS = 40
MOST_STEPS = 10_000
MOST_PICTURES = 500  # Pillow holds a whole GIF in memory
STEP = re.compile(rf"({'|'.join(NAMES)}|wait)(?::([0-9]{{1,8}}))?(?:\*([0-9]{{1,4}}))?")


def parse(text: str) -> list[Step]:
    steps: list[Step] = []
    for word in text.lower().replace(",", " ").split():
        if not (match := STEP.fullmatch(word)):
            raise UserError(
                f"{word!r} is not a press: use {', '.join(NAMES)}, "
                "down*3 to repeat, b:1200 to hold or wait:500"
            )
        name, ms, times = match.groups()
        key = None if name == "wait" else NAMES.index(name)
        steps += [(key, int(ms or PRESS_MS))] * int(times or 1)
        if len(steps) > MOST_STEPS:
            raise UserError(f"too many presses: the limit is {MOST_STEPS}")
    return steps


def perform(device: "Device", key: int | None, ms: int, film: "Film | None" = None) -> None:
    """Hold a key, or none, for `ms`, then let the device finish what that started."""

    def run(ms: int, held: int | None) -> None:
        while ms > 0:
            span = min(ms, FILM_MS) if film else ms
            device.wait(span, settle=False)
            ms -= span
            if film:
                film.add(device, held, span)

    if key is None:
        run(ms, None)
    else:
        device.set_key(key, True)
        run(ms, key)
        device.set_key(key, False)
        device.wait(0)
        run(GAP_MS, None)
    device.wait(0)


class Film:
    """An animated GIF of the whole handheld."""

    def __init__(self) -> None:
        self._shots: list[tuple[bytes, int | None, int | None]] = []
        self._times: list[int] = []

    def add(self, device: "Device", held: int | None, ms: int) -> None:
        shot = device.frame(), held, device.contrast()
        if self._shots[-1:] != [shot]:
            if len(self._shots) == MOST_PICTURES:
                raise UserError(f"a GIF holds at most {MOST_PICTURES} pictures: use fewer presses")
            self._shots.append(shot)
            self._times.append(0)
        self._times[-1] = min(self._times[-1] + ms, 60_000)

    def save(self, path: Path) -> None:
        first, *rest = (picture.handheld(*shot) for shot in self._shots)
        with outfile.writing(path, ".gif") as file:
            first.save(file, "GIF", save_all=True, append_images=rest, duration=self._times, loop=0)
