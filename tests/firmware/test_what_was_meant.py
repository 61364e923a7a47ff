"""The roll is always what the player meant: slips that a table could once make, one by one."""

import pytest

from pocketdice.rules import sifrp
from pocketdice.rules.pool import RuleError
from pocketdice_host.characters import reading
from tests.support.duels import duel, holder, knight, last, witch
from tests.support.player import Player, character, seated


def edit(player, **stats):
    player.menu("Sheet", "Edit the sheet")
    player.set(**stats)
    player.home()


def repeat(player, back=0):
    player.menu("History")
    player.press(f"down*{back} a right")


def fight(root):
    """Ann, Bo and Cy in that order. It is Ann's turn."""
    player = Player(root, knight(), knight("Bo"), knight("Cy"))
    player.sit("Ann")
    player.start_scene("Fight")
    player.initiative("66 44 22")
    return player


def test_a_fixed_defense_does_not_add_to_a_later_shield(tmp_path):
    player = duel(tmp_path, knight(), knight("Orc", gm=True))
    player.roll("111")
    player.fix(Their_Defense=8)
    player.call("put_character", sheet=knight("Orc", gm=True, Shield_Bonus=3))
    player.press("wait:500")
    player.home()
    player.roll("111")
    assert last(player).setup["vs"] == 9


def opposing_with_might(root):
    player = seated(root, "Agility", witch(), witch("Orc", gm=True, Might=8))
    player.set(Kind_of_roll="Oppose")
    player.aim("Orc")
    player.set(They_use="Might")
    player.roll()
    assert last(player).setup["foe"] == 8
    return player


@pytest.mark.parametrize("restart", [False, True])
def test_they_use_ends_with_the_roll_that_it_was_picked_for(tmp_path, restart):
    player = opposing_with_might(tmp_path)
    player.undo()
    player.roll()
    assert last(player).setup["foe"] == 8
    player.take("Presence")
    player.set(Kind_of_roll="Oppose")
    if restart:
        player.press("wait:3000")
        player.power_cut()
    player.roll()
    assert (last(player).what, last(player).setup["foe"]) == ("Presence", 2)


def test_history_keeps_they_use(tmp_path):
    player = opposing_with_might(tmp_path)
    player.take("Wits")
    repeat(player)
    assert player.read("They use") == "Might"
    player.roll()
    assert (last(player).what, last(player).setup["foe"]) == ("Agility", 8)


def test_advantage_is_gone_once_the_device_has_been_round_the_table(tmp_path):
    player = seated(tmp_path, "Might", witch(), witch("Bo"))
    player.set(Advantage="Advantage")
    player.roll()
    assert player.sees("Pool 5")
    player.sit("Bo")
    player.sit("Ann")
    assert player.read("Advantage") == "None" and player.sees("Pool 3")


def test_a_healing_favourite_is_not_opposed_by_the_last_target(tmp_path):
    player = duel(tmp_path, witch(), witch("Goblin", gm=True))
    player.roll("00 11")
    player.take("Mend")
    player.roll("20")
    entry = last(player)
    assert (entry.target.id, entry.setup["foe"], entry.success) == (0, None, True)


def test_what_they_rolled_is_used_after_a_target_is_picked(tmp_path):
    player = seated(tmp_path, "Maul", witch(), witch("Orc", gm=True))
    player.set(They_rolled=9)
    player.aim("Orc")
    assert player.read("They rolled") == "9"
    player.roll("31")
    assert player.sees("MISS", "against 9")


def test_a_repeated_plain_roll_can_be_changed(tmp_path):
    player = Player(tmp_path)
    player.sit("Plain dice")
    player.set(Die="D6", How_many=4, Keep="3 highest")
    player.roll()
    player.set(Keep="All", How_many=2, Die="D20")
    player.set(Keep="1 highest")
    player.roll()
    repeat(player, back=1)
    player.set(Die="D8")
    assert player.sees("4d8k3")


def test_a_skilled_favourite_follows_the_skilled_bonus(tmp_path):
    player = seated(tmp_path, "Maul", witch())
    assert player.sees("Pool 4")
    edit(player, Skilled_Bonus=3)
    assert player.sees("Pool 6")


