"""Where the All-In rules summary differs from the published rules, both sides of each switch."""

import pytest

from simulate.planning.plans import make_rules
from tests.games.quacks.test_essence import EXPLOSION, on_space

D1, D2, D3, D5, D6 = SWITCHES = [
    "summary.flask_any_colour",
    "summary.rats_before_card",
    "summary.locked_colour_voids_ability",
    "summary.last_essence_pays_both",
    "summary.lower_reward_keeps_marker",
]


@pytest.mark.parametrize("variant", ["base", "herb_witches", "alchemists", "all_in"])
def test_d1_d2_d3_d5_d6_only_all_in_follows_the_summary(variant):
    settings = make_rules("quacks", variant, None, None).settings
    assert [settings[key] for key in SWITCHES] == [variant == "all_in"] * 5


@pytest.mark.parametrize("switch", SWITCHES)
def test_d1_d2_d3_d5_d6_each_can_be_switched_off_alone(switch):
    settings = make_rules("quacks", "all_in", None, {switch: False}).settings
    assert [key for key in SWITCHES if not settings[key]] == [switch]


def test_d12_all_in_has_both_expansions_and_a_random_locoweed_book():
    settings = make_rules("quacks", "all_in", None, None).settings
    assert [settings[key] for key in ("parts.pennies", "parts.essence", "books.locoweed")] == [True, True, "random"]


@pytest.mark.parametrize(("on", "pot"), [(False, [("green 2", 2), ("orange 1", 3)]), (True, [("orange 1", 1)])])
def test_d1_the_flask_takes_back_a_coloured_chip(scene, on, pot):
    game = scene(set={D1: on}).draws(0, "green 2", "orange 1").answers(0, "use_flask", True).brew()
    assert (game.pot(0), game.seats[0].flask, game.bag(0)["green 2"]) == (pot, not on, on)


@pytest.mark.parametrize(("on", "pot"), [(False, []), (True, [("white 1", 1)])])
def test_d1_another_chip_must_be_drawn(scene, on, pot):
    assert scene(set={D1: on}).draws(0, "white 3").answers(0, "use_flask", True).brew().pot(0) == pot


@pytest.mark.parametrize("on", [False, True])
def test_d1_the_flask_never_undoes_an_explosion(scene, on):
    game = scene(set={D1: on}).draws(0, *EXPLOSION).answers(0, "use_flask", False, False, False, True).brew()
    assert (game.seats[0].pot.exploded, game.seats[0].flask) == (True, True)


@pytest.mark.parametrize(("uses", "rubies"), [(False, 2), (True, 1)])
def test_d1_q49_a_chip_is_flasked_before_its_effect(scene, uses, rubies):
    game = scene(set={D1: True, "books.blue": 3}).draws(0, "blue 1", "green 2").answers(0, "use_flask", uses)
    game.seats[0].droplet = 4
    assert game.brew().seats[0].rubies == rubies


@pytest.mark.parametrize("book", [2, 3, 4, 6])
def test_d1_a_flasked_yellow_leaves_no_trace(scene, book):
    game = scene(set={D1: True, "books.yellow": book}).draws(0, "yellow 1", *EXPLOSION)
    seat = game.answers(0, "use_flask", True).brew().seats[0]
    assert (seat.pot.position, seat.pot.exploded, seat.rubies) == (8, True, 1)


def test_d1_q60_a_flasked_chip_leaves_the_doubling(scene):
    game = scene(set={D1: True, "books.yellow": 2}).draws(0, "yellow 1", "orange 1", "green 4")
    assert game.answers(0, "use_flask", False, True).brew().pot(0) == [("yellow 1", 1), ("green 4", 9)]


@pytest.mark.parametrize(("on", "starts"), [(False, [0, 1]), (True, [1, 0])])
def test_d2_q99_points_from_the_card_change_the_rats_only_if_it_comes_first(scene, on, starts):
    game = scene(set={D2: on}, card="just_in_time", round=2).answers(0, "pick_offer", 1).answers(1, "pick_offer", 2)
    game.seats[0].score, game.seats[1].score = 1, 3
    assert [seat.pot.start for seat in game.brew().seats] == starts


@pytest.mark.parametrize("on", [False, True])
def test_d2_q100_cards_that_use_rat_tails_see_them_either_way(scene, on):
    game = scene(set={D2: on}, card="rat_infestation", round=2)
    game.seats[1].score = 5
    assert game.brew().seats[0].pot.start == 4


@pytest.mark.parametrize(("on", "round", "droplet"), [(False, 2, 2), (True, 2, 0), (True, 3, 2)])
def test_d3_q104_a_card_that_names_a_locked_colour_is_ignored_whole(scene, on, round, droplet):
    game = scene(set={D3: on}, card="choose_wisely", round=round).answers(0, "pick_offer", 1).brew()
    assert game.seats[0].droplet == droplet


@pytest.mark.parametrize(("on", "round", "yellows"), [(False, 2, 1), (True, 2, 0), (True, 3, 1)])
def test_d3_q42_a_reward_that_names_a_locked_colour_is_ignored_whole(scene, on, round, yellows):
    game = scene(set={D3: on, "books.green": 2}, round=round).draws(0, "green 4").answers(0, "gain_chip", "yellow 1")
    assert game.play().bag(0)["yellow 1"] == yellows


@pytest.mark.parametrize("on", [False, True])
def test_d3_q94_a_card_that_names_no_locked_colour_still_acts_and_unlock_rounds_stay(scene, on):
    game = scene(set={D3: on}, card="choose_one").answers(0, "pick_offer", 2).brew()
    assert [len(options) for options in game.offered(0, "gain_chip")] == [3]  # green, blue and red


@pytest.mark.parametrize("on", [False, True])
@pytest.mark.parametrize(
    ("patient", "space", "points", "rubies", "draws"),
    [("wing_ears", 9, 2, 0, 0), ("chicken_eyes", 6, 0, 3, 0), ("ear_worm", 3, 0, 0, 2), ("vampirism", 10, 3, 0, 0)],
)
def test_d5_the_last_essence_also_pays_its_space(scene, on, patient, space, points, rubies, draws):
    game = on_space(scene, patient, space, round=9, set={D5: on}).brew()
    seat = game.seats[0]
    assert (seat.score, seat.rubies, len(game.pot(0))) == (space + on * points, 1 + on * rubies, 1 + on * draws)


@pytest.mark.parametrize(("on", "spaces"), [(False, [2, 3]), (True, [5, 9])])
def test_d6_a_lower_reward_leaves_the_budget(scene, on, spaces):
    game = on_space(scene, "carrot_nose", 7, set={D6: on}).answers(0, "pick_essence", 1).play()
    assert (game.seats[0].essence, game.seats[0].score, game.seats[0].rats) == (7 if on else 1, 0, 1)
    assert [space for _, space in game.draws(0, "orange 1", "orange 1").brew().pot(0)] == spaces


@pytest.mark.parametrize(("on", "points"), [(False, 6), (True, 8)])
def test_d5_d6_the_last_points_follow_the_marker(scene, on, points):
    game = on_space(scene, "chicken_eyes", 8, round=9, set={D5: True, D6: on}).answers(0, "pick_essence", 6).brew()
    assert (game.seats[0].score, game.seats[0].rubies) == (points, 4)
