"""Exact odds against two oracles: scoring every possible throw, and icepool."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pocketdice.game import forecast
from pocketdice.rules import d8, odds, plain, pool, sifrp
from pocketdice.rules.d8 import ATTACK, DEFEND, OPPOSE, RESIST, SPELL
from pocketdice.rules.sifrp import COMPETE


def chance(system, setup):
    return Fraction(*odds.finish(system.chance(setup)))


def totals(system, setup):
    found = odds.finish(system.distribution(setup))
    ways = dict(enumerate(found.ways(), found.lowest))
    assert found.highest == max(ways)
    for target in range(found.lowest - 2, found.highest + 3):
        reaching = sum(way for total, way in ways.items() if total >= target)
        assert found.at_least(target) == (reaching, sum(ways.values()))
    median = found.median()
    assert 2 * found.at_least(median)[0] >= found.every >= 2 * found.at_least(median + 1)[0]
    return {total: Fraction(way, found.every) for total, way in ways.items() if way}


def every_throw(system, setup, thrown, throws=(), weight=Fraction(1)):
    """Each way for the dice that are not yet in `thrown` to fall, with its chance."""
    group = len(throws)
    if group == system.GROUPS:
        yield list(throws), weight
        return
    dice = system.dice(setup, list(throws), group)[len(thrown[group]) :]
    falls = Counter(product(*dice))
    each = weight / falls.total()
    for faces, ways in falls.items():
        more = (*throws, [*thrown[group], *faces])
        yield from every_throw(system, setup, thrown, more, each * ways)


def brute_force(system, setup, thrown=((), (), ())):
    found, success = Counter(), 0
    for throws, weight in every_throw(system, setup, thrown):
        outcome = system.score(setup, throws)
        found[outcome["total"]] += weight
        success += weight * outcome["success"]
    return found, success


def shares(die):
    return {face: Fraction(ways, die.denominator()) for face, ways in die.items() if ways}


SMALL = [
    (sifrp.SYSTEM, {"test": 3, "bonus": 2, "vs": 12}),
    (sifrp.SYSTEM, {"test": 2, "bonus": 3, "penalty": 1, "modifier": -2, "vs": 3}),
    (sifrp.SYSTEM, {"test": 2, "bonus": 3, "uncapped": 1, "vs": 11}),
    (sifrp.SYSTEM, {"test": 2, "penalty": 1, "wounds": 2, "hurt": 1, "ally": 5, "vs": 1}),
    *[(sifrp.SYSTEM, {"test": 2, "bonus": 2, "rerolls": n, "vs": 9}) for n in (1, 2, 4, 9)],
    (sifrp.SYSTEM, {"test": 3, "rerolls": 2, "vs": 9}),
    *[
        (sifrp.SYSTEM, {"test": 2, "bonus": 1, "penalty": 1, "spend": spend, "burn": burn, "vs": 7})
        for spend, burn in product(range(4), range(4))
    ],
    (sifrp.SYSTEM, {"action": COMPETE, "vs": 10}),
    *[
        (sifrp.SYSTEM, {"action": COMPETE, "test": 2, "rerolls": 1, "foe_test": 2} | foe)
        for foe in (
            {"foe_bonus": 1},
            {"foe_penalty": 2},
            {"foe_modifier": -7},
            {"foe_modifier": 30},
        )
    ],
    (d8.SYSTEM, {"rating": 7, "vs": 4}),
    (d8.SYSTEM, {"rating": 7, "vs": 4, "greens": 1, "blues": 1}),
    (d8.SYSTEM, {"rating": 1, "disadvantage": 1, "vs": 0}),
    *[
        (d8.SYSTEM, {"rating": 4, "resolve": 1, "cover": 1, "action": action} | foe)
        for action in (ATTACK, SPELL, OPPOSE, DEFEND, RESIST)
        for foe in ({"foe": 4}, {"foe": 0}, {"called": 2}, {"foe": 5, "vs": 3})
    ],
    (plain.SYSTEM, {"count": 4, "sides": 6, "keep": 3, "modifier": 1, "vs": 14}),
    (plain.SYSTEM, {"count": 3, "sides": 8, "keep": -2, "vs": 7}),
    (plain.SYSTEM, {"count": 2, "sides": 100, "keep": 1, "vs": 96}),
    (plain.SYSTEM, {"count": 7, "sides": 2, "keep": 9, "vs": 11}),
]


@pytest.mark.parametrize(("system", "inputs"), SMALL)
def test_odds_agree_with_scoring_every_throw(system, inputs):
    setup = pool.new(system, **inputs)
    assert (totals(system, setup), chance(system, setup)) == brute_force(system, setup)


@pytest.mark.parametrize(
    ("system", "inputs", "thrown", "wanted"),
    [
        (sifrp.SYSTEM, {"vs": 12, "spend": sifrp.EXTRA_BONUS}, [[5, 2, 2], [], []], Fraction(1, 3)),
        (sifrp.SYSTEM, {"vs": 12, "burn": sifrp.PLUS_FIVE}, [[5, 1, 1], [], []], 1),
        (sifrp.SYSTEM, {"vs": 12, "rerolls": 2}, [[5, 1, 1], [], []], Fraction(7, 12)),
        (sifrp.SYSTEM, {"vs": 12, "rerolls": 2, "spend": 1}, [[5, 2, 1], [3], []], Fraction(7, 12)),
        (sifrp.SYSTEM, {"action": COMPETE, "foe_test": 2}, [[2, 2, 2], [], []], Fraction(10, 36)),
        (d8.SYSTEM, {"action": ATTACK, "foe": 4}, [[2], []], Fraction(5, 16)),
    ],
)
def test_the_chance_once_some_dice_are_down(system, inputs, thrown, wanted):
    setup = pool.new(system, **inputs)
    assert Fraction(*odds.finish(forecast.chance_after(system, setup, thrown))) == wanted
    assert brute_force(system, setup, thrown)[1] == wanted


def kept(test, bonus, penalty):
    keep = max(0, test - penalty)
    return icepool.d6.highest(test + min(bonus, test), keep) if keep else icepool.Die([0])


DICE = st.tuples(st.integers(1, 12), st.integers(0, 12), st.integers(0, 4))


@settings(max_examples=40)
@given(DICE, DICE, st.integers(-9, 9))
def test_sifrp_tests_and_competitions_agree_with_icepool(ours, theirs, modifier):
    inputs = dict(zip(("test", "bonus", "penalty"), ours, strict=True), modifier=modifier)
    assert totals(sifrp.SYSTEM, pool.new(sifrp.SYSTEM, **inputs)) == shares(kept(*ours) + modifier)
    inputs.update(zip(("foe_test", "foe_bonus", "foe_penalty"), theirs, strict=True))
    wins = shares(kept(*ours) + modifier > kept(*theirs)).get(True, 0)
    assert chance(sifrp.SYSTEM, pool.new(sifrp.SYSTEM, action=COMPETE, **inputs)) == wins


@pytest.mark.parametrize(
    ("test", "bonus", "rerolls"), [(1, 0, 1), (4, 2, 1), (5, 3, 3), (7, 0, 7), (12, 12, 2)]
)
def test_rerolled_ones_agree_with_icepool(test, bonus, rerolls):
    def given_ones(ones):
        again = min(ones, rerolls)
        dice = {icepool.d5 + 1: test + bonus - ones, icepool.d6: again, 1: ones - again}
        return icepool.Pool(dice).highest(test).sum()

    wanted = ((test + bonus) @ icepool.Die({1: 1, 0: 5})).map(given_ones)
    assert totals(
        sifrp.SYSTEM, pool.new(sifrp.SYSTEM, test=test, bonus=bonus, rerolls=rerolls)
    ) == shares(wanted)


@settings(max_examples=40)
@given(st.integers(0, 30), st.integers(0, 30), st.integers(0, 12), st.integers(0, 10))
def test_any_mix_of_d8_agrees_with_icepool(ours, theirs, rating, greens):
    def wins(rule, **inputs):
        wanted = shares(icepool.map(rule, mine, theirs @ icepool.Die([0, 1]))).get(True, 0)
        return chance(d8.SYSTEM, pool.new(d8.SYSTEM, rating=ours, foe=theirs, **inputs)) == wanted

    mine = sum(map(icepool.Die, d8.mix(ours, greens, rating)), icepool.Die([0]))
    assert totals(d8.SYSTEM, pool.new(d8.SYSTEM, rating=ours)) == shares(mine)
    assert wins(lambda a, b: a >= rating, vs=rating)
    assert wins(lambda a, b: a > b, action=ATTACK)
    assert wins(lambda a, b: a >= b, action=DEFEND)
    assert wins(lambda a, b: a > b and a >= rating, action=SPELL, vs=rating)


@pytest.mark.parametrize(
    ("count", "sides", "keep"),
    [(40, 6, 40), (15, 20, 15), (15, 20, 14), (3, 100, 2), (8, 2, 8), (37, 8, 28), (40, 4, 35)],
)
def test_the_largest_plain_pools_on_the_device_agree_with_icepool(count, sides, keep):
    wanted = shares(icepool.d(sides).highest(count, keep))
    assert (
        totals(plain.SYSTEM, pool.new(plain.SYSTEM, count=count, sides=sides, keep=keep)) == wanted
    )


@settings(max_examples=40)
@given(st.sampled_from(plain.SIDES), st.integers(1, 12), st.integers(-12, 12))
def test_plain_dice_agree_with_icepool(sides, count, keep):
    count = min(count, 300 // sides)
    die = icepool.d(sides)
    wanted = (die.lowest if keep < 0 else die.highest)(count, min(count, abs(keep) or count))
    assert totals(
        plain.SYSTEM, pool.new(plain.SYSTEM, count=count, sides=sides, keep=keep)
    ) == shares(wanted)


@pytest.mark.parametrize("ways", [[1], [49, 42, 9], [0, 255, 1], [7**30, 1, 0, 3**40]])
def test_ways_counted_some_other_way_come_back_as_given(ways):
    totals = odds.counted(-2, ways)
    assert totals.ways() == ways and totals.at_least(-1) == (sum(ways[1:]), sum(ways))
