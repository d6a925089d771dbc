"""Evaluation, steps A to F, and the pot's track (Q21-Q31)."""

from collections import Counter

import pytest

from simulate.games.quacks import Chip, Spend
from simulate.games.quacks.kernel import gains
from simulate.testing.quacks import names

EXPLODES_ON_8 = ("white 3", "white 2", "white 2", "white 1")
COINS = [*range(16), 15, *(coins for coins in range(16, 34) for _ in range(2)), 35]
SPACES_BY_POINTS = [6, 4, 4, 4, 4, 4, 3, 3, 3, 3, 3, 3, 4, 3, 2, 1]
POINTS = [points for points, spaces in enumerate(SPACES_BY_POINTS) for _ in range(spaces)]
RUBIES = [5, 9, 13, 16, 20, 24, 28, 30, 34, 36, 40, 42, 46, 50, 52]


def scoring(s, *indexes):
    """Each seat will score that index with one white 1."""
    for seat, index in zip(s.seats, indexes, strict=False):
        seat.droplet = index - 2
    return s


def coins_of(s, seat):
    """A list that will hold the coins with which the seat enters the shop."""
    coins = []
    s.answers(seat, "buy", lambda view: coins.append(view.me.coins) or Chip.NONE)
    return coins


def rolls(s):
    return [seat.tally.die_rolls for seat in s.seats]


@pytest.mark.parametrize(
    ("indexes", "rolled"),
    [((5, 9, 7), [0, 1, 0]), ((9, 7, 9), [1, 0, 1]), ((15, 16, 2), [0, 1, 0])],
    ids=["furthest", "tied", "same coins"],
)
def test_q21_the_highest_scoring_index_rolls_the_die(scene, indexes, rolled):
    assert rolls(scoring(scene(players=3), *indexes).play()) == rolled


@pytest.mark.parametrize("rival", [2, 9])
def test_q21_an_exploded_pot_neither_rolls_nor_keeps_others_from_it(scene, rival):
    assert rolls(scoring(scene(), 2, rival).draws(0, *EXPLODES_ON_8).play()) == [0, 1]


def test_q21_nobody_rolls_if_all_explode(scene):
    assert rolls(scene().draws(0, *EXPLODES_ON_8).draws(1, *EXPLODES_ON_8).play()) == [0, 0]


def test_q22_the_six_faces_of_the_die(scene):
    results = []
    for face in range(6):
        s = scene().draws(0, "white 2")
        s.faces.append(face)
        me = s.play().seats[0]
        results.append((me.score, me.rubies - 1, me.droplet, s.bag(0)["orange 1"] - 1))
    assert Counter(results) == {(1, 0, 0, 0): 2, (2, 0, 0, 0): 1, (0, 1, 0, 0): 1, (0, 0, 1, 0): 1, (0, 0, 0, 1): 1}


def test_q22_the_die_is_fair(scene, stage):
    s = scene()
    stage.close()  # real luck
    s.game.rules.die.pop()  # the scene's blank
    faces = Counter(gains.die_face(s.game, s.seats[0]) for _ in range(6000))
    assert dict(faces) == pytest.approx(dict.fromkeys(range(6), 1000), abs=116)  # four standard deviations


def test_q23_step_b_goes_from_the_start_player_through_black_green_and_purple(scene):
    acted = []

    def note(view):
        acted.append((view.seat, view.chip))
        return True

    s = scene(players=3, round=2, set={"books.purple": 3})
    for seat in (0, 1):
        s.draws(seat, "black", "purple", "green 1").answers(seat, "use_effect", *[note] * 3)
    s.draws(2, "green 1").answers(2, "use_effect", note).play()
    order = [Chip.BLACK_1, Chip.GREEN_1, Chip.PURPLE_1]
    assert acted == [*((1, chip) for chip in order), (2, Chip.GREEN_1), *((0, chip) for chip in order)]


def test_q23_exploded_players_take_part_in_step_b(scene):
    s = scene().draws(0, "black", "purple", "white 3", "white 2", "white 2", "green 1", "white 1")
    me = s.answers(0, "take_points", False).play().seats[0]
    assert me.pot.exploded
    assert (me.score, me.rubies, me.droplet) == (1, 1 + 1 + 1, 1)


@pytest.mark.parametrize(("from_the_die", "droplet"), [(True, 4), (False, 3)])
def test_q21_q23_q24_step_b_can_spend_the_ruby_of_step_a_but_not_that_of_step_c(scene, from_the_die, droplet):
    s = scoring(scene(set={"books.green": 4, "starting_rubies": 0}), 5).draws(0, "green 1")
    me = s.rolls(*["1 ruby"] * from_the_die).play().seats[0]
    assert (me.droplet, me.rubies) == (droplet, 1)


@pytest.mark.parametrize("takes_points", [True, False])
def test_q24_a_ruby_space_pays_an_exploded_player_too(scene, takes_points):
    s = scene().draws(0, *EXPLODES_ON_8).answers(0, "take_points", takes_points).play()
    assert [seat.rubies for seat in s.seats] == [2, 1]


