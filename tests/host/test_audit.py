"""The audit passes sound devices, and can fail."""

import json
import random
from types import SimpleNamespace

import numpy as np
import pytest

from pocketdice.rng import audit, generator
from pocketdice.rng.generator import Generator
from pocketdice.rules import odds
from pocketdice_host.audit import faces, source, verdict
from pocketdice_host.audit.collect import THROWS, collect
from pocketdice_host.audit.entropy import BLOCK
from pocketdice_host.audit.verdict import ALARM, Subject, judge
from pocketdice_host.sim.handheld import Handheld
from pocketdice_host.sim.noise import (
    BiasedNoise,
    CorrelatedNoise,
    DyingNoise,
    GlitchingNoise,
    JitterNoise,
    PeriodicNoise,
    SeededNoise,
    StuckNoise,
    SwitchedNoise,
)
from tests.support.command_line import pocketdice, refusal, said
from tests.support.fairness_pages import opened

D6 = audit.dice()["d6"]


def served(noise, pressing=False):
    keys = SimpleNamespace(pending=lambda: pressing)
    rng = Generator(noise)
    return audit.commands(SimpleNamespace(noise=noise, keys=keys), rng), rng


def audited(noise):
    commands, _ = served(noise)
    samples = collect(lambda name, **args: odds.finish(commands[name](args)), 1, False)
    return judge(samples, Subject("pico-sh1106", "COM3", False, "afd1dbeb", "1.0.0"))


def failed(result):
    return [part.name for part in result.source + result.dice if part.status == "fail"]


def test_an_80_20_source_passes_and_its_bias_is_measured():
    result = audited(BiasedNoise(0.8))
    assert result.passed and not result.problems
    assert result.verdict.startswith("No sign of unfair dice") and not result.advice
    assert [check.status for check in result.source] == ["note"] + ["pass"] * 7
    assert [check.value for check in result.source[:-1]] == pytest.approx(
        [0.8, 0, 0, 0.32, 0.32, 0.32, 0.32], abs=0.03
    )
    assert {die.name: die.throws for die in result.dice} == THROWS and not result.not_tested
    assert str(result.device) == "Device afd1dbeb (board pico-sh1106, firmware 1.0.0) on COM3"
    assert " ".join(THROWS) == "d6 green blue yellow coin d4 d8 d10 d12 d20 d100"
    assert "18.3 times in 100, not 16.7, would have been caught" in result.dice[0].finding


def test_a_weak_source_fails_though_its_dice_look_fair():
    result = audited(CorrelatedNoise(0.95))
    assert not result.passed and not result.health_failure and "Markov entropy" in failed(result)
    assert result.source[1].value == pytest.approx(0.9, abs=0.01)
    assert all(die.status == "pass" for die in result.dice)
    assert result.entropy == pytest.approx(0.074, abs=0.01)
    assert "The dice need 0.1" in result.problems[0] and "replace the board" in str(result.advice)


def test_an_oscillators_strong_correlation_is_noted_and_allowed():
    result = audited(JitterNoise(0.1, frequency=0))
    assert result.passed and "serial correlation" in result.notes[0]
    assert result.source[1].value > 0.6


@pytest.mark.parametrize("period", [37, 3001])
def test_a_noisy_period_is_found(period):
    GlitchingNoise(period, 0.05).fill(raw := bytearray(BLOCK))
    checks = {check.name: check for check in source.examine(bytes(raw)).checks}
    assert checks["Repetition entropy"].status == "fail"
    assert int(checks["Periodicity"].reading.split()[-1].replace(",", "")) % period == 0


def test_a_longer_audit_fails_a_source_that_weakens_for_a_while():
    DyingNoise(SeededNoise(), BLOCK, JitterNoise(0.004, 0.382)).fill(raw := bytearray(2 * BLOCK))
    assert source.examine(bytes(raw)).entropy < generator.CREDIT


