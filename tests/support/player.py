"""Someone holding the simulated device: they press its buttons and read its screen.

Rows and fields are found by their labels and reached by the shortest way, so `presses` is what
a practised player would need.
"""

import json
import re
import struct
from contextlib import suppress
from itertools import count

from pocketdice import entry as kinds
from pocketdice.game import sheet as sheets
from pocketdice.game.editing import check_sheet
from pocketdice.keys import NAMES
from pocketdice.link import frames
from pocketdice.ui.drawing import canvas, words
from pocketdice.ui.drawing.large import LARGE
from pocketdice.ui.kit.menu import SHOWN, Menu
from pocketdice.ui.kit.strip import lowered
from pocketdice.ui.menus.keyboard import GRID
from pocketdice_host.sim import reader
from pocketdice_host.sim.handheld import Handheld
from pocketdice_host.sim.noise import SeededNoise
from pocketdice_host.sim.script import parse

_KINDS = "roll fix undo counters game blow scene heal decline sheet removal waiting"
KINDS = {getattr(kinds, name.upper()): name for name in _KINDS.split()}
_serials = count()


def character(system, name, stats=(), **parts):
    """`system` is a module of rules/, such as sifrp."""
    sheet = sheets.blank(system.SYSTEM, name) | parts
    sheet["stats"].update(stats)
    check_sheet(sheet)
    return sheet


def seated(root, what, sheet, *others, files=None):
    """A Player who is `sheet`'s character, about to roll `what`."""
    player = Player(root, sheet, *others, files=files)
    player.sit(sheet["name"])
    player.take(what)
    return player


