import os
import shutil
from collections import Counter
from types import SimpleNamespace

import pytest
from hypothesis import settings
from serial.tools import list_ports
from serial.urlhandler import protocol_socket

from pocketdice_host.build.image import URL, image_path
from pocketdice_host.errors import UserError
from pocketdice_host.output import counted
from tests.support.hub import PATIENCE

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Why tests are skipped, and how to get what they need.
NO_IMAGE = f"no MicroPython image; download {URL} and set POCKETDICE_UF2 to it"
PROGRAMS = {
    "micropython": "no `micropython` on PATH; run `conda install conda-forge::micropython=1.28`",
    "chromium": "no `chromium` on PATH; install Chromium or Google Chrome",
}


def pytest_runtest_setup(item):
    if item.get_closest_marker("slow") and not os.environ.get("POCKETDICE_ALL_TESTS"):
        pytest.skip("long runs on the emulated chip; set POCKETDICE_ALL_TESTS=1")


def pytest_terminal_summary(terminalreporter):
    """One line for each reason to skip, however many tests it stops."""
    skipped = terminalreporter.stats.get("skipped", ())
    reasons = Counter(report.longrepr[2].removeprefix("Skipped: ") for report in skipped)
    for reason, count in reasons.most_common():
        terminalreporter.line(f"Skipped {counted(count, 'test')}: {reason}", yellow=True)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test away from the user's own archive and device."""
    monkeypatch.setenv("POCKETDICE_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("POCKETDICE_PORT", raising=False)
    monkeypatch.delenv("POCKETDICE_WEBHOOK", raising=False)
    monkeypatch.setattr(list_ports, "comports", lambda *_: [])
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def hang_up_at_once(monkeypatch):
    """pyserial sleeps for 0.3 s after it closes a socket, which a simulator does not need."""
    monkeypatch.setattr(protocol_socket, "time", SimpleNamespace(sleep=lambda seconds: None))


@pytest.fixture(scope="session")
def image():
    try:
        return image_path()
    except UserError:
        pytest.skip(NO_IMAGE)


def program(*names):
    """A program's path. Where POCKETDICE_ALL_TESTS is set, as in CI, its absence is a failure."""
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        stop = pytest.fail if os.environ.get("POCKETDICE_ALL_TESTS") else pytest.skip
        stop(PROGRAMS[names[0]])
    return path


@pytest.fixture(scope="session")
def micropython():
    return program("micropython")


@pytest.fixture(scope="session")
def chromium():
    return program("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="module")
def browser(chromium):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
