"""The base red and yellow books, which act when a chip is drawn."""

import pytest

from simulate.games.quacks import Waiting
from simulate.testing.quacks import names
from tests.games.quacks.test_base_books import SEVEN, arrange, bearable_whites, gains, spaces

# Red


@pytest.mark.parametrize(("oranges", "move"), [(0, 2), (1, 3), (2, 3), (3, 4), (4, 4)])
def test_q53_red_1_moves_further_with_oranges(scene, oranges, move):
    game = arrange(scene, "orange, " * oranges + "white 1, red 2, orange", red=1).brew()
    assert game.pot(0)[-2] == ("red 2", oranges + 1 + move)


def wait_with(scene, chips, *choices, **options):
    return arrange(scene, chips, red=2, **options).answers(0, "waiting_red", *choices)


def test_q54_red_2_waits_until_after_the_stop(scene):
    game = wait_with(scene, "red 2, white 1, red 4, orange", Waiting.PLACE, Waiting.PLACE).brew()
    assert game.pot(0) == [("white 1", 1), ("orange 1", 2), ("red 2", 4), ("red 4", 8)]
    assert game.evaluate().seats[0].score == 1


def test_q54_a_waiting_red_is_placed_after_an_explosion(scene):
    game = wait_with(scene, f"red 4, {SEVEN}, white 1", Waiting.PLACE).brew()
    assert (game.pot(0)[-1], game.seats[0].pot.exploded) == (("red 4", 12), True)


def test_q54_each_waiting_red_is_placed_kept_or_bagged(scene):
    game = wait_with(scene, "red 1, red 2, red 4, white 1", Waiting.KEEP, Waiting.BAG, Waiting.PLACE)
    game.answers(0, "waiting_red", Waiting.KEEP).brew()  # the kept one is offered again once another is placed
    assert game.pot(0) == [("white 1", 1), ("red 4", 5)]
    assert (names(game.seats[0].waiting), game.bag(0)["red 2"]) == (["red 1"], 1)
    assert game.offered(0, "recall_red") == []


def test_q54_waiting_reds_are_placed_in_any_order(scene):
    game = wait_with(scene, "red 1, red 4, white 1", Waiting.KEEP, Waiting.PLACE, Waiting.PLACE).brew()
    assert game.pot(0) == [("white 1", 1), ("red 4", 5), ("red 1", 6)]


def test_q54_a_kept_red_is_placed_in_a_later_round(scene):
    game = wait_with(scene, "red 4, white 1", Waiting.KEEP, Waiting.KEEP, Waiting.PLACE).play().play()
    assert game.bag(0)["red 4"] == 0
    assert game.brew().pot(0) == [("white 1", 1), ("red 4", 5)]


@pytest.mark.parametrize("draws_before", [0, 1, 2])
def test_q54_a_kept_red_may_go_back_to_the_bag_before_any_draw(scene, draws_before):
    game, seen = wait_with(scene, "red 4, white 1", Waiting.KEEP).play(), []
    game.answers(0, "recall_red", *[False] * draws_before, lambda view: seen.append(len(view.me.pot.chips)) or True)
    game.draws(0, "white 1", "white 1", "white 1").brew()
    assert (seen, game.bag(0)["red 4"], len(game.seats[0].waiting)) == ([draws_before], 1, 0)


def test_q54_no_red_is_placed_in_a_full_pot(scene):
    game = wait_with(scene, "red 1, white 2", start=50).brew()
    assert game.offered(0, "waiting_red") == [[Waiting.KEEP, Waiting.BAG]]


def test_q54_q60_a_waiting_red_leaves_the_doubling_and_is_doubled_when_placed(scene):
    assert spaces(wait_with(scene, "yellow 1, red 2, white 2", yellow=2).brew()) == [1, 5, 7]
    assert spaces(wait_with(scene, "red 2, white 2, yellow 1", yellow=2).brew()) == [2, 3, 7]


def test_q54_q41_a_waiting_red_once_placed_is_among_the_last_two(scene):
    assert gains(wait_with(scene, "red 1, green 1, green 1", Waiting.PLACE, green=1))[0] == "1 ruby"


@pytest.mark.parametrize(
    ("chips", "expected"),
    [
        ("white 1, red 1", [1, 3]),
        ("white 2, red 4", [2, 8]),
        ("white 3, red 2, red 2", [3, 8, 10]),
        ("white 3, orange, red 1", [3, 4, 5]),
        ("red 2", [2]),
    ],
)
def test_q55_red_3_adds_the_white_just_before(scene, chips, expected):
    assert spaces(arrange(scene, chips, red=3).brew()) == expected


@pytest.mark.parametrize(
    ("chips", "expected", "total"),
    [
        ("white 1, red 1, white 1, orange, white 1", [1, 2, 4, 5, 7], 3),
        ("red 1, white 2, white 3", [1, 3, 6], 5),
        ("red 4, red 2, white 1", [4, 6, 8], 1),
    ],
)
def test_q56_red_4_moves_white_1_chips_two_spaces(scene, chips, expected, total):
    game = arrange(scene, chips, red=4).brew()
    assert (spaces(game), game.seats[0].pot.white_total) == (expected, total)


# Yellow


def test_q59_op14_yellow_1_returns_the_white_before_and_keeps_its_place(scene):
    game = arrange(scene, "white 3, yellow 1, orange", yellow=1).brew()
    assert game.pot(0) == [("yellow 1", 4), ("orange 1", 5)]
    assert (game.seats[0].pot.white_total, game.bag(0)["white 3"]) == (0, 1)


