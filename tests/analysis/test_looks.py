"""A study stops soon after it has the games that its precision needs."""

import math

import pytest

from simulate.analysis.looks import looks_until


def stops(width_at, precision, most=10**6):
    found = []
    for count in looks_until(precision, lambda: width_at(found[-1]), most, 4):
        found.append(count)
    return found


@pytest.mark.parametrize("needed", [1500, 7203, 250_000])
@pytest.mark.parametrize("power", [0.5, 1])  # a rare difference's interval narrows in proportion to the games
def test_the_last_look_is_within_two_percent_of_the_need(needed, power):
    found = stops(lambda games: 0.01 * (needed / games) ** power, 0.01)
    assert found[-2] < needed <= found[-1] <= 1.02 * needed + 4
    assert {count % 4 for count in found} == {0}


@pytest.mark.parametrize("width", [math.nan, math.inf, 1.0])
def test_a_width_that_never_narrows_doubles_the_games_up_to_the_most(width):
    assert stops(lambda games: width, 0.01, most=5001) == [1000, 2004, 4012, 5001]
