import json
import shutil
import time
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from pocketdice.entry import NOBODY, person_named
from pocketdice.game import cast
from pocketdice.link import frames
from pocketdice.rules import d8, d8_conflict, sifrp
from pocketdice.store import record
from pocketdice_host import client
from pocketdice_host.backup import file
from pocketdice_host.backup.campaign import Campaign, OnDevice
from pocketdice_host.log import copies
from pocketdice_host.log.archive import Archive, Log
from pocketdice_host.sim.noise import SeededNoise
from tests.support.campaign import story, undo
from tests.support.command_line import pocketdice, refusal, said
from tests.support.entries import play, roll
from tests.support.player import character
from tests.support.wire import Plugged, PluggedChip, sockets


def member(rules, name, counters=(), stats=(), away=False, person=None, **parts):
    system = rules.SYSTEM
    return {
        "sheet": character(rules, name, stats, **parts),
        "tracks": [*counters, *[0] * (len(system.COUNTERS) - len(counters))],
        "person": person or person_named(name),
        "away": away,
    }


STORED = Path(__file__).parents[1] / "fixtures/backups"
PARTY = [
    member(sifrp, "Zoë", [5, 0, 1], {"Endurance": 4}),
    member(sifrp, "Zoe", away=True, person=person_named("Her first name")),
    member(d8, "Wolf", [1, 2], gm=True),
]
OURS = Campaign(3, {"brightness": 5, "sleep": 0, "uncapped": 1}, PARTY)
THEIRS = Campaign(
    7,
    {"tumble": 1},
    [
        member(sifrp, "Wolf"),
        member(sifrp, "Zoe", stats={"Will": 5}),
        member(sifrp, "Zoë", stats={"Endurance": 4}),
    ],
)


