"""What is done with the buttons shows at once, and again after `watch` is restarted."""

from contextlib import ExitStack

import pytest

from pocketdice.entry import BLOW
from pocketdice.game import blows, cast, scenes
from pocketdice.rules import d8, sifrp, sifrp_conflict
from pocketdice_host.hub import ports
from pocketdice_host.hub.viewers import Viewer
from pocketdice_host.sim.noise import SeededNoise
from tests.support.command_line import said
from tests.support.hub import Cable, Hub, eventually
from tests.support.player import Player, character

FIGHTER = {"Fighting": 3, "Endurance": 2, "Base Damage": 1}
ROWAN, GUARD = (character(sifrp, name, FIGHTER) for name in ("Rowan", "Guard"))


@pytest.fixture
def plug(tmp_path, monkeypatch):
    monkeypatch.setattr(ports, "SCAN", 0.02)
    with ExitStack() as stack:
        seeds = iter(range(1, 9))

        def plug(*sheets):
            seed = next(seeds)
            player = Player(tmp_path / str(seed), *sheets, noise=SeededNoise(seed))
            player.sit(sheets[0]["name"])
            player.cable = stack.enter_context(Cable(player.device))
            return player

        yield plug


class Watching(Hub):
    def __init__(self, *players):
        super().__init__(*(player.cable.url for player in players))
        self.says("Watching", len(players))

    def sees(self, player, deed):
        """Do something on a device, and wait until all of it has been heard."""
        with player.device.paused():
            deed()
            player.device.wait(3000)
            journal = player.app.journal
            last = journal.log_id()[:8], journal.number, journal.last_step
        eventually(lambda: last in [(e.device, e.entry.number, e.entry.step) for e in self.told])

    def health(self):
        return {member.name: str(member.counters[0]) for member in self.view().party}


def edit(player, name, **values):
    player.sit(name)
    player.menu("Sheet", "Edit the sheet")
    player.set(values)
    player.home()


def restarted(*players):
    with Watching(*players) as hub:
        return hub.view()


def test_an_edit_of_endurance_reaches_the_page_and_the_write_up(plug):
    player = plug(ROWAN)
    with Watching(player) as hub:
        hub.sees(player, lambda: player.take_hit("Take damage", Damage=6))
        assert hub.health() == {"Rowan": "Health 0 of 6"}
        hub.sees(player, lambda: edit(player, "Rowan", Endurance=4))
        assert hub.health() == {"Rowan": "Health 6 of 12"}
    assert "| Health 6 of 12, " in said("log --offline --md")


def test_marking_a_foe_hides_him_his_copies_and_his_earlier_rolls(plug):
    player = plug(GUARD, ROWAN)
    with Watching(player) as hub:
        hub.sees(player, player.roll)
        assert hub.view().cards[0].seen.result.dice and "Guard" in hub.health()
        hub.sees(player, lambda: edit(player, "Guard", **{"GM's character": "Yes"}))
        hub.sees(player, lambda: player.start_scene("Fight", Guard=2))
        view = hub.view()
    assert [name for name, _, _ in view.turns.order] == ["Rowan", "Guard 1", "Guard 2"]
    assert [member.name for member in view.party] == ["Rowan"]
    assert not view.cards[0].seen.result.dice and restarted(player) == view
    assert "**Guard** rolls in secret." in said("log --offline --md")


def test_a_restart_shows_107_rolls_with_turns_and_blows_even_of_an_unplugged_device(plug):
    player, other = plug(ROWAN, GUARD), plug(ROWAN)
    table = player.app.table

    def fight():
        cast.begin(table, "sifrp", sifrp_conflict.CONFLICT.SCENES[0])
        for turn in range(107):
            scenes.give_turn(table, table.character(1 + turn % 2))
            table.seat.aim(table.target(2 - turn % 2))
            table.roll()
            if waiting := table.ledger.waiting:
                blows.settle(table, BLOW, table.character(waiting.victim), {}).store()

    with Watching(player, other) as hub:
        hub.sees(player, fight)
        live = hub.view()
    player.cable.unplug()
    assert len(live.cards) == 107 and sum(bool(card.effects) for card in live.cards) > 50
    assert Viewer().update(restarted(other)) == Viewer().update(live)


