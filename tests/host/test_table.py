"""What the table's page shows, from entries made by hand."""

import json
import re
import socket
import tracemalloc
from types import SimpleNamespace

import pytest

from pocketdice.entry import BLOW, SCENE, TRACKS, UNDO
from pocketdice.rules import d8, sifrp
from pocketdice_host.errors import UserError
from pocketdice_host.hub import chat, room
from pocketdice_host.hub.gm_screen import Counter, GmScreen
from pocketdice_host.hub.table import CARDS, Table
from pocketdice_host.hub.viewers import Viewer
from pocketdice_host.log.logged import Logged
from tests.support.campaign import amended, entry, scored
from tests.support.player import character

ROWAN = {"character": 1, "who": "Rowan"}
WOLF = {"character": 103, "who": "Wolf 1", "gm": True}
AT_WOLF = {"against": 103, "against_name": "Wolf 1", "against_gm": True}
SWING = {"test": 2, "action": sifrp.ATTACK, "base": 4, "vs": 9}
CAST = {
    1: {"sheet": character(sifrp, "Rowan", {"Endurance": 3}), "tracks": [2, 0, 0, 1, 0, 0, 0, 0]},
    2: {"sheet": character(d8, "Mira"), "tracks": [0, 0]},
    3: {"sheet": character(sifrp, "Wolf", gm=True), "tracks": [0] * 8},
    4: {"sheet": character(sifrp, "Surprise dragon", gm=True), "tracks": [1] * 8},
}


class Game:
    def __init__(self, reveal=False):
        self.table = Table(GmScreen(reveal))
        self.table.seat("a", CAST, CAST)
        self.number = self.step = 0

    def add(self, made, device="a", time=None):
        """Returns the lines for the chat."""
        self.number, self.step = (self.number, self.step + 1) if made.kind else (self.number + 1, 0)
        made.number, made.step = self.number, self.step
        return chat.lines(*self.table.add(Logged(device, time, made)))

    def message(self):
        return json.loads(Viewer().update(self.table.view()))

    def words(self, part):
        return " ".join(re.sub("<[^>]*>", " ", self.message()["parts"][part]).split())

    def party(self):
        return {member.name: member.counters for member in self.table.view().party}


@pytest.fixture
def game():
    return Game()


def test_counters_follow_the_systems_tracks(game):
    assert game.party() == {
        "Mira": [Counter("Health", 9, 9), Counter("Resolve", 0)],
        "Rowan": [Counter("Health", 7, 9), Counter("Composure", 6, 6), Counter("Wounds", 1)],
    }
    game.add(entry(TRACKS, character=2, who="Mira", tracks=[4, 3], full=[11]))
    assert game.party()["Mira"] == [Counter("Health", 7, 11), Counter("Resolve", 3)]


@pytest.mark.parametrize("tracks", [[9, 0, 0, 0], [0, 6, 0, 0], [0, 0, 0, 3]])
def test_the_defeated_are_marked(game, tracks):
    assert "Defeated" not in game.words("party")
    game.add(entry(TRACKS, tracks=tracks + [0] * 4, **ROWAN))
    assert game.words("party").count("Defeated") == 1


def test_a_player_on_two_devices_shows_once_as_last_changed(game):
    game.table.seat("b", {7: CAST[2]}, [7])
    game.add(entry(TRACKS, character=7, who="Mira", tracks=[1, 0]), "b")
    assert [member.name for member in game.table.view().party] == ["Mira", "Rowan"]
    assert game.party()["Mira"][0] == Counter("Health", 8, 9)


def test_a_player_who_becomes_the_gms_loses_their_counters(game):
    game.add(scored(sifrp, [[1, 1]], SWING, **ROWAN, gm=True))
    assert "Rowan" not in game.party()


def test_a_fix_and_an_undo_show_as_such(game):
    game.add(scored(sifrp, [[3, 4]], SWING, **ROWAN))
    game.add(amended(1, sifrp, [[3, 4]], SWING | {"modifier": 2}, **ROWAN))
    assert "9 HIT 4 damage Fixed, was 7 miss" in game.words("latest")
    game.add(amended(1, sifrp, [[3, 4]], SWING, undoes=1, **ROWAN))
    assert "7 MISS" in game.words("latest") and "Fixed" not in game.words("latest")
    game.add(entry(UNDO, target=1, **ROWAN))
    assert "Undone" in game.words("latest") and len(game.table.view().cards) == 1


