"""Entries for the journal's tests. Runs on MicroPython too."""

from pocketdice.entry import COUNTERS, FIX, GAME, NOBODY, ROLL, UNDO, Entry, Span, Who, person_named
from pocketdice.rules import SYSTEMS, d8, plain, pool, sifrp
from pocketdice.store.journal import Journal

FIELDS = (
    "kind number step game boot seconds system_number who what counters away undoes"
    " setup throws total success changed target answer together initiative"
    " roll dealer counter amount waits scene round acted rolled"
)


def fields(entry):
    """All that a record holds of an entry."""
    found = {name: getattr(entry, name, None) for name in FIELDS.split()}
    return dict(found, full=list(entry.full), order=list(entry.order))


def someone(number, name, gm=False):
    return Who(number, name, gm, person_named(name))


def roll(seed=0, system=sifrp, inputs=None, kind=ROLL, **more):
    """A roll whose faces follow from `seed`; by default an ordinary one.

    `system` is a module of rules/, such as sifrp.
    """

    def draw(dice):
        mixed = (seed + 1) * 2654435761
        return [die[mixed // (7 + 6 * i) ** 2 % len(die)] for i, die in enumerate(dice)]

    entry, system = Entry(kind), system.SYSTEM
    entry.system_number = SYSTEMS.index(system)
    entry.setup = pool.new(system, **(inputs or {"test": 4, "bonus": 2, "vs": 12}))
    entry.throws = pool.throw(system, entry.setup, draw)
    outcome = system.score(entry.setup, entry.throws)
    entry.total, entry.success = outcome["total"], outcome["success"]
    entry.who, entry.what = someone(3, "Ser Alric"), "Fighting: Long Blades"
    return note(entry, **more)


def note(entry, **more):
    entry = Entry(entry) if isinstance(entry, int) else entry
    for name, value in more.items():
        assert name in ("setup", "throws") or hasattr(entry, name), name
        setattr(entry, name, value)
    return entry


def open_journal(files, token=b"log-id-1", seconds=lambda: 5000):
    return Journal(files, lambda: token, seconds)


def play(journal, count, **more):
    rolls = []
    for _ in range(count):
        rolls.append(roll(journal.number, **more))
        journal.add(rolls[-1])
        journal.flush()
    return rolls


def stored(journal):
    """Every entry, oldest first."""
    return [entry for entry in journal.newest() if entry][::-1]


def sample(journal):
    """One of everything: five rolls, of which the first is fixed and the second undone."""
    zoe = {"who": someone(4, "Zoë"), "what": "Might"}
    for entry in (
        roll(1, inputs={"test": 4, "bonus": 2}),
        roll(1, kind=FIX, roll=1, inputs={"test": 4, "bonus": 2, "vs": 30}),
        roll(2, d8, {"rating": 7, "vs": 20}, counters=[0, 1, 0], **zoe),
        note(UNDO, undoes=Span(2, 0, 0), counters=[0, 0, 0], roll=2, system_number=1, **zoe),
        note(GAME),
        note(COUNTERS, counters=[2, 4, 0], who=zoe["who"], system_number=1, what="New game"),
        roll(3, plain, {"count": 3, "sides": 100, "keep": 2}, who=NOBODY, what=""),
        roll(4, inputs={"test": 1, "modifier": -20}, who=someone(3, "=SUM(A1)"), what="-1D"),
        roll(5, what="Fighting: Épées \U0001f3b2"),
    ):
        journal.add(entry)
    journal.flush()
