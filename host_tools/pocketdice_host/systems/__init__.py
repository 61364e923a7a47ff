"""Each dice system on the command line. front.py says how one can have a module here."""

from importlib import import_module
from importlib.util import find_spec

from pocketdice.rules.system import System
from pocketdice_host.systems.front import Front


def front_of(system: System) -> Front:
    name = f"{__name__}.{system.KEY}"
    return import_module(name).FRONT if find_spec(name) else Front(system)
