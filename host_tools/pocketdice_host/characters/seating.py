"""The roll that `--character` and `--target` ask for, set up by the device's own Seat."""

import re
from argparse import Namespace
from typing import TYPE_CHECKING

from pocketdice.game.character import Character as InPlay
from pocketdice.game.seat import Seat
from pocketdice.rules.system import ONE_ROLL
from pocketdice_host.characters import values
from pocketdice_host.characters.character import Character
from pocketdice_host.characters.reading import read
from pocketdice_host.errors import UserError
from pocketdice_host.systems.common import checked
from pocketdice_host.systems.front import Front
from pocketdice_host.userfile import fold

if TYPE_CHECKING:
    from pocketdice.rules.system import Setup


def _read(path: str, front: Front) -> Character:
    character = read(path)
    if character.system is not front.system:
        raise UserError(
            f"{path}: {character.name} plays {character.system.TITLE}, not {front.system.TITLE}"
        )
    return character


def _roller(args: Namespace, front: Front) -> InPlay:
    """The file's character, with whatever the options say in place of the file."""
    character = _read(args.character, front)
    counters = character.in_play().counters
    labels = [counter.label for counter in front.system.COUNTERS]
    for option, key in front.OVERRIDES.items():
        if type(value := getattr(args, option)) is int:
            if key in labels:
                counters[labels.index(key)] = value
            else:
                character.sheet["stats"][key] = value
    return Character(character.sheet, counters).in_play()


def _set(seat: Seat, inputs: "Setup") -> None:
    """Those that shape the roll go first, since the rest are changes to what they make of it."""
    checked(seat.system, inputs)
    for name in sorted(inputs, key=lambda name: not seat.system.inputs[name].shapes):
        seat.set(name, inputs[name])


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
    _set(seat, inputs)
    return rest


def _check_paid(seat: Seat, asked: "Setup", where: str) -> None:
    if who := seat.character:
        paid = seat.setup | asked
        who.rules.afford(who.sheet, who.counters, paid)
        for name, value in asked.items():
            if seat.system.inputs[name].lasts == ONE_ROLL and paid[name] != value:
                raise UserError(f"{where}: {who.name} cannot pay for --{name}")


def seat_for(args: Namespace) -> "tuple[Seat, Setup]":
    """The seat, and the inputs that the options asked of it."""
    front: Front = args.front
    words = " ".join(args.words).strip()
    seat = Seat(front.system, _roller(args, front) if args.character else None)
    if not args.character:
        _set(seat, front.pool(words))
    elif rest := _choose(seat, words, front, args.character):
        _set(seat, front.added(rest, seat.setup))
    if args.target:
        seat.aim(_read(args.target, front).in_play())
    asked = front.options(args, seat.setup, seat.choice)
    _set(seat, asked)
    if args.target and not seat.opponent:
        raise UserError("this kind of roll takes no --target; choose another with --action")
    if seat.opponent and args.answer:
        if not seat.answer:
            raise UserError("the rules leave the target no choice of --answer to this kind of roll")
        seat.answer_with(values.choice(args.answer, seat.opponent.answers(seat.setup), args.target))
        _set(seat, asked)  # a new answer ends any change to the target's numbers
    _check_paid(seat, asked, args.character)
    return seat, asked
