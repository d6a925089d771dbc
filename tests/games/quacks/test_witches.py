"""The Herb Witches: the box, the pennies and the twelve witches."""

from collections import Counter

import pytest

from simulate.errors import InputError
from simulate.games.quacks import Chip, Spend
from simulate.games.quacks.effects.reward_text import parse_chip
from simulate.games.quacks.kernel.chips import chip_name
from simulate.games.quacks.kernel.vocabulary import Metal, Source
from simulate.testing.quacks import names
from tests.games.quacks.test_base_books import arrange, gains, spaces

WITCHES = {
    Metal.SILVER: ("late_flask", "six_chips", "two_whites", "no_penalty"),
    Metal.COPPER: ("upgrade", "double_coins", "free_copy", "ruby_coins"),
    Metal.GOLD: ("colours", "bag_count", "ruby_haul", "discount"),
}
METAL_OF = {name: metal for metal, group in WITCHES.items() for name in group}
BOOM = "white 3, white 2, white 2, white 1"  # explodes 8 spaces on


def fixed(*witches):
    return {"witches": True} | {f"{METAL_OF[name].name.lower()}_witch": name for name in witches}


def calls(game, *places, after=0):
    """Seat 0 calls these witches whenever it can, once it has drawn `after` chips."""
    return game.answers(0, "call_witch", *[lambda view: view.subject in places and view.me.pot.drawn >= after] * 99)


def calling(scene, witch, chips, after=0, set=None, **options):
    return calls(arrange(scene, chips, set=fixed(witch) | (set or {}), **options), METAL_OF[witch], after=after)


def was_called(game, witch):
    return not game.seats[0].pennies >> METAL_OF[witch] & 1


def at_the_table(game):
    named = {number: name for name, number in game.rules.numbers.items()}
    return [named.get(number) for number in game.table.witches]


def coins_of(game):
    """Play a round, and say how many coins seat 0 had to shop with."""
    seen = [0]
    game.answers(0, "buy", lambda view: seen.append(view.me.coins) or Chip.NONE).play()
    return seen[-1]


def trade(*chips):
    """Picks the offer that gives up just these chips."""
    return lambda view: next(n for n in view.options if sorted(names(view.me.offers[n].gives_up)) == sorted(chips))


@pytest.mark.parametrize(("variant", "most"), [("base", 4), ("alchemists", 4), ("herb_witches", 5), ("all_in", 5)])
def test_q1_a_fifth_player_needs_the_herb_witches(scene, variant, most):
    assert len(scene(players=most, variant=variant).play().seats) == most
    with pytest.raises(InputError):
        scene(players=most + 1, variant=variant)


@pytest.mark.parametrize(("variant", "locoweed"), [("herb_witches", 25), ("alchemists", 30), ("all_in", 55)])
def test_q10_op29_expansion_supply(scene, variant, locoweed):
    expected = Counter({"orange 1": 20, "purple 1": 15, "black 1": 18, "locoweed": locoweed})
    rows = [{"green": (15, 10, 13), "blue": (14, 10, 10), "red": (12, 8, 10), "yellow": (13, 6, 10)}]
    if variant != "alchemists":
        expected.update({"orange 1": 12, "orange 6": 20, "purple 1": 8, "black 1": 8})
        rows.append({"green": (10, 5, 5), "blue": (8, 5, 5), "red": (6, 5, 5), "yellow": (6, 5, 5)})
    for row in rows:
        for colour, counts in row.items():
            expected.update({f"{colour} {value}": n for value, n in zip((1, 2, 4), counts, strict=True)})
    game = scene(variant=variant)
    found = {
        chip_name(chip): game.table.supply[chip] + sum(seat.bag.count(chip) for seat in game.seats)
        for chip in Chip
        if chip > Chip.WHITE_3
    }
    assert +Counter(found) == expected


