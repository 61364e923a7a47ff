"""The backup file; docs/formats.md has its layout."""

import io
import json
import re
import zlib
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pocketdice.entry import person_named
from pocketdice.game.sheet import complete, system_of
from pocketdice.rules.pool import RuleError
from pocketdice_host.backup.campaign import Campaign, Character
from pocketdice_host.errors import UserError
from pocketdice_host.log.archive import Log
from pocketdice_host.log.copies import Copy, split

FORMAT = 2
SUFFIX = ".backup"
CONTENTS = "pocketdice.json"
MOST_CONTENTS = 1 << 20  # bytes; 32 of the largest sheets take an eighth of it
MOST_LOG = 64 << 20  # bytes of records; about 1,500,000 rolls


@dataclass
class Backup:
    campaign: Campaign
    logs: list[Copy]  # those that the campaign had on earlier devices, then the device's own


def name_for(device: str) -> str:
    return f"pocketdice-{'-'.join(re.findall('[A-Za-z0-9]+', device))}-{date.today()}{SUFFIX}"


def suffixes(path: Path) -> set[str]:
    """For outfile. An earlier backup may be replaced, whatever it is called."""
    if path.is_file():
        with suppress(BadZipFile, OSError), ZipFile(path) as archive:
            if CONTENTS in archive.namelist():
                return {SUFFIX, path.resolve().suffix.lower()}
    return {SUFFIX}


def pack(backup: Backup) -> bytes:
    campaign = backup.campaign
    logs = [b"".join(copy.records) for copy in backup.logs]
    if sum(map(len, logs)) > MOST_LOG:
        raise UserError(
            f"the log is over a backup's limit of {MOST_LOG >> 20} MB; copy the archive"
        )
    contents = {
        "format": FORMAT,
        "game": campaign.game,
        "settings": campaign.settings,
        "characters": campaign.characters,
        "logs": [
            {"id": log.id, "place": log.place, "anchor": log.anchor.hex()}
            | {"number": log.number, "step": log.step}
            for log, _ in backup.logs
        ],
    }
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr(CONTENTS, json.dumps(contents, ensure_ascii=False, indent=1))
        for index, records in enumerate(logs):
            archive.writestr(f"log-{index}", records)
    return file.getvalue()


def _member(archive: ZipFile, name: str, most: int) -> bytes:
    with archive.open(name) as file:
        data = file.read(most + 1)
    if len(data) > most:
        raise ValueError(f"{name} is too large")
    return data


def _log(fields: dict[str, Any]) -> Log:
    counts = [fields[name] for name in ("place", "number", "step")]
    if not all(type(count) is int and 0 <= count < 1 << 32 for count in counts):
        raise ValueError("a log's place is out of range")
    log_id = bytes.fromhex(fields["id"]).hex()
    return Log(0, log_id, "", counts[0], bytes.fromhex(fields["anchor"]), *counts[1:])


def _as_today(character: Character) -> Character:
    """Format 1 has no `person` or `away`, and a system may have gained stats and counters."""
    sheet, counters = complete(character["sheet"]), character["tracks"]
    counters += [0] * (len(system_of(sheet["system"]).COUNTERS) - len(counters))
    return {"person": person_named(sheet["name"]), "away": False} | character


def _read(archive: ZipFile, path: Path) -> Backup:
    if CONTENTS not in archive.namelist():
        raise BadZipFile
    contents = json.loads(_member(archive, CONTENTS, MOST_CONTENTS))
    if contents["format"] > FORMAT:
        raise UserError(f"{path} is from a newer pocketdice; upgrade to restore it")
    characters = [_as_today(character) for character in contents["characters"]]
    campaign = Campaign(contents["game"], contents["settings"], characters)
    campaign.check()
    logs, room = [], MOST_LOG
    for index, fields in enumerate(contents["logs"]):
        data = _member(archive, f"log-{index}", room)
        room -= len(data)
        logs.append(Copy(_log(fields), split(data)))
    return Backup(campaign, logs)


def read(path: Path) -> Backup:
    """The whole of a sound backup, or else a UserError."""
    with path.open("rb") as file:
        try:
            with ZipFile(file) as archive:
                return _read(archive, path)
        except RuleError as error:
            raise UserError(f"{path} holds what no device would take: {error}") from None
        except (
            *(BadZipFile, zlib.error, EOFError, OSError, RuntimeError),  # the zip file
            *(ValueError, LookupError, TypeError, AttributeError),  # what it holds
        ):
            raise UserError(f"{path} is damaged, or is not from `pocketdice backup`") from None
