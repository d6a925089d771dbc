"""Winning, and the other ways for a game to end (A22)."""

import pytest

from simulate.games.antidote.kernel.vocabulary import Outcome
from tests.games.antidote.made_up import loot

RECIPE = (0, 1, 2, 3)


def ending(played):
    return Outcome(played.game.summary.outcome) if played.game.is_over else None


def test_a22_the_first_at_the_hut_with_a_complete_recipe_wins_at_once(scene):
    played = scene().at(0, "n2").at(1, "n1").carries(0, *RECIPE).carries(1, *RECIPE).walks(0, "n1", "hut", "s1").turn(6)
    assert (ending(played), played.winner, played.space(0)) == (Outcome.WIN, 0, "hut")


def test_a22_an_incomplete_recipe_does_not_win(scene):
    assert ending(scene().at(0, "n1").carries(0, 0, 1, 2).walks(0, "hut").turn(1)) is None


def test_a22_completing_the_recipe_away_from_the_hut_does_not_win(scene):
    played = scene().at(0, "r1").carries(0, 1, 2, 3).walks(0, "nightcap").turn(1)
    assert (played.held(0), ending(played)) == ([*RECIPE], None)


@pytest.mark.parametrize(("route", "winner"), [(("hut", "s1"), None), (("hut",), 0)])
def test_a22_end_of_move_covers_the_hut(scene, route, winner):
    played = scene(set={"collect_on": "end_of_move"}).at(0, "n1").carries(0, *RECIPE).walks(0, *route).turn(2)
    assert played.winner == winner


def test_a22_a_duel_won_at_the_hut_may_win_the_game(scene):
    assert scene().carries(0, 1, 2, 3).carries(1, 0).answers(0, "duel", 1).turn(8, 3).winner == 0


def test_a22_a_player_whom_a_card_puts_at_the_hut_wins_out_of_turn(scene):
    played = scene().at(1, "r1").carries(1, *RECIPE).holds(1, "homing_stone").plays(1, "homing_stone").turn()
    assert (played.winner, played.breaths) == (1, [50, 50])


def test_a22_a_player_whom_a_card_completes_at_the_hut_wins_out_of_turn(scene):
    played = scene(**loot("gift", "play: self gain_ingredient", uses=1)).carries(1, 0, 1, 2).holds(1, "gift")
    assert played.plays(1, "gift").turn().winner == 1


def test_a22_a_winning_arrival_may_be_answered_with_a_fatal_card(scene):
    played = scene().at(0, "n1", 5).carries(0, *RECIPE).holds(1, "coughing_fit").plays(1, "coughing_fit", "arrival")
    played.walks(0, "hut").turn(1)
    assert (ending(played), played.alive) == (None, [False, True])


def test_a22_a_lone_survivor_must_still_finish(scene):
    played = scene().breathes(0, 1).at(1, "n2").carries(1, *RECIPE).turn().walks(1, "n1").turn(1)
    assert (played.alive, ending(played)) == ([False, True], None)
    assert played.walks(1, "hut").turn(1).winner == 1


def test_a22_the_game_wins_if_all_expire(scene):
    played = scene().breathes(0, 1).breathes(1, 1).turn().turn().finish()
    assert (ending(played), played.winner, played.game.summary.expired_count) == (Outcome.ALL_EXPIRED, None, 2)


def test_max_turns_ends_the_game_as_a_timeout(scene):
    played = scene(set={"max_turns": 3})
    assert [ending(played.turn(1)) for _ in range(3)] == [None, None, Outcome.TIMEOUT]
    assert played.winner is None


def test_max_turns_is_1000_unless_set(scene):
    played = scene(set={"start_breaths": 9999})
    assert [ending(played.turn(1)) for _ in range(1000)] == [None] * 999 + [Outcome.TIMEOUT]


def test_a22_a_win_on_the_last_turn_allowed_is_no_timeout(scene):
    assert ending(scene(set={"max_turns": 1}).at(0, "n1").carries(0, *RECIPE).walks(0, "hut").turn(1)) == Outcome.WIN
