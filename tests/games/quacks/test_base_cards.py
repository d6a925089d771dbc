"""The base fortune deck, and its blue cards, which last for the round."""

import pytest

from simulate.games.quacks import Chip, Waiting
from simulate.games.quacks.kernel import rounds
from simulate.testing.quacks import names
from tests.games.quacks.test_base_books import SEVEN, arrange, bearable_whites, gains, is_spared, outcomes, spaces

EXPLOSION = f"{SEVEN}, white 2"
FIVE = "white 1, white 1, orange, white 1, white 2"


def test_q81_24_different_cards_one_per_round_and_never_reshuffled(scene):
    game, revealed = scene(set={"rounds": 25}), []
    for _ in range(25):
        rounds.start_round(game.game)
        revealed.append(game.table.card)
        game.close()
    assert len(set(revealed[:24]) - {0}) == 24
    assert revealed[24] == 0


def test_q81_the_order_depends_on_the_seed(scene):
    def first_card(seed):
        game = scene(seed=seed)
        rounds.start_round(game.game)
        return game.table.card

    assert len({first_card(seed) for seed in range(5)}) > 1


@pytest.mark.parametrize("card", ["pot_is_full", "living_in_luxury", "pumpkin_patch_party", "lucky_devil"])
def test_q81_q86_q87_q88_q90_a_blue_card_lasts_one_round(scene, card):
    game = arrange(scene, card=card).play()
    rolls = game.seats[1].tally.die_rolls
    game.draws(0, "orange", *SEVEN.split(", "), "white 1").draws(1, "red 4")
    assert gains(game)[1] == "1 ruby"
    pot = game.seats[0].pot
    assert (pot.position, pot.exploded, game.seats[1].tally.die_rolls - rolls) == (9, True, 1)


@pytest.mark.parametrize(
    ("chips", "gain"),
    [
        (SEVEN, "1 droplet"),
        ("white 3, white 2, white 1", ""),
        (f"{SEVEN}, orange, white 1", ""),
        (f"{SEVEN}, yellow 2", ""),  # which sends a white back
    ],
)
def test_q83_seasoned_perfectly_rewards_ending_on_seven(scene, chips, gain):
    assert gains(arrange(scene, chips, card="seasoned_perfectly", yellow=1)) == [gain, ""]


@pytest.mark.parametrize(("extra", "gain"), [("", "1 droplet"), ("white 1", "")])
def test_q83_op16_seven_stays_seven_under_a_raised_limit(scene, extra, gain):
    assert gains(arrange(scene, f"yellow 2, {SEVEN}, {extra}", card="seasoned_perfectly", yellow=3))[0] == gain


def test_q84_malicious_joy_rewards_the_left_neighbour(scene):
    game = arrange(scene, EXPLOSION, players=4, card="malicious_joy").draws(1, *EXPLOSION.split(", "))
    game.answers(1, "gain_chip", "red 2").answers(2, "gain_chip", "green 2")
    assert gains(game) == ["", "+red 2", "+green 2", ""]


@pytest.mark.parametrize(("round", "yellow"), [(1, set()), (2, {"+yellow 2"})])
def test_q84_q81_the_gift_is_any_unlocked_2_chip(scene, round, yellow):
    found = outcomes(lambda: arrange(scene, card="malicious_joy", round=round).draws(1, *EXPLOSION.split(", ")))
    assert found == {"+green 2", "+blue 2", "+red 2", *yellow}


def test_q84_q48_a_shielded_explosion_counts(scene):
    game = arrange(scene, f"{SEVEN}, blue 1, white 1", card="malicious_joy", blue=2).answers(1, "gain_chip", "red 2")
    assert gains(game)[1] == "+red 2"


def restarting(scene, chips, **options):
    return arrange(scene, chips, card="second_chance", **options).answers(0, "brew_again", True, True)


def test_q85_second_chance_bags_everything_after_the_fifth_chip_once(scene):
    game = restarting(scene, f"{FIVE}, {FIVE}, green 1", start=3)
    size = len(game.seats[0].bag)
    game.brew()
    assert (spaces(game), game.seats[0].pot.white_total) == ([4, 5, 6, 7, 9, 10], 5)
    assert (len(game.seats[0].bag), len(game.offered(0, "brew_again"))) == (size - 6, 1)