def test_a_saved_attack_keeps_its_damage(tmp_path):
    player = seated(tmp_path, "Fighting", knight(Base_Damage=4))
    player.menu("Save as favourite")
    player.type("Axe")
    edit(player, Base_Damage=7)
    assert player.sees("Axe") and player.read("Damage") == "4"


@pytest.mark.parametrize(
    ("roll", "dealt"),
    [("Fighting", "4 damage"), ("Athletics", "4 damage"), ("Persuasion", "4 influence")],
)
def test_a_files_favourite_with_a_base_and_no_action_does_harm(tmp_path, roll, dealt):
    file = f"""
        name = "Ann"
        system = "sifrp"
        [stats]
        Athletics = 3
        [[favourites]]
        name = "Blow"
        roll = "{roll}"
        base = "Athletics+1"
    """
    player = seated(tmp_path, "Blow", reading.parse(file, "ann.toml").sheet)
    player.set(Their_Defense=8)
    if "Their Disposition" in player.labels():
        player.set(Their_Disposition="Affectionate", Influence=5)
    player.roll("333" if roll == "Athletics" else "44")
    assert player.sees(dealt)


def test_a_bluff_takes_a_technique_that_fits(tmp_path):
    liar = character(sifrp, "Ann", {"Cunning": 5}, specialties={"Deception: Bluff": 1})
    player = seated(tmp_path, "Deception: Bluff", liar, knight("Orc", gm=True))
    player.set(Kind_of_roll="Intrigue")
    player.aim("Orc")
    assert player.read("Technique") in ("Bargain", "Incite")
    player.roll("441")
    assert player.sees("1 influence")


def test_cover_under_fix_only_adds_dice(tmp_path):
    player = duel(tmp_path, witch(), witch("Orc", gm=True, Armor=3))
    player.roll("31 221")
    player.fix(Cover="Yes", faces="01")
    entry = last(player)
    assert entry.throws == [[3, 1], [2, 2, 1, 0, 1]]
    dice = entry.system.describe(entry.setup, entry.throws)["defense_dice"]
    assert dice == ["green", "green", "yellow", "yellow", "yellow"]


def test_resolve_that_buys_no_die_is_not_charged(tmp_path):
    player = seated(tmp_path, "Wits", witch())
    player.new_game()
    player.set(Spend_Resolve=2, Modifier=-4)
    assert player.sees("Pool 0")
    player.roll()
    assert player.sheet("Resolve") == ["3"]


@pytest.mark.parametrize(("faces", "offered"), [("664", False), ("111", True)])
def test_destiny_is_burned_to_succeed_only_after_a_failure(tmp_path, faces, offered):
    player = duel(tmp_path, knight(Destiny_Points=1), knight("Orc", gm=True, Shield_Bonus=2))
    player.roll(faces)
    player.press("right")
    player.pick("Burn Destiny")
    uses = set()
    for _ in range(4):
        player.press("up")
        uses.add(player.read("Burn Destiny"))
    assert ("Succeed" in uses) == offered


def test_the_preview_of_an_extra_bonus_die_has_its_point(tmp_path):
    player = seated(tmp_path, "Agility", knight(Destiny_Points=2))
    player.roll("11")
    player.press("right")
    player.set(Spend_Destiny="Extra bonus die")
    assert player.counts(Destiny=1) and len(player.log()) == 1
    player.roll("6")
    assert player.counts(Destiny=1) and player.sees_total(7)


def test_the_preview_of_an_undo_has_the_foe_that_it_defeats_again(tmp_path):
    player = duel(tmp_path, knight(), knight("Orc", gm=True))
    player.roll("444")
    player.apply()
    player.fix(Their_Defense=13)
    assert player.party()["Orc"] == "6/6"
    entries = len(player.log())
    player.menu("Undo")
    assert "Orc: Health 6 to 0" in player.words().replace(" / ", " ") and player.sees("defeated")
    assert len(player.log()) == entries
    player.press("a")
    assert player.party()["Orc"] == "0/6"


@pytest.mark.parametrize("how", ["hold", "double tap"])
def test_a_long_or_double_down_only_passes_the_turn(tmp_path, how):
    player = fight(tmp_path)
    player.roll()
    if how == "hold":
        player.press("down:1500")
    else:
        player.double_tap("down")
    assert holder(player) == "Bo"
    assert (player.read("Roll"), player.read("Target")) == ("Sword", "no target")