class World:
    """Devices and computers by name, one of each in use."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.monkeypatch, self.ports = folder, monkeypatch, sockets(monkeypatch)
        self.seeds = iter(range(1, 999))

    def plug(self, name, campaign=None, rolls=0):
        """Switch a device on, which is a power cut if it was on already."""
        self.device = self.ports["usb0"] = Plugged(
            self.folder / name, SeededNoise(next(self.seeds))
        )
        if campaign:
            with client.connect() as device:
                OnDevice(device).replace(campaign)
        play(self.device.handheld.app.journal, rolls, who=NOBODY, what="")

    def computer(self, name):
        self.monkeypatch.setenv("POCKETDICE_HOME", str(self.folder / name))


@pytest.fixture
def world(tmp_path, monkeypatch):
    """Our campaign on a device, and in ours.backup."""
    monkeypatch.chdir(tmp_path)
    world = World(tmp_path, monkeypatch)
    world.plug("old", OURS, 5)
    assert said("backup -o ours.backup") == "Wrote ours.backup: game 3, 3 characters, 5 rolls.\n"
    world.held, world.rolls = held(), rolls()
    return world


def held():
    with client.connect() as device:
        found = OnDevice(device)
    return found.game, found.settings, sorted(found.characters, key=lambda c: c["sheet"]["name"])


def rolls():
    return [json.loads(line) for line in said("log --offline --json").splitlines()]


def restore(options=""):
    status, out, err = pocketdice(f"restore ours.backup {options}")
    assert status == 0, err
    return out, err


def test_a_campaign_moves_to_a_new_device_and_computer(world):
    world.computer("second")
    world.plug("new")
    assert "5 new rolls" in restore()[0]
    world.plug("new")
    game, settings, characters = held()
    assert (game, characters) == (3, PARTY[::-1]) and settings.items() >= OURS.settings.items()
    assert rolls() == world.rolls and "0 new rolls" in restore()[0]
    world.device.handheld.press("a")
    assert json.loads(said("log --json --last 1"))["game"] == 3


@pytest.mark.parametrize("device", ["old", "never connected"])
def test_restored_rolls_with_no_time_do_not_stay_the_newest(world, device, monkeypatch):
    world.plug(device, rolls=2)
    world.plug(device)
    said("backup -o ours.backup")
    tomorrow = time.time() + 24 * 3600
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    world.computer("second")
    world.plug("new")
    restore()
    world.device.handheld.press("a")
    said("log")
    assert [row["time"] is None for row in rolls()[-3:]] == [True, True, False]


def test_no_roll_is_doubled_or_left_behind_however_often_it_moves(world):
    world.plug("new")
    restore()
    world.plug("new", rolls=2)
    assert "7 rolls" in said("backup -o ours.backup")
    world.computer("second")
    world.plug("third")
    restore()
    assert len(rolls()) == 7 and "7 rolls" in said("backup -o ours.backup")
    world.plug("old", rolls=1)
    restore()
    assert len(rolls()) == 8


def test_it_says_what_it_would_replace_and_keeps_a_copy(world, tmp_path):
    world.computer("second")
    world.plug("used", THEIRS, 2)
    theirs = held()
    status, _, err = pocketdice("restore ours.backup")
    assert status == 1 and (held(), rolls()) == (theirs, [])
    assert [line.strip() for line in err.splitlines()[1:]] == [
        "Wolf would be removed",
        "Zoe's sheet would be replaced",
        "Zoë's state would be replaced",
        "game 7 would become game 3",
        "the setting tumble would go from 1 to 0",
        "pocketdice: nothing was changed; add --force to go ahead, keeping a copy",
    ]
    err = restore("--force")[1]
    assert held() == world.held and len(rolls()) == 7
    (copy,) = (tmp_path / "second/replaced").iterdir()
    assert str(copy) in err and pocketdice(["restore", copy, "--force"])[0] == 0
    assert held() == theirs and len(rolls()) == 7


@pytest.mark.parametrize("used", [False, True])
@pytest.mark.parametrize("cut", ["cable", "power"])
def test_it_can_be_interrupted_at_any_step_and_run_again(world, tmp_path, used, cut):
    world.plug("start", *(THEIRS, 2) * used)
    theirs, force = held(), "--force" * used
    for step in range(999):
        shutil.copytree(tmp_path / "start", tmp_path / f"device{step}")
        world.computer(f"computer{step}")
        world.plug(f"device{step}")
        world.device.fail_after(step, writes=cut == "power")
        if pocketdice(f"restore ours.backup {force}")[0] == 0:
            break
        world.plug(f"device{step}") if cut == "power" else world.device.fail_after(None)
        restore(force)
        world.plug(f"device{step}")
        assert held() == world.held and len(rolls()) == 5 + 2 * used
        if used:
            kept = file.read(min((tmp_path / f"computer{step}/replaced").iterdir())).campaign
            assert (kept.game, kept.settings, kept.characters) == (*theirs[:2], THEIRS.characters)
    assert 5 < step < 99


def test_a_scene_on_the_device_ends_and_leaves_no_copies(world):
    table = world.device.handheld.app.table
    cast.begin(table, "d8", d8_conflict.CONFLICT.SCENES[0])
    cast.add_copy(table, 3)
    table.sit(d8.SYSTEM, table.character(103))
    table.set_counters(table.character(103), [2, 0, 0], "Edited")
    assert "not part of a backup" in pocketdice("backup -o scene.backup")[2]
    assert "scene in progress would end" in pocketdice("restore ours.backup")[2]
    restore("--force")
    for _ in range(2):
        table = world.device.handheld.app.table
        assert held() == world.held and not (table.scene or table.seat.id)
        assert 103 not in table.ledger.counters
        world.plug("old")


def test_a_sheet_that_has_outgrown_a_request_is_restored(world):
    specialties = {f"Marksmanship: {'🎲' * 18}{count:02}": 1 for count in range(32)}
    favourites = [{"name": name[-20:], "roll": name, "inputs": {}} for name in specialties][:16]
    sheet = character(sifrp, "Big", specialties=specialties, favourites=favourites)
    assert len(json.dumps(sheet, ensure_ascii=False).encode()) > frames.LIMIT
    world.device.handheld.app.table.put(0, sheet, True)
    said("backup -o ours.backup")
    world.plug("new")
    restore()
    assert held()[2][0]["sheet"] == sheet


@pytest.mark.slow
def test_a_campaign_goes_from_the_simulator_to_the_chip_and_back(world, image):
    world.plug("old", replace(OURS, characters=PARTY[:1]))  # the emulator is slow
    said("backup -o ours.backup")
    ours = held()
    world.computer("second")
    world.ports["usb0"] = PluggedChip(image)
    restore()
    assert "game 3, 1 character, 5 rolls" in said("backup -o ours.backup")
    world.computer("third")
    world.plug("new")
    restore()
    assert (held(), rolls()) == (ours, world.rolls)


def test_a_backup_of_format_1_is_restored(world):
    world.computer("second")
    world.plug("new")
    said(["restore", STORED / "format-1.backup"])
    game, settings, characters = held()
    assert (game, settings["brightness"], len(rolls())) == (3, 5, 5)
    assert all(c["person"] == person_named(c["sheet"]["name"]) for c in characters)
    said(["restore", STORED / "format-1.backup"])  # no loss
    assert [(c["sheet"]["name"], c["tracks"][0]) for c in characters] == [
        ("Wolf", 1),
        ("Zoe", 0),
        ("Zoë", 5),
    ]


def test_a_backup_of_format_2_is_restored_whole(world):
    """Its campaign began on one device and went on on another, so it has two logs."""
    world.computer("second")
    world.plug("new")
    assert "5 new rolls" in said(["restore", STORED / "format-2.backup"])
    world.plug("new")
    game, settings, characters = held()
    assert (game, settings["brightness"]) == (2, 4)
    inputs = {"action": sifrp.ATTACK, "base": 4}
    rowan = member(
        sifrp,
        "Lady Rowan",
        [2],
        {"Fighting": 4, "Endurance": 3, "Base Damage": 3},
        person=person_named("Rowan"),
        specialties={"Fighting: Long Blades": 2},
        flaws={"Agility": 1},
        favourites=[{"name": "Longsword", "roll": "Fighting: Long Blades", "inputs": inputs}],
    )
    bandit = member(sifrp, "Bandit", [12], {"Endurance": 4}, gm=True)
    assert characters == [bandit, rowan, member(d8, "Zoë", [0, 1], {"Might": 4}, away=True)]
    fields = "device", "game", "character", "against", "faces", "total", "undone"
    assert [tuple(row[field] for field in fields) for row in rolls()] == [
        ("58794b51", 1, "Zoë", None, [1, 0], 1, False),
        ("58794b51", 2, "Rowan", "Bandit", [6, 5, 4, 3, 2, 1], 18, False),
        ("58794b51", 2, "Rowan", None, [3, 2], 7, False),
        ("58794b51", 2, "Rowan", None, [1, 1], 2, True),
        ("77b9ccfa", 2, "Lady Rowan", None, [4, 5, 6], 15, False),
    ]
    said("backup -o again.backup")
    stored, again = file.read(STORED / "format-2.backup"), file.read(Path("again.backup"))
    assert [copy.records for copy in again.logs[:2]] == [copy.records for copy in stored.logs]


def rewritten(change=lambda contents: None, log=lambda data: data):
    with zipfile.ZipFile("ours.backup") as old, zipfile.ZipFile("bad.backup", "w") as new:
        contents = json.loads(old.read(file.CONTENTS))
        change(contents)
        new.writestr(file.CONTENTS, json.dumps(contents))
        new.writestr("log-0", log(old.read("log-0")))


def other_zip():
    with zipfile.ZipFile("bad.backup", "w") as new:
        new.writestr("photo.jpg", "x")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: None, "No such file"),
        (lambda: Path("bad.backup").write_text(""), "not from `pocketdice backup`"),
        (lambda: Path("bad.backup").write_text('name = "Rowan"'), "not from"),
        (other_zip, "not from"),
        (lambda: rewritten(lambda c: c.update(format=file.FORMAT + 1)), "newer pocketdice"),
        (lambda: rewritten(lambda c: c.pop("settings")), "damaged"),
        (lambda: rewritten(lambda c: c.update(game="3")), "game number"),
        (lambda: rewritten(lambda c: c["settings"].update(brightness=9)), "brightness"),
        (lambda: rewritten(lambda c: c["characters"][2].update(tracks=[1] * 9)), "counters"),
        (lambda: rewritten(lambda c: c["characters"].append(PARTY[0])), "one name"),
        (lambda: rewritten(lambda c: c["logs"][0].update(place=-1)), "damaged"),
        (lambda: rewritten(log=lambda data: data[1:]), "damaged"),
        (lambda: rewritten(log=lambda data: bytes(file.MOST_LOG + 1)), "damaged"),
    ],
)
def test_a_bad_file_is_refused_before_anything_changes(world, tmp_path, monkeypatch, make, cause):
    monkeypatch.setattr(file, "MOST_LOG", 9999)
    make()
    world.computer("second")
    world.plug("new")
    assert cause in refusal("restore bad.backup --force")
    assert not world.device.sent and not (tmp_path / "second/archive.sqlite").exists()


def test_no_damaged_byte_or_cut_goes_unnoticed(world):
    good, whole = Path("ours.backup").read_bytes(), file.read(Path("ours.backup"))
    for at in range(0, len(good), 3):
        for data in good[:at], good[:at] + bytes([good[at] ^ 1 << at % 8]) + good[at + 1 :]:
            Path("bad.backup").write_bytes(data)
            try:
                assert file.read(Path("bad.backup")) == whole  # such as a member's date
            except file.UserError as error:
                assert "damaged" in str(error)


def test_only_a_backup_is_replaced_and_not_by_a_wiped_devices(world):
    Path("photos.zip").write_text("mine")
    assert "replaces only" in refusal("backup -o photos.zip")
    for _ in range(2):
        said("backup -o weekly.zip")
    world.plug("wiped")
    assert "left as it was" in refusal("backup -o ours.backup")


def test_the_start_of_a_log_may_arrive_after_its_end():
    first, taken_back = roll(number=1), undo(1)
    taken_back.number = taken_back.step = 1
    for entries in [taken_back], [first, taken_back]:
        with Archive() as archive:
            copies.put(archive, [copies.Copy(Log(0, "ab", ""), list(map(record.encode, entries)))])
    with story() as told:
        assert [event.undone for event in told.events()] == [True, False]


def test_each_device_has_a_default_name_of_its_own(world):
    said("backup")
    world.plug("other", THEIRS, rolls=1)
    said("backup")
    games = [file.read(path).campaign.game for path in Path().glob("pocketdice-*.backup")]
    assert sorted(games) == [3, 7]
