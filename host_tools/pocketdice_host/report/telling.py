"""The write-up's sentences, in Markdown. They use only what the GM's screen lets through."""

from collections.abc import Mapping
from functools import lru_cache

from pocketdice_host.hub.gm_screen import Seen
from pocketdice_host.log.event import Change, listed
from pocketdice_host.report.markdown import text


@lru_cache(maxsize=1024)
def name(who: str) -> str:
    return f"**{text(who)}**"


def sentences(*parts: str) -> str:
    return " ".join(part if part[-1] in ".!?" else f"{part}." for part in parts if part)


def roll(seen: Seen, changes: list[Change], waits: bool) -> tuple[str, str]:
    """A roll without its harm, for a blow to continue, and the same roll whole."""
    assert (result := seen.result)
    words = f"{name(seen.who.name)} rolls" if seen.who.name else "Quick roll"
    if what := "initiative" if seen.initiative else text(seen.what):
        words += f" {what}"
    if seen.other.name:
        words += f" against {name(seen.other.name)}"
    elif seen.who.secret:
        words += " in secret"
    if result.notation:
        # Totals that hit and totals that miss would soon give away a secret Defense.
        total = "" if seen.other.secret else f" = {result.total}"
        needed = "" if result.difficulty is None else f", needing {result.difficulty}"
        words += f" ({result.notation}{total}{needed})"
    if result.word:
        words += f": {result.word.lower()}"
    costs = ", ".join(result.costs)
    untold = [change for change in changes if change.counter.spendable or change.counter.left]
    rest = costs, listed(untold), "The blow has not been applied" if waits else ""
    whole = ", ".join(filter(None, (words, result.detail)))
    return sentences(words, *rest), sentences(whole, *rest)


def effect(seen: Seen, changes: list[Change], with_dealer: bool) -> str:
    words = f"{name(seen.who.name)} {seen.effect}"
    if with_dealer and seen.other.name:
        words += f" from {name(seen.other.name)}"
    return f"{words}: {listed(changes)}." if changes else f"{words}."


def change(seen: Seen, changes: list[Change]) -> str:
    evident = ["", *(each.counter.label for each in changes)]
    why = "" if seen.what in evident else f" ({text(seen.what)})"
    return f"{name(seen.who.name)}{why}: {listed(changes)}." if changes else ""


def harm(by_kind: Mapping[str, int]) -> str:
    """Such as "18 damage, 4 influence"."""
    return ", ".join(f"{amount} {kind}" for kind, amount in by_kind.items())