@pytest.mark.parametrize(
    ("rows", "screen"),
    [
        (("Dice and characters", "Bo"), "Setup"),
        (("Last roll",), "Result"),
        (("Scene", "End the fight"), "Hold"),
    ],
)
def test_the_second_tap_of_a_does_nothing(tmp_path, rows, screen):
    player = fight(tmp_path)
    player.roll()
    entries = len(player.log())
    player.menu(*rows[:-1])
    player.pick(rows[-1])
    player.double_tap("a")
    player.press("wait:2000")
    assert (player.on, len(player.log())) == (screen, entries)


def test_holding_down_on_a_d8_difficulty_stops(tmp_path):
    player = seated(tmp_path, "Might", witch())
    for ms in range(800, 1200, 100):
        player.set(Difficulty=3)
        player.press(f"down:{ms}")
        assert player.read("Difficulty") == "None"


@pytest.mark.parametrize(("has_rolled", "after"), [(False, "Ann"), (True, "Bo")])
def test_a_roll_out_of_turn_costs_nobody_their_turn(tmp_path, has_rolled, after):
    player = fight(tmp_path)
    if has_rolled:
        player.roll()
    player.sit("Cy")
    player.roll()
    player.press("down")
    assert holder(player) == player.log("scene")[-1].who.name == after


def test_the_next_round_begins_when_the_last_leaves_on_his_turn(tmp_path):
    player = fight(tmp_path)
    player.next_turn()
    player.next_turn()
    assert holder(player) == "Cy"
    player.menu("Scene", "Who is in it", "Cy")
    player.confirm()
    scene = player.log("scene")[-1]
    assert (holder(player), scene.who.name, scene.round) == ("Ann", "Ann", 2)


@pytest.mark.parametrize("name", ["Orc", "Orc 1"])
def test_a_renamed_foe_is_still_the_target(tmp_path, name):
    player = seated(tmp_path, "Sword", knight(), knight("Orc", gm=True))
    if name == "Orc 1":
        player.start_scene("Fight", Orc=1)
    player.aim(name)
    player.sit("Orc")
    player.menu("Sheet", "Edit the sheet", "Rename")
    player.type("s")
    player.sit("Ann")
    assert player.read("Target") == name.replace("Orc", "Orcs")


def test_a_new_game_concerns_the_one_game_that_it_shows(tmp_path):
    player = seated(tmp_path, "Agility", knight(Destiny_Points=1), witch("Bo"))
    player.set(Spend_Destiny="Extra bonus die")
    player.roll()
    player.menu("New game")
    assert player.sees("SIFRP")
    player.new_game({"Playing": "Binomial d8"})
    assert player.sheet("Destiny spent") == ["1"]
    player.new_game()
    assert player.sheet("Destiny spent") == ["0"]
    player.sit("Bo")
    assert player.sheet("Resolve") == ["3"]


def test_the_list_has_the_cast_first_and_then_those_of_its_game(tmp_path):
    others = witch("Abe"), knight("Bear", gm=True), knight("Orc", gm=True)
    player = seated(tmp_path, "Sword", knight("Zed"), *others)
    player.start_scene("Fight", Orc=1)
    player.menu("Dice and characters")
    assert player.labels()[:5] == ["Zed", "Orc 1", "Bear", "Orc", "Abe"]


def test_sifrp_ranks_go_up_to_ten(tmp_path):
    player = seated(tmp_path, "Status", knight())
    edit(player, Status=10)
    player.roll("6" * 10)
    assert player.sees_total(60)
    with pytest.raises(RuleError, match="Status must be a whole number from 1 to 10"):
        knight(Status=11)


def test_a_repeated_test_leaves_the_armor_that_was_typed_since(tmp_path):
    player = seated(tmp_path, "Awareness", knight())
    player.roll()
    player.take("Sword")
    player.set(Their_Armor=3)
    player.roll()
    repeat(player, back=1)
    player.take("Sword")
    assert player.read("Their Armor") == "3"


def test_a_repeated_spell_keeps_its_difficulty_when_its_target_has_gone(tmp_path):
    player = seated(tmp_path, "Magic", witch(), witch("Orc", gm=True))
    player.aim("Orc")
    player.set(Difficulty=2)
    player.roll()
    player.call("remove_character", id=2)
    repeat(player)
    assert player.read("Difficulty") == "2"
