import os
import threading

import pytest

from pocketdice_host import outfile
from pocketdice_host.errors import UserError
from pocketdice_host.log import export
from tests.support.campaign import archived, campaign
from tests.support.command_line import pocketdice, refusal, said

SHEET = 'name = "Rowan"\nsystem = "sifrp"\n'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    archived(campaign(5, ["Rowan"]))
    return tmp_path / "here"


@pytest.mark.parametrize("name", ["rowan.toml", "rowan.toml.txt", "rowan.html", "rowan.svg"])
@pytest.mark.parametrize(
    "line",
    [
        "log --offline -o",
        "report --offline -o",
        "audit -o",
        "audit --raw",
        "audit --conditioned",
        "wiring -o",
        "sim --press a --png",
        "sim --press a --gif",
    ],
)
def test_no_command_replaces_a_sheet(folder, line, name):
    (folder / name).write_text(SHEET)
    assert name in refusal(f"{line} {name}")
    assert [path.read_text() for path in folder.iterdir()] == [SHEET]


@pytest.mark.parametrize("line", ["log --offline -o", "report --offline -o", "audit -o"])
def test_no_command_replaces_the_archive_even_through_a_link(folder, home, line):
    (folder / "link.html").symlink_to(home / "archive.sqlite")
    for path in home / "archive.sqlite", home / "archive.sqlite-wal", "link.html":
        assert "the archive itself" in refusal([*line.split(), path])


def test_only_a_file_of_the_commands_own_kind_is_replaced(folder):
    for name in "rolls.CSV", "thesis.docx":
        (folder / name).write_text("old")
    (folder / "rolls.CSV").chmod(0o600)
    said("log --offline -o rolls.CSV")
    assert "Rowan" in (folder / "rolls.CSV").read_text()
    assert (folder / "rolls.CSV").stat().st_mode & 0o777 == 0o600
    assert "replaces only" in refusal("log --offline -o thesis.docx")
    said("log --offline --csv -o any.name")
    assert "folder that exists" in refusal("log --offline -o absent/rolls.csv")


def test_an_empty_result_replaces_nothing(folder):
    said("log --offline -o rolls.csv")
    good = (folder / "rolls.csv").read_bytes()
    assert "left as it was" in refusal("log --offline -o rolls.csv --character typo")
    with pytest.raises(UserError, match="left as it was"):
        outfile.save(folder / "rolls.csv", "", ".csv")
    assert [path.read_bytes() for path in folder.iterdir()] == [good]


def test_ctrl_c_leaves_no_half_file(folder, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    (folder / "rolls.csv").write_text("old")
    monkeypatch.setattr(export, "_as_cells", interrupt)
    for name in "rolls.csv", "new.csv":
        assert pocketdice(f"log --offline -o {name}") == (130, "", "")
    assert [path.read_text() for path in folder.iterdir()] == ["old"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes here")
def test_a_pipe_is_written_and_not_replaced(folder):
    os.mkfifo(folder / "pipe")
    writer = threading.Thread(target=outfile.save, args=(folder / "pipe", "rolls"))
    writer.start()
    assert (folder / "pipe").read_text() == "rolls"
    writer.join()


@pytest.mark.parametrize(
    "line",
    ["log --offline -o notes.md", "report --offline -o a.html", "wiring -o a.svg"]
    + ["sim --press a --png a.png", "sim --press a --gif a.gif"]
    + ["character new d8 --force -o a.toml"],
)
def test_whatever_is_replaced_is_kept_and_the_command_says_where(folder, home, line):
    file = folder / line.split()[-1]
    file.write_text("written by hand")
    status, _, err = pocketdice(line)
    copy = home / "replaced" / f"{file.stem}.1{file.suffix}"
    assert status == 0 and f"The earlier {file.name} is kept as {copy}" in err
    assert copy.read_text() == "written by hand" and file.read_bytes() != copy.read_bytes()


def test_the_last_ten_of_each_name_are_kept_and_a_repeat_pushes_none_out(folder, home):
    for text in "mine", "other":
        outfile.save(folder / "a.1.md", text, ".md")
    for number in [*range(1, 14), *[13] * 10]:
        outfile.save(folder / "a.md", str(number), ".md")
    kept = {path.name: path.read_text() for path in (home / "replaced").iterdir()}
    assert kept == {f"a.{number}.md": str(number) for number in range(3, 13)} | {"a.1.1.md": "mine"}


def test_a_file_that_cannot_be_kept_is_not_replaced(folder, home):
    (home / "replaced").write_text("in the way")
    (folder / "notes.md").write_text("mine")
    assert "cannot keep a copy of notes.md" in refusal("log --offline -o notes.md")
    assert [path.read_text() for path in folder.iterdir()] == ["mine"]
