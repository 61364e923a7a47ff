"""`pocketdice character`: sheets as TOML files, to and from a device."""

import argparse
from collections.abc import Iterable, Iterator
from importlib.resources import files
from pathlib import Path

import tomlkit

from pocketdice.game import sheet as sheets
from pocketdice.game.seat import Seat
from pocketdice_host import outfile
from pocketdice_host.characters import exchange, folder, values, writing
from pocketdice_host.characters.character import Character
from pocketdice_host.characters.reading import PLAYABLE, read
from pocketdice_host.client import add_port, connect
from pocketdice_host.errors import UserError
from pocketdice_host.output import clean, print_json
from pocketdice_host.systems import front_of

PASSIVES_A_LINE = 4


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Write characters as TOML files, and move them to and from a device."
    parser.epilog = """examples:
  pocketdice character new sifrp "Lady Rowan"
  pocketdice character check lady-rowan.toml
  pocketdice character push lady-rowan.toml
  pocketdice character list
  pocketdice character pull -o party
  pocketdice character remove "Lady Rowan\""""
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)

    def action(name: str, lines: object, text: str) -> argparse.ArgumentParser:
        command = actions.add_parser(name, help=text, description=f"{text[0].upper()}{text[1:]}.")
        command.set_defaults(lines=lines)
        if name not in ("new", "check"):
            add_port(command)
        return command

    add = action("new", new, "write an example sheet to edit").add_argument
    add("system", type=str.lower, choices=PLAYABLE)
    add("name", nargs="*", metavar="NAME", help="the character's name")
    add("-o", "--out", type=Path, metavar="FILE", help="default: named after the character")
    add("--force", action="store_true", help="overwrite the file")

    add = action("check", check, "check files, and show what follows from them").add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help="a file, or a folder of them")
    add("--json", action="store_true", help="print one JSON object a character")

    add = action("push", push, "add characters to the device, or update them").add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help="a file, or a folder of them")
    add("--force", action="store_true", help="replace edits made on the device")
    add("--state", action="store_true", help="take wounds, Health and Resolve from the file too")

    add = action("pull", pull, "save the device's characters as files").add_argument
    add("names", nargs="*", metavar="NAME", help="default: everyone")
    add("-o", "--out", type=Path, default=Path(), metavar="FOLDER", help="default: this one")
    add("--force", action="store_true", help="overwrite files that differ")

    add = action("list", show, "show the device's characters").add_argument
    add("--json", action="store_true", help="print one JSON object a character")

    add = action("remove", remove, "take characters off the device, keeping a copy").add_argument
    add("names", nargs="+", metavar="NAME")


def example(key: str) -> str:
    """The sheet that comes with a system, or else a blank one. Its first line is the name."""
    file = files("pocketdice_host.characters") / f"{key}.toml"
    if file.is_file():
        return file.read_text("utf-8")
    return writing.fresh(Character(sheets.blank(PLAYABLE[key], "Somebody")))


def new(args: argparse.Namespace) -> Iterator[str]:
    first, rest = example(args.system).split("\n", 1)
    name = values.name(" ".join(args.name) or first.split('"')[1], "name")
    path = args.out or folder.files_for([name], Path())[0]
    if path.exists() and not args.force:
        raise UserError(f"{path} exists; add --force to overwrite it, or choose -o FILE")
    outfile.replace(path, tomlkit.dumps({"name": name}) + rest)
    yield f"Wrote {path}. Edit it, then run `pocketdice character push` on it."


def describe(characters: Iterable[Character], as_json: bool, pools: bool) -> Iterator[str]:
    def listed(numbers: dict[str, int]) -> str:
        return ", ".join(f"{name} {number}" for name, number in numbers.items())

    for character in characters:
        sheet, system = character.sheet, character.system
        passives = front_of(system).passives(sheet)
        if as_json:
            facts = {"derived": character.derived(), "passive": passives}
            print_json(sheet | facts | {"state": character.state()})
            continue
        yield f"{character.name} ({system.TITLE}{', GM' if sheet['gm'] else ''})"
        if derived := character.derived():
            yield f"  {listed(derived)}"
        results = [listed({name: result}) for name, result in passives.items()]
        for at in range(0, len(results), PASSIVES_A_LINE):
            yield "  Passive: " + ", ".join(results[at : at + PASSIVES_A_LINE])
        if flaws := sheet.get("flaws"):
            yield f"  Flaws: {listed(flaws)}"
        if condition := character.condition():
            yield f"  Now: {listed(condition)}"
        for favourite in sheet["favourites"] if pools else ():
            seat = Seat(system, character.in_play())
            seat.choose(favourite["name"])
            yield f"  {seat.what}: {'; '.join(front_of(system).heading(seat.setup))}"


def check(args: argparse.Namespace) -> Iterator[str]:
    return describe([read(path) for path in folder.expand(args.files)], args.json, pools=True)


def push(args: argparse.Namespace) -> Iterator[str]:
    characters = {path: read(path) for path in folder.expand(args.files)}
    with connect(args.port) as device:
        yield from exchange.push(device, characters, args.force, args.state)


def pull(args: argparse.Namespace) -> Iterator[str]:
    with connect(args.port) as device:
        yield from exchange.pull(device, args.names, args.out, args.force)


def show(args: argparse.Namespace) -> Iterator[str]:
    with connect(args.port) as device:
        characters = exchange.everyone(device)
    yield from describe(characters, args.json, pools=False)
    if not (characters or args.json):
        yield "The device has no characters."


def remove(args: argparse.Namespace) -> Iterator[str]:
    with connect(args.port) as device:
        yield from exchange.remove(device, args.names)


def run(args: argparse.Namespace) -> None:
    # All the work comes first, so that a closed pipe cannot stop a push half-way.
    lines: list[str] = []
    try:
        lines.extend(args.lines(args))
    finally:
        for line in lines:
            print(clean(line))
