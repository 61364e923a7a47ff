"""Binomial d8: a pool of N dice has the odds of N coin flips, whatever its mix of colours."""

from .. import const
from . import odds
from .system import CHOSEN, GIVEN, KEPT, ONE_GO, ONE_ROLL, YES_NO, Counter, Input, System

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Mapping

    from .system import Die, Outcome, Setup, Steps, Throws

# A colour counts as the number of dice on its highest face.
YELLOW: "Die" = (0, 0, 0, 0, 1, 1, 1, 1)
BLUE: "Die" = (0, 0, 1, 1, 1, 1, 2, 2)
GREEN: "Die" = (0, 1, 1, 1, 2, 2, 2, 3)
NAMES = ("", "yellow", "blue", "green")  # by what each counts as
CAP = 10

# The player starts the first four, and answers somebody else's roll with the last two.
CHECK, ATTACK, SPELL, OPPOSE, DEFEND, RESIST = range(6)
ACTIONS = ("Check", "Attack", "Spell", "Oppose", "Defend", "Resist")
LADDER = ("Easy", "Average", "Tough", "Hard", "Very Hard", "Nearly Impossible")  # DR 1 to 6


def pool(setup: "Setup") -> "tuple[int, int]":
    """The pool's size, and the Resolve that it costs."""
    action = setup["action"]
    up = setup["advantage"]
    down = setup["disadvantage"]
    if action == ATTACK:
        up += max(0, setup["elevation"])
        down += max(0, -setup["elevation"]) + setup["melee"]
    elif action == DEFEND:
        up += setup["cover"]
    edge = up - down if setup["each_source"] else min(1, up) - min(1, down)
    extra = setup["skilled"] + 2 * (edge + setup["focus"]) + setup["modifier"]
    spent = max(0, min(setup["resolve"], CAP - extra)) if action < DEFEND else 0
    return max(0, setup["rating"] + min(CAP, extra + spent)), spent


def foe_pool(setup: "Setup") -> "int | None":
    """The pool that the device throws for the opponent, if any."""
    action = setup["action"]
    if action == CHECK or setup["foe"] is None:
        return None
    return setup["foe"] + 2 if action == ATTACK and setup["cover"] else setup["foe"]


def mix(size: int, greens: "int | None" = None, blues: "int | None" = None) -> "list[Die]":
    """Greens, then blues, then yellows that count as `size`: by default the fewest dice."""
    greens = size // 3 if greens is None else min(greens, size // 3)
    size -= 3 * greens
    blues = size // 2 if blues is None else min(blues, size // 2)
    return list((GREEN,) * greens + (BLUE,) * blues + (YELLOW,) * (size - 2 * blues))


def _rating(setup: "Setup") -> "int | None":
    return setup["vs"] if setup["action"] in (CHECK, SPELL) else None


def _needed(setup: "Setup", theirs: "int | None") -> "int | None":
    """The fewest successes that succeed. A tie fails whoever started the roll."""
    rating = _rating(setup)
    if theirs is None:
        return rating
    return max(rating or 0, theirs + 1 if setup["action"] < DEFEND else theirs)


def _called(setup: "Setup") -> "int | None":
    return setup["called"] if setup["action"] != CHECK else None


def flips(coins: int, add: int = 0) -> "Steps[odds.Totals]":
    """The heads among so many coins, plus `add`."""
    return odds.keep_highest(coins, coins, 2, add - coins)


def lead(setup: "Setup") -> "Steps[odds.Totals]":
    """Own successes less the opponent's. Their blanks are coin flips as much as our successes."""
    foes = foe_pool(setup)
    return flips(pool(setup)[0] + (foes or 0), -(setup["called"] if foes is None else foes))


