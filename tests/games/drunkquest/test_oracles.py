"""The exact figures of the rules, from every face of the die put through the kernel, or from seeded samples."""

from fractions import Fraction

import pytest

from tests.games.drunkquest.props import monster, treasure
from tests.sampling import chance, mean_of

D6 = range(1, 7)


def changes_from_running(played, level):
    """For each face of the die."""
    for face in D6:
        played.table.mover = 0
        yield played.at_levels(level, 1, 1).runs(0).turn(face).levels[0] - level


def test_d9_half_escape_and_running_costs_half_a_level(table):
    changes = list(changes_from_running(table(), 3))
    assert (changes, Fraction(sum(changes), 6)) == ([-1, -1, -1, 0, 0, 0], Fraction(-1, 2))


def test_d9_at_plus_1_two_in_three_escape(table):
    assert list(changes_from_running(table().has_laid(0, "fast_shoes"), 3)) == [-1, -1, 0, 0, 0, 0]


def test_d9_at_the_floor_running_costs_nothing(table):
    assert list(changes_from_running(table(), 1)) == [0] * 6


def test_d6_half_of_a_heros_rolls_give_its_plus(table):
    assert [table().hero(1, "champion").slots(1, "hero").turn(face).drinks[0] for face in D6] == [4, 4, 4, 9, 9, 9]


@pytest.mark.parametrize(
    ("players", "turns", "slots", "seconds"),
    [(3, 13, 52, 702), (4, 17, 85, 1054), (5, 21, 126, 1470), (6, 25, 175, 1950)],
)
def test_d2_d4_d30_d31_the_plain_game(plain_run, players, turns, slots, seconds):
    results = plain_run(games=1, players=players)
    game, seats, others = results.games.iloc[0], results.seats, players - 1
    assert (game.outcome, game.turns, game.reveals, game.slots) == ("win", turns, turns, slots)
    assert (game.est_seconds, game.est_minutes) == (seconds, pytest.approx(seconds / 60))
    assert (seats.won.tolist(), game.max_player_drinks) == ([True] + [False] * others, 30)
    assert (seats.drinks.tolist(), seats.beers.tolist()) == ([30] + [24] * others, [1.25] + [1] * others)


@pytest.mark.parametrize("shares", [(0.389530, 0.329654, 0.280816), (0.306722, 0.264416, 0.229179, 0.199683)])
def test_d2_the_seats_win_shares_if_each_turn_gives_a_level_half_the_time(plain_run, shares):
    coin = monster("coin", 1, 0, "on_reveal: monster add_levels 1 roll_at_least=4", levels=0)
    seats = plain_run(games=15_000, players=len(shares), monsters=[coin]).seats
    assert seats.groupby("seat").win_share.mean().tolist() == [chance(share, 15_000) for share in shares]


@pytest.mark.parametrize(("win_level", "ordinary"), [(2, 1), (6, 13), (21, 58)])
def test_d23_the_mean_bosses_before_the_kth_ordinary_monster(plain_run, win_level, ordinary):
    deck = [monster("plain", copies=60), monster("boss", 10, boss="yes", copies=6)]
    games = plain_run(games=4000, monsters=deck, set={"win_level": win_level}).games
    assert set(games.reveals - games.bosses) == {ordinary}
    assert games.bosses.mean() == mean_of(games.bosses.tolist(), 6 * ordinary / 61)


def test_d1_the_chance_of_a_permanent_in_an_opening_hand(plain_run):
    deck = [treasure("blank", "action", copies=102), treasure("ring", "permanent", slot="ring", copies=16)]
    ghost = monster("ghost", effects="on_reveal: monster discard_monster")
    results = plain_run(games=20_000, treasures=deck, monsters=[ghost], set={"max_reveals": 1}, detail="cards")
    with_one = results.table("cards").query("card == 'ring' and times_received > 0").groupby("seat").size()
    assert (with_one / 20_000).tolist() == [chance(5092876 / 9720191, 20_000)] * 3