def test_a_die_with_negative_faces_is_audited(monkeypatch):
    for module in audit, verdict:
        monkeypatch.setattr(module, "dice", lambda: {"dF": (-1, -1, 0, 0, 1, 1)})
    reply = odds.finish(served(SeededNoise())[0]["throws"]({"die": "dF", "count": 1000}))
    die = verdict.judge_die("dF", reply["data"])
    assert (die.faces, sum(die.counts), die.status) == ([-1, 0, 1], 1000, "pass")


@pytest.mark.parametrize(
    "noise, failure",
    [
        (StuckNoise(), "stuck"),
        (PeriodicNoise(), "repeating"),
        (DyingNoise(SeededNoise(), 100_000), "stuck"),
    ],
)
def test_a_source_that_fails_its_health_tests_gets_a_verdict(noise, failure):
    result = audited(noise)
    assert (result.passed, result.health_failure) == (False, failure)
    assert "health tests" in result.verdict
    assert (result.source[-1].name, result.source[-1].status) == ("Health tests", "fail")
    assert [die.name for die in result.dice] + result.not_tested == list(THROWS)
    assert "d100" in result.not_tested and "d100" in result.not_shown[0]


@pytest.mark.parametrize(
    "fault, problem",
    [
        (lambda whim, last, face: 6 if whim.random() < 0.024 else face, "Face 6 came up"),
        (lambda whim, last, face: last if whim.random() < 0.05 else face, "predict the next"),
        (lambda whim, last, face: 7 if whim.random() < 0.0002 else face, "does not have"),
    ],
    ids=["2 points in 100", "sticky", "seventh face"],
)
def test_a_faulty_d6_is_caught(monkeypatch, fault, problem):
    honest, whim, thrown = generator.sample, random.Random(1), [1]

    def faulty(dice, stream):
        if dice[0] != D6:
            return honest(dice, stream)
        for face in honest(dice, stream):
            thrown.append(fault(whim, thrown[-1], face))
        return thrown[-len(dice) :]

    monkeypatch.setattr(generator, "sample", faulty)
    result = audited(SeededNoise())
    assert failed(result) == ["d6"] and problem in result.problems[0]
    assert "d6" not in result.shown[1] and "pocketdice flash" in str(result.advice)


@pytest.mark.parametrize("sides, name", [(2, "coin"), (6, "d6"), (100, "d100")])
def test_the_stated_sensitivity_holds_in_simulation(sides, name):
    stated = faces.smallest_bias(range(sides), THROWS[name], ALARM)
    chances = [1 / sides + stated] + [1 / sides - stated / (sides - 1)] * (sides - 1)
    trials = np.random.default_rng(1).multinomial(THROWS[name], chances, 2000)
    caught = np.mean([faces.fit(counts, [1 / sides] * sides) < ALARM for counts in trials])
    assert caught == pytest.approx(faces.POWER, abs=0.007)


@pytest.mark.parametrize("name", ["green", "d12", "d100"])
def test_fair_pairs_raise_alarms_at_the_nominal_rate(name):
    die = np.array(audit.dice()[name], np.uint8)
    trials = np.random.default_rng(1).choice(die, (1000, THROWS[name]))
    alarms = sum(faces.pairs(die.tolist(), thrown.tobytes()) < 0.1 for thrown in trials)
    assert 70 < alarms < 130


def test_entropy_estimates_match_worked_cases():
    # 60 ones in 100: the bound is 0.6 + 2.576 * sqrt(0.24 / 99) = 0.72683.
    assert source.most_common_value(np.array([1] * 60 + [0] * 40)) == pytest.approx(
        0.4603, abs=1e-4
    )
    # 0 -> 1 always and 1 -> 0 half the time, so 0101... is likeliest: 1/3 * (1/2) ** 63.
    bits = np.array([0, 1, 1] * 1000 + [0])
    assert source.markov(bits) == pytest.approx((63 + np.log2(3)) / 128, abs=1e-4)


