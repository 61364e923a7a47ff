"""Files that earlier versions wrote must stay readable. Add a folder for a new format; never
edit one. A failure here means that an input, a default, a word or a system changed its place.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from pocketdice.entry import BLOW, CLOCK, FIX, ROLL, SHEET, UNDO, Span
from pocketdice.game.ledger import Ledger
from pocketdice.store import reading
from pocketdice.store.files import Files
from pocketdice_host.hub.gm_screen import GmScreen
from pocketdice_host.hub.table import Table
from pocketdice_host.log import old_entries
from pocketdice_host.log.archive import Archive
from pocketdice_host.log.story import Filter
from pocketdice_host.paths import archive_path
from tests.support.campaign import story
from tests.support.command_line import pocketdice, said
from tests.support.entries import open_journal, play, stored
from tests.support.wire import Plugged, Rig, sockets

FORMATS = sorted((Path(__file__).parents[1] / "fixtures").glob("format-*"))
SAVED = {  # everyone's counters, and the settings
    "format-1": ({4: [2, 4]}, {"example": "Zoë"}),
    "format-2": (
        {1: [3, 0, 0, 0, 0, 0, 0, 1], 2: [2, 3], 203: [4, 0, 1, 0, 0, 0, 0, 0]},
        {"brightness": 4},
    ),
}
every_format = pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)


def expected(folder):
    return [json.loads(line) for line in (folder / "entries.jsonl").read_text().splitlines()]


def check(entries, wanted):
    """`wanted` names the fields as the version that wrote them did."""
    for entry, want in zip(entries, wanted, strict=True):
        other = entry.target if entry.target.id else entry.dealer
        found = {name: getattr(entry, name, None) for name in want}
        found |= {"character": entry.who.id, "who": entry.who.name, "gm": entry.who.gm}
        found |= {"against": other.id, "against_name": other.name, "against_gm": other.gm}
        found |= {"full": list(entry.full), "order": list(entry.order), "target": entry.roll}
        # A system may have gained counters and inputs since.
        found["tracks"] = entry.counters and entry.counters[: len(want["tracks"])]
        if entry.kind == CLOCK:
            found |= {"target": entry.amount, "amount": 0}
        if entry.kind <= FIX:
            found["system"] = entry.system.KEY
            found["setup"] = {name: entry.setup[name] for name in want["setup"]}
        else:
            found["system"] = None
        if entry.undoes:  # what it takes back is said in another way now
            want = {name: want[name] for name in ("number", "step", "who", "tracks", "target")}
        assert found.items() >= {name: want[name] for name in want if name != "undoes"}.items()


def old_archive(folder, home):
    home.mkdir(exist_ok=True)
    with closing(sqlite3.connect(home / "archive.sqlite")) as db:
        db.executescript((folder / "archive.sql").read_text())
        return db.execute("SELECT record FROM entries ORDER BY arrival").fetchall()


@every_format
def test_a_devices_files(folder, tmp_path):
    journal = open_journal(Files(shutil.copytree(folder / "data", tmp_path / "data")))
    check(stored(journal), expected(folder))
    counters, settings = SAVED[folder.name]
    assert Ledger(journal).counters == counters
    assert settings.items() <= journal.documents.load("settings").items()
    assert play(journal, 20)[0].number == expected(folder)[-1]["number"] + 1
    assert not journal.problems


@every_format
def test_an_archive(folder, home, tmp_path):
    records = old_archive(folder, home)
    with story() as told:
        events = list(told.events())
        for typed, who in ("ser-alric", "Ser Alric"), ("ZOË", "Zoë"):
            assert {one.entry.who.name for one in told.events(Filter(character=typed))} == {who}
    check([one.entry for one in events], [e for e in expected(folder) if e["kind"] != CLOCK])
    pulled = expected(folder)[-1]  # the clock was set then
    assert [one.time for one in events] == [
        1_800_000_000 - pulled["seconds"] + one.entry.seconds for one in events
    ]
    with Archive() as archive:
        assert archive.db.execute("SELECT record FROM entries ORDER BY 1").fetchall() == sorted(
            records
        )
    for options in "--all", "--all --csv", "--all --json", "--md --reveal":
        assert "Ser Alric" in said(f"log --offline {options}")
    assert not pocketdice(["report", "--offline", "-o", tmp_path / "report.html"])[0]


@pytest.mark.parametrize("source", ["device", "archive"])
def test_format_3_tells_the_same_evening(source, home, tmp_path, monkeypatch):
    """`rows.jsonl` is part of what that release exported."""
    folder = FORMATS[0].with_name("played") / "format-3"
    wanted = list(map(json.loads, (folder / "rows.jsonl").read_text("utf-8").splitlines()))
    if source == "archive":
        old_archive(folder, home)
    else:
        rig = sockets(monkeypatch)["usb0"] = Rig(
            Files(shutil.copytree(folder / "data", tmp_path / "d"))
        )
        ledger = Ledger(rig.journal)
        assert ledger.scene.order == [2, 1, 101, 103, 203, 201]
        assert ledger.waiting and (ledger.waiting.roll, ledger.waiting.amount) == (22, 4)
        said("log")
    rows = map(json.loads, said("log --all --json --offline --device 612d2d2d").splitlines())
    for row, want in zip(rows, wanted, strict=True):
        assert row.items() >= want.items()


def test_format_2_says_what_stands(home):
    old_archive(FORMATS[1], home)
    with story() as told:
        events = list(told.events())
    blows = [(e.entry.roll, e.entry.amount) for e in events if e.entry.kind == BLOW and e.stands]
    assert blows == [(0, 3), (5, 7), (7, 3)]
    rolls = {e.entry.number: e for e in events if e.entry.kind == ROLL}
    assert [number for number in rolls if rolls[number].undone] == [6]
    assert [version.entry.total for version in rolls[5].versions] == [9, 14]
    assert list(map(str, rolls[5].effects[0].changes)) == ["Health 9 to 5", "Injuries 0 to 1"]
    undos = [e.entry.undoes for e in events if e.entry.kind == UNDO]
    assert undos == [Span(5, 2, 2), Span(6, 1, 1), Span(6, 0, 0)]


@pytest.mark.parametrize(("version", "people"), [(1, 2), (2, 1)])
def test_a_new_name_under_one_id_is_a_renaming_only_where_removals_were_logged(
    version, people, home
):
    rows = old_archive(FORMATS[version - 1], home)
    entries = [reading.decode(data) for (data,) in rows]
    first, second, *_ = (entry for entry in entries if entry.who.name == "Ser Alric")
    second.who = second.who._replace(name="Ser Osric", person=1)
    old_entries.upgrade([first, second])
    assert len({first.who.person, second.who.person}) == people


def test_a_log_is_pulled_before_its_firmware_is_updated_and_goes_on_after(tmp_path, monkeypatch):
    ports = sockets(monkeypatch)
    files = shutil.copytree(FORMATS[1] / "data", tmp_path / "data")
    ports["usb0"] = Rig(Files(files))  # with no app, it logs no sheets
    before = said("log --json")
    ports["usb0"] = device = Plugged(files)
    device.handheld.wait(5000)
    assert said("log --json") == before and len(before.splitlines()) == 7
    with story() as told:
        sheets = [event.who.name for event in told.events() if event.entry.kind == SHEET]
        assert sheets == ["Ser Alric", "Zoë", "Orc"] and len(told.devices) == 1
    table = Table(GmScreen(reveal=True))
    table.plugged = dict.fromkeys(told.devices.values(), True)
    assert {member.name: str(member.counters[0]) for member in table.view().party} == {
        "Ser Alric": "Health 5 of 8",
        "Zoë": "Health 7 of 9",
        "Orc 1": "Health 9 of 9",
        "Orc 2": "Health 5 of 9",
    }


def test_a_roll_whose_fix_changed_its_counters_is_exported_with_their_limits():
    with closing(sqlite3.connect(archive_path())) as db:
        db.executescript((FORMATS[1] / "archive.sql").read_text())
    rolls = map(json.loads, said("log --offline --json").splitlines())
    assert [roll["full"] for roll in rolls if roll["number"] == 5] == [
        {"damage": 8, "influence": 6}
    ]
