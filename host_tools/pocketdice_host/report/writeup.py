"""Games as Markdown for a group's wiki: what finally happened, after every fix and undo."""

from collections.abc import Iterator
from dataclasses import replace

from pocketdice_host.hub.gm_screen import GmScreen
from pocketdice_host.log.story import Filter, Story
from pocketdice_host.report import telling
from pocketdice_host.report.chapter import Chapter
from pocketdice_host.report.games import Scenes, period


class WriteUp:
    def __init__(self, story: Story, only: Filter, screen: GmScreen) -> None:
        """With `only.character`, it tells what that character did and what was done to them."""
        self._story, self._screen = story, screen
        self._wanted = story.wanted(only)
        self.chapters: dict[tuple[str, int], Chapter] = {}
        scenes = Scenes(story)
        for event in story.events(replace(only, character=None)):
            key, scene = (event.device, event.entry.game), scenes.meet(event)
            if key not in self.chapters:
                self.chapters[key] = Chapter(event, screen)
            if self._wanted(event.entry.who.name) or self._wanted(event.final.other_side.name):
                self.chapters[key].add(event, scene)
        self.chapters = {key: each for key, each in self.chapters.items() if each.parts}

    def markdown(self) -> str:
        return "\n\n".join(self._blocks()) + "\n"

    def _blocks(self) -> Iterator[str]:
        several = len({device for device, _ in self.chapters}) > 1
        for (device, game), chapter in self.chapters.items():
            yield f"# Game {game} on device {device}" if several else f"# Game {game}"
            when = period(chapter.times)
            secrets = any(self._screen.hides(c, t.who.gm) for c, t in chapter.tallies.items())
            if about := telling.sentences(
                when and f"Played {when}",
                "The dice and counters of the GM's characters are left out" if secrets else "",
            ):
                yield about
            yield from chapter.blocks()
            yield from chapter.ending(self._story, self._wanted)
