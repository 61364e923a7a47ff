"""The board that the app is handed on a Raspberry Pi Pico. docs/hardware.md has the facts."""

import gc
import io
import select
import sys
from time import sleep_us, ticks_ms

import machine
import micropython
from machine import Pin, mem32
from micropython import const

from pocketdice.hardware import heap
from pocketdice.hardware.buttons import Buttons
from pocketdice.hardware.serial import MICROSECONDS, Serial
from pocketdice.store.files import Files

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from pocketdice import board
    from pocketdice.hardware.viper import ptr8, ptr32
    from pocketdice.keys import Keys

_RANDOMBIT = const(0x4006001C)
_USB_FRAME = const(0x50110048)  # SOF_RD: a host counts it up every millisecond
_USB_TOGGLE = const(0x5011104C)  # SIE_CTRL, at the address that flips single bits
_PULLS = const(0x18000)  # the pull-up that shows a host the device, and the pull-downs

_WATCHDOG_SET = const(0x4005A000)  # CTRL, at the addresses that set and clear single bits
_WATCHDOG_CLEAR = const(0x4005B000)
_WATCHDOG_ENABLE = const(0x40000000)
_WATCHDOG_MARK = const(0x4005801C)  # SCRATCH4: WDT() puts _ARMED there, and machine.reset() 0
_ARMED = const(0x6AB73121)
_HANG = const(8000)  # ms

_LONGEST_SLEEP = const(3_600_000)  # lightsleep() refuses more than 71 minutes


class RingOscillator:
    @micropython.viper
    def fill(self, buffer: object) -> object:
        out, noise, timer = ptr8(buffer), ptr32(_RANDOMBIT), ptr32(MICROSECONDS)
        byte = 0
        read_at = timer[0]
        for i in range(int(len(buffer)) * 8):  # pyright: ignore[reportArgumentType]
            # Eleven ticks are never less than 10 us.
            while (timer[0] - read_at) & 0xFFFFFF < 11:
                pass
            byte = byte << 1 | noise[0] & 1
            read_at = timer[0]
            out[i >> 3] = byte


