"""A set-up stays the roll that the player meant, through favourites, fixes and the history."""

import pytest

from pocketdice.rules import d8, sifrp
from pocketdice.rules.pool import RuleError
from tests.support.player import Player, character


def seated(root, system, stats):
    player = Player(root, character(system, "Ann", stats))
    player.sit("Ann")
    return player


@pytest.fixture
def knight(tmp_path):
    return seated(tmp_path, sifrp, {"Agility": 4})


@pytest.fixture
def archer(tmp_path):
    return seated(tmp_path, d8, {"Might": 4})


def save(player, name):
    player.menu("Save as favourite")
    player.type(name)


def train(player, **ranks):
    player.menu("Sheet", "Edit the sheet")
    player.set(ranks)
    player.home()


def from_history(player):
    player.menu("History")
    player.press("a right")


@pytest.mark.parametrize("kind", ["Attack", "Intrigue", "Competition"])
def test_a_favourite_saved_as_a_test_is_a_test_after_any_other_kind(knight, kind):
    knight.set(Difficulty=9)
    save(knight, "climb")
    knight.take("Will")
    knight.set(Kind_of_roll=kind)
    knight.take("Climb")
    knight.roll("3222")
    assert knight.sees("SUCCESS", "Marginal +0")


def test_a_favourite_saved_as_a_check_earns_no_resolve_for_meeting_its_dr(archer):
    archer.set(Difficulty=2)
    save(archer, "climb")
    archer.take("Agility")
    archer.set(Kind_of_roll="Attack", Their_pool=4)
    archer.take("Climb")
    archer.roll("11")
    assert archer.sees("SUCCESS", "Resolve 0")


def test_saving_a_favourite_leaves_the_set_up_alone(archer, tmp_path):
    archer.set(Kind_of_roll="Attack", Their_pool=4, Cover="Yes", Shooting="Downhill")
    save(archer, "bow")
    assert archer.sees("Bow", "Pool 6") and archer.read("Cover") == "Yes"

    knight = seated(tmp_path / "other", sifrp, {"Agility": 4})
    knight.set({"Test dice": 5, "Bonus dice": 1, "Kind of roll": "Competition", "Their dice": 4})
    save(knight, "race")
    assert knight.sees("Race", "5D+1B") and knight.read("Their dice") == "4"


def test_a_favourite_cannot_take_a_name_that_the_sheet_may_come_to_need():
    with pytest.raises(RuleError, match="Magic is taken"):
        character(d8, "Ann", favourites=[{"name": "Magic", "roll": "Wits", "inputs": {}}])


def test_the_history_sets_a_roll_up_at_todays_rank(archer):
    archer.roll()
    train(archer, Might=6)
    from_history(archer)
    assert archer.sees("Pool 6")
    archer.power_cut()
    assert archer.sees("Pool 6")


@pytest.mark.parametrize(("rank", "pool"), [(4, "5D+2B"), (6, "7D+2B"), (2, "3D+2B")])
def test_dice_added_by_hand_come_back_on_top_of_todays_rank(knight, rank, pool):
    knight.set(Test_dice=5, Bonus_dice=2)
    knight.roll()
    train(knight, Agility=rank)
    knight.take("Will")
    from_history(knight)
    assert knight.sees("Agility", pool)
    knight.power_cut()
    assert knight.sees("Agility", pool)


def test_a_pool_lowered_by_hand_keeps_one_die_at_a_lower_rank(knight):
    knight.set(Test_dice=1)
    knight.roll()
    train(knight, Agility=3)
    from_history(knight)
    assert knight.read("Test dice") == "1"


def test_the_last_roll_is_rolled_again_at_todays_rank(knight):
    knight.roll()
    train(knight, Agility=6)
    knight.menu("Last roll")
    knight.roll("111111")
    assert knight.sees_total(6)


def test_a_roll_fixed_into_an_attack_is_an_attack_for_that_roll_alone(tmp_path):
    player = Player(tmp_path)
    player.set(Difficulty=9)
    player.roll("654")
    player.fix(Kind_of_roll="Attack", Damage=4)
    assert player.sees("HIT", "8 damage")
    player.roll("654")
    assert player.sees("SUCCESS", "vs 9")


def test_after_an_undo_the_roll_on_the_screen_is_the_one_that_is_rolled_again(knight):
    knight.roll()
    knight.take("Will")
    knight.roll()
    knight.undo()
    assert knight.sees("Agility")
    knight.roll("1111")
    assert knight.sees("Agility") and knight.sees_total(4)


def test_each_kind_keeps_its_difficulty_through_an_undo(tmp_path):
    player = Player(tmp_path)
    player.set(Difficulty=12, Kind_of_roll="Attack", Their_Defense=8)
    player.press("a a")
    player.undo()
    player.roll()
    player.set(Kind_of_roll="Test")
    assert player.read("Difficulty") == "12"


def test_a_margin_of_three_digits_is_shown_whole(tmp_path):
    player = Player(tmp_path)
    player.set(Difficulty=0, Modifier="+99")
    player.roll("666")
    assert player.sees("+117")
