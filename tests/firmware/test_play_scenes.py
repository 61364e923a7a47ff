"""Scenes, as run by a GM who changes their mind."""

from contextlib import suppress

import pytest

from pocketdice.rules import d8, sifrp
from tests.support.entries import fields
from tests.support.littlefs import LittleFiles, PowerCut
from tests.support.player import Player, character

ARMED = {"Fighting": 3, "Base Damage": 3, "Destiny Points": 1}  # Combat Defense 6, Health 6


def gathered(root, files=None):
    cast = [character(sifrp, name, ARMED, gm=name == "Orc") for name in ("Ann", "Bo", "Orc")]
    player = Player(root, *cast, files=files)
    player.sit("Ann")
    player.start_scene("Fight", Orc=2)
    return player


def fighting(root, files=None):
    """It is Ann's turn, before Orc 1, Bo and Orc 2."""
    player = gathered(root, files)
    player.initiative("66 33 55 11")
    return player


@pytest.fixture
def gm(tmp_path):
    return fighting(tmp_path)


def holder(gm):
    gm.home()
    return gm.words().split(" / ")[0].split(" vs ")[0]


def turns(gm, count):
    names = []
    for _ in range(count):
        gm.next_turn()
        names.append(holder(gm))
    return names


def order(gm):
    gm.menu("Scene", "Turn order")
    return gm.labels()


def round_of(gm):
    return gm.log("scene")[-1].round


def toggle(gm, name):
    gm.menu("Scene", "Who is in it", name)
    if gm.on == "Hold":
        gm.confirm()


def strike(gm, target, faces, **chosen):
    gm.aim(target)
    gm.roll(faces)
    gm.apply(**chosen)


def end(gm):
    gm.menu("Scene", "End the fight")
    gm.confirm()


def test_turns_go_round_and_are_counted(gm):
    assert turns(gm, 4) == ["Orc 1", "Bo", "Orc 2", "Ann"]
    gm.pick("Roll")
    assert gm.counts(Round=2)


def test_a_tie_goes_to_the_rank_and_then_the_specialty(tmp_path):
    gm = Player(
        tmp_path,
        character(sifrp, "Ann"),
        character(sifrp, "Bo", specialties={"Agility: Quickness": 2}),
        character(sifrp, "Cy", {"Agility": 3}),
    )
    gm.start_scene("Fight")
    gm.initiative("33 3311 222")
    assert order(gm) == ["Cy", "Bo", "Ann"]


def test_a_tie_between_copies_is_settled_by_lot(tmp_path):
    gm = gathered(tmp_path)
    gm.initiative()
    firsts = set()
    for _ in range(120):
        gm.menu("Scene", "New initiative for all")
        gm.confirm()
        totals = {name: gm.read(name).split()[-1] for name in gm.labels() if "Orc" in name}
        if len(set(totals.values())) == 1:
            firsts.add(next(iter(totals)))
    assert firsts == {"Orc 1", "Orc 2"}


def test_initiative_takes_wounds_and_nothing_from_the_set_up(tmp_path):
    gm = gathered(tmp_path)
    gm.take_hit("Take damage", Wound="Yes")
    gm.take("Agility")
    gm.set(Modifier="+5", Spend_Destiny="Extra bonus die")
    gm.initiative("65 43 11 21")
    assert [entry.total for entry in gm.log("roll")] == [6, 7, 2, 3]


def test_copies_have_their_own_health_and_leave_the_sheet_alone(gm):
    strike(gm, "Orc 2", "222")
    assert gm.party() == {"Ann": "6/6", "Bo": "6/6", "Orc 1": "6/6", "Orc 2": "3/6"}
    end(gm)
    assert gm.party() == {"Ann": "6/6", "Bo": "6/6", "Orc": "6/6"}


def test_the_next_scenes_copies_are_fresh_and_nobodys_target(gm):
    strike(gm, "Orc 1", "222", Wound="Yes")
    gm.next_turn()
    gm.take("Will")
    end(gm)
    gm.start_scene("Fight", Orc=1)
    gm.sit("Orc 1")
    assert gm.read("Roll") == "Fighting" and gm.sheet("Wounds") == ["0"]
    gm.sit("Ann")
    assert gm.read("Target") == "no target"


def test_a_target_who_is_not_in_the_scene_is_not_struck_in_place_of_their_copy(gm):
    end(gm)
    gm.aim("Orc")
    gm.start_scene("Fight", Orc=2)
    gm.initiative("66 33 55 11")
    assert holder(gm) == "Ann" and gm.read("Target") == "no target"


def test_the_defeated_are_skipped_until_they_are_healed(gm):
    strike(gm, "Orc 1", "666")
    assert turns(gm, 3) == ["Bo", "Orc 2", "Ann"]
    gm.sit("Orc 1")
    gm.menu("Sheet")
    gm.set(Health="1/6")
    assert turns(gm, 2) == ["Ann", "Orc 1"] and round_of(gm) == 2  # Ann had yet to roll


