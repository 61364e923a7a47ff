"""From blank MicroPython to an updated device, with the real mpremote and the official image."""

import json
import re
import subprocess
import sys

import pytest

from pocketdice.ui.drawing.canvas import tall
from pocketdice.ui.drawing.large import LARGE
from pocketdice_host.boards import boardfile
from pocketdice_host.build.bundle import BUNDLE, LAUNCHER, SOURCE, build, write
from pocketdice_host.client import connect
from pocketdice_host.commands import flash
from pocketdice_host.commands.doctor import examine
from pocketdice_host.emulator import Emulator
from pocketdice_host.install import measure
from pocketdice_host.install.repl import stopped
from pocketdice_host.install.runtime import fit, identify
from pocketdice_host.sim.noise import SeededNoise
from tests.support.command_line import pocketdice, said
from tests.support.lfs_board import edited_build

CONFIG = boardfile.load(boardfile.REFERENCE)


def mpremote(url, *words):
    command = [sys.executable, "-m", "mpremote", "connect", url, *words]
    return subprocess.run(command, check=True, capture_output=True, text=True, timeout=600).stdout


def shown_total(frame):
    """Read the large digits off the glass."""
    rows = [frame[128 * row : 128 * row + 128] for row in (1, 2, 3)]
    for total in range(99, -1, -1):
        if all(map(bytes.__contains__, rows, tall(str(total), LARGE))):
            return total
    raise AssertionError("no total on the screen")


def roll(pico):
    pico.press("a")
    pico.settle()
    return shown_total(pico.frame())


def logged(url, monkeypatch, home):
    """The numbers and totals on the device itself: each pull goes into an empty archive."""
    monkeypatch.setenv("POCKETDICE_HOME", str(home))
    status, out, _ = pocketdice(f"log --json --port {url}")
    assert status == 0
    return [(entry["number"], entry["total"]) for entry in map(json.loads, out.splitlines())]


@pytest.mark.slow
def test_flash_roll_pull_update_and_pull_again(image, tmp_path, monkeypatch):
    pico = Emulator(image, CONFIG, noise=SeededNoise(3))
    with pico.serve() as url:
        status, out, err = pocketdice(f"flash --port {url}")
        assert not status and "is running" in out, err
        assert build(CONFIG).items() <= pico.files().items()
        pico.press("up")
        totals = [roll(pico) for _ in range(3)]
        assert logged(url, monkeypatch, tmp_path / "first") == list(enumerate(totals, 1))

        newer = edited_build(CONFIG, tmp_path, {"__init__.py": 'VERSION = "9.9.9"\n'})
        monkeypatch.setattr(flash, "build", lambda config: newer)
        said(f"flash --port {url}")
        with connect(url) as device:
            assert device.call("info")["firmware"] == "9.9.9"
        totals.append(roll(pico))

        monkeypatch.setattr(measure, "BLOCK", 1024)  # the emulator is slow to sample
        monkeypatch.setattr(measure, "THROWS", 2)
        findings = []
        for verdict, text in examine(url, None, 60):
            findings += [] if verdict == "fact" else [(verdict, text)]
            if text.startswith("press"):
                for key in boardfile.BUTTONS:
                    pico.press(key)
        assert [verdict for verdict, _ in findings] == ["ok"] * 4 + ["note"] + ["ok"] * 9
        assert 3 < float(re.findall(r"result takes ([0-9.]+) ms", findings[-3][1])[0]) < 50
        assert logged(url, monkeypatch, tmp_path / "second") == list(enumerate(totals, 1))
        assert BUNDLE in mpremote(url, "ls")


def test_a_pico_w_with_the_picos_image_is_told_by_its_pins(image):
    unsensed = CONFIG | {"battery": None, "usb_pin": None}
    with Emulator(image, unsensed).serve() as url, stopped(url) as repl:
        assert fit(repl, identify(repl), CONFIG) == unsensed


def test_the_manuals_install_by_hand_over_an_earlier_one(image, tmp_path):
    # Plain mpremote sends every byte, slowly, so the real loader carries a tiny program here.
    def tiny(word):
        source = tmp_path / word
        (source / "hardware").mkdir(parents=True)
        for name in "main.py", "__init__.py", "hardware/bundle.py":
            (source / name).write_bytes((SOURCE / name).read_bytes())
        start = f"def start(config):\n import os; os.rename('data/x', 'data/{word}')\n"
        (source / "hardware/pico.py").write_text(start)
        return build(CONFIG, source)

    pico = Emulator(image, CONFIG, tiny("old") | {"data/x": b"kept"})
    write(tiny("new"), tmp_path / "out")
    with pico.serve() as url:
        pico.run_until(lambda: "data/old" in pico.files(), step=50)
        mpremote(url, "exec", "import os; os.rename('data/old', 'data/x')")
        mpremote(
            url, "cp", tmp_path / "out" / BUNDLE, tmp_path / "out" / LAUNCHER, ":", "+", "reset"
        )
        pico.run_until(lambda: pico.files().get("data/new") == b"kept", step=50)
