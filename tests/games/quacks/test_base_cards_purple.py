"""The base purple fortune cards, which resolve at once."""

import pytest

from simulate.games.quacks import Chip
from tests.games.quacks.test_base_books import arrange, gains, outcomes

FOUR_CHIPS = {"+green 4", "+blue 4", "+red 4", "+yellow 4"}
CHOOSE_ONE = {"+black 1", "+green 2", "+blue 2", "+red 2", "3 ruby"}
WHEEL_AND_DEAL = {"", *(f"-1 ruby, +{colour} 1" for colour in ("orange", "green", "blue", "red"))}


def with_scores(scene, card, *scores, **options):
    game = arrange(scene, card=card, players=len(scores), **{"round": 2, **options})
    for seat, score in zip(game.seats, scores, strict=True):
        seat.score = score
    return game


def starts(game):
    return [seat.pot.start for seat in game.seats]


@pytest.mark.parametrize(
    ("round", "changed", "expected"),
    [
        (1, {}, CHOOSE_ONE),
        (2, {}, CHOOSE_ONE | {"+yellow 2"}),
        (1, {"supply.black": 0, "supply.red": [12, 0, 10]}, {"+green 2", "+blue 2", "3 ruby"}),
    ],
)
def test_q94_q81_choose_one_of_black_a_2_chip_and_three_rubies(scene, round, changed, expected):
    assert outcomes(lambda: arrange(scene, card="choose_one", round=round, set=changed)) == expected


def test_q94_the_last_chip_goes_to_the_start_player(scene):
    game = arrange(scene, card="choose_one", round=2, set={"supply.black": 1})
    for seat in (0, 1):
        game.answers(seat, "pick_offer", lambda view: view.options[0])
    assert [gain == "+black 1" for gain in gains(game)] == [False, True]


def test_q95_pot_is_filling_up_moves_every_droplet_before_brewing(scene):
    game = arrange(scene, card="pot_is_filling_up", players=3)
    assert (gains(game), starts(game)) == (["1 droplet"] * 3, [1, 1, 1])


@pytest.mark.parametrize(
    ("round", "rubies", "expected"),
    [(1, 1, WHEEL_AND_DEAL), (3, 3, WHEEL_AND_DEAL | {"-1 ruby, +yellow 1"}), (3, 0, {""})],
)
def test_q96_q81_wheel_and_deal_sells_one_1_chip_for_a_ruby(scene, round, rubies, expected):
    found = outcomes(lambda: arrange(scene, card="wheel_and_deal", round=round, set={"starting_rubies": rubies}))
    assert found == expected


@pytest.mark.parametrize(("rubies", "after"), [((0, 1, 0), [1, 1, 1]), ((3, 2, 5), [3, 3, 5]), ((1, 1), [2, 2])])
def test_q97_charity_goes_to_all_with_fewest_rubies(scene, rubies, after):
    game = arrange(scene, card="charity", players=len(rubies))
    for seat, count in zip(game.seats, rubies, strict=True):
        seat.rubies = count
    assert [seat.rubies for seat in game.brew().seats] == after


@pytest.mark.parametrize(("scores", "greens"), [((2, 3, 2), [2, 1, 2]), ((9, 8, 10), [1, 2, 1]), ((0, 0), [2, 2])])
def test_q98_beginners_bonus_goes_to_all_with_fewest_points(scene, scores, greens):
    game = with_scores(scene, "beginners_bonus", *scores).brew()
    assert [game.bag(seat)["green 1"] for seat in range(len(scores))] == greens


@pytest.mark.parametrize(
    ("whites", "expected"), [([4, 2, 1], {"4 vp", "-white 1"}), ([0, 2, 1], {"4 vp"})], ids=["usual", "no white 1"]
)
def test_q99_just_in_time_gives_points_or_removes_a_white(scene, whites, expected):
    assert outcomes(lambda: arrange(scene, card="just_in_time", set={"starting_bag.white": whites})) == expected


def test_q99_op7_its_points_count_for_the_rats(scene):
    game = with_scores(scene, "just_in_time", 1, 1).answers(0, "pick_offer", 1).answers(1, "pick_offer", 2).brew()
    assert ([seat.score for seat in game.seats], starts(game)) == ([5, 1], [0, 2])


@pytest.mark.parametrize(("changed", "expected"), [({}, [6, 2, 0]), ({"cards.rat_infestation.times": 3}, [9, 3, 0])])
def test_q100_rat_infestation_doubles_the_tails(scene, changed, expected):
    assert starts(with_scores(scene, "rat_infestation", 3, 10, 12, set=changed).brew()) == expected


SIX, SEVEN = ["white 1"] * 4 + ["white 2"], ["white 3", "orange", "green 1", "white 1", "white 1"]


@pytest.mark.parametrize(
    ("reveals", "expected"),
    [
        ((SEVEN, SIX, SEVEN), ["1 ruby", "+blue 2", "1 ruby"]),
        ((SIX, SEVEN, SIX), ["+blue 2", "1 ruby", "+blue 2"]),
        ((["red 4", *["white 1"] * 4], SEVEN), ["1 ruby", "+blue 2"]),
    ],
)
def test_q101_less_is_more_rewards_the_lowest_sum_of_five(scene, reveals, expected):
    game = arrange(scene, card="less_is_more", players=len(reveals))
    for seat, chips in enumerate(reveals):
        game.draws(seat, *chips)
    assert gains(game) == expected


