"""A seeded evening on two devices: the firmware's own game and journal, followed as by `watch`.

What stands is noted from the game's side, never from the log.
"""

import json
import random
from itertools import count

from pocketdice.entry import BLOW, DECLINE
from pocketdice.game import blows, cast, corrections, scenes, together
from pocketdice.game.past import Change, Group, Roll, Turn
from pocketdice.game.roster import COPY, Roster
from pocketdice.game.sheet import conflict_of
from pocketdice.game.table import Table as Game
from pocketdice.rules import d8, sifrp
from pocketdice.store import reading
from pocketdice.store.files import Files
from pocketdice_host import client
from pocketdice_host.hub import chat
from pocketdice_host.hub.gm_screen import GmScreen
from pocketdice_host.hub.table import Table
from pocketdice_host.hub.viewers import Viewer
from pocketdice_host.log.archive import Archive
from pocketdice_host.log.pull import fetch
from pocketdice_host.log.story import Filter, Story
from tests.support.player import character
from tests.support.wire import Rig

PLAYER = {"sifrp": {"Fighting": 3, "Endurance": 3, "Base Damage": 2}, "d8": {"Magic User": 1}}
ROLLS = {"sifrp": ["Fighting", "Healing", "Awareness"], "d8": ["Might", "Defense", "Magic"]}


class Dice:
    def __init__(self, whim):
        self.whim = whim

    def draw(self, dice):
        return [self.whim.choice(die) for die in dice]

    def peek(self):
        """No throw is kept for later."""

    def is_next(self, seed):
        return True

    def spend(self):
        pass


class Page:
    """A tab that is sent only what changes."""

    def __init__(self, reveal=False):
        self.table, self.viewer = Table(GmScreen(reveal)), Viewer()
        self.parts, self.rows = {}, {}

    def update(self):
        self.table.refresh()
        message = json.loads(self.viewer.update(self.table.view()))
        self.parts |= message["parts"]
        self.rows = {name: (self.rows | message["rows"])[name] for name in message["order"]}
        return self

    @property
    def html(self):
        return "".join([*self.parts.values(), *self.rows.values()])


