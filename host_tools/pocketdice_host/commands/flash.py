"""`pocketdice flash`: from a board in any state to a running device."""

import argparse
import sys
from pathlib import Path

from pocketdice import VERSION
from pocketdice_host.boards import boardfile
from pocketdice_host.build.bundle import build
from pocketdice_host.build.image import PICO, address, suited_path
from pocketdice_host.client import add_port
from pocketdice_host.errors import UserError
from pocketdice_host.install.bootsel import await_image, install_image
from pocketdice_host.install.repl import restarted, stopped
from pocketdice_host.install.runtime import fit, identify
from pocketdice_host.install.target import find_target, passed_over
from pocketdice_host.install.update import Installation
from pocketdice_host.output import clean, progress

YES = "y", "yes"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Install or update Pocket Dice. The log, characters and settings are kept.\n"
        "For a new Pico, hold its BOOTSEL button while you plug it in."
    )
    parser.epilog = """examples:
  pocketdice flash
  pocketdice flash --board pico-sh1106
  pocketdice flash --board adafruit-macropad
  pocketdice flash --board my-board.toml --port COM5
  pocketdice flash --uf2 RPI_PICO-20260406-v1.28.0.uf2"""
    boardfile.add_board(parser, f"the one already installed, else {boardfile.REFERENCE}")
    add_port(parser)
    text = "the MicroPython image for a board in BOOTSEL, instead of downloading it"
    parser.add_argument("--uf2", type=Path, metavar="FILE", help=text)
    text = "ask nothing: take a board in BOOTSEL for a Pico, and replace another program"
    parser.add_argument("-y", "--yes", action="store_true", help=text)


def ask(question: str, otherwise: str) -> str:
    """The answer, in lower case. Outside a terminal, `otherwise` is the error."""
    if not (sys.stdin and sys.stdin.isatty()):
        raise UserError(otherwise)
    print(question, end=" ", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower()


def ask_to_replace(names: list[str]) -> None:
    found = f"the board holds another program ({', '.join(names)})"
    question = f"{found.capitalize()}. Replace it, keeping a backup? [y/N]"
    if ask(question, f"{found}; add --yes to replace it and keep it as a backup") not in YES:
        raise UserError("nothing was changed")


def ask_which_board() -> str:
    """A built-in board whose image suits. All Picos take the same, whatever their wiring."""
    boards = {"a Raspberry Pi Pico, with any display": boardfile.REFERENCE}
    boards |= {name: name for name in boardfile.built_in() if "module" in boardfile.load(name)}
    why = "board in BOOTSEL cannot say what it is, and the wrong MicroPython would erase its log"
    menu = [f"  {number}  {title}" for number, title in enumerate(boards, 1)]
    answer = ask(
        "\n".join([f"A {why}.", *menu, "Which is it? Type its number, or just Enter to stop:"]),
        f"a {why}; add --board with a name from `pocketdice boards`, or --yes for a Pico",
    )
    for number, name in enumerate(boards.values(), 1):
        if answer == str(number):
            return name
    raise UserError("nothing was changed; for another board, give its board file as --board")


def install(
    port: str, named: str | None, consent: bool, usual: str = boardfile.REFERENCE
) -> boardfile.Config:
    """For the board that was `named`, or else the one installed, or else the `usual` one."""
    with stopped(port, named) as repl:
        runtime = identify(repl)
        print(clean(f"Found {runtime} at {port}."))
        board = Installation(repl)
        config = boardfile.load(named) if named else board.config(usual)
        # Each image has its own place for files, so changing it later would cost the log.
        if mismatch := runtime.mismatch(config, named or boardfile.recognised(config["name"])):
            raise UserError(mismatch)
        fitted = fit(repl, runtime, config)
        if fitted["battery"] != config["battery"]:
            print(
                "Battery sensing is off: GP29 does not measure the supply, as a plain Pico's does."
            )
        if fitted["usb_pin"] != config["usb_pin"]:
            print("GP24 does not sense USB here, so press a button after you plug in the cable.")
        files = build(fitted)
        backups = {name: board.backup_name(name) for name in board.foreign(files)}
        if backups and not consent:
            ask_to_replace(list(backups))
        with progress("Copying Pocket Dice", sum(map(len, files.values()))) as advance:
            sent = board.install(files, advance)
    for name, backup in backups.items():
        print(f"The old {name} is on the board as {backup}.")
    print(f"Sent {sent:,} bytes, and verified the copy." if sent else "No file needed sending.")
    return config


def install_micropython(drive: Path, board: str, given: Path | None) -> str:
    """Returns the port on which the board then appears."""
    config = boardfile.load(board)
    name = config["module"]["image"] if "module" in config else PICO
    if image := suited_path(name, given):
        with progress("Installing MicroPython", image.stat().st_size) as advance:
            return install_image(drive, image, advance)
    print(clean(f"Download this file, and drop it on the drive {drive}:"))
    print(f"  {address(name)}\nWaiting for the board to restart...", flush=True)
    return await_image()


def run(args: argparse.Namespace) -> None:
    board = args.board or boardfile.REFERENCE
    boardfile.load(board)  # a mistake in the file stops it before any board is touched
    port = find_target(args.port)
    if isinstance(port, Path):
        print(clean(f"Found an RP2040 in BOOTSEL at {port}."), flush=True)
        for other in passed_over(port):
            print(clean(f"Note: {other}."))
        if not (args.board or args.yes):
            board = ask_which_board()
        port = install_micropython(port, board, args.uf2)
    config = install(port, args.board, args.yes, board)
    try:
        with restarted(port) as device:
            info = device.call("info")
    except UserError as error:
        raise UserError(f"the files are installed, but the device did not start: {error}") from None
    print(clean(f"Pocket Dice {VERSION} is running, for the board {config['name']}."))
    if not info["display"]:
        print("Its display does not answer: `pocketdice doctor` looks for the cause.")
