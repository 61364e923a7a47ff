"""`pocketdice odds`: the exact chance of success, of each total and of each amount of damage."""

import argparse
import sys
from bisect import bisect_left
from collections import Counter
from itertools import accumulate, pairwise
from math import gcd

from pocketdice.rules.odds import finish
from pocketdice_host.output import print_json, styled
from pocketdice_host.systems.request import Request, add_systems

ROWS = 50
BAR = 40


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Show the exact chance of success and a chart of the possible totals."
    list(add_systems(parser, "odds"))


def fraction(ways: int, every: int) -> str:
    common = gcd(ways, every)
    return f"{ways // common}/{every // common}"


def percent(ways: int, every: int) -> str:
    """Only the impossible shows as 0%, and only the certain as 100%."""
    text = f"{ways / every:.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text) if 0 < ways < every else text


def rows_of(totals: dict[int, int]) -> dict[range, int]:
    """The chart's rows: a total each if they fit, or else equal runs between two thin tails."""
    lowest, ways = min(totals), list(totals.values())
    start, stop = 0, len(ways)
    if stop > ROWS:
        thin = sum(ways) // 10_000
        start = next(n for n in range(stop) if sum(ways[: n + 1]) > thin)
        stop = next(n for n in range(stop, 0, -1) if sum(ways[n - 1 :]) > thin)
    edges = sorted({0, *range(start, stop, -((start - stop) // ROWS)), stop, len(ways)})
    return {range(lowest + at, lowest + end): sum(ways[at:end]) for at, end in pairwise(edges)}


def chart(title: str, rows: dict[range, int], target: int | None) -> list[str]:
    """A bar for each row: green from `target` up."""
    every = rest = sum(rows.values())
    block = "█" if sys.stdout.isatty() else "#"
    lines = [styled(f"{title:>12}  {'Chance':>6}  At least", "dim")]
    for span, share in rows.items():
        label = f"{span[0]} to {span[-1]}" if len(span) > 1 else str(span[0])
        bar = block * round(BAR * share / max(rows.values()))
        if bar and target is not None and span[0] >= target:
            bar = styled(bar, "green")
        chances = f"{percent(share, every):>6}  {percent(rest, every):>8}"
        lines.append(f"{label:>12}  {chances}  {bar}".rstrip())
        rest -= share
    return lines


def mean(ways: dict[int, int]) -> float:
    return sum(value * count for value, count in ways.items()) / sum(ways.values())


def fractions(ways: dict[int, int]) -> dict[int, str]:
    every = sum(ways.values())
    return {value: fraction(count, every) for value, count in ways.items()}


def stated(what: str, chance: tuple[int, int]) -> str:
    return styled(f"{what}: {percent(*chance)}", "bold") + f" ({fraction(*chance)})"


def usual_of(hits: list[tuple[int, int]]) -> int | None:
    """The median amount, or None if no roll succeeds."""
    sums = list(accumulate(ways for _, ways in hits))
    return hits[bisect_left(sums, (sums[-1] + 1) // 2)][0] if any(sums) else None


def harm(request: Request) -> tuple[dict[str, object], list[str]]:
    """The odds of damage or the like, for JSON and as text. A miss deals 0."""
    counter, left = request.counter, request.left
    if not (counter and (found := finish(request.conflict.harm(request.setup)))):
        return {}, []
    hits, every = found
    amounts = Counter({0: every - sum(ways for _, ways in hits)})
    for amount, ways in hits:
        amounts[amount] += ways
    amounts = {amount: ways for amount, ways in amounts.items() if ways}
    usual = usual_of(hits)
    defeat = None if left is None else (sum(n for at, n in amounts.items() if at >= left), every)

    rows = {range(amount, amount + 1): ways for amount, ways in amounts.items()}
    lines = ["", *chart(counter.key.capitalize(), rows, left)]
    lines.append(f"Average {counter.key}: {mean(amounts):.2f}")
    if usual is not None:
        lines.append(f"Usual {counter.key} on a success: {usual}")
    if defeat:
        whom = f"{request.victim} ({counter.label} {request.shown})"
        lines.append(stated(f"Chance to defeat {whom}", defeat))
    facts = {
        "usual": usual,
        "mean": mean(amounts),
        "defeat": defeat and fraction(*defeat),
        "distribution": fractions(amounts),
    }
    return {counter.key: facts}, lines


def run(args: argparse.Namespace) -> None:
    request = Request(args)
    system, setup = request.front.system, request.setup
    spread, chance = finish(system.distribution(setup)), finish(system.chance(setup))
    totals = dict(enumerate(spread.ways(), spread.lowest))
    difficulty = system.difficulty(setup)
    harm_facts, harm_lines = harm(request)
    if args.json:
        print_json(
            {
                "system": system.KEY,
                **request.people(),
                "notation": system.notation(setup),
                "difficulty": difficulty,
                "chance": chance and fraction(*chance),
                "mean": mean(totals),
                "distribution": fractions(totals),
                **harm_facts,
            }
        )
        return
    lines = [*request.heading(), *chart("Total", rows_of(totals), difficulty)]
    lines.append(f"Average: {mean(totals):.2f}")
    if chance:
        lines.append(stated("Chance of success", chance))
    print(*lines, *harm_lines, sep="\n")
