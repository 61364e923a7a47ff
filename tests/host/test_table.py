"""What the table's page shows, from entries made by hand."""

import json
import re
import socket
import time
from types import SimpleNamespace

import pytest

from pocketdice.entry import BLOW, CLOCK, COUNTERS, DECLINE, GAME, SCENE, WAITING
from pocketdice.rules import d8, sifrp
from pocketdice_host.errors import UserError
from pocketdice_host.hub import room
from pocketdice_host.hub.gm_screen import GmScreen
from pocketdice_host.hub.table import CARDS, EVENING, Table
from pocketdice_host.hub.viewers import Viewer
from tests.support.campaign import archived, entry, fixed, person, scored, sheet, undo

ROWAN, MIRA = person(1, "Rowan"), person(2, "Mira")
WOLF = person(103, "Wolf 1", gm=True)
SWING = {"test": 2, "action": sifrp.ATTACK, "base": 4, "vs": 9}


class Game:
    def __init__(self, reveal=False):
        self.table = Table(GmScreen(reveal))
        self.seat("a")

    def seat(self, device):
        self.add(
            sheet(ROWAN, [9, 6, 3, 3], counters=[2, 0, 0, 1]),
            sheet(MIRA, [9], d8),
            sheet(person(3, "Wolf", gm=True), [6, 6]),
            sheet(person(4, "Surprise dragon", gm=True), [6, 6]),
            device=device,
        )

    def add(self, *entries, device="a"):
        archived(entries, device, time.time())
        self.table.refresh()

    def message(self):
        return json.loads(Viewer().update(self.table.view()))

    def words(self, part):
        return " ".join(re.sub("<[^>]*>", " ", self.message()["parts"][part]).split())

    def party(self):
        return {one.name: ", ".join(map(str, one.counters)) for one in self.table.view().party}


@pytest.fixture
def game():
    return Game()


def test_counters_are_shown_as_the_system_declares_them(game):
    assert game.party() == {
        "Mira": "Health 9 of 9, Resolve 0",
        "Rowan": "Health 7 of 9, Composure 6 of 6, Wounds 1",
    }
    game.add(entry(COUNTERS, d8, who=MIRA, counters=[4, 3], full=[11]))
    assert game.party()["Mira"] == "Health 7 of 11, Resolve 3"


@pytest.mark.parametrize("counters", [[9], [0, 6], [0, 0, 0, 3]])
def test_the_defeated_are_marked(game, counters):
    assert "Defeated" not in game.words("party")
    game.add(entry(COUNTERS, counters=counters, who=ROWAN))
    assert game.words("party").count("Defeated") == 1


def test_a_player_on_two_devices_shows_once_as_last_changed(game):
    game.add(entry(COUNTERS, d8, who=MIRA, counters=[3]))
    game.add(sheet(person(7, "Mira"), [9], d8), device="b")
    assert game.party()["Mira"].startswith("Health 6 of 9")
    game.add(entry(COUNTERS, d8, who=person(7, "Mira"), counters=[1]), device="b")
    assert game.party()["Mira"].startswith("Health 8 of 9") and len(game.table.view().party) == 2


def test_someone_who_is_away_leaves_the_party(game):
    game.add(sheet(MIRA, [9], d8, away=True))
    assert list(game.party()) == ["Rowan"]


def test_a_fix_and_an_undo_show_as_such(game):
    game.add(scored(sifrp, [[3, 4]], SWING, who=ROWAN))
    game.add(fixed(1, sifrp, [[3, 4]], SWING | {"modifier": 2}, who=ROWAN))
    assert "9 HIT 4 damage Fixed, was 7 miss" in game.words("latest")
    game.add(undo(1, 1, who=ROWAN))
    assert "7 MISS" in game.words("latest") and "Fixed" not in game.words("latest")
    game.add(undo(1, who=ROWAN))
    assert "Undone" in game.words("latest") and len(game.table.view().cards) == 1


