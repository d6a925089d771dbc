"""The seatings of a line-up in Latin blocks, ordered so that any stretch of them is nearly balanced.

A block is a seating and its shifts: 1, 2, ... is added to every entry, modulo their number. It puts each entry in each
seat once. Here its seating with entry 0 in seat 0 stands for it.
"""

import random
from functools import cache
from itertools import combinations, permutations
from math import comb, factorial

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.uint8]  # a seating in each row, and an entry in each cell

SAMPLED_BLOCKS = 720
DRAWN_PER_BLOCK = 4  # so that the last of a sample, too, has others to be chosen from
CANDIDATES = 128  # for each place in the order


def cycle_length(entries: int, seats: int) -> int:
    """How many seatings there are. Entries repeat only to fill the table, and then as evenly as they can."""
    each, extra = divmod(seats, entries)
    repeats: int = factorial(each) ** entries * (each + 1) ** extra
    return comb(entries, extra) * factorial(seats) // repeats


@cache
def first_seatings(entries: int, seats: int, most: int) -> Rows:
    """Of every block; or of a sample, if the cycle is longer than `most` games."""
    luck, everyone = random.Random(0), [*range(entries)] * (seats // entries)
    if cycle_length(entries, seats) <= most:
        tables = (sorted([*everyone, *extra]) for extra in combinations(range(entries), seats % entries))
        firsts = sorted({(0, *rest) for table in tables if table[0] == 0 for rest in permutations(table[1:])})
        return in_balanced_order(np.array(luck.sample(firsts, len(firsts))), entries, len(firsts))
    count = min(SAMPLED_BLOCKS, most // entries)
    drawn = np.array(
        [
            luck.sample(everyone + luck.sample(range(entries), seats % entries), seats)
            for _ in range(DRAWN_PER_BLOCK * count)
        ]
    )
    return in_balanced_order((drawn - drawn[:, :1]) % entries, entries, count)


def in_balanced_order(firsts: NDArray[np.int64], entries: int, count: int) -> Rows:
    """Greedily: each next block is the candidate that keeps the sum of the squared counts of meetings lowest."""
    met, order = meetings(firsts, entries), np.arange(len(firsts))
    squares, total = (met * met).sum(axis=1), np.zeros(met.shape[1], np.int32)
    for place in range(count):
        start = place + place * CANDIDATES % max(len(order) - place - CANDIDATES + 1, 1)
        window = slice(start, start + CANDIDATES)
        best = start + int((2 * np.einsum("bm,m->b", met[window], total) + squares[window]).argmin())
        total += met[best]
        for values in (order, met, squares):
            values[place], values[best] = values[best].copy(), values[place].copy()
    return firsts[order[:count]].astype(np.uint8)


def meetings(firsts: NDArray[np.int64], entries: int) -> NDArray[np.int32]:
    """By block, how often two entries a given difference apart meet: in each two seats, at each distance round the
    table, and anywhere. Shifts keep differences, so where these are even, so are all pairs of entries."""
    blocks, seats = np.arange(len(firsts)), firsts.shape[1]
    pairs = list(combinations(range(seats), 2))
    met = np.zeros((len(firsts), len(pairs) + seats, entries), np.int32)
    for number, (left, right) in enumerate(pairs):
        met[blocks, number, (firsts[:, right] - firsts[:, left]) % entries] = 1
    for seat, other in permutations(range(seats), 2):
        for distance in ((other - seat) % seats, 0):  # 0 stands for any
            met[blocks, len(pairs) + distance, (firsts[:, other] - firsts[:, seat]) % entries] += 1
    return met.reshape(len(firsts), -1)
