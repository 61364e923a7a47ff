"""What the archive works out from entries: which still count, and what each one changed."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from pocketdice.entry import BLOW, CLOCK, COUNTERS, REMOVAL, SHEET, UNDO, Span
from pocketdice.rules import d8
from pocketdice_host.log import tables
from pocketdice_host.log.archive import Archive
from pocketdice_host.log.story import ROLLS, Filter, Story
from tests.support.campaign import archived, entry, events, fixed, person, scored, story, undo
from tests.support.command_line import said
from tests.support.entries import note
from tests.support.skirmish import skirmish

FORMAT_1 = Path(__file__).parents[1] / "fixtures/format-1/archive.sql"
WOLF = person(7, "Wolf")


def change(*counters, kind=COUNTERS, who=WOLF, **fields):
    return entry(kind, d8, who=who, counters=list(counters), **fields)


def roll(who=WOLF, **fields):
    return scored(d8, [[1]], {"rating": 1}, who=who, **fields)


def test_an_undo_takes_back_its_span_but_no_sheet_within_it():
    found = events(
        change(1),
        change(2),
        change(2, kind=SHEET),
        change(3),
        change(1, kind=UNDO, undoes=Span(0, 2, 4)),
        change(1, kind=UNDO, undoes=Span(9, 1, 1)),  # of what a full log never stored
    )
    assert [one.stands for one in found] == [True, False, True, False, False, False]
    assert [one.before[0] for one in found] == [0, 1, 2, 2, 3, 1]


def test_a_roll_stands_as_its_newest_version_that_is_not_undone():
    first, *_, second, _ = events(
        roll(),
        fixed(1, d8, [[1]], {"rating": 1}, who=WOLF, what="stands", counters=[0, 1]),
        fixed(1, d8, [[1]], {"rating": 1}, who=WOLF, counters=[0, 2]),
        undo(1, 2, d8, who=WOLF, counters=[0, 1]),
        roll(),
        undo(2, 0, d8, who=WOLF),
    )
    assert (first.final.entry.what, len(first.fixes), first.stands) == ("stands", 2, True)
    assert list(map(str, first.changes)) == ["Resolve 0 to 1"] and not second.stands


def test_the_replay_goes_on_from_one_pull_to_the_next():
    archived([change(0, 3, full=[9])])
    archived([change(4, 3, kind=BLOW)])
    with story() as told:
        (last,) = told.events(Filter(last=1))
    assert list(map(str, last.changes)) == ["Health 9 to 5"]


def test_where_a_character_stood_at_an_event():
    found = events(roll(), change(2, 3), roll(), change(0, 0, kind=REMOVAL))
    with story() as told:
        wolf = next(told.events()).who
        stood = [told.state(wolf, WOLF, event).counters[:2] for event in found]
    assert stood == [[0, 0], [2, 3], [2, 3], [2, 3]]


def test_the_latest_change_of_the_gms_mark_holds_on_every_device():
    def marked(device, gm, heard):
        archived([change(0, kind=SHEET, who=WOLF._replace(gm=gm))], device, heard)
        with story() as told:
            return {event.who.gm for event in told.events()}

    assert marked("a", True, 1) == marked("b", False, 2) == marked("b", True, 3) == {True}
    assert marked("b", False, 4) == {False}


def test_what_watch_heard_keeps_its_order_whatever_the_clocks_say():
    for device, ahead in ("a", 50), ("b", 0):
        archived([entry(CLOCK, amount=1000 + ahead)], device)
    for heard, device in enumerate("abab", 1001):
        archived([roll()], device, heard)
    archived([roll()], "b")  # while it was unplugged
    with story() as told:
        assert "".join(event.device for event in told.events()) == "ababb"


def test_an_exact_name_picks_one_of_two_that_look_alike():
    archived([roll(person(1, "Zoë")), roll(person(2, "Zoe"))])
    with story() as told:
        for typed, wanted in ("Zoe", "Zoe"), ("Zoe\u0308", "Zoë"), ("zoe", "Zoë Zoe"):
            found = [one.entry.who.name for one in told.events(Filter(character=typed))]
            assert found == wanted.split()


def test_the_databases_work_grows_no_faster_than_the_log(tmp_path, monkeypatch):
    def work(fights):
        ticks = []

        def connect(*args, **options):
            db = real_connect(*args, **options)
            db.set_progress_handler(lambda: ticks.append(1), 100)  # of its virtual machine's steps
            return db

        monkeypatch.setenv("POCKETDICE_HOME", str(tmp_path / str(fights)))
        monkeypatch.setattr(sqlite3, "connect", connect)
        for game in range(fights):
            archived(note(each, game=game + 1) for each in skirmish())
        said("log --offline --md")
        return len(ticks)

    real_connect = sqlite3.connect
    assert work(80) < 11 * work(8)


def test_simultaneous_first_runs_wait_for_each_other(tmp_path):
    together = threading.Barrier(6)

    def first_run(path):
        together.wait()
        with Archive(path) as archive:
            return archive.count()

    with ThreadPoolExecutor(6) as threads:
        for attempt in range(10):
            assert list(threads.map(first_run, [tmp_path / f"{attempt}.sqlite"] * 6)) == [0] * 6


def test_an_old_archive_is_upgraded_and_loses_its_doubles(tmp_path):
    path = tmp_path / "archive.sqlite"
    with closing(sqlite3.connect(path)) as db:
        db.executescript(FORMAT_1.read_text())
        db.executescript(
            """INSERT INTO logs SELECT 2, id, 'copy', 0, x'', 3, 0 FROM logs;
            INSERT INTO entries SELECT NULL, 2, number, step, kind, target, game, boot, seconds,
                system, who, record FROM entries WHERE number <= 3"""
        )
    with Archive(path) as archive:
        assert archive.db.execute("PRAGMA user_version").fetchone() == (tables.VERSION,)
        rolls = [(one.entry.number, one.undone) for one in Story(archive).events(test=ROLLS)]
    assert rolls == [(number, number == 2) for number in range(1, 11)]
