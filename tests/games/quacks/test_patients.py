"""What each patient does."""

from collections import Counter

import pytest

from simulate.games.quacks import Chip
from simulate.testing.quacks import names
from tests.games.quacks.test_essence import EXPLOSION, SEVEN, on_space, stop

DECLINE, DOUBLE, RETURN = 0, 1, 2


def with_budget(scene, patient, essence, *chips, start=0, **options):
    """Round 2: seat 0 has `essence` to spend, and is about to draw `chips` from space `start`."""
    game = scene(patients=[patient], round=2, **options)
    game.seats[0].essence, game.seats[0].droplet = essence, start
    return game.draws(0, *chips)


def with_hand(scene, *chips, **options):
    """Round 2: Nervousness is about to take `chips` from seat 0's bag."""
    return on_space(scene, "nervousness", len(chips) + 1, **options).play().draws(0, *chips)


def spaces(game):
    return [space for _, space in game.pot(0)]


def spent(game):
    return game.seats[0].tally.essence_spent


def has_every_chip(game):
    """After the round, all that seat 0 owns is in its bag or waiting."""
    seat = game.evaluate().close().seats[0]
    return Counter([*seat.bag, *seat.waiting]) == +Counter(dict(enumerate(seat.owned)))


@pytest.mark.parametrize("patient", ["carrot_nose", "wing_ears", "witchs_hump", "forgetfulness"])
def test_q144_essence_is_a_budget_for_the_next_round_only(scene, patient):
    game = scene(patients=[patient], set={"amounts.essence.per_colour": 6})
    chips = ("orange 1", "white 2", "white 2")
    game.draws(0, *chips).play()
    assert game.offered(0, "pick_offer") + game.offered(0, "return_chip") == []
    game.draws(0, *chips).brew()
    assert game.offered(0, "pick_offer") + game.offered(0, "return_chip") != []


def test_q144_spending_pays_no_reward_of_the_spaces_passed(scene):
    game = with_budget(scene, "wing_ears", 9, *["white 1"] * 4).answers(0, "pick_offer", *[DOUBLE] * 4).brew()
    assert (spent(game), game.seats[0].score, game.close().seats[0].rats) == (8, 0, 0)


def test_q147_whites_go_back_and_the_hand_is_placed_at_will_with_effects(scene):
    game = with_hand(scene, "red 1", "white 3", "green 2").draws(0, "orange 1")
    game.answers(0, "place_chip", Chip.NONE, "red 1", Chip.NONE).brew()
    assert game.offered(0, "place_chip")[0] == [Chip.NONE, Chip.GREEN_2, Chip.RED_1]
    assert game.pot(0) == [("orange 1", 1), ("red 1", 3)]
    assert (game.bag(0)["white 3"], game.bag(0)["green 2"]) == (1, 1)
    assert has_every_chip(game)


def test_q147_op19_a_chip_from_the_hand_counts_as_the_first_draw(scene):
    assert with_hand(scene, "green 2").brew().pot(0) == [("green 2", 2)]


def test_q147_no_chip_from_the_hand_after_an_explosion(scene):
    game = with_hand(scene, "green 2").draws(0, *EXPLOSION).answers(0, "place_chip", *[Chip.NONE] * 4).brew()
    assert [chip for chip, _ in game.pot(0)] == list(EXPLOSION)
    assert has_every_chip(game)


def test_q147_q54_reds_in_the_hand_wait_until_the_stop(scene):
    game = with_hand(scene, "red 2", set={"books.red": 2}).draws(0, "white 1", "white 2").brew()
    assert game.pot(0) == [("white 1", 1), ("white 2", 3), ("red 2", 5)]


def test_q147_the_hand_is_for_one_round_and_no_bigger_than_the_bag(scene):
    game = on_space(scene, "nervousness", 10).play().answers(0, "pick_essence", 0).brew()
    assert sorted(game.pot(0)) == [("green 1", 1), ("orange 1", 2)]
    assert has_every_chip(game)
    assert game.brew().pot(0) == [("white 1", 1)]


