"""An evening of SIFRP through the buttons. Every figure here was worked out from the rules alone.

A step gives the values that the player sets, the faces, the total, whether it succeeds, and
words that must be on the screen. A comment that starts with a number gives the roll's.
"""

from pocketdice.rules import sifrp
from tests.support.evening import Evening
from tests.support.player import character

COUNTERS = ("Health", "Composure", "Injuries", "Wounds", "Fatigue", "Frustration")
COUNTERS += ("Destiny spent", "Destiny burned")
BLADES, CHARM, LIE = "Fighting: Long Blades", "Persuasion: Charm", "Deception: Charm"


def cast():
    alric = {"Fighting": 4, "Endurance": 3, "Agility": 3, "Athletics": 3, "Will": 3}
    alric |= {"Armor Rating": 3, "Armor Penalty": 1, "Shield Bonus": 2, "Base Damage": 4}
    elyn = {"Persuasion": 4, "Deception": 3, "Status": 5, "Cunning": 3, "Will": 4}
    elyn |= {"Base Influence": 3, "Disposition": 2, "Destiny Points": 4}
    lance = {"name": "Lance", "roll": "Fighting", "inputs": {"test": 1, "base": 6}}
    return (
        character(
            sifrp,
            "Alric",
            alric | {"Destiny Points": 5},
            specialties={BLADES: 2, "Stealth: Sneak": 3},
            favourites=[lance],
        ),
        character(sifrp, "Élyn", elyn, specialties={CHARM: 2, LIE: 1}),
        character(sifrp, "Bandit", {"Fighting": 3, "Base Damage": 3}, gm=True),
    )


def the_road(night):
    """Quick rolls, then every kind of plain test."""
    night.rolls({"Test dice": 4}, "6532", 16, None)  # 1
    night.rolls({"Bonus dice": 2}, "654322", 18, None)
    night.rolls({"Penalty dice": 1}, "654322", 15, None)
    night.rolls(
        {"Test dice": 3, "Penalty dice": 0, "Difficulty": 12},
        "66521",
        17,
        True,
        "SUCCESS",
        "Great +5",
    )
    night.rolls(
        {"Test dice": 2, "Bonus dice": 0, "Penalty dice": 3, "Modifier": "-1"},
        "66",
        -1,
        False,
        "Critical -13",
    )

    night.sit("Alric")
    assert night.sheet("Combat Defense", "Intrigue Defense") == ["9", "6"]  # 3+3+2+2-1, 2+2+2
    night.take("Athletics")
    night.rolls({"Difficulty": 9}, "432", 9, True, "Marginal +0")  # 6
    night.rolls({}, "431", 8, False, "FAILURE", "Marginal -1")
    night.rolls({"Ally's rank": 5}, "431", 10, True)  # half of 5 is 2
    night.rolls({}, "431", 8, False)  # the ally has gone
    night.rolls(
        {"Ally's rank": 1, "Difficulty": 0}, "333", 10, True, "Incredible +10"
    )  # at least 1
    night.take("Knowledge")  # not on the sheet: rank 2
    night.rolls({"Difficulty": "None"}, "65", 11, None)  # 11
    night.fixes({"Difficulty": 12}, "", 11, False)
    night.fixes({"Kind of roll": "Against passive", "Their passive": 10}, "", 11, True)
    night.take("Stealth: Sneak")  # 2D+3B throws four
    night.set(Kind_of_roll="Against passive")
    night.rolls({"Their passive": 12}, "6512", 11, False, "2D+2B capped")
    night.menu("Settings")
    night.set({"No bonus dice cap": "Yes"})
    night.home()
    night.rolls({}, "65126", 12, True)
    night.menu("Settings")
    night.set({"No bonus dice cap": "No"})
    night.home()
    night.take("Athletics")
    night.rolls(
        {"Test dice": 4, "Penalty dice": 1, "Difficulty": 3}, "6661", 18, True, "Astonishing +15"
    )  # +1D-1D
    night.rolls(
        {"Test dice": 3, "Penalty dice": 0, "Difficulty": 9, "Reroll 1s": 2}, "111 61", 8, False
    )  # 15: 6, 1, 1
    night.rolls({"Reroll 1s": 0}, "512", 8, False)
    night.fixes({"Reroll 1s": 1}, "4", 11, True)
    night.rolls(
        {"Reroll 1s": 0, "Kind of roll": "Competition", "Their total": 11}, "443", 11, False, "TIE"
    )
    night.rolls(
        {"Their dice": 2, "Their bonus": 1, "Their modifier": 1},
        "443 254",
        11,
        True,
        "WIN",
        "against 10",
    )
    night.rolls({}, "221 666", 5, False, "LOSE", "against 13")
    night.set(Kind_of_roll="Test")


