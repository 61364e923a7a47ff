"""Dice for the screen, where play/view.py draws them. Kept dice are solid.

A pool is a list of codes, which tools/fonts.py numbers. A system's screens use number(), and:

    KEPT_D6 + face, DROPPED_D6 + face   a die with pips
    D8[worth] + face                    a d8, whose colour is worth 1, 2 or 3 dice
    COLOUR + worth                      that colour's letter, where dice are too small to carry it
    VERSUS                              "vs", before an opponent's dice
"""

from .glyphs import (  # noqa: F401
    COLOUR,
    D8,
    DROPPED_D6,
    DROPPED_FIGURES,
    FIGURES,
    KEPT_D6,
    KEPT_FIGURES,
    LEFT_EDGES,
    RIGHT_EDGES,
    VERSUS,
)

_PLACES = {figure: place for place, figure in enumerate(FIGURES)}


def number(face: int, kept: bool) -> "list[int]":
    """A die of any size, showing its face as a number, which may be negative."""
    figures, edge = (KEPT_FIGURES, 0) if kept else (DROPPED_FIGURES, 1)
    inside = [figures + _PLACES[figure] for figure in b"%d" % face]
    return [LEFT_EDGES + edge] + inside + [RIGHT_EDGES + edge]
