"""Dimming, sleep, waking and the pocket lock."""

import random

import pytest

from pocketdice.keys import NAMES, A, B
from pocketdice_host.sim import noise
from pocketdice_host.sim.board import DARK
from tests.support import running
from tests.support.player import Player

owner = running.owner
MINUTE = 60_000


def fall_asleep(owner):
    owner.board.usb = False
    owner.wait(6 * MINUTE)
    assert owner.device.frame() == DARK


def test_on_battery_it_dims_then_switches_the_display_off_and_sleeps(owner):
    board, glass = owner.board, owner.device.frame()
    board.usb = False
    bright, shows = board.display.level, board.display.shows
    owner.wait(3_000)
    assert not board.slept
    owner.wait(22_000)
    assert board.display.level == bright and board.slept > 20_000
    owner.wait(10_000)
    assert board.display.level < bright and owner.device.frame() == glass
    owner.wait(5 * MINUTE)
    assert not board.display.on

    slept, turns, writes = board.slept, board.turns, owner.files.flash.operations
    owner.wait(60 * MINUTE)
    assert board.slept - slept > 0.999 * 60 * MINUTE
    assert board.turns - turns < 1000
    assert (board.display.shows, owner.files.flash.operations) == (shows, writes)


def test_a_press_on_a_dimmed_screen_brightens_it_and_rolls(owner):
    bright = owner.board.display.level
    owner.wait(MINUTE)
    assert owner.rolls_once()
    assert owner.board.display.level == bright


@pytest.mark.parametrize("screen", ["Result", "Setup", "History"])
@pytest.mark.parametrize("ms", [80, 2000])
@pytest.mark.parametrize("key", NAMES)
def test_any_button_wakes_it_as_it_was_and_does_nothing_else(owner, key, ms, screen):
    if screen == "Setup":
        owner.home()
    elif screen == "History":
        owner.menu("History")
    before, glass, bright = owner.state(), owner.device.frame(), owner.board.display.level
    fall_asleep(owner)
    owner.press(f"{key}:{ms}")
    assert (owner.device.frame(), owner.board.display.level) == (glass, bright)
    assert owner.state() == before


@pytest.mark.parametrize("gap", [0, 60])
def test_waking_it_with_two_buttons_does_not_roll(owner, gap):
    fall_asleep(owner)
    for down in True, False:
        for key in B, A:
            owner.device.set_key(key, down)
            owner.device.wait(gap, settle=False)
        owner.wait(300)
    assert len(owner.rolls()) == 3
    assert owner.rolls_once()


def test_the_hold_that_wakes_it_erases_nothing(owner):
    owner.menu("Sheet", "Edit the sheet", "Remove character")
    assert owner.on == "Hold"
    before = owner.state()
    fall_asleep(owner)
    owner.press("a:2000")
    assert owner.state() == before


def test_no_noise_is_read_while_it_sleeps_and_none_from_before_is_used(owner):
    owner.wait(1000)
    stock = owner.app.rng.stock[:]
    owner.noise.source = None
    fall_asleep(owner)
    owner.noise.source = noise.SeededNoise(5)
    owner.press("b")
    assert stock and owner.app.rng.stock and not set(stock) & set(owner.app.rng.stock)


def test_a_battery_that_dies_during_sleep_loses_nothing(owner):
    owner.set(Difficulty=6)
    owner.menu("Sheet", "Edit the sheet")
    owner.set(Will=5)
    fall_asleep(owner)
    assert owner.loses_nothing()


@pytest.mark.parametrize(("setting", "minutes"), [("1 min", 1), ("30 min", 30), ("never", 600)])
def test_the_sleep_time_is_a_setting(owner, setting, minutes):
    owner.menu("Settings")
    owner.set({"Sleep after": setting})
    owner.wait(minutes * MINUTE - 5000)
    assert owner.board.display.on
    owner.wait(10_000)
    assert owner.board.display.on == (setting == "never")


def test_on_usb_it_stays_out_of_lightsleep_and_answers_in_the_dark(owner):
    owner.wait(60 * MINUTE)
    assert owner.call("info")["log"]["number"] == 3
    assert not owner.board.display.on and not owner.board.slept


def test_the_lock_ignores_a_pocket_and_opens_to_its_code(owner):
    owner.menu("Lock")
    before, luck = owner.state(), random.Random(1)
    keys = [key for key in NAMES if key != "down"]
    owner.press(" ".join(f"{luck.choice(keys)}:{luck.choice((50, 1500))}" for _ in range(200)))
    assert owner.sees("LOCKED")
    owner.press("wait:6000")
    assert owner.device.frame() == DARK
    owner.press("a up down b")
    assert not owner.sees("LOCKED")
    assert owner.state() == before
    owner.home()
    assert owner.rolls_once()


def test_it_can_lock_itself_on_falling_asleep(owner):
    owner.menu("Settings")
    owner.set({"Lock when asleep": "Yes"})
    owner.home()
    owner.rolls_once()
    glass = owner.device.frame()
    fall_asleep(owner)
    owner.press("a a a")
    assert owner.sees("LOCKED") and len(owner.rolls()) == 4
    owner.press("up down b")
    assert owner.device.frame() == glass


def test_a_push_from_a_computer_does_not_open_the_lock(owner):
    owner.menu("Lock")
    owner.call("put_character", sheet=owner.call("character", id=1)["sheet"])
    owner.press("a a")
    assert owner.sees("LOCKED") and len(owner.rolls()) == 3


def test_noise_that_dies_while_the_screen_is_dim_stops_the_dice_and_is_retried(owner):
    owner.board.usb = False
    owner.wait(MINUTE)
    owner.noise.source = noise.StuckNoise()
    owner.press("a a")
    assert owner.sees("No dice") and len(owner.rolls()) <= 4
    owner.wait(MINUTE)
    owner.noise.source = noise.SeededNoise(6)
    owner.wait(2000)
    assert not owner.sees("No dice")
    assert owner.rolls_once()


def test_a_tasks_pause_does_not_include_the_time_that_it_worked(tmp_path):
    app = Player(tmp_path).app

    def task():
        app.board.now += 20
        yield 30

    app.screens.background.start(task())
    assert app.turn() == 30
