"""`win_rates` and `mean` for any groups. The expected figures are worked out here, from the rows."""

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from scipy import stats

import simulate
from tests import ROOT

BOTS = ["threshold", "casual"]
FIGURES = ["win_rate", "low", "high"]


@pytest.fixture(scope="module")
def quacks():
    return simulate.run("quacks", games=600, strategies=BOTS)


@pytest.fixture(autouse=True)
def close_figures():
    yield
    pyplot.close("all")


def clustered(rows, column):
    """The mean, and its cluster-robust standard error with games as the clusters."""
    values = rows[column].astype(float)
    return values.mean(), np.sqrt(((values - values.mean()).groupby(rows.game).sum() ** 2).sum()) / len(rows)


def test_a_mean_has_the_cluster_robust_interval(quacks):
    found = quacks.mean("score", by=["strategy", "outcome"], where="seat > 0").set_index(["strategy", "outcome"])
    rows = quacks.seats.merge(quacks.games).query("seat > 0 and strategy == 'casual' and outcome == 'win'")
    mean, error = clustered(rows, "score")
    assert found.loc["casual", "win"].tolist() == pytest.approx(
        [mean, *stats.norm.interval(0.95, mean, error), rows.game.nunique()]
    )
    assert error > 1.1 * rows.score.sem()  # seats of one game meet the same fortune cards


def test_with_one_row_a_game_a_share_has_wilson_s_interval(quacks):
    wins = quacks.seats.query("seat == 2").won
    expected = stats.binomtest(int(wins.sum()), len(wins)).proportion_ci(method="wilson")
    assert quacks.mean("won", where={"seat": 2}).iloc[0].tolist() == pytest.approx([wins.mean(), *expected, 600])


def test_a_mean_from_a_few_games_has_no_interval(quacks):
    assert quacks.mean("score", where="game < 3")[["low", "high"]].isna().all(axis=None)


def test_intervals_cover_where_the_winner_is_nearly_always_in_the_group():
    """Each bin of games is a sample of its own. The truth is the rate over all of them."""
    results = simulate.run("quacks", games=20_000, strategies="threshold")
    truth = results.seats.query("rank <= 2 or explosions == 0").win_share.mean()
    found = results.win_rates("game", bins=200, where="rank <= 2 or explosions == 0")
    assert len(found) == 200
    assert 0.91 <= ((found.low <= truth) & (truth <= found.high)).mean() <= 0.99


@pytest.mark.parametrize(
    ("game", "options", "key"),
    [
        ("quacks", {"strategies": [*BOTS, "odds"]}, "win_rate"),
        (ROOT / "tests/own_games/fires.py", {"players": 3}, "win_rate"),
        (ROOT / "tests/own_games/one_against_three.py", {}, "win_rate"),
        (ROOT / "experiments/own_games/kuhn.py", {}, "mean_score"),
    ],
)
def test_strategies_and_seats_have_the_figures_that_a_run_prints(game, options, key):
    results = simulate.run(game, games=300, **options)
    for by, listed in (("strategy", "strategies"), ("seat", "seats")):
        printed = pd.DataFrame(results.summary()[listed])[[key, "low", "high"]]
        assert results.win_rates(by)[[key, "low", "high"]].to_numpy() == pytest.approx(printed.to_numpy())


def test_bins_leave_no_row_out(quacks):
    seats, found = quacks.seats, quacks.win_rates("explosions", bins=[1, 2, 4])
    assert found.explosions.tolist() == ["under 1", "1", "2 to 3", "4 or more"]
    groups = pd.cut(seats.explosions, [-1, 0, 1, 3, 99])
    assert found.win_rate.tolist() == pytest.approx(seats.groupby(groups, observed=True).win_share.mean().tolist())
    assert quacks.mean("seat", by=["game", "rank"], bins={"game": 3}).game.unique().tolist() == [
        "0 to 199",
        "200 to 399",
        "400 or more",
    ]


def test_a_query_sees_the_caller_s_variables_and_the_whole_run(quacks):
    most = 1
    rows = quacks.seats[(quacks.seats.explosions <= most) & (quacks.seats.score > quacks.seats.score.median())]
    found = quacks.win_rates(None, where="explosions <= @most and seats.score > score.median()")
    assert found.win_rate[0] == pytest.approx(rows.win_share.mean())


def test_a_game_counts_once_in_a_group_however_many_of_its_seats_do(quacks):
    games = quacks.games[quacks.games.game.isin(quacks.seats.query("explosions >= 3").game)]
    assert quacks.mean("margin", where="explosions >= 3")["mean"][0] == pytest.approx(games.margin.mean())


def test_a_name_in_two_tables_is_the_more_detailed_one_s_if_that_is_in_use(quacks):
    rounds = quacks.table("rounds")
    assert quacks.mean("score", by="round")["mean"].tolist() == pytest.approx(rounds.groupby("round").score.mean())
    assert quacks.mean("seats.score", by="round")["mean"].tolist() == pytest.approx([quacks.seats.score.mean()] * 9)


def test_a_family_of_columns_groups_seats_by_what_they_have(quacks):
    seats, found = quacks.seats, quacks.win_rates("bought_*").set_index("bought")
    assert found.win_rate["black"] == pytest.approx(seats[seats.bought_black > 0].win_share.mean())
    assert quacks.mean("vp_*")["mean"].sum() == pytest.approx(seats.score.mean())


def test_a_seat_counts_for_each_cat_in_its_team():
    results = simulate.run("catquest", games=300, strategies="brawler")
    seats = results.seats
    has_one = (seats.filter(regex="^cat_") == "lynx").any(axis=1)
    expected = seats[has_one].win_share.mean()
    assert results.win_rates("cat_*").set_index("cat").win_rate["lynx"] == pytest.approx(expected)
    assert results.win_rates("family").set_index("family").win_rate["lynx"] == pytest.approx(expected)


