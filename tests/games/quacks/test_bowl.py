"""The overflow bowl. Unless a test says otherwise, the first chip lands on the last space."""

import pytest

from simulate.games.quacks import Chip
from simulate.games.quacks.kernel.vocabulary import Source
from simulate.testing.quacks import names
from tests.games.quacks.test_base_books import arrange, gains
from tests.games.quacks.test_expansion_books import chip_points, nothing_is_lost
from tests.games.quacks.test_locoweed import BOXES

BOWL = BOXES | {"parts.overflow_bowl": True, "books.locoweed": "d"}


def brimming(scene, chips, start=51, **more):
    return arrange(scene, chips, start, set=BOWL, **more)


def bowl(game):
    return names(game.seats[0].bowl)


@pytest.mark.parametrize(("variant", "overflow"), [("herb_witches", ["green 2"]), ("alchemists", []), ("base", [])])
def test_q32_op21_only_the_herb_witches_brew_on(scene, variant, overflow):
    game = scene(variant=variant).draws(0, "orange", "green 4", "green 2")
    game.seats[0].droplet = 50
    assert (game.brew().pot(0), bowl(game)) == ([("orange 1", 51), ("green 4", 52)], overflow)


@pytest.mark.parametrize(
    ("chips", "points"),
    [
        ("red 4", 0),
        ("orange, orange", 0),
        ("orange, orange, white 1", 1),
        ("orange, orange 6, white 3, red 2", 5),
        ("orange, white 3, locoweed", 2),
    ],
)
def test_q31_q33_op10_half_the_bowl_on_top_of_the_spoon(scene, chips, points):
    game = brimming(scene, chips).play()
    seat = game.seats[0]
    assert (seat.tally.vp[Source.BOWL], seat.score, seat.rubies) == (points, 15 + points, 1)
    assert nothing_is_lost(game)


def test_q32_the_bowl_is_empty_in_the_next_round(scene):
    game = brimming(scene, "orange, red 4, white 3").play().draws(0, "orange").play()
    assert (game.seats[0].tally.vp[Source.BOWL], game.seats[0].pot.white_total) == (3, 0)


@pytest.mark.parametrize(
    ("chips", "books"),
    [
        ("orange, blue 1", {"blue": 5}),
        ("white 1, blue 1", {"blue": 6}),
        ("orange, blue 1", {"blue": 3}),
        ("orange, red 1", {"red": 2}),
        ("orange, red 1", {"red": 6}),
        ("orange, yellow 1", {"yellow": 6}),
        ("white 1, yellow 1", {"yellow": 1}),
        ("orange, green 1", {"green": 1}),
        ("orange, purple", {"purple": 1}),
        ("orange, black", {}),
    ],
)
def test_q32_bowl_chips_trigger_nothing(scene, chips, books):
    game = brimming(scene, chips, **books)
    assert gains(game) == ["", ""]
    assert {decision for seat, decision, _ in game.asked if seat == 0} <= {"keep_drawing", "use_flask", "buy"}


@pytest.mark.parametrize(("last", "exploded"), [("white 1", False), ("white 2", True)])
def test_q32_whites_there_still_explode_the_pot(scene, last, exploded):
    game = brimming(scene, f"white 3, yellow 1, white 3, {last}, orange", yellow=3).brew()
    assert game.seats[0].pot.exploded == exploded
    assert bowl(game) == ["yellow 1", "white 3", last] + ["orange 1"] * (not exploded)


@pytest.mark.parametrize(
    ("first", "books"), [("blue 4", {"blue": 1}), ("red 1", {"red": 6}), ("yellow 1", {"yellow": 2})]
)
def test_q32_an_effect_on_the_next_chip_is_lost(scene, first, books):
    game = brimming(scene, f"{first}, green 4", **books).play()
    assert (game.offered(0, "place_chip"), game.seats[0].tally.vp[Source.BOWL]) == ([], 2)


def test_q32_q48_a_blue_on_the_last_space_shields_nothing(scene):
    game = brimming(scene, "blue 4, white 3, white 3, white 2", blue=2).play()
    assert len(game.offered(0, "take_points")) == 1


def test_q32_q50_other_effects_of_the_last_chip_happen(scene):
    assert chip_points(brimming(scene, "blue 4, blue 2", blue=4).brew()) == 4


def test_q32_q18_the_flask_takes_a_white_from_the_bowl(scene):
    game = brimming(scene, "orange, white 2, white 3, green 1").answers(0, "use_flask", False, True).brew()
    assert (game.pot(0), bowl(game)) == ([("orange 1", 52)], ["white 2", "green 1"])
    assert (game.seats[0].pot.white_total, game.bag(0)["white 3"], game.seats[0].flask) == (2, 1, False)


def test_q32_q54_a_waiting_red_goes_in_the_bowl(scene):
    assert bowl(brimming(scene, "red 4, orange", red=2).brew()) == ["red 4"]


@pytest.mark.parametrize("replies", [[Chip.NONE, "white 3"], [Chip.NONE, Chip.NONE]])
def test_q32_q58_a_held_white_goes_in_the_bowl_and_counts_once(scene, replies):
    game = brimming(scene, "red 1, white 3, green 4", 48, red=6).answers(0, "place_chip", *replies).brew()
    assert (bowl(game), game.seats[0].pot.white_total) == (["white 3"], 3)


def test_q32_q70_a_bowl_chip_does_not_follow_a_purple(scene):
    assert chip_points(brimming(scene, "purple, red 4", purple=6).play()) == 0


def test_q31_q33_d9_the_bowl_breaks_no_ties(scene):
    game = brimming(scene, "orange, orange", round=9)
    game.seats[1].droplet = 51
    game.rolls("1 vp", "1 vp").play().finish()
    assert [(seat.tally.vp[Source.DIE], seat.tally.won) for seat in game.seats] == [(1, True)] * 2


@pytest.mark.parametrize(("takes_points", "score"), [(True, 19), (False, 0)])
def test_q33_op22_an_exploded_shopper_loses_the_bowl(scene, takes_points, score):
    game = brimming(scene, "orange, white 3, white 3, white 2").answers(0, "take_points", takes_points)
    assert game.play().seats[0].score == score


def test_op22_q41_the_last_two_are_in_the_pot(scene):
    assert brimming(scene, "green 1, green 1, orange, orange", 50, green=1).play().seats[0].rubies == 3


@pytest.mark.parametrize(
    ("chips", "start", "seven"),
    [("white 3, white 3, white 1", 45, True), ("white 3, white 3, white 1", 46, False)],
)
def test_op22_q83_bowl_whites_make_no_exact_7(scene, chips, start, seven):
    assert brimming(scene, chips, start, card="seasoned_perfectly").play().seats[0].droplet == start + seven


@pytest.mark.parametrize(("start", "essence"), [(45, 1), (46, 0)])
def test_q32_op22_q141_the_bowl_makes_no_essence(scene, start, essence):
    game = scene(patients=["wing_ears"], set=BOWL).draws(0, "white 3", "white 3", "white 1", "green 1")
    game.seats[0].droplet = start
    assert game.brew().seats[0].essence == essence