@pytest.mark.parametrize(("placed", "offers"), [(4, 0), (5, 1), (7, 1)])
def test_q85_the_restart_is_offered_at_the_fifth_chip_only_and_may_be_declined(scene, placed, offers):
    game = arrange(scene, "orange, " * placed, card="second_chance").answers(0, "brew_again", False).brew()
    assert (len(game.offered(0, "brew_again")), len(game.pot(0))) == (offers, placed)


@pytest.mark.parametrize("chips", [EXPLOSION, f"orange, {EXPLOSION}"])
@pytest.mark.parametrize("restarts", [True, False])
def test_q85_q82_op15_going_over_within_five_chips_explodes_only_without_a_restart(scene, chips, restarts):
    game = arrange(scene, f"{chips}, green 2", card="second_chance").answers(0, "brew_again", restarts).brew()
    assert (game.seats[0].pot.exploded, game.pot(0) == [("green 2", 2)]) == (not restarts, restarts)


def test_q85_op15_no_restart_after_an_explosion_at_the_sixth_chip(scene):
    game = arrange(scene, f"{FIVE}, white 3", card="second_chance").answers(0, "brew_again", False, True).brew()
    assert game.seats[0].pot.exploded


def test_q85_no_doubling_raised_limit_or_shield_is_left_over(scene):
    four = "orange, " * 4
    assert spaces(restarting(scene, f"{four}yellow 1, white 2", yellow=2).brew()) == [2]
    assert bearable_whites(restarting(scene, f"{four}yellow 1", yellow=3)) == 7
    assert not is_spared(restarting(scene, f"{four}blue 4, {EXPLOSION}", blue=2))


@pytest.mark.parametrize(("book", "rubies", "score"), [(3, 2, 0), (4, 1, 1)])
def test_q85_op15_rubies_points_and_the_flask_stay_as_they_are(scene, book, rubies, score):
    game = restarting(scene, "white 3, " + "orange, " * 4 + "blue 1, green 1", blue=book)
    me = game.answers(0, "use_flask", True).brew().seats[0]
    assert (game.pot(0), me.rubies, me.score, me.flask) == ([("green 1", 1)], rubies, score, False)


def test_q85_q54_the_restart_bags_this_rounds_waiting_reds_only(scene):
    game = arrange(scene, "red 4, white 1", red=2).answers(0, "waiting_red", Waiting.KEEP, Waiting.KEEP).play()
    game.card = "second_chance"
    game.draws(0, "red 2", *FIVE.split(", "), "green 1").answers(0, "brew_again", True).brew()
    assert (game.pot(0), names(game.seats[0].waiting), game.bag(0)["red 2"]) == ([("green 1", 1)], ["red 4"], 1)


def test_q85_q47_no_chip_is_lost_when_the_fifth_is_a_blue(scene):
    game = restarting(scene, "orange, " * 4 + "blue 1, green 2, white 1", blue=1)
    before = game.bag(0)
    assert game.play().bag(0) == before
    assert len(game.offered(0, "brew_again")) == 1


def test_q86_pot_is_full_pays_two_rolls(scene):
    assert gains(arrange(scene, "white 2", card="pot_is_full").may_roll("2 vp", "1 ruby", "1 vp")) == [
        "2 vp, 1 ruby",
        "",
    ]


@pytest.mark.parametrize("yellows", [0, 1, 3])
def test_q87_op16_living_in_luxury_makes_the_limit_nine_whatever_the_yellows(scene, yellows):
    assert bearable_whites(arrange(scene, "yellow 1, " * yellows, card="living_in_luxury", yellow=3)) == 9


@pytest.mark.parametrize(("extra", "last"), [("", 11), ("white 2", 11), ("white 1", 10)])
def test_q87_q43_op16_green_3_still_needs_seven(scene, extra, last):
    game = arrange(scene, f"green 2, {SEVEN}, {extra}", card="living_in_luxury", green=3)
    assert spaces(game.brew().evaluate())[-1] == last


def test_q88_pumpkin_patch_party_moves_oranges_further(scene):
    game = arrange(scene, "orange, white 1, green 1, orange", card="pumpkin_patch_party").draws(1, "orange").brew()
    assert (spaces(game), game.pot(1)) == ([2, 3, 4, 6], [("orange 1", 2)])


def test_q88_op6_the_bonus_is_doubled_too(scene):
    assert spaces(arrange(scene, "yellow 1, orange", card="pumpkin_patch_party", yellow=2).brew()) == [1, 5]


