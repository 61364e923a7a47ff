"""Raw samples, health-tested and hashed into one seed a roll. docs/fairness.md has the reasons."""

from hashlib import sha256

from pocketdice import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from pocketdice.board import Noise

CREDIT = 0.1  # bits of min-entropy a sample
BURST = 16  # bytes read in one slice: 128 samples, 10 us apart
WINDOW = 128  # bytes tested together: 1,024 samples
# The first 2,560 samples earn 256 bits. The last 512 give the tests time to see a late failure.
SEED_WINDOWS = 3
_STOCK = const(2)
# SP 800-90B cut-offs for CREDIT at a false-alarm rate of 2^-40.
RUN = 401
PROPORTION = 1005

_ALL = (1 << 1024) - 1
_MASKS = _ALL // 3, _ALL // 5, _ALL // 17  # 0x55..., 0x33..., 0x0f...
_RUN_BYTES = bytes(49), b"\xff" * 49  # any RUN equal samples cover this many whole bytes


class NoiseError(Exception):
    pass


def _count_ones(window: bytes) -> int:
    """Count set bits in all bytes at once: MicroPython has no int.bit_count()."""
    pairs, nibbles, octets = _MASKS
    bits = int.from_bytes(window, "big")
    bits -= bits >> 1 & pairs
    bits = (bits & nibbles) + (bits >> 2 & nibbles)
    return sum((bits + (bits >> 4) & octets).to_bytes(WINDOW, "big"))


def _stuck(samples: bytes) -> bool:
    """The repetition count test: are there RUN equal samples in a row?"""
    if _RUN_BYTES[0] not in samples and _RUN_BYTES[1] not in samples:
        return False
    bits = int.from_bytes(samples, "big")
    for run in bits, bits ^ (1 << 8 * len(samples)) - 1:
        for shift in 1, 2, 4, 8, 16, 32, 64, 128, RUN - 256:
            run &= run >> shift
        if run:
            return True
    return False


def _faults(previous: bytes, window: bytes, count: int) -> "Iterator[str]":
    """The health tests of a window with `count` ones, a slice each: "" or what is wrong."""
    if _stuck(previous[-(RUN // 8) :] + window):
        yield "stuck"
    # The adaptive proportion test, for either value and not only the window's first.
    if max(count, WINDOW * 8 - count) >= PROPORTION:
        yield "lopsided"
    # An unbroken pattern: the last 408 samples have been seen before.
    yield "repeating" if window[-51:] in previous + window[:-1] else ""
    # The oscillator runs on between bursts, so a pattern may restart at any phase in each.
    for half in 0, WINDOW // 2:
        period = _period(window, half)
        same = period > 0 and all(_period(window, half + n * BURST) == period for n in (1, 2, 3))
        yield "repeating" if same else ""


def _period(samples: bytes, start: int) -> int:
    """The period of one burst if that is 32 samples or fewer, or else -1."""
    bits = bin(int.from_bytes(b"\1" + samples[start : start + BURST], "big"))  # "0b1", 128 bits
    return bits.find(bits[3:99], 4, 131) - 3


def expand(seed: bytes) -> "Iterator[int]":
    """A roll's bytes: the seed itself, then hashes of it for a pool that needs more than 32."""
    yield from seed
    block = 0
    while True:
        block += 1
        yield from sha256(seed + block.to_bytes(4, "big")).digest()


def sample(dice: "Sequence[Sequence[int]]", stream: "Iterator[int]") -> list[int]:
    """One face a die. Bytes past the last whole multiple of its sides are thrown away."""
    faces = []
    for die in dice:
        sides = len(die)
        for byte in stream:
            if byte < 256 - 256 % sides:
                faces.append(die[byte % sides])
                break
    return faces


class Generator:
    """Seeds are used in the order gathered, so roll n depends only on the noise and on n."""

    def __init__(self, noise: "Noise") -> None:
        self.failure = ""  # "stuck", "lopsided" or "repeating", until a whole seed passes again
        self.stock: list[bytes] = []
        self.wanted = _STOCK  # more, while rolls for several characters are being set up
        self._noise = noise
        self._identity = b""
        self._windows = self._failures = self._ones = 0
        self.restart()

    def restart(self) -> None:
        """Trust nothing gathered so far, and run the start-up test again."""
        self.stock.clear()
        self._stream: Iterator[int] | None = None
        self._previous = b""
        self._work: Iterator[None] | None = self._gather()

    def retest(self) -> None:
        """The source has been stopped: run the start-up test before gathering any more."""
        self._previous = b""
        self._work = None

    def retry(self) -> None:
        if self.failure and not self._work:
            self.restart()

    def step(self) -> bool:
        if not self._work:
            if self.failure or len(self.stock) >= self.wanted:
                return False
            self._work = self._gather()
        for _ in self._work:
            return True
        self._work = None
        return True

    def ready(self, rolls: int = 1) -> bool:
        self.wanted = max(self.wanted, rolls)
        while len(self.stock) < rolls and self.step():
            pass
        return len(self.stock) >= rolls

    def peek(self) -> bytes:
        """Draw from the next seed without using it up: the same dice will fall again."""
        if not self.ready():
            raise NoiseError(self.failure)
        self._stream = expand(self.stock[0])
        return self.stock[0]

    def is_next(self, seed: bytes) -> bool:
        return bool(self.stock) and self.stock[0] is seed

    def spend(self) -> None:
        del self.stock[0]
        self.wanted = _STOCK

    def start_roll(self) -> None:
        self.peek()
        self.spend()

    def draw(self, dice: "Sequence[Sequence[int]]") -> list[int]:
        if not self._stream:
            raise NoiseError(self.failure or "no roll started")
        return sample(dice, self._stream)

    def token(self) -> bytes:
        """Eight bytes for an identifier, from start-up samples, which no roll uses."""
        while not self._identity and self.step():
            pass
        self._identity = sha256(self._identity).digest()
        return self._identity[:8]

    def status(self) -> dict:
        samples = self._windows * WINDOW * 8
        return {
            "healthy": not self.failure,
            "failure": self.failure,
            "failures": self._failures,  # times that a working source stopped, since power-on
            "samples": samples,  # tested since power-on
            "ones": (self._ones * 100 + samples // 2) // max(1, samples),  # per cent of those
            "stock": len(self.stock),
        }

    def _gather(self) -> "Iterator[None]":
        """Add one seed to the stock, or fail."""
        seed = sha256()
        burst = bytearray(BURST)
        needed = SEED_WINDOWS
        while needed:
            window = b""
            while len(window) < WINDOW:
                self._noise.fill(burst)
                window += burst
                yield
            self._windows += 1
            ones = _count_ones(window)
            self._ones += ones
            if self._previous:
                seed.update(window)
                needed -= 1
            else:
                self._identity = sha256(self._identity + window).digest()
            yield
            for failure in _faults(self._previous, window, ones):
                if failure:
                    self._failures += not self.failure
                    self.failure = failure
                    self.stock.clear()
                    self._stream = None
                    return
                yield
            self._previous = window
        self.stock.append(seed.digest())
        self.failure = ""
