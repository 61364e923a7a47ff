"""Draw the manual's screens and the README's animation: `python -m tools.screens`.

Each is the firmware itself on the simulated board. The faces are scripted, to suit the text.
"""

import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from pocketdice.rules import d8, sifrp
from pocketdice_host.sim import picture
from pocketdice_host.sim.script import Film, parse, perform
from tests.support.player import Player, character
from tools.examples import examples_installed

IMAGES = Path(__file__).parent.parent / "docs/images"
ROWAN = {"Fighting": 4, "Agility": 3, "Endurance": 3, "Persuasion": 3, "Will": 3}
ROWAN |= {"Destiny Points": 2, "Armor Rating": 2, "Base Damage": 4}
ALRIC = {"Marksmanship": 4, "Agility": 4, "Awareness": 3, "Base Damage": 4}
BANDIT = {"Fighting": 3, "Athletics": 3, "Endurance": 3, "Armor Rating": 3, "Base Damage": 4}
MAELLE = {"Might": 3, "Agility": 3, "Wits": 4, "Will": 3, "Skilled Bonus": 2, "Magic User": 1}
BLADES, CONVINCE = "Fighting: Long Blades", "Persuasion: Convince"


def cast() -> list[dict[str, Any]]:
    return [
        character(sifrp, "Lady Rowan", ROWAN, specialties={BLADES: 2, CONVINCE: 1}),
        character(sifrp, "Ser Alric", ALRIC),
        character(sifrp, "Bandit", BANDIT, gm=True),
        character(d8, "Maëlle", MAELLE),
        character(d8, "Troll", {"Might": 5}, gm=True),
    ]


def make(player: Player, name: str, stats: Mapping[str, object]) -> None:
    player.menu("Dice and characters", "New: SIFRP")
    player.type(name)
    player.set(stats)


def add_specialty(player: Player, specialty: str) -> None:
    ability, name = specialty.split(": ")
    player.choose("Add a specialty", ability)
    player.type(name)


# Each step goes on from the one before. Those without a name are not pictured.
Sitting = list[tuple[str, Callable[[Player], object]]]

