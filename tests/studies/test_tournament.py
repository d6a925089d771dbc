"""Rankings and equilibria: of games solved on paper, and of real bots."""

from pathlib import Path

import numpy as np
import pytest

import simulate
from simulate.analysis.equilibrium import Payoffs, mixes
from simulate.engine.contest import Contest
from simulate.report.tournaments import Standings
from tests.studies.planted import RECKLESS, TEAM, TWINS, about_95, coverage, near, row


def standings(labels, seats, wins, is_cooperative=False):
    """`wins` gives each bot's win rate at a table of a mix."""
    bots = len(labels)
    tables = {mix: (np.array(wins(mix), float), 1e-6 * np.eye(bots)) for mix in mixes(bots, seats)}
    return Standings(labels, seats, Contest(is_cooperative), Payoffs(bots, seats, tables), 0)


def duels(matrix):
    return lambda mix: [matrix[bot][sum(mix) - bot] if bot in mix else 0 for bot in range(len(matrix))]


def shares(found):
    return [share.value for share in found.equilibrium[0]]


def test_rock_paper_scissors_shows_a_cycle():
    # Each is played in proportion to the stake between the other two: 0.3, 0.2 and 0.1.
    found = standings(["rock", "paper", "scissors"], 2, duels([[0.5, 0.4, 0.7], [0.6, 0.5, 0.2], [0.3, 0.8, 0.5]]))
    assert shares(found) == pytest.approx([1 / 2, 1 / 3, 1 / 6], abs=0.002)
    assert all(share.low < share.value < share.high for share in found.equilibrium[0])
    assert found.verdicts()["dominant"] is None
    assert "There is a cycle: rock beats scissors, which beats paper, which beats rock." in found.findings()


def test_a_dominant_strategy_takes_the_whole_mix():
    found = standings(["poor", "best", "fair"], 2, duels([[0.5, 0.2, 0.3], [0.8, 0.5, 0.55], [0.7, 0.45, 0.5]]))
    assert shares(found) == pytest.approx([0, 1, 0], abs=0.002)
    assert found.verdicts() == {"dominant": "best", "cycle": []}
    assert [rate.value for rate in found.rates] == pytest.approx([1 / 3, 1.85 / 3, 1.65 / 3])


def test_a_three_player_game_in_which_it_pays_to_be_the_odd_one():
    # With a share p of hawks, a hawk's gain over a third is (1-p)(4(1-p)/15 - p/6), which is 0 at p = 8/13.
    rates = {(0, 0, 0): [1 / 3, 0], (0, 0, 1): [0.25, 0.5], (0, 1, 1): [0.6, 0.2], (1, 1, 1): [0, 1 / 3]}
    found = standings(["hawk", "dove"], 3, rates.get)
    assert shares(found) == pytest.approx([8 / 13, 5 / 13], abs=0.002)
    assert found.verdicts() == {"dominant": None, "cycle": []}


def test_a_bot_that_wins_both_extreme_tables_and_loses_the_mixed_one_is_not_dominant():
    # Those who dare always win when they are one or three of four, and never when they are two.
    game, bots = Path(__file__).parents[1] / "own_games" / "odd_ones.py", ["plain:dares=true", "plain"]
    study = simulate.tournament(game, strategies=bots, players=4, games=1600, ladder=0)
    assert row(study.table("matrix"), name=bots[0], against=bots[1]).win_rate == 1
    assert row(study.table("matrix"), name=bots[1], against=bots[0]).win_rate == 0
    assert study.summary()["dominant"] is None


@pytest.mark.parametrize(("all_three", "dominant"), [([0.5, 0.3, 0.2], "a"), ([0.3, 0.5, 0.2], None)])
def test_a_dominant_bot_also_leads_at_a_table_with_a_third(all_three, dominant):
    def wins(mix):
        return all_three if mix == (0, 1, 2) else np.array([3, 2, 1]) / sum(3 - bot for bot in mix)

    assert standings("abc", 3, wins).verdicts()["dominant"] == dominant


