"""Names of twenty Cyrillic or Greek letters, from a file to the screen, the log and the exports."""

import json
from pathlib import Path

import pytest

from pocketdice_host.characters.reading import read
from tests.support.command_line import refusal, said
from tests.support.hub import Cable
from tests.support.player import Player

HERO, FOE, BLOW = "Константинопольський", "Παπαχαραλαμπόπουλλος", "Широкоразмашистыйщит"


def written(name, extra=""):
    path = Path("foe.toml" if extra else "hero.toml")
    favourite = f'[[favourites]]\nname = "{BLOW}"\nroll = "Fighting"\naction = "Attack"\n'
    path.write_text(f'name = "{name}"\nsystem = "sifrp"\n{extra}\n{favourite}', "utf-8")
    return path


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_longest_names_come_through_whole(tmp_path, monkeypatch):
    assert {len(name.encode()) for name in (HERO, FOE, BLOW)} == {40}
    player = Player(tmp_path / "device")
    with Cable(player.device) as cable:
        said(f"character push {written(HERO)} {written(FOE, 'gm = true')} --port {cable.url}")
    player.sit(HERO)
    player.take(BLOW)
    player.start_scene("Fight", FOE)
    player.aim(FOE)
    player.roll()
    player.menu("Dice and characters")
    assert HERO[:10] in player.words() and FOE[:10] in player.words()
    player.power_cut()
    with Cable(player.device) as cable:
        monkeypatch.setenv("POCKETDICE_PORT", cable.url)
        for form in "", "--csv", "--md":
            exported = said(f"log {form}")
            assert HERO in exported and FOE in exported
        roll = json.loads(said("log --json --last 1"))
        assert {HERO, FOE, BLOW} <= set(map(str, roll.values()))
        said("character pull -o pulled")
    sheets = [read(path).sheet for path in Path("pulled").glob("*.toml")]
    assert {(s["name"], s["favourites"][0]["name"]) for s in sheets} == {(HERO, BLOW), (FOE, BLOW)}


@pytest.mark.parametrize("name", ["龍", "דוד", "Ἀχιλλεύς", "Әлия"])
def test_another_script_is_refused_with_advice(name):
    assert "use a Latin spelling" in refusal(f"character check {written(name)}")
