"""Cover, flaws and favourites stay with a character, and spells and healing reach anyone."""

import pytest

from pocketdice.rules import d8
from pocketdice_host.characters import reading
from tests.support.duels import duel, knight, last, witch
from tests.support.player import Player, seated


def covered(root, make, cover):
    """Ann has taken cover from Orc 1 and Orc 2."""
    player = Player(root, make(), make("Orc", gm=True))
    player.sit("Ann")
    player.start_scene("Fight", Orc=2)
    player.menu("Cover")
    player.set(Cover=cover)
    player.home()
    return player


def attack_ann(player, name):
    player.sit(name)
    player.aim("Ann")


@pytest.mark.parametrize(
    ("make", "cover", "label", "with_it", "without"),
    [
        (knight, "+2", "Their Defense", "8", "6"),
        (knight, "-2", "Their Defense", "4", "6"),
        (witch, "Yes", "Cover", "Yes", "No"),
    ],
)
def test_cover_counts_for_every_attacker_until_the_scene_ends(
    tmp_path, make, cover, label, with_it, without
):
    player = covered(tmp_path, make, cover)
    player.power_cut()
    for name in "Orc 1", "Orc 2":
        attack_ann(player, name)
        assert player.read(label) == with_it
    player.menu("Party")
    assert ("COVER " + cover).removesuffix(" Yes") in player.words().upper()
    player.menu("Scene", "End the fight")
    player.confirm()
    attack_ann(player, "Orc")
    assert player.read(label) == without


def test_d8_cover_is_two_dice_whoever_rolls_and_whoever_sets_it(tmp_path):
    player = covered(tmp_path, witch, "Yes")
    player.take("Defense")
    assert player.sees("Pool 6")
    attack_ann(player, "Orc 1")
    player.set(Cover="No")
    player.set(Cover="Yes")
    player.roll()
    assert d8.foe_pool(last(player).setup) == 6


def test_a_flaw_is_a_penalty_die_on_every_test_of_its_ability(tmp_path):
    file = """
        name = "Ann"
        system = "sifrp"
        [specialties]
        "Agility: Dodge" = 1
        [flaws]
        Agility = 1
    """
    player = seated(tmp_path, "Agility", reading.parse(file, "ann.toml").sheet)
    assert player.sees("2D-1D") and player.counts(Passive=8)
    assert player.sheet("Combat Defense") == ["6"]
    for what, faces, total in ("Agility: Dodge", "543", 5), ("Will", "54", 9):
        player.take(what)
        player.roll(faces)
        assert player.sees_total(total)
    player.start_scene("Fight")
    player.initiative("54")
    assert last(player).total == 5


def test_a_d8_defence_meets_the_attackers_favourite(tmp_path):
    player = seated(tmp_path, "Defense", witch(), witch("Orc", True, Might=5, Skilled_Bonus=2))
    player.aim("Orc")
    assert (player.read("They use"), player.read("Their pool")) == ("Maul", "7")
    player.set(They_use="Might")
    assert player.read("Their pool") == "5"


def cast(root, faces="31"):
    """Ann has rolled Mend at DR 2. Bo has lost 3 Health, and has 3 Resolve."""
    player = seated(root, "Might", witch("Bo"), witch(), witch("Orc", gm=True))
    player.new_game()
    player.take_hit("Take damage", Damage=3)
    player.sit("Ann")
    player.take("Mend")
    player.roll(faces)
    return player


def use(player, name, **values):
    player.press("up")
    player.set(Whom=name, **values)
    player.press("a")


def test_a_spell_heals_by_its_extra_successes_and_is_logged_and_undone(tmp_path):
    player = cast(tmp_path)
    use(player, "Bo")
    (heal,) = player.log("heal")
    assert (heal.dealer.name, heal.who.name, heal.amount, heal.roll) == ("Ann", "Bo", 2, 1)
    assert player.party()["Bo"] == "8/9"
    player.undo()
    assert player.party()["Bo"] == "6/9"


def test_healing_stops_at_full_health(tmp_path):
    player = cast(tmp_path)
    use(player, "Bo", Amount=7)
    assert player.party()["Bo"] == "9/9"


def test_a_spells_harm_is_final_and_resolve_cancels_it(tmp_path):
    player = cast(tmp_path)
    use(player, "Orc")
    use(player, "Bo", Effect="Harm", Amount=4, Spend_Resolve=3)
    assert player.party() == {"Ann": "9/9", "Bo": "5/9", "Orc": "7/9"}
    player.sit("Bo")
    assert player.sheet("Resolve") == ["0"]


