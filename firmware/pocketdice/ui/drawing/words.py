"""Making words fit: fewer of them, whole, and of a name the part that tells it from others."""

from ... import const
from .canvas import BLANK, MORE, bold, small, text

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence

    Labelled = Sequence[tuple[str, object]]
    Company = Callable[[], Iterable[str]]  # gives the other names that are present


def percent(ways: int, every: int) -> str:
    """Rounded, but never to a certainty."""
    rounded = (200 * ways + every) // (2 * every)
    if 0 < ways < every and not 0 < rounded < 100:
        return ">99%" if rounded else "<1%"
    return "%d%%" % rounded


def _parts(name: str) -> "tuple[list[str], str]":
    """A name's words, without the ability before a specialty, and the number of a copy."""
    words = name.split(": ")[-1].split()
    number = " " + words.pop() if len(words) > 1 and words[-1].isdigit() else ""
    return words, number


def _runs(words: "list[str]") -> "Iterator[list[str]]":
    """The parts of a name, the longest first, without a word such as "of" at either end.

    What matters most comes before such a word, and otherwise last.
    """
    small_words = [word for word in words[1:-1] if word.islower()]
    for count in range(len(words), 0, -1):
        starts = range(len(words) - count + 1)
        for start in starts if small_words else reversed(starts):
            some = words[start : start + count]
            if some[0] not in small_words and some[-1] not in small_words:
                yield some


def brief(name: str, room: int, company: "Company" = list) -> str:
    """A name for so many columns, as in Rowan, or Castle 1 beside a Caravan Guard."""
    if len(text(name)) <= room + 1:  # the last column of a text is blank
        return name
    words, number = _parts(name)
    starts, whole = [word[:2] for word in words], " ".join(words)
    alike = (other for other in company() if any(start in other for start in starts))
    others = [" %s " % " ".join(_parts(other)[0]) for other in alike]
    others = [other for other in others if other[1:-1] != whole]
    alone = ""  # if no whole word fits, the one to cut
    for some in _runs(words):
        short = " ".join(some)
        if some == words or not any(" %s " % short in other for other in others):
            if len(text(short + number)) <= room + 1:
                return short + number
            if len(some) == 1 and not alone:
                alone = short
    return _cut(alone or whole, room + 1 - len(text(number)), others) + number


def _cut(word: str, room: int, others: "list[str]") -> str:
    """The start of a word, or if another name has that too, as much later a part as it takes."""
    first = ""
    for start in range(len(word)):
        lead, end = MORE if start else "", len(word)
        short = lead + word[start:]
        while end > start + 1 and len(text(short)) > room:
            end -= 1
            short = lead + word[start:end] + MORE
        first = first or short
        if not any(word[start:end] in other for other in others):
            return short
    return first


def fit(name: str, room: int, company: "Company" = list) -> bytes:
    """The same, drawn."""
    columns = text(name)
    return columns if len(columns) <= room else text(brief(name, room, company))[:room]


def heading(name: str, room: int = 128, company: "Company" = list) -> bytes:
    """Bold, unless only plain text fits."""
    columns = bold(name)
    return columns if len(columns) <= room else fit(name, room, company)


def both(first: str, between: str, second: str, room: int, company: "Company" = list) -> bytes:
    """Two names. Each is sure of half the room, unless another split spares both from a cut."""
    left, joint, right = text(first), text(between), text(second)
    room -= len(joint)
    if len(left) + len(right) <= room:
        return left + joint + right
    splits = []
    for share in max(room // 2, room - len(right)), room // 3, 2 * room // 3:
        other = brief(second, room - len(fit(first, share, company)), company)
        one = brief(first, room - len(text(other)), company)
        splits.append(text(one) + joint + text(other))
        if MORE not in one + other:
            return splits[-1][: room + len(joint)]
    return splits[0][: room + len(joint)]


def labelled(values: "Labelled", room: int) -> bytes:
    """Values after their labels, as in WOUNDS 1. A sign stands for those that do not fit."""
    parts = [small(label) + BLANK[: min(2, len(label))] + text(str(n)) for label, n in values]
    for gap in 5, 2:
        columns = BLANK[:gap].join(parts)
        if len(columns) <= room + 1:  # the last column of a text is blank
            return columns[:room]
    columns, more = b"", text(MORE)
    for part in parts:
        if len(columns) + len(part) + 4 + len(more) > room:
            break
        columns += part + BLANK[:4]
    return columns + more if columns else b""


def beside(texts: "Sequence[bytes]", counters: "Labelled") -> "tuple[bytes, bytes]":
    """A row's two ends: the first of `texts` that leaves the counters room, or else the last."""
    whole = labelled(counters, 128)
    for left in texts:
        if len(left) + len(whole) <= 125:
            return left, whole
    return texts[-1], labelled(counters, 125 - len(texts[-1]))
