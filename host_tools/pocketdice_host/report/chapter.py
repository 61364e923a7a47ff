"""One game of the write-up: its lines, scene by scene, and how each character came out of it."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from pocketdice.entry import COUNTERS, ROLL, SCENE, Who
from pocketdice_host.hub.gm_screen import GmScreen
from pocketdice_host.log.event import EFFECTS, Character, Event
from pocketdice_host.log.story import Story
from pocketdice_host.output import counted
from pocketdice_host.report import markdown, telling
from pocketdice_host.report.games import Scene


@dataclass
class Tally:
    """One character's game."""

    who: Who  # as the last entry about them has it
    dealt: Counter[str] = field(default_factory=Counter)  # by kind, such as "damage"
    received: Counter[str] = field(default_factory=Counter)
    cost: Counter[str] = field(default_factory=Counter)  # such as {"Wounds": 1}

    def pay(self, event: Event) -> None:
        """Count what a roll or a blow cost. What a roll earned hides as much spending."""
        entry, system = event.final.entry, event.entry.system
        outcome = system.score(entry.setup, entry.throws) if event.entry.kind == ROLL else {}
        pools = [counter for counter in system.COUNTERS if counter.spendable]
        spent = {pool.label: outcome.get(f"{pool.key}_gained", 0) for pool in pools}
        for counter, before, after, _ in event.changes:
            if before is None:
                spent.pop(counter.label, None)
            elif counter.spendable:
                spent[counter.label] += before - after
            elif after > before:
                self.cost[counter.label + (" lost" if counter.left else "")] += after - before
        self.cost.update({f"{label} spent": n for label, n in spent.items() if n > 0})


class Line(NamedTuple):
    system: int
    round: int
    text: str
    change: Event | None  # kept only for a change of counters, which the next one may continue


@dataclass
class Part:
    """A scene, or the play between two."""

    scene: Scene | None
    lines: list[Line] = field(default_factory=list)


class Chapter:
    """One game on one device."""

    def __init__(self, first: Event, screen: GmScreen) -> None:
        self.last = first
        self.screen = screen
        self.times: list[int] = []
        self.parts: list[Part] = []
        self.tallies: dict[Character, Tally] = {}
        self._played: set[int] = set()  # the systems that had more than a change of counters
        self._lead_in = (0, "")  # the roll on the last line, as a blow of its own would continue it

    def add(self, event: Event, scene: Scene | None) -> None:
        entry, self.last = event.entry, event
        if entry.kind == SCENE:
            self._part(scene)
        elif event.stands and entry.kind in (ROLL, COUNTERS, *EFFECTS):
            if entry.kind == COUNTERS:
                self._tell(self._with_earlier_steps(event, scene), scene)
            else:
                self._tell(event, scene)
                self._played.add(entry.system_number)
                self._count(event)
            if entry.kind == ROLL and event.time is not None:
                self.times.append(event.time)

    def _part(self, scene: Scene | None) -> Part:
        if not self.parts or self.parts[-1].scene is not scene:
            self.parts.append(Part(scene))
        return self.parts[-1]

    def _with_earlier_steps(self, event: Event, scene: Scene | None) -> Event:
        """The device logs each press that moves a counter. They are told as one change."""
        lines = self.parts[-1].lines if self.parts and self.parts[-1].scene is scene else []
        last = lines[-1].change if lines else None
        if not last or last.who is not event.who:
            return event
        if (last.entry.what, last.entry.round) != (event.entry.what, event.entry.round):
            return event
        lines.pop()
        return replace(event, before=last.before)

    def _tell(self, event: Event, scene: Scene | None) -> None:
        entry, seen, changes = event.entry, self.screen.see(event.final), self.screen.changes(event)
        (number, lead_in), defeats = self._lead_in, event.defeats
        if entry.kind == ROLL and not (seen.who.secret and entry.initiative):
            lead_in, text = telling.roll(seen, changes, event.waits)
        elif entry.kind in EFFECTS and (entry.amount or changes):
            lines = self._part(scene).lines
            if lines and entry.roll and entry.roll == number:
                lines.pop()
                text = telling.sentences(lead_in, telling.effect(seen, changes, with_dealer=False))
            else:
                text = telling.effect(seen, changes, with_dealer=True)
        elif entry.kind == COUNTERS and (changes or defeats):
            text = telling.change(seen, changes)
        else:
            return
        if defeats:
            text = telling.sentences(text, f"{telling.name(seen.who.name)} is defeated")
        change = event if entry.kind == COUNTERS else None
        self._part(scene).lines.append(Line(entry.system_number, entry.round, text, change))
        self._lead_in = (entry.number if entry.kind == ROLL and not defeats else 0), lead_in
        if entry.who.id:
            self._tally(event.who, entry.who)

    def _tally(self, character: Character, who: Who) -> Tally:
        if character not in self.tallies:
            self.tallies[character] = Tally(who)
        self.tallies[character].who = who
        return self.tallies[character]

    def _count(self, event: Event) -> None:
        if not event.entry.who.id:
            return
        own, final = self._tally(event.who, event.entry.who), event.final
        if not self.screen.hides(event.who, own.who.gm):
            own.pay(event)
        for dealer, victim, kind, amount in event.harms():
            if victim:
                own.received[kind] += amount
            if dealer:
                tally = own if dealer is event.who else self._tally(dealer, final.other_side)
                tally.dealt[kind] += amount

    def _was_played(self, system: int) -> bool:
        return system in self._played or not self._played

    def blocks(self) -> Iterator[str]:
        """Of Markdown, as ending() gives too."""
        any_scene = any(part.scene for part in self.parts)
        for part in self.parts:
            told = [one for one in part.lines if self._was_played(one.system)]
            if part.scene:
                yield f"## {markdown.text(part.scene.title)}"
                names = [telling.name(character.name) for character in part.scene.people]
                if part.scene.unnamed:
                    names.append(counted(part.scene.unnamed, "other"))
                if names:
                    yield f"Taking part: {', '.join(names)}."
            elif told:
                yield "## Outside the scenes" if any_scene else "## What happened"
            for number, lines in groupby(told, key=attrgetter("round")):
                if number:
                    yield f"### Round {number}"
                yield "\n".join(f"- {line.text}" for line in lines)

    def ending(self, story: Story, wanted: Callable[[str], bool]) -> Iterator[str]:
        rows = [
            self._row(story, character)
            for character in sorted(self.tallies, key=lambda character: bool(character.gm))
            if self._was_played(character.system)
            and any(map(wanted, [character.name, *character.earlier_names]))
        ]
        if rows:
            yield "## Where everyone ended"
            headings = "Character", "Dealt", "Was dealt", "Cost in all", "At the end"
            yield "\n".join(markdown.table(headings, rows))

    def _row(self, story: Story, character: Character) -> tuple[str, ...]:
        tally = self.tallies[character]
        state = story.state(character, tally.who, self.last)
        end = ["Defeated"] if state.defeated else []
        if self.screen.hides(character, tally.who.gm):
            end = end or ["Secret"]
        else:
            end += map(str, state.readings)
        notes = ["GM's"] if character.gm or tally.who.gm else []
        if character.scene:
            notes.append(f"scene {character.scene}")
        return (
            telling.name(character.name) + (f" ({', '.join(notes)})" if notes else ""),
            telling.harm(tally.dealt),
            telling.harm(tally.received),
            ", ".join(f"{label} {amount}" for label, amount in tally.cost.items()),
            ", ".join(end),
        )
