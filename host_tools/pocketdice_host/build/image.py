"""The official MicroPython images. The Pico's is pinned by hash and kept in the user's cache."""

import hashlib
import os
import struct
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from platformdirs import user_cache_path

from pocketdice_host import outfile
from pocketdice_host.errors import UserError

PICO = "RPI_PICO"
VERSION = "v1.28.0"
UF2_BLOCK = struct.Struct("<4s12xI4xI4x476s4x")  # its mark, bytes used, the count of blocks, bytes


def address(image: str) -> str:
    """Where the image for one of MicroPython's boards is published."""
    return f"https://micropython.org/resources/firmware/{image}-20260406-{VERSION}.uf2"


URL = address(PICO)
NAME = URL.rpartition("/")[2]
SHA256 = "00aedb8431ebea83b470ef909509f16432c5b1b43e8f6eaf015f6f9560bc8152"
LIMIT = 4 << 20  # a UF2 that fills the Pico's whole flash


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(LIMIT)
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from error


def _is_pinned(data: bytes) -> bool:
    return hashlib.sha256(data).hexdigest() == SHA256


def image_path(given: Path | None = None) -> Path:
    """The image: `given`, or else $POCKETDICE_UF2, or else the cached download."""
    if named := given or os.environ.get("POCKETDICE_UF2"):
        if not _is_pinned(_read(Path(named))):
            raise UserError(f"{named} is not {NAME} (its SHA-256 differs); get it from {URL}")
        return Path(named)

    path = user_cache_path("pocketdice", appauthor=False) / NAME
    if path.exists() and _is_pinned(_read(path)):
        return path
    try:
        with urlopen(URL, timeout=20) as response:
            data = response.read(LIMIT)
        if not _is_pinned(data):
            raise OSError("what arrived has the wrong SHA-256")
    except (OSError, HTTPException) as error:
        raise UserError(
            f"cannot download {URL} ({error}); fetch it another way and set POCKETDICE_UF2 to it"
        ) from error
    path.parent.mkdir(parents=True, exist_ok=True)
    outfile.overwrite(path, data)
    return path


def suited_path(image: str, given: Path | None) -> Path | None:
    """The file of this image, or None if it is neither pinned nor given."""
    if image == PICO:
        return image_path(given)
    if given:
        program = _program(_read(given))
        # Each image holds its own name and version, for sys.implementation.
        if not (f"{image}\0".encode() in program and f"{VERSION} on ".encode() in program):
            raise UserError(f"{given} is not the image for this board; get {address(image)}")
    return given


def _program(uf2: bytes) -> bytes:
    """What a whole UF2 file puts in the flash; nothing for any other file."""
    blocks = [] if len(uf2) % UF2_BLOCK.size else list(UF2_BLOCK.iter_unpack(uf2))
    whole = all((mark, count) == (b"UF2\n", len(blocks)) for mark, _, count, _ in blocks)
    return b"".join(data[:used] for _, used, _, data in blocks) if whole else b""
