import json
from collections import Counter
from fractions import Fraction
from pathlib import Path

import icepool
import pytest

from pocketdice.rules import plain, sifrp
from pocketdice_host.systems import sifrp as sifrp_front
from pocketdice_host.systems.front import Front
from tests.support.command_line import answer, refusal, said

VECTORS = [
    (command, json.loads(line))
    for command, name in (("roll", "rolls"), ("odds", "odds"))
    for line in (Path(__file__).parents[1] / "vectors" / f"{name}.jsonl").read_text().splitlines()
]


@pytest.mark.parametrize(("command", "vector"), VECTORS)
def test_vector(command, vector):
    result = answer([command, *vector["args"]])
    assert {key: result[key] for key in vector["expect"]} == vector["expect"]
    text = said([command, *vector["args"]])
    assert (f"Total: {result['total']}" if command == "roll" else result["chance"]) in text


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("sifrp 4D +2B -1D - 1 --faces '6 5 4 3 2 2'", {"total": 14, "system": "sifrp"}),
        ("sifrp 2D --vs Very_Hard --faces 1,2", {"difficulty": 18, "faces": [1, 2]}),
        ("sifrp 2D-9 --vs -6 --faces 1,2", {"margin": 0}),
        ("sifrp 3D --vs 9 --damage 5 --armor 3 --faces 6,5,4", {"damage": 7}),
        ("sifrp 3D --vs 9 --influence 4 --disposition dislike --faces 6,5,4", {"influence": 3}),
        ("sifrp 4D --wounds 1 --frustration 1 --faces 6,5,4,3", {"total": 11}),
        ("sifrp 1D --injuries 2 --fatigue 1 --faces 6", {"total": 3}),
        ("sifrp 1D --ally 5 --ally 1 --faces 2", {"total": 5}),
        ("sifrp 3D --reroll-ones 1 --faces 1,1,4,6", {"total": 11, "faces": [1, 1, 4, 6]}),
        ("sifrp 1D+1B --spend bonus --faces 1,2,6", {"total": 6, "destiny_spent": 1}),
        ("sifrp 1D+1B --spend test --faces 1,2", {"total": 3}),
        ("sifrp 2D-1D --spend penalty --faces 1,2", {"total": 3}),
        ("sifrp 2D+2B --burn test --faces 1,2,3,4", {"total": 10, "destiny_burned": 1}),
        ("sifrp 1D --burn five --faces 1", {"total": 6}),
        ("sifrp 1D --burn succeed --vs heroic --faces 1", {"total": 21, "success": True}),
        ("sifrp 1D+2B --uncapped --faces 1,2,3", {"total": 3}),
        ("sifrp 2D --opponent 1D+1B+1 --faces 3,4 --opponent-faces 2,6", {"tie": True}),
        ("sifrp 2D --opponent-result 6 --faces 3,4", {"success": True, "opponent_total": 6}),
        ("d8 4 --mix yellow,green --faces 1,3", {"dice": ["yellow", "green"], "faces": [1, 3]}),
        ("d8 5 --mix '2 Blues, y' --faces 2,2,0", {"dice": ["blue", "blue", "yellow"]}),
        ("d8 4 --modifier -1 --faces 3", {"pool": 3}),
        ("d8 4 --modifier −1", {"pool": 3}),
        ("d8 4 --defense 3 --cover", {"pool": 4, "defense_pool": 5}),
        ("d8 4 --defense 3 --shooting down", {"pool": 6}),
        ("d8 5 --defense 3 --shooting up --melee", {"pool": 3}),
        ("d8 5 --defense 3 --shooting up --melee --each-source", {"pool": 1}),
        ("d8 3 --defense-result 1 --faces 3", {"damage": 2}),
        ("d8 3 --opponent 3 --faces 2 --opponent-faces 2", {"success": False, "action": "oppose"}),
        ("d8 3 --resist --opponent-result 2 --faces 2", {"success": True}),
        ("d8 1 --defend --cover --opponent-result 4 --cancel 1 --faces 1", {"damage_taken": 2}),
        ("d8 3 --spell --defense 2 --faces 3 --defense-faces 1", {"extra": 2, "backlash": 0}),
        ("d8 3 --gm --vs 'nearly impossible'", {"difficulty": 6, "resolve_gained": 0}),
        ("d8 1 --modifier -4 --resolve 2", {"pool": 0, "resolve_spent": 0}),
        ("100d100 --vs 10001", {"notation": "100d100", "success": False}),
        ("d8 0 --faces ''", {"faces": [], "total": 0}),
        ("dice 4d6k3+1 --faces 6,1,4,3", {"total": 14, "faces": [6, 1, 4, 3]}),
        ("dice 2D20 kl1 -2 --vs 5 --faces 19,7", {"total": 5, "success": True}),
        ("dice 4d6dl1 --faces 6,1,4,3", {"total": 13}),
        ("dice 3d6dh --faces 6,1,4", {"total": 5}),
        ("dice 2d20d1 --faces 3,17", {"total": 17, "notation": "2d20k1"}),
        ("dice 2 + 1d6 --faces 4", {"total": 6, "notation": "1d6+2"}),
        ("4d6 --faces 1,2,3,4", {"total": 10, "system": "dice"}),
        ("--vs 15 1d8+2d6+3 --faces 7,1,4", {"total": 15, "success": True}),
        ("2d20kl1 - d4 + 1 --faces 9,12,4", {"total": 6, "notation": "2d20kl1-1d4+1"}),
        ("coin --faces 2", {"total": 2}),
        ("dice d% --faces 100", {"total": 100}),
        ("d00 --faces 00", {"total": 100, "notation": "1d100"}),
        ("2D00kl1+d% --faces 00,7,50", {"total": 57}),
        ("1d20+-5 --faces 10", {"total": 5}),
        ("1d20 + -5 --faces 10", {"total": 5}),
        ("1d20-+5 --faces 10", {"total": 5}),
        ("1d20--5 --faces 10", {"total": 15}),
        ("1d20+−1d4++1 --faces 10,3", {"total": 8}),
        ("sifrp 3D+-2 --faces 1,2,3", {"total": 4, "notation": "3D-2"}),
        ("sifrp 3D + -1D --modifier +-2 --faces 1,2,3", {"total": 3}),
        ("dice 3 coins --faces 1,2,2", {"notation": "3d2"}),
    ],
)
def test_options(line, expected):
    result = answer("roll " + line)
    assert {key: result[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sifrp 4D+x", "'+x'"),
        ("sifrp 4d8", "'4d8' as six-sided"),
        ("sifrp 4D 3", "'3'"),
        ("sifrp 1 2D", "'1 2d'"),
        ("sifrp ''", "write a pool"),
        ("sifrp 2B+4D", "start with its test dice"),
        ("sifrp 4D-1B", "bonus dice cannot be negative"),
        ("sifrp 0D", "test dice must be a whole number from 1 to 30"),
        ("sifrp 99999999999D", "from 1 to 30"),
        ("sifrp 4D" + "+1" * 300, "limit of 400"),
        ("sifrp 4D --vs tough", "formidable"),
        ("sifrp 4D --faces 1,2,3", "3 faces, but this roll throws 4 dice"),
        ("sifrp 2D --faces 1,2,3", "3 faces, but this roll throws 2 dice"),
        ("sifrp 2D --reroll-ones 2 --faces 1,2", "throws 3 dice"),
        ("sifrp 2D --faces 1,7", "die 2 shows 1 to 6, not 7"),
        ("sifrp 2D --faces 1,two", "'two'"),
        ("sifrp 2D --opponent-faces 1", "throws 0 dice"),
        ("sifrp 2D --armor 1", "needs --damage"),
        ("sifrp 2D --damage 1", "need --vs"),
        ("sifrp 2D --vs 3 --damage 1 --influence 1", "only one"),
        ("d8 4 --faces 2,2", "die 2 shows 0 to 1, not 2"),
        ("d8 4 --mix green", "counts as 3 but the pool is 4"),
        ("d8 4 --mix red,green", "'red'"),
        ("d8 1000", "from 0 to 60"),
        ("d8 4 --resolve -1", "--resolve: '-1'"),
        ("d8 4 --vs 2 --defense 3", "--vs is for Check and Spell"),
        ("d8 4 --defend --resolve 1", "--resolve is for"),
        ("d8 4 --cover", "--defense"),
        ("dice 2d6 d4", "cannot read '2d6 d4'"),
        ("4D+2B", "start with sifrp or d8"),
        ("2+3", "write dice"),
        ("d8", "one eight-sided die is 1d8"),
        ("60d6+41d4", "from 1 to 100"),
        ("1d8+1d6 --faces 8,7", "die 2 shows 1 to 6"),
        ("dice 2d6k3", "keep from 1 to 2"),
        ("dice 101d6", "from 1 to 100"),
        ("dice d1", "from 2 to 100"),
        ("poker 4", "invalid choice"),
    ],
)
def test_mistakes_are_named_in_one_line(line, cause):
    assert cause in refusal("roll " + line)