@pytest.mark.parametrize(("takes_points", "points", "coins"), [(True, 1, []), (False, 0, [9])])
def test_q25_an_exploded_player_takes_points_or_coins(scene, takes_points, points, coins):
    s = scene().draws(0, *EXPLODES_ON_8).answers(0, "take_points", takes_points)
    shopped_with = coins_of(s, 0)
    assert (s.play().seats[0].score, shopped_with) == (points, coins)


def test_q25_q26_everyone_else_adds_the_points_and_shops(scene):
    s = scoring(scene(), 23)
    s.seats[0].score, shopped_with = 10, coins_of(s, 0)
    assert (s.play().seats[0].score, shopped_with, s.offered(0, "take_points")) == (15, [19], [])


def test_q27_at_most_two_chips_are_bought_and_they_go_from_the_supply_to_the_bag(scene):
    s = scoring(scene(), 53).answers(0, "buy", "orange", "green 2", "blue 1")
    before = s.bag(0)
    assert s.play().bag(0) - before == {"orange 1": 1, "green 2": 1}
    assert (s.table.supply[Chip.ORANGE_1], s.table.supply[Chip.GREEN_2]) == (20 - 2 - 1, 10 - 1)


def test_q27_the_second_chip_is_of_another_colour_and_paid_from_what_is_left(scene):
    s = scoring(scene(), 10).answers(0, "buy", "green 1").play()
    first, second = (set(names(options)) - {"none"} for options in s.offered(0, "buy"))
    assert first == {"orange 1", "green 1", "green 2", "blue 1", "blue 2", "red 1", "red 2", "black 1"}
    assert second == {"orange 1", "blue 1", "red 1"}


def test_q27_another_size_of_the_same_colour_is_no_other_colour(scene):
    s = scoring(scene(), 53).answers(0, "buy", "green 1").play()
    assert {name.split()[0] for name in names(s.offered(0, "buy")[1])} == {"none", "orange", "blue", "red", "black"}


@pytest.mark.parametrize(("round", "blacks"), [(1, [1, 1, 0]), (2, [0, 1, 1]), (3, [1, 0, 1])])
def test_q27_shopping_goes_clockwise_from_the_start_player(scene, round, blacks):
    s = scoring(scene(players=3, round=round, set={"supply.black": 2}), 10, 10, 10)
    for seat in range(3):
        s.answers(seat, "buy", lambda view: Chip.BLACK_1 if Chip.BLACK_1 in view.options else Chip.NONE)
    s.play()
    assert [s.bag(seat)["black 1"] for seat in range(3)] == blacks


def test_q27_unspent_coins_vanish(scene):
    s = scoring(scene(), 10, 10).play()
    shopped_with = coins_of(s, 0)
    s.play()
    assert shopped_with == [10]


def test_q28_two_rubies_buy_a_droplet_move_or_a_refill_any_number_of_times(scene):
    s = scene().answers(0, "spend_rubies", Spend.DROPLET, Spend.FLASK, Spend.DROPLET, Spend.DROPLET)
    me = s.seats[0]
    me.rubies, me.flask = 7, False
    s.play()
    assert (me.rubies, me.flask, me.droplet) == (1, True, 2)


@pytest.mark.parametrize(
    ("rubies", "flask", "offered"),
    [
        (1, False, []),
        (2, False, [[Spend.NOTHING, Spend.FLASK, Spend.DROPLET]]),
        (2, True, [[Spend.NOTHING, Spend.DROPLET]]),
    ],
)
def test_q28_what_rubies_can_buy_before_the_last_round(scene, rubies, flask, offered):
    s = scene(round=8)
    s.seats[0].rubies, s.seats[0].flask = rubies, flask
    assert s.play().offered(0, "spend_rubies") == offered


def test_q28_rubies_carry_over(scene):
    s = scoring(scene(), 5)
    assert [s.play().seats[0].rubies for _ in range(3)] == [2, 3, 4]


def test_q29_a_droplet_move_shifts_no_chip_and_helps_in_every_later_round(scene):
    s = scene().draws(0, "black").brew().evaluate()
    assert (s.seats[0].droplet, s.pot(0), s.seats[0].pot.scoring_space) == (1, [("black 1", 1)], 2)
    s.close()
    assert [s.play().seats[0].pot.position for _ in range(2)] == [2, 2]


@pytest.mark.parametrize("index", range(1, 54))
def test_q24_q26_q30_what_each_space_pays(scene, index):
    s = scene(set={"prices.orange": 0}).answers(0, "use_flask", index == 1)
    me, shopped_with = s.seats[0], coins_of(s, 0)
    me.droplet = max(index - 2, 0)
    s.play()
    assert (shopped_with, me.score, me.rubies - 1) == ([COINS[index]], POINTS[index], index in RUBIES)


def test_q31_the_spoon_pays_35_coins_15_points_and_no_ruby(scene):
    s = scoring(scene(), 53).draws(0, "red 4")
    me, shopped_with = s.seats[0], coins_of(s, 0)
    s.play()
    assert (shopped_with, me.score, me.rubies) == ([35], 15, 1)


def test_q31_all_on_the_spoon_who_did_not_explode_roll(scene):
    s = scoring(scene(players=4), 53, 53, 46, 52).draws(1, "red 4").draws(2, *EXPLODES_ON_8).play()
    assert [seat.pot.position for seat in s.seats] == [52, 52, 52, 51]
    assert rolls(s) == [1, 1, 0, 0]
