"""`pocketdice log`: pull what is new, then show or export the archive."""

import argparse
import io
import itertools
import sys
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from pathlib import Path

from pocketdice.rules import SYSTEMS
from pocketdice_host import outfile
from pocketdice_host.errors import UserError
from pocketdice_host.hub.gm_screen import GmScreen, add_reveal
from pocketdice_host.log import export
from pocketdice_host.log.archive import Archive
from pocketdice_host.log.options import add_filters, add_source, count, refresh
from pocketdice_host.log.story import ALL, ROLLS, Filter, Story
from pocketdice_host.output import counted, note
from pocketdice_host.report.writeup import WriteUp

WRITERS = {".json": export.write_json, ".jsonl": export.write_json, ".csv": export.write_csv}
MARKDOWN = ".md", ".markdown"
SUFFIXES = (*WRITERS, *MARKDOWN, ".txt", ".log")


def day(text: str) -> date:
    try:
        value = date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a date like 2027-01-31") from None
    return min(max(value, date(1971, 1, 1)), date(3000, 1, 1))  # what every OS can convert


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Pull new rolls into the archive on this computer, then show or export it.\n"
        "With no device attached, show the archive as it is."
    )
    parser.epilog = """examples:
  pocketdice log --last 20
  pocketdice log --game 3 --character "Ser Alric"
  pocketdice log --game 3 -o evening.md
  pocketdice log --since 2027-01-01 --csv -o rolls.csv
  pocketdice log --offline --all --json"""
    add_source(parser)
    form = parser.add_mutually_exclusive_group()
    forms = {"json": "one JSON object a line", "csv": "for a spreadsheet"}
    for name, about in (forms | {"md": "a write-up in Markdown, for a wiki"}).items():
        form.add_argument(
            f"--{name}", dest="form", action="store_const", const=f".{name}", help=about
        )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help="write here; .txt, .csv, .json or .md sets the form",
    )
    add_reveal(parser)
    parser.add_argument(
        "--all", action="store_true", help="also fixes, undos, blows, turns and other changes"
    )
    only = add_filters(parser)
    only.add_argument("--system", type=str.lower, choices=[system.KEY for system in SYSTEMS])
    only.add_argument("--date", type=day, metavar="DAY", help="one day, such as 2027-01-31")
    only.add_argument("--since", type=day, metavar="DAY", help="that day and later")
    only.add_argument("--until", type=day, metavar="DAY", help="that day and earlier")
    only.add_argument("--last", type=count, metavar="N", help="the newest N of what matches")


def _midnight(day: date) -> float:
    return datetime.combine(day, time()).timestamp()


def _filter(args: argparse.Namespace) -> Filter:
    since = max(filter(None, (args.since, args.date)), default=None)
    until = min(filter(None, (args.until, args.date)), default=None)
    return Filter(
        game=args.game,
        character=args.character,
        system=args.system,
        device=args.device,
        since=_midnight(since) if since else None,
        before=_midnight(until + timedelta(days=1)) if until else None,
        last=args.last,
    )


def _form(args: argparse.Namespace) -> str:
    """The ending that stands for what is asked for."""
    form = args.form or (args.output.suffix.lower() if args.output else ".txt")
    if form not in SUFFIXES:
        raise UserError(
            f"the name {args.output} does not say what to write; end it in one of"
            f" {', '.join(SUFFIXES)}, or add --json, --csv or --md"
        )
    return form


def _write_up(story: Story, only: Filter, args: argparse.Namespace) -> None:
    if only.system or only.last is not None:
        raise UserError("a write-up cannot follow --system or --last; use --game or --date")
    written = WriteUp(story, only, GmScreen(args.reveal))
    if not written.chapters:
        raise UserError("nothing to write up; `pocketdice log` shows what the archive has")
    cast = {character for chapter in written.chapters.values() for character in chapter.tallies}
    if not args.reveal and (unknown := sorted({each.name for each in cast if each.gm is None})):
        note(
            f"Kept secret as the GM's: {', '.join(unknown)}. The log does not say who is a player;"
            " update and attach the device that has their sheets, or add --reveal."
        )
    if args.output:
        outfile.save(args.output, written.markdown(), *SUFFIXES)
    else:
        sys.stdout.write(written.markdown())


def run(args: argparse.Namespace) -> None:
    output: Path | None = args.output
    if output:
        outfile.check(output, *SUFFIXES)
    form = _form(args)
    write = WRITERS.get(form, export.write_text)
    with Archive() as archive:
        refresh(archive, args)
        story, only = Story(archive), _filter(args)
        if only.since or only.before:
            anytime = replace(only, since=None, before=None, last=None)
            if undated := sum(1 for _ in story.events(anytime, f"{ROLLS} AND time IS NULL")):
                note(f"Left out {counted(undated, 'roll')} with no time.")
        if form in MARKDOWN:
            return _write_up(story, only, args)
        found = story.events(only, ALL if args.all else ROLLS)
        first = list(itertools.islice(found, 1))
        if output:
            outfile.check(output, *SUFFIXES, empty=not first)
        if not first and write is export.write_text:
            note("No rolls match." if archive.logs() else "No rolls yet.")
        entries = itertools.chain(first, found)
        if output:
            with outfile.writing(output, *SUFFIXES) as file:
                text = io.TextIOWrapper(file, "utf-8", newline="")
                write(entries, text)
                text.detach()  # flushes, and leaves the file open
        else:
            if write is export.write_csv and isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8", newline="")
            write(entries, sys.stdout)
