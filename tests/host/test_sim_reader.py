"""Reading the screen's words back from its pixels."""

from types import SimpleNamespace

import pytest

from pocketdice.ui.drawing import canvas, chips
from pocketdice.ui.drawing.large import LARGE
from pocketdice.ui.kit.screen import Screen
from pocketdice.ui.kit.strip import lowered
from pocketdice.ui.play.view import dice_rows
from pocketdice_host.sim.reader import read
from pocketdice_host.sim.server import announcement
from tests.support.player import Player


def frame(*rows):
    return b"".join(row.ljust(128, b"\0") for row in rows).ljust(1024, b"\0")


@pytest.mark.parametrize("font", [canvas.text, canvas.bold])
@pytest.mark.parametrize(
    "words",
    ["Ill-fated Zoë", "4D+2B vs 10: 96%", "The quick brown", "fox jumps (over)", "a lazy dog?"],
)
def test_text(font, words):
    assert read(frame(font(words))) == [words]


@pytest.mark.parametrize("font", [canvas.text, canvas.bold])
@pytest.mark.parametrize(
    "name", ["Вера vs Тарас 2", "Ђорђе Љубић", "Їжак Рыжий", "Οδυσσέας, Άρης", "Miloš (Šimon)"]
)
def test_a_name_is_read_in_its_own_alphabet(font, name):
    assert read(frame(font(name))) == [name]


def test_an_apostrophe_is_not_taken_for_an_accent():
    for words in "The Guard's Stealth", "Undo Bandit's fix?", "Fix Carl's roll":
        assert read(frame(canvas.text(words))) == [words]


def test_marks_stay_with_their_words():
    row = canvas.small("Bonus* Mod" + canvas.MORE + " Hit") + canvas.text(">99%")
    assert read(frame(row + canvas.small(" KO") + canvas.text("0%"))) == [
        "BONUS* MOD… HIT >99% KO 0%"
    ]


@pytest.mark.parametrize("spare", [0, 1, 2, 9])
@pytest.mark.parametrize(
    "value, rows",
    [
        ("DOWNHILL", lowered(canvas.small("Downhill"))),
        ("A. Ill-met", lowered(canvas.text("A. Ill-met"))),
        ("Жанна", lowered(canvas.text("Жанна"))),
        ("D100", canvas.tall("d100")),
        ("BACK 10", [canvas.small("Back"), bytes(c >> 1 for c in canvas.small("10"))]),
    ],
)
def test_a_value_is_read_whole_however_tight_its_box(value, rows, spare):
    width = max(map(len, rows)) + spare
    lines = [bytes(9) + canvas.centre(row, width) for row in (canvas.small("Way"), *rows)]
    screen = Screen(SimpleNamespace(frame=bytearray(frame(*lines))))
    assert read(screen.frame) == [f"WAY {value}"]
    for row, pixels, corner in (1, 0xFE, 0x02), (2, 0x7F, 0x40):
        screen.invert(row, 9, width, pixels)
        screen.invert(row, 9, 1, corner)
        screen.invert(row, 8 + width, 1, corner)
    assert read(screen.frame) == [f"WAY {value} (selected)"]


def test_an_inverted_row_is_selected():
    row = bytes(column ^ 0xFF for column in canvas.text("New game").ljust(128, b"\0"))
    assert read(frame(row)) == ["New game (selected)"]


@pytest.mark.parametrize("count", [12, 30, 33, 70])
def test_each_die_of_a_large_pool_is_read(count):
    faces = ([1, 0, 0] * count)[:count]
    yellow = [chips.COLOUR + 1] + [chips.D8[1] + face for face in faces]
    said = read(frame(canvas.small("Pool"), *dice_rows(yellow)))
    assert ", ".join(said) == ", ".join(["POOL", "yellow", *map(str, faces)])
    dropped = read(frame(*dice_rows(chips.number(100, False) * (count // 4))))
    assert ", ".join(dropped) == ", ".join(["100 dropped"] * (count // 4))


def test_the_other_fonts_and_dice():
    assert read(frame(canvas.small("cows go 100"))) == ["COWS GO 100"]
    assert read(frame(*canvas.tall("NO 10"))) == ["NO 10"]
    assert read(frame(*canvas.tall("-107", LARGE))) == ["-107"]
    codes = [chips.KEPT_D6 + 6, chips.DROPPED_D6 + 1, chips.VERSUS, chips.D8[3] + 2]
    assert read(frame(*dice_rows(codes))) == ["6, 1 dropped, against, green 2"]
    for count in 2, 9, 20:  # one for each size
        (*lines,) = read(frame(*dice_rows(chips.number(17, True) * count)))
        assert ", ".join(lines) == ", ".join(["17"] * count)


def test_a_field_is_read_with_its_label(tmp_path):
    player = Player(tmp_path)
    for label in player.labels():
        player.pick(label)
        assert f"{label} {player.read(label)} (selected)".upper() in map(
            str.upper, read(player.device.frame())
        )


def test_a_player_hears_what_is_selected_and_what_has_changed(tmp_path):
    player = Player(tmp_path)
    before = read(player.device.frame())
    (field,) = (line for line in before if "selected" in line.lower())
    player.press("up")
    spoken = announcement(before, read(player.device.frame()))
    assert field.split()[0] in spoken and field not in spoken and before[-1] not in spoken
    player.menu("Settings")
    assert read(player.device.frame())[:2] == [
        "Settings, 1/2",
        "Selected: Brightness, Left 3 Right",
    ]
