"""Brewing, and the end of the pot (Q15-Q20, Q31, Q36)."""

from collections import Counter

import pytest

from simulate.games.quacks import Chip, Spend
from simulate.games.quacks.kernel import bag

EXPLODES_ON_9 = ("white 2", "white 3", "orange", "white 1", "white 2")
SEVEN = ("white 3", "white 2", "white 2")


def test_q15_each_chip_lands_its_value_beyond_the_droplet_or_the_chip_before(scene):
    s = scene().draws(0, "white 2", "green 4", "orange", "white 3")
    s.seats[0].droplet = 5
    assert s.brew().pot(0) == [("white 2", 7), ("green 4", 11), ("orange 1", 12), ("white 3", 15)]


def test_q15_op20_every_chip_is_as_likely_whatever_order_the_bag_is_seen_in(scene, stage):
    s = scene()
    stage.close()  # real luck
    seat, drawn = s.seats[0], Counter()
    chips = [Chip.WHITE_1, Chip.WHITE_2, Chip.ORANGE_1, Chip.GREEN_1]
    for _ in range(4000):
        seat.bag.clear()
        for chip in chips:
            seat.bag.append(chip)
        drawn[bag.draw_from_bag(s.game, seat)] += 1
    assert [drawn[chip] for chip in chips] == pytest.approx([1000] * 4, abs=110)  # four standard deviations


def test_q16_a_player_may_stop_after_each_chip(scene):
    s = scene().draws(0, "white 1", "orange", "white 2").answers(0, "keep_drawing", True, False).brew()
    assert s.pot(0) == [("white 1", 1), ("orange 1", 2)]
    assert s.offered(0, "keep_drawing") == [[False, True]] * 2


def test_q16_an_empty_bag_forces_a_stop(scene):
    s = scene(set={"starting_bag.white": [1, 0, 0]}).answers(0, "keep_drawing", *[True] * 5).brew()
    assert (len(s.pot(0)), s.bag(0), s.seats[0].pot.exploded) == (3, {}, False)
    assert len(s.offered(0, "keep_drawing")) == 2


@pytest.mark.parametrize(
    ("chips", "exploded"),
    [(SEVEN, False), ((*SEVEN, "green 4", "orange"), False), ((*SEVEN, "white 1"), True), (["white 1"] * 8, True)],
)
def test_q17_the_pot_explodes_when_white_values_exceed_seven(scene, chips, exploded):
    assert scene().draws(0, *chips).brew().seats[0].pot.exploded == exploded


def test_q17_the_fatal_chip_stays_and_drawing_ends(scene):
    s = scene().draws(0, *SEVEN, "white 1", "orange").brew()
    assert s.pot(0) == [("white 3", 3), ("white 2", 5), ("white 2", 7), ("white 1", 8)]


def test_q17_chip_effects_and_the_card_still_apply_after_an_explosion(scene):
    s = scene(card="lucky_devil").draws(0, "white 3", "white 2", "white 2", "green 4", "white 1")
    me = s.answers(0, "take_points", False).play().seats[0]
    assert (me.pot.exploded, me.pot.scoring_space) == (True, 13)
    assert (me.score, me.rubies) == (2, 1 + 1 + 1)  # the green's ruby and the space's


def test_q18_the_flask_sends_the_white_just_drawn_back_and_the_player_may_stop(scene):
    s = scene().draws(0, "white 1", "orange", "white 3").answers(0, "use_flask", False, True).brew()
    me = s.seats[0]
    assert s.pot(0) == [("white 1", 1), ("orange 1", 2)]
    assert (me.pot.position, me.pot.white_total, me.flask, s.bag(0)["white 3"]) == (2, 1, False, 1)


def test_q18_after_the_flask_the_player_may_draw_on(scene):
    s = scene().draws(0, *SEVEN, "white 1").answers(0, "use_flask", False, False, True).brew()
    assert s.pot(0) == [("white 3", 3), ("white 2", 5), ("white 1", 6)]
    assert not s.seats[0].pot.exploded


def test_q18_the_flask_on_the_first_chip_goes_back_to_the_rat_stone(scene):
    s = scene(round=2).draws(0, "white 3", "orange").answers(0, "use_flask", True)
    s.seats[0].droplet, s.seats[1].score = 4, 5
    assert s.brew().pot(0) == [("orange 1", 4 + 2 + 1)]


@pytest.mark.parametrize(
    ("chips", "offers"), [(("white 1", "orange", "green 1"), 1), (("orange",), 0), (SEVEN, 3), ((*SEVEN, "white 1"), 3)]
)
def test_q18_the_flask_is_only_for_a_white_that_did_not_explode_the_pot(scene, chips, offers):
    assert len(scene().draws(0, *chips).brew().offered(0, "use_flask")) == offers


def test_q18_the_flask_stays_empty_across_rounds_until_refilled(scene):
    s = scene().draws(0, "white 2", "white 1").answers(0, "use_flask", True).play()
    s.seats[0].rubies = 2
    s.answers(0, "spend_rubies", Spend.FLASK).play()
    assert len(s.offered(0, "use_flask")) == 1
    assert len(s.play().offered(0, "use_flask")) == 2


