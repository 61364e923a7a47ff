"""A table as full as it gets: long names, every counter set, and a roll by everyone."""

from pocketdice.entry import BLOW, SCENE
from pocketdice.rules import sifrp
from pocketdice_host.hub.gm_screen import GmScreen
from pocketdice_host.hub.table import Table
from pocketdice_host.log.logged import Logged
from tests.support.campaign import entry, numbered, scored
from tests.support.player import character

SWING = {"test": 5, "bonus": 3, "action": sifrp.ATTACK, "base": 4, "vs": 12}


def crowded_table(count):
    """The last but one has the turn."""
    names = {key: f"Wilhelmina Mormont {chr(64 + key)}" for key in range(1, count + 1)}
    stats = {"Endurance": 5, "Will": 5}
    tracks = [4] + [2] * (len(sifrp.TRACKS) - 1)
    sheets = {key: character(sifrp, name, stats) for key, name in names.items()}
    table = Table(GmScreen())
    table.seat("afd1dbeb", {key: {"sheet": sheets[key], "tracks": tracks} for key in names}, names)

    def sides(key, other):
        return {"character": key, "who": names[key], "against": other, "against_name": names[other]}

    entries = [entry(SCENE, what="Fight", round=12, order=list(names), character=count - 1)]
    for key in names:
        dice = [[6, 2, 5, 4, 1, 6, 3, 5]]
        entries.append(scored(sifrp, dice, SWING, what="Bastard sword", **sides(key, 1)))
    entries.append(entry(BLOW, target=count, what="Damage", amount=12, **sides(1, count)))
    for each in numbered(entries):
        table.add(Logged("afd1dbeb", 1_799_000_000, each))
    return table
