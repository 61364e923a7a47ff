"""Seeded random play, through the buttons, with a computer that pushes and a power switch."""

import random

from pocketdice.rules import d8, sifrp
from pocketdice.ui.kit.menu import Menu
from tests.support.duels import favourite
from tests.support.player import Player, character

PAD = ["up", "down", "left", "right"]
# The rows of the main menu that are visited, and how often.
ERRANDS = {
    "Blow not yet applied": 12,
    "Roll initiative": 8,
    "First turn": 8,
    "Next turn": 5,
    "Dice and characters": 6,
    "History": 5,
    "Scene": 4,
    "Undo": 3,
    "Last roll": 3,
    "Sheet": 3,
    "Everyone rolls": 1,
    "Cover": 1,
    "Take damage": 1,
    "New game": 1,
}
SHUNNED = ("New: ", "Remove character", "Rename", "Add a specialty", "Plain dice")


def knights(chance):
    def stats():
        ranks = "Agility", "Awareness", "Fighting", "Persuasion", "Will", "Cunning"
        gear = "Armor Rating", "Shield Bonus", "Destiny Points"
        values = {name: chance.randint(2, 5) for name in ranks}
        return values | {name: chance.randint(0, 2) for name in gear} | {"Endurance": 5}

    favourites = [
        favourite("Sword", "Fighting", action=sifrp.ATTACK, base=3),
        favourite("Charm", "Persuasion", action=sifrp.INTRIGUE, technique=2),
        favourite("Race", "Agility", action=sifrp.COMPETE),
        favourite("Mend", "Healing", vs=6),
    ]
    return [
        character(sifrp, name, stats(), favourites=favourites, gm=name == "Orc")
        for name in ("Ann", "Bo", "Orc")
    ]


def witches(chance):
    def stats():
        ranks = "Might", "Agility", "Will", "Presence", "Skilled Bonus"
        return {name: chance.randint(1, 4) for name in ranks} | {"Magic User": 1, "Vitality": 3}

    favourites = [
        favourite("Maul", "Might", action=d8.ATTACK, skilled=1),
        favourite("Stare", "Presence", action=d8.OPPOSE),
        favourite("Mend", "Magic", action=d8.SPELL, vs=2),
        favourite("Hex", "Magic", action=d8.SPELL),
    ]
    return [
        character(d8, name, stats(), favourites=favourites, gm=name == "Orc")
        for name in ("Ann", "Bo", "Orc")
    ]


CASTS = {"sifrp": knights, "d8": witches}


class Wanderer(Player):
    """`trail` is what they have done. Subclasses watch tap(), gesture() and restart()."""

    def __init__(self, root, game, seed):
        self.chance = random.Random(seed)
        self.cast = CASTS[game]
        self.trail = []
        super().__init__(root, *self.cast(self.chance))

    def wander(self, moves):
        self.sit("Ann")
        for _ in range(moves):
            self.move()

    def press(self, script):
        for word in script.split():
            key, _, times = word.partition("*")
            for _ in range(int(times or 1)):
                self.tap(key)

    def tap(self, key):
        self.note(key)
        super().press(key)

    def gesture(self, key):
        """A press that does something, and does not only move the cursor."""
        self.tap(key)

    def note(self, deed):
        place = self.on
        if isinstance(self.screen, Menu) and self.screen.rows:
            place += ": " + self.screen.rows[self.screen.at].label
        elif hasattr(self.screen, "picked"):
            place += ": " + self.screen.picked.label
        self.trail.append(f"{deed} on {place}")

    def story(self):
        return "\n".join([*self.trail[-40:], repr(self)])

    def restart(self):
        self.note("restart")
        self.device.wait(3000)
        self.power_cut()

    def push(self):
        sheet = self.chance.choice(self.cast(self.chance))
        self.note("push " + sheet["name"])
        self.call("put_character", sheet=sheet)

    def move(self):
        chance, on = self.chance, self.on
        if chance.random() < 0.03:
            chance.choice([self.restart, self.push])()
        elif on == "Setup":
            self._set_up()
        elif on == "MainMenu":
            labels = [label for label in self.labels() if label in ERRANDS]
            self.pick(chance.choices(labels, [ERRANDS[label] for label in labels])[0])
            self.gesture("a")
        elif on == "Hold":
            self.tap(chance.choice(["a:1100", "b"]))
        elif on == "History":
            self.gesture(chance.choice(["right", "right", "b"] if self.screen.opened else "aab"))
            if self.on == "History":
                self.press(f"down*{chance.randrange(3)}")
        elif isinstance(self.screen, Menu):
            self._use_a_row()
        elif on == "Result":
            self.gesture(chance.choice([*PAD, "down", "right", "a", "a", "b", "b"]))
        elif on in ("Fix", "Use", "Everyone", "Called") and self.labels():
            self._change_a_field()
            self.gesture(chance.choice("aaab"))
        else:
            self.gesture(chance.choice(["a", "a", "a", "b", "down", "right"]))

    def _set_up(self):
        deed = self.chance.choices(["change", "aim", "a", "b"], [5, 1, 3, 3])[0]
        if deed == "aim" and "Target" in self.labels():
            self.pick("Target")
            self.gesture("down")
        elif deed in ("change", "aim"):
            self._change_a_field()
        else:
            self.gesture(deed)

    def _change_a_field(self):
        self.pick(self.chance.choice(self.labels()))
        key = self.chance.choice(["up", "up", "down"])
        for _ in range(self.chance.randint(1, 2)):
            self.gesture(key)

    def _use_a_row(self):
        labels = [label for label in self.labels() if not label.startswith(SHUNNED)]
        if self.chance.random() < 0.2:
            self.gesture("b")
            return
        if self.on == "Who" and self.chance.random() < 0.8:
            labels = labels[:3]
        self.pick(self.chance.choice(labels))
        if isinstance(self.screen.rows[self.screen.at].value, str) or self.on == "NewGame":
            self.gesture("a")
        else:
            self.gesture(self.chance.choice(["left", "right"]))
            self.home()
