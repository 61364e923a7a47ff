"""A dice system on the command line and in character files."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace, _ActionsContainer
from collections.abc import Callable

from pocketdice.rules.system import Counter, System
from pocketdice_host.errors import UserError
from pocketdice_host.systems.common import NONE, given, typed, whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pocketdice.rules.sheet import Sheet
    from pocketdice.rules.system import Setup, Throws

SHARED_OPTIONS = "--help", "--json", "--faces", "--character", "--target", "--answer"


def left_option(counter: Counter) -> str:
    """The option that says how much of a counter the target has left."""
    return "--target-" + counter.label.lower().replace(" ", "-")


class Front:
    """Each input of the rules is an option. The first can also be given alone."""

    # This class serves any system as it stands. To give one a notation or options of its own,
    # put an instance of a subclass in systems/<KEY>.py as FRONT. Its docstring is the --help.
    # It can be given a subclass of the system, to throw dice that the device cannot.

    POOL: tuple[str, str] = "N", "the first of the options below"
    """What --help calls the words before the options, and says of them."""
    EXAMPLES: tuple[str, ...] = ("--json",)
    """The arguments of a few rolls, commonest first."""

    NAMED: dict[str, dict[str, int]] = {}
    """For an input or stat, the words that a character file may use for its values."""
    FILE_KEYS: dict[str, str] = {}
    """What a character file calls a favourite's input, where the rules' name is too terse."""
    FLAGS: tuple[str, ...] = ()
    """The inputs that a favourite gives as true or false, though they go higher than 1."""
    OPPONENT = ""
    """The input of a favourite that a file sets to "target" to have it opposed."""
    OVERRIDES: dict[str, str] = {}
    """The options that, beside --character, stand in for one of the file's stats or counters."""
    SHORTHAND: "dict[str, tuple[str, Setup]]" = {}
    """Rolls that anyone can make, on their sheet or not: the choice, and the inputs it needs."""

    def __init__(self, system: System) -> None:
        self.system = system

    # From the command line to a set-up

    def number(self, name: str) -> Callable[[str], int]:
        """An argparse type for an input: a number in its range, or one of its names."""
        one = self.system.inputs[name]
        return whole(one.low, one.high, self.NAMED.get(name))

    def difficulty(self, text: str) -> int | str:
        """An argparse type for --vs, which also takes NONE to clear a favourite's."""
        return NONE if typed(text, "a value") == NONE else self.number("vs")(text)

    def adder(self, group: _ActionsContainer) -> Callable[..., None]:
        """A function that adds an option, which takes the values of the input that it `sets`."""

        def add(option: str, help: str, sets: str = "", **more: "Any") -> None:
            name = sets or option[2:]
            more.setdefault("metavar", "NAME" if name in self.NAMED else "N")
            group.add_argument(option, type=self.number(name), help=help, **more)

        return add

    def configure(self, parser: ArgumentParser) -> None:
        """An input whose option is taken, such as `target`, gets --input-target."""
        taken = [*SHARED_OPTIONS, *map(left_option, self.system.COUNTERS)]
        for one in self.system.INPUTS:
            option = "--" + one.name.replace("_", "-")
            if option in taken:
                option = "--input" + option[1:]
            help = f"{one.low} to {one.high}; default {NONE if one.usual is None else one.usual}"
            self.adder(parser)(option, help, one.name, dest="input_" + one.name)

    def face_options(self) -> dict[tuple[str, ...], tuple[int, ...]]:
        """The spellings of each option that takes dice already thrown, and the groups it fills."""
        return {("--faces",): tuple(range(self.system.GROUPS))}

    def pool(self, words: str) -> "Setup":
        """The inputs that the words before the options set."""
        name = self.system.INPUTS[0].name
        try:
            return {name: self.number(name)(words)} if words else {}
        except ArgumentTypeError as error:
            raise UserError(f"{name}: {error}") from None

    def added(self, words: str, setup: "Setup") -> "Setup":
        """The inputs that words such as +2 change, when they follow a character's roll."""
        raise UserError(f"cannot add {words!r} to the roll; use an option")

    def options(self, args: Namespace, setup: "Setup", choice: str) -> "Setup":
        """The inputs that the options change. A character's `setup` comes from their `choice`."""
        return given(**{name: getattr(args, "input_" + name) for name in self.system.inputs})

    def finish(self, args: Namespace, setup: "Setup") -> None:
        """Complete the set-up, and refuse options that would do nothing in it."""

    def unprinted(self, name: str, value: object) -> object:
        """The value of a file's key, without what the game's books print around the number."""
        return value

    def passives(self, sheet: "Sheet") -> dict[str, int]:
        """What others must beat where this character does not roll."""
        return {}

    # From a set-up to words

    def heading(self, setup: "Setup") -> list[str]:
        """What is rolled against what, then a line for anything that the rules changed."""
        needed = self.system.difficulty(setup)
        return [self.system.notation(setup) + ("" if needed is None else f" against {needed}")]

    def costs(self, setup: "Setup", asked: "Setup") -> list[str]:
        """Lines about what is spent on the roll, out of all that was `asked` for."""
        return []

    def details(self, setup: "Setup", throws: "Throws") -> list[str]:
        """Lines that show every die, and what the roll cost or earned."""
        return ["Dice: " + " / ".join(" ".join(map(str, faces)) for faces in throws if faces)]
