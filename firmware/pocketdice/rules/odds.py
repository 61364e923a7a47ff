"""Exact odds, in integers.

A distribution is a polynomial in x, whose coefficient of x**n counts the throws that total n.
Adding two dice multiplies their polynomials. With x a power of two larger than any coefficient,
a polynomial is one big integer, so its arithmetic runs in C on both interpreters.

For dropping dice there are two sums, with one idea. Pick a face, and give a throw this score: the
face times `keep`, plus whatever each die shows beyond the face. One face higher, the score gains
`keep` and loses one for each die that was above. So as the face rises from 0, the score falls from
the sum of all the dice to the kept total, and then climbs again. On each slope it passes every
total once.
"""

from .. import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import TypeVar

    T = TypeVar("T")
    # A long sum that pauses often, so that the device can take a press. See finish().
    Steps = Generator[None, None, T]

# The last few sums, since changing a modifier or a Difficulty only shifts them.
recent: "list[tuple[tuple[int, int, int, int], bytes]]" = []
_ROOM = const(1500)  # bytes: three of twelve kept d6
_DIVIDED = const(60_000)  # between pauses: powers divided out, times terms, times size squared
_SHORT_STEPS = const(6)  # between pauses, where each works on a few coefficients
_LONG_STEP = const(450)  # bytes: a step on a polynomial of more than this has a pause to itself


class Totals:
    """The odds of each total from `lowest` to `highest`, out of `every` equally likely throws."""

    mirrored = False  # for keeping the lowest dice

    def __init__(self, lowest: int, span: int, every: int, packed: bytes) -> None:
        """`packed` has the ways to throw each total or less, but the last, in equal sizes."""
        self.lowest = lowest
        self.highest = lowest + span
        self.every = every
        self._packed = memoryview(packed)
        self._size = len(packed) // max(1, span)

    def _below(self, count: int) -> int:
        """The ways to throw one of the first `count` totals."""
        if not 0 < count <= self.highest - self.lowest:
            return self.every if count > 0 else 0
        end = count * self._size
        return int.from_bytes(self._packed[end - self._size : end], "little")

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

    def ways(self) -> "list[int]":
        """The ways to throw each total, from the lowest up."""
        ways, fewer = [], 0
        for count in range(1, self.highest - self.lowest + 2):
            more = self._below(count)
            ways.append(more - fewer)
            fewer = more
        return ways[::-1] if self.mirrored else ways


def counted(lowest: int, ways: "list[int]") -> Totals:
    """Odds worked out some other way: `ways` has the ways to throw each total from `lowest` up."""
    every, so_far, packed = sum(ways), 0, b""
    for count in ways[:-1]:
        so_far += count
        packed += so_far.to_bytes(_bytes_for(every), "little")
    return Totals(lowest, len(ways) - 1, every, packed)


def finish(steps: "Steps[T]") -> "T":
    """Run a pausing sum to its end."""
    try:
        while True:
            next(steps)
    except StopIteration as stop:
        return stop.value


def binomials(n: int, ways: int = 1, sign: int = 1) -> "list[int]":
    """The coefficients of ways * (1 + sign * x)**n."""
    row = [ways]
    for k in range(n):
        ways = ways * (sign * (n - k)) // (k + 1)
        row.append(ways)
    return row


def _bytes_for(most: int) -> int:
    """The size of a coefficient that can be up to `most`."""
    return (len(hex(most + 1)) - 1) // 2


def keep_highest(count: int, keep: int, sides: int, add: int, rerolls: int = 0) -> "Steps[Totals]":
    """The `keep` highest of `count` dice, plus `add`. Up to `rerolls` ones are thrown again."""
    rerolls = min(rerolls, count)
    key = count, keep, sides, rerolls
    every = sides ** (count + rerolls)
    span = keep * (sides - 1)
    for at, (known, _) in enumerate(recent):
        if known == key:
            packed = recent.pop(at)[1]
            break
    else:
        # Falling takes longer with more dice dropped, and climbing with the span squared.
        if rerolls or span * span < 2000 * (count - keep):
            packed = yield from _climbing(count, keep, sides, rerolls)
        elif keep < count:
            packed = yield from _falling(count, keep, sides)
        else:
            size, total = _bytes_for(every), 1
            die = (1 << 8 * size * sides) // ((1 << 8 * size) - 1)  # 1 + x + x**2 ...
            for _ in range(count):
                total *= die
                yield
            packed = _or_less(total, every, span, size)
    recent.insert(0, (key, packed))
    while len(recent) > 4 or len(recent) > 1 and sum([len(old) for _, old in recent]) > _ROOM:
        recent.pop()
    return Totals(keep + add, span, every, packed)


