"""Fill the templates."""

from collections import Counter, defaultdict
from datetime import date

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from pocketdice.rng.audit import dice
from pocketdice_host.audit import faces
from pocketdice_host.audit.verdict import FALSE_ALARM, Audit
from pocketdice_host.output import clean, counted
from pocketdice_host.report import plots
from pocketdice_host.report.games import Game, period
from pocketdice_host.report.luck import Pool
from pocketdice_host.report.summary import Summary

POOLS = 3  # of each system get a plot
FEWEST_EXPECTED = 5  # of each face, for chi-squared to mean anything


def _render(template: str, **values: object) -> str:
    pages = Environment(
        loader=PackageLoader(__package__ or ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters.update(n="{:,}".format, pc="{:.0%}".format, clean=clean, period=period)
    return pages.get_template(template).render(plots=plots, counted=counted, **values)


def _tallies(summary: Summary) -> list[faces.Faces]:
    """Each die under its system's name for it. Systems that agree on a die share its plot."""
    thrown: dict[tuple[str, tuple[int, ...]], Counter[int]] = defaultdict(Counter)
    for (system, die), counts in summary.faces.items():
        names = {tuple(each): name for name, each in system.DICE.items()}
        thrown[names.get(tuple(die), f"d{len(die)}"), tuple(die)].update(counts)
    place = {name: at for at, name in enumerate(dice())}
    order = sorted(thrown, key=lambda key: (place.get(key[0], len(place)), key[1]))
    return [faces.tally(name, die, thrown[name, die]) for name, die in order]


def _ledgers(summary: Summary) -> dict[str, list[Game]]:
    """For each pool that is earned and spent, the games in which it changed, newest first."""
    found = defaultdict(list)
    for game in reversed(summary.games.values()):
        for label in game.ledgers:
            found[label].append(game)
    return found


def _totals(pool: Pool, counts: Counter[int]) -> Markup:
    """A pool's plot, without the far tails that nobody rolled."""
    chances = dict(enumerate(pool.spread.chances, pool.lowest))
    visible = max(chances.values()) / 1000
    shown = [total for total, chance in chances.items() if chance > visible or total in counts]
    totals = range(shown[0], shown[-1] + 1)
    rolls = counts.total()
    return plots.bars(totals, [counts[t] for t in totals], [rolls * chances[t] for t in totals])


def report_page(summary: Summary, filters: str) -> str:
    tallies = _tallies(summary)
    results = summary.results
    games = list(summary.games.values())
    return _render(
        "report.html",
        summary=summary,
        filters=filters,
        today=date.today(),
        period=period(time for game in games for time in game.times),
        devices=list(dict.fromkeys(game.device for game in games)),
        games=[game for game in games if game.rolls],
        with_scenes=[game for game in reversed(games) if game.scenes],
        ledgers=_ledgers(summary),
        tallies=tallies,
        fewest_expected=FEWEST_EXPECTED,
        alarm=FALSE_ALARM / max(1, len(tallies)),
        pools=[
            (pool, counts.total(), _totals(pool, counts))
            for pool, counts in results.commonest(POOLS)
        ],
        luck=sorted(results.luck.items(), key=lambda item: -item[1].sigmas),
    )


def audit_page(audit: Audit) -> str:
    return _render("audit.html", audit=audit)
