"""Plain characters for both games, and the first steps of a test that plays them."""

from pocketdice.rules import d8, sifrp
from tests.support.player import Player, character, seated


def favourite(name, roll, **inputs):
    return {"name": name, "roll": roll, "inputs": inputs}


SWORD = favourite("Sword", "Fighting", action=sifrp.ATTACK, base=4)
MAUL = favourite("Maul", "Might", action=d8.ATTACK, skilled=1)
MEND = favourite("Mend", "Magic", action=d8.SPELL, vs=2)


def knight(name="Ann", gm=False, **stats):
    stats = {key.replace("_", " "): value for key, value in stats.items()}
    return character(sifrp, name, {"Fighting": 3} | stats, favourites=[SWORD], gm=gm)


def witch(name="Ann", gm=False, **stats):
    stats = {key.replace("_", " "): value for key, value in stats.items()}
    usual = {"Might": 3, "Skilled Bonus": 1, "Magic User": 1}
    return character(d8, name, usual | stats, favourites=[MAUL, MEND], gm=gm)


def duel(root, ours, theirs, *others):
    """Ann's first favourite, aimed at the second character."""
    player = seated(root, ours["favourites"][0]["name"], ours, theirs, *others)
    player.aim(theirs["name"])
    return player


def last(player):
    return player.log("roll", "fix")[-1]


def holder(player):
    return player.app.table.seat.character.name


def order(player):
    return [player.app.table.roster.name_of(n) for n in player.log("scene")[-1].order]


def fight(root):
    """Ann has 12, Bo 8 and Cy 4. It is Bo's turn."""
    player = Player(root, knight(), knight("Bo"), knight("Cy"), knight("Orc", gm=True))
    player.sit("Ann")
    player.start_scene("Fight")
    player.initiative("66 44 22")
    player.next_turn()
    return player
