"""One line of the journal: a roll, or something that happened to a roll, a character or a scene."""

from binascii import crc32
from collections import namedtuple

from . import const
from .rules import SYSTEMS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .rules.system import Setup, System, Throws

# The kinds of entry. These numbers are stored in the journal.
ROLL = 0
FIX = 1  # `roll` as it stands after a change: its whole set-up, all its dice, its target
UNDO = 2  # the entries in `undoes` no longer count
COUNTERS = 3  # counters changed without a roll or a blow; `what` tells a reader why
GAME = 4  # a new game began
CLOCK = 5  # a host said that it is now `amount` seconds since 1970, UTC
BLOW = 6  # `who` took `amount` on `counter`, from the `dealer`'s `roll` if it was made here
SCENE = 7  # the scene as it now stands; `who` has the turn, and an empty `order` ends it
HEAL = 8  # like a blow, but `amount` came off `counter`
DECLINE = 9  # like a blow, but it was not applied
SHEET = 10  # a character or a copy was made or edited
REMOVAL = 11  # a character or a copy is gone
WAITING = 12  # like a blow, but an undo has left it to be applied or declined again

# A character, as they were at the time. Their `id` is used again once they are gone, and their
# name can change, but `person` is theirs for good. A copy has the `person` of its sheet.
Who = namedtuple("Who", ("id", "name", "gm", "person"))
NOBODY = Who(0, "", False, 0)

# The entries with this number, from the first step to the last.
Span = namedtuple("Span", ("number", "first", "last"))


def person_named(name: str) -> int:
    """The `person` that a new character gets, so that one file is one person on every device."""
    return crc32(name.encode().lower()) >> 2


class Entry:
    """Fields that do not apply to a kind keep the defaults below."""

    # Stamped by the journal. Roll n is (n, 0); what follows it is (n, 1), (n, 2) and so on.
    number = 0
    step = 0
    game = 0
    boot = 0
    seconds = 0
    saved = True
    format = 3  # that of the record which it was read from

    system_number = -1  # the place in SYSTEMS of the game that it concerns
    who = NOBODY  # nobody, for a quick roll
    what = ""
    counters: "list[int] | None" = None  # all of that character's afterwards, if any changed
    full: "Sequence[int]" = ()  # with them: full Health and the like. On SHEET, every limit
    away = False  # on SHEET: they are left out of play for now
    undoes: "Span | None" = None  # on UNDO, and on a SCENE that takes a turn back

    setup: "Setup"  # these two are set on ROLL and FIX only
    throws: "Throws"
    total = 0
    success: "bool | None" = None
    changed = 0  # a bit for each input that the player set, by its place in INPUTS
    target = NOBODY
    answer = ""  # what the target met the roll with, where there was a choice
    together = False  # one of several rolls that one press made
    initiative = False  # a roll for the order of turns

    roll = 0  # the number of the earlier roll that this follows from
    dealer = NOBODY
    counter = 0  # a place in the system's COUNTERS
    amount = 0  # what a roll or a blow deals to it, before the victim absorbs any
    waits = False  # on ROLL and FIX: that amount has yet to be applied or declined

    scene = 0  # the number of the scene in progress, or 0
    round = 0
    order: "Sequence[int]" = ()  # on SCENE only: the ids of everyone in it, by turn,
    acted = 0  # for how many of them the turn has come this round,
    rolled = 0  # and how many rolls the one who has the turn has made in it

    def __init__(self, kind: int) -> None:
        self.kind = kind

    @property
    def system(self) -> "System":
        """Looked up each time, so that an entry keeps no game's rules in memory."""
        return SYSTEMS[self.system_number]
