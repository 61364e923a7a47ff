"""Every system in SYSTEMS, and the examples, from the buttons to the report.

Nothing but the last tests names a game, so a new system is covered once it is in the list.
"""

import csv
import io
import json
import re
import sys
from fractions import Fraction

import icepool
import pytest

from pocketdice.game.sheet import conflict_of, rules_of
from pocketdice.rules import SYSTEMS, pool
from pocketdice.rules.system import KEPT, Input
from pocketdice.ui.games import look_of
from pocketdice_host.audit import collect, verdict  # noqa: F401  (they list the dice on import)
from pocketdice_host.characters.reading import PLAYABLE
from pocketdice_host.hub.gm_screen import GmScreen
from pocketdice_host.hub.table import Table
from pocketdice_host.log.event import Character, Event
from pocketdice_host.systems import front_of
from tests.support.command_line import answer, said
from tests.support.player import Player, character
from tools.examples import examples_installed

with examples_installed():
    EVERY = {system.KEY: system for system in SYSTEMS}
WITH_CHARACTERS = {key: system for key, system in EVERY.items() if system.COUNTERS}
FATE, BLADES = EVERY["fate"], EVERY["blades"]


@pytest.fixture(autouse=True)
def examples(monkeypatch):
    for key, system in WITH_CHARACTERS.items():
        monkeypatch.setitem(PLAYABLE, key, system)
    with examples_installed():
        yield


def someone(system, name, stats=(), **parts):
    return character(sys.modules[system.__module__], name, stats, **parts)


def each(systems):
    return pytest.mark.parametrize("system", systems.values(), ids=systems)


def step_every_field(player):
    """Roll with each field moved up, and then with each moved down."""
    for key in "up", "down*2":
        for label in player.labels():
            if label in player.labels():
                player.pick(label)
                player.press(f"{key} a")
                roll = player.log("roll")[-1]
                assert player.on == "Result" and player.sees_total(roll.total)
                player.press("right up b")
                if player.app.table.ledger.waiting:
                    player.apply()
                player.home()


def check_the_computers_side(player, tmp_path, monkeypatch):
    rolls = player.log("roll")
    with player.device.serve() as url:
        monkeypatch.setenv("POCKETDICE_PORT", url)
        rows = [json.loads(line) for line in said("log --json").splitlines()]
        table = list(csv.DictReader(io.StringIO(said("log --csv"))))
        said("log --all")
        said(["log", "-o", tmp_path / "evening.md", "--reveal"])
        said(["report", "-o", tmp_path / "report.html"])
    assert [(row["system"], row["total"]) for row in rows] == [
        (roll.system.KEY, roll.total) for roll in rolls
    ]
    assert [int(row["total"]) for row in table] == [roll.total for roll in rolls]
    report = re.sub("<.*?>", "", (tmp_path / "report.html").read_text("utf-8"))
    assert f" {len(rolls)}rolls" in report
    for roll in rolls:
        who = Character(roll.who.name, roll.who.gm, roll.system_number)
        event = Event(0, "", (0, 0), None, roll, who)
        assert GmScreen(True).see(event).result.total == roll.total
    assert not player.app.journal.problems


@each(EVERY)
def test_quick_rolls(system, tmp_path, monkeypatch):
    player = Player(tmp_path / "device")
    player.sit(system.TITLE)
    assert player.sees(look_of(system).summary(pool.new(system)))
    step_every_field(player)
    rolls = player.log("roll")

    player.power_cut()
    player.menu("History")
    player.press("a")
    assert player.sees_total(rolls[-1].total)

    player.menu("Device", "Face counts")
    groups = [group for roll in rolls for group in pool.thrown(system, roll.setup, roll.throws)]
    thrown = [die for group in groups for die, _ in group]
    counts = {name: sum(faces) for name, (_, faces) in player.screen.counts.items()}
    assert counts == {name: thrown.count(die) for name, die in system.DICE.items() if die in thrown}

    check_the_computers_side(player, tmp_path, monkeypatch)