def test_text_marks_dropped_dice_and_the_cap():
    assert said("roll sifrp 2D+3B+1 --vs routine --faces 2,6,2,1").splitlines() == [
        "2D+2B+1 against 6 (Routine)",
        "1 bonus die over the cap, and not thrown",
        "Dice: 2 6 (2) (1)",
        "Total: 9  SUCCESS  Marginal +3",
    ]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("d8 1 --modifier 9 --resolve 3", "1 Resolve spent, 2 over the cap and kept"),
        ("d8 1 --modifier -4 --resolve 2", "0 Resolve spent, 2 of no use and kept"),
        ("sifrp 2D --spend penalty", "Destiny Point not spent: it would buy nothing"),
        ("coin --faces 2", "HEADS"),
    ],
)
def test_text_says_what_came_of_a_roll(line, words):
    assert words in said("roll " + line)


def test_thrown_dice_vary_and_score_the_same_when_typed_back():
    seen = Counter()
    for _ in range(20):
        result = answer("roll sifrp 12D+12B --reroll-ones 2")
        seen.update(result["faces"])
        faces = ",".join(map(str, result["faces"]))
        assert answer(f"roll sifrp 12D+12B --reroll-ones 2 --faces {faces}") == result
    assert sorted(seen) == [1, 2, 3, 4, 5, 6]


