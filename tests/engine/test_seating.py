from collections import Counter
from dataclasses import replace
from itertools import permutations, product
from math import comb, sqrt
from pathlib import Path

import numpy as np
import pytest

import simulate
from simulate import InputError
from simulate.engine.bots.treatments import UNTREATED
from simulate.engine.run.seating import challenging, fixed_seating, given_seatings, seatings, singling_out
from simulate.planning.setups import setup_for
from simulate.playing.batch_runner import BatchRunner
from simulate.playing.challenges import Challenge

GIFT = Path(__file__).parents[1] / "own_games" / "gift.py"
GIVERS, KEEPERS = ["plain:gives=true", "plain:gives=true,tag=1"], [f"plain:tag={tag}" for tag in range(10)]


def played(order, games):
    return np.array([order.at(game) for game in games])


def cycle(entries, seats):
    return list(map(tuple, seatings(entries, seats, 0).rows.tolist()))


@pytest.mark.parametrize(("entries", "seats"), [*product(range(1, 8), range(2, 7)), (7, 8), (12, 8), (32, 8)])
def test_each_block_puts_each_entry_in_each_seat_once(entries, seats):
    order = seatings(entries, seats, 3)
    for block in (0, 1, 5, 10**9):
        rows = played(order, range(block * entries, (block + 1) * entries))
        assert (np.arange(entries) == np.sort(rows, axis=0).T).all()


@pytest.mark.parametrize(("entries", "seats"), [(4, 4), (6, 4), (8, 8)])
def test_every_order_of_every_subset_comes_up_once(entries, seats):
    assert sorted(cycle(entries, seats)) == list(permutations(range(entries), seats))


@pytest.mark.parametrize(("entries", "seats"), [(2, 4), (3, 4), (3, 5), (4, 6)])
def test_too_few_entries_repeat_evenly_in_every_way(entries, seats):
    rows = product(range(entries), repeat=seats)
    assert sorted(cycle(entries, seats)) == [row for row in rows if np.ptp(np.bincount(row, minlength=entries)) <= 1]


@pytest.mark.parametrize(("entries", "seats"), [(8, 8), (12, 4), (12, 8), (7, 8), (20, 5)])
@pytest.mark.parametrize("games", [range(1500), range(7000, 12_000)])
def test_neighbours_and_company_are_far_more_even_than_by_luck(entries, seats, games):
    rows, others = played(seatings(entries, seats, 1), games), ~np.eye(entries, dtype=bool).ravel()
    at = [np.bincount((rows * entries + np.roll(rows, gap, 1)).ravel(), None, entries**2) for gap in range(1, seats)]
    for counts in (at[0][others], sum(at)[others]):
        assert counts.std() < sqrt(counts.mean()) / 2  # drawn at random, a count would scatter by about its root


@pytest.mark.parametrize(("entries", "seats", "count"), [(4, 3, 24), (2, 4, 6)])
def test_over_seeds_one_game_has_every_seating_alike(entries, seats, count):
    seen = Counter(tuple(seatings(entries, seats, seed).at(5)) for seed in range(100 * count))
    assert len(seen) == count
    assert all(65 < times < 135 for times in seen.values())


def test_a_sample_of_a_huge_cycle_does_not_repeat():
    order = seatings(12, 8, 0)
    rows = played(order, range(0, 2400 * len(order.rows), len(order.rows)))
    assert len(set(map(tuple, rows))) > 2390  # of 20 million
    assert all(150 < times < 250 for times in np.bincount(rows[:, 0], minlength=12))


def test_a_look_waits_for_a_short_cycle_but_only_for_a_block_of_a_long_one():
    assert [seatings(count, count, 0).period for count in (3, 6, 7, 8)] == [6, 720, 7, 8]
    assert singling_out(seatings(8, 8, 0), 8).period == 8 * 8
    assert [challenging(seats - 1, seats, 0).period for seats in (4, 8)] == [24, 7 * 8]
    assert simulate.run(GIFT, players=8, strategies=KEEPERS[:8], precision=0.05).summary()["games"] == 1000


