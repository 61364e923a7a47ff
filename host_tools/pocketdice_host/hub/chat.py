"""Events as lines of Discord's Markdown."""

import re
from collections.abc import Iterable, Iterator

from pocketdice.entry import FIX, ROLL, UNDO
from pocketdice_host.hub.gm_screen import Die, GmScreen, Result, Seen
from pocketdice_host.log.event import EFFECTS, Event
from pocketdice_host.log.story import Story
from pocketdice_host.output import clean


def text(words: str) -> str:
    """A user's words, with a backslash before every sign that could format, link or mention."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", clean(words).strip())


def _faces(dice: Iterable[Die]) -> str:
    return " ".join(str(die.face) if die.kept else f"~~{die.face}~~" for die in dice)


def _outcome(result: Result) -> str:
    dice = ""
    if result.notation:
        dice = f"{result.notation} [{_faces(result.dice)}]"
        dice += "" if result.total is None else f" = **{result.total}**"
        dice += "" if result.difficulty is None else f" vs {result.difficulty}"
        dice += f" vs [{_faces(result.opposing)}]" if result.opposing else ""
    verdict = ", ".join(filter(None, (result.word and f"**{result.word}**", result.detail)))
    return " · ".join(filter(None, (dice, verdict)))


def _roll(seen: Seen) -> str:
    assert seen.result
    heading = f"**{text(seen.who.name)}**" if seen.who.name else "Quick roll"
    heading += f", {text(seen.what)}" if seen.what else ""
    heading += f" against **{text(seen.other.name)}**" if seen.other.name else ""
    heading += ", initiative" if seen.initiative else ""
    return f"{heading}: {_outcome(seen.result) or 'a secret roll'}"


def _effect(seen: Seen) -> str:
    source = f" from {text(seen.other.name)}" if seen.other.name else ""
    return f"**{text(seen.who.name)}** {seen.effect}{source}"


def lines(story: Story, event: Event, screen: GmScreen) -> Iterator[str]:
    """What to post for a roll, a fix, a blow or the like, and for an undo of any of those."""
    entry = event.entry
    if entry.kind == ROLL:
        yield f"`#{entry.number}` {_roll(screen.see(event))}"
    elif entry.kind == FIX:
        yield f"*Roll {entry.roll} fixed.* {_roll(screen.see(event))}"
    elif entry.kind in EFFECTS:
        yield _effect(screen.see(event))
    for undone in story.taken_back(event) if entry.kind == UNDO else ():
        if undone.entry.kind == ROLL:
            name = entry.who.name and f" **{text(entry.who.name)}**"
            yield f"*Roll {undone.entry.number} undone.*{name}"
        elif undone.entry.kind == FIX and (roll := story.roll(event.log, undone.entry.roll)):
            yield f"*Fix of roll {roll.entry.number} undone.* {_roll(screen.see(roll.final))}"
        elif undone.entry.kind in EFFECTS:
            yield f"*Undone:* ~~{_effect(screen.see(undone))}~~"
