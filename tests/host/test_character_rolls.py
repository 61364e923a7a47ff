"""`roll` and `odds` with character files, targets and damage."""

from fractions import Fraction
from pathlib import Path

import icepool
import pytest

from tests.support.command_line import answer, refusal, said

FILES = {
    "rowan": """
        name = "Rowan"
        system = "sifrp"
        Agility = 3
        Athletics = 4
        Awareness = 3
        Fighting = "4D"
        Will = 5
        Destiny Points = 1
        Armor Penalty = -5
        Disposition = "Malicious"
        specialties.Fighting.Long Blades = "2B"
        specialties.Awareness.Notice = 2
        specialties.Persuasion.Convince = 1
        specialties.Deception.Bluff = 2
        [favourites]
        Longsword = { roll = "Long Blades", action = "Attack", base = "athletics + 1" }
        "Pick +1" = { roll = "Fighting", action = "Attack", base = 3, piercing = 2 }
        Greatsword = { roll = "Fighting", bonus_dice = -1 }
        Leap = { roll = "Athletics", difficulty = "Hard" }
        Guess = { roll = "Cunning", difficulty = "none", modifier = 0 }
    """,
    "bandit": """
        name = "Bandit"
        system = "sifrp"
        gm = true
        Awareness = 3
        Endurance = 3
        Armor Rating = 3
        Armor Penalty = 1
        Health Bonus = -1
        Composure Bonus = 2
        Combat Defense Bonus = 2
        Intrigue Defense Bonus = -1
        Disposition = "Amiable"
        specialties.Awareness.Notice = 2
        state = { Health = 6, Wounds = 1, Injuries = 1, Fatigue = 8, Frustration = 5 }
    """,
    "mae": """
        name = "Mae"
        system = "d8"
        Agility = 4
        Skilled Bonus = 2
        Magic User = true
        state.Resolve = 2
        [favourites]
        Bow = { roll = "Agility", action = "Attack", skilled = true, modifier = 1 }
        Flame = { roll = "Magic", difficulty = 3 }
        Spark = { roll = "Magic", difficulty = "none" }
        Hex = { roll = "Magic", difficulty = 2, opponent = "target" }
        Glow = { roll = "Magic", opponent = "none", greens = 0, blues = 1 }
    """,
    "ogre": """
        name = "Ogre"
        system = "d8"
        gm = true
        Might = 5
        Will = 1
        Armor = 1
        state.Health = 3
        favourites.Club = { roll = "Might", action = "Attack", advantage = true }
    """,
    "imp": """
        name = "Imp"
        system = "d8"
        state.Cover = "yes"
    """,
    "lord": """
        name = "Lord"
        system = "sifrp"
        Status = 10
        Athletics = 3
        flaws = { Agility = 1, Will = "-2D" }
        state.Cover = -5
        [favourites]
        Mace = { roll = "Fighting", base = "Athletics+1" }
        Sneer = { roll = "Persuasion", base = 3 }
    """,
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("rowan agility", {"notation": "3D-5", "character": "Rowan", "what": "Agility"}),
        ("rowan agility --spend armor", {"notation": "3D", "destiny_spent": 1}),
        ("rowan agility --armor-penalty 2 --wounds 1", {"notation": "3D-1D-2"}),
        ("rowan Persuasion", {"notation": "2D"}),
        ("rowan Persuasion --action intrigue", {"notation": "2D+1B-6"}),
        ("rowan Persuasion --influence 3 --vs 6", {"notation": "2D+1B-6"}),
        ("rowan Convince --vs 6 --faces 6,6,1", {"notation": "2D+1B-6", "influence": 5 - 4}),
        ("rowan Taunt --vs 6 --disposition 1 --faces 6,6", {"influence": 3 - 1}),
        ("rowan Deception --technique taunt", {"notation": "2D+2B+3"}),
        ("rowan long blades +1B −1D +2 --modifier 1", {"notation": "4D+3B-1D+3"}),
        ("rowan Greatsword", {"notation": "4D-1D"}),
        ("rowan Long Blades --training 3", {"notation": "4D-1D"}),
        ("rowan Leap", {"difficulty": 15}),
        ("rowan Leap --vs 0", {"difficulty": 0}),
        ("rowan Leap --vs none", {"difficulty": None, "success": None}),
        ("rowan Guess", {"difficulty": None}),
        ("rowan Longsword --vs 9 --armor 2 --faces 6,5,2,1,1,1", {"damage": 5 * 2 - 2}),
        ("bandit Will", {"notation": "2D-1D-9"}),
        ("bandit Persuasion --wounds 0 --frustration 1", {"notation": "2D-1D-9"}),
        ("rowan Longsword --target bandit --faces 2,2,2,2,1,1", {"difficulty": 8, "damage": 2}),
        ("rowan Pick +1 --target bandit --faces 2,2,2,2", {"damage": 2, "target": "Bandit"}),
        ("rowan Longsword --target bandit --vs 13 --armor 0 --faces 6,5,1,1,1,1", {"damage": 5}),
        ("rowan Fighting --target bandit --damage 4 --faces 2,2,2,2", {"damage": 1}),
        ("rowan Convince --target bandit --faces 6,6,1", {"difficulty": 6, "influence": 2}),
        ("rowan Stealth --target bandit --action passive", {"difficulty": 14}),
        ("rowan Stealth --target bandit --vs 9", {"difficulty": 9}),
        ("rowan Will --target bandit --action passive --answer agility", {"difficulty": 7}),
        ("rowan Agility --target bandit --opponent-faces 6,5", {"opponent_total": 6 - 10}),
        ("rowan Agility --target bandit --opponent-result 4", {"opponent_total": 4}),
        ("mae Agility --skilled --resolve 2", {"pool": 8, "resolve_spent": 2}),
        ("mae Bow --modifier 1 --defense 2", {"pool": 8, "action": "attack"}),
        ("mae Bow --skilled 1", {"pool": 6}),
        ("mae Spark --faces 0,0", {"backlash": 0, "success": None}),
        ("mae Flame --faces 0,0", {"backlash": 3}),
        ("mae Flame --vs None --target ogre --faces 0,0", {"backlash": 0, "defense_pool": 1}),
        ("mae Defense --opponent-result 3 --cancel 2 --faces 0,0", {"damage_taken": 1}),
        ("mae Bow --target ogre", {"defense_pool": 5}),
        ("mae Bow --target ogre --cover", {"defense_pool": 7}),
        ("mae Bow --target ogre --defense-result 1 --faces 1,1,1", {"damage": 2}),
        ("mae Spark --target ogre", {"defense_pool": 1, "answer": "Will"}),
        ("mae Might --target ogre --action oppose", {"defense_pool": 5, "action": "oppose"}),
        ("mae Flame --target ogre", {"defense_pool": 1, "difficulty": 3}),
        ("mae Hex --target ogre", {"defense_pool": 1, "difficulty": 2}),
        ("mae Glow", {"dice": ["blue", "yellow", "yellow"]}),
        ("mae Glow --target ogre", {"defense_pool": 1}),
        ("mae Might --modifier -5 --resolve 2", {"pool": 0, "resolve_spent": 0}),
        ("mae Defense --target ogre --answer club", {"defense_pool": 7, "answer": "Club"}),
        ("mae Defense --target ogre --answer Will", {"defense_pool": 1}),
        ("mae Defense --target ogre --answer Will --opponent 3", {"defense_pool": 3}),
        ("mae Bow --target imp", {"defense_pool": 6}),
        ("imp Defense", {"pool": 6}),
        ("lord Status", {"notation": "10D"}),
        ("lord Agility", {"notation": "2D-1D"}),
        ("lord Will --wounds 0", {"notation": "2D-2D"}),
        ("lord Mace --vs 4 --faces 2,2", {"action": "attack", "damage": 4}),
        ("lord Sneer", {"action": "intrigue"}),
        ("rowan Longsword --target lord", {"difficulty": 7 - 5}),
        ("ogre Might --target mae --faces 0,0", {"action": "attack", "resolve_gained": 0}),
    ],
)
def test_a_sheet_gives_the_roll(line, expected):
    result = answer("roll --character " + line)
    assert {key: result[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("sifrp 3D --armor-penalty -5", {"notation": "3D-5"}),
        ("sifrp 3D --armor-penalty 5 --spend armor", {"notation": "3D"}),
        ("sifrp 2D --vs 6 --influence 2 --own-disposition malicious", {"notation": "2D-6"}),
        ("sifrp 2D --vs 6 --influence 2 --own-disposition 7 --deception", {"notation": "2D+3"}),
        ("sifrp 2D --passive 3D+2B", {"difficulty": 14}),
        ("sifrp 4D+1B --training 2", {"notation": "4D-1D"}),
        ("sifrp 1D --vs 1 --damage 5 --armor 3 --piercing 9 --faces 1", {"damage": 5}),
        ("--target=bandit 2D --damage 5 --faces 4,4", {"damage": 2}),
        ("d8 4 --target ogre", {"defense_pool": 5, "action": "attack"}),
    ],
)
def test_the_same_rules_without_a_character(line, expected):
    result = answer("roll " + line)
    assert {key: result[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--character", "needs a character file"),
        ("--character nobody Will", "No such file"),
        ("--character rowan", "say what to roll"),
        ("--character rowan Longswrod", "did you mean 'Longsword'"),
        ("--character rowan Will +40D", "from 1 to 30"),
        ("--character rowan Will --target ogre", "Ogre plays Binomial d8, not SIFRP"),
        ("--character rowan Will --target bandit --action test", "takes no --target"),
        ("--character rowan Longsword --target bandit --answer Will", "no choice"),
        ("--character rowan Will --answer Will", "needs --target"),
        ("--character rowan Will --spend bonus --burn five", "cannot pay for --burn"),
        ("--character mae Bow --resolve 3", "cannot pay for --resolve"),
        ("--character mae Bow +1", "use an option"),
        ("--character mae Defense --resolve 1", "--resolve is for"),
        ("d8 4 --skilled", "needs the bonus"),
        ("--character rowan Stealth --technique taunt", "Persuasion or Deception"),
        ("sifrp 2D --technique taunt", "needs --character"),
        ("sifrp 2D --own-disposition 7", "needs --influence"),
        ("sifrp 2D --target-health 3", "cannot lower"),
    ],
)
def test_mistakes_are_named(line, cause):
    assert cause in refusal("roll " + line)


