import csv
import io
import json
import random
import shutil
import socket
import sqlite3
import subprocess
import sys
from datetime import date, datetime
from types import SimpleNamespace

import pytest

from pocketdice.entry import CLOCK
from pocketdice.link import frames
from pocketdice.store import record
from pocketdice.store.files import Files
from pocketdice.store.journal import FULL, TAIL
from pocketdice_host import client, paths
from pocketdice_host.log import pull
from pocketdice_host.log.archive import Archive
from pocketdice_host.sim.handheld import Handheld
from tests.support.campaign import archived
from tests.support.command_line import pocketdice, refusal, said
from tests.support.entries import note, play, roll, sample, someone, stored
from tests.support.littlefs import LittleFiles
from tests.support.wire import Rig, sockets


@pytest.fixture(autouse=True)
def ports(monkeypatch):
    return sockets(monkeypatch)


@pytest.fixture
def rig(ports, tmp_path):
    ports["usb0"] = Rig(Files(tmp_path / "device"))
    return ports["usb0"]


def rows(options=""):
    status, out, _ = pocketdice(f"log --json {options}")
    assert status == 0
    return [json.loads(line) for line in out.splitlines()]


def numbers(options=""):
    return [row["number"] for row in rows(options)]


def by_device():
    devices = {}
    for row in rows():
        devices.setdefault(row["device"], []).append(row["number"])
    return list(devices.values())


def test_a_row_is_the_roll_as_it_finally_stands(rig):
    sample(rig.journal)
    first, second, *_ = found = rows()
    assert [row["system"] for row in found] == ["sifrp", "d8", "dice", "sifrp", "sifrp"]
    faces = ",".join(map(str, first["faces"]))
    scored = json.loads(said(f"roll sifrp 4D+2B --vs 30 --faces {faces} --json"))
    assert first.items() >= scored.items()
    assert (first["success"], first["original"]["success"]) == (False, None)
    assert (len(first["amendments"]), first["undone"], second["undone"]) == (1, False, True)
    assert (second["character"], second["tracks"]) == (
        "Zoë",
        {"damage": 0, "resolve": 1, "cover": 0},
    )
    kinds = "roll amendment roll undo game tracks roll roll roll"
    assert [row["kind"] for row in rows("--all")] == kinds.split()


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--game 2", [3, 4, 5]),
        ("--character ZOE", [2]),
        ("--character ''", [3]),
        ("--system sifrp --last 2", [4, 5]),
        ("--game 1 --last 1", [2]),
        ("--last 0", []),
        ("--device 6c6f672d --last 9", [1, 2, 3, 4, 5]),
        ("--since 2020-01-01 --until 9999-12-31", [1, 2, 3, 4, 5]),
        ("--until 2020-01-01", []),
    ],
)
def test_filters(rig, options, expected):
    sample(rig.journal)
    assert numbers(options) == expected


@pytest.mark.parametrize("typed", ["Søren Łuk", "søren-łuk", "soren luk", "SOREN_LUK"])
def test_a_name_matches_as_people_type_it(rig, typed):
    play(rig.journal, 1, who=someone(3, "Søren Łuk"))
    play(rig.journal, 1)
    assert numbers(f"--character '{typed}'") == [1]


def test_times_come_only_from_a_clock_set_in_the_same_power_on(rig, monkeypatch):
    play(rig.journal, 1)
    rig.power_on()
    play(rig.journal, 1)
    rig.seconds += 3600
    connected = 1_800_000_000
    monkeypatch.setattr("pocketdice_host.device.time.time", lambda: connected)
    rows()
    rig.seconds += 20
    play(rig.journal, 1)
    never, *dated = [row["time"] for row in rows()]
    offsets = [datetime.fromisoformat(when).timestamp() - connected for when in dated]
    assert never is None and offsets == [-3600, 20]
    assert 2 in numbers(f"--date {date.fromisoformat(dated[0][:10])}")
    assert numbers("--since 1900-01-01") == [2, 3]
    assert pocketdice("log --since 1900-01-01")[2] == "Left out 1 roll with no time.\n"
    assert pocketdice("log --since 1900-01-01 --game 2")[2] == "No rolls match.\n"


