"""The doctor's measurements of installed firmware: its speed, and its noise source."""

from statistics import median

from pocketdice.rng.generator import CREDIT
from pocketdice_host.audit.collect import RAW_REQUEST
from pocketdice_host.audit.entropy import BLOCK, min_entropy
from pocketdice_host.device import Device
from pocketdice_host.install.checks import FAIL, NOTE, OK, Finding
from pocketdice_host.install.repl import BoardError, Repl

THROWS = 7


def speed(repl: Repl) -> Finding:
    """Times the app's own rolls. Its files are left out, so none of them is logged."""
    repl.interrupt()
    try:
        repl.load("trial.py")
        times = repl.call("time_throws", 1 + THROWS)[1:]  # the first also changes the screen
    except BoardError as error:
        return NOTE, f"the rolls could not be timed: {error}"
    # A throw that repeats the one before it changes no pixel.
    drawn = [microseconds / 1000 for microseconds in times if microseconds]
    if not drawn:
        return NOTE, "the rolls could not be timed: no result reached the display"
    worst = f"worst {max(drawn):.1f} of {len(drawn)} throws, none logged"
    return OK, f"from a press to the whole result takes {median(drawn):.1f} ms ({worst})"


def noise(device: Device) -> Finding:
    replies = (device.call("noise", count=RAW_REQUEST) for _ in range(BLOCK // RAW_REQUEST))
    raw = b"".join(reply["data"] for reply in replies)
    entropy, ones = min_entropy(raw), int.from_bytes(raw).bit_count() / (8 * len(raw))
    found = f"the noise holds {entropy:.2f} bits a sample, with {ones:.1%} ones"
    if entropy < CREDIT:
        return FAIL, f"{found}, but the dice need {CREDIT}; run `pocketdice audit`"
    return OK, f"{found}; the dice need {CREDIT}"
