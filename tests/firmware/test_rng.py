"""The generator: exact uniformity, health tests, and the life of a seed."""

import json
import random
import subprocess
from collections import Counter
from fractions import Fraction
from hashlib import sha256
from itertools import groupby, product
from math import comb
from pathlib import Path

import pytest
from scipy import stats

from pocketdice.rng import generator
from pocketdice.rng.generator import Generator, NoiseError, sample
from pocketdice.rules import d8, sifrp
from pocketdice_host.sim.noise import (
    BiasedNoise,
    CorrelatedNoise,
    DyingNoise,
    PeriodicNoise,
    SeededNoise,
    StuckNoise,
    SwitchedNoise,
)

START = generator.WINDOW
SEED = generator.SEED_WINDOWS * generator.WINDOW
FIRMWARE = Path(generator.__file__).parents[2]


def pattern(period):
    return f"{random.Random(period).getrandbits(period - 2):0{period - 2}b}01"


class Restarting:
    """A periodic oscillator that runs on between reads, so that each starts at any phase."""

    def __init__(self, period):
        self.bits, self.random = pattern(period) * 100, random.Random(1)

    def fill(self, buffer):
        bits = self.bits[self.random.randrange(64) :][: len(buffer) * 8]
        buffer[:] = int(bits or "0", 2).to_bytes(len(buffer))


BAD = {
    "zeros": lambda: StuckNoise(0),
    "ones": lambda: StuckNoise(1),
    "alternating": PeriodicNoise,
    "period 3": lambda: PeriodicNoise("011"),
    "period 31": lambda: PeriodicNoise(pattern(31)),
    "period 7, any phase": lambda: Restarting(7),
    "99.5% ones": lambda: BiasedNoise(0.995),
}
bad_sources = pytest.mark.parametrize("bad", BAD.values(), ids=BAD)


def idle(rng):
    while rng.step():
        pass


def roll(rng, count=10):
    rng.start_roll()
    return rng.draw([sifrp.D6] * count)


def take(noise, size):
    noise.fill(buffer := bytearray(size))
    return bytes(buffer)


def spliced(bits, at):
    """Good noise with `bits` written over it from sample `at`."""
    good = f"{int.from_bytes(take(SeededNoise(), 2048)):016384b}"
    return PeriodicNoise(good[:at] + bits + good[at + len(bits) :])


def every_outcome(die):
    """The faces that each of the sampler's 256 inputs gives; a rejected input gives none."""
    return [face for byte in range(256) for face in sample([die], iter([byte]))]


