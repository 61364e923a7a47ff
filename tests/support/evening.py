"""A player who keeps their own notes, to hold the device's log against."""

from collections import Counter

from tests.support.player import KINDS, Player


class Evening(Player):
    """`notes` is made only from what the script says, and never from what the device does."""

    def __init__(self, *args):
        super().__init__(*args)
        self.notes = []
        self.number = 0
        self.who = self.what = self.thrown = ""

    def sit(self, name):
        super().sit(name)
        self.who, self.what = "" if name in ("SIFRP", "Binomial d8") else name, ""

    def take(self, what):
        super().take(what)
        self.what = what

    def _note(self, kind, total, success, words):
        faces = sorted(int(face) for face in self.thrown if face != " ")
        self.notes.append((kind, self.number, self.who, self.what, faces, total, success))
        assert self.sees_total(total), f"roll {self.number}"
        assert [phrase for phrase in words if not self.sees(phrase)] == [], self

    def rolls(self, values, faces, total, success, *words):
        self.set(values)
        self.roll(faces)
        self.number += 1
        self.thrown = faces
        self._note("roll", total, success, words)

    def fixes(self, values, faces, total, success, *words):
        self.fix(values, faces)
        self.thrown += faces
        self._note("fix", total, success, words)

    def undoes(self, number):
        self.undo()
        self.notes.append(("undo", number))
        self.home()

    def takes(self, kind, **values):
        self.take_hit(kind, **values)
        self.notes.append(("blow", self.who))

    def adjusts(self, counter, value):
        """Move a counter by one."""
        self.menu("Sheet")
        self.set({counter: value})
        self.home()
        self.notes.append(("counters", self.who))

    def repeats(self, number, what):
        self.menu("History")
        self.press(f"down*{self.number - number} a right")
        self.what = what

    def begins(self, answers, *players):
        self.new_game(answers)
        self.notes += [("game",)] + [("counters", name) for name in players]

    def check_log(self, **counts):
        found = []
        for entry in self.log():
            kind = KINDS[entry.kind]
            if kind in ("roll", "fix"):
                faces = sorted(sum(entry.throws, []))
                number = entry.roll or entry.number
                rest = number, entry.who.name, entry.what, faces, entry.total, entry.success
            else:
                rest = {"undo": (entry.roll,), "game": ()}.get(kind, (entry.who.name,))
            found.append((kind, *rest))
        assert found == self.notes
        assert Counter(row[0] for row in found) == counts
