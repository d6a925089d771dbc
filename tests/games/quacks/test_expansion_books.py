"""Book sets 5 and 6, the further black books, the orange 6-chip, and the switches for disputed rulings."""

from collections import Counter

import pytest

from simulate.games.quacks import Chip
from simulate.games.quacks.kernel.vocabulary import Source
from simulate.testing.quacks import names
from tests.games.quacks.test_base_books import arrange, gains, outcomes, spaces

ORANGE_6 = {"parts.orange_6": True}


def prices_of(game, colour):
    return [game.table.prices[chip] for chip in Chip if chip.name.startswith(colour.upper())]


def chip_points(game):
    return game.seats[0].tally.vp[Source.CHIPS]


def nothing_is_lost(game):
    return all(
        Counter([*seat.bag, *seat.openers, *seat.waiting]) == +Counter(dict(enumerate(seat.owned)))
        for seat in game.seats
    )


@pytest.mark.parametrize(
    ("colour", "book", "prices"),
    [
        ("green", 5, [5, 9, 16]),
        ("green", 6, [4, 8, 14]),
        ("blue", 5, [8, 15, 19]),
        ("blue", 6, [5, 10, 18]),
        ("red", 5, [6, 11, 18]),
        ("red", 6, [7, 11, 17]),
        ("yellow", 5, [10, 14, 20]),
        ("yellow", 6, [8, 12, 18]),
        ("purple", 5, [9]),
        ("purple", 6, [16]),
        ("black", 5, [10]),
        ("black", 6, [9]),
    ],
)
def test_q45_q46_q51_q52_q57_q58_q63_q64_q69_q70_q73_q74_printed_prices(scene, colour, book, prices):
    assert prices_of(arrange(scene, **{colour: book}), colour) == prices


@pytest.mark.parametrize(("ruling", "green", "blue"), [("most_sources", 21, 20), ("other_source", 18, 19)])
def test_op2_switch(scene, ruling, green, blue):
    game = arrange(scene, green=3, blue=4, set={"rulings.disputed_prices": ruling})
    assert (prices_of(game, "green"), prices_of(game, "blue")) == ([6, 11, green], [5, 10, blue])


@pytest.mark.parametrize(("pays", "players", "gain"), [(False, 2, ""), (True, 2, "1 droplet"), (True, 3, "")])
def test_op3_switch_for_no_blacks_at_all(scene, pays, players, gain):
    assert gains(arrange(scene, players=players, set={"rulings.black_tie_at_zero": pays})) == [gain] * players


@pytest.mark.parametrize(
    ("books", "chips", "whole", "value_only"),
    [
        ({"red": 1}, "orange, yellow 1, red 2", 8, 7),
        ({"red": 5}, "red 4, yellow 1, red 1", 13, 10),
        ({"red": 4}, "red 1, yellow 1, white 1", 6, 5),
        ({}, "yellow 1, yellow 2, white 2", 9, 9),
    ],
)
@pytest.mark.parametrize("doubles_bonuses", [True, False])
def test_q60_op6_switch(scene, books, chips, whole, value_only, doubles_bonuses):
    game = arrange(scene, chips, yellow=2, set={"rulings.doubles_bonuses": doubles_bonuses}, **books).brew()
    assert spaces(game)[-1] == (whole if doubles_bonuses else value_only)


# Orange


@pytest.mark.parametrize(
    ("variant", "start", "for_sale"), [("herb_witches", 27, True), ("herb_witches", 26, False), ("base", 27, False)]
)
def test_q40_the_6_chip_costs_22_with_the_herb_witches(scene, variant, start, for_sale):
    game = scene(variant=variant)
    game.seats[0].droplet = start  # 22 coins from 27, 21 from 26
    assert (Chip.ORANGE_6 in game.play().offered(0, "buy")[0]) == for_sale


def test_q40_q27_the_two_oranges_are_one_colour_in_the_shop(scene):
    game = arrange(scene, start=49, set=ORANGE_6).answers(0, "buy", "orange 6").play()
    assert game.bag(0)["orange 6"] == 1
    assert Chip.ORANGE_1 not in game.offered(0, "buy")[1]


def test_q40_q53_the_6_chip_moves_6_and_is_one_orange(scene):
    assert spaces(arrange(scene, "orange 6, red 1", red=1, set=ORANGE_6).brew()) == [6, 8]