def test_a_blow_is_told_and_changes_no_file():
    assert said("roll --character rowan Longsword --target bandit --faces 6,5,2,1,1,1") == (
        "Rowan rolls Longsword against Bandit\n"
        "4D+2B against 8\n"
        "Base damage 5, against Armor Rating 3\n"
        "Dice: 6 5 2 1 (1) (1)\n"
        "2 degrees of success\n"
        "Total: 14  HIT  7 damage\n"
        "If Bandit absorbs nothing: Health 6 to 0, defeated\n"
    )
    assert Path("bandit").read_text() == FILES["bandit"]


def test_the_opponents_pool_is_shown_as_it_is_thrown():
    assert said("roll sifrp 2D+5B --opponent 2D+5B").startswith("2D+2B against 2D+2B\n")


def sifrp_blow(total, defense, base, rating):
    hits = total.map(lambda n: min(4, 1 + (n - defense) // 5) if n >= defense else 0)
    return hits.map(lambda degrees: (degrees > 0, max(0, base * degrees - rating)))


def d8_blow(attack, defense):
    lead = attack @ icepool.Die([0, 1]) - defense
    return lead.map(lambda n: (n > 0, max(0, n)))


D6, COIN = icepool.d6, icepool.Die([0, 1])


@pytest.mark.parametrize(
    ("line", "key", "blow", "left"),
    [
        ("--character rowan Longsword --target bandit", "damage", (D6.highest(6, 4), 8, 5, 3), 6),
        (
            "--character rowan Convince --target bandit",
            "influence",
            (D6.highest(3, 2) - 6, 6, 5, 3),
            8,
        ),
        ("sifrp 5D --vs 9 --damage 2 --armor 5 --target-health 3", "damage", (5 @ D6, 9, 2, 5), 3),
        ("--character mae Bow --target ogre --cover", "damage", (7, 7 @ COIN), 3),
        ("d8 4 --defense-result 1 --target-health 2", "damage", (4, 1), 2),
    ],
)
def test_damage_odds_agree_with_icepool(line, key, blow, left):
    blows = (sifrp_blow if len(blow) == 4 else d8_blow)(*blow)
    amounts = blows.marginals[1]
    hits = blows.map(lambda hit, amount: amount if hit else icepool.Reroll)
    result = answer("odds " + line)
    odds = result[key]
    assert Fraction(result["chance"]) == blows.marginals[0].probability(True)
    assert {int(n): Fraction(p) for n, p in odds["distribution"].items()} == {
        n: amounts.probability(n) for n in amounts.outcomes()
    }
    assert Fraction(odds["defeat"]) == amounts.probability(">=", left)
    assert odds["usual"] == hits.median_low()
    assert odds["mean"] == pytest.approx(float(amounts.mean()))


def test_damage_odds_as_text():
    assert said("odds d8 2 --defense-result 0 --target-health 2").splitlines()[-3:] == [
        "Average damage: 1.00",
        "Usual damage on a success: 1",
        "Chance to defeat the target (Health 2): 25.0% (1/4)",
    ]
    assert answer("odds d8 1 --defense-result 5")["damage"] == {
        "usual": None,
        "mean": 0,
        "defeat": None,
        "distribution": {"0": "1/1"},
    }


def test_check_gives_bonuses_and_passive_results():
    bandit = answer("character check bandit")
    assert list(bandit["derived"].values()) == [8, 8, 8, 6]
    assert bandit["passive"]["Awareness: Notice"] == 14 and bandit["passive"]["Agility"] == 7
    assert (bandit["state"]["Fatigue"], bandit["state"]["Frustration"]) == (8, 5)