def with_extra(scene, chips, extra, **options):
    """Seat 0 stops after `chips`, then sees `extra` and places it. Seat 1 places nothing."""
    game = arrange(scene, f"{chips}, {extra}", card="strong_ingredient", **options)
    game.answers(0, "keep_drawing", *[True] * chips.count(","), False)
    return game.answers(0, "place_extra_chip", extra).answers(1, "place_extra_chip", Chip.NONE)


@pytest.mark.parametrize(("changed", "looks"), [({}, 5), ({"cards.strong_ingredient.looks": 2}, 2)])
@pytest.mark.parametrize(("pick", "expected"), [("white 3", [1, 4]), (Chip.NONE, [1])])
def test_q89_strong_ingredient_places_one_of_five_chips_or_none(scene, changed, looks, pick, expected):
    seen = [Chip.WHITE_2, Chip.WHITE_3, Chip.ORANGE_1, Chip.GREEN_1, Chip.RED_4, Chip.BLACK_1]
    game = arrange(scene, "white 1", card="strong_ingredient", set=changed).draws(0, *names(seen))
    game.answers(0, "keep_drawing", False).answers(0, "place_extra_chip", pick).brew()
    assert game.offered(0, "place_extra_chip") == [[Chip.NONE, *seen[:looks]]]
    assert (spaces(game), len(game.seats[0].bag)) == (expected, 11 - len(expected))


def test_q89_goes_from_the_start_player_and_skips_exploded_pots(scene):
    game = arrange(scene, card="strong_ingredient", players=4, round=3).draws(1, *EXPLOSION.split(", "))
    for seat in range(4):
        game.answers(seat, "place_extra_chip", Chip.NONE)
    assert [seat for seat, decision, _ in game.brew().asked if decision == "place_extra_chip"] == [2, 3, 0]


def test_q89_q82_op15_the_extra_chip_never_explodes_the_pot(scene):
    game = with_extra(scene, SEVEN, "white 3").play()
    me = game.seats[0]
    assert (me.pot.position, me.pot.exploded, me.score, me.tally.die_rolls) == (10, False, 2, 1)
    assert game.offered(0, "buy")


def test_q89_the_extra_chip_can_win_the_die(scene):
    game = with_extra(scene, "white 1", "red 4").draws(1, "white 3").play()
    assert [seat.tally.die_rolls for seat in game.seats] == [1, 0]


@pytest.mark.parametrize(
    ("book", "chips", "extra", "expected"),
    [
        ({"blue": 1}, "orange", "blue 2", [1, 3]),
        ({"blue": 3}, "white 3", "blue 2", [3, 5]),
        ({"blue": 4}, "white 3", "blue 2", [3, 5]),
        ({"red": 1}, "orange", "red 1", [1, 2]),
        ({"red": 2}, "orange", "red 1", [1, 2]),
        ({"red": 3}, "white 2", "red 1", [2, 3]),
        ({"yellow": 1}, "white 2", "yellow 1", [2, 3]),
        ({"yellow": 4}, "white 2", "yellow 1", [2, 3]),
    ],
)
def test_q89_q82_the_extra_chip_has_no_draw_effect(scene, book, chips, extra, expected):
    game = with_extra(scene, chips, extra, **book).brew()
    assert (spaces(game), game.offered(0, "use_effect")) == (expected, [])
    assert (game.seats[0].rubies, game.seats[0].score) == (1, 0)


def test_q89_q56_q60_other_chips_act_on_the_extra_chip(scene):
    assert spaces(with_extra(scene, "yellow 1", "green 2", yellow=2).brew()) == [1, 5]
    assert spaces(with_extra(scene, "red 1", "white 1", red=4).brew()) == [1, 3]


@pytest.mark.parametrize(("extra", "gain"), [("green 1", "1 ruby"), ("purple", "1 vp"), ("black", "1 ruby, 1 droplet")])
def test_q89_the_extra_chip_counts_in_step_b(scene, extra, gain):
    assert gains(with_extra(scene, "white 1", extra, round=3))[0] == gain


def test_q89_nothing_is_added_to_a_full_pot(scene):
    assert spaces(with_extra(scene, "white 2", "orange", start=50).brew()) == [52]


@pytest.mark.parametrize(("card", "gain"), [("lucky_devil", "2 vp, 1 ruby"), ("shining_extra_bright", "2 ruby")])
@pytest.mark.parametrize("chips", ["white 2, white 2", f"{SEVEN}, white 1"])
def test_q90_q93_a_ruby_scoring_space_pays_more_exploded_or_not(scene, card, gain, chips):
    game = arrange(scene, chips, card=card).answers(0, "take_points", False)
    assert gains(game.draws(1, "white 3", "white 2")) == [gain, ""]  # seat 1 lies on a ruby, but scores none


