"""Break-even prices on curves whose crossing is known."""

import math

import numpy as np
import pytest

from simulate.analysis.break_even import break_even
from simulate.analysis.intervals import normal
from tests.studies.planted import about_95, coverage

HIGHEST = 35


def line(crossing, error=0.0, luck=None):
    """The effect falls a point for each coin."""
    return lambda price: normal(0.01 * (crossing - price) + (luck.normal(0, error) if luck else 0), error**2)


@pytest.mark.parametrize("now", [0, 3, 20, 99])
@pytest.mark.parametrize("crossing", [0.5, 7.25, 12, 34.5])
def test_an_exact_line_gives_its_crossing_from_any_start(crossing, now):
    assert break_even(line(crossing), line(crossing), now, HIGHEST) == pytest.approx((crossing,) * 3)


def test_the_interval_holds_the_prices_whose_effect_may_be_zero():
    assert break_even(line(10), line(10, 0.01), 5, HIGHEST) == pytest.approx((10, 8.04, 11.96), abs=0.001)


def test_a_search_that_luck_misled_does_not_move_the_figure():
    assert break_even(line(14), line(10), 5, HIGHEST).value == pytest.approx(10)


@pytest.mark.parametrize(("crossing", "verdict"), [(-3, -math.inf), (50, math.inf)])
def test_what_pays_at_no_price_or_at_any(crossing, verdict):
    assert break_even(line(crossing), line(crossing), 5, HIGHEST) == (verdict,) * 3


@pytest.mark.parametrize("error", [0.003, 0.01, 0.02])
def test_the_interval_covers_the_crossing(error):
    def estimate(seed):
        # All prices are played on the same games, so they share their luck.
        rough, sharp = 12.3 + 100 * error * np.random.default_rng(seed).normal(0, [2, 1])
        return break_even(line(rough, 2 * error), line(sharp, error), 5, HIGHEST)

    assert coverage(map(estimate, range(1000)), 12.3) == about_95(1000)


@pytest.mark.parametrize("error", [0.003, 0.01, 0.02])
def test_the_interval_errs_on_the_safe_side_when_prices_share_no_luck(error):
    def estimate(luck):
        return break_even(line(12.3, 2 * error, luck), line(12.3, error, luck), 5, HIGHEST)

    assert 0.93 <= coverage(map(estimate, map(np.random.default_rng, range(1000))), 12.3) < 0.998
