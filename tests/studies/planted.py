"""What the tests of studies share."""

from math import sqrt

import pytest

CHEAP_BOTS = {"quacks": "threshold", "antidote": "racer", "catquest": "brawler", "drunkquest": "party"}
TWINS = ["threshold", "threshold:white=6"]  # one bot under two labels
RECKLESS = "threshold:white=99"  # it draws until its pot explodes
TEAM = {"variant": "cooperative", "set": {"coop_breaths": 60, "max_breaths": 99}}  # racers win some games of it


def about_95(trials):
    """Three standard errors either way, so an interval that is too wide fails too."""
    return pytest.approx(0.95, abs=3 * sqrt(0.95 * 0.05 / trials))


def coverage(estimates, truth):
    covered = [estimate.low <= truth <= estimate.high for estimate in estimates]
    return sum(covered) / len(covered)


def row(frame, **wanted):
    """The one row with these values."""
    (found,) = (each for each in frame.itertuples() if all(getattr(each, key) == wanted[key] for key in wanted))
    return found


def near(found, value, truth):
    """Within four standard errors, by the row's own interval."""
    return abs(getattr(found, value) - truth) <= found.high - found.low
