"""What the table may see of the story. Whatever is made for sharing asks here.

An entry is secret if its character was the GM's then, or is now. A secret roll shows only what is
copied out of it here, so whatever a dice system adds stays hidden.
"""

from argparse import ArgumentParser
from functools import lru_cache
from typing import Any, NamedTuple

from pocketdice.entry import BLOW, FIX, Entry
from pocketdice.rules import pool
from pocketdice_host.log.event import EFFECTS, Change, Character, Event, effect, harm_in, outcome_of


class Die(NamedTuple):
    name: str  # such as "d6" or "green"
    face: int
    kept: bool


class Result(NamedTuple):
    """A roll, or a roll as it stands after a fix. Whatever is secret has its default."""

    word: str = ""  # the verdict, such as "HIT"
    detail: str = ""  # such as "5 damage" or "Great +6"
    success: bool | None = None
    harm: str = ""  # such as "5 damage" or "takes 2 damage"
    notation: str = ""
    dice: tuple[Die, ...] = ()
    total: int | None = None
    difficulty: int | None = None
    opposing: tuple[Die, ...] = ()
    costs: tuple[str, ...] = ()  # such as "2 Resolve spent"


class Side(NamedTuple):
    name: str = ""  # as it was at the time
    gm: bool = False
    secret: bool = False


class Seen(NamedTuple):
    """An entry, less its secrets."""

    who: Side
    other: Side  # the target of a roll, or the dealer of a blow
    what: str
    initiative: bool
    result: Result | None  # of a roll or a fix
    effect: str  # of a blow or the like, such as "takes 4 damage"
    hurts: bool  # it is a blow that was applied


def add_reveal(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--reveal",
        action="store_true",
        help="also show the dice, Defense and counters of the GM's characters",
    )


class GmScreen(NamedTuple):
    """Hides the GM's secrets, unless told to `reveal` them."""

    reveal: bool = False

    def hides(self, character: Character, gm_then: bool | None = False) -> bool:
        """Someone of whom no entry says whose they are is taken to be the GM's."""
        return not self.reveal and bool(gm_then or character.gm is not False)

    def sides(self, event: Event) -> tuple[Side, Side]:
        who, other = (
            Side(then.name, bool(then.gm or now.gm), self.hides(now, then.gm)) if now else Side()
            for now, then in ((event.who, event.entry.who), (event.other, event.other_side))
        )
        return who, other

    def changes(self, event: Event) -> list[Change]:
        return [] if self.hides(event.who, event.entry.who.gm) else event.changes

    def see(self, event: Event) -> Seen:
        """Of a roll, this is the dice as they first fell. `event.final` has them as fixed."""
        entry, (who, other) = event.entry, self.sides(event)
        # A roll's name tells what the GM is up to, and a change's names the counter.
        what = "" if who.secret else entry.what
        result = _result(entry, who.secret, other.secret) if entry.kind <= FIX else None
        words = effect(entry) if entry.kind in EFFECTS else ""
        if words and not who.name:  # their sheet was lost while the blow was waiting
            who = Side("The target")
        return Seen(who, other, what, entry.initiative, result, words, entry.kind == BLOW)


@lru_cache(maxsize=512)
def _result(entry: Entry, own_secret: bool, other_secret: bool) -> Result:
    outcome = outcome_of(entry)
    word, detail = entry.system.verdict(entry.setup, outcome)
    dealt, taken = harm_in(entry, outcome)
    harm = ", ".join(
        [f"{amount} {kind}" for kind, amount in dealt.items()]
        + [f"takes {amount} {kind}" for kind, amount in taken.items()]
    )
    if own_secret or other_secret:  # the rules' own words give a margin or the other side's total
        detail = harm
    if own_secret:
        # The other side's numbers go too: with the damage, they would give the GM's total.
        return Result(word, detail, entry.success, harm) if entry.target.id or harm else Result()
    thrown, own = _thrown(entry), len(outcome["faces"])  # the roller's dice come first
    return Result(
        word,
        detail,
        entry.success,
        harm,
        notation=outcome["notation"],
        dice=_dice(thrown[:own], outcome.get("kept")),
        total=None if other_secret and total_tells_of_target(entry) else entry.total,
        difficulty=None if other_secret else outcome["difficulty"],
        opposing=() if other_secret else _dice(thrown[own:], outcome.get("opponent_kept")),
        costs=_costs(entry, outcome),
    )


def _costs(entry: Entry, outcome: dict[str, Any]) -> tuple[str, ...]:
    """What an outcome says of the roller's counters, other than harm."""
    return tuple(
        f"{amount} {counter.label} {how}".rstrip()
        for counter in entry.system.COUNTERS
        for how in (("spent", "gained") if counter.spendable else () if counter.left else ("",))
        if (amount := outcome.get(f"{counter.key}_{how}" if how else counter.key))
    )


def total_tells_of_target(entry: Entry) -> bool:
    """As when a burned Destiny Point buys a success at exactly the target's Defense."""
    system, setup = entry.system, entry.setup
    theirs = [one.name for one in system.INPUTS if one.theirs and setup[one.name] is not None]
    harder = setup | {name: setup[name] + 1 for name in theirs}
    return system.score(harder, entry.throws)["total"] != system.score(setup, entry.throws)["total"]


def _thrown(entry: Entry) -> list[tuple[str, int]]:
    """Each die's name and face."""
    names = {tuple(faces): name for name, faces in entry.system.DICE.items()}
    groups = pool.thrown(entry.system, entry.setup, entry.throws)
    return [(names.get(tuple(die), f"d{len(die)}"), face) for dice in groups for die, face in dice]


def _dice(thrown: list[tuple[str, int]], kept: list[int] | None) -> tuple[Die, ...]:
    left = [face for _, face in thrown] if kept is None else list(kept)
    dice = []
    for name, face in reversed(thrown):  # a reroll comes later than the die that it replaces
        dice.append(Die(name, face, face in left))
        if face in left:
            left.remove(face)
    return tuple(reversed(dice))
