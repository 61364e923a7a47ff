"""The rules' worked cases, on CPython and on MicroPython, and what must hold for any roll."""

import argparse
import json
import subprocess
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pocketdice.rules import SYSTEMS, d8, d8_sheet, odds, plain, pool, sifrp
from pocketdice_host.commands import roll
from pocketdice_host.systems.request import Request
from tests.support import rule_cases
from tests.support.player import character

ROOT = Path(__file__).parents[2]
SCRIPT = """
import json, sys
sys.path[:0] = sys.argv[1:3]
from tests.support import rule_cases
for case in rule_cases.CASES:
    case()
for line in open(sys.argv[3]):
    print(json.dumps(rule_cases.answer(*json.loads(line))))
"""


@pytest.mark.parametrize("case", rule_cases.CASES, ids=lambda case: case.__name__)
def test_case(case):
    case()


def on_micropython(micropython, folder, questions):
    file = folder / "questions.jsonl"
    file.write_text("".join(json.dumps(question) + "\n" for question in questions))
    command = [micropython, "-c", SCRIPT, ROOT, ROOT / "firmware", file]
    return map(json.loads, subprocess.check_output(command, timeout=120).splitlines())


def test_the_cases_and_vectors_pass_on_micropython(micropython, tmp_path):
    parser = argparse.ArgumentParser()
    roll.configure(parser)
    questions, expected = [], []
    for question, name in ("roll", "rolls.jsonl"), ("odds", "odds.jsonl"):
        for vector in map(json.loads, (ROOT / "tests/vectors" / name).read_bytes().splitlines()):
            args = parser.parse_args(vector["args"])
            setup = Request(args).setup
            throws = roll.throw(args.front, setup, args)
            questions.append((question, args.front.system.KEY, setup, throws))
            expected.append(vector["expect"])
    for found, wanted in zip(
        on_micropython(micropython, tmp_path, questions), expected, strict=True
    ):
        if "chance" in wanted:
            assert Fraction(*found) == Fraction(wanted["chance"])
        else:
            assert {key: found[key] for key in wanted} == wanted


def test_the_largest_odds_are_the_same_on_micropython(micropython, tmp_path):
    questions = [
        ("odds", system.KEY, pool.new(system, **inputs), None)
        for system, inputs in (
            (sifrp.SYSTEM, {"test": 12, "bonus": 12, "rerolls": 12, "spend": 1, "vs": 62}),
            (sifrp.SYSTEM, {"test": 12, "bonus": 12, "action": 3, "foe_test": 12, "foe_bonus": 11}),
            (d8.SYSTEM, {"rating": 60, "skilled": 10, "action": d8.SPELL, "vs": 33, "foe": 60}),
            (plain.SYSTEM, {"count": 40, "sides": 6, "vs": 150}),
            (plain.SYSTEM, {"count": 6, "sides": 100, "keep": -5, "vs": 250}),
        )
    ]
    wanted = [list(rule_cases.answer(*question)) for question in questions]
    assert list(on_micropython(micropython, tmp_path, questions)) == wanted


def setups(system, **ranges):
    """Of rolls that have not been fixed: only Fix adds yellows to a d8 pool."""
    ranges |= {"added": (0, 0), "foe_added": (0, 0)}

    def values(one):
        lowest, highest = ranges.get(one.name, (max(one.low, -8), min(one.high, 12)))
        return st.just(one.usual) | st.integers(lowest, highest)

    inputs = st.fixed_dictionaries({one.name: values(one) for one in system.INPUTS})
    return inputs.map(lambda inputs: pool.new(system, **inputs))


def throw(system, setup, random, throws=None):
    return pool.throw(system, setup, lambda dice: [random.choice(die) for die in dice], throws)


ROLLS = st.one_of([st.tuples(st.just(system), setups(system)) for system in SYSTEMS])
RANDOM = st.randoms(use_true_random=True)  # seeded by hypothesis


@given(ROLLS, RANDOM)
def test_every_roll_is_one_that_its_odds_allow(system_and_setup, random):
    system, setup = system_and_setup
    throws = throw(system, setup, random)
    outcome = system.score(setup, throws)
    totals = odds.finish(system.distribution(setup))
    assert outcome["total"] >= totals.lowest and totals.ways()[outcome["total"] - totals.lowest] > 0
    chance = odds.finish(system.chance(setup))
    assert (chance is None) == (outcome["success"] is None)
    if chance:
        assert chance[0] > 0 if outcome["success"] else chance[0] < chance[1]
    assert throw(system, setup, random, throws) == throws


@given(setups(sifrp.SYSTEM, burn=(0, 2)), RANDOM)
def test_a_penalty_die_removes_the_lowest_kept_die_and_throws_no_fewer(setup, random):
    setup["spend"] %= sifrp.DROP_PENALTY
    worse = setup | {"penalty": setup["penalty"] + 1}
    throws = throw(sifrp.SYSTEM, setup, random)
    assert sifrp.SYSTEM.dice(worse, [], 0) == sifrp.SYSTEM.dice(setup, [], 0)
    assert (
        sifrp.SYSTEM.score(worse, throws)["kept"] == sifrp.SYSTEM.score(setup, throws)["kept"][:-1]
    )


@given(
    setups(sifrp.SYSTEM, spend=(0, 0), burn=(0, 0)), st.integers(1, 3), st.integers(0, 2), RANDOM
)
def test_destiny_after_the_roll_keeps_the_dice_and_never_harms(setup, spend, burn, random):
    throws = throw(sifrp.SYSTEM, setup, random)
    better = setup | {"spend": spend, "burn": burn}
    more = throw(sifrp.SYSTEM, better, random, throws)
    assert all(new[: len(old)] == old for new, old in zip(more, throws, strict=True))
    assert sifrp.SYSTEM.score(better, more)["total"] >= sifrp.SYSTEM.score(setup, throws)["total"]


@given(setups(d8.SYSTEM))
def test_a_d8_pool_keeps_to_the_cap_and_every_point_charged_is_a_die(setup):
    size, paid = d8.pool(setup)
    assert 0 <= size <= setup["rating"] + 10 and 0 <= paid <= setup["resolve"]
    assert sum(max(die) for die in d8.SYSTEM.dice(setup, [], 0)) == size
    without = d8.pool(setup | {"resolve": 0})[0]
    assert size - without == paid or without == 0


@given(setups(d8.SYSTEM), st.integers(0, 9), st.integers(0, 6), RANDOM)
def test_resolve_is_never_overdrawn_and_health_stops_at_0(setup, damage, resolve, random):
    sheet = character(d8, "Mira")
    d8_sheet.RULES.afford(sheet, [damage, resolve, 0], setup)
    outcome = d8.SYSTEM.score(setup, throw(d8.SYSTEM, setup, random))
    after = d8_sheet.RULES.book(sheet, [damage, resolve, 0], outcome)
    assert damage <= after[0] <= 9
    assert outcome["resolve_gained"] <= after[1] <= resolve + 1


@pytest.mark.parametrize("inputs", [{"test": 0}, {"test": 2.5}, {"bonus": "2"}, {"luck": 1}])
def test_an_impossible_input_is_named(inputs):
    with pytest.raises(pool.RuleError, match=next(iter(inputs))):
        pool.new(sifrp.SYSTEM, **inputs)
