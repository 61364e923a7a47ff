"""An entry, with what the witness saw as it was made."""

from dataclasses import dataclass
from typing import Any

from pocketdice.entry import Entry
from pocketdice.game.roster import COPY
from tools.soak.rules import Sheet

# A power-on and a time since it: the same for all the entries that one press or request made.
Group = tuple[int, int]


@dataclass
class Deed:
    entry: Entry
    data: bytes
    saved: bool  # False if the log was full
    group: Group
    screen: str  # the one that was showing
    typed: dict[str, Any] | None  # the values on the victim's screen, if that was the one
    visit: int  # the same for as long as the cursor stayed on one row
    sheets: dict[str, Sheet | None]  # everyone's, by the name of their file
    meddled: bool  # the roller has at some time changed a target's numbers by hand

    def sheet(self, character: int) -> Sheet:
        """Empty if they have been removed."""
        return self.sheets.get(f"c{character % COPY}") or {}

    def players(self, system: str) -> set[int]:
        """The ids of those who are not away."""
        found = set()
        for name, sheet in self.sheets.items():
            if sheet and sheet.get("system") == system and not (sheet["gm"] or sheet["away"]):
                found.add(int(name[1:]))
        return found
