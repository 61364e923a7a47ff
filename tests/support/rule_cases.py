"""The rules by example. Runs on MicroPython too."""

from pocketdice.entry import BLOW, Entry
from pocketdice.game import sheet as sheets
from pocketdice.game.character import Character
from pocketdice.game.plan import Plan
from pocketdice.rules import SYSTEMS, d8, d8_sheet, odds, plain, pool, sifrp, sifrp_sheet


def loaded(faces):
    faces = [int(face) for face in faces if face != " "]
    return faces, lambda dice: [faces.pop(0) for _ in dice]


def rolled(module, faces, wanted, **inputs):
    system = module.SYSTEM
    setup = pool.new(system, **inputs)
    left, draw = loaded(faces)
    outcome = system.describe(setup, pool.throw(system, setup, draw))
    found = {key: outcome[key] for key in wanted}
    assert not left and found == wanted, (inputs, left, found)


class NoTable:
    """All that a plan needs of a table and its ledger, as long as it is not stored."""

    def __init__(self):
        self.ledger = self

    def entry(self, kind, who, what, counters):
        entry = Entry(kind)
        entry.counters = counters
        return entry


def struck(sheet, counters, counter, amount, **wanted):
    """A victim's counters after a blow."""
    victim = Character(1, sheet, {1: counters})
    return Plan(NoTable()).blow(BLOW, victim, (counter, amount), wanted).entry.counters


def answer(question, key, setup, throws):
    """What `pocketdice roll` or `odds` would say."""
    system = [system for system in SYSTEMS if key == system.KEY][0]
    if question == "roll":
        return system.describe(setup, throws)
    return odds.finish(system.chance(setup))


def sifrp_keeps_and_drops():
    rolled(sifrp, "6532", {"total": 16, "success": None}, test=4)
    rolled(sifrp, "225346", {"kept": [6, 5, 4, 3], "total": 18}, test=4, bonus=2)
    rolled(sifrp, "654322", {"total": 15}, test=4, bonus=2, penalty=1)
    rolled(sifrp, "66521", {"total": 17, "success": True}, test=3, bonus=2, vs=12)
    rolled(sifrp, "66", {"kept": [], "total": -3}, test=2, penalty=5, modifier=-3)
    rolled(sifrp, "1234", {"total": 7, "bonus_capped": 1}, test=2, bonus=3)
    rolled(sifrp, "12345", {"total": 9, "bonus_capped": 0}, test=2, bonus=3, uncapped=1)
    rolled(sifrp, "1234", {"total": 4}, test=2, bonus=2, penalty=1)
    rolled(sifrp, "123456" * 4, {"total": 60}, test=12, bonus=12)


def sifrp_degrees():
    margins = -9, -5, -4, -1, 0, 4, 5, 9, 10, 14, 15, 40
    for margin, degrees in zip(margins, (-2, -2, -1, -1, 1, 1, 2, 2, 3, 3, 4, 4)):  # noqa: B905
        rolled(sifrp, "333", {"degrees": degrees, "success": margin >= 0}, vs=9 - margin)


def sifrp_damage_help_and_ones():
    rolled(sifrp, "666", {"damage": 9}, vs=8, action=sifrp.ATTACK, base=4, armor=3)
    rolled(sifrp, "333", {"damage": 0}, vs=8, action=sifrp.ATTACK, base=4, armor=9)
    rolled(sifrp, "111", {"damage": 0}, vs=8, action=sifrp.ATTACK, base=4)
    rolled(sifrp, "555", {"influence": 3}, vs=8, action=sifrp.INTRIGUE, base=4, disposition=5)
    rolled(sifrp, "111", {"total": 9}, ally=1, ally2=5, ally3=7)
    rolled(sifrp, "1141 16", {"kept": [6, 4, 1], "rerolled": 2}, bonus=1, rerolls=2)
    rolled(sifrp, "234", {"total": 9, "rerolled": 0}, rerolls=2)


