"""The Alchemists' fortune cards."""

import pytest

from simulate.games.quacks import Chip
from simulate.games.quacks.kernel.vocabulary import Metal, Source
from simulate.testing.quacks import names
from tests.games.quacks.test_base_books import arrange, gains, outcomes, spaces
from tests.games.quacks.test_witches import BOOM, METAL_OF, at_the_table, calls, coins_of, fixed

CARDS = {"parts.alchemist_cards": True}
GUEST = 3
ONES = ["orange 1", "green 1", "blue 1", "red 1", "yellow 1", "black 1"]
TWOS, FOURS = ([f"{colour} {value}" for colour in ("green", "blue", "red", "yellow")] for value in (2, 4))


def under(scene, card, chips="white 1", set=None, **options):
    return arrange(scene, chips, card=card, set=CARDS | (set or {}), **options)


def treating(scene, card, chips, players=2):
    game = scene(card=card, set=CARDS, patients=["wing_ears"], players=players)
    return game.draws(0, *chips.split(", "))


def having(game, seat=0, **values):
    for name, value in values.items():
        setattr(game.seats[seat], name, value)
    return game


def swap(old, new):
    def wanted(offer):
        return list(offer.gives_up) == [old] and list(offer.chips) == [1 << new]

    return lambda view: next(n for n in view.options if wanted(view.me.offers[n]))


@pytest.mark.parametrize(("variant", "size"), [("base", 24), ("herb_witches", 24), ("alchemists", 41), ("all_in", 44)])
def test_q107_deck_sizes(scene, variant, size):
    deck = list(scene(variant=variant).game.deck)
    assert len(deck) == len(set(deck)) == size


@pytest.mark.parametrize(
    ("part", "cards"),
    [
        ("pennies", {"quick_exchange", "visit_from_a_witch", "joyful_reunion"}),
        ("essence", {"blessing_in_disguise", "essential_essence", "alls_well"}),
    ],
)
def test_q107_cards_that_need_a_box(scene, part, cards):
    def deck(settings):
        game = scene(set=CARDS | settings)
        return {name for name, number in game.rules.numbers.items() if number in list(game.game.deck)}

    assert len(deck({})) == 24 + 14
    assert deck({f"parts.{part}": True}) - deck({}) == cards


@pytest.mark.parametrize(
    ("card", "offer", "expected", "rats", "rolls"),
    [
        ("spoiled_for_choice", 1, "+red 2", 0, 0),
        ("spoiled_for_choice", 2, "1 ruby", 3, 1),
        ("rich_offerings", 1, "", 8, 0),
        ("rich_offerings", 2, "", 0, 4),
        ("rich_offerings", 3, "3 droplet", 0, 0),
    ],
)
def test_q108_q111_op8_pick_one_even_as_the_leader(scene, card, offer, expected, rats, rolls):
    game = having(under(scene, card, "white 2", round=2), score=5)
    having(game, 1, droplet=20).answers(0, "pick_offer", offer).answers(1, "pick_offer", 1)
    assert gains(game)[0] == expected
    seat = game.seats[0]
    assert (seat.pot.start - seat.droplet, seat.tally.die_rolls) == (rats, rolls)


@pytest.mark.parametrize(("chip", "rubies"), [("white 3", 3), ("red 4", 4), ("orange 6", 6), ("locoweed", 1)])
def test_q109_ruby_fever(scene, chip, rubies):
    game = under(scene, "ruby_fever", f"{chip}, white 1", set={"witches": True})
    assert gains(game) == [f"{rubies} ruby", "1 ruby"]


@pytest.mark.parametrize("rubies", [0, 1, 3, 4])
def test_q110_op10_give_and_take(scene, rubies):
    prices = {1: ONES, 2: TWOS, 4: FOURS}
    expected = {f"-{price} ruby, +{chip}" for price, chips in prices.items() if price <= rubies for chip in chips}
    found = outcomes(lambda: having(under(scene, "give_and_take", round=3, locoweed="a"), rubies=rubies))
    assert found == expected | {"2 ruby"}


@pytest.mark.parametrize(("leader", "bonus", "rolls"), [(4, 0, 0), (5, 0, 1), (4, 1, 1), (0, 2, 1)])
def test_q112_op8_small_donation(scene, leader, bonus, rolls):
    game = having(having(under(scene, "small_donation", round=2), rats=bonus), 1, score=leader).brew()
    assert [seat.tally.die_rolls for seat in game.seats] == [rolls, 0]


