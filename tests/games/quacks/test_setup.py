"""Setup, the supply, the order of a round and the rats (Q1-Q14)."""

from collections import Counter

import pytest

from simulate.errors import InputError
from simulate.games.quacks import Chip, Colour, colour_of
from simulate.games.quacks.kernel.chips import chip_name
from simulate.games.quacks.kernel.rounds import finished
from simulate.testing.quacks import names

STARTING_BAG = {"white 1": 4, "white 2": 2, "white 3": 1, "orange 1": 1, "green 1": 1}
IN_THE_BOX = {
    "orange 1": 20,
    "green 1": 15, "green 2": 10, "green 4": 13,
    "blue 1": 14, "blue 2": 10, "blue 4": 10,
    "red 1": 12, "red 2": 8, "red 4": 10,
    "yellow 1": 13, "yellow 2": 6, "yellow 4": 10,
    "purple 1": 15,
    "black 1": 18,
}  # fmt: skip
FROM_ROUND_1 = {Colour.ORANGE, Colour.GREEN, Colour.BLUE, Colour.RED, Colour.BLACK}


def books(s):
    by_number = {number: name for name, number in s.rules.numbers.items()}
    return {by_number[book] for book in s.table.books if book}


def with_scores(s, *scores):
    for seat, score in zip(s.seats, scores, strict=True):
        seat.score = score
    return s


def rich(s):
    """Everyone will score index 42, with 28 coins."""
    for seat in s.seats:
        seat.droplet = 40
    return s


@pytest.mark.parametrize("players", [2, 3, 4])
def test_q1_two_to_four_players_play_nine_rounds(scene, players):
    s = scene(players=players)
    assert len(s.seats) == players
    assert [finished(s.play().game) for _ in range(9)] == [False] * 8 + [True]


@pytest.mark.parametrize("players", [1, 5])
def test_q1_other_player_counts_are_refused(scene, players):
    with pytest.raises(InputError):
        scene(players=players)


def test_q2_everyone_starts_with_the_same_nine_chips(scene):
    s = scene(players=4)
    assert [s.bag(seat) for seat in range(4)] == [STARTING_BAG] * 4


def test_q3_everyone_starts_with_no_points_a_ruby_a_full_flask_and_the_droplet_on_zero(scene):
    seats = scene(players=4).seats
    assert [(seat.score, seat.rubies, seat.flask, seat.droplet) for seat in seats] == [(0, 1, True, 0)] * 4


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_q4_a_set_is_five_books_of_one_number_beside_orange_and_black(scene, number):
    in_the_set = {f"{colour}.{number}" for colour in ("green", "blue", "red", "yellow", "purple")}
    assert books(scene(set={"book_set": number})) == in_the_set | {"orange.base", "black.base"}


def test_q4_book_numbers_may_be_mixed(scene):
    s = scene(set={"books.blue": 3, "books.purple": 4})
    assert books(s) == {"green.1", "blue.3", "red.1", "yellow.1", "purple.4", "orange.base", "black.base"}


@pytest.mark.parametrize(
    ("round", "unlocked"),
    [(1, set()), (2, {Colour.YELLOW}), (3, {Colour.YELLOW, Colour.PURPLE}), (8, {Colour.YELLOW, Colour.PURPLE})],
)
def test_q5_yellow_is_sold_from_round_2_purple_from_round_3_and_white_never(scene, round, unlocked):
    [shop] = rich(scene(round=round)).play().offered(0, "buy")
    assert {colour_of(chip) for chip in shop if chip != Chip.NONE} == FROM_ROUND_1 | unlocked


@pytest.mark.parametrize(("settings", "asked"), [({}, 0), ({"test_tubes": True}, 1)])
def test_q6_the_whole_table_uses_the_same_side_of_the_pot(scene, settings, asked):
    s = scene(players=3, card="pot_is_filling_up", set=settings).brew()
    assert [len(s.offered(seat, "use_tube")) for seat in range(3)] == [asked] * 3


def test_q9_the_start_player_passes_left(scene):
    s = scene(players=3)
    assert [list(s.play().table.order) for _ in range(4)] == [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 1, 2]]


@pytest.mark.parametrize("players", [2, 4])
def test_q10_the_starting_bags_come_out_of_the_box(scene, players):
    supply = {chip_name(chip): count for chip, count in enumerate(scene(players=players).table.supply) if count}
    assert supply == IN_THE_BOX | {"orange 1": 20 - players, "green 1": 15 - players}


def test_q11_a_chip_that_has_run_out_cannot_be_bought(scene):
    s = rich(scene(set={"supply.blue": [1, 10, 0]})).answers(0, "buy", "blue 1").play()
    blues = [[name for name in names(s.offered(seat, "buy")[0]) if "blue" in name] for seat in (0, 1)]
    assert blues == [["blue 1", "blue 2"], ["blue 2"]]


def test_op11_a_free_gain_from_an_empty_pile_gives_nothing(scene):
    s = scene(set={"supply.orange": 3}).rolls("orange 1", "orange 1").play()
    assert [s.bag(seat)["orange 1"] for seat in (0, 1)] == [2, 1]
    assert s.table.supply[Chip.ORANGE_1] == 0


def test_op11_a_chip_given_up_returns_to_the_supply_and_is_for_sale_again(scene):
    s = rich(scene(round=3, set={"books.purple": 2, "supply.purple": 0})).draws(0, "purple").play()
    assert s.bag(0)["purple 1"] == 0
    assert s.table.supply[Chip.PURPLE_1] == 1
    assert Chip.PURPLE_1 in s.offered(1, "buy")[0]


