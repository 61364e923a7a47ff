"""`pocketdice flash`: finding the board, BOOTSEL, refusals and consent."""

import errno
import io
import os
import re
import socket
import struct
from contextlib import ExitStack, nullcontext
from types import SimpleNamespace

import pytest
import serial

from pocketdice_host.boards import boardfile
from pocketdice_host.build.bundle import BUNDLE, build, read_manifest
from pocketdice_host.commands import flash
from pocketdice_host.errors import UserError
from pocketdice_host.install import bootsel, repl
from tests.support.command_line import pocketdice, refusal, said
from tests.support.lfs_board import DATA, LfsBoard

INFO = "UF2 Bootloader v3.0\r\nModel: Raspberry Pi RP2\r\nBoard-ID: {}\r\n"

MACROPAD = "flash --board adafruit-macropad"
FEATHER = {"machine": "Adafruit Feather RP2040 with RP2040", "_build": "ADAFRUIT_FEATHER_RP2040"}
FEATHER_FILE = "ADAFRUIT_FEATHER_RP2040-20260406-v1.28.0.uf2"


class Computer:
    """The drives and serial ports that the operating system reports."""

    def __init__(self, folder):
        self.folder, self.drives, self.ports = folder, [], []

    def drive(self, name, board="RPI-RP2", fstype="vfat", ending=""):
        path = self.folder / name
        path.mkdir(parents=True)
        if board:
            (path / "INFO_UF2.TXT").write_text(INFO.format(board))
        self.drives.append(SimpleNamespace(mountpoint=f"{path}{ending}", fstype=fstype))
        return path

    def port(self, device, vid=0x2E8A, pid=0x0005):
        self.ports.append(SimpleNamespace(device=device, vid=vid, pid=pid))


@pytest.fixture(autouse=True)
def computer(tmp_path, monkeypatch):
    computer = Computer(tmp_path)
    monkeypatch.setattr("psutil.disk_partitions", lambda: computer.drives)
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: computer.ports)
    monkeypatch.setattr(bootsel, "UNMOUNTED", tmp_path / "by-label")
    monkeypatch.setattr(bootsel, "VOLUMES", tmp_path / "Volumes")
    monkeypatch.setattr(
        bootsel, "time", SimpleNamespace(sleep=int, monotonic=iter(range(999)).__next__)
    )
    return computer


@pytest.fixture
def plug(micropython, tmp_path, monkeypatch):
    """Puts a stand-in board behind whichever port the command opens."""
    device = SimpleNamespace(call=lambda command: {"display": True})
    monkeypatch.setattr(flash, "restarted", lambda port: nullcontext(device))
    with ExitStack() as stack:

        def plug(files=None, **identity):
            pico = stack.enter_context(LfsBoard(micropython, tmp_path, files, **identity))
            pico.opened = []
            monkeypatch.setattr(
                repl, "SerialTransport", lambda port, timeout: pico.opened.append(port) or pico
            )
            return pico

        yield plug


@pytest.fixture
def uf2(tmp_path, monkeypatch):
    path = tmp_path / "micropython.uf2"
    path.write_bytes(b"UF2\n" * 20_000)
    monkeypatch.setattr("pocketdice_host.build.image.image_path", lambda given: given)
    return path


def restarts_at_the_last_block(monkeypatch, computer, uf2, port, error=None):
    def fsync(descriptor):
        if os.fstat(descriptor).st_size == uf2.stat().st_size:
            computer.port(port)
            if error:
                raise OSError(error, os.strerror(error))

    monkeypatch.setattr(bootsel.os, "fsync", fsync)


def failure(line):
    status, _, err = pocketdice(line)
    assert status == 1 and err.count("\n") == 1
    return err


def installed(pico):
    bundle = pico.files()[BUNDLE]
    return boardfile.from_manifest(read_manifest(lambda length: bundle[-length:]).board)