@pytest.mark.parametrize("rivals", [1, 3, 12])
def test_a_challenger_takes_each_seat_in_turn_among_rivals_who_sit_everywhere(rivals):
    rows = played(challenging(rivals, 8, 0), range(10**6 * 8 * rivals, (10**6 + 1) * 8 * rivals))
    assert ((rows == 0) == np.tile(np.eye(8, dtype=bool), (rivals, 1))).all()
    assert all(np.bincount(seat).tolist() == [rivals, *[7] * rivals] for seat in rows.T)


@pytest.mark.parametrize("kind", ["usual", "treated", "challenged"])
def test_the_games_seat_the_bots_that_the_plan_names(kind):
    setup = setup_for("run", GIFT, {"players": 8, "strategies": [*KEEPERS, *GIVERS], "seed": 4})
    plan, runner, games = setup.plan(), BatchRunner(setup), range(10**7, 10**7 + 200)
    if kind == "treated":
        plan = replace(plan, treatment=UNTREATED)
    if kind == "challenged":
        plan = Challenge(runner, plan, plan.contestants).plan_for(plan.contestants[0])
    seated = runner.play(runner.match(plan), games)["seats"].table["strategy"].to_pylist()
    assert seated == [plan.contestant_at(game, seat).label for game in games for seat in range(8)]


def win_share(gift, rivals_gifts):
    """Of a d20 and a gift, with ties shared: the integral over x of the product of P(lower) + x P(equal)."""
    share = 0.0
    for score in range(1 + gift, 21 + gift):
        chances = np.polynomial.Polynomial([1.0])
        for other in rivals_gifts:
            scores = np.arange(1, 21) + other
            chances *= np.polynomial.Polynomial([np.mean(scores < score), np.mean(scores == score)])
        share += chances.integ()(1) / 20
    return share


@pytest.mark.parametrize(("givers", "keepers", "seats", "games"), [(1, 7, 8, 5000), (2, 10, 4, 1500)])
def test_bots_that_are_alike_win_alike_in_a_run_shorter_than_its_cycle(givers, keepers, seats, games):
    truth = 0.0
    for gives in product((0, 1), repeat=seats - 1):  # in the seats after a keeper's
        if (count := sum(gives)) <= givers:
            ways = comb(givers, count) * comb(keepers - 1, seats - 1 - count) / comb(seats - 1, count)
            gifts = 5 * np.roll([0, *gives], 1)
            truth += ways / comb(givers + keepers - 1, seats - 1) * win_share(gifts[0], gifts[1:])
    rates = simulate.run(GIFT, players=seats, games=games, strategies=GIVERS[:givers] + KEEPERS[:keepers]).win_rates()
    alike, each = rates[rates.strategy.isin(KEEPERS)].win_rate, games * seats / (givers + keepers)
    assert list(alike) == pytest.approx([truth] * keepers, abs=3 * sqrt(truth * (1 - truth) / each))


def test_fixed_seats_repeat_the_list():
    assert played(fixed_seating(3, 4), range(2)).tolist() == [[0, 1, 2, 0]] * 2


def test_too_many_entries_are_refused():
    with pytest.raises(InputError, match="at most one strategy per seat"):
        fixed_seating(5, 4)
    with pytest.raises(InputError, match="the most is 32"):
        seatings(33, 4, 0)


@pytest.mark.slow
def test_games_stored_with_other_seatings_replay_and_report(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("simulate.engine.run.match.seatings", lambda *_: given_seatings([(0, 1), (1, 1), (1, 0)]))
        simulate.run("catquest", strategies=["brawler", "evolver"], games=30, out=tmp_path / "r")
    assert all(simulate.replay(tmp_path / "r", game).matches for game in (0, 1, 29))
    simulate.write_report(tmp_path / "r")
    assert "left out" not in (tmp_path / "r" / "report.md").read_text("utf-8")
