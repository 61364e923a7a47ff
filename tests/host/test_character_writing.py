"""A pull edits the owner's file, however it is laid out."""

import re

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from pocketdice_host.characters.reading import parse
from pocketdice_host.characters.writing import updated
from tests.host.test_character_files import HEAD, example

LAYOUTS = [
    example("sifrp"),
    example("sifrp") + "\n[specialties.Will]\nCourage = 1\n",
    HEAD.strip(),
    HEAD
    + """# flat
will = "4D"  # stubborn
Specialities.fighting.long_blades = 1
state = { wounds = 1 }
favourites = [{ name = "Longsword", roll = "Will", vs = 3 }, { name = "Zap", roll = "Will" }]
""",
    HEAD
    + """[Abilities]  # ranks
Animal Handling = 3
# skills
[specialties]
Fighting: Spears = 2
Agility = { Dodge = 1 }
notes = "last"
[favorites.zap]
roll = "Will"  # or Cunning
[favorites.longsword]
roll = "Fighting"
[notes]
# secret
home = "Highmere"
[specialties.Stealth]
Sneak = 1
[Flaws]
animal_handling = 2
Will = 0
[state]
Health = 2
""",
]
SPECIALTIES = ["Fighting: Long Blades", "Fighting: Spears", "Agility: Dodge", "Will: Athletics"]


@pytest.mark.parametrize("text", LAYOUTS, ids=range(len(LAYOUTS)))
@settings(max_examples=30, phases=[Phase.generate])
@given(st.data())
def test_any_change_reads_back_and_no_comment_line_is_lost(text, data):
    def some(names, values):
        return data.draw(st.dictionaries(st.sampled_from(names), values))

    new, ranks = parse(text, ""), st.integers(1, 4)
    new.sheet["gm"] = data.draw(st.booleans())
    new.sheet["stats"] |= some(["Will", "Endurance", "Armor Rating", "Disposition"], ranks)
    new.sheet["specialties"] = some(SPECIALTIES, ranks)
    if flaws := some(["Agility", "Animal Handling"], ranks):
        new.sheet["flaws"] = flaws
    else:
        new.sheet.pop("flaws", None)
    inputs = st.dictionaries(st.sampled_from(["vs", "bonus"]), ranks)
    new.sheet["favourites"] = [
        {"name": name, "roll": "Will", "inputs": given}
        for name, given in some(["Longsword", "Zap", "Stay mounted", "New"], inputs).items()
    ]
    new.counters = [data.draw(st.integers(0, 1)) for _ in new.system.COUNTERS]
    result = updated(text, new)
    again = parse(result, "")
    assert (again.sheet, again.in_play().counters) == (new.sheet, new.counters)
    for line in re.findall("(?m)^(?:#|notes|home).*", text):
        assert line in result


def test_additions_and_removals_leave_comments_above_their_tables():
    text = example("sifrp")
    new = parse(text, "")
    new.sheet["specialties"] |= {"Fighting: Axes": 1, "Will: Courage": 2}
    del new.sheet["favourites"][1]
    expected = (
        text.replace("Spears = 1\n", "Spears = 1\nAxes = 1\n")
        .replace("Ride = 1\n", "Ride = 1\n\n[specialties.Will]\nCourage = 2\n")
        .replace(re.search(r'(?s)\[\[favourites]]\nname = "Lance.*?piercing = 1\n', text)[0], "")
    )
    assert updated(text, new) == expected