@pytest.mark.parametrize(("rubies", "choices"), [(2, 3), (5, 4)])
def test_q113_op8_rat_to_cherish(scene, rubies, choices):
    found = set()
    for choice in range(choices):
        game = having(having(under(scene, "rat_to_cherish", round=2), rubies=rubies), 1, score=2)
        game.answers(0, "pick_offer", lambda view, choice=choice: view.options[choice]).brew()
        assert len(game.offered(0, "pick_offer")[0]) == choices
        found.add((game.seats[0].rubies, game.seats[0].pot.start))
    assert found == {(rubies - paid, 1 + 3 * paid) for paid in range(choices)}


def test_op8_q100_essence_rats_are_doubled(scene):
    game = treating(scene, None, "orange").play()
    game.card = "rat_infestation"
    assert [seat.pot.start for seat in game.brew().seats] == [2, 0]


def test_q114_any_chip_or_none(scene):
    found = outcomes(lambda: under(scene, "quick_exchange", round=3, set={"witches": True}))
    assert found == {"", *(f"+{chip}" for chip in [*ONES, *TWOS, *FOURS, "purple 1", "orange 6", "locoweed"])}


def test_q114_the_penny_is_gone(scene):
    game = calls(under(scene, "quick_exchange", "orange", set=fixed("colours")), Metal.GOLD)
    game.answers(0, "pick_penny", Metal.GOLD).answers(1, "pick_offer", 1).play()
    assert ([seat.pennies for seat in game.seats], game.seats[0].score) == ([0b011, 0b111], 0)


def test_q114_needs_a_penny(scene):
    game = under(scene, None, f"orange, {BOOM}", set=fixed("no_penalty", "double_coins", "colours"))
    calls(game, *Metal).play().card = "quick_exchange"
    assert [len(seat.bag) for seat in game.play().seats] == [9, 10]


def test_q115_q81_neighbor_in_need(scene):
    game = under(scene, "neighbor_in_need", players=3).answers(0, "pick_gift", 2).answers(1, "gain_chip", "red 4")
    assert gains(game) == ["-white 1", "+red 4", "-white 1"]
    unlocked = {chip for chip in [*ONES, *TWOS, *FOURS] if "yellow" not in chip}
    assert set(names(game.offered(1, "gain_chip")[0])) == unlocked


def test_q115_no_white_1_to_remove(scene):
    game = under(scene, "neighbor_in_need", "orange", set={"starting_bag.white": [0, 2, 1]})
    assert gains(game.answers(0, "gain_chip", "red 4"))[0] == "+red 4"


@pytest.mark.parametrize(("leader", "chips"), [(4, []), (8, ONES), (13, ONES + TWOS), (15, ONES + TWOS + FOURS)])
def test_q116_useful_rodent(scene, leader, chips):
    found = outcomes(lambda: having(under(scene, "useful_rodent", "white 3", round=3, start=20), 1, score=leader))
    assert {text.split("+")[-1] if "+" in text else "" for text in found} == {"", *chips}


@pytest.mark.parametrize(("offer", "chip", "start"), [(2, "red 1", 5), (3, "red 2", 3), (4, "red 4", 1)])
def test_q116_op8_the_rat_spaces_are_gone(scene, offer, chip, start):
    game = having(having(under(scene, "useful_rodent", round=2), rats=1), 1, score=15)
    game.answers(0, "pick_offer", offer).answers(0, "gain_chip", chip).brew()
    assert (game.seats[0].pot.start, game.bag(0)[chip]) == (start, 1)


@pytest.mark.parametrize("droplet", [0, 1, 2])
def test_q117_op23_moving_back_needs_room_in_the_pot(scene, droplet):
    def make():
        return having(under(scene, "powerful_tipple", round=3, start=droplet, set={"test_tubes": True}), tube=3)

    steps = {1: TWOS, 2: FOURS}
    expected = {f"-{back} droplet, +{chip}" for back, chips in steps.items() if back <= droplet for chip in chips}
    assert outcomes(make) == expected | {""}
    game = make().brew()
    assert (game.seats[0].tube, spaces(game)) == (3, [1])


def test_q118_any_other_colour_of_the_same_value_or_none(scene):
    found = outcomes(lambda: under(scene, "good_to_better", "red 2, red 4, white 2, red 1", round=3))
    swaps = {f"-red {chip[-1]}, +{chip}" for chip in TWOS + FOURS if "red" not in chip}
    assert found == swaps | {""}


