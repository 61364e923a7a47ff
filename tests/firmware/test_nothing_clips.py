"""Every screen, field and value, with the largest pools and the longest likely names."""

import pkgutil
import re
from importlib import import_module

import pytest

from pocketdice import ui
from pocketdice.rules import d8, sifrp
from pocketdice.ui.drawing import canvas
from pocketdice.ui.drawing.words import brief
from pocketdice.ui.games import look_of
from pocketdice.ui.kit import dialogs
from pocketdice.ui.kit.menu import Menu
from pocketdice.ui.kit.strip import Strip
from pocketdice.ui.play.view import dice_rows
from pocketdice_host.sim.noise import SeededNoise, StuckNoise, SwitchedNoise
from tests.support.player import Player, character

KNIGHT, WITCH = "Ser Maximilian Włoch", "Wilhelmína Drømmerås"
SPECIALTY, FAVOURITE = "Animal Handling: Warhorse Management", "Warhammer and Shield"
OGRE, TROLL = "Warden of Wyrmmarsh", "Mammoth Woodwose Mob"
NAMES = KNIGHT, WITCH, OGRE, TROLL, SPECIALTY, FAVOURITE
# A word in capitals that only begins a label, or an initial.
LABELS = "DEFENSE ARMOR DAMAGE PIERCING INJURIES WOUNDS FATIGUE FRUSTRATION COMPOSURE DESTINY"
STARTS = [word[:n] for word in LABELS.split() for n in range(2, len(word) - 1) if word[:n] != "IN"]
FRAGMENT = re.compile(rf"\b(?:{'|'.join(STARTS)})(?= ?\d)|\b[A-Z]\. ")


def characters():
    ranks = {"Endurance": 7, "Will": 7, "Animal Handling": 7, "Destiny Points": 12}
    ranks |= {"Base Damage": 12, "Armor Rating": 10, "Armor Penalty": 3, "Disposition": 1}
    ratings = dict.fromkeys(("Might", "Vitality", "Agility", "Wits", "Will", "Presence"), 20)
    ratings |= {"Skilled Bonus": 10, "Magic User": 1, "Adherent": 1}
    return [
        character(
            sifrp,
            KNIGHT,
            ranks,
            specialties={SPECIALTY: 7},
            favourites=[{"name": FAVOURITE, "roll": "Fighting", "inputs": {}}],
        ),
        character(
            d8, WITCH, ratings, favourites=[{"name": FAVOURITE, "roll": "Might", "inputs": {}}]
        ),
        character(sifrp, OGRE, ranks | {"Fighting": 7, "Persuasion": 7}, gm=True),
        character(d8, TROLL, ratings, gm=True),
    ]


def hints(screen):
    return {"Setup": ["menu"], "Fix": ["cancel"], "Struck": ["take it"]}.get(screen, [])


