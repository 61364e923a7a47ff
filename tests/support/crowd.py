"""A table as full as it gets: long names, every counter set, and a roll by everyone."""

import time

from pocketdice.entry import BLOW, SCENE
from pocketdice.rules import sifrp
from pocketdice_host.hub.gm_screen import GmScreen
from pocketdice_host.hub.table import Table
from tests.support.campaign import archived, entry, person, scored, sheet

SWING = {"test": 5, "bonus": 3, "action": sifrp.ATTACK, "base": 4, "vs": 12}


def crowded_table(count):
    """The last but one has the turn."""
    cast = [person(key, f"Wilhelmina Mormont {chr(64 + key)}") for key in range(1, count + 1)]
    counters = [4] + [2] * (len(sifrp.SYSTEM.COUNTERS) - 1)
    entries = [sheet(who, [15, 15, 5, 5], counters=counters) for who in cast]
    turn = {"order": [who.id for who in cast], "who": cast[-2], "acted": count - 1}
    entries.append(entry(SCENE, what="Fight", scene=1, round=12, **turn))
    for who in cast:
        dice = [[6, 2, 5, 4, 1, 6, 3, 5]]
        entries.append(scored(sifrp, dice, SWING, what="Bastard sword", who=who, target=cast[0]))
    entries.append(entry(BLOW, roll=count, amount=12, who=cast[0], dealer=cast[-1]))
    archived(entries, "afd1dbeb", time.time())
    return Table(GmScreen())
