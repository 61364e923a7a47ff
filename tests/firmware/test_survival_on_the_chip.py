"""A hang and Ctrl-C under the whole firmware, on the emulated RP2040."""

import shutil

import pytest

from pocketdice.store.journal import Journal
from pocketdice.ui.drawing.canvas import bold
from pocketdice_host.boards import boardfile
from pocketdice_host.build import bundle
from pocketdice_host.emulator import Emulator
from pocketdice_host.sim.noise import SeededNoise
from pocketdice_host.sim.script import GAP_MS
from tests.support.entries import stored
from tests.support.littlefs import LittleFiles

HANG = "Setup.on_cancel = lambda self: __import__('time').sleep(3600)\n"


def started(image, source=bundle.SOURCE):
    config = boardfile.load("pico-ssd1306")
    device = Emulator(image, config, bundle.build(config, source), SeededNoise(1))
    device.usb.open()
    device.run(300)
    device.settle()
    return device


def rolls(device):
    journal = Journal(LittleFiles(device.flash_image()), bytes, int)
    return [entry.number for entry in stored(journal)]


@pytest.mark.slow
def test_the_watchdog_ends_a_hang_and_the_app_says_so(image, tmp_path):
    source = shutil.copytree(bundle.SOURCE, tmp_path / "firmware")
    with open(source / "ui/play/setup.py", "a") as file:
        file.write(HANG)
    device = started(image, source)
    for key in "a", "b", "b":
        device.press(key)
        device.run(GAP_MS)
    device.run_until(lambda: device.chip.resets, limit=9000, step=100)
    device.run_until(lambda: bold("See Device") in device.frame(), step=20)
    assert rolls(device) == [1]


@pytest.mark.slow
def test_ctrl_c_between_showing_a_roll_and_storing_it_keeps_the_roll(image):
    device = started(image)
    device.press("a")
    device.settle()
    first = device.frame()
    device.set_key("a", True)
    device.run_until(lambda: device.frame() != first, step=0.2)
    assert rolls(device) == [1]
    device.usb.write(b"\x03")
    output = bytearray()
    device.run_until(lambda: output.extend(device.usb.read()) or output.endswith(b">>> "), step=20)
    assert b"KeyboardInterrupt" in output
    assert rolls(device) == [1, 2]
