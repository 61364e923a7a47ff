"""Which chip and which MicroPython a board has, and whether the firmware can run on them."""

from dataclasses import dataclass

from pocketdice_host.boards.boardfile import VBUS_PIN, VSYS_PIN, Config, built_in, flash_command
from pocketdice_host.build.image import address
from pocketdice_host.errors import UserError
from pocketdice_host.install.repl import Repl

OLDEST = (1, 28)
MPY = 0x306  # the low bits of sys.implementation._mpy: version 6, sub-version 3
PICO = "Raspberry Pi Pico with RP2040"
PICO_BLOCKS = 352
USB_MV = range(4000, 5600)  # what VSYS may be on USB power
# Clears ENABLE in the watchdog's CTRL register, through its atomic-clear alias.
STOP_WATCHDOG = "import machine;machine.mem32[0x4005B000]=1<<30"


@dataclass
class Runtime:
    name: str
    version: tuple[int, ...]
    mpy: int
    machine: str
    image: str
    """The board that MicroPython was built for, as its file is named."""
    blocks: int
    """The size of its file system."""

    def __str__(self) -> str:
        name = "MicroPython" if self.name == "micropython" else self.name
        return f"{name} {'.'.join(map(str, self.version))} on {self.machine}"

    def check(self, as_bootsel: str) -> None:
        if "RP2040" not in self.machine.upper():
            raise UserError(f"this is {self}; Pocket Dice needs an RP2040, as on the first Pico")
        if self.name == "micropython" and self.version >= OLDEST and self.mpy & 0x3FF == MPY:
            return
        if self.name == "micropython" and self.blocks == PICO_BLOCKS:
            files = "A Pico's files are kept"
        else:
            files = "That erases its files, so save them first: `mpremote cp -r : backup`"
        raise UserError(f"this is {self}, not MicroPython 1.28; {as_bootsel}. {files}")

    def mismatch(self, config: Config, board: str | None) -> str:
        """Why this image does not suit the board's module, or nothing if it does."""
        if "module" not in config or (image := config["module"]["image"]) == self.image:
            return ""
        return (
            f"this is {self}, but {config['name']} needs {address(image)}; put it in BOOTSEL and "
            f"run {flash_command(board)}. That erases its files, so save them first: "
            "`pocketdice backup`, or `mpremote cp -r : backup`"
        )


def fit(repl: Repl, runtime: Runtime, config: Config) -> Config:
    """The configuration without GP29 and GP24, unless they sense the supply as on a plain Pico.

    A Pico W has its radio there and a clone anything, and with the Pico's image both are called
    a Pico. So they are measured, now that the board is on USB.
    """
    senses_vsys = config["battery"] == {"pin": VSYS_PIN, "divider": 3}
    senses_vbus = config["usb_pin"] == VBUS_PIN
    # Whoever wrote a file for another module knows its pins.
    for_a_pico = runtime.machine.startswith("Raspberry Pi Pico") or config["name"] in built_in()
    if "module" in config or not for_a_pico or not (senses_vsys or senses_vbus):
        return config
    vsys = vbus = False
    if runtime.machine == PICO:
        repl.load("supply.py")
        vsys = all(3 * mv in USB_MV for mv in repl.call("millivolts_after_pulls", VSYS_PIN))
        vbus = vsys and repl.call("held_high", VBUS_PIN)  # on a clone, so may a button be
    return config | {
        "battery": None if senses_vsys and not vsys else config["battery"],
        "usb_pin": None if senses_vbus and not vbus else config["usb_pin"],
    }


def identify(repl: Repl) -> Runtime:
    """What the board runs. Raises UserError if that will not do."""
    repl.run("import os,sys\ni=sys.implementation")
    facts = "i.name,i.version[:3],getattr(i,'_mpy',0),os.uname().machine,getattr(i,'_build','')"
    runtime = Runtime(*repl.value(f"({facts},os.statvfs('/')[2])"))
    runtime.check(repl.as_bootsel)
    # Another program's watchdog survives the soft reset, and would strike in the middle of a copy.
    repl.run(STOP_WATCHDOG)
    return runtime