@pytest.mark.parametrize(
    "mount, fstype, ending, port, error",
    [
        ("media/ann/RPI-RP2", "vfat", "", "/dev/ttyACM1", None),
        ("Volumes/RPI-RP2 1", "msdos", "", "/dev/cu.usbmodem101", errno.ENXIO),
        ("E", "FAT", os.sep, "COM7", errno.EINVAL),
    ],
    ids=["linux", "macos", "windows"],
)
def test_bootsel_gets_micropython_and_then_the_firmware(
    computer, plug, uf2, monkeypatch, mount, fstype, ending, port, error
):
    others = computer.drive("stick", None), computer.drive("feather", "SAMD21G18A-Feather-v0")
    computer.port("another pico")
    drive, pico = computer.drive(mount, fstype=fstype, ending=ending), plug()
    restarts_at_the_last_block(monkeypatch, computer, uf2, port, error)
    out = said(["flash", "--yes", "--uf2", uf2])
    assert "is running" in out and "another board is at another pico" in out
    assert (drive / uf2.name).read_bytes() == uf2.read_bytes()
    assert not any((other / uf2.name).exists() for other in others)
    assert pico.opened == [port]
    assert installed(pico)["name"] == boardfile.REFERENCE


def typing(monkeypatch, typed, terminal=True):
    keyboard = SimpleNamespace(isatty=lambda: terminal, readline=lambda: typed)
    monkeypatch.setattr("sys.stdin", keyboard)


@pytest.mark.parametrize(
    "terminal, typed", [(False, "1\n"), (True, "\n"), (True, "y\n"), (True, "3\n"), (True, "")]
)
def test_a_board_in_bootsel_gets_nothing_until_it_is_known(
    computer, uf2, monkeypatch, terminal, typed
):
    drive = computer.drive("unknown")
    typing(monkeypatch, typed, terminal)
    status, _, err = pocketdice(["flash", "--uf2", uf2])
    assert status == 1 and "would erase its log" in err and "--board" in err
    assert [path.name for path in drive.iterdir()] == ["INFO_UF2.TXT"]


def test_the_answer_that_it_is_a_pico_keeps_its_wiring_and_log(computer, plug, uf2, monkeypatch):
    config = boardfile.load("pico-sh1106")
    drive, pico = computer.drive("pico"), plug(build(config) | DATA)
    typing(monkeypatch, " 1\n")
    restarts_at_the_last_block(monkeypatch, computer, uf2, "COM7")
    assert pocketdice(["flash", "--uf2", uf2])[0] == 0
    assert (drive / uf2.name).exists() and installed(pico) == config
    assert DATA.items() <= pico.files().items()


def test_the_answer_that_it_is_a_macropad_never_copies_the_picos_image(computer, plug, monkeypatch):
    drive, pico = computer.drive("pad"), plug(**FEATHER)
    typing(monkeypatch, "2\n")
    monkeypatch.setattr(bootsel.time, "sleep", lambda _: computer.port("COM9", 0x239A, 0x80F2))
    status, out, err = pocketdice("flash")
    assert status == 0 and "2  adafruit-macropad" in err and FEATHER_FILE in out
    assert [path.name for path in drive.iterdir()] == ["INFO_UF2.TXT"]
    assert installed(pico) == boardfile.load("adafruit-macropad")


def test_advice_to_flash_names_the_board(computer, plug, tmp_path):
    advice = f"run `pocketdice {MACROPAD}`"
    for identity in {}, {"name": "circuitpython", "version": [9, 2, 1]}:
        plug(**identity)
        assert advice in failure(f"{MACROPAD} --port pad")
    plug(build(boardfile.load("adafruit-macropad")))  # on the Pico's image
    assert advice in failure("flash --port pad")
    computer.drive("pad")
    assert advice in pocketdice("doctor --board adafruit-macropad")[1]
    own = tmp_path / "my pad.toml"
    own.write_text(said("boards adafruit-macropad --toml"))
    out = pocketdice(["doctor", "--board", own])[1]
    assert re.search(f"flash --board .{re.escape(str(own))}.`", out)


def test_a_drive_that_macos_mounts_in_user_space_is_found(computer):
    drive = computer.drive("Volumes/RPI-RP2")
    computer.drives.clear()  # psutil leaves out a mount whose device is not a path
    assert bootsel.find_drive() == drive


def built_for(path, text):
    """A UF2 file of two blocks, with the text across their join."""
    program = text.encode().center(512)
    with path.open("wb") as file:
        for number in range(2):
            file.write(struct.pack("<4s12xIII4x", b"UF2\n", 256, number, 2))
            file.write(program[number * 256 :][:256].ljust(480, b"\0"))
    return path


