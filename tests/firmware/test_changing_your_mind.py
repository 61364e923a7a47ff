"""Fixes after other plays, and slips in the middle of a fight."""

import pytest

from tests.support.duels import MAUL, duel, favourite, holder, knight, last, witch
from tests.support.player import Player, seated


def fight(root, make=knight):
    """Ann, Bo, Orc 1 and Orc 2. It is Ann's turn."""
    player = Player(root, make("Ann"), make("Bo"), make("Orc", gm=True))
    player.sit("Ann")
    player.start_scene("Fight", Orc=2)
    if make is knight:
        player.initiative("66 55 44 33")
    else:
        player.next_turn("Ann")
    return player


def retarget(player, keys="down a"):
    player.press("right")
    player.pick("Target")
    player.press(keys)


def hurt(player):
    return {name for name, left in player.party().items() if len(set(left.split("/"))) > 1}


def spell_at_orc(root):
    player = fight(root, witch)
    player.take("Magic")
    player.aim("Orc 1")
    player.roll("310")
    return player


def test_a_spells_harm_follows_a_fix_to_the_new_target_and_back(tmp_path):
    player = spell_at_orc(tmp_path)
    player.press("up a")
    retarget(player)
    assert hurt(player) == {"Orc 2"}
    player.undo()
    assert hurt(player) == {"Orc 1"}


def test_harm_to_a_bystander_stays_with_them(tmp_path):
    player = spell_at_orc(tmp_path)
    player.press("up down a")
    retarget(player)
    player.undo()
    assert hurt(player) == {"Orc 2"}


def test_looking_through_the_targets_keeps_the_other_fixes(tmp_path):
    player = spell_at_orc(tmp_path)
    player.press("right")
    player.set(Difficulty=3)
    player.pick("Target")
    player.press("down up")
    assert player.read("Difficulty") == "3"


@pytest.mark.parametrize("passed", [False, True])
def test_a_fixed_target_is_kept_and_a_fixed_modifier_is_not(tmp_path, passed):
    player = fight(tmp_path)
    player.aim("Orc 1")
    player.roll("111")
    if passed:
        player.press("down")
        player.undo()
    player.fix(Modifier="+2")
    retarget(player)
    player.roll("111")
    assert (last(player).target.name, last(player).setup["modifier"]) == ("Orc 2", 0)


def test_a_fixed_difficulty_is_kept_after_a_later_roll_was_undone(tmp_path):
    player = seated(tmp_path, "Awareness", knight())
    player.set(Difficulty=9)
    player.roll()
    player.take("Agility")
    player.roll()
    player.undo()
    player.fix(Difficulty=12)
    player.home()
    assert player.read("Difficulty") == "12"


def test_a_fix_of_an_unopposed_spell_leaves_the_kept_target(tmp_path):
    player = fight(tmp_path, witch)
    player.aim("Orc 2")
    player.take("Mend")
    player.roll("31")
    retarget(player)
    player.undo()
    player.home()
    player.take("Maul")
    assert player.read("Target") == "Orc 2"


@pytest.mark.parametrize("bonus", [0, 3])
def test_a_fix_keeps_the_skilled_bonus_that_was_rolled(tmp_path, bonus):
    player = fight(tmp_path, witch)
    player.aim("Orc 1")
    player.roll("00 00")
    rolled = last(player)
    player.call("put_character", sheet=witch("Ann", Skilled_Bonus=bonus))
    player.press("wait:500")
    player.menu("Last roll")
    retarget(player)
    (fix,) = player.log("fix")
    assert (fix.target.name, fix.setup, fix.throws) == ("Orc 2", rolled.setup, rolled.throws)


def test_a_first_turn_in_a_later_round_begins_on_an_attack(tmp_path):
    player = fight(tmp_path)
    for _ in range(4):
        player.next_turn()
    player.menu("Scene", "Add foes", "Orc")
    player.sit("Orc 3")
    player.take("Stealth")
    player.roll()
    player.menu("Scene")
    player.load("56")
    player.choose("Roll initiative")
    player.press("a")
    player.next_turn()
    assert (holder(player), player.read("Roll")) == ("Orc 3", "Sword")


