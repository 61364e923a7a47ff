import pytest
from hypothesis import given
from hypothesis import strategies as st

from pocketdice.rules import plain, pool
from pocketdice.rules import sifrp as sifrp_rules
from pocketdice.rules.sifrp import SYSTEM
from pocketdice_host.errors import UserError
from pocketdice_host.systems import d8, dice, sifrp
from tests.support.command_line import answer, pocketdice

POOLS = st.fixed_dictionaries(
    {
        "test": st.integers(1, 30),
        "bonus": st.integers(0, 30),
        "penalty": st.integers(0, 30),
        "modifier": st.integers(-999, 999),
    }
)
NEARLY = st.text("0123456789dDbBpPkKlh%+-− ,coin²٣\x1b\n", max_size=14) | st.text(max_size=20)


@given(POOLS)
def test_sifrp_notation_reads_back_as_the_same_throw(inputs):
    setup = pool.new(SYSTEM, **inputs)
    again = pool.new(SYSTEM, **sifrp.parse(SYSTEM.notation(setup)))
    assert sifrp_rules.pool(again) == sifrp_rules.pool(setup)


@given(POOLS, st.data())
def test_sifrp_notation_as_people_type_it(inputs, data):
    def pick(*choices):
        return data.draw(st.sampled_from(choices))

    minus, die = pick("-", "−", "–"), pick("D", "d", "d6", "D6")
    extra = data.draw(st.integers(0, inputs["test"] - 1))
    terms = [
        ["+", extra, die],
        [pick("+", " "), inputs["bonus"], pick("B", "b")],
        pick([minus, inputs["penalty"], die], [pick("+", minus, " "), inputs["penalty"], "P"]),
        [minus if inputs["modifier"] < 0 else "+", abs(inputs["modifier"])],
    ]
    parts = [inputs["test"] - extra, die, *sum(data.draw(st.permutations(terms)), [])]
    assert sifrp.parse("".join(f"{part}{pick('', ' ', chr(160))}" for part in parts)) == inputs


@pytest.mark.parametrize(("text", "bonus"), [("4D2B", 2), ("4d6b", 6), ("4d6+6b", 6)])
def test_terms_run_together(text, bonus):
    assert sifrp.parse(text) == {"test": 4, "bonus": bonus, "penalty": 0, "modifier": 0}


@given(st.integers(1, 100), st.integers(2, 100), st.integers(-99, 99), st.integers(-9999, 9999))
def test_plain_notation_reads_back(count, sides, keep, modifier):
    inputs = {"count": count, "sides": sides, "modifier": modifier}
    inputs["keep"] = keep if abs(keep) < count else 0
    setup = pool.new(plain.SYSTEM, **inputs)
    assert dice.parse(plain.SYSTEM.notation(setup)) == ([(1, setup | {"modifier": 0})], modifier)


@pytest.mark.parametrize("parse", [sifrp.parse, dice.parse, d8.parse_mix])
def test_endless_input_is_refused(parse):
    with pytest.raises(UserError, match="limit"):
        parse("1" * 10_000_000)


@given(
    st.sampled_from(["sifrp", "sifrp 2D", "dice", "d8", "d8 4 --mix", "d8 4 --vs", "d8 4 --faces"]),
    NEARLY,
)
def test_any_text_gives_a_roll_or_one_clean_line(start, text):
    status, out, err = pocketdice(["roll", *start.split(), " " + text])
    if status:
        assert not out and err.count("\n") == 1 and "\x1b" not in err
    else:
        assert "Total: " in out and not err


@pytest.mark.parametrize(("signs", "number"), [("+-", -1), ("-+", -1), ("--", 1), (" + -", -1)])
def test_signs_in_a_row_combine_after_a_characters_roll_and_in_a_file(tmp_path, signs, number):
    file = tmp_path / "a.toml"
    file.write_text(
        f'name = "A"\nsystem = "sifrp"\n[favourites.axe]\nroll = "Will"\nbase = "Will{signs}1"'
    )
    roll = ["roll", "--character", file, f"Will{signs}1", "--faces", "3,3"]
    assert answer(roll)["total"] == 6 + number
    assert answer(["character", "check", file])["favourites"][0]["inputs"]["base"] == number
