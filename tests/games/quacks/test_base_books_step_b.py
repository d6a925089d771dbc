"""The base books that act in step B: green, purple and black. Purple is unlocked from round 3."""

import pytest

from simulate.games.quacks import Chip
from simulate.games.quacks.kernel.vocabulary import Source
from tests.games.quacks.test_base_books import SEVEN, arrange, gains, outcomes, spaces

# Green


@pytest.mark.parametrize(
    ("chips", "expected"),
    [
        ("green 1", {"", "1 ruby"}),
        ("green 4, white 2", {"", "1 ruby"}),
        ("green 1, green 2, green 4", {"", "1 ruby", "2 ruby"}),
        ("green 1, white 1, orange", {""}),
        (f"{SEVEN}, green 1, white 1", {"", "1 ruby"}),
    ],
)
def test_q41_green_1_pays_a_ruby_per_green_among_the_last_two(scene, chips, expected):
    assert outcomes(lambda: arrange(scene, chips, green=1)) == expected


@pytest.mark.parametrize(
    ("chips", "round", "expected"),
    [
        ("green 1", 3, {"+orange 1"}),
        ("green 2, white 1", 3, {"+blue 1", "+red 1"}),
        ("white 1, green 4", 3, {"+yellow 1", "+purple 1"}),
        ("white 1, green 4", 2, {"+yellow 1"}),
        ("white 1, green 4", 1, set()),
        ("green 1, green 1, green 1", 3, {"+orange 1", "+orange 1, +orange 1"}),
        ("green 1, white 1, orange", 3, set()),
    ],
)
def test_q42_green_2_gains_a_chip_per_green_among_the_last_two(scene, chips, round, expected):
    assert outcomes(lambda: arrange(scene, chips, round=round, green=2)) == {"", *expected}


def test_q42_a_sold_out_chip_is_not_offered(scene):
    game = arrange(scene, "green 1", green=2, set={"supply.orange": 2})
    assert (gains(game)[0], game.offered(0, "pick_offer")) == ("", [])


@pytest.mark.parametrize(
    ("chips", "last"),
    [
        (f"green 1, green 4, {SEVEN}", 17),
        (f"{SEVEN}, green 2", 11),
        (SEVEN, 7),
        ("green 2, white 3, white 2, white 1", 8),
        (f"green 2, {SEVEN}, white 1", 10),
    ],
)
def test_q43_green_3_advances_the_last_chip_on_exactly_seven(scene, chips, last):
    game = arrange(scene, chips, green=3).brew()
    others = spaces(game)[:-1]
    assert spaces(game.evaluate()) == [*others, last]


def test_q43_rubies_points_and_coins_come_from_the_new_space(scene):
    game, coins = arrange(scene, f"green 4, {SEVEN}", green=3), []  # from index 12 to 16
    game.answers(0, "buy", lambda view: coins.append(view.me.coins) or Chip.NONE).play()
    assert (game.seats[0].rubies, game.seats[0].score, coins) == (2, 3, [15])


def test_q43_the_advance_ends_on_the_last_space(scene):
    game = arrange(scene, f"green 4, {SEVEN}", start=39, green=3).brew().evaluate()
    assert (spaces(game)[-1], game.seats[0].score) == (52, 15)


def test_q43_green_3_may_be_declined_or_follow_another_total(scene):
    assert (
        spaces(arrange(scene, f"green 2, {SEVEN}", green=3).answers(0, "use_effect", False).brew().evaluate())[-1] == 9
    )
    game = arrange(scene, "green 2, white 3", green=3, set={"amounts.green.3.white_total": 3})
    assert spaces(game.brew().evaluate()) == [2, 7]


@pytest.mark.parametrize(("extra", "last"), [("", 12), ("white 1", 11)])
def test_q43_op16_seven_stays_seven_under_a_raised_limit(scene, extra, last):
    game = arrange(scene, f"yellow 1, green 2, {SEVEN}, {extra}", green=3, yellow=3)
    assert spaces(game.brew().evaluate())[-1] == last


def test_q43_op17_green_3_comes_too_late_for_the_die_but_breaks_the_tie(scene):
    game = arrange(scene, f"green 2, {SEVEN}", round=9, green=3).draws(1, "red 4", "red 4", "red 2").play()  # 11, 10
    assert [seat.tally.die_rolls for seat in game.seats] == [0, 1]
    assert [seat.score for seat in game.seats] == [4, 4]
    assert [bool(seat.tally.won) for seat in game.finish().seats] == [True, False]


