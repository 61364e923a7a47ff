"""`python -m tools.soak.heap`: the smallest heap on which the firmware survives fullest.txt."""

import argparse
import shutil
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pocketdice.game import sheet as sheets
from pocketdice.game.roster import MOST_CHARACTERS
from pocketdice.rules import d8, sifrp
from pocketdice.rules.sifrp_sheet import ABILITIES
from pocketdice.store.documents import Documents
from tests.support.littlefs import LittleFiles
from tools.soak import supplies
from tools.soak.rig import PICO_KB, Rig

OLD_DATA = Path(__file__).parents[2] / "tests/fixtures/format-2/data"
LEAST_KB, AMPLE_KB = 236, 268  # the search is between these
ROOMY_KB = 400  # with this much, the app never finds memory short
MARGIN_KB = 4  # random play breaks the heap into more pieces than the tour does
SEEDS = 2


def largest(name: str, gm: bool) -> dict[str, Any]:
    """A SIFRP sheet with as many favourites and specialties as it can hold."""
    sheet: Any = sheets.blank(sifrp.SYSTEM, name) | {"gm": gm, "flaws": {"Agility": 1, "Will": 1}}
    sheet["stats"] |= {"Fighting": 10, "Endurance": 10, "Health Bonus": 20, "Destiny Points": 9}
    for number in range(sheets.MOST_FAVOURITES):
        inputs = {"action": sifrp.ATTACK, "base": 1, "piercing": 1, "modifier": 9}
        favourite = {"name": f"Двуручный топор {number:04}", "roll": "Fighting", "inputs": inputs}
        sheet["favourites"].append(favourite)
    for number in range(sheets.MOST_SPECIALTIES):
        sheet["specialties"][
            f"{ABILITIES[number % len(ABILITIES)]}: Long speciality {number:04}"
        ] = 2
    return sheet


def cast() -> list[dict[str, Any]]:
    """In the order of their ids. The first three are those that the old files speak of."""
    everyone = [largest("Ser Alric", False), sheets.blank(d8.SYSTEM, "Zoë"), largest("Orc", True)]
    everyone.append(sheets.blank(d8.SYSTEM, "Αλέξανδρος") | {"gm": True})
    everyone += [largest(f"Игрок Долгорукий {number:03}", False) for number in range(15)]
    foes = range(MOST_CHARACTERS - len(everyone))
    return everyone + [largest(f"Враг Святославич {number:02}я", True) for number in foes]


class Tour:
    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self.errands = supplies.lines("fullest.txt")
        rig.drill([*self.errands, ""], cast()[-10:])
        files = LittleFiles(rig.image.read_bytes())
        files.os.remove("/filler")
        for path in filter(Path.is_file, OLD_DATA.rglob("*")):
            files.write(path.relative_to(OLD_DATA).as_posix(), path.read_bytes())
        for number, sheet in enumerate(cast(), 1):
            Documents(files).save(f"c{number}", sheet)
        self.image = bytes(files.flash.buffer)

    def fault(self, heap_kb: int, seed: int, manner: str = "tour") -> str:
        """What went wrong on the way, if anything."""
        rig, errand = self.rig, "starting"
        rig.heap_kb, rig.manner = heap_kb, manner
        rig.image.write_bytes(self.image)
        try:
            with closing(rig.events(seed, 0)) as events:
                for event, *values in events:
                    assert event != "crash", values[0]
                    assert event != "twice", "{} is in memory twice, on {}".format(*values)
                    assert event != "gave_up", "{} failed, on {}".format(*values)
                    if event == "errand":
                        errand = self.errands[values[0] - 1]
        except AssertionError as error:
            return f"{error}\nduring: {errand}"
        return ""

    def smallest(self) -> tuple[int, str]:
        """The heap in kB on which every seed survives, and what goes wrong with 1 kB less."""
        fails, survives, why = LEAST_KB, AMPLE_KB, ""
        while survives - fails > 1:
            middle = (fails + survives) // 2
            fault = next(filter(None, (self.fault(middle, seed) for seed in range(SEEDS))), "")
            if fault:
                fails, why = middle, fault
            else:
                survives = middle
        return survives, why


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m tools.soak.heap",
        description="Find the smallest heap on which the firmware survives its fullest states.",
    )
    parser.add_argument("--micropython", default="micropython", help="the unix port, 1.28")
    args = parser.parse_args()
    micropython = shutil.which(args.micropython)
    if not micropython:
        parser.error(f"cannot run {args.micropython}: see docs/reliability.md")
    with TemporaryDirectory() as folder:
        tour = Tour(Rig(Path(folder), str(Path(micropython).absolute())))
        for heap_kb in ROOMY_KB, AMPLE_KB:
            if fault := tour.fault(heap_kb, 0, "twins"):
                print(f"FAILED with {heap_kb} kB: {fault}")
                return 1
        print("No module is in memory twice.", flush=True)
        smallest, why = tour.smallest()
    print(f"With {smallest - 1} kB: {why}\n")
    print(f"The smallest heap is {smallest} kB, on a {tour.rig.bits}-bit build.")
    print(f"A Pico has {PICO_KB} kB, of which {MARGIN_KB} must be left over.")
    return smallest > PICO_KB - MARGIN_KB


if __name__ == "__main__":
    sys.exit(main())
