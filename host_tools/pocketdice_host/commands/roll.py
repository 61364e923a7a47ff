"""`pocketdice roll`: throw dice with the device's own rules and sampler, or score real ones."""

import argparse
import re
from collections.abc import Sequence

from pocketdice.rng.generator import Generator
from pocketdice_host.errors import UserError
from pocketdice_host.output import counted, print_json, styled
from pocketdice_host.sim.noise import SystemNoise
from pocketdice_host.systems.common import typed
from pocketdice_host.systems.front import Front
from pocketdice_host.systems.request import Request, add_systems

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketdice.rules.system import Die, Setup, Throws


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Roll dice, or score dice already thrown with --faces."
    for command, front in add_systems(parser, "roll"):
        for spellings, groups in front.face_options().items():
            whose = "the opponent's" if groups[0] else "your"
            command.add_argument(
                *spellings, dest=spellings[0], metavar="N,N", help=f"{whose} dice, already thrown"
            )


def parse_faces(text: str, option: str) -> list[int]:
    words = typed(text, option).replace(",", " ").split()
    for word in words:
        if not re.fullmatch("[+-]?[0-9]+", word):
            raise UserError(f"{option}: {word!r} is not a face; write them like 6,5,2")
    return [100 if word == "00" else int(word) for word in words]  # as percentile dice show it


def check_count(faces: list[int], dice: int, option: str) -> None:
    if len(faces) != dice:
        given, thrown = counted(len(faces), "face"), counted(dice, "die", "dice")
        raise UserError(f"{option} has {given}, but this roll throws {thrown}")


def check_faces(faces: list[int], dice: "Sequence[Die]", option: str) -> None:
    check_count(faces, len(dice), option)
    for place, (face, die) in enumerate(zip(faces, dice, strict=True), 1):
        if face not in die:
            raise UserError(f"{option}: die {place} shows {min(die)} to {max(die)}, not {face}")


def throw(front: Front, setup: "Setup", args: argparse.Namespace) -> "Throws":
    """Each group's faces: those that were typed in, and fresh ones for the rest.

    Typed faces may stop short of the opponent's dice, but never of the roller's own.
    """
    rng = Generator(SystemNoise())
    rng.start_roll()
    throws: Throws = []
    own = None
    for (option, *_), groups in front.face_options().items():
        text = getattr(args, option)
        faces = [] if text is None else parse_faces(text, option)
        dice: list[Die] = []
        for group in groups:
            more = front.system.dice(setup, throws, group)
            if text is None or (group != groups[0] and len(faces) == len(dice)):
                throws.append(rng.draw(more))
            else:
                throws.append(faces[len(dice) :][: len(more)])
                dice += more
        if text is not None:
            check_faces(faces, dice, option)
            own = faces if option == "--faces" else own
    if own is not None:
        thrown = front.system.describe(setup, throws)["faces"]
        check_count(own, max(len(own), len(thrown)), "--faces")
    return throws


def run(args: argparse.Namespace) -> None:
    request = Request(args)
    front, setup = request.front, request.setup
    throws = throw(front, setup, args)
    outcome = front.system.describe(setup, throws)
    if args.json:
        print_json({"system": front.system.KEY, **request.people(), **outcome})
        return
    word, detail = front.system.verdict(setup, outcome)
    colour = {True: "green", False: "red", None: "bold"}[outcome["success"]]
    result = [styled(f"Total: {outcome['total']}", "bold"), word and styled(word, colour), detail]
    print(*request.heading(), *front.details(setup, throws), sep="\n")
    print(*filter(None, result), sep="  ")
    counter, left, before = request.counter, request.left, request.shown or 0
    if counter and left and (taken := min(left, outcome.get(counter.key, 0))):
        change = f"{counter.label} {before} to {before - taken if counter.left else before + taken}"
        defeated = ", defeated" if taken == left else ""
        print(f"If {request.victim} absorbs nothing: {change}{defeated}")
