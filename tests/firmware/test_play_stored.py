"""A device that an earlier release was played on carries on as it was left."""

import shutil
from pathlib import Path

import pytest

from pocketdice.entry import person_named
from pocketdice.game.roster import COPY
from tests.support.player import Player

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def first(tmp_path):
    """Rowan has Will 2, Endurance 3 and 2 Destiny Points, and counters that go past all three."""
    return Player(shutil.copytree(FIXTURES / "played/format-1/data", tmp_path / "first"))


@pytest.fixture
def second(tmp_path):
    """In the first round of a fight, Ser Alric has struck Orc 2, and Orc 1 has struck him."""
    return Player(shutil.copytree(FIXTURES / "format-2/data", tmp_path / "second"))


def left_with(player, setup):
    """Switch on again, as if the earlier release had saved this set-up last of all."""
    journal = player.app.journal
    player.app.table.roster.documents.save(
        "setup/state", (journal.number, journal.last_step, setup)
    )
    player.power_cut()


def test_format_1_resumes_its_set_up(first):
    assert first.sees("Rowan", "Sword", "4D+2B-5")  # 3 by hand, less 8 fatigue
    first.roll("665544")
    assert first.sees_total(17) and first.sees("8 damage")  # against Defense 8 and Armor 2
    assert not first.app.journal.problems


def test_format_1_keeps_counters_above_todays_limits_until_they_are_lowered(first):
    labels = "Health", "Frustration", "Fatigue", "Destiny spent", "Destiny burned"
    assert first.sheet(*labels) == ["4/9", "5", "8", "2", "2"]
    first.take_hit("Take influence", Influence=2)
    first.menu("Sheet")
    first.pick("Fatigue")
    first.press("right left")
    first.power_cut()
    assert first.sheet(*labels) == ["4/9", "5", "7", "2", "2"]


def test_format_1_rolls_keep_their_totals(first):
    first.menu("History")
    first.press("a")
    for total in 17, 15, 2:  # the 15 is Agility, from before the armor penalty came off it
        assert first.sees_total(total)
        first.press("down")


def test_format_1_sheets_open_whole_and_can_be_edited_and_aimed_at(first):
    rowan = first.call("character", id=1)["sheet"]
    assert rowan["specialties"] == {"Fighting: Long Blades": 2, "Fighting: Long blades": 1}
    assert rowan["favourites"][0]["inputs"] == {"vs": 8, "base": 5, "armor": 2}
    first.menu("Sheet", "Edit the sheet")
    first.set(Health_Bonus=1)
    assert first.sheet("Health") == ["5/10"]
    first.aim("Bandit")
    assert [first.read("Their Defense"), first.read("Their Armor")] == ["6", "0"]
    first.sit("Zoë")
    assert first.sees("Fire", "Pool 4") and first.read("Difficulty") == "4"
    assert first.sheet("Health", "Resolve") == ["7/9", "5"]


def test_format_2_resumes_its_scene(second):
    assert second.sees("Orc 1", "Ser Alric", "Fighting") and second.counts(Round=1)
    assert second.party() == {"Alric": "5/8", "Orc 1": "9/9", "Orc 2": "5/9"}
    second.next_turn()
    assert second.sees("Orc 2") and second.counts(Injuries=1)
    second.next_turn()
    assert second.sees("Sword") and second.log()[-1].round == 2
    # The 2 that he had added to that Defense lasted one go.
    assert [second.read("Target"), second.read("Their Defense")] == ["Orc 2", "6"]
    assert second.sheet("Destiny spent", "Destiny burned") == ["0", "1"]


def test_format_2_keeps_the_others_set_ups(second):
    second.sit("Zoë")
    assert second.sees("Wits") and second.read("Difficulty") == "2"
    assert second.sheet("Health", "Resolve") == ["7/9", "3"]


def test_format_2_keeps_the_holders_changes_to_a_targets_numbers(second):
    saved = [0, 1, 203, ["Orc 2", 2], ["Sword", "", {}, {"modifier": 1}, {}, {"vs 1": 2}]]
    left_with(second, saved)
    assert [second.read("Their Defense"), second.read("Modifier")] == ["8", "+1"]


def test_format_1_resumes_a_set_up_that_was_saved_after_its_last_roll(first):
    left_with(first, [0, 1, "Will", {"test": 2, "vs": 12, "penalty": 1, "ally": 4, "hurt": 8}])
    assert first.sees("Rowan", "Will", "2D-1D-8") and first.read("Difficulty") == "12"


def test_the_carried_set_ups_and_scene_outlast_more_play_and_a_restart(first, second):
    first.roll()
    second.next_turn()
    for player in first, second:
        player.home()
        player.press("wait:2500")
        before = player.words()
        player.power_cut()
        assert player.words() == before and not player.app.journal.problems
    assert first.sees("4D+2B-5") and second.sees("Orc 2")


@pytest.mark.parametrize("played", ["", "wait:100", "wait:5000"])
def test_each_old_sheet_is_announced_to_the_log_once(first, second, played):
    for player, cast in (
        (first, [("Bandit", True), ("Rowan", False), ("Zoë", False)]),
        (second, [("Orc", True), ("Ser Alric", False), ("Zoë", False)]),
    ):
        player.press(played)
        for _ in range(2):
            player.power_cut()
            player.press("wait:5000")
            player.sit("Zoë")
            player.press("wait:5000")
        told = [entry.who for entry in player.log("sheet") if entry.who.id < COPY]
        assert sorted((who.name, who.gm) for who in told) == cast
        assert all(who.person == person_named(who.name) for who in told)
