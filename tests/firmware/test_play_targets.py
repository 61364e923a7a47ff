"""Aiming at another character, booking the blow, and changing one's mind afterwards."""

import pytest

from pocketdice.rules import d8, sifrp
from tests.support.player import Player, character

ANN = {"Fighting": 3, "Base Damage": 4, "Destiny Points": 2, "Persuasion": 3, "Will": 3}
# Combat Defense 3+2+3+1-2 = 7, Intrigue Defense 7, Health 9 and Composure 6.
ORC = {"Agility": 3, "Awareness": 3, "Endurance": 3, "Disposition": 2, "Base Damage": 3}
ORC |= {"Armor Rating": 2, "Armor Penalty": 2, "Shield Bonus": 1}


@pytest.fixture
def ann(tmp_path):
    player = Player(
        tmp_path,
        character(sifrp, "Ann", ANN, specialties={"Persuasion: Convince": 1}),
        character(sifrp, "Orc", ORC, specialties={"Awareness: Notice": 2}, gm=True),
        character(sifrp, "Rat", {"Combat Defense Bonus": -2, "Health Bonus": -3}, gm=True),
    )
    player.sit("Ann")
    player.take("Fighting")
    player.aim("Orc")
    return player


@pytest.fixture
def ox(tmp_path):
    """Against Bo, who has Defense 5, Health 10 and 3 Resolve."""
    bo = character(d8, "Bo", {"Might": 4, "Will": 3, "Armor": 1})
    player = Player(tmp_path, character(d8, "Ox", {"Might": 6, "Magic User": 1}), bo)
    player.new_game()
    player.sit("Ox")
    player.set(Kind_of_roll="Attack")
    player.aim("Bo")
    return player


def reads(player, *labels):
    return [player.read(label) for label in labels]


def sheet_of(player, name, *labels):
    player.sit(name)
    return player.sheet(*labels)


def test_a_targets_numbers_come_from_their_sheet(ann):
    assert reads(ann, "Their Defense", "Their Armor") == ["7", "2"]
    ann.aim("Rat")
    assert reads(ann, "Their Defense", "Their Armor") == ["4", "0"]
    ann.take("Persuasion: Convince")
    ann.aim("Orc")
    assert reads(ann, "Their Defense", "Their Disposition") == ["7", "Friendly"]
    ann.take("Stealth")
    ann.set(Kind_of_roll="Against passive")
    assert reads(ann, "They use", "Their passive") == ["Notice", "14"]
    ann.set(They_use="Agility")
    assert ann.read("Their passive") == "10"  # 12, less the armor penalty


def test_a_competitor_rolls_in_their_present_state(ann):
    ann.roll("666")
    ann.apply(Wound="Yes")
    ann.roll("331")
    ann.apply(New_injuries=1)
    ann.take("Agility")
    ann.set(Kind_of_roll="Competition")
    assert reads(ann, "Their dice", "Their penalty", "Their modifier") == ["3", "1", "-3"]
    ann.roll("44 651")
    assert ann.sees("TIE", "against 8")


def test_cover_lasts_until_the_target_changes_and_harms_no_sheet(ann):
    ann.set(Their_Defense=12)
    ann.roll("551")
    assert ann.sees("MISS")
    ann.power_cut()
    assert reads(ann, "Target", "Their Defense") == ["Orc", "12"]
    ann.aim("Rat")
    ann.aim("Orc")
    assert ann.read("Their Defense") == "7"


@pytest.mark.parametrize(("door", "presses"), [("Last roll", ""), ("History", "a right")])
def test_a_roll_that_is_repeated_keeps_the_cover_that_it_was_made_against(ann, door, presses):
    ann.set(Their_Defense=12)
    ann.roll("111")
    ann.set(Modifier="+1")
    ann.menu(door)
    ann.press(presses)
    ann.roll("551")
    assert ann.sees("MISS", "3D vs 12")


