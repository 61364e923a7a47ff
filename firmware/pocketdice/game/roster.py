"""The characters on the device, their last set-ups and the settings. Edits are written later."""

from collections import namedtuple

from .. import const
from ..entry import person_named
from ..rules.pool import RuleError
from .sheet import complete

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from ..rules.sheet import Sheet
    from ..store.documents import Documents

# Sleep is in minutes, 0 for never. Each system's SETTINGS join these.
SETTINGS = {"brightness": 3, "sleep": 5, "lock": 0, "tumble": 0}
RANGES = {"brightness": (1, 5), "sleep": (0, 30)}  # the others here are off or on
MOST_CHARACTERS = 32
COPY = 100  # copy n of character c has the id c + n * COPY, and no sheet of its own

Known = namedtuple("Known", ("name", "system", "gm", "person", "away"))
_MOST_RETIRED = const(64)


def copy_name(name: str, number: int) -> str:
    return "%s %d" % (name, number // COPY) if number >= COPY else name


def as_copy(sheet: "Sheet", number: int) -> "Sheet":
    return dict(sheet, name=copy_name(sheet["name"], number)) if number >= COPY else sheet


class Roster:
    def __init__(self, documents: "Documents") -> None:
        self.documents = documents
        self.unwritten: dict[str, Any] = {}
        self.settings = dict(SETTINGS)
        self.settings.update(documents.load("settings") or {})
        self._known: dict[int, Known] = {}
        self._unread: list[str] | None = None
        self.unlogged: set[int] = set()  # sheets that were stored before the log told of sheets

    def step(self) -> bool:
        """Read one sheet, so that start-up does not depend on how many there are."""
        if self._unread is None:
            self._unread = [name for name in self.documents.names("c") if name[1:].isdigit()]
        elif self._unread:
            self._stored(int(self._unread[-1][1:]))
            self._unread.pop()
        else:
            return False
        return True

    def everyone(self) -> "dict[int, Known]":
        """What the lists need to know of each character, by id."""
        while self.step():
            pass
        return self._known

    def players(self, key: str) -> "list[int]":
        """The ids of a system's players who are not away, by name."""
        return [n for n in self.of_system(key) if not (self._known[n].gm or self._known[n].away)]

    def of_system(self, key: str) -> "list[int]":
        return sorted(
            [n for n, one in self.everyone().items() if one.system == key], key=self.name_of
        )

    def systems(self) -> "list[str]":
        """The keys of those that anyone plays."""
        return sorted({one.system for one in self.everyone().values()})

    def has_company(self, number: int) -> bool:
        """Whether anyone else read so far plays this character's system."""
        ours = self._known.get(number % COPY)
        for other, theirs in self._known.items():
            if ours and theirs.system == ours.system and other != number:
                return True
        return False

    def known(self, number: int) -> Known:
        """The same for one character, or for the original of a copy."""
        known = self._known.get(number % COPY) or self.everyone().get(number % COPY)
        return known or Known("?", "", False, 0, False)

    def name_of(self, number: int) -> str:
        return copy_name(self.known(number).name, number)

    def names(self) -> "list[str]":
        """Those that have been read so far."""
        return [known.name for known in self._known.values()]

    def sheet(self, number: int) -> "Sheet | None":
        sheet = self._stored(number % COPY)
        return sheet and as_copy(complete(sheet), number)

    def _stored(self, number: int) -> "Sheet | None":
        sheet = self.read("c%d" % number)
        if sheet:
            if "person" not in sheet:
                sheet.update(person=person_named(sheet["name"]), away=False)
                self.unlogged.add(number)
            self._note(number, sheet)
        else:
            self._known.pop(number, None)
        return sheet

    def _note(self, number: int, sheet: "Sheet") -> None:
        self._known[number] = Known(
            sheet["name"], sheet["system"], sheet["gm"], sheet["person"], sheet["away"]
        )

    def vacancy(self, avoid: "Sequence[int]") -> int:
        """An id for a new character."""
        known = self.everyone()
        if len(known) >= MOST_CHARACTERS:
            raise RuleError("the device holds %d characters: remove one" % MOST_CHARACTERS)
        number = 1
        while number in known or number in avoid:
            number += 1
        return number

    def new_person(self, name: str) -> int:
        """The one that goes with this name, unless someone who was renamed has had it."""
        taken = [one.person for one in self.everyone().values()] + (self.read("retired") or [])
        person = person_named(name)
        while person in taken:
            person += 1
        return person

    def put(self, number: int, sheet: "Sheet", now: bool = False) -> None:
        name = "c%d" % number
        if now:
            try:
                self.documents.save(name, sheet)
            except OSError:
                raise RuleError("the device has no room for the sheet")
            self.unwritten.pop(name, None)
        else:
            self.write(name, sheet)
        self._note(number, sheet)

    def remove(self, number: int) -> None:
        known = self.known(number)
        if known.person != person_named(known.name):
            self.write("retired", (self.read("retired") or [])[-_MOST_RETIRED:] + [known.person])
        self.erase("c%d" % number)
        self._known.pop(number, None)

    def set(self, name: str, value: int) -> None:
        self.settings[name] = value
        self.write("settings", self.settings)

    # Documents, of which `unwritten` has any newer value

    def read(self, name: str) -> "Any":
        return self.unwritten.get(name) or self.documents.load(name)

    def write(self, name: str, value: object) -> None:
        self.unwritten[name] = value

    def erase(self, name: str) -> None:
        self.unwritten.pop(name, None)
        if name in self.documents.names(name):
            self.documents.remove(name)

    def write_one(self) -> None:
        name = next(iter(self.unwritten))
        self.documents.save(name, self.unwritten[name])
        del self.unwritten[name]
