"""The link's commands for the log."""

from pocketdice import const
from pocketdice.store.documents import DAMAGED

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator

    from pocketdice.store.journal import Journal


def _place(journal: "Journal", args: dict) -> int:
    if args["id"] != journal.log_id():
        raise ValueError("the device's log has changed; run the command again")
    place = args["at"]
    if type(place) is not int or place < 0:
        raise ValueError("at must be a place in the log")
    return place


def _stored(journal: "Journal") -> "Generator[None, None, None]":
    """Wait for what is queued, so that a host never learns what a power cut could undo."""
    while journal.step():
        yield


def _log(journal: "Journal", args: dict) -> "Generator[None, None, dict]":
    yield from _stored(journal)
    return {
        "id": journal.log_id(),
        "start": journal.start(),
        "end": journal.end(),
        "pulled": journal.pulled,
        "number": journal.number,
        "step": journal.last_step,
    }


def _read(journal: "Journal", args: dict) -> dict:
    """The rest of one segment, or else of the tail."""
    place = max(_place(journal, args), journal.start())
    if place < journal.shelved:
        following, size = journal.segments.rest(place, journal.shelved)
        data = (
            (size, journal.segments.pieces(place, size, lambda: journal.shelved)) if size else b""
        )
    else:
        data = journal.tail[place - journal.shelved :]
        following = place + len(data)
    return {"at": place, "next": following, "end": journal.end(), "data": data}


def _pulled(journal: "Journal", args: dict) -> "Generator[None, None, dict]":
    place = _place(journal, args)
    if place > journal.end():
        raise ValueError("at is past the end of the log")
    journal.mark_pulled(place)
    yield from _stored(journal)
    return {}


def _damaged(journal: "Journal", args: dict) -> dict:
    return {"files": journal.documents.names(DAMAGED)}


COMMANDS = {"log": _log, "read": _read, "pulled": _pulled, "damaged": _damaged}
