"""Wins, draws and timeouts (C5)."""

import pytest

from simulate.testing.catquest import HEADS


@pytest.mark.parametrize(("settings", "kills"), [({}, 4), ({"kills_to_win": 1}, 1), ({"kills_to_win": 6}, 6)])
def test_c5_the_last_kill_wins_and_none_before_it(duel, settings, kills):
    played = duel(set=settings)
    for cat in range(6, 6 + kills):
        assert played.result is None
        played.has(cat, hp=20).attack(0, "jab", cat, 1)
    assert played.result == ("win", [0])


def test_c5_a_fourth_death_in_phase_2_ends_the_game_at_once(duel):
    played = duel().loses(3, 4, 5).has(0, hp=15).suffers(0, "poison").suffers(1, "burning", "poison").turn(HEADS)
    assert (played.result, played.hp(1, 6, 7, 8)) == (("win", [1]), [60] * 4)


def test_c5_one_blow_that_gives_both_their_fourth_kill_is_a_draw_that_both_win(duel):
    played = duel({6: "mirror"}).loses(3, 4, 5, 9, 10, 11).has(0, hp=20).has(6, hp=20).attack(0, "jab", 6, 1)
    assert played.result == ("draw", [0, 1])


def test_c5_the_first_fourth_kill_ends_the_game_though_the_winner_is_about_to_burn(duel):
    played = duel(status_clock="all_turns").loses(3, 4, 5, 9, 10, 11).has(0, hp=15).has(6, hp=15)
    assert played.suffers(0, "burning").suffers(6, "burning").turn().result == ("win", [1])


@pytest.mark.parametrize(("settings", "turns"), [({}, 400), ({"max_turns": 7}, 7)])
def test_c5_a_stalled_game_is_a_timeout_that_not_even_the_leader_wins(duel, settings, turns):
    played = duel(set=settings).loses(6)
    for turn in range(turns):
        assert played.result is None
        played.idles(turn % 2)
    assert played.result == ("timeout", [])


def test_c5_a_fourth_kill_on_the_last_turn_is_a_win(duel):
    assert duel(max_turns=1).loses(9, 10, 11).has(6, hp=20).attack(0, "jab", 6, 1).result == ("win", [0])