class Player:
    def __init__(self, root, *characters, noise=None, files=None):
        self.root = root
        self.noise = noise or SeededNoise(1)
        self.presses = 0
        self._faces = None
        self.power_cut(files)
        for sheet in characters:  # as `pocketdice character push` leaves them
            self.app.table.put(0, sheet, True)

    def power_cut(self, files=None):
        self.device = Handheld(self.root, self.noise, files)
        self.app = self.device.app
        fair = self.app.rng.draw
        self.app.rng.draw = lambda dice: (self._loaded if self._due() else fair)(dice)

    @property
    def faces(self):
        """The dice that the next roll or fix must throw, or None for fair ones."""
        return self._faces

    @faces.setter
    def faces(self, faces):
        self._faces = faces
        if faces is not None:
            self._logged = self._place()
            self.app.table.cup.empty()

    def _place(self):
        return self.app.journal.number, self.app.journal.last_step

    def _due(self):
        """Whether the loaded dice have yet to be stored. The roll drafted after them is fair."""
        if self.faces is None:
            return False
        return self._logged == self._place() or bool(self.app.journal.queue)

    def _loaded(self, dice):
        if dice and len(dice[0]) == 256:  # the lot for tied initiative
            return [0] * len(dice)
        faces, self._faces = self.faces[: len(dice)], self.faces[len(dice) :]
        assert len(faces) == len(dice), "more dice were thrown than expected"
        assert all(face in die for face, die in zip(faces, dice, strict=True)), (faces, dice)
        return faces

    def press(self, script):
        self.presses += sum(key is not None for key, _ in parse(script))
        self.device.press(script)

    def double_tap(self, key):
        """Two presses, a tenth of a second apart."""
        for _ in range(2):
            self.device.set_key(NAMES.index(key), True)
            self.device.wait(50, settle=False)
            self.device.set_key(NAMES.index(key), False)
            self.device.wait(50, settle=False)
        self.device.wait(300)

    def confirm(self):
        """The hold that a question about something final asks for."""
        assert self.on == "Hold", self
        self.press("a:1100")

    # Reading

    @property
    def screen(self):
        return self.app.screens.top

    @property
    def on(self):
        return type(self.screen).__name__

    def lit(self, *rows, before=0, after=0):
        """Whether these rows of columns are on the glass, whole, with so many dark ones beside."""
        frame = self.device.frame()
        glass = [bytes(3) + frame[at : at + 128] + bytes(3) for at in range(0, 1024, 128)]
        width = max(len(row.rstrip(b"\0")) for row in rows)
        rows = [bytes(before) + row[:width] + bytes(after) for row in rows]
        for top in range(9 - len(rows)):
            x = glass[top].find(rows[0])
            while x >= 0:
                if all(glass[y].startswith(row, x) for y, row in enumerate(rows, top)):
                    return True
                x = glass[top].find(rows[0], x + 1)
        return False

    def sees(self, *phrases):
        """In any font. A number at either end must not be part of a longer one."""

        def seen(phrase):
            gaps = {"before": 2 * phrase[0].isdigit(), "after": 2 * phrase[-1].isdigit()}
            label, _, value = phrase.rpartition(" ")
            forms = [[font(phrase)] for font in (canvas.text, canvas.bold, canvas.small)]
            forms += [canvas.tall(phrase), lowered(canvas.text(phrase))]
            forms += [[words.labelled([(label, value)], 128)]] * bool(label)
            return any(self.lit(*rows, **gaps) for rows in forms)

        return all(map(seen, phrases))

    def words(self):
        """The screen as the simulator reads it aloud, on one line."""
        return " / ".join(reader.read(self.device.frame()))

    def counts(self, **counters):
        """Whether these counters are shown, each after its whole label."""
        shown = re.findall(r"([A-Z]+) ?(-?\d+)", self.words().upper())
        return all((label.upper(), str(value)) in shown for label, value in counters.items())

    def __repr__(self):
        return f"<{self.on}: {self.words()}>"

    def sees_total(self, total):
        return self.lit(*canvas.tall(str(total), LARGE), before=3, after=3)

    def labels(self):
        if isinstance(self.screen, Menu):
            return [row.label for row in self.screen.rows]
        return [field.label for field in self.screen.fields]

    def read(self, label):
        screen, at = self.screen, self.labels().index(label)
        field = screen.rows[at].value if isinstance(screen, Menu) else screen.fields[at]
        return field if isinstance(field, str) else field.text(screen.values)

    def sheet(self, *labels):
        self.menu("Sheet")
        values = [self.read(label) for label in labels]
        self.home()
        return values

    def party(self):
        """What the party screen has beside each name, such as "4/9"."""
        self.menu("Party")
        rows = " / ".join(reader.read(self.device.frame())[1:-1])
        self.home()
        found = re.findall(r"([A-Z][a-z]+\.?(?: \d+)?),? (\d+/\d+)", rows)
        return dict(found)

    def log(self, *wanted):
        """The journal, oldest first. Entries about sheets are left out unless asked for."""
        entries = [entry for entry in self.app.journal.newest() if entry][::-1]
        if not wanted:
            return [entry for entry in entries if entry.kind != kinds.SHEET]
        return [entry for entry in entries if KINDS.get(entry.kind) in wanted]

    # Moving about

    def _walk(self, start, end, size, back, on):
        ahead = (end - start) % size
        self.press(f"{on}*{ahead}" if ahead <= size - ahead else f"{back}*{size - ahead}")

    def _walk_rows(self, goal):
        """Left and right turn the page, on a row that has no value to change."""
        rows, ways = self.screen.rows, {self.screen.at: ""}
        while goal not in ways:
            for at, script in list(ways.items()):
                steps = {"down": (at + 1) % len(rows), "up": (at - 1) % len(rows)}
                if isinstance(rows[at].value, str) and self.on != "Order":
                    steps |= {"right": min(len(rows) - 1, at + SHOWN), "left": max(0, at - SHOWN)}
                for key, place in steps.items():
                    ways.setdefault(place, f"{script} {key}")
        self.press(ways[goal])

    def pick(self, label):
        """Go to a row or a field. A character's set-up also has "Roll", and perhaps "Target"."""
        self._leave_picker()
        screen, labels = self.screen, self.labels()
        assert label in labels, f"no {label} among {labels}"
        if isinstance(screen, Menu):
            self._walk_rows(labels.index(label))
        else:
            here = screen.fields.index(screen.picked)
            self._walk(here, labels.index(label), len(labels), "left", "right")

    def _leave_picker(self):
        if getattr(self.screen, "browsing", False):
            self.press("b")

    def choose(self, *labels):
        for label in labels:
            self.pick(label)
            self.press("a")

    def set(self, changes=(), **more):
        """Change values, in order, until each reads as given. Test_dice is "Test dice"."""
        more = {label.replace("_", " "): value for label, value in more.items()}
        for label, wanted in dict(changes, **more).items():
            self._leave_result()
            if label in self.labels() and self.read(label) == str(wanted):
                continue
            self.pick(label)
            self._turn(str(wanted))
            assert self.read(label) == str(wanted), f"{label} stops at {self.read(label)}"

    def _turn(self, wanted):
        screen = self.screen
        listed = isinstance(screen, Menu)
        field = screen.rows[screen.at].value if listed else screen.picked
        keys = {1: "right", -1: "left"} if listed else {1: "up", -1: "down"}
        if field.turn:  # a target or their answer, which only the screen can step
            for _ in range(60):
                if field.text(screen.values) != wanted:
                    self.press("down")
            return
        ways = [(screen.values.copy(), "")]
        met = []
        for values, script in ways:
            if field.text(values) == wanted:
                return self.press(script)
            if field.value(values) not in met and len(met) < 400:
                met.append(field.value(values))
                for way, key in keys.items():
                    for value in field.steps(values, way):
                        if listed or screen.trial(field, value):
                            ways.append((values | field.changes(value), f"{script} {key}"))
                            break
        self.press(keys[1])  # the screen decides what this one reads as

    def _leave_result(self):
        if self.on == "Result":
            self.press("b")

    def home(self):
        for _ in range(30):
            if self.on == "Setup" and not self.screen.browsing:
                return
            self.press("b")
        raise AssertionError(f"B does not leave {self.on}")

    def menu(self, *labels):
        self.home()
        self.press("b")
        self.choose(*labels)

    # Playing

    def sit(self, name):
        self.menu("Dice and characters", name)

    def take(self, what):
        """Pick one of the character's rolls."""
        self._leave_result()
        choices, chosen = self.screen.rolls()
        if chosen != what:
            picking = self.screen.browsing
            if not picking:
                self.pick("Roll")
            start, goal = map(choices.index, (chosen, what))
            ways = {start: ""}
            while goal not in ways:
                for at, script in list(ways.items()):
                    steps = {"down": 1, "up": -1} | (
                        {"right": 3, "left": -3} if script or picking else {}
                    )
                    for key, step in steps.items():
                        ways.setdefault((at + step) % len(choices), f"{script} {key}")
            self.press(ways[goal])
        assert self.screen.rolls()[1] == what

    def load(self, faces):
        """Set the dice that will fall next: digits in a string, or numbers. None is fair."""
        if faces is not None:
            self.faces = [int(face) for face in faces if face != " "]

    def roll(self, faces=None):
        """Press A. `faces` are all the dice that must fall."""
        self.load(faces)
        self.press("a")
        left, self.faces = self.faces, None
        assert not left, "fewer dice were thrown than expected"

    def fix(self, changes=(), faces="", **more):
        self.press("right")
        self.set(changes, **more)
        self.roll(faces)

    def call(self, command, **args):
        """Ask over the link, and allow the device five seconds to answer."""
        request, mark = frames.request(next(_serials), command, args)
        serial = self.device.board.serial
        serial.incoming += request
        for _ in range(50):
            self.device.wait(100)
            _, found, reply = serial.outgoing.partition(mark)
            with suppress(struct.error, ValueError):
                size, _ = struct.unpack_from(frames.SIZES, reply)
                answer = json.loads(reply[struct.calcsize(frames.SIZES) :][:size])
                serial.outgoing.clear()
                return answer
        raise AssertionError(f"no answer to {command}")

    def undo(self):
        if self.on == "Result":
            self.press("left a")
        else:
            self.menu("Undo")
            self.press("a")

    def take_hit(self, kind, **values):
        self.menu(kind)
        self.set(**values)
        self.press("a")

    def aim(self, name):
        """Pick a target, by the shorter way round."""
        self._leave_result()
        table = self.app.table
        if self.read("Target") != name:
            self.pick("Target")
            names = ["no target", *map(table.roster.name_of, table.rivals())]
            ahead = (names.index(name) - names.index(self.read("Target"))) % len(names)
            for _ in names:
                if self.read("Target") != name:
                    self.press("down" if 2 * ahead <= len(names) else "up")
        assert self.read("Target") == name

    def apply(self, changes=(), **more):
        """Book the blow on the result screen, with the victim's choices."""
        self.press("a")
        assert self.on == "Struck"
        self.set(changes, **more)
        self.press("a")

    def start_scene(self, kind, *joining, **copies):
        """The players are in it already. `copies` are of a GM's characters: Bandit=3."""
        self.menu("Scene", kind)
        for name, many in copies.items():
            self.choose(*[name] * many)
        if joining:
            self.choose("Who is in it", *joining)
        self.home()

    def initiative(self, faces=None):
        """Roll for the scene and give the first turn. `faces` are in the present order."""
        self.menu()
        self.load(faces)
        self.choose("Roll initiative")
        self.faces = None
        self.press("a")

    def next_turn(self, name=None):
        """`name` is whom the table picks, where it does."""
        if self.on == "Result":
            self.press("down")
        else:
            self.menu(self.app.table.scene.round and "Next turn" or "First turn")
        if self.on == "Order":
            self.choose(name) if name else self.press("a")

    def new_game(self, answers=()):
        self.menu("New game")
        self.set(answers)
        self.press("a")
        self.confirm()
        self.home()

    def type(self, *keys):
        """Type words and named keys such as "accent", then "done"."""
        for word in (*keys, "done"):
            for key in [word] if word in GRID[-1] else word.lower():
                key = "space" if key == " " else key
                y = next(y for y, row in enumerate(GRID) if key in tuple(row))
                self._walk(self.screen.y, y, len(GRID), "up", "down")
                self._walk(self.screen.x, GRID[y].index(key), len(GRID[y]), "left", "right")
                self.press("a")
