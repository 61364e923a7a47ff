"""Events as JSON lines, CSV or text."""

import csv
import json
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any, TextIO

from pocketdice.entry import (
    FIX,
    GAME,
    REMOVAL,
    ROLL,
    SCENE,
    SHEET,
    UNDO,
    WAITING,
    Entry,
    Who,
)
from pocketdice_host.log.event import EFFECTS, Character, Event, effect, listed, outcome_of
from pocketdice_host.output import clean

KINDS = (  # by their numbers
    *("roll", "amendment", "undo", "tracks", "game", "clock", "blow", "scene"),
    *("heal", "decline", "sheet", "removal", "waiting"),
)
_RESULT = "notation", "difficulty", "faces", "total", "success"
COLUMNS = (
    *("device", "number", "time", "game", "character", "what", "system", *_RESULT),
    *("verdict", "undone", "original", "kind", "target", "tracks", "details"),
    *("time_utc", "gm", "against", "against_gm", "scene", "round", "initiative"),
    *("amount", "replaced", "changes", "waiting"),
)
_PLAINLY = {
    UNDO: "change undone",
    SCENE: "ends",
    SHEET: "sheet stored",
    REMOVAL: "removed",
    WAITING: "the blow is waiting again",
}
_FORMULA = tuple("=+-@＝＋－＠\t\r\n ")
_SPREADSHEET = "%Y-%m-%d %H:%M:%S"  # as they read dates


def _verdict(entry: Entry, result: dict[str, Any]) -> str:
    return " ".join(filter(None, entry.system.verdict(entry.setup, result)))


def _time(event: Event) -> datetime | None:
    return None if event.time is None else datetime.fromtimestamp(event.time).astimezone()


def _gm(now: Character | None, then: Who) -> bool | None:
    """As for the secrets: whether they were the GM's then, or are now."""
    return (then.gm or now.gm) if now and then.id else None


def _roll_number(entry: Entry) -> int | None:
    """An undo names a roll only if it takes back the roll itself."""
    if entry.kind == UNDO and not (entry.undoes and entry.undoes.first == 0):
        return None
    return entry.roll or None


def _context(event: Event, time: datetime | None) -> dict[str, Any]:
    entry, final = event.entry, event.final
    keys = (counter.key for counter in entry.system.COUNTERS)
    return {
        "kind": KINDS[entry.kind],
        "device": event.device,
        "game": entry.game,
        "time": time and time.isoformat(),
        "character": entry.who.name or None,
        "what": entry.what or None,
        "tracks": dict(zip(keys, event.after or (), strict=False)) or None,
        "gm": _gm(event.who, entry.who),
        "against": final.other_side.name or None,
        "against_gm": _gm(final.other, final.other_side),
        "scene": entry.scene or None,
        "round": entry.round if entry.scene else None,
        "undone": event.undone,
    }


def as_json(event: Event) -> dict[str, Any]:
    entry, final, time = event.entry, event.final, _time(event)
    row: dict[str, Any] = {"number": entry.number}
    if entry.kind <= FIX:
        row["system"] = entry.system.KEY
        row |= outcome_of(final.entry)
        usual, setup = entry.system.usual, final.entry.setup
        row["inputs"] = {name: value for name, value in setup.items() if value != usual[name]}
    gauges = [counter.key for counter in entry.system.COUNTERS if counter.left and event.after]
    row |= _context(event, time) | {
        "character_id": entry.who.id or None,
        "against_id": final.other_side.id or None,
        "full": dict(zip(gauges, final.full, strict=False)) or None,
        "changes": {each.counter.key: [each.before, each.after] for each in event.changes},
    }
    if entry.kind == ROLL:
        row |= {"initiative": entry.initiative, "waiting": event.waits}
        row["original"] = outcome_of(entry) if event.fixes else None
        row["amendments"] = [outcome_of(fix.entry) for fix in event.fixes]
    else:
        span = entry.undoes
        row |= {"step": entry.step, "target": _roll_number(entry), "span": span and span._asdict()}
        row["undoes"] = span.last - span.first + 1 if span and entry.kind == UNDO else 0
    if entry.kind in EFFECTS:
        row |= {"amount": entry.amount, "replaced": event.undone}
    elif entry.kind == SCENE:
        row["order"] = list(entry.order)
    elif entry.kind == SHEET:
        row["away"] = entry.away
    return row


def _spaced(values: Iterable[object]) -> str:
    return " ".join(map(str, values))


