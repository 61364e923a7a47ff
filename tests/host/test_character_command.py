import json
from pathlib import Path

import pytest

from pocketdice_host.characters.reading import read
from pocketdice_host.client import connect
from pocketdice_host.sim.handheld import Handheld
from tests.support.command_line import refusal, said
from tests.support.hub import Cable

FILE = Path("maelle.toml")


@pytest.fixture
def handheld(tmp_path, monkeypatch):
    """A device that holds the d8 example."""
    monkeypatch.chdir(tmp_path)
    handheld = Handheld(tmp_path / "device")
    with Cable(handheld) as cable:
        monkeypatch.setenv("POCKETDICE_PORT", cable.url)
        handheld.url, handheld.unplug = cable.url, cable.unplug
        said("character new d8")
        assert said(f"character push {FILE}") == "Maëlle: added\n"
        yield handheld


def listed():
    return {row["name"]: row for row in map(json.loads, said("character list --json").splitlines())}


def edit(old, new, path=FILE):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def at_the_table(handheld, tracks=None, specialties=None, key=1, **stats):
    with connect(handheld.url) as device:
        sheet = device.call("character", id=key)["sheet"]
        sheet["stats"] |= stats
        sheet["specialties"] |= specialties or {}
        device.call("put_character", id=key, sheet=sheet, tracks=tracks)


def test_a_push_says_what_changed_and_keeps_the_nights_state(handheld):
    at_the_table(handheld, tracks=[4, 7])
    edit("Might = 2", "Might = 3")
    report = said(f"character push {FILE}")
    assert "Might: 2 -> 3" in report and "Resolve is 7 on the device, 3 in the file" in report
    assert "Now: Health 7, Resolve 7" in said("character list")
    assert "Resolve: 7 -> 3" in said(f"character push {FILE} --state")
    row = listed()["Maëlle"]
    assert row["state"] == {"Health": 11, "Resolve": 3, "Cover": False}
    assert row["stats"]["Might"] == 3


def test_edits_made_on_the_device_stop_a_push(handheld):
    at_the_table(handheld, Wits=5)
    edit("Might = 2", "Might = 3")
    error = refusal(f"character push {FILE}")
    assert "Wits is 5 on the device, 4 in the file" in error and "Might" not in error
    assert listed()["Maëlle"]["stats"]["Might"] == 2
    edit("Wits = 4", "Wits = 5")
    assert "Might: 2 -> 3" in said(f"character push {FILE}")
    at_the_table(handheld, Wits=1)
    assert "Wits: 1 -> 5" in said(f"character push {FILE} --force")


def test_another_computer_does_not_overwrite_unasked(handheld, tmp_path, monkeypatch):
    monkeypatch.setenv("POCKETDICE_HOME", str(tmp_path / "other"))
    edit("Might = 2", "Might = 3")
    assert "--force" in refusal(f"character push {FILE}")


@pytest.mark.parametrize("first_roll", ["before", "between", "never"])
def test_each_device_has_its_own_edits(handheld, tmp_path, first_roll):
    def roll(when):
        if when == first_roll:
            handheld.press("a")
            other.press("a")

    other = Handheld(tmp_path / "other")
    with other.serve() as other.url:
        roll("before")
        said(f"character push {FILE} --port {other.url}")
        edit("Might = 2", "Might = 3")
        assert "Might: 2 -> 3" in said(f"character push {FILE}")
        roll("between")
        at_the_table(handheld, Might=2)  # the very sheet that the other device holds
        assert "Might is 2 on the device" in refusal(f"character push {FILE}")
        assert "Might: 2 -> 3" in said(f"character push {FILE} --port {other.url}")


def test_a_device_is_known_on_another_port(handheld):
    edit("Might = 2", "Might = 3")
    handheld.unplug()
    with handheld.serve() as url:
        assert "Might: 2 -> 3" in said(f"character push {FILE} --port {url}")


def test_pull_then_push_changes_nothing(handheld):
    said("character new sifrp")
    said("character push ser-aldric-vane.toml")
    at_the_table(handheld, [3, 0, 1, 1, 0, 0, 1, 0], {"Fighting: axes": 1}, key=2)
    before = listed()
    said("character pull -o party")
    report = said(["character", "push", "--state", *sorted(Path("party").iterdir())])
    assert report == "Maëlle: unchanged\nSer Aldric Vane: unchanged\n"
    assert listed() == before


def test_pull_never_overwrites_unasked(handheld):
    mine = FILE.read_bytes()
    assert "already in" in said("character pull MAELLE")
    at_the_table(handheld, Wits=5)
    assert "--force" in refusal("character pull")
    assert FILE.read_bytes() == mine
    said("character pull --force")
    assert "Wits = 5" in FILE.read_text("utf-8")


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ('name = "B"\nsystem = "d8"\nMihgt = 1', "did you mean 'Might'"),
        ('name = "a"\nsystem = "d8"', "are both for"),
        ('name = "MAËLLE"\nsystem = "sifrp"', "remove them first"),
    ],
)
def test_one_bad_file_stops_them_all(handheld, second, cause):
    said("character new d8 A")
    Path("b.toml").write_text(second, "utf-8")
    assert cause in refusal("character push a.toml b.toml")
    assert list(listed()) == ["Maëlle"]


def test_a_party_too_large_is_refused_whole(handheld):
    for number in range(32):
        Path(f"{number}.toml").write_text(f'name = "Guard {number}"\nsystem = "d8"')
    party = [f"{number}.toml" for number in range(32)]
    assert "holds 32" in refusal(["character", "push", *party])
    assert len(listed()) == 1
    said(["character", "push", *party[1:]])
    assert len(listed()) == 32


def test_a_removed_character_can_be_brought_back(handheld, home):
    at_the_table(handheld, tracks=[4, 7], Wits=5)
    before = listed()
    assert "did you mean 'Maëlle'" in refusal("character remove maelle Maele")
    assert listed() == before
    said("character remove maelle")
    assert listed() == {}
    said(["character", "push", home / "removed" / "maelle.toml"])
    assert listed() == before


@pytest.fixture
def lowered(handheld):
    """The counters of W, who was hurt before the sheet was lowered."""
    path = Path("w.toml")
    head = 'name = "W"\nsystem = "sifrp"\nEndurance = {}\nDestiny Points = {}\n'
    state = "[state]\nWounds = 3\nInjuries = 4\nHealth = 2\nDestiny burned = 2"
    for text in head.format(4, 3) + state, head.format(1, 1):
        path.write_text(text)
        said(["character", "push", path])
    return [10, 0, 4, 3, 0, 0, 0, 2, 0]


def test_state_beyond_a_lowered_sheet_is_shown_and_saved_whole(handheld, lowered, home):
    assert "Now: Health 0, Injuries 4, Wounds 3, Destiny burned 2" in said("character list")
    assert listed()["W"]["state"]["Health"] == -7
    said("character pull W -o party")
    assert read(Path("party/w.toml")).counters == lowered
    assert said("character push party/w.toml --state") == "W: unchanged\n"
    edit("Health = -7", "Health = 0", Path("party/w.toml"))
    assert "--force" in refusal("character pull W -o party")
    said("character remove W")
    assert read(home / "removed" / "w.toml").counters == lowered


def test_state_beyond_a_lowered_sheet_can_be_brought_back(handheld, lowered, home):
    said("character remove W")
    said(["character", "push", home / "removed" / "w.toml"])
    with connect(handheld.url) as device:
        assert device.call("character", id=2)["tracks"] == lowered
