"""The history, new games, the last set-up, and a log that fills."""

import pytest

from pocketdice.rules import d8, sifrp
from pocketdice.store.journal import FULL, LOW
from tests.support import entries
from tests.support.littlefs import LittleFiles
from tests.support.player import Player, character

KNIGHT = "Ser Aurélien Włodek"


@pytest.fixture
def player(tmp_path):
    knight = character(sifrp, KNIGHT, specialties={"Fighting: Long Blades": 1})
    return Player(tmp_path, knight, character(d8, "Ox"))


def test_history_goes_back_to_the_first_roll_and_forward_again(player):
    player.menu("History")
    assert player.sees("No rolls yet")
    player.home()
    player.press("a*50")
    totals = [entry.total for entry in player.log()]
    player.power_cut()
    player.menu("History")
    player.press("a")
    for way, numbers in ("down", range(50, 0, -1)), ("up", range(1, 51)):
        for number in numbers:
            assert player.sees(f"#{number}") and player.sees_total(totals[number - 1])
            player.press(way)


def test_history_opens_on_the_latest_roll(player):
    player.roll("111")
    player.menu("History")
    player.home()
    player.roll("666")
    player.menu("History")
    player.press("a")
    assert player.sees("#2") and player.sees_total(18)


@pytest.mark.parametrize("first", ["up", "down", "left", "right", "a"])
def test_no_two_presses_in_the_history_roll(player, first):
    player.press("a a")
    for second in "up", "down", "left", "right", "a":
        player.menu("History")
        player.press(f"{first}:600 {second}:600")
    assert len(player.log()) == 2


def test_history_says_who_rolled_what_and_shows_a_roll_as_fixed(player):
    player.sit(KNIGHT)
    player.take("Fighting: Long Blades")
    player.roll("654")
    player.fix(Difficulty=12)
    player.menu("History")
    assert player.sees("Włodek", "Blades")
    player.press("a")
    assert player.sees("FAILURE", "fixed")


def test_any_roll_can_be_set_up_again(player):
    player.sit("Plain dice")
    player.set(How_many=2, Die="D8")
    player.press("a")
    player.sit("Ox")
    player.take("Wits")
    player.set(Difficulty=2, Focus="Yes")
    player.press("a")
    player.sit("SIFRP")
    player.power_cut()
    player.menu("History")
    player.press("down a right")
    assert player.sees("2d8")
    player.menu("History")
    player.press("a right")
    assert player.sees("Ox", "Wits", "Pool 2") and player.read("Difficulty") == "2"
    assert len(player.log("roll")) == 2


def test_repeating_a_removed_characters_roll_leaves_no_hidden_wound(player):
    player.sit(KNIGHT)
    player.take_hit("Take damage", Wound="Yes")
    player.take("Will")
    player.press("a")
    player.menu("Sheet", "Edit the sheet", "Remove character")
    player.confirm()
    player.menu("History")
    player.press("a right")
    player.home()
    player.set(Penalty_dice=0)
    player.roll("65")
    assert player.sees_total(11)


def test_a_new_game_advances_the_number_and_switching_on_does_not(player):
    player.press("a")
    player.new_game({"Playing": "Binomial d8", "Resolve granted": 5})
    player.power_cut()
    player.power_cut()
    player.press("a")
    assert [entry.game for entry in player.log("roll")] == [1, 2]
    player.sit("Ox")
    assert player.sheet("Resolve") == ["5"]


@pytest.mark.parametrize("last", ["a", "wait:2500", "a*30"])
def test_the_last_set_up_comes_back_without_its_one_offs(player, last):
    player.new_game({"Playing": "Binomial d8"})
    player.sit("Ox")
    player.take("Presence")
    player.set(Difficulty=3, Advantage="Advantage", Spend_Resolve=1, Focus="Yes")
    player.press(last)
    player.power_cut()
    assert player.sees("Ox", "Presence", "Pool 4") and player.read("Difficulty") == "3"


def test_a_filling_log_warns_then_rolls_unsaved_until_a_hold_makes_room(tmp_path):
    files = LittleFiles(blocks=96)
    player = Player(tmp_path, files=files)

    def play_until(level):
        while player.app.journal.level != level:
            entries.play(
                player.app.journal,
                1,
                who=entries.someone(3, "A long name"),
                what="to fill the log sooner" * 3,
            )
        player.power_cut(player.device.board.files.reboot())

    player.press("a")
    assert not player.sees("Log nearly full")
    play_until(LOW)
    assert player.sees("Log nearly full")
    player.press("a")
    assert player.sees("Log nearly full") and not player.sees("NOT SAVED")

    play_until(FULL)
    assert player.sees("Log full")
    before = len(player.log())
    player.press("a")
    assert player.sees("NOT SAVED", "Log full")
    player.menu("Device", "Drop oldest rolls")
    player.press("a:800")
    player.home()
    player.press("a")
    assert player.sees("NOT SAVED")
    assert len(player.log()) == before and player.log()[0].number == 1

    player.menu("Device", "Drop oldest rolls")
    player.confirm()
    player.home()
    player.press("a")
    assert player.on == "Result" and not player.sees("NOT SAVED")
    assert player.log()[0].number > 1 and player.log()[-1].number == player.app.journal.number
