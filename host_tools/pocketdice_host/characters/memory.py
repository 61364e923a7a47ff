"""What each character file has seen of a device's sheet, so that a push undoes no other edit.

Each record is a sheet's facts, in a file of `exchanged/` that is named after a hash of the device,
the character and one of these:

    a file's path and stamp   the sheet when that file was last pushed or pulled
    a stamp                   the sheet as it was pulled, for a file since moved or copied
    nothing more              what pushes from this computer have set, for any other file

One more record for each character names the file that was last pushed, which has their notes.
"""

import json
import secrets
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from pocketdice.game import sheet as sheets
from pocketdice_host import outfile, paths
from pocketdice_host.characters.character import Character, Facts, differences
from pocketdice_host.device import Device


def stamp(character: Character) -> str:
    return sha256(json.dumps(character.facts(), sort_keys=True).encode()).hexdigest()[:12]


class Memory:
    def __init__(self, device: Device) -> None:
        # A device keeps the first mark that it is offered.
        self._mark = device.call("characters", mark=secrets.randbits(30))["mark"]
        self._folder = paths.subfolder("exchanged")

    def _record(self, character: Character, *about: object) -> Path:
        key = "\n".join(map(str, (self._mark, character.key, *about)))
        return self._folder / f"{sha256(key.encode(errors='replace')).hexdigest()[:32]}.json"

    def _recall(self, character: Character, *about: object) -> Facts | None:
        with suppress(FileNotFoundError, ValueError):  # a damaged record vouches for nothing
            facts = json.loads(self._record(character, *about).read_bytes())
            if isinstance(facts, dict):
                return sheets.blank(character.system, "")["stats"] | facts  # stats added since
        return None

    def _keep(self, facts: Facts, character: Character, *about: object) -> None:
        outfile.overwrite(self._record(character, *about), json.dumps(facts))

    def seen(self, path: Path, file: Character) -> Facts | None:
        return (
            self._recall(file, path.resolve(), file.stamp)
            or self._recall(file, file.stamp)
            or self._recall(file)
        )

    def source(self, character: Character) -> Path | None:
        """The file that this character was last pushed from."""
        path = (self._recall(character, "source") or {}).get("path")
        return Path(path) if isinstance(path, str) else None

    def pulled(self, path: Path, file: Character) -> None:
        self._keep(file.facts(), file, path.resolve(), file.stamp)
        if file.stamp == stamp(file):
            self._keep(file.facts(), file, file.stamp)

    def pushed(self, path: Path, file: Character, old: Character | None) -> None:
        facts = file.facts()
        self._keep({"path": str(path.resolve())}, file, "source")
        self._keep(facts, file, path.resolve(), file.stamp)
        if not old:
            self._keep(facts, file)
        elif ours := self._recall(file):
            changed = {key: facts.get(key) for key in differences(old.facts(), facts)}
            self._keep(ours | changed, file)
