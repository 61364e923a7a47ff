"""Everyone's counters and the waiting blow, worked out again from the dice and the choices."""

from collections import Counter, defaultdict

from pocketdice import entry as kinds
from pocketdice.entry import BLOW, DECLINE, HEAL, Entry, Span
from tools.soak import rules
from tools.soak.deed import Deed, Group
from tools.soak.plays import Change, Roll
from tools.soak.rules import Counters

Dealt = tuple[int, str, int]  # the victim, the counter and the amount


def booked(deed: Deed, roll: Entry, before: Counters) -> Counters:
    """The roller's own counters after a roll."""
    outcome = roll.system.score(roll.setup, roll.throws)
    assert (outcome["total"], outcome["success"]) == (roll.total, roll.success), "wrong score"
    after = before.copy()
    if roll.who.id and roll.system.KEY == "sifrp":
        after.update({key: outcome[key] for key in ("destiny_spent", "destiny_burned")})
    elif roll.who.id:
        paid = outcome["resolve_spent"] + outcome.get("cancelled", 0)
        assert paid <= before["resolve"], f"{paid} Resolve was paid out of {before['resolve']}"
        harm = outcome.get("damage_taken", 0)
        after = rules.suffer(deed.sheet(roll.who.id), before, "damage", harm, {})
        after["resolve"] += outcome["resolve_gained"] - paid
    return after


def blow_of(roll: Entry) -> Dealt | None:
    harm, amount = rules.dealt(roll) if roll.target.id else ("", 0)
    return (roll.target.id, harm, amount) if amount else None


def struck(blow: Entry) -> Dealt:
    return blow.who.id, rules.KEYS[blow.system.KEY][blow.counter], blow.amount