def test_q118_op26_the_furthest_is_swapped_in_place_and_counts_in_step_b(scene):
    game = under(scene, "good_to_better", "red 2, white 1, white 1, red 2")
    game.answers(0, "pick_offer", swap(Chip.RED_2, Chip.GREEN_2)).brew()
    assert game.pot(0) == [("red 2", 2), ("white 1", 3), ("white 1", 4), ("green 2", 6)]
    assert (game.table.supply[Chip.RED_2], game.table.supply[Chip.GREEN_2]) == (9, 9)
    assert game.evaluate().seats[0].rubies == 2


def test_q118_op26_after_an_explosion_and_without_a_draw_effect(scene):
    game = under(scene, "good_to_better", f"red 2, {BOOM}", start=3, blue=4)
    assert gains(game.answers(0, "pick_offer", swap(Chip.RED_2, Chip.BLUE_2)))[0] == "-red 2, +blue 2"


def test_q118_q81_op11_neither_locked_nor_sold_out(scene):
    found = outcomes(lambda: under(scene, "good_to_better", "red 2", set={"supply.green": [15, 0, 13]}))
    assert found == {"", "-red 2, +blue 2"}


@pytest.mark.parametrize(
    ("bought", "expected"),
    [
        (["red 1", "green 2"], "+green 2, +red 1, +red 1"),
        (["red 1", "green 1"], "+green 1, +green 1, +red 1"),
        (["green 2", "orange"], "+green 2, +orange 1, +orange 1"),
        (["red 1"], "+red 1"),
    ],
)
def test_q119_sale(scene, bought, expected):
    assert gains(under(scene, "sale", start=13).answers(0, "buy", *bought))[0] == expected


def test_q119_q73_a_copied_black_is_passed_on(scene):
    game = under(scene, "sale", start=45, black=5).answers(0, "buy", "black", "red 4")
    assert gains(game) == ["2 droplet, +red 4", "+black 1, +black 1"]


def test_q119_q69_not_for_the_extra_purchase(scene):
    game = under(scene, "sale", "purple", start=30, purple=5).answers(0, "buy", "green 1", "orange")
    assert gains(game)[0] == "+green 1, +orange 1"


@pytest.mark.parametrize(
    ("chips", "points"),
    [("orange, white 3", 3), ("white 2", 2), ("white 3, red 2", 0), ("white 3, white 2, white 1, white 2", 2)],
)
def test_q120_op26_white_blessing(scene, chips, points):
    assert under(scene, "white_blessing", chips).play().seats[0].tally.vp[Source.CARDS] == points


@pytest.mark.parametrize(("called", "coins"), [((), 5 + 6), ((Metal.COPPER,), 22)])
def test_q121_q134_op8_rats_blessing(scene, called, coins):
    def make(round):
        game = under(scene, "rats_blessing", round=round, set=fixed("double_coins"))
        return calls(having(having(game, rats=1), 1, score=5), *called)

    assert coins_of(make(2)) == coins
    assert make(9).play().seats[0].tally.vp[Source.COINS] == coins // 5


def test_q121_q25_no_coins_for_an_exploded_player_who_takes_points(scene):
    assert coins_of(having(under(scene, "rats_blessing", BOOM), rats=3).answers(0, "take_points", True)) == 0


@pytest.mark.parametrize(
    ("replies", "expected", "whites", "rubies"),
    [([2], [1, 2], 0, 3), ([0, 2], [1, 5], 0, 3), ([0, 0], [1, 4, 5], 3, 1)],
)
def test_q122_op14_good_neighborhood(scene, replies, expected, whites, rubies):
    game = under(scene, "good_neighborhood", "orange, white 3, green 1", players=3)
    game.answers(0, "return_chip", *replies).brew()
    assert (spaces(game), game.seats[0].pot.white_total, game.bag(0)["white 3"]) == (expected, whites, not whites)
    assert [seat.rubies for seat in game.seats] == [1, rubies, 1]


@pytest.mark.parametrize(
    ("chips", "whites"), [("white 2, white 2, white 1, white 3", [4, 2, 1]), ("orange, green 1, white 3", [0, 0, 2])]
)
def test_q122_not_after_exploding_nor_with_only_white_3s_left(scene, chips, whites):
    game = under(scene, "good_neighborhood", chips, set={"starting_bag.white": whites}).draws(1, "orange").brew()
    assert (game.pot(0)[-1][0], game.seats[1].rubies) == ("white 3", 1)


