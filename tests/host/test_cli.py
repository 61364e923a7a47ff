import io
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pocketdice as firmware
import pocketdice_host
from pocketdice_host import cli, output
from pocketdice_host.commands import roll
from tests.support.command_line import pocketdice, refusal, said


def test_version():
    assert said("--version") == f"pocketdice {firmware.VERSION}\n"


@pytest.mark.parametrize("command", ["", *cli.COMMANDS, "roll sifrp", "roll d8", "odds dice"])
def test_help_has_examples_that_parse(command):
    examples = re.findall(r"^  pocketdice (.*?)(?:  |$| [|>])", said(f"{command} --help"), re.M)
    assert examples
    for example in examples:
        words = shlex.split(example)
        cli.make_parser(words[:1]).parse_args(words)
        if words[0] in ("roll", "odds"):
            assert said(words)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rol", "'roll'"),
        ("roll", "SYSTEM"),
        ("roll d8 4 --jsno", "--jsno"),
        ("character check nowhere.toml", "nowhere.toml: No such file"),
        ("character check '\x1b[2J\n.toml'", "[2J .toml"),
    ],
)
def test_mistakes_are_one_line(line, cause):
    error = refusal(line)
    assert cause in error and "\x1b" not in error


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy", None)
    monkeypatch.setattr(roll, "run", lambda args: __import__("scipy"))
    assert f'{sys.executable} -m pip install ".[stats]"' in refusal("roll dice d6")


def test_ctrl_c_is_quiet(monkeypatch):
    def interrupted(args):
        raise KeyboardInterrupt

    monkeypatch.setattr(roll, "run", interrupted)
    assert pocketdice("roll dice d6") == (130, "", "")


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "pocketdice_host", "odds", "dice", "d100"]
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


def test_a_name_that_the_output_cannot_encode_is_no_failure(tmp_path):
    command = [sys.executable, "-m", "pocketdice_host", "character", "new", "d8", "-o", "ë.toml"]
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert b"Wrote ?.toml" in subprocess.check_output(command, cwd=tmp_path, env=ascii_only)


def test_colour_is_for_terminals_without_no_color(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b" not in said("roll d8 4 --vs 1")
    monkeypatch.setattr(sys, "stdout", Terminal())
    assert output.styled("x", "red") == "\x1b[31mx\x1b[0m"
    monkeypatch.setenv("NO_COLOR", "1")
    assert output.styled("x", "red") == "x"


def test_users_text_stays_text_and_progress_is_silent_in_pipes(capsys):
    with output.progress("Pulling", 2) as advance:
        advance(1)
        output.console().print("[red]:smile:")
    assert capsys.readouterr() == ("[red]:smile:\n", "")


@pytest.mark.parametrize("command", ["roll", "odds"])
def test_the_quick_commands_import_nothing_heavy(command):
    roots = [str(Path(package.__file__).parents[1]) for package in (firmware, pocketdice_host)]
    code = (
        f"import sys; sys.path += {roots}; from pocketdice_host.cli import main;"
        f"main(['{command}', 'sifrp', '4D', '--json']); print(*sys.modules)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-S", "-c", code], text=True).split())
    assert "pocketdice.rules.sifrp" in loaded
    assert not loaded & {"typing", "pathlib", "shutil", "inspect", "random", "decimal", "rich"}
    assert "shtab" not in loaded


@pytest.mark.skipif(not shutil.which("bash"), reason="bash is not on PATH")
@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("roll d8 4 --adv", "--advantage"),
        ("character push la", "lady.toml lair"),
        ("character push --force lady.toml lad", "lady.toml"),
        ("character pull -o la", "lair"),
        ("build --out la", "lair"),
        ("flash --board lad", "lady.toml"),
        ("log -o lad", "lady.toml"),
        ("info --port lad", "lady.toml"),
        ("log --character la", ""),
    ],
)
def test_bash_completes_options_and_paths(line, offered, tmp_path):
    (tmp_path / "lady.toml").touch()
    (tmp_path / "lair").mkdir()
    session = (
        said("completion bash")
        + f"\nCOMP_WORDS=(pocketdice {line}); COMP_CWORD={len(line.split())}; _shtab_pocketdice;"
        + 'echo "${COMPREPLY[@]}"'
    )
    result = subprocess.run(["bash"], input=session, text=True, capture_output=True, cwd=tmp_path)
    assert sorted(result.stdout.split()) == offered.split()
