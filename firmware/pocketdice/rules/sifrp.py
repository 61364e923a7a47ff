"""The SIFRP test: throw test and bonus dice, keep the best, and compare with a Difficulty."""

from . import odds
from .pool import highest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .system import Die, Outcome, Setup, Steps, Throws

KEY = "sifrp"
TITLE = "SIFRP"
GROUPS = 3  # the pool, its rerolled ones, the opponent's pool
D6 = (1, 2, 3, 4, 5, 6)

TEST, ATTACK, INTRIGUE, COMPETE = range(4)
ACTIONS = ("Test", "Attack", "Intrigue", "Compete")
EXTRA_BONUS, ONE_TO_TEST, DROP_PENALTY = 1, 2, 3  # what a spent Destiny Point buys
ALL_TO_TEST, PLUS_FIVE, SUCCEED = 1, 2, 3  # what a burned one buys

# Each Difficulty is three more than the one before, from 0.
LADDER = (
    "Automatic",
    "Easy",
    "Routine",
    "Challenging",
    "Formidable",
    "Hard",
    "Very Hard",
    "Heroic",
)
DEGREES = ("Critical", "Marginal", "", "Marginal", "Great", "Incredible", "Astonishing")
DISPOSITIONS = (  # their ratings run from 1
    "Affectionate",
    "Friendly",
    "Amiable",
    "Indifferent",
    "Dislike",
    "Unfriendly",
    "Malicious",
)

INPUTS = (
    ("test", 3, 1, 30),
    ("bonus", 0, 0, 30),
    ("vs", None, -9999, 9999),  # the Difficulty; in a competition, the opponent's own result
    ("penalty", 0, 0, 30),
    ("modifier", 0, -999, 999),
    ("action", TEST, TEST, COMPETE),
    ("base", 0, 0, 99),  # base damage or influence
    ("armor", 0, 0, 99),  # the target's Armor Rating
    ("wounds", 0, 0, 99),  # penalty dice from wounds and frustration
    ("hurt", 0, 0, 99),  # injuries and fatigue, -1 each
    ("spend", 0, 0, DROP_PENALTY),
    ("burn", 0, 0, SUCCEED),
    ("rerolls", 0, 0, 30),
    ("disposition", 4, 1, 7),  # the target's Disposition Rating
    ("ally", 0, 0, 20),  # the ranks of up to three allies who help
    ("ally2", 0, 0, 20),
    ("ally3", 0, 0, 20),
    ("foe_test", 0, 0, 30),  # the opponent's pool in a competition; 0 uses `vs` instead
    ("foe_bonus", 0, 0, 30),
    ("foe_penalty", 0, 0, 30),
    ("foe_modifier", 0, -999, 999),
    ("uncapped", 0, 0, 1),  # house rule: bonus dice may outnumber test dice
    ("more_test", 0, -30, 30),  # how many of a character's dice were added by hand; not scored
    ("more_bonus", 0, -30, 30),
)
ONE_OFF = {"spend": 0, "burn": 0, "ally": 0, "ally2": 0, "ally3": 0}
PER_ACTION = {"vs": None, "base": 0}
CONDITION = {"wounds": 0, "hurt": 0, "more_test": 0, "more_bonus": 0}
HOUSE = (("uncapped", "No bonus dice cap"),)
TRACKS = (
    "damage",
    "influence",
    "injuries",
    "wounds",
    "fatigue",
    "frustration",
    "destiny_spent",
    "destiny_burned",
)


def _bonus(setup: "Setup", test: int, bonus: int) -> int:
    return bonus if bonus <= test or setup["uncapped"] else test


def capped(setup: "Setup") -> int:
    """How many bonus dice the cap takes away."""
    return setup["bonus"] - _bonus(setup, setup["test"], setup["bonus"])


