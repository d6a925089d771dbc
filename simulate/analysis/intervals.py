"""Confidence intervals. The game is the independent unit."""

import math
from collections.abc import Callable
from statistics import NormalDist
from typing import NamedTuple

CONFIDENCE = 0.95
HALVINGS = 50


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def half_width(self) -> float:
        return (self.high - self.low) / 2

    def named(self, key: str, prefix: str = "") -> dict[str, float]:
        return {key: float(self.value), f"{prefix}low": float(self.low), f"{prefix}high": float(self.high)}

    def within(self, least: float, most: float) -> "Estimate":
        return Estimate(*(min(max(bound, least), most) for bound in self))


def together(comparisons: int) -> float:
    """The confidence that each needs, for all to hold at once 19 times in 20 (Bonferroni)."""
    return 1 - (1 - CONFIDENCE) / max(comparisons, 1)


def wilson(share: float, trials: float, confidence: float = CONFIDENCE) -> Estimate:
    """Stays inside 0 to 1, and keeps a width when nothing or everything succeeded."""
    spread = NormalDist().inv_cdf((1 + confidence) / 2) ** 2 / trials
    centre = (share + spread / 2) / (1 + spread)
    half = math.sqrt(spread * (share * (1 - share) + spread / 4)) / (1 + spread)
    return Estimate(share, max(0.0, min(share, centre - half)), min(1.0, max(share, centre + half)))


def normal(mean: float, variance: float, confidence: float = CONFIDENCE) -> Estimate:
    """`variance` is that of the mean."""
    half = NormalDist().inv_cdf((1 + confidence) / 2) * math.sqrt(variance)
    return Estimate(mean, mean - half, mean + half)


def edge(is_plausible: Callable[[float], bool], inside: float, outside: float) -> float:
    for _ in range(HALVINGS):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if is_plausible(middle) else (inside, middle)
    return outside


def tango(gap: float, variance: float, games: float, confidence: float = CONFIDENCE) -> Estimate:
    """Tango's score interval for a paired difference in a share. `variance` is that of `gap`, the mean difference.

    It counts the games that rose and fell by 1. Shared wins and shares of several seats move by less, so the counts
    are those that give the same mean and variance, in a smaller unit if need be."""
    if games * variance > 1 - gap**2 > 0:  # games of unequal weight count as fewer
        games = (1 - gap**2) / variance
    square = games * variance + gap**2
    unit = min(1.0, square / abs(gap)) if abs(gap) > 1e-12 else 1.0
    rose, fell = (max(square / unit**2 + sign * gap / unit, 0) / 2 for sign in (1, -1))
    spread = NormalDist().inv_cdf((1 + confidence) / 2) ** 2 / games

    def is_plausible(truth: float) -> bool:
        net = min(max(truth / unit, -1), 1)
        slope = rose + fell - (2 - rose + fell) * net
        likeliest_fell = (slope + math.sqrt(max(slope**2 + 8 * fell * net * (1 - net), 0))) / 4
        unseen = (1 - unit) * abs(truth - gap)  # a game that moves by 1 may be yet to come
        return (truth - gap) ** 2 <= spread * (unit**2 * (2 * likeliest_fell + net * (1 - net)) + unseen)

    return Estimate(gap, edge(is_plausible, gap, -1.0), edge(is_plausible, gap, 1.0))