@pytest.mark.parametrize(("variant", "has_box"), [("base", False), ("alchemists", False), ("herb_witches", True)])
def test_q7_pennies_bowl_and_orange_6_come_with_the_box(scene, variant, has_box):
    game = arrange(scene, "orange, orange", start=51, set={"variant": variant}).brew()
    assert [seat.pennies for seat in game.seats] == [0b111 * has_box] * 2
    assert names(game.seats[0].bowl) == ["orange 1"] * has_box
    assert (Chip.ORANGE_6 in game.evaluate().offered(0, "buy")[0]) == has_box


@pytest.mark.parametrize("banned", [[], ["late_flask", "upgrade", "free_copy", "colours", "bag_count", "discount"]])
def test_q7_one_random_witch_per_metal_unless_banned(scene, banned):
    tables = [at_the_table(scene(set={"witches": True, "banned_witches": banned}, seed=seed)) for seed in range(24)]
    for metal in Metal:
        assert {table[metal] for table in tables} == set(WITCHES[metal]) - set(banned)


@pytest.mark.parametrize("trio", list(zip(*WITCHES.values(), strict=True)))
def test_q7_witches_are_fixed_by_name(scene, trio):
    assert {tuple(at_the_table(scene(set=fixed(*trio), seed=seed))) for seed in range(3)} == {(*trio, None)}


@pytest.mark.parametrize(
    "settings",
    [
        {"gold_witch": "upgrade"},
        {"banned_witches": ["nobody"]},
        {"banned_witches": list(WITCHES[Metal.GOLD])},
        {"gold_witch": "colours", "banned_witches": ["colours"]},
    ],
)
def test_q7_impossible_witches_are_refused(scene, settings):
    with pytest.raises(InputError, match="witch"):
        scene(set={"witches": True} | settings)


@pytest.mark.parametrize(("round", "points"), [(8, [0, 0]), (9, [4, 6])])
def test_q38_each_penny_kept_is_worth_two_points(scene, round, points):
    game = calling(scene, "colours", "orange", round=round).play()
    assert [seat.tally.vp[Source.PENNIES] for seat in game.seats] == points
    assert game.seats[1].score == points[1]


def test_q128_each_player_calls_a_witch_once_a_game(scene):
    game = calling(scene, "colours", "orange").play()
    game.draws(0, "orange").draws(1, "orange")
    game.answers(1, "call_witch", *[lambda view: view.subject == Metal.GOLD] * 9).play()
    assert [seat.tally.vp[Source.WITCHES] for seat in game.seats] == [3, 3]


def test_q128_all_three_in_one_round(scene):
    game = arrange(scene, f"orange, {BOOM}", set=fixed("no_penalty", "double_coins", "colours"))
    assert coins_of(calls(game, *Metal)) == 20
    assert (game.seats[0].score, game.seats[0].pennies, game.seats[1].pennies) == (2 + 3, 0, 0b111)


@pytest.mark.parametrize("witch", METAL_OF)
def test_q128_a_witch_not_called_does_nothing(scene, witch):
    def outcome(settings):
        game = arrange(scene, f"red 2, blue 1, {BOOM}", start=4, set=settings, blue=3).owns(0, "red 4")
        game.answers(0, "buy", "green 2").answers(0, "spend_rubies", Spend.DROPLET)
        return gains(game), game.seats[0].flask, game.seats[0].pot.position, game.seats[0].tally.die_rolls

    assert outcome(fixed(witch)) == outcome({})


@pytest.mark.parametrize(("more", "expected"), [("", [3, 5, 7]), (", orange", [3, 5, 7, 8])])
def test_q129_late_flask_undoes_the_explosion(scene, more, expected):
    game = calling(scene, "late_flask", BOOM + more).brew()
    seat = game.seats[0]
    assert (spaces(game), seat.pot.white_total, seat.pot.exploded, seat.flask) == (expected, 7, False, False)
    assert game.bag(0)["white 1"] == 4
    assert was_called(game, "late_flask")


def test_q129_needs_a_full_flask(scene):
    game = calling(scene, "late_flask", BOOM)
    game.seats[0].flask = False
    assert game.brew().seats[0].pot.exploded
    assert not was_called(game, "late_flask")


