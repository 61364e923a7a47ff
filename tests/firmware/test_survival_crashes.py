"""Exceptions, hangs and Ctrl-C, met by the firmware's own loop."""

import re
from itertools import count
from unittest import mock

import pytest

from pocketdice.app import recovery
from pocketdice.keys import A
from pocketdice.link.server import Link
from pocketdice.rng.generator import Generator
from pocketdice.rules import d8
from pocketdice.store import record
from pocketdice.store.journal import Journal
from pocketdice.store.states import States
from pocketdice.ui.menus.settings import Settings
from pocketdice.ui.play.main_menu import MainMenu
from pocketdice.ui.play.result import Result
from pocketdice.ui.play.setup import Setup
from tests.support import running

owner = running.owner


@pytest.fixture
def bug(owner, monkeypatch):
    """Make a function raise, `times` times. Each message differs, as a MemoryError's would."""
    owner.expects_crashes = True

    def plant(place, name, times=1):
        real, calls = getattr(place, name), count()

        def faulty(*args):
            if (call := next(calls)) < times:
                raise ZeroDivisionError(f"planted bug {call}")
            return real(*args)

        monkeypatch.setattr(place, name, faulty)

    return plant


def has_traceback(owner):
    """A long traceback loses its top, so look at its end: where it was raised, and what."""
    end = r'File ".*", line \d+, in faulty\n.*\nZeroDivisionError: planted bug \d+\n$'
    return re.search(end, owner.call("info")["crash"]) is not None


PLACES = {
    "a press": (MainMenu, "build", "b b"),
    "a screen's task": (d8.D8, "chance", "b"),
    "gathering noise": (Generator, "step", "wait:5000"),
    "the journal's work": (Journal, "step", "wait:5000"),
}


@pytest.mark.parametrize("place", PLACES)
def test_an_exception_is_shown_kept_and_survived(owner, bug, place):
    before = owner.state()
    kind, name, presses = PLACES[place]
    bug(kind, name)
    owner.press(presses)
    assert owner.sees("Something broke", "ZeroDivisionError")
    assert has_traceback(owner)
    assert owner.state() == before
    owner.press("b")
    assert owner.rolls_once() and owner.loses_nothing()
    assert has_traceback(owner)


def test_a_full_heap_is_cleared_before_recovery_is_loaded(owner, monkeypatch):
    owner.expects_crashes = True
    recover, draw = recovery.recover, Result._draw_words

    def needs_room(board, app, *more):
        if app.modules.has_setup or app.screens.stack:
            raise MemoryError
        return recover(board, app, *more)

    monkeypatch.setattr(recovery, "recover", needs_room)
    for _ in range(2):  # the same fault is announced again
        before = len(owner.rolls())
        monkeypatch.setattr(Result, "_draw_words", mock.Mock(side_effect=MemoryError))
        owner.press("a")
        assert owner.sees("Something broke", "MemoryError")
        monkeypatch.setattr(Result, "_draw_words", draw)
        assert len(owner.rolls()) == before + 1
        owner.press("b")
    assert owner.rolls_once() and owner.loses_nothing()


def test_an_exception_after_the_total_is_shown_keeps_the_roll_and_its_bookkeeping(owner, bug):
    bug(Result, "_look_ahead")
    owner.press("a")
    assert owner.sees("Something broke")
    owner.switch_on()
    assert len(owner.rolls()) == 4
    assert owner.call("character", id=1)["tracks"] == [0, 4, 0]


def test_an_exception_while_a_roll_is_being_stored_keeps_it(owner, bug):
    bug(record, "encode")
    owner.press("a wait:2000")
    assert owner.sees("Something broke")
    owner.switch_on()
    assert len(owner.rolls()) == 4
    assert owner.call("character", id=1)["tracks"] == [0, 4, 0]


def test_an_exception_at_start_up_is_shown_kept_and_survived(owner, bug):
    before = owner.state()
    bug(States, "restore")
    owner.switch_on()
    assert owner.sees("Something broke.")
    owner.wait(5000)
    assert has_traceback(owner)
    assert owner.state() == before
    assert owner.rolls_once()


def test_a_set_up_that_can_never_be_shown_gives_way_to_the_usual_one(owner, monkeypatch):
    owner.expects_crashes = True
    before, head = owner.state(), Setup.draw_title
    monkeypatch.setattr(
        Setup, "draw_title", lambda self: head(self) or 1 / (not self.seat.character)
    )
    owner.switch_on()
    owner.wait(10_000)
    assert owner.state() | {"set-up": None} == before | {"set-up": None}
    assert owner.rolls_once()


