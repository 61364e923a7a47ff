"""What every system does with a pool: set it up, throw it, and keep some of its dice."""

from .. import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from .system import Die, Setup, System, Throws


class RuleError(ValueError):
    """Input that the rules do not allow. The message names the cause."""


def check(name: str, value: object, lowest: int, highest: int) -> None:
    if type(value) is not int or not lowest <= value <= highest:
        raise RuleError(
            "%s must be a whole number from %d to %d, not %r" % (name, lowest, highest, value)
        )


def new(system: "System", **inputs: "int | None") -> "Setup":
    """A complete set-up: the usual values, with `inputs` checked and put over them."""
    for name, value in inputs.items():
        one = system.inputs.get(name)
        if not one:
            raise RuleError("%s has no input called %s" % (system.TITLE, name))
        if value != one.usual:
            check(name, value, one.low, one.high)
    return dict(system.usual, **inputs)


def throw(
    system: "System",
    setup: "Setup",
    draw: "Callable[[list[Die]], list[int]]",
    seen: "Throws | None" = None,
) -> "Throws":
    """Throw the dice that `setup` calls for. As far as any were `seen`, they fall as they did."""
    throws = []
    for group in range(system.GROUPS):
        dice = system.dice(setup, throws, group)
        faces = seen[group][: len(dice)] if seen else []
        throws.append(faces + draw(dice[len(faces) :]) if len(dice) > len(faces) else faces)
    return throws


def thrown(system: "System", setup: "Setup", throws: "Throws") -> "list[list[tuple[Die, int]]]":
    """Each group's faces, with the die that showed each."""
    return [list(zip(system.dice(setup, throws, n), faces)) for n, faces in enumerate(throws)]


def highest(faces: "list[int]", keep: int) -> "list[int]":
    return sorted(faces, reverse=True)[:keep]