def test_a_card_splits_the_seats_into_those_that_held_it_and_the_rest():
    results = simulate.run("antidote", games=200, strategies="racer")
    held = results.seats.merge(results.table("cards").query("card == 'ambush'"), how="left").card.notna()
    found = results.win_rates(results.cards.ambush)
    assert found.ambush.tolist() == [False, True]
    assert found.win_rate.tolist() == pytest.approx(results.seats.groupby(held).win_share.mean().tolist())
    assert "stand-ins" in repr(found)
    assert "stand-ins" in found.plot().get_title("right")


def test_folders_are_answered_side_by_side_with_the_same_bins(quacks):
    short = simulate.run("quacks", games=300, strategies=BOTS, set={"rounds": 5})
    both = simulate.load(quacks.folder, short.folder)
    margins = both.mean("margin", by="rounds").set_index("rounds")["mean"]
    assert margins.to_dict() == pytest.approx({9: quacks.games.margin.mean(), 5: short.games.margin.mean()})
    found = both.win_rates("draws", bins=4)
    assert found.draws.nunique() == 4
    assert [text.get_text() for text in found.plot().figure.legends[0].texts][:2] == ["rounds=9", "rounds=5"]
    assert set(both.win_rates(where="rounds == 5").games) == {300}


@pytest.mark.parametrize(("by", "along"), [("strategy", 0), ("seat", 1)])
def test_a_plot_has_the_groups_on_an_axis_and_the_intervals_as_error_bars(quacks, by, along):
    rates = quacks.win_rates(by).sort_values("win_rate" if by == "strategy" else "seat")
    assert isinstance(rates, pd.DataFrame)
    assert list(rates.columns) == [by, *FIGURES, "games"]
    for axes, place in ((rates.plot(), along), (rates.plot.barh(), 0), (rates.plot(kind="bar"), 1)):
        (bars,) = axes.collections
        assert np.array(bars.get_segments())[:, :, place] == pytest.approx(rates[["low", "high"]].to_numpy())
        assert (axes.get_ylabel(), axes.get_xlabel())[place] == by
    assert rates.plot(x="low", y="high").get_xlabel() == "low"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"by": "explosion"}, 'Did you mean "explosions"'),
        ({"by": "explodd"}, 'Did you mean "exploded"'),
        ({"by": "bougt_*"}, r'Did you mean "bought_\*"'),
        ({"by": 3}, "takes a column's name"),
        ({"where": "scor > 3"}, 'Did you mean "score"'),
        ({"where": "strategy != 'casul'"}, 'Did you mean "casual"'),
        ({"where": {"strategy": "casul"}}, 'Did you mean "casual"'),
        ({"where": "score >"}, "cannot be worked out"),
        ({"where": "score"}, "not true or false"),
        ({"where": "score = 0"}, "Write == for"),
        ({"where": "score > 999"}, "no row where score > 999"),
        ({"bins": 3}, "it has none"),
        ({"by": ["score", "draws"], "bins": 3}, "say which"),
        ({"by": "score", "bins": {"scor": 3}}, 'Did you mean "score"'),
        ({"by": "score", "bins": [5, 1]}, "rising edges"),
    ],
)
def test_a_bad_argument_gets_a_message(quacks, arguments, message):
    with pytest.raises(simulate.InputError, match=message):
        quacks.win_rates(**arguments)


def test_labels_have_no_mean(quacks):
    with pytest.raises(simulate.InputError, match="holds labels"):
        quacks.mean("strategy")


def test_two_results_compare_as_their_folders_do(quacks):
    short = simulate.run("quacks", games=600, strategies=BOTS, set={"rounds": 5})
    study = simulate.compare(quacks, short, only="margin")
    gaps = short.games.margin - quacks.games.margin
    row = study.table().set_index("metric").loc["mean(margin)"]
    assert [row.low, row.high] == pytest.approx(stats.norm.interval(0.95, gaps.mean(), gaps.sem(ddof=0)))
    assert study.table().equals(simulate.compare(quacks.folder, short.folder, only="margin").table())
    assert quacks.folder.name not in study.summary()["command"]
    with pytest.raises(simulate.InputError, match="two runs, and not 1"):
        simulate.compare(quacks, set={"rounds": 5})


def test_a_study_s_figure_is_matplotlib_s(quacks, tmp_path):
    report = quacks.report()
    figure = report.figure("explosions by round")
    assert figure.get_suptitle() == "Explosions by round"
    assert figure.axes[0].lines[0].get_ydata() == pytest.approx(quacks.table("rounds").groupby("round").exploded.mean())
    figure.axes[0].set_xlabel("Runde")
    figure.savefig(tmp_path / "mine.svg")
    assert "Runde" in (tmp_path / "mine.svg").read_text()
    with pytest.raises(simulate.InputError, match='Did you mean "Explosions by round"'):
        report.figure("explosion by rounds")


def test_a_card_that_is_not_played_as_printed_is_named():
    edit = {"meddling.ambush.effects": "unmodelled: a riddle"}
    results = simulate.run("antidote", games=20, strategies="racer", set=edit)
    assert "unmodelled: ambush" in repr(results.win_rates("card"))
    assert "unmodelled" not in repr(results.win_rates("seat"))


def test_minutes_and_groups_that_overlap_have_their_notes():
    results = simulate.run("drunkquest", games=40, players=3, strategies="party")
    assert "With 3 players, the rulebook's figure for est_minutes is 15." in repr(results.mean("est_minutes"))
    assert "counts in every group" in repr(results.win_rates(by="times_played"))