class Inspector(Player):
    """Looks at the screen after each press, and notes in `faults` what is not all there."""

    end = None

    def __init__(self, root, monkeypatch):
        self.faults = {}
        self.cuts = []
        super().__init__(root, *characters(), noise=SwitchedNoise(SeededNoise(1)))
        self.app.journal.number = 20_000
        centre, wrap, ends = canvas.centre, dialogs.wrap, canvas.ends

        def watched_ends(left, right=b"", width=128):
            if len(left.rstrip(b"\0")) + len(right) > width:
                self.cuts.append(f"{len(left)} and {len(right)} columns in a row of {width}")
            return ends(left, right, width)

        def watched_centre(columns, width=128):
            if any(columns[width:]):
                self.cuts.append(f"{len(columns)} columns in a space of {width}")
            return centre(columns, width)

        def watched_wrap(body):
            if len(wrap(body)) > 6:
                self.cuts.append(f"the end of {body!r}")
            return wrap(body)

        monkeypatch.setattr(dialogs, "wrap", watched_wrap)
        for found in pkgutil.walk_packages(ui.__path__, "pocketdice.ui."):
            module = import_module(found.name)
            if getattr(module, "centre", None) is centre:
                monkeypatch.setattr(module, "centre", watched_centre)
            if getattr(module, "ends", None) is ends:
                monkeypatch.setattr(module, "ends", watched_ends)

    def press(self, script):
        super().press(script)
        frame = self.device.frame()
        assert len(self.app.screens.frame) == 1024, f"{self.on} drew past the last row"
        assert frame == self.app.screens.frame, f"{self.on} drew something and did not send it"
        faults, self.cuts = self.cuts, []
        faults += [f"no room for {words!r}" for words in self.due() if not self.sees(words)]
        for fault in faults:
            self.faults.setdefault(f"{self.on}: {fault}", self.words())

    def sign_off(self):
        if self.faults:
            pytest.fail("\n".join(map(" in ".join, self.faults.items())), pytrace=False)

    def due(self):
        """The words that this screen must be showing."""
        screen = self.screen
        if self.app.screens.warning:
            return []
        if isinstance(screen, Strip) and not getattr(screen, "browsing", None):
            return [field.label for field in screen.page()] + hints(self.on)
        if isinstance(screen, Menu):
            label = self.labels()[screen.at].strip()
            return [] if any(name[:16] in label for name in NAMES) else [label]
        return []

    def named(self, name):
        """Whether a word of a name is on the glass, or its start, with a copy's number."""
        *words, last = name.split()
        words, number = (words, rf"[\w …]* {last}\b") if last.isdigit() else ([*words, last], "")
        starts = "|".join(word[:4] for word in words if word != "of")
        return re.search(f"(?:{starts}){number}", self.words().replace(" / ", " "))

    def shows(self, *names, **counters):
        """Note any of these that has vanished."""
        gone = [name for name in names if not self.named(name)]
        gone += [label for label, value in counters.items() if not self.counts(**{label: value})]
        gone += [f"the rest of {word}" for word in FRAGMENT.findall(self.words())]
        for words in gone:
            self.faults.setdefault(f"{self.on}: {words} has vanished", self.words())

    def _loaded(self, dice):
        return [self.end(die) for die in dice] if self.end else super()._loaded(dice)

    def throw(self, end):
        """Press A, with every die at its lowest or its highest."""
        self.end, self.faces = end, []
        self.press("a")
        self.end = self.faces = None

    def sweep(self):
        """Take every field of this screen through all of its values, and put it back."""
        screen = self.screen
        less, more = ("left", "right") if isinstance(screen, Menu) else ("down", "up")
        for label in dict.fromkeys(self.labels()):
            if label not in self.labels() or label in ("Roll", "Target", "Kind of roll"):
                continue
            self.pick(label)
            if isinstance(screen, Menu) and isinstance(screen.rows[screen.at].value, str):
                continue
            before = screen.values.copy()
            for key in more, less:
                met = []
                while self.read(label) not in met and len(met) < 40:
                    met.append(self.read(label))
                    if len(met) == 4 and isinstance(screen, Strip):
                        self._skip(key == more)
                    self.press(key)
            if isinstance(screen, Strip) and not screen.picked.turn:  # quicker than pressing
                screen.set(screen.picked.changes(screen.picked.value(before)))
                self.app.screens.redraw()
                self.app.screens.finish()

    def _skip(self, upwards):
        """Go to the last value but one of a long run of numbers."""
        field = self.screen.picked
        if field.high > 30 and field.stuck == "":
            self.screen.set({field.key: field.high - 1 if upwards else field.low + 1})

    def yellows_only(self):
        self.menu("Settings")
        self.set({"d8 colours": "Yellow only"})
        self.home()

    def roll_extremes(self):
        """The lowest and the highest throw, each also as the history shows it."""
        for end in min, max:
            self.throw(end)
            entry = self.log()[-1]
            self.check_roll(entry)
            self.press("right b")
            self.menu("History")
            self.press("a")
            self.check_roll(entry)
            self.home()

    def check_roll(self, entry):
        outcome = entry.system.score(entry.setup, entry.throws)
        said = [words for words in entry.system.verdict(entry.setup, outcome) if words]
        dice = dice_rows(look_of(entry.system).chips(entry.setup, entry.throws, outcome))
        missing = [words for words in said if not self.sees(words)]
        missing += [entry.total] * (not self.sees_total(entry.total))
        missing += ["every die"] * (not all(self.lit(row) for row in dice if row))
        for words in missing:
            self.faults.setdefault(f"{self.on}: no room for {words!r}", self.words())


@pytest.fixture
def inspector(tmp_path, monkeypatch):
    return Inspector(tmp_path, monkeypatch)


def knight_in_trouble(player):
    player.sit(KNIGHT)
    player.menu("Sheet")
    player.set(Composure="11/21", Injuries=3, Wounds=2, Fatigue=2, Frustration=2, Cover="+2")
    player.home()
    player.take(SPECIALTY)