def test_rounds_are_counted_when_the_first_in_the_order_is_defeated(gm):
    gm.next_turn()
    strike(gm, "Ann", "666")
    assert turns(gm, 3) == ["Bo", "Orc 2", "Orc 1"] and round_of(gm) == 2


def test_a_turn_is_not_passed_over_a_blow_by_a_slip(gm):
    gm.aim("Orc 1")
    gm.roll("222")
    gm.press("down")
    assert gm.sees("A blow is waiting", "apply", "decline")
    gm.press("down b")
    assert gm.sees("HIT") and holder(gm) == "Ann"


def test_undo_goes_back_through_turns_and_blows(gm):
    strike(gm, "Orc 1", "666")
    turns(gm, 3)
    for name in "Orc 2", "Bo", "Ann":
        gm.undo()
        assert holder(gm) == name and round_of(gm) == 1
    gm.undo()
    assert gm.party()["Orc 1"] == "6/6" and turns(gm, 1) == ["Orc 1"]


def test_someone_who_joins_with_the_lowest_initiative_goes_last(gm):
    toggle(gm, "Orc")
    gm.menu("Next turn")
    gm.roll("11")
    gm.press("a")
    assert [holder(gm), *turns(gm, 4)] == ["Orc 1", "Bo", "Orc 2", "Orc", "Ann"]


@pytest.mark.parametrize(
    ("before", "name", "after"),
    [
        (0, "Ann", ["Orc 1", "Bo"]),
        (1, "Orc 1", ["Bo", "Orc 2"]),
        (2, "Ann", ["Bo", "Orc 2"]),
        (0, "Orc 1", ["Ann", "Bo"]),
    ],
)
def test_the_turn_goes_on_from_someone_who_leaves(gm, before, name, after):
    turns(gm, before)
    toggle(gm, name)
    assert [holder(gm), *turns(gm, 1)] == after and round_of(gm) == 1


def test_someone_who_left_is_no_longer_struck_in_the_scene(gm):
    gm.aim("Orc 1")
    gm.next_turn()
    toggle(gm, "Orc 1")
    gm.sit("Ann")
    assert gm.read("Target") == "no target"


def test_someone_who_left_recovers_with_the_rest(gm):
    strike(gm, "Bo", "222")
    toggle(gm, "Bo")
    gm.power_cut()
    end(gm)
    assert gm.party()["Bo"] == "6/6"


def test_a_new_copy_does_not_take_the_number_of_one_who_left(gm):
    toggle(gm, "Orc 1")
    gm.menu("Scene", "Add foes", "Orc")
    assert order(gm) == ["Ann", "Bo", "Orc 2", "Orc 3"]


def test_a_move_holds_for_later_rounds(gm):
    order(gm)
    gm.pick("Orc 2")
    gm.press("left left")
    gm.power_cut()
    assert turns(gm, 5) == ["Orc 2", "Orc 1", "Bo", "Ann", "Orc 2"]


def test_someone_who_waits_lets_the_next_go_first(gm):
    order(gm)
    gm.pick("Ann")
    gm.press("right")
    assert holder(gm) == "Orc 1" and turns(gm, 2) == ["Ann", "Bo"] and round_of(gm) == 1


def test_a_move_there_and_back_changes_nothing(gm):
    order(gm)
    gm.pick("Ann")
    gm.press("right left")
    assert order(gm) == ["Ann", "Orc 1", "Bo", "Orc 2"]
    assert holder(gm) == "Ann" and turns(gm, 1) == ["Orc 1"]


def test_ending_asks_first_and_heals_only_what_the_rules_say(gm):
    gm.take_hit("Take damage", Damage=5, New_injuries=1)
    gm.take_hit("Take influence", Influence=3, New_frustration=1)
    gm.menu("Scene", "End the fight")
    gm.press("b")
    assert gm.sheet("Health") == ["3/6"]
    end(gm)
    assert gm.sheet("Health", "Injuries", "Composure", "Frustration") == ["6/6", "1", "5/6", "1"]


def test_a_scene_of_twelve_survives_power_off(tmp_path):
    gm = gathered(tmp_path)
    gm.menu("Scene", "Add foes")
    gm.pick("Orc")
    gm.press("a*8")
    gm.initiative()
    names = order(gm)
    for name in names[1:]:
        gm.next_turn()
        gm.take_hit("Take damage", Damage=1)
        gm.aim(names[0])
        gm.press("wait:2500")
        gm.power_cut()
        assert holder(gm) == name
    assert len(names) == 12 and order(gm) == names and turns(gm, 1) == names[:1]
    for name in names[1:]:
        assert turns(gm, 1) == [name] and gm.read("Target") == names[0] and gm.counts(Health=5)
    assert round_of(gm) == 2


