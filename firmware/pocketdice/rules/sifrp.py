"""The SIFRP test: throw test and bonus dice, keep the best, and compare with a Difficulty."""

from collections import namedtuple

from .. import const
from . import odds
from .pool import highest
from .system import CHOSEN, GIVEN, KEPT, ONE_GO, ONE_ROLL, YES_NO, Counter, Input, System

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .system import Die, Outcome, Setup, Steps, Throws

D6 = (1, 2, 3, 4, 5, 6)

TEST, ATTACK, INTRIGUE, COMPETE, PASSIVE = range(5)  # the last is a test against a passive result
ACTIONS = ("Test", "Attack", "Intrigue", "Compete", "Passive")
EXTRA_BONUS, ONE_TO_TEST, DROP_PENALTY, IGNORE_ARMOR = 1, 2, 3, 4  # what a spent Destiny Point buys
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
TECHNIQUES = ("Bargain", "Charm", "Convince", "Incite", "Intimidate", "Seduce", "Taunt")  # from 1

# A side's dice: how many are thrown, how many of those are test dice, how many are kept, and what
# is added to them. `spent` and `burned` count the Destiny Points that this costs.
Pool = namedtuple("Pool", ("thrown", "test", "keep", "modifier", "spent", "burned"))
_NOBODY = Pool(0, 0, 0, 0, 0, 0)


def _bonus(setup: "Setup", test: int, bonus: int) -> int:
    return bonus if bonus <= test or setup["uncapped"] else test


def capped(setup: "Setup") -> int:
    """How many bonus dice the cap takes away."""
    return setup["bonus"] - _bonus(setup, setup["test"], setup["bonus"])


