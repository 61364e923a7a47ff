"""Character files in folders: which file is whose."""

import os
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

from pocketdice_host import outfile, paths, userfile
from pocketdice_host.characters import values
from pocketdice_host.errors import UserError


def file_name(name: str, taken: Collection[str] = ()) -> str:
    """A file name that is safe on every system, whatever the character is called."""
    stem = "-".join(re.findall(r"[^\W_]+", userfile.plain(name))) or "character"
    if re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", stem):  # Windows keeps these for devices
        stem += "-sheet"
    names = (f"{stem}-{n}.toml" if n > 1 else f"{stem}.toml" for n in count(1))
    return next(name for name in names if name not in taken)


def keep_removed(name: str, content: str) -> Path:
    """Save the sheet of someone who leaves a device. Unlike those in replaced/, it never goes."""
    folder = paths.subfolder("removed")
    copy = folder / file_name(name, set(os.listdir(folder)))
    outfile.replace(copy, content)
    return copy


def _toml_files(folder: Path) -> list[Path]:
    """Hidden files are left out: macOS puts one beside each file on a memory stick."""
    found = folder.glob("[!.]*.[tT][oO][mM][lL]")
    return sorted(filter(Path.is_file, found))


def expand(given: Iterable[Path]) -> list[Path]:
    """The files given, and those in the folders given, each once."""
    files: dict[Path, Path] = {}
    for path in given:
        inside = _toml_files(path) if path.is_dir() else [path]
        if not inside:
            raise UserError(f"{path} has no .toml files")
        files |= {file.resolve(): file for file in inside}
    return list(files.values())


def owner_of(path: Path) -> str | None:
    """The key of the character who is in the file, whether or not it is a good sheet."""
    with suppress(UserError):
        keys = values.parse(userfile.read_text(path), str(path))
        file = {userfile.fold(key): value for key, value in keys.items()}
        if isinstance(file.get("name"), str) and "system" in file:
            return values.identity(file["name"])
    return None


def files_for(names: Iterable[str], folder: Path) -> list[Path]:
    """For each character, the file that is already theirs, or else one that is nobody else's."""
    owners = {path.name: owner for path in _toml_files(folder) if (owner := owner_of(path))}
    files = []
    for name in names:
        key = values.identity(name)
        others = {file.lower() for file, owner in owners.items() if owner != key}
        own = [file for file, owner in owners.items() if owner == key]
        file = own[0] if len(own) == 1 else file_name(name, others)
        owners[file] = key
        files.append(folder / file)
    return files
