"""Everyone rolls: one press for a whole side, each from their own sheet."""

import pytest

from pocketdice.rules import d8, sifrp
from tests.support.duels import holder, knight, last, witch
from tests.support.player import Player, character


def company(root):
    """Ann has the device. She has Awareness 3, and Bo has 2 with Notice."""
    bo = character(sifrp, "Bo", specialties={"Awareness: Notice": 1})
    player = Player(root, knight(Awareness=3), bo, knight("Orc", gm=True))
    player.sit("Ann")
    return player


def everyone(player, faces, what=None, **values):
    """Returns the rolls that one A makes."""
    before = len(player.log("roll"))
    player.menu("Everyone rolls")
    if what:
        player.take(what)
    player.set(**values)
    player.roll(faces)
    return player.log("roll")[before:]


def names(entries):
    return [entry.who.name for entry in entries]


def test_one_list_shows_who_passed_and_a_row_opens_its_dice(tmp_path):
    player = company(tmp_path)
    rolls = everyone(player, "333 62", Difficulty=9)
    assert [(one.who.name, one.success) for one in rolls] == [("Ann", True), ("Bo", False)]
    assert player.sees("Awareness vs 9", "9: passes", "8: fails")
    player.choose("Bo")
    assert player.sees_total(8) and "6, 2" in player.words()


def test_each_rolls_with_their_own_wounds_and_flaws(tmp_path):
    player = Player(tmp_path, knight(), knight("Bo") | {"flaws": {"Awareness": 1}}, knight("Cy"))
    player.sit("Cy")
    player.menu("Sheet")
    player.set(Injuries=1)
    assert [one.total for one in everyone(player, "54 54 54")] == [9, 5, 8]


def test_someone_who_lacks_the_specialty_rolls_its_ability(tmp_path):
    rolls = everyone(company(tmp_path), "333 621", "Awareness: Notice")
    assert [(one.what, one.total) for one in rolls] == [("Awareness", 9), ("Awareness: Notice", 8)]


def test_an_ability_that_usually_attacks_is_a_plain_test(tmp_path):
    player = Player(tmp_path, knight(Base_Damage=4), knight("Bo", Base_Damage=4))
    rolls = everyone(player, "333 111", "Fighting", Difficulty=9)
    assert [(one.setup["action"], one.success) for one in rolls] == [(0, True), (0, False)]


def test_either_side_of_the_scene_rolls_without_its_defeated(tmp_path):
    player = company(tmp_path)
    player.start_scene("Fight", Orc=3)
    player.sit("Orc 2")
    player.take_hit("Take damage", Damage=6)
    assert names(everyone(player, "11 22", Who="Foes")) == ["Orc 1", "Orc 3"]
    assert names(everyone(player, "111 22", Who="Players")) == ["Ann", "Bo"]


def test_nobodys_roll_target_or_turn_changes(tmp_path):
    player = company(tmp_path)
    player.start_scene("Fight", Orc=1)
    player.initiative("66 44 22")
    player.aim("Orc 1")
    player.set(Modifier="+1")
    scenes = len(player.log("scene"))
    everyone(player, None, Difficulty=9)
    player.home()
    assert (holder(player), len(player.log("scene"))) == ("Ann", scenes)
    assert [player.read(one) for one in ("Roll", "Target", "Modifier")] == ["Sword", "Orc 1", "+1"]
    player.sit("Bo")
    assert player.read("Roll") == "Fighting"
    player.next_turn()
    assert holder(player) == "Ann", "she has yet to roll in her own turn"


def test_in_d8_each_who_fails_earns_resolve_and_one_undo_takes_back_the_lot(tmp_path):
    def resolve():
        return [player.call("character", id=number)["tracks"][1] for number in (1, 2, 3)]

    player = Player(tmp_path, witch(), witch("Bo"), witch("Cy"))
    player.sit("Ann")
    rolls = everyone(player, "00 31 10", Difficulty=2)
    assert [one.what for one in rolls] == ["Perception"] * 3 and resolve() == [1, 0, 1]
    player.undo()
    player.power_cut()
    assert resolve() == [0, 0, 0]
    assert [one.roll for one in player.log("undo")] == [one.number for one in rolls]


@pytest.mark.parametrize(("faces", "ann", "bo"), [("66", 1, 1), ("54", 0, 1), ("44", 0, 0)])
def test_a_roll_beats_each_passive_result_that_it_meets(tmp_path, faces, ann, bo):
    player = company(tmp_path)
    player.sit("Orc")
    player.take("Stealth")
    player.roll(faces)
    assert everyone(player, "", How="Passive") == [] and last(player).what == "Stealth"
    verdicts = "not beaten", "beaten"
    assert player.sees(f"12: {verdicts[ann]}", f"9: {verdicts[bo]}")


def test_the_list_names_those_who_cannot_roll(tmp_path):
    player = Player(tmp_path, witch(), character(d8, "Bo"))
    player.sit("Ann")
    assert names(everyone(player, None, "Magic")) == ["Ann"]
    assert player.read("Bo") == "cannot roll"