def test_q148_op25_extra_chips_act_and_move_the_scoring_space_but_add_no_essence(scene):
    game = stop(on_space(scene, "ear_worm", 3), "red 4", "green 4").brew()
    assert (spaces(game), game.seats[0].essence) == ([1, 6, 10], 3)
    assert game.evaluate().seats[0].score == 2


def test_q148_whites_cannot_explode_the_pot_nor_be_taken_back(scene):
    game = on_space(scene, "ear_worm", 2).draws(0, *SEVEN, "white 3", "white 2")
    game.answers(0, "keep_drawing", True, True, True, False).brew()
    assert (spaces(game)[-2:], game.seats[0].pot.exploded) == ([11, 13], False)
    assert len(game.offered(0, "use_flask")) == 3
    assert (game.evaluate().seats[0].tally.die_rolls, game.offered(0, "take_points")) == (1, [])


def test_q148_q92_well_stirred_cannot_take_back_an_extra_white(scene):
    assert spaces(stop(on_space(scene, "ear_worm", 1, card="well_stirred"), "white 2").brew()) == [1, 3]


def test_op25_an_exploded_pot_draws_too_and_stays_exploded(scene):
    game = on_space(scene, "ear_worm", 1).draws(0, *EXPLOSION, "green 4").brew()
    assert (game.pot(0)[-1], game.seats[0].pot.exploded, game.seats[0].essence) == (("green 4", 13), True, 1)


@pytest.mark.parametrize(("fate", "expected"), [(2, [1, 2, 4]), (0, [1, 2])], ids=["placed", "kept"])
def test_q148_q54_a_red_set_aside_uses_up_a_draw(scene, fate, expected):
    game = stop(on_space(scene, "ear_worm", 3, set={"books.red": 2}), "red 2", "green 1")
    assert spaces(game.answers(0, "waiting_red", fate).brew()) == expected
    assert has_every_chip(game)


def test_q148_q83_a_card_that_pays_on_stopping_pays_once(scene):
    game = scene(patients=["ear_worm"], card="seasoned_perfectly").draws(0, *SEVEN, "green 1")
    game.answers(0, "keep_drawing", True, True, False).brew()
    assert (len(game.pot(0)), game.evaluate().seats[0].droplet) == (4, 1)


def test_q148_op21_extra_draws_end_with_the_pot_or_the_bag(scene):
    full = on_space(scene, "ear_worm", 10)
    full.seats[0].droplet = 49
    assert spaces(full.brew()) == [50, 51, 52]
    assert len(on_space(scene, "ear_worm", 10, set={"starting_bag.white": [1, 0, 0]}).brew().pot(0)) == 3


def test_q149_q153_starting_chips(scene):
    game = scene(players=3, patients=["carrot_nose", "forgetfulness", "wing_ears"])
    plain = scene().bag(0)
    assert game.bag(0) == plain + Counter(["orange 1"])
    assert game.bag(1) == plain + Counter(["blue 1", "red 1"])
    assert game.bag(2) == plain


@pytest.mark.parametrize(
    ("essence", "start", "chips", "expected", "cost"),
    [
        (2, 0, ["orange 1", "green 1"], [5, 6], 2),
        (1, 0, ["orange 1"], [1], 0),
        (5, 0, ["orange 1"] * 3, [5, 9, 10], 4),
        (2, 0, ["green 1"], [1], 0),
        (2, 5, ["orange 1"], [9], 2),
        (2, 0, ["orange 6"], [5], 2),
        (2, 50, ["orange 1"], [52], 2),
    ],
)
def test_q149_an_orange_goes_to_the_next_ruby_space(scene, essence, start, chips, expected, cost):
    game = with_budget(scene, "carrot_nose", essence, *chips, start=start, variant="herb_witches").brew()
    assert (spaces(game), spent(game)) == (expected, cost)


@pytest.mark.parametrize("patient", ["carrot_nose", "wing_ears", "witchs_hump"])
def test_q149_q150_q152_declining_costs_nothing(scene, patient):
    game = with_budget(scene, patient, 6, "orange 1", "white 2", "green 2").answers(0, "pick_offer", DECLINE).brew()
    assert (spaces(game), spent(game), len(game.offered(0, "pick_offer"))) == ([1, 3, 5], 0, 1)


