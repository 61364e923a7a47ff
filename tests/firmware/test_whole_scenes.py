"""Seven characters, three rounds and a power cut. Every figure was worked out from the rules alone.

A turn gives who acts, any new target, the faces, the total, what it deals and what the victim
has left.
"""

from pocketdice.rules import d8, sifrp
from tests.support.player import character
from tests.support.scenes import POWER_CUT, Gm, Turn, as_notes

PLAYERS = "Ann", "Bo", "Cy", "Di"


def copies(name):
    return [f"{name} {number}" for number in (1, 2, 3)]


def initiative(gm):
    return {entry.who.name: entry.total for entry in gm.log("roll") if entry.initiative}


def end(gm, kind, *labels):
    """The players' sheets after the scene has ended and the power has gone again."""
    gm.menu("Scene", f"End the {kind}")
    gm.confirm()
    gm.power_cut()
    sheets = {}
    for name in PLAYERS:
        gm.sit(name)
        sheets[name] = gm.sheet(*labels)
    assert len(gm.party()) == 5  # the players, and the sheet that the copies were made from
    return sheets


def fighters():
    """Combat Defense, Armor and Health: Ann 8 2 9, Bo 7 0 6, Cy 6 5 12, Di 6 0 6, an orc 6 2 9."""
    ann = {"Fighting": 4, "Agility": 4, "Athletics": 3, "Endurance": 3}
    ann |= {"Armor Rating": 2, "Armor Penalty": 1}
    sword = {"name": "Sword", "roll": "Fighting: Long Blades", "follows": {"base": "Athletics"}}
    sword["inputs"] = {"action": sifrp.ATTACK, "base": 1}
    bo = {"Marksmanship": 3, "Agility": 3, "Base Damage": 3}
    cy = {"Fighting": 3, "Endurance": 4, "Base Damage": 5}
    cy |= {"Armor Rating": 5, "Armor Penalty": 2, "Shield Bonus": 2}
    dirk = {"name": "Dirk", "roll": "Fighting", "inputs": {"piercing": 2}}
    orc = {"Fighting": 3, "Endurance": 3, "Base Damage": 4, "Armor Rating": 2}
    return (
        character(sifrp, "Ann", ann, specialties={sword["roll"]: 1}, favourites=[sword]),
        character(sifrp, "Bo", bo, specialties={"Agility: Quickness": 1}),
        character(sifrp, "Cy", cy),
        character(sifrp, "Di", {"Base Damage": 2}, favourites=[dirk]),
        character(sifrp, "Orc", orc, gm=True),
    )


FIGHT = (
    [
        Turn("Bo", "Orc 1", "542", 11, 4, 5),  # 3x2-2
        Turn("Orc 1", "Ann", "553", 13, 6, 6, {"New injuries": 1}),  # 4x2-2, of which 3 is absorbed
        Turn("Ann", "Orc 1", "43321", 11, 6, 5, {"Wound": "Yes"}),  # 12, less her injury
        Turn("Cy", "Orc 2", "221", 5),
        Turn("Orc 2", "Cy", "666", 18, 7, 5),  # 4x3-5
        Turn("Orc 3", "Di", "321", 6, 4, 2),
        Turn("Di", "Orc 3", "65", 11, 4, 5),  # 2x2, through the armor
    ],
    [
        Turn("Bo", "", "432", 9, 1, 4),
        Turn("Orc 1", "", "431", 7),  # wounded: two are kept
        Turn("Ann", "", "65521", 17, 10, 0),
        POWER_CUT,
        Turn("Cy", "", "443", 11, 8, 7, {"New injuries": 2}),
        Turn("Orc 2", "", "332", 6),  # a hit that the armor stops
        Turn("Orc 3", "", "551", 11, 8, 2, {"Wound": "Yes"}),
        Turn("Di", "", "63", 6, 2, 3),
    ],
    [
        Turn("Bo", "Orc 3", "661", 13, 4, 0),
        Turn("Ann", "Orc 2", "22111", 5),
        Turn("Cy", "", "321", 6, 3, 4),
        Turn("Orc 2", "", "654", 13, 3, 2),
        Turn("Di", "Orc 2", "41", 4),
    ],
)


