"""The commonest actions stay within their budgets, and take as many presses as the manual says.

Each is counted from the previous result, with four players and a bestiary of twelve whose sheets
were just pushed. The foe is the sixth of the twelve.
"""

import re
from functools import partial
from pathlib import Path

import pytest

from pocketdice.rules import d8, sifrp
from pocketdice.rules.sifrp_sheet import ABILITIES
from tests.support.duels import holder, last
from tests.support.player import Player, character

MANUAL = Path(__file__).parents[2] / "docs/playing.md"
BLADES = "Fighting: Long Blades"
PLAYERS = "Ann", "Bo", "Cy", "Di"
BESTIARY = "Ape", "Bat", "Bear", "Boar", "Crow", "Orc", "Owl", "Ox", "Rat", "Thug", "Wolf", "Yeti"
FOES = "Orc 1", "Orc 2", "Orc 3"
TARGETS = dict(zip(PLAYERS + FOES, FOES + ("Orc 1", "Ann", "Bo", "Cy"), strict=True))

# Where a count starts


def quick(root):
    player = Player(root)
    player.roll()
    return player


def knight(root):
    ranks = dict.fromkeys(("Agility", "Awareness", "Endurance", "Persuasion", "Will"), 3)
    ranks |= {"Fighting": 4, "Status": 4, "Destiny Points": 2, "Base Damage": 4, "Armor Rating": 2}
    rowan = character(sifrp, "Rowan", ranks, specialties={BLADES: 2, "Persuasion: Charm": 1})
    player = Player(root, rowan, character(sifrp, "Bandit", gm=True))
    player.sit("Rowan")
    player.take("Awareness")
    player.set(Difficulty=9)
    player.roll()
    return player


def witch(root):
    player = Player(root, character(d8, "Maëlle", {"Might": 3}))
    player.new_game()
    player.sit("Maëlle")
    player.set(Difficulty=2)
    player.roll()
    return player


def pushed(root, system=sifrp):
    """Ann has just rolled something that is no attack. Nobody falls in two rounds."""
    stats = {"Fighting": 3, "Base Damage": 1} if system is sifrp else {"Might": 3, "Magic User": 1}
    cast = [character(system, name, stats) for name in PLAYERS]
    player = Player(root, *cast, *[character(system, name, stats, gm=True) for name in BESTIARY])
    player.sit("Ann")
    player.take("Agility")
    player.roll()
    return player


def gathered(root, system=sifrp):
    player = pushed(root, system)
    set_up_a_fight(player)
    return player


def fighting(root, system=sifrp):
    """At the end of the first round. Orc 3 has just struck Cy."""
    player = gathered(root, system)
    a_round(player)
    return player


def second_round(root, system=sifrp):
    """Ann has just struck Orc 1 again."""
    player = fighting(root, system)
    player.next_turn()
    hit(player)
    return player


def healing(root):
    player = second_round(root)
    player.take("Healing")
    player.set(Difficulty=9)
    player.roll("55")
    return player


def casting(root):
    player = second_round(root, d8)
    player.take("Magic")
    player.aim("no target")
    player.set(Difficulty=2)
    player.roll("31")
    return player


def in_d8(start):
    return partial(start, system=d8)


# What is counted


def is_sifrp(player):
    return player.app.table.seat.system is sifrp.SYSTEM


def rolls(what=None, **values):
    def act(player):
        if what:
            player.take(what)
        player.set(**values)
        player.roll()
        assert len(player.log("roll")) == 2

    return act


def hit(player):
    """For 1 damage, booked."""
    player.roll("222" if is_sifrp(player) else "1 00")
    player.apply()
    assert (player.log()[-1].dealer.name, player.log()[-1].amount) == (holder(player), 1)


def strike_another(player):
    player.aim("Orc 2")
    hit(player)


def set_up_a_fight(player):
    """As far as the list of turns, with initiative where the game has it."""
    player.menu("Scene", "Fight", "Orc", "Orc", "Orc")
    if is_sifrp(player):
        player.load("66 55 44 33 22 21 11")
    player.choose("Roll initiative" if is_sifrp(player) else "First turn")
    player.faces = None
    assert player.on == "Order" and player.labels() == list(TARGETS)


def a_round(player):
    """From the list of turns or the last result. Each side has three different targets."""
    for name, target in TARGETS.items():
        if player.on == "Order":
            player.choose(name)
        else:
            player.next_turn(name)
        player.aim(target)
        hit(player)
    blows = player.log("blow")[-7:]
    assert {blow.dealer.name: blow.who.name for blow in blows} == TARGETS
    assert len({blow.round for blow in blows}) == 1


def awareness_for_all(player):
    player.menu("Everyone rolls")
    player.set(Difficulty=9)
    player.press("a")
    made = [(one.who.name, one.what, one.setup["vs"]) for one in player.log("roll")[-4:]]
    assert made == [(name, "Awareness", 9) for name in PLAYERS]


def a_late_foe(player):
    player.menu("Scene", "Add foes", "Orc")
    player.load("54")
    player.choose("Roll initiative")
    player.faces = None
    assert player.labels().index("Orc 4") == 2
    player.press("a")
    assert player.on == "Setup"


