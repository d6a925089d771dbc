"""Random rule sets, played by `random` bots in the compiled kernel with every index checked."""

from collections import Counter

import pytest
from hypothesis import given, reject, settings
from hypothesis.strategies import sampled_from

import simulate
from simulate.engine.run.match import Match
from simulate.engine.run.worker import Worker
from simulate.games.quacks import is_white
from simulate.games.quacks.kernel.outlook import WHOLE_OUTLOOK
from simulate.planning.plans import make_plan, make_rules
from tests.games.quacks.rule_sets import tables

pytestmark = pytest.mark.slow


def matched(table, bots):
    players, changes = table
    try:
        return Match(make_plan(make_rules("quacks", None, None, changes), bots, players, 0, False))
    except simulate.InputError:
        reject()


@settings(max_examples=150)
@given(tables())
def test_chips_are_conserved(table):
    worker = Worker(matched(table, ["random"]), 20)
    game = worker.state
    for number in range(20):
        worker.play(number, 1)
        held = [Counter([*seat.bag, *seat.waiting, *seat.openers]) for seat in game.seats]
        for seat, chips in zip(game.seats, held, strict=True):
            assert chips == {chip: count for chip, count in enumerate(seat.owned) if count}
            assert min(seat.rubies, seat.score, seat.droplet, seat.essence) >= 0
        for chip, in_box in enumerate(game.rules.supply):
            assert is_white(chip) or game.table.supply[chip] + sum(chips[chip] for chips in held) == in_box


@settings(max_examples=60)
@given(tables())
def test_points_sum_to_the_score_and_win_shares_to_one(table):
    matched(table, ["random"])
    results = simulate.run("quacks", games=200, players=table[0], set=table[1], strategies="random", detail="rounds")
    seats = results.seats
    assert seats.filter(like="vp_").sum(axis=1).tolist() == seats.score.tolist()
    totals = results.table("rounds").groupby(["game", "seat"])[["points", "draws"]].sum()
    assert totals.to_numpy().tolist() == seats[["score", "draws"]].to_numpy().tolist()
    assert (seats.groupby("game").win_share.sum().round(9) == 1).all()
    assert results.replay(0).differences == []


@settings(max_examples=60)
@given(tables())
def test_the_scripted_bots_cope_with_any_rules(table):
    worker = Worker(matched(table, ["expectimax", "odds", "specialist", "casual", "threshold"]), 20)
    worker.play(0, 20)
    assert worker.cells()["games"].shape[1] == 20


@settings(max_examples=60)
@given(tables(), sampled_from([["random", "casual"], ["odds", "specialist"]]))
def test_brewing_one_pot_at_a_time_gives_the_same_games_as_brewing_in_step(table, bots):
    match, rows = matched(table, bots), []
    for in_step in (False, True):
        worker = Worker(match, 100)
        assert not worker.state.rules.pots_are_watched
        worker.state.rules.pots_are_watched = in_step
        worker.play(0, 100)
        rows.append(worker.cells()["seats"].tolist())
    assert rows[0] == rows[1]


@pytest.mark.parametrize("variant", ["base", "all_in"])
def test_a_book_that_is_asked_only_about_what_it_reads_gives_the_same_games(variant):
    rules = make_rules("quacks", variant, None, {"book_set": "random"})
    match, rows = Match(make_plan(rules, ["odds", "expectimax"], 4, 0, False)), []
    for asks_all in (False, True):
        worker = Worker(match, 600)
        for effect in worker.state.rules.effects if asks_all else ():
            effect.appraisal_reads = WHOLE_OUTLOOK
        worker.play(0, 600)
        rows.append(worker.cells()["seats"].tolist())
    assert rows[0] == rows[1]
