"""Plain dice. The device throws one kind at a time; here several kinds add up."""

import re
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator

from pocketdice.rules import SYSTEMS, odds, pool
from pocketdice.rules.plain import COIN, MOST_PIPS, SYSTEM, Plain
from pocketdice_host.errors import UserError
from pocketdice_host.systems.common import marked, typed
from pocketdice_host.systems.front import Front

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketdice.rules.system import Die, Outcome, Setup, Steps, Throws

# The d that drops dice must touch its neighbours, as in 2d20d1: 2d20 d4 lacks a sign.
TERM = re.compile(
    r" ?(?P<sign>[+-]?) ?(?:(?P<count>[0-9]*) ?(?:d ?(?P<sides>[0-9]+|%)|coins?)"
    r"(?:(?P<rule> ?k[hl]?| ?d[hl]|d(?=[0-9])) ?(?P<some>[0-9]*))?|(?P<number>[0-9]+))"
)
MOST_DICE = SYSTEM.inputs["count"].high


def _one_kind(term: re.Match[str]) -> "Setup":
    count, sides, keep = int(term["count"] or 1), term["sides"], 0
    if rule := (term["rule"] or "").strip():
        some = int(term["some"] or 1)
        keep = count - some if rule[0] == "d" else some
        if count and not 0 < keep <= count:
            raise UserError(f"{term[0].strip()!r} must keep from 1 to {count} of its dice")
    return pool.new(
        SYSTEM,
        count=count,
        sides=100 if sides in ("%", "00") else int(sides or COIN),
        keep=-keep if rule in ("kl", "dh") else keep,
    )


def parse(text: str) -> "tuple[list[tuple[int, Setup]], int]":
    """Each kind of dice, with 1 to add it or -1 to take it away; and the modifier."""
    text = typed(text, "the notation")
    kinds, modifier, at = [], 0, 0
    while (term := TERM.match(text, at)) and (term["sign"] or not at):
        sign = -1 if term["sign"] == "-" else 1
        if term["number"]:
            modifier += sign * int(term["number"])
        else:
            kinds.append((sign, _one_kind(term)))
        at = term.end()
    if at < len(text) or not kinds:
        games = " or ".join(system.KEY for system in SYSTEMS if system.KEY != SYSTEM.KEY)
        raise UserError(
            f"cannot read {text!r}: write dice like d20, 4d6k3, 1d8+2d6+3 or coin,"
            f" or start with {games}"
        )
    pool.check("the number of dice", sum(kind["count"] for _, kind in kinds), 1, MOST_DICE)
    return kinds, modifier


def _signed(parts: "list[tuple[int, str]]", gap: str = "") -> str:
    text = gap.join(f"{'-' if sign < 0 else '+'}{gap}{part}" for sign, part in parts)
    return text.removeprefix("+" + gap)


def _scored(setup: "Setup", throws: "Throws") -> Iterator[tuple[int, list[int], list[int]]]:
    """Each kind's sign, its faces and those of them that are kept."""
    rest = throws[0]
    for sign, kind in setup["kinds"]:
        faces, rest = rest[: kind["count"]], rest[kind["count"] :]
        yield sign, faces, SYSTEM.score(kind, [faces])["kept"]


class Sums(Plain):
    """The set-up has `kinds` as parse() gives them. The device's limits do not apply."""

    def settle(self, setup: "Setup") -> None:
        pass

    def dice(self, setup: "Setup", throws: "Throws", group: int) -> "list[Die]":
        return [die for _, kind in setup["kinds"] for die in SYSTEM.dice(kind, throws, group)]

    def score(self, setup: "Setup", throws: "Throws") -> "Outcome":
        """Scored as one die, which shows what all the kept ones come to."""
        scored = list(_scored(setup, throws))
        face = sum(sign * sum(kept) for sign, _, kept in scored)
        outcome = super().score(setup, [[face]])
        return outcome | {"kept": [face for _, _, kept in scored for face in kept]}

    def notation(self, setup: "Setup") -> str:
        text = _signed([(sign, SYSTEM.notation(kind)) for sign, kind in setup["kinds"]])
        return f"{text}{setup['modifier']:+}" if setup["modifier"] else text

    def distribution(self, setup: "Setup") -> "Steps[odds.Totals]":
        if sum(kind["count"] * kind["sides"] for _, kind in setup["kinds"]) > MOST_PIPS:
            raise UserError(f"odds stop at {MOST_PIPS} for dice times sides, such as 20d100")
        totals = Counter([setup["modifier"]])
        for sign, kind in setup["kinds"]:
            spread = yield from super().distribution(kind)
            before, totals = totals, Counter()
            for value, ways in enumerate(spread.ways(), spread.lowest):
                for total, earlier in before.items():
                    totals[total + sign * value] += earlier * ways
        return odds.counted(min(totals), [totals[total] for total in sorted(totals)])


class Dice(Front):
    """Plain dice: d20, 2d6+3, 1d8+2d6+3, d100, coin or 3 coins. 4d6k3 keeps the highest
    three, 2d20kl1 the lowest one, and 4d6d1 drops the lowest. On a coin, 2 is heads."""

    POOL = "DICE", "such as 4d6k3+1"
    EXAMPLES = ("4d6k3+1", "2d20kl1+5 --vs 15", "coin", "1d8+2d6 --faces 7,1,4 --json")

    def configure(self, parser: ArgumentParser) -> None:
        self.adder(parser)("--vs", "the total to reach")

    def pool(self, words: str) -> "Setup":
        """Dice of one kind are also given as the device has them, so that a coin says HEADS."""
        kinds, modifier = parse(words)
        alone = kinds[0][1] if [sign for sign, _ in kinds] == [1] else {}
        return alone | {"modifier": modifier}

    def options(self, args: Namespace, setup: "Setup", choice: str) -> "Setup":
        return {"vs": args.vs}

    def finish(self, args: Namespace, setup: "Setup") -> None:
        setup["kinds"] = parse(" ".join(args.words))[0]

    def details(self, setup: "Setup", throws: "Throws") -> list[str]:
        parts = [(sign, marked(faces, kept)) for sign, faces, kept in _scored(setup, throws)]
        return ["Dice: " + _signed(parts, " ")]


FRONT = Dice(Sums())