@pytest.mark.parametrize(("errors", "dominant"), [(2.2, None), (3.0, "a")])
def test_the_error_rate_is_shared_over_the_tables(errors, dominant):
    # Three mixed tables have six leads, so each needs 2.64 standard errors, where one alone would need 1.96.
    leads = {1: 0.5, 2: errors * 0.02, 3: 0.2}
    tables = {}
    for mix in mixes(2, 4):
        lead, count = leads.get(mix.count(0), 0), mix.count(0)
        tables[mix] = (1 - count * lead) / 4 + np.array([lead, 0]), 0.02**2 / 2 * np.eye(2)
    assert Standings("ab", 4, Contest(), Payoffs(2, 4, tables), 0).verdicts()["dominant"] == dominant


@pytest.mark.parametrize(("rates", "dominant"), [([0.1, 0.3, 0.4, 0.6], "a"), ([0.1, 0.4, 0.3, 0.6], None)])
def test_in_a_team_a_dominant_bot_helps_in_any_company(rates, dominant):
    assert standings("ab", 3, lambda mix: [rates[mix.count(0)]] * 2, True).verdicts()["dominant"] == dominant


def test_the_ranking_covers_the_true_rate_in_random_company():
    strength = np.array([3.0, 2.0, 1.0])  # a seat wins in proportion to this
    truth = np.mean([3 / (3 + first + second) for first in strength for second in strength])

    def estimate(luck):
        tables = {}
        for mix in mixes(3, 3):
            seats = np.bincount(mix, minlength=3)
            games = luck.multinomial(1, seats * strength / (seats @ strength), 100) / np.maximum(seats, 1)
            tables[mix] = games.mean(axis=0), np.cov(games.T) / 100
        return Payoffs(3, 3, tables).against(np.full(3, 1 / 3))[0]

    assert coverage(map(estimate, map(np.random.default_rng, range(600))), truth) == about_95(600)


@pytest.mark.parametrize("players", [2, 4])
def test_a_bot_that_always_explodes_is_dominated(players):
    study = simulate.tournament("quacks", strategies=[RECKLESS, "threshold"], players=players, games=1200)
    assert study.summary()["dominant"] == "threshold"
    assert list(study.table("ranking").name) == ["threshold", RECKLESS]
    assert row(study.table("equilibrium"), name="threshold").share == pytest.approx(1, abs=0.002)
    assert study.table("ranking").win_rate.mean() == pytest.approx(1 / players)
    assert row(study.table("matrix"), name=RECKLESS, against=RECKLESS).win_rate == pytest.approx(1 / players)


def test_a_cell_of_the_matrix_is_one_bot_against_a_table_of_the_other():
    lone, rest, options = "threshold:white=5", "threshold", {"players": 3, "games": 3000}
    cell = row(
        simulate.tournament("quacks", strategies=[lone, rest], **options).table("matrix"), name=lone, against=rest
    )
    played = simulate.run("quacks", strategies=[lone, rest, rest], seed=1, **options).win_rates()
    assert near(cell, "win_rate", row(played, strategy=lone).win_rate)


@pytest.mark.parametrize("players", [2, 3])
def test_identical_bots_yield_no_finding(players):
    study = simulate.tournament("quacks", strategies=TWINS, players=players, games=2000)
    assert study.findings == []
    assert (study.summary()["dominant"], study.summary()["cycle"]) == (None, [])


def test_a_team_of_one_bot_has_the_teams_win_rate():
    options = {**TEAM, "players": 3, "games": 900}
    study = simulate.tournament("antidote", strategies=["racer", "random"], **options)
    team = simulate.run("antidote", strategies="racer", **options).seats.won.mean()
    assert near(row(study.table("matrix"), name="racer", against="racer"), "win_rate", team)
    assert study.table("ranking").name[0] == "racer"
    assert not any("fair" in finding for finding in study.findings)


def test_a_team_that_has_not_won_yet_still_might():
    options = {"variant": "cooperative", "set": {"coop_breaths": 1}, "players": 2, "games": 60}
    cells = simulate.tournament("antidote", strategies=["racer", "random"], **options).table("matrix")
    assert (cells.win_rate == 0).all()
    assert (cells.high > 0.05).all()  # each table played 20 games


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["-s", "threshold"], "two bots"), (["--only", "threshhold"], "threshold"), (["--fixed-seats"], "fixed seats")],
)
def test_a_tournament_that_cannot_be_held_is_refused(cli, no_play, arguments, cause):
    done = cli("tournament", "quacks", *arguments)
    assert done.status == 2
    assert cause in done.err