def sifrp_destiny():
    spent, burned = {"destiny_spent": 1}, {"destiny_burned": 1}
    rolled(sifrp, "12345", dict(spent, total=9), test=2, bonus=2, spend=sifrp.EXTRA_BONUS)
    rolled(sifrp, "1234", dict(spent, total=9), test=2, bonus=2, spend=sifrp.ONE_TO_TEST)
    rolled(sifrp, "123", dict(spent, total=5), penalty=1, wounds=1, spend=sifrp.DROP_PENALTY)
    rolled(sifrp, "123", {"destiny_spent": 0, "total": 6}, spend=sifrp.DROP_PENALTY)
    rolled(sifrp, "1234", dict(burned, total=10), test=2, bonus=2, burn=sifrp.ALL_TO_TEST)
    rolled(sifrp, "123", dict(burned, total=11), burn=sifrp.PLUS_FIVE)
    rolled(sifrp, "123", dict(burned, total=21, degrees=1), vs=21, burn=sifrp.SUCCEED)
    rolled(sifrp, "123", {"destiny_burned": 0, "total": 6}, burn=sifrp.SUCCEED)


def sifrp_competitions():
    compete = {"action": sifrp.COMPETE}
    rolled(sifrp, "333", {"success": False, "tie": True}, vs=9, **compete)
    rolled(sifrp, "333", {"success": True, "tie": False}, vs=8, **compete)
    foe = dict(compete, foe_test=2, foe_bonus=3, foe_penalty=1, foe_modifier=4)
    rolled(sifrp, "333 1261", {"opponent_total": 10, "success": False}, **foe)


def sifrp_sheets():
    sheet = sheets.blank(sifrp.SYSTEM, "Alric")
    stats = sheet["stats"]
    stats.update({"Agility": 4, "Athletics": 3, "Awareness": 5, "Status": 6, "Endurance": 4})
    stats.update({"Will": 3, "Shield Bonus": 2, "Armor Penalty": 3, "Destiny Points": 1})
    assert [value for _, value in sifrp_sheet.RULES.derived(stats)] == [12, 9, 11, 13]
    assert sifrp_sheet.RULES.build(sheet, "Stealth", {})["test"] == 2
    assert sifrp_sheet.RULES.passive(sheet, "Awareness") == 20
    fresh = [0] * 9
    assert struck(sheet, fresh, 0, 11, injuries=2)[:4] == [3, 0, 2, 0]
    assert struck(sheet, fresh, 0, 3, injuries=1)[:4] == [0, 0, 1, 0]
    assert struck(sheet, fresh, 0, 30, wound=1)[:4] == [0, 0, 0, 1]
    assert struck(sheet, fresh, 0, 30)[0] == 12
    assert struck(sheet, fresh, 1, 5, frustration=1) == [0, 2, 0, 0, 0, 1, 0, 0, 0]
    for choice, dice in ("Stealth", 1), ("Deception", 3), ("Persuasion: Charm", 3):
        setup = sifrp_sheet.RULES.condition(sheet, [0, 0, 2, 1, 1, 2, 0, 0, 0], choice, {})
        assert (setup["wounds"], setup["hurt"]) == (dice, 3)
        setup = pool.new(sifrp.SYSTEM, spend=1, burn=2)
        sifrp_sheet.RULES.afford(sheet, fresh, setup)
        assert bool(setup["spend"]) + bool(setup["burn"]) == 1


def d8_dice_and_pools():
    assert [sorted(die) for die in (d8.YELLOW, d8.BLUE, d8.GREEN)] == [
        [int(face) for face in faces] for faces in ("00001111", "00111122", "01112223")
    ]
    rolled(d8, "321", {"dice": ["green", "green", "yellow"], "successes": 6}, rating=7)
    rolled(d8, "3211", {"dice": ["green", "blue", "yellow", "yellow"]}, rating=7, greens=1, blues=1)
    rolled(d8, "", {"pool": 0, "successes": 0, "success": False}, rating=1, disadvantage=1, vs=1)
    attack = {"action": d8.ATTACK}
    for size, paid, inputs in (
        (9, 0, {"skilled": 2, "advantage": 1, "focus": 1}),
        (13, 2, {"skilled": 4, "advantage": 1, "focus": 1, "resolve": 5}),
        (13, 0, {"skilled": 9, "advantage": 1, "resolve": 1}),
        (5, 0, dict(attack, advantage=1, elevation=1)),
        (3, 0, dict(attack, advantage=1, elevation=-1, melee=1)),
        (1, 0, dict(attack, advantage=1, elevation=-1, melee=1, each_source=1)),
        (5, 0, {"action": d8.DEFEND, "cover": 1, "advantage": 1, "resolve": 2}),
        (3, 0, {"action": d8.RESIST, "resolve": 2}),
    ):
        assert d8.pool(pool.new(d8.SYSTEM, **inputs)) == (size, paid), inputs