@pytest.mark.parametrize(
    ("chips", "used", "declined"),
    [
        (("orange", "red 1"), [("orange 1", 1), ("red 1", 3)], [("orange 1", 1), ("red 1", 2)]),
        (("white 2", "yellow 1"), [("yellow 1", 3)], [("white 2", 2), ("yellow 1", 3)]),
        (("blue 1", "orange"), [("blue 1", 1), ("orange 1", 2)], [("blue 1", 1)]),
    ],
)
def test_q19_blue_red_and_yellow_act_when_drawn_unless_declined(scene, chips, used, declined):
    for answer, pot in ((True, used), (False, declined)):
        s = scene().draws(0, *chips).answers(0, "use_effect", answer)
        if chips[0] == "blue 1":
            s.answers(0, "keep_drawing", False)
        assert s.brew().pot(0) == pot


@pytest.mark.parametrize(("chip", "after"), [("green 1", (0, 2, 0)), ("purple", (1, 1, 0)), ("black", (0, 2, 1))])
def test_q19_green_purple_and_black_act_in_step_b_unless_declined(scene, chip, after):
    def holdings(s):
        return s.seats[0].score, s.seats[0].rubies, s.seats[0].droplet

    s = scene().draws(0, chip)
    assert holdings(s.brew()) == (0, 1, 0)
    assert holdings(s.evaluate()) == after
    declining = scene().draws(0, chip).answers(0, "use_effect", False).answers(0, "pick_offer", 0)
    assert holdings(declining.play()) == (0, 1, 0)


def test_q20_the_scoring_space_follows_the_last_chip(scene):
    me = scene().draws(0, "white 3", "white 2").play().seats[0]
    assert (me.pot.scoring_space, me.score, me.rubies) == (6, 1, 1)


def test_q20_an_exploded_pot_scores_the_space_after_its_last_chip(scene):
    me = scene().draws(0, *EXPLODES_ON_9).answers(0, "take_points", True).play().seats[0]
    assert (me.pot.exploded, me.pot.position, me.pot.scoring_space, me.score) == (True, 9, 10, 2)


def test_op19_at_least_one_chip_is_drawn(scene):
    s = scene().answers(0, "keep_drawing", False).brew()
    assert s.pot(0) == [("white 1", 1)]


def test_op19_a_player_who_takes_back_the_only_chip_may_stop(scene):
    s = scene().answers(0, "use_flask", True).brew()
    assert (s.pot(0), s.seats[0].pot.scoring_space) == ([], 1)


@pytest.mark.parametrize("chip", ["white 2", "white 3", "red 4"])
def test_q31_op21_a_chip_on_or_beyond_52_lies_on_52_and_ends_the_brew(scene, chip):
    s = scene().draws(0, chip, "orange")
    s.seats[0].droplet = 50
    assert s.brew().pot(0) == [(chip, 52)]
    assert s.offered(0, "keep_drawing") == []


def test_op21_a_chip_on_51_does_not_end_the_brew(scene):
    s = scene().draws(0, "white 1", "orange")
    s.seats[0].droplet = 50
    assert s.brew().pot(0) == [("white 1", 51), ("orange 1", 52)]


def test_op21_rats_cannot_push_the_start_beyond_51(scene):
    s = scene(round=2)
    s.seats[0].droplet, s.seats[1].score = 45, 50
    assert s.brew().pot(0) == [("white 1", 52)]
    assert s.seats[0].pot.start == 51


def test_op21_the_droplet_stops_on_51(scene):
    s = scene(card="choose_wisely")
    s.seats[0].droplet = 50
    assert s.brew().seats[0].droplet == 51


@pytest.mark.parametrize("round", [1, 2, 9])
@pytest.mark.parametrize("watcher", [0, 1])
def test_q36_op20_all_decide_at_once_chip_by_chip_whatever_the_seat(scene, round, watcher):
    seen, rival = [], 1 - watcher

    def look(view):
        shown = view.table.players[rival]
        seen.append((shown.position, shown.white_total, shown.brewing))
        return len(seen) < 4

    s = scene(round=round).draws(rival, "white 3", "white 2").answers(watcher, "keep_drawing", *[look] * 4).brew()
    # The rival stops at the second decision, which shows only at the third.
    assert seen == [(3, 3, True), (5, 5, True), (5, 5, False), (5, 5, False)]
    assert len(s.pot(watcher)) == 4


def test_op20_a_player_knows_the_own_bag_and_the_public_state(scene):
    seen = []

    def look(view):
        rival = view.table.players[1]
        seen.append((sorted(view.me.bag), rival.score, rival.rubies, rival.droplet, rival.flask))
        return False

    s = scene(set={"starting_bag.white": [1, 0, 1]}).draws(0, "white 3").answers(0, "keep_drawing", look)
    s.seats[1].score, s.seats[1].rubies, s.seats[1].droplet = 7, 3, 2
    s.brew()
    assert seen == [([Chip.WHITE_1, Chip.ORANGE_1, Chip.GREEN_1], 7, 3, 2, True)]
