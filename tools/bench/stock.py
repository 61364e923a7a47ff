"""A well-used device: sixteen characters and a long log, on real littlefs."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from pocketdice.rules import d8, sifrp
from pocketdice.store.journal import FULL
from pocketdice_host.boards import boardfile
from pocketdice_host.build import bundle
from pocketdice_host.build.image import image_path
from pocketdice_host.emulator import Emulator
from pocketdice_host.emulator.flash import with_files
from pocketdice_host.sim.noise import SeededNoise
from tests.support import entries
from tests.support.littlefs import LittleFiles
from tests.support.player import Player, character

CONFIG = boardfile.load("pico-ssd1306")
KNIGHT, MAGE = "Ser Aurélien", "Mira"
BANDIT, WOLF = "Bandit", "Wolf"


def party() -> list[dict[str, Any]]:
    ranks = {"Fighting": 4, "Agility": 3, "Endurance": 4, "Persuasion": 3, "Destiny Points": 3}
    specialties = {"Fighting: Long Blades": 2, "Persuasion: Charm": 1, "Agility: Dodge": 1}
    ratings = {"Might": 4, "Wits": 3, "Will": 3, "Skilled Bonus": 2, "Magic User": 1}
    knights = KNIGHT, "Squire A", "Squire B", "Squire C", BANDIT, "Guard", "Hound", "Ogre"
    mages = MAGE, "Scout A", "Scout B", "Scout C", WOLF, "Bear", "Ghoul", "Troll"
    ranks |= {"Base Damage": 4}
    return [  # in each game, four players and then four of the GM's
        character(sifrp, name, ranks, specialties=specialties, gm=at >= 4)
        for at, name in enumerate(knights)
    ] + [character(d8, name, ratings, gm=at >= 4) for at, name in enumerate(mages)]


def scratch() -> Path:
    return Path(mkdtemp(prefix="pocketdice-bench-"))


@cache
def firmware() -> dict[str, bytes]:
    return bundle.build(CONFIG)


@cache
def used(rolls: int = 15_000) -> bytes:
    """The flash after this many rolls: by default, well short of the warning of a full log."""
    files = LittleFiles(with_files(None, firmware()))
    player = Player(scratch(), *party(), files=files)
    journal = player.app.journal
    while journal.number < rolls:
        assert journal.level != FULL
        entries.play(journal, 50)
    for number in player.app.table.roster.everyone():
        who = player.app.table.character(number)
        assert who
        counters = [1, 3] + [0] * (len(who.counters) - 2)
        player.app.table.set_counters(who, counters, "Take a hit")
    player.sit(KNIGHT)
    player.press("a*30 wait:3000")
    return bytes(files.flash.buffer)


def left_after(play: Callable[[Player], object]) -> bytes:
    """The flash of that device, switched off after some more play."""
    files = LittleFiles(used())
    player = Player(scratch(), files=files)
    play(player)
    player.press("wait:3000")
    return bytes(files.flash.buffer)


def emulator(flash: bytes, files: dict[str, bytes] | None = None) -> Emulator:
    return Emulator(image_path(), CONFIG, files, SeededNoise(1), flash)
