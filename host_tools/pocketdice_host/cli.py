"""The `pocketdice` command: picks a subcommand, and turns its failures into one line."""

import argparse
import io
import os
import re
import sys
from importlib import import_module

from pocketdice import VERSION
from pocketdice.rules.pool import RuleError
from pocketdice_host.errors import UserError
from pocketdice_host.output import clean

# `roll` starts in a few milliseconds only because nothing here imports typing, pathlib or rich.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection
    from typing import Any, NoReturn

COMMANDS = {
    "roll": "roll dice, or score dice already thrown",
    "odds": "show the exact odds of a roll",
    "sim": "play the handheld in your browser, with no hardware",
    "build": "write the files for a device's flash to a folder",
    "flash": "install or update the firmware on a device",
    "log": "pull the roll log, then show or export it",
    "watch": "show rolls as they happen: here, on a page or in Discord",
    "info": "show a device's firmware, log use, RNG health and battery",
    "character": "create, check, push and pull character sheets",
    "backup": "save a device's log, characters and settings in one file",
    "restore": "put a backup on a device",
    "audit": "test a device's dice for fairness",
    "report": "turn the archived rolls into a page of plots",
    "boards": "list the supported boards",
    "doctor": "find out why a new build does not work",
    "wiring": "draw a board's wiring diagram",
    "completion": "print a completion script for your shell",
}
EXTRAS = {
    "emulator": ("rp2040py", "littlefs"),
    "stats": ("matplotlib", "numpy", "scipy"),
    "wiring": ("schemdraw",),
}
EXAMPLES = """examples:
  pocketdice sim
  pocketdice roll sifrp 4D+2B --vs formidable
  pocketdice odds d8 4 --advantage --vs tough
  pocketdice flash
  pocketdice log --csv -o rolls.csv

`pocketdice COMMAND --help` has more about each."""


class Formatter(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        # Asking for the terminal's width would import shutil and three compressors on every run.
        super().__init__(prog, max_help_position=30, width=80)


class Parser(argparse.ArgumentParser):
    """Subcommands' parsers are of this class too."""

    def __init__(self, **options: "Any") -> None:
        super().__init__(**{"formatter_class": Formatter, **options})

    def error(self, message: str) -> "NoReturn":
        complain(f"{message} (see `{self.prog} --help`)")
        sys.exit(2)


def make_parser(wanted: "Collection[str]") -> Parser:
    """The parser, with the arguments of the `wanted` commands only: each costs an import."""
    parser = Parser(
        prog="pocketdice",
        description="Dice for SIFRP and binomial d8, on a pocket device or right here.",
        epilog=EXAMPLES,
    )
    parser.add_argument("-V", "--version", action="version", version=f"pocketdice {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name in wanted or COMMANDS:
        command = commands.add_parser(name, help=COMMANDS[name])
        if wanted:
            module = import_module(f"pocketdice_host.commands.{name}")
            module.configure(command)
            command.set_defaults(command_module=module)
    return parser


def complain(message: str) -> None:
    line = clean(" ".join(message.split()))
    if "/webhooks/" in line:  # a secret, which argparse would quote back
        line = re.sub(r"(?<!\S)\S*/webhooks/\S*", "(the webhook's address)", line)
    if len(line) > 1000:  # the user's own over-long input, quoted back
        line = f"{line[:300]} ... {line[-300:]}"
    print(f"pocketdice: {line}", file=sys.stderr)


def dispatch(words: list[str]) -> int:
    parser = make_parser([word for word in words[:1] if word in COMMANDS])
    if words[:1] in (["roll"], ["odds"]):
        from pocketdice_host.systems.request import with_system

        words = [words[0], *with_system(words[1:])]
    # The -1D of `4D -1D` is no option, and a leading space tells argparse so.
    args = parser.parse_args([f" {w}" if w[:1] == "-" and w[1:2].isdigit() else w for w in words])
    if "command_module" not in args:
        parser.print_help()
        return 0
    return args.command_module.run(args) or 0


def flush() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        # Python flushes stdout again as it exits; the signal module's manual gives this cure.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def main(argv: list[str] | None = None) -> int:
    sys.stdout = sys.stdout or io.StringIO()  # None when it is closed
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows pipe cannot carry every name
    try:
        try:
            return dispatch(sys.argv[1:] if argv is None else argv)
        finally:
            flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 141
    except (UserError, RuleError) as error:
        complain(str(error))
    except UnicodeEncodeError as error:  # Python keeps such bytes as lone surrogates
        complain(f"{error.object!a} is not valid text; check the terminal's encoding")
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except ModuleNotFoundError as error:
        package = (error.name or "").partition(".")[0]
        extra = next((extra for extra, packages in EXTRAS.items() if package in packages), None)
        if not extra:
            raise
        pip = f"{sys.executable} -m pip"  # plain pip is another Python's, beside pipx or make
        complain(f'this needs {package}; in the project\'s folder, run: {pip} install ".[{extra}]"')
    return 1