class Device:
    def __init__(self, folder, whim, rules, sheets, changed_on):
        self.rig = Rig(Files(folder), folder.name.encode().ljust(8, b"-"))
        self.whim, self.rules, self.names = whim, rules, count(1)
        self.system = system = rules.SYSTEM
        self.game = Game(self.rig.journal, Roster(self.rig.journal.documents), Dice(whim))
        self.rolls = {}  # by number: the Roll, or for one of a group its entry
        self.undone = set()
        self.typed = []  # the blows that were typed in, and stand
        add, states = self.game.ledger.add, {}

        def add_and_note(entry, *always):
            add(entry, *always)
            if entry.counters and entry.who.id < COPY:
                state = entry.counters, entry.full[: sum(one.left for one in system.COUNTERS)]
                if states.setdefault(entry.who.person, state) != state:
                    states[entry.who.person], changed_on[entry.who.person] = state, self

        self.game.ledger.add = add_and_note
        for sheet in sheets:
            self.game.put(0, sheet, True)

    def everyone(self):
        numbers = {*self.game.roster.everyone(), *self.game.ledger.scene.order}
        return [self.game.character(number) for number in sorted(numbers)]

    def anyone(self, copies=True):
        return self.whim.choice([one for one in self.everyone() if copies or one.id < COPY])

    def standing(self):
        """Each roll that was not undone, as it now is."""
        kept = {n: roll for n, roll in self.rolls.items() if n not in self.undone}
        return {number: getattr(roll, "entry", roll) for number, roll in kept.items()}

    def blows(self):
        kept = (roll for n, roll in self.rolls.items() if n not in self.undone)
        booked = [change for roll in kept for change in getattr(roll, "booked", ())]
        return [change.entry for change in booked + self.typed if change.entry.kind == BLOW]

    def act(self):
        if self.game.ledger.waiting:
            deeds = [self.settle] * 4 + [self.fix, self.undo]
        else:
            deeds = [self.roll] * 6 + [self.fix, self.undo, self.scene] * 3
            deeds += [self.edit, self.heal, self.hit, self.adjust, self.everyone_rolls, self.rare]
        self.whim.choice(deeds)()

    def roll(self):
        game = self.game
        game.sit(self.system, self.anyone())
        game.seat.choose(self.whim.choice(ROLLS[self.system.KEY]))
        if game.seat.what in ("Fighting", "Might"):
            game.seat.set("action", sifrp.ATTACK if self.system is sifrp.SYSTEM else d8.ATTACK)
        else:
            game.seat.set("vs", 3)
        game.seat.aim(game.target(self.whim.choice(game.rivals() or [0])))
        roll = game.roll()
        self.rolls[roll.number] = roll

    def everyone_rolls(self):
        numbers = [one.id for one in self.everyone()]
        for rolled in together.everyone(self.game, numbers, ROLLS[self.system.KEY][0], 4):
            entry = reading.decode(rolled.record)
            self.rolls[entry.number] = entry

    def settle(self):
        victim = self.game.character(self.game.ledger.waiting.victim)
        wanted = self.whim.choice(({}, {"injuries": 1, "cancel": 1}, {"wound": 1}))
        blows.settle(self.game, self.whim.choice((BLOW, BLOW, DECLINE)), victim, wanted).store()

    def fix(self):
        if roll := self.game.last_roll():
            old, aim = roll.entry, (self.game.target(roll.entry.target.id), roll.entry.answer)
            setup = old.setup | {"modifier": old.setup["modifier"] + self.whim.choice((1, 4))}
            self.system.refit(setup, old.setup, old.throws)
            corrections.fix(self.game, roll, setup, aim, self.game.cup.rng.draw)[0].store()

    def undo(self):
        step = self.game.past[-1] if self.game.past else None
        if isinstance(step, Turn):
            scenes.go_back(self.game)
        elif isinstance(step, Roll) and step.booked and self.whim.random() < 0.5:
            corrections.undo_booking(self.game, step).store()
        elif step:
            if isinstance(step, Roll) and not step.earlier:
                self.undone.add(step.number)
            elif isinstance(step, Group):
                self.undone.update(range(step.first, step.first + len(step.rollers)))
            elif isinstance(step, Change) and step in self.typed:
                self.typed.remove(step)
            corrections.undo(self.game).store()

    def heal(self):
        if (roll := self.game.last_roll()) and not roll.entry.amount:
            effect = self.whim.choice(conflict_of(self.system).EFFECTS)
            blows.use(self.game, roll, self.anyone(), effect, 2, {}).store()

    def hit(self):
        blows.called(self.game, self.anyone(), (0, 2), {}).store()
        self.typed.append(self.game.past[-1])

    def adjust(self):
        who, visit = self.anyone(), object()
        for damage in self.whim.sample(range(4), 2):
            self.game.set_counters(who, [damage, *who.counters[1:]], "Edited", visit)

    def scene(self):
        game, chance = self.game, self.whim.random()
        if not game.scene:
            cast.begin(game, self.system.KEY, conflict_of(self.system).SCENES[0])
        elif chance < 0.3 and len(game.scene.order) < 7:
            cast.add_copy(game, self.anyone(copies=False).id)
        elif chance > 0.9:
            cast.end(game)
        elif member := scenes.up_next(game):
            scenes.give_turn(game, member)

    def edit(self):
        who = self.anyone(copies=False)
        will = {"stats": who.sheet["stats"] | {"Will": self.whim.randint(2, 4)}}
        name = {"name": f"{who.name[:4]}{chr(96 + next(self.names) % 26 + 1)}"}
        self.game.put(who.id, who.sheet | self.whim.choice((will, name)), True)

    def rare(self):
        extras = [one for one in self.everyone() if one.name.startswith("Page") and one.id < COPY]
        if self.whim.random() < 0.4:
            cast.new_game(self.game, self.system.KEY, 1)
        elif extras:
            cast.remove(self.game, extras[0])
        else:
            name = f"Page {self.rig.journal.log_id()[:4]}"
            self.game.put(0, character(self.rules, name, PLAYER[self.system.KEY]), True)


class Evening:
    """`sheets` has a list for each device. `ports` is that of tests.support.wire.sockets()."""

    def __init__(self, folder, ports, seed, rules, *sheets, reveal=False):
        self.whim, self.screen = random.Random(seed), GmScreen(reveal)
        self.devices = {}  # by the archive's name for each
        self.page, self.posted, self.arrival = Page(reveal), [], 0
        self.changed_on = {}  # by person: the device where their counters or Health last changed
        self._links = {}
        for port, own in zip("ab", sheets, strict=True):
            device = Device(folder / port, self.whim, rules, own, self.changed_on)
            ports[port] = device.rig
            self._links[device] = port
            self.devices[self.follow(device)] = device

    def play(self, steps):
        for _ in range(steps):
            device = self.whim.choice(list(self.devices.values()))
            device.act()
            self.follow(device)

    def follow(self, device):
        device.rig.journal.flush()
        with Archive() as archive, client.connect(self._links[device]) as link:
            name = fetch(archive, link, live=True).device
            story = Story(archive)
            for event in story.events(Filter(after_arrival=self.arrival)):
                self.posted += [(name, line) for line in chat.lines(story, event, self.screen)]
            self.arrival = story.arrival
        self.page.update()
        return name
