"""Declined blows, healing and Cover, played with the buttons and followed to every reader."""

import re

import pytest

from pocketdice_host import client
from pocketdice_host.hub import chat
from pocketdice_host.hub.gm_screen import GmScreen
from pocketdice_host.log.archive import Archive
from pocketdice_host.log.pull import fetch
from tests.support.campaign import story
from tests.support.command_line import said
from tests.support.duels import duel, knight, witch
from tests.support.hub import Cable
from tests.support.random_evening import Page


def pull(player):
    with Cable(player.device) as cable, Archive() as archive, client.connect(cable.url) as link:
        fetch(archive, link)


def posted():
    with story() as told:
        return [line for event in told.events() for line in chat.lines(told, event, GmScreen())]


def take_cover(player, name, cover):
    player.sit(name)
    player.menu("Cover")
    player.set(Cover=cover)
    player.home()


def test_a_blow_that_was_declined_for_a_lost_sheet_reaches_every_reader(tmp_path):
    player = duel(tmp_path, knight(), knight("Orc", gm=True))
    player.roll("222")
    (tmp_path / "c2").write_bytes(b"damaged")
    player.power_cut()
    player.press("a right")
    pull(player)
    assert posted()[-1] == "**The target** is spared 4 damage from Ann"
    assert "hit. **The target** is spared 4 damage." in said("log --offline --md")
    assert "The target</bdi> is spared 4 damage" in Page().update().html
    assert "is spared 4 damage from Ann #1" in said("log --offline --all")
    assert "(waiting)" not in said("log --offline")
    said(["report", "--offline", "-o", tmp_path / "report.html"])


def test_the_list_of_rolls_leaves_out_only_a_blow_that_its_verdict_gives(tmp_path):
    player = duel(tmp_path, knight(), knight("Bo"))
    player.roll("222")
    player.apply()
    player.roll("222")
    player.press("b a right")
    player.home()
    player.take("Healing")
    player.set(Difficulty=6)
    player.roll("66")
    player.press("up")
    player.set(Whom="Bo")
    player.press("a")
    pull(player)
    tags = re.findall(r'class="tag([a-z ]*)"><bdi>Bo</bdi> ([^<]*)', Page().update().html)
    assert {words: looks.split() for looks, words in tags} == {
        "takes 4 damage": ["blow", "repeated"],
        "is spared 4 damage": [],
        "heals 2 Health": [],
    }


def test_the_presses_that_move_a_counter_are_one_line_of_the_write_up(tmp_path):
    player = duel(tmp_path, knight(), knight("Bo"))
    player.start_scene("Fight")
    for name, cover in ("Ann", "+3"), ("Bo", "-2"), ("Ann", "+5"), ("Ann", "+3"):
        take_cover(player, name, cover)
    pull(player)
    lines = re.findall("^- (.*)", said("log --offline --md"), re.M)
    assert lines == ["**Ann**: Cover 0 to 3.", "**Bo**: Cover 0 to -2."]


@pytest.mark.parametrize(("make", "cover"), [(knight, "+5"), (witch, "Yes")])
def test_the_cover_of_a_gms_character_is_secret(tmp_path, make, cover):
    def shared(*reveal):
        return Page(bool(reveal)).update().html, said(["log", "--offline", "--md", *reveal])

    player = duel(tmp_path, make(), make("Orc", gm=True))
    player.start_scene("Fight", Orc=1)
    take_cover(player, "Orc 1", cover)
    player.sit("Ann")
    player.aim("Orc 1")
    player.roll()
    pull(player)
    assert all("Cover" in text for text in shared("--reveal"))
    for text in *shared(), *posted():
        assert not re.search("Cover|vs |needing|opposing", text)


def test_a_failed_defense_is_the_attackers_damage_in_the_write_up_and_the_report(tmp_path):
    player = duel(tmp_path, witch(), witch("Troll", gm=True))
    player.take("Defense")
    player.aim("Troll")
    player.roll("00 31")
    pull(player)
    assert "| **Troll** (GM's) | 4 damage |" in said("log --offline --md")
    said(["report", "--offline", "-o", tmp_path / "report.html"])
    targets = (tmp_path / "report.html").read_text().partition('id="targets"')[2]
    assert re.search("Troll.*Ann.*4 damage", targets.partition("</section>")[0], re.S)
