"""Pushing, pulling and removing. Each checks everything before it changes anything."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tomlkit.exceptions import TOMLKitError

from pocketdice.game.roster import MOST_CHARACTERS
from pocketdice_host import outfile
from pocketdice_host.characters import values, writing
from pocketdice_host.characters.character import Character, Facts, differences, told_apart
from pocketdice_host.characters.folder import file_name, files_for, keep_removed, owner_of
from pocketdice_host.characters.memory import Memory, stamp
from pocketdice_host.characters.reading import parse, read
from pocketdice_host.device import Device
from pocketdice_host.errors import UserError
from pocketdice_host.userfile import read_text


def everyone(device: Device) -> list[Character]:
    found = []
    for row in device.call("characters")["characters"]:
        answer = device.call("character", id=row["id"])
        found.append(Character(told_apart(answer["sheet"]), answer["tracks"], row["id"]))
    return found


def named(name: str, characters: list[Character]) -> Character:
    if not characters:
        raise UserError("the device has no characters")
    known = {character.name: character for character in characters}
    if exact := known.get(values.text(name, "")):
        return exact
    alike = [other for other in known if values.fold(other) == values.fold(name)]
    if len(alike) > 1:
        raise UserError(f"{name!r} could be {' or '.join(map(repr, alike))}; type it exactly")
    return known[values.match(values.text(name, ""), known, "on the device")]


def _contrast(keys: list[str], device: Facts, file: Facts) -> str:
    return "; ".join(
        f"{key} is {device.get(key, 'absent')} on the device, {file.get(key, 'absent')} in the file"
        for key in keys
    )


def _check_push(
    path: Path, new: Character, old: Character, seen: Facts | None, force: bool
) -> None:
    if old.system is not new.system:
        raise UserError(f"{path}: {old.name} plays {old.system.TITLE} there; remove them first")
    theirs, ours = old.facts(), new.facts()
    lost = [k for k in differences(theirs, ours) if seen is None or seen.get(k) != theirs.get(k)]
    if lost and not force:
        raise UserError(
            f"{path}: pushing would undo edits that this file has not seen: "
            f"{_contrast(lost, theirs, ours)}. Put them in the file, or add --force"
        )


def push(device: Device, files: dict[Path, Character], force: bool, state: bool) -> Iterator[str]:
    there = {character.key: character for character in everyone(device)}
    memory = Memory(device)
    owners: dict[str, Path] = {}
    for path, new in files.items():
        if owners.setdefault(new.key, path) != path:
            raise UserError(f"{owners[new.key]} and {path} are both for {new.name}")
        if new.key in there:
            _check_push(path, new, there[new.key], memory.seen(path, new), force)
    if len(there | owners) > MOST_CHARACTERS:
        raise UserError(f"the device holds {MOST_CHARACTERS} characters; remove some first")

    for path, new in files.items():
        if old := there.get(new.key):
            yield from _update(device, old, new, state)
        else:
            device.call("put_character", sheet=new.sent(), tracks=new.counters)
            yield f"{new.name}: added"
        memory.pushed(path, new, old)


def _update(device: Device, old: Character, new: Character, state: bool) -> Iterator[str]:
    kept = replace(new, counters=old.counters)
    if state:
        new = replace(new, counters=new.in_play().counters)
    before = old.facts() | (kept.state() if state else {})
    after = new.facts() | (new.state() if state else {})
    changes = [
        f"  {key}: {before.get(key, 'absent')} -> {after.get(key, 'absent')}"
        for key in differences(before, after)
    ]
    orders = [[key for key in facts if key.startswith("favourite ")] for facts in (before, after)]
    if not changes and orders[0] != orders[1]:
        changes.append("  favourites: in a new order")
    if changes:
        copy = outfile.keep(file_name(old.name), writing.fresh(old))
        changes.append(f"  the sheet as it was is in {copy}")
        counters = new.counters if state else None
        device.call("put_character", id=old.id, sheet=new.sent(), tracks=counters)
    yield f"{new.name}: {'updated' if changes else 'unchanged'}"
    yield from changes
    if not state and new.counters is not None and (keys := differences(kept.state(), new.state())):
        yield f"  kept the device's state: {_contrast(keys, kept.state(), new.state())}"
        yield "  (--state takes the file's instead)"


def _same(file: Character, character: Character) -> bool:
    return (file.facts(), file.in_play().counters) == (character.facts(), character.counters)


def _held(path: Path, character: Character) -> Character | None:
    """The character in a file, if it has all that the device has."""
    with suppress(UserError):
        if _same(found := read(path), character):
            return found
    return None


def _edited(path: Path, character: Character) -> str | None:
    """The file's text with the character's values in it, unless it is no sheet of their system."""
    with suppress(UserError, TOMLKitError):
        if read(path).system is character.system:
            text = writing.updated(read_text(path), character)
            if _same(parse(text, str(path)), character):
                return text.replace("\n", "\r\n") if b"\r\n" in path.read_bytes() else text
    return None


def _write(path: Path, character: Character, memory: Memory) -> Iterator[str]:
    """A new file starts from the one that was last pushed, and so has its notes."""
    model, pushed = path, memory.source(character)
    if pushed and not path.exists() and owner_of(pushed) == character.key:
        model = pushed
    text = _edited(model, character)
    afresh = model.exists() and not text
    outfile.replace(path, text or writing.fresh(character))
    yield f"{character.name}: wrote {path}"
    if afresh:
        yield f"  without the notes and comments of {model}, which could not be updated"


def pull(device: Device, names: list[str], folder: Path, force: bool) -> Iterator[str]:
    characters = everyone(device)
    wanted = [named(name, characters) for name in names] or characters
    # Everyone gets a file, so that its name does not depend on `names`.
    files = files_for([character.name for character in characters], folder)
    targets = {path: c for path, c in zip(files, characters, strict=True) if c in wanted}
    held = {path: _held(path, character) for path, character in targets.items()}
    clashes = [path for path in targets if path.exists() and not held[path]]
    if clashes and not force:
        raise UserError(
            f"the device's sheet differs from {', '.join(map(str, clashes))}; "
            "add --force to overwrite, or pull into another folder with -o"
        )
    folder.mkdir(parents=True, exist_ok=True)
    memory = Memory(device)
    for path, character in targets.items():
        file = held[path] or replace(character, stamp=stamp(character))
        if held[path]:
            yield f"{file.name}: already in {path}"
        else:
            yield from _write(path, file, memory)
        memory.pulled(path, file)
    if not targets:
        yield "The device has no characters."


def remove(device: Device, names: list[str]) -> Iterator[str]:
    characters = everyone(device)
    wanted = [named(name, characters) for name in names]
    for character in filter(wanted.__contains__, characters):
        copy = keep_removed(character.name, writing.fresh(character))
        device.call("remove_character", id=character.id)
        yield f"{character.name}: removed; push {copy} to bring them back"
