"""The roll that a `roll` or `odds` command asks for."""

import re

from pocketdice.game.sheet import conflict_of
from pocketdice.rules import SYSTEMS, plain
from pocketdice_host.errors import UserError
from pocketdice_host.systems import front_of
from pocketdice_host.systems.common import NONE, checked, whole
from pocketdice_host.systems.front import left_option

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace
    from collections.abc import Iterator

    from pocketdice.game.seat import Seat
    from pocketdice_host.systems.front import Front

FILES = "--character", "--target"


def _add_files(command: "ArgumentParser", front: "Front") -> None:
    add = command.add_argument_group("character files").add_argument
    add(
        "--character",
        metavar="FILE",
        help=f"roll from this sheet: {front.POOL[0]} is then an ability, specialty or favourite",
    )
    add("--target", metavar="FILE", help="take what to beat from this sheet")
    add("--answer", metavar="WHAT", help="the roll that the target opposes with")
    for counter in front.system.COUNTERS:
        if counter.left:
            add(
                left_option(counter),
                dest="left_" + counter.key,
                type=whole(1, 999),
                metavar="N",
                help=f"the {counter.label} that the target has left",
            )


def add_systems(parser: "ArgumentParser", verb: str) -> "Iterator[tuple[ArgumentParser, Front]]":
    """Give `roll` or `odds` a subcommand for each system. Its Front becomes `args.front`."""
    commands = parser.add_subparsers(title="systems", metavar="SYSTEM", required=True)
    every = []
    for system in SYSTEMS:
        front = front_of(system)
        examples = [
            f"  pocketdice {verb} {system.KEY} {example}"
            for example in front.EXAMPLES
            if verb == "roll" or "faces" not in example
        ]
        every += examples[:2]
        command = commands.add_parser(
            system.KEY,
            help=system.TITLE,
            description=(front.__doc__ or "").replace("\n    ", "\n"),
            epilog="\n".join(["examples:", *examples]),
        )
        command.add_argument("words", nargs="*", metavar=front.POOL[0], help=front.POOL[1])
        front.configure(command)
        if system.COUNTERS:
            _add_files(command, front)
        command.add_argument("--json", action="store_true", help="print one JSON object")
        command.set_defaults(front=front, character=None, target=None, answer=None)
        yield command, front
    more = f"""
Plain dice and character files need no SYSTEM:
`pocketdice {verb} 1d8+2d6+3`
`pocketdice {verb} --character rowan.toml Longsword --target bandit.toml`

`pocketdice {verb} SYSTEM --help` lists a system's options."""
    parser.epilog = "\n".join(["examples:", *every, more])


def with_system(words: list[str]) -> list[str]:
    """The arguments of `roll` or `odds`, starting with a system even where none was typed."""
    if not words or words[0] in ("-h", "--help", *(system.KEY for system in SYSTEMS)):
        return words
    parts = [
        part for word in words for part in (word.split("=", 1) if word[:2] == "--" else [word])
    ]
    for option in FILES:
        if option in parts:
            from pocketdice_host.characters.reading import read

            if parts[-1] == option:
                raise UserError(f"{option} needs a character file")
            return [read(parts[parts.index(option) + 1]).system.KEY, *words]
    misspelt = re.fullmatch("(?!coin)[a-z]+", words[0].lower())
    return words if misspelt else [plain.SYSTEM.KEY, *words]


class Request:
    """The set-up, who is in it, and the harm that it can do."""

    def __init__(self, args: "Namespace") -> None:
        if args.answer and not args.target:
            raise UserError("--answer needs --target")
        front: Front = args.front
        self.front = front
        self.seat: Seat | None = None
        if unrated := getattr(args, "vs", None) == NONE:
            args.vs = None
        if args.character or args.target:
            from pocketdice_host.characters.seating import seat_for

            self.seat, self.asked = seat_for(args)
            self.setup = self.seat.setup.copy()
        else:
            self.setup = front.system.usual | front.pool(" ".join(args.words))
            self.asked = checked(front.system, front.options(args, self.setup, ""))
            self.setup |= self.asked
        if unrated:
            self.setup["vs"] = None
        front.settle(self.setup)
        front.finish(args, self.setup)
        self._aim(args)

    def _aim(self, args: "Namespace") -> None:
        """Find the target's `counter` that a hit adds to, and what is `left` of it, if known."""
        self.counter = self.left = None
        counters, opponent = self.front.system.COUNTERS, self.seat and self.seat.opponent
        if not counters:
            return
        self.conflict = conflict_of(self.front.system)
        harmed = self.conflict.harms(self.setup)
        for place, counter in enumerate(counters):
            typed = getattr(args, "left_" + counter.key, None)
            if place == harmed:
                self.counter = counter
                self.left = typed or (opponent.left(place) if opponent else None)
            elif typed:
                raise UserError(f"this kind of roll cannot lower the target's {counter.label}")

    @property
    def victim(self) -> str:
        return self.seat.opponent.name if self.seat and self.seat.opponent else "the target"

    def people(self) -> dict[str, str]:
        """For JSON: who rolls what, at whom."""
        seat = self.seat
        people = {}
        if seat and seat.character:
            people |= {"character": seat.character.name, "what": seat.what}
        if seat and seat.opponent:
            people["target"] = seat.opponent.name
        if seat and seat.answer:
            people["answer"] = seat.answer
        return people

    def heading(self) -> list[str]:
        words = {"character": "{} rolls", "what": "{}", "target": "against {}", "answer": "({})"}
        line = " ".join(words[key].format(name) for key, name in self.people().items())
        lines = [line, *self.front.heading(self.setup), *self.front.costs(self.setup, self.asked)]
        return list(filter(None, lines))
