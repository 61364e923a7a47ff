import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from pocketdice.entry import CLOCK, COUNTERS, GAME, ROLL, UNDO, Who
from pocketdice.store import record, segments
from pocketdice.store.files import Files
from pocketdice.store.header import SIZE as HEADER
from pocketdice.store.journal import FULL, LOW, ROOMY, TAIL
from pocketdice_host.boards.boardfile import load
from pocketdice_host.build.bundle import build
from tests.support.entries import fields, note, open_journal, play, roll, stored
from tests.support.littlefs import BLOCK, LittleFiles

ROOT = Path(__file__).parents[2]
SMALL = segments.RESERVE // BLOCK + 48  # blocks: a few segments besides the reserve


def numbers(journal):
    return [entry.number for entry in stored(journal) if entry.kind == ROLL]


def fill_up(journal):
    while journal.level != FULL:
        play(journal, 1)


def pull_all(journal):
    journal.mark_pulled(journal.end())
    journal.flush()


def test_entries_are_stamped_and_outlive_power_off(tmp_path):
    journal = open_journal(Files(tmp_path))
    entries = [roll(1), note(GAME), note(COUNTERS, counters=[0, 2]), roll(2)]
    for entry in entries:
        journal.add(entry)
    assert stored(journal) == entries
    journal.flush()
    journal = open_journal(Files(tmp_path))
    entries += play(journal, 900)
    assert [fields(entry) for entry in stored(journal)] == [fields(entry) for entry in entries]
    stamps = [(entry.number, entry.step, entry.game, entry.boot) for entry in entries[:5]]
    assert stamps == [(1, 0, 1, 1), (1, 1, 2, 1), (1, 2, 2, 1), (2, 0, 2, 1), (3, 0, 2, 2)]
    assert not journal.problems


def test_a_device_that_rolls_nothing_writes_nothing():
    files = LittleFiles()
    before = files.flash.operations
    journal = open_journal(files)
    journal.set_clock(1_800_000_000)
    journal.states.restore("setup")
    journal.flush()
    assert (files.flash.operations, journal.status()["id"]) == (before, None)


def test_the_clock_is_logged_once_unless_it_jumps(tmp_path):
    journal = open_journal(Files(tmp_path), seconds=lambda: 7)
    for now in 1_800_000_000, 1_800_000_002, 1_800_009_000:
        journal.set_clock(now)
        play(journal, 2)
    clocks = [(e.number, e.seconds, e.amount) for e in stored(journal) if e.kind == CLOCK]
    assert clocks == [(1, 7, 1_800_000_000), (4, 7, 1_800_009_000)]


def test_a_roll_is_stored_first_and_with_one_call():
    files = LittleFiles()
    journal = open_journal(files)
    play(journal, 1)
    for count in range(2, 500):
        journal.states.save("setup", lambda: 1)
        journal.add(entry := roll(count))
        calls = files.os.calls
        journal.step(), journal.step()
        if len(journal.tail) + HEADER <= 512:
            assert files.os.calls == calls + 1
        assert files.read(TAIL).endswith(record.encode(entry))
        journal.flush()


@pytest.mark.parametrize("seed", range(4))
def test_rolls_may_interrupt_any_deferred_work(seed):
    chance = random.Random(seed)
    files = LittleFiles()
    journal = open_journal(files)
    for count in range(1, 1301):
        journal.add(roll(count))
        journal.states.keep("count", lambda: journal.number)
        for _ in range(chance.choice([[0, 1, 2, 5], [1], [0], [2, 3]][seed])):
            journal.step()
    journal.flush()
    journal = open_journal(files.reboot())
    value, entries = journal.states.restore("count")
    assert value + len(entries) == 1300
    assert (numbers(journal), journal.problems) == (list(range(1, 1301)), [])


