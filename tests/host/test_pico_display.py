"""The display drivers, on real MicroPython, against the controller models."""

import random

import pytest

from pocketdice.keys import A
from pocketdice.ui.drawing import greeting
from tests.support.bare_board import BareBoard

PICTURE = random.Random(1).randbytes(1024)
DARK = bytes(1024)
SPI_BOARD = "pico-waveshare-oled-1.3"
SCRIBBLE = "for i in {}: frame[i] ^= i % 255 + 1"


def showing(image, *board, **changes):
    device = BareBoard(image, *board, **changes)
    device.load(PICTURE)
    assert device.frame() == greeting.PICTURE  # none of the garbage that its memory starts with
    device.do("display.show(frame)")
    assert device.frame() == PICTURE
    return device


@pytest.mark.parametrize("rotation", [0, 180])
@pytest.mark.parametrize("controller", ["ssd1306", "sh1106", "sh1107"])
def test_every_controller_shows_the_same_picture(image, controller, rotation):
    # Between them, the two rotations put each controller on both buses.
    board = SPI_BOARD if rotation else "pico-ssd1306"
    device = showing(image, board, controller=controller, rotation=rotation)
    rng = random.Random(2)
    for count in 2, 10, 100:
        device.do(SCRIBBLE.format([0, 127, 1023, *rng.sample(range(1024), count)]))
        frame = device.do("display.show(frame); _ = bytes(frame)")
        assert device.frame() == frame != PICTURE


@pytest.fixture(scope="module")
def shared(image):
    return showing(image)


@pytest.fixture
def device(shared):
    shared.load(PICTURE)
    shared.do("display.show(frame)")
    shared.bus.writes.clear()
    return shared


def written(device):
    return [(page, column) for _, page, column in device.bus.writes]


def test_only_changed_bytes_are_sent(device):
    traffic = device.bus.traffic
    device.do("display.show(frame)")
    device.run(60_000)
    assert device.bus.traffic == traffic
    device.do(SCRIBBLE.format([10, 12, 100, 900]))
    device.do("display.show(frame, 0, 6)")
    assert written(device) == [(0, 10), (0, 11), (0, 12), (0, 100)]
    device.do("display.show(frame)")
    assert written(device)[4:] == [(7, 4)]


def test_a_press_goes_ahead_of_the_remaining_rows(device):
    device.send("frame[:] = bytes(1024); display.show(frame); _ = bytes(display._shown)")
    device.run_until(lambda: device.bus.writes)
    device.set_key(A, True)
    assert device.answer() == bytes(128) + PICTURE[128:]
    device.press(A)
    assert device.frame() == DARK


def test_brightness_and_power(device):
    device.do("display.brightness(9); display.power(False)")
    assert (device.frame(), device.panel.registers[0x8D]) == (DARK, 0x10)
    device.bus.plug(True)  # even if it lost power meanwhile
    device.do("display.power(True)")
    assert (device.frame(), device.panel.contrast) == (PICTURE, 9)


def test_a_panel_that_drops_off_in_mid_frame_returns(device):
    device.send("frame[:] = bytes(range(256)) * 4; display.show(frame)")
    device.run_until(lambda: device.bus.writes)
    device.bus.plug(False)
    device.answer()
    assert device.get("display.ok, display.revive(), display.brightness(5)") == (False, False, None)
    device.bus.plug(True)
    assert device.get("display.revive(), display.show(frame), display.ok") == (True, None, True)
    assert (device.frame(), device.panel.contrast) == (bytes(range(256)) * 4, 5)


def test_a_panel_missing_at_boot_is_found_later(image):
    device = BareBoard(image, before=lambda device: device.bus.plug(False))
    device.load(PICTURE)
    assert not device.do("display.show(frame); display.power(False); _ = display.ok")
    device.bus.plug(True)
    assert device.do("display.power(True); _ = display.revive(); display.show(frame)")
    assert device.frame() == PICTURE


@pytest.mark.parametrize("board", ["pico-sh1106", SPI_BOARD])
def test_a_panel_that_lost_power_unnoticed_recovers_at_the_next_change(image, board):
    device = showing(image, board)
    device.bus.plug(True)
    device.run(6000)
    assert device.frame() == DARK
    device.do("frame[0] ^= 1; display.show(frame, 0, 0)")
    device.settle()
    assert device.frame() == bytes([PICTURE[0] ^ 1]) + PICTURE[1:]


@pytest.mark.parametrize("controller", ["sh1106", "sh1107"])
def test_a_lit_spi_panel_is_refreshed_whole_without_its_dc_dc_command(image, controller):
    device = showing(image, SPI_BOARD, controller=controller)
    device.run(6000)
    device.bus.writes.clear()
    device.do("frame[0] ^= 1; display.show(frame)")
    assert device.frame() == bytes([PICTURE[0] ^ 1]) + PICTURE[1:]
    assert len(device.bus.writes) == 1024


@pytest.mark.parametrize("status", [0x00, 0xFF])
def test_a_status_that_means_nothing_is_ignored(image, status):
    device = showing(image, before=lambda device: setattr(device.panel, "status", lambda: status))
    device.bus.writes.clear()
    device.do("frame[0] ^= 1; display.show(frame)")
    assert written(device) == [(0, 0)]


def test_i2c_at_its_slowest_has_time_for_a_page(image):
    showing(image, frequency=100_000)


def test_spi_stays_within_its_rating_after_lightsleep(image):
    device = showing(image, SPI_BOARD)
    device.do("idle = board.sleep; frame[0] ^= 1; on_key = lambda key: display.show(frame)")
    device.set_usb(False)
    device.run(100)
    device.press(A)
    assert device.frame() == bytes([PICTURE[0] ^ 1]) + PICTURE[1:]
