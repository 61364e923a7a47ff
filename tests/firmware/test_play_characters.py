"""Making, changing and choosing characters with the buttons."""

import pytest

from pocketdice.rules import d8, sifrp
from tests.support.player import Player, character

EDITOR = "Sheet", "Edit the sheet"


def test_a_sifrp_character_from_nothing(tmp_path):
    player = Player(tmp_path)
    player.menu("Dice and characters", "New: SIFRP")
    player.type("zoe", "accent", "accent", " of", " ashford")
    player.set({"Fighting": 5, "Endurance": 4, "Shield Bonus": 2})
    player.choose("Add a specialty", "Fighting")
    player.type("axes")
    player.set({"Fighting: Axes": 3})
    player.home()
    player.take("Fighting: Axes")
    player.set(Test_dice=6, Difficulty=15)
    player.menu("Save as favourite")
    player.type("cleave")
    player.menu(*EDITOR)
    player.set(Fighting=6)
    player.press("wait:2500")

    player.power_cut()
    assert player.sees("Zoé Of Ashford", "Cleave", "7D+3B")  # the extra die follows the rank
    assert player.read("Difficulty") == "15"
    assert player.sheet("Health", "Combat Defense") == ["12/12", "8"]


def test_a_d8_character_from_nothing(tmp_path):
    player = Player(tmp_path)
    player.menu("Dice and characters", "New: Binomial d8")
    player.type("ox")
    player.set({"Wits": 5, "Skilled Bonus": 2, "Magic User": "Yes"})
    player.home()
    assert "Mystic Aura" not in player.app.table.seat.choices
    player.take("Magic")
    player.set(Skilled="Yes")
    player.menu("Save as favourite")
    player.type("fire")
    player.menu(*EDITOR)
    player.set({"Skilled Bonus": 3})
    player.home()
    assert player.sees("Ox", "Fire", "Pool 10") and player.read("Kind of roll") == "Spell"


def test_a_favourite_outlasts_a_slip_in_the_editor(tmp_path):
    fire = {"name": "Fire", "roll": "Magic", "inputs": {"vs": 3}}
    player = Player(tmp_path, character(d8, "Ox", {"Wits": 5, "Magic User": 1}, favourites=[fire]))
    player.sit("Ox")
    player.menu(*EDITOR)
    player.pick("Magic User")
    player.press("left right")
    player.home()
    player.take("Fire")
    assert player.sees("Pool 7") and player.read("Kind of roll") == "Spell"


def test_sixteen_characters_of_both_systems_keep_their_own_sheets(tmp_path):
    cast = [character((sifrp, d8)[n % 2], f"Guest {n}", {"Will": 1 + n % 7}) for n in range(16)]
    player = Player(tmp_path, *cast)
    player.power_cut()
    for n in range(16):
        player.sit(f"Guest {n}")
        player.take("Will")
        assert player.sees(f"Guest {n}", ("{}D", "Pool {}")[n % 2].format(1 + n % 7))


def test_a_name_that_is_taken_or_empty_is_refused(tmp_path):
    player = Player(tmp_path, character(d8, "Ox"))
    player.menu("Dice and characters", "New: SIFRP")
    player.type()
    assert player.sees("Not saved")
    player.press("b")
    player.type("ox")
    assert player.sees("Ox is taken")
    assert player.app.table.roster.names() == ["Ox"]


def test_renaming_keeps_the_wounds(tmp_path):
    player = Player(tmp_path, character(sifrp, "Al"))
    player.sit("Al")
    player.take_hit("Take damage", Wound="Yes")
    player.menu(*EDITOR, "Rename")
    player.type("ric")
    assert player.sheet("Wounds") == ["1"] and player.sees("Alric")


def test_removing_takes_a_hold_and_the_next_character_starts_fresh(tmp_path):
    player = Player(tmp_path, character(sifrp, "Al"))
    player.sit("Al")
    player.take_hit("Take damage", Wound="Yes")
    player.press("a")
    player.menu(*EDITOR, "Remove character")
    player.press("a:800")
    assert player.app.table.roster.names() == ["Al"]
    player.confirm()
    player.power_cut()
    assert player.app.table.roster.names() == [] and player.log("roll")[0].who.name == "Al"
    player.menu("Dice and characters", "New: SIFRP")
    player.type("bo")
    assert player.sheet("Wounds") == ["0"]


@pytest.mark.parametrize("system", [sifrp, d8])
def test_quick_rolls_stay_one_press_from_power_on(tmp_path, system):
    player = Player(tmp_path, character(system, "Al"))
    player.power_cut()
    player.roll("123")
    assert player.log("roll")[0].who.name == ""


def test_each_character_keeps_their_roll_and_difficulty_while_another_rolls(tmp_path):
    player = Player(tmp_path, character(sifrp, "Al"), character(sifrp, "Bo"))
    player.sit("Al")
    player.take("Will")
    player.set(Difficulty=9, Test_dice=3, Modifier="+1")
    player.sit("Bo")
    player.press("a")
    player.sit("Al")
    assert player.sees("Will", "2D") and player.read("Difficulty") == "9"
    assert player.read("Modifier") == "0"  # that and the extra die were for one go