def assistance(rank: int) -> int:
    return rank and max(1, rank // 2)


def pool(setup: "Setup") -> Pool:
    """The roller's pool. A Destiny Point that would buy nothing is not charged."""
    test = setup["test"]
    bonus = _bonus(setup, test, setup["bonus"])
    penalty = setup["penalty"] + setup["wounds"]
    modifier = setup["modifier"] - setup["hurt"] - setup["armor_penalty"]
    if setup["action"] == INTRIGUE:
        modifier += setup["attitude"]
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
    elif spend == IGNORE_ARMOR and setup["armor_penalty"]:
        modifier += setup["armor_penalty"]
    else:
        spend = 0
    if burn == ALL_TO_TEST and bonus:
        test, bonus = test + bonus, 0
    elif burn == PLUS_FIVE:
        modifier += 5
    elif not forced(setup):
        burn = 0
    keep = test - penalty if test > penalty else 0
    return Pool(test + bonus, test, keep, modifier, spend and 1, burn and 1)


def foe_pool(setup: "Setup") -> Pool:
    """The opponent's pool in a competition. It is empty unless the device throws it."""
    test = setup["foe_test"]
    if not test or setup["action"] != COMPETE:
        return _NOBODY
    thrown = test + _bonus(setup, test, setup["foe_bonus"])
    return Pool(thrown, test, max(0, test - setup["foe_penalty"]), setup["foe_modifier"], 0, 0)


def forced(setup: "Setup") -> bool:
    """Whether a burned Destiny Point makes the result exactly the Difficulty."""
    return setup["burn"] == SUCCEED and setup["action"] != COMPETE and setup["vs"] is not None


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


def dealt(setup: "Setup", degree: int) -> int:
    """What an attack or an intrigue does with so many degrees of success."""
    armor = max(0, setup["armor"] - setup["piercing"])
    rating = armor if setup["action"] == ATTACK else setup["disposition"]
    return damage(setup["base"], degree, rating)


def _written(side: Pool) -> str:
    thrown, test, keep, modifier, _, _ = side
    text = "%dD+%dB" % (test, thrown - test) if thrown > test else "%dD" % test
    if keep < test:
        text += "-%dD" % (test - keep)
    return "%s%+d" % (text, modifier) if modifier else text


def foe_notation(setup: "Setup") -> str:
    return _written(foe_pool(setup))


def _totals(side: Pool, rerolls: int = 0) -> "Steps[odds.Totals]":
    return odds.keep_highest(side.thrown, side.keep, 6, side.modifier, rerolls)


class Sifrp(System):
    KEY = "sifrp"
    TITLE = "SIFRP"
    DICE = {"d6": D6}
    GROUPS = 3  # the pool, its rerolled ones, the opponent's pool
    SHEET = "sifrp_sheet"
    CONFLICT = "sifrp_conflict"
    SETTINGS = (("uncapped", "No bonus dice cap", YES_NO),)
    INPUTS = (
        Input("test", 3, 1, 30, ONE_GO, adds=True),
        Input("bonus", 0, 0, 30, ONE_GO, adds=True),
        # The Difficulty; in a competition, the opponent's result on real dice
        Input("vs", None, -9999, 9999, KEPT, theirs=True, per_kind=True),
        Input("penalty", 0, 0, 30, ONE_GO),
        Input("modifier", 0, -999, 999, ONE_GO),
        Input("action", TEST, TEST, PASSIVE, CHOSEN, shapes=True),
        Input("base", 0, 0, 99, CHOSEN, per_kind=True),  # base damage or influence
        Input("armor", 0, 0, 99, KEPT, theirs=True, kinds=(ATTACK,)),
        Input("wounds", 0, 0, 99, GIVEN),  # penalty dice from wounds, frustration and a flaw
        Input("hurt", 0, 0, 99, GIVEN),  # injuries and fatigue, -1 each
        Input("spend", 0, 0, IGNORE_ARMOR, ONE_ROLL),
        Input("burn", 0, 0, SUCCEED, ONE_ROLL),
        Input("rerolls", 0, 0, 30, ONE_GO),
        Input("disposition", 4, 1, 7, KEPT, theirs=True, kinds=(INTRIGUE,)),
        Input("ally", 0, 0, 20, ONE_ROLL),  # the ranks of up to three allies who help
        Input("ally2", 0, 0, 20, ONE_ROLL),
        Input("ally3", 0, 0, 20, ONE_ROLL),
        Input("foe_test", 0, 0, 30, KEPT, theirs=True, kinds=(COMPETE,)),  # 0 uses `vs` instead
        Input("foe_bonus", 0, 0, 30, KEPT, theirs=True, kinds=(COMPETE,)),
        Input("foe_penalty", 0, 0, 30, KEPT, theirs=True, kinds=(COMPETE,)),
        Input("foe_modifier", 0, -999, 999, KEPT, theirs=True, kinds=(COMPETE,)),
        Input("uncapped", 0, 0, 1, GIVEN),  # house rule: bonus dice may outnumber test dice
        Input("more_test", 0, -30, 30, GIVEN),  # how many dice were added by hand; not scored
        Input("more_bonus", 0, -30, 30, GIVEN),
        Input("armor_penalty", 0, 0, 20, GIVEN),  # the roller's own, on an Agility test
        Input("attitude", 0, -6, 5, GIVEN),  # what the roller's disposition adds in an intrigue
        Input("piercing", 0, 0, 99, CHOSEN),  # points of Armor Rating that the weapon ignores
        Input("technique", 0, 0, len(TECHNIQUES), CHOSEN, shapes=True),  # not scored
    )
    COUNTERS = (
        Counter("damage", "Health", 50, left=True),
        Counter("influence", "Composure", 50, left=True),
        Counter("injuries", "Injuries", 10),
        Counter("wounds", "Wounds", 10, fatal=True),
        Counter("fatigue", "Fatigue", 20),
        Counter("frustration", "Frustration", 20),
        Counter("destiny_spent", "Destiny spent", 20),
        Counter("destiny_burned", "Destiny burned", 20),
        Counter("cover", "Cover", 20, -20, passing=True),  # added to Combat Defense
    )

    def difficulty(self, setup: "Setup") -> "int | None":
        return None if setup["action"] == COMPETE else setup["vs"]

    def lasts(self, one: Input, setup: "Setup") -> str:
        return ONE_ROLL if one.name == "vs" and setup["action"] == COMPETE else one.lasts

    def settle(self, setup: "Setup") -> None:
        if setup["action"] == COMPETE and setup["vs"] is not None:
            setup["foe_test"] = 0  # they have rolled real dice
        if setup["spend"] or setup["burn"]:
            ours = pool(setup)
            if not ours.spent:
                setup["spend"] = 0
            if not ours.burned:
                setup["burn"] = 0

    def refit(self, setup: "Setup", seen: "Setup", throws: "Throws") -> None:
        """No point is burned to succeed with dice that succeed anyway."""
        if (
            forced(setup)
            and not seen["burn"]
            and self.score(dict(setup, burn=0), throws)["success"]
        ):
            setup["burn"] = 0

    def dice(self, setup: "Setup", throws: "Throws", group: int) -> "list[Die]":
        if group == 0:
            return [D6] * pool(setup).thrown
        if group == 1:
            return [D6] * (setup["rerolls"] and min(setup["rerolls"], throws[0].count(1)))
        return [D6] * foe_pool(setup).thrown

    def score(self, setup: "Setup", throws: "Throws") -> "Outcome":
        ours = pool(setup)
        kept = highest(standing(throws), ours.keep)
        needed = setup["vs"]
        total = needed if forced(setup) else sum(kept) + ours.modifier
        outcome = {
            "kept": kept,
            "total": total,
            "success": None,
            "margin": None,
            "degrees": None,
            "destiny_spent": ours.spent,
            "destiny_burned": ours.burned,
        }
        action = setup["action"]
        if action == COMPETE:
            theirs = foe_pool(setup)
            if theirs.thrown:
                outcome["opponent_kept"] = highest(throws[2], theirs.keep)
                needed = sum(outcome["opponent_kept"]) + theirs.modifier
            outcome["opponent_total"] = needed
            outcome["tie"] = total == needed
        if needed is not None:
            margin = outcome["margin"] = total - needed
            outcome["success"] = margin > 0 if action == COMPETE else margin >= 0
            if action != COMPETE:
                degree = outcome["degrees"] = degrees(margin)
                if action in (ATTACK, INTRIGUE):
                    outcome["damage" if action == ATTACK else "influence"] = dealt(setup, degree)
        return outcome

    def describe(self, setup: "Setup", throws: "Throws") -> "Outcome":
        outcome = super().describe(setup, throws)
        outcome["action"] = ACTIONS[setup["action"]].lower()
        outcome["faces"] = throws[0] + throws[1]
        outcome["rerolled"] = len(throws[1])
        outcome["bonus_capped"] = capped(setup)
        if throws[2]:
            outcome["opponent_faces"] = throws[2]
        return outcome

    def notation(self, setup: "Setup") -> str:
        """The pool as it is thrown: after the cap, wounds, help and Destiny."""
        return _written(pool(setup))

    def verdict(self, setup: "Setup", outcome: "Outcome") -> "tuple[str, str]":
        success = outcome["success"]
        if success is None:
            return "", ""
        action = setup["action"]
        if action == COMPETE:
            word = "WIN" if success else "TIE" if outcome["tie"] else "LOSE"
            return word, "against %d" % outcome["opponent_total"]
        detail = "%s %+d" % (DEGREES[outcome["degrees"] + 2], outcome["margin"])
        if success and action in (ATTACK, INTRIGUE) and setup["base"]:
            harm = "damage" if action == ATTACK else "influence"
            detail = "%d %s" % (outcome[harm], harm)
        elif forced(setup):
            detail = "Destiny burned"
        if action == ATTACK:
            return "HIT" if success else "MISS", detail
        return "SUCCESS" if success else "FAILURE", detail

    def distribution(self, setup: "Setup") -> "Steps[odds.Totals]":
        if forced(setup):
            return odds.keep_highest(0, 0, 6, setup["vs"])
        return _totals(pool(setup), setup["rerolls"])

    def chance(self, setup: "Setup") -> "Steps[tuple[int, int] | None]":
        foe = foe_pool(setup)
        if not foe.thrown and setup["vs"] is None:
            return None
        ours = yield from self.distribution(setup)
        if not foe.thrown:
            return ours.at_least(setup["vs"] + 1 if setup["action"] == COMPETE else setup["vs"])
        theirs = yield from _totals(foe)
        each = enumerate(theirs.ways(), theirs.lowest)
        yield
        wins = sum([ways * ours.at_least(total + 1)[0] for total, ways in each])
        return wins, ours.every * theirs.every


SYSTEM = Sifrp()
