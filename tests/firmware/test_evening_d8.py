"""An evening of binomial d8 through the buttons. Every figure was worked out from the rules alone.

A step gives the values that the player sets, the faces (greens first, then the opponent's), the
successes, whether it succeeds, and words that must be on the screen. Comments follow the ledger:
R is Resolve and H is Health.
"""

from pocketdice.rules import d8
from tests.support.evening import Evening
from tests.support.player import character


def cast():
    bran = {"Might": 5, "Vitality": 3, "Agility": 3, "Armor": 1, "Skilled Bonus": 2}
    mira = {"Might": 1, "Wits": 4, "Will": 3, "Presence": 5, "Skilled Bonus": 3}
    bow = {"name": "Bow", "roll": "Agility", "inputs": {"action": d8.ATTACK, "skilled": 1}}
    return (
        character(d8, "Bran", bran, favourites=[bow]),  # Health 10, Defense 7, Perception 4
        character(
            d8, "Míra", mira | {"Magic User": 1, "Adherent": 1}
        ),  # Health 10, Magic 7, Aura 8
        character(d8, "Troll", {"Might": 20, "Vitality": 6}, gm=True),  # Health 13, Defense 8
    )


def the_gate(night):
    night.begins({"Resolve granted": 4}, "Bran", "Míra")
    night.sit("Binomial d8")
    night.rolls({"Dice": 7}, "321", 6, None, "Pool 7")
    night.menu("Settings")
    night.set({"d8 colours": "No green"})
    night.home()
    night.rolls({"Difficulty": 6}, "2111", 5, False, "1 short")
    night.menu("Settings")
    night.set({"d8 colours": "All three"})
    night.home()
    night.rolls(
        {"Dice": 1, "Advantage": "Disadvantage", "Difficulty": 1}, "", 0, False, "Pool 0 vs 1"
    )

    night.sit("Bran")
    assert night.sheet("Health", "Resolve", "Defense", "Perception") == ["10/10", "4", "7", "4"]
    night.take("Might")
    night.rolls({"Difficulty": 3}, "21", 3, True, "exactly")
    night.rolls({}, "11", 2, False, "Resolve 5")
    night.rolls({"Skilled": "Yes"}, "321", 6, True, "3 extra")
    night.rolls({"Spend Resolve": 2, "Difficulty": 5}, "112", 4, False, "Resolve 4")  # R 5-2+1
    night.rolls({}, "320", 5, True, "Pool 7 vs 5", "Resolve 4")
    night.rolls({"Advantage": "Advantage", "Focus": "Yes"}, "2221", 7, True, "Pool 11 vs 5")
    night.rolls(
        {"Advantage": "Both"}, "221", 5, True, "Pool 7 vs 5"
    )  # they cancel, and Focus is over
    # Skilled 2, Advantage 2, Focus 2 and 3 more leave room for one point only. R 3
    night.set({"Spend Resolve": 3, "Advantage": "Advantage", "Focus": "Yes", "Modifier": "+3"})
    night.rolls({}, "11111", 5, True, "Pool 15 max", "Resolve 3")
    night.take("Perception")
    night.rolls(
        {"Advantage": "None", "Modifier": 0, "Difficulty": "None"}, "21", 3, None, "Resolve 3"
    )
    night.fixes({"Difficulty": 4}, "", 3, False, "Resolve 4")
    night.fixes({"Difficulty": 2}, "", 3, True, "1 extra", "Resolve 3")
    night.take("Might")
    night.rolls(
        {"Kind of roll": "Oppose", "Their pool": 4}, "21 21", 3, False, "Resolve 4"
    )  # a tie
    night.rolls({"Their pool": "None", "They rolled": 2}, "31", 4, True, "Resolve 4")
    night.rolls(
        {"Kind of roll": "Resist", "They rolled": 4}, "21", 3, False, "Resolve 4"
    )  # resisting earns none
    night.rolls({"They rolled": 3}, "21", 3, True)  # their tie