def test_a_fight(tmp_path):
    gm = Gm(tmp_path, *fighters())
    gm.arm("Bo", "Marksmanship")
    gm.arm("Cy", "Fighting")
    gm.start_scene("Fight", Orc=3)
    for orc in copies("Orc"):
        gm.arm(orc, "Fighting")
    gm.initiative("4321 6541 65 21 66 43 32")  # Ann ties with Cy, and has the higher rank
    gm.play(FIGHT)

    everyone = *PLAYERS, *copies("Orc")
    assert initiative(gm) == dict(zip(everyone, (9, 15, 9, 3, 12, 7, 5), strict=True))
    assert as_notes(gm.log()) == gm.notes
    left = "6/9", "6/6", "2/12", "2/6", "0/9", "4/9", "0/9"
    assert gm.party() == dict(zip(everyone, left, strict=True))
    assert end(gm, "fight", "Health", "Injuries", "Wounds") == {
        "Ann": ["9/9", "1", "0"],
        "Bo": ["6/6", "0", "0"],
        "Cy": ["12/12", "0", "0"],
        "Di": ["6/6", "0", "1"],
    }


def courtiers():
    """Defense, Disposition, Composure: Ann 8 2 9, Bo 8 6 6, Cy 6 4 12, Di 9 5 6, spy 7 3 9."""

    def one(name, stats, *specialties, **more):
        return character(sifrp, name, stats, specialties=dict.fromkeys(specialties, 1), **more)

    ann = {"Persuasion": 4, "Status": 4, "Will": 3, "Disposition": 2}
    spy = {"Persuasion": 3, "Status": 3, "Will": 3, "Disposition": 3}
    return (
        one("Ann", ann, "Persuasion: Charm", "Status: Reputation"),  # +3; 4 a degree
        one("Bo", {"Deception": 3, "Cunning": 4, "Disposition": 6}, "Deception: Bluff"),  # +2; 4
        one("Cy", {"Persuasion": 3, "Will": 4}, "Persuasion: Convince"),  # 4
        one("Di", {"Awareness": 5, "Disposition": 5}, "Persuasion: Taunt"),  # -2; 5
        one("Spy", spy, "Persuasion: Intimidate", gm=True),  # +1; 3
    )


INTRIGUE = (
    [
        Turn("Spy 2", "Ann", "6541", 16, 4, 5),  # 3x2-2
        Turn("Bo", "Spy 1", "4321", 11, 1, 8),
        # 3x3-4, of which 4 is absorbed
        Turn("Spy 1", "Cy", "6662", 19, 5, 11, {"New frustration": 1}),
        Turn("Cy", "Spy 1", "6621", 12, 5, 3),  # frustrated: two are kept
        Turn("Ann", "Spy 2", "55431", 20, 9, 6, {"New frustration": 2}),
        Turn("Spy 3", "Di", "3221", 8),
        Turn("Di", "Spy 3", "652", 9, 2, 7),
    ],
    [
        Turn("Spy 2", "", "6333", 7),
        Turn("Bo", "", "5431", 14, 5, 0),
        POWER_CUT,
        Turn("Cy", "Spy 3", "4421", 8, 1, 6),
        Turn("Ann", "", "32211", 11, 1, 5),
        Turn("Spy 3", "", "6651", 18, 1, 5),
        Turn("Di", "", "431", 5),
    ],
    [
        Turn("Spy 2", "Bo", "6111", 7),
        Turn("Bo", "Spy 2", "6661", 20, 9, 0, {"New frustration": 1}),
        Turn("Cy", "", "6511", 11, 1, 5),
        Turn("Ann", "Spy 3", "22111", 9, 1, 4),
        Turn("Spy 3", "", "6666", 19, 4, 3, {"New frustration": 1}),
        Turn("Di", "", "621", 4),
    ],
)