@each(WITH_CHARACTERS)
def test_characters(system, tmp_path, monkeypatch):
    player = Player(tmp_path / "device", someone(system, "Ana"), someone(system, "Ogre", gm=True))
    player.new_game()
    player.sit("Ana")
    step_every_field(player)
    applied = len(player.log("blow"))
    hits = [counter for counter in system.COUNTERS if counter.left]
    for counter in hits:
        player.menu(f"Take {counter.key}")
        player.press("up a")
    assert len(player.log("blow")) == applied + len(hits)
    for kind in conflict_of(system).SCENES:
        player.start_scene(kind.name, Ogre=2)
        player.initiative() if kind.initiative else player.next_turn()
        player.menu("Party")
        assert player.sees("Ana", "Ogre 2")
        player.menu("Scene", f"End the {kind.name.lower()}")
        player.confirm()
    for row in "Scene", "Everyone rolls":
        player.menu(row)
        player.press("a")
    check_the_computers_side(player, tmp_path, monkeypatch)

    sheet = tmp_path / "ana.toml"
    said(["character", "new", system.KEY, "Ana", "-o", sheet])
    what = rules_of(system).choices(someone(system, "Ana"))[0]
    assert answer(["roll", "--character", sheet, what])["what"] == what


@each(EVERY)
def test_roll_and_odds(system):
    usual = f"{system.KEY} {front_of(system).EXAMPLES[0]}".removesuffix(" --json")
    roll, odds = answer(f"roll {usual}"), answer(f"odds {usual}")
    assert {"total", "success", "notation", "difficulty", "faces"} <= set(roll)
    assert Fraction(odds["distribution"][str(roll["total"])]) > 0
    assert sum(map(Fraction, odds["distribution"].values())) == 1
    assert "Total: " in said(f"roll {usual}") and "Average: " in said(f"odds {usual}")


def test_fates_odds_are_icepools():
    four = 4 @ icepool.Die([-1, 0, 1])
    for options, shifts in ("--vs 3", four + 2 - 3), ("--foe 4", four + 2 - (four + 4)):
        chance = answer(f"odds fate 2 {options}")["chance"]
        assert Fraction(chance) == shifts.probability(">=", 0)


def test_a_fate_attack(tmp_path, monkeypatch):
    ogre = someone(FATE, "Ogre", {"Quick": 1, "Stress Boxes": 6}, gm=True)
    player = Player(tmp_path / "device", someone(FATE, "Ana", {"Forceful": 3}), ogre)
    player.new_game()
    player.sit("Ana")
    player.take("Forceful")
    player.aim("Ogre")
    player.set(Kind_of_roll="Attack")
    player.roll([1, -1, 0, -1, 0, 0, -1, 1])
    assert player.sees_total(2) and player.sees("SUCCESS", "1 shift")
    player.fix(Invokes=1)
    assert player.sees_total(4) and player.sees("STYLE!", "3 shifts")
    player.apply()
    assert player.sheet("Stress", "Fate points") == ["3/3", "2"]
    with player.device.serve() as url:
        monkeypatch.setenv("POCKETDICE_PORT", url)
        listing = said("log --all")
        said(["report", "-o", tmp_path / "report.html"])
    assert "Stress 6 to 3" in listing
    (card,) = Table(GmScreen()).view().cards
    assert (card.seen.result.detail, card.seen.result.opposing) == ("3 stress", ())
    assert [seen.effect for seen in card.effects] == ["takes 3 stress"]
    report = (tmp_path / "report.html").read_text("utf-8")
    assert "Fate points" in report and "Resolve" not in report


@pytest.mark.parametrize("dots", range(5))
def test_blades_odds_are_icepools(dots):
    die = icepool.d6.highest(dots) if dots else icepool.d6.lowest(2)
    odds = answer(f"odds blades {dots}")
    assert Fraction(odds["chance"]) == die.probability(">=", 4)
    assert Fraction(odds["distribution"]["6"]) == die.probability(6)


