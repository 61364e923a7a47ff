"""A blow waits, and shows that it does, until a press applies or declines it."""

import itertools
from contextlib import suppress

import pytest

from tests.support.duels import holder, knight, witch
from tests.support.littlefs import LittleFiles, PowerCut
from tests.support.player import KINDS, Player

GAMES = {"sifrp": (knight, "222"), "d8": (witch, "31 00")}  # either roll deals 4


def aiming(root, game="sifrp", files=None):
    """It is Ann's turn in a fight, and she aims at Orc 1. Cy plays too."""
    make = GAMES[game][0]
    player = Player(root, make(), make("Cy"), make("Orc", gm=True), files=files)
    player.sit("Ann")
    player.start_scene("Fight", Orc=1)
    if game == "sifrp":
        player.initiative("66 44 22")
    else:
        player.next_turn("Ann")
    player.aim("Orc 1")
    return player


def struck(root, game="sifrp"):
    player = aiming(root, game)
    player.roll(GAMES[game][1])
    return player


def told(player):
    """What the log says became of blows."""
    entries = player.log("blow", "decline", "waiting")
    return [(KINDS[one.kind], one.dealer.name, one.who.name, one.amount) for one in entries]


def lost(player, name="Orc 1"):
    left, full = player.party()[name].split("/")
    return int(full) - int(left)


def waits(player):
    player.home()
    return "WAITING BLOW" in player.words().upper()


INTERRUPTIONS = {
    "a restart": lambda player, make: player.power_cut(),
    "B": lambda player, make: player.press("b"),
    "a push": lambda player, make: player.call("put_character", sheet=make("Cy", Will=3)),
    "a newcomer": lambda player, make: player.call("put_character", sheet=make("Di")),
    "a removal": lambda player, make: player.call("remove_character", id=2),
    "the dealer's removal": lambda player, make: player.call("remove_character", id=1),
    "handing over": lambda player, make: player.sit("Cy"),
    "quick rolls": lambda player, make: player.sit("Plain dice"),
    "putting it off": lambda player, make: player.press("a b"),
}


@pytest.mark.parametrize("interruption", INTERRUPTIONS)
@pytest.mark.parametrize("game", GAMES)
def test_a_blow_outlasts_an_interruption(tmp_path, game, interruption):
    player = struck(tmp_path, game)
    rolls = len(player.log("roll"))
    INTERRUPTIONS[interruption](player, GAMES[game][0])
    assert waits(player) and told(player) == [] and lost(player) == 0
    player.press("a")
    assert "Orc 1 has yet to take 4 damage from Ann" in player.words().replace(" / ", " ")
    player.press("a a")
    assert told(player) == [("blow", "Ann", "Orc 1", 4)]
    assert player.log("blow")[0].roll == rolls == len(player.log("roll"))
    assert not waits(player) and lost(player) == 4


@pytest.mark.parametrize("game", GAMES)
def test_a_declined_blow_is_logged_as_that_and_waits_no_more(tmp_path, game):
    player = struck(tmp_path, game)
    player.press("b a")
    assert "DECLINE" in player.words().upper()
    player.press("right")
    player.power_cut()
    assert told(player) == [("decline", "Ann", "Orc 1", 4)]
    assert not waits(player) and lost(player) == 0


WAYS_ON = {
    "rolling": lambda player: player.press("b a"),
    "down": lambda player: player.press("down"),
    "Next turn": lambda player: player.menu("Next turn"),
    "Turn order": lambda player: player.menu("Scene", "Turn order", "Cy"),
    "Everyone rolls": lambda player: (player.menu("Everyone rolls"), player.press("a")),
    "ending the fight": lambda player: player.menu("Scene", "End the fight"),
    "New game": lambda player: player.menu("New game", "Start the game"),
    "removing the victim": lambda player: player.menu("Scene", "Who is in it", "Orc 1"),
}


@pytest.mark.parametrize("way", WAYS_ON)
@pytest.mark.parametrize("game", GAMES)
def test_going_on_first_offers_to_apply_or_decline(tmp_path, game, way):
    player = struck(tmp_path, game)
    entries = len(player.log())
    WAYS_ON[way](player)
    words = player.words().upper()
    assert "APPLY" in words and "DECLINE" in words
    assert (len(player.log()), holder(player)) == (entries, "Ann")


def test_a_blow_whose_victim_is_removed_is_logged_as_declined(tmp_path):
    player = struck(tmp_path)
    player.call("remove_character", id=3)
    assert told(player) == [("decline", "Ann", "Orc 1", 4)] and not waits(player)


def test_no_blow_waits_once_its_roll_is_undone_or_fixed_to_a_miss(tmp_path):
    player = struck(tmp_path)
    player.undo()
    assert not waits(player)
    player.roll("222")
    player.fix(Modifier=-1)
    player.power_cut()
    assert not waits(player) and lost(player) == 0


@pytest.mark.parametrize("answer", ["a a", "right"])
def test_undoing_the_answer_leaves_the_blow_waiting(tmp_path, answer):
    player = struck(tmp_path)
    player.power_cut()
    player.press("a " + answer)
    player.undo()
    player.power_cut()
    assert waits(player) and lost(player) == 0
    assert told(player)[-1] == ("waiting", "Ann", "Orc 1", 4)


@pytest.mark.parametrize("torn", [False, True])
def test_after_a_power_cut_at_any_point_a_logged_hit_is_booked_or_waits(tmp_path, torn):
    start = LittleFiles(blocks=40)
    aiming(tmp_path, files=start).device.save()
    met = set()
    for cut in itertools.count():
        files = start.reboot()
        player = Player(tmp_path, files=files)
        rolls = len(player.log("roll"))
        files.flash.cut_at(cut, torn=cut if torn else None)
        with suppress(PowerCut):
            player.roll("222")
            player.press("wait:3000 a a wait:3000")
        player = Player(tmp_path, files=files.reboot())
        met.add((len(player.log("roll")) - rolls, waits(player), len(told(player)), lost(player)))
        if not files.flash.dead:
            break
    assert met == {(0, False, 0, 0), (1, True, 0, 0), (1, False, 1, 4)}
