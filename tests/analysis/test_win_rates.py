import numpy as np
import pytest

from simulate.analysis.intervals import wilson
from simulate.analysis.metrics import WIN_RATE
from simulate.analysis.ratios import Ratio
from simulate.analysis.verdict import verdict
from simulate.analysis.win_rates import WinCounts


def counts_of(strategy, won):
    strategy, won = np.broadcast_arrays(strategy, np.asarray(won, int))
    counts = WinCounts("ab"[: strategy.max() + 1], ["any"], won.shape[1])
    counts.add(np.zeros(len(won), int), strategy.ravel(), won.ravel())
    return counts


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"), [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718)]
)
def test_a_seats_interval_is_wilsons_in_newcombes_worked_examples(wins, games, low, high):
    won = [[1, 0]] * wins + [[0, 1]] * (games - wins)
    assert counts_of(0, won).by_seat()[0] == pytest.approx((wins / games, low, high), abs=5e-5)
    assert wilson(wins / games, games) == pytest.approx((wins / games, low, high), abs=5e-5)


def test_joint_winners_split_the_win_and_a_timeout_lowers_the_fair_share():
    counts = counts_of([0, 1], [[1, 1], [1, 0], [0, 0], [1, 0]])
    assert [rate.value for rate in counts.by_strategy().values()] == [2.5 / 4, 0.5 / 4]
    assert counts.fair_share == 3 / 4 / 2


def test_intervals_cover_the_truth_95_times_in_100_for_a_strategy_in_three_seats():
    random, covered = np.random.default_rng(0), 0
    for _ in range(1000):
        won = np.eye(4, dtype=int)[random.choice(4, 400, p=[0.4, 0.2, 0.2, 0.2])]
        rate = counts_of([0, 1, 1, 1], won).by_strategy()["b"]
        covered += rate.low <= 0.2 <= rate.high
    assert 930 <= covered <= 970


def test_the_verdict_names_an_unfair_seat_and_rarely_cries_wolf():
    random = np.random.default_rng(1)

    def judged(chances):
        return verdict(counts_of(0, np.eye(4, dtype=int)[random.choice(4, 2000, p=chances)]), fixed_seats=False)[0]

    assert judged([0.4, 0.2, 0.2, 0.2]).startswith("Above the fair 25.0%: seat 0")
    assert sum(not judged([0.25] * 4).startswith("No seat") for _ in range(500)) <= 35


def test_a_group_whose_size_is_luck_and_that_always_holds_the_winner_is_covered():
    """The winner and each of three others with a chance of a half: 1 win for 2.5 seats."""
    luck, covered = np.random.default_rng(0), 0
    for _ in range(400):
        sizes = 1.0 + luck.binomial(3, 0.5, 500)
        estimate = WIN_RATE.estimate(Ratio.of(np.ones(500), sizes, np.ones(500)))
        covered += estimate.low <= 0.4 <= estimate.high
    assert covered >= 368
