"""The cases of experiments/calibrate_intervals.py, and the interval that they rest on."""

import numpy as np
import pytest
from scipy.optimize import minimize_scalar

from experiments.calibrate_intervals import GAMES, false_alarms, least_coverage, pair_of


@pytest.mark.parametrize("step", [1, 0.5])
def test_a_rare_paired_difference_is_covered(step):
    assert least_coverage(0, step) > 0.925


@pytest.mark.parametrize(("rose", "fell"), [(12, 3), (0, 7), (0, 0), (300, 450)])
def test_the_ends_of_a_paired_difference_are_where_the_score_test_rejects(rose, fell):
    def score(gap):
        def misfit(falls):
            return -np.array([rose, fell, GAMES - rose - fell]) @ np.log([falls + gap, falls, 1 - 2 * falls - gap])

        falls = minimize_scalar(misfit, bounds=(max(-gap, 0), (1 - gap) / 2), options={"xatol": 1e-12}).x
        return (rose - fell - GAMES * gap) / np.sqrt(GAMES * (2 * falls + gap - gap**2))

    _, low, high = pair_of(rose, fell, 1).share_difference()
    assert (score(low), score(high)) == pytest.approx((1.96, -1.96), abs=1e-3)


def test_a_fair_sweep_raises_a_false_alarm_once_in_twenty():
    assert 0.025 < false_alarms(1500, 5) < 0.067  # three standard errors above 5%
