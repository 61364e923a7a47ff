"""What a fix would come to, before any more dice are thrown."""

from .. import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..rules.system import Setup, Steps, System, Throws

_MOST = const(216)  # different throws that are scored for one chance


def known_dice(system: "System", setup: "Setup", seen: "Throws") -> "tuple[Throws, bool]":
    """The dice of this set-up that have been seen, and whether that is all of them."""
    throws, whole = [], True
    for group, faces in enumerate(seen):
        count = len(system.dice(setup, throws, group))
        throws.append(faces[:count])
        whole = whole and count <= len(faces)
    return throws, whole


def chance_after(
    system: "System", setup: "Setup", seen: "Throws", most: int = _MOST
) -> "Steps[tuple[int, int] | None]":
    """The chance of success once the unseen dice are thrown too.

    None with nothing to beat, or with too many dice to come.
    """
    throws = known_dice(system, setup, seen)[0]
    for group, faces in enumerate(throws):
        dice = system.dice(setup, throws, group)[len(faces) :]
        if dice:
            different = sorted(set(dice[0]))
            if len(different) ** len(dice) > most:
                return None
            ways, every = 0, 1
            for face in different:
                more = seen[:group] + [faces + [face]] + seen[group + 1 :]
                chance = yield from chance_after(system, setup, more, most // len(different))
                if not chance:
                    return None
                sides = list(dice[0]).count(face)
                ways, every = ways * chance[1] + sides * chance[0] * every, every * chance[1]
            return ways, every * len(dice[0])
    yield
    success = system.score(setup, throws)["success"]
    return None if success is None else (int(success), 1)
