"""Compile the firmware into the two files for a device's root. docs/flashing.md has the layout."""

import ast
import hashlib
import json
import struct
import subprocess
from binascii import crc32
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import mpy_cross

import pocketdice
from pocketdice_host import outfile
from pocketdice_host.boards.boardfile import Config
from pocketdice_host.errors import UserError

SOURCE = Path(pocketdice.__file__).parent
LAUNCHER = "main.py"
BUNDLE = "pocketdice.mpy"
LOADER = ("hardware/bundle.py", "__init__.py")
FOOTER = struct.Struct("<H4s")  # the manifest's length, then MAGIC
MAGIC = b"PDB1"


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@dataclass
class Manifest:
    """What a bundle says about itself, for the next update."""

    version: str
    board: Config
    launcher: str
    """The digest of the main.py that it was built with."""
    sizes: list[int]
    """The size of each module, in order."""

    def pack(self) -> bytes:
        text = json.dumps(asdict(self), separators=(",", ":")).encode()
        return text + FOOTER.pack(len(text), MAGIC)

    def spans(self, size: int) -> list[tuple[int, int]]:
        """The (offset, size) of the loader, each module and the manifest in a `size` byte file."""
        sizes = [*self.sizes, len(self.pack())]
        sizes.insert(0, size - sum(sizes))
        return [(sum(sizes[:i]), length) for i, length in enumerate(sizes)]


def read_manifest(tail: Callable[[int], bytes]) -> Manifest | None:
    """A bundle's manifest, if it has a sound one. `tail(n)` reads its last n bytes."""
    try:
        length, magic = FOOTER.unpack(tail(FOOTER.size))
        if magic != MAGIC:
            return None
        manifest = Manifest(**json.loads(tail(length + FOOTER.size)[:length]))
        manifest.board["buttons"] = tuple(manifest.board["buttons"])
        return manifest
    except (struct.error, ValueError, TypeError, KeyError):
        return None


def module_name(path: str) -> str:
    """The dotted name of a file in the firmware's package."""
    name = path.removesuffix(".py").removesuffix("__init__").replace("/", ".")
    return f"pocketdice.{name}".rstrip(".")


def compile_source(name: str, source: str) -> bytes:
    with TemporaryDirectory() as folder:
        py, mpy = Path(folder, "in.py"), Path(folder, "out.mpy")
        py.write_text(source, encoding="utf-8")
        # Tracebacks name the module, as the file's own name would be one more name in the heap.
        # -O3 leaves out line numbers and asserts. That is 5 kB of heap, which the soak needs.
        arguments = "-march=armv6m", "-O3", "-s", module_name(name), "-o", str(mpy), str(py)
        compiler = mpy_cross.run(*arguments, stderr=subprocess.PIPE, text=True)
        errors = compiler.communicate()[1]
        if compiler.returncode:
            raise UserError(f"mpy-cross cannot compile {name}: {' '.join(errors.split())}")
        return mpy.read_bytes()


def _has_code(source: str) -> bool:
    tree = ast.parse(source)
    return len(tree.body) > (ast.get_docstring(tree) is not None)


def build(config: Config, source: Path = SOURCE) -> dict[str, bytes]:
    """The content of each file for the device's root, in the order to install them."""
    texts = {p.relative_to(source).as_posix(): p.read_text("utf-8") for p in source.rglob("*.py")}
    launcher = texts.pop(LAUNCHER).encode()
    loader = "".join(texts.pop(name) for name in LOADER)
    modules = {
        PurePosixPath("/", name).with_suffix(".mpy"): compile_source(name, text)
        for name, text in sorted(texts.items())
        if not name.endswith("__init__.py") or _has_code(text)
    }
    sizes = [len(code) for code in modules.values()]
    manifest = Manifest(pocketdice.VERSION, config, digest(launcher), sizes)
    body = b"".join(modules.values()) + manifest.pack()

    offsets: dict[PurePosixPath, int] = {}
    for path, (offset, _) in zip(modules, manifest.spans(len(body))[1:-1], strict=True):
        offsets |= dict.fromkeys(path.parents[:-1], 0) | {path: offset - len(body)}
    index = {crc32(str(path).encode()) >> 2: offset for path, offset in offsets.items()}
    assert len(index) == len(offsets), "two modules' paths have the same hash: rename one"
    loader += f"BOARD = {config!r}\nBundle(__file__, {index!r})\n"
    # MicroPython stops reading at the end of the first module, so the rest can ride behind it.
    return {BUNDLE: compile_source(LOADER[0], loader) + body, LAUNCHER: launcher}


def write(files: dict[str, bytes], folder: Path) -> None:
    """Put a build in a folder. Only an earlier build is ever replaced."""
    old = {name: (folder / name).read_bytes() for name in files if (folder / name).exists()}
    manifest = read_manifest(lambda n: old.get(BUNDLE, b"")[-n:])
    for name, content in old.items():
        built = manifest and (name == BUNDLE or digest(content) == manifest.launcher)
        if not built and content != files[name]:
            raise UserError(f"{folder / name} is not from a build; move it, or use another --out")
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        outfile.replace(folder / name, content)