def test_q149_a_patient_serves_only_the_seat_that_picked_it(scene):
    game = scene(patients=["carrot_nose", "ear_worm"], round=2).draws(0, "orange 1").draws(1, "orange 1")
    game.seats[0].essence = game.seats[1].essence = 2
    game.brew()
    assert (game.pot(0)[0], game.pot(1)[0]) == (("orange 1", 5), ("orange 1", 1))


@pytest.mark.parametrize(
    ("choice", "expected", "whites", "cost"), [(DOUBLE, [1, 7, 8], 3, 2), (RETURN, [1, 2], 0, 3)], ids=str
)
def test_q150_a_white_moves_double_or_goes_back(scene, choice, expected, whites, cost):
    game = with_budget(scene, "wing_ears", 3, "orange 1", "white 3", "green 1").answers(0, "pick_offer", choice).brew()
    assert (spaces(game), game.seats[0].pot.white_total, spent(game)) == (expected, whites, cost)
    assert game.seats[0].flask
    assert has_every_chip(game)


@pytest.mark.parametrize(("essence", "offers"), [(1, []), (2, [[0, 1]]), (3, [[0, 1, 2]])])
def test_q150_only_what_the_budget_covers_is_offered(scene, essence, offers):
    assert with_budget(scene, "wing_ears", essence, "white 1").brew().offered(0, "pick_offer") == offers


def test_q150_nothing_helps_against_the_white_that_explodes_the_pot(scene):
    game = with_budget(scene, "wing_ears", 10, *EXPLOSION).answers(0, "pick_offer", *[DECLINE] * 3).brew()
    assert (spaces(game), game.seats[0].pot.exploded, spent(game)) == ([3, 5, 7, 8], True, 0)


def test_q150_q60_a_white_sent_back_leaves_the_doubling(scene):
    game = with_budget(scene, "wing_ears", 3, "yellow 1", "white 3", "green 2", set={"books.yellow": 2})
    assert spaces(game.answers(0, "pick_offer", RETURN).brew()) == [1, 5]


def test_q150_q18_the_flask_is_not_offered_for_a_white_already_sent_back(scene):
    game = with_budget(scene, "wing_ears", 3, "orange 1", "white 3").answers(0, "pick_offer", RETURN).brew()
    assert (game.pot(0), game.offered(0, "use_flask")) == ([("orange 1", 1)], [])


@pytest.mark.parametrize("before", [[], ["green 1"]])
def test_q150_q92_a_white_goes_back_only_once(scene, before):
    game = with_budget(scene, "wing_ears", 3, *before, "white 3", "orange 1", card="well_stirred").brew()
    assert [chip for chip, _ in game.pot(0)] == [*before, "orange 1"]
    assert has_every_chip(game)


def test_q151_op13_a_swap_takes_a_graded_1_chip_which_counts_until_the_round_ends(scene):
    game = scene(patients=["chicken_eyes"]).draws(0, "orange 1", "red 2", "green 1").brew()
    assert game.offered(0, "pick_offer") == [[0, 1]]
    assert (game.pot(0)[-1][0], game.bag(0)["green 2"]) == ("green 1", 1)
    assert (game.evaluate().seats[0].rubies, game.close().bag(0)["green 1"]) == (2, 0)


@pytest.mark.parametrize(("chip", "answers"), [("green 1", [DECLINE]), ("orange 1", []), ("black", [])])
def test_q151_a_swap_declined_or_impossible_changes_nothing(scene, chip, answers):
    game = on_space(scene, "chicken_eyes", 3, chip).answers(0, "pick_offer", *answers)
    before = game.bag(0)
    assert game.brew().close().bag(0) == before


