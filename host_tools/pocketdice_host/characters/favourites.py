"""A character's favourite rolls, from a file's tables and back."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from pocketdice.game import sheet as sheets
from pocketdice.game.editing import favourite_ranges
from pocketdice_host.characters import values
from pocketdice_host.errors import UserError
from pocketdice_host.systems import front_of
from pocketdice_host.systems.common import NONE, single_signs
from pocketdice_host.userfile import fold

if TYPE_CHECKING:
    from pocketdice.rules.sheet import Sheet
    from pocketdice.rules.system import System

Table = dict[str, Any]
FOLLOWS = re.compile(r"([^\W\d][^\d+]*?) ?(?:([+-]) ?([0-9]{1,9}))?")  # Athletics+1
OWN_KEYS = "name", "roll"
TARGET = "target"


def file_keys(system: "System") -> dict[str, str]:
    """What a file calls each input that a favourite can hold."""
    keys = {name: f"input_{name}" for name in OWN_KEYS} | front_of(system).FILE_KEYS
    return {name: keys.get(name, name) for name in sheets.rules_of(system).saved}


def _ranges(system: "System") -> dict[str, tuple[int, int]]:
    return favourite_ranges(system) | dict.fromkeys(front_of(system).FLAGS, (0, 1))


def read(value: object, sheet: "Sheet", where: str, misplaced: Mapping[str, str]) -> list[Table]:
    system = sheets.system_of(sheet["system"])
    rules = sheets.rules_of(system)
    inputs = {key: name for name, key in file_keys(system).items()}
    keys = file_keys(system) | {key: key for key in (*OWN_KEYS, *inputs)}
    if isinstance(value, list):
        entries = [(None, entry) for entry in value]
    else:
        entries = [(values.title(key), item) for key, item in values.table(value, where).items()]
    if len(entries) > sheets.MOST_FAVOURITES:
        raise UserError(f"{where}: a sheet holds at most {sheets.MOST_FAVOURITES}")

    choices, favourites = rules.choices(sheet), []
    for number, (name, entry) in enumerate(entries, 1):
        given = values.keyed(entry, keys, f"{where}, number {number}", misplaced)
        name = values.name(given.pop("name", name or ""), f"{where}, number {number}: name")
        place = f"{where}.{name}"
        if name.lower() in map(str.lower, choices):
            raise UserError(f"{place}: that is the name of an ability; choose another")
        if name.lower() in (other["name"].lower() for other in favourites):
            raise UserError(f"{where}: {name} is given twice")
        favourite = {"name": name, "roll": "", "inputs": {}}
        if "roll" in given:
            favourite["roll"] = values.choice(given.pop("roll"), choices, f"{place}: roll")
        elif not any(name in map(inputs.get, given) for name in rules.added[:1]):
            raise UserError(f'{place}: roll is missing, as in roll = "{choices[0]}"')
        for key, item in given.items():
            _read_input(favourite, inputs[key], item, sheet, f"{place}: {key}")
        favourites.append(favourite)
    return favourites


def _read_input(favourite: Table, name: str, value: object, sheet: "Sheet", where: str) -> None:
    system = sheets.system_of(sheet["system"])
    front, text = front_of(system), values.text(value, where) if isinstance(value, str) else ""
    lowest, highest = _ranges(system)[name]
    if name == front.OPPONENT and fold(text) == TARGET:
        favourite["opposed"] = True
        return
    if fold(text) == NONE and system.usual[name] is None:
        favourite["inputs"][name] = None
        return
    if name in sheets.rules_of(system).FOLLOWING:
        if formula := FOLLOWS.fullmatch(single_signs(text)):
            stat, sign, number = formula.groups("")
            favourite.setdefault("follows", {})[name] = values.match(stat, sheet["stats"], where)
            value = sign + number or 0
        else:
            lowest = 0  # there is no rank to take away from
    value = front.unprinted(name, value)
    favourite["inputs"][name] = values.whole(value, lowest, highest, where, front.NAMED.get(name))


def tables(sheet: "Sheet") -> list[Table]:
    """The sheet's favourites, as a file gives them."""
    system = sheets.system_of(sheet["system"])
    front, ranges = front_of(system), _ranges(system)
    result = []
    for favourite in sheet["favourites"]:
        table = {key: favourite[key] for key in OWN_KEYS if favourite[key]}
        for name, key in file_keys(system).items():
            value = favourite["inputs"].get(name)
            if name == front.OPPONENT and favourite.get("opposed"):
                table[key] = TARGET
            elif stat := favourite.get("follows", {}).get(name):
                table[key] = f"{stat}{value:+}" if value else stat
            elif name in favourite["inputs"]:
                words = {None: NONE} | {n: word for word, n in front.NAMED.get(name, {}).items()}
                table[key] = bool(value) if ranges[name] == (0, 1) else words.get(value, value)
        result.append(table)
    return result