def d8_outcomes():
    failed = {"success": False, "resolve_gained": 1}
    rolled(d8, "3", {"success": True, "extra": 1, "resolve_gained": 0}, vs=2)
    rolled(d8, "10", dict(failed, resolve_spent=1), vs=2, resolve=1)
    rolled(d8, "1", {"success": False, "resolve_gained": 0}, vs=2, gm=1)
    rolled(d8, "3 1", {"success": True, "damage": 2}, action=d8.ATTACK, foe=3)
    rolled(d8, "2", dict(failed, damage=0), action=d8.ATTACK, called=2)
    rolled(d8, "2 2", failed, action=d8.OPPOSE, foe=3)
    rolled(d8, "2 2", {"success": True, "damage_taken": 0}, action=d8.DEFEND, foe=3)
    rolled(d8, "0 3", {"damage_taken": 3, "resolve_gained": 0}, action=d8.DEFEND, foe=3)
    rolled(d8, "0", {"success": False, "resolve_gained": 0}, action=d8.RESIST, called=1)
    rolled(d8, "1", dict(failed, backlash=3, damage_taken=1), action=d8.SPELL, vs=4, cancel=2)
    rolled(d8, "0 2", dict(failed, backlash=0), action=d8.SPELL, foe=2)
    rolled(d8, "3", {"extra": 2, "backlash": 0}, action=d8.SPELL, vs=1)


def d8_sheets():
    sheet = sheets.blank(d8.SYSTEM, "Mira")
    stats = sheet["stats"]
    stats.update({"Vitality": 3, "Agility": 4, "Wits": 5, "Will": 1, "Presence": 6, "Armor": 2})
    assert d8_sheet.RULES.derived(stats) == [("Health", 9), ("Defense", 9), ("Perception", 6)]
    stats.update({"Magic User": 1, "Adherent": 1})
    assert d8_sheet.RULES.derived(stats)[3:] == [("Magic", 6), ("Mystic Aura", 7)]
    assert struck(sheet, [2, 3, 0], 0, 4, cancel=3) == [3, 0, 0]
    assert struck(sheet, [2, 3, 0], 0, 40) == [9, 3, 0]
    assert d8_sheet.RULES.new_game([2, 3, 0], 4) == [2, 7, 0]
    setup = pool.new(d8.SYSTEM, action=d8.SPELL, vs=9, resolve=2, cancel=9)
    d8_sheet.RULES.afford(sheet, [0, 3, 0], setup)
    assert d8_sheet.RULES.book(sheet, [0, 3, 0], d8.SYSTEM.score(setup, [[3, 2], []])) == [3, 1, 0]


def plain_dice():
    rolled(plain, "6152", {"total": 14}, count=4, sides=6, keep=3, modifier=1)
    rolled(plain, "93", {"total": 3, "success": False}, count=2, keep=-1, vs=4)
    assert odds.finish(plain.SYSTEM.chance(pool.new(plain.SYSTEM, count=2, keep=1, vs=20))) == (
        39,
        400,
    )


CASES = (
    sifrp_keeps_and_drops,
    sifrp_degrees,
    sifrp_damage_help_and_ones,
    sifrp_destiny,
    sifrp_competitions,
    sifrp_sheets,
    d8_dice_and_pools,
    d8_outcomes,
    d8_sheets,
    plain_dice,
)
