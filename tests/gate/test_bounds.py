"""The exact bounds, against sums over the binomial distribution."""

import math
from itertools import product

import numpy as np
import pytest
from scipy.stats import binom, multinomial

from simulate.analysis.bounds import Limits, bounded_mean, chernoff, quantile_bounds
from simulate.analysis.intervals import Estimate
from simulate.analysis.ratios import Ratio

ERROR = 0.01


@pytest.mark.parametrize("games", [10, 300])
def test_a_share_is_missed_on_each_side_with_at_most_half_the_error(games):
    _, lows, highs = np.array([chernoff(wins / games, games, ERROR) for wins in range(games + 1)]).T
    chances = {truth: binom.pmf(np.arange(games + 1), games, truth) for truth in np.linspace(0.001, 0.999, 500)}
    misses = [each[side].sum() for truth, each in chances.items() for side in (lows > truth, highs < truth)]
    assert ERROR / 40 < max(misses) <= ERROR / 2


@pytest.mark.parametrize("rows", [1, 3])
def test_the_mean_of_a_rare_large_value_is_missed_on_each_side_with_at_most_half_the_error(rows):
    # All the rows of a game have it together.
    games, hits, size = 1000, np.arange(120), 500
    sums = (Ratio.of(np.array([0, size * rows]), np.full(2, rows), np.array([games - k, k])) for k in hits)
    _, lows, highs = np.array([bounded_mean(ratio, 0, size, rows, ERROR) for ratio in sums]).T
    chances = {size * chance: binom.pmf(hits, games, chance) for chance in np.linspace(0.0001, 0.05, 500)}
    misses = [each[side].sum() for truth, each in chances.items() for side in (lows > truth, highs < truth)]
    assert ERROR / 40 < max(misses) <= ERROR / 2


@pytest.mark.parametrize("losses_per_win", [0, 0.5])
def test_an_impact_that_turns_few_games_is_missed_on_each_side_with_at_most_half_the_error(losses_per_win):
    games, turned = 1000, product(range(45), range(25 if losses_per_win else 1))
    counts = np.array([(won, lost, games - won - lost) for won, lost in turned])
    sums = (Ratio.of(np.array([1, -1, 0]), np.ones(3), each) for each in counts)
    _, lows, highs = np.array([bounded_mean(ratio, -1, 1, 1, ERROR) for ratio in sums]).T
    misses = []
    for won in np.linspace(0.0005, 0.02, 100):
        lost = won * losses_per_win
        chances = multinomial.pmf(counts, games, [won, lost, 1 - won - lost])
        misses += [chances[side].sum() for side in (lows > won - lost, highs < won - lost)]
    assert max(misses) <= ERROR / 2
    assert highs[0] < 2 * math.log(2 / ERROR) / games  # twice the bound of an unbroken run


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