@pytest.mark.parametrize("error", [-90_000_000, -3600, 90_000_000])
def test_a_right_clock_mends_the_dates_that_a_wrong_one_gave(rig, monkeypatch, error):
    play(rig.journal, 2)
    for now in 1_800_000_000 + error, 1_800_000_000:
        monkeypatch.setattr("pocketdice_host.device.time.time", lambda now=now: now)
        assert [datetime.fromisoformat(row["time"]).timestamp() for row in rows()] == [now, now]


def test_csv_keeps_text_as_text_and_numbers_as_numbers(rig, tmp_path):
    sample(rig.journal)
    said(["log", "-o", tmp_path / "rolls.csv"])
    data = (tmp_path / "rolls.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf") and data.decode() == said("log --csv")
    table = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert (table[1]["character"], table[3]["character"]) == ("Zoë", "'=SUM(A1)")
    assert table[3]["what"] == "'-1D" and int(table[3]["total"]) < 0


def test_text_carries_no_escape_codes(rig):
    sample(rig.journal)
    play(rig.journal, 1, who=someone(3, "\x1b[2J[red]\nx"))
    text = said("log --all")
    assert "\x1b" not in text and "[2J[red]x" in text
    assert "(undone)" in text and "Resolve 0 to 4" in text and len(text.splitlines()) == 11


def test_pulls_are_incremental_whatever_the_size(rig):
    traffic = []
    for total in 15, 450, 451, 1000:
        play(rig.journal, total - rig.journal.number)
        assert numbers() == list(range(1, total + 1))
        rig.received = 0
        assert numbers("--last 1") == [total]
        traffic.append(rig.received)
    assert max(traffic) < 1000 and rig.journal.status()["unpulled"] == 0


def test_a_second_computer_gets_what_is_still_there(ports, monkeypatch, tmp_path):
    rig = ports["usb0"] = Rig(LittleFiles(blocks=40))
    for _ in range(3):
        while rig.journal.level != FULL:
            play(rig.journal, 1)
        assert numbers() == list(range(1, rig.journal.number + 1))
    monkeypatch.setenv("POCKETDICE_HOME", str(tmp_path / "second"))
    assert "not on the device" in pocketdice("log")[2]
    assert numbers() == [entry.number for entry in stored(rig.journal) if not entry.step]


@pytest.mark.parametrize("token", [b"log-id-1", b"log-id-2"])
@pytest.mark.parametrize("count", [2, 20, 700])
def test_two_devices_never_mix_even_with_one_id(ports, rig, tmp_path, token, count):
    play(rig.journal, 20)
    rows()
    other = ports["usb0"] = Rig(Files(tmp_path / "other"), token)
    play(other.journal, count, who=someone(3, "Ser Osric"))
    rows()
    for ports["usb0"] in rig, other:
        play(ports["usb0"].journal, 1)
        rows()
    assert by_device() == [list(range(1, 22)), list(range(1, count + 2))]


def evenings(device, *hours):
    """Archive a power-on of two rolls, two hours apart, at each of these. None has no clock."""
    entries = []
    for boot, hour in enumerate(hours):
        entries += [roll(boot=boot, seconds=seconds) for seconds in (0, 7200)]
        if hour is not None:
            entries.append(
                note(CLOCK, boot=boot, seconds=7200, amount=1_800_000_000 + (hour + 2) * 3600)
            )
    archived(entries, device)


