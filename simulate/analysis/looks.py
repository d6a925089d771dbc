"""When a run may stop early: only where the seats are balanced, and at the same place on any machine."""

from collections.abc import Callable, Iterator

FIRST_LOOK = 1000
FINE_GROWTH = 1.1  # for a stop on an interval's width, where looking costs nothing
LEAST_GROWTH, MOST_GROWTH = 1.02, 2.0


def looks(most: int, period: int, growth: float = FINE_GROWTH, first: int = FIRST_LOOK) -> Iterator[int]:
    """Rising numbers of games, in multiples of `period`. The last is `most`."""
    count = first
    while (count := -(-count // period) * period) < most:
        yield count
        count = int(count * growth) + 1
    yield most


def looks_until(precision: float, widest: Callable[[], float], most: int, period: int) -> Iterator[int]:
    """Like `looks`, but closer together as `widest` nears the precision, and none once it is there.

    The games grow by the factor that the width is too large, not by its square: a rare difference's interval narrows
    that fast, and no other faster."""
    count = FIRST_LOOK
    while (count := -(-count // period) * period) < most:
        yield count
        if (width := widest()) <= precision:
            return
        count = int(count * max(min(MOST_GROWTH, width / precision), LEAST_GROWTH)) + 1
    yield most
