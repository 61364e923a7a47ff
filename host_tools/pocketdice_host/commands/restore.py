"""`pocketdice restore`: a backup's campaign onto a device, and its log into the archive."""

import argparse
from pathlib import Path

from pocketdice_host import outfile
from pocketdice_host.backup import file
from pocketdice_host.backup.campaign import OnDevice
from pocketdice_host.client import add_port, connect
from pocketdice_host.errors import UserError
from pocketdice_host.log import copies
from pocketdice_host.log.archive import Archive
from pocketdice_host.log.pull import pull, warn
from pocketdice_host.output import clean, counted, note


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Put a backup's characters, settings and game number on the device, and its\n"
        "log into the archive on this computer. If it is interrupted, run it again."
    )
    parser.epilog = """examples:
  pocketdice restore campaign.backup
  pocketdice restore campaign.backup --force"""
    parser.add_argument("file", type=Path, metavar="FILE", help="from `pocketdice backup`")
    add_port(parser)
    text = "replace what the device holds, keeping a copy of it"
    parser.add_argument("--force", action="store_true", help=text)


def run(args: argparse.Namespace) -> None:
    backup = file.read(args.file)
    with Archive() as archive, connect(args.port) as device:
        present = OnDevice(device)
        losses = present.losses(backup.campaign)
        if losses:
            note(f"On the device at {device.port}:")
            for loss in losses:
                note(f"  {loss}")
            if not args.force:
                raise UserError("nothing was changed; add --force to go ahead, keeping a copy")
        before = archive.count()
        logs = copies.put(archive, backup.logs)
        added = archive.count() - before
        warn(pulled := pull(archive, device))
        if losses:
            spare = file.pack(file.Backup(present, copies.take(archive, pulled.device)))
            copy = outfile.keep(file.name_for(pulled.device or device.plug), spare)
            note(f"Kept a copy of the device as it was: {copy}")
        present.replace(backup.campaign)
        copies.inherit(archive, pull(archive, device).device, logs)
    characters = counted(len(backup.campaign.characters), "character")
    print(clean(f"Restored game {backup.campaign.game}, {characters} and the settings."))
    print(f"The archive has the backup's log, with {counted(added, 'new roll')}.")