def test_rolls_that_alternate_between_devices_keep_their_order_and_their_one_character(
    plug, tmp_path
):
    players = plug(ROWAN), plug(ROWAN)
    with Watching(*players) as hub:
        for player in players * 3:
            hub.sees(player, player.roll)
        live = hub.view()
    names = [player.app.journal.log_id()[:8] for player in players]
    assert [card.device for card in live.cards] == names[::-1] * 3
    assert restarted(*players) == live
    said(["report", "--offline", "-o", tmp_path / "report.html"])
    assert "<b>1</b><small>character rolled" in (tmp_path / "report.html").read_text("utf-8")


def test_a_healing_on_one_device_outlasts_a_new_game_and_a_restart(plug):
    mira = character(d8, "Mira")
    first, second = plug(ROWAN, mira), plug(ROWAN, mira)
    table = first.app.table
    with Watching(first, second) as hub:
        for player in first, second:
            hub.sees(player, lambda player=player: player.take_hit("Take damage", Damage=4))
        hub.sees(first, lambda: table.set_counters(table.character(1), [0] * 9, "Edited"))
        hub.sees(first, first.new_game)
        live = hub.view()
        assert hub.health()["Rowan"] == "Health 6 of 6"
    assert restarted(first, second) == live


def test_a_copy_is_never_taken_for_a_player_of_the_same_name(plug):
    player, gm = plug(ROWAN | {"name": "Guard 1"}), plug(ROWAN, GUARD | {"gm": True})
    with Watching(player, gm) as hub:
        hub.sees(gm, lambda: gm.start_scene("Fight", Guard=1))
        hub.sees(gm, lambda: (gm.sit("Guard 1"), gm.roll()))
        hub.sees(player, player.roll)
        assert list(hub.health()) == ["Guard 1", "Rowan"]
    text = said("log --offline --md")
    assert "| **Guard 1** | Health 6 of 6" in text
    assert "| **Guard 1** (GM's, scene 1) | Secret |" in text


def change(player, name, /, **parts):
    """Change parts of a sheet or, with none, remove it."""
    table = player.app.table
    (number,) = (key for key in table.roster.everyone() if table.character(key).name == name)
    if parts:
        table.put(number, table.character(number).sheet | parts, True)
    else:
        cast.remove(table, table.character(number))


def test_a_foe_who_is_marked_and_removed_stays_secret_on_another_device(plug):
    gm, other = plug(GUARD, ROWAN), plug(GUARD, ROWAN)
    with Watching(gm, other) as hub:
        for player in gm, other:
            hub.sees(player, player.roll)
        hub.sees(gm, lambda: change(gm, "Guard", gm=True))
        hub.sees(gm, lambda: change(gm, "Guard"))
        view = hub.view()
    assert [member.name for member in view.party] == ["Rowan"]
    assert [card.seen.result.dice for card in view.cards] == [(), ()]
    assert said("log --offline --md").count("**Guard** rolls in secret.") == 2


def test_a_new_player_may_take_the_name_of_a_foe_who_is_gone(plug):
    gm, other = plug(GUARD | {"gm": True}), plug(ROWAN)
    with Watching(gm, other) as hub:
        hub.sees(gm, gm.roll)
        hub.sees(gm, lambda: change(gm, "Guard"))
        hub.sees(other, lambda: other.app.table.put(0, GUARD, True))
        assert list(hub.health()) == ["Guard", "Rowan"]
        assert not hub.view().cards[0].seen.result.dice


def test_someone_renamed_and_then_pushed_to_another_device_is_one_character(plug, tmp_path):
    first, second = plug(GUARD), plug(ROWAN)
    with Watching(first, second) as hub:
        hub.sees(first, lambda: change(first, "Guard", name="Osric"))
        hub.sees(second, lambda: second.app.table.put(0, GUARD | {"name": "Osric"}, True))
        for player in first, second:
            hub.sees(player, lambda player=player: (player.sit("Osric"), player.roll()))
        assert [member.name for member in hub.view().party] == ["Osric", "Rowan"]
        said(["report", "--offline", "-o", tmp_path / "report.html"])
        assert "<b>1</b><small>character rolled" in (tmp_path / "report.html").read_text("utf-8")
        hub.sees(first, lambda: change(first, "Osric", gm=True))
        assert [card.seen.result.dice for card in hub.view().cards] == [(), ()]


def test_two_who_share_a_device_stay_two_whatever_another_device_calls_them(plug):
    both, other = plug(ROWAN, GUARD | {"gm": True}), plug(ROWAN)
    with Watching(both, other) as hub:
        hub.sees(both, both.roll)
        hub.sees(other, lambda: change(other, "Rowan", name="Guard"))
        assert hub.view().cards[0].seen.result.dice
