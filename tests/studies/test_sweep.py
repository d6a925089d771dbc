"""Settings over a grid."""

import pytest

import simulate
from tests.studies.planted import RECKLESS, TEAM, near, row

QUACKS = {"strategies": "threshold", "games": 400}


def test_each_table_size_has_its_own_seats_and_fair_share():
    study = simulate.sweep("quacks", vary="players=2..4", **QUACKS)
    rates = study.table().query("metric == 'win_rate'")
    assert rates.groupby("players").size().to_dict() == {2: 2, 3: 3, 4: 4}
    assert list(rates.fair_share) == pytest.approx(list(1 / rates.players))
    assert "2 to 4 players" in repr(study)
    assert not any("even at" in finding for finding in study.findings)


def test_a_bots_parameter_is_played_against_the_unchanged_bot():
    study = simulate.sweep("quacks", vary="threshold.white=1,6,99", **QUACKS)
    rates = study.table().rename(columns={"threshold.white": "white"}).query("group == 'threshold (varied)'")
    assert near(row(rates, white=6), "value", 0.25)
    assert max(row(rates, white=white).high for white in (1, 99)) < 0.15
    assert any("most even at threshold.white=6" in finding for finding in study.findings)


def test_each_point_of_two_keys_is_the_plain_run_with_those_settings():
    study = simulate.sweep("quacks", vary=["rounds=2..3", "white_limit=5,9"], **QUACKS)
    scores = study.table().query("metric == 'mean(score)'")
    assert list(zip(scores.rounds, scores.white_limit, strict=True)) == [(2, 5), (2, 9), (3, 5), (3, 9)]
    for point in scores.itertuples():
        run = simulate.run("quacks", set={"rounds": point.rounds, "white_limit": point.white_limit}, **QUACKS)
        assert point.value == pytest.approx(run.seats.score.mean())
    assert any("rounds=2, white_limit=5" in text and "rounds=3, white_limit=9" in text for text in study.findings)
    page = study._repr_html_()
    assert page.index('alt="Mean score"') < page.index('alt="Win rate of seat 0"')  # what varies comes first


@pytest.mark.parametrize(
    ("given", "values"),
    [("1..4", [1, 2, 3, 4]), ("2..7:2", [2, 4, 6]), ("5, 3", [5, 3]), ("0..35", [*range(0, 34, 3), 35])],
)
def test_ranges(given, values):
    points = simulate.sweep("quacks", vary=f"starting_rubies={given}", strategies="threshold", games=1).table()
    assert list(points.starting_rubies.unique()) == values


@pytest.mark.parametrize("games", [1, 2, 400])
def test_luck_alone_yields_no_finding(games):
    # A second copy of a card that does nothing deals the deck differently.
    idle = {"cards.lucky_devil.points": 0}
    study = simulate.sweep("quacks", vary="cards.lucky_devil.copies=1,2", set=idle, strategies="threshold", games=games)
    assert study.findings == []


def test_a_key_that_changes_no_game_is_untested():
    # There are no orange 6-chips in the base game.
    study = simulate.sweep("quacks", vary=["prices.orange_6=1,9", "rounds=2,3"], **QUACKS)
    (untested,) = (finding for finding in study.findings if "untested" in finding)
    assert "prices.orange_6 at 1, 9" in untested


def test_a_team_has_one_win_rate_at_each_point():
    options = {**TEAM, "strategies": "racer", "games": 300}
    rates = simulate.sweep("antidote", vary="coop_breaths=1,60", **options).table().query("metric == 'win_rate'")
    team = simulate.run("antidote", **options).summary()["team"]
    assert row(rates, coop_breaths=1).value == 0
    point = row(rates, coop_breaths=60)
    assert (point.value, point.low, point.high) == pytest.approx((team["win_rate"], team["low"], team["high"]))


def test_rulings_are_told_apart_by_what_they_change():
    # `threshold` never uses the flask.
    line_up = {"strategies": ["threshold", RECKLESS], "games": 300}
    idle = simulate.sweep("quacks", rulings=True, only="flask_any_colour", **line_up)
    assert list(idle.table().verdict) == ["untested: it changed no game"]
    assert ["untested" in finding for finding in idle.findings] == [True]
    felt = simulate.sweep("catquest", rulings=True, only="attacks_per_turn", strategies="brawler", games=300)
    assert set(felt.table().setting) == {"attacks_per_turn"}
    assert felt.findings[0].startswith("attacks_per_turn=")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "--vary"),
        (["--vary", "ruonds=1..3"], "rounds"),
        (["--vary", "rounds=3..1"], "LOW must be below HIGH"),
        (["--vary", "rounds=3,7#8"], "7#8"),
        (["--vary", "threshold.white=5,6#7", "-s", "threshold"], "6#7"),
        (["--vary", "rounds=3"], "two values"),
        (["--vary", "players=2..9"], "players="),
        (["--vary", "threshold.white=6,100", "-s", "threshold"], "white=100"),
        (["--rulings", "--only", "flask_any_color"], "flask_any_colour"),
    ],
)
def test_a_bad_grid_is_refused_before_its_good_points_are_played(cli, no_play, arguments, cause):
    done = cli("sweep", "quacks", *arguments)
    assert done.status == 2
    assert cause in done.err
