import pytest

from pocketdice.entry import BLOW, COUNTERS, UNDO
from pocketdice.rules import d8, plain, sifrp
from pocketdice_host.hub.gm_screen import GmScreen, Result, Side
from tests.support.campaign import entry, events, person, scored

ROWAN = {"who": person(1, "Rowan"), "what": "Longsword"}
BANDIT = {"who": person(2, "Bandit", gm=True), "what": "Poisoned dirk"}
AT_BANDIT, AT_ROWAN = {"target": BANDIT["who"]}, {"target": ROWAN["who"]}
SWING = {"test": 3, "bonus": 1, "action": sifrp.ATTACK, "base": 4}
CONTEST = {"test": 2, "action": sifrp.COMPETE}


def see(made):
    return GmScreen().see(*events(made))


def reveal(made):
    return GmScreen(reveal=True).see(*events(made))


def test_a_players_roll_shows_whole():
    roll = scored(sifrp, [[1, 5, 4, 1], [6]], SWING | {"vs": 9, "rerolls": 1}, **ROWAN)
    result = see(roll).result
    assert [die.face for die in result.dice] == [1, 5, 4, 1, 6]
    assert [die.face for die in result.dice if die.kept] == [5, 4, 6]
    assert (result.notation, result.total, result.difficulty) == ("3D+1B", 15, 9)
    assert (result.word, result.detail, result.harm) == ("HIT", "8 damage", "8 damage")
    assert see(scored(plain, [[17]], {})).result.dice[0].name == "d20"


@pytest.mark.parametrize(
    ("system", "one", "other"),
    [
        (  # a miss by any margin
            sifrp,
            ([[2, 2, 1, 1]], SWING | {"vs": 6}),
            ([[2, 2, 1, 1]], SWING | {"vs": 19}),
        ),
        (  # the same damage from other degrees and armor
            sifrp,
            ([[6, 5, 4, 1]], SWING | {"vs": 14, "armor": 1}),
            ([[6, 5, 4, 1]], SWING | {"vs": 7, "armor": 5}),
        ),
        (  # a success at exactly the Defense
            sifrp,
            ([[2, 2, 1, 1]], SWING | {"vs": 11, "burn": sifrp.SUCCEED}),
            ([[2, 2, 1, 1]], SWING | {"vs": 17, "burn": sifrp.SUCCEED}),
        ),
        (  # a passive result
            sifrp,
            ([[6, 6]], {"test": 2, "vs": 4}),
            ([[6, 6]], {"test": 2, "vs": 12}),
        ),
        (
            sifrp,
            ([[6, 6], [], [1, 2]], CONTEST | {"foe_test": 2}),
            ([[6, 6], [], [3, 3, 4]], CONTEST | {"foe_test": 3}),
        ),
        (
            d8,
            ([[1], [1]], {"action": d8.ATTACK, "foe": 2}),
            ([[1], [3, 2]], {"action": d8.ATTACK, "foe": 6}),
        ),
        (  # successes left to Empower a spell
            d8,
            ([[3], [0]], {"action": d8.SPELL, "foe": 2}),
            ([[3], [1, 1]], {"action": d8.SPELL, "foe": 6}),
        ),
    ],
)
def test_a_roll_against_the_gm_looks_the_same_whatever_the_gms_numbers(system, one, other):
    one, other = (scored(system, *roll, **ROWAN, **AT_BANDIT) for roll in (one, other))
    assert see(one) == see(other) and see(one).result.dice and see(one).result.word
    assert reveal(one) != reveal(other)


def test_the_gms_roll_shows_only_what_its_target_feels():
    blow = scored(sifrp, [[6, 5, 4, 1]], SWING | {"vs": 9}, **BANDIT, **AT_ROWAN)
    seen = see(blow)
    assert (seen.who, seen.other, seen.what) == (Side("Bandit", True, True), Side("Rowan"), "")
    assert seen.result == Result("HIT", "8 damage", True, "8 damage")
    assert see(scored(sifrp, [[6, 6]], {"test": 2, "vs": 9}, **BANDIT)).result == Result()
    shown = reveal(blow)
    assert (shown.what, shown.result.total) == ("Poisoned dirk", 15)


def test_the_gms_counters_are_hidden_but_not_the_damage_dealt():
    for damage, kind in enumerate((COUNTERS, UNDO, BLOW), 1):
        (event,) = events(entry(kind, counters=[damage], amount=5, **BANDIT))
        assert GmScreen(reveal=True).changes(event) and not GmScreen().changes(event)
        assert not GmScreen().see(event).what
    assert GmScreen().see(event).effect == "takes 5 damage"


def test_a_roll_is_secret_if_its_character_was_the_gms_then_or_is_now():
    def roll(gm):
        return scored(sifrp, [[6, 6]], {"test": 2}, who=person(1, "Rowan", gm))

    def secret(*rolls):
        return [GmScreen().see(event).who.secret for event in events(*rolls)]

    assert secret(roll(False), roll(True)) == [True, True]
    assert secret(roll(True), roll(False)) == [True, False]
