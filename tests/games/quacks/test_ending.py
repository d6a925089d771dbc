"""Round 9 and the winner (Q37, Q39). Drawing in step (Q36) is tested with brewing."""

import pytest

from simulate.games.quacks import Spend
from simulate.games.quacks.kernel.vocabulary import Outcome

EXPLODES = ("white 3", "white 2", "white 2", "white 1")  # 8 spaces


def selling_rubies(s):
    return s.answers(0, "spend_rubies", *[Spend.POINT] * 9)


def ends_on(s, *scores):
    """Play the last round, then put the scores where the test wants them."""
    s.play()
    for seat, score in zip(s.seats, scores, strict=True):
        seat.score = score
    return [bool(seat.tally.won) for seat in s.finish().seats], s.game.summary.outcome


@pytest.mark.parametrize(("index", "points"), [(4, 0), (5, 0 + 1), (14, 3 + 2), (15, 3 + 3), (53, 15 + 7)])
def test_q37_five_coins_buy_a_point_on_top_of_the_space(scene, index, points):
    s = scene(round=9)
    s.seats[0].droplet = index - 2
    assert s.play().seats[0].score == points
    assert s.offered(0, "buy") == []


@pytest.mark.parametrize(("rubies", "points", "left"), [(1, 0, 1), (2, 1, 0), (7, 3, 1)])
def test_q37_two_rubies_buy_a_point_as_often_as_wanted(scene, rubies, points, left):
    me = selling_rubies(scene(round=9, set={"starting_rubies": rubies})).play().seats[0]
    assert (me.score, me.rubies) == (points, left)


def test_q37_coins_and_rubies_are_not_pooled(scene):
    me = selling_rubies(scene(round=9)).draws(0, "white 3").play().seats[0]  # 4 coins and 1 ruby
    assert (me.score, me.rubies) == (0, 1)


def test_q37_rubies_won_in_round_9_count(scene):
    s = selling_rubies(scene(round=9)).draws(0, "white 3", "green 1").rolls("1 ruby")
    me = s.play().seats[0]  # a ruby each from the start, the die, the green and index 5, whose coins buy a point
    assert (me.score, me.rubies) == (1 + 2, 0)


@pytest.mark.parametrize(("takes_points", "points"), [(True, 7), (False, 22 // 5)])
def test_q25_q37_an_exploded_player_gets_the_points_or_the_coins_worth(scene, takes_points, points):
    s = scene(round=9).draws(0, *EXPLODES).answers(0, "take_points", takes_points)
    s.seats[0].droplet = 20
    assert s.play().seats[0].score == points


def test_q37_nothing_turns_into_points_before_round_9(scene):
    s = scene(round=8, set={"starting_rubies": 4})
    s.seats[0].droplet = 13
    assert s.play().seats[0].score == 3
    assert Spend.POINT not in s.offered(0, "spend_rubies")[0]


def test_q39_most_points_win_however_far_the_others_got(scene):
    s = scene(players=3, round=9)
    s.seats[0].droplet = 51
    assert ends_on(s, 40, 41, 12) == ([False, True, False], Outcome.WIN)
    assert [seat.tally.rank for seat in s.seats] == [2, 1, 3]


@pytest.mark.parametrize(
    ("droplets", "won", "outcome"),
    [
        ((13, 14, 30), [False, True, False], Outcome.WIN),  # both spaces show 15 coins
        ((14, 13, 30), [True, False, False], Outcome.WIN),
        ((14, 14, 30), [True, True, False], Outcome.SHARED_WIN),
    ],
)
def test_q39_a_tie_goes_to_the_furthest_pot_and_is_otherwise_shared(scene, droplets, won, outcome):
    s = scene(players=3, round=9)
    for seat, droplet in zip(s.seats, droplets, strict=True):
        seat.droplet = droplet
    assert ends_on(s, 40, 40, 39) == (won, outcome)


def test_q39_only_round_9_breaks_a_tie_and_an_exploded_pot_counts(scene):
    s = scene(round=8).draws(0, *["green 4"] * 4).play().draws(1, *EXPLODES)
    assert ends_on(s, 40, 40) == ([False, True], Outcome.WIN)


def test_q39_all_on_the_spoon_are_level(scene):
    s = scene(round=9).draws(1, "red 4")
    s.seats[0].droplet = s.seats[1].droplet = 51
    assert ends_on(s, 40, 40) == ([True, True], Outcome.SHARED_WIN)
