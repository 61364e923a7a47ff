"""Where the user's data lives."""

import os
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, unquote

from platformdirs import user_data_path


def home() -> Path:
    """The data folder, created if need be. POCKETDICE_HOME overrides the system's choice."""
    folder = Path(os.environ.get("POCKETDICE_HOME") or user_data_path("pocketdice", False))
    folder = folder.expanduser()
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def archive_path() -> Path:
    return home() / "archive.sqlite"


def subfolder(name: str) -> Path:
    folder = home() / name
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def simulators() -> Path:
    """Holds an empty file for each running simulator, named by port_file()."""
    return subfolder("simulators")


def relays() -> Path:
    """Holds a file for each port that `watch` has open, with the way to share it."""
    return subfolder("watched")


def true_name(port: str) -> str:
    """The same for every spelling of a port."""
    if os.path.islink(port):
        return os.path.realpath(port)
    return port.replace("//localhost:", "//127.0.0.1:")


def port_file(folder: Path, port: str) -> Path:
    """The name has a prefix, because on Windows a file called COM5 is the port itself."""
    return folder / ("port-" + quote(true_name(port), safe=""))


def ports_in(folder: Path) -> list[str]:
    """The newest first."""
    times = {}
    for file in folder.glob("port-*"):
        with suppress(FileNotFoundError):  # its owner has just left
            times[unquote(file.name.removeprefix("port-"))] = file.stat().st_mtime_ns
    return sorted(times, key=times.__getitem__, reverse=True)
