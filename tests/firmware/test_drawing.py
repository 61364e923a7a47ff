import sys

import pytest

from pocketdice.ui.drawing import canvas, chips
from pocketdice.ui.drawing.large import LARGE
from pocketdice.ui.play.view import dice_rows
from tools import fonts

ANY = [*map(chr, range(0x250)), "ế", "—", "龍", "🎲"]
CYRILLIC = "абвгґдђѓеѐёєжзѕиѝіїйјклљмнњопрстћќуўфхцчџшщъыьэюя"
GREEK = "αάβγδεέζηήθιίϊκλμνξοόπρστυύϋφχψωώ"
ALPHABETS = {"cyrillic": CYRILLIC + CYRILLIC.upper(), "greek": GREEK + GREEK.upper() + "ςΐΰ"}


def test_the_glyphs_are_those_of_the_drawings():
    for name, source in fonts.modules().items():
        assert (fonts.UI / name).read_text("utf-8") == source, "run tools/fonts.py"


@pytest.mark.parametrize(
    "draw",
    [
        canvas.text,
        canvas.small,
        lambda string: canvas.tall(string)[0],
        lambda string: canvas.tall(string, LARGE)[1],
    ],
)
def test_every_character_takes_its_own_room_in_every_font(draw):
    for char in ANY:
        assert draw(char) and draw(f"1{char}2") == draw("1") + draw(char) + draw("2")
    assert draw("龍") == draw("🎲") == draw("?")


@pytest.mark.parametrize("draw", [canvas.text, canvas.small, canvas.tall])
def test_common_punctuation_has_its_own_shape(draw):
    marks = " !?.,:'/%()+-=<>"
    assert len({repr(draw(mark)) for mark in marks}) == len(marks)


def test_a_tall_word_may_have_small_letters_and_spaces():
    assert canvas.tall("With style!") == canvas.tall("WITH STYLE!")


@pytest.mark.parametrize("kept", [True, False])
@pytest.mark.parametrize("count", [4, 12, 24])  # one for each size of dice
def test_a_negative_face_is_the_positive_one_with_a_sign(kept, count):
    left, sign, *rest = chips.number(-1, kept)
    assert [left, *rest] == chips.number(1, kept)
    assert all(sign not in chips.number(face, kept) for face in range(10))
    minus, plus = (dice_rows(chips.number(face, kept) * count) for face in (-1, 1))
    assert minus != plus and max(map(len, minus)) <= 128


@pytest.mark.parametrize("draw", [canvas.text, canvas.bold])
@pytest.mark.parametrize("letters", ALPHABETS.values(), ids=ALPHABETS)
def test_each_letter_of_an_alphabet_has_its_own_shape(letters, draw):
    assert canvas.missing(letters + "ʼ") == ""
    assert len(set(map(draw, letters + "0123456789"))) == len(letters) + 10


@pytest.mark.parametrize("alphabet", ALPHABETS)
def test_a_table_is_loaded_only_for_letters_that_are_new(alphabet, monkeypatch):
    def loads(string):
        tables = {f"pocketdice.ui.drawing.{name}": name for name in (*ALPHABETS, "accents")}
        for table in tables:
            monkeypatch.delitem(sys.modules, table, raising=False)
        canvas.text(string)
        return [name for table, name in tables.items() if table in sys.modules]

    monkeypatch.setattr(canvas, "_met_letters", b"")
    monkeypatch.setattr(canvas, "_met_columns", b"")
    assert loads("Plain") == []
    assert loads(ALPHABETS[alphabet]) == [alphabet]
    assert loads("Zoë 龍") == ["accents"]
    assert loads(ALPHABETS[alphabet] + "Zoë 龍") == []


def test_more_letters_than_are_kept_are_still_drawn_rightly():
    letters = "".join(ALPHABETS.values())
    assert canvas.text(letters) == b"".join(reversed([canvas.text(c) for c in letters[::-1]]))
    assert len(canvas._met_columns) <= 1024
