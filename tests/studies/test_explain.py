"""Where the gap between two bots comes from."""

import pytest

import simulate
from tests.studies.planted import RECKLESS, TWINS, row


@pytest.fixture(scope="module")
def gaps():
    return simulate.explain("quacks", strategies=[RECKLESS, "threshold"], games=600).table()


def test_the_gap_is_that_of_a_plain_run(gaps):
    seats = simulate.run("quacks", strategies=[RECKLESS, "threshold"], games=600).seats
    for name, column in {"win rate": "win_share", "score": "score"}.items():
        means, found = seats.groupby("strategy", observed=True)[column].mean(), row(gaps, part="result", name=name)
        assert (found.ours, found.theirs) == pytest.approx((means[RECKLESS], means["threshold"]))


def test_the_sources_and_the_last_round_add_up_to_the_gap(gaps):
    score = row(gaps, part="result", name="score").difference
    assert score < -1
    assert gaps.query("part == 'sources'").difference.sum() == pytest.approx(score)
    rounds = gaps.query("part == 'rounds'")
    assert list(rounds.name) == list(range(1, 10))
    assert rounds.difference.iloc[-1] == pytest.approx(score)


def test_the_choice_in_which_they_differ_shows(gaps):
    drawing = row(gaps, part="choices", name="keep drawing: yes")
    assert drawing.ours == 1
    assert drawing.low > 0


def test_levels_add_up_in_drunkquest():
    gaps = simulate.explain("drunkquest", strategies=["party", "party:heroics=0"], games=200).table()
    score = row(gaps, part="result", name="score").difference
    assert gaps.query("part == 'sources'").difference.sum() == pytest.approx(score)


@pytest.mark.parametrize("games", [1, 2, 2000])
def test_identical_bots_yield_no_finding(games):
    assert simulate.explain("quacks", strategies=TWINS, games=games).findings == []


def test_one_bot_is_refused(cli, no_play):
    done = cli("explain", "quacks", "-s", "threshold")
    assert done.status == 2
    assert "two different bots" in done.err