@pytest.mark.parametrize(
    ("a", "b", "order"),
    [
        ([1, 20], [0, 10], "b1 a1 b2 a2 b3 b4 a3 a4"),
        ([10], [None, 0], "b1 b2 b3 b4 a1 a2"),
        ([10], [0, None], "b1 b2 b3 b4 a1 a2"),
        ([0, None, 5], [10], "a1 a2 a3 a4 a5 a6 b1 b2"),
        ([0, None, 20], [10], "a1 a2 b1 b2 a3 a4 a5 a6"),
        ([20, None], [10], "b1 b2 a1 a2 a3 a4"),
        ([None], [None], "a1 a2 b1 b2"),
        ([20, 0], [10], "a1 a2 a3 a4 b1 b2"),
    ],
)
def test_devices_are_merged_by_time_and_each_keeps_its_order(a, b, order):
    evenings("a", *a)
    evenings("b", *b)
    for last in "", "--last 1", "--last 3", "--last 99":
        found = [f"{row['device']}{row['number']}" for row in rows(f"--offline {last}")]
        assert found == order.split()[-int(last[7:] or 0) :]


def test_a_roll_with_no_time_is_placed_where_it_was_pulled(rig):
    archived([note(CLOCK, amount=1_000_000_000), roll()], "earlier")
    rig.journal.set_clock = lambda now: None
    play(rig.journal, 1)
    assert [row["time"] is None for row in rows()] == [False, True]


def test_a_wiped_device_that_draws_the_same_id_is_a_new_log(rig, tmp_path):
    play(rig.journal, 20)
    rows()
    shutil.rmtree(tmp_path / "device")
    rig.power_on()
    play(rig.journal, 1, who=someone(3, "Ser Osric"))
    play(rig.journal, 4)  # the same as before by chance, but after the two logs have parted
    assert by_device() == [list(range(1, 21)), list(range(1, 6))]


@pytest.mark.parametrize("shared", [10, 900])
@pytest.mark.parametrize("more", [0, 2, 50])
def test_a_restored_copy_of_a_device_doubles_no_roll(ports, rig, tmp_path, shared, more):
    play(rig.journal, shared, counters=[4] + [0] * 8)
    shutil.copytree(tmp_path / "device", tmp_path / "copy")
    play(rig.journal, 5)
    rows()
    copy = ports["usb0"] = Rig(Files(tmp_path / "copy"))
    play(copy.journal, more, who=someone(3, "Ser Osric"))
    assert sorted(numbers()) == sorted(
        [*range(1, shared + 6), *range(shared + 1, shared + more + 1)]
    )
    for ports["usb0"] in rig, copy:
        play(ports["usb0"].journal, 1, who=someone(3, f"On {ports['usb0'] is rig}"))
        rows()
    assert len(rows()) == shared + 5 + more + 2


def test_two_programs_may_pull_from_one_device_at_once(rig, monkeypatch):
    def overtaken(*args):
        monkeypatch.setattr(pull, "_download", download)
        runs = download(*args)
        play(rig.journal, 1)
        rows()
        return runs

    play(rig.journal, 3)
    download = pull._download
    monkeypatch.setattr(pull, "_download", overtaken)
    assert by_device() == [[1, 2, 3, 4]]
    with Archive() as archive:
        assert len(archive.logs()) == 1


def flip(path, at):
    data = bytearray(path.read_bytes())
    data[at] ^= 1
    path.write_bytes(data)


def test_damage_is_reported_and_costs_one_roll(rig, tmp_path):
    rolls = play(rig.journal, 100)
    path, data = tmp_path / "device/rolls/0", record.encode(rolls[41])
    flip(path, path.read_bytes().index(data) + 5)
    status, _, err = pocketdice("log")
    assert status == 0 and f"{len(data)} damaged bytes" in err and err.endswith(": 42\n")
    assert numbers() == [number for number in range(1, 101) if number != 42]


@pytest.mark.parametrize("at", [3, -3])
def test_damage_to_what_was_pulled_makes_no_second_log(rig, tmp_path, at):
    play(rig.journal, 5)
    rows()
    flip(tmp_path / "device" / TAIL, at)
    rig.power_on()
    play(rig.journal, 30)
    assert by_device() == [list(range(1, 36))]


