"""Every figure on the screen is true, and a control that will not move says why."""

import pytest

from pocketdice.rules import d8, sifrp
from pocketdice_host.sim.noise import SeededNoise, StuckNoise, SwitchedNoise
from tests.support.player import Player, character, seated


@pytest.fixture
def player(tmp_path):
    lady = character(sifrp, "Lady Catelyn", {"Base Damage": 3})
    return Player(tmp_path, lady, character(d8, "Ox", {"Magic User": 1}))


def test_ones_among_them_covers_every_sample_tested(tmp_path):
    player = Player(tmp_path, noise=SwitchedNoise(SeededNoise(1)))
    player.press("a*100")
    player.noise.source = StuckNoise()
    while not player.sees("No dice"):
        player.press("a")
    player.menu("Device")
    assert 40 <= int(player.read("Ones among them").rstrip("%")) <= 60  # the last were all alike


def test_face_counts_has_each_die_once_with_those_thrown_under_fix(player):
    player.roll("661")
    player.fix(Reroll_1s=1, faces="6")
    player.fix(Spend_Destiny="Extra bonus die", faces="6")
    player.undo()
    player.fix(Difficulty=9)
    player.fix(Spend_Destiny="Extra bonus die")
    player.menu("Device", "Face counts")
    assert player.sees("5 thrown") and player.words().split(" / ")[-2] == "1, 0, 0, 0, 0, 4"


def test_resolve_is_shown_as_it_will_be_spent(player):
    player.new_game({"Playing": "Binomial d8", "Resolve granted": 10})
    player.sit("Ox")
    player.set(Spend_Resolve=10, Modifier="+8")
    assert player.read("Spend Resolve") == "2"
    player.roll("1111")
    assert player.counts(Resolve=8)


@pytest.mark.parametrize(
    "values",
    [
        {"Difficulty": 12},
        {"Kind of roll": "Attack", "Their Defense": 12, "Damage": 4},
        {"Kind of roll": "Intrigue", "Their Defense": 12, "Influence": 5},
    ],
    ids=["test", "attack", "intrigue"],
)
def test_a_success_that_was_bought_says_so(player, values):
    player.set(values)
    player.roll("111")
    player.fix(Burn_Destiny="Succeed")
    assert player.sees("Destiny burned") and player.sees_total(12)
    player.menu("History")
    player.press("a")
    assert player.sees("Destiny burned") and player.sees_total(12)


def test_a_result_a_history_row_and_a_hit_name_their_character(player):
    player.sit("Lady Catelyn")
    player.take("Animal Handling")
    player.roll()
    assert player.sees("Catelyn")
    for door in "History", "Take damage", "Take influence":
        player.menu(door)
        assert player.sees("Cat")


@pytest.mark.parametrize(
    ("name", "door", "label", "why"),
    [
        ("Lady Catelyn", "", "Test dice", "no higher"),
        ("Lady Catelyn", "Take damage", "New injuries", "only 2"),
        ("Lady Catelyn", "Take influence", "New frustration", "only 2"),
        ("Ox", "", "Skilled", "no Skilled Bonus"),
        ("Ox", "", "Spend Resolve", "Not enough Resolve"),
        ("Ox", "Take damage", "Spend Resolve", "No more Resolve"),
        ("Plain dice", "", "Keep", "One die must be kept"),
    ],
)
def test_a_control_that_will_not_move_says_why(player, name, door, label, why):
    player.sit(name)
    if door:
        player.menu(door)
    player.pick(label)
    player.press("up*12 wait:1000")
    assert player.sees(why)


def test_a_last_destiny_point_cannot_be_both_spent_and_burned_and_says_why(tmp_path):
    player = seated(tmp_path, "Will", character(sifrp, "Al", {"Destiny Points": 1}))
    player.set(Spend_Destiny="Extra bonus die")
    player.pick("Burn Destiny")
    player.press("up wait:1000")
    assert player.read("Burn Destiny") == "No" and player.sees("No Destiny Point")


def test_every_kind_of_roll_can_have_advantage_and_disadvantage(player):
    player.sit("Ox")
    for kind in d8.ACTIONS:
        player.set(Kind_of_roll=kind)
        for edge, pool in ("Advantage", 4), ("Disadvantage", 0), ("Both", 2):
            player.set(Advantage=edge)
            assert player.sees(f"Pool {pool}")


def test_stepping_past_d100_and_back_keeps_the_count(player):
    player.sit("Plain dice")
    player.set(Die="D6", How_many=8, Keep="5 highest")
    player.pick("Die")
    player.press("up*7")
    assert player.sees("3d100")
    player.press("down*5")
    assert player.sees("8d6k5")


@pytest.mark.parametrize("asleep", [False, True])
def test_unlocking_lands_where_play_was(player, asleep):
    player.sit("Ox")
    player.set(Difficulty=3)
    player.menu("Lock")
    player.press("wait:301000" * asleep)
    assert any(player.device.frame()) != asleep
    player.press("up down b")
    player.roll("1")
    assert player.sees("Ox", "2 short")


def test_a_device_that_locked_itself_opens_on_the_result(player):
    player.menu("Settings")
    player.set({"Lock when asleep": "Yes"})
    player.home()
    player.roll("654")
    player.press("wait:301000 up down b")
    assert player.sees_total(15)


def test_odds_that_find_no_memory_say_so_and_leave_the_roll(tmp_path, monkeypatch):
    def no_gap(*args):
        raise MemoryError

    player = Player(tmp_path)
    monkeypatch.setattr("pocketdice.rules.odds.keep_highest", no_gap)
    player.press("up")
    assert player.sees("4D", "Too large for odds")
    player.roll("1234")
    assert player.sees_total(10)
