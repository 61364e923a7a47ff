"""Records of formats 1 and 2, as today's entries. Loaded only when one is met.

Some of what they leave unsaid follows only from the entries before them, which the device has no
need to work out: a system where there are no dice, and the span that an undo takes back. Until the
archive does so, that span has the number 0, and as many steps as it has entries.
"""

from pocketdice import const
from pocketdice.entry import (
    CLOCK,
    COUNTERS,
    FIX,
    REMOVAL,
    SCENE,
    UNDO,
    Entry,
    Span,
    Who,
    person_named,
)
from pocketdice.store import numbers, words

_GM, _OTHER_GM, _INITIATIVE = 1, 2, 4  # the bits of an entry's marks
_CONTEXT = const(6)  # numbers in the context section, before a scene's order
_COPY = const(100)


def _who(number: int, name: bytes, gm: int) -> Who:
    text = name.decode()
    sheet = text.rpartition(" ")[0] if number >= _COPY else text
    return Who(number, text, bool(gm), person_named(sheet))


def decode(version: int, sections: "list[bytes]", text: bytes, dice: bool) -> Entry:
    entry = Entry(sections[0][0] - 48)
    if version not in (1, 2) or entry.kind > SCENE:
        raise ValueError("unknown record version or kind")
    entry.format, entry.success = version, (None, False, True)[sections[0][1] - 48]
    head = numbers.read(b"f" + sections[0][2:]) + [0, 0]
    entry.number, entry.game, entry.boot, entry.seconds, who, first, second = head[:7]
    entry.step, entry.roll = head[7:9]
    sections = sections[1:] + [b"", b""]
    context = numbers.read(sections.pop(0)) if version == 2 else []
    context += [0] * (_CONTEXT - len(context))
    marks, other, entry.scene, entry.round, entry.amount, undoes = context[:_CONTEXT]
    entry.order = context[_CONTEXT:]
    entry.initiative = entry.together = bool(marks & _INITIATIVE)
    names, _, other_name = text.partition(b"\xfe")
    name, _, rest = names.partition(b"\xff")
    entry.what = words.lengthen(first, second, rest).decode()
    numbers.read_counters(entry, sections[0])
    gm = marks & _GM
    if entry.kind <= FIX:
        values = sections[1].split(b"f")
        entry.system_number, entry.total, entry.changed = int(values[0]), int(values[1]), -1
        if dice:
            numbers.read_dice(entry, values[2:], sections[2:])
            gm = gm or entry.setup.get("gm", 0)  # all that format 1 says of it
    if who:
        entry.who = _who(who, name, gm)
    if other:
        side = "target" if entry.kind <= FIX else "dealer"
        setattr(entry, side, _who(other, other_name, marks & _OTHER_GM))
    _say_what_it_is(entry, undoes)
    return entry


def _say_what_it_is(entry: Entry, undoes: int) -> None:
    if entry.kind == UNDO and entry.roll:
        entry.undoes = Span(entry.roll, 0, 0)
    elif entry.kind == UNDO or undoes:  # a fix was undone by another
        entry.undoes = Span(0, 1, max(1, undoes))
    elif entry.kind == CLOCK:
        entry.amount, entry.roll = entry.roll, 0
    elif entry.kind == COUNTERS and entry.what == "Removed":
        entry.kind = REMOVAL
    elif entry.kind == SCENE and entry.who.id in entry.order:
        entry.acted = list(entry.order).index(entry.who.id) + 1
