"""`impact` needs fewer games than the plain difference of two arms, and measures the same thing."""

import numpy as np
import pytest

import simulate
from experiments.calibrate_intervals import DICE_CASES, DiceGame, on_dice
from simulate.engine.bots.treatments import UNTREATED
from simulate.planning.items import items_of
from simulate.planning.setups import setup_for
from simulate.playing.batch_runner import BatchRunner
from simulate.playing.trials import Trials
from tests.studies.planted import about_95, near, row


@pytest.mark.parametrize("case", ["250 games, the fewest with controls", "unfair seats, and games that nobody wins"])
def test_the_intervals_cover_an_exact_effect(case):
    covered, bias = on_dice(*DICE_CASES[case], 600)
    assert covered == about_95(600)
    assert abs(bias) < 3 / np.sqrt(600)


def test_a_card_that_always_wins_is_measured_without_luck():
    # With it the seat wins every game. Without it the four seats win a quarter on average, however unfair they are.
    game = DiceGame(bonus=20, edges=(4, 0, 0, -3))
    assert game.estimate(np.random.default_rng(0), 400).value == pytest.approx(0.75)


def test_the_controls_average_zero_among_unequal_bots():
    setup = setup_for("impact", "antidote", {"strategies": ["racer", "bully"], "players": 3})
    trial = Trials(BatchRunner(setup), setup).trial(items_of(setup.plan())[0])
    payoff, rank, *seats_and_bots = trial.arm(UNTREATED, range(1500)).controls
    assert [abs(each.mean()) < 4 * each.std() / np.sqrt(1500) for each in (payoff, rank)] == [True, True]
    assert np.mean(seats_and_bots, axis=1) == pytest.approx([0, 0, 0], abs=1e-12)


def test_the_games_that_are_watched_are_the_untreated_arm():
    study = simulate.impact("antidote", only="swift_boots,duel", games=300)
    assert study.summary()["games"] == 3 * 300


def test_a_precision_watches_no_more_games_than_it_plays():
    study = simulate.impact("antidote", only="swift_boots", precision=0.05)
    assert study.summary()["games"] == 2 * row(study.table()).games


def test_a_cat_is_set_against_the_mean_of_its_level():
    options = {"games": 1900, "set": {"cats.tiger_3.hp": 1}}
    study, alone = (simulate.impact("catquest", only=only, **options) for only in ("level 3 cat", "tiger_3"))
    table, plain = study.table(), row(alone.table())
    tiger = row(table, name="tiger_3")
    assert study.summary()["games"] == (len(table) + 1) * 1900  # each cat's, and those that are watched
    assert table.effect.sum() == pytest.approx(0, abs=1e-9)
    assert tiger.high < -0.05
    assert near(plain, "effect", tiger.effect)
    assert tiger.high - tiger.low < 0.9 * (plain.high - plain.low)


def test_trials_that_cut_their_games_differently_still_share_an_arm():
    setup = setup_for("impact", "antidote", {})
    item, runner = items_of(setup.plan())[0], BatchRunner(setup)
    whole = Trials(BatchRunner(setup), setup).trial(item).arm(UNTREATED, range(200))
    trial = Trials(runner, setup).trial(item)
    for games in (range(40, 80), range(120, 160), range(60, 200), range(50), range(130, 140)):
        arm = trial.arm(UNTREATED, games)
        assert np.array_equal(arm.wins, whole.wins[games])
        assert np.array_equal(arm.controls, whole.controls[:, games])
    assert runner.games == 200


def test_only_so_many_games_are_watched_and_they_give_the_controls(monkeypatch):
    options = {"only": "sword", "games": 1000}
    monkeypatch.setattr("simulate.studies.untreated_games.MOST_OBSERVED", 2)
    plain = row(simulate.impact("catquest", **options).table())
    monkeypatch.setattr("simulate.studies.untreated_games.MOST_OBSERVED", 900)
    study = simulate.impact("catquest", **options)
    assert study.summary()["games"] == 2 * 1000 + 900
    assert row(study.table()).high - row(study.table()).low < plain.high - plain.low
