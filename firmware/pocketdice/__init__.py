"""Pocket Dice firmware. Everything but `hardware` also runs unchanged on CPython."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    T = TypeVar("T")

VERSION = "3.0.0"


def const(value: "T") -> "T":
    """MicroPython's compiler puts the value in place of the name, which then takes no heap.

    That includes TYPE_CHECKING, so the imports that only annotations need are left out too.
    """
    return value
