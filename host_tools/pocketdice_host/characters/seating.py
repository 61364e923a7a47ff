"""Who and what `--character` and `--target` name."""

import re
from argparse import Namespace

from pocketdice.game.character import Character as InPlay
from pocketdice_host.characters import values
from pocketdice_host.characters.character import Character
from pocketdice_host.characters.reading import read
from pocketdice_host.errors import UserError
from pocketdice_host.systems.front import Front
from pocketdice_host.userfile import fold


def playing(path: str, front: Front) -> Character:
    character = read(path)
    if character.system.KEY != front.system.KEY:
        raise UserError(
            f"{path}: {character.name} plays {character.system.TITLE}, not {front.system.TITLE}"
        )
    return character


def roller(args: Namespace, front: Front) -> InPlay:
    """The file's character, with whatever the options say in place of the file."""
    character = playing(args.character, front)
    counters = character.in_play().counters
    labels = [counter.label for counter in front.system.COUNTERS]
    for option, key in front.OVERRIDES.items():
        if type(value := getattr(args, option)) is int:
            if key in labels:
                counters[labels.index(key)] = value
            else:
                character.sheet["stats"][key] = value
    return Character(character.sheet, counters).in_play()


def chosen(args: Namespace, choices: list[str]) -> tuple[str, dict[str, int], str]:
    """The roll that the words start with, any inputs that it needs, and the rest, such as +1B."""
    words, rest = " ".join(args.words).strip(), ""
    if not words:
        raise UserError(f"say what to roll from {args.character}, such as {choices[0]!r}")
    on_sheet = {fold(choice.split(": ")[-1]) for choice in choices}
    terms = re.search(r"([+-] ?)+[0-9].*", words.translate(values.PLAIN))
    if terms and fold(words) not in on_sheet:  # a favourite may be called Sword +1
        words, rest = words[: terms.start()], terms[0]
    shorthand = [name for name in args.front.SHORTHAND if fold(name) not in on_sheet]
    what = values.choice(words, choices + shorthand, args.character)
    what, inputs = args.front.SHORTHAND[what] if what in shorthand else (what, {})
    return what, inputs, rest