def test_q40_q68_no_upgrade_to_the_6_chip(scene):
    assert outcomes(lambda: arrange(scene, "orange, purple, purple, purple", start=1, purple=4, set=ORANGE_6)) == {""}


# Green


@pytest.mark.parametrize(
    ("chips", "options"),
    [
        ("red 4, white 2, orange, green 1", [["orange 1", "green 1"]]),
        ("red 4, white 3, white 2, green 2, orange", [["white 2", "orange 1", "green 2"]]),
        ("orange 6, red 4, green 4", [["green 4", "red 4"]]),
        ("green 4, orange, orange", []),
        ("green 1, green 2", [["green 1"], ["green 1", "green 2"]]),
    ],
)
def test_q45_which_chips_may_be_kept(scene, chips, options):
    game = arrange(scene, chips, green=5, set=ORANGE_6).answers(0, "keep_chip", Chip.NONE, Chip.NONE).play()
    assert game.offered(0, "keep_chip") == [
        [Chip.NONE, *(Chip[name.upper().replace(" ", "_")] for name in chips)] for chips in options
    ]
    assert not game.seats[0].openers


def test_q45_one_chip_is_not_kept_twice(scene):
    game = arrange(scene, "orange, green 1, green 2", green=5).answers(0, "keep_chip", "orange").play()
    assert game.offered(0, "keep_chip")[1] == [Chip.NONE, Chip.GREEN_1, Chip.GREEN_2]


@pytest.mark.parametrize(
    ("first", "pot"), [("orange", [("orange 1", 1), ("red 2", 4)]), ("red 2", [("red 2", 2), ("orange 1", 3)])]
)
def test_q45_op19_kept_chips_open_the_next_pot_in_any_order_with_effects(scene, first, pot):
    game = arrange(scene, "orange, red 2, green 1, green 2", green=5, red=1)
    game.answers(0, "keep_chip", "orange", "red 2").play()
    assert game.bag(0)["orange 1"] == game.bag(0)["red 2"] == 0
    game.seats[0].score = game.seats[1].score
    assert game.answers(0, "place_chip", first).brew().pot(0) == pot
    assert nothing_is_lost(game.evaluate().close())
    assert game.bag(0)["orange 1"] == game.bag(0)["red 2"] == 1


def test_q45_a_kept_white_counts_in_the_next_pot(scene):
    game = arrange(scene, "white 2, green 2", green=5).answers(0, "keep_chip", "white 2").play()
    assert game.draws(0, "white 3").brew().seats[0].pot.white_total == 5


@pytest.mark.parametrize(
    ("chips", "card", "rolls"),
    [
        ("green 4, orange, orange", None, 0),
        ("green 4, orange", None, 1),
        ("green 1, green 1, green 2", None, 2),
        ("white 3, white 3, green 1, white 2", None, 1),
        ("green 1, green 2", "pot_is_full", 4),
    ],
)
def test_q46_q86_a_roll_per_green_among_the_last_two(scene, chips, card, rolls):
    game = arrange(scene, chips, green=6, card=card)
    game.seats[1].droplet = 20
    game.may_roll("1 ruby", *["1 ruby"] * bool(card), *["2 vp"] * 5).play()  # the other seat takes the bonus die
    assert game.seats[0].tally.vp[Source.DIE] == 2 * rolls


# Blue


@pytest.mark.parametrize(
    ("chips", "points"),
    [
        ("blue 1, orange", 0),
        ("orange, white 1, blue 1", 1),
        ("orange, orange, orange, blue 1", 1),
        ("orange 6, blue 2", 0),
        ("orange, orange 6, blue 2, blue 2", 4),
        ("orange, orange, orange, blue 4", 0),
        ("orange, orange, orange, orange, blue 4", 4),
    ],
)
def test_q51_q40_points_at_once_for_enough_oranges(scene, chips, points):
    assert chip_points(arrange(scene, chips, blue=5, set=ORANGE_6).brew()) == points


@pytest.mark.parametrize(
    ("chips", "rubies"),
    [
        ("blue 4, white 1", 0),
        ("white 1, blue 4", 1),
        ("white 1, white 1, blue 1", 1),
        ("white 1, orange, blue 1", 0),
        ("white 1, white 2, blue 2", 1),
        ("white 1, white 1, red 4, white 1, white 1, blue 4", 3),
    ],
)
def test_q52_rubies_at_once_for_white_1s_just_before(scene, chips, rubies):
    assert arrange(scene, chips, blue=6).brew().seats[0].rubies == 1 + rubies