@pytest.mark.parametrize(("card", "gain"), [("lucky_devil", "2 vp, 1 ruby"), ("shining_extra_bright", "2 ruby")])
def test_q90_q93_q43_use_the_space_that_green_3_leads_to(scene, card, gain):
    assert gains(arrange(scene, f"green 4, {SEVEN}", card=card, green=3))[0] == gain


def test_q93_other_rubies_are_not_doubled(scene):
    assert gains(arrange(scene, "blue 1, green 1", 4, card="shining_extra_bright", blue=3, green=1))[0] == "2 ruby"


def test_q91_magic_potion_refills_all_flasks_when_the_round_ends(scene):
    game = arrange(scene, "white 3, orange", card="magic_potion").answers(0, "use_flask", True)
    game.seats[1].flask = False
    assert [seat.flask for seat in game.brew().seats] == [False, False]
    assert [(seat.flask, seat.rubies) for seat in game.evaluate().close().seats] == [(True, 1), (True, 1)]


def test_q92_well_stirred_returns_the_first_white_without_the_flask(scene):
    game = arrange(scene, "orange, white 3, white 2, white 1", card="well_stirred")
    me = game.answers(0, "return_white", True, True).brew().seats[0]
    assert game.pot(0) == [("orange 1", 1), ("white 2", 3), ("white 1", 4)]
    assert (me.pot.white_total, me.flask, game.bag(0)["white 3"]) == (3, True, 1)


def test_q92_a_declined_return_is_not_saved_for_a_later_white(scene):
    game = arrange(scene, "white 1, white 3", card="well_stirred").answers(0, "return_white", False, True).brew()
    assert spaces(game) == [1, 4]


def test_q92_op14_works_with_an_empty_flask_and_resumes_from_the_start(scene):
    game = arrange(scene, "white 3, orange", start=4, card="well_stirred").answers(0, "return_white", True)
    game.seats[0].flask = False
    assert game.brew().pot(0) == [("orange 1", 5)]


def test_q92_the_flask_is_left_for_the_next_white(scene):
    game = arrange(scene, "orange, white 3, white 2, green 1", card="well_stirred")
    game.answers(0, "return_white", True).answers(0, "use_flask", True).brew()
    assert game.pot(0) == [("orange 1", 1), ("green 1", 2)]


def test_q92_q48_q60_the_returned_white_uses_up_neither_doubling_nor_shield(scene):
    assert spaces(arrange(scene, "yellow 1, white 3, green 2", card="well_stirred", yellow=2).brew()) == [1, 5]
    assert is_spared(arrange(scene, f"blue 4, white 1, {EXPLOSION}", card="well_stirred", blue=2))
    assert not is_spared(arrange(scene, f"blue 4, white 1, orange, {EXPLOSION}", card="well_stirred", blue=2))


@pytest.mark.parametrize(
    ("amount", "value", "chips", "gain"),
    [
        ("seasoned_perfectly.white_total", 3, "white 3", "1 droplet"),
        ("seasoned_perfectly.rewards", ["3 vp"], SEVEN, "3 vp"),
        ("pot_is_full.rolls", 3, "white 2", "3 vp"),
        ("lucky_devil.points", 5, "red 4", "5 vp, 1 ruby"),
        ("shining_extra_bright.rubies", 4, "red 4", "4 ruby"),
    ],
)
def test_q83_q86_q90_q93_rewards_follow_the_data(scene, amount, value, chips, gain):
    game = arrange(scene, chips, card=amount.split(".")[0], set={f"cards.{amount}": value})
    assert gains(game.may_roll(*["1 vp"] * 4) if "rolls" in amount else game)[0] == gain


def test_q85_q87_q88_amounts_follow_the_data(scene):
    assert spaces(restarting(scene, "orange, orange, white 3", set={"cards.second_chance.after_chips": 2}).brew()) == [
        3
    ]
    assert bearable_whites(arrange(scene, card="living_in_luxury", set={"cards.living_in_luxury.limit": 11})) == 11
    game = arrange(scene, "orange", card="pumpkin_patch_party", set={"cards.pumpkin_patch_party.bonus": 3})
    assert spaces(game.brew()) == [4]