@pytest.mark.parametrize(
    ("chips", "total"),
    [("yellow 1", 0), ("white 3, orange, yellow 1", 3), ("white 3, white 2, yellow 1, yellow 2", 3)],
)
def test_q59_yellow_1_returns_no_other_chip(scene, chips, total):
    game = arrange(scene, chips, yellow=1).brew()
    assert (game.seats[0].pot.white_total, game.pot(0)[0][0]) == (total, chips.split(", ")[0])


def test_q59_op14_counts_use_the_chips_left_in_the_pot(scene):
    assert gains(arrange(scene, "green 1, white 1, yellow 1", yellow=1, green=1))[0] == "1 ruby"


@pytest.mark.parametrize(
    ("chips", "red", "expected"),
    [
        ("yellow 1, green 4, green 4", 1, [1, 9, 13]),
        ("yellow 1, yellow 2, orange, orange", 1, [1, 5, 7, 8]),
        ("orange, yellow 1, red 2", 1, [1, 2, 8]),
        ("red 1, yellow 1, white 1", 4, [1, 2, 6]),
    ],
)
def test_q60_op6_yellow_2_doubles_the_whole_next_move(scene, chips, red, expected):
    assert spaces(arrange(scene, chips, yellow=2, red=red).brew()) == expected


def test_q60_a_doubled_white_adds_only_its_value(scene):
    pot = arrange(scene, "white 2, white 2, yellow 1, white 3", yellow=2).brew().seats[0].pot
    assert (pot.position, pot.white_total, pot.exploded) == (11, 7, False)


def test_q60_a_chip_taken_back_by_the_flask_does_not_use_up_the_doubling(scene):
    game = arrange(scene, "yellow 1, white 3, green 2, orange", yellow=2).answers(0, "use_flask", True).brew()
    assert spaces(game) == [1, 5, 6]


@pytest.mark.parametrize(
    ("book", "chips"), [(2, "white 1, yellow 1"), (3, "yellow 1, yellow 1"), (4, "yellow 1, yellow 1")]
)
def test_q60_q61_q62_nothing_carries_over_to_the_next_round(scene, book, chips):
    game = arrange(scene, chips, yellow=book).play()
    game.seats[0].score = game.seats[1].score = 0
    game.draws(0, "white 3", "yellow 1" if book == 4 else "orange", "white 2", "white 2", "white 1").brew()
    assert (spaces(game)[:2], game.seats[0].pot.exploded) == ([3, 5 if book == 4 else 4], True)


@pytest.mark.parametrize(("yellows", "limit"), [(0, 7), (1, 8), (2, 8), (3, 9), (4, 9)])
def test_q61_yellow_3_raises_the_limit(scene, yellows, limit):
    assert bearable_whites(arrange(scene, "yellow 4, " * yellows, yellow=3)) == limit


def test_q61_the_limit_may_be_declined_or_changed(scene):
    assert bearable_whites(arrange(scene, "yellow 1", yellow=3).answers(0, "use_effect", False)) == 7
    assert bearable_whites(arrange(scene, "yellow 1", yellow=3, set={"amounts.yellow.3.limit": 10})) == 10
    amounts = {"amounts.yellow.3.many": 2, "amounts.yellow.3.limit_for_many": 11}
    assert bearable_whites(arrange(scene, "yellow 1, yellow 1", yellow=3, set=amounts)) == 11


def test_q62_yellow_4_boosts_the_first_three_yellows(scene):
    game = arrange(scene, "yellow 1, orange, yellow 2, yellow 4, yellow 1, yellow 2", yellow=4).brew()
    assert spaces(game) == [2, 3, 7, 14, 15, 17]


# Both colours


@pytest.mark.parametrize(
    ("book", "chips", "expected"),
    [
        ({"red": 1}, "orange, red 1", [1, 2]),
        ({"red": 2}, "red 2, orange", [2, 3]),
        ({"red": 3}, "white 2, red 1", [2, 3]),
        ({"red": 4}, "red 1, white 1", [1, 2]),
        ({"yellow": 1}, "white 2, yellow 1", [2, 3]),
        ({"yellow": 2}, "yellow 1, white 2", [1, 3]),
        ({"yellow": 4}, "yellow 1, yellow 1", [1, 4]),  # the second is still the second
    ],
)
def test_q53_q54_q55_q56_q59_q60_q62_may_be_declined(scene, book, chips, expected):
    assert spaces(arrange(scene, chips, **book).answers(0, "use_effect", False).brew()) == expected


@pytest.mark.parametrize(
    ("colour", "book", "amounts", "chips", "expected"),
    [
        ("red", 1, {"bonus": 3}, "orange, red 1", [1, 5]),
        ("red", 1, {"many": 2, "bonus_for_many": 5}, "orange, orange, red 1", [1, 2, 8]),
        ("red", 3, {"bonus": 2}, "white 3, red 1", [3, 10]),
        ("red", 4, {"bonus": 3}, "red 1, white 1", [1, 5]),
        ("yellow", 2, {"times": 3}, "yellow 1, white 2", [1, 7]),
        ("yellow", 4, {"first": 4, "second": 0, "third": 1}, "yellow 1, yellow 1, yellow 1", [5, 6, 8]),
    ],
)
def test_q53_q55_q56_q60_q62_moves_follow_the_data(scene, colour, book, amounts, chips, expected):
    changed = {f"amounts.{colour}.{book}.{name}": amount for name, amount in amounts.items()}
    assert spaces(arrange(scene, chips, set=changed, **{colour: book}).brew()) == expected