def test_the_distribution_is_exact_and_reduced():
    result = answer("odds dice 2d4+1")
    assert result["chance"] is None and result["mean"] == 6
    assert result["distribution"]["6"] == "1/4"
    assert sum(map(Fraction, result["distribution"].values())) == 1


def test_the_chart():
    assert said("odds d8 2 --vs easy").splitlines()[2:] == [
        "           0   25.0%    100.0%  " + "#" * 20,
        "           1   50.0%     75.0%  " + "#" * 40,
        "           2   25.0%     25.0%  " + "#" * 20,
        "Average: 1.00",
        "Chance of success: 75.0% (3/4)",
    ]


def test_a_wide_chart_groups_its_totals_and_loses_none():
    rows = [row[:12].split(" to ") for row in said("odds dice 20d100").splitlines()[2:-1]]
    assert len(rows) <= 52
    totals = [n for row in rows for n in range(int(row[0]), int(row[-1]) + 1)]
    assert totals == list(range(20, 2001))


@pytest.mark.parametrize(
    ("notation", "oracle"),
    [
        ("1d8+2d6+3", lambda d: d(8) + 2 @ d(6) + 3),
        ("2d20d1-d4", lambda d: d(20).highest(2) - d(4)),
        ("12-3d6kl2+coin", lambda d: 12 - d(6).lowest(3, 2) + d(2)),
    ],
)
def test_odds_of_sums_agree_with_icepool(notation, oracle):
    die, result = oracle(icepool.d), answer(f"odds {notation} --vs 9")
    exact = {int(total): Fraction(chance) for total, chance in result["distribution"].items()}
    assert exact == {total: die.probability(total) for total in die.outcomes()}
    assert Fraction(result["chance"]) == die.probability(">=", 9)


def test_a_sum_shows_each_kind_of_dice():
    assert said("roll 2d20d1-d4+1 --faces 9,12,4").splitlines() == [
        "2d20k1-1d4+1",
        "Dice: (9) 12 - 4",
        "Total: 9",
    ]


def test_a_system_without_a_front_gets_options_from_its_inputs(monkeypatch):
    monkeypatch.setattr(plain.SYSTEM, "KEY", "new")
    assert answer("roll new 2 --sides 6 --modifier -1 --faces 3,4")["total"] == 6
    assert answer("odds new --count 2 --sides 4 --vs 8")["chance"] == "1/16"
    assert said("roll new --faces 7 --vs 9").startswith("1d20 against 9\nDice: 7\nTotal: 7")
    assert "from 1 to 100" in refusal("roll new 0")


def test_without_a_front_faces_cover_every_group_of_the_rollers(monkeypatch):
    monkeypatch.setattr(sifrp_front, "FRONT", Front(sifrp.SYSTEM))
    line = "roll sifrp 2 --action 3 --rerolls 1 --foe-test 1 --faces "
    assert "has 2 faces, but this roll throws 3 dice" in refusal(line + "1,4")
    assert answer(line + "1,4,6")["total"] == 10
    assert answer(line + "1,4,6,5")["opponent_total"] == 5
