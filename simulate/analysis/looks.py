"""When a run may stop early: only at fixed counts, in whole cycles of seatings, so at the same place anywhere."""

from collections.abc import Iterator

FIRST_LOOK = 1000
FINE_GROWTH = 1.1  # for a stop on an interval's width, where looking costs nothing


def looks(most: int, cycle: int, growth: float = FINE_GROWTH, first: int = FIRST_LOOK) -> Iterator[int]:
    """Rising numbers of games. The last is `most`."""
    count = first
    while (count := -(-count // cycle) * cycle) < most:
        yield count
        count = int(count * growth) + 1
    yield most
