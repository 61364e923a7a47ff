"""Writing files: whole or not at all, and never losing the one that was there.

A file that is replaced is first kept under `replaced/` in the data folder. `suffixes` are the
endings that a command writes: for `-o`, a file that exists is replaced only if it has one.
"""

import filecmp
import os
import re
import secrets
import shutil
from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from pocketdice_host.errors import UserError
from pocketdice_host.output import note
from pocketdice_host.paths import archive_path, home
from pocketdice_host.userfile import read_toml

HTML = ".html", ".htm"
KEPT = 10  # copies of each name


def _holds_something(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def _is_sheet(path: Path) -> bool:
    """Whatever its name: Notepad saves rowan.toml as rowan.toml.txt."""
    try:
        return bool(read_toml(path))
    except UserError:
        return False


def check(path: Path, *suffixes: str, empty: bool = False) -> None:
    """Refuse now, before any slow work, what writing() would. `empty` is an empty result."""
    real, archive = Path(os.path.realpath(path)), archive_path().resolve()
    if path.is_dir() or not (path.exists() or real.parent.is_dir()):
        raise UserError(f"cannot write {path}: name a file in a folder that exists")
    if str(real) in (f"{archive}{part}" for part in ("", "-wal", "-shm", "-journal")):
        raise UserError(f"{path} is the archive itself; choose another file")
    if not _holds_something(path):
        return
    if _is_sheet(path):
        raise UserError(f"{path} is a character sheet or board file; choose another file")
    if real.suffix.lower() not in suffixes:
        raise UserError(
            f"{path} exists, and this command replaces only {', '.join(suffixes)} files;"
            " choose another file, or delete that one"
        )
    if not os.access(path, os.W_OK):
        raise UserError(f"cannot write {path}: it is read-only")
    if empty:
        raise UserError(f"there is nothing to write, so {path} is left as it was")


@contextmanager
def _drafting(path: Path, keeping: bool = True) -> Generator[BinaryIO]:
    """A file that takes the place of `path` once the block has ended without an error."""
    real = Path(os.path.realpath(path))
    draft = real.with_name(f".pocketdice-{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if real.exists():
            shutil.copymode(real, draft)
        if keeping and _holds_something(real) and not filecmp.cmp(real, draft, shallow=False):
            note(f"The earlier {path} is kept as {keep(real.name, real.read_bytes())}")
        draft.replace(real)
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror or error}") from None
    finally:
        draft.unlink(missing_ok=True)


def _bytes(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content


def overwrite(path: Path, content: str | bytes) -> None:
    """Write one of the program's own files, such as a cache. No copy is kept."""
    with _drafting(path, keeping=False) as file:
        file.write(_bytes(content))


def keep(name: str, content: str | bytes) -> Path:
    """Save something that is about to be replaced. The copies of a.md are a.1.md, a.2.md ..."""
    folder = home() / "replaced"
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise UserError(f"cannot keep a copy of {name} in {folder}: {error.strerror}") from None
    stem, suffix = os.path.splitext(name)
    numbered = re.compile(rf"{re.escape(stem)}\.([0-9]+){re.escape(suffix)}", re.IGNORECASE)
    matches = filter(None, map(numbered.fullmatch, os.listdir(folder)))
    copies = {int(match[1]): folder / match[0] for match in matches}
    number = max(copies, default=0) + 1
    copies[number] = folder / f"{stem}.{number}{suffix}"
    overwrite(copies[number], content)
    for oldest in sorted(copies)[:-KEPT]:
        copies[oldest].unlink()
    return copies[number]


def replace(path: Path, content: str | bytes) -> None:
    """save() for a command that has refusals of its own in place of check()."""
    with _drafting(path) as file:
        file.write(_bytes(content))


@contextmanager
def writing(path: Path, *suffixes: str) -> Generator[BinaryIO]:
    check(path, *suffixes)
    if path.exists() and not path.is_file():  # a pipe, or /dev/null
        with path.open("wb") as file:
            yield file
        return
    with _drafting(path) as file:
        yield file
        check(path, *suffixes, empty=not file.tell())


def save(path: Path, content: str | bytes, *suffixes: str) -> None:
    with writing(path, *suffixes) as file:
        file.write(_bytes(content))
