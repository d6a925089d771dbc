"""Exact odds of the starting bag, and mistakes that other implementations have made."""

from collections import Counter
from fractions import Fraction

import pytest

from simulate.games.quacks import Chip, Spend, chance_to_explode
from simulate.games.quacks.kernel import bag, brewing, placing
from simulate.games.quacks.kernel.dealing import setup

QUARTER = 0.25


def endings(s, draws_on):
    """Every way that a first brew can end, as (chance, chips drawn, exploded, scoring index).

    Each sequence is replayed through the kernel. No starting chip acts when drawn, so sequences of the same chips
    that leave the same pot are merged.
    """
    me, level = s.seats[0], [((), Fraction(1))]

    def replay(chips):
        setup(s.game)
        s.scripts[0].extend(chips)
        s.table.white_limit = s.game.rules.white_limit
        brewing.open_pot(s.game, me, 0)
        for _ in chips:
            placing.place_chip(s.game, me, bag.draw_from_bag(s.game, me))

    while level:
        merged = {}
        for chips, chance in level:
            replay(chips)
            if me.pot.exploded or not me.bag or not draws_on(me):
                yield chance, len(chips), me.pot.exploded, me.pot.scoring_space
                continue
            left, risk, fatal = Counter(me.bag), chance_to_explode(me), 0
            for chip, count in left.items():
                replay((*chips, chip))
                fatal += count * me.pot.exploded
                state = (*sorted(me.bag), me.pot.position, me.pot.white_total, me.pot.exploded)
                _, so_far = merged.get(state, ((), 0))
                merged[state] = (*chips, chip), so_far + chance * Fraction(count, left.total())
            assert risk == fatal / left.total()
        level = list(merged.values())


def explosion_chance(ends, within=9):
    return sum(chance for chance, drawn, exploded, _ in ends if exploded and drawn <= within)


def test_oracle_q17_the_chance_that_the_first_chips_explode_the_starting_bag(scene):
    ends = list(endings(scene(), lambda me: True))
    exact = [0, 0, 0, Fraction(2, 63), Fraction(11, 63), Fraction(13, 28), Fraction(29, 36), 1]
    assert [explosion_chance(ends, within) for within in range(1, 9)] == exact


def test_oracle_q17_q20_drawing_while_the_risk_is_under_a_quarter(scene):
    ends = list(endings(scene(), lambda me: chance_to_explode(me) < QUARTER))
    assert sum(chance for chance, *_ in ends) == 1
    assert round(explosion_chance(ends), 4) == Fraction("0.0841")
    assert round(sum(chance * index for chance, _, _, index in ends), 4) == Fraction("8.3651")


def test_oracle_q17_drawing_at_a_risk_of_exactly_a_quarter_too(scene):
    ends = endings(scene(), lambda me: chance_to_explode(me) <= QUARTER)
    assert round(explosion_chance(ends), 4) == Fraction("0.1635")


@pytest.mark.parametrize(("own", "leader", "tails"), [(3, 12, 3), (0, 4, 1), (51, 68, 7)])
def test_mistake_q14_rat_tails(scene, own, leader, tails):
    s = scene(round=2)
    s.seats[0].score, s.seats[1].score = own, leader
    assert s.brew().pot(0) == [("white 1", tails + 1)]


def test_mistake_q59_a_yellow_keeps_its_place_when_the_white_goes_back(scene):
    s = scene().draws(0, "white 3", "yellow 1").brew()
    pot = s.seats[0].pot
    assert (s.pot(0), pot.position, pot.white_total, s.bag(0)["white 3"]) == ([("yellow 1", 4)], 4, 0, 1)


def test_mistake_q18_the_flask_undoes_both_the_white_total_and_the_position(scene):
    s = scene().draws(0, "white 3", "white 2", "white 2").answers(0, "use_flask", False, False, True).brew()
    pot = s.seats[0].pot
    assert (pot.white_total, pot.position, s.pot(0)[-1]) == (5, 5, ("white 2", 5))


