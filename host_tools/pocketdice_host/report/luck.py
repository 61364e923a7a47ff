"""Results set against their exact odds."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from math import sqrt
from typing import TYPE_CHECKING

from pocketdice.rules import odds
from pocketdice.rules.pool import RuleError
from pocketdice_host.log.event import Character

if TYPE_CHECKING:
    from pocketdice.rules.system import System

FEWEST = 10  # rolls before luck is put into words
Inputs = tuple[tuple[str, int | None], ...]  # a set-up that can be a key


class Spread:
    """The chance of each total from the lowest up, and the rank that it earns from 0 to 1."""

    def __init__(self, ways: tuple[int, ...]) -> None:
        every = sum(ways)
        self.chances = [way / every for way in ways]
        # Half of a tie counts as beaten, which makes the mean rank exactly 1/2 for any pool.
        self.ranks = [
            (2 * below + way) / (2 * every)
            for below, way in zip(accumulate(ways, initial=0), ways, strict=False)
        ]
        self.variance = (1 - sum(chance**3 for chance in self.chances)) / 12


@dataclass(frozen=True)
class Pool:
    system: "System"
    notation: str
    lowest: int
    spread: Spread
    inputs: Inputs = field(compare=False)  # one of the set-ups that throw it

    @property
    def title(self) -> str:
        """The notation, and any input that changes the odds without showing in it."""
        setup, hidden = dict(self.inputs), []
        for name, usual in self.system.usual.items():
            plainer = setup | {name: usual}
            if plainer != setup and self.system.notation(plainer) == self.notation:
                found = exact(self.system, tuple(plainer.items()))
                if found and found[0] != self:
                    hidden.append(f"{name}: {setup[name]}")
        return f"{self.notation} ({', '.join(hidden)})" if hidden else self.notation


_spread = lru_cache(maxsize=None)(Spread)  # equal distributions are then one object


@lru_cache(maxsize=16_384)
def exact(system: "System", inputs: Inputs) -> tuple[Pool, float | None] | None:
    """A set-up's pool and its chance of success, if any. None for a pool too large for odds."""
    setup = dict(inputs)
    try:
        totals = odds.finish(system.distribution(setup))
        chance = odds.finish(system.chance(setup))
    except RuleError:
        return None
    pool = Pool(
        system, system.notation(setup), totals.lowest, _spread(tuple(totals.ways())), inputs
    )
    return pool, chance and chance[0] / chance[1]


@dataclass
class Record:
    """Successes among the rolls that had something to beat, and how many their chances promised."""

    tries: int = 0
    successes: int = 0
    expected: float = 0
    variance: float = 0

    def add(self, success: bool | None, chance: float = 0) -> None:
        self.tries += success is not None
        self.successes += bool(success)
        self.expected += chance
        self.variance += chance * (1 - chance)


@dataclass
class Luck:
    rolls: int = 0
    ranks: float = 0
    variance: float = 0
    record: Record = field(default_factory=Record)

    @property
    def rank(self) -> float:
        return self.ranks / self.rolls

    @property
    def sigmas(self) -> float:
        """How many standard deviations the ranks are above those of average luck."""
        return (self.ranks - self.rolls / 2) / sqrt(self.variance) if self.variance else 0

    @property
    def early(self) -> bool:
        return self.rolls < FEWEST

    @property
    def word(self) -> str:
        if self.early:
            return "too early to say"
        size = abs(self.sigmas)
        word = "lucky" if self.sigmas > 0 else "unlucky"
        return "average" if size < 1 else f"a little {word}" if size < 2 else word


@dataclass
class Results:
    totals: dict[Pool, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    by_chance: list[Record] = field(default_factory=lambda: [Record() for _ in range(10)])
    overall: Record = field(default_factory=Record)
    luck: dict[Character, Luck] = field(default_factory=lambda: defaultdict(Luck))

    def add(
        self, who: Character, pool: Pool, chance: float | None, total: int, success: bool
    ) -> None:
        self.totals[pool][total] += 1
        luck = self.luck[who]
        luck.rolls += 1
        luck.ranks += pool.spread.ranks[total - pool.lowest]
        luck.variance += pool.spread.variance
        if chance is not None:
            for record in luck.record, self.overall, self.by_chance[min(9, int(chance * 10))]:
                record.add(success, chance)

    def commonest(self, count: int) -> list[tuple[Pool, Counter[int]]]:
        """Each system's `count` most-rolled pools, of those with more than one total."""
        chosen: dict[str, list[tuple[Pool, Counter[int]]]] = {}
        for pool, totals in sorted(self.totals.items(), key=lambda item: -item[1].total()):
            if len(pool.spread.chances) > 1:
                chosen.setdefault(pool.system.KEY, []).append((pool, totals))
        return [item for pools in chosen.values() for item in pools[:count]]
