import numpy as np
import pytest
from scipy.stats import binom, binomtest

import simulate
from simulate.analysis.drawn_sums import Stratum, tails, usual_mean
from simulate.analysis.intervals import Estimate
from simulate.playtesting.agreement import Agreement, Compared
from simulate.playtesting.figures import Figure
from simulate.playtesting.power import power_of
from tests import ROOT

EXAMPLE = ROOT / "experiments/drunkquest/simulated_playtests.csv"
BOTS = ["chugger", "party", "lightweight"]


def sheet_of(bot, games, folder, change=lambda rows: rows):
    results = simulate.run("drunkquest", games=games, strategies=[bot], seed=5, out=folder / "run")
    rows = results.seats.merge(results.games[["game", "est_minutes"]]).rename(columns={"est_minutes": "minutes"})
    change(rows[["game", "seat", "hero", "score", "won", "minutes", "drinks"]]).to_csv(folder / "a.csv", index=False)
    return folder / "a.csv"


def compared(sheet):
    return simulate.playtests("drunkquest", sheet, strategies=BOTS, games=1000).summary()


def disagreements(summary):
    return [row["figure"] for row in summary["figures"] if row["disagrees"]]


def test_the_chances_of_wins_at_two_table_sizes_are_those_of_two_binomials():
    # With the recorded games, the pools hold a half and a quarter of wins.
    two = Stratum(np.repeat([1.0, 0], [5, 1]), np.repeat([1.0, 0], [45, 49]))
    four = Stratum(np.repeat([1.0, 0], [3, 3]), np.repeat([1.0, 0], [22, 72]))
    chances = np.convolve(binom.pmf(range(7), 6, 0.5), binom.pmf(range(7), 6, 0.25))
    assert tails([two, four]) == pytest.approx((chances[:9].sum(), chances[8:].sum()))


def test_the_usual_range_is_that_of_a_binomial():
    found = usual_mean([Stratum(np.zeros(12), np.repeat([1.0, 0], [25, 75]))])
    assert found == pytest.approx((0.25, *np.array(binom.interval(0.95, 12, 0.25)) / 12))


@pytest.mark.parametrize("games", [12, 200])
def test_false_alarms_and_lost_bots_are_rare_even_beside_few_simulated_games(games):
    """Two bots that differ only a little, so that the wrong one is often picked; and a long tail."""
    luck, sheets, alarms, lost = np.random.default_rng(games), 100, 0, 0
    figures = [Figure("seat", "won", lambda each: each["won"][:, 0], True)]
    figures += [Figure("drinks", "drinks", lambda each, seat=seat: each["drinks"][:, seat]) for seat in range(3)]

    def play(count, thirst):
        return {
            3: {"won": luck.multinomial(1, [1 / 3] * 3, count) * 1.0, "drinks": luck.exponential(thirst, (count, 3))}
        }

    for _ in range(sheets):
        found = Agreement(figures, play(games, 10), {"true": play(200, 10), "other": play(200, 10.5)})
        alarms += any(row.disagrees for row in found.compared)
        lost += "true" not in (found.best, *found.alike)
    assert binomtest(max(alarms, lost), sheets, 0.05, "greater").pvalue > 0.05


def test_the_least_gap_is_found_four_times_in_five():
    seat = Compared(Figure("", "seat", None, True, "first"), 40, 0, Estimate(0.25, 0, 1), 0.43, 1, False, "")
    power, clear = power_of(seat, 0.01, 40), binom.isf(0.005, 40, 0.25)
    assert binom.sf(clear, 40, 0.25 + power.gap) == pytest.approx(0.8)
    clear = binom.isf(0.005, power.games_needed, 0.25)
    assert binom.sf(clear, power.games_needed, 0.3) == pytest.approx(0.8, abs=0.03)


@pytest.mark.parametrize("bot", BOTS)
def test_a_bots_own_games_are_matched_to_it(bot, tmp_path):
    summary = compared(sheet_of(bot, 50, tmp_path))
    assert (summary["best_bot"], summary["disagrees"], summary["recorded_games"]) == (bot, False, 50)


def test_a_seat_that_always_wins_is_found(tmp_path):
    summary = compared(sheet_of("party", 12, tmp_path, lambda rows: rows.assign(won=rows.seat == 2)))
    assert disagreements(summary) == ["win rate of player 3 in turn order"]


def test_slow_people_still_resemble_their_bot(tmp_path):
    summary = compared(sheet_of("chugger", 30, tmp_path, lambda rows: rows.assign(minutes=rows.minutes * 10)))
    assert (summary["best_bot"], disagreements(summary)) == ("chugger", ["mean length in minutes"])


def test_the_example_with_its_page(cli, tmp_path):
    summary = cli(
        "playtests", "drunkquest", EXAMPLE, "-n", 300, "-s", "party", "-s", "random", "--out", "out", "--json"
    ).json
    assert summary["best_bot"] == "party"
    assert [(row["players"], row["rule_of_thumb"]) for row in summary["minutes"]] == [(3, 15), (4, 25), (5, 35)]
    page = (tmp_path / "out/report.html").read_text("utf-8")
    assert "rest on stand-ins" in page
    assert str(ROOT) not in page


def test_minutes_without_a_model_are_shared_among_the_rounds(cli, tmp_path):
    (tmp_path / "a.csv").write_text("Seat,Minutes\n1,45\n2,\n")
    summary = cli("playtests", "quacks", "a.csv", "-n", 100, "-s", "odds", "--json").json
    assert (summary["best_bot"], summary["minutes"][0]["minutes_a_turn"]) == (None, 45 / 9)
    assert "no minutes to compare" in summary["findings"][-1]


def test_too_many_games_are_refused(cli):
    done = cli("playtests", "drunkquest", EXAMPLE, "-n", 100_001)
    assert (done.status, "100" in done.err) == (2, True)