def test_a_targets_numbers_do_not_stay_when_the_target_goes(ann):
    ann.aim("no target")
    assert reads(ann, "Their Defense", "Their Armor") == ["None", "0"]
    ann.aim("Orc")
    ann.take("Will")
    ann.roll("111")
    assert (ann.log()[-1].target.id, ann.log()[-1].success) == (0, None)


def test_the_odds_give_the_chance_to_hit_the_usual_damage_and_the_chance_to_defeat(ann):
    # Of 216 throws, 115 deal 2 (7 to 11), 77 deal 6 (12 to 16) and 4 deal 10.
    assert ann.counts(Hit=91, KO=2) and "~2" in ann.words()
    ann.roll("552")
    ann.apply()
    ann.home()
    assert ann.counts(Hit=91, KO=38)  # 3 Health is left


def test_the_result_offers_the_blow_and_the_victim_chooses(ann):
    ann.roll("552")
    assert ann.sees("Ann", "Orc", "HIT", "6 damage", "2 degrees", "apply")
    ann.press("a")
    assert "Orc takes 6 damage" in ann.words() and ann.counts(Health=3)
    ann.set(New_injuries=1)
    assert ann.counts(Health=6, Injuries=1)
    ann.press("b")
    assert not ann.log("blow")
    ann.apply(New_injuries=2)
    assert sheet_of(ann, "Orc", "Health", "Injuries") == ["9/9", "2"]


def test_a_double_tap_on_the_victims_screen_rolls_nothing(ann):
    ann.roll("552")
    ann.press("a")
    ann.double_tap("a")
    assert len(ann.log("roll")) == len(ann.log("blow")) == 1


def test_a_blow_that_was_left_can_be_booked_from_the_last_roll_and_only_once(ann):
    ann.roll("552")
    ann.menu("Last roll")
    ann.apply()
    ann.menu("Last roll")
    ann.roll("111")
    assert ann.party()["Orc"] == "3/9"


def test_the_last_wound_kills(ann):
    ann.aim("Rat")
    for last in False, True:
        ann.roll("222")
        ann.press("a")
        ann.set(Wound="Yes")
        assert ann.sees("would kill") == last
        ann.press("a")
    ann.menu("Party")
    assert ann.sees("is defeated")


def test_a_fix_carries_through_to_both_sheets_and_so_does_its_undo(ann):
    ann.roll("431")
    ann.apply()
    ann.fix(Burn_Destiny="Add five")
    assert "Orc takes 6 damage" in ann.words()
    ann.set(New_injuries=1)
    ann.press("a")
    assert sheet_of(ann, "Orc", "Health", "Injuries") == ["6/9", "1"]
    assert sheet_of(ann, "Ann", "Destiny burned") == ["1"]
    ann.undo()
    ann.power_cut()
    assert sheet_of(ann, "Orc", "Health", "Injuries") == ["7/9", "0"]
    assert sheet_of(ann, "Ann", "Destiny burned") == ["0"]


def test_a_hit_fixed_into_a_miss_takes_back_the_wound_until_that_is_undone(ann):
    ann.roll("552")
    ann.apply(Wound="Yes")
    ann.fix(Their_Defense=13)
    assert ann.sees("MISS") and sheet_of(ann, "Orc", "Wounds") == ["0"]
    ann.undo()
    assert sheet_of(ann, "Orc", "Health", "Wounds") == ["9/9", "1"]


def test_a_miss_fixed_into_a_hit_is_offered_and_goes_with_the_fix(ann):
    ann.roll("321")
    ann.fix(Spend_Destiny="Extra bonus die", faces="6")
    ann.apply()
    assert ann.party()["Orc"] == "7/9"
    ann.undo()
    assert ann.party()["Orc"] == "9/9"
    assert ann.sheet("Destiny spent") == ["0"]


def test_a_miss_that_is_fixed_back_into_a_hit_lets_the_victim_choose_again(ann):
    ann.roll("552")
    ann.apply(Wound="Yes")
    ann.fix(Their_Defense=13)
    ann.fix(Their_Defense=7)
    ann.apply(New_injuries=1)
    assert sheet_of(ann, "Orc", "Health", "Injuries", "Wounds") == ["6/9", "1", "0"]