def test_a_noisy_line_and_rolls_in_mid_pull_corrupt_nothing(rig):
    play(rig.journal, 2000)
    chance, spoilt = random.Random(3), []

    def spoil(data):
        if chance.random() < (1 - 1 / 15_000) ** len(data):
            return data
        spoilt.append(play(rig.journal, 7))
        at = chance.randrange(len(data))
        return data[:at] + chance.choice([b"", b"?", b"noise"]) + data[at + 1 :]

    rig.spoil = spoil
    assert pocketdice("log --last 1")[::2] == (0, "")
    rig.spoil = lambda data: data
    assert len(spoilt) > 2 and numbers() == list(range(1, rig.journal.number + 1))


@pytest.mark.parametrize(("bad", "works"), [(20, True), (99, False)])
def test_damaged_replies_are_not_taken_for_silence(rig, bad, works):
    play(rig.journal, 100)
    spoilt = iter(range(bad))
    rig.spoil = lambda data: data[::-1] if len(data) > 999 and next(spoilt, -1) >= 0 else data
    assert len(rows()) == 100 if works else "keep arriving damaged" in refusal("log")


def test_an_unplugged_cable_marks_nothing_as_pulled(rig):
    play(rig.journal, 500)

    def unplug(data):
        if rig.received > 8000:
            raise client.serial.SerialException("device disconnected")
        return data

    rig.spoil = unplug
    assert "check the cable" in refusal("log")
    assert rig.journal.pulled == 0
    rig.spoil = lambda data: data
    assert numbers() == list(range(1, 501))


def test_an_archive_that_fails_marks_nothing_as_pulled(rig, home):
    rows()
    with sqlite3.connect(home / "archive.sqlite") as db:
        db.execute("CREATE TRIGGER full AFTER UPDATE ON logs BEGIN SELECT RAISE(FAIL, 'full'); END")
    play(rig.journal, 3)
    assert "cannot use the archive" in refusal("log")
    assert (rig.journal.pulled, numbers("--offline")) == (0, [])


def test_a_foreign_or_newer_archive_is_left_alone(rig, home):
    rows()
    path = home / "archive.sqlite"
    assert "the archive itself" in refusal(["log", "-o", path])
    db = sqlite3.connect(path)
    db.execute("PRAGMA user_version = 99")
    db.close()
    assert "newer" in refusal("log")
    path.write_bytes(b"not a database" * 99)
    assert "cannot use the archive" in refusal("log")
    assert path.read_bytes() == b"not a database" * 99


def test_the_archive_reads_without_a_device(ports, rig, home, tmp_path):
    play(rig.journal, 3)
    online = said("log")
    ports.clear()
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        paths.port_file(paths.simulators(), f"socket://127.0.0.1:{closed.getsockname()[1]}").touch()
        status, out, err = pocketdice("log")
    assert (status, out) == (0, online) and "archive only" in err
    assert "no such port" in refusal(["log", "--port", tmp_path / "absent"])


def test_finding_the_device(ports, tmp_path, home):
    for name in "modem", "sim", "usb0", "usb1":
        ports[name] = Rig(Files(tmp_path / name))
    assert "usb0 (rig), usb1 (rig); choose one" in refusal("log")
    paths.port_file(paths.simulators(), "sim").touch()
    ports["usb0"].spoil = lambda data: b""
    with client.connect() as device:
        assert (device.port, device.simulated) == ("usb1", False)
    del ports["usb0"], ports["usb1"]
    with client.connect() as device:
        assert (device.port, device.simulated) == ("sim", True)
    assert not ports["modem"].sent


@pytest.mark.parametrize("cause", ["no Pocket Dice answers", "MicroPython prompt", "cannot open"])
def test_the_simulator_never_stands_in_for_a_board_that_fails(ports, rig, tmp_path, home, cause):
    rig.spoil = lambda data: b""
    if cause != "no Pocket Dice answers":
        ports["usb0"] = cause != "cannot open" and client.serial.serial_for_url(
            "loop://", timeout=0
        )
    ports["sim"] = Rig(Files(tmp_path / "sim"))
    paths.port_file(paths.simulators(), "sim").touch()
    error = refusal("character list")
    assert cause in error and "usb0" in error and "--port sim" in error
    assert not ports["sim"].sent


