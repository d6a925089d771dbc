"""What most games have on the table: dice, piles, turn order and a leader."""

from typing import Annotated

from simulate.engine.primitives import highest_bit, inlined, kernel, lowest_bit
from simulate.engine.records import Array, Byte, Record, Stack
from simulate.engine.state import MOST_SEATS, NOBODY
from simulate.engine.streams import Stream, below

LONGEST_HISTORY = 120
LAP = MOST_SEATS  # a power of two


@inlined
def roll_die(stream: Stream, faces: int) -> int:
    return 1 + below(stream, faces)


@inlined
def draw_at_random(pile: Stack[int], stream: Stream) -> int:
    """A pile is kept in no order and a card is picked when it is drawn, so there is no order to leak or to redeal."""
    return pile.pluck(below(stream, len(pile)))


@kernel
def draw_and_reshuffle(pile: Stack[int], discards: Stack[int], stream: Stream) -> int:
    """The discards become the pile when it is empty. With no card in either, 0."""
    if not pile:
        while discards:
            pile.append(discards.pop())
    return draw_at_random(pile, stream) if pile else 0


@kernel
def random_member(bits: int, count: int, stream: Stream) -> int:
    """One of the `count` set bits."""
    for _ in range(below(stream, count)):
        bits &= bits - 1
    return lowest_bit(bits)


@inlined
def clockwise(seat: int, places: int, seats: int) -> int:
    """The seat so many places on, for at most one lap."""
    return seat + places - (seats if seat + places >= seats else 0)


@inlined
def from_seat(seats: int, first: int) -> int:
    """A set whose members come clockwise from `first`: those before it are a LAP higher."""
    return (seats | seats << LAP) & (1 << LAP) - 1 << first


@inlined
def seat_at(member: int) -> int:
    """Of such a set."""
    return member & LAP - 1


@inlined
def left_of(seat: int, playing: int) -> int:
    """The next clockwise in a set of seats."""
    return lowest_bit(playing & -(2 << seat) or playing) if playing else seat


@inlined
def right_of(seat: int, playing: int) -> int:
    return highest_bit(playing & (1 << seat) - 1 or playing) if playing else seat


@inlined
def has(bits: int, member: int) -> bool:
    return bits >> member & 1 == 1


class Lead(Record):
    holder: int  # the last seat to have been alone in front, plus one
    changes: int
    checks: int
    history: Annotated[Array[Byte], LONGEST_HISTORY]  # the holder after each check


@kernel
def note_leader(lead: Lead, leader: int) -> None:
    """`leader` is NOBODY when several are level, which changes nothing."""
    if leader != NOBODY:
        lead.changes += lead.holder != 0 and lead.holder != leader + 1
        lead.holder = leader + 1
    lead.history[min(lead.checks, LONGEST_HISTORY - 1)] = lead.holder
    lead.checks += 1


@kernel
def halfway_leader(lead: Lead) -> int:
    """Who held the lead after half of the checks so far, rounded up. NOBODY if all had been level until then."""
    return lead.history[min(max(lead.checks - 1, 0) // 2, LONGEST_HISTORY - 1)] - 1


@kernel
def put_in_order(pile: Stack[int]) -> None:
    """Before a fresh deal, so that it owes nothing to where each card really was (Shell's sort)."""
    for gap in (57, 23, 10, 4, 1):
        for start in range(gap, len(pile)):
            card, place = pile.items[start], start
            while place >= gap and pile.items[place - gap] > card:
                pile.items[place], place = pile.items[place - gap], place - gap
            pile.items[place] = card
