"""The next roll is drawn out of sight. It must be the roll that a press would have thrown."""

import pytest

from pocketdice.rules import d8
from pocketdice.ui.play.result import Result
from pocketdice_host.sim.noise import SeededNoise, StuckNoise, SwitchedNoise
from tests.support.player import Player, character


def evening(root):
    """Every screen after a roll, and the log, with each thing that could outdate a draft."""
    root.mkdir()
    player = Player(root, character(d8, "Mira", {"Might": 5}))
    frames = []

    def roll():
        for _ in range(3):
            player.press("a")
            frames.append(player.device.frame())

    player.set(
        Test_dice=4, Bonus_dice=2, Difficulty=12, Spend_Destiny="Extra bonus die"
    )  # the point is spent on the first roll only
    roll()
    player.fix(Difficulty=18)
    roll()
    player.fix(
        Spend_Destiny="Extra bonus die", faces=None
    )  # which throws a die, and so takes the draft's seed
    roll()
    player.undo()
    roll()
    player.press("up")
    roll()
    player.sit("Mira")
    player.new_game()
    player.set(Difficulty=4, Spend_Resolve=2)
    roll()
    player.press("b")
    player.set(Difficulty=2)
    player.menu("Last roll")
    roll()
    log = [
        (entry.number, entry.setup, entry.throws, entry.counters) for entry in player.log("roll")
    ]
    return frames, log


def test_drafts_change_no_roll_and_no_picture(tmp_path, monkeypatch):
    drafted = evening(tmp_path / "with")
    monkeypatch.setattr(Result, "_look_ahead", lambda self: iter(()))
    assert evening(tmp_path / "without") == drafted
    assert len({str(throws) for _, _, throws, _ in drafted[1]}) > 15


def test_a_draft_is_neither_shown_nor_logged_and_is_the_next_roll(tmp_path):
    player = Player(tmp_path)
    player.set(Test_dice=12)
    player.press("a wait:1000")
    draft = player.screen._draft.play.entry
    assert player.sees_total(player.log()[-1].total) and len(player.log()) == 1
    player.press("a")
    assert player.screen.play.entry.throws is draft.throws == player.log()[-1].throws


@pytest.mark.parametrize("mended", [False, True])
def test_a_draft_goes_with_its_seed_when_the_noise_fails(tmp_path, mended):
    noise = SwitchedNoise(SeededNoise(1))
    player = Player(tmp_path, noise=noise)
    player.press("a wait:1000")
    result, noise.source = player.screen, StuckNoise()
    player.press("a wait:100")
    draft = player.app.table.cup._throw
    if mended:
        noise.source = SeededNoise(2)
        player.press("wait:2000")
    player.press("a")
    assert result.play.entry.throws is not draft.throws and len(player.log()) == 2 + mended
