"""The whole app with faulty noise, buttons, display, battery and serial input."""

import random

import pytest

from pocketdice.keys import NAMES, UP, A, B
from pocketdice.link import frames
from pocketdice.rules import sifrp
from pocketdice.ui.drawing.canvas import BATTERY
from pocketdice_host.sim import noise
from pocketdice_host.sim.board import DARK
from tests.support import running
from tests.support.player import character

owner = running.owner

BAD = {
    "stuck at 0": lambda: noise.StuckNoise(0),
    "stuck at 1": lambda: noise.StuckNoise(1),
    "alternating": lambda: noise.PeriodicNoise("01"),
    "period 7": lambda: noise.PeriodicNoise("0010111"),
    "dying": lambda: noise.DyingNoise(noise.SeededNoise(2), 150),
}


@pytest.mark.parametrize("when", ["at boot", "in play", "after sleep"])
@pytest.mark.parametrize("fault", BAD)
def test_bad_noise_stops_the_dice_until_it_is_good_again(owner, fault, when):
    if when == "after sleep":
        owner.wait(6 * 60_000)
    owner.noise.source = BAD[fault]()
    if when == "at boot":
        owner.switch_on()
    elif when == "after sleep":
        owner.press("b")
    else:
        owner.rolls_once()  # from noise gathered and tested before the fault
    before = owner.state()

    owner.press("a")
    assert owner.sees("No dice")
    owner.press("a a wait:5000 b")
    assert owner.sees("No noise")
    owner.press("a")
    assert owner.sees("No dice")
    assert not owner.call("info")["rng"]["healthy"]

    owner.noise.source = noise.SeededNoise(3)
    owner.wait(2000)
    assert not owner.sees("No dice") and not owner.sees("No noise")
    assert owner.call("info")["rng"]["healthy"]
    assert owner.state() == before
    assert owner.rolls_once() and owner.loses_nothing()


def test_bad_noise_throws_no_more_dice_for_a_fix(owner):
    owner.call("put_character", sheet=character(sifrp, "Jon", {"Destiny Points": 2}))
    owner.sit("Jon")
    owner.noise.source = noise.StuckNoise()
    owner.rolls_once()
    before = owner.state()
    owner.press("right")
    owner.set(Spend_Destiny="Extra bonus die")
    owner.press("a")
    assert owner.sees("No dice")
    assert owner.state() == before and not owner.log("fix")


def test_noise_biased_80_to_20_keeps_rolling(owner):
    owner.noise.source = noise.BiasedNoise(0.8)
    owner.switch_on()
    owner.press("a*60 wait:400000 b a*60")
    assert len(owner.rolls()) == 123
    assert owner.call("info")["rng"]["failures"] == 0


def bounce(owner, key, down, luck):
    for level in [down, not down] * luck.randrange(6) + [down]:
        owner.device.set_key(key, level)
        owner.device.wait(luck.randrange(2), settle=False)


def test_each_bouncing_or_chattering_press_is_one_roll(owner):
    luck = random.Random(1)
    for _ in range(40):
        for _ in range(luck.randint(1, 4)):  # a worn contact opens for a moment while it is held
            bounce(owner, A, True, luck)
            owner.device.wait(luck.randint(10, 200), settle=False)
            owner.device.set_key(A, False)
        bounce(owner, A, False, luck)
        owner.device.wait(luck.randint(30, 100), settle=False)
    owner.wait(0)
    assert [number for number, _ in owner.rolls()] == list(range(1, 44))
    assert owner.loses_nothing()


def test_a_stuck_a_rolls_once_and_the_device_still_sleeps(owner):
    owner.device.set_key(A, True)
    owner.wait(10 * 60_000)
    assert len(owner.rolls()) == 4
    assert owner.device.frame() == DARK


@pytest.mark.parametrize("stuck", [key for key in NAMES if key != "a"])
def test_another_stuck_key_leaves_a_rolling(owner, stuck):
    owner.home()
    owner.device.set_key(NAMES.index(stuck), True)
    owner.wait(25_000)
    if stuck == "b":
        owner.press("a a")  # through the menu that it opened, to the same character
    assert owner.rolls_once() and owner.rolls_once()