def test_stress_is_told_as_rising(tmp_path, monkeypatch):
    player = Player(tmp_path / "device", someone(BLADES, "Ana", {"Prowl": 1}))
    player.sit("Ana")
    player.take("Prowl")
    for _ in range(4):
        player.set(Push="Yes")
        player.roll("25")
    assert player.sees_total(5) and player.sees("PARTIAL") and player.counts(Stress=8)
    player.home()
    player.pick("Push")
    player.press("up")
    player.roll("3")  # a fifth push would pass the limit
    with player.device.serve() as url:
        monkeypatch.setenv("POCKETDICE_PORT", url)
        said(["log", "-o", tmp_path / "evening.md"])
        assert answer("character list")["state"] == {"Stress": 8}
    story = (tmp_path / "evening.md").read_text("utf-8")
    assert story.count("2 Stress") == 4 and "| Stress 8 | Stress 8 |" in story


@pytest.fixture
def harmful_blades(monkeypatch, tmp_path):
    """Every roll deals its total as Stress, and harm() is left to return None."""
    score = BLADES.score

    def dealing(setup, throws):
        outcome = score(setup, throws)
        return outcome | {"stress": outcome["total"]}

    monkeypatch.setattr(BLADES, "score", dealing)
    monkeypatch.setattr(conflict_of(BLADES), "harms", lambda setup: 0)
    monkeypatch.setattr(rules_of(BLADES), "book", lambda sheet, counters, outcome: counters)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bo.toml").write_text('name = "Bo"\nsystem = "blades"\nstate.Stress = 1')


def test_harm_without_odds_shows_the_chance(harmful_blades, tmp_path, monkeypatch):
    odds = answer("odds blades 1 --target bo.toml")
    assert odds["chance"] == "1/2" and "stress" not in odds
    player = Player(tmp_path / "device", someone(BLADES, "Ana"), someone(BLADES, "Bo", gm=True))
    player.sit("Ana")
    player.aim("Bo")
    player.press("wait:1000")
    assert "25%" in player.words()


def test_a_blow_to_a_rising_counter_is_told_as_rising(harmful_blades, tmp_path, monkeypatch):
    assert "Stress 1 to 6" in said("roll blades 1 --faces 5 --target bo.toml")
    player = Player(tmp_path / "device", someone(BLADES, "Ana"), someone(BLADES, "Bo", gm=True))
    player.sit("Ana")
    player.aim("Bo")
    player.roll("56")
    player.apply()
    with player.device.serve() as url:
        monkeypatch.setenv("POCKETDICE_PORT", url)
        assert "Stress 0 to 5" in said("log --all")


def add_input(monkeypatch, name):
    one = Input(name, 0, 0, 9, KEPT)
    monkeypatch.setattr(FATE, "INPUTS", (*FATE.INPUTS, one))
    monkeypatch.setitem(FATE.inputs, name, one)
    monkeypatch.setitem(FATE.usual, name, 0)
    monkeypatch.setattr(FATE, "notation", lambda setup: f"{name} is {setup[name]}")


@pytest.mark.parametrize("command", ["roll", "odds"])
@pytest.mark.parametrize(
    ("name", "option"),
    [
        (name, f"--input-{name}")
        for name in ["target", "character", "answer", "json", "faces", "help"]
    ]
    + [("target_stress", "--input-target-stress")]
    + [(name, f"--{name}") for name in ("front", "words", "system", "self")],
)
def test_an_input_may_have_any_name(command, name, option, monkeypatch):
    add_input(monkeypatch, name)
    assert answer(f"{command} fate 2 {option} 7")["notation"] == f"{name} is 7"


def test_a_favourite_may_hold_an_input_called_roll(tmp_path, monkeypatch):
    add_input(monkeypatch, "roll")
    monkeypatch.setattr(rules_of(FATE), "saved", [*rules_of(FATE).saved, "roll"])
    file = tmp_path / "bo.toml"
    file.write_text(
        'name = "Bo"\nsystem = "fate"\nfavourites.Dash = { roll = "Quick", input_roll = 7 }'
    )
    assert answer(["roll", "--character", file, "Dash"])["notation"] == "roll is 7"