def test_the_macropads_owner_is_told_which_image_to_drop(computer, plug, monkeypatch):
    drive, pico = computer.drive("pad"), plug(**FEATHER)
    monkeypatch.setattr(bootsel.time, "sleep", lambda _: computer.port("COM9", 0x239A, 0x80F2))
    out = said(MACROPAD)
    assert FEATHER_FILE in out and str(drive) in out and "is running" in out
    assert [path.name for path in drive.iterdir()] == ["INFO_UF2.TXT"]
    assert installed(pico) == boardfile.load("adafruit-macropad")


def test_a_macropad_takes_its_own_image_and_no_other(computer, plug, monkeypatch, tmp_path):
    drive = computer.drive("pad")
    for text in "RPI_PICO\0v1.28.0 on ", "ADAFRUIT_FEATHER_RP2040\0v1.27.0 on ":
        assert FEATHER_FILE in failure(f"{MACROPAD} --uf2 {built_for(tmp_path / 'a.uf2', text)}")
    right = built_for(tmp_path / "right.uf2", "ADAFRUIT_FEATHER_RP2040\0v1.28.0 on ")
    (tmp_path / "half.uf2").write_bytes(right.read_bytes() + right.read_bytes()[:512])
    assert FEATHER_FILE in failure(f"{MACROPAD} --uf2 {tmp_path / 'half.uf2'}")
    assert [path.name for path in drive.iterdir()] == ["INFO_UF2.TXT"]

    plug(**FEATHER)
    restarts_at_the_last_block(monkeypatch, computer, right, "COM9")
    said(f"{MACROPAD} --uf2 {right}")
    assert (drive / right.name).read_bytes() == right.read_bytes()


def test_a_macropad_that_was_given_the_picos_image_gets_no_firmware(plug):
    pico = plug()
    assert FEATHER_FILE in failure(f"{MACROPAD} --port pad")
    assert not list(pico.writes())


def test_a_named_port_that_is_absent_means_the_pico_in_bootsel(computer, plug, uf2, monkeypatch):
    computer.drive("pico")
    pico = plug()
    restarts_at_the_last_block(monkeypatch, computer, uf2, "COM7")
    said(["flash", "--yes", "--uf2", uf2, "--port", "COM7"])
    assert pico.opened == ["COM7"]


def test_a_named_port_leaves_a_pico_in_bootsel_alone(computer, plug):
    drive = computer.drive("pico")
    computer.port("COM7")
    plug()
    said("flash --port com7")
    assert [path.name for path in drive.iterdir()] == ["INFO_UF2.TXT"]


def test_a_pico_that_does_not_restart_is_reported(computer, uf2):
    computer.drive("pico")
    assert "did not restart" in failure(["flash", "--yes", "--uf2", uf2])


def test_a_wrong_image_or_board_file_is_refused_before_anything_is_copied(computer, tmp_path):
    drive = computer.drive("pico")
    (tmp_path / "bad.toml").write_text("[display]\ncontroller = 'ssd1307'")
    assert "ssd1306" in refusal(["flash", "--board", tmp_path / "bad.toml"])
    assert "SHA-256" in failure(["flash", "-y", "--uf2", tmp_path / "bad.toml"])
    assert [path.name for path in drive.iterdir()] == ["INFO_UF2.TXT"]


def test_each_way_of_finding_no_single_board_says_what_to_do(computer):
    computer.port("modem", vid=0x1234)
    assert "hold the BOOTSEL button (on a MacroPad, the knob)" in refusal("flash")
    computer.port("COM3"), computer.port("COM4")
    assert "COM3, COM4; choose with --port" in refusal("flash")
    bootsel.UNMOUNTED.touch()
    assert "udisksctl mount" in refusal("flash")
    computer.drive("pico2", "RP2350")
    assert "needs an RP2040" in refusal("flash")
    computer.drive("one"), computer.drive("two")
    assert "unplug all but one" in refusal("flash")


@pytest.mark.parametrize(
    "error, advice",
    [
        ((errno.EACCES, "could not open port"), "dialout"),
        ((errno.EBUSY, "could not open port"), "another program"),
        (
            ("could not open port 'COM7': PermissionError(13, 'Access is denied.', None, 5)",),
            "another program",
        ),
    ],
    ids=["linux", "busy", "windows"],
)
def test_a_port_that_will_not_open_says_why(monkeypatch, error, advice):
    def refuse(*_, **__):
        raise serial.SerialException(*error)

    monkeypatch.setattr(serial, "serial_for_url", refuse)
    assert advice in refusal("flash --port pico")
    assert advice in pocketdice("doctor --port pico")[1]