def test_a_spell_never_waits_and_a_failed_one_cannot_be_used(tmp_path):
    player = cast(tmp_path)
    player.roll("10")
    assert len(player.log("roll")) == 2
    player.press("up")
    assert player.on == "Setup"


def test_healing_is_taken_back_when_a_fix_makes_its_roll_fail(tmp_path):
    player = cast(tmp_path)
    use(player, "Bo")
    player.fix(Difficulty=5)
    assert player.party()["Bo"] == "6/9"
    player.undo()
    assert player.party() == {"Ann": "9/9", "Bo": "8/9", "Orc": "9/9"}


@pytest.mark.parametrize(
    ("effect", "after"),
    [
        ("Heal", ["8/9", "2", "2"]),
        ("Heal injuries", ["6/9", "0", "2"]),
        ("Heal wounds", ["6/9", "2", "0"]),
    ],
)
def test_a_healing_test_starts_at_its_degrees(tmp_path, effect, after):
    player = seated(tmp_path, "Will", knight("Bo", Endurance=3), knight())
    player.menu("Sheet")
    player.set(Health="6/9", Injuries=2, Wounds=2)
    player.sit("Ann")
    player.take("Healing")
    player.set(Difficulty=6)
    player.roll("65")
    use(player, "Bo", Effect=effect)
    player.sit("Bo")
    assert player.sheet("Health", "Injuries", "Wounds") == after


@pytest.mark.parametrize(
    ("keys", "opposed"),
    [("difficulty = 2", False), ('opponent = "none"', False), ("", True)],
)
def test_a_files_spell_says_whether_it_is_opposed(tmp_path, keys, opposed):
    file = f"""
        name = "Ann"
        system = "d8"
        [[favourites]]
        name = "Maul"
        roll = "Might"
        action = "Attack"
        [[favourites]]
        name = "Charm"
        roll = "Will"
        action = "Spell"
        {keys}
    """
    player = duel(tmp_path, reading.parse(file, "ann.toml").sheet, witch("Orc", gm=True))
    player.take("Charm")
    player.roll()
    assert bool(last(player).throws[1]) == opposed


@pytest.mark.parametrize("target", ["no target", "Orc"])
def test_a_saved_spell_remembers_whether_it_was_opposed(tmp_path, target):
    player = seated(tmp_path, "Magic", witch(), witch("Orc", gm=True))
    player.aim(target)
    player.set(Difficulty=2)
    player.menu("Save as favourite")
    player.type("Hex")
    player.take("Maul")
    player.aim("Orc")
    player.take("Hex")
    assert player.read("Target") == target


@pytest.mark.parametrize(
    ("mix", "dice"), [("All three", "21"), ("No green", "221"), ("Yellow only", "11111")]
)
def test_the_mix_of_colours_is_one_setting(tmp_path, mix, dice):
    player = seated(tmp_path, "Might", witch(Might=5))
    assert not {"Green dice", "Blue dice", "Disadvantage"} & set(player.labels())
    player.menu("Settings")
    player.set({"d8 colours": mix})
    player.home()
    player.roll(dice)
    assert player.sees_total(sum(map(int, dice)))


def test_advantage_and_disadvantage_are_one_field(tmp_path):
    player = seated(tmp_path, "Might", witch())
    for value, size in ("Advantage", 5), ("Disadvantage", 1), ("Both", 3), ("None", 3):
        player.set(Advantage=value)
        assert player.sees(f"Pool {size}")


def test_a_file_with_colours_and_disadvantage_still_rolls_them(tmp_path):
    file = """
        name = "Ann"
        system = "d8"
        [[favourites]]
        name = "Heave"
        roll = "Might"
        modifier = 4
        disadvantage = true
        greens = 0
        blues = 1
    """
    player = seated(tmp_path, "Heave", reading.parse(file, "ann.toml").sheet)
    assert player.read("Advantage") == "Disadvantage"
    player.roll("211")
    assert player.sees_total(4)


def test_destiny_is_offered_only_to_someone_who_has_a_point(tmp_path):
    def offered():
        return any("Destiny" in label for label in player.labels())

    player = seated(tmp_path, "Will", knight(Destiny_Points=1), knight("Bo"))
    assert offered()
    player.set(Spend_Destiny="Extra bonus die")
    player.roll()
    player.home()
    assert not offered()
    player.sit("Bo")
    assert not offered()
    player.roll()
    player.press("right")
    assert player.on == "Fix" and not offered()
