"""A sheet gives the right pool, and nothing from one roll leaks into another."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from pocketdice.rules import d8, sifrp
from tests.support.player import Player, character

BLADES = "Fighting: Long Blades"
EDITOR = "Sheet", "Edit the sheet"


def seated(root, system=sifrp, stats=(), **parts):
    player = Player(root, character(system, "Ann", stats, **parts))
    player.sit("Ann")
    return player


@pytest.fixture
def knight(tmp_path):
    stats = {"Fighting": 4, "Base Damage": 4, "Agility": 3}
    return seated(tmp_path, sifrp, stats, specialties={BLADES: 2})


def save(player, name):
    player.menu("Save as favourite")
    player.type(name)


def test_the_armor_penalty_comes_off_agility_alone(tmp_path):
    ann = seated(tmp_path, sifrp, {"Agility": 3, "Armor Penalty": 5})
    assert ann.sees("3D-5", "Passive 7")
    ann.roll("654")
    assert ann.sees_total(10)
    ann.take("Athletics")
    ann.roll("65")
    assert ann.sees_total(11)


@pytest.mark.parametrize(
    ("what", "pool", "total"), [("Persuasion", "2D-6", 5), ("Deception", "2D+3", 14)]
)
def test_ones_own_disposition_counts_in_an_intrigue_only(tmp_path, what, pool, total):
    ann = seated(tmp_path, sifrp, {"Disposition": 7})
    ann.take(what)
    ann.roll("65")
    assert ann.sees_total(11)
    ann.set(Kind_of_roll="Intrigue")
    assert ann.sees(pool)
    ann.roll("65")
    assert ann.sees_total(total)


def test_a_specialty_adds_to_the_passive_result(tmp_path):
    ann = seated(tmp_path, sifrp, {"Awareness": 3}, specialties={"Awareness: Notice": 2})
    ann.take("Awareness: Notice")
    assert ann.sees("Passive 14")


@pytest.mark.parametrize(
    ("technique", "influence"),
    [
        ("Bargain", 3),
        ("Incite", 3),
        ("Charm", 4),
        ("Seduce", 4),
        ("Convince", 5),
        ("Intimidate", 5),
        ("Taunt", 6),
    ],
)
def test_a_technique_takes_its_influence_from_its_own_rank(tmp_path, technique, influence):
    ranks = {"Cunning": 3, "Persuasion": 4, "Will": 5, "Awareness": 6}
    ann = seated(tmp_path, sifrp, ranks, specialties={f"Persuasion: {technique}": 1})
    ann.take(f"Persuasion: {technique}")
    ann.set(Their_Defense=7, Their_Disposition="Affectionate")
    ann.roll("33331")
    assert ann.sees(f"{2 * influence - 1} influence")


def test_counters_stop_at_what_the_character_can_have(tmp_path):
    ann = seated(tmp_path, sifrp, {"Endurance": 3, "Destiny Points": 3})
    ann.menu("Sheet")
    ann.set(Destiny_burned=1)
    for label in "Frustration", "Fatigue", "Destiny spent", "Destiny burned":
        ann.pick(label)
        ann.press("right*9")
        assert ann.sees("the most allowed")
    assert ann.sheet("Frustration", "Fatigue") == ["2", "3"]
    assert ann.sheet("Destiny spent", "Destiny burned") == ["2", "1"]


def test_training_that_the_character_lacks_is_a_penalty_die(tmp_path):
    flail = {"name": "Flail", "roll": "Fighting", "inputs": {"bonus": -1}}
    ann = seated(tmp_path, sifrp, {"Fighting": 3}, favourites=[flail])
    assert ann.sees("3D-1D")
    ann.roll("654")
    assert ann.sees_total(11)


def test_the_four_bonuses(tmp_path):
    ann = seated(tmp_path)
    ann.menu(*EDITOR)
    ann.set(Health_Bonus=2, Composure_Bonus=-1, Combat_Defense_Bonus=-2, Intrigue_Defense_Bonus=3)
    derived = ann.sheet("Health", "Composure", "Combat Defense", "Intrigue Defense")
    assert derived == ["8/8", "5/5", "4", "9"]


def test_a_weapons_damage_follows_the_rank_and_may_pierce(tmp_path):
    pick = {"name": "Pick", "roll": "Fighting", "follows": {"base": "Athletics"}}
    pick["inputs"] = {"action": sifrp.ATTACK, "base": 1, "piercing": 2}
    ann = seated(tmp_path, favourites=[pick])
    ann.menu(*EDITOR)
    ann.set(Athletics=4)
    ann.home()
    ann.set(Their_Defense=7, Their_Armor=3)
    ann.roll("66")
    assert ann.sees("9 damage")  # 5x2, less 3-2


def test_a_favourite_rolls_what_was_saved(knight):
    knight.take(BLADES)
    save(knight, "longsword")
    knight.take(BLADES)
    knight.set(Penalty_dice=1)
    save(knight, "greatsword")
    for what, faces, total in (
        ("Longsword", "654321", 18),
        ("Greatsword", "654321", 15),
        ("Awareness", "65", 11),
    ):
        knight.take(what)
        knight.roll(faces)
        assert knight.sees_total(total)


def test_a_favourite_keeps_a_zero_that_the_sheet_would_fill(knight):
    knight.take(BLADES)
    knight.set(Bonus_dice=0, Damage=0)
    save(knight, "spar")
    knight.take("Will")
    knight.take("Spar")
    assert [knight.read("Bonus dice"), knight.read("Damage")] == ["0", "0"]


def test_a_spell_saved_with_no_difficulty_never_hurts_its_caster(tmp_path):
    ann = seated(tmp_path, d8, {"Magic User": 1})
    ann.take("Magic")
    save(ann, "light")
    ann.take("Might")
    ann.set(Difficulty=5)
    ann.take("Light")
    ann.roll("00")
    assert ann.sheet("Health") == ["9/9"]
    ann.take("Might")
    assert ann.read("Difficulty") == "5"


def test_a_favourite_does_not_bring_back_the_old_foe(knight):
    knight.take(BLADES)
    knight.set(Their_Defense=12, Their_Armor=5)
    save(knight, "sword")
    knight.take("Fighting")
    knight.set(Their_Defense=8, Their_Armor=0)
    knight.take("Sword")
    assert [knight.read("Their Defense"), knight.read("Their Armor")] == ["8", "0"]


def test_rolling_again_keeps_it_all_and_another_roll_keeps_only_the_difficulty(knight):
    knight.set(Difficulty=9, Modifier="-3")
    knight.roll("651")
    knight.fix(Reroll_1s=1, faces="2")
    knight.roll("651")  # the fix was for that roll alone
    assert knight.sees_total(9)
    knight.set(Reroll_1s=1)
    knight.roll("651 2")
    knight.roll("651 4")
    assert knight.sees_total(12)
    knight.set(Kind_of_roll="Competition")
    knight.take("Will")
    assert knight.sees("vs 9")
    knight.roll("61")
    assert knight.sees_total(7) and knight.sees("FAILURE")


def test_a_restart_keeps_every_characters_set_up(tmp_path):
    names = [f"Guest {number}" for number in range(1, 13)]
    player = Player(tmp_path, *[character(sifrp, name) for name in names])
    for number, name in enumerate(names, 1):
        player.sit(name)
        player.take("Will")
        player.set(Modifier="+1", Difficulty=3 * number)
    player.press("a")
    player.power_cut()
    assert player.sees("Guest 12", "2D+1")  # whose go is not over
    for number, name in enumerate(names, 1):
        player.sit(name)
        assert player.sees("Will", "2D") and player.read("Difficulty") == str(3 * number)


def test_removing_a_specialty_leaves_its_favourites_their_dice(knight):
    knight.take(BLADES)
    save(knight, "sword")
    knight.menu(*EDITOR)
    knight.choose(BLADES)
    knight.confirm()
    assert BLADES not in knight.labels()
    knight.home()
    assert knight.sees("Sword", "4D+2B")


@pytest.mark.parametrize("keys", [["longblades"], ["long ble", "accent", "des"], ["long blades"]])
def test_the_editor_refuses_a_name_that_a_file_could_not_tell_apart(tmp_path, keys):
    ann = seated(tmp_path, specialties={"Fighting: Long blades": 1, "Fighting: Long bledes": 1})
    ann.menu(*EDITOR, "Add a specialty", "Fighting")
    ann.type(*keys)
    assert ann.sees("taken")
    assert len(ann.call("character", id=1)["sheet"]["specialties"]) == 2


# Whatever was pressed before


def casts():
    sword = {"name": "Sword", "roll": BLADES, "inputs": {"penalty": 1, "piercing": 1}}
    climb = {"name": "Climb", "roll": "Athletics", "inputs": {"vs": 9, "modifier": 1}}
    knight = {"Fighting": 4, "Base Damage": 4, "Armor Penalty": 2, "Disposition": 6}
    specialties = {BLADES: 2, "Persuasion: Taunt": 1}
    bolt = {"name": "Bolt", "roll": "Magic", "inputs": {"vs": None, "skilled": 1}}
    bow = {"name": "Bow", "roll": "Agility", "inputs": {"action": d8.ATTACK}}
    return {
        "sifrp": (
            character(sifrp, "Ann", knight, specialties=specialties, favourites=[sword, climb]),
            character(sifrp, "Orc", {"Armor Rating": 99, "Disposition": 7}, gm=True),
        ),
        "d8": (
            character(d8, "Ann", {"Magic User": 1, "Skilled Bonus": 2}, favourites=[bolt, bow]),
            character(d8, "Orc", {"Will": 4}, gm=True),
        ),
    }


CHOICES = {
    "sifrp": ("Sword", "Climb", BLADES, "Persuasion: Taunt", "Agility", "Deception"),
    "d8": ("Bolt", "Bow", "Might", "Magic", "Defense"),
}
# All that may outlast the choice of another roll.
STANDING = "Target", "Difficulty", "Their Defense", "Their Armor", "Their Disposition"
STANDING += "Their pool", "They rolled", "Cover"
LADDER = {"sifrp": ["None", *map(str, range(0, 99, 3))], "d8": ["None", *map(str, range(99))]}
PAD = st.sampled_from(["up", "down", "up*3", "left", "right", "right*3"])
STEPS = st.tuples(
    st.sampled_from(["set", "set", "roll", "fix", "take", "restart"]),
    st.integers(0, 17),
    st.lists(PAD, max_size=4),
)


def wander(player, choices, steps):
    for step, place, presses in steps:
        player.home()
        if step == "take":
            player.take(choices[place % len(choices)])
        elif step == "restart":
            player.press("wait:2500")
            player.power_cut()
        elif step == "set":
            player.pick(player.labels()[place % len(player.labels())])
            player.press(" ".join(["up", *presses]))
        else:
            player.press("wait:400 a")
            if step == "fix":
                player.press(" ".join(["right up", *presses, "a"]))
    if player.app.table.ledger.waiting:
        player.menu("Blow not yet applied")
        player.press("right")
    ann = player.call("character", id=1)
    player.call("put_character", sheet=ann["sheet"], tracks=[0] * len(ann["tracks"]))  # unhurt
    player.press("wait:400")
    player.home()


def outcome(player):
    """Of a roll in which each die shows its middle face."""
    player._loaded = lambda dice: [die[len(die) // 2] for die in dice]
    player.faces = []
    player.press("wait:400 a")
    roll = player.log("roll")[-1]
    return roll.what, roll.target, roll.throws, roll.system.score(roll.setup, roll.throws)


@pytest.mark.parametrize("key", CHOICES)
@settings(max_examples=25)
@given(steps=st.lists(STEPS, min_size=3, max_size=10), place=st.integers(0, 29))
def test_a_roll_depends_only_on_the_sheet_the_choice_and_the_screen(key, steps, place):
    what = CHOICES[key][place % len(CHOICES[key])]
    with TemporaryDirectory() as folder:
        used, new, copied = (Player(Path(folder, name), *casts()[key]) for name in "abc")
        for player in used, new, copied:
            player.sit("Ann")
        wander(used, CHOICES[key], steps)
        for player in used, new, copied:
            player.take("Will")
            player.take(what)
        standing = {label: used.read(label) for label in STANDING if label in used.labels()}
        assume(standing.get("Difficulty", "None") in LADDER[key])  # Fix can leave any number
        if "Target" in standing:
            copied.aim(standing.pop("Target"))
        if "Their pool" not in standing and "Their pool" in copied.labels():
            copied.set(Their_pool="None")
        copied.set(standing)
        looks_new = used.words() == new.words()
        rolled = outcome(used)
        assert rolled == outcome(copied)
        assert rolled == outcome(new) or not looks_new
