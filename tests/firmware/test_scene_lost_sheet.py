"""A scene goes on without anyone whose sheet is gone."""

import pytest

from tests.support.duels import fight, holder, order

ANN, BO, CY, ORC = 1, 2, 3, 4
WAYS_ON = {
    "the menu": lambda player: player.menu("Next turn"),
    "a result": lambda player: (player.roll(), player.press("down")),
}


def lose(player, folder, *ids):
    for number in ids:
        (folder / f"c{number}").write_bytes(b"damaged")
    player.power_cut()


@pytest.mark.parametrize("way", WAYS_ON)
@pytest.mark.parametrize("has_had_a_turn", [False, True])
def test_the_turn_does_not_wait_for_a_lost_latecomer(tmp_path, way, has_had_a_turn):
    player = fight(tmp_path)
    player.menu("Scene", "Add foes", "Orc")
    if has_had_a_turn:
        player.menu("Scene", "Turn order", "Orc 1")
    player.home()
    player.roll()
    lose(player, tmp_path, ORC)
    WAYS_ON[way](player)
    assert (order(player), holder(player)) == (["Ann", "Bo", "Cy"], "Cy")


@pytest.mark.parametrize("way", WAYS_ON)
def test_nobody_is_skipped_after_the_one_who_had_the_turn_is_lost(tmp_path, way):
    player = fight(tmp_path)
    lose(player, tmp_path, BO)
    WAYS_ON[way](player)
    assert (order(player), holder(player)) == (["Ann", "Cy"], "Cy")


@pytest.mark.parametrize("presses", ["b", "a down"])
@pytest.mark.parametrize("lost", [(ANN, BO, CY), (ANN, BO, CY, ORC)])
def test_a_scene_ends_when_every_sheet_in_it_is_lost(tmp_path, presses, lost):
    player = fight(tmp_path)
    lose(player, tmp_path, *lost)
    player.press(presses)
    assert not player.app.table.scene and order(player) == []
    assert player.on in ("MainMenu", "Setup")
