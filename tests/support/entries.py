"""Entries for the journal's tests. Runs on MicroPython too."""

from pocketdice.entry import COUNTERS, FIX, GAME, NOBODY, ROLL, UNDO, Entry, Span, Who, person_named
from pocketdice.rules import SYSTEMS, d8, plain, pool, sifrp
from pocketdice.store.journal import Journal

FIELDS = (
    "kind number step game boot seconds roll system_number setup throws total success"
    " who what counters"
)


def fields(entry):
    return {name: getattr(entry, name, None) for name in FIELDS.split()}


def everything(entry):
    """fields(), and the rest."""
    rest = "away undoes changed target answer together initiative dealer counter amount waits"
    found = {name: getattr(entry, name) for name in (rest + " scene round acted rolled").split()}
    return fields(entry), found, list(entry.full), list(entry.order)


def who(number, name, gm=False):
    return Who(number, name, gm, person_named(name))


def roll(seed=0, system=sifrp.SYSTEM, inputs=None, kind=ROLL, **more):
    """A roll whose faces follow from `seed`; by default an ordinary one."""

    def draw(dice):
        mixed = (seed + 1) * 2654435761
        return [die[mixed // (7 + 6 * i) ** 2 % len(die)] for i, die in enumerate(dice)]

    entry = Entry(kind)
    entry.system_number = SYSTEMS.index(system)
    entry.setup = pool.new(system, **(inputs or {"test": 4, "bonus": 2, "vs": 12}))
    entry.throws = pool.throw(system, entry.setup, draw)
    outcome = system.score(entry.setup, entry.throws)
    entry.total, entry.success = outcome["total"], outcome["success"]
    entry.who, entry.what = who(3, "Ser Alric"), "Fighting: Long Blades"
    return note(entry, **more)


def note(entry, **more):
    entry = Entry(entry) if isinstance(entry, int) else entry
    for name, value in more.items():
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
    zoe = who(4, "Zoë")
    for entry in (
        roll(1, inputs={"test": 4, "bonus": 2}),
        roll(1, kind=FIX, roll=1, inputs={"test": 4, "bonus": 2, "vs": 30}),
        roll(2, d8.SYSTEM, {"rating": 7, "vs": 20}, counters=[0, 1, 0], who=zoe, what="Might"),
        note(UNDO, roll=2, undoes=Span(2, 0, 0), counters=[0, 0, 0], who=zoe, system_number=1),
        note(GAME),
        note(COUNTERS, counters=[2, 4, 0], who=zoe, system_number=1, what="New game"),
        roll(3, plain.SYSTEM, {"count": 3, "sides": 100, "keep": 2}, who=NOBODY, what=""),
        roll(4, inputs={"test": 1, "modifier": -20}, who=who(3, "=SUM(A1)"), what="-1D"),
        roll(5, what="Fighting: Épées \U0001f3b2"),
    ):
        journal.add(entry)
    journal.flush()
