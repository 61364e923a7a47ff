"""Pocket Dice firmware. Everything but `hardware` also runs unchanged on CPython."""

VERSION = "3.0.0"
