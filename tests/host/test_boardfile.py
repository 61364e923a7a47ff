import json

import pytest

from pocketdice_host.boards import boardfile
from pocketdice_host.errors import UserError
from tests.support.command_line import refusal, said

I2C, SPI = "pico-ssd1306", "pico-waveshare-oled-1.3"
PAD = "adafruit-macropad"


@pytest.fixture
def edited(tmp_path):
    def load(board, *changes):
        text = boardfile.locate(board).read_text()
        for before, after in zip(changes[::2], changes[1::2], strict=True):
            assert before in text
            text = text.replace(before, after)
        (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
        return boardfile.load(tmp_path / "mine.toml")

    return load


def test_the_reference_board():
    assert boardfile.load(I2C) == {
        "name": I2C,
        "controller": "ssd1306",
        "rotation": 0,
        "bus": "i2c",
        "bus_id": 1,
        "frequency": 400_000,
        "address": 0x3C,
        "pins": {"sda": 14, "scl": 15},
        "buttons": (2, 3, 4, 5, 6, 7),
        "battery": {"pin": 29, "divider": 3},
        "usb_pin": 24,
        "chemistry": "alkaline",
        "cells": 2,
        "charge_steps": (2050, 2300, 2550),
    }


def test_the_waveshare_board():
    config = boardfile.load(SPI)
    assert config["pins"] == {"sck": 10, "mosi": 11, "cs": 9, "dc": 8, "reset": 12}
    assert (config["bus_id"], config["frequency"], config["buttons"][4:]) == (1, 4e6, (15, 17))


def test_a_module_offers_its_own_pins(edited):
    config = boardfile.load(PAD)
    assert config["pins"] == {"sck": 26, "mosi": 27, "cs": 22, "dc": 24, "reset": 23}
    assert (config["bus_id"], config["cells"], config["usb_pin"]) == (1, 0, None)
    assert edited(PAD, "[0, 1,", '["GP0", "gpio 1",') == config | {"name": "mine"}


@pytest.mark.parametrize(
    "board, power, steps",
    [
        (I2C, "", (2050, 2300, 2550)),
        (SPI, "", (3200, 3575, 3950)),
        (I2C, 'chemistry = "Ni-MH"', (3140, 3410, 3590)),
        (I2C, 'chemistry = "lithium"', (3250, 3500, 3700)),
        (I2C, 'chemistry = "lithium"\ncells = 2', (2350, 2650, 2850)),
    ],
)
def test_the_gauge_follows_the_cells(edited, board, power, steps):
    config = edited(board, "chemistry =", "#", "cells =", power + "\n#")
    assert config["charge_steps"] == steps


def test_values_as_people_type_them(edited):
    changes = ["sda = 14", 'SDA = "GP14"', "scl = 15", 'Scl = "gpio 15"', "0x3C", '"0x3c"']
    changes += ['"ssd1306"', '"SSD 1306"', '"i2c"', '"I²C"', "[buttons]", "[Buttons]"]
    changes += ["usb_pin", '"USB pin"', "up = 2", 'up = "GP02"']
    assert edited(I2C, *changes) == boardfile.load(I2C) | {"name": "mine"}


# The RP2040 datasheet's GPIO function table, for the pins on the Pico's header.
@pytest.mark.parametrize(
    "board, signals, buses",
    [
        (
            I2C,
            ("sda", "scl"),
            [
                ([0, 4, 8, 12, 16, 20, 28], [1, 5, 9, 13, 17, 21]),
                ([2, 6, 10, 14, 18, 22, 26], [3, 7, 11, 15, 19, 27]),
            ],
        ),
        (SPI, ("sck", "mosi"), [([2, 6, 18, 22], [3, 7, 19]), ([10, 14, 26], [11, 15, 27])]),
    ],
)
def test_exactly_the_chips_pin_pairs_are_accepted(tmp_path, board, signals, buses):
    accepted = set()
    for first in range(31):
        for second in range(31):
            spare = [pin for pin in range(23) if pin not in (first, second)]
            plain = ("cs", "dc") if board == SPI else ()
            lines = ["[display]", "controller = 'ssd1306'"]
            lines += [f"{signals[0]} = {first}", f"{signals[1]} = {second}"]
            lines += [f"{key} = {spare.pop()}" for key in plain] + ["[buttons]"]
            lines += [f"{key} = {spare.pop()}" for key in boardfile.BUTTONS]
            (tmp_path / "b.toml").write_text("\n".join(lines))
            try:
                accepted.add((boardfile.load(tmp_path / "b.toml")["bus_id"], first, second))
            except UserError as error:
                assert "use one of GP" in str(error)
    pairs = {(bus, a, b) for bus, (one, two) in enumerate(buses) for a in one for b in two}
    assert accepted == pairs


@pytest.mark.parametrize(
    "board, before, after, message",
    [
        (
            I2C,
            "b = 7",
            "b = 6",
            r"\[buttons\] b = GP6 is also used for a; use one of GP0, GP1, GP7",
        ),
        (I2C, "up = 2", "up = 14", "up = GP14 is also used for sda"),
        (I2C, "sda = 14", "sda = 13", "sda = GP13 cannot serve as I2C SDA; use one of GP0, GP2"),
        (I2C, "scl = 15", "scl = 13", "I2C SCL with SDA on GP14; use one of GP3, GP7, GP11, GP15"),
        (SPI, "mosi = 11", "mosi = 19", "SPI MOSI with SCK on GP10; use one of GP11, GP15, GP27"),
        (I2C, "up = 2", "up = 25", "wired inside the Pico, to its LED"),
        (I2C, "up = 2", "up = 34", "does not exist"),
        (I2C, "up = 2", "up = -2", "up must be a GPIO number"),
        (I2C, "up = 2", "up = true", "up must be a GPIO number"),
        (I2C, "up = 2", 'up = "1 9"', "up must be a GPIO number"),
        (I2C, "up = 2", 'up = "pin 4"', "up must be a GPIO number"),
        (I2C, "up = 2\n", "", "up is missing"),
        (I2C, "up = 2", "up = 2\nUp = 8", "up is given twice"),
        (I2C, "address", "adress", "'adress' is not known; did you mean 'address'"),
        (I2C, "[buttons]", "[button]", "did you mean 'buttons'"),
        (I2C, "[display]", "", r"controller belongs under \[display\]"),
        (I2C, "[buttons]", "[[buttons]]", "must be a section"),
        (I2C, '"ssd1306"', '"sh1108"', "did you mean 'sh110"),
        (I2C, "0x3C", "0x78", "use 0x3C"),
        (I2C, "rotation = 0", "rotation = 90", "use 0 or 180"),
        (I2C, "rotation = 0", "frequency = 1_000_000", "to 400000 Hz, the ssd1306's rating"),
        (SPI, "rotation = 0", "frequency = 10_000_000", "to 4000000 Hz"),
        (I2C, "rotation = 0", "dc = 8", "dc has no place on i2c"),
        (I2C, "battery_pin = 29", "battery_pin = 8", "analogue input; use one of GP26"),
        (I2C, "cells = 2", "cells = 4", "outside 1.8 to 5.5 V; use 2 or 3"),
        (I2C, '"alkaline"', '"zinc"', "use alkaline, NiMH, lithium"),
        (PAD, "a = 12", "a = 16", r"GP16 is not among the pins under \[module\]"),
        (PAD, "26, 27]", "26, 27, 30]", "last is GP29"),
        (PAD, "image =", "#", "image is missing"),
        (PAD, "_RP2040", "_RP2040-20260406-v1.28.0.uf2", "before the date"),
        (PAD, "[[1, 2, 3],", "[[1, 2, 4],", "appear once"),
        (PAD, "[[1, 2, 3],", "[1, 2, 3,", "list of rows"),
        (I2C, "divider = 3", "divider = nan", "from 1 to 20"),
        (I2C, "[display]", 'name = "a\\u001b"\n[display]', "name must be text"),
        (SPI, '"display", "a"', '"screen", "a"', "ready_wired: 'screen' is not known"),
    ],
)
def test_a_mistake_is_named_with_its_fix(edited, board, before, after, message):
    with pytest.raises(UserError, match=f"mine.toml.*{message}"):
        edited(board, before, after)


def test_boards_lists_each_with_its_controller():
    titles = [line.split()[:2] for line in said("boards").splitlines()[::3]]
    assert titles == [[I2C, "SSD1306"], [PAD, "SH1106"], ["pico-sh1106", "SH1106"], [SPI, "SH1107"]]
    assert json.loads(said("boards --json").splitlines()[3])["bus"] == "spi"


def test_a_printed_board_is_a_board_file(tmp_path):
    (tmp_path / "mine.toml").write_text(said("boards PICO_SH1106 --toml"))
    assert said(["boards", tmp_path / "mine.toml"]).split()[:2] == ["mine", "SH1106"]


def test_an_unknown_board_gets_the_nearest():
    assert "did you mean 'pico-ssd1306'" in refusal("boards ssd1306")
    assert "No such file" in refusal("boards absent.toml")


@pytest.mark.parametrize("line", ['Name = "Mine"', 'ready-wired = ["a"]'])
def test_a_key_added_below_the_last_section_is_sent_to_the_top(tmp_path, line):
    file = tmp_path / "mine.toml"
    file.write_text(boardfile.locate(boardfile.REFERENCE).read_text() + line)
    with pytest.raises(UserError, match="belongs above the first"):
        boardfile.load(file)
