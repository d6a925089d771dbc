"""When a run may stop early: only at fixed counts, where the seats are balanced, so at the same place anywhere."""

from collections.abc import Iterator

FIRST_LOOK = 1000
FINE_GROWTH = 1.1  # for a stop on an interval's width, where looking costs nothing


def looks(most: int, period: int, growth: float = FINE_GROWTH, first: int = FIRST_LOOK) -> Iterator[int]:
    """Rising numbers of games, in multiples of `period`. The last is `most`."""
    count = first
    while (count := -(-count // period) * period) < most:
        yield count
        count = int(count * growth) + 1
    yield most