def test_a_blow_waits_and_then_is_applied_or_declined(game):
    struck = {"who": WOLF, "dealer": ROWAN, "roll": 1, "amount": 4}
    game.add(scored(sifrp, [[6, 4]], SWING, who=ROWAN, target=WOLF, amount=4, waits=True))
    assert game.words("latest").endswith("4 damage Not yet applied #1")
    game.add(entry(BLOW, **struck))
    assert game.words("latest").endswith("4 damage Wolf 1 takes 4 damage #1")
    game.add(undo(1, 1, who=WOLF), entry(WAITING, **struck))
    assert game.words("latest").endswith("4 damage Not yet applied #1")
    game.add(entry(DECLINE, **struck))
    assert game.words("latest").endswith("4 damage Wolf 1 is spared 4 damage #1")


def test_a_blow_that_was_typed_in_has_its_own_card(game):
    game.add(entry(BLOW, amount=5, counter=1, who=ROWAN))
    assert game.words("latest") == "Rowan takes 5 influence"
    game.add(undo(0, 5, who=ROWAN))
    assert "Undone" in game.words("latest")


def test_the_turns_are_of_the_scene_that_moved_last(game):
    game.seat("b")
    for device, what in ("a", "Fight"), ("b", "Intrigue"), ("a", "Fight"):
        game.add(entry(SCENE, what=what, scene=1, order=[1], who=ROWAN), device=device)
        assert game.words("turns").startswith(what)


@pytest.mark.parametrize("reveal", [False, True])
def test_the_gms_characters_show_by_name_and_turn(reveal):
    game, now = Game(reveal), {"who": WOLF, "scene": 1}
    game.add(
        entry(SCENE, what="Fight", round=2, order=[1, 103, 203], acted=2, **now),
        entry(COUNTERS, counters=[5], full=[37, 6], **now),
        scored(sifrp, [[6, 5]], SWING | {"modifier": 60}, what="Bite", **now),
    )
    order = "Rowan Wolf 1 , whose turn it is Wolf 2"
    assert game.words("turns") == f"Fight Round 2 Next: Wolf 2 {order}"
    data = str(game.message())
    assert [secret in data for secret in ("37", "71", "Bite", "face6")] == [reveal] * 4
    assert "dragon" not in data
    game.add(entry(SCENE, scene=1))
    assert game.words("turns") == "" and list(game.party()) == ["Mira", "Rowan"]


def test_a_viewer_is_sent_only_what_is_new_to_it(game):
    viewer = Viewer()
    for _ in range(3):
        game.add(scored(sifrp, [[3, 4]], SWING, who=ROWAN))
        message = json.loads(viewer.update(game.table.view()))
    assert list(message["parts"]) == ["latest"] and list(message["rows"]) == ["a#2.0"]
    assert message["order"] == ["a#2.0", "a#1.0"]


def test_it_has_the_newest_rolls_of_the_present_game(game):
    game.add(*(scored(sifrp, [[3, 4]], SWING, who=ROWAN) for _ in range(CARDS + 5)))
    assert [card.number for card in game.table.view().cards] == list(range(CARDS + 5, 5, -1))
    game.add(entry(GAME, game=2))
    assert not game.table.view().cards


def test_a_device_of_an_earlier_evening_shows_only_once_it_is_plugged_in():
    archived([entry(CLOCK, amount=int(time.time()) - 2 * EVENING), sheet(ROWAN, [9, 6])], "old")
    table = Table(GmScreen())
    assert not table.view().party
    table.plugged["old"] = True
    table.refresh()
    assert [member.name for member in table.view().party] == ["Rowan"]


def test_the_room_is_the_home_network(monkeypatch):
    own = {"lo": "127.0.0.1", "vboxnet0": "192.168.56.1", "wan": "203.0.113.5", "wifi": "10.0.0.7"}

    def addresses():
        return {k: [SimpleNamespace(family=socket.AF_INET, address=v)] for k, v in own.items()}

    up = SimpleNamespace(isup=True)
    monkeypatch.setattr(room.psutil, "net_if_addrs", addresses)
    monkeypatch.setattr(room.psutil, "net_if_stats", lambda: dict.fromkeys(own, up))
    assert (room.address(""), room.address("192.168.56.1")) == ("10.0.0.7", "192.168.56.1")
    with pytest.raises(UserError, match="one of this computer's addresses"):
        room.address("0.0.0.0")
    del own["wifi"], own["vboxnet0"]
    with pytest.raises(UserError, match="no home network"):
        room.address("")