# Red


@pytest.mark.parametrize(
    ("chips", "expected"),
    [
        ("red 1, red 2, red 1", [1, 3, 5]),
        ("red 4, white 1, red 1, red 2", [4, 5, 9, 13]),
        ("green 4, red 1", [4, 5]),
    ],
)
def test_q57_moves_as_the_highest_red(scene, chips, expected):
    assert spaces(arrange(scene, chips, red=5).brew()) == expected


def holding(scene, chips, waits=0, counts=True, set=None, **more):
    """Seat 0 passes up `waits` chances to place what it holds."""
    game = arrange(scene, chips, red=6, set={"rulings.held_white_counts": counts} | (set or {}), **more)
    return game.answers(0, "place_chip", *[Chip.NONE] * waits)


@pytest.mark.parametrize(
    ("waits", "pot", "rubies"),
    [(0, "red 1, blue 1, white 1", 0), (1, "red 1, white 1, blue 1", 1), (2, "red 1, white 1, blue 1", 0)],
)
def test_q58_op4_placed_when_the_player_likes_but_without_effect_after_the_stop(scene, waits, pot, rubies):
    game = holding(scene, "red 1, blue 1, white 1", waits, blue=6).brew()
    assert (names(game.seats[0].pot.chips), game.seats[0].rubies) == (pot.split(", "), 1 + rubies)


def test_q58_a_held_red_holds_another(scene):
    assert holding(scene, "red 1, red 2, green 4").brew().pot(0) == [("red 1", 1), ("red 2", 3), ("green 4", 7)]


def test_q58_d10_placed_even_after_exploding(scene):
    game = holding(scene, "red 1, green 4, white 3, white 3, white 2", waits=9).brew()
    assert game.seats[0].pot.exploded
    assert game.pot(0)[-1] == ("green 4", 13)


def test_q58_nothing_to_hold_from_an_empty_bag(scene):
    game = holding(scene, "")
    game.seats[0].bag.clear()
    assert game.draws(0, "red 2").brew().pot(0) == [("red 2", 2)]


@pytest.mark.parametrize(("counts", "last"), [(True, ["white 2"]), (False, ["orange 1", "white 2"])])
def test_q58_op4_switch_a_held_white_explodes_at_once_or_when_placed(scene, counts, last):
    game = holding(scene, "white 3, white 3, red 1, white 2, orange", 9, counts).brew()
    pot = game.seats[0].pot
    assert (names(pot.chips)[3:], pot.white_total, pot.exploded) == (last, 8, True)


@pytest.mark.parametrize("counts", [True, False])
def test_q58_op4_switch_a_held_white_adds_to_later_draws(scene, counts):
    game = holding(scene, "red 1, white 3, white 3, white 2, yellow 1", 9, counts, yellow=1).brew()
    pot = game.seats[0].pot
    assert (pot.exploded, pot.white_total) == ((True, 8) if counts else (False, 6))


@pytest.mark.parametrize("counts", [True, False])
def test_q58_op4_a_held_white_counts_only_once(scene, counts):
    game = holding(scene, "white 2, white 2, red 1, white 3, orange", 0, counts).answers(0, "place_chip", "white 3")
    pot = game.brew().seats[0].pot
    assert (spaces(game), pot.white_total, pot.exploded) == ([2, 4, 5, 8, 9], 7, False)


def test_q58_op4_no_flask_for_a_held_white(scene):
    game = holding(scene, "red 1, white 3, white 1").answers(0, "place_chip", "white 3")
    assert game.answers(0, "use_flask", True).brew().pot(0) == [("red 1", 1), ("white 3", 4)]


def test_q58_op21_a_held_chip_without_room_returns_to_the_bag(scene):
    game = holding(scene, "red 1, blue 2, green 4", 9, start=48).brew()
    assert (spaces(game), game.bag(0)["blue 2"]) == ([49, 52], 1)
    assert nothing_is_lost(game.evaluate().close())


