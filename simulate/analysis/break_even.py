"""The price at which favouring something stops paying."""

import math
from collections.abc import Callable
from functools import cache
from itertools import pairwise

from simulate.analysis.intervals import Estimate

Effect = Callable[[int], Estimate]  # of favouring it, by price

MOST_WIDENINGS = 3


def break_even(rough: Effect, sharp: Effect, now: int, highest: int) -> Estimate:
    """`rough` only finds where to look; the figures come from `sharp`, on other games.

    The interval holds the prices at which the effect cannot be told from 0, with straight lines between those played.
    Minus infinity means that it pays at no price, and infinity that it pays at any.
    """
    rough, low, high, price = cache(rough), 0, highest, min(max(now, 1), highest - 1)
    while high - low > 1:
        low, high = (price, high) if rough(price).value > 0 else (low, price)
        price = min((low + high) // 2, 2 * low + 1) if high == highest else (low + high) // 2
    curve = {price: sharp(price) for price in (low, high)}
    for step in (3**power for power in range(MOST_WIDENINGS)):
        if curve[low].low <= 0 and low > 0:
            low = max(low - step, 0)
            curve[low] = sharp(low)
        if curve[high].high >= 0 and high < highest:
            high = min(high + step, highest)
            curve[high] = sharp(high)
    return Estimate(*(crossing([(price, curve[price][part]) for price in sorted(curve)]) for part in range(3)))


def crossing(points: list[tuple[float, float]]) -> float:
    """Where the line first comes down to 0."""
    if points[0][1] <= 0:
        return -math.inf
    for (left, above), (right, below) in pairwise(points):
        if below <= 0:
            return left + (right - left) * above / (above - below)
    return math.inf