def the_ambush(night):
    night.take(BLADES)
    night.rolls(
        {"Their Defense": 6, "Their Armor": 2}, "654311", 18, True, "HIT", "10 damage"
    )  # 20: 4x3-2
    night.rolls({"Their Armor": 5}, "222111", 7, True, "0 damage")  # 4x1-5
    night.rolls({"Their Armor": 2}, "211111", 5, False, "MISS")
    night.fixes(
        {"Spend Destiny": "1B becomes 1D"}, "", 6, True, "2 damage"
    )  # the first point spent
    night.take("Lance")
    night.rolls({}, "55443", 21, True, "22 damage")  # 6x4-2
    night.sit("Bandit")
    night.take("Fighting")
    night.rolls({"Their Defense": 9, "Their Armor": 3}, "665", 17, True, "3 damage")  # 3x2-3
    night.sit("Alric")
    night.takes("Take damage", Damage=3, Degrees=2)  # Health 6
    night.takes("Take damage", Damage=5, Degrees=2, New_injuries=2)  # 7, less 2x3: Health 5
    night.take(BLADES)
    night.rolls({}, "654311", 16, True, "10 damage")  # 25
    night.takes("Take damage", Damage=6, Degrees=4, Wound="Yes")
    night.rolls({}, "654311", 13, True, "6 damage")
    night.rolls({"Spend Destiny": "Drop a penalty"}, "654311", 16, True)  # the second


def after_the_cut(night):
    assert night.sees("Alric", "Long Blades", "4D+2B-1D-2")
    assert night.sheet(*COUNTERS) == ["5/9", "9/9", "2", "1", "0", "0", "2", "0"]
    night.rolls({}, "332211", 6, True, "2 damage")  # 28
    night.rolls(
        {"Burn Destiny": "All B become D"}, "654321", 18, True
    )  # five of six kept; the first burned
    night.rolls({"Burn Destiny": "Add five"}, "111111", 6, True)  # a stray press
    night.undoes(30)
    night.sit("Bandit")
    night.takes("Take damage", Damage=4, Degrees=3, Wound="Yes")
    night.takes("Take damage", Damage=4, Degrees=1)  # Health 2
    night.take("Fighting")
    night.rolls({"Their Defense": 9}, "621", 8, False, "MISS")
    night.takes("Take damage", Damage=4, Degrees=2, Wound="Yes")  # as many wounds as Endurance
    assert night.sees("Dead")
    night.sit("Alric")
    night.adjusts("Fatigue", 1)
    night.take("Survival")
    night.rolls({"Difficulty": 6}, "64", 3, False)  # 32: 6, less 3
    night.fixes({"Burn Destiny": "Succeed"}, "", 6, True, "Destiny burned")  # the second burned
    night.adjusts("Injuries", 1)
    night.take("Endurance")
    night.rolls({}, "531", 6, True)


def the_feast(night):
    night.sit("Élyn")
    assert night.sheet("Composure", "Intrigue Defense") == ["12/12", "10"]
    night.take(CHARM)  # Friendly: +3 to Persuasion and -1 to Deception
    night.rolls(
        {"Their Defense": 8, "Their Disposition": "Dislike"}, "665421", 24, True, "7 influence"
    )  # 34: 3x4-5
    night.rolls({"Their Disposition": "Affectionate"}, "322211", 12, True, "2 influence")
    night.takes("Take influence", Influence=4, Degrees=2)  # 8-2: Composure 6
    night.takes("Take influence", Influence=4, Degrees=2, New_frustration=1)  # 6-4: Composure 4
    night.rolls({}, "665421", 20, True, "8 influence")  # frustrated: three kept
    night.take(LIE)
    night.rolls({}, "4321", 6, False)
    night.fixes({"Spend Destiny": "Extra bonus die"}, "6", 9, True, "2 influence")
    night.take("Status")  # not frustrated
    night.rolls({"Difficulty": 21}, "54321", 15, False, "Critical -6")
    night.take("Cunning")
    night.rolls(
        {"Difficulty": 15, "Bonus dice": 3, "Spend Destiny": "Extra bonus die"},
        "1112356",
        14,
        False,
    )  # past the cap
    night.fixes({"Burn Destiny": "Add five"}, "", 19, True)
    night.rolls({"Difficulty": 18}, "666111", 18, True)  # 40
    night.repeats(34, CHARM)  # frustrated by now
    night.rolls({}, "665421", 20, True, "4 influence")  # 3x3-5


def test_an_evening(tmp_path):
    night = Evening(tmp_path, *cast())
    the_road(night)
    the_ambush(night)
    night.power_cut()
    after_the_cut(night)
    the_feast(night)
    night.power_cut()

    night.check_log(roll=41, fix=7, undo=1, blow=8, counters=2)
    for name, wanted in (
        ("Alric", ["5/9", "9/9", "1", "1", "1", "0", "2", "2"]),
        ("Élyn", ["6/6", "4/12", "0", "0", "0", "1", "2", "1"]),
        ("Bandit", ["2/6", "6/6", "0", "2", "0", "0", "0", "0"]),
    ):
        night.sit(name)
        assert night.sheet(*COUNTERS) == wanted
    night.sit("Alric")
    night.new_game()
    assert night.sheet("Wounds", "Destiny spent", "Destiny burned") == ["1", "0", "2"]
