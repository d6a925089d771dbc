"""A mean over games with its variance, for figures that are sums and differences of several arms."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

import numpy as np

from simulate.analysis.intervals import CONFIDENCE, Estimate, normal
from simulate.store.chunks import Values

UNSEEN_GAMES = 2
RESAMPLES = 400


class Sample(NamedTuple):
    value: float
    variance: float = 0.0  # of the value
    games: int = 0

    def estimate(self, confidence: float = CONFIDENCE) -> Estimate:
        return normal(self.value, self.variance, confidence)

    def minus(self, other: "Sample") -> "Sample":
        """As if the two were independent."""
        return Sample(self.value - other.value, self.variance + other.variance, self.games)


def sample_of(values: Values, step: float) -> Sample:
    """Games that differ by a whole `step` may be yet to come, so that even a run of zeros leaves an interval."""
    mean = float(values.mean(dtype=float))
    scatter = float(np.square(values - mean, dtype=float).sum()) + UNSEEN_GAMES * step**2
    return Sample(mean, scatter / len(values) ** 2, len(values))


def sample_like(estimate: Estimate) -> Sample:
    return Sample(estimate.value, (estimate.half_width / normal(0, 1).high) ** 2)


def median_of(samples: Sequence[Sample]) -> Sample:
    """Its variance is by the parametric bootstrap."""
    values, variances, games = np.array(samples).T
    again = np.random.default_rng(0).normal(values, np.sqrt(variances), (RESAMPLES, len(samples)))
    return Sample(median(values.tolist()), float(np.median(again, axis=1).var()), int(games.min()))