def test_q129_q32_takes_a_white_back_from_the_bowl(scene):
    game = calling(scene, "late_flask", BOOM, start=45).brew()
    seat = game.seats[0]
    assert (spaces(game), list(seat.bowl), seat.pot.white_total, seat.pot.exploded) == ([48, 50, 52], [], 7, False)
    assert game.bag(0)["white 1"] == 4


def test_q129_q60_keeps_the_doubling(scene):
    game = calling(scene, "late_flask", "white 3, white 2, white 2, yellow 1, white 1, orange", yellow=2).brew()
    assert spaces(game) == [3, 5, 7, 8, 10]


def test_q129_q48_keeps_the_shield(scene):
    game = calling(scene, "late_flask", "white 3, white 2, white 2, blue 1, white 1, white 1", blue=2).play()
    pot = game.seats[0].pot
    assert (was_called(game, "late_flask"), pot.exploded, pot.takes_points, pot.takes_coins) == (True,) * 4


SIX = "white 3, white 2, white 2, white 1, orange, red 1"


@pytest.mark.parametrize(
    ("picks", "expected", "exploded"),
    [
        (["orange", "red 1", Chip.NONE], [1, 2, 4], False),
        (["red 1", "orange", "white 3", Chip.NONE], [1, 2, 3, 6], False),
        ([Chip.NONE], [1], False),
        ([*BOOM.split(", "), "orange"], [1, 4, 6, 8, 9], True),
    ],
)
def test_q130_six_chips_in_any_order_with_effects(scene, picks, expected, exploded):
    game = calling(scene, "six_chips", f"green 1, {SIX}", after=1).answers(0, "place_chip", *picks).brew()
    assert set(game.offered(0, "place_chip")[0]) == {Chip.NONE, *map(parse_chip, SIX.split(", "))}
    assert (spaces(game), game.seats[0].pot.exploded) == (expected, exploded)
    assert len(game.seats[0].bag) == 10 - len(expected)


def test_q130_takes_what_is_left_of_a_small_bag(scene):
    game = calling(scene, "six_chips", "", set={"starting_bag.white": [0, 0, 0]}).brew()
    assert (spaces(game), game.bag(0), was_called(game, "six_chips")) == ([1, 2], {}, True)


@pytest.mark.parametrize("witch", ["six_chips", "two_whites"])
def test_q130_q131_not_after_exploding(scene, witch):
    game = calling(scene, witch, BOOM, after=4).play()
    assert game.seats[0].pot.exploded
    assert not was_called(game, witch)


def test_q130_op18_flask_on_a_white_placed_through_the_witch(scene):
    game = calling(scene, "six_chips", SIX).answers(0, "place_chip", "orange", "white 3", "white 2", Chip.NONE)
    game.answers(0, "use_flask", True).brew()
    assert (game.pot(0), game.bag(0)["white 3"]) == ([("orange 1", 1), ("white 2", 3)], 1)


@pytest.mark.parametrize(
    ("returned", "expected", "whites"),
    [((2, 3), [1, 4, 8], 1), ((4, 2), [1, 4, 8], 1), ((2, 0), [1, 4, 7, 8], 4), ((4, 0), [1, 3, 4, 8], 3)],
)
def test_q131_the_two_latest_whites_or_one_of_them(scene, returned, expected, whites):
    game = calling(scene, "two_whites", "white 1, white 2, orange, white 3, green 1", after=5)
    game.answers(0, "return_chip", *returned).brew()
    assert game.offered(0, "return_chip")[0] == [2, 4]
    assert (spaces(game), game.seats[0].pot.white_total, len(game.seats[0].bag)) == (
        expected,
        whites,
        9 - len(expected),
    )


@pytest.mark.parametrize(("first", "expected"), [("orange, ", [3, 4]), ("", [3])])
def test_q131_op14_brewing_goes_on_from_the_furthest_chip_left(scene, first, expected):
    game = calling(scene, "two_whites", f"{first}white 2, white 3, green 1", after=len(expected) + 1, start=2)
    assert spaces(game.brew()) == expected