def test_a_silent_port_is_given_up(monkeypatch):
    monkeypatch.setattr(repl, "GREETING", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"socket://127.0.0.1:{silent.getsockname()[1]}"
        error = refusal(f"{MACROPAD} --port {url}")
    assert "no MicroPython answers" in error and f"`pocketdice {MACROPAD}`" in error


@pytest.mark.parametrize(
    "identity, advice",
    [
        ({"machine": "Raspberry Pi Pico2 with RP2350"}, "needs an RP2040"),
        ({"version": [1, 22, 2], "_mpy": 0x1206}, "BOOTSEL.*files are kept"),
        ({"version": [2, 0, 0], "_mpy": 0x1007}, "not MicroPython 1.28"),
        ({"name": "circuitpython", "version": [9, 2, 1]}, "BOOTSEL.*erases its files"),
    ],
)
def test_an_unsuitable_board_is_left_alone_and_restarted(plug, identity, advice):
    pico = plug(DATA, **identity)
    with pytest.raises(UserError, match=advice):
        flash.install("pico", None, consent=True)
    assert not list(pico.writes())
    assert pico.serial.getvalue().endswith(b"\x04")


@pytest.mark.parametrize(
    "terminal, typed", [(False, "y\n"), (True, "\n"), (True, "no\n"), (True, "")]
)
def test_another_program_is_not_replaced_unasked(plug, monkeypatch, terminal, typed):
    pico = plug({"main.py": b"print('mine')"})
    typing(monkeypatch, typed, terminal)
    assert ("nothing was changed" if terminal else "--yes") in failure("flash --port pico")
    assert not list(pico.writes())


@pytest.mark.parametrize("option", ["", "--yes"])
def test_with_consent_another_program_becomes_a_backup(plug, monkeypatch, option):
    pico = plug({"main.py": b"print('mine')"})
    keyboard = io.StringIO("" if option else "Y\n")
    monkeypatch.setattr(
        "sys.stdin", SimpleNamespace(isatty=lambda: True, readline=keyboard.readline)
    )
    status, out, _ = pocketdice(f"flash --port pico {option}")
    assert status == 0 and "main.py.bak" in out
    assert pico.files()["main.py.bak"] == b"print('mine')"


def test_the_installed_board_is_the_default_even_without_its_file(plug):
    config = boardfile.load("pico-sh1106") | {"name": "Zoë's", "rotation": 180}
    pico = plug(build(config) | DATA)
    assert "No file needed sending" in said("flash --port pico")
    assert installed(pico) == config
    said("flash --port pico --board pico-waveshare-oled-1.3")
    assert installed(pico) == boardfile.load("pico-waveshare-oled-1.3")


@pytest.mark.parametrize(
    "identity, kept",
    [
        ({}, True),
        ({"machine": "Raspberry Pi Pico W with RP2040"}, False),
        ({"gp29": [20, 20], "gp24": 0}, False),
        ({"gp29": [0, 1600], "gp24": 1}, False),
    ],
    ids=["Pico", "Pico W", "Pico W with the Pico's image", "clone with a loose pin and a button"],
)
def test_only_a_board_that_senses_its_supply_is_told_to(plug, identity, kept):
    pico = plug(**identity)
    assert ("Battery sensing is off" in said("flash --port pico")) is not kept
    config = installed(pico)
    assert (bool(config["battery"]), bool(config["usb_pin"])) == (kept, kept)


def test_an_install_from_before_cells_were_counted_gets_its_boards(plug):
    config = boardfile.load("pico-waveshare-oled-1.3")
    new = "chemistry", "cells", "charge_steps"
    pico = plug(build({key: value for key, value in config.items() if key not in new}))
    said("flash --port pico")
    bundle = pico.files()[BUNDLE]
    assert read_manifest(lambda length: bundle[-length:]).board["cells"] == 3


def test_a_pulled_cable_is_one_line(plug):
    def pull(code):
        if "put(b'" in code:
            raise serial.SerialException("device disconnected")
        return code

    plug().meddle = pull
    assert "check the cable" in failure("flash --port pico")


def test_a_device_that_does_not_start_is_a_failure(plug, monkeypatch):
    def silence(port):
        raise UserError("no answer")

    plug()
    monkeypatch.setattr(flash, "restarted", silence)
    assert "did not start" in failure("flash --port pico")