def test_q101_q82_revealed_whites_explode_nothing(scene):
    game = arrange(scene, "white 3, white 2, white 2, white 1, white 1, orange", card="less_is_more").brew()
    assert (game.pot(0), game.seats[0].pot.white_total) == ([("orange 1", 1)], 0)


@pytest.mark.parametrize(("leader", "rats"), [(0, 0), (2, 1), (5, 2), (8, 3), (13, 5)])
def test_q102_good_start_trades_up_to_three_rat_spaces_for_rubies(scene, leader, rats):
    options = with_scores(scene, "good_start", 0, leader).brew().offered(0, "pick_offer") or [[None]]
    found = set()
    for option in options[0]:
        me = with_scores(scene, "good_start", 0, leader).answers(0, "pick_offer", option).brew().seats[0]
        found.add((me.rubies - 1, me.pot.start))
    assert found == {(traded, rats - traded) for traded in range(min(rats, 3) + 1)}


@pytest.mark.parametrize(("own", "points"), [(0, "5 vp"), (12, "1 vp"), (13, "")])
def test_q103_rats_are_your_friends_gives_a_4_chip_or_a_point_per_tail(scene, own, points):
    assert outcomes(lambda: with_scores(scene, "rats_are_your_friends", own, 13)) == {points, *FOUR_CHIPS}


@pytest.mark.parametrize(("offer", "score"), [(1, 5), (2, 0)])
def test_q103_op7_the_rat_spaces_are_kept_and_not_counted_again(scene, offer, score):
    game = with_scores(scene, "rats_are_your_friends", 0, 13).answers(0, "pick_offer", offer).brew()
    assert (game.seats[0].score, starts(game)) == (score, [5, 0])


def test_q103_q81_no_yellow_and_no_tails_in_round_1(scene):
    assert outcomes(lambda: arrange(scene, card="rats_are_your_friends")) == {"", *FOUR_CHIPS} - {"+yellow 4"}


@pytest.mark.parametrize(
    ("round", "supply", "expected"),
    [(2, 15, {"2 droplet"}), (3, 15, {"2 droplet", "+purple 1"}), (3, 0, {"2 droplet"})],
)
def test_q104_q81_choose_wisely_offers_a_purple_only_if_it_can_be_had(scene, round, supply, expected):
    assert (
        outcomes(lambda: arrange(scene, card="choose_wisely", round=round, set={"supply.purple": supply})) == expected
    )


def test_q105_roll_the_die_gives_each_player_one_roll(scene):
    game = arrange(scene, card="roll_the_die", players=4).rolls("2 vp", "1 ruby", "1 droplet", "orange 1")
    assert [seat.tally.die_rolls for seat in game.brew().seats] == [1] * 4
    first, second, third, _ = game.seats
    assert (first.score, second.rubies, third.droplet, game.bag(3)["orange 1"]) == (2, 2, 1, 2)


@pytest.mark.parametrize(
    ("chips", "changed", "expected"),
    [
        ("green 1, blue 2, red 4, white 1", {}, {"", "-green 1, +green 2", "-blue 2, +blue 4"}),
        ("red 1, red 1, yellow 2, orange", {}, {"", "-red 1, +red 2", "-yellow 2, +yellow 4"}),
        ("white 1, white 2, orange, green 4", {}, {"+green 1"}),
        ("purple, black, white 1, white 1, green 1", {}, {"+green 1"}),  # the green is drawn, not revealed
        ("red 1, white 1, white 1, white 1", {"supply.red": [12, 0, 10]}, {"+green 1"}),
    ],
)
def test_q106_op13_opportunistic_moment_trades_up_one_of_four_chips(scene, chips, changed, expected):
    changed = {"books.green": 3, **changed}
    assert outcomes(lambda: arrange(scene, chips, card="opportunistic_moment", round=3, set=changed)) == expected


def test_q106_op13_the_new_chip_is_in_the_bag_and_the_old_one_in_the_supply(scene):
    game = arrange(scene, "red 1, white 1, white 1, white 1", card="opportunistic_moment").brew()
    assert (game.bag(0)["red 1"], game.bag(0)["red 2"]) == (0, 1)
    assert [game.table.supply[chip] for chip in (Chip.RED_1, Chip.RED_2)] == [13, 7]


@pytest.mark.parametrize(
    ("card", "amounts", "chips", "expected"),
    [
        ("choose_one", {"rewards": ["red 4", "5 vp"]}, "", {"+red 4", "5 vp"}),
        ("pot_is_filling_up", {"rewards": ["4 droplets"]}, "", {"4 droplet"}),
        ("charity", {"rewards": ["3 rubies"]}, "", {"3 ruby"}),
        ("beginners_bonus", {"rewards": ["red 2"]}, "", {"+red 2"}),
        ("less_is_more", {"looks": 1, "rewards": ["2 vp", "1 vp"]}, "white 1, white 3", {"2 vp"}),
        ("opportunistic_moment", {"looks": 1, "rewards": ["2 vp"]}, "white 1, red 1", {"2 vp"}),
    ],
)
def test_q94_q95_q97_q98_q101_q106_rewards_follow_the_data(scene, card, amounts, chips, expected):
    changed = {f"cards.{card}.{name}": amount for name, amount in amounts.items()}
    assert outcomes(lambda: arrange(scene, chips, card=card, set=changed)) == expected