def forgot_two(player):
    player.fix(Modifier="+2")
    assert (last(player).throws[0], last(player).total) == ([2, 2, 2], 8)


def meant_another(player):
    throws = last(player).throws
    player.press("right")
    player.pick("Target")
    player.press("down a")
    assert last(player).throws == throws and player.log("blow")[-1].who.name == "Orc 2"


def use_it(kind, name, key):
    def act(player):
        player.press("up")
        for _ in TARGETS:
            if player.read("Whom") != name:
                player.press(key)
        player.press("a")
        entry = player.log(kind)[-1]
        assert (entry.who.name, entry.roll) == (name, last(player).number)

    return act


def cover(value):
    def act(player):
        player.menu("Cover")
        player.set(Cover=value)
        player.home()
        assert player.log()[-1].what == "Cover"

    return act


# Each with where it starts from, and its budget. The manual lists these.
LISTED = {
    "Roll again": (quick, rolls(), 1),
    "Undo a roll": (witch, Player.undo, 2),
    "Strike the same target again and book it": (fighting, hit, 3),
    "Add a forgotten +2, with the same dice": (second_round, forgot_two, 6),
    "Move a blow to the next foe, with the same dice": (second_round, meant_another, 6),
    "Heal an ally after the roll": (healing, use_it("heal", "Bo", "up"), 8),
    "Book a spell's damage after the roll": (casting, use_it("blow", "Orc 3", "down"), 8),
    "Take cover of 2, against all attackers": (second_round, cover("+2"), 10),
    "Awareness at Difficulty 9 for four players": (second_round, awareness_for_all, 10),
    "Set up a fight of seven, with initiative": (pushed, set_up_a_fight, 15),
    "Its first round in SIFRP, every blow booked": (gathered, a_round, 45),
    "Its first round in d8, every blow booked": (in_d8(gathered), a_round, 50),
    "Bring in a late foe, by initiative": (second_round, a_late_foe, 15),
}
OTHERS = {
    "one more test die": (quick, rolls(Test_dice=4), 3),
    "the next Difficulty": (knight, rolls(Difficulty=12), 3),
    "a Difficulty after the roll": (quick, lambda p: p.fix(Difficulty=9), 3),
    "a point of Resolve": (witch, rolls(Spend_Resolve=1), 4),
    "Destiny on the dice shown": (
        knight,
        lambda p: p.fix(Spend_Destiny="Extra bonus die", faces="4"),
        4,
    ),
    "an ability two places away": (knight, rolls("Fighting"), 5),
    "the next character": (knight, lambda p: p.sit("Bandit"), 5),
    "a hit that is called out": (
        knight,
        lambda p: p.take_hit("Take damage", Damage=5, Degrees=2),
        8,
    ),
    "an attack on typed numbers": (knight, rolls(BLADES, Their_Defense=9, Their_Armor=3), 13),
    "another target": (fighting, strike_another, 8),
    "a dropped shield": (second_round, cover("-2"), 10),
    "a later round": (fighting, a_round, 35),
    "d8: a defence against a typed pool": (witch, rolls("Defense", Their_pool=5), 7),
    "d8: an attack on a typed pool": (witch, rolls(Kind_of_roll="Attack", Their_pool=5), 10),
    "d8: the same target again": (in_d8(fighting), hit, 3),
    "d8: another target": (in_d8(fighting), strike_another, 8),
    "d8: the other foe was meant": (in_d8(second_round), meant_another, 6),
    "d8: cover": (in_d8(second_round), cover("Yes"), 10),
    "d8: a fight of seven": (in_d8(pushed), set_up_a_fight, 15),
    "d8: a later round": (in_d8(fighting), a_round, 35),
}


def count(player, act):
    player.presses = 0
    act(player)
    return player.presses


def stated():
    section = MANUAL.read_text("utf-8").split("## How many presses")[1].split("\n## ")[0]
    return {action: int(n) for action, n in re.findall(r"^\| (.+) \| (\d+) \|$", section, re.M)}


@pytest.mark.parametrize("action", LISTED | OTHERS)
def test_presses(tmp_path, action):
    start, act, budget = (LISTED | OTHERS)[action]
    presses = count(start(tmp_path), act)
    assert presses <= budget
    assert presses == stated().get(action) or action in OTHERS


def test_the_manual_states_no_count_that_is_not_made_here():
    assert list(stated()) == list(LISTED)


def test_nobody_has_to_get_their_weapon_back_after_everyone_rolls(tmp_path):
    plain, interrupted = fighting(tmp_path / "plain"), fighting(tmp_path / "interrupted")
    awareness_for_all(interrupted)
    interrupted.menu("Next turn")
    plain.next_turn()
    for name in PLAYERS:
        for player in plain, interrupted:
            assert (holder(player), count(player, hit)) == (name, 3)
            player.next_turn()


def test_any_ability_is_within_eight_presses(tmp_path):
    counts = {name: count(knight(tmp_path / name), rolls(name)) for name in ABILITIES}
    assert len(counts) == 19 and {name: n for name, n in counts.items() if n > 8} == {}