@pytest.mark.parametrize(("rival", "rolls"), [(0, [1, 0]), (7, [1, 1]), (8, [0, 1])])
def test_q132_no_penalty(scene, rival, rolls):
    game = calling(scene, "no_penalty", BOOM)
    game.seats[1].droplet = rival
    assert (coins_of(game), game.seats[0].score) == (9, 1)
    assert [seat.tally.die_rolls for seat in game.seats] == rolls


def test_q132_only_for_an_exploded_pot(scene):
    assert not was_called(calling(scene, "no_penalty", "white 3").play(), "no_penalty")


def test_q132_op27_still_exploded_for_cards(scene):
    game = calling(scene, "no_penalty", BOOM, card="malicious_joy").answers(1, "gain_chip", "red 2")
    assert gains(game)[1] == "+red 2"
    assert was_called(game, "no_penalty")


def test_q132_op27_still_exploded_for_a_neighbours_essence(scene):
    game = calls(scene(set=fixed("no_penalty"), patients=["wing_ears"]), Metal.SILVER)
    game.draws(0, *BOOM.split(", ")).play()
    assert (game.seats[1].essence, was_called(game, "no_penalty")) == (1, True)


@pytest.mark.parametrize(
    ("chips", "traded", "expected"),
    [
        ("red 1, red 2, blue 1", ["red 2", "blue 1"], "-blue 1, -red 2, +blue 2, +red 4"),
        ("red 1, red 1", ["red 1", "red 1"], "-red 1, -red 1, +red 2, +red 2"),
        ("red 1, white 1, orange", ["red 1"], "-red 1, +red 2"),
        (f"red 2, {BOOM}", ["red 2"], "-red 2, +red 4"),
    ],
)
def test_q133_upgrade(scene, chips, traded, expected):
    game = calling(scene, "upgrade", chips, start=14, blue=2).answers(0, "pick_offer", trade(*traded))
    assert gains(game.answers(0, "take_points", True))[0] == expected


def test_q133_two_chips_only_if_they_are_the_last_two(scene):
    seen = []
    game = calling(scene, "upgrade", "red 1, red 2, white 1")
    game.answers(0, "pick_offer", lambda v: seen.extend(names(v.me.offers[n].gives_up) for n in v.options) or 1).play()
    assert seen == [["red 1"], ["red 2"]]


def test_q133_op13_nothing_to_upgrade(scene):
    assert not was_called(calling(scene, "upgrade", "white 1, orange, red 4, black, locoweed").play(), "upgrade")


def test_q134_double_coins_buy_two_chips_at_most(scene):
    game = calling(scene, "double_coins", "orange", start=13).answers(0, "buy", "blue 4", "green 2", "orange")
    assert gains(game)[0] == "+blue 4, +green 2"