def _falling(count: int, keep: int, sides: int) -> "Steps[bytes]":
    """The ways to throw each total or less, from the faces that more than `keep` dice are above.

    Start with the sum of all the dice. At each such face, take every throw from its score there to
    its score at the next face, which is `above - keep` lower.

    A die that is above has the polynomial (1 - x**higher) / (1 - x). The numerators' powers have
    few terms, so those are added up in a list, where dividing by 1 - x is a running total.
    """
    length = keep * sides + 1  # any later terms would cancel
    terms = [0] * (count * sides + 1)
    for n, ways in enumerate(binomials(count, 1, -1)):
        terms[n * sides] = ways
    for dropped, orders in enumerate(binomials(count)[: count - keep]):
        above = count - dropped
        row = binomials(above, orders, -1)[: keep + 1]
        for face in range(1, sides):
            yield
            at, others = face * keep, face**dropped
            for ways in row:
                ways *= others
                terms[at] += ways
                terms[at + above - keep] -= ways
                at += sides - face
        yield
        for at in range(1, length):
            terms[at] += terms[at - 1]
    del terms[length:]
    size = _bytes_for(max(sides**count, max(terms), -min(terms)))
    total = yield from _pack(terms, size)
    divisor = 1 - (1 << 8 * size)
    step = 1 + _DIVIDED // (length * size * size)
    for left in range(keep, 0, -step):  # the kept dice's share of the denominator
        yield
        total //= divisor ** min(step, left)
    yield
    return _or_less(total, sides**count, keep * (sides - 1), size)


def _or_less(total: int, every: int, span: int, size: int) -> bytes:
    """Dividing by x - 1 turns the ways to throw each total into the ways to throw it or less."""
    sums = ((every << 8 * size * span) - total) // ((1 << 8 * size) - 1)
    return sums.to_bytes(span * size, "little")


def _pack(terms: "list[int]", size: int) -> "Steps[int]":
    """The polynomial with these coefficients. It empties the list, to free them."""
    plus = bytearray(len(terms) * size)
    minus = plus[:]
    while terms:
        if ways := terms.pop():
            at = len(terms) * size
            (plus if ways > 0 else minus)[at : at + size] = abs(ways).to_bytes(size, "little")
            yield
    return int.from_bytes(plus, "little") - int.from_bytes(minus, "little")


def _climbing(count: int, keep: int, sides: int, rerolls: int) -> "Steps[bytes]":
    """The ways to throw each total or less, from the faces that fewer than `keep` dice are above.

    From each such face to the next, a throw's score passes through a run of totals, one for each
    kept die that is not above. All its runs together cover each total from its own up.
    """
    size = _bytes_for(sides ** (count + rerolls))
    width = size * 8
    runs = [1]  # 1, 1 + x, 1 + x + x**2 ...
    while len(runs) < keep:
        runs.append(runs[-1] << width | 1)
    places = binomials(count)
    throws = (yield from _rerolled(places, sides, rerolls, width)) if rerolls else 0
    total = die = 0
    for face in range(sides - 1, 0, -1) if keep else ():
        die = (die | 1) << width  # one that is above the face: x + x**2 + ...
        # The ways for 0, 1 ... keep - 1 dice to be above, less a factor that they share.
        weights, shared = [], 1
        if rerolls:
            base = (1 << width) - face
            digits = throws % base**keep  # the weights, in this base
            for n in range(keep):
                digits, ways = divmod(digits, base)
                weights.append(ways)
                if n % _SHORT_STEPS == 0:
                    yield
        else:
            weights = [places[n] * face ** (keep - 1 - n) for n in range(keep)]
            shared = face ** (count - keep + 1)
        part = 0
        for n in range(keep):  # Horner's rule, for the powers of `die`
            part = part * die + runs[n] * weights.pop()
            if n % _SHORT_STEPS == 0 or n * (sides - face) * size > _LONG_STEP:
                yield
        total = (total << keep * width) + part * shared
    yield
    return total.to_bytes(keep * (sides - 1) * size, "little")


def _rerolled(places: "list[int]", sides: int, rerolls: int, width: int) -> "Steps[int]":
    """Every throw, as a polynomial in which x stands for any face, and so x - 1 for any but a one.

    Then x - face stands for any above that face. Written in that base, the number's digits are the
    ways for 0, 1, 2 ... dice to end above it.

    Each throw counts as if it had all of its rerolls. That is corrected for those with fewer ones.
    """
    count = len(places) - 1
    stands = (1 << width) - 1
    again = 1 << rerolls * width
    fewer = 0
    for ones in range(rerolls):
        spared = sides ** (rerolls - ones) << ones * width
        fewer = fewer * stands + (spared - again) * places[ones]
        yield
    return (again << count * width) + fewer * stands ** (count - rerolls + 1)