EVENING: Sitting = [
    ("new-character", lambda p: (p.menu("Dice and characters"), p.pick("New: SIFRP"))),
    ("editor", lambda p: (p.press("a"), p.type("Lady Rowan"), p.set(ROWAN), p.pick("Endurance"))),
    ("specialty", lambda p: (add_specialty(p, BLADES), p.set({BLADES: 2}))),
    ("", lambda p: make(p, "Ser Alric", ALRIC)),
    ("", lambda p: make(p, "Bandit", BANDIT | {"GM's character": "Yes"})),
    # From here on, each script is the very presses that the page gives.
    ("picker", lambda p: (p.sit("Lady Rowan"), p.press("down*4"))),
    ("first-setup", lambda p: p.press("b up")),
    ("first-result", lambda p: p.roll("542")),
    ("everyone", lambda p: (p.press("b b"), p.choose("Everyone rolls"), p.press("right up"))),
    ("everyone-list", lambda p: p.roll("32 651")),
    ("scene-start", lambda p: (p.press("b b"), p.choose("Scene"))),
    ("scene-cast", lambda p: p.press("a a a")),
    ("scene-order", lambda p: (p.press("up"), p.roll("653 2221 54 21"))),
    ("target", lambda p: (p.choose("Lady Rowan"), p.press("down"))),
    ("hit", lambda p: p.roll("542311")),
    ("victim", lambda p: p.press("a up")),
    ("booked", lambda p: p.press("a")),
    ("next-turn", lambda p: p.press("down down")),
    ("", lambda p: (p.roll("664"), p.press("a a down down down"), p.roll("6655"), p.press("a a"))),
    ("party", lambda p: (p.press("b b"), p.choose("Party"))),
    ("scene-menu", lambda p: (p.press("b"), p.choose("Scene"))),
    ("scene-end", lambda p: p.choose("End the fight")),
    ("", lambda p: p.confirm()),
]
TOUR: Sitting = [
    ("setup", lambda p: p.set(Test_dice=4, Bonus_dice=2, Difficulty=12)),
    ("result", lambda p: p.roll("635242")),
    ("fix", lambda p: (p.press("right"), p.set(Modifier="+2"))),
    ("undo", lambda p: p.press("b left")),
    ("who", lambda p: (p.menu("Dice and characters"), p.pick("Lady Rowan"))),
    ("menu", lambda p: (p.press("a"), p.take(BLADES), p.menu())),
    ("sifrp-hit", lambda p: (p.menu("Take damage"), p.set(Degrees=2, New_injuries=1))),
    ("sifrp-sheet", lambda p: (p.press("a"), p.menu("Sheet"))),
    ("", lambda p: (p.home(), p.set(Their_Defense=18, Their_Armor=3))),
    ("sifrp-destiny", lambda p: p.pick("Spend Destiny")),
    ("sifrp-destiny-after", lambda p: (p.roll("544321"), p.press("right up"))),
    ("", lambda p: (p.home(), p.take(CONVINCE), p.aim("Ser Alric"))),
    ("waiting", lambda p: (p.roll("6552"), p.press("b a"))),
    ("changed", lambda p: (p.press("right"), p.set(Modifier="+2", Their_Defense=9))),
    ("", lambda p: (p.sit("Bandit"), p.take("Stealth"), p.roll("64"), p.menu("Everyone rolls"))),
    ("passives", lambda p: (p.set(How="Passive"), p.press("a"))),
    ("", lambda p: (p.sit("Maëlle"), p.new_game(), p.set(Difficulty=3))),
    ("d8-setup", lambda p: p.pick("Spend Resolve")),
    ("d8-check", lambda p: (p.set(Spend_Resolve=2), p.roll("31"))),
    ("", lambda p: (p.set(Kind_of_roll="Attack"), p.aim("Troll"), p.set(Advantage="Advantage"))),
    ("d8-attack", lambda p: (p.set(Skilled="Yes"), p.roll("231 11"))),
    ("", lambda p: (p.apply(), p.take("Magic"), p.roll("321 1"))),
    ("use", lambda p: p.press("up")),
    ("", lambda p: (p.start_scene("Fight", Troll=2), p.next_turn("Troll 2"))),
    ("d8-turns", lambda p: p.menu("Next turn")),
    ("", lambda p: (p.menu("Scene", "End the fight"), p.confirm(), p.sit("Plain dice"))),
    ("", lambda p: (p.set(How_many=2, Keep="1 highest", Difficulty=15), p.roll([7, 18]))),
    ("history", lambda p: (p.menu("History"), p.press("down"))),
    ("", lambda p: (p.sit("SIFRP"), p.press("a*60"))),
    ("face-counts", lambda p: (p.menu("Device", "Face counts"), p.press("right"))),
    ("self-test", lambda p: (p.menu("Device", "Self-test"), p.press("up a"))),
]


FATE: Sitting = [
    ("fate-setup", lambda p: (p.sit("Fate"), p.set(Skill="+3", Opponent=2))),
    ("fate-result", lambda p: p.roll([1, 0, -1, 1, 0, -1, -1, 1])),
]


def play(player: Player, sitting: Sitting) -> Iterator[tuple[str, bytes]]:
    for name, step in sitting:
        step(player)
        if name:
            yield name, player.device.frame()


def screens(root: Path) -> Iterator[tuple[str, bytes]]:
    yield from play(Player(root / "evening"), EVENING)
    yield from play(Player(root / "tour", *cast()), TOUR)
    with examples_installed():
        yield from play(Player(root / "fate"), FATE)


class Actor(Player):
    """Plays at a pace that can be followed."""

    film: Film | None = None

    def press(self, script: str) -> None:
        for key, ms in parse(script):
            perform(self.device, key, max(ms, 160), self.film)
            perform(self.device, None, 200, self.film)


def animation(root: Path) -> Film:
    actor = Actor(root, *cast())
    actor.new_game({"Playing": "Binomial d8"})
    film = actor.film = Film()
    actor.press("wait:800")
    actor.set(Test_dice=4, Bonus_dice=2)
    actor.set(Difficulty=15)
    actor.press("wait:800")
    for faces in "635242", "231421", "665361":
        actor.roll(faces)
        actor.press("wait:1400")
    actor.sit("Maëlle")
    actor.set(Difficulty=3)
    actor.pick("Spend Resolve")
    actor.press("wait:1000 up up wait:600")
    actor.roll("31")
    actor.press("wait:2200")
    return film


if __name__ == "__main__":
    shutil.rmtree(IMAGES / "screens")
    (IMAGES / "screens").mkdir()
    with tempfile.TemporaryDirectory() as folder:
        for name, frame in screens(Path(folder, "screens")):
            picture.screen(frame).quantize(2).save(IMAGES / f"screens/{name}.png", optimize=True)
        animation(Path(folder, "film")).save(IMAGES / "pocketdice.gif")
