"""Who sits where. Game n uses seating n of a cycle in which every entry sits everywhere equally often."""

from collections.abc import Sequence
from itertools import combinations, permutations
from math import perm

from simulate.engine.state import MOST_PLAYERS, MOST_SEATINGS
from simulate.errors import InputError

Seating = tuple[int, ...]


def seatings(entries: int, seats: int, fixed: bool) -> list[Seating]:
    """Rotations of one order follow each other, so a run that ends inside a cycle is still nearly balanced."""
    if fixed and entries > seats:
        cause = "fixed seats, by --fixed-seats or by the rules, need at most one strategy per seat"
        raise InputError(f"{cause}: there are {entries} for {seats} seats")
    if entries > MOST_PLAYERS or perm(entries, seats) > MOST_SEATINGS:
        most = max(count for count in range(1, MOST_PLAYERS + 1) if perm(count, seats) <= MOST_SEATINGS)
        raise InputError(f"{entries} strategies are too many for {seats} seats: the most is {most}")
    if fixed:
        return [tuple(seat % entries for seat in range(seats))]
    everyone = tuple(range(entries)) * (seats // entries)
    tables = [everyone + extra for extra in combinations(range(entries), seats % entries)]
    cycle: dict[Seating, None] = {}
    for order in permutations(range(1, seats)):
        for table in tables:
            seating = (table[0], *(table[place] for place in order))
            cycle.update(dict.fromkeys(seating[turn:] + seating[:turn] for turn in range(seats)))
    return list(cycle)


def singling_out(cycle: Sequence[Seating], entries: int) -> list[Seating]:
    """Each seating once for each seat, whose entry then counts `entries` higher."""
    return [
        tuple(entry + (entries if seat == subject else 0) for seat, entry in enumerate(seating))
        for seating in cycle
        for subject in range(len(seating))
    ]