def test_a_restart_after_someone_joins_leaves_the_device_with_whoever_held_it(gm):
    gm.sit("Bo")
    gm.roll()
    toggle(gm, "Orc")
    gm.press("wait:2500")
    gm.power_cut()
    assert holder(gm) == "Bo"


def test_initiative_in_mid_fight_asks_first_and_begins_the_next_round(gm):
    gm.menu("Scene", "New initiative for all")
    gm.press("a")
    assert len(gm.log("roll")) == 4
    gm.load("11 22 66 33")
    gm.confirm()
    gm.press("a")
    assert holder(gm) == "Bo" and round_of(gm) == 2


def test_a_copy_starts_with_the_roll_that_its_sheet_was_left_on(gm):
    gm.sit("Orc")
    gm.take("Marksmanship")
    gm.menu("Scene", "Add foes", "Orc")
    gm.sit("Orc 3")
    assert gm.read("Roll") == "Marksmanship"


def test_a_full_scene_and_an_empty_one_are_refused_in_words(gm):
    gm.menu("Scene", "Add foes")
    gm.pick("Orc")
    gm.press("a*13")
    assert gm.sees("16") and len(order(gm)) == 16
    end(gm)
    gm.start_scene("Fight", "Bo")
    toggle(gm, "Ann")
    assert gm.sees("Someone must stay")


@pytest.mark.parametrize(
    ("number", "left"), [(1, ["Bo", "Orc 2", "Orc 1"]), (3, ["Ann", "Bo", "Ann"])]
)
def test_a_character_who_is_removed_leaves_the_scene_with_their_copies(gm, number, left):
    strike(gm, "Orc 1", "222")
    gm.next_turn()
    gm.aim("Ann")
    gm.call("remove_character", id=number)
    assert turns(gm, 3) == left  # Orc 1's turn passes to Bo as he goes
    gm.power_cut()
    assert set(gm.party()) == set(left)


def test_a_newcomer_inherits_nothing_from_a_removed_character(gm):
    gm.aim("Bo")
    gm.next_turn()
    end(gm)
    gm.call("remove_character", id=2)
    gm.call("put_character", sheet=character(sifrp, "Cy"))
    gm.sit("Ann")
    assert gm.read("Target") == "no target"


def test_a_push_in_mid_scene_reaches_the_copies_and_keeps_their_harm(gm):
    strike(gm, "Orc 1", "222")
    gm.call("put_character", sheet=character(sifrp, "Orc", ARMED | {"Endurance": 4}, gm=True))
    gm.call("put_character", sheet=character(sifrp, "Cy"))
    assert gm.party() == {"Ann": "6/6", "Bo": "6/6", "Orc 1": "9/12", "Orc 2": "12/12"}
    assert turns(gm, 4) == ["Orc 1", "Bo", "Orc 2", "Ann"]


def test_the_log_says_who_was_the_gms_and_in_which_round(gm):
    turns(gm, 4)
    strike(gm, "Orc 2", "222")
    roll, blow = gm.log()[-2:]
    assert (roll.who.gm, roll.target.name, roll.target.gm, roll.round) == (False, "Orc 2", True, 2)
    assert (blow.who.gm, blow.dealer.name, blow.dealer.gm, blow.scene) == (True, "Ann", False, 1)


def test_in_d8_the_table_picks_and_sees_who_has_acted(tmp_path):
    gm = Player(tmp_path, *[character(d8, name) for name in ("Ann", "Bo", "Cy")])
    gm.start_scene("Fight")
    gm.next_turn("Cy")
    gm.next_turn("Ann")
    gm.power_cut()
    gm.menu("Next turn")
    assert [gm.read(name)[:6] for name in ("Cy", "Ann", "Bo")] == ["acted ", "acting", ""]
    gm.next_turn("Bo")
    gm.next_turn("Ann")
    gm.menu("Next turn")
    assert [gm.read(name) for name in ("Cy", "Ann", "Bo")] == ["", "acting", ""]
    assert gm.sees("Round 2:") and not gm.log("roll")


# Each leaves the device one A short of the step that is to be cut.


def a_blow(gm):
    gm.initiative("66 33 55 11")
    gm.aim("Orc 1")
    gm.roll("222")
    gm.press("a up")


def a_fix(gm):
    a_blow(gm)
    gm.press("a right")
    gm.set(Burn_Destiny="Add five")


def an_undone_fix(gm):
    a_fix(gm)
    gm.press("a a left")


def an_undone_roll(gm):
    a_blow(gm)
    gm.press("a left")


def a_turn(gm):
    a_blow(gm)
    gm.press("a")
    gm.menu()


def initiative(gm):
    gm.menu()


