"""The whole app with a full file system, damaged files, and power cuts at awkward moments."""

from contextlib import suppress

import pytest

from pocketdice.rules import d8
from pocketdice.store.documents import DAMAGED
from tests.support import running
from tests.support.player import character

owner = running.owner
# Enough to make a sheet that needs a flash block of its own.
FAVOURITES = [{"name": f"Roll {n}", "roll": "Might", "inputs": {}} for n in range(16)]


def damage(owner, name, at=-3):
    """Flip a byte of a file while the device is off. Returns the damaged content."""
    owner.switch_off()
    data = bytearray(owner.files.read(name))
    data[at] ^= 0x10
    owner.files.write(name, bytes(data))
    owner.switch_on()
    return bytes(data)


def reported(owner, words):
    """The screen points to the Device menu, and both that and `info` name the problem."""
    owner.home()
    assert owner.sees("See Device") or owner.sees("Log full")
    owner.menu("Device")
    assert any(words in label for label in owner.labels())
    assert any(words in problem for problem in owner.call("info")["problems"])
    owner.home()
    return True


def set_aside(owner):
    return [owner.files.read(name) for name in owner.call("damaged")["files"]]


@pytest.fixture
def played(owner):
    """Mira's Resolve and her rolls have long left the newest log file. Bran is rolling."""
    owner.call("put_character", sheet=character(d8, "Bran"))
    owner.sit("Bran")
    owner.press("a*30 wait:3000")
    return owner


@pytest.mark.parametrize(
    ("name", "cost"),
    [("settings", "settings"), ("setup/state", "set-up"), ("tracks/state", None)],
)
def test_a_damaged_file_is_set_aside_and_costs_nothing_else(played, name, cost):
    before = played.state()
    data = damage(played, name)
    assert reported(played, f"{name} was damaged")
    assert played.state() | {cost: None} == before | {cost: None}
    assert played.rolls_once()
    played.menu("Settings")
    played.set(Brightness=5)
    played.wait(3000)
    assert played.loses_nothing()
    assert set_aside(played) == [data]


@pytest.mark.parametrize(("key", "name"), [(1, "Mira"), (2, "Bran")])
def test_a_damaged_character_is_set_aside_and_the_others_play_on(played, key, name):
    before = played.state()
    data = damage(played, f"c{key}")
    assert reported(played, f"c{key} was damaged")
    after = played.state()
    del before["characters"][key]
    assert (after["rolls"], after["characters"]) == (before["rolls"], before["characters"])
    assert played.rolls_once()

    stranger = played.call("put_character", sheet=character(d8, "Tom"))
    assert stranger["tracks"] == [0, 0, 0]
    assert set_aside(played) == [data]


def test_a_damaged_log_header_loses_nothing(played):
    before = played.state()
    data = damage(played, "log/tail", 12)
    assert reported(played, "log")
    assert played.state() == before
    assert played.rolls_once() and played.loses_nothing()
    assert set_aside(played) == [data]


def test_a_damaged_record_costs_only_that_roll(played):
    before = played.state()
    damage(played, "rolls/0", 300)
    played.menu("History")
    played.press("right*6")
    assert reported(played, "bytes of the log are damaged")
    after = played.state()
    assert len([roll for roll in before["rolls"] if roll not in after["rolls"]]) == 1
    assert after | {"rolls": None} == before | {"rolls": None}
    assert played.rolls_once()


def test_a_damaged_crash_report_stops_nothing(owner):
    owner.files.write("crash", b"PD1 00000000 rubbish")
    assert owner.call("info")["crash"] is None
    assert owner.call("damaged")["files"][0].startswith(DAMAGED + "crash")
    assert owner.rolls_once()


