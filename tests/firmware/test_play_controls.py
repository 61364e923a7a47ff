"""The first minutes with a new device, plain dice, and the settings."""

from random import Random

import pytest

from pocketdice.rules import d8, sifrp
from pocketdice.ui.kit.menu import Menu
from pocketdice_host.sim.noise import SeededNoise, StuckNoise, SwitchedNoise
from tests.support.player import Player, character


@pytest.fixture
def player(tmp_path):
    return Player(tmp_path)


def change_setting(player, label, value):
    player.menu("Settings")
    player.set({label: value})
    player.home()


def test_a_new_device_rolls_sifrp_at_the_first_press_and_again_at_the_next(player):
    assert player.sees("SIFRP", "3D")
    player.roll("641")
    assert player.sees_total(11)
    player.roll("222")
    assert player.sees_total(6)
    assert [(entry.total, entry.success) for entry in player.log()] == [(11, None), (6, None)]


def test_up_and_down_change_the_picked_value_from_a_result_too(player):
    player.press("up up down")
    player.roll("1234")
    player.press("up")
    assert player.sees("5D")
    assert len(player.log()) == 1


def test_holding_the_pad_repeats_and_holding_a_does_not(player):
    player.press("up:700")  # at once, and at 350, 450, 550 and 650 ms
    assert player.read("Test dice") == "8"
    player.press("a:3000")
    assert len(player.log()) == 1


def test_the_chance_follows_each_change(player):
    for values, chance in (
        ({"Test dice": 2, "Difficulty": 9}, "28%"),  # 10 in 36
        ({"Modifier": "+2"}, "58%"),  # 21 in 36
        ({"Bonus dice": 1}, "81%"),  # 174 in 216
        ({"Penalty dice": 1, "Difficulty": 6}, "88%"),  # 189 in 216
        ({"Difficulty": 3}, "100%"),
        ({"Test dice": 8, "Difficulty": 12}, ">99%"),
    ):
        player.set(values)
        assert player.sees(chance), values
    player.sit("Binomial d8")
    player.set(Dice=4, Difficulty=3)
    assert player.sees("31%")  # 5 in 16
    player.set(Kind_of_roll="Attack", Their_pool=3)
    assert player.sees("50%")


def test_a_large_pools_chance_is_right_on_the_way_up_and_back(player):
    player.set(Difficulty=54, Test_dice=12, Bonus_dice=4)
    assert player.sees("12D+4B", "30%")  # by icepool
    player.press("up*8 down*8")
    assert player.sees("12D+4B", "30%")


def test_the_cap_on_bonus_dice_shows_when_it_bites(player):
    player.set(Test_dice=2, Bonus_dice=2)
    assert not player.sees("cap")
    player.set(Bonus_dice=3)
    assert player.sees("2D+2B capped", "Capped at 2,")


def test_the_same_faces_again_look_like_a_new_roll(player):
    player.roll("333")
    first = player.device.frame()[128:512]  # the total's rows
    player.roll("333")
    assert player.device.frame()[128:512] != first


@pytest.mark.parametrize("test", [2, 6, 12])
def test_every_die_shows_and_dropped_ones_look_different(player, test):
    def dice(faces):
        player.roll(faces)
        return player.device.frame()[640:]

    player.set(Test_dice=test, Bonus_dice=test)
    sixes = dice("6" * 2 * test)
    assert dice("6" * (2 * test - 1) + "5") != sixes
    player.set(Penalty_dice=1)
    assert dice("6" * 2 * test) != sixes


def test_d8_colours_look_different(player):
    player.sit("Binomial d8")
    looks = set()
    for size in 1, 2, 3:
        player.set(Dice=size)
        player.roll("1")
        looks.add(player.device.frame()[640:896])
    assert len(looks) == 3


def test_an_idle_device_sends_nothing_to_the_display(player):
    player.press("a")
    shows = player.device.board.display.shows
    player.press("wait:20000")
    assert player.device.board.display.shows == shows


def test_a_failed_source_rolls_nothing_says_so_and_recovers(tmp_path):
    player = Player(tmp_path, noise=SwitchedNoise(StuckNoise()))
    player.press("a a")
    assert player.sees("No dice") and not player.log()
    player.noise.source = SeededNoise(2)
    player.press("wait:2000")
    assert player.sees("SIFRP") and not player.log()
    player.press("a")
    assert len(player.log()) == 1


