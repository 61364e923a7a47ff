"""Moments at which a habit of the thumb could do something that nobody meant."""

import pytest

from pocketdice.rules import d8, sifrp
from tests.support.duels import witch
from tests.support.player import Player, character, seated

ARMED = {"Fighting": 3, "Base Damage": 4, "Healing": 3}


@pytest.fixture
def ann(tmp_path):
    """Orc has Defense 6 and Health 6."""
    cast = [character(sifrp, name, ARMED) for name in ("Ann", "Bo")]
    player = Player(tmp_path, *cast, character(sifrp, "Orc", ARMED, gm=True))
    player.sit("Ann")
    player.take("Fighting")
    return player


def fight(player):
    player.start_scene("Fight", "Orc")
    player.initiative("66 44 22")
    player.aim("Orc")


def test_a_test_that_is_fixed_into_an_attack_has_its_weapon(ann):
    ann.set(Kind_of_roll="Test")
    ann.roll("444")
    ann.fix(Kind_of_roll="Attack", Target="Orc")
    assert ann.sees("8 damage") and ann.app.table.ledger.waiting.amount == 8


def test_a_after_a_killing_blow_asks_for_a_target(ann):
    ann.aim("Orc")
    ann.roll("666")
    ann.apply()
    ann.press("a")
    assert ann.on == "Setup" and ann.screen.picked.label == "Target"
    assert len(ann.log("roll")) == 1


def test_numbers_typed_for_a_foe_stay_in_sight(ann):
    ann.set(Their_Defense=9, Their_Armor=3)
    ann.pick("Modifier")
    assert ann.counts(Defense=9) and ann.counts(Armor=3)


def test_a_latecomer_is_asked_to_roll_before_the_turn_passes(ann):
    fight(ann)
    ann.menu("Scene", "Add foes", "Orc")
    ann.menu("Next turn")
    assert ann.sees("Roll initiative?") and len(ann.log("roll")) == 3
    ann.roll("55")
    assert ann.labels() == ["Ann", "Orc 1", "Bo", "Orc"]


@pytest.mark.parametrize(
    ("rows", "presses", "again"),
    [
        (("Scene", "Turn order"), "right", "right"),
        (("Scene", "Who is in it"), "a", "a"),
        (("Sheet",), "up up right", "right"),
    ],
)
def test_no_way_of_passing_the_turn_goes_round_a_waiting_blow(ann, rows, presses, again):
    fight(ann)
    ann.roll("322")
    ann.menu(*rows)
    ann.press(presses)
    assert "DECLINE" in ann.words().upper()
    ann.press(again)
    assert ann.app.table.ledger.waiting and ann.app.table.scene.turn == ann.app.table.seat.id == 1


def test_someone_who_is_away_is_nobodys_target_and_starts_no_scene(ann):
    ann.aim("Bo")
    for name in "Bo", "Ann":
        ann.sit(name)
        if name == "Ann":
            assert ann.read("Target") == "no target"
        ann.menu("Sheet")
        ann.set(Away="Yes")
    ann.menu("Scene", "Fight")
    assert ann.app.table.scene.order == [3]


def test_healing_that_would_change_nothing_says_so(ann):
    ann.take("Healing")
    ann.set(Difficulty=3)
    ann.roll("444")
    ann.press("up a")
    assert ann.sees("That would change nothing") and not ann.log("heal")


def test_someone_out_of_composure_still_rolls_with_everyone_in_a_fight(ann):
    ann.take_hit("Take influence", Influence=6)
    fight(ann)
    ann.menu("Everyone rolls")
    ann.roll()
    assert ann.labels()[:2] == ["Ann", "Bo"]


@pytest.mark.parametrize("pages", ["held", "double"])
def test_turning_a_menus_pages_changes_no_value(ann, pages):
    ann.menu("Sheet", "Edit the sheet")
    ann.pick("Rename")
    before = ann.app.table.seat.character.sheet
    if pages == "double":
        ann.double_tap("left")
    else:
        ann.press("left:2000")
    assert ann.app.table.seat.character.sheet == before


def test_removing_a_waiting_blows_victim_says_so_first(ann):
    ann.aim("Orc")
    ann.roll("322")
    ann.sit("Orc")
    ann.menu("Sheet", "Edit the sheet", "Remove character")
    assert "blow is declined." in ann.words().replace(" / ", " ")


def test_skilled_takes_the_place_of_resolve_at_the_cap(tmp_path):
    player = seated(tmp_path, "Might", witch())
    player.menu("Sheet")
    player.set(Resolve=20)
    player.home()
    player.set(Spend_Resolve=d8.CAP)
    player.set(Skilled="Yes")
    assert player.read("Spend Resolve") == str(d8.CAP - 1)