def test_op11_rubies_never_run_out(scene):
    s = scene()
    s.seats[0].rubies = s.seats[1].rubies = 20
    s.rolls("1 ruby", "1 ruby").play()
    assert [seat.rubies for seat in s.seats] == [21, 21]


def test_op11_the_whites_of_round_6_never_run_out(scene):
    s = scene(players=4, round=6, set={"starting_bag.white": [5, 2, 1]}).play()  # all 20 are dealt
    assert [s.bag(seat)["white 1"] for seat in range(4)] == [6] * 4


@pytest.mark.parametrize(
    ("round", "gained", "choices"),
    [(1, [], []), (2, ["yellow 1"], []), (3, ["purple 1"], [[Chip.YELLOW_1, Chip.PURPLE_1]])],
)
def test_op12_a_book_gives_no_locked_colour(scene, round, gained, choices):
    s = scene(round=round, set={"books.green": 2}).draws(0, "green 4").answers(0, "gain_chip", "purple").play()
    assert s.bag(0) == Counter(STARTING_BAG) + Counter(["green 4", *gained])
    assert s.offered(0, "gain_chip") == choices


def test_q12_everyone_adds_a_white_1_in_round_6_only(scene):
    s = scene()
    whites = [[s.bag(seat)["white 1"] for seat in (0, 1)] for _ in range(9) if s.play()]
    assert whites == [[4, 4]] * 5 + [[5, 5]] * 4


def test_q12_the_extra_white_comes_before_the_card_and_the_card_before_brewing(scene):
    seen = []

    def look(view):
        seen.append((view.me.bag.count(Chip.WHITE_1), len(view.me.pot.chips)))
        return view.options[0]

    scene(round=6, card="choose_one").answers(1, "pick_offer", look).brew()
    assert seen == [(5, 0)]


def test_q12_a_purple_card_resolves_at_once_for_all(scene):
    s = scene(players=3, card="pot_is_filling_up").brew()
    assert [s.pot(seat) for seat in range(3)] == [[("white 1", 2)]] * 3


def test_q12_a_blue_card_lasts_one_round_for_all(scene):
    s = scene(card="pumpkin_patch_party")
    for space in (2, 1):
        s.draws(0, "orange").draws(1, "orange").brew()
        assert s.pot(0) == s.pot(1) == [("orange 1", space)]
        s.evaluate().close()


def test_q12_there_are_no_rats_in_round_1(scene):
    s = with_scores(scene(), 0, 20).brew()
    assert s.pot(0) == [("white 1", 1)]


def test_q12_the_chips_return_to_the_bag_when_the_round_ends(scene):
    s = scene().draws(0, "white 3", "orange", "white 1").brew()
    assert s.bag(0) == {"white 1": 3, "white 2": 2, "green 1": 1}
    s.evaluate().close()
    assert (s.pot(0), s.bag(0)) == ([], STARTING_BAG)


def test_q13_rats_count_up_to_the_highest_score_and_start_from_the_droplet(scene):
    s = with_scores(scene(players=4, round=2), 0, 11, 5, 11)
    s.seats[0].droplet = s.seats[1].droplet = 3
    s.brew()
    assert [seat.pot.position for seat in s.seats] == [3 + 4 + 1, 3 + 1, 2 + 1, 1]


def test_q12_q13_rats_help_for_one_round_only(scene):
    s = with_scores(scene(round=2), 0, 5).play()
    assert (s.seats[0].pot.position, s.seats[0].droplet) == (3, 0)
    assert with_scores(s, 5, 5).brew().pot(0) == [("white 1", 1)]


@pytest.mark.parametrize(
    ("own", "leader", "tails"),
    [(19, 20, 0), (17, 20, 1), (16, 20, 2), (0, 1, 0), (1, 2, 1), (49, 51, 0), (39, 68, 12), (0, 50, 23), (0, 102, 47)],
)
def test_q14_a_tail_counts_from_the_own_score_up_to_just_below_the_leader(scene, own, leader, tails):
    s = with_scores(scene(round=2), own, leader).brew()
    assert [seat.pot.start for seat in s.seats] == [tails, 0]


def test_q14_the_tails_repeat_every_fifty_points(scene):
    s, tails = scene(round=2), []
    for own in range(160):
        s.table.round = 1
        tails += [own] * with_scores(s, own, own + 1).play().seats[0].pot.start
    first_lap = [1, 4, 7, 10, *range(12, 49, 2)]
    assert tails == [lap + tail for lap in (0, 50, 100, 150) for tail in first_lap if lap + tail < 160]


def test_op7_rats_are_counted_after_a_purple_card(scene):
    four_points, lose_a_white = 1, 2
    s = with_scores(scene(round=2, card="just_in_time"), 4, 4)
    s.answers(0, "pick_offer", four_points).answers(1, "pick_offer", lose_a_white).brew()
    assert [(seat.score, seat.pot.start) for seat in s.seats] == [(8, 0), (4, 2)]


def test_op7_a_card_that_uses_rats_sees_them_and_its_points_cause_no_recount(scene):
    a_point_per_rat = 1
    s = with_scores(scene(round=2, card="rats_are_your_friends"), 0, 11)
    s.answers(0, "pick_offer", a_point_per_rat).brew()
    assert (s.seats[0].score, s.seats[0].pot.start) == (4, 4)


@pytest.mark.parametrize(("card", "start"), [("rat_infestation", 8), ("good_start", 1)])
def test_op7_a_card_that_changes_rats_acts_after_the_count(scene, card, start):
    three_rubies = 4
    s = with_scores(scene(round=2, card=card), 0, 11).answers(0, "pick_offer", three_rubies).brew()
    assert s.seats[0].pot.start == start