def _summary(entry: Entry) -> str:
    result = outcome_of(entry)
    against = "" if result.get("difficulty") is None else f" vs {result['difficulty']}"
    faces = " / ".join(_spaced(group) for group in entry.throws if group)
    notation = entry.system.notation(entry.setup)
    return f"{notation}{against} [{faces}] = {entry.total} {_verdict(entry, result)}".rstrip()


def _name(now: Character | None, then: Who) -> str:
    return f"{then.name} (GM)" if _gm(now, then) else then.name


def _happening(event: Event) -> str:
    entry = event.entry
    if entry.kind == ROLL:
        final = event.final.entry
        text = _summary(final) + ("" if final is entry else f" (first {_summary(entry)})")
        return f"{text} (waiting)" if event.waits else text
    if entry.kind == FIX:
        return f"#{entry.roll} fixed: {_summary(entry)}"
    if entry.kind == SCENE and entry.order:
        return "has the turn" if entry.who.id else f"{len(entry.order)} taking part"
    if entry.kind == GAME:
        return "the game number is set" if entry.what else "new game"
    text = _PLAINLY.get(entry.kind, "")
    if entry.kind in EFFECTS:
        source = filter(None, (_name(event.other, entry.dealer), entry.roll and f"#{entry.roll}"))
        text = " from ".join(filter(None, (effect(entry), _spaced(source))))
    elif entry.kind == UNDO and _roll_number(entry):
        text = f"#{entry.roll} undone"
    elif entry.away:
        text += ", away"
    return ": ".join(filter(None, (text, listed(event.changes)))) or "no change"


def _subject(event: Event) -> str:
    entry, final = event.entry, event.final
    parts = [_name(event.who, entry.who), "" if entry.kind in EFFECTS else entry.what]
    if entry.initiative and entry.what != "Initiative":
        parts.append("for initiative")
    if entry.kind <= FIX and final.other:
        parts.append(f"against {_name(final.other, final.other_side)}")
    return ", ".join(filter(None, parts))


def as_text(event: Event) -> str:
    entry, time = event.entry, _time(event)
    number = f"#{entry.number}" if entry.kind == ROLL else ""
    when = f"{time:%Y-%m-%d %H:%M}" if time else "no time"
    where = f"game {entry.game}"
    where += f", scene {entry.scene}" if entry.scene else ""
    where += f", round {entry.round}" if entry.round else ""
    rest = "  ".join(filter(None, (where, _subject(event), _happening(event))))
    return clean(f"{number:>6}  {when:16}  {rest}{' (undone)' if event.undone else ''}")


def _cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula; an apostrophe stops it."""
    return "'" + value if isinstance(value, str) and value.startswith(_FORMULA) else value


def _as_cells(event: Event) -> list[object]:
    entry, time = event.entry, _time(event)
    row = _context(event, time)
    row["number"], row["target"] = entry.number, _roll_number(entry)
    if time:
        row["time"] = time.strftime(_SPREADSHEET)
        row["time_utc"] = time.astimezone(UTC).strftime(_SPREADSHEET)
    row["changes"] = listed(event.changes)
    if entry.kind in EFFECTS:
        row["amount"], row["replaced"] = entry.amount, event.undone
    row["tracks"] = ", ".join(f"{key} {value}" for key, value in (row["tracks"] or {}).items())
    if entry.kind <= FIX:
        final = event.final.entry
        result = outcome_of(final)
        row["system"], row["verdict"] = entry.system.KEY, _verdict(final, result)
        row["initiative"], row["waiting"] = entry.initiative, entry.kind == ROLL and event.waits
        row["original"] = _summary(entry) if event.fixes else ""
        row |= {name: result.pop(name) for name in _RESULT if name in result}
        row["faces"], row["details"] = _spaced(row["faces"]), json.dumps(result)
    return [_cell(row.get(name)) for name in COLUMNS]


def write_json(events: Iterable[Event], out: TextIO) -> None:
    for event in events:
        out.write(json.dumps(as_json(event)) + "\n")


def write_csv(events: Iterable[Event], out: TextIO) -> None:
    out.write("\ufeff")  # without it, Excel reads the file in the local code page
    writer = csv.writer(out)
    writer.writerow(COLUMNS)
    writer.writerows(map(_as_cells, events))


def write_text(events: Iterable[Event], out: TextIO) -> None:
    device = None
    for event in events:
        if event.device != device:
            device = event.device
            out.write(f"Device {clean(device)}\n")
        out.write(as_text(event) + "\n")
