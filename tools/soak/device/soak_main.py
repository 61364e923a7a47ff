"""One power-on of the built firmware, on MicroPython's unix port."""

import gc
import os
import random
import sys

import vfs  # pyright: ignore[reportMissingImports]
from soak_flash import Flash

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

CHECK_EVERY = 2000  # presses: too few to fill the log, so the judge sees all of it
SAMPLE_EVERY = 100


def in_use() -> int:
    gc.collect()
    return gc.mem_alloc()  # pyright: ignore


def main(
    image: str,
    manner: str,
    seed: int,
    presses: int,
    weighings: int = 0,
    cut: int = -1,
    torn: int = 0,
) -> None:
    """Play `presses`; or with `cut`, until that many flash operations have been completed.

    The `manner` is "random", "errands" for nothing else, "tour" for each errand in its order, or
    "twins" for a tour that looks for modules that are in memory twice.
    """
    random.seed(seed)
    flash = Flash(image, lambda stopped: power_off(stopped))
    vfs.mount(vfs.VfsLfs2(flash, progsize=256), "/flash")
    vfs.mount(vfs.VfsPosix(os.getcwd()), "/soak")  # pyright: ignore
    sys.path[:] = "/flash", "/soak"

    from soak_board import Board, tell
    from soak_player import Glance, Player, errand_at
    from soak_witness import Witness

    witness = Witness()
    if manner == "twins":
        from soak_twins import Twins

        witness = Twins()
    board: Any = Board(seed, witness)
    player = Player(board, cut >= 0)

    from pocketdice.app import run as firmware

    make = firmware.App

    def watched(*args: "Any") -> "Any":
        if board.app:
            raise SystemExit("the app failed and started afresh")
        board.app = make(*args)
        witness.attach(board.app)
        player.glance = Glance(board.app.screens)
        return board.app

    def check(rest: int) -> "Iterator[int]":
        """Show the judge what the app believes, and stand still while it reads the flash."""
        yield rest
        ledger = board.app.table.ledger
        tell("check", board.app.journal.problems, list(ledger.counters.items()), *ledger.play())
        sys.stdin.readline()

    def power_off(stopped: str) -> None:
        tell("off", player.presses, stopped)
        sys.stdin.readline()  # the process is killed here, so that no handler runs

    def script() -> "Iterator[int]":
        yield from check(random.randrange(300))
        if cut >= 0:
            flash.left, flash.torn = cut, torn
        else:
            yield 1000
            tell("spare", board.free_heap())
        check_at, sample_at, weighed = CHECK_EVERY, 0, 0
        while player.presses < presses:
            yield from player.errand() if manner == "errands" else player.act()
            if player.presses >= sample_at and cut < 0:
                sample_at += SAMPLE_EVERY
                tell("heap", player.presses, in_use())
            while weighed < min(weighings, player.presses * weighings // presses):
                weighed += 1
                yield from player.clear_the_table()
                tell("weighed", in_use())
            if player.presses >= check_at:
                check_at += CHECK_EVERY
                yield from check(5000)
        yield from check(5000)
        power_off("")

    def tour() -> "Iterator[int]":
        yield 1000
        number = 1
        while errand := errand_at(number):
            tell("errand", number)
            yield from player.say(errand)
            number += 1
        power_off("")

    firmware.App = watched
    board.script = tour() if manner in ("tour", "twins") else script()
    firmware.run(board)