def test_a_screen_that_always_fails_leaves_the_rest_working(owner, bug):
    bug(Settings, "build", times=100)
    for attempt in range(6):
        owner.menu("Settings")
        assert owner.sees("Something broke")
        if attempt == 3:
            writes = owner.files.flash.operations
    assert owner.files.flash.operations == writes
    owner.home()
    assert owner.rolls_once()


@pytest.mark.parametrize(
    ("kind", "name"),
    [(Generator, "step"), (Journal, "step"), (States, "restore"), (Setup, "draw")],
)
def test_a_fault_that_never_ends_wears_no_flash_and_leaves_the_link_answering(
    owner, bug, monkeypatch, kind, name
):
    before, real = owner.state(), getattr(kind, name)
    bug(kind, name, times=10**9)
    owner.switch_on()
    owner.wait(20_000)
    writes, crashes = owner.files.flash.operations, len(owner.board.crashes)
    owner.wait(60_000)
    assert owner.files.flash.operations == writes
    assert 0 < len(owner.board.crashes) - crashes <= 120
    assert owner.sees("Something broke")
    assert "protocol" in owner.call("hello", time=1_800_000_000)
    assert has_traceback(owner)

    monkeypatch.setattr(kind, name, real)
    owner.wait(10_000)
    owner.home()
    assert owner.state() | {"set-up": None} == before | {"set-up": None}
    assert owner.rolls_once()


def test_a_screens_task_that_always_fails_leaves_the_dice_rolling(owner, bug):
    bug(d8.D8, "chance", times=10**9)
    owner.press("b wait:5000")
    assert owner.sees("Something broke")
    owner.press("b wait:2000 " * 4)
    owner.home()
    assert owner.rolls_once()


def test_an_exception_inside_recovery_starts_the_app_again(owner, bug):
    before = owner.state()
    bug(MainMenu, "build")
    bug(recovery, "recover")
    owner.press("b b wait:5000")
    assert owner.state()["rolls"] == before["rolls"]
    assert owner.rolls_once()


def test_the_traceback_can_be_fetched_when_the_file_system_is_full(owner, bug):
    owner.files.fill()
    bug(MainMenu, "build")
    owner.press("b b")
    assert has_traceback(owner)


def test_an_exception_does_not_open_the_pocket_lock(owner, bug):
    owner.menu("Lock")
    bug(Generator, "step")
    owner.press("left wait:1000 a a a")
    assert owner.board.crashes and owner.sees("LOCKED")
    assert len(owner.rolls()) == 3


def test_a_start_by_the_watchdog_is_reported(owner):
    before = owner.state()
    owner.switch_on(watchdog_fired=True)
    assert owner.sees("See Device")
    assert "hung" in owner.call("info")["problems"][0]
    assert owner.state() == before


def ctrl_c(owner):
    """As on the Pico, where it is raised by the read that meets it."""
    owner.board.serial.incoming += b"\x03"
    owner.board.serial.read = mock.Mock(side_effect=KeyboardInterrupt)


@pytest.mark.parametrize("earlier", range(15))
def test_ctrl_c_at_any_turn_keeps_a_roll_that_was_shown_and_doubles_none(owner, earlier):
    """One of these rolls also moves the newest log file to its segment."""
    owner.press("a " * earlier)
    owner.switch_off()
    start = owner.files.reboot()
    for ms in range(0, 60, 3):
        owner.files = start.reboot()
        owner.switch_on()
        owner.press("a")
        owner.device.set_key(A, True)
        owner.device.wait(ms, settle=False)
        ctrl_c(owner)
        owner.wait(1000)
        assert isinstance(owner.device.ended, KeyboardInterrupt)
        play = owner.screen.play
        owner.switch_on()
        rolls = owner.rolls()
        assert [number for number, _ in rolls] == list(range(1, earlier + 6))
        assert rolls[-1] == (play.number, play.entry.throws)
        assert owner.call("character", id=1)["tracks"] == [0, len(rolls), 0]
        owner.switch_off()


def test_ctrl_c_writes_the_edits_that_were_waiting(owner):
    owner.set(Difficulty=5)
    owner.menu("Settings")
    owner.set(Brightness=1)
    before = owner.state()
    ctrl_c(owner)
    owner.wait(10)
    assert isinstance(owner.device.ended, KeyboardInterrupt)
    owner.switch_on()
    assert owner.state() == before


def test_ctrl_c_leaves_an_app_that_cannot_start(owner, bug):
    bug(States, "restore", times=10**9)
    owner.switch_on()
    ctrl_c(owner)
    owner.wait(5000)
    assert isinstance(owner.device.ended, KeyboardInterrupt)


def test_ctrl_c_leaves_an_app_whose_link_cannot_start(owner, bug):
    bug(Link, "__init__", times=10**9)
    owner.switch_on()
    ctrl_c(owner)
    owner.wait(5000)
    assert isinstance(owner.device.ended, KeyboardInterrupt)