def test_q123_blessing_in_disguise(scene):
    game = treating(scene, "blessing_in_disguise", f"orange, {BOOM}", players=4).brew()
    assert [seat.essence for seat in game.seats] == [3, 1, 0, 1]


def test_q124_everyone_on_the_highest_essence_picks(scene):
    game = treating(scene, "essential_essence", "orange", players=3).draws(1, "orange").draws(2, "white 3")
    for seat in game.seats:
        seat.flask = False
    game.answers(0, "pick_offer", 1).answers(1, "pick_offer", 2).rolls("2 vp").play()
    assert [(seat.flask, seat.score) for seat in game.seats] == [(True, 0), (False, 2), (False, 0)]
    assert not game.offered(2, "pick_offer")


def test_q125_the_guest_is_any_unused_witch_that_is_not_banned(scene):
    seated, banned = ["late_flask", "upgrade", "colours"], ["discount", "six_chips"]
    settings = CARDS | fixed(*seated) | {"banned_witches": banned}
    games = (scene(card="visit_from_a_witch", set=settings, seed=seed).brew() for seed in range(40))
    assert {at_the_table(game)[GUEST] for game in games} == set(METAL_OF) - {*seated, *banned}


def visited_by(scene, guest, chips, *also):
    seated = ["late_flask", "upgrade", "discount"]
    banned = sorted(set(METAL_OF) - {guest, *seated})
    game = under(scene, "visit_from_a_witch", chips, set=fixed(*seated) | {"banned_witches": banned})
    return calls(game, GUEST, *also)


def test_q125_free_and_for_this_round_only(scene):
    game = visited_by(scene, "colours", "orange").draws(1, "orange").play()
    game.draws(0, "orange").draws(1, "orange")
    game.answers(1, "call_witch", *[lambda view: view.subject == GUEST] * 9).play()
    assert [(seat.score, seat.pennies) for seat in game.seats] == [(3, 0b111), (0, 0b111)]


def test_q125_each_player_may_call_her_once(scene):
    game = visited_by(scene, "two_whites", "white 1, white 2, orange").answers(1, "call_witch", True).brew()
    assert (game.pot(0), game.pot(1)) == ([("white 2", 2), ("orange 1", 3)], [])


@pytest.mark.parametrize("copper", [("double_coins", "ruby_coins"), ("ruby_coins", "double_coins")])
def test_q125_q134_q136_ruby_coins_are_doubled_whichever_witch_is_the_guest(scene, copper):
    seated = ["late_flask", copper[0], "discount"]
    settings = fixed(*seated) | {"banned_witches": sorted(set(METAL_OF) - {copper[1], *seated})}
    game, coins = under(scene, "visit_from_a_witch", "red 4, blue 4, orange", set=settings), []
    calls(game, GUEST, METAL_OF["ruby_coins"]).answers(0, "buy", lambda view: coins.append(view.me.coins) or 0).play()
    assert coins == [2 * (10 + 2)]


def test_q125_no_guest_if_the_bans_leave_none(scene):
    assert at_the_table(visited_by(scene, "upgrade", "orange").brew())[GUEST] is None


@pytest.mark.parametrize(
    ("chips", "essence"),
    [
        ("orange, white 3", 4),
        ("red 4", 5),
        ("orange, red 1", 3),
        (BOOM, 1),
        ("red 1, green 1, black, purple, orange 6", 10),
    ],
)
def test_q126_q142_alls_well(scene, chips, essence):
    assert treating(scene, "alls_well", chips).brew().seats[0].essence == essence


def test_q127_one_spent_penny_comes_back_and_can_be_used_again(scene):
    game = under(scene, "joyful_reunion", "orange", set=fixed("late_flask", "double_coins", "colours"))
    calls(game, *Metal).answers(0, "pick_penny", Metal.GOLD).play()
    assert game.offered(0, "pick_penny") == [[Metal.COPPER, Metal.GOLD]]
    assert [seat.pennies for seat in game.seats] == [0b101, 0b111]
    assert game.draws(0, "orange").play().seats[0].score == 6


def test_q127_q38_a_penny_back_in_round_9_scores(scene):
    game = calls(under(scene, "joyful_reunion", "orange", round=9, set=fixed("colours")), Metal.GOLD).play()
    assert [seat.score for seat in game.seats] == [3 + 6, 6]
