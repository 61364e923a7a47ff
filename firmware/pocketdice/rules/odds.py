"""Exact odds, in integers.

A distribution is a polynomial whose coefficient of x**n counts throws. With x a large power of
two it is one big integer, so its arithmetic runs in C on both interpreters.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal, TypeVar

    from .system import Steps

    T = TypeVar("T")
    # The ways to throw each total or less, and their size and byte order. Half may be left out, if
    # it mirrors the other.
    Sums = tuple[bytes, int, Literal["big", "little"]]

# The last few sums, since changing a modifier or a Difficulty only shifts them.
recent: "list[tuple[tuple[int, int, int, int], Sums]]" = []
_ROOM = 1500  # bytes: three of twelve kept d6


class Totals:
    """The odds of each total from `lowest` to `highest`, out of `every` equally likely throws."""

    mirrored = False  # for keeping the lowest dice

    def __init__(self, lowest: int, span: int, every: int, sums: "Sums") -> None:
        self.lowest = lowest
        self.highest = lowest + span
        self.every = every
        self._sums = sums

    def _below(self, count: int) -> int:
        """The ways to throw one of the first `count` totals."""
        span = self.highest - self.lowest
        if not 0 < count <= span:
            return self.every if count > 0 else 0
        packed, size, order = self._sums
        end = count * size
        if end > len(packed):
            return self.every - self._below(span + 1 - count)
        return int.from_bytes(packed[end - size : end], order)

    def at_least(self, target: int) -> "tuple[int, int]":
        if self.mirrored:
            return self._below(self.highest + 1 - target), self.every
        return self.every - self._below(target - self.lowest), self.every

    def median(self) -> int:
        """A total that has no more than half of the throws on either side of it."""
        low, high, half = 0, self.highest - self.lowest, self.every // 2
        while low < high:
            count = (low + high + 1) // 2
            if self._below(count) <= half:
                low = count
            else:
                high = count - 1
        return self.highest - low if self.mirrored else self.lowest + low

    def sums(self) -> "list[int]":
        """The ways to throw less than each total, from the lowest to one past the highest."""
        packed, size, order = self._sums
        read, every = int.from_bytes, self.every
        sums = [0] + [read(packed[at : at + size], order) for at in range(0, len(packed), size)]
        sums += [every - ways for ways in sums[self.highest - self.lowest + 1 - len(sums) :: -1]]
        return [every - ways for ways in sums[::-1]] if self.mirrored else sums

    def ways(self) -> "list[int]":
        """The ways to throw each total, from the lowest up."""
        sums = self.sums()
        return [more - fewer for fewer, more in zip(sums, sums[1:])]


def finish(steps: "Steps[T]") -> "T":
    """Run a pausing sum to its end."""
    try:
        while True:
            next(steps)
    except StopIteration as stop:
        return stop.value


def binomials(n: int) -> "list[int]":
    row = [1]
    ways = 1
    for k in range(n):
        ways = ways * (n - k) // (k + 1)
        row.append(ways)
    return row


def keep_highest(count: int, keep: int, sides: int, add: int, rerolls: int = 0) -> "Steps[Totals]":
    """The `keep` highest of `count` dice, plus `add`. Up to `rerolls` ones are thrown again."""
    rerolls = min(rerolls, count)
    key = count, keep, sides, rerolls
    every = sides ** (count + rerolls)
    span = keep * (sides - 1)
    for at, (known, _) in enumerate(recent):
        if known == key:
            sums = recent.pop(at)[1]
            break
    else:
        size = (len(bin(every + 1)) + 5) // 8  # bytes that hold any coefficient
        if keep == count and not rerolls:
            sums = yield from _all(count, sides, size)
        else:
            sums = yield from _kept(count, keep, sides, rerolls, size)
    recent.insert(0, (key, sums))
    while len(recent) > 4 or len(recent) > 1 and sum([len(old[1][0]) for old in recent]) > _ROOM:
        recent.pop()
    return Totals(keep + add, span, every, sums)


def _all(count: int, sides: int, size: int) -> "Steps[Sums]":
    """With every die kept: the first half of (x**sides - 1) ** count / (x - 1) ** (count + 1)."""
    width = size * 8
    half = (count * (sides - 1) + 1) // 2
    terms, spare = divmod(half + count, sides)
    total = 0
    for n, place in enumerate(binomials(count)[: terms + 1]):
        total = (total << sides * width) + (-place if n % 2 else place)
    total <<= spare * width
    for left in range(count + 1, 0, -3):
        total //= ((1 << width) - 1) ** min(3, left)
        if half * size > 250:
            yield
    return total.to_bytes(half * size, "big"), size, "big"


def _kept(count: int, keep: int, sides: int, rerolls: int, size: int) -> "Steps[Sums]":
    """The ways to throw each total or less.

    Take a face that fewer than `keep` dice of a throw are above, and raise its other kept dice to
    that face. Raising them one more passes through a run of totals, one a die. Over all faces, a
    throw so passes once through each total from its own up. The runs are summed by Horner's rule,
    over how many dice are above the face.
    """
    width = size * 8
    less = (1 << width) - 1
    runs = [1]
    while len(runs) < keep:
        runs.append(runs[-1] << width | 1)
    places = binomials(count)
    total = above = 0
    for higher in range(1, sides if keep else 0):
        face = sides - higher
        if rerolls:
            weights, factor = _rerolled(places, keep, face, sides, rerolls, size), 1
        else:
            weights = [places[keep - 1 - n] * face**n for n in range(keep)]
            factor = face ** (count - keep + 1)
        above = (above | 1) << width if higher <= 8 else 0  # x + ... + x**higher
        part = 0
        for n in range(keep):
            if above:
                part = part * above + runs[n] * weights[n]
            else:  # dividing is then quicker
                part = (((part << higher * width) - part) // less << width) + runs[n] * weights[n]
            if n * higher * size > 450:
                yield
        total = (total << keep * width) + part * factor
        yield
    return total.to_bytes(keep * (sides - 1) * size, "little"), size, "little"


def _rerolled(
    places: "list[int]", keep: int, face: int, sides: int, rerolls: int, size: int
) -> "list[int]":
    """The ways for keep - 1, keep - 2 ... 0 dice to end above `face`. Here x marks such a die.

    Each throw counts as if it had all of its rerolls. That is corrected for those with fewer ones.
    """
    count = len(places) - 1
    die = (1 << 8 * size) + face
    stands = die - 1
    again = die**rerolls
    fewer = 0
    for ones in range(rerolls):
        fewer = fewer * stands + (sides ** (rerolls - ones) * die**ones - again) * places[ones]
    ways = die**count * again + fewer * stands ** (count - rerolls + 1)
    packed = ways.to_bytes((count + 1) * size, "big")[-keep * size :]
    return [int.from_bytes(packed[at : at + size], "big") for at in range(0, keep * size, size)]