def assistance(rank: int) -> int:
    return rank and max(1, rank // 2)


def pool(setup: "Setup") -> "tuple[int, int, int, int, int]":
    """Dice thrown, dice kept, the modifier, and Destiny Points spent and burned.

    A point that would buy nothing is not charged.
    """
    test = setup["test"]
    bonus = _bonus(setup, test, setup["bonus"])
    penalty = setup["penalty"] + setup["wounds"]
    modifier = setup["modifier"] - setup["hurt"]
    if setup["ally"] or setup["ally2"] or setup["ally3"]:
        modifier += sum(map(assistance, (setup["ally"], setup["ally2"], setup["ally3"])))
    spend = setup["spend"]
    burn = setup["burn"]
    if spend == EXTRA_BONUS:
        bonus += 1
    elif spend == ONE_TO_TEST and bonus and burn != ALL_TO_TEST:
        test, bonus = test + 1, bonus - 1
    elif spend == DROP_PENALTY and penalty:
        penalty -= 1
    else:
        spend = 0
    if burn == ALL_TO_TEST and bonus:
        test, bonus = test + bonus, 0
    elif burn == PLUS_FIVE:
        modifier += 5
    elif burn != SUCCEED or not _has_difficulty(setup):
        burn = 0
    return test + bonus, test - penalty if test > penalty else 0, modifier, spend and 1, burn and 1


def _has_difficulty(setup: "Setup") -> bool:
    return setup["vs"] is not None and setup["action"] != COMPETE


def foe_pool(setup: "Setup") -> "tuple[int, int]":
    """The dice that the opponent throws and keeps."""
    test = setup["foe_test"]
    if not test or setup["action"] != COMPETE:
        return 0, 0
    return test + _bonus(setup, test, setup["foe_bonus"]), max(0, test - setup["foe_penalty"])


def dice(setup: "Setup", throws: "Throws", group: int) -> "list[Die]":
    if group == 0:
        return [D6] * pool(setup)[0]
    if group == 1:
        return [D6] * (setup["rerolls"] and min(setup["rerolls"], throws[0].count(1)))
    return [D6] * foe_pool(setup)[0]


def standing(throws: "Throws") -> "list[int]":
    """The pool's faces, with each rerolled one replaced."""
    faces = throws[0]
    if throws[1]:
        again = throws[1][::-1]
        faces = [again.pop() if face == 1 and again else face for face in faces]
    return faces


def degrees(margin: int) -> int:
    if margin < 0:
        return -2 if margin <= -5 else -1
    return min(4, 1 + margin // 5)


def damage(base: int, degree: int, rating: int) -> int:
    """Damage after an Armor Rating, or influence after a Disposition Rating."""
    return max(0, base * degree - rating) if degree > 0 else 0


def score(setup: "Setup", throws: "Throws") -> "Outcome":
    _, keep, modifier, spent, burned = pool(setup)
    kept = highest(standing(throws), keep)
    target = setup["vs"]
    total = target if burned and setup["burn"] == SUCCEED else sum(kept) + modifier
    outcome = {
        "kept": kept,
        "total": total,
        "success": None,
        "margin": None,
        "degrees": None,
        "destiny_spent": spent,
        "destiny_burned": burned,
    }
    action = setup["action"]
    if action == COMPETE:
        thrown, keep = foe_pool(setup)
        if thrown:
            outcome["opponent_kept"] = highest(throws[2], keep)
            target = sum(outcome["opponent_kept"]) + setup["foe_modifier"]
        outcome["opponent_total"] = target
        outcome["tie"] = total == target
    if target is not None:
        margin = outcome["margin"] = total - target
        outcome["success"] = margin > 0 if action == COMPETE else margin >= 0
        if action != COMPETE:
            degree = outcome["degrees"] = degrees(margin)
            if action == ATTACK:
                outcome["damage"] = damage(setup["base"], degree, setup["armor"])
            elif action == INTRIGUE:
                outcome["influence"] = damage(setup["base"], degree, setup["disposition"])
    return outcome


def describe(setup: "Setup", throws: "Throws") -> "Outcome":
    outcome = score(setup, throws)
    outcome["notation"] = notation(setup)
    outcome["action"] = ACTIONS[setup["action"]].lower()
    outcome["difficulty"] = setup["vs"] if _has_difficulty(setup) else None
    outcome["faces"] = throws[0] + throws[1]
    outcome["rerolled"] = len(throws[1])
    outcome["bonus_capped"] = capped(setup)
    if throws[2]:
        outcome["opponent_faces"] = throws[2]
    return outcome


def notation(setup: "Setup") -> str:
    """The pool as it is thrown: after the cap, wounds, help and Destiny."""
    thrown, keep, modifier, spent, burned = pool(setup)
    test = setup["test"] + (spent and setup["spend"] == ONE_TO_TEST)
    if burned and setup["burn"] == ALL_TO_TEST:
        test = thrown
    text = "%dD+%dB" % (test, thrown - test) if thrown > test else "%dD" % test
    if keep < test:
        text += "-%dD" % (test - keep)
    return "%s%+d" % (text, modifier) if modifier else text


def verdict(setup: "Setup", outcome: "Outcome") -> "tuple[str, str]":
    success = outcome["success"]
    if success is None:
        return "", ""
    action = setup["action"]
    if action == COMPETE:
        word = "WIN" if success else "TIE" if outcome["tie"] else "LOSE"
        return word, "against %d" % outcome["opponent_total"]
    if success and action and setup["base"]:
        if action == ATTACK:
            return "HIT", "%d damage" % outcome["damage"]
        return "SUCCESS", "%d influence" % outcome["influence"]
    detail = "%s %+d" % (DEGREES[outcome["degrees"] + 2], outcome["margin"])
    if action == ATTACK:
        return "HIT" if success else "MISS", detail
    return "SUCCESS" if success else "FAILURE", detail


def distribution(setup: "Setup") -> "Steps[odds.Totals]":
    thrown, keep, modifier, _, burned = pool(setup)
    if burned and setup["burn"] == SUCCEED:
        thrown, keep, modifier = 0, 0, setup["vs"]
    return odds.keep_highest(thrown, keep, 6, modifier, setup["rerolls"])


def chance(setup: "Setup") -> "Steps[tuple[int, int] | None]":
    thrown, keep = foe_pool(setup)
    if not thrown and setup["vs"] is None:
        return None
    ours = yield from distribution(setup)
    if not thrown:
        return ours.at_least(setup["vs"] + (setup["action"] == COMPETE))
    theirs = yield from odds.keep_highest(thrown, keep, 6, setup["foe_modifier"])
    ways = theirs.ways()
    yield
    # For each of their totals, the ways for ours to be no higher.
    start = theirs.lowest + 1 - ours.lowest
    short = [0] * min(-start, len(ways)) + ours.sums()[max(0, start) :] + [ours.every] * len(ways)
    yield
    every = ours.every * theirs.every
    return every - sum([a * b for a, b in zip(ways, short)]), every
