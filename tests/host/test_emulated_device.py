"""The built firmware on the official image shows what the simulator shows."""

import re

import pytest

from pocketdice.entry import ROLL
from pocketdice.rules import sifrp
from pocketdice.ui.drawing.greeting import PICTURE
from pocketdice_host.boards import boardfile
from pocketdice_host.build.bundle import SOURCE, build, module_name
from pocketdice_host.emulator import Emulator
from pocketdice_host.sim import reader
from pocketdice_host.sim.handheld import Handheld
from pocketdice_host.sim.noise import SeededNoise
from pocketdice_host.sim.script import GAP_MS
from tests.support.littlefs import LittleFiles
from tests.support.player import Player, character


def pair(image, folder, board):
    config = boardfile.load(board)
    device = Emulator(image, config, build(config), SeededNoise(7))
    device.settle()
    return device, Handheld(folder, SeededNoise(7))


def play(device, simulator, presses):
    for key in presses.split():
        device.press(key)
        device.settle()
        device.run(GAP_MS)
        simulator.press(key)
        assert device.frame() == simulator.frame(), key


def rolls_stored(device, folder):
    files = LittleFiles(device.flash_image())
    entries = Handheld(folder, files=files).app.journal.newest()
    return sum(entry.kind == ROLL for entry in entries if entry)


def test_both_games_roll_the_same_pixels_as_the_simulator(image, tmp_path):
    device, simulator = pair(image, tmp_path, "pico-ssd1306")
    assert any(device.frame())
    assert device.frame() == simulator.frame()
    play(device, simulator, "up a a b  b a down a  up a")
    rolls = [entry.system.KEY for entry in simulator.app.journal.newest() if entry]
    assert rolls == ["d8", "sifrp", "sifrp"]


@pytest.mark.parametrize("board", boardfile.built_in())
@pytest.mark.slow
def test_every_board_plays_sleeps_and_wakes(image, tmp_path, board):
    """On the Pico's image, the only one that is pinned. A real MacroPad runs the Feather's."""
    device, simulator = pair(image, tmp_path, board)
    play(device, simulator, "a")

    device.set_usb(False)
    device.run_until(lambda: not any(device.frame()), limit=31 * 60_000, step=60_000)
    assert device.chip.usb_clocked == (not device.config["cells"])  # only lightsleep stops it
    device.press("a")  # wakes it, and rolls nothing
    device.settle()
    assert device.frame() == simulator.frame()

    # A sleep costs the chip fresh noise, so its next dice are not the simulator's.
    device.run(200)
    device.press("a")
    device.settle()
    assert any(device.frame()) and device.frame() != simulator.frame()
    assert rolls_stored(device, tmp_path / "flash") == 2
    assert not device.chip.resets


@pytest.mark.parametrize("board", boardfile.built_in())
def test_the_first_picture_says_that_it_is_starting(image, board):
    config = boardfile.load(board)
    device = Emulator(image, config, build(config))
    device.run_until(lambda: any(device.frame()))
    assert device.frame() == PICTURE
    assert reader.read(device.frame()) == ["POCKET DICE", "Starting…"]


@pytest.mark.parametrize("held", ["a", "up"])
@pytest.mark.slow
def test_presses_before_the_set_up_shows_are_ignored(image, tmp_path, held):
    """One key is down from before power-on, and the others are tapped under the first picture."""
    config = boardfile.load(boardfile.REFERENCE)
    device = Emulator(image, config, build(config), SeededNoise(7))
    simulator = Handheld(tmp_path / "simulator", SeededNoise(7))
    device.set_key(held, True)
    device.run_until(lambda: any(device.frame()))
    for key in sorted({"a", "up", "b"} - {held}):
        device.press(key)
    assert device.frame() == PICTURE
    device.run(2000)  # long enough for a held key to repeat
    device.set_key(held, False)
    device.settle()
    assert device.frame() == simulator.frame()
    play(device, simulator, "up a")
    assert rolls_stored(device, tmp_path / "flash") == 1


@pytest.mark.slow
def test_cyrillic_and_greek_names_have_the_simulators_pixels(image, tmp_path):
    names = "Константинопольський", "Παπαχαραλαμπόπουλλος", "Ђорђе Љубић", "Zoë"
    files = LittleFiles()
    player = Player(tmp_path, *(character(sifrp, name) for name in names), files=files)
    player.sit(names[0])
    player.press("wait:3000")
    config = boardfile.load("pico-ssd1306")
    device = Emulator(image, config, build(config), flash=bytes(files.flash.buffer))
    device.settle()
    play(device, player.device, "b a")
    assert f"Selected: {names[0]}" in reader.read(device.frame())


@pytest.mark.slow
def test_every_name_fits_before_the_table_of_names_grows_again(image):
    """It takes 9 kB in one piece at 1,260 names, and 18 kB at 2,540. A played heap has neither.

    So even the lightest start must pass the first, and all the code together not the second.
    """
    config = boardfile.load("pico-ssd1306")
    paths = [str(path.relative_to(SOURCE)) for path in SOURCE.rglob("*.py")]
    unused = "main.py", "bundle.py", "spi.py", "sideways.py"
    modules = [module_name(path) for path in paths if not path.endswith(unused)]
    bulky = [f"pocketdice.{name}" for name in ("ui.menus", "ui.games", "ui.play", "link", "app")]
    main = f"""
import micropython
from pocketdice.hardware import heap
import pocketdice.hardware.pico, pocketdice.app.run, pocketdice.ui.games.plain
import pocketdice.ui.play.setup, pocketdice.ui.play.result
micropython.qstr_info()
for name in {modules}:
    __import__(name)
    heap.unload({bulky})  # the names stay
micropython.qstr_info()
"""
    device = Emulator(image, config, build(config) | {"main.py": main.encode()})
    device.usb.open()
    device.settle()
    first, every = map(int, re.findall(rb"n_qstr=(\d+)", device.usb.read()))
    assert first > 1260 and every < 2540 - 100