@pytest.mark.parametrize("seated", [False, True], ids=["quick", "character"])
@pytest.mark.parametrize(
    ("kind", "inputs"),
    [
        ("Test", {"Difficulty": 21}),
        ("Attack", {"Their Defense": 15, "Damage": 30}),
        ("Intrigue", {"Their Defense": 15, "Influence": 30}),
        ("Against passive", {"Their passive": 28}),
        ("Competition", {"Their dice": 12, "Their bonus": 12, "Their modifier": 30}),
    ],
)
def test_sifrp(inspector, seated, kind, inputs):
    if seated:
        knight_in_trouble(inspector)
    inspector.set(
        {
            "Kind of roll": kind,
            "Test dice": 12,
            "Bonus dice": 12,
            "Penalty dice": 2,
            "Modifier": "-12",
        }
        | inputs
    )
    inspector.sweep()
    inspector.roll_extremes()
    inspector.press("a right")
    inspector.sweep()
    inspector.home()
    inspector.set(Penalty_dice=0, Modifier="+32", Reroll_1s=12, Spend_Destiny="Extra bonus die")
    inspector.roll_extremes()
    inspector.set(Test_dice=10, Penalty_dice=10, Modifier="-30")
    inspector.roll_extremes()
    inspector.sign_off()


@pytest.mark.parametrize("seated", [False, True], ids=["quick", "character"])
@pytest.mark.parametrize("kind", ["Check", "Attack", "Spell", "Oppose", "Defend", "Resist"])
def test_d8(inspector, seated, kind):
    inspector.new_game({"Playing": "Binomial d8", "Resolve granted": 20})
    inspector.sit(WITCH if seated else "Binomial d8")
    inspector.set({"Skilled": "Yes"} if seated else {"Dice": 20, "Skilled": 10}, Kind_of_roll=kind)
    inspector.set(
        {k: v for k, v in {"Difficulty": 15, "Their pool": 30}.items() if k in inspector.labels()}
    )
    inspector.sweep()
    inspector.roll_extremes()
    inspector.press("a right")
    inspector.sweep()
    inspector.home()
    inspector.yellows_only()
    inspector.roll_extremes()
    inspector.sign_off()


def test_the_largest_defense_in_yellow_dice(inspector):
    inspector.sit(WITCH)
    inspector.menu("Sheet", "Edit the sheet")
    inspector.set(Armor=20)
    inspector.home()
    inspector.take("Defense")
    inspector.set(Skilled="Yes", Their_pool=30)
    inspector.yellows_only()
    inspector.roll_extremes()
    inspector.sign_off()


@pytest.mark.parametrize("sides", ["Coin", "D4", "D6", "D8", "D10", "D12", "D20", "D100"])
def test_plain_dice(inspector, sides):
    inspector.sit("Plain dice")
    inspector.set(Die=sides)
    inspector.roll_extremes()
    inspector.pick("How many")
    inspector.press("up*100")
    inspector.roll_extremes()
    inspector.pick("Keep")
    inspector.press("down")
    inspector.set(Modifier="+99", Difficulty=100)
    inspector.sweep()
    inspector.roll_extremes()
    inspector.menu("Device", "Face counts")
    inspector.sign_off()


@pytest.mark.parametrize("name", [KNIGHT, WITCH], ids=["sifrp", "d8"])
def test_a_characters_screens(inspector, name):
    knight_in_trouble(inspector)
    inspector.new_game({"Playing": "Binomial d8", "Resolve granted": 20})
    inspector.sit(name)
    for what in inspector.app.table.seat.choices:
        inspector.take(what)
        inspector.shows(name)
        inspector.press("a")
        inspector.shows(name)
    inspector.undo()
    inspector.menu("History")
    for _ in range(24):
        inspector.press("a")
        inspector.shows(name)
        inspector.press("b down")
        inspector.shows(name)
    inspector.menu()
    for hit in [label for label in inspector.labels() if label.startswith("Take")]:
        inspector.menu(hit)
        inspector.sweep()
        inspector.shows(name)
        inspector.press("a")
        inspector.menu("Undo")
        inspector.shows(name)
    inspector.menu("Save as favourite")
    inspector.type("x")
    inspector.menu("Sheet")
    inspector.sweep()
    inspector.choose("Edit the sheet")
    inspector.sweep()
    inspector.choose(FAVOURITE)
    inspector.press("b")
    inspector.choose("Remove character")
    inspector.press("b")
    inspector.choose("Rename")
    inspector.type()
    inspector.sign_off()


def at_stake(kind):
    return {"Composure": 11} if kind in ("Intrigue", "Take influence") else {"Health": 21}


def the_scenes_lists(inspector, *names):
    inspector.menu("Party")
    inspector.shows(*names)
    inspector.press("right")
    inspector.press("down")
    for door in "Who is in it", "Add foes", "Turn order":
        inspector.menu("Scene", door)
        for _ in inspector.labels():
            inspector.press("down")
            label = inspector.labels()[inspector.screen.at]
            inspector.shows(*[label] * (label in names))
    inspector.menu("Scene")
    inspector.choose(inspector.labels()[-1])
    inspector.home()


