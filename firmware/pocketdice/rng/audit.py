"""The link commands behind `pocketdice audit`. They touch neither the journal nor a real seed."""

from pocketdice import const

from ..rules import SYSTEMS
from ..rules.pool import check
from .generator import BURST, Generator

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..board import Board
    from ..rules.system import Die, Steps

MOST = 1024  # bytes in one reply
_SLICE = const(10)  # dice
_SEED = const(200)  # dice from one seed; a real roll has up to 100


def dice() -> "dict[str, Die]":
    """Every die that the device throws, by name."""
    return {name: die for system in SYSTEMS for name, die in system.DICE.items()}


def commands(board: "Board", rng: Generator) -> dict:
    slices = 0

    def pause() -> bool:
        """A turn of the app's loop costs as much as a slice, so only a press gets one at once."""
        nonlocal slices
        slices += 1
        return slices % 8 == 0 or board.keys.pending()

    def noise(args: dict) -> "Steps[dict]":
        """`count` bytes of untested samples, read in the generator's own bursts."""
        count = args.get("count", 0)
        check("count", count, 1, MOST)
        data = bytearray()
        burst = bytearray(BURST)
        while len(data) < count:
            board.noise.fill(burst)
            data += burst
            if pause():
                yield
        return {"data": bytes(data[:count])}

    def throws(args: dict) -> "Steps[dict]":
        """`count` faces of `die`, or fewer and a `failure`. The die "byte" has all 256 values."""
        count = args.get("count", 0)
        check("count", count, 1, MOST)
        name = str(args.get("die"))
        die = range(256) if name == "byte" else dice().get(name)
        if not die:
            raise ValueError("no such die")
        rng.retry()  # a sleeping device does not, and its failure may be long over
        while rng.step():
            yield
        tester = Generator(board.noise)  # its own seeds, so a press meanwhile shares nothing
        data = bytearray()
        while len(data) < count and not rng.failure:
            if len(data) % _SEED == 0:
                while not tester.stock and tester.step():
                    if pause():
                        yield
                if tester.failure:
                    break
                tester.start_roll()
            for face in tester.draw([die] * min(_SLICE, count - len(data))):
                data.append(face % 256)  # a face may be negative
            if pause():
                yield
        return {"data": bytes(data), "failure": rng.failure or tester.failure}

    return {"noise": noise, "throws": throws}
