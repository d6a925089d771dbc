"""95% intervals hold a known value 95% of the time."""

import numpy as np
import pytest

import simulate
from simulate.analysis.intervals import together
from simulate.analysis.looks import looks
from simulate.analysis.metrics import WIN_RATE
from simulate.analysis.ratios import Grouping, Pair, Ratio
from simulate.analysis.win_rates import WinCounts
from tests.studies.planted import TWINS, about_95, coverage, row

pytestmark = pytest.mark.slow

TRIALS, GAMES, SEATS = 2000, 300, 4
GAME = np.repeat(np.arange(GAMES), SEATS)
THREE_AND_ONE = np.tile([0, 0, 0, 1], GAMES)


def trials(count=TRIALS):
    return map(np.random.default_rng, range(count))


def first_group(codes, values):
    return Ratio(*Grouping(GAME, GAMES, codes, (0, 1)).sums(values)[0])


def test_a_mean_over_seats_that_share_their_luck():
    # Seats taken as independent would cover 70% of the time.
    def estimate(luck):
        values = 40 + np.repeat(luck.normal(0, 5, GAMES), SEATS) + luck.normal(0, 2, GAMES * SEATS)
        return first_group(0 * GAME, values).mean()

    assert coverage(map(estimate, trials()), 40) == about_95(TRIALS)


def test_a_share_among_seats_that_luck_picks():
    def estimate(luck):
        happened = luck.random(GAMES * SEATS) < np.repeat(luck.choice([0.0, 0.6], GAMES), SEATS)
        known = np.where(luck.random(GAMES * SEATS) < 0.9, happened, np.nan)
        return first_group(luck.choice([0, 0, 0, 1, -1], GAMES * SEATS), known).share()

    assert coverage(map(estimate, trials()), 0.3) == about_95(TRIALS)


def test_the_win_rate_of_one_strategy_in_three_seats():
    # Only one of them can win, so seats taken as independent would cover 99.9% of the time.
    def estimate(luck):
        won = luck.multinomial(1, [0.28, 0.28, 0.28, 0.16], GAMES).ravel()
        return WIN_RATE.estimate(first_group(THREE_AND_ONE, won))

    assert coverage(map(estimate, trials()), 0.28) == about_95(TRIALS)


@pytest.mark.parametrize("truth", [0.05, 0.24, 0.6])
def test_the_win_rate_of_a_team(truth):
    # A team's rate can pass one over the number of seats, which no group of rivals' can.
    def estimate(luck):
        return WIN_RATE.estimate(first_group(0 * GAME, np.repeat(luck.random(GAMES) < truth, SEATS)))

    assert coverage(map(estimate, trials()), truth) == about_95(TRIALS)


def test_a_team_that_never_won_had_one_try_a_game():
    wilson_limit = 1.96**2 / (GAMES + 1.96**2)
    assert WIN_RATE.estimate(first_group(0 * GAME, 0.0 * GAME)).high == pytest.approx(wilson_limit, rel=1e-3)


def test_a_paired_difference_drops_the_luck_that_both_sides_share():
    groups = Grouping(GAME, GAMES, THREE_AND_ONE, (0, 1))

    def estimate(luck):
        shared, pair = luck.normal(0, 10, GAMES * SEATS), Pair()
        sides = (shared + shift + np.repeat(luck.normal(0, 1, GAMES), SEATS) for shift in (0, 0.5))
        pair.add(*(groups.by_game(side)[0] for side in sides))
        return pair.mean_difference()

    estimates = list(map(estimate, trials()))
    assert coverage(estimates, 0.5) == about_95(TRIALS)
    assert np.mean([each.half_width for each in estimates]) == pytest.approx(1.96 * (2 / GAMES) ** 0.5, rel=0.02)


def test_a_paired_difference_in_win_rates():
    def estimate(luck):
        pair, first = Pair(), luck.random(GAMES)
        second = np.where(luck.random(GAMES) < 0.5, first, luck.random(GAMES))
        pair.add(np.stack([first < 0.25, np.ones(GAMES)]), np.stack([second < 0.32, np.ones(GAMES)]))
        return pair.share_difference()

    assert coverage(map(estimate, trials()), 0.07) == about_95(TRIALS)