@pytest.mark.parametrize(
    ("scene", "kind", "roll"),
    [("Fight", "Attack", "Fighting"), ("Intrigue", "Intrigue", "Persuasion")],
)
def test_a_sifrp_scene(inspector, scene, kind, roll):
    knight_in_trouble(inspector)
    inspector.start_scene(scene, **{OGRE: 11})
    inspector.initiative()
    inspector.menu("Dice and characters")
    copy = next(label for label in inspector.labels() if label.endswith(" 11"))
    inspector.sit(copy)
    inspector.take(roll)
    inspector.set(Kind_of_roll=kind)
    inspector.aim(KNIGHT)
    inspector.shows(copy, KNIGHT, **at_stake(kind))
    inspector.sweep()
    inspector.throw(max)
    inspector.shows(copy, KNIGHT)
    inspector.press("a")
    inspector.sweep()
    inspector.shows(KNIGHT, **at_stake(kind))
    inspector.set({inspector.labels()[0]: 1})
    inspector.press("a")
    inspector.shows(copy, KNIGHT)
    inspector.press("left")
    inspector.shows(copy, KNIGHT)
    inspector.press("b")
    inspector.fix(Their_Defense=20)
    inspector.menu("Undo")
    inspector.shows(copy)
    the_scenes_lists(inspector, KNIGHT)
    inspector.menu("History")
    inspector.shows(copy, KNIGHT)
    inspector.next_turn()
    inspector.menu("Undo")
    inspector.sign_off()


@pytest.mark.parametrize("kind", ["Test", "Attack", "Intrigue", "Competition", "Against passive"])
def test_the_counter_at_stake_and_the_hint_stay(inspector, kind):
    knight_in_trouble(inspector)
    inspector.set(Kind_of_roll=kind)
    names = [KNIGHT]
    if kind != "Test":
        inspector.aim(OGRE)
        names.append(OGRE)
    inspector.sweep()
    inspector.shows(*names, **at_stake(kind))
    inspector.throw(max)
    inspector.shows(*names)
    inspector.press("right")
    inspector.sweep()
    for hit in "Take damage", "Take influence":
        inspector.menu(hit)
        inspector.shows(KNIGHT, **at_stake(hit))
    inspector.sign_off()


def test_a_crowded_result_keeps_its_degrees_and_its_victims_state(inspector):
    knight_in_trouble(inspector)
    inspector.take("Fighting")
    inspector.aim(OGRE)
    inspector.set(Test_dice=12)
    inspector.throw(max)
    assert inspector.sees("4 degrees")
    inspector.apply(New_injuries=3)
    assert "Health 21 to 4" in inspector.words()
    inspector.shows(KNIGHT, OGRE)
    inspector.sign_off()


def test_defeated_outlasts_every_counter(inspector):
    knight_in_trouble(inspector)
    inspector.menu("Take damage")
    inspector.set(Damage=21)
    assert inspector.sees("Defeated", "take it")
    inspector.press("a")
    assert inspector.sees("Defeated", "menu")
    inspector.sign_off()


def test_changes_that_do_not_fit_one_row_take_turns_in_it(inspector):
    knight_in_trouble(inspector)
    inspector.set(Modifier="+2", Penalty_dice=1, Reroll_1s=3, Bonus_dice=5)
    inspector.pick("Roll")
    seen = ""
    for _ in range(4):
        inspector.press("wait:1500")
        seen += inspector.words()
    assert all(one in seen for one in ("MODIFIER +2", "PENALTY DICE 1", "REROLL 1S 3"))


def test_everyone_rolling_and_using_a_roll(inspector):
    knight_in_trouble(inspector)
    inspector.start_scene("Fight", **{OGRE: 11})
    inspector.take("Healing")
    inspector.set(Difficulty=0, Test_dice=12)
    inspector.throw(max)
    inspector.press("up")
    inspector.sweep()
    inspector.press("b")
    for how in "Passive", "Rolled":
        inspector.menu("Everyone rolls")
        inspector.sweep()
        inspector.set(How=how, Who="Players" if how == "Rolled" else "Foes")
        inspector.take(SPECIALTY)
        inspector.press("a")
        inspector.shows(KNIGHT if how == "Rolled" else OGRE + " 1")
    inspector.press("a")
    inspector.sign_off()