def test_a_board_that_fails_is_named_beside_one_that_answers(ports, rig, tmp_path):
    ports["usb1"] = Rig(Files(tmp_path / "other"))
    ports["usb1"].spoil = lambda data: b""
    play(rig.journal, 1)
    status, out, err = pocketdice("log")
    assert status == 0 and "#1" in out
    assert "using usb0" in err and "no Pocket Dice answers on usb1" in err


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        ("PermissionError(13, 'Zugriff verweigert', None, 5)", "another program is using it"),
        ("FileNotFoundError(2, 'The system cannot find the file.', None, 2)", "no such port"),
    ],
)
def test_a_port_that_windows_will_not_open(monkeypatch, error, advice):
    def open_url(port, **_):  # as serialwin32.py words it
        raise client.serial.SerialException(f"could not open port {port!r}: {error}")

    monkeypatch.setattr(client.serial, "serial_for_url", open_url)
    assert f"cannot open COM3: {advice}" in refusal("info --port COM3")


def test_a_prompt_is_named():
    assert "MicroPython prompt" in refusal("info --port loop://")


def test_another_protocol_says_what_to_update_and_strands_no_log(rig, monkeypatch):
    play(rig.journal, 2)
    tool = SimpleNamespace(**vars(frames))
    monkeypatch.setattr("pocketdice_host.device.frames", tool)
    tool.PROTOCOL = frames.PROTOCOL - 1
    assert "upgrade pocketdice on this computer" in refusal("log --port usb0")
    tool.PROTOCOL = frames.PROTOCOL + 1
    assert "update it with `pocketdice flash`" in refusal("character list")
    status, out, err = pocketdice("log")
    assert status == 0 and "#2" in out and "update it with `pocketdice flash`" in err


def start(*words, **options):
    command = sys.executable, "-m", "pocketdice_host", *words
    return subprocess.Popen(command, stderr=subprocess.PIPE, **options)


def test_a_reader_that_stops_early_causes_no_traceback():
    archived(roll(seed) for seed in range(3000))
    with start("log", "--offline", stdout=subprocess.PIPE) as log:
        log.stdout.read(1000)
        log.stdout.close()
        assert (log.stderr.read(), log.wait()) == (b"", 141)


def test_an_entry_that_cannot_be_read_causes_no_traceback(home):
    archived([roll()])
    with sqlite3.connect(home / "archive.sqlite") as db:
        db.execute("UPDATE events SET record = zeroblob(20)")
    assert "an entry is damaged" in refusal("log --offline")


def test_a_name_that_is_not_text_matches_nobody():
    archived([roll()])
    assert pocketdice(["log", "--offline", "--character", "Zo\udceb"]) == (
        0,
        "",
        "No rolls match.\n",
    )


def test_info_shows_faults(rig):
    play(rig.journal, 3)
    rig.files.write("c1", b"damaged")
    rig.journal.documents.load("c1")
    rig.commands["info"] = lambda args: {
        "firmware": "9.9",
        "board": "rig",
        "log": rig.journal.status(),
        "rng": {"healthy": False, "failure": "stuck", "failures": 2, "samples": 2048, "ones": 49},
        "battery_mv": 2910,
        "usb": True,
        "display": False,
        "heap": 0,
        "problems": rig.journal.problems,
        "crash": "Traceback:\n  File x\nNameError: \x1b[0m",
    }
    text = said("info")
    for part in "9.9", "#3", "FAILED: stuck", "2.91 V", "NOT ANS", "c1 was damaged", "  File x":
        assert part in text
    assert "2,048 samples tested, 49% of them ones, 2 failures" in text and "\x1b" not in text
    assert json.loads(said("info --json"))["set_aside"][0].startswith("damaged-c1")


def test_the_simulator_serves_every_command_while_it_plays(tmp_path):
    handheld = Handheld(tmp_path / "simulator")
    handheld.press("a a")
    with handheld.serve() as url:
        assert numbers(f"--port {url}") == [1, 2]
        handheld.press("a")
        assert "last roll #3" in said(f"info --port {url}")
        assert all(row["time"] for row in rows(f"--port {url}"))
    assert numbers("--offline") == [1, 2, 3]