def add_games(counts, luck, games):
    """The lone strategy moves round the table and wins 40% of games. One game in ten is nobody's."""
    lone = np.arange(games.start, games.stop) % SEATS
    place = luck.choice(SEATS + 1, len(games), p=[0.4, 0.5 / 3, 0.5 / 3, 0.5 / 3, 0.1])
    winner = np.where(place < SEATS, (lone + place) % SEATS, -1)
    counts.add((winner < 0).astype(int), *((seat[:, None] == np.arange(SEATS)).ravel() for seat in (lone, winner)))


def test_stopping_at_a_precision_keeps_the_coverage():
    def stopped(luck):
        counts = WinCounts(["many", "lone"], ["win", "timeout"], SEATS)
        for stop in looks(10**6, SEATS):
            add_games(counts, luck, range(counts.games, stop))
            if counts.widest() <= 0.025:
                return counts

    runs = list(map(stopped, trials(600)))
    assert min(counts.games for counts in runs) > 1400  # 1.96² x 0.4 x 0.6 / 0.025² is 1475, four looks on
    assert coverage((counts.by_strategy()["lone"] for counts in runs), 0.4) == about_95(600)
    assert coverage((counts.by_strategy()["many"] for counts in runs), 0.5 / 3) == about_95(600)


def test_intervals_widened_together_all_hold_at_once():
    def all_hold(luck):
        won = luck.random((GAMES, 20)) < 0.4
        rates = (Ratio.of(column, np.ones(GAMES), np.ones(GAMES)).share(together(20)) for column in won.T * 1.0)
        return all(rate.low <= 0.4 <= rate.high for rate in rates)

    assert np.mean(list(map(all_hold, trials(600)))) == about_95(600)


def test_real_runs_to_a_precision_cover_the_fair_share():
    # One bot under two labels, in every seating: each label's true rate is exactly a third.
    line_up = {"players": 3, "strategies": [TWINS[0], *TWINS], "set": {"rounds": 2}, "jobs": 1}
    runs = (simulate.run("quacks", precision=0.025, seed=seed, **line_up).win_rates() for seed in range(60))
    rates = [row(rates, strategy=TWINS[0]) for rates in runs]
    assert coverage(rates, 1 / 3) == about_95(60)
    # So few runs cannot show that intervals are too wide, but their scatter can.
    errors = [(rate.win_rate - 1 / 3) / ((rate.high - rate.low) / 2 / 1.96) for rate in rates]
    assert np.std(errors) == pytest.approx(1, abs=0.3)


def test_a_precision_stops_at_one_count_in_whole_cycles_for_any_jobs():
    line_up = {"players": 3, "strategies": ["threshold:white=5", "threshold", "threshold:white=7"]}
    one, three = (simulate.run("quacks", precision=0.02, jobs=jobs, **line_up) for jobs in (1, 3))
    assert one.seats.equals(three.seats)
    assert one.seats.groupby(["strategy", "seat"], observed=True).size().nunique() == 1
    widest = max((rates.high - rates.low).max() / 2 for rates in map(one.win_rates, ("seat", "strategy")))
    assert 0.02 / 1.06 < widest <= 0.02  # looks are 10% apart, which is 5% in width
    assert one.summary()["complete"]


def test_games_that_run_out_before_the_precision_are_said_to():
    options = {"precision": 0.001, "games": 120, "strategies": "threshold"}
    summary = simulate.run("quacks", **options).summary()
    assert summary["games"] == 120
    assert any("ran out" in caveat for caveat in summary["caveats"])
    assert any(
        "ran out" in text for text in simulate.compare("quacks", vary="rounds=2,3", **options).summary()["warnings"]
    )


def test_a_study_stops_at_its_precision():
    study = simulate.compare("quacks", vary="rounds=2,3", strategies="threshold", precision=0.02)
    rates = study.table().query("metric == 'win_rate'")
    assert 0.02 / 1.06 < (rates.high - rates.low).max() / 2 <= 0.02
