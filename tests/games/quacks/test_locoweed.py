"""The six locoweed books."""

import pytest

from simulate.games.quacks import Chip
from simulate.games.quacks.kernel.vocabulary import Waiting
from simulate.testing.quacks import names
from tests.games.quacks.test_base_books import arrange, gains, spaces
from tests.games.quacks.test_expansion_books import chip_points, nothing_is_lost

BOXES = {"parts.herb_witch_chips": True, "parts.alchemist_chips": True, "parts.orange_6": True}


def weed(scene, book, chips="", set=None, **more):
    return arrange(scene, chips, locoweed=book, set=BOXES | (set or {}), **more)


def last_move(game):
    *_, before, last = [game.seats[0].pot.start, *spaces(game)]
    return last - before


@pytest.mark.parametrize(("book", "price"), [(5, 8), (6, 10), ("a", 11), ("b", 16), ("c", 10), ("d", 12)])
def test_q75_q76_q77_q78_q79_q80_op9_on_sale_in_round_1_at_the_printed_price(scene, book, price):
    game = weed(scene, book, start=20).answers(0, "buy", "locoweed").play()
    assert (game.table.prices[Chip.LOCOWEED], game.bag(0)["locoweed"]) == (price, 1)


@pytest.mark.parametrize(("variant", "supply"), [("base", 0), ("herb_witches", 25), ("alchemists", 30), ("all_in", 55)])
def test_q10_op29_supply(scene, variant, supply):
    assert scene(variant=variant).table.supply[Chip.LOCOWEED] == supply


@pytest.mark.parametrize(
    ("leader", "card", "move"),
    [(0, None, 1), (2, None, 2), (5, None, 3), (8, None, 4), (30, None, 4), (2, "rat_infestation", 3)],
)
def test_q75_moves_1_more_than_the_rats_up_to_4(scene, leader, card, move):
    game = weed(scene, 5, "locoweed", start=5, round=2, card=card)
    game.seats[1].score = leader
    assert last_move(game.brew()) == move


def test_q75_q102_rats_traded_away_do_not_count(scene):
    game = weed(scene, 5, "locoweed", round=2, card="good_start").answers(0, "pick_offer", 3)  # two of three rats
    game.seats[1].score = 8
    assert last_move(game.brew()) == 2


@pytest.mark.parametrize(
    ("chips", "more", "expected"),
    [
        ("locoweed, locoweed", {}, [1, 2]),
        ("white 3, locoweed", {}, [3, 4]),
        ("green 4, green 2, white 3, locoweed, locoweed", {}, [4, 6, 9, 11, 13]),
        ("orange 6, locoweed", {}, [6, 12]),
        ("orange, red 2, locoweed", {"red": 1}, [1, 4, 7]),
        ("red 1, white 3, locoweed", {"red": 3}, [1, 4, 8]),
        ("yellow 2, locoweed, white 1", {"yellow": 2}, [2, 6, 8]),
        ("yellow 1, white 3, locoweed", {"yellow": 1}, [1, 5]),
        ("yellow 2, white 1, locoweed, white 3", {"yellow": 5}, [3, 8]),
    ],
)
def test_q76_op5_copies_value_and_draw_effect(scene, chips, more, expected):
    assert spaces(weed(scene, 6, chips, **more).brew()) == expected


def test_q76_q51_the_copied_effect_uses_the_copied_value(scene):
    assert chip_points(weed(scene, 6, "orange, orange, blue 2, locoweed", blue=5).brew()) == 4


@pytest.mark.parametrize("in_step_b", [False, True])
def test_q76_op5_stays_locoweed_for_counts(scene, in_step_b):
    settings = {"rulings.locoweed_acts_in_step_b": in_step_b}
    assert last_move(weed(scene, 6, "orange, locoweed, locoweed, red 1", settings, red=1).brew()) == 2


@pytest.mark.parametrize(
    ("chips", "books", "without", "with_it"),
    [
        ("green 1, white 1, locoweed", {"green": 1}, "", "1 ruby"),
        ("green 2, white 2, locoweed", {"green": 6}, "", "2 vp"),
        ("purple, locoweed", {"purple": 1}, "1 vp", "1 vp, 1 ruby"),
        ("purple, locoweed, white 3", {"purple": 6}, "1 vp", "4 vp"),
        ("black, locoweed", {"black": 6}, "1 droplet", "1 ruby, 1 droplet"),
        ("black, locoweed", {"black": 5}, "1 ruby", "2 ruby"),
    ],
)
@pytest.mark.parametrize("in_step_b", [False, True])
def test_q76_op5_switch_for_step_b(scene, chips, books, without, with_it, in_step_b):
    game = weed(scene, 6, chips, {"rulings.locoweed_acts_in_step_b": in_step_b}, **books).may_roll("1 vp", "2 vp")
    game.seats[1].droplet = 20
    assert gains(game)[0] == (with_it if in_step_b else without)