def test_a_failure_that_is_over_does_not_fail_the_audit():
    commands, rng = served(noise := SwitchedNoise(StuckNoise()))
    assert not rng.ready()
    noise.source = SeededNoise()
    reply = odds.finish(commands["throws"]({"die": "d6", "count": 5}))
    assert (len(reply["data"]), reply["failure"]) == (5, "")


def test_a_roll_during_an_audit_shares_no_bytes_with_it():
    commands, rng = served(SeededNoise(), pressing=True)
    rolled = []
    job = commands["throws"]({"die": "byte", "count": 1000})
    while rng.step():
        pass
    next(job)
    with pytest.raises(StopIteration) as done:
        while True:
            rng.start_roll()
            next(job)
            rolled.append(bytes(rng.draw([range(256)] * 8)))
    assert len(done.value.value["data"]) == 1000 and len(rolled) > 100
    assert not any(part in done.value.value["data"] for part in rolled)


@pytest.mark.parametrize(
    "name, args",
    [
        ("noise", {}),
        ("noise", {"count": audit.MOST + 1}),
        ("noise", {"count": "8"}),
        ("throws", {"die": "d7", "count": 1}),
        ("throws", {"die": [], "count": 1}),
        ("throws", {"die": "d6", "count": 10**9}),
    ],
)
def test_bad_requests_are_refused(name, args):
    with pytest.raises(ValueError):
        odds.finish(served(SeededNoise())[0][name](args))


def test_the_command_saves_its_files_and_leaves_the_journal_alone(tmp_path, browser):
    handheld = Handheld(tmp_path / "device", BiasedNoise())
    handheld.press("a a")
    page, raw, conditioned = (tmp_path / name for name in ("audit.html", "raw", "conditioned"))
    with handheld.serve() as url:
        status, out, err = pocketdice(
            [
                "audit",
                "--port",
                url,
                "--json",
                "-o",
                page,
                "--raw",
                raw,
                "--conditioned",
                conditioned,
            ]
        )
        listed = said(["log", "--port", url])
    result = json.loads(out)
    assert (status, err, result["passed"], handheld.app.journal.number) == (0, "", True, 2)
    device = result["device"]
    assert (device["board"], device["port"], device["simulated"]) == ("simulator", url, True)
    assert source.unpack(raw.read_bytes()).mean() == result["source"][0]["value"]
    assert source.unpack(conditioned.read_bytes()).mean() == pytest.approx(0.5, abs=0.005)
    with opened(browser, page) as shown:
        assert shown.inner_text("#verdict").startswith("PASS")
        assert "the simulator" in shown.inner_text("h1") and url in shown.inner_text("#about")
        assert f"Simulator {listed.split()[1]} " in shown.inner_text("#about")
        assert f"audited on {result['time'][:10]}" in shown.inner_text("#about")
        assert shown.locator("#dice figure svg:visible").count() == len(THROWS)


def test_the_command_fails_a_dead_source(tmp_path, browser):
    with Handheld(tmp_path / "device", StuckNoise()).serve() as url:
        status, out, _ = pocketdice(["audit", "--port", url, "-o", tmp_path / "audit.html"])
    assert status == 3 and out.splitlines()[-1].startswith("FAIL: The noise source has failed")
    assert f"on {url}, audited on 20" in out and "What to do now" in out
    assert out.count("not tested  ") == len(THROWS)
    with opened(browser, tmp_path / "audit.html") as shown:
        assert "the source is stuck" in shown.inner_text("#explanation")
        assert "Use other dice" in shown.inner_text("#explanation")
        assert shown.inner_text("#dice").count("not tested") == len(THROWS)


@pytest.mark.parametrize(
    "words, cause",
    [("--scale 0", "--scale"), ("-o no/such/page.html", "folder"), ("-o x --raw x", "their own")],
)
def test_bad_options_are_refused_before_any_sampling(words, cause):
    assert cause in refusal(f"audit {words}")
