"""The example dice systems, as if they were part of the firmware.

Their imports work only from inside it, so `python -m tools.examples` type-checks a copy of the
firmware that has them in it.
"""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from pocketdice import rules
from pocketdice.rules import SYSTEMS
from pocketdice.ui import games

ROOT = Path(__file__).parent.parent
EXAMPLES = sorted(folder.parent for folder in ROOT.glob("examples/*/rules"))


@contextmanager
def examples_installed() -> Generator[None]:
    """As if the examples had been copied into the firmware and added to SYSTEMS."""
    names = SYSTEMS.names + [f"{rules.__name__}.{example.name}" for example in EXAMPLES]
    with (
        patch.object(rules, "__path__", [*rules.__path__, *(f"{e}/rules" for e in EXAMPLES)]),
        patch.object(games, "__path__", [*games.__path__, *(f"{e}/ui/games" for e in EXAMPLES)]),
        patch.object(SYSTEMS, "names", list(dict.fromkeys(names))),
    ):
        yield


def check() -> int:
    """Print pyright's findings, and return its exit status."""
    files = [path.relative_to(one) for one in EXAMPLES for path in one.rglob("*.py")]
    with tempfile.TemporaryDirectory() as scratch:
        for source in *EXAMPLES, ROOT / "firmware/pocketdice":
            shutil.copytree(source, Path(scratch, "pocketdice"), dirs_exist_ok=True)
        command = [sys.executable, "-m", "pyright", *(Path("pocketdice", file) for file in files)]
        return subprocess.run(command, cwd=scratch).returncode


if __name__ == "__main__":
    sys.exit(check())
