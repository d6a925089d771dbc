"""Confidence intervals. The game is the independent unit."""

import math
from statistics import NormalDist
from typing import NamedTuple

CONFIDENCE = 0.95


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
