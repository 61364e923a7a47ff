"""`pocketdice doctor`: from "no port" to each button seen, and a summary for a bug report."""

import argparse
import platform
from pathlib import Path

from pocketdice import VERSION
from pocketdice_host.boards import boardfile
from pocketdice_host.build.bundle import BUNDLE, LAUNCHER
from pocketdice_host.client import add_port
from pocketdice_host.commands.boards import describe
from pocketdice_host.errors import UserError
from pocketdice_host.install import checks, measure
from pocketdice_host.install.checks import FAIL, NOTE, OK, Finding, Findings
from pocketdice_host.install.repl import restarted, stopped
from pocketdice_host.install.runtime import fit, identify
from pocketdice_host.install.target import find_target, passed_over
from pocketdice_host.install.update import Installation
from pocketdice_host.output import clean, styled

FACT = "fact"  # not a verdict: a line that only the summary shows
COLOURS = {OK: "green", FAIL: "red", NOTE: "yellow"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Check a board step by step: port, MicroPython, firmware, display and each button.\n"
        "It also measures the firmware's speed and noise, and sums up for a bug report.\n"
        "It installs nothing and logs no roll. The exit status is 1 if a check fails."
    )
    parser.epilog = """examples:
  pocketdice doctor
  pocketdice doctor --board my-board.toml
  pocketdice doctor --wait 0"""
    boardfile.add_board(parser, f"the one installed, else {boardfile.REFERENCE}")
    add_port(parser)
    text = "how long to wait for the next button; 0 asks for no presses (default: 15)"
    parser.add_argument("--wait", type=float, default=15, metavar="SECONDS", help=text)


def for_summary(finding: Finding) -> Findings:
    """A finding that the summary repeats even if all is well."""
    yield finding
    if finding[0] == OK:
        yield FACT, finding[1]


def health(port: str) -> Findings:
    with restarted(port) as device:
        info = device.call("info")
        yield OK, "Pocket Dice is running"
        supply = f"{info['battery_mv']} mV" if info["battery_mv"] else "not measured"
        yield FACT, f"free heap {info['heap']:,} bytes, supply {supply}"
        if not info["display"]:
            yield FAIL, "its display does not answer"
        if failure := info["rng"]["failure"]:
            yield FAIL, f"the noise source has stopped the dice: {failure}"
        yield from for_summary(measure.noise(device))
    for problem in info["problems"]:
        yield NOTE, problem
        yield FACT, problem
    if info["crash"]:
        yield NOTE, "it has recovered from an error, which the summary shows"
        yield FACT, info["crash"]


def examine(port: str | None, named: str | None, patience: float) -> Findings:
    """`named` is the --board, if one was given."""
    wanted, flash = boardfile.load(named) if named else None, boardfile.flash_command(named)
    target = find_target(port)
    if isinstance(target, Path):
        yield OK, f"a board is in BOOTSEL at {target}, so the cable works"
        yield FAIL, f"it is not running MicroPython; run {flash}"
        yield from ((NOTE, other) for other in passed_over(target))
        return
    with stopped(target, named) as repl:
        yield OK, f"port {target}"
        runtime = identify(repl)
        yield from for_summary((OK, str(runtime)))
        board = Installation(repl)
        config, manifest = wanted or board.config(), board.manifest
        if manifest and not named:
            named = boardfile.recognised(config["name"])
            flash = boardfile.flash_command(named)
        installed = manifest and board.starts_firmware()
        if manifest and installed:
            found = f"Pocket Dice {manifest.version} is installed for {manifest.board['name']}"
            yield from for_summary((OK, found))
            if fit(repl, runtime, config) != board.config() | {"name": config["name"]}:
                yield FAIL, f"that does not match the wiring of {config['name']}; run {flash}"
        else:
            name = LAUNCHER if manifest else BUNDLE
            state = "is not as it was built" if name in board.names else "is missing"
            yield FAIL, f"Pocket Dice is not installed ({name} {state}); run {flash}"
            yield NOTE, f"checking the wiring of {config['name']}; --board picks another"
        yield FACT, describe(config)
        if mismatch := runtime.mismatch(config, named):
            yield FAIL, mismatch
        repl.load("probe.py")
        yield from checks.display(repl, config)
        yield from checks.buttons(repl, config, patience)
        if installed:
            yield from for_summary(measure.speed(repl))
    if installed:
        yield from health(target)


def run(args: argparse.Namespace) -> int:
    if args.board:
        boardfile.load(args.board)  # a mistake in the file is no finding about the board
    failed = False
    summary = [f"pocketdice {VERSION}, Python {platform.python_version()}, {platform.platform()}"]

    def report(verdict: str, text: str) -> None:
        nonlocal failed
        if verdict == FACT:
            return summary.extend(text.splitlines())
        print(styled(f"{verdict:4}", COLOURS[verdict]), clean(text), flush=True)
        if verdict == FAIL:
            failed = True
            summary.append(f"{FAIL} {text}")

    try:
        for finding in examine(args.port, args.board, args.wait):
            report(*finding)
    except UserError as error:
        report(FAIL, str(error))
    # Indented, it is one block of plain text in Markdown, whatever it holds.
    print("\nTo paste into a bug report:\n", *(f"    {clean(line)}" for line in summary), sep="\n")
    return int(failed)