def test_q58_q148_a_chip_held_during_ear_worm_is_placed_this_round(scene):
    game = scene(patients=["ear_worm"], set={"books.red": 6}).draws(0, "orange", "red 1", "green 4")
    game.answers(0, "keep_drawing", False).brew()
    assert game.pot(0) == [("orange 1", 1), ("red 1", 2), ("green 4", 6)]


def test_q58_q147_a_chip_held_by_a_red_from_the_hand_may_be_placed_before_the_stop(scene):
    game = scene(patients=["nervousness"], round=2, set={"books.red": 6, "books.blue": 3})
    game.seats[0].picks, game.seats[0].droplet = 1, 3
    game.draws(0, "red 1", "blue 1").brew()
    assert (game.pot(0), game.seats[0].rubies) == ([("red 1", 4), ("blue 1", 5)], 2)


def test_q58_q85_a_restart_bags_the_held_chip(scene):
    chips = "red 1, white 3, orange, orange, orange, orange, green 1"
    game = holding(scene, chips, 9, card="second_chance").answers(0, "brew_again", True).brew()
    assert (game.pot(0), game.seats[0].pot.white_total) == ([("green 1", 1)], 0)
    assert nothing_is_lost(game.evaluate().close())


# Yellow


@pytest.mark.parametrize(("seen", "space"), [("white 3", 11), ("blue 4", 12), ("orange 6", 14), ("yellow 1", 9)])
def test_q63_adds_the_value_of_a_chip_that_goes_back(scene, seen, space):
    game = arrange(scene, f"white 3, white 3, yellow 2, {seen}", yellow=5, set=ORANGE_6).brew()
    assert (spaces(game), game.seats[0].pot.white_total, game.bag(0)[seen]) == ([3, 6, space], 6, 1)
    assert not game.seats[0].pot.exploded


@pytest.mark.parametrize(
    ("rubies", "offers", "expected", "left"),
    [(0, [], [1, 3], 0), (1, [], [4, 6], 0), (5, [], [4, 9], 3), (5, [0], [1, 6], 4)],
)
def test_q64_a_ruby_buys_3_spaces_once_per_yellow(scene, rubies, offers, expected, left):
    game = arrange(scene, "yellow 1, yellow 2", yellow=6).answers(0, "pick_offer", *offers)
    game.seats[0].rubies = rubies
    assert (spaces(game.brew()), game.seats[0].rubies) == (expected, left)


# Purple


def coins_offered(game):
    """Play the round; seat 0 buys nothing. The coins that it had at each purchase."""
    coins = []
    game.answers(0, "buy", *[lambda view: coins.append(view.me.coins) or Chip.NONE] * 3).play()
    return coins


@pytest.mark.parametrize(
    ("chips", "start", "coins"),
    [("purple", 20, [4, 18]), ("purple, purple, green 4", 20, [9, 21]), ("purple", 3, [5]), ("orange", 20, [18])],
)
def test_q69_the_points_under_the_purples_are_a_purchase_of_their_own(scene, chips, start, coins):
    assert coins_offered(arrange(scene, chips, start, purple=5)) == coins


def test_q69_two_colours_and_then_two_more_in_step_e(scene):
    game = arrange(scene, "purple, purple", 40, purple=5)  # 11 + 11 coins, then 29
    game.answers(0, "buy", "green 2", "orange", "green 2", "orange").play()
    assert (game.bag(0)["green 2"], game.bag(0)["orange 1"]) == (2, 3)
    assert Chip.GREEN_1 not in game.offered(0, "buy")[1]


def test_q69_q23_also_for_an_exploded_player_who_takes_points(scene):
    game = arrange(scene, "purple, white 3, white 3, white 2", 20, purple=5).answers(0, "take_points", True)
    assert coins_offered(game) == [4]


def test_q69_q37_converts_on_its_own_in_round_9(scene):
    game = arrange(scene, "purple, purple", 20, round=9, purple=5).play()  # 9 coins, then 19
    assert (chip_points(game), game.seats[0].tally.vp[Source.COINS]) == (1, 3)


@pytest.mark.parametrize(
    ("chips", "points"),
    [
        ("green 4, purple", 0),
        ("purple, white 3, green 4", 3),
        ("purple, purple, orange 6", 7),
        ("orange, purple, red 2", 2),
    ],
)
def test_q70_scores_the_value_of_the_next_chip(scene, chips, points):
    assert chip_points(arrange(scene, chips, purple=6, set=ORANGE_6).play()) == points