def test_the_turn_passes_on_after_a_latecomer_is_placed(tmp_path):
    player = fight(tmp_path)
    player.menu("Scene", "Add foes", "Orc")
    player.home()
    player.aim("Orc 1")
    player.roll("111")
    player.press("down")
    player.roll("11")
    player.press("a")
    assert holder(player) == "Bo"


def test_reordering_gives_no_second_turn_to_someone_who_has_rolled(tmp_path):
    player = fight(tmp_path)
    player.aim("Orc 1")
    player.roll("111")
    player.menu("Scene", "Turn order")
    player.press("left")
    assert player.sees("Not moved") and holder(player) == "Ann"


SLIPS = {
    "the cast": lambda player: player.menu("Scene", "Who is in it", "Ann"),
    "away": lambda player: (player.menu("Sheet"), player.pick("Away"), player.press("right")),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_losing_a_place_in_the_turns_takes_a_hold(tmp_path, slip):
    player = fight(tmp_path)
    SLIPS[slip](player)
    player.press("a b")
    assert "Ann" in player.party()
    SLIPS[slip](player)
    player.confirm()
    assert "Ann" not in player.party()


def test_a_player_who_was_away_can_be_aimed_at_as_the_gms(tmp_path):
    player = Player(tmp_path, knight("Ann"), knight("Bo"))
    player.sit("Bo")
    player.menu("Sheet")
    player.set(Away="Yes")
    player.sit("Ann")
    player.call("put_character", sheet=knight("Bo", gm=True))
    player.press("wait:500")
    player.aim("Bo")
    assert player.read("Target") == "Bo"


def test_a_scene_whose_only_member_is_away_lists_them(tmp_path):
    player = Player(tmp_path, knight("Ann"))
    player.sit("Ann")
    player.start_scene("Fight")
    player.initiative()
    player.call("put_character", sheet=knight("Ann"), away=True)
    player.press("wait:500")
    player.menu("Scene", "Who is in it")
    assert player.labels() == ["Ann"]


def test_a_name_gives_up_words_before_another_is_cut(tmp_path):
    foes = [knight(name, gm=True) for name in ("Lannister Guardsman", "Lannister Crossbowma")]
    player = Player(tmp_path, knight("Robb Stark"), knight("Rickon Stark"), *foes)
    player.sit("Robb Stark")
    player.start_scene("Fight", **{foe["name"]: 1 for foe in foes})
    player.home()
    player.aim("Lannister Crossbowma 1")
    player.roll("111")
    assert player.sees("Robb vs Crossbowma 1")
    player.sit("Lannister Guardsman 1")
    player.aim("Rickon Stark")
    player.roll("111")
    assert player.sees("Guardsman 1 vs Rickon")


def against_nine(root, faces, **values):
    player = seated(root, "Awareness", knight(Destiny_Points=2))
    player.set(Difficulty=9, **values)
    player.roll(faces)
    return player


@pytest.mark.parametrize(
    ("faces", "values", "field", "keys"),
    [
        ("44", {"Burn_Destiny": "Succeed"}, "Modifier", "up down"),
        ("66", {"Burn_Destiny": "Succeed"}, "Difficulty", "up down"),
        ("63", {"Penalty_dice": 1, "Spend_Destiny": "Drop a penalty"}, "Penalty dice", "down up"),
    ],
)
def test_a_step_there_and_back_under_fix_changes_nothing(tmp_path, faces, values, field, keys):
    player = against_nine(tmp_path, faces, **values)
    player.press("right")
    player.pick(field)
    player.press(keys + " a")
    assert not player.log("fix")


def test_a_burned_point_stands_after_the_sheet_has_lost_its_destiny(tmp_path):
    player = against_nine(tmp_path, "22", Burn_Destiny="Add five")
    player.call("put_character", sheet=knight(Destiny_Points=0))
    player.press("wait:500")
    player.menu("Last roll")
    player.fix(Modifier="+1")
    assert player.log("fix")[0].total == 10


def test_a_fixed_target_is_kept_while_another_roll_is_chosen(tmp_path):
    player = fight(tmp_path)
    player.aim("Orc 1")
    player.roll("111")
    player.take("Stealth")
    player.menu("Last roll")
    retarget(player)
    player.take("Sword")
    assert player.read("Target") == "Orc 2"


def with_favourite(root, what, **favourite):
    sheet = knight()
    sheet["specialties"]["Fighting: Axes"] = 1
    sheet["favourites"].insert(0, favourite)
    return seated(root, what, sheet)


@pytest.mark.parametrize(
    ("rolled", "chosen", "after"),
    [("Awareness", "Sword", "12"), ("Awareness", "Climb", "12"), ("Climb", "Awareness", "9")],
)
def test_a_fixed_difficulty_goes_to_the_roll_that_had_it(tmp_path, rolled, chosen, after):
    player = with_favourite(tmp_path, "Awareness", name="Climb", roll="Athletics", inputs={"vs": 9})
    player.set(Difficulty=9)
    player.take(rolled)
    player.roll()
    player.take(chosen)
    player.menu("Last roll")
    player.fix(Difficulty=12)
    found = {}
    for what in "Climb", "Awareness":
        player.take(what)
        found[what] = player.read("Difficulty")
    assert found == {"Climb": "9", "Awareness": after}


def test_saving_a_favourite_again_changes_only_what_was_changed(tmp_path):
    inputs = {"action": 1, "base": 3, "bonus": -2, "vs": 9, "armor": 2}
    player = with_favourite(tmp_path, "Axe", name="Axe", roll="Fighting: Axes", inputs=inputs)
    player.set(Damage=5)
    player.menu("Save as favourite")
    player.type()
    favourites = player.call("character", id=1)["sheet"]["favourites"]
    assert favourites[0] == {
        "name": "Axe",
        "roll": "Fighting: Axes",
        "inputs": inputs | {"base": 5},
    }


def test_reordering_does_not_give_the_turn_to_the_defeated(tmp_path):
    player = fight(tmp_path)
    player.call("put_character", sheet=knight("Bo"), tracks=[50])
    player.press("wait:500")
    player.menu("Scene", "Turn order")
    player.pick("Ann")
    player.press("right")
    assert holder(player) == "Ann" and player.read("Ann") == "acting"


def test_a_spell_on_two_foes_does_not_land_twice_on_one(tmp_path):
    player = spell_at_orc(tmp_path)
    player.press("up a up down a")
    retarget(player)
    assert hurt(player) == {"Orc 1", "Orc 2"}


def test_the_only_one_in_a_scene_cannot_go_away(tmp_path):
    player = seated(tmp_path, "Sword", knight())
    player.start_scene("Fight")
    SLIPS["away"](player)
    assert player.sees("Not changed") and not player.call("character", id=1)["away"]


def charmer(root):
    return seated(root, "Persuasion", knight() | {"specialties": {"Persuasion: Charm": 1}})


def test_a_test_that_is_fixed_into_an_intrigue_gains_its_techniques_dice(tmp_path):
    player = charmer(tmp_path)
    player.set({"Bonus dice": 1})
    player.roll("123")
    player.fix({"Kind of roll": "Intrigue"}, "6")
    fixed = last(player)
    assert fixed.throws[0] == [1, 2, 3, 6]
    assert (fixed.setup["bonus"], fixed.setup["more_bonus"]) == (2, 1)


def test_an_intrigue_is_not_fixed_into_a_test_that_keeps_its_techniques_dice(tmp_path):
    player = charmer(tmp_path)
    player.set({"Kind of roll": "Intrigue"})
    player.roll("123")
    player.press("right")
    player.pick("Kind of roll")
    player.press("down")
    assert player.sees("Dice that were seen stand")
    assert player.read("Kind of roll") == "Intrigue"


def test_another_attacker_under_fix_uses_their_own_favourite(tmp_path):
    club = MAUL | {"name": "Club"}
    troll = witch("Troll", gm=True, Might=5) | {"favourites": [club]}
    rat = witch("Rat", gm=True) | {"favourites": []}
    player = seated(tmp_path, "Agility", witch(), rat, troll)
    player.set(Kind_of_roll="Defend")
    player.aim("Rat")
    player.roll()
    retarget(player)
    assert (last(player).answer, last(player).setup["foe"]) == ("Club", 6)


@pytest.mark.parametrize(
    ("stats", "why"),
    [({"Agility": 1}, "A weaker target needs Undo"), ({}, "The defeated are left out")],
)
def test_fix_says_why_it_passes_over_a_target(tmp_path, stats, why):
    player = duel(tmp_path, witch(), witch("Orc", gm=True), witch("Rat", gm=True, **stats))
    if not stats:
        player.sit("Rat")
        player.take_hit("Take damage", Damage=9)
        player.sit("Ann")
    player.roll("00 11")
    retarget(player, "down")
    assert player.sees(why)


def test_undoing_a_fix_does_not_bring_back_an_effect_that_was_undone(tmp_path):
    player = spell_at_orc(tmp_path)
    player.press("up a")
    retarget(player)
    player.press("left down")
    player.undo()
    assert hurt(player) == set()


def test_a_fixed_difficulty_outlasts_a_power_cut(tmp_path):
    player = seated(tmp_path, "Awareness", knight())
    player.set(Difficulty=9)
    player.roll()
    player.fix(Difficulty=12)
    player.power_cut()
    assert player.read("Difficulty") == "12"


def test_a_fix_shows_each_character_whom_it_changes_in_turn(tmp_path):
    player = fight(tmp_path)
    player.aim("Orc 1")
    player.roll("333")
    player.apply()
    retarget(player, "down")
    first = player.words()
    player.press("wait:1500")
    assert "Leaves Orc 2" in first and "Leaves Orc 1" in player.words()


def test_a_long_question_about_undo_turns_its_pages(tmp_path):
    names = [f"Mage {letter}{letter}" for letter in "ABCDEFGHIJKL"]
    player = Player(tmp_path, *map(witch, names))
    player.sit(names[0])
    player.menu("Everyone rolls")
    player.set(Difficulty=2)
    player.roll("00" * len(names))
    player.choose("Undo these rolls")
    seen = ""
    for _ in range(4):
        seen += player.words()
        player.press("wait:3000")
    assert all(name[-2:] in seen for name in names)


@pytest.mark.parametrize(
    ("change", "pool"),
    [
        ({"Penalty dice": 2}, "4D-2D"),
        ({"Penalty dice": 0}, "4D"),
        ({"Bonus dice": 1}, "4D+1B-1D"),
    ],
)
def test_a_weapon_that_needs_training_is_saved_again_with_the_pool_shown(tmp_path, change, pool):
    flail = favourite("Flail", "Fighting", action=1, base=5, bonus=-1)
    player = seated(tmp_path, "Flail", knight(Fighting=4) | {"favourites": [flail]})
    player.set(change)
    player.menu("Save as favourite")
    player.type()
    player.take("Stealth")
    player.take("Flail")
    player.roll()
    assert last(player).system.notation(last(player).setup) == pool


def test_they_use_outlasts_a_fix_of_the_target(tmp_path):
    player = fight(tmp_path, witch)
    player.take("Presence")
    player.set(Kind_of_roll="Oppose")
    player.aim("Orc 1")
    player.set(They_use="Might")
    player.roll()
    retarget(player)
    player.roll()
    assert (last(player).target.name, last(player).answer) == ("Orc 2", "Might")


@pytest.mark.parametrize("fixed_before", [False, True])
def test_a_typed_defense_comes_back_with_its_target(tmp_path, fixed_before):
    player = fight(tmp_path)
    player.aim("Orc 1")
    player.set(Their_Defense=10)
    player.roll("111")
    if fixed_before:
        player.fix(Modifier="+1")
    retarget(player)
    player.undo()
    player.roll("333")
    assert last(player).setup["vs"] == 10


def test_a_declined_blow_is_declined_again_when_its_fix_is_undone(tmp_path):
    player = fight(tmp_path)
    player.aim("Orc 1")
    player.roll("322")
    player.press("b a right")
    player.menu("Last roll")
    retarget(player)
    assert player.app.table.ledger.waiting
    player.undo()
    assert not player.app.table.ledger.waiting and hurt(player) == set()
