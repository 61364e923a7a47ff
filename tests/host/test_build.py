import subprocess

import pytest

from pocketdice import VERSION
from pocketdice_host.boards import boardfile
from pocketdice_host.build.bundle import BUNDLE, LAUNCHER, SOURCE, build, write
from pocketdice_host.errors import UserError
from tests.support.command_line import refusal, said
from tests.support.lfs_board import edited_build

CONFIG = boardfile.load(boardfile.REFERENCE)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_build_is_the_same_wherever_its_source_lies(tmp_path):
    files = build(CONFIG)
    assert files == edited_build(CONFIG, tmp_path, {"game/__init__.py": "# no code\n"})
    assert str(SOURCE.parent).encode() not in files[BUNDLE]


def test_micropython_imports_from_the_bundle(tmp_path, micropython):
    config = CONFIG | {"name": "Zoë's \"'''\\"}
    edits = {"rules/broken.py": "TYPE_CHECKING = False\nif TYPE_CHECKING:\n  import typing\n1 / 0"}
    write(edited_build(config, tmp_path, edits), tmp_path / "out")
    script = """
import pocketdice
from pocketdice.rules import SYSTEMS
print(pocketdice.VERSION, pocketdice.BOARD["name"], type(SYSTEMS[0]).__module__)
try:
    import pocketdice.absent
except ImportError:
    import pocketdice.rules.broken
"""
    command = [micropython, "-c", script]
    result = subprocess.run(command, cwd=tmp_path / "out", capture_output=True, encoding="utf-8")
    assert result.stdout.startswith(f"{VERSION} {config['name']} pocketdice.rules.sifrp\n")
    assert 'File "pocketdice.rules.broken"' in result.stdout + result.stderr


def test_source_that_mpy_cross_rejects_is_named(tmp_path):
    with pytest.raises(UserError, match="cannot compile extra.py.*SyntaxError"):
        edited_build(CONFIG, tmp_path, {"extra.py": "def f(a, /): pass\n"})


def test_out_replaces_an_earlier_build_and_nothing_else(tmp_path):
    out = tmp_path / "new folder" / "out"
    write(edited_build(CONFIG, tmp_path, {"stale.py": "X = 1\n", LAUNCHER: "# older\n"}), out)
    (out / "notes.txt").write_bytes(b"mine")
    said(["build", "--board", "pico-sh1106", "--out", out])
    assert contents(out) == build(boardfile.load("pico-sh1106")) | {"notes.txt": b"mine"}


@pytest.mark.parametrize("name", [LAUNCHER, BUNDLE])
def test_out_refuses_to_overwrite_someone_elses_file(tmp_path, name):
    (tmp_path / name).write_bytes(b"mine")
    assert f"{name} is not from a build" in refusal(["build", "--out", tmp_path])
    assert contents(tmp_path) == {name: b"mine"}
