"""Each dice system on the command line. front.py says how one can have a module here."""

from importlib import import_module

from pocketdice_host.systems.front import Front

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketdice.rules.system import System


def front_of(system: "System") -> Front:
    name = f"{__name__}.{system.KEY}"
    try:
        return import_module(name).FRONT
    except ModuleNotFoundError as error:
        if error.name != name:
            raise
        return Front(system)
