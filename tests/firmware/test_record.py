import json
import random
import shutil
import subprocess
import sys
from binascii import crc32
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pocketdice import entry as kinds
from pocketdice.entry import FIX, NOBODY, ROLL, SCENE, WAITING, Entry, Span, Who, person_named
from pocketdice.rules import SYSTEMS, plain
from pocketdice.store import reading, record
from pocketdice.store.files import Files
from tests.support.entries import fields, open_journal, roll, someone, stored

FIXTURES = Path(__file__).parents[1] / "fixtures"
NUMBERS = st.integers(0, 2**32 - 1)
FROM_ONE = st.integers(1, 2**32 - 1)
WHATS = st.text(max_size=40) | st.builds(
    "{}{}{}".format,
    st.sampled_from(["Fighting", "Might", "fighting", ""]),
    st.sampled_from([": ", ":", ""]),
    st.sampled_from(["Long Blades", "Épées", "Will: x", ""]),
)


@st.composite
def people(draw):
    name = draw(st.text(max_size=20))
    person = draw(st.just(person_named(name)) | st.integers(1, 2**30))
    return Who(draw(st.integers(1, 3299)), name, draw(st.booleans()), person)


@st.composite
def entries(draw, kind):
    entry = Entry(kind)
    entry.game, entry.boot = draw(FROM_ONE), draw(FROM_ONE)
    entry.number = draw(FROM_ONE if kind == ROLL else NUMBERS)
    for name in "step", "seconds", "roll", "counter", "amount", "scene", "round":
        setattr(entry, name, draw(st.just(0) | NUMBERS))
    for name in "away", "together", "initiative", "waits":
        setattr(entry, name, draw(st.booleans()))
    entry.who, entry.what = draw(st.just(NOBODY) | people()), draw(WHATS)
    values = st.lists(st.integers(-(10**6), 10**6), min_size=1, max_size=9)
    entry.counters = draw(st.none() | values)
    entry.full = draw(st.lists(st.integers(0, 99), max_size=9)) if entry.counters else []
    entry.system_number = draw(st.integers(0 if kind <= FIX else -1, len(list(SYSTEMS)) - 1))
    if kind <= FIX:
        system = entry.system
        entry.setup = {
            one.name: draw(st.sampled_from([one.usual, None]) | st.integers(one.low, one.high))
            for one in system.INPUTS
        }
        faces = st.lists(
            st.integers(*draw(st.sampled_from([(-1, 1), (0, 9), (0, 255)]))), max_size=30
        )
        entry.throws = [draw(faces) for _ in range(system.GROUPS)]
        entry.total = draw(st.integers(-9999, 99999))
        entry.success = draw(st.sampled_from([None, False, True]))
        entry.changed = draw(st.integers(-1, 2 ** len(system.INPUTS) - 1))
        entry.target = draw(st.just(NOBODY) | people())
        entry.answer = draw(WHATS) if entry.target.id else ""
    else:
        entry.dealer = draw(st.just(NOBODY) | people())
        entry.undoes = draw(st.none() | st.builds(Span, *[st.just(0) | NUMBERS] * 3))
    if kind == SCENE:
        entry.order = draw(st.lists(st.integers(1, 3299), max_size=40))
        entry.acted, entry.rolled = draw(st.integers(0, 40)), draw(st.integers(0, 99))
    return entry


@pytest.mark.parametrize("kind", [n for name, n in vars(kinds).items() if type(n) is int])
@settings(max_examples=30)
@given(st.data(), st.binary(max_size=8))
def test_an_entry_comes_back_unchanged(kind, drawn, before):
    entry = drawn.draw(entries(kind))
    data = record.encode(entry)
    assert reading.start(before + data, len(before + data)) == len(before)
    assert fields(reading.decode(data)) == fields(entry)
    assert reading.decode(data).format == 3


def test_those_checks_cover_every_field():
    names = {name for name in [*vars(Entry), *Entry.__annotations__] if name[0] != "_"}
    assert names - {"saved", "format", "system"} == fields(Entry(ROLL)).keys() - {"kind"}


