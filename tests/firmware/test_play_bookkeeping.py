"""Resolve, Destiny, wounds, fixes and undo. The two evenings play the usual cases."""

from contextlib import suppress

import pytest

from pocketdice.rules import d8, sifrp
from tests.support.littlefs import LittleFiles, PowerCut
from tests.support.player import KINDS, character, seated


@pytest.fixture
def knight(tmp_path):
    return seated(tmp_path, "Will", character(sifrp, "Al", {"Destiny Points": 1, "Endurance": 3}))


def seat_a_witch(root, files=None):
    player = seated(root, "Might", character(d8, "Ox", {"Might": 3, "Magic User": 1}), files=files)
    player.new_game({"Resolve granted": 3})
    return player


@pytest.fixture
def witch(tmp_path):
    return seat_a_witch(tmp_path)


def test_the_odds_show_what_each_point_of_resolve_buys(witch):
    witch.set(Difficulty=3)
    witch.pick("Spend Resolve")
    assert witch.sees("13%", "31%", "50%")  # 1/8, 5/16, 16/32
    witch.press("up")
    assert witch.sees("Spend 3: 66%")  # 42/64
    assert witch.sheet("Resolve") == ["3"]


@pytest.mark.parametrize("difficulty", [6, "None"])
def test_the_odds_show_the_best_use_of_destiny(knight, difficulty):
    knight.set(Bonus_dice=1, Penalty_dice=1, Difficulty=difficulty)
    knight.pick("Spend Destiny")
    # 6 or more on the best two of three is 193 in 216. An extra bonus die gives only 671 in 1296.
    assert knight.sees("Best 89%: 1B becomes 1D")
    knight.pick("Burn Destiny")
    assert knight.sees("Best 100%: Add five") and knight.counts(Dice=1)  # the changes stay listed
    knight.pick("Reroll 1s")
    assert "42%" in knight.words() and not knight.sees("Best")


def test_the_odds_show_what_destiny_buys_on_the_dice_shown(knight):
    knight.set(Difficulty=9)
    knight.roll("41")
    knight.press("right")
    knight.pick("Spend Destiny")
    assert knight.sees("Best 33%: Extra bonus die")  # a 5 or a 6
    knight.press("up b")
    assert knight.sheet("Destiny spent") == ["0"] and len(knight.log()) == 1


def test_resolve_stops_at_the_balance_and_is_not_offered_on_defense(witch):
    witch.pick("Spend Resolve")
    witch.press("up*6")
    assert witch.read("Spend Resolve") == "3"
    witch.take("Defense")
    assert "Spend Resolve" not in witch.labels()
    witch.roll("11")
    assert witch.sheet("Resolve") == ["3"]


def test_destiny_stops_at_the_balance_and_does_not_repeat(knight):
    knight.set(Spend_Destiny="Extra bonus die", Modifier="+1")
    knight.roll("123")
    knight.roll("12")
    assert knight.sees_total(4)
    knight.home()
    assert not {"Spend Destiny", "Burn Destiny"} & set(knight.labels())


def test_a_point_burned_on_a_roll_cannot_then_be_spent_on_it_instead(knight):
    knight.set(Burn_Destiny="Add five")
    knight.roll("12")
    knight.press("right")
    if "Spend Destiny" in knight.labels():
        knight.pick("Spend Destiny")
        knight.press("up")
    knight.press("a")
    assert knight.sheet("Destiny spent", "Destiny burned") == ["0", "1"]


def test_a_targets_cover_does_not_shelter_the_attacker(witch):
    witch.set(Kind_of_roll="Attack", Their_pool=4, Cover="Yes")
    witch.take("Defense")
    assert witch.sees("Pool 4")


def test_a_condition_shows_before_the_roll_with_the_passive_result(knight):
    knight.take_hit("Take damage", Damage=3, New_injuries=1)
    knight.take_hit("Take damage", Wound="Yes")
    knight.pick("Roll")
    assert knight.sees("2D-1D-1", "Passive 8") and knight.counts(Injuries=1)
    assert knight.sheet("Injuries", "Wounds") == ["1", "1"]


def test_a_character_takes_no_more_injuries_than_their_endurance(knight):
    knight.take_hit("Take damage", Damage=6, New_injuries=2)
    knight.menu("Take damage")
    knight.pick("New injuries")
    knight.press("up*3 a")
    assert knight.sheet("Injuries") == ["3"]


def test_a_fix_is_logged_beside_the_roll_and_throws_nothing(witch):
    witch.roll("1")
    witch.fix(Difficulty=2)
    assert witch.sees("FAILURE", "Resolve 4")
    roll, fix = witch.log("roll", "fix")
    assert (roll.success, fix.success, fix.roll, fix.throws) == (None, False, 1, roll.throws)


def test_the_difficulty_can_be_set_after_leaving_the_result(witch):
    witch.roll("1")
    witch.menu("Last roll")
    witch.fix(Difficulty=2)
    assert witch.sheet("Resolve") == ["4"]


def test_undo_asks_first_then_reverses_one_thing_at_a_time(witch):
    witch.take_hit("Take damage", Damage=3, Spend_Resolve=1)
    witch.take("Magic")
    witch.set(Difficulty=4, Spend_Resolve=2)
    witch.roll("11")
    witch.press("left b")
    assert witch.sheet("Health", "Resolve") == ["5/9", "1"]
    witch.undo()
    assert witch.sheet("Health", "Resolve") == ["7/9", "2"]
    witch.undo()
    witch.power_cut()
    assert witch.sheet("Health", "Resolve") == ["9/9", "3"]
    assert [KINDS[entry.kind] for entry in witch.log()[-3:]] == ["roll", "undo", "undo"]
    witch.menu("History")
    assert witch.sees("undone")


def test_undoing_a_stray_burn_leaves_the_roll_standing(knight):
    knight.roll("12")
    knight.fix(Burn_Destiny="Add five")
    knight.undo()
    assert knight.sees_total(3) and knight.sheet("Destiny burned") == ["0"]
    (fix,), (undo,) = knight.log("fix"), knight.log("undo")
    assert undo.undoes == (1, fix.step, fix.step)


def test_a_roll_and_its_bookkeeping_survive_a_cut_together_or_not_at_all(tmp_path):
    start = LittleFiles(blocks=96)
    witch = seat_a_witch(tmp_path, start)
    witch.set(Difficulty=9)  # every roll fails and earns 1
    witch.press("wait:2500")
    interrupted = set()
    for cut in range(1000):
        files = start.reboot()
        witch.power_cut(files)
        files.flash.cut_at(cut, torn=cut if cut % 2 else None)
        done = 0
        with suppress(PowerCut):
            while done < 20:
                witch.press("a")
                done += 1
            break
        witch.power_cut(files.reboot())
        rolls = len(witch.log("roll"))
        assert rolls in (done, done + 1), cut
        assert witch.sheet("Resolve") == [str(3 + rolls)], cut
        interrupted.add(done)
    assert interrupted == set(range(20))


def test_a_roll_after_an_undo_is_shown_under_its_own_name(knight):
    knight.roll("12")
    knight.take("Stealth")
    knight.roll("34")
    knight.undo()
    knight.press("a a")
    assert knight.sees(knight.log("roll")[-1].what)
