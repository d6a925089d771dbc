"""Holding a seeded sample to an exact figure."""

from math import sqrt
from statistics import stdev

import pytest

ERRORS = 4


def chance(exact, trials, rounding=0):
    """Equal to any share of that many trials within four standard errors."""
    return pytest.approx(exact, abs=ERRORS * sqrt(exact * (1 - exact) / trials) + rounding)


def mean_of(sample, exact, rounding=0):
    return pytest.approx(exact, abs=ERRORS * stdev(sample) / sqrt(len(sample)) + rounding)