@pytest.mark.parametrize(
    ("name", "others", "room", "short"),
    [
        ("Robb Stark", ["Rickon Stark"], 40, "Robb"),
        ("Rickon Stark", ["Robb Stark"], 40, "Rickon"),
        ("Castle Guard 1", ["Caravan Guard 1", "Castle Guard 2"], 45, "Castle 1"),
        ("Castle Guard 1", ["Castle Guard 2"], 45, "Guard 1"),
        ("Old Castle Guard", ["Old Castle Archer", "Old Caravan Guard"], 60, "Castle Guard"),
        ("Lady Rowan", ["Ser Alric"], 40, "Rowan"),
        ("Warhammer and Shield", [], 70, "Warhammer"),
        ("Bartholomewsdaughter", ["Ann"], 32, "Barth" + canvas.MORE),
    ],
)
def test_a_name_is_shortened_to_what_tells_it_from_the_others(name, others, room, short):
    assert brief(name, room, lambda: [name, *others]) == short


def test_party_gives_two_lines_to_a_name_that_one_word_cannot_tell(tmp_path):
    names = "Castle Guard", "Castle Archer", "Caravan Guard"
    player = Player(tmp_path, *(character(sifrp, name, gm=True) for name in names))
    player.sit(names[0])
    player.menu("Party")
    assert player.words().split(" / ")[1:-1] == [
        "Caravan, 6/6",
        "Archer, 6/6",
        "Castle",
        "Guard, 6/6",
    ]


def test_long_words_that_begin_alike_are_told_apart():
    names = ["Bartholomewsdaughter", "Bartholomewsson"]
    assert len({brief(name, 40, lambda: names) for name in names}) == 2


def test_a_d8_scene(inspector):
    inspector.new_game({"Playing": "Binomial d8", "Resolve granted": 20})
    inspector.sit(WITCH)
    inspector.start_scene("Fight", TROLL, **{TROLL: 2})
    inspector.next_turn(TROLL)
    for kind in "Spell", "Oppose", "Defend", "Resist", "Attack":
        inspector.set(Kind_of_roll=kind)
        inspector.aim(WITCH)
        inspector.pick("Target")
        inspector.shows(TROLL, WITCH, Health=45, Resolve=20)
        inspector.sweep()
    inspector.set(Their_pool=0)
    inspector.throw(max)
    inspector.shows(TROLL, WITCH)
    inspector.press("a")
    inspector.sweep()
    inspector.shows(WITCH, Health=45, Resolve=20)
    inspector.set(Spend_Resolve=10)
    inspector.press("a left")
    inspector.shows(TROLL, WITCH)
    the_scenes_lists(inspector, WITCH, TROLL)
    inspector.sign_off()


def test_the_devices_own_screens(inspector):
    inspector.device.board.usb, inspector.device.board.millivolts = False, 1900
    inspector.press("wait:61000")
    assert inspector.sees("Battery low")
    for name in "Dice and characters", "History", "New game", "Device", "Settings":
        inspector.menu(name)
        if isinstance(inspector.screen, Menu):
            inspector.sweep()
    inspector.set({"Tumble the dice": "No", "Lock when asleep": "No"})
    inspector.menu("Device", "Face counts")
    inspector.menu("Device", "Self-test")
    inspector.press("wait:11000")
    inspector.menu("Lock")
    inspector.press("up down b")
    inspector.home()
    inspector.noise.source = StuckNoise()
    for _ in range(12):
        inspector.press("a")
    assert inspector.sees("No dice")
    inspector.sign_off()


def test_the_inspector_notices_what_is_cut(inspector):
    inspector.screen.set({"modifier": -999, "vs": 9})
    inspector.roll_extremes()
    inspector.shows(KNIGHT, Wounds=2)
    inspector.app.screens.open(dialogs.Message(inspector.app.screens, "Long", "word " * 40))
    inspector.screen.line(0, canvas.text("W" * 30))
    inspector.screen.line(1, canvas.small("INJU 3"))
    inspector.press("up")
    inspector.shows()
    for fault in "in a row", "in a space", "the end of", "Włoch has", "Wounds has", "INJU":
        assert fault in str(inspector.faults)


@pytest.mark.parametrize(
    "name", [KNIGHT, WITCH, "Œuvre d’Žofie Şahin", "Þórður Ångström", "Nguyễn Ștefan Győző"]
)
def test_accented_names_have_their_letters(name):
    assert canvas.missing(name) == ""
    assert len({canvas.text(letter) for letter in name + "?"}) == len(set(name + "?"))


def test_the_font_has_all_of_ascii():
    assert canvas.missing("".join(map(chr, range(32, 127)))) == ""
