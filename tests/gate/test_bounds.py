"""The exact bounds, against sums over the binomial distribution."""

import math

import numpy as np
import pytest
from scipy.stats import binom

from simulate.analysis.bounds import Limits, approximate_mean, chernoff, quantile_bounds
from simulate.analysis.intervals import Estimate
from simulate.analysis.ratios import Ratio

ERROR = 0.01


@pytest.mark.parametrize("games", [10, 300])
def test_a_share_is_missed_on_each_side_with_at_most_half_the_error(games):
    _, lows, highs = np.array([chernoff(wins / games, games, ERROR) for wins in range(games + 1)]).T
    chances = {truth: binom.pmf(np.arange(games + 1), games, truth) for truth in np.linspace(0.001, 0.999, 500)}
    misses = [each[side].sum() for truth, each in chances.items() for side in (lows > truth, highs < truth)]
    assert ERROR / 40 < max(misses) <= ERROR / 2


@pytest.mark.parametrize("size", [1, 7])
def test_the_mean_of_a_column_that_is_mostly_zero_is_seldom_put_too_low(size):
    games, hits = 1000, np.arange(200)
    sums = (Ratio(games, k * size, games, k * size**2, k * size, games) for k in hits)
    highs = np.array([approximate_mean(ratio, 0, size, ERROR).high for ratio in sums])
    misses = [binom.pmf(hits, games, chance)[highs < chance * size].sum() for chance in np.linspace(0.0005, 0.05, 200)]
    assert ERROR / 40 < max(misses) <= ERROR / 2


def test_a_share_that_was_never_seen_has_the_bound_of_an_unbroken_run():
    assert chernoff(0, 1000, ERROR) == pytest.approx((0, 0, 1 - (ERROR / 2) ** (1 / 1000)))


@pytest.mark.parametrize("level", [0.05, 0.5, 0.9])
def test_a_quantile_is_missed_on_each_side_with_at_most_half_the_error(level):
    # With the ranks as values the bounds are ranks, and the number of draws below the true quantile is binomial.
    games = 1000
    _, low, high = quantile_bounds(np.arange(1.0, games + 1), np.ones(games), level, games, ERROR)
    for miss in (binom.cdf(low - 1, games, level), binom.sf(high - 1, games, level)):
        assert ERROR / 40 < miss <= ERROR / 2


def test_a_quantile_beyond_the_games_has_an_open_end():
    # In 37% of runs, no game lies above the true quantile.
    assert quantile_bounds(np.arange(1000.0), np.ones(1000), 0.999, 1000, ERROR).high == math.inf


@pytest.mark.parametrize(
    ("low", "high", "verdict"),
    [(47, 53, "pass"), (47, 55, "inconclusive"), (55, 58, "inconclusive"), (57, 58, "fail"), (41, 43, "fail")],
)
def test_the_error_of_a_baseline_counts_both_ways(low, high, verdict):
    limits = Limits.of(-math.inf, math.inf, Estimate(50, 49, 51), 5)
    assert limits.judge(Estimate((low + high) / 2, low, high)) == verdict