@pytest.mark.parametrize(
    ("chip", "move", "reward"),
    [
        *[(chip, 1, "ruby") for chip in ("white 1", "orange 1", "green 1")],
        *[(chip, move, "roll") for chip, move in (("black", 1), ("white 2", 2), ("green 2", 2))],
        *[(chip, move, "yellow") for chip, move in (("purple", 1), ("white 3", 3))],
        *[(chip, move, "points") for chip, move in (("locoweed", 1), ("green 4", 4), ("orange 6", 6))],
    ],
)
def test_q152_op28_the_reward_follows_the_chip(scene, chip, move, reward):
    game = with_budget(scene, "witchs_hump", 2, chip, start=9 - move, variant="herb_witches").brew()
    seat = game.seats[0]
    got = {"ruby": seat.rubies - 1, "roll": seat.tally.die_rolls, "yellow": game.bag(0)["yellow 1"]}
    assert +Counter(got, points=seat.score) == {reward: 3 if reward == "points" else 1}
    assert spent(game) == 2


@pytest.mark.parametrize(("essence", "start"), [(1, 4), (2, 3), (2, 5)])
def test_q152_it_takes_two_essence_and_a_ruby_space(scene, essence, start):
    game = with_budget(scene, "witchs_hump", essence, "orange 1", start=start).brew()
    assert (game.seats[0].rubies, spent(game)) == (1, 0)


def test_q152_q54_not_for_a_waiting_red(scene):
    game = with_budget(scene, "witchs_hump", 2, "orange 1", "red 4", set={"books.red": 2}).brew()
    assert (spaces(game), spent(game)) == ([1, 5], 0)


def test_q152_q17_the_white_that_explodes_the_pot_is_rewarded_too(scene):
    game = with_budget(scene, "witchs_hump", 2, *EXPLOSION, start=1).brew()
    assert (spaces(game), game.seats[0].rubies) == ([4, 6, 8, 9], 2)


def test_q152_q92_a_white_that_went_back_earns_nothing_for_the_ruby_before_it(scene):
    game = with_budget(scene, "witchs_hump", 2, "white 2", start=5, card="well_stirred").brew()
    assert (game.pot(0), spent(game)) == ([], 0)


@pytest.mark.parametrize(
    ("place", "expected", "cost"),
    [
        (0, [("green 2", 2), ("orange 1", 3), ("white 1", 4)], 0),
        (1, [("orange 1", 3), ("white 1", 4)], 2),
        (2, [("green 2", 2), ("white 1", 3)], 1),
    ],
)
def test_q153_op14_a_chip_goes_back_for_its_value_and_the_others_stay(scene, place, expected, cost):
    game = with_budget(scene, "forgetfulness", 2, "green 2", "orange 1", "white 1")
    game.answers(0, "return_chip", 0, place).brew()
    assert (game.pot(0), spent(game)) == (expected, cost)
    assert has_every_chip(game)


def test_q153_not_whites_locoweed_or_chips_beyond_the_budget(scene):
    chips = ("white 1", "locoweed", "green 4", "green 2")
    game = with_budget(scene, "forgetfulness", 3, *chips, variant="alchemists").brew()
    assert game.offered(0, "return_chip") == [[0, 4]]


def test_q153_not_after_an_explosion(scene):
    game = with_budget(scene, "forgetfulness", 1, "orange 1", *EXPLOSION).brew()
    assert len(game.offered(0, "return_chip")) == 4


def test_q153_q61_forgetting_a_yellow_lowers_the_limit_and_can_explode_the_pot(scene):
    game = with_budget(scene, "forgetfulness", 1, "yellow 1", *EXPLOSION, set={"books.yellow": 3})
    assert game.answers(0, "return_chip", 0, 0, 0, 0, 1).brew().seats[0].pot.exploded


def test_q154_one_chip_at_once_and_apart_from_the_shopping_step(scene):
    game = on_space(scene, "vampirism", 5, "green 4").draws(0, "green 4").answers(0, "buy", "green 1").brew()
    assert [sorted(names(options[1:])) for options in game.offered(0, "buy")] == [
        ["blue 1", "green 1", "green 2", "orange 1", "red 1"]
    ]
    game.answers(0, "buy", "green 1", "blue 1").evaluate()
    assert (game.bag(0)["green 1"], game.bag(0)["blue 1"]) == (3, 1)


def test_q154_coins_declined_are_lost(scene):
    game = on_space(scene, "vampirism", 10).play()
    assert (len(game.offered(0, "buy")), game.bag(0)) == (1, scene().bag(0))
