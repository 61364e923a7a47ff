"""Plain dice: a coin or d4 to d100, a count, a modifier, and keeping the highest or lowest."""

from .. import const
from . import odds
from .pool import RuleError, highest
from .system import KEPT, Input, System

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .system import Die, Outcome, Setup, Steps, Throws

COIN = 2  # 1 is tails and 2 is heads
SIDES = (COIN, 4, 6, 8, 10, 12, 20, 100)
_FACES = {sides: range(1, sides + 1) for sides in SIDES}
MOST_PIPS = 2000  # the limit of count times sides for odds, whose cost grows fast
# What the device's screen has room to show, and its chip has memory to work out odds for.
_DEVICE_DICE = const(40)
_DEVICE_PIPS = const(300)


def keeps(setup: "Setup") -> int:
    return min(abs(setup["keep"]) or setup["count"], setup["count"])


class Plain(System):
    KEY = "dice"
    TITLE = "Plain dice"
    DICE = {"coin" if sides == COIN else "d%d" % sides: _FACES[sides] for sides in SIDES}
    INPUTS = (
        Input("count", 1, 1, 100, KEPT),
        Input("sides", 20, 2, 100, KEPT),
        Input("modifier", 0, -9999, 9999, KEPT),
        Input("keep", 0, -100, 100, KEPT),  # that many highest; negative, lowest; 0 keeps all
        Input("vs", None, -9999, 19999, KEPT),
    )

    def settle(self, setup: "Setup") -> None:
        setup["count"] = min(setup["count"], _DEVICE_DICE, _DEVICE_PIPS // setup["sides"])
        if keeps(setup) == setup["count"]:
            setup["keep"] = 0

    def dice(self, setup: "Setup", throws: "Throws", group: int) -> "list[Die]":
        sides = setup["sides"]
        return [_FACES.get(sides) or range(1, sides + 1)] * setup["count"]

    def score(self, setup: "Setup", throws: "Throws") -> "Outcome":
        keep = keeps(setup)
        kept = sorted(throws[0])[:keep] if setup["keep"] < 0 else highest(throws[0], keep)
        total = sum(kept) + setup["modifier"]
        needed = setup["vs"]
        return {
            "kept": kept,
            "total": total,
            "success": None if needed is None else total >= needed,
            "margin": None if needed is None else total - needed,
        }

    def notation(self, setup: "Setup") -> str:
        text = "%dd%d" % (setup["count"], setup["sides"])
        if keeps(setup) < setup["count"]:
            text += "%s%d" % ("kl" if setup["keep"] < 0 else "k", keeps(setup))
        return "%s%+d" % (text, setup["modifier"]) if setup["modifier"] else text

    def verdict(self, setup: "Setup", outcome: "Outcome") -> "tuple[str, str]":
        if outcome["success"] is not None:
            return "SUCCESS" if outcome["success"] else "FAILURE", "by %d" % abs(outcome["margin"])
        if setup["sides"] != COIN:
            return "", ""
        kept = outcome["kept"]
        if len(kept) == 1:
            return "HEADS" if kept[0] == 2 else "TAILS", ""
        return "", "%d heads" % kept.count(2)

    def distribution(self, setup: "Setup") -> "Steps[odds.Totals]":
        count, sides, keep = setup["count"], setup["sides"], keeps(setup)
        if count * sides > MOST_PIPS:
            raise RuleError("odds stop at %d for dice times sides, such as 20d100" % MOST_PIPS)
        totals = yield from odds.keep_highest(count, keep, sides, setup["modifier"])
        totals.mirrored = setup["keep"] < 0
        return totals


SYSTEM = Plain()
