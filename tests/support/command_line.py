"""Run `pocketdice` in this process."""

import io
import json
import re
import shlex
from contextlib import redirect_stderr, redirect_stdout

from pocketdice_host.cli import main


def pocketdice(line):
    """The exit status, stdout and stderr of a command line: text, or a list of words."""
    words = shlex.split(line) if isinstance(line, str) else [str(word) for word in line]
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        try:
            status = main(words)
        except SystemExit as stop:
            status = stop.code
    return status, out.getvalue(), err.getvalue()


def said(line):
    """The stdout of a command that succeeds, and warns of nothing but a copy that it kept."""
    status, out, err = pocketdice(line)
    assert (status, re.sub("The earlier .* is kept as .*\n", "", err)) == (0, "")
    return out


def answer(line):
    return json.loads(said(f"{line} --json" if isinstance(line, str) else [*line, "--json"]))


def refusal(line):
    status, out, err = pocketdice(line)
    assert status and not out
    assert err.startswith("pocketdice: ") and err.count("\n") == 1
    return err
