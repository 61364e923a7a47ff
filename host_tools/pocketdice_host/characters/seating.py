"""The roll that `--character` and `--target` ask for, set up by the device's own Seat."""

import re
from argparse import Namespace

from pocketdice.game.character import Character as InPlay
from pocketdice.game.seat import Seat
from pocketdice.rules import pool
from pocketdice_host.characters import values
from pocketdice_host.characters.character import Character
from pocketdice_host.characters.reading import read
from pocketdice_host.errors import UserError
from pocketdice_host.systems.front import Front
from pocketdice_host.userfile import fold


def _read(path: str, front: Front) -> Character:
    character = read(path)
    if character.system is not front.rules:
        raise UserError(
            f"{path}: {character.name} plays {character.system.TITLE}, not {front.rules.TITLE}"
        )
    return character


def _roller(args: Namespace, front: Front) -> InPlay:
    """The file's character, with whatever the options say in place of the file."""
    character = _read(args.character, front).in_play()
    labels = [track.label for track in front.rules.TRACKS]
    for option, key in front.OVERRIDES.items():
        if type(value := getattr(args, option)) is int:
            if key in labels:
                character.tracks[labels.index(key)] = value
            else:
                character.sheet["stats"][key] = value
    return character


def _choose(seat: Seat, words: str, front: Front, where: str) -> str:
    """Choose the roll that `words` start with. Returns the rest of them, such as +1B."""
    if not words:
        raise UserError(f"say what to roll from {where}, such as {seat.choices[0]!r}")
    on_sheet = {fold(choice.split(": ")[-1]) for choice in seat.choices}
    rest = ""
    terms = re.search(r"([+-] ?)+[0-9].*", words.translate(values.PLAIN))
    if terms and fold(words) not in on_sheet:  # a favourite may be called Sword +1
        words, rest = words[: terms.start()], terms[0]
    shorthand = [name for name in front.SHORTHAND if fold(name) not in on_sheet]
    what = values.choice(words, seat.choices + shorthand, where)
    what, inputs = front.SHORTHAND[what] if what in shorthand else (what, {})
    seat.choose(what)
    seat.adopt(inputs)
    return rest


def seat_for(args: Namespace) -> Seat:
    front: Front = args.front
    words = " ".join(args.words).strip()
    seat = Seat(front.rules, _roller(args, front) if args.character else None)
    if args.character:
        rest = _choose(seat, words, front, args.character)
        setup = front.added(rest, seat.setup) if rest else {}
    else:
        setup = front.pool(words)
    seat.adopt(setup)
    if args.target:
        target = _read(args.target, front).in_play()
        choices = target.rules.choices(target.sheet)
        seat.aim(target, args.answer and values.choice(args.answer, choices, args.target) or "")

    inputs = front.options(args, seat.setup, seat.choice)
    pool.new(front.rules, **inputs)  # checks their ranges
    seat.adopt(inputs)
    for name in front.rules.ONE_OFF:
        if seat.character and inputs.get(name, seat.setup[name]) != seat.setup[name]:
            raise UserError(f"{args.character}: {seat.character.name} cannot pay for --{name}")
    if args.target and not seat.opponent:
        raise UserError("this kind of roll takes no --target; choose another with --action")
    if args.answer and not seat.answer:
        raise UserError("the rules leave the target no choice of --answer to this kind of roll")
    return seat
