"""Prices, orange and the blue books; and the helpers that all tests of base books and cards share."""

from collections import Counter

import pytest

from simulate.games.quacks import Chip
from simulate.games.quacks.kernel.vocabulary import Source
from simulate.testing.quacks import names


def arrange(scene, chips="", start=0, players=2, card=None, round=1, set=None, **books):
    """Seat 0 has its droplet on `start` and is about to draw `chips`, written "white 2, orange"."""
    settings = {f"books.{colour}": number for colour, number in books.items()} | (set or {})
    game = scene(players=players, card=card, round=round, set=settings)
    game.seats[0].droplet = start
    return game.draws(0, *filter(None, chips.split(", ")))


def spaces(game):
    return [space for _, space in game.pot(0)]


def bearable_whites(game):
    """The highest white total that leaves seat 0's pot whole."""
    return game.draws(0, *["white 1"] * 15).brew().seats[0].pot.white_total - 1


def holdings(seat):
    amounts = {"vp": seat.score - seat.tally.vp[Source.TRACK], "ruby": seat.rubies, "droplet": seat.droplet}
    return amounts, Counter(names([*seat.bag, *seat.waiting]))


def gains(game):
    """Play a round and say what each seat got: "1 vp, 2 ruby, -purple 1, +blue 2". The track's VP are left out."""
    before = [holdings(seat) for seat in game.seats]
    game.play()
    texts = []
    for (old, old_chips), (new, new_chips) in zip(before, map(holdings, game.seats), strict=True):
        parts = [f"{new[unit] - old[unit]} {unit}" for unit in new if new[unit] != old[unit]]
        parts += [f"-{chip}" for chip in sorted((old_chips - new_chips).elements())]
        parts += [f"+{chip}" for chip in sorted((new_chips - old_chips).elements())]
        texts.append(", ".join(parts))
    return texts


def outcomes(make_game):
    """Seat 0's gains under every way of taking or declining effects, offers and gifts."""
    found, untried = set(), [[]]

    def reply(view):
        if len(asked) == len(path):
            first, *others = view.options
            untried.extend([*path, other] for other in others)
            path.append(first)
        asked.append(view.decision)
        return path[len(asked) - 1]

    while untried:
        path, asked, game = untried.pop(), [], make_game()
        for decision in ("use_effect", "pick_offer", "gain_chip"):
            game.answers(0, decision, *[reply] * 9)
        found.add(gains(game)[0])
    return found


PRICES = {
    "q40": ("orange", None, [3]),
    "q41": ("green", 1, [4, 8, 14]),
    "q42": ("green", 2, [6, 11, 18]),
    "q43_op2": ("green", 3, [6, 11, 21]),
    "q44": ("green", 4, [4, 8, 14]),
    "q47": ("blue", 1, [5, 10, 19]),
    "q48": ("blue", 2, [5, 10, 19]),
    "q49": ("blue", 3, [4, 8, 14]),
    "q50_op2": ("blue", 4, [5, 10, 20]),
    "q53": ("red", 1, [6, 10, 16]),
    "q54": ("red", 2, [4, 8, 14]),
    "q55": ("red", 3, [5, 9, 15]),
    "q56": ("red", 4, [7, 11, 17]),
    "q59": ("yellow", 1, [8, 12, 18]),
    "q60": ("yellow", 2, [9, 13, 19]),
    "q61": ("yellow", 3, [8, 12, 18]),
    "q62": ("yellow", 4, [8, 12, 18]),
    "q65": ("purple", 1, [9]),
    "q66": ("purple", 2, [12]),
    "q67": ("purple", 3, [10]),
    "q68": ("purple", 4, [11]),
    "q71_q72": ("black", None, [10]),
}


@pytest.mark.parametrize(("colour", "book", "prices"), PRICES.values(), ids=PRICES)
def test_q40_to_q72_op2_printed_prices(scene, colour, book, prices):
    table = arrange(scene, **({colour: book} if book else {})).table
    assert [
        table.prices[chip] for chip in Chip if chip.name.startswith(colour.upper()) and chip != Chip.ORANGE_6
    ] == prices


@pytest.mark.parametrize(("prices", "for_sale"), [({}, False), ({"prices.green.3": [6, 11, 18]}, True)])
def test_op2_the_almanacs_price_can_be_set(scene, prices, for_sale):
    game = arrange(scene, "white 1", start=19, green=3, set=prices).play()  # 18 coins
    assert (Chip.GREEN_4 in game.offered(0, "buy")[0]) == for_sale


def test_q40_orange_has_no_effect(scene):
    game = arrange(scene, "orange, orange, orange")
    assert gains(game)[0] == ""
    assert game.seats[0].pot.position == 3


# Blue


@pytest.mark.parametrize(("blue", "looks", "seen"), [(1, 1, 1), (2, 1, 2), (4, 1, 4), (1, 3, 3)])
def test_q47_blue_1_looks_at_as_many_chips_as_its_value(scene, blue, looks, seen):
    chips = [Chip.WHITE_2, Chip.ORANGE_1, Chip.GREEN_1, Chip.RED_4, Chip.BLACK_1]
    game = arrange(scene, f"blue {blue}", blue=1, set={"amounts.blue.1.looks": looks}).draws(0, *names(chips))
    game.answers(0, "place_chip", Chip.NONE).answers(0, "keep_drawing", False).brew()
    assert game.offered(0, "place_chip") == [[Chip.NONE, *chips[:seen]]]
    assert game.pot(0) == [(f"blue {blue}", blue)]
    assert len(game.seats[0].bag) == 11


