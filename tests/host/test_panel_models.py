"""The controller models, driven as other people's drivers drive the real ones."""

import random

import pytest

from pocketdice_host.emulator.panels import SH1106, SH1107, SSD1306

PICTURE = random.Random(1).randbytes(1024)
DARK = bytes(1024)


def send(panel, commands, data=b""):
    for code in bytes.fromhex(commands):
        panel.command(code)
    for byte in data:
        panel.data(byte)
    return panel


def pixel(frame, x, y):
    return frame[y // 8 * 128 + x] >> y % 8 & 1


def ssd1306(commands=""):
    panel = send(SSD1306(), f"8d14 2002 a1 c8 af {commands}")
    for page in range(8):
        send(panel, f"b{page} 00 10", PICTURE[page * 128 :][:128])
    return panel


def test_ssd1306_takes_a_frame_page_by_page():
    assert ssd1306().frame() == PICTURE
    with pytest.raises(ValueError, match="page addressing"):
        ssd1306("2000")


@pytest.mark.parametrize(
    ("commands", "source"),
    [
        ("a0", lambda x, y: (127 - x, y)),
        ("c0", lambda x, y: (x, 63 - y)),
        ("48", lambda x, y: (x, (y + 8) % 64)),
        ("d308", lambda x, y: (x, (y + 8) % 64)),
    ],
)
def test_ssd1306_mirrors_and_scrolls(commands, source):
    frame = ssd1306(commands).frame()
    for x, y in ((x, y) for x in range(128) for y in range(64)):
        assert pixel(frame, x, y) == pixel(PICTURE, *source(x, y))


def test_a_wrong_set_up_shows():
    assert ssd1306("8d10").frame() == ssd1306("ae").frame() == DARK
    assert ssd1306("a81f").frame() == bytes(512) + PICTURE[:512]
    assert ssd1306("da02").frame() != PICTURE
    assert send(SSD1306(), "8d14 af").frame() != DARK  # power-on garbage


def test_sh1106_hides_two_columns_and_has_no_windows():
    panel = send(SH1106(), "a1 c8 af")
    for page in range(8):
        send(panel, f"b{page} 00 10", b"\xff\xff" + PICTURE[page * 128 :][:128] + b"\xff\xff")
    assert panel.frame() == PICTURE
    assert send(panel, "ae ad8a af").frame() == DARK
    with pytest.raises(ValueError, match="no command 0x21"):
        send(panel, "21")


@pytest.mark.parametrize("model", [SH1106, SH1107])
def test_a_lit_panel_refuses_the_dc_dc_command(model):
    with pytest.raises(ValueError, match="must be off"):
        send(model(), "af ad8b")


def test_sh1107_takes_a_frame_line_by_line_as_waveshare_sends_it():
    panel = send(SH1107(), "21 a0 c0 a83f d360 ad8a af b0")
    for y in range(64):
        line = sum(pixel(PICTURE, x, y) << x for x in range(128)).to_bytes(16, "little")
        send(panel, f"0{(63 - y) % 16:x} 1{(63 - y) // 16}", line)
    assert panel.frame() == PICTURE
    assert send(panel, "d300").frame() == bytes(512) + PICTURE[:512]
