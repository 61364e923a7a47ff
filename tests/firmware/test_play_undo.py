"""Undo takes back what the player means, and says so first."""

import pytest

from pocketdice.rules import d8, sifrp
from pocketdice.store.journal import FULL
from tests.support import entries
from tests.support.littlefs import LittleFiles
from tests.support.player import character, seated

EXTRA = {"Spend Destiny": "Extra bonus die"}


def seat_al(root, files=None):
    al = character(sifrp, "Al", {"Destiny Points": 2, "Endurance": 3})
    return seated(root, "Will", al, character(d8, "Ox"), files=files)


@pytest.fixture
def al(tmp_path):
    return seat_al(tmp_path)


def question(player):
    player.menu("Undo")
    return player.words().replace(" / ", " ")


def test_undoing_a_destiny_die_leaves_the_roll_and_spending_again_shows_the_same_die(al):
    al.roll("11")
    al.roll("21")
    al.fix(EXTRA, "3")
    for _ in range(3):
        al.undo()
        assert al.sees_total(3) and al.sees("#2") and al.counts(Destiny=2)
        al.fix(EXTRA)  # no die is thrown
        assert al.sees_total(5) and al.counts(Destiny=1)
    assert {fix.roll for fix in al.log("fix")} == {2}
    assert [undo.undoes for undo in al.log("undo")] == [
        (2, fix.step, fix.step) for fix in al.log("fix")[:3]
    ]


def test_nor_can_a_reroll_be_fished_for(al):
    al.roll("41")
    al.fix(Reroll_1s=1, faces="2")
    al.undo()
    assert al.sees_total(5)
    al.fix(Reroll_1s=1)
    assert al.sees_total(6)


def test_one_visit_to_a_counter_is_one_step(al):
    al.roll("12")
    al.take_hit("Take damage", Damage=8)
    al.menu("Sheet")
    al.set(Health="9/9", Fatigue=2)
    for wanted in ["9/9", "0"], ["1/9", "0"], ["9/9", "0"]:
        al.undo()
        assert al.sheet("Health", "Fatigue") == wanted
    assert "Al's roll" in question(al)


def test_the_question_says_whose_it_is_and_what_will_change(al):
    al.set(Difficulty=9)
    al.roll("21")
    al.fix(EXTRA, "6")
    al.take_hit("Take damage", Damage=5, New_injuries=1)
    al.sit("Ox")
    for phrases in (
        ("Al", "Health 7 to 9", "Injuries 1 to 0"),
        ("Al's fix", "Back to 3", "Destiny spent 1 to 0"),
        ("Al's roll", "Will", "total 3"),
    ):
        asked = question(al)
        assert [phrase for phrase in phrases if phrase not in asked] == [], asked
        al.press("a")


@pytest.mark.parametrize("rolls", [1, 2])
def test_a_double_tap_on_the_question_rolls_nothing(al, rolls):
    al.press(f"a*{rolls} left")
    al.double_tap("a")
    assert len(al.log("roll")) == rolls and len(al.log("undo")) == 1
    al.press("wait:400 a")
    assert len(al.log("roll")) == rolls + 1


def test_an_undo_reaches_a_full_log(tmp_path):
    al = seat_al(tmp_path, LittleFiles(blocks=96))
    al.set(EXTRA)
    al.roll("123")
    al.take_hit("Take damage", Damage=3)
    while al.app.journal.level != FULL:
        entries.play(
            al.app.journal,
            1,
            who=entries.someone(3, "A long name"),
            what="to fill the log sooner" * 3,
        )
    al.undo()
    al.undo()
    al.power_cut(al.device.board.files.reboot())
    assert [undo.roll for undo in al.log("undo")] == [0, 1]
    assert al.sheet("Health", "Destiny spent") == ["9/9", "0"]