class Ledger:
    def __init__(self, counts: Counter[str]) -> None:
        self.counters: dict[int, Counters] = defaultdict(Counter)
        self.waiting: tuple[int, Dealt] | None = None  # with the number of its roll
        self._counts = counts
        self._past: list[Roll | Change] = []
        self._undone: Change | None = None  # the last that was
        self._undone_group: Group | None = None
        self._aimed = False  # the last use of a roll was meant for its target

    def apply(self, deed: Deed) -> None:
        entry, now = deed.entry, self.counters[deed.entry.who.id]
        claimed = now if entry.counters is None else rules.named(entry.counters)
        follow = {
            kinds.ROLL: self._roll,
            kinds.FIX: self._fix,
            kinds.UNDO: self._undo,
            BLOW: self._blow,
            HEAL: self._blow,
            DECLINE: self._blow,
            kinds.WAITING: self._wait,
            kinds.COUNTERS: self._change,
            kinds.REMOVAL: lambda _: Counter(),
        }.get(entry.kind)
        due = follow(deed) if follow else now
        assert claimed == due, f"the entry leaves counters {claimed}, where the rules give {due}"
        self.counters[entry.who.id] = due
        del self._past[:-100]

    def settle(self) -> None:
        """Call after each group of entries: a fix or an undo must be whole within one."""
        roll = self._past[-1] if self._past else None
        if not isinstance(roll, Roll):
            return
        assert roll.group != self._undone_group, "only some of everyone's rolls were undone"
        due = blow_of(roll.entry)
        found = [struck(one.entry)[1:] for one in roll.booked if not one.used]
        found += [self.waiting[1][1:]] if self.waiting and self.waiting[0] == roll.number else []
        assert found == ([due[1:]] if due else []), f"{due} has not reached the victim: {found}"
        follows = due and any(one.entry.kind == BLOW and not one.used for one in roll.wanted)
        assert not (follows and self.waiting), "a blow that was booked has not followed the fix"
        if roll.entry is roll.stood and len(roll.booked) < len(roll.standing):
            roll.earlier = [(old, []) for old, _ in roll.earlier]  # it was undone by itself
        roll.standing, roll.wanted, roll.stood = roll.booked[:], [], roll.entry

    def _last_roll(self, number: int) -> Roll:
        roll = self._past[-1]
        assert isinstance(roll, Roll) and roll.number == number, "not the last play"
        return roll

    def _check_target(self, deed: Deed) -> None:
        entry = deed.entry
        due = rules.offered(deed.sheet(entry.target.id), self.counters[entry.target.id], entry)
        other = [name for name in due if entry.setup[name] != due[name]]
        marked = entry.system.bits(other) & ~entry.changed == 0
        assert not other or (marked and deed.meddled), f"the target's numbers are not {due}"
        self._counts["aimed roll checked against its target's sheet"] += not other
        self._counts["roll at someone in cover"] += bool(self.counters[entry.target.id]["cover"])

    def _deal(self, roll: Roll) -> None:
        entry, due = roll.entry, blow_of(roll.entry)
        assert entry.amount == (due[2] if due else 0), f"{due} was dealt"
        self.waiting = (roll.number, due) if due and entry.waits else None

    def _roll(self, deed: Deed) -> Counters:
        entry, sheet = deed.entry, deed.sheet(deed.entry.who.id)
        before = self.counters[entry.who.id]
        assert not self.waiting, "a roll was made while a blow was waiting"
        if entry.target.id:
            self._check_target(deed)
        if sheet and sheet["system"] == "sifrp":
            due = rules.hindrances(sheet, before, entry.what)
            assert due.items() <= entry.setup.items(), f"the roller is hindered by {due}"
            self._counts["roll with a flaw"] += entry.what in sheet.get("flaws", {})
        roll = Roll(entry, deed.group, before, entry.number, entry.throws)
        self._past.append(roll)
        self._deal(roll)
        return booked(deed, entry, before)

    def _fix(self, deed: Deed) -> Counters:
        entry = deed.entry
        roll = self._last_roll(entry.roll)
        old = roll.entry
        assert entry.who.id == old.who.id, "another's roll"
        for had, seen, now in zip(old.throws, roll.seen, entry.throws, strict=True):
            assert len(now) >= len(had), f"dice were taken from {old.throws}"
            assert seen[: len(now)] == now[: len(seen)], f"the dice were {roll.seen}"
        roll.seen = [max(pair, key=len) for pair in zip(roll.seen, entry.throws, strict=True)]
        self._counts["fix with added dice"] += entry.throws != old.throws
        if entry.target.id != old.target.id:
            self._counts["fix with a new target"] += 1
            self._check_target(deed)
        roll.earlier.append((old, roll.standing))
        roll.entry = entry
        roll.want(roll.standing)
        self._deal(roll)
        return booked(deed, entry, roll.before)

    def _wait(self, deed: Deed) -> Counters:
        entry, roll = deed.entry, self._past[-1] if self._past else None
        if isinstance(roll, Roll) and roll.number == entry.roll:
            due = blow_of(roll.entry)
        else:
            due = self._undone and struck(self._undone.entry)
        assert due and struck(entry) == due, f"{due} should be waiting"
        self.waiting = entry.roll, due
        self._counts["blow waiting again"] += 1
        return self.counters[entry.who.id]

    def _terms(self, deed: Deed, roll: Roll | None) -> tuple[str, Dealt | None, rules.Absorbed]:
        """How a blow or a healing comes about, what it must be, and how it is to be taken."""
        entry, typed = deed.entry, deed.typed or {}
        victim, harm, _ = struck(entry)
        if self.waiting and self.waiting[0] == entry.roll:
            due, self.waiting = self.waiting[1], None
            assert typed or entry.kind == DECLINE, "nobody booked this blow"
            how = "declined" if entry.kind == DECLINE else f"of {entry.system.KEY}"
            return how, (due[0] if victim else 0, *due[1:]), typed  # their sheet may be lost
        if deed.screen == "Called":
            return "typed in", (victim, harm, rules.called(typed)), typed
        assert roll, "not the last play"
        if deed.screen == "Use":
            harm, heals = rules.EFFECTS[entry.system.KEY][typed["effect"]]
            assert roll.entry.success and heals == (entry.kind == HEAL), "it cannot be used so"
            self._aimed = victim == roll.entry.target.id
            return "from a use", (victim, harm, typed["amount"]), typed
        if deed.screen == "Struck":
            return "taken another way", blow_of(roll.entry), typed
        while roll.wanted[0].used and (blow_of(roll.entry) or not roll.entry.success):
            del roll.wanted[0]
        old = roll.wanted.pop(0)
        assert old.entry.kind == entry.kind, "it was not that before the fix"
        taken = old.taken if old.entry.who.id == victim else {}
        if old.used:
            whom, harm, amount = struck(old.entry)
            self._aimed = old.aimed
            if old.aimed and roll.entry.target.id not in roll.bystanders | {0}:
                whom = roll.entry.target.id
            return "from a use", (whom, harm, amount), taken
        return "booked again", blow_of(roll.entry), taken

    def _blow(self, deed: Deed) -> Counters:
        entry, last = deed.entry, self._past[-1] if self._past else None
        roll = last if isinstance(last, Roll) and last.number == entry.roll else None
        how, due, wanted = self._terms(deed, roll)
        assert struck(entry) == due, f"{due} was dealt"
        victim, harm, amount = struck(entry)
        sheet, before = deed.sheet(victim), self.counters[victim]
        change = Change(entry, deed.group, before, entry.step, used=how == "from a use")
        change.aimed = change.used and self._aimed
        (roll.booked if roll else self._past).append(change)
        self._counts[f"blow {how}"] += 1
        after = before.copy()
        if entry.kind == HEAL:
            after[harm] = max(0, before[harm] - amount)
        elif entry.kind == BLOW:
            taken = change.taken = rules.absorbed(sheet, before, harm, amount, wanted)
            assert not deed.typed or taken.items() <= wanted.items(), (
                f"only {taken} can be absorbed"
            )
            self._counts.update(f"blow absorbed: {key}" for key in taken if taken[key])
            after = rules.suffer(sheet, before, harm, amount, taken)
        return after

    def _change(self, deed: Deed) -> Counters:
        """A change by hand is taken as logged. The scene's judge looks at recovery."""
        entry, change = deed.entry, self._past[-1] if self._past else None
        visit = deed.visit if deed.screen == "Sheet" else None
        if not (isinstance(change, Change) and visit is not None and change.visit == visit):
            change = Change(entry, deed.group, self.counters[entry.who.id], 0, visit=visit)
            self._past.append(change)
        change.last = entry.step
        return rules.named(entry.counters or [])

    def _undo(self, deed: Deed) -> Counters:
        entry, last = deed.entry, self._past[-1]
        if not entry.roll:
            change = last if isinstance(last, Change) else last.booked[-1]
            assert (entry.who.id, entry.undoes) == (change.entry.who.id, change.span), (
                f"the last play was {change.span}"
            )
            self._undone = change
            (self._past if change is last else last.booked).pop()  # pyright: ignore
            self._counts["visit of several steps undone"] += change.last > change.entry.step
            self._counts["blow undone"] += change.entry.kind == BLOW
            return change.before
        together = [one for one in self._past if one.group == last.group]
        rolls = [one for one in together if isinstance(one, Roll) and one.number == entry.roll]
        assert rolls and entry.who.id == rolls[0].entry.who.id, "not the last play"
        roll, stands = rolls[0], rolls[0].entry
        assert entry.undoes == Span(stands.number, stands.step, stands.step), "a fix still stands"
        self.waiting = None
        if roll.earlier:
            roll.entry, then = roll.earlier.pop()
            healed = roll.standing and not blow_of(roll.entry)
            roll.want(roll.standing if healed else then or roll.standing)
            if roll.booked:
                roll.wanted = []
            self._counts["fix undone"] += 1
            return booked(deed, roll.entry, roll.before)
        assert not roll.booked, "the roll is undone, and its blow still stands"
        self._past.remove(roll)
        self._undone_group = roll.group
        self._counts["roll of everyone undone"] += entry.together
        return roll.before