def test_a_blow_joins_its_roll_until_it_is_undone(game):
    game.add(scored(sifrp, [[6, 4]], SWING, **ROWAN, **AT_WOLF))
    game.add(entry(BLOW, target=1, amount=4, what="Damage", **WOLF))
    game.add(entry(TRACKS, tracks=[0] * 8, **WOLF))
    assert game.add(entry(UNDO, **WOLF)) == []
    assert "Wolf 1 takes 4 damage" in game.words("latest")
    assert game.add(entry(UNDO, **WOLF)) == ["*Undone:* ~~**Wolf 1** takes 4 damage~~"]
    assert "takes" not in game.words("latest")
    game.add(entry(BLOW, amount=5, what="Influence", **ROWAN))
    assert game.words("latest") == "Rowan takes 5 Influence"
    game.add(entry(UNDO, **ROWAN))
    assert "Undone" in game.words("latest")


def test_a_blow_that_a_fix_changes_is_still_one_blow(game):
    def blow(amount, target=1):
        return game.add(entry(BLOW, target=target, amount=amount, what="Damage", **WOLF))

    blow(5, target=0)
    game.add(scored(sifrp, [[6, 4]], SWING, **ROWAN, **AT_WOLF))
    assert blow(4) == ["**Wolf 1** takes 4 damage"]
    game.add(amended(1, sifrp, [[6, 4]], SWING | {"vs": 5}, **ROWAN, **AT_WOLF))
    assert blow(8) == ["**Wolf 1** takes 8 damage, in place of 4"]
    assert blow(8) == []  # the victim chose otherwise
    assert "Fixed, was 10 hit, 4 damage Wolf 1 takes 8 damage" in game.words("latest")
    assert game.add(entry(UNDO, **WOLF)) == ["*Undone:* ~~**Wolf 1** takes 8 damage~~"]
    game.add(entry(UNDO, target=1, **ROWAN))
    assert game.add(entry(UNDO, **WOLF)) == ["*Undone:* ~~**Wolf 1** takes 5 damage~~"]
    assert [card.undone for card in game.table.view().cards] == [True, True]


def test_the_turns_are_of_the_scene_that_moved_last_whatever_the_devices_clocks_say(game):
    game.table.seat("b", CAST, CAST)
    for device, what, time in ("a", "Fight", 1040), ("b", "Intrigue", 1000), ("a", "Fight", 1041):
        game.add(entry(SCENE, what=what, order=[1], **ROWAN), device, time)
        assert game.words("turns").startswith(what)


def test_the_earlier_scene_of_a_late_device_does_not_take_the_turns(game):
    game.add(entry(SCENE, what="Fight", order=[1], **ROWAN))
    game.table.recall([Logged("b", 1000, entry(SCENE, what="Intrigue", order=[1], **ROWAN))])
    assert game.words("turns").startswith("Fight")


@pytest.mark.parametrize("reveal", [False, True])
def test_the_gms_characters_show_by_name_and_turn(reveal):
    game = Game(reveal)
    game.add(entry(SCENE, what="Fight", round=2, order=[1, 103, 203], **WOLF))
    game.add(entry(TRACKS, tracks=[5] + [0] * 7, full=[37, 6], **WOLF))
    game.add(scored(sifrp, [[6, 5]], SWING | {"modifier": 60}, what="Bite", **WOLF))
    assert (
        game.words("turns") == "Fight Round 2 Next: Wolf 2 Rowan Wolf 1 , whose turn it is Wolf 2"
    )
    data = str(game.message())
    assert [secret in data for secret in ("37", "71", "Bite", "face6")] == [reveal] * 4
    assert "dragon" not in data
    game.add(entry(SCENE))
    assert game.words("turns") == "" and list(game.party()) == ["Mira", "Rowan"]


def test_a_viewer_is_sent_only_what_is_new_to_it(game):
    viewer = Viewer()
    for _ in range(3):
        game.add(scored(sifrp, [[3, 4]], SWING, **ROWAN))
        message = json.loads(viewer.update(game.table.view()))
    assert list(message["parts"]) == ["latest"] and list(message["rows"]) == ["a#2.0"]
    assert message["order"] == ["a#2.0", "a#1.0"]


def test_memory_does_not_grow_with_the_evening(game):
    def kept_after(rolls):
        for _ in range(rolls):
            game.add(scored(sifrp, [[6, 4]], SWING, **ROWAN, **AT_WOLF))
            game.add(entry(BLOW, target=game.number, amount=4, what="Damage", **WOLF))
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        early, late = kept_after(2 * CARDS), kept_after(3 * CARDS)
    finally:
        tracemalloc.stop()
    assert len(game.table.view().cards) == CARDS and late < 1.5 * early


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