class D8(System):
    KEY = "d8"
    TITLE = "Binomial d8"
    DICE = {"green": GREEN, "blue": BLUE, "yellow": YELLOW}
    GROUPS = 2  # the pool, the opponent's pool
    SHEET = "d8_sheet"
    CONFLICT = "d8_conflict"
    SETTINGS = (
        ("each_source", "Advantage stacks", YES_NO),
        ("mix", "d8 colours", ("All three", "No green", "Yellow only")),
    )
    INPUTS = (
        Input("rating", 3, 0, 60, ONE_GO, adds=True),  # a Defense is three ratings of up to 20
        Input("vs", None, 0, 9999, KEPT, theirs=True, kinds=(CHECK, SPELL)),  # the DR
        Input("action", CHECK, CHECK, RESIST, CHOSEN, shapes=True),
        Input("skilled", 0, 0, 20, CHOSEN),
        Input("resolve", 0, 0, 999, ONE_ROLL),
        Input("foe", None, 0, 70, KEPT, theirs=True, per_kind=True),  # the opponent's pool
        Input("called", None, 0, 99, ONE_ROLL, per_kind=True),  # their successes on real dice
        Input("advantage", 0, 0, 1, ONE_GO),
        Input("disadvantage", 0, 0, 1, ONE_GO),
        Input("focus", 0, 0, 1, ONE_ROLL),
        Input("modifier", 0, -99, 99, ONE_GO),
        Input("cover", 0, 0, 1, KEPT, theirs=True, per_kind=True),  # the defender's, either side
        Input("elevation", 0, -1, 1, ONE_GO),  # 1 shooting down, -1 shooting up
        Input("melee", 0, 0, 1, ONE_GO),  # a ranged weapon in melee
        Input("cancel", 0, 0, 99, ONE_ROLL),  # Resolve against the damage that this roll brings
        Input("gm", 0, 0, 1, GIVEN),  # a GM's character earns no Resolve
        Input("greens", None, 0, 23, GIVEN),  # the most of each colour; yellows make up the rest
        Input("blues", None, 0, 35, GIVEN),
        Input("each_source", 0, 0, 1, GIVEN),  # house rule: every source of (Dis)advantage counts
        Input("added", 0, 0, 99, GIVEN),  # how many of each pool are yellows that Fix added
        Input("foe_added", 0, 0, 99, GIVEN, theirs=True),
    )
    COUNTERS = (
        Counter("damage", "Health", 45, left=True),
        Counter("resolve", "Resolve", 999999, spendable=True),
        Counter("cover", "Cover", 1, passing=True),
    )

    def difficulty(self, setup: "Setup") -> "int | None":
        return _rating(setup)

    def lasts(self, one: Input, setup: "Setup") -> str:
        """One's own cover is a source of Advantage like any other."""
        return ONE_GO if one.name == "cover" and setup["action"] == DEFEND else one.lasts

    def configured(self, settings: "Mapping[str, int]") -> "Setup":
        greens, blues = ((None, None), (0, None), (0, 0))[settings.get("mix", 0)]
        return {"each_source": settings.get("each_source", 0), "greens": greens, "blues": blues}

    def settle(self, setup: "Setup") -> None:
        if setup["called"] is not None:
            setup["foe"] = None  # they have rolled real dice
        if setup["resolve"]:
            size, spent = pool(setup)
            setup["resolve"] = spent if size else 0

    def refit(self, setup: "Setup", seen: "Setup", throws: "Throws") -> None:
        """The colours that were seen stay, so more dice are yellows. Resolve cancels only harm."""
        setup["added"] = max(0, seen["added"] + pool(setup)[0] - pool(seen)[0])
        more = (foe_pool(setup) or 0) - (foe_pool(seen) or 0)
        setup["foe_added"] = max(0, seen["foe_added"] + more)
        if (setup["added"], setup["foe_added"]) == (seen["added"], seen["foe_added"]):
            setup["cancel"] = self.score(setup, throws).get("cancelled", 0)

    def dice(self, setup: "Setup", throws: "Throws", group: int) -> "list[Die]":
        if group:
            added = setup["foe_added"]
            return mix((foe_pool(setup) or 0) - added) + [YELLOW] * added
        added = setup["added"]
        return mix(pool(setup)[0] - added, setup["greens"], setup["blues"]) + [YELLOW] * added

    def score(self, setup: "Setup", throws: "Throws") -> "Outcome":
        size, spent = pool(setup)
        action = setup["action"]
        total = sum(throws[0])
        theirs = _called(setup) if foe_pool(setup) is None else sum(throws[1])
        needed = _needed(setup, theirs)
        success = None if needed is None else total >= needed
        outcome = {
            "pool": size,
            "successes": total,
            "total": total,
            "success": success,
            "resolve_spent": spent,
            "resolve_gained": int(success is False and action < DEFEND and not setup["gm"]),
        }
        rating = _rating(setup)
        harm = None
        if theirs is not None:
            outcome["defense_successes"] = theirs
            if action == ATTACK:
                outcome["damage"] = max(0, total - theirs)
            elif action == DEFEND:
                harm = max(0, theirs - total)
        if action == SPELL:
            harm = outcome["backlash"] = max(0, (rating or 0) - total)
        if needed is not None and action in (CHECK, SPELL, OPPOSE):
            outcome["extra"] = total - max(rating or 0, theirs or 0) if success else 0
        if harm is not None:
            outcome["cancelled"] = min(harm, setup["cancel"])
            outcome["damage_taken"] = harm - outcome["cancelled"]
        return outcome

    def describe(self, setup: "Setup", throws: "Throws") -> "Outcome":
        outcome = super().describe(setup, throws)
        outcome["action"] = ACTIONS[setup["action"]].lower()
        outcome["dice"] = [NAMES[die[-1]] for die in self.dice(setup, throws, 0)]
        if foe_pool(setup) is not None:
            outcome["defense_pool"] = foe_pool(setup)
            outcome["defense_dice"] = [NAMES[die[-1]] for die in self.dice(setup, throws, 1)]
            outcome["defense_faces"] = throws[1]
        return outcome

    def notation(self, setup: "Setup") -> str:
        return "Pool %d" % pool(setup)[0]

    def verdict(self, setup: "Setup", outcome: "Outcome") -> "tuple[str, str]":
        success = outcome["success"]
        if success is None:
            return "", ""
        action = setup["action"]
        if success:
            if action == ATTACK:
                return "HIT", "%d damage" % outcome["damage"]
            if action >= DEFEND:
                return "SAFE", "against %d" % outcome["defense_successes"]
            extra = outcome["extra"]
            if action == SPELL:
                return "CAST", "%d to Empower" % extra if extra else "exactly"
            return "SUCCESS", "%d extra" % extra if extra else "exactly"
        if action == DEFEND:
            return "HURT", "lose %d Health" % outcome["damage_taken"]
        if outcome.get("backlash"):
            return "FAILURE", "lose %d Health" % outcome["damage_taken"]
        if "defense_successes" in outcome:
            word = "MISS" if action == ATTACK else "FAILURE"
            return word, "against %d" % outcome["defense_successes"]
        return "FAILURE", "%d short" % (setup["vs"] - outcome["total"])

    def distribution(self, setup: "Setup") -> "Steps[odds.Totals]":
        return flips(pool(setup)[0])

    def chance(self, setup: "Setup") -> "Steps[tuple[int, int] | None]":
        foes = foe_pool(setup)
        if foes is None:
            needed = _needed(setup, _called(setup))
            return (
                None if needed is None else (yield from self.distribution(setup)).at_least(needed)
            )
        if not _rating(setup):
            return (yield from lead(setup)).at_least(1 if setup["action"] < DEFEND else 0)
        ours = yield from self.distribution(setup)
        total = 0
        for theirs, ways in enumerate(odds.binomials(foes)):
            total += ways * ours.at_least(_needed(setup, theirs) or 0)[0]
            yield
        return total, ours.every << foes


SYSTEM = D8()
