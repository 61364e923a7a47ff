import io
import itertools
from contextlib import suppress

import pytest

from pocketdice.store.documents import Documents
from pocketdice.store.files import Files
from tests.support.littlefs import LittleFiles, PowerCut


@pytest.fixture(params=["desktop", "littlefs"])
def files(request, tmp_path):
    return Files(tmp_path / "data") if request.param == "desktop" else LittleFiles()


def test_save_load_list_and_remove(files):
    documents = Documents(files)
    assert (documents.load("c1"), documents.names("c")) == (None, [])
    for name in "c2", "settings", "c1", "c1":
        documents.save(name, {"name": "Zoë " + name})
    documents.remove("c2")
    documents.remove("c9")
    assert Documents(files).load("c1") == {"name": "Zoë c1"}
    assert (documents.names("c"), documents.problems) == (["c1"], [])


def test_documents_in_a_folder(files):
    documents = Documents(files)
    assert documents.names("seats/") == []
    for name in "seats/2", "seats/1", "seats/13", "settings":
        documents.save(name, name)
    files.put("seats/.new", 0, [b"cut short"])
    documents.remove("seats/2")
    assert documents.names("seats/") == ["seats/1", "seats/13"]
    assert documents.load("seats/13") == "seats/13"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data.replace(b"7", b"8"),
        lambda data: data[:-1],
        lambda data: b"",
        lambda data: b"\xff" * len(data),
        lambda data: b"PD2" + data[3:],
    ],
)
def test_a_damaged_document_is_set_aside_and_reported(files, spoil):
    documents = Documents(files)
    documents.save("c1", {"rank": 7})
    spoilt = spoil(files.read("c1"))
    files.write("c1", spoilt)
    assert documents.load("c1") is None
    documents.save("c1", {})
    (kept,) = documents.names("damaged-c1")
    assert files.read(kept) == spoilt
    assert documents.problems == [f"c1 was damaged: kept as {kept}"]


def test_a_full_file_system_leaves_the_old_document():
    files = LittleFiles(blocks=24)
    documents = Documents(files)
    documents.save("c1", "old")
    files.fill()
    with pytest.raises(OSError):
        documents.save("c1", "new" * 1000)
    assert Documents(files.reboot()).load("c1") == "old"


@pytest.mark.parametrize("old", [None, "old", "old" * 1000])
@pytest.mark.parametrize("new", ["new", "new" * 1000])
def test_a_power_cut_leaves_the_old_or_the_new(old, new):
    seen = set()
    for cut in itertools.count():
        files = LittleFiles(blocks=24)
        if old:
            Documents(files).save("c1", old)
        files.flash.cut_at(cut // 2, torn=cut if cut % 2 else None)
        with suppress(PowerCut):
            Documents(files).save("c1", new)
        documents = Documents(files.reboot())
        seen.add(documents.load("c1"))
        assert not documents.problems
        if not files.flash.dead:
            break
    assert seen == {old, new}


def test_a_file_whose_closing_is_interrupted_is_closed_at_once(tmp_path):
    class Interrupted(io.BytesIO):
        def __exit__(self, *_):
            raise KeyboardInterrupt

    file = Interrupted()
    with pytest.raises(KeyboardInterrupt):
        Files(tmp_path, opener=lambda *_: file).put("tail", 0, b"roll")
    assert file.closed
