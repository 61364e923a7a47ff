"""No push or pull loses an edit, a note or somebody else's file."""

import shutil
import tomllib
from pathlib import Path

from pocketdice_host.characters.reading import read
from pocketdice_host.client import connect
from pocketdice_host.sim.handheld import Handheld
from tests.host.test_character_command import FILE, at_the_table, edit, handheld, listed
from tests.host.test_character_rolls import FILES
from tests.support.command_line import refusal, said

__all__ = ["handheld"]


def test_a_pull_elsewhere_does_not_vouch_for_a_stale_file(handheld):
    shutil.copy(FILE, "copy.toml")
    at_the_table(handheld, Wits=5)
    said("character pull -o party")
    edit("Might = 2", "Might = 3", Path("party/maelle.toml"))
    assert "Might: 2 -> 3" in said("character push party")
    for stale in FILE, "copy.toml":
        assert "Wits is 5 on the device, 4 in the file" in refusal(f"character push {stale}")


def test_a_pulled_file_can_move_but_an_old_one_cannot_take_its_place(handheld):
    old = FILE.read_bytes()
    at_the_table(handheld, Wits=5)
    said("character pull --force")
    moved = FILE.rename("moved.toml")
    FILE.write_bytes(old)
    assert "Wits is 5" in refusal(f"character push {FILE}")
    edit("Wits = 5", "Wits = 6", moved)
    assert "Wits: 5 -> 6" in said(f"character push {moved}")


def test_what_a_push_or_a_pull_replaces_is_kept(handheld, home):
    at_the_table(handheld, Wits=5)
    assert "replaced" in said(f"character push {FILE} --force")
    assert read(home / "replaced/maelle.1.toml").sheet["stats"]["Wits"] == 5
    FILE.write_bytes(b"\xff not even text")
    assert "without the notes" in said("character pull --force")
    assert (home / "replaced/maelle.2.toml").read_bytes() == b"\xff not even text"


def test_notes_stay_on_the_computer_and_outlast_a_pull(handheld):
    edit("gm =", 'Notes = """\nOwes St. John.\nTrue = [x]"""\ngm =')
    edit('name = "Ember"', 'name = "Ember"\nnotes = "Burns"')
    edit('name = "Shortbow"', 'name = "Sling"\nnotes = "Lost"')
    said(f"character push {FILE}")
    assert "John" not in str(listed())
    at_the_table(handheld, Wits=5)
    said("character pull --force")
    file = tomllib.loads(FILE.read_text("utf-8"))
    assert file["Notes"] == "Owes St. John.\nTrue = [x]"
    assert [favourite.get("notes") for favourite in file["favourites"]] == ["Lost", "Burns"]
    assert "already in" in said("character pull")


def test_a_pull_changes_only_the_values_and_keeps_windows_line_ends(handheld):
    mine = FILE.read_bytes().replace(b"\n", b"\r\n").replace(b"Wits = 4", b"wits  = 4  # sharp")
    FILE.write_bytes(mine)
    for wits in 6, 5:
        at_the_table(handheld, Wits=wits)
        said("character pull --force")
    stamp, rest = FILE.read_bytes().split(b"\r\n", 1)
    assert stamp.startswith(b"# Keep") and rest == mine.replace(b"wits  = 4", b"wits  = 5")


def test_a_pull_into_another_folder_brings_the_notes(handheld):
    edit("gm =", 'notes = "Owes St. John"\ngm =')
    said("character pull -o party")
    assert tomllib.loads(Path("party/maelle.toml").read_text("utf-8"))["notes"] == "Owes St. John"
    edit("Maëlle", "Somebody Else")
    said("character pull -o later")
    assert "notes" not in Path("later/maelle.toml").read_text("utf-8")


def test_names_that_look_alike_keep_their_own_files(handheld):
    said("character new d8 Zoë")
    assert "zoe-2.toml" in said("character new d8 Zoe")
    FILE.rename("mine.toml")
    said("character push zoe-2.toml zoe.toml")
    at_the_table(handheld, key=2, Wits=5)
    said("character pull --force")
    owners = {path.name: read(path).name for path in Path().glob("*.toml")}
    assert owners == {"zoe.toml": "Zoë", "zoe-2.toml": "Zoe", "mine.toml": "Maëlle"}


def test_a_folder_is_its_visible_toml_files(handheld):
    Path("empty").mkdir()
    assert "no .toml files" in refusal("character push empty")
    Path("._maelle.toml").write_bytes(b"\0\5\26\7")
    assert said(f"character push . {FILE}") == "Maëlle: unchanged\n"


def test_a_damaged_memory_vouches_for_nothing(handheld, home):
    edit("Might = 2", "Might = 3")
    for damage in b"", b"[1]", b"\xff":
        for record in (home / "exchanged").iterdir():
            record.write_bytes(damage)
        assert "--force" in refusal(f"character push {FILE}")


def test_two_simulators_with_empty_logs_have_a_memory_each(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    said("character new d8")
    edit("Resolve = 3", "Resolve = 0")  # so that both logs stay empty
    first, second = Handheld(tmp_path / "first"), Handheld(tmp_path / "second")
    with first.serve() as first.url:
        said(f"character push {FILE} --port {first.url}")
        at_the_table(first, Might=3)
    with second.serve() as url:
        edit("Might = 2", "Might = 3")
        said(f"character push {FILE} --port {url}")
    edit("Might = 3", "Might = 4")
    with first.serve() as url:
        assert "Might is 3 on the device" in refusal(f"character push {FILE} --port {url}")


def test_every_key_survives_a_push_and_a_pull(handheld):
    for name, text in FILES.items():
        Path(name).write_text(text)
    said(["character", "push", *FILES])
    originals = {name: read(name) for name in FILES}
    for name in FILES:
        Path(name).unlink()  # or the pull would start from it
    said("character pull -o party")
    for name, pushed in originals.items():
        pulled = read(f"party/{name}.toml")
        assert (pulled.sheet, pulled.counters) == (pushed.sheet, pushed.in_play().counters)
    text = Path("party/rowan.toml").read_text()
    assert 'base = "Athletics+1"' in text and 'modifier = 0\ndifficulty = "none"' in text
    assert 'difficulty = "Average"\nopponent = "target"' in Path("party/mae.toml").read_text()
    assert "Cover = true" in Path("party/imp.toml").read_text()
    lord = tomllib.loads(Path("party/lord.toml").read_text())
    assert (lord["flaws"], lord["state"]["Cover"]) == ({"Agility": 1, "Will": 2}, -5)
    assert "flaws" not in originals["rowan"].sheet


def test_a_push_leaves_someone_away(handheld):
    with connect(handheld.url) as device:
        sheet = device.call("character", id=1)["sheet"]
        device.call("put_character", id=1, sheet=sheet, away=True)
    edit("Might = 2", "Might = 3")
    assert "Might: 2 -> 3" in said(f"character push {FILE}")
    with connect(handheld.url) as device:
        assert device.call("character", id=1)["away"] is True


def test_a_flaw_can_be_pushed_and_taken_away(handheld):
    path = Path("lord.toml")
    path.write_text(FILES["lord"])
    said("character push lord.toml")
    edit('Agility = 1, Will = "-2D"', "Agility = 0", path)
    assert "flaw in Will: 2 -> absent" in said("character push lord.toml")
    assert "flaws" not in listed()["Lord"]