@pytest.mark.parametrize("sides", range(2, 101))
def test_every_die_is_exactly_uniform(sides):
    die = range(1, sides + 1)
    assert Counter(every_outcome(die)) == dict.fromkeys(die, 256 // sides)


def test_a_rejected_byte_tells_nothing_about_the_next_face():
    for first in range(252, 256):
        faces = [f for byte in range(256) for f in sample([sifrp.D6], iter([first, byte]))]
        assert faces == every_outcome(sifrp.D6)


def test_two_dice_are_exactly_independent():
    throws = (sample([sifrp.D6, range(20)], iter(pair)) for pair in product(range(256), repeat=2))
    counts = Counter(tuple(faces) for faces in throws if len(faces) == 2)
    assert counts == dict.fromkeys(product(sifrp.D6, range(20)), 42 * 12)


@pytest.mark.parametrize("colour, flips", [("yellow", 1), ("blue", 2), ("green", 3)])
def test_colours_have_exactly_binomial_odds(colour, flips):
    faces = every_outcome(d8.SYSTEM.DICE[colour])
    odds = {face: Fraction(count, len(faces)) for face, count in Counter(faces).items()}
    assert odds == {heads: Fraction(comb(flips, heads), 2**flips) for heads in range(flips + 1)}


def test_each_roll_is_the_hash_of_its_own_samples():
    samples, rng = SeededNoise(4), Generator(SeededNoise(4))
    take(samples, START)
    for _ in range(5):
        seed = sha256(take(samples, SEED)).digest()
        rng.start_roll()
        drawn = rng.draw([range(256)] * 7) + rng.draw([range(256)] * 57)
        assert bytes(drawn) == seed + sha256(seed + b"\0\0\0\1").digest()


def test_faces_do_not_depend_on_timing_tokens_or_earlier_pools():
    plain, busy, whim = Generator(SeededNoise(2)), Generator(SeededNoise(2)), random.Random(0)
    tokens = set()
    for _ in range(30):
        tokens.add(busy.token())
        for _ in range(whim.randrange(90)):
            busy.step()
        assert roll(busy, whim.randrange(10, 100))[:10] == roll(plain)
    assert len(tokens) == 30 and Generator(SeededNoise(3)).token() not in tokens


def test_two_presses_need_no_sampling():
    noise = SwitchedNoise(SeededNoise())
    idle(rng := Generator(noise))
    noise.source = StuckNoise()
    assert roll(rng) != roll(rng)


def test_cut_offs_follow_from_the_credit():
    likeliest, alpha = 2**-generator.CREDIT, 2**-40
    assert 1 + 40 / generator.CREDIT == generator.RUN
    assert 1 + stats.binom.isf(alpha, 1024, likeliest) == generator.PROPORTION
    assert (SEED * 8 - 512) * generator.CREDIT >= 256


@pytest.mark.parametrize("bit, other", ["01", "10"])
@pytest.mark.parametrize("at", [*range(1100, 1108), 622, 623, 624, 1023, 1646, 1647, 1648, 1900])
def test_a_run_fails_at_exactly_401_wherever_it_lies(at, bit, other):
    assert Generator(spliced(other + bit * 400 + other, at)).ready()
    rng = Generator(spliced(other + bit * 401 + other, at))
    assert not rng.ready() and rng.failure == "stuck"


@pytest.mark.parametrize("bit, other", ["01", "10"])
@pytest.mark.parametrize("equal, failure", [(1004, ""), (1005, "lopsided")])
def test_a_window_fails_at_exactly_1005(bit, other, equal, failure):
    window = [bit] * equal + [other] * (1024 - equal)
    random.Random(3).shuffle(window)
    assert max(len(list(run)) for _, run in groupby(window)) < 401
    rng = Generator(spliced("".join(window), 2048))
    assert (rng.ready(), rng.failure) == (not failure, failure)


def test_every_period_up_to_200_is_refused():
    sources = [PeriodicNoise(pattern(period)) for period in range(3, 201)]
    for noise in sources + [Restarting(period) for period in range(3, 33)]:
        rng = Generator(noise)
        assert not rng.ready() and rng.failure == "repeating"


@bad_sources
@pytest.mark.parametrize("when", ["at boot", "in play", "after sleep"])
def test_a_bad_source_stops_the_dice_until_it_mends(bad, when):
    noise = SwitchedNoise(good := SeededNoise())
    rng = Generator(noise)
    if when != "at boot":
        idle(rng)
    noise.source = bad()
    if when == "in play":
        roll(rng)  # from noise that was tested before the fault
    elif when == "after sleep":
        rng.restart()
    for _ in range(3):
        idle(rng)
        assert rng.status()["failure"] and not rng.ready()
        with pytest.raises(NoiseError):
            rng.start_roll()
        with pytest.raises(NoiseError):
            rng.draw([sifrp.D6])
        rng.retry()
        assert rng.failure
    noise.source = good
    idle(rng)
    assert len(roll(rng)) == 10
    assert (rng.status()["healthy"], rng.status()["failures"]) == (True, 1)


@pytest.mark.parametrize("bad", [StuckNoise, PeriodicNoise, lambda: PeriodicNoise(pattern(29))])
def test_a_dying_source_never_yields_a_seed_short_of_2560_good_samples(bad):
    for lives in range(0, START + 2 * SEED, 3):
        rng = Generator(DyingNoise(SeededNoise(), lives, bad()))
        rolls = 0
        while rolls < 5 and rng.ready():
            roll(rng)
            rolls += 1
        assert max(0, lives - START) // SEED <= rolls <= max(0, lives - START + 64) // SEED


@pytest.mark.parametrize("ones", [0.8, 0.2])
def test_an_80_20_source_keeps_rolling_and_rolls_fairly(ones):
    rng = Generator(BiasedNoise(ones))
    counts = Counter(face for _ in range(1500) for face in roll(rng))
    assert stats.chisquare([counts[face] for face in sifrp.D6]).pvalue > 0.01
    assert rng.status()["failures"] == 0 and abs(rng.status()["ones"] - 100 * ones) < 5


@pytest.mark.parametrize(
    "model",
    [
        SeededNoise,
        BiasedNoise,
        CorrelatedNoise,
        lambda: PeriodicNoise("00101"),
        lambda: DyingNoise(SeededNoise(), 100),
    ],
)
def test_models_do_not_depend_on_how_they_are_read(model):
    noise = model()
    assert b"".join(take(noise, size) for size in range(30)) == take(model(), sum(range(30)))


SCRIPT = """
import json, sys
sys.path.insert(0, sys.argv[1])
from pocketdice.rng.generator import Generator

for name in sys.argv[2:]:
    class Noise:
        fill = open(name, "rb").readinto
    rng = Generator(Noise())
    rolls = []
    while rng.ready():
        rng.start_roll()
        rolls.append(rng.draw([range(1, 101)] * 100))
    print(json.dumps([rolls, rng.status()]))
"""


def test_micropython_rolls_and_fails_as_cpython_does(micropython, tmp_path):
    expected, files = [], []
    for index, bad in enumerate(BAD.values()):
        noise = DyingNoise(BiasedNoise(seed=index), 1024, bad())
        data = b"".join(take(noise, generator.BURST) for _ in range(256))
        files.append(tmp_path / str(index))
        files[-1].write_bytes(data)
        rng, rolls = Generator(PeriodicNoise(f"{int.from_bytes(data):032768b}")), []
        while rng.ready():
            rng.start_roll()
            rolls.append(rng.draw([range(1, 101)] * 100))
        assert len(rolls) == 2
        expected.append([rolls, rng.status()])
    printed = subprocess.check_output([micropython, "-c", SCRIPT, FIRMWARE, *files], timeout=60)
    assert list(map(json.loads, printed.splitlines())) == expected


def test_the_firmware_uses_no_other_randomness():
    for path in FIRMWARE.rglob("*.py"):
        text = path.read_text(encoding="utf-8")
        assert not any(w in text for w in ("urandom", "import random", "from random")), path
