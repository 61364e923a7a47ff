"""What raw samples say about the noise source.

The dice depend only on its min-entropy. An oscillator is biased and correlated by nature, so
those are measured and noted, and matter only as far as they lower an estimate of the entropy.
"""

from dataclasses import dataclass

import numpy as np
from scipy import signal, stats

from pocketdice.rng.generator import CREDIT
from pocketdice_host.audit import entropy

NOTICE = 1e-4  # the p-value below which a harmless departure from coin flips gets a note
PLOTTED_LAGS = 64


@dataclass
class Check:
    name: str
    value: float
    reading: str
    limit: str
    status: str  # "pass", "note" (real, but allowed for) or "fail"


@dataclass
class Findings:
    checks: list[Check]
    entropy: float  # the lowest estimate, in bits a sample
    correlation: list[float]  # at lags 1 to PLOTTED_LAGS


def unpack(raw: bytes) -> np.ndarray:
    return np.unpackbits(np.frombuffer(raw, np.uint8))


def most_common_value(bits: np.ndarray) -> float:
    """SP 800-90B 6.3.1, in bits a sample: the 99% upper bound on the likeliest value."""
    share = np.bincount(bits).max() / len(bits)
    bound = share + 2.576 * np.sqrt(share * (1 - share) / (len(bits) - 1))
    return float(np.log2(1 / min(1, bound)))


def markov(bits: np.ndarray) -> float:
    """SP 800-90B 6.3.3, in bits a sample: the likeliest 128 samples of a one-step chain."""
    moves = np.bincount(2 * bits[:-1] + bits[1:], minlength=4).reshape(2, 2)
    (p00, p01), (p10, p11) = moves / np.maximum(1, moves.sum(axis=1, keepdims=True))
    p0, p1 = np.bincount(bits, minlength=2) / len(bits)
    likeliest = max(
        p0 * max(p00**127, p01**64 * p10**63, p01 * p11**126),
        p1 * max(p11**127, p10**64 * p01**63, p10 * p00**126),
    )
    return float(min(1, np.log2(1 / likeliest) / 128))


def autocorrelation(bits: np.ndarray) -> np.ndarray:
    """By lag, from 0 to half the samples. A constant source counts as wholly correlated."""
    size = len(bits)
    if bits.min() == bits.max():
        return np.ones(size // 2 + 1)
    centred = (bits - bits.mean()).astype(np.float32)
    sums = signal.correlate(centred, centred, method="fft")[size - 1 : size + size // 2]
    return np.clip(sums / (size - np.arange(len(sums))) / bits.var(), -1, 1)


def _trait(name: str, value: float, reading: str, p_value: float) -> Check:
    return Check(name, value, reading, "none", "note" if p_value < NOTICE else "pass")


def _estimate(name: str, value: float) -> Check:
    status = "fail" if value < CREDIT else "pass"
    return Check(name, value, f"{value:.3f} bit a sample", f"at least {CREDIT}", status)


def health(failure: str) -> Check:
    """The device's own tests, which go on through the throws, after the samples are taken."""
    if failure:
        return Check("Health tests", 1, f"the source is {failure}", "no failure", "fail")
    return Check("Health tests", 0, "no failure", "no failure", "pass")


def examine(raw: bytes) -> Findings:
    bits = unpack(raw)
    ones = float(bits.mean())
    p_value = float(stats.binomtest(int(bits.sum()), len(bits)).pvalue)
    traits = [_trait("Bias", ones, f"{ones:.1%} ones", p_value)]

    by_lag = autocorrelation(bits)
    # Weighing each lag by its number of pairs picks a period ahead of its multiples.
    scores = np.abs(by_lag) * np.sqrt(len(bits) - np.arange(len(by_lag)))
    period, long_period = (first + int(scores[first:].argmax()) for first in (2, entropy.LONG_LAG))
    for name, lag, tried in ("Serial correlation", 1, 1), ("Periodicity", period, len(by_lag)):
        value = float(by_lag[lag])
        p_value = 2 * tried * float(stats.norm.sf(scores[lag]))
        traits.append(_trait(name, value, f"{value:+.3f} at lag {lag:,}", p_value))

    blocks = (raw[at : at + entropy.BLOCK] for at in range(0, len(raw), entropy.BLOCK))
    estimates = [
        _estimate("Most common value entropy", most_common_value(bits)),
        _estimate("Markov entropy", markov(bits)),
        _estimate("Pattern entropy", min(map(entropy.by_patterns, blocks))),
        _estimate("Repetition entropy", entropy.by_repetition(raw, [long_period])),
    ]
    lowest = min(estimate.value for estimate in estimates)
    return Findings(traits + estimates, lowest, by_lag[1 : PLOTTED_LAGS + 1].tolist())
