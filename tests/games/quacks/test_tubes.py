"""The test tube side of the pot (Q34, Q35, OP23)."""

import pytest

from simulate.games.quacks import Spend

TUBES = {"test_tubes": True}
GLASSES = [  # rubies, points, chip
    (1, 0, None),
    (0, 1, None),
    (0, 0, "blue 1"),
    (0, 2, None),
    (0, 0, "black 1"),
    (0, 2, None),
    (0, 0, "red 2"),
    (0, 3, None),
    (0, 0, "purple 1"),
    (0, 3, None),
    (0, 0, "yellow 4"),
    (0, 4, None),
]


@pytest.mark.parametrize("to_the_tube", [True, False])
@pytest.mark.parametrize("source", ["card", "die", "chip", "rubies"])
def test_q34_every_droplet_move_may_go_to_either_droplet(scene, source, to_the_tube):
    s = scene(card="pot_is_filling_up" if source == "card" else None, set=TUBES | {"starting_rubies": 2})
    if source == "die":
        s.rolls("1 droplet")
    elif source == "chip":
        s.draws(0, "black")
    elif source == "rubies":
        s.answers(0, "spend_rubies", Spend.DROPLET)
    me = s.answers(0, "use_tube", to_the_tube).play().seats[0]
    assert (me.tube, me.droplet) == ((1, 0) if to_the_tube else (0, 1))


def test_q34_a_glass_pays_at_once_and_does_not_move_the_start(scene):
    s = scene(card="pot_is_filling_up", set=TUBES).answers(0, "use_tube", True).brew()
    assert (s.seats[0].rubies, s.pot(0)) == (2, [("white 1", 1)])
    assert (s.seats[1].rubies, s.pot(1)) == (1, [("white 1", 2)])


def reach_glass(scene, glass, round):
    s = scene(round=round, card="pot_is_filling_up", set=TUBES).answers(0, "use_tube", True)
    me, before = s.seats[0], s.bag(0)
    me.tube = glass - 1
    gained = s.play().bag(0) - before
    assert me.tube == glass
    return me.rubies - 1, me.score, *(list(gained.elements()) or [None])


@pytest.mark.parametrize(("glass", "reward"), list(enumerate(GLASSES, 1)))
def test_q35_what_each_glass_pays(scene, glass, reward):
    assert reach_glass(scene, glass, round=3) == reward


@pytest.mark.parametrize(("glass", "round", "chip"), [(9, 2, None), (11, 1, None), (11, 2, "yellow 4")])
def test_op12_a_glass_gives_no_locked_colour(scene, glass, round, chip):
    assert reach_glass(scene, glass, round) == (0, 0, chip)


@pytest.mark.parametrize(
    ("steps", "after"), [((True, True), (2, 0, 2, 1)), ((True, False), (1, 1, 2, 0)), ((False, True), (1, 1, 2, 0))]
)
def test_op23_each_step_of_a_longer_move_is_assigned_and_paid_separately(scene, steps, after):
    me = scene(card="choose_wisely", set=TUBES).answers(0, "use_tube", *steps).brew().seats[0]
    assert (me.tube, me.droplet, me.rubies, me.score) == after


def test_op23_after_the_last_glass_all_steps_go_to_the_pot(scene):
    s = scene(card="choose_wisely", set=TUBES).answers(0, "use_tube", True, True)
    me = s.seats[0]
    me.tube = 11
    s.brew()
    assert (me.tube, me.droplet, me.score) == (12, 1, 4)


def test_op23_tube_moves_may_be_bought_in_round_9(scene):
    s = scene(round=9, set=TUBES).answers(0, "spend_rubies", Spend.DROPLET, Spend.POINT).answers(0, "use_tube", True)
    me = s.seats[0]
    me.tube, me.rubies = 11, 4
    s.play()
    assert (me.tube, me.rubies, me.score) == (12, 0, 4 + 1)
    assert s.offered(0, "spend_rubies")[1] == [Spend.NOTHING, Spend.POINT]


def test_op23_q37_a_move_bought_in_round_9_can_only_go_to_the_tubes(scene):
    s = scene(round=9, set=TUBES | {"starting_rubies": 2}).answers(0, "spend_rubies", Spend.DROPLET)
    me = s.answers(0, "use_tube", False).play().seats[0]
    assert (me.tube, me.droplet) == (1, 0)