def test_an_intrigue(tmp_path):
    gm = Gm(tmp_path, *courtiers())
    gm.arm("Ann", "Persuasion: Charm")
    gm.arm("Bo", "Deception", Kind_of_roll="Intrigue", Technique="Bargain")
    gm.arm("Cy", "Persuasion: Convince")
    gm.arm("Di", "Persuasion: Taunt")
    gm.start_scene("Intrigue", Spy=3)
    for spy in copies("Spy"):
        gm.arm(spy, "Persuasion: Intimidate")
    gm.initiative("22211 66 54 11 333 654 211")  # Spy 1 ties with Cy, and has the higher rank
    gm.play(INTRIGUE)

    everyone = *PLAYERS, *copies("Spy")
    assert initiative(gm) == dict(zip(everyone, (7, 12, 9, 2, 9, 15, 4), strict=True))
    assert as_notes(gm.log(), counter=1) == gm.notes
    left = "5/9", "6/6", "11/12", "3/6", "0/9", "0/9", "4/9"
    assert gm.party() == dict(zip(everyone, left, strict=True))
    assert end(gm, "intrigue", "Composure", "Frustration") == {
        "Ann": ["9/9", "0"],
        "Bo": ["6/6", "0"],
        "Cy": ["12/12", "0"],
        "Di": ["6/6", "0"],
    }


def rat_catchers():
    """Defense and Health: Ann 6 10, Bo 6 9, Cy 4 9, Di 4 9, a rat 3 7."""
    return (
        character(d8, "Ann", {"Might": 5, "Vitality": 3, "Armor": 1}),
        character(d8, "Bo", {"Might": 4, "Agility": 4}),
        character(d8, "Cy", {"Might": 3}),
        character(d8, "Di"),
        character(d8, "Rat", {"Might": 4, "Vitality": 1, "Will": 1}, gm=True),
    )


D8_FIGHT = (
    [
        Turn("Cy", "Rat 1", "3 1", 3, 2, 5),
        Turn("Rat 1", "Cy", "31 10", 4, 3, 8, {"Spend Resolve": 2}),  # Cy has 1 left
        Turn("Ann", "Rat 2", "32 1", 5, 4, 3),
        Turn("Rat 2", "Ann", "21 21", 3),  # a tie
        Turn("Bo", "Rat 3", "10 2", 1),  # Bo has 4
        Turn("Di", "Rat 1", "2 0", 2, 2, 3),
        Turn("Rat 3", "Di", "31 00", 4, 4, 5),
    ],
    [
        Turn("Ann", "", "22 1", 4, 3, 0),
        Turn("Bo", "", "33 2", 6, 4, 3, values={"Spend Resolve": 2}),  # Bo has 2
        Turn("Rat 3", "", "21 01", 3, 2, 5, {"Spend Resolve": 2}),  # Di has 1
        POWER_CUT,
        Turn("Rat 1", "", "11 21", 2),
        Turn("Cy", "", "1 1", 1),  # Cy has 2
        Turn("Di", "", "2 1", 2, 1, 2),
    ],
    [
        Turn("Rat 1", "", "31 10", 4, 3, 5),
        Turn("Cy", "", "3 0", 3, 3, 0),
        Turn("Rat 3", "", "30 11", 3, 1, 4),
        Turn("Bo", "", "21 2", 3, 1, 2),
        Turn("Di", "Rat 3", "0 2", 0),  # Di has 2
        Turn("Ann", "Rat 3", "21 2", 3, 1, 1),
    ],
)


def test_a_fight_in_d8(tmp_path):
    gm = Gm(tmp_path, *rat_catchers())
    gm.meet_the_rats(D8_FIGHT[0])
    gm.play(D8_FIGHT, picks=True)

    assert as_notes(gm.log()) == gm.notes
    left = "10/10", "9/9", "5/9", "4/9", "0/7", "0/7", "1/7"
    assert gm.party() == dict(zip((*PLAYERS, *copies("Rat")), left, strict=True))
    assert end(gm, "fight", "Health", "Resolve") == {
        "Ann": ["10/10", "3"],
        "Bo": ["9/9", "2"],
        "Cy": ["5/9", "2"],
        "Di": ["4/9", "2"],
    }
