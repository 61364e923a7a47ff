"""A blow whose victim's sheet is damaged must not stop the game, nor fall on someone else."""

from pocketdice.rules import sifrp
from tests.support.player import character, seated


def test_a_blow_for_a_lost_sheet_can_be_declined(tmp_path):
    ann, orc = character(sifrp, "Ann", {"Base Damage": 4}), character(sifrp, "Orc", gm=True)
    player = seated(tmp_path, "Fighting", ann, orc)
    player.aim("Orc")
    player.roll("66")
    (tmp_path / "c2").write_bytes(b"damaged")
    player.power_cut()
    assert player.call("put_character", sheet=character(sifrp, "Bo"))["id"] != 2
    player.press("a")
    assert player.sees("sheet", "decline") and not player.sees("apply")
    player.press("right a")
    (declined,) = player.log("decline")
    assert player.on == "Result" and (declined.roll, declined.amount) == (1, 8)
    assert declined.system is sifrp.SYSTEM
