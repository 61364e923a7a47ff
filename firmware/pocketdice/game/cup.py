"""The next roll, thrown ahead of its press and kept out of sight.

This is the one place that decides whether such a throw may still be used: only for the very
set-up that it was thrown for, and only while its seed is the next one. A throw that is dropped
was never shown, and its seed is still unspent, so nobody gains a second try.
"""

from .. import const
from ..rules import pool

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..rng.generator import Generator
    from ..rules.system import Setup, System


class Throw:
    def __init__(self, system: "System", setup: "Setup", rng: "Generator") -> None:
        self.seed = rng.peek()
        self.system = system
        self.setup = setup.copy()
        self.throws = pool.throw(system, setup, rng.draw)
        self.outcome = system.score(setup, self.throws)


class Cup:
    _throw: "Throw | None" = None

    def __init__(self, rng: "Generator") -> None:
        self.rng = rng

    def peek(self, system: "System", setup: "Setup") -> Throw:
        """What this set-up will roll. It stays the same object for as long as it holds."""
        throw = self._throw
        fits = throw and throw.system is system and throw.setup == setup
        if not (throw and fits and self.rng.is_next(throw.seed)):
            throw = self._throw = Throw(system, setup, self.rng)
        return throw

    def take(self, system: "System", setup: "Setup") -> Throw:
        """The same throw, for good."""
        throw = self.peek(system, setup)
        self.rng.spend()
        self.empty()
        return throw

    def expect(self, rolls: int) -> None:
        """Gather the noise for so many rolls at one press, while they are being set up."""
        self.rng.wanted = max(self.rng.wanted, rolls)

    def empty(self) -> None:
        self._throw = None
