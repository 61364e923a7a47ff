import pytest

from pocketdice.ui.drawing.canvas import missing
from pocketdice_host.errors import UserError
from pocketdice_host.userfile import SIZE_LIMIT, fold, match, read_toml


def test_a_file_from_a_windows_editor_reads(tmp_path):
    (tmp_path / "a.toml").write_bytes('name = "Zoë"\r\nrank = 3\r\n'.encode("utf-8-sig"))
    assert read_toml(tmp_path / "a.toml") == {"name": "Zoë", "rank": 3}


@pytest.mark.parametrize(
    "content, cause",
    [
        (None, "No such file"),
        ('name = "Zoë"'.encode("cp1252"), "not UTF-8"),
        (b"a = 1\nname = Ann", "line 2.*quotes"),
        (b"a = " + b"[" * 9000, "nested"),
        (b"a = " + b"9" * 9000, "line 1 has a number"),
        (b"\na = 0x" + b"f" * 9000, "line 2 has a number"),
        (b"1." * 30000 + b"1=1", "dotted parts"),
        (b"[" + b"\x27,\x27 ." * 9000 + b"1]", "dotted parts"),
        (b"#" * (SIZE_LIMIT + 1), "64 kB"),
    ],
    ids=range(9),
)
def test_an_unreadable_file_is_named_with_the_cause(tmp_path, content, cause):
    if content:
        (tmp_path / "a.toml").write_bytes(content)
    with pytest.raises(UserError, match=f"a.toml: .*{cause}"):
        read_toml(tmp_path / "a.toml")


def test_folding_drops_only_what_people_vary():
    spellings = "Long Blades", "long_blades", " LONG-BLADES", "Lông\u00a0Blades", "Lo\u0302ngBlades"
    assert {fold(text) for text in spellings} == {"longblades"}
    assert fold("剣") != fold("槍")


def test_every_latin_letter_of_the_devices_font_can_be_typed_in_ascii():
    latin = map(chr, [*range(32, 0x250), *range(0x1E00, 0x2100)])
    font = "".join(letter for letter in latin if not missing(letter))
    assert fold(font).isascii() and fold("Søren Łuk d’Æth") == "sorenlukd'aeth"


def test_matching_gives_the_known_name_or_the_nearest():
    known = "Animal Handling", "Will"
    assert match("animal_handling", known, "a.toml") == "Animal Handling"
    with pytest.raises(UserError, match="^a.toml: 'wil' .*did you mean 'Will'"):
        match("wil", known, "a.toml")
    with pytest.raises(UserError, match="use Animal Handling, Will"):
        match("xyz", known, "a.toml")
