"""Keys, numbers and names as people type them in a character file."""

import re
import string
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from pocketdice.game.sheet import LONGEST_NAME
from pocketdice.ui.drawing.canvas import missing
from pocketdice_host import userfile
from pocketdice_host.errors import UserError
from pocketdice_host.systems.common import DASHES
from pocketdice_host.userfile import fold

# Strings, comments and dates are matched only to be passed over.
TOKEN = re.compile(
    userfile.FREE_TEXT + r"|\d+[-:]\d[\w:.+-]*|\xa0"
    r"|(?P<words>[\w\xa1-\uffff][\w\xa0-\uffff \t':()/&-]*)(?P<then>[.=\]])?"
)
PLAIN = DASHES | str.maketrans("‘’“”", "''\"\"")
SPELLINGS = {
    "armour": "armor",
    "defence": "defense",
    "favorite": "favourite",
    "specialit": "specialt",
}
YES_NO = {"yes": 1, "true": 1, "no": 0, "false": 0}


def _strict(token: re.Match[str]) -> str:
    words = (token["words"] or "").strip()
    if words.lower() in ("true", "false") and token["then"] in (None, "]"):
        return token[0].lower().replace("\xa0", " ")
    if token["then"] and not re.fullmatch("[A-Za-z0-9_-]+", words):
        return token[0].replace(words, f'"{words}"', 1).replace("\xa0", " ")
    return token[0].replace("\xa0", " ") if words or token[0] == "\xa0" else token[0]


def strict(text: str) -> str:
    """TOML, from a file in which keys such as Long Blades need no quotes, and True will do."""
    return TOKEN.sub(_strict, text)


def parse(text: str, where: str) -> dict[str, Any]:
    return userfile.parse_toml(strict(text), where)


def spelt(key: str, known: Iterable[str]) -> str | None:
    usual = re.sub("|".join(SPELLINGS), lambda word: SPELLINGS[word[0]], fold(key))
    names = {fold(name): name for name in known}
    return names.get(fold(key)) or names.get(usual)


def match(key: str, known: Collection[str], where: str) -> str:
    """userfile.match(), with both sides of the Atlantic."""
    return spelt(key, known) or userfile.match(key, known, where)


def _is_note(key: str, value: object) -> bool:
    """A specialty may be called Notes, and then the value is its rank."""
    return fold(key) == "notes" and isinstance(value, str) and not re.fullmatch(r"\d\w?", value)


def table(value: object, where: str) -> dict[str, Any]:
    """A table without its notes. A line added at the end of a file can put them in any table."""
    if not isinstance(value, dict):
        raise UserError(f"{where} must be a [table] of key = value lines")
    return {key: item for key, item in value.items() if not _is_note(key, item)}


def put(into: dict[str, Any], key: str, value: object, where: str) -> None:
    if fold(key) in map(fold, into):
        raise UserError(f"{where}: {key} is given twice")
    into[key] = value


def keyed(
    value: object, names: Mapping[str, str], where: str, misplaced: Mapping[str, str]
) -> dict[str, Any]:
    """A table under its proper keys. `names` gives the proper key for each accepted one.

    `misplaced` says what is wrong with keys that mean something elsewhere.
    """
    result: dict[str, Any] = {}
    for key, item in table(value, where).items():
        if not spelt(key, names) and (stray := spelt(key, misplaced)):
            raise UserError(f"{where}: {stray} {misplaced[stray]}")
        put(result, names[match(key, names, where)], item, where)
    return result


def whole(
    value: object, lowest: int, highest: int, where: str, names: Mapping[str, int] | None = None
) -> int:
    number = value
    names = YES_NO if (lowest, highest) == (0, 1) else names
    if isinstance(value, str):
        if re.fullmatch(r"[+-]?[0-9]{1,9}", digits := value.translate(PLAIN).strip()):
            number = int(digits)
        elif names:
            number = names[match(value, names, where)]
    elif isinstance(value, bool) and names is YES_NO or type(value) is float and value % 1 == 0:
        number = int(value)
    if type(number) is not int or not lowest <= number <= highest:
        wanted = (
            "true or false" if names is YES_NO else f"a whole number from {lowest} to {highest}"
        )
        raise UserError(f"{where} must be {wanted}, not {value!r:.60}")
    return number


def text(value: object, where: str) -> str:
    if not isinstance(value, str):
        raise UserError(f'{where} must be text in "quotes", not {value!r:.60}')
    return " ".join(unicodedata.normalize("NFC", value).translate(PLAIN).split())


def identity(name: str) -> str:
    """What two names of one character have in common. Zoë and Zoe are two."""
    return text(name, "").casefold()


def name(value: object, where: str) -> str:
    """A name that the device can hold and show."""
    tidy = text(value, where)
    if not 0 < len(tidy) <= LONGEST_NAME:
        raise UserError(f"{where}: {tidy!r} has {len(tidy)} characters; use 1 to {LONGEST_NAME}")
    if letter := missing(tidy)[:1]:
        raise UserError(
            f"{where}: the device's font has no {letter!r} (U+{ord(letter):04X}) "
            f"to show {tidy!r}; it has Latin, Greek and Cyrillic, so use a Latin spelling"
        )
    return tidy


def title(key: str) -> str:
    """The name that a key stands for: long_blades and LONG BLADES are Long Blades."""
    words = text(key, "").replace("_", " ").strip('" ')
    return string.capwords(words) if words.islower() or words.isupper() else words


def choice(value: object, choices: list[str], where: str) -> str:
    """One of `choices`. A specialty needs its ability only if two share its name."""
    typed = text(value, where)
    if typed in choices:
        return typed
    meanings = {full: [full] for full in choices}
    for full in choices:
        short = full.partition(": ")[2]
        if short and short not in choices:
            meanings.setdefault(short, []).append(full)
    if fold(typed) not in map(fold, meanings):
        typed = re.sub(r" ?[(/.] ?(?=.)", ": ", typed.removesuffix(")"), count=1)
    first, *others = meanings[match(typed, meanings, where)]
    if others:
        raise UserError(f"{where}: {typed!r} could be '{first}' or '{others[0]}'; write it out")
    return first
