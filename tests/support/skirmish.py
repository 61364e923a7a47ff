"""A short SIFRP fight as log entries, with a fix that changes a blow, and an undone roll."""

from pocketdice.entry import BLOW, COUNTERS, REMOVAL, SCENE
from pocketdice.rules import sifrp
from tests.support.campaign import entry, fixed, person, scored, sheet, undo


def skirmish(hero="Rowan", foe="Bandit", weapon="Longsword"):
    ours, original, theirs = person(1, hero), person(2, foe, True), person(102, f"{foe} 1", True)
    sword = {"test": 3, "action": sifrp.ATTACK, "base": 6, "vs": 13}
    club = {"test": 2, "action": sifrp.ATTACK, "base": 5, "vs": 6}
    now = {"game": 3, "scene": 0, "round": 0}

    def state(**values):
        return {"counters": [values.get(counter.key, 0) for counter in sifrp.SYSTEM.COUNTERS]}

    def turn(who, round):
        now["round"] = round
        return entry(SCENE, what="Fight", order=[1, 102], who=who, **now)

    def swing(*faces):
        return scored(sifrp, [list(faces)], sword, what=weapon, who=ours, target=theirs, **now)

    def bash(*faces):
        return scored(sifrp, [list(faces)], club, what="Club", who=theirs, target=ours, **now)

    def blow(victim, roll, amount, **values):
        sides = {"who": victim, "dealer": ours if victim is theirs else theirs}
        return entry(BLOW, roll=roll, amount=amount, **sides, **now, **state(**values))

    yield sheet(ours, [9, 6, 3, 3], **now)
    yield sheet(original, [17, 6, 3, 3], **now)
    yield scored(sifrp, [[4, 4]], {"test": 2, "vs": 9}, what="Awareness", who=ours, **now)
    yield scored(sifrp, [[6, 5]], {"test": 2, "vs": 8}, what="Stealth", who=original, **now)
    now["scene"] = 1
    yield entry(SCENE, what="Fight", order=[1, 102], **now)
    for who, faces in (ours, [6, 6]), (theirs, [1, 2]):
        yield scored(sifrp, [faces], {"test": 2}, what="Agility", initiative=True, who=who, **now)
    yield turn(ours, 1)
    yield swing(5, 4, 4)
    yield blow(theirs, 5, 6, damage=6)
    yield undo(5, 1, who=theirs, **now, **state())
    more = sword | {"spend": sifrp.EXTRA_BONUS, "modifier": 3}
    aimed = {"what": weapon, "who": ours, "target": theirs}
    yield fixed(5, sifrp, [[5, 4, 4, 6]], more, **aimed, **now, **state(destiny_spent=1))
    yield blow(theirs, 5, 12, damage=12)
    yield turn(theirs, 1)
    yield bash(6, 6)
    yield blow(ours, 6, 10, wounds=1, destiny_spent=1)
    yield turn(ours, 2)
    yield swing(1, 1, 2)
    yield turn(theirs, 2)
    yield bash(6, 5)
    yield blow(ours, 8, 10, wounds=2, destiny_spent=1)
    yield undo(8, 1, who=ours, **now, **state(wounds=1, destiny_spent=1))
    yield undo(8, who=theirs, **now)
    yield bash(4, 3)
    yield blow(ours, 9, 5, damage=5, wounds=1, destiny_spent=1)
    yield turn(ours, 3)
    yield swing(6, 4, 4)
    yield blow(theirs, 10, 6, damage=17)
    yield entry(COUNTERS, what="End of fight", who=ours, **now, **state(wounds=1, destiny_spent=1))
    yield entry(REMOVAL, who=theirs, **now, **state())
    yield entry(SCENE, what="Fight", **now)