def the_troll(night):
    night.take("Bow")  # 3 and Skilled 2
    night.rolls({"Their pool": 8}, "32 110", 5, True, "HIT", "3 damage")
    night.rolls({"Shooting": "Downhill"}, "221 221", 5, False, "MISS", "Resolve 5")
    night.rolls({"Advantage": "Advantage"}, "331 221", 7, True, "2 damage")  # Advantage counts once
    night.menu("Settings")
    night.set({"Advantage stacks": "Yes"})
    night.home()
    night.rolls({}, "333 111", 9, True, "6 damage")
    night.rolls({"Advantage": "None", "Shooting": "Uphill", "In melee": "Yes"}, "1 000", 1, True)
    night.menu("Settings")
    night.set({"Advantage stacks": "No"})
    night.home()
    night.rolls({}, "2 120", 2, False, "Resolve 6")
    night.set({"Shooting": "Level", "In melee": "No", "Cover": "Yes"})  # the troll's: Defense 10
    night.rolls({"Spend Resolve": 4}, "332 2111", 8, True, "3 damage", "Resolve 2")
    night.take("Defense")  # Bran is in the open
    night.rolls(
        {"Their pool": 6}, "110 33", 2, False, "Pool 7", "lose 4 Health", "Resolve 2"
    )  # H 6
    night.fixes({"Spend Resolve": 1}, "", 2, False, "lose 3 Health", "Resolve 1")  # H 7


def after_the_cut(night):
    assert night.sees("Bran", "Defense")
    assert night.sheet("Health", "Resolve") == ["7/10", "1"]
    night.rolls({"Cover": "Yes"}, "211 22", 4, True, "Pool 9", "SAFE")
    night.rolls({}, "000 33", 0, False)  # a stray press
    night.undoes(26)
    night.rolls({"Their pool": "None"}, "111", 3, None)
    night.fixes({"They rolled": 5}, "", 3, False, "lose 2 Health")  # H 5
    night.takes("Take damage", Damage=3, Spend_Resolve=1)  # H 3, R 0

    night.sit("Troll")
    night.take("Might")
    night.rolls({"Difficulty": 25, "Modifier": "+10"}, "3333222211", 22, False)  # a GM's earns none
    night.rolls(
        {"Modifier": 0, "Kind of roll": "Attack", "They rolled": 4}, "1111110", 6, True, "2 damage"
    )
    night.takes("Take damage", Damage=15)  # Health stops at 0


def the_spells(night):
    night.sit("Míra")
    night.take("Magic")
    night.rolls({"Difficulty": 3}, "321", 6, True, "CAST", "3 to Empower")
    night.rolls({"Difficulty": 6}, "210", 3, False, "lose 3 Health", "Resolve 5")  # H 7
    night.rolls(
        {"Spend Resolve": 3}, "1000", 1, False, "lose 5 Health", "Resolve 3"
    )  # H 2, R 5-3+1
    night.press("right")
    night.pick("Spend Resolve")
    night.press("up*5")
    assert night.read("Spend Resolve") == "2"  # the point just earned cannot cancel
    night.press("b")
    night.fixes({"Spend Resolve": 2}, "", 1, False, "lose 3 Health", "Resolve 1")  # H 4
    night.rolls(
        {"Difficulty": "None", "Their pool": 2}, "110 2", 2, False, "against 2", "Resolve 2"
    )  # no DR, no harm
    night.rolls({"Difficulty": 2}, "221 1", 5, True, "CAST")
    night.rolls(
        {"Difficulty": 4}, "111 2", 3, False, "lose 1 Health", "Resolve 3"
    )  # H 3; one point in all
    night.rolls(
        {"Difficulty": "None", "Their pool": "None", "They rolled": 3}, "310", 4, True, "CAST"
    )
    night.take("Mystic Aura")
    night.rolls(
        {"Skilled": "Yes", "Difficulty": 5}, "2221", 7, True, "Pool 11 vs 5", "2 to Empower"
    )
    night.take("Might")
    night.rolls({"Difficulty": 1, "Modifier": "-3"}, "", 0, False, "Resolve 4")
    night.rolls(
        {"Spend Resolve": 3}, "1", 1, True, "Pool 1 vs 1", "Resolve 1"
    )  # added up, then floored
    night.repeats(32, "Magic")  # without its Resolve
    night.rolls({}, "330", 6, True, "Pool 7 vs 6", "Resolve 1")
    night.adjusts("Health", "4/10")


def test_an_evening(tmp_path):
    night = Evening(tmp_path, *cast())
    the_gate(night)
    the_troll(night)
    night.power_cut()
    after_the_cut(night)
    the_spells(night)
    night.power_cut()
    night.begins({"Resolve granted": 5}, "Bran", "Míra")

    night.check_log(roll=40, fix=5, undo=1, blow=2, counters=5, game=2)
    for name, wanted in ("Bran", ["3/10", "5"]), ("Míra", ["4/10", "6"]), ("Troll", ["0/13", "0"]):
        night.sit(name)
        assert night.sheet("Health", "Resolve") == wanted
