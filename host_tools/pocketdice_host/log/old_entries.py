"""What entries of formats 1 and 2 leave unsaid, worked out from the rest of their log.

Nothing else on the host knows of those formats.
"""

from collections import defaultdict
from dataclasses import dataclass

from pocketdice.entry import BLOW, COUNTERS, FIX, REMOVAL, SHEET, UNDO, Entry, Span, Who
from pocketdice.game.roster import COPY
from pocketdice.rules import SYSTEMS

_SIDES = "who", "target", "dealer"


def is_old(entry: Entry) -> bool:
    return entry.format < Entry.format


def upgrade(entries: list[Entry]) -> None:
    """Turn a whole log's entries, oldest first, into what a device would log today."""
    _identify(entries)
    old = list(filter(is_old, entries))
    _find_spans(old)
    for entry in old:
        declared = entry.system.COUNTERS
        if entry.counters:
            entry.counters += [0] * (len(declared) - len(entry.counters))
        if entry.kind == BLOW:
            keys = (at for at, counter in enumerate(declared) if counter.key == entry.what.lower())
            entry.counter = next(keys, 0)
        if entry.format == 1 and entry.who.id and "gm" not in getattr(entry, "setup", ()):
            entry.who = entry.who._replace(gm=None)  # it does not say whose they are


@dataclass
class _Life:
    """An id from one removal to the next. It has the person of its last name."""

    person: int = 0
    system: int = -1


def _identify(entries: list[Entry]) -> None:
    """Give each entry its system, and each character one person whatever they were called."""
    lives: defaultdict[int, _Life] = defaultdict(_Life)
    found: list[tuple[Entry, dict[str, _Life], list[_Life]]] = []
    previous = 0
    for entry in entries:
        if not is_old(entry):
            # Upgraded firmware logs each sheet, perhaps under a name that no old entry has.
            if entry.kind == SHEET and previous == 2 and entry.who.id < COPY:
                life = lives.pop(entry.who.id, _Life())
                life.person, life.system = entry.who.person, entry.system_number
            continue
        previous, named = entry.format, {}
        for side in _SIDES:
            who: Who = getattr(entry, side)
            if who.id:
                # Format 1 did not log every removal, so there a new name is a new character.
                if entry.format == 1 and lives[who.id].person != who.person:
                    del lives[who.id]
                named[side] = lives[who.id % COPY]
                named[side].person = who.person
        present = [*named.values(), *(lives[member % COPY] for member in entry.order)]
        for life in present:
            if entry.kind <= FIX:
                life.system = entry.system_number
            elif life.system < 0 and entry.counters:
                life.system = _system_with(len(entry.counters))
        found.append((entry, named, present))
        if entry.kind == REMOVAL:
            lives.pop(entry.who.id, None)
    for entry, named, present in found:
        if entry.kind > FIX:
            entry.system_number = max((life.system for life in present), default=-1)
        for side, life in named.items():
            setattr(entry, side, getattr(entry, side)._replace(person=life.person))


def _system_with(counters: int) -> int:
    """Passing counters came later."""
    lasting = [sum(not counter.passing for counter in system.COUNTERS) for system in SYSTEMS]
    return lasting.index(counters) if counters in lasting else -1


def _find_spans(entries: list[Entry]) -> None:
    """An undo gave only a count of changes, and a roll's new blow silently replaced its last."""
    changes: defaultdict[int, list[Entry]] = defaultdict(list)  # those that stand, by id
    fixes: defaultdict[int, list[Entry]] = defaultdict(list)  # and by roll
    for entry in entries:
        earlier = fixes[entry.roll] if entry.kind == FIX else changes[entry.who.id]
        if entry.undoes and not entry.undoes.number:
            entry.kind = UNDO
            entry.undoes = _take_back(earlier, entry.undoes.last)
        elif entry.kind in (FIX, COUNTERS, BLOW):
            if entry.kind == BLOW and entry.roll and earlier and earlier[-1].roll == entry.roll:
                entry.undoes = _take_back(earlier, 1)
            earlier.append(entry)


def _take_back(standing: list[Entry], count: int) -> Span | None:
    taken = standing[-count:]
    del standing[-count:]
    return Span(taken[0].number, taken[0].step, taken[-1].step) if taken else None