def test_q43_q67_green_moves_a_last_purple_before_it_scores(scene):
    assert gains(arrange(scene, f"green 1, {SEVEN}, purple", round=3, green=3, purple=3))[0] == "1 vp"


@pytest.mark.parametrize(
    ("chips", "rubies", "expected"),
    [
        ("green 1, green 1, green 1", 3, {"-1 ruby, 1 droplet", "-2 ruby, 2 droplet"}),
        ("green 1, green 1", 1, {"-1 ruby, 1 droplet"}),
        ("green 4, white 1", 3, {"-1 ruby, 1 droplet"}),
        ("green 1, white 1, orange", 3, set()),
        ("green 1", 0, set()),
    ],
)
def test_q44_green_4_sells_a_droplet_per_green_among_the_last_two(scene, chips, rubies, expected):
    def make_game():
        return arrange(scene, chips, green=4, set={"starting_rubies": rubies})

    assert outcomes(make_game) == {"", *expected}


def test_q44_the_ruby_of_the_scoring_space_comes_too_late(scene):
    assert outcomes(lambda: arrange(scene, "green 4", green=4, set={"starting_rubies": 0})) == {"1 ruby"}


# Purple


def purples(scene, book, count, others="", **options):
    return arrange(scene, "purple, " * count + others, **{"round": 3, "purple": book, **options})


@pytest.mark.parametrize(("count", "tiers"), [(0, 0), (1, 1), (2, 2), (3, 3), (4, 3)])
def test_q65_purple_1_pays_one_tier_or_a_lower_one(scene, count, tiers):
    rewards = ["1 vp", "1 vp, 1 ruby", "2 vp, 1 droplet"]
    assert outcomes(lambda: purples(scene, 1, count, "white 1", start=5 - count)) == {"", *rewards[:tiers]}


def test_q65_an_exploded_player_takes_part(scene):
    assert gains(purples(scene, 1, 2, f"{SEVEN}, white 1"))[0] == "1 vp, 1 ruby"


@pytest.mark.parametrize(("count", "tiers"), [(0, 0), (1, 1), (2, 2), (3, 3), (4, 3)])
def test_q66_purple_2_trades_purples_for_one_tier(scene, count, tiers):
    rewards = [
        "1 vp, 1 ruby, -purple 1, +black 1",
        "3 vp, 1 droplet, -purple 1, -purple 1, +blue 2, +green 1",
        "6 vp, 1 ruby, 2 droplet, -purple 1, -purple 1, -purple 1, +yellow 4",
    ]
    assert outcomes(lambda: purples(scene, 2, count, "white 1", start=5 - count)) == {"", *rewards[:tiers]}


def test_q66_purples_go_to_the_supply_at_once_and_the_scoring_space_stays(scene):
    game = arrange(scene, "red 4, white 3, purple, purple", round=3, purple=2).brew().evaluate()
    assert game.pot(0) == [("red 4", 4), ("white 3", 7)]
    assert (game.table.supply[Chip.PURPLE_1], game.seats[0].score) == (15 + 2, 3 + 2)


def test_q66_a_tier_with_a_sold_out_chip_still_pays_the_rest(scene):
    assert gains(purples(scene, 2, 1, set={"supply.black": 0}))[0] == "1 vp, 1 ruby, -purple 1"


def test_q66_q41_greens_are_counted_before_purples_leave(scene):
    game = arrange(scene, "green 1, purple, purple", round=3, purple=2, green=1)
    assert "ruby" not in gains(game)[0]


@pytest.mark.parametrize(
    ("index", "points"), [(9, 0), (10, 1), (20, 1), (24, 1), (25, 2), (30, 2), (44, 2), (45, 3), (52, 3)]
)
def test_q67_purple_3_scores_by_the_coins_under_it(scene, index, points):
    assert purples(scene, 3, 1, start=index - 1).play().seats[0].tally.vp[Source.CHIPS] == points


def test_q67_each_purple_scores_for_its_own_space_and_may_decline(scene):
    def make_game():
        return arrange(scene, "purple, purple, white 1", start=23, round=3, purple=3)

    assert outcomes(make_game) == {"", "1 vp", "2 vp", "3 vp"}


@pytest.mark.parametrize(("count", "tiers"), [(0, 0), (1, 1), (2, 2), (3, 3), (4, 3)])
def test_q68_op13_purple_4_trades_up_one_chip(scene, count, tiers):
    trades = ["-red 1, +red 2", "-green 2, +green 4", "-red 1, +red 4"]
    others = "red 1, green 2, yellow 4, white 1, white 2"
    assert outcomes(lambda: purples(scene, 4, count, others, start=4 - count, yellow=3)) == {"", *trades[:tiers]}