@pytest.mark.parametrize(("witch", "points"), [("double_coins", 26 // 5), ("ruby_coins", (13 + 2 * 2) // 5)])
def test_q134_q136_op27_coins_convert_in_round_9(scene, witch, points):
    assert calling(scene, witch, "orange", start=11, round=9).play().seats[0].tally.vp[Source.COINS] == points


@pytest.mark.parametrize(
    ("witch", "takes_points", "coins"),
    [("double_coins", False, 18), ("double_coins", True, 0), ("ruby_coins", False, 9 + 4), ("ruby_coins", True, 4)],
)
def test_q134_q136_after_an_explosion(scene, witch, takes_points, coins):
    game = calling(scene, witch, BOOM).answers(0, "take_points", takes_points)
    assert (coins_of(game), game.seats[0].rubies, was_called(game, witch)) == (coins, 2, coins > 0)


@pytest.mark.parametrize("copy", ["red 1", "blue 1"])
def test_q135_free_copy_of_either_chip(scene, copy):
    game = calling(scene, "free_copy", "orange", start=10).answers(0, "buy", "red 1", "blue 1")
    game.answers(0, "gain_chip", copy).play()
    assert game.offered(0, "gain_chip") == [[Chip.BLUE_1, Chip.RED_1]]
    assert (game.bag(0)[copy], len(game.seats[0].bag)) == (2, 12)


@pytest.mark.parametrize("bought", [Chip.NONE, Chip.BLACK_1])
def test_q135_op11_nothing_to_copy(scene, bought):
    game = calling(scene, "free_copy", "orange", start=10, set={"supply.black": 1, "herb_witch_supply.black": 0})
    assert not was_called(game.answers(0, "buy", bought).play(), "free_copy")


def test_q135_q73_a_copied_black_is_passed_on(scene):
    game = calling(scene, "free_copy", "orange", start=10, black=5).answers(0, "buy", "black")
    assert gains(game) == ["2 droplet", "+black 1, +black 1"]


def test_q135_q69_not_for_the_extra_purchase(scene):
    game = calling(scene, "free_copy", "purple", start=20, purple=5).answers(0, "buy", "green 1")
    assert gains(game)[0] == "+green 1"


COLOURS = ["orange", "green 1", "blue 1", "red 1", "yellow 1", "purple", "black", "locoweed"]


@pytest.mark.parametrize(("colours", "points"), list(enumerate([0, 3, 3, 3, 3, 4, 7, 10, 14])))
def test_q137_op27_colours(scene, colours, points):
    game = calling(scene, "colours", ", ".join(["white 1", *COLOURS[:colours] * 2]), blue=2, yellow=4).play()
    assert game.seats[0].tally.vp[Source.WITCHES] == points


@pytest.mark.parametrize(("takes_points", "points"), [(True, 2 + 3), (False, 0)])
def test_q137_op27_needs_step_d(scene, takes_points, points):
    game = calling(scene, "colours", f"orange, {BOOM}").answers(0, "take_points", takes_points)
    assert game.play().seats[0].score == points


@pytest.mark.parametrize("chips", ["red 4", f"red 4, {BOOM}"])
def test_q138_bag_count(scene, chips):
    game = calling(scene, "bag_count", chips).answers(0, "take_points", False)
    game.owns(0, "red 2", "red 2", "blue 4", "orange 6", "purple", "locoweed", "black", "yellow 1")
    assert game.play().seats[0].score == 12


@pytest.mark.parametrize(
    ("chips", "start", "card", "expected", "score"),
    [
        ("orange", 22, None, "5 ruby", 5),
        ("orange", 22, "shining_extra_bright", "5 ruby", 5),
        ("orange", 22, "lucky_devil", "2 vp, 5 ruby", 7),
        (BOOM, 15, None, "5 ruby", 0),
        ("orange", 23, None, "", 5),
    ],
)
def test_q139_ruby_haul(scene, chips, start, card, expected, score):
    game = calling(scene, "ruby_haul", chips, start=start, card=card)
    assert (gains(game)[0], game.seats[0].score, was_called(game, "ruby_haul")) == (expected, score, bool(expected))


def test_q140_discount_lasts_one_round(scene):
    game = calling(scene, "discount", "orange").answers(0, "spend_rubies", Spend.FLASK, Spend.DROPLET, Spend.DROPLET)
    seat = game.seats[0]
    seat.rubies, seat.flask = 6, False
    game.play()
    assert (seat.rubies, seat.droplet, seat.flask) == (3, 2, True)
    game.answers(0, "spend_rubies", Spend.DROPLET).play()
    assert (seat.rubies, seat.droplet) == (1, 3)


def test_q140_a_point_still_costs_two_rubies(scene):
    game = calling(scene, "discount", "orange", round=9, set={"test_tubes": True})
    seat = game.answers(0, "spend_rubies", Spend.POINT, Spend.DROPLET, Spend.DROPLET).seats[0]
    seat.rubies = 3
    game.play()
    assert (seat.tally.vp[Source.RUBIES], seat.tube, seat.rubies) == (1, 2, 0)
