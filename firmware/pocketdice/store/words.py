"""Names of abilities and specialties, which a record holds as short codes."""

# Stored by position: append only.
_WORDS = (
    b"|Agility|Animal Handling|Athletics|Awareness|Cunning|Deception|Endurance|Fighting|Healing"
    b"|Knowledge|Language|Marksmanship|Persuasion|Status|Stealth|Survival|Thievery|Warfare|Will"
    b"|Might|Vitality|Wits|Presence|Defense|Perception|Magic|Mystic Aura|Attack|Spell|Check"
    b"|Acrobatics|Balance|Dodge|Quickness|Charm|Ride|Train|Climb|Jump|Run|Strength|Swim|Throw"
    b"|Empathy|Notice|Decipher|Logic|Memory|Act|Bluff|Cheat|Disguise|Resilience|Stamina|Axes"
    b"|Bludgeons|Brawling|Fencing|Long Blades|Pole-Arms|Shields|Short Blades|Spears|Diagnose"
    b"|Treat Ailment|Treat Injury|Education|Research|Streetwise|Bows|Crossbows|Thrown|Bargain"
    b"|Convince|Incite|Intimidate|Seduce|Taunt|Breeding|Reputation|Stewardship|Tournaments"
    b"|Blend In|Sneak|Forage|Hunt|Track|Pick Lock|Sleight of Hand|Steal|Command|Strategy|Tactics"
    b"|Coordinate|Courage|Dedication|"
)
_SIZES = bytes(map(len, _WORDS.split(b"|")))  # a list of the words would take 4 kB more


def _code(word: bytes) -> int:
    at = _WORDS.find(b"|" + word + b"|") if word and b"|" not in word else -1
    return _WORDS.count(b"|", 0, at + 1)


def _word(code: int) -> bytes:
    start = sum(_SIZES[:code]) + code
    return _WORDS[start : start + _SIZES[code]]


def shorten(what: bytes) -> "tuple[int, int, bytes]":
    """Up to two known words from the front of `what`, and the rest."""
    word, colon, rest = what.partition(b": ")
    first = _code(word)
    if not first or (colon and not rest):
        return 0, 0, what
    second = _code(rest)
    return first, second, b"" if second else rest


def lengthen(first: int, second: int, rest: bytes) -> bytes:
    """What shorten() was given."""
    if not first:
        return rest
    rest = rest or _word(second)
    return _word(first) + b": " + rest if rest else _word(first)
