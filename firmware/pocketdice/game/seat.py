"""Who is about to roll, and what."""

from ..rules import pool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..rules.system import Setup, Sheet, SheetRules, System


class Seat:
    """A quick roll in one system, or a character with their sheet."""

    rules: "SheetRules"  # only with a sheet

    def __init__(self, system: "System", character: int, sheet: "Sheet | None") -> None:
        self.system = system
        self.character = character
        self.sheet = sheet
        self.setup = pool.new(system)
        self.what = ""  # a favourite, an ability or a specialty
        self.choice = ""  # the ability or specialty behind it
        self.choices: list[str] = []
        self._under: Setup = {}  # the inputs that `what` replaced
        self._action = self.setup.get("action")
        self._aside: dict[int | None, Setup] = {}  # the PER_ACTION inputs of the other actions
        if sheet:
            self.read(sheet)

    def follow_action(self) -> None:
        """Call when the action may have changed, so that their cover never becomes ours."""
        setup, inputs = self.setup, self.system.PER_ACTION
        if inputs and setup["action"] != self._action:
            self._aside[self._action] = {name: setup[name] for name in inputs}
            self._action = setup["action"]
            setup.update(self._aside.pop(self._action, inputs))

    def adopt(self, inputs: "Setup") -> None:
        """Set several inputs, the action first."""
        if "action" in inputs:
            self.setup["action"] = inputs["action"]
            self.follow_action()
        self.setup.update(inputs)

    def read(self, sheet: "Sheet") -> None:
        """Take the sheet as it is now. The pool is built again only if that has changed it."""
        from . import sheet as sheets

        self.sheet = sheet
        self.rules = sheets.rules_of(self.system)
        self._sheets = sheets
        self.choices = sheets.choices(self.rules, sheet)
        if self.what not in self.choices:
            self.choose(self.choices[0])
        elif sheets.build(self.rules, sheet, self.what) != (self.choice, self._built):
            self.choose(self.what)

    def park(self) -> None:
        """Keep only what amending this seat's rolls needs, until read() is called again."""
        if self.sheet:
            self.sheet = dict(self.sheet, specialties=None, favourites=None)
            self.choices = []

    def choose(self, what: str) -> None:
        """Build the pool. What an earlier choice set goes, and what the player set stays."""
        assert self.sheet
        setup = self.setup
        setup.update(self._under)
        self.follow_action()
        self.what = what
        self.choice, inputs = self._sheets.build(self.rules, self.sheet, what)
        self._built = inputs
        action = setup["action"]
        self.adopt({"action": inputs.get("action", action)})
        self._under = {name: setup[name] for name in inputs}
        if "action" in inputs:
            self._under["action"] = action
        setup.update(inputs)

    def turn(self, way: int) -> None:
        """Choose the next roll on the sheet, or the one before."""
        self.choose(self.choices[(self.choices.index(self.what) + way) % len(self.choices)])

    def tally(self) -> None:
        """Note the dice added by hand, so that the roll can be set up again at a new rank."""
        if self.choice:
            for name, more in self.rules.BY_HAND.items():
                self.setup[more] = self.setup[name] - self._built[name]

    def resume(self, what: str, inputs: "Setup") -> None:
        """Go back to an earlier set-up, at today's ranks and without its one-off modifiers."""
        earlier = pool.new(self.system)
        earlier.update(inputs)
        if self.sheet:
            self.choose(what if what in self.choices else self.choices[0])
            if what != self.what:
                earlier = {}  # that roll has left the sheet, and would go under a wrong name
            elif self.choice:
                rules = self.rules
                for name in rules.ADDED:
                    earlier[name] = self._built[name] + earlier.get(rules.BY_HAND.get(name, ""), 0)
                self._sheets.limit(rules, self.sheet, earlier)
        self.adopt(earlier)
        self.setup.update(self.system.CONDITION)
        self.setup.update(self.system.ONE_OFF)

    def inputs(self) -> "Setup":
        """The inputs that differ from the system's defaults."""
        setup = self.setup
        return {row[0]: setup[row[0]] for row in self.system.INPUTS if setup[row[0]] != row[1]}
