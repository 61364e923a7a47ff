"""A whole d8 fight on the emulated RP2040, with a power cut in the middle.

The faces are those that the seeded noise throws. All else was worked out from them by the rules.
"""

import pytest

from pocketdice.rules import d8
from pocketdice_host.boards import boardfile
from pocketdice_host.build.bundle import build
from pocketdice_host.emulator import Emulator
from pocketdice_host.sim.noise import SeededNoise
from pocketdice_host.sim.script import GAP_MS, parse
from tests.support.littlefs import LittleFiles
from tests.support.player import Player, character
from tests.support.scenes import POWER_CUT, Gm, Turn, as_notes

# Everyone attacks with 5 dice, defends with 4 and has 9 Health. The players have 3 Resolve.
FIGHT = (
    [
        Turn("Ann", "Rat 1", "12 21", 3),
        Turn("Bo", "Rat 2", "31 20", 4, 2, 7),
        Turn("Cy", "Rat 3", "21 10", 3, 2, 7),
        Turn("Di", "Rat 1", "10 20", 1),
        Turn("Rat 1", "Ann", "21 20", 3, 1, 9, {"Spend Resolve": 1}),
        Turn("Rat 2", "Bo", "20 21", 2),
        Turn("Rat 3", "Cy", "01 20", 1),
    ],
    [
        Turn("Ann", "", "22 21", 4, 1, 8),
        Turn("Bo", "", "10 00", 1, 1, 6),
        Turn("Cy", "", "12 10", 3, 2, 5),
        Turn("Di", "", "00 21", 0),
        POWER_CUT,
        Turn("Rat 1", "", "31 30", 4, 1, 8),
        Turn("Rat 2", "", "22 11", 4, 2, 7),
        Turn("Rat 3", "", "22 21", 4, 1, 8),
    ],
    [
        Turn("Ann", "", "20 21", 2),
        Turn("Bo", "", "21 30", 3),
        Turn("Cy", "", "12 21", 3),
        Turn("Di", "", "11 21", 2),
        Turn("Rat 1", "", "21 31", 3),
        Turn("Rat 2", "", "11 00", 2, 2, 5),
        Turn("Rat 3", "", "02 30", 2),
    ],
)
HEALTH = {"Ann": 8, "Bo": 5, "Cy": 8, "Di": 9, "Rat 1": 8, "Rat 2": 6, "Rat 3": 5}
RESOLVE = {"Ann": 4, "Bo": 4, "Cy": 4, "Di": 6}


class Twin(Gm):
    """Finds the way on a simulator, and makes each press on the chip too."""

    chip = None
    boots = 0

    def move_to(self, image):
        self.image, self.config = image, boardfile.load(boardfile.REFERENCE)
        self._switch_on(bytes(self.device.board.files.flash.buffer), build(self.config))

    def _switch_on(self, flash, firmware=None):
        self.boots += 1
        self.chip = Emulator(self.image, self.config, firmware, SeededNoise(self.boots), flash)
        self.chip.settle()
        self.noise = SeededNoise(self.boots)
        super().power_cut(LittleFiles(flash))

    def power_cut(self, files=None):
        if self.chip:
            self._switch_on(self.chip.flash_image())
        else:
            super().power_cut(files)

    def press(self, script):
        super().press(script)
        if self.chip:
            for key, ms in parse(script):
                self.chip.run(ms) if key is None else self.chip.press(key)
                self.chip.settle()
                self.chip.run(GAP_MS)
            assert self.chip.frame() == self.device.frame(), self

    def throw(self, faces):
        self.roll()


@pytest.mark.slow
def test_a_fight_on_the_chip(image, tmp_path):
    cast = [character(d8, name, {"Might": 5}, gm=name == "Rat") for name in (*RESOLVE, "Rat")]
    gm = Twin(tmp_path, *cast, files=LittleFiles())
    gm.meet_the_rats(FIGHT[0])
    gm.press("wait:2500")
    gm.move_to(image)
    gm.play(FIGHT, picks=True)

    after = Player(tmp_path, files=LittleFiles(gm.chip.flash_image()))
    assert as_notes(after.log()) == gm.notes and not gm.chip.chip.resets
    assert after.party() == {name: f"{left}/9" for name, left in HEALTH.items()}
    for name, points in RESOLVE.items():
        after.sit(name)
        assert after.counts(Resolve=points)