class Pico:
    def __init__(self, config: dict) -> None:
        self.name = config["name"]
        self.charge_steps = config["charge_steps"]
        self._ticks = self._wraps = 0
        self._hung = machine.reset_cause() == machine.WDT_RESET and mem32[_WATCHDOG_MARK] == _ARMED
        self.feed = machine.WDT(timeout=_HANG).feed
        self._buttons = buttons = Buttons(config["buttons"], self.ticks)
        self._serial = Serial()
        self.keys: Keys = buttons
        self.noise: Any = RingOscillator()  # viper cannot annotate fill() as returning None
        self.serial: board.Serial = self._serial
        self.files = Files("/data")

        if config["bus"] == "i2c":
            from pocketdice.hardware.i2c import I2cBus as Bus
        else:
            from pocketdice.hardware.spi import SpiBus as Bus
        if config["controller"] == "sh1107":
            from pocketdice.hardware.sideways import Sideways as Display
        else:
            from pocketdice.hardware.display import Display
        self._display = Display(config, Bus(config), buttons)
        self.display: board.Display = self._display

        self._events = select.poll()
        self._events.register(sys.stdin, select.POLLIN)
        self._events.register(buttons.ring, select.POLLIN)

        self._cells = config["cells"]
        self._battery = self._usb = None
        if battery := config["battery"]:
            self._battery = machine.ADC(Pin(battery["pin"]))
            self._full_scale = int(3300 * battery["divider"])
        if config["usb_pin"] is not None:
            self._usb = Pin(config["usb_pin"], Pin.IN)
            self._usb.irq(lambda _: None, Pin.IRQ_RISING)  # so that a cable ends a sleep

    def ticks(self) -> int:
        now: int = ticks_ms()  # pyright: ignore[reportAssignmentType]
        if now < self._ticks:
            self._wraps += 1 << 30
        self._ticks = now
        return self._wraps + now

    def wait(self, ms: int) -> None:
        end, serial = self._end(ms), self._serial
        blocked, serial.blocked = serial.blocked and self.on_usb(), False
        while left := self._left(end):
            if not blocked:
                self._events.ipoll(min(left, _HANG // 2))
            elif serial.drained(0):
                return
            else:
                machine.idle()  # until the next interrupt, a millisecond at most

    def sleep(self, ms: int) -> None:
        if self.on_usb():
            return self.wait(ms)
        end, usb = self._end(ms), self._usb
        # Both USB lines low is a bus reset. The USB stack then forgets its last host, which lets
        # lightsleep() stop the USB clock, and a new host sees no device until that runs again.
        mem32[_USB_TOGGLE] = _PULLS
        plugged = False
        while not plugged and (left := self._left(end)):
            mem32[_WATCHDOG_CLEAR] = _WATCHDOG_ENABLE
            # An interrupt that is held back still ends the sleep. One served just before would not.
            state = machine.disable_irq()
            plugged = usb and usb()
            if not (plugged or self._buttons.ring.any()):
                machine.lightsleep(max(2, min(left, _LONGEST_SLEEP)))  # 1 needs interrupts
            machine.enable_irq(state)
            mem32[_WATCHDOG_SET] = _WATCHDOG_ENABLE
        mem32[_USB_TOGGLE] = _PULLS

    def _end(self, ms: int) -> int:
        """Finish the picture, and work out when an idle of `ms` must end."""
        if not self.keys.pending():
            self._display.finish()
        now = self.ticks()
        return now + min(ms, self.keys.due(now))

    def _left(self, end: int) -> int:
        """For how much longer to idle: 0 once `end` or any input has come."""
        left = end - self.ticks()
        if left <= 0 or any(self._events.ipoll(0)):
            return 0
        self.feed()
        return left

    def hung(self) -> bool:
        return self._hung

    def battery(self) -> int:
        if not self._battery:
            return 0
        # The first readings are low, and the regulator's ripple is on all of them.
        readings = [self._battery.read_u16() for _ in range(12)]
        return (sum(readings[4:]) >> 7) * self._full_scale >> 12

    def on_usb(self) -> bool:
        if self._usb:
            return bool(self._usb())
        if not self._cells:
            return True
        # The controller's status never shows a pulled cable, but the host's frames stop.
        frame = mem32[_USB_FRAME]
        for _ in range(12):
            sleep_us(100)
            if mem32[_USB_FRAME] != frame:
                return True
        return False

    def collect(self) -> None:
        heap.collect(self.keys.pending)

    def unload(self, names: "list[str]") -> None:
        heap.unload(names)

    def free_heap(self) -> int:
        return heap.free()

    def traceback(self, error: BaseException) -> str:
        text: Any = io.StringIO()  # the stubs lack getvalue()
        sys.print_exception(error, text)
        return text.getvalue()


def _greet(display: "board.Display") -> None:
    """Something to see while the app loads, which takes most of a second."""
    from pocketdice.ui.drawing.greeting import PICTURE

    display.show(bytearray(PICTURE))
    heap.unload(["pocketdice.ui.drawing.greeting"])


def start(config: dict) -> None:
    try:
        pico = Pico(config)
        _greet(pico.display)
        from pocketdice.app.run import run

        # Ctrl-C now waits for Serial.read(), and so never lands half way through a roll. After a
        # hang it stays immediate, so that mpremote can get in even if the app hangs again.
        if not pico.hung():
            micropython.kbd_intr(-1)
        run(pico)
    finally:
        micropython.kbd_intr(3)
        gc.threshold(-1)
        # The watchdog outlives a soft reset, and would fire in the middle of mpremote's work.
        mem32[_WATCHDOG_CLEAR] = _WATCHDOG_ENABLE
        mem32[_WATCHDOG_MARK] = 0