@pytest.mark.parametrize("held", [False, True])
@pytest.mark.parametrize("key", range(len(NAMES)))
def test_a_press_made_before_the_set_up_shows_is_ignored(owner, key, held):
    def press(board):
        board.set_key(key, True)
        board.set_key(key, held)

    owner.switch_on()
    before, glass = owner.state(), owner.device.frame()
    owner.switch_on(press)
    owner.wait(2000)
    assert (owner.state(), owner.device.frame()) == (before, glass)
    owner.device.set_key(key, False)
    owner.wait(100)
    assert owner.rolls_once()


@pytest.mark.parametrize("other", [UP, B])
def test_a_pressed_together_with_another_key_is_one_roll(owner, other):
    for down in True, False:
        owner.device.set_key(A, down)
        owner.device.set_key(other, down)
        owner.wait(100)
    assert len(owner.rolls()) == 4
    owner.wait(3000)
    assert owner.loses_nothing()


def test_presses_that_pile_up_during_a_flash_erase_are_each_a_roll(owner):
    for _ in range(3):
        for down in True, False:
            owner.device.set_key(A, down)
            owner.board.now += 60  # the app gets no turn
    owner.wait(100)
    assert len(owner.rolls()) == 6
    assert owner.loses_nothing()


@pytest.mark.parametrize("when", ["at boot", "in play", "asleep"])
def test_a_missing_display_stops_nothing_and_is_redrawn_on_its_return(owner, when):
    if when == "at boot":
        owner.switch_on(lambda board: setattr(board.display, "plugged", False))
    elif when == "asleep":
        owner.wait(6 * 60_000)
    display = owner.board.display
    display.plugged = False
    owner.press("b wait:200" * (when == "asleep") + " a a")
    assert len(owner.rolls()) == 5
    assert owner.call("info")["display"] is False

    display.plugged = True
    owner.wait(2500)
    assert owner.sees("#5") and owner.device.frame() == owner.app.screens.frame
    assert owner.call("info")["display"] is True
    assert owner.loses_nothing()


@pytest.mark.parametrize(("millivolts", "level"), [(2900, 3), (2400, 2), (2100, 1), (1900, 0)])
def test_the_battery_level_is_shown(owner, millivolts, level):
    owner.switch_on(usb=False, millivolts=millivolts)
    assert [owner.sees(sign) for sign in BATTERY] == [n == level for n in range(4)]
    assert owner.sees("Battery low") == (level == 0)


def test_zero_volts_means_not_measured(owner):
    owner.switch_on(usb=False, millivolts=0)
    assert not any(map(owner.sees, [*BATTERY, "Battery low"]))


def test_a_battery_that_runs_down_is_announced_and_nothing_waits_to_be_written(owner):
    owner.switch_on(usb=False, millivolts=2600)
    owner.rolls_once()
    owner.board.millivolts = 1900
    owner.wait(65_000)
    assert owner.sees("Battery low")
    assert owner.rolls_once() and owner.sees("Battery low")
    owner.set(Difficulty=5)
    owner.menu("Settings")
    owner.set(Brightness=1)
    assert owner.loses_nothing()


class Flood(bytearray):
    """Serial input that never runs dry."""

    def __init__(self, pattern):
        super().__init__(pattern * (4096 // len(pattern) + 1))

    def __delitem__(self, taken):
        data = self[taken]
        super().__delitem__(taken)
        self += data


FLOODS = {
    "noise": random.Random(1).randbytes(5000).replace(b"\x03", b""),
    "one endless line": frames.REQUEST,
    "requests": b"".join(frames.request(n, "screen", {})[0] for n in range(-50, 0)),
}


@pytest.mark.parametrize("flood", FLOODS)
def test_a_flood_of_serial_input_holds_nothing_up(owner, flood):
    owner.board.serial.incoming = Flood(FLOODS[flood])
    assert owner.rolls_once() and owner.rolls_once()

    owner.noise.source = noise.StuckNoise()
    owner.press("a a")
    assert owner.sees("No dice")
    owner.noise.source = noise.SeededNoise(4)
    owner.wait(2000)
    assert not owner.sees("No dice")

    owner.menu("Settings")
    owner.set(Brightness=2)
    owner.wait(3000)
    owner.switch_on()
    assert owner.app.table.roster.settings["brightness"] == 2
    assert len(owner.rolls()) == 6


def test_the_link_answers_again_after_a_flood(owner):
    before = owner.state()
    owner.board.serial.incoming += FLOODS["noise"] * 20 + FLOODS["one endless line"] * 10_000
    assert owner.state() == before
