import os
import socket

import pytest

from pocketdice.keys import A
from pocketdice_host import paths
from pocketdice_host.client import connect
from pocketdice_host.errors import UserError
from pocketdice_host.sim import picture, script
from pocketdice_host.sim.board import DARK
from pocketdice_host.sim.handheld import Handheld
from pocketdice_host.sim.noise import SeededNoise
from pocketdice_host.sim.port import Gate
from pocketdice_host.sim.server import serve_page
from pocketdice_host.sim.session import announced


@pytest.fixture
def handheld(tmp_path):
    return Handheld(tmp_path / "device", SeededNoise(1))


def test_each_press_is_one_roll_and_survives_a_power_cut(handheld, tmp_path):
    handheld.press("a, A a*2")
    handheld.hold(A, 2000)
    assert Handheld(tmp_path / "device").app.journal.number == handheld.app.journal.number
    assert len([entry for entry in handheld.app.journal.newest() if entry]) == 5


def test_holding_the_pad_repeats(handheld):
    before = handheld.app.table.seat.setup["test"]
    handheld.hold("up", 600)  # the press, then repeats at 350, 450 and 550 ms
    assert handheld.app.table.seat.setup["test"] == before + 4


def test_the_clock_is_virtual(handheld):
    before = handheld.board.ticks()
    handheld.wait(3_600_000)
    assert 0 <= handheld.board.ticks() - before - 3_600_000 < 100


def test_a_display_can_drop_out_and_return(handheld):
    handheld.board.display.plugged = False
    handheld.press("a")
    assert handheld.frame() == DARK
    handheld.board.display.plugged = True
    handheld.wait(3000)
    assert handheld.frame() != DARK


def test_an_exception_fails_a_test_but_not_a_player(handheld, monkeypatch):
    monkeypatch.setattr(handheld.app.table, "upcoming", lambda seat: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        handheld.press("a")
    handheld.board.set_key(A, False)
    handheld.recovers = True
    handheld.press("wait:100 a")
    with handheld.serve() as url, connect(url) as device:
        assert "ZeroDivisionError" in device.call("info")["crash"]


def test_scripts():
    assert script.parse("UP*2 b:1200 wait:5") == [(0, 80), (0, 80), (5, 1200), (None, 5)]
    for text, cause in ("a x", "'x' is not a press"), ("a*9999 " * 100, "too many"):
        with pytest.raises(UserError, match=cause):
            script.parse(text)


def test_a_frame_becomes_the_right_pixels():
    frame = bytearray(1024)
    frame[2 * 128 + 5] = 0b1000
    image = picture.pixels(bytes(frame))
    assert (image.size, image.getbbox()) == ((128, 64), (5, 19, 6, 20))
    assert picture.text(bytes(frame)).splitlines()[4][:4] == "⠀⠀⢀⠀"


def test_buttons_work_while_the_port_is_served(handheld):
    with handheld.serve() as url:
        assert url.startswith("socket://127.0.0.1:")
        for _ in range(2):
            with connect(url) as device:
                before = handheld.frame()
                handheld.press("a")
                assert device.call("screen")["data"] == handheld.frame() != before


def test_a_second_command_hears_that_the_port_is_in_use(handheld, monkeypatch):
    monkeypatch.setattr("pocketdice_host.client.find_ports", list)
    with handheld.serve() as url, announced(url), connect(url) as first:
        for port in url, None:
            with pytest.raises(UserError, match="another program is using it"), connect(port):
                pass
        assert first.call("hello")


def test_the_latest_simulator_that_still_runs_is_found(handheld, tmp_path):
    with Handheld(tmp_path / "killed").serve() as gone:
        pass
    with handheld.serve() as early, Handheld(tmp_path / "late").serve() as late:
        for age, url in enumerate([early, late, gone]):
            file = paths.port_file(paths.simulators(), url)
            file.touch()
            os.utime(file, (age, age))
        with connect() as device:
            assert device.port == late
    assert paths.ports_in(paths.simulators()) == [late, early]


def test_the_pages_port_is_told_from_the_serial_line(handheld):
    with serve_page(handheld, 0) as page:
        url = page.replace("http", "socket").rstrip("/")
        with pytest.raises(UserError, match="serves a web page"), connect(url):
            pass


def test_http_does_not_reach_the_device(handheld, monkeypatch):
    heard = bytearray()
    read = handheld.board.serial.read
    monkeypatch.setattr(handheld.board.serial, "read", lambda n: heard.extend(d := read(n)) or d)
    with handheld.serve() as url:
        address = "127.0.0.1", int(url.rpartition(":")[2])
        with socket.create_connection(address), socket.create_connection(address, 5) as page:
            page.sendall(b"POST / HTTP/1.1\r\n\r\nbody\n")
            assert page.recv(1) == b""
            with connect(url):  # the browser's spare, silent connection does not hold the port
                pass
    assert b"hello" in heard and b"body" not in heard


@pytest.mark.parametrize("opening", [b"GET /", b"\x16\x03\x01", b"\0\3\0\x08\x21\x12\xa4\x42"])
def test_the_gate_knows_a_browser(opening):
    with pytest.raises(ConnectionError):
        Gate().admit(opening)


def test_the_gate_waits_until_it_can_tell():
    gate = Gate()
    assert [gate.admit(part) for part in (b"PO", b"ND", b"GET ")] == [b"", b"POND", b"GET "]
    gate = Gate()
    with pytest.raises(ConnectionError):
        for part in b"PO", b"ST /":
            gate.admit(part)
