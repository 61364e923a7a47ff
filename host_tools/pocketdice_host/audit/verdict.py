"""Every test of an audit, the verdict over them, and what that means to a player."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Self

from pocketdice.rng.audit import dice
from pocketdice.rng.generator import CREDIT
from pocketdice_host.audit import faces, source
from pocketdice_host.audit.collect import Samples
from pocketdice_host.boards.boardfile import flash_command, recognised
from pocketdice_host.device import Device

FALSE_ALARM = 1 / 1000
# Two tests a die. The rate is halved again because chi-squared is inexact this far into its tail.
ALARM = FALSE_ALARM / (2 * len(dice())) / 2

_ASIDE = "Use other dice until this device passes. Its log and characters are not affected."
_REPORT = "For a bug report, keep the output of `pocketdice audit --json --raw raw.bin`."
AFTER_BAD_NOISE = (
    _ASIDE,
    "Switch it off and on, try another USB cable or socket, and run `pocketdice audit` again.",
    "If it fails again, this chip's noise is too weak, and no setting mends that. Save your"
    " campaign with `pocketdice backup`, and replace the board.",
    _REPORT,
)
AFTER_BAD_DIE = (
    _ASIDE,
    "Run `pocketdice audit --scale 4`. A fail by bad luck is very unlikely to come twice.",
    "If it fails again, suspect the firmware: reinstall it with {flash}, which keeps"
    " your data, and audit once more.",
    _REPORT,
)


@dataclass
class Die(faces.Faces):
    pairs_p_value: float
    smallest_bias: float
    status: str
    finding: str


@dataclass
class Subject:
    """What was audited."""

    board: str
    port: str
    simulated: bool
    name: str  # the start of its log's id, as `log` shows it; "" if it has none yet
    firmware: str

    @classmethod
    def of(cls, device: Device) -> Self:
        name = (device.call("info")["log"]["id"] or "")[:8]
        hello = device.hello
        return cls(hello["board"], device.port, device.simulated, name, hello["firmware"])

    def __str__(self) -> str:
        kind = "Simulator" if self.simulated else "Device"
        title = f"{kind} {self.name}".strip()
        return f"{title} (board {self.board}, firmware {self.firmware}) on {self.port}"


@dataclass
class Audit:
    """Its fields are those of `audit --json`."""

    device: Subject
    passed: bool
    verdict: str
    problems: list[str]
    shown: list[str]
    not_shown: list[str]
    advice: list[str]  # what to do after a fail
    notes: list[str]
    health_failure: str
    samples: int
    entropy: float
    source: list[source.Check]
    correlation: list[float]
    dice: list[Die]
    not_tested: list[str]
    time: str = field(default_factory=lambda: datetime.now().astimezone().isoformat("T", "seconds"))
    credited_entropy: float = CREDIT
    false_alarm_rate: float = FALSE_ALARM
    p_value_limit: float = ALARM

    @property
    def heading(self) -> str:
        return f"{self.device}, audited on {self.time[:10]} at {self.time[11:16]}."

    @property
    def explanation(self) -> dict[str, list[str]]:
        """The sentences for a player, under their titles."""
        parts = {
            "What went wrong": self.problems,
            "What to do now": self.advice,
            "What this audit showed": self.shown,
            "What it did not show": self.not_shown,
        }
        return {title: lines for title, lines in parts.items() if lines}


def _complaint(tally: faces.Faces) -> str:
    if tally.impossible:
        return f"{tally.impossible:,} throws showed a face that it does not have."
    if tally.p_value >= ALARM:
        return "One throw helps to predict the next."
    face, count, expected = max(
        zip(tally.faces, tally.counts, tally.expected, strict=True),
        key=lambda row: (row[1] - row[2]) ** 2 / row[2],
    )
    return (
        f"Face {face} came up {100 * count / tally.throws:.1f} times in 100,"
        f" where {100 * expected / tally.throws:.1f} is fair."
    )


def _assurance(tally: faces.Faces, bias: float) -> str:
    fair = 100 * max(tally.expected) / tally.throws
    return (
        f"No bias found. A face coming up {fair + 100 * bias:.1f} times in 100,"
        f" not {fair:.1f}, would have been caught."
    )


def judge_die(name: str, thrown: bytes) -> Die:
    die = dice()[name]
    singly = faces.tally(name, die, faces.count(die, thrown))
    pairs = faces.pairs(die, thrown)
    bias = faces.smallest_bias(die, len(thrown), ALARM)
    failed = min(singly.p_value, pairs) < ALARM
    return Die(
        **vars(singly),
        pairs_p_value=pairs,
        smallest_bias=bias,
        status="fail" if failed else "pass",
        finding=_complaint(singly) if failed else _assurance(singly, bias),
    )


def _not_shown(device: Subject, not_tested: list[str], any_passed: bool) -> list[str]:
    lines = []
    if device.simulated:
        lines.append("Anything about a handheld: the simulator's noise comes from this computer.")
    if not_tested:
        lines.append(f"Anything about the dice that were not tested: {', '.join(not_tested)}.")
    if any_passed:
        lines.append(
            "That a die is perfect. A bias smaller than the one given for it may be missed;"
            " `--scale 4` catches one of half the size."
        )
    return [
        *lines,
        "That the noise has no pattern of a kind that these tests do not look for.",
        "That the firmware is genuine. To trust another player's device, flash it yourself.",
    ]


def judge(samples: Samples, device: Subject) -> Audit:
    noise = source.examine(samples.raw)
    results = [judge_die(name, thrown) for name, thrown in samples.throws.items()]
    fair = [die.name for die in results if die.status == "pass"]
    not_tested = [name for name in dice() if name not in samples.throws]
    weak = noise.entropy < CREDIT

    problems, shown = [], []
    if samples.failure:
        problems.append(f"The device's own check found that the source is {samples.failure}.")
    if weak or not samples.failure:
        (problems if weak else shown).append(
            f"The noise that the dice are made from has about {noise.entropy:.3f} bit of"
            f" unpredictability (entropy) a sample. The dice need {CREDIT}."
        )
    problems += [f"{die.name}: {die.finding}" for die in results if die.status == "fail"]
    if fair:
        shown.append(
            "These dice showed each face about as often as they should, and no throw helped to"
            f" predict the next: {', '.join(fair)}."
        )

    if samples.failure:
        verdict = "The noise source has failed its health tests, so the device will not roll."
        advice = AFTER_BAD_NOISE
    elif weak:
        verdict = "The noise source is too predictable to rely on, even if the dice look fair."
        advice = AFTER_BAD_NOISE
    elif problems:
        verdict = "The dice did not fall as fair dice do."
        flash = flash_command(recognised(device.board))
        advice = [line.format(flash=flash) for line in AFTER_BAD_DIE]
    else:
        verdict, advice = "No sign of unfair dice, or of noise that is too predictable.", ()

    notes = []
    noted = [check.name.lower() for check in noise.checks if check.status == "note"]
    if noted and not (weak or samples.failure):
        notes.append(f"Usual in an oscillator, and harmless at this entropy: {', '.join(noted)}.")
    if samples.failure and not weak:
        notes.append("The samples that pass were taken before the source failed.")
    notes.append(f"A sound device fails fewer than 1 audit in {1 / FALSE_ALARM:,.0f} by chance.")
    return Audit(
        device=device,
        passed=not problems,
        verdict=verdict,
        problems=problems,
        shown=shown,
        not_shown=_not_shown(device, not_tested, bool(fair)),
        advice=list(advice),
        notes=notes,
        health_failure=samples.failure,
        samples=len(samples.raw) * 8,
        entropy=noise.entropy,
        source=[*noise.checks, source.health(samples.failure)],
        correlation=noise.correlation,
        dice=results,
        not_tested=not_tested,
    )
