"""A scene begins with the right people, each on a roll that suits it."""

import pytest

from pocketdice.rules import d8, sifrp
from tests.support.duels import SWORD, favourite, fight, holder, knight, order, witch
from tests.support.player import Player, character, seated

BOW = favourite("Bow", "Marksmanship", action=sifrp.ATTACK, base=3)
SNEAK = favourite("Sneak", "Stealth")


def set_away(player, name, answer):
    player.sit(name)
    player.menu("Sheet")
    player.set(Away=answer)
    player.home()


def initiatives(player):
    return [entry.who.name for entry in player.log("roll") if entry.initiative]


@pytest.mark.parametrize(("back", "present"), [(False, ["Ann"]), (True, ["Ann", "Bo"])])
def test_someone_away_is_left_out_until_they_are_back(tmp_path, back, present):
    player = Player(tmp_path, witch(), witch("Bo"))
    set_away(player, "Bo", "Yes")
    player.call("put_character", sheet=witch("Bo", Will=3))
    player.power_cut()
    if back:
        set_away(player, "Bo", "No")
    player.new_game()
    assert [entry.who.name for entry in player.log("counters")] == present
    player.menu("Everyone rolls")
    player.press("a")
    assert [entry.who.name for entry in player.log("roll")] == present
    player.start_scene("Fight")
    assert order(player) == present


@pytest.mark.parametrize(
    ("sheet", "rolled", "kind", "begins"),
    [
        (knight() | {"favourites": [SNEAK, SWORD, BOW]}, ["Bow", "Stealth"], "Fight", "Bow"),
        (knight() | {"favourites": [SNEAK, SWORD, BOW]}, ["Stealth"], "Fight", "Sword"),
        (character(sifrp, "Ann"), ["Stealth"], "Fight", "Fighting"),
        (witch(), ["Mend"], "Fight", "Maul"),
        (character(d8, "Ann"), ["Agility"], "Fight", "Might"),
        (knight(), ["Sword", "Stealth"], "Intrigue", "Persuasion"),
    ],
)
@pytest.mark.parametrize("holding", [False, True])
def test_everyone_begins_on_a_roll_that_suits(tmp_path, sheet, rolled, kind, begins, holding):
    player = seated(tmp_path, rolled[0], sheet, sheet | {"name": "Orc", "gm": True})
    for what in rolled:
        player.take(what)
        player.roll()
    player.sit("Ann" if holding else "Orc")
    player.start_scene(kind, Orc=1)
    player.sit("Ann")
    assert player.read("Roll") == begins
    assert player.read("Kind of roll") == ("Attack" if kind == "Fight" else "Intrigue")
    assert kind == "Fight" or player.read("Technique") in sifrp.TECHNIQUES
    player.press("down")
    assert player.read("Target") == "Orc 1", "the cursor was on the target"


def test_nobody_begins_on_the_stealth_that_they_rolled_before_initiative(tmp_path):
    player = seated(tmp_path, "Sword", knight(), knight("Orc", gm=True))
    player.start_scene("Fight", Orc=1)
    player.take("Stealth")
    player.roll()
    player.initiative("66 11")
    assert (holder(player), player.read("Roll")) == ("Ann", "Sword")


@pytest.mark.parametrize(
    ("faces", "place", "turns"),
    [("33", 2, ["Orc 1", "Cy", "Ann"]), ("55", 1, ["Cy", "Ann", "Orc 1"])],
)
def test_a_latecomer_rolls_alone_and_is_slotted_in(tmp_path, faces, place, turns):
    player = fight(tmp_path)
    player.power_cut()
    player.menu("Scene", "Add foes", "Orc")
    player.load(faces)
    player.choose("Roll initiative")
    player.faces = None
    player.press("a")
    assert initiatives(player) == ["Ann", "Bo", "Cy", "Orc 1"]
    assert (order(player).index("Orc 1"), holder(player)) == (place, "Bo")
    for name in turns:
        player.next_turn()
        assert holder(player) == name
    assert player.log("scene")[-1].round == 2


@pytest.mark.parametrize("presses", ["down", "down down", "down:1500", "b b b"])
def test_initiative_is_never_the_side_effect_of_another_press(tmp_path, presses):
    player = seated(tmp_path, "Sword", knight(), knight("Orc", gm=True))
    player.start_scene("Fight", Orc=1)
    player.roll()
    player.press(presses)
    assert initiatives(player) == []


def test_new_initiative_takes_a_hold(tmp_path):
    player = fight(tmp_path)
    player.menu("Scene", "New initiative for all")
    player.press("a")
    assert len(initiatives(player)) == 3
    player.confirm()
    assert len(initiatives(player)) == 6


def test_a_latecomer_is_placed_by_the_totals_after_the_slowest_was_moved_first(tmp_path):
    player = Player(tmp_path, *map(knight, ["Ann", "Bo", "Cy", "Di"]), knight("Orc", gm=True))
    player.sit("Ann")
    player.start_scene("Fight")
    player.menu()
    player.load("66 55 44 11")
    player.choose("Roll initiative", "Di")
    player.faces = None
    player.menu("Scene", "Add foes", "Orc")
    player.load("33")
    player.choose("Roll initiative")
    assert order(player) == ["Di", "Ann", "Bo", "Cy", "Orc 1"]


def test_the_turn_does_not_pass_to_a_latecomer_who_has_not_rolled(tmp_path):
    player = fight(tmp_path)
    player.next_turn()
    player.menu("Scene", "Add foes", "Orc")
    player.menu("Scene", "Who is in it", "Cy")
    player.confirm()
    assert not player.app.table.scene.turn
    player.menu("Next turn")
    assert player.sees("Roll initiative?")


def test_nobody_is_moved_among_those_who_have_acted_while_the_turn_waits(tmp_path):
    player = fight(tmp_path)
    player.menu("Scene", "Add foes", "Orc")
    player.menu("Scene", "Who is in it", "Bo")
    player.confirm()
    player.menu("Scene", "Turn order")
    player.pick("Cy")
    player.press("left")
    assert order(player) == ["Ann", "Cy", "Orc 1"]


def test_a_latecomer_who_was_given_a_turn_has_no_second_one_in_that_round(tmp_path):
    player = fight(tmp_path)
    player.menu("Scene", "Add foes", "Orc")
    player.menu("Scene", "Turn order", "Orc 1")
    player.menu("Scene", "Turn order", "Cy")
    player.next_turn()
    player.roll("11")
    player.press("a")
    assert (holder(player), player.log("scene")[-1].round) == ("Ann", 2)