def test_a_full_file_system_still_rolls_says_what_is_not_saved_and_recovers(played):
    played.files.fill()
    played.switch_on()
    saved = played.rolls()
    for _ in range(100):
        played.press("a")
        play = played.screen.play
        assert played.sees_total(play.outcome["total"])
        assert played.sees("NOT SAVED") != played.sees(f"#{play.number}")
        if played.sees("NOT SAVED"):
            break
        saved.append((play.number, play.entry.throws))
    assert played.sees("NOT SAVED")
    played.home()
    assert played.sees("Log full")
    assert played.call("info")["log"]["level"] == "full"

    big = character(d8, "Tom", favourites=FAVOURITES)
    assert "room" in played.call("put_character", sheet=big)["error"]
    before = played.state()["characters"]
    played.switch_on()
    assert played.rolls()[: len(saved)] == saved
    assert played.state()["characters"] == before

    played.switch_off()
    for name in played.files.volume.listdir("/"):
        if name.startswith("filler"):
            played.files.volume.remove(name)
    played.switch_on()
    assert played.rolls_once() and not played.sees("NOT SAVED")
    assert played.loses_nothing()


def test_a_new_device_with_no_room_at_all_still_rolls(tmp_path):
    owner = running.Owner(tmp_path)
    owner.files.fill()
    owner.switch_on()
    owner.press("a a")
    assert owner.sees("NOT SAVED") and owner.sees_total(owner.screen.play.outcome["total"])
    owner.switch_off()


def test_an_edit_that_finds_no_room_is_reported_and_written_when_there_is(owner):
    big = character(d8, "Mira", favourites=FAVOURITES)
    owner.call("put_character", sheet=big)
    stored = owner.app.journal.documents.load("c1")
    owner.files.fill()
    owner.menu("Sheet", "Edit the sheet")
    owner.set(Might=5)
    owner.wait(3000)
    assert reported(owner, "no room")
    assert owner.app.journal.documents.load("c1") == stored and big.items() <= stored.items()

    owner.files.volume.remove("filler0")
    owner.wait(70_000)
    owner.switch_on()
    assert owner.call("character", id=1)["sheet"]["stats"]["Might"] == 5


def test_a_character_who_has_rolled_is_stored_however_soon_the_power_goes(owner):
    owner.menu("Dice and characters", f"New: {d8.SYSTEM.TITLE}")
    owner.type("Al")
    owner.set(Might=4)
    owner.home()
    owner.rolls_once()
    owner.switch_on()
    assert owner.log("roll")[-1].who.name == "Al"
    assert owner.call("character", id=2)["sheet"]["stats"]["Might"] == 4


def test_a_new_game_and_all_its_grants_survive_a_cut_together_or_not_at_all(owner):
    for name in "Bran", "Tom":
        owner.call("put_character", sheet=character(d8, name))
    owner.switch_off()
    start, outcomes = owner.files.reboot(), set()
    for operations in range(8):
        owner.files = start.reboot()
        owner.switch_on()
        owner.menu("New game")
        owner.press("a")
        owner.files.flash.cut_at(operations)
        owner.confirm()
        owner.switch_on()
        resolve = [owner.call("character", id=key)["tracks"][1] for key in (1, 2, 3)]
        outcomes.add((owner.app.journal.game, *resolve))
        owner.switch_off()
    assert outcomes == {(1, 3, 0, 0), (2, 6, 3, 3)}


def test_a_cut_while_one_sheet_is_stored_hides_no_other(owner):
    """While a rename between two of a folder's blocks is half done, littlefs 2.11 hides a file."""
    for number in range(24):
        owner.call("put_character", sheet=character(d8, f"Guard {number}"))
    owner.switch_off()
    start = owner.files.reboot()
    for operations in range(12):
        owner.files = start.reboot()
        owner.switch_on()
        owner.files.flash.cut_at(operations)
        with suppress(AssertionError):  # no answer comes if the power goes
            owner.call("put_character", sheet=character(d8, "Guard 7", favourites=FAVOURITES))
        owner.switch_on()
        assert len(owner.call("characters")["characters"]) == 25
        owner.switch_off()
