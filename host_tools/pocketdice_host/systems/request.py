"""The roll that a `roll` or `odds` command asks for."""

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from pocketdice.game.seat import Seat
from pocketdice.game.sheet import conflict_of
from pocketdice.rules import SYSTEMS, plain, pool
from pocketdice.rules.system import ONE_ROLL
from pocketdice_host.errors import UserError
from pocketdice_host.systems import front_of
from pocketdice_host.systems.common import NONE, whole
from pocketdice_host.systems.front import Front, left_option

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketdice.rules.system import Setup

FILES = "--character", "--target"


def _add_files(command: ArgumentParser, front: Front) -> None:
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


def add_systems(parser: ArgumentParser, verb: str) -> Iterator[tuple[ArgumentParser, Front]]:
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
    """The set-up as the device's own Seat makes it, who is in it, and the harm that it can do."""

    def __init__(self, args: Namespace) -> None:
        self.front: Front = args.front
        if unrated := getattr(args, "vs", None) == NONE:
            args.vs = None
        if args.character or args.target:
            self._seat_characters(args)
        else:
            self.seat = Seat(self.front.system)
        if not args.character:
            self._set(self.front.pool(" ".join(args.words).strip()))
        self.asked = self.front.options(args, self.seat.setup, self.seat.choice)
        self._set(self.asked)
        self._meet(args)
        self._check_paid(args.character)
        self.setup = self.seat.setup | ({"vs": None} if unrated else {})
        self.front.finish(args, self.setup)
        self._find_harm(args)

    def _set(self, inputs: "Setup") -> None:
        """Those that shape the roll go first, since the rest are changes to what they make."""
        declared = self.front.system.inputs
        for name in sorted(inputs, key=lambda name: not declared[name].shapes):
            if inputs[name] is not None:
                pool.check(name, inputs[name], declared[name].low, declared[name].high)
            self.seat.set(name, inputs[name])

    def _seat_characters(self, args: Namespace) -> None:
        from pocketdice_host.characters import seating  # only now, which keeps `roll` quick

        self.seat = Seat(self.front.system, args.character and seating.roller(args, self.front))
        if args.character:
            what, inputs, rest = seating.chosen(args, self.seat.choices)
            self.seat.choose(what, inputs)
            if rest:
                self._set(self.front.added(rest, self.seat.setup))
        if args.target:
            self.seat.aim(seating.playing(args.target, self.front).in_play())

    def _meet(self, args: Namespace) -> None:
        seat = self.seat
        if args.target and not seat.opponent:
            raise UserError("this kind of roll takes no --target; choose another with --action")
        if not args.answer:
            return
        if not seat.opponent:
            raise UserError("--answer needs --target")
        if not seat.answer:
            raise UserError("the rules leave the target no choice of --answer to this kind of roll")
        from pocketdice_host.characters.values import choice

        seat.answer_with(choice(args.answer, seat.opponent.answers(seat.setup), args.target))
        self._set(self.asked)  # a new answer ends any change to the target's numbers

    def _check_paid(self, where: str) -> None:
        if who := self.seat.character:
            paid = self.seat.setup | self.asked
            who.rules.afford(who.sheet, who.counters, paid)
            for name, value in self.asked.items():
                if who.system.inputs[name].lasts == ONE_ROLL and paid[name] != value:
                    raise UserError(f"{where}: {who.name} cannot pay for --{name}")

    def _find_harm(self, args: Namespace) -> None:
        """The `counter` that a hit adds to and, if known, how much more of it is `left` to take.

        `shown` is that counter as players say it: Health that is left, or Stress that is taken.
        """
        self.counter = self.left = self.shown = None
        system, opponent = self.front.system, self.seat.opponent
        self.conflict = conflict_of(system)
        self.victim = opponent.name if opponent else "the target"
        for place, counter in enumerate(system.COUNTERS):
            typed = getattr(args, "left_" + counter.key, None)
            if place == self.conflict.harms(self.setup):
                self.counter, self.left, self.shown = counter, typed, typed
                if opponent and not typed:
                    self.left, self.shown = opponent.left(place), opponent.shown(place)
            elif typed:
                raise UserError(f"this kind of roll cannot lower the target's {counter.label}")

    def people(self) -> dict[str, str]:
        """For JSON: who rolls what, at whom."""
        seat = self.seat
        people = {
            "character": seat.character and seat.character.name,
            "what": seat.what,
            "target": seat.opponent and seat.opponent.name,
            "answer": seat.answer,
        }
        return {key: name for key, name in people.items() if name}

    def heading(self) -> list[str]:
        words = {"character": "{} rolls", "what": "{}", "target": "against {}", "answer": "({})"}
        line = " ".join(words[key].format(name) for key, name in self.people().items())
        lines = [line, *self.front.heading(self.setup), *self.front.costs(self.setup, self.asked)]
        return list(filter(None, lines))