@pytest.mark.parametrize(
    ("values", "chance", "faces", "total", "words"),
    [
        ({"Die": "Coin"}, "50%", [2], 2, "HEADS"),
        ({"Die": "D100", "Difficulty": 96}, "5%", [100], 100, "SUCCESS"),
        ({"How many": 2, "Keep": "1 lowest", "Difficulty": 11}, "25%", [17, 4], 4, "FAILURE"),
        (
            {"Die": "D6", "How many": 4, "Keep": "3 highest", "Modifier": "+1", "Difficulty": 19},
            "2%",
            "6152",
            14,
            "4d6k3+1",
        ),
    ],
)
def test_plain_dice(player, values, chance, faces, total, words):
    player.sit("Plain dice")
    player.set(values)
    assert player.sees(chance)
    player.roll(faces)
    assert player.sees_total(total) and player.sees(words)


def test_every_plain_die_is_on_offer(player):
    player.sit("Plain dice")
    player.pick("Die")
    player.press("down*7")
    sides = set()
    for _ in range(8):
        sides.add(player.read("Die"))
        player.press("up")
    assert sides == {"Coin", "D4", "D6", "D8", "D10", "D12", "D20", "D100"}


def test_settings_take_effect_and_outlast_the_power(player):
    bright = player.device.board.display.level
    change_setting(player, "Brightness", 1)
    change_setting(player, "No bonus dice cap", "Yes")
    player.press("wait:2500")
    player.power_cut()
    assert player.device.board.display.level < bright
    player.set(Test_dice=1, Bonus_dice=2)
    player.roll("123")
    assert player.sees_total(3)


def test_the_screen_sleeps_when_told_and_the_waking_press_does_not_roll(player):
    change_setting(player, "Sleep after", "1 min")
    player.press("a wait:55000")
    result = player.device.frame()
    assert any(result)
    player.press("wait:6000")
    assert not any(player.device.frame())
    player.press("a")
    assert player.device.frame() == result and len(player.log()) == 1
    change_setting(player, "Sleep after", "never")
    player.press("wait:3600000")
    assert any(player.device.frame())


@pytest.mark.parametrize("by_itself", [False, True])
def test_a_locked_device_ignores_a_pocket(player, by_itself):
    if by_itself:
        change_setting(player, "Lock when asleep", "Yes")
        player.press("wait:301000")
    else:
        player.menu("Lock")
    player.press("a a up:900 a down b left right up b a:2000")
    assert player.sees("LOCKED") and not player.log()
    player.press("up down b")
    player.home()
    player.roll("123")


@pytest.mark.parametrize("skip", ["wait:1500", "a", "b", "up", "down", "left", "right"])
def test_the_tumble_ends_by_itself_or_at_any_press(player, skip):
    change_setting(player, "Tumble the dice", "Yes")
    player.roll("456")
    assert not player.sees_total(15) and len(player.log()) == 1
    player.press(skip)
    assert player.sees_total(15) and len(player.log()) == 1


@pytest.mark.parametrize("seed", range(6))
def test_random_presses_leave_what_a_full_redraw_would(tmp_path, seed):
    """Screens redraw only what a press changes, so a forgotten cell would go stale."""
    random = Random(seed)
    al, ox = character(sifrp, "Al", {"Destiny Points": 9}), character(d8, "Ox", {"Magic User": 1})
    player = Player(tmp_path, al, ox)
    player.new_game()
    player.sit(("SIFRP", "Binomial d8", "Plain dice", "Al", "Ox", "Al")[seed])
    keys = random.choices(("up", "down", "left", "right", "a", "b"), (4, 2, 3, 4, 2, 2), k=1000)
    for count, key in enumerate(keys):
        player.press(key)
        still = player.on == "Result" and not player.screen.tumbling
        strip = player.on in ("Setup", "Fix", "Struck", "Called", "Keyboard")
        if player.on == "Setup" and player.screen.browsing:  # a redraw would close it
            continue
        if still or strip or isinstance(player.screen, Menu):
            shown = player.device.frame()
            player.app.screens.redraw()
            player.device.wait(0)
            stale = {at >> 7 for at in range(1024) if shown[at] != player.app.screens.frame[at]}
            remark = 6 if getattr(player.screen, "listing", False) else 5 if strip else 7
            stale -= set() if still else {remark}  # a remark on the last press
            assert not stale or player.on == "Device", (player.on, keys[count - 5 : count + 1])
        if count % 100 == 99:
            player.press("wait:11000 b up down b")  # out of the self-test and the lock
            player.home()
