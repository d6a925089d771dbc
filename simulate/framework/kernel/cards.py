"""What every card game keeps of its effects."""

from enum import IntEnum, auto
from typing import Annotated, Any

from simulate.engine.meanings import (
    A_CARD,
    PLAYERS,
    UNORDERED,
    UNREAD,
    Names,
    Unread,
)
from simulate.engine.primitives import inlined
from simulate.engine.records import Array, Byte, Record, Short, Stack, Word

MOST_EFFECTS = 6  # in a cell
MOST_FIRING = 8000  # effects in all the tables, and more
MOST_PARTS, MOST_LASTING, MOST_TESTS = 1000, 32, 3 + MOST_EFFECTS
FIRST_PART = 16  # as an effect's place: from here on it counts among the parts, not within its card
MOST_COUNTED_CARDS = 64  # that have counters at once
TURN_END = 30  # as a moment
ONLY_ENDINGS, NO_ENDINGS = 32, 64  # added to a moment that passes in two steps, or that must set nothing off
ABSENT = -(1 << 40)  # the value of a quantity whose owner is not there
NO_SUBJECT, EACH, MOST, LEAST = -1, -2, -3, -4
BEARER, PICKED = -5, -6  # players whom a waiting statement remembers
UNTIL_IT_ENDS = 9999  # as a duration


class CardEffect(Record):
    """A game's own `Effect` adds when it acts, and its options.

    One with `parts` stands for a whole statement. Its function is the shared one that carries out those parts.
    """

    address: Word  # of its word's function
    card: int
    place: int  # among its card's effects
    target: int
    amount: int  # in hundredths for a scale or a share
    number: Short  # under which its firings are counted
    parts: Short
    first_part: Short


class Term(Record):
    address: Word  # of its quantity's function, if it has one
    subject: int
    dice: Short
    faces: Short
    lowest_face: Short
    is_of_the_group: bool  # for MOST and LEAST
    divisor: int
    plus: int


class Test(Record):
    """A condition."""

    left: Term
    right: Term
    orders: int  # in which it holds: a bit for less, for equal and for more
    is_for_each: bool
    is_rolled: bool
    needs_a_pick: bool


class Lasts(IntEnum):
    NOT = 0
    REPEATING = auto()  # at the start of each of its target's turns
    IN_FORCE = auto()  # the game adds it up with the passives
    LINGERING = auto()  # its word sees to that, but for the ending
    WAITING = auto()  # the part only stands for its bearer: the parts after it act whenever the moment comes
    DELAYED = auto()  # likewise, but once, when its turns have run out


class Clock(IntEnum):
    """Whose moment ends an effect."""

    TARGET = 0
    USER = auto()
    ANYBODY = auto()


class Wording(Record):
    """What a part says beyond its word, its target and its options."""

    branch_size: int  # on a branch's first part
    roll: Term  # its amount is multiplied by this,
    plus: int  # then has this added,
    per: Term  # is multiplied by this
    less: Term  # less this,
    added: int  # and has this added
    floor: int  # the nearest to 0 that it may be
    lowest: int
    highest: int
    lasts: int
    turns: int
    until: int  # a moment, or -1
    clock: int
    awaited: int  # the moment at which it acts, or -1
    times: int  # 0 for any number
    remembers: int  # the target word of a player who is picked when the waiting starts, or -1
    aim: int  # BEARER or PICKED in place of its target, or 0
    worth: float  # to its target, roughly
    tests: Annotated[Stack[Test], MOST_TESTS]
    # On a statement's first part.
    size: int
    is_choice: bool
    is_for_each: bool  # each target takes its own branch, and in a choice picks it
    shares_target: bool  # it is picked once for all the branches


class Entries(Record):
    """The addresses of the shared functions that a kernel calls."""

    could_act: Word
    pass_moment: Word
    pick_effect: int  # and the number of that decision


class Lasting(Record):
    part: Annotated[Short, UNREAD]
    turns: Short  # still to come
    by: Annotated[Byte, Names(PLAYERS)]
    on: Annotated[Byte, Names(PLAYERS)]
    is_asleep: Annotated[bool, UNREAD]  # a game may keep it from the rest of the event that started it
    picked: Annotated[Short, Names(PLAYERS)]
    clock: Annotated[Short, Names(PLAYERS)]  # the player whose moment ends it, or NOBODY for anybody's
    ending: Unread  # that moment, as a bit
    moments: Unread  # of its target, at which it acts, counts down or ends
    due: Unread  # those at which it has yet to
    amount: int  # for one that waits, the times that it has left


class Counters(Record):
    """Those that one player has on one card."""

    card: Annotated[Short, A_CARD]
    count: Short
    on: Annotated[Byte, Names(PLAYERS)]


class Rolled(Record):
    """Dice that have been rolled for the statement that is acting. Where one starts, an entry has no dice."""

    owner: Short
    dice: Short
    faces: Short
    total: Short
    bearer: Short  # these two where a statement starts that has waited
    picked: Short


class Step(IntEnum):
    """Kinds of event that all card games tell alike. Each is about a card."""

    ROLLS = 200
    PICKS = auto()
    STARTS = auto()
    REPEATS = auto()
    ENDS = auto()
    TAKES_DISCARD = auto()
    FLIPS = auto()
    ROLLS_OWN = auto()
    COUNTS = auto()


Wordings = Annotated[Stack[Wording], MOST_PARTS]
LastingEffects = Annotated[Stack[Lasting], MOST_LASTING, UNORDERED]
CardCounters = Annotated[Stack[Counters], MOST_COUNTED_CARDS, UNORDERED]
Rolls = Annotated[Stack[Rolled], 2048]  # ample for every die that a cell can name, for each target, four deep
Worths = Annotated[Array[float], MOST_EFFECTS, UNREAD]  # of the options of a choice, to whoever makes it
Firings = Annotated[Array[Word], MOST_FIRING]


@inlined
def effect_at(rules: Any, card: int, place: int) -> Any:
    return rules.parts[place - FIRST_PART] if place >= FIRST_PART else rules.cards[card].effects[place]


@inlined
def moments_awaited(lasting: Stack[Lasting], index: int) -> int:
    moments = 0
    for entry in lasting:
        moments |= (entry.moments if entry.on == index else 0) | (entry.ending if entry.clock == index else 0)
    return moments