def test_q76_q54_copying_a_red_of_book_2_it_waits_as_a_locoweed(scene):
    game = weed(scene, 6, "red 4, locoweed", red=2).answers(0, "use_effect", False)
    game.answers(0, "waiting_red", Waiting.KEEP).brew()
    assert (game.pot(0), names(game.seats[0].waiting)) == ([("red 4", 4)], ["locoweed"])
    assert nothing_is_lost(game.evaluate().close())


@pytest.mark.parametrize(
    ("book", "chips", "essence"),
    [("a", "orange", 1), ("a", "locoweed", 2), ("a", "locoweed, orange, locoweed", 4), ("c", "locoweed", 1)],
)
def test_q77_moves_1_and_adds_essence(scene, book, chips, essence):
    game = scene(patients=["wing_ears"], set=BOXES | {"books.locoweed": book}).draws(0, *chips.split(", ")).brew()
    assert (game.seats[0].essence, last_move(game)) == (essence, 1)


@pytest.mark.parametrize(
    ("before", "move"),
    [
        ("white 3", 1),
        ("locoweed", 1),
        ("orange, orange 6, white 1", 2),
        ("green 1, locoweed, red 1", 3),
        ("white 1, orange, green 1, blue 1, red 1, yellow 1, purple, black", 8),
    ],
)
def test_q78_moves_by_the_colours_in_the_pot(scene, before, move):
    assert last_move(weed(scene, "b", f"{before}, locoweed", blue=3).brew()) == move


def test_q79_op14_any_coloured_chip_but_itself_or_none(scene):
    game = weed(scene, "c", "locoweed, white 2, green 4, locoweed").brew()
    assert (game.offered(0, "return_chip"), spaces(game)) == ([[0, 1, 3]], [1, 3, 7, 8])


def test_q79_op14_a_lone_locoweed_has_nothing_to_return_and_a_second_may_return_the_first(scene):
    game = weed(scene, "c", "locoweed, locoweed").answers(0, "return_chip", 1).brew()
    assert (game.offered(0, "return_chip"), game.pot(0)) == ([[0, 1]], [("locoweed", 2)])


def test_q79_op14_the_rest_stay_put_and_the_chip_no_longer_counts(scene):
    game = weed(scene, "c", "orange, white 2, locoweed, red 1", red=1).answers(0, "return_chip", 1).brew()
    assert (game.pot(0), game.bag(0)["orange 1"]) == ([("white 2", 3), ("locoweed", 4), ("red 1", 5)], 1)


@pytest.mark.parametrize(("returned", "exploded"), [(0, False), (1, True)])
def test_q79_q61_op14_removing_a_yellow_lowers_the_limit(scene, returned, exploded):
    game = weed(scene, "c", "yellow 1, white 3, white 3, white 2, locoweed", yellow=3)
    assert game.answers(0, "return_chip", returned).brew().seats[0].pot.exploded == exploded


def test_op14_after_the_last_chip_is_removed_brewing_goes_on_from_the_furthest_left(scene):
    game = scene(patients=["forgetfulness"], round=2).draws(0, "white 2", "green 4", "orange")
    game.seats[0].essence = 4
    game.answers(0, "return_chip", 2).brew()
    assert game.pot(0) == [("white 2", 2), ("orange 1", 3)]


@pytest.mark.parametrize(("before", "move"), [("green 4", 1), ("white 1", 1), ("white 3, orange, white 2, white 2", 7)])
def test_q80_moves_by_the_white_total(scene, before, move):
    assert last_move(weed(scene, "d", f"{before}, locoweed").brew()) == move


@pytest.mark.parametrize("book", [5, 6, "b", "d"])
def test_q19_q75_q76_q78_q80_declined_it_moves_1(scene, book):
    game = weed(scene, book, "white 3, green 4, locoweed", round=2).answers(0, "use_effect", False)
    game.seats[1].score = 8
    assert last_move(game.brew()) == 1


def test_op10_q63_a_glimpsed_locoweed_adds_1(scene):
    assert spaces(weed(scene, "d", "white 3, yellow 2, locoweed", yellow=5).brew()) == [3, 6]


def test_op10_q70_a_purple_scores_1_for_it_however_far_it_moved(scene):
    assert chip_points(weed(scene, "d", "white 3, purple, locoweed", purple=6).play()) == 1


def test_op10_q45_a_green_1_may_keep_it(scene):
    game = weed(scene, 6, "red 4, locoweed, green 1", green=5).play()
    assert game.offered(0, "keep_chip") == [[Chip.NONE, Chip.GREEN_1, Chip.LOCOWEED]]


def test_op10_q96_it_is_not_a_1_chip(scene):
    game = weed(scene, 5, card="wheel_and_deal", round=3).brew()
    assert names(game.offered(0, "gain_chip")[0]) == ["orange 1", "green 1", "blue 1", "red 1", "yellow 1"]
