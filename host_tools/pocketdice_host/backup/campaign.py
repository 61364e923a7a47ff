"""What a device holds besides its log: reading it, comparing it and replacing it."""

import json
from dataclasses import dataclass
from typing import Any

from pocketdice.game import backup as on_device
from pocketdice.game.remote import check_character
from pocketdice.game.roster import MOST_CHARACTERS
from pocketdice.rules.pool import RuleError, check
from pocketdice_host.device import Device

# The device's reply to `character`: "sheet", "tracks", "person" and "away".
Character = dict[str, Any]
_PIECE = 900  # characters, which fit a request even at four bytes each


def _name(character: Character) -> str:
    return character["sheet"]["name"]


def _key(character: Character) -> tuple[str, str]:
    return _name(character), character["sheet"]["system"]


@dataclass
class Campaign:
    game: int
    settings: dict[str, int]
    characters: list[Character]

    def check(self) -> None:
        """Raise whatever the device would, had it been sent this."""
        on_device.check(self.game, self.settings)
        check("the number of characters", len(self.characters), 0, MOST_CHARACTERS)
        for character in self.characters:
            try:
                identity = {key: character[key] for key in ("person", "away")}
                check_character(character["sheet"] | identity, character["tracks"])
            except RuleError as error:
                raise RuleError(f"{_name(character)}: {error}") from None
        if len({_name(each).lower() for each in self.characters}) < len(self.characters):
            raise RuleError("two characters have one name")

    def find(self, like: Character) -> Character | None:
        return next((each for each in self.characters if _key(each) == _key(like)), None)


class OnDevice(Campaign):
    """The campaign that a device holds now."""

    def __init__(self, device: Device) -> None:
        self._device = device
        state = device.call("campaign")
        self._ids = {row["name"]: row["id"] for row in device.call("characters")["characters"]}
        characters = [device.call("character", id=each) for each in self._ids.values()]
        super().__init__(state["game"], state["settings"], characters)
        self.in_scene: bool = state["scene"]
        self._has_rolled = device.call("log")["number"] > 0

    def losses(self, new: Campaign) -> list[str]:
        """What replace() would do away with. What a new device starts with is no loss.

        Nor is half of `new`, so a restore that was cut short can simply be run again.
        """
        lost = [loss for old in self.characters if (loss := self._loss(old, new.find(old)))]
        if self.game not in (1, new.game):
            lost.append(f"game {self.game} would become game {new.game}")
        defaults = on_device.defaults()
        for name, value in self.settings.items():
            wanted = new.settings.get(name, defaults.get(name))
            if value not in (defaults.get(name), wanted):
                lost.append(f"the setting {name} would go from {value} to {wanted}")
        if self.in_scene:
            lost.append("the scene in progress would end")
        return lost

    def _loss(self, old: Character, new: Character | None) -> str | None:
        if not new:
            return f"{_name(old)} would be removed"
        if old["sheet"] != new["sheet"]:
            return f"{_name(old)}'s sheet would be replaced"
        if old["tracks"] != new["tracks"] and (self._has_rolled or any(old["tracks"])):
            return f"{_name(old)}'s state would be replaced"
        return None

    def replace(self, new: Campaign) -> None:
        """Each step is whole, and changes only what differs."""
        call = self._device.call
        call("put_campaign", game=new.game, settings=new.settings)  # first: it ends any scene
        for old in self.characters:
            if not new.find(old):
                call("remove_character", id=self._ids[_name(old)])
        for character in new.characters:
            if self.in_scene or self.find(character) != character:  # a scene's end heals
                self._put(character)

    def _put(self, character: Character) -> None:
        text = json.dumps(character, separators=(",", ":"), ensure_ascii=False)
        pieces = [text[at : at + _PIECE] for at in range(0, len(text), _PIECE)]
        for index, piece in enumerate(pieces):
            self._device.call("put_piece", index=index, count=len(pieces), text=piece)