def as_once_named(entry):
    """An entry under the names that the fixtures' lists use."""
    other = entry.target if entry.kind <= FIX else entry.dealer
    found = fields(entry) | {"tracks": entry.counters, "gm": entry.who.gm}
    found |= {"character": entry.who.id, "who": entry.who.name}
    found |= {"against": other.id, "against_name": other.name, "against_gm": other.gm}
    found |= {"system": entry.system.KEY if entry.kind <= FIX else None, "target": entry.roll}
    if entry.kind == kinds.CLOCK:
        found |= {"target": entry.amount, "amount": 0}
    counted = entry.undoes and not entry.undoes.number
    return found | {"undoes": entry.undoes.last if counted else 0}


@pytest.mark.parametrize("version", [1, 2])
def test_records_of_earlier_formats_are_read_whole(version, tmp_path):
    folder = FIXTURES / f"format-{version}"
    journal = open_journal(Files(shutil.copytree(folder / "data", tmp_path / "data")))
    lines = (folder / "entries.jsonl").read_text("utf-8").splitlines()
    for entry, wanted in zip(stored(journal), map(json.loads, lines), strict=True):
        found = as_once_named(entry)
        if wanted["setup"]:  # a system may have gained inputs since
            found["setup"] = {name: entry.setup[name] for name in wanted["setup"]}
        assert {name: found[name] for name in wanted} == wanted
        assert entry.format == version
    assert not journal.problems


def test_the_longest_entry_fits():
    entry = roll(1, plain, {"count": 100, "sides": 100}, what="🎲" * 40, answer="🎲" * 40)
    entry.who = entry.target = someone(3299, "🎲" * 20)._replace(person=2**30)
    entry.throws = [[100] * 100]
    data = record.encode(entry)
    assert len(data) < record.LONGEST * 0.75
    assert reading.start(data, len(data)) == 0
    assert fields(reading.decode(data)) == fields(entry)


def test_a_scene_and_negative_faces_come_back_on_both_interpreters(micropython):
    root = Path(__file__).parents[2]
    script = f"""
import sys
sys.path[:0] = [{str(root / "firmware")!r}, {str(root / "tests/support")!r}]
from entries import *
from pocketdice.entry import BLOW, SCENE, UNDO, Span
from pocketdice.store import reading, record
fight = dict(scene=3, round=10, who=someone(2, "Mira"))
foe = someone(204, "Zoë 2", True)
for entry in (
    roll(throws=[[-1, 0, 1, -1]] * 3, total=-1, initiative=True, target=foe, **fight),
    note(BLOW, roll=7, amount=12, counters=[0, -2, 0], full=[9, 0], dealer=foe, **fight),
    note(UNDO, undoes=Span(7, 1, 2), counters=[0], **fight),
    note(SCENE, scene=1, order=list(range(100, 140)), acted=2, what="Fight"),
):
    data = record.encode(entry)
    assert fields(reading.decode(data)) == fields(entry)
    print(data.hex())
"""
    printed = [subprocess.check_output([p, "-c", script]) for p in (micropython, sys.executable)]
    assert printed[0] == printed[1] and len(printed[0].split()) == 4


def test_every_flipped_bit_is_noticed():
    data = record.encode(roll())
    for bit in range(8 * len(data)):
        spoilt = (int.from_bytes(data) ^ 1 << bit).to_bytes(len(data))
        assert reading.start(spoilt, len(data)) == -1


@pytest.mark.parametrize("byte", [0, 0xFF])
def test_blank_flash_is_no_record(byte):
    assert {reading.start(bytes([byte]) * 2000, end) for end in range(1, 2001)} == {-1}


def test_fuzzed_records_decode_or_raise_value_error():
    chance = random.Random(1)
    outcomes = set()
    for seed in range(20_000):
        body = bytearray(record.encode(roll(seed % 7, counters=[1, 0, -2]))[:-5])
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(body))
            body[at : at + chance.randint(0, 3)] = chance.randbytes(chance.randint(0, 3))
        data = bytes(body) + crc32(body).to_bytes(4, "little") + bytes([len(body) + 4])
        try:
            outcomes.add(reading.decode(data).kind <= WAITING)
        except ValueError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}
