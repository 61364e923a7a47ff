"""A value that the pad changes. The same fields make up strips and menus."""

from ... import const
from ...rules.system import YES_NO

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from ...game.seat import Seat

    Values = dict[Any, Any]


def signed(value: int) -> str:
    return "%+d" % value if value else "0"


class Field:
    """`values[key]`, from `low` to `high`. Any attribute below can be given as an option."""

    about: "str | Callable[[Values], str]" = ""  # one line on what it means now
    stuck: "str | Callable[[Values], str]" = ""  # why it will go no higher
    when: "Callable[[Values, Seat], object] | None" = None  # whether it applies
    names: "Sequence[str]" = ()  # for a choice, which wraps round: its names from `low` up
    show: "Callable[[Any], str]" = str  # how the value is written
    get: "Callable[[Values], Any] | None" = None  # the value, where it is not values[key]
    put: "Callable[[int], Values] | None" = None  # and the changes that give it a value
    start: "tuple[int | None, int] | None" = None  # if it may be None: where down and up go then
    by = 1  # steps land on multiples of this
    step: "Callable[[Values, int], int] | None" = None  # the next value, in place of the usual one
    turn: "Callable[[int], None] | None" = None  # for a value that only its screen can change
    tries: "Callable[[Values], list[tuple[str, int]]] | None" = None  # values to give the odds of
    best = False  # only the best of those is shown
    in_force = False  # the pool does not show it, so it is listed with the roll's facts
    width: "int | None" = None  # columns in a strip, if not its label's; 0 is above the strip
    joined = False  # it shares a page with the field before

    def __init__(
        self, label: str, key: "Any", low: int = 0, high: int = 0, **options: "Any"
    ) -> None:
        self.label = label
        self.key = key
        self.low = low
        self.high = high
        for name, value in options.items():
            assert hasattr(Field, name), name
            setattr(self, name, value)

    def value(self, values: "Values") -> "Any":
        return self.get(values) if self.get else values[self.key]

    def changes(self, value: "Any") -> "Values":
        return self.put(value) if self.put else {self.key: value}

    def text(self, values: "Values") -> str:
        value: int | None = self.value(values)
        if value is None:
            return "None"
        return self.names[value - self.low] if self.names else self.show(value)

    def steps(self, values: "Values", way: int, held: bool = False) -> "list[int | None]":
        """The values that a press may lead to, the nearest first. One `held` stops at an end."""
        value, low, high, by = self.value(values), self.low, self.high, self.by
        if self.step:
            ahead = [self.step(values, way)]
        elif value is None:
            ahead = (
                [self.start[1 if way > 0 else 0]] if self.start and (way > 0 or not held) else []
            )
        elif self.names:
            ahead = [value + way * count for count in range(1, high - low + 1)]
            ahead = [
                low + (n - low) % (high - low + 1) for n in ahead if low <= n <= high or not held
            ]
        elif way > 0:
            ahead = [max(value, min(high, (value // by + 1) * by))]
        elif value > low:
            ahead = [max(low, (value - 1) // by * by)]
        else:
            ahead = [None] if self.start else []
        return [other for other in ahead if other != value]


def switch(label: str, key: "Any", **options: "Any") -> Field:
    return Field(label, key, 0, 1, names=YES_NO, **options)


def round_from(choices: "Sequence[Any]", present: object, way: int) -> "list[Any]":
    """The choices in the order that stepping meets them, ending with the `present` one."""
    at = choices.index(present) if present in choices else 0
    return [choices[(at + way * count) % len(choices)] for count in range(1, len(choices) + 1)]