def test_undo_names_both_and_restores_both(ann):
    ann.set(Spend_Destiny="Extra bonus die")
    ann.roll("5521")
    ann.apply()
    ann.press("left")
    assert ann.sees("Ann's", "Orc:") and "3 to 9" in ann.words().replace(" / ", " ")
    ann.press("a")
    ann.power_cut()
    assert ann.party()["Orc"] == "9/9" and ann.sheet("Destiny spent") == ["0"]


def test_the_harm_alone_can_be_undone_and_booked_another_way(ann):
    ann.roll("552")
    ann.apply()
    ann.press("left down")
    ann.apply(Wound="Yes")
    assert len(ann.log("roll")) == 1
    assert sheet_of(ann, "Orc", "Health", "Wounds") == ["9/9", "1"]


def test_blows_are_undone_one_at_a_time_whoever_holds_the_device(ann):
    for faces in "331", "552":
        ann.roll(faces)
        ann.apply()
    ann.sit("Rat")
    for left in "7/9", "9/9":
        ann.undo()
        assert ann.party()["Orc"] == left


def test_the_defeated_are_passed_over_as_targets(ann):
    ann.roll("666")
    ann.apply()
    assert "Orc is defeated" in ann.words()
    ann.home()
    ann.pick("Target")
    met = set()
    for _ in range(4):
        ann.press("down")
        met.add(ann.read("Target"))
    assert met == {"Rat", "no target"}


def test_harm_that_is_called_out_is_taken_as_it_is_typed(ann):
    ann.sit("Orc")
    ann.take_hit("Take damage", Damage=5)
    ann.take_hit("Take influence", Influence=5, New_frustration=1)
    assert ann.sheet("Health", "Composure", "Frustration") == ["4/9", "3/6", "1"]


def test_a_pushed_sheet_changes_the_target_at_once(ann):
    ann.call("put_character", sheet=character(sifrp, "Orc", ORC | {"Armor Rating": 5}, gm=True))
    ann.home()
    assert ann.read("Their Armor") == "5"


@pytest.mark.parametrize("presses", ["", "a", "right", "left"])
def test_a_target_who_is_removed_in_mid_blow_takes_nothing(ann, presses):
    ann.roll("552")
    ann.press(presses)
    ann.call("remove_character", id=2)
    ann.press("a wait:500 a")
    assert not ann.log("blow") and not ann.log("roll")[-1].target.id


def test_counters_that_are_pushed_in_mid_blow_are_not_written_over(ann):
    ann.roll("331")
    ann.press("a")
    orc = character(sifrp, "Orc", ORC, gm=True)
    ann.call("put_character", sheet=orc, tracks=[0, 0, 0, 1, 0, 0, 0, 0])
    ann.press("a")
    assert sheet_of(ann, "Orc", "Wounds") == ["1"]


def test_a_d8_target_defends_with_their_pool_and_may_spend_resolve(ox):
    assert ox.read("Their pool") == "5"
    ox.set(Cover="Yes")
    ox.roll("33 110")
    ox.apply(Spend_Resolve=3)
    assert sheet_of(ox, "Bo", "Health", "Resolve") == ["9/10", "0"]
    ox.undo()
    assert sheet_of(ox, "Bo", "Health", "Resolve") == ["10/10", "3"]


@pytest.mark.parametrize(
    ("what", "kind", "pool"), [("Magic", "Spell", "3"), ("Might", "Oppose", "4")]
)
def test_a_d8_target_opposes_with_will_or_the_same_attribute(ox, what, kind, pool):
    ox.take(what)
    ox.set(Kind_of_roll=kind)
    assert reads(ox, "Target", "Their pool") == ["Bo", pool]


def test_a_d8_target_rolled_on_real_dice_takes_the_difference(ox):
    ox.set(They_rolled=2)
    ox.roll("32")
    ox.apply()
    ox.fix(They_rolled=5)
    assert sheet_of(ox, "Bo", "Health") == ["10/10"]
    assert sheet_of(ox, "Ox", "Resolve") == ["4"]
