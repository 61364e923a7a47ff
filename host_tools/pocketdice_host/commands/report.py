"""`pocketdice report`: the archive as one page of plots."""

import argparse
from pathlib import Path

from pocketdice_host import outfile
from pocketdice_host.errors import UserError
from pocketdice_host.hub.gm_screen import GmScreen, add_reveal
from pocketdice_host.log.archive import Archive
from pocketdice_host.log.options import add_filters, add_source, refresh
from pocketdice_host.log.story import Filter, Story
from pocketdice_host.output import clean

MISMATCH = 3  # 1 and 2 mean that no page was written


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Pull new rolls, then write one self-contained page: faces and results against\n"
        "their exact odds, each character's luck, scenes, targets and Resolve. Every\n"
        f"roll is scored again from its faces; the exit status is {MISMATCH} if any disagrees."
    )
    parser.epilog = """examples:
  pocketdice report
  pocketdice report --offline --game 3 -o game3.html"""
    add_source(parser)
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path("pocketdice-report.html"),
        metavar="FILE",
        help="where to write the page (default: %(default)s)",
    )
    add_reveal(parser)
    add_filters(parser)


def run(args: argparse.Namespace) -> int:
    from pocketdice_host.report.page import report_page
    from pocketdice_host.report.summary import Summary

    chosen = {"game": args.game, "character": args.character, "device": args.device}
    filters = ", ".join(f"{name} {value}" for name, value in chosen.items() if value is not None)
    outfile.check(args.output, *outfile.HTML)
    with Archive() as archive:
        refresh(archive, args)
        summary = Summary(Story(archive), Filter(**chosen), GmScreen(args.reveal))
    if filters and not summary.rolls:
        raise UserError("no rolls match; `pocketdice log` shows what the archive has")
    outfile.check(args.output, *outfile.HTML, empty=not summary.rolls)
    outfile.save(args.output, report_page(summary, filters), *outfile.HTML)
    wrong = len(summary.mismatches)
    print(clean(f"Wrote {args.output}. Rolls rescored: {summary.rolls:,}. Mismatches: {wrong:,}."))
    return MISMATCH if wrong else 0
