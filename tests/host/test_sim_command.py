import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.request import urlopen

import pytest
from PIL import Image, ImageSequence

from pocketdice_host import paths
from pocketdice_host.client import connect
from pocketdice_host.sim import picture, session
from pocketdice_host.sim.handheld import Handheld
from pocketdice_host.sim.noise import SeededNoise
from tests.support.command_line import refusal, said
from tests.support.player import Player


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def hear_signals():
    """A test run under nohup, or in the background, inherits these as ignored."""
    for number in signal.SIGHUP, signal.SIGQUIT:
        signal.signal(number, signal.SIG_DFL)


@contextmanager
def running(*options, stop=(signal.SIGTERM,), **environment):
    """`pocketdice sim` as a process of its own. Yields its page's and its device's address."""
    command = [sys.executable, "-m", "pocketdice_host", "sim", "--port=0", "--page-port=0"]
    with subprocess.Popen(
        [*command, *options],
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | environment,
        preexec_fn=hear_signals,
    ) as process:
        try:
            yield [process.stdout.readline().split()[1] for _ in range(2)] + [process.stdout]
        finally:
            for number in stop:
                process.send_signal(number)
    assert process.returncode == 0


def test_a_seeded_script_is_repeatable_and_keeps_nothing(tmp_path, home):
    said("sim --press 'up a' --seed 7 --png out.png --steps steps --gif out.gif")
    handheld = Handheld(tmp_path / "device", SeededNoise(7))
    handheld.press("up a")
    assert (
        Image.open("out.png").tobytes()
        == picture.screen(handheld.frame(), contrast=handheld.contrast()).tobytes()
    )
    assert sorted(os.listdir("steps")) == ["00-start.png", "01-up.png", "02-a.png"]
    assert Path("steps/02-a.png").read_bytes() == Path("out.png").read_bytes()
    assert len({frame.tobytes() for frame in ImageSequence.Iterator(Image.open("out.gif"))}) >= 5
    assert said("sim --press 'up a' --seed 7").strip() == picture.text(handheld.frame())
    assert not (home / "simulator").exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--press jump", "'jump' is not a press"),
        ("--png nowhere/out.png", "nowhere/out.png"),
        ("--board pico-sh1106", "--emulate"),
        ("--port 70000", "not a port number"),
    ],
)
def test_mistakes(options, cause):
    assert cause in refusal("sim " + options)


def test_other_commands_find_it_and_its_storage_lasts(home):
    said(["sim", "--press", "a a", "--storage", home / "simulator"])
    with running(BROWSER="echo opened %s") as (page, url, out):
        assert paths.ports_in(paths.simulators()) == [url]
        assert b"Pocket Dice" in urlopen(page).read()
        assert len(said("log --json").splitlines()) == 2
        assert "another simulator is using" in refusal("sim --no-browser")
        assert f"opened {page}\n" in (out.readline(), out.readline())
    assert not paths.ports_in(paths.simulators())


@pytest.mark.parametrize("stop", [(signal.SIGHUP, signal.SIGTERM), (signal.SIGQUIT,)])
def test_closing_its_terminal_keeps_the_last_edit(tmp_path, stop):
    rehearsal = Player(tmp_path / "rehearsal")
    presses = []
    rehearsal.device.press = lambda script, press=rehearsal.device.press: (
        presses.append(script),
        press(script),
    )
    rehearsal.menu("Settings")
    rehearsal.set(Brightness=5)
    options = "--storage", "kept", "--press", " ".join(presses), "--serve", "--no-browser"
    with running(*options, stop=stop):
        pass
    assert Handheld(tmp_path / "kept/data").contrast() == rehearsal.device.contrast() == 255


def test_a_picture_shows_the_screen_dimmed():
    def brightest(presses):
        said(["sim", "--seed", "1", "--press", presses, "--png", "out.png"])
        return Image.open("out.png").convert("L").getextrema()[1]

    assert brightest("a") > 2 * brightest("a wait:31000") > 100


def test_a_port_in_use(tmp_path):
    serve = Handheld(tmp_path / "device").serve
    with socket.create_server(("127.0.0.1", 0)) as other, ExitStack() as stack:
        taken = other.getsockname()[1]
        assert not session.listen(stack, serve, None, taken).endswith(f":{taken}")
        for options in f"--port {taken}", f"--port 0 --page-port {taken}":
            assert f"port {taken} is in use" in refusal(f"sim --no-browser {options}")


@pytest.mark.slow
def test_the_emulator_keeps_its_flash_and_guards_its_port(image):
    first = said("sim --emulate --storage chip --press a --seed 3")
    assert first == said("sim --press a --seed 3")
    with running("--emulate", "--storage", "chip", "--no-browser") as (_, url, _):
        with socket.create_connection(("127.0.0.1", int(url.rpartition(":")[2])), 20) as page:
            page.sendall(b"POST / HTTP/1.1\r\n\r\n\x03")
            assert page.recv(1) == b""
        with connect() as device:  # so that Ctrl-C did not stop the app
            assert device.port == url
        assert len(said("log --json").splitlines()) == 1
