import tomllib
import unicodedata
from importlib.resources import files
from pathlib import Path

import pytest
import tomlkit
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pocketdice.game import sheet as sheets
from pocketdice.rules import sifrp
from pocketdice_host.characters import values, writing
from pocketdice_host.characters.character import Character, told_apart
from pocketdice_host.characters.folder import file_name
from pocketdice_host.characters.reading import PLAYABLE, read
from pocketdice_host.errors import UserError
from tests.support.command_line import answer, refusal, said

HEAD = 'name = "Éowyn"\nsystem = "sifrp"\n'
TIDY = f"""{HEAD}
[abilities]
"Animal Handling" = 4
"Armor Rating" = 3
[specialties.Fighting]
"Long Blades" = 2
[[favourites]]
name = "Sword"
roll = "Fighting: Long Blades"
difficulty = 18
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def sheet_file(content):
    path = Path("sheet.toml")
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def example(key):
    return (files("pocketdice_host.characters") / f"{key}.toml").read_text("utf-8")


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff" + TIDY.replace("\n", "\r\n"),
        TIDY.replace("\n", "\r"),
        unicodedata.normalize("NFD", TIDY),
        TIDY.replace('"Long Blades"', "Long Blades").replace(
            '"Animal Handling"', "animal handling"
        ),
        TIDY.replace('"Long Blades"', "long_blades").replace('"Armor Rating"', "ARMOUR-RATING"),
        TIDY.replace('"Long Blades"', "“LONG BLADES”").replace("sifrp", "SIFRP"),
        TIDY.replace("[abilities]\n", "").replace("name =", "Name\u00a0=\u00a0"),
        TIDY.replace("[specialties.Fighting]\n", "[Specialities]\nfighting."),
        TIDY.replace('.Fighting]\n"Long Blades" = 2', "]\nFighting = { Long Blades = 2 }"),
        TIDY.replace('.Fighting]\n"Long Blades"', "]\nFighting: Long Blades"),
        TIDY.replace('[[favourites]]\nname = "Sword"', "[Favorites.sword]"),
        TIDY.replace("Fighting: Long Blades", "long_blades").replace("18", '"very hard"'),
        TIDY.replace("Fighting: Long Blades", "fighting (long blades)").replace("difficulty", "vs"),
        TIDY.replace("= 4", '= "4D"').replace("= 2", '= "2B"'),
        TIDY.replace("= 4", '= "4d6"').replace("= 2", '= "+2 b"') + 'notes = "Sharp"',
        TIDY.replace("= 4", '= "4"').replace("= 3", "= 3.0  # it's a = b"),
    ],
)
def test_files_as_people_type_them(typed):
    assert typed != TIDY
    sheet = read(sheet_file(typed)).sheet
    assert sheet == read(sheet_file(TIDY)).sheet
    assert sheet["name"] == "Éowyn" and sheet["stats"]["Animal Handling"] == 4
    assert sheet["specialties"] == {"Fighting: Long Blades": 2}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (HEAD + "Fihgting = 3", "'Fihgting' is not known; did you mean 'Fighting'?"),
        (HEAD + "Health = 9", "Health is computed from the other numbers; what is left of it bel"),
        (HEAD + "[stats]\nhealth = 9", "belongs under [state]"),
        (HEAD + "[stats]\nWounds = 1", "stats: Wounds belongs under [state]"),
        (HEAD + "[favourites.x]\nWounds = 1", "Wounds belongs under [state]"),
        (HEAD + "Combat Defence = 9", "Combat Defense is computed"),
        (HEAD + "[state]\nFighting = 3", "Fighting belongs under [stats]"),
        (HEAD + "[stats]\ngm = true", "gm belongs above the first [table]"),
        (HEAD + '[notes]\nhome = "Highmere"\ngm = true', "notes: gm belongs above the first"),
        (HEAD + '[[Notes.kin]]\nGM = "yes"', "Notes.kin: gm belongs above the first"),
        (HEAD + '[notes]\nFighting = "4D"', "notes: Fighting belongs under [stats]"),
        (HEAD + '[notes]\nDisposition = "Amiable"', "Disposition belongs under [stats]"),
        (HEAD + "[notes]\nstate.Wounds = 1", "Wounds belongs under [state]"),
        (HEAD + "[notes]\nspecialties.Fighting.Axes = 1", "specialties belongs above"),
        (HEAD + '[notes]\nfavourites = [{name = "x"}]', "favourites belongs above"),
        (HEAD + "[specialties.Fighting]\ngm = 1", "specialties.Fighting: gm belongs above"),
        (HEAD + "[specialties]\ngm = true", "gm belongs above"),
        (HEAD + "[favourites]\ngm = true", "gm belongs above"),
        ('name = "A"\nsystem = "d8"\nResolve = 3', "Resolve belongs under [state]"),
        ('name = "A"\nsystem = "d8"\n[state]\nMagic = 3', "Magic is computed"),
        (HEAD + "Fighting = 11", "Fighting must be a whole number from 1 to 10, not 11"),
        (HEAD + 'Fighting = "4B"', "not '4B'"),
        (HEAD + "Fighting = 4D", "missing or curly quotes"),
        (HEAD + "Fighting = true", "not True"),
        (HEAD + "Fighting = 2.5", "not 2.5"),
        (HEAD + "Fighting = inf", "not inf"),
        (HEAD + "Will = 3\nwill = 4", "Will is given twice"),
        (HEAD + "Will = 3\n[stats]\nWill = 4", "Will is given twice"),
        (HEAD + "[specialties.Fighting]\nlong_blades = 1\nLong Blades = 2", "given twice"),
        (HEAD + "[specialties]\nAxes = 1", "specialties: 'Axes' is not known"),
        (HEAD + "[specialties.Fighting]\nAthletics = 3", "move it up"),
        (HEAD + "[state]\nHealth = 7", "state: Health must be a whole number from -44 to 6"),
        (HEAD + "[state]\nWounds = 11", "state: Wounds must be a whole number from 0 to 10"),
        (HEAD + '[favourites.x]\nroll = "Stelth"', "roll: 'Stelth' is not known; did you mean"),
        (HEAD + '[favourites.x]\nroll = "Will"\nbase = "Atletics+1"', "did you mean 'Athletics'"),
        (HEAD + '[favourites.x]\nroll = "Will"\nbase = -1', "from 0 to 99"),
        (HEAD + '[favourites.x]\nroll = "Will"\nmodifier = "2D"', "not '2D'"),
        (HEAD + "[favourites.x]\nbase = 2", "roll is missing"),
        (HEAD + '[favourites.will]\nroll = "Will"', "name of an ability"),
        (
            HEAD + '[specialties]\nPersuasion.Charm = 1\n"Animal Handling".Charm = 1\n'
            '[favourites.x]\nroll = "charm"',
            "could be 'Animal Handling: Charm' or 'Persuasion: Charm'",
        ),
        (HEAD.replace("Éowyn", "דוד"), "font has no 'ד'"),
        (HEAD.replace("Éowyn", "A\\u001b[2J"), "U+001B"),
        (HEAD.replace("Éowyn", "x" * 21), "21 characters"),
        (HEAD.replace("sifrp", "sifrpg"), "did you mean"),
        ('name = "A"', "system is missing"),
        ('system = "d8"', "name is missing"),
        (HEAD.encode("utf-16"), "UTF-8"),
        (HEAD + "Will 3", "line 3"),
        pytest.param(HEAD + "Will = 0x" + "1" * 5000, "line 3 has a number", id="long number"),
        pytest.param(HEAD + "1." * 30000 + "1 = 1", "dotted parts", id="deep key"),
        pytest.param(HEAD + "#" * 100_000, "limit", id="huge"),
    ],
)
def test_a_mistake_names_the_file_and_the_key(content, cause):
    error = refusal(["character", "check", sheet_file(content)])
    assert error.startswith("pocketdice: sheet.toml: ") and cause in error


def test_a_note_in_words_may_have_a_keys_name():
    notes = '[notes]\ngm = "Dave"\nWill = "to his son"\nname = "Dernhelm"\nfavourites = ["ale"]'
    assert read(sheet_file(HEAD + notes)) == read(sheet_file(HEAD))


def test_true_and_false_in_any_letter_case():
    typed = 'name = "True"\nsystem = "d8"\ngm = True  # yes\r\nstats = { Adherent = FALSE }'
    sheet = read(sheet_file(typed)).sheet
    assert (sheet["name"], sheet["gm"], sheet["stats"]["Adherent"]) == ("True", True, 0)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@given(st.sampled_from(list(PLAYABLE)), st.data())
def test_a_mangled_file_is_read_or_refused(key, data):
    lines = example(key).splitlines()
    place = data.draw(st.integers(0, len(lines) - 1))
    value = data.draw(st.sampled_from(["[]", "[1]", "{}", '""', "-1", "nan", "2020-01-01", "true"]))
    lines[place] = f"{lines[place].split('=')[0].strip('[] ')} = {value}"
    try:
        assert read(sheet_file("\n".join(lines))).name
    except UserError as error:
        assert str(error).startswith("sheet.toml: ")


@pytest.mark.parametrize("key", PLAYABLE)
def test_a_written_sheet_reads_back(key):
    character = read(sheet_file(example(key)))
    character.counters = [1] * len(character.system.COUNTERS)
    assert read(sheet_file(writing.fresh(character))) == character


def test_check_shows_what_follows_from_the_sheet():
    said("character new sifrp")
    lines = said("character check ser-aldric-vane.toml").splitlines()
    assert lines[1] == "  Health 12, Composure 9, Combat Defense 9, Intrigue Defense 8"
    assert lines[2].startswith("  Passive: Agility 10, Animal Handling 12, ")
    assert lines[-3:] == [
        "  Longsword: 5D+2B; Base damage 4",
        "  Lance charge: 5D+1B-1D; Base damage 7, Piercing 1",
        "  Stay mounted: 3D+1B against 9 (Challenging)",
    ]
    said("character new d8")
    derived = answer("character check maelle.toml")["derived"]
    assert derived == {"Health": 11, "Defense": 8, "Perception": 7, "Magic": 7}


def test_new_quotes_the_name_and_never_overwrites_unasked():
    said(["character", "new", "D8", '../Zoë "Z"'])
    path = Path("zoe-z.toml")
    assert tomllib.loads(path.read_text("utf-8"))["name"] == '../Zoë "Z"'
    path.write_text("mine")
    assert "--force" in refusal("character new d8 zoe z")
    assert path.read_text() == "mine"
    said("character new d8 zoe z --force")
    assert read(path).name == "zoe z"


def test_file_names_are_safe_and_distinct():
    names = [file_name(name) for name in ("../..", "CON", "-rf /", "A\\b:c")]
    assert names == ["character.toml", "con-sheet.toml", "rf.toml", "a-b-c.toml"]
    assert file_name("René", {"rene.toml"}) == "rene-2.toml"


@pytest.mark.parametrize("quoted", ['"""\nSt. John"""', "'''\nSt. John'''", "'St. John'"])
def test_text_is_never_rewritten(quoted):
    assert read(sheet_file(f'system = "d8"\nname = {quoted}')).name == "St. John"


# On a line of its own, [True] could be a table's header or the end of a list.
KEYS = st.text(max_size=8).filter(lambda key: key.lower() not in ("true", "false"))


@given(
    st.dictionaries(
        KEYS,
        st.recursive(
            st.text("aT rue.=]\"'\\#\n\xa0é", max_size=30)
            | st.booleans()
            | st.datetimes()
            | st.floats(allow_nan=False),
            lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner),
            max_leaves=6,
        ),
    )
)
def test_valid_toml_means_what_tomllib_says(table):
    text = tomlkit.dumps(table)
    assert values.parse(text, "") == tomllib.loads(text)


def test_a_specialty_can_start_with_a_digit_or_be_called_notes():
    sheet = read(sheet_file(HEAD + "[specialties.Fighting]\n2 Handed = 1\nNotes = 2")).sheet
    assert sheet["specialties"] == {"Fighting: 2 Handed": 1, "Fighting: Notes": 2}


@pytest.mark.parametrize("printed", ["5", "-5", '"−5"'])
def test_an_armor_penalty_is_the_same_with_its_minus(printed):
    sheet = read(sheet_file(f'{HEAD}"Armor Penalty" = {printed}')).sheet
    assert sheet["stats"]["Armor Penalty"] == 5


NAMES = st.sampled_from(
    ["Long Blades", "Long blades", "Longblades", "Athletics", "Notes", "Gm"]
) | (st.text("aA1 .'-", min_size=1, max_size=20).filter(lambda name: name == name.strip()))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(NAMES, min_size=1, max_size=6, unique=True))
def test_any_names_from_the_buttons_make_a_file_that_reads_back(names):
    sheet = sheets.blank(sifrp.SYSTEM, names[0])
    for rank, name in enumerate(names, 1):
        sheet["specialties"][f"Fighting: {name}"] = rank
        sheet["favourites"].append({"name": f"F{rank}", "roll": f"Fighting: {name}", "inputs": {}})
    pulled = Character(told_apart(sheet), [0] * len(sifrp.SYSTEM.COUNTERS))
    again = read(sheet_file(writing.fresh(pulled)))
    assert again.facts() == pulled.facts()
    ranks = [again.sheet["specialties"][item["roll"]] for item in again.sheet["favourites"]]
    assert ranks == list(range(1, len(names) + 1))