def the_end(gm):
    a_blow(gm)
    gm.press("a wait:400")
    strike(gm, "Bo", "222")
    gm.menu("Scene", "End the fight")


def state(gm):
    """The log without its times, everyone's counters, the holder and the scene."""
    log = [fields(entry) | {"seconds": 0} for entry in gm.log()]
    counters = [gm.call("character", id=number).get("tracks") for number in (1, 2, 103, 203)]
    held = holder(gm)
    gm.menu("Scene")
    gm.choose(*{"Turn order"} & set(gm.labels()))
    return log, counters, held, gm.words()


@pytest.mark.parametrize(
    "step", [a_blow, a_fix, an_undone_fix, an_undone_roll, a_turn, initiative, the_end]
)
def test_a_power_cut_takes_all_of_a_step_or_none(tmp_path, step):
    def cut_at(operation, torn=None):
        files = LittleFiles(blocks=96)
        gm = gathered(tmp_path, files)
        step(gm)
        gm.press("wait:2500")
        files.flash.cut_at(operation, torn)
        with suppress(PowerCut):
            gm.press("a:1100 wait:2500" if gm.on == "Hold" else "a wait:2500")
        gm.power_cut(files.reboot())
        return files.flash.dead, state(gm)

    none, whole = cut_at(0)[1], cut_at(10_000)[1]
    assert none[0] != whole[0] and none[1:] != whole[1:]
    for operation in range(1000):
        cut, found = cut_at(operation, operation)
        assert found in (none, whole), operation
        if not cut:
            break
    assert found == whole and operation > 0


def duel(root):
    """Ann has hit Bo, whose Defense is 6, and the blow is waiting."""
    stats = {"Base Damage": 2, "Fighting": 3, "Endurance": 3}
    player = Player(root, *(character(sifrp, name, stats) for name in ("Ann", "Bo", "Cy")))
    player.sit("Ann")
    player.start_scene("Fight")
    player.initiative("66 55 44")
    player.take("Fighting")
    player.aim("Bo")
    player.roll("432")
    return player


def test_a_fix_to_a_miss_and_back_books_nothing_unasked(tmp_path):
    player = duel(tmp_path)
    player.apply(Wound="Yes")
    assert player.counts(Wounds=0) and player.sees("0 to 1")
    player.fix(Their_Defense=12)
    player.fix(Their_Defense=6)
    assert player.sees("apply") and not any(player.app.table.character(2).counters)
    player.undo()
    player.undo()
    assert player.app.table.character(2).counters[:4] == [0, 0, 0, 1]


def test_rolling_an_earlier_result_again_uses_the_numbers_that_it_shows(tmp_path):
    player = duel(tmp_path)
    player.apply()
    player.set(Their_Defense=15)
    player.roll("111")
    player.undo()
    player.roll("111")
    assert player.log("roll")[-1].setup["vs"] == 6


def test_the_menu_offers_a_waiting_blow_before_the_next_turn(tmp_path):
    player = duel(tmp_path)
    player.press("b b a")
    assert player.sees("A blow is waiting", "apply", "decline")


def test_a_turn_given_out_of_order_costs_nobody_theirs(tmp_path):
    player = duel(tmp_path)
    player.apply()
    player.menu("Scene", "Turn order", "Cy")
    player.next_turn()
    assert (player.app.table.seat.character.name, player.app.table.scene.round) == ("Bo", 1)


def test_a_held_key_removes_no_copy_and_a_copy_never_aims_at_itself(tmp_path):
    player = Player(tmp_path, character(sifrp, "Orc", {"Base Damage": 2}, gm=True))
    player.sit("Orc")
    player.start_scene("Fight", Orc=2)
    player.take("Fighting")
    player.aim("Orc 1")
    player.sit("Orc 1")
    assert player.sees("Fighting") and player.read("Target") == "no target"
    player.menu("Scene", "Who is in it")
    player.pick("Orc 1")
    player.press("right:1200 b")
    assert player.app.table.scene.order == [1, 101, 201]


def test_a_targets_pool_returns_after_their_real_dice_have_stood_in(tmp_path):
    player = Player(tmp_path, character(d8, "Ox"), character(d8, "Troll", gm=True))
    player.sit("Ox")
    player.set(Kind_of_roll="Attack")
    player.aim("Troll")
    player.set(They_rolled=2)
    player.roll("1")
    player.roll("1 21")
    player.fix(Cover="Yes", faces="10")
    assert player.log()[-1].throws == [[1], [2, 1, 1, 0]]


def test_the_last_roll_is_rolled_again_at_its_targets_edited_sheet(tmp_path):
    player = duel(tmp_path)
    player.apply()
    player.home()
    player.app.table.put(2, character(sifrp, "Bo", {"Agility": 5}))
    player.menu("Last roll")
    player.roll("111")
    assert player.log("roll")[-1].setup["vs"] == 9
