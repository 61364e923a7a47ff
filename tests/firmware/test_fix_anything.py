"""A fix keeps the dice that were seen, and no way of fixing gives a second try."""

import random

import pytest

from pocketdice.rules import pool
from tests.support.duels import duel, knight, last, witch
from tests.support.player import seated


def brawl(root, make, *others):
    """Ann aims at Orc, the first of the foes."""
    return duel(root, make(), make("Orc", gm=True), *others)


def offered(player, label):
    """Every value that a field of Fix takes, from eight presses of down."""
    player.press("right")
    player.pick(label)
    values = set()
    for _ in range(8):
        player.press("down")
        values.add(player.read(label))
    player.press("b")
    return values


def retarget(player, faces=""):
    player.press("right")
    player.pick("Target")
    player.press("down")
    player.roll(faces)


@pytest.mark.parametrize(
    ("change", "added", "total"),
    [
        ({"Modifier": "+2"}, "", 13),
        ({"Penalty dice": 1}, "", 9),
        ({"Test dice": 4}, "6", 17),
        ({"Bonus dice": 1}, "6", 15),
    ],
)
def test_sifrp_rescores_the_same_faces_for_that_roll_alone(tmp_path, change, added, total):
    player = seated(tmp_path, "Fighting", knight())
    player.roll("452")
    player.fix(change, added)
    assert last(player).throws[0] == [4, 5, 2, *map(int, added)] and player.sees_total(total)
    player.roll("452")
    assert player.sees_total(11)


@pytest.mark.parametrize(
    ("change", "added"),
    [({"Advantage": "Advantage"}, "10"), ({"Skilled": "Yes"}, "1"), ({"Focus": "Yes"}, "01")],
)
def test_d8_adds_forgotten_dice_as_yellows(tmp_path, change, added):
    player = seated(tmp_path, "Might", witch())
    player.roll("2")
    player.fix(change, added)
    entry = last(player)
    assert entry.throws[0] == [2, *map(int, added)] and player.sees_total(3)
    dice = entry.system.describe(entry.setup, entry.throws)["dice"]
    assert dice == ["green"] + ["yellow"] * len(added)
    player.press("b")
    assert player.sees("Pool 3")


@pytest.mark.parametrize(
    ("make", "what", "label", "values"),
    [
        (knight, "Fighting", "Test dice", {"3"}),
        (witch, "Might", "Advantage", {"None", "Advantage", "Both"}),
        (witch, "Might", "Modifier", {"0"}),
        (witch, "Maul", "Skilled", {"Yes"}),
    ],
)
def test_a_change_that_needs_fewer_dice_is_not_offered(tmp_path, make, what, label, values):
    player = seated(tmp_path, what, make())
    player.roll()
    assert offered(player, label) == values


def test_a_booked_blow_follows_the_fix_to_its_new_victim_and_back(tmp_path):
    player = brawl(tmp_path, knight, knight("Rat", gm=True, Armor_Rating=1, Agility=4))
    player.roll("333")
    player.apply()
    retarget(player)
    assert (last(player).setup["vs"], last(player).throws[0]) == (8, [3, 3, 3])
    assert player.party() == {"Ann": "6/6", "Orc": "6/6", "Rat": "3/6"}
    assert player.read("Target") == "Rat"
    player.undo()
    assert player.party() == {"Ann": "6/6", "Orc": "2/6", "Rat": "6/6"}
    assert player.read("Target") == "Orc"


def test_a_roll_that_was_moved_to_another_target_repeats_with_their_present_numbers(tmp_path):
    player = brawl(tmp_path, knight, knight("Rat", gm=True, Agility=4))
    player.roll("111")
    retarget(player)
    player.call("put_character", sheet=knight("Rat", gm=True, Agility=5))
    player.menu("History")
    player.press("a right")
    assert (player.read("Target"), player.read("Their Defense")) == ("Rat", "9")


def test_a_larger_opposing_pool_adds_dice_and_a_smaller_is_not_offered(tmp_path):
    player = brawl(tmp_path, witch, witch("Rat", gm=True, Agility=1), witch("Yeti", True, Armor=2))
    player.roll("31 10")
    assert offered(player, "Target") == {"Orc", "Yeti"}
    retarget(player, "01")
    assert (last(player).target.name, last(player).throws) == ("Yeti", [[3, 1], [1, 0, 0, 1]])


def test_an_added_die_comes_back_after_undo_whatever_asks_for_it(tmp_path):
    player = seated(tmp_path, "Fighting", knight(Destiny_Points=1))
    player.roll("452")
    player.fix(Bonus_dice=2, faces="16")
    player.undo()
    player.fix(Spend_Destiny="Extra bonus die")
    assert last(player).throws[0] == [4, 5, 2, 1]
    player.undo()
    player.home()
    player.menu("Last roll")
    player.fix(Test_dice=6, faces="3")
    assert last(player).throws[0] == [4, 5, 2, 1, 6, 3]


KINDS = [
    (knight, "Attack"),
    (knight, "Competition"),
    (witch, "Attack"),
    (witch, "Spell"),
    (witch, "Defend"),
]


@pytest.mark.parametrize("aimed", [False, True])
@pytest.mark.parametrize(("make", "kind"), KINDS)
def test_no_way_of_fixing_and_undoing_gives_a_second_try(tmp_path, make, kind, aimed):
    chance = random.Random(1)
    player = brawl(tmp_path, make, make("Yeti", gm=True, Agility=5))
    player.set(Kind_of_roll=kind)
    player.aim("Orc" if aimed else "no target")
    player.roll()
    for _ in range(40):
        if player.app.table.past[-1].earlier and chance.random() < 0.4:
            player.undo()
            continue
        player.press("right")
        for _ in range(2):
            player.pick(chance.choice(player.labels()))
            player.press(chance.choice(["up", "up*2", "down"]))
        player.press("a")

    seen = {}  # each die and its face, by its group and its place there
    for entry in player.log("roll", "fix"):
        for group, dice in enumerate(pool.thrown(entry.system, entry.setup, entry.throws)):
            for at, die in enumerate(dice):
                assert seen.setdefault((group, at), die) == die
    (roll,) = player.log("roll")
    assert len(seen) > sum(map(len, roll.throws)) and player.log("undo")