def test_q47_the_chip_not_placed_goes_back(scene):
    game = arrange(scene, "blue 2, orange, orange", blue=1).answers(0, "place_chip", "orange").brew()
    assert game.pot(0) == [("blue 2", 2), ("orange 1", 3)]
    assert game.bag(0)["orange 1"] == 1


def test_q47_the_chip_placed_has_its_effect(scene):
    game = arrange(scene, "orange, blue 1, blue 2, white 1, red 1", blue=1, red=1)
    game.answers(0, "place_chip", "blue 2", "red 1").brew()
    assert game.pot(0) == [("orange 1", 1), ("blue 1", 2), ("blue 2", 4), ("red 1", 6)]


@pytest.mark.parametrize(("pick", "total", "exploded"), [(Chip.NONE, 7, False), ("white 1", 8, True)])
def test_q47_op18_a_white_explodes_the_pot_only_if_placed_and_the_flask_is_no_help(scene, pick, total, exploded):
    game = arrange(scene, "white 3, white 2, white 2, blue 1, white 1", blue=1)
    game.answers(0, "place_chip", pick).answers(0, "use_flask", False, False, False, True).brew()
    me = game.seats[0]
    assert (me.pot.white_total, me.pot.exploded, me.flask) == (total, exploded, True)


def test_q47_op18_the_flask_takes_back_a_white_placed_through_blue_1(scene):
    game = arrange(scene, "blue 1, white 3", blue=1).answers(0, "place_chip", "white 3")
    game.answers(0, "use_flask", True).brew()
    assert game.pot(0) == [("blue 1", 1)]
    assert (game.seats[0].pot.white_total, game.seats[0].flask, game.bag(0)["white 3"]) == (0, False, 1)


def test_q47_looks_at_what_is_left_of_a_small_bag(scene):
    game = arrange(scene, "green 1, blue 4", blue=1, set={"starting_bag.white": [0, 0, 0]}).brew()
    assert game.offered(0, "place_chip") == [[Chip.NONE, Chip.ORANGE_1]]


def test_q47_blue_1_on_the_last_space_ends_the_brew(scene):
    game = arrange(scene, "blue 4, orange", start=50, blue=1).brew()
    assert game.pot(0) == [("blue 4", 52)]


def test_q47_blue_1_may_be_declined(scene):
    game = arrange(scene, "blue 1", blue=1).answers(0, "use_effect", False).brew()
    assert game.offered(0, "place_chip") == []


def is_spared(game):
    """Whether seat 0, exploded, got both points and coins."""
    me = game.play().seats[0]
    assert me.pot.exploded
    return me.score > 0 and bool(game.offered(0, "buy"))


SEVEN = "white 3, white 2, white 2"


@pytest.mark.parametrize(
    ("chips", "spared"),
    [
        ("blue 1", True),
        ("blue 1, orange", False),
        ("blue 2, orange", True),
        ("blue 2, orange, orange", False),
        ("blue 4, orange, orange, orange", True),
        ("blue 4, orange, orange, orange, orange", False),
        ("blue 4, blue 1, orange, orange", True),  # three are left, which beats one
        ("blue 4, blue 1, orange, orange, orange", False),
        ("blue 2, blue 2, orange", True),  # one is left, and two beats it
        ("blue 2, blue 2, orange, orange", False),
    ],
)
def test_q48_blue_2_shields_the_next_chips(scene, chips, spared):
    assert is_spared(arrange(scene, f"{SEVEN}, {chips}, white 1", blue=2)) == spared


def test_q48_a_shielded_explosion_rolls_no_die(scene):
    game = arrange(scene, f"{SEVEN}, blue 1, white 1", blue=2).play()
    assert [seat.tally.die_rolls for seat in game.seats] == [0, 1]


def test_q48_the_shield_may_be_declined_or_lengthened(scene):
    assert not is_spared(arrange(scene, f"{SEVEN}, blue 1, white 1", blue=2).answers(0, "use_effect", False))
    assert is_spared(arrange(scene, f"{SEVEN}, blue 1, orange, white 1", blue=2, set={"amounts.blue.2.draws": 2}))


@pytest.mark.parametrize(("then", "spared"), [("white 3", True), ("orange, white 3", False)])
def test_q48_a_chip_taken_back_by_the_flask_does_not_use_up_the_shield(scene, then, spared):
    game = arrange(scene, f"white 3, white 2, blue 1, white 1, {then}", blue=2)
    assert is_spared(game.answers(0, "use_flask", False, False, True)) == spared


@pytest.mark.parametrize(("start", "chip", "gain"), [(4, 1, "1 ruby"), (1, 4, "1 ruby"), (5, 1, ""), (0, 2, "")])
def test_q49_blue_3_pays_a_ruby_on_a_ruby_space(scene, start, chip, gain):
    assert outcomes(lambda: arrange(scene, f"blue {chip}", start, blue=3)) == {gain, ""}


@pytest.mark.parametrize(("start", "chip", "gain"), [(4, 1, "1 vp"), (7, 2, "2 vp"), (1, 4, "4 vp"), (5, 2, "")])
def test_q50_blue_4_scores_its_value_on_a_ruby_space(scene, start, chip, gain):
    assert outcomes(lambda: arrange(scene, f"blue {chip}", start, blue=4)) == {gain, ""}


def test_q49_q50_pay_at_once_what_the_data_says(scene):
    assert arrange(scene, "blue 2", 3, blue=3, set={"amounts.blue.3.rubies": 3}).brew().seats[0].rubies == 4
    assert arrange(scene, "blue 2", 3, blue=4, set={"amounts.blue.4.points": 3}).brew().seats[0].score == 6