def test_a_bug_in_one_entry_or_state_stops_nothing_else(tmp_path):
    journal = open_journal(Files(tmp_path))
    journal.add(roll(total="many"))
    journal.states.save("setup", lambda: 1 // 0)
    for error in TypeError, TypeError, TypeError, ZeroDivisionError:  # an entry gets three tries
        with pytest.raises(error):
            journal.flush()
    play(journal, 30)
    assert numbers(journal) == list(range(2, 32))


def test_history_is_steady_while_rolls_are_added(tmp_path):
    journal = open_journal(Files(tmp_path))
    play(journal, 500)
    seen = []
    for entry in journal.newest():
        seen += [entry.number] if entry else []
        play(journal, 1)
    assert seen == list(range(500, 0, -1))


def test_twenty_thousand_rolls_fit_within_the_erase_budget():
    files = LittleFiles()
    files.occupy("firmware", 216 * 1024)
    for character in range(16):
        files.write(f"c{character}", bytes(3000))
    journal = open_journal(files)
    setup = [0, 3, "Fighting: Long Blades", dict.fromkeys(["test", "bonus", "vs", "armor"], 12)]
    counters = [[character, 10, 2, 1, 0, 0, 3, 1, 0] for character in range(16)]
    erases = files.flash.erases
    for count in range(20_000):
        journal.states.save("setup", lambda: setup)
        journal.flush()
        entry = roll(count, counters=counters[0][1:] if count % 2 else None)
        journal.add(entry)
        journal.states.keep("setup", lambda: setup)
        journal.states.keep("tracks", lambda: counters)
        journal.flush()
        assert entry.saved
    assert (files.flash.erases - erases) / 20_000 <= 0.35
    assert files.free() >= segments.RESERVE

    files = files.reboot()
    journal = open_journal(files)
    journal.states.restore("tracks"), journal.states.restore("setup")
    assert files.os.calls == 4
    assert numbers(journal) == list(range(1, 20_001))


def test_the_reserve_holds_an_update():
    assert sum(map(len, build(load("pico-ssd1306")).values())) + 8 * BLOCK < segments.RESERVE


def test_a_full_log_warns_first_and_drops_nothing_by_itself():
    files = LittleFiles(blocks=SMALL + 22)
    journal = open_journal(files)
    levels = []
    while journal.level != FULL:
        assert play(journal, 1)[0].saved
        levels.append(journal.level)
    assert levels == sorted(levels) and levels[0] == ROOMY and levels.count(LOW) > 2000
    assert not any(entry.saved for entry in play(journal, 30))
    journal.add(note(GAME))
    journal.states.keep("tracks", lambda: "hurt")
    journal.flush()

    journal = open_journal(files.reboot())
    journal.flush()
    assert (journal.level, journal.game, journal.states.restore("tracks")) == (
        FULL,
        2,
        ("hurt", []),
    )
    assert numbers(journal) == list(range(1, len(levels) + 1))

    journal.drop_oldest()
    (entry,) = play(journal, 1)
    assert entry.saved and entry.number == len(levels) + 31
    assert 350 < numbers(journal)[0] < 500


def test_a_full_log_still_takes_an_entry_that_must_be_stored():
    files = LittleFiles(blocks=SMALL)
    journal = open_journal(files)
    fill_up(journal)
    last = journal.number
    for number in range(last, last - 40, -1):  # more than the tail holds
        journal.add(entry := note(UNDO, roll=number), always=True)
        journal.flush()
        assert entry.saved and journal.level == FULL
    undone = [entry.roll for entry in stored(open_journal(files.reboot())) if entry.kind == UNDO]
    assert undone == list(range(last, last - 40, -1))


@pytest.mark.parametrize("waiting", [0, 39])
def test_entries_added_in_one_go_are_stored_in_one_write(tmp_path, waiting):
    journal = open_journal(Files(tmp_path))
    for _ in range(waiting):
        journal.add(roll())
    journal.step()
    for character in range(70):
        journal.add(
            note(COUNTERS, who=Who(character, "", False, 1), counters=[0, 1], what="End of fight")
        )
    counts = set()
    while journal.step():
        counts.add(len(stored(open_journal(Files(tmp_path)))))
    assert counts == {0, waiting + 70}


def test_space_comes_from_pulled_rolls_only_when_needed():
    files = LittleFiles(blocks=SMALL)
    journal = open_journal(files)
    play(journal, 1000)
    pull_all(journal)
    play(journal, 500)
    assert numbers(journal)[0] == 1
    fill_up(journal)
    kept = numbers(journal)
    assert 1 < kept[0] <= 1001 and kept == list(range(kept[0], journal.number + 1))
    assert files.free() >= segments.RESERVE
    pull_all(journal)
    assert play(journal, 1)[0].saved


def test_pulled_segments_that_an_update_removed_are_not_missed():
    files = LittleFiles(blocks=SMALL)
    journal = open_journal(files)
    play(journal, 1000)
    pull_all(journal)
    files.remove("rolls/0")
    journal = open_journal(files.reboot())
    fill_up(journal)
    kept = numbers(journal)
    assert kept == list(range(kept[0], journal.number + 1)) and kept[0] <= 1001
    assert not journal.problems


def test_room_made_while_switched_off_is_found():
    files = LittleFiles(blocks=SMALL + 20)
    files.occupy("ballast", 80_000)
    fill_up(open_journal(files))
    files.volume.remove("/ballast")
    journal = open_journal(files.reboot())
    journal.flush()
    assert play(journal, 1)[0].saved


@pytest.mark.parametrize("before", [0, 30])
def test_a_full_file_system_loses_no_saved_roll(before):
    files = LittleFiles(blocks=SMALL)
    journal = open_journal(files)
    rolls = play(journal, before)
    files.fill()
    for _ in range(40):
        journal.states.save("setup", lambda: "x" * 600)
        rolls += play(journal, 1)
    assert journal.level == FULL and not rolls[-1].saved
    assert journal.problems == ["cannot write to storage (error 28)"]
    assert numbers(open_journal(files.reboot())) == [e.number for e in rolls if e.saved]

    files.volume.remove("/filler0")
    rolls += play(journal, 30)
    assert rolls[-1].saved
    assert numbers(open_journal(files.reboot())) == [e.number for e in rolls if e.saved]


def test_a_full_file_system_is_relieved_by_pulled_rolls():
    files = LittleFiles(blocks=SMALL)
    journal = open_journal(files)
    play(journal, 1000)
    pull_all(journal)
    files.fill()
    assert all(entry.saved for entry in play(journal, 100))
    assert numbers(open_journal(files.reboot()))[-100:] == list(range(1001, 1101))


@pytest.mark.parametrize("seed", range(24))
def test_damage_costs_only_the_records_it_touches(tmp_path, seed):
    chance = random.Random(seed)
    journal = open_journal(Files(tmp_path))
    rolls = play(journal, 500)
    while len(journal.tail) < 100:
        rolls += play(journal, 1)
    path = tmp_path / ["rolls/0", "rolls/1", TAIL][seed % 3]
    data = bytearray(path.read_bytes())
    at = chance.randrange(HEADER, len(data))
    for index in range(at, min(len(data), at + chance.choice([1, 1, 30, 3000]))):
        data[index] ^= chance.randint(1, 255)
    touched = [e for e in rolls if record.encode(e) in path.read_bytes()]
    touched = [e for e in touched if record.encode(e) not in data]
    path.write_bytes(data)

    journal = open_journal(Files(tmp_path))
    assert numbers(journal) == [entry.number for entry in rolls if entry not in touched]
    assert touched and journal.problems == ["some bytes of the log are damaged"]
    assert play(journal, 1)[0].number == len(rolls) + 1


def flip(path, at):
    data = bytearray(path.read_bytes())
    data[at] ^= 0x10
    path.write_bytes(data)


@pytest.mark.parametrize("count", [3, 500])
@pytest.mark.parametrize("at", range(0, HEADER, 5))
def test_a_damaged_header_loses_nothing(tmp_path, count, at):
    before = open_journal(Files(tmp_path))
    play(before, count)
    flip(tmp_path / TAIL, at)
    journal = open_journal(Files(tmp_path), token=b"another!")
    assert journal.problems and list(tmp_path.glob("damaged-log-tail*"))
    (entry, *_) = play(journal, 30)
    assert entry.number > count and entry.boot > 1
    journal = open_journal(Files(tmp_path))
    assert numbers(journal) == [*range(1, count + 1), *range(entry.number, entry.number + 30)]
    assert (journal.id, journal.problems) == (before.id, [])


def test_a_header_damaged_in_mid_move_doubles_nothing(tmp_path):
    journal = open_journal(Files(tmp_path))
    while not (tmp_path / "rolls/0").exists():
        if not journal.step():
            journal.add(roll())
    flip(tmp_path / TAIL, 3)
    assert numbers(open_journal(Files(tmp_path))) == list(range(1, journal.number + 1))


@pytest.mark.parametrize("count", [3, 500])
@pytest.mark.parametrize("size", [None, 0, 20, HEADER, HEADER + 50])
def test_numbers_never_repeat_after_the_tail_is_lost(tmp_path, count, size):
    journal = open_journal(Files(tmp_path))
    play(journal, count)
    while len(journal.tail) < 100:
        play(journal, 1)
    last, end = journal.number, journal.shelved + len(journal.tail)
    (tmp_path / TAIL).unlink() if size is None else os.truncate(tmp_path / TAIL, size)
    journal = open_journal(Files(tmp_path))
    assert journal.problems and journal.shelved + len(journal.tail) >= end
    assert play(journal, 1)[0].number > last


def test_a_damaged_state_is_set_aside_and_the_tail_replayed(tmp_path):
    journal = open_journal(Files(tmp_path))
    play(journal, 2)
    journal.states.save("tracks", lambda: [1])
    journal.flush()
    flip(tmp_path / "tracks/state", -2)
    journal = open_journal(Files(tmp_path))
    value, entries = journal.states.restore("tracks")
    assert (value, len(entries)) == (None, 2)
    assert "tracks/state was damaged" in journal.problems[0]


def test_micropython_writes_the_same_bytes(micropython, tmp_path):
    script = f"""
import sys
sys.path[:0] = [{str(ROOT / "firmware")!r}, {str(ROOT / "tests/support")!r}]
from entries import *
from pocketdice.store import record
from pocketdice.store.files import Files
journal = open_journal(Files(sys.argv[1]))
journal.set_clock(1800000000)
sample(journal)
for count in range(450):
    journal.states.keep("tracks", lambda: [[1, 2]])
    play(journal, 1)
journal = open_journal(Files(sys.argv[1]))
assert journal.states.restore("tracks")[0] == [[1, 2]]
for entry in journal.newest():
    if entry:
        print(entry.who.name, entry.what, entry.counters, record.encode(entry).hex())
"""
    (tmp_path / "script.py").write_text(script)
    printed = [
        subprocess.check_output([python, tmp_path / "script.py", tmp_path / name])
        for name, python in [("device", micropython), ("desktop", sys.executable)]
    ]
    assert printed[0] == printed[1] and printed[0].count(b"\n") > 450
    for name in TAIL, "rolls/0", "rolls/1", "tracks/state":
        assert Files(tmp_path / "device").read(name) == Files(tmp_path / "desktop").read(name)
