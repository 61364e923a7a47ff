"""From a character to a file: a new one, or the owner's own with only its values changed."""

import secrets
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from itertools import takewhile
from typing import Any

import tomlkit
from tomlkit import items

from pocketdice_host.characters import favourites, values
from pocketdice_host.characters.character import Character
from pocketdice_host.characters.reading import STAMP, STAMP_LINE, STAT_TABLES, parse

Table = Any  # one of tomlkit's, which act as dictionaries or lists
DROPPED = secrets.token_hex(8)  # the comment on a [header] line that is to go


def _stats(character: Character) -> dict[str, int]:
    stats = character.sheet["stats"]
    return {
        name: bool(stats[name]) if highest == 1 else stats[name]
        for name, _, _, highest in character.rules.STATS
    }


def fresh(character: Character) -> str:
    """A new file, which lists every stat and counter."""
    file = {key: character.sheet[key] for key in ("name", "system", "gm")}
    text = tomlkit.dumps(file | {"stats": _stats(character), "state": character.state()})
    return updated(text, character)


def updated(text: str, new: Character) -> str:
    """A sound file of the same system, edited to hold `new`. Comments, notes and layout stay."""
    old = parse(text, new.name)
    file = tomlkit.parse(values.strict(STAMP_LINE.sub("", text)).removesuffix("\n") + "\n")
    for key in "name", "gm":
        if old.sheet[key] != new.sheet[key]:
            _set(file, key, new.sheet[key])
    _edit_stats(file, old, new)
    _edit_specialties(file, old, new)
    _edit_flaws(file, old, new)
    _edit_state(file, old, new)
    _edit_favourites(file, old, new)
    lines = [line for line in tomlkit.dumps(file).split("\n") if DROPPED not in line]
    return "\n".join([STAMP + new.stamp, *lines] if new.stamp else lines)


def _key(table: Table, *names: str) -> str:
    """How this table spells one of `names`. If it has none of them, the first."""
    return next((key for key in table if values.spelt(key, names)), names[0])


def _part(table: Table, name: str) -> Table:
    """The table of that name, which is added if need be."""
    table.setdefault(key := _key(table, name), {})
    return table[key]


def _last_lines(table: Table) -> list[Any]:
    """tomlkit's list of the keys, comments and blank lines under the table's last header."""
    if isinstance(table, items.AoT) and table:
        return _last_lines(table[-1])
    lines = table.value.body if isinstance(table, items.Table) else []
    if lines and isinstance(lines[-1][1], items.Table):
        return _last_lines(lines[-1][1])
    return lines


@contextmanager
def _above_ending(table: Table) -> Generator[None]:
    """Additions go above the comments that end a table, since those introduce the next one."""
    lines, ending = _last_lines(table), []
    while lines and lines[-1][0] is None:
        ending.insert(0, lines.pop())
    yield
    _last_lines(table).extend(ending)


def _set(table: Table, name: str, value: object) -> None:
    with _above_ending(table):
        table[_key(table, name)] = value


def _edit_stats(file: Table, old: Character, new: Character) -> None:
    for name, value in _stats(new).items():
        if value != old.sheet["stats"][name]:
            tables = [file, *(file[key] for key in file if values.spelt(key, STAT_TABLES))]
            listing = (table for table in tables if _key(table, name) in table)
            _set(next(listing, tables[-1]), name, value)


def _specialties(file: Table) -> Iterator[tuple[str, Table, str]]:
    """Each specialty's full name as typed, the table that has it, and its key there."""
    part = file.get(_key(file, "specialties"), {})
    for key, entry in list(part.items()):
        if isinstance(entry, dict):
            yield from ((f"{key}: {name}", entry, name) for name in list(entry))
        else:
            yield key, part, key


def _edit_specialties(file: Table, old: Character, new: Character) -> None:
    before, after = old.sheet["specialties"], dict(new.sheet["specialties"])
    for typed, table, key in _specialties(file):
        name = values.spelt(typed.replace('"', ""), before)
        if name and name not in after:
            del table[key]
        elif name and (rank := after.pop(name)) != before[name]:
            table[key] = rank
    # Below a dotted key, tomlkit would put a new [header] above the keys that follow that one.
    dotted = any(key and key.is_dotted() for key, _ in file.body)
    for specialty, rank in sorted(after.items()):
        ability, name = specialty.split(": ", 1)
        like_a_stray = values.spelt(name, ["gm", *new.sheet["stats"]])
        with _above_ending(part := _part(file, "specialties")):
            if dotted or like_a_stray:
                _set(part, specialty, rank)
            elif _key(part, ability) in part:
                _set(_part(part, ability), name, rank)
            else:
                part[ability] = {name: rank}


def _edit_flaws(file: Table, old: Character, new: Character) -> None:
    before, after = old.sheet.get("flaws", {}), new.sheet.get("flaws", {})
    if before != after:
        _edit_table(_part(file, "flaws"), before, after, {})


def _edit_state(file: Table, old: Character, new: Character) -> None:
    """A counter that the file leaves out is fresh, so it is added only when it is not."""
    listed, usual = file.get(_key(file, "state"), {}), new.fresh_state()
    for label, shown in new.state().items():
        if shown != (old.state() if _key(listed, label) in listed else usual)[label]:
            _set(_part(file, "state"), label, shown)


def _edit_table(table: Table, old: dict, new: dict, other_names: dict[str, str]) -> None:
    for key in old | new:
        typed = _key(table, key, other_names.get(key) or key)
        if key not in new:
            del table[typed]
        elif old.get(key) != new[key]:
            _set(table, typed, new[key])


def _edit_favourites(file: Table, old: Character, new: Character) -> None:
    """They may be a list, or tables under their names. One that has moved is written afresh."""
    before, after = (
        {entry["name"].lower(): entry for entry in favourites.tables(each.sheet)}
        for each in (old, new)
    )
    if not (before or after):
        return
    part: Table = file.setdefault(_key(file, "favourites"), tomlkit.aot())
    places: Any = range(len(part)) if isinstance(part, list) else values.table(part, "")
    later = iter(before)
    staying = list(takewhile(lambda name: name in later, after))
    other_names = {key: name for name, key in favourites.file_keys(new.system).items()}
    for name, place in reversed(list(zip(before, places, strict=True))):
        table = part[place]
        if name in staying:
            _edit_table(table, before[name], after[name], other_names)
            continue
        if name in after and (notes := _key(table, "notes")) in table:
            after[name][notes] = table[notes]
        if isinstance(part, items.AoT):  # deleting it would take the next table's comments too
            table.clear()
            table.comment(DROPPED)
        else:
            del part[place]
    for entry in list(after.values())[len(staying) :]:
        with _above_ending(part):
            if isinstance(part, dict):
                part[entry["name"]] = entry
            else:
                part.append(entry)
            if isinstance(part, items.AoT):
                part[-1].trivia.indent = "\n"
