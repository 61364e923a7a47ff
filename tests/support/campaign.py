"""Made-up journal entries, and an archive that holds them."""

import random
from contextlib import contextmanager

from pocketdice.entry import (
    COUNTERS,
    FIX,
    NOBODY,
    ROLL,
    SHEET,
    UNDO,
    Entry,
    Span,
    Who,
    person_named,
)
from pocketdice.rules import SYSTEMS, d8, plain, pool, sifrp
from pocketdice.store import record
from pocketdice_host.log.archive import Archive
from pocketdice_host.log.story import Story


def person(number, name, gm=False):
    """A copy, such as 103 called "Wolf 1", has the person of its sheet."""
    return Who(number, name, gm, person_named(name.rpartition(" ")[0] if number > 100 else name))


def entry(kind, rules=sifrp, **fields):
    """`rules` is a system's module. Counters that are left off the end are 0."""
    made = Entry(kind)
    vars(made).update(fields, system_number=SYSTEMS.index(rules.SYSTEM))
    if made.counters:
        made.counters = made.counters + [0] * (len(made.system.COUNTERS) - len(made.counters))
    return made


def sheet(who, full, rules=sifrp, **fields):
    return entry(SHEET, rules, who=who, full=full, **{"counters": [0]} | fields)


def scored(rules, throws, inputs, kind=ROLL, **fields):
    setup = pool.new(rules.SYSTEM, **inputs)
    throws = throws + [[]] * (rules.SYSTEM.GROUPS - len(throws))
    outcome = rules.SYSTEM.score(setup, throws)
    result = {"total": outcome["total"], "success": outcome["success"]}
    return entry(kind, rules, setup=setup, throws=throws, **result | fields)


def fixed(roll, rules, throws, inputs, **fields):
    return scored(rules, throws, inputs, FIX, roll=roll, **fields)


def undo(number, step=0, rules=sifrp, **fields):
    """Of one entry. With step 0, that is a roll."""
    roll = 0 if step else number
    return entry(UNDO, rules, **{"undoes": Span(number, step, step), "roll": roll} | fields)


def campaign(rolls, names, games=1, seed=0):
    """Fair rolls in every system. Every second name is a d8 character, who keeps a ledger."""
    whim = random.Random(seed)
    cast = [NOBODY, *(person(number, name) for number, name in enumerate(names, 1))]
    resolve = dict.fromkeys(range(2, len(names) + 1, 2), 0)
    for game in range(1, games + 1):
        for character in resolve:
            resolve[character] += 3
            yield entry(
                COUNTERS, d8, counters=[0, resolve[character]], game=game, who=cast[character]
            )
        for _ in range(rolls // games):
            character = whim.randint(0, len(names))
            if character in resolve:
                spend = min(resolve[character], whim.choice((0, 0, 1, 2)))
                system = d8
                inputs = {"rating": whim.randint(2, 7), "vs": whim.randint(1, 4), "resolve": spend}
            elif character:
                system = sifrp
                inputs = {"test": whim.randint(2, 6), "bonus": whim.randint(0, 2)}
                inputs |= {"vs": 3 * whim.randint(1, 6), "modifier": whim.choice((0, 0, 0, -1, 2))}
            else:
                system = plain
                inputs = {"count": whim.randint(1, 3), "sides": whim.choice(plain.SIDES)}
            setup = pool.new(system.SYSTEM, **inputs)
            throws = pool.throw(
                system.SYSTEM, setup, lambda dice: [whim.choice(die) for die in dice]
            )
            roll = scored(system, throws, inputs, game=game, who=cast[character])
            if character in resolve:
                resolve[character] += (not roll.success) - inputs["resolve"]
                roll.counters = [0, resolve[character], 0]
            yield roll


def archived(entries, device="0123456789abcdef", heard=None):
    """Number the entries, and add them to that device's log."""
    with Archive() as archive, archive.adding():
        (log,) = archive.logs(device) or [archive.new_log(device)]
        for each in entries:
            log.number += each.kind == ROLL
            log.step = 0 if each.kind == ROLL else log.step + 1
            each.number, each.step = log.number, log.step
            archive.add(log, each, record.encode(each), heard, live=bool(heard))
        archive.advance(log)


@contextmanager
def story():
    with Archive() as archive:
        yield Story(archive)


def events(*entries):
    """Archive these, and read them back."""
    archived(entries)
    with story() as told:
        return list(told.events())[-len(entries) :]
