"""Chips are numbers below 64, so a set of them is one word with a bit for each."""

from enum import IntEnum

from simulate.engine.meanings import Names
from simulate.engine.primitives import inlined

STRIDE = 7  # a chip is colour * STRIDE + value
CHIP_LIMIT = 64
CHIPS = "chips"  # as a kind of thing
A_CHIP = Names(CHIPS)


class Colour(IntEnum):
    WHITE = 0
    ORANGE = 1
    GREEN = 2
    BLUE = 3
    RED = 4
    YELLOW = 5
    PURPLE = 6
    BLACK = 7
    LOCOWEED = 8


class Chip(IntEnum):
    NONE = 0
    WHITE_1, WHITE_2, WHITE_3 = 1, 2, 3
    ORANGE_1, ORANGE_6 = 8, 13
    GREEN_1, GREEN_2, GREEN_4 = 15, 16, 18
    BLUE_1, BLUE_2, BLUE_4 = 22, 23, 25
    RED_1, RED_2, RED_4 = 29, 30, 32
    YELLOW_1, YELLOW_2, YELLOW_4 = 36, 37, 39
    PURPLE_1 = 43
    BLACK_1 = 50
    LOCOWEED = 57  # no value is printed on it; where one is needed it is 1 (OP10)


@inlined
def colour_of(chip: int) -> int:
    return chip * 37 >> 8  # chip // STRIDE for every chip, without the fix-up for negative numbers


@inlined
def value_of(chip: int) -> int:
    return chip - colour_of(chip) * STRIDE


@inlined
def chip_of(colour: int, value: int) -> int:
    return colour * STRIDE + value


@inlined
def is_white(chip: int) -> bool:
    return chip < STRIDE


@inlined
def chips_in(colour: int) -> int:
    """The set of all chips of a colour."""
    return ((1 << STRIDE) - 2) << colour * STRIDE


ALL_CHIPS = tuple(Chip)[1:]
COLOURS = len(Colour)
COLOURED = tuple(Colour)[1:]
GRADED = (Colour.GREEN, Colour.BLUE, Colour.RED, Colour.YELLOW)  # these come as 1-, 2- and 4-chips
GRADED_CHIPS = sum(1 << chip for chip in ALL_CHIPS if colour_of(chip) in GRADED)


def sizes(colour: int) -> list[Chip]:
    """As settings list them. The orange 6-chip has settings of its own."""
    return [chip for chip in ALL_CHIPS if colour_of(chip) == colour and chip != Chip.ORANGE_6]


def colour_name(colour: int) -> str:
    return Colour(colour).name.lower()


def chip_name(chip: int) -> str:
    return Chip(chip).name.lower().replace("_", " ")