def test_q68_q40_op13_only_green_blue_red_and_yellow_are_traded_up(scene):
    others = "green 1, blue 1, red 1, yellow 1, orange, white 1, black"

    def make_game():
        return purples(scene, 4, 1, others, start=2, blue=2, yellow=3).draws(1, "black", "black")

    assert outcomes(make_game) == {"", *(f"-{c} 1, +{c} 2" for c in ("green", "blue", "red", "yellow"))}


def test_q68_op13_the_new_chip_goes_to_the_bag_and_the_old_one_stays_for_the_round(scene):
    game = purples(scene, 4, 1, "red 1").brew().evaluate()
    assert (game.pot(0), game.bag(0)["red 2"]) == ([("purple 1", 1), ("red 1", 2)], 1)
    assert [game.table.supply[chip] for chip in (Chip.RED_1, Chip.RED_2)] == [12, 7]
    assert (game.close().table.supply[Chip.RED_1], game.bag(0)["red 1"]) == (13, 0)


def test_q68_a_sold_out_size_cannot_be_picked(scene):
    assert outcomes(lambda: purples(scene, 4, 3, "red 1", start=1, set={"supply.red": [12, 0, 10]})) == {
        "",
        "-red 1, +red 4",
    }


# Black

DROPLET, BOTH = "1 droplet", "1 ruby, 1 droplet"


def with_blacks(scene, counts, **options):
    game = arrange(scene, players=len(counts), **options)
    for seat, count in enumerate(counts):
        game.draws(seat, *["black"] * count)
    return game


@pytest.mark.parametrize(
    ("counts", "expected"),
    [((0, 0), ["", ""]), ((1, 1), [DROPLET] * 2), ((2, 2), [DROPLET] * 2), ((1, 0), [BOTH, ""]), ((1, 2), ["", BOTH])],
)
def test_q71_op3_black_with_two_players(scene, counts, expected):
    assert gains(with_blacks(scene, counts)) == expected


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ((1, 1, 1), ["", "", ""]),
        ((1, 0, 0), [BOTH, "", ""]),
        ((1, 1, 0), [DROPLET, DROPLET, ""]),
        ((0, 1, 2), ["", DROPLET, BOTH]),
        ((1, 0, 3, 0), [BOTH, "", BOTH, ""]),
        ((2, 2, 1, 0), [DROPLET, DROPLET, DROPLET, ""]),
    ],
)
def test_q72_black_compares_with_both_neighbours(scene, counts, expected):
    assert gains(with_blacks(scene, counts)) == expected


def test_q71_black_counts_the_pot_alone_and_may_be_declined(scene):
    assert outcomes(lambda: with_blacks(scene, (1, 0)).owns(1, "black", "black")) == {"", BOTH}


def test_q71_q44_a_ruby_from_black_can_be_spent_on_green(scene):
    assert gains(arrange(scene, "black, green 1", green=4, set={"starting_rubies": 0}))[0] == "2 droplet"


@pytest.mark.parametrize(
    ("book", "amount", "value", "chips", "expected"),
    [
        ("green.1", "rubies", 3, "green 1", "3 ruby"),
        ("green.2", "rewards", ["red 4", "1 vp", "2 vp"], "green 1", "+red 4"),
        ("green.4", "rewards", ["-1 ruby + 3 droplets"], "green 1", "-1 ruby, 3 droplet"),
        ("purple.1", "rewards", ["5 vp"], "purple", "5 vp"),
        ("purple.2", "rewards", ["2 rubies"], "purple", "2 ruby, -purple 1"),
        ("purple.3", "coins_per_point", 2, "red 4, white 1, purple", "3 vp"),
        ("purple.4", "two_to_four", 1, "red 2, purple", "-red 2, +red 4"),
        ("black.base", "rewards", ["1 vp", "4 vp"], "black", "4 vp"),
    ],
)
def test_q41_q42_q44_q65_q66_q67_q68_q71_rewards_follow_the_data(scene, book, amount, value, chips, expected):
    colour, label = book.split(".")
    changed = {f"books.{colour}": int(label) if label.isdigit() else label, f"amounts.{book}.{amount}": value}
    assert gains(arrange(scene, chips, round=3, set=changed))[0] == expected
