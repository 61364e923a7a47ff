"""`pocketdice backup`: a device's whole campaign in one file."""

import argparse
from pathlib import Path

from pocketdice.rules.pool import RuleError
from pocketdice_host import outfile
from pocketdice_host.backup import file
from pocketdice_host.backup.campaign import OnDevice
from pocketdice_host.client import add_port, connect
from pocketdice_host.log import copies
from pocketdice_host.log.archive import Archive
from pocketdice_host.log.pull import pull, warn
from pocketdice_host.output import clean, counted, note


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Save the device's log, its characters with their state, its settings and the\n"
        "game number in one file. `pocketdice restore` puts them on any device."
    )
    parser.epilog = "examples:\n  pocketdice backup\n  pocketdice backup -o campaign.backup"
    add_port(parser)
    text = f"the file to write (default: pocketdice-DEVICE-DATE{file.SUFFIX})"
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help=text)


def run(args: argparse.Namespace) -> None:
    if args.output:
        outfile.check(args.output, *file.suffixes(args.output))
    with Archive() as archive:
        with connect(args.port) as device:
            campaign = OnDevice(device)
            pulled = pull(archive, device)
            path = args.output or Path(file.name_for(pulled.device or device.plug))
        warn(pulled)
        backup = file.Backup(campaign, copies.take(archive, pulled.device))
        rolls = copies.rolls(archive, [log for log, _ in backup.logs])
    outfile.check(path, *file.suffixes(path), empty=not (rolls or campaign.characters))
    outfile.save(path, file.pack(backup), *file.suffixes(path))
    try:
        campaign.check()
    except RuleError as error:
        note(f"Warning: `restore` will refuse this; mend it and back up again: {error}")
    if campaign.in_scene:
        note("The scene in progress, with its order and copies, is not part of a backup.")
    characters = counted(len(campaign.characters), "character")
    print(clean(f"Wrote {path}: game {campaign.game}, {characters}, {counted(rolls, 'roll')}."))