def test_mistake_q47_the_twin_of_the_chip_that_a_blue_places_goes_back(scene):
    s = scene().draws(0, "blue 2", "orange", "orange").answers(0, "place_chip", "orange").brew()
    assert (s.pot(0), s.bag(0)["orange 1"]) == ([("blue 2", 2), ("orange 1", 3)], 1)
    assert s.offered(0, "place_chip") == [[Chip.NONE, Chip.ORANGE_1]]


@pytest.mark.parametrize(("index", "from_the_purple", "from_the_space"), [(20, 1, 4), (30, 2, 7)])
def test_mistake_q67_purple_book_3_goes_by_the_coin_number(scene, index, from_the_purple, from_the_space):
    s = scene(set={"books.purple": 3}).draws(0, "purple")
    s.seats[0].droplet = index - 1
    assert s.play().seats[0].score == from_the_purple + from_the_space


def restarted(scene, books, fifth, *afresh):
    s = scene(card="second_chance", set=books).draws(0, *["orange"] * 4, fifth, *afresh)
    return s.answers(0, "brew_again", True).brew()


def test_mistake_q85_a_restart_leaves_no_doubling(scene):
    assert restarted(scene, {"books.yellow": 2}, "yellow 1", "white 3").pot(0) == [("white 3", 3)]


def test_mistake_q85_a_restart_leaves_no_raised_limit(scene):
    pot = restarted(scene, {"books.yellow": 3}, "yellow 1", "white 3", "white 2", "white 2", "white 1").seats[0].pot
    assert (pot.white_total, pot.exploded) == (8, True)


def test_mistake_q85_a_restart_leaves_no_shield(scene):
    s = restarted(scene, {"books.blue": 2}, "blue 4", "white 3", "white 2", "white 2", "white 1")
    s.answers(0, "take_points", True).evaluate()
    assert (s.seats[0].pot.exploded, s.seats[0].score, s.offered(0, "buy")) == (True, 1, [])


def test_mistake_q21_q29_the_droplet_from_the_die_leaves_the_scoring_space_alone(scene):
    me = scene().draws(0, "white 3", "white 1").rolls("1 droplet").play().seats[0]
    assert (me.droplet, me.pot.scoring_space, me.rubies, me.score) == (1, 5, 2, 0)


def test_mistake_q21_q29_both_tied_players_roll_even_if_the_first_gets_a_droplet(scene):
    s = scene().rolls("1 droplet", "2 vp").play()
    assert [(seat.droplet, seat.score) for seat in s.seats] == [(1, 0), (0, 2)]


@pytest.mark.parametrize("book", [1, 2, 3, 4])
@pytest.mark.parametrize("droplet", [48, 51])
def test_mistake_q31_a_blue_on_52_ends_the_brew_on_the_spoon(scene, book, droplet):
    s = scene(set={"books.blue": book}).draws(0, "blue 4", "orange")
    me = s.seats[0]
    me.droplet = droplet
    assert (s.brew().pot(0), me.pot.scoring_space) == ([("blue 4", 52)], 53)
    s.evaluate()
    assert (me.score, me.rubies) == (15 + 4 * (book == 4), 1 + (book == 3))  # index 52 has a ruby


def test_mistake_q41_a_lone_green_has_no_chip_before_it(scene):
    s = scene().draws(0, "green 1", "green 1").play()
    s.seats[0].rubies = 0
    assert s.draws(0, "green 1").play().seats[0].rubies == 1


def test_mistake_q59_a_lone_yellow_has_no_chip_before_it(scene):
    s = scene().draws(0, "white 2", "white 1").play().draws(0, "yellow 1")
    whites = s.bag(0)["white 1"], s.bag(0)["white 2"]
    assert (s.brew().pot(0), s.seats[0].pot.white_total, s.offered(0, "use_effect")) == ([("yellow 1", 1)], 0, [])
    assert (s.bag(0)["white 1"], s.bag(0)["white 2"]) == whites


def test_mistake_q37_three_rubies_in_round_9_make_one_point(scene):
    s = scene(round=9, set={"starting_rubies": 3}).answers(0, "spend_rubies", Spend.POINT, Spend.POINT)
    me = s.play().seats[0]
    assert (me.score, me.rubies) == (1, 1)