# Black


def test_q73_a_bought_black_goes_left_for_a_droplet(scene):
    game = arrange(scene, start=10, players=3, black=5).answers(0, "buy", "black")
    assert gains(game) == ["1 droplet", "+black 1", ""]
    assert nothing_is_lost(game)


def test_q73_q94_so_does_one_from_a_card(scene):
    game = arrange(scene, players=3, card="choose_one", black=5).answers(2, "pick_offer", 1).brew()
    assert [game.bag(seat)["black 1"] for seat in range(3)] == [1, 0, 0]
    assert [seat.droplet for seat in game.seats] == [0, 0, 1]


def test_q73_q66_one_from_a_book_stays(scene):
    assert gains(arrange(scene, "purple", black=5, purple=2)) == ["1 vp, 1 ruby, -purple 1, +black 1", ""]


def test_q73_rubies_for_the_left_pot_and_the_own_last_two(scene):
    game = arrange(scene, "black, orange, black", players=3, black=5).draws(1, "black", "black", "black")
    assert gains(game) == ["4 ruby", "2 ruby", "2 ruby"]


@pytest.mark.parametrize(
    ("pots", "expected"),
    [
        (["orange", "orange", "orange"], ["", "", ""]),
        (["orange", "black", "orange"], ["", "1 droplet", ""]),
        (["black, red 4", "orange, black", "red 2, black"], ["", "1 ruby", "1 droplet"]),
        (["black", "orange, black, black", "orange"], ["", "1 ruby, 1 droplet", ""]),
        (["orange, black", "orange, black", "black"], ["1 droplet", "1 droplet", "1 ruby"]),
        (["black, black", "black", "black"], ["1 ruby, 1 droplet", "1 ruby", "1 ruby"]),
    ],
)
@pytest.mark.parametrize(("start", "round"), [(0, 1), (16, 2)])
def test_q74_op24_the_two_furthest_spaces_with_a_black(scene, pots, expected, start, round):
    game = arrange(scene, players=3, black=6, round=round)
    for seat, chips in enumerate(pots):
        game.seats[seat].droplet = start
        game.draws(seat, *chips.split(", "))
    game.brew()
    for seat in game.seats:  # a ruby on the scoring space is not the book's
        seat.rubies -= seat.pot.scoring_space in (5, 20)
    game.evaluate()
    paid = [["1 ruby"] * (seat.rubies - 1) + ["1 droplet"] * (seat.droplet - start) for seat in game.seats]
    assert [", ".join(rewards) for rewards in paid] == expected


def test_q74_q43_ranked_before_any_green_moves_a_black(scene):
    game = arrange(scene, "white 3, white 3, white 1, green 4, black", black=6, green=3)  # on 12, and then 16
    game.seats[1].droplet = 12
    assert gains(game.draws(1, "black")) == ["1 ruby", "1 droplet"]


@pytest.mark.parametrize(
    ("books", "chips", "gain"),
    [
        ({"green": 6}, "green 1", "1 ruby"),
        ({"blue": 5}, "orange, blue 1", "1 vp"),
        ({"blue": 6}, "white 1, blue 1", "1 ruby"),
        ({"purple": 6}, "purple, white 2", "2 vp"),
        ({"black": 5}, "black", "1 ruby"),
        ({"black": 6}, "black", "1 droplet"),
    ],
)
def test_q19_q46_q51_q52_q70_q73_q74_gains_may_be_declined(scene, books, chips, gain):
    def make_game():
        game = arrange(scene, chips, **books).may_roll("1 vp", "1 ruby")
        game.seats[1].droplet = 20
        return game

    assert outcomes(make_game) == {"", gain}


@pytest.mark.parametrize(
    ("books", "chips", "expected"),
    [
        ({"red": 5}, "red 4, red 1", [4, 5]),
        ({"red": 6}, "red 1, orange, green 4", [1, 2, 6]),
        ({"yellow": 5}, "yellow 1, green 4", [1, 5]),
    ],
)
def test_q19_q57_q58_q63_draw_effects_may_be_declined(scene, books, chips, expected):
    game = arrange(scene, chips, **books).answers(0, "use_effect", False).answers(0, "place_chip", Chip.NONE)
    assert spaces(game.brew()) == expected
