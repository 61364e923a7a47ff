"""A GM who runs a scene from a script, and holds the device's log against that script."""

from collections import namedtuple

from tests.support.player import KINDS, Player

# `target` is given only when it changes. `left` is the victim's Health or Composure afterwards,
# `chosen` is what the victim sets, and `values` what the roller does.
Turn = namedtuple(
    "Turn", "who target faces total dealt left chosen values", defaults=(0, None, {}, {})
)
POWER_CUT = None


class Gm(Player):
    """`notes` is made only from what the script says, and never from what the device does."""

    def __init__(self, *args, **more):
        super().__init__(*args, **more)
        self.notes = []
        self.targets = {}

    def arm(self, name, what, **values):
        self.sit(name)
        self.take(what)
        self.set(**values)

    def meet_the_rats(self, first_round):
        """A d8 fight with three. Each player has 3 Resolve, and everyone attacks with Might."""
        self.new_game()
        self.start_scene("Fight", Rat=3)
        for turn in first_round:
            self.arm(turn.who, "Might", Kind_of_roll="Attack")
            self.aim(turn.target)

    def throw(self, faces):
        self.roll(faces)

    def play(self, rounds, picks=False):
        """Where the table `picks` who is next, the script's order is the GM's choice."""
        for number, turns in enumerate(rounds, 1):
            for turn in turns:
                if turn is POWER_CUT:
                    self.power_cut()
                    continue
                if picks or self.notes:
                    self.next_turn(turn.who if picks else None)
                self._strike(number, turn)

    def _strike(self, number, turn):
        if turn.target:
            self.aim(turn.target)
            self.targets[turn.who] = turn.target
        target = self.targets[turn.who]
        self.set(turn.values)
        assert self.sees(turn.who, target)
        self.throw(turn.faces)
        assert self.sees_total(turn.total), turn
        faces = [int(face) for face in turn.faces if face != " "]
        self.notes.append(("scene", number, turn.who))
        self.notes.append(("roll", number, turn.who, target, faces, turn.total))
        if turn.dealt:
            self.apply(turn.chosen)
            self.notes.append(("blow", number, target, turn.who, turn.dealt, turn.left))


def as_notes(entries, counter=0):
    """The turns, rolls and blows of a log, in the form of Gm.notes."""
    notes = []
    for entry in entries:
        head = KINDS.get(entry.kind), entry.round, entry.who.name
        if head[0] == "scene" and entry.who.id:
            notes.append(head)
        elif head[0] == "roll" and not entry.initiative:
            notes.append((*head, entry.target.name, sum(entry.throws, []), entry.total))
        elif head[0] == "blow":
            left = entry.full[counter] - entry.counters[counter]
            notes.append((*head, entry.dealer.name, entry.amount, left))
    return notes
