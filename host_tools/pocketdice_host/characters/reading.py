"""From a character file to the device's sheet. Every mistake names the file and the key."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pocketdice.game import sheet as sheets
from pocketdice.game.editing import check_sheet
from pocketdice.link import frames
from pocketdice.rules import SYSTEMS
from pocketdice.rules.pool import RuleError
from pocketdice_host.characters import favourites, values
from pocketdice_host.characters.character import Character
from pocketdice_host.errors import UserError
from pocketdice_host.systems import front_of
from pocketdice_host.userfile import fold, read_text

if TYPE_CHECKING:
    from pocketdice.rules.sheet import Sheet
    from pocketdice.rules.system import System

PLAYABLE = {system.KEY: system for system in SYSTEMS if system.COUNTERS}
STAT_TABLES = ("abilities", "attributes", "stats")
PARTS = ("name", "system", "gm", *STAT_TABLES, "specialties", "flaws", "favourites", "state")
ON_TOP = "belongs above the first [table]"
STAMP = "# Keep this line, which tells a push what this file has seen: "
STAMP_LINE = re.compile(rf"{STAMP}(\w+)\n?")


def read(path: Path | str) -> Character:
    return parse(read_text(path), str(path))


def parse(text: str, where: str) -> Character:
    file = values.parse(text, where)
    system = _system(file, where)
    rules, front = sheets.rules_of(system), front_of(system)
    ranges = {name: limits for name, _, *limits in rules.STATS}
    misplaced = _misplaced(system)
    for key, part in list(file.items()):
        noted = fold(key) == "notes"
        _refuse_strays(part, system, noted, f"{where}: {key}")
        if noted:
            del file[key]
    top = values.keyed(file, {key: key for key in (*PARTS, *ranges)}, where, misplaced)
    if "name" not in top:
        raise UserError(f'{where}: name is missing; start the file with name = "..."')
    sheet = sheets.blank(system, values.name(top["name"], f"{where}: name"))
    sheet["gm"] = bool(values.whole(top.get("gm", False), 0, 1, f"{where}: gm"))

    stats = {name: top[name] for name in ranges if name in top}
    for part in STAT_TABLES:
        keys = {key: key for key in ranges}
        given = values.keyed(top.get(part, {}), keys, f"{where}: {part}", misplaced)
        for name, value in given.items():
            values.put(stats, name, value, where)
    for name, value in stats.items():
        lowest, highest = ranges[name]
        value, names = front.unprinted(name, value), front.NAMED.get(name.lower())
        sheet["stats"][name] = values.whole(value, lowest, highest, f"{where}: {name}", names)

    sheet["specialties"] = _specialties(top.get("specialties", {}), system, f"{where}: specialties")
    if flaws := _flaws(top.get("flaws", {}), system, f"{where}: flaws"):
        sheet["flaws"] = flaws
    sheet["favourites"] = favourites.read(
        top.get("favourites", []), sheet, f"{where}: favourites", misplaced
    )
    try:
        check_sheet(sheet)
    except RuleError as error:
        raise UserError(f"{where}: {error}") from None
    counters = _counters(top["state"], sheet, f"{where}: state") if "state" in top else None
    stamp = STAMP_LINE.search(text)
    character = Character(sheet, counters, stamp=stamp[1] if stamp else "")
    request = {"id": 9999, "sheet": character.sent(), "tracks": counters}
    if len(frames.request(1 << 30, "put_character", request)[0]) > frames.LIMIT:
        raise UserError(
            f"{where}: the device takes a sheet of up to {frames.LIMIT} bytes; "
            "leave out some favourites or specialties"
        )
    return character


def _system(file: dict[str, Any], where: str) -> "System":
    titles = {system.TITLE: system for system in PLAYABLE.values()} | PLAYABLE
    for key, value in file.items():
        if fold(key) == "system":
            where += ": system"
            return titles[values.match(values.text(value, where), titles, where)]
    choices = " or ".join(f'system = "{key}"' for key in PLAYABLE)
    raise UserError(f"{where}: system is missing; put {choices} above the first [table]")


def _misplaced(system: "System") -> dict[str, str]:
    """What to say of each known key when it is in the wrong table."""
    rules = sheets.rules_of(system)
    utmost = {name: highest for name, _, _, highest in rules.STATS}
    advice = dict.fromkeys(("name", "system", "gm"), ON_TOP)
    advice |= dict.fromkeys(utmost, "belongs under [stats]")
    computed = "is computed from the other numbers"
    advice |= {name: f"{computed}; leave it out" for name, _ in rules.derived(utmost)}
    for counter in system.COUNTERS:
        part = f"{computed}; what is left of it " if counter.left else ""
        advice[counter.label] = part + "belongs under [state]"
    return advice


def _refuse_strays(part: object, system: "System", in_notes: bool, where: str) -> None:
    """A line added below a [table] falls into it. Notes and specialties would take any key.

    A note may share a key's name, as in Will = "left to his son", if its value is only words.
    """
    if isinstance(part, list):
        for item in part:
            _refuse_strays(item, system, in_notes, where)
    if not isinstance(part, dict):
        return
    advice = {"gm": ON_TOP}
    if in_notes:
        stats = [name for name, *_ in sheets.rules_of(system).STATS]
        advice |= dict.fromkeys(stats, "belongs under [stats]")
        advice |= {counter.label: "belongs under [state]" for counter in system.COUNTERS}
        advice |= dict.fromkeys(("specialties", "favourites"), ON_TOP)
    for key, value in part.items():
        if (stray := values.spelt(key, advice)) and _could_set(stray, value, system):
            other = "; if it is a note, give it another name" if in_notes else ""
            raise UserError(f"{where}: {stray} {advice[stray]}{other}")
        _refuse_strays(value, system, in_notes, f"{where}.{key}")


def _could_set(key: str, value: object, system: "System") -> bool:
    """Whether the value is of the kind that the key takes in its proper place."""
    if key in ("specialties", "favourites") and isinstance(value, dict | list):
        inside = value.values() if isinstance(value, dict) else value
        return any(isinstance(item, dict) for item in inside)
    front = front_of(system)
    if isinstance(value := front.unprinted(key, value), str):
        words = [*values.YES_NO, *front.NAMED.get(key.lower(), ())]
        return fold(value).isdigit() or bool(values.spelt(value, words))
    return isinstance(value, int | float)


def _specialties(value: object, system: "System", where: str) -> dict[str, int]:
    rules, front = sheets.rules_of(system), front_of(system)
    ranks: dict[str, int] = {}
    for key, entry in values.table(value, where).items():
        if not rules.SPECIALISED:
            raise UserError(f"{where}: this system has none")
        ability, colon, name = key.partition(":")
        ability = values.match(ability, rules.SPECIALISED, where)
        place = f"{where}.{ability}"
        for key, rank in ({name: entry} if colon else values.table(entry, place)).items():
            name = values.name(values.title(key), place)
            if not colon and fold(name) in (fold(stat) for stat, *_ in rules.STATS):
                raise UserError(f"{place}: {name} is no specialty; move it up to [stats]")
            rank = front.unprinted(f"{ability}: {name}", rank)
            rank = values.whole(rank, 1, sheets.BEST_SPECIALTY, f"{place}: {name}")
            values.put(ranks, f"{ability}: {name}", rank, where)
            if len(ranks) > sheets.MOST_SPECIALTIES:
                raise UserError(f"{where}: a sheet holds at most {sheets.MOST_SPECIALTIES}")
    return ranks


def _flaws(value: object, system: "System", where: str) -> dict[str, int]:
    abilities = {name: name for name in sheets.rules_of(system).FLAWED}
    if values.table(value, where) and not abilities:
        raise UserError(f"{where}: this system has none")
    flaws = {}
    for name, dice in values.keyed(value, abilities, where, {}).items():
        dice = front_of(system).unprinted("flaw", dice)
        if dice := values.whole(dice, 0, sheets.WORST_FLAW, f"{where}: {name}"):
            flaws[name] = dice
    return flaws


def _counters(value: object, sheet: "Sheet", where: str) -> list[int]:
    """A device keeps the counters of a sheet that is lowered, so any sheet's limits will do."""
    character = Character(sheet)
    system, fresh = character.system, character.fresh_state()
    given = values.keyed(value, {label: label for label in fresh}, where, _misplaced(system))
    counters = []
    for one in system.COUNTERS:
        full, place = fresh[one.label], f"{where}: {one.label}"
        shown = given.get(one.label, full)
        if one.left:
            counters.append(full - values.whole(shown, full - one.most, full - one.least, place))
        else:
            counters.append(values.whole(shown, one.least, one.most, place))
    return counters
