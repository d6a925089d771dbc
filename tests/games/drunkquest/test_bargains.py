"""Trades and help (D17, D25-D27)."""

import pytest


def with_cards(played):
    for seat, card in enumerate(("fizzle", "shield", "halve", "blank")):
        played.holds(seat, card)
    return played


def test_d17_two_players_trade_a_card_for_a_card(table):
    played = with_cards(table(4)).answers(1, "offer_trade", "shield").answers(1, "pick_partner", 2)
    played.answers(2, "answer_trade", "halve").turn()
    assert (played.hand(1), played.hand(2)) == (["blank", "halve"], ["blank", "shield"])
    assert (played.tally("trades"), played.summary.negotiations) == ([0, 1, 1, 0], 1)


@pytest.mark.parametrize(("answer", "closes"), [("pass", True), ("halve", False)])
def test_d17_either_side_may_decline(table, answer, closes):
    played = with_cards(table(4)).answers(1, "offer_trade", "shield").answers(1, "pick_partner", 2)
    played.answers(2, "answer_trade", answer).answers(1, "close_trade", closes).turn()
    assert (played.hand(1), played.hand(2)) == (["blank", "shield"], ["blank", "halve"])


@pytest.mark.parametrize(
    ("trading", "offerers", "partners"),
    [("neither_in_combat", [1, 2, 3], [[2, 3]]), ("not_both", [0, 1, 2, 3], [[0, 2, 3]]), ("off", [], [])],
)
def test_d17_who_may_trade(table, trading, offerers, partners):
    played = with_cards(table(4, trading=trading)).answers(1, "offer_trade", "shield").turn()
    assert (played.seats_asked("offer_trade"), played.offered(1, "pick_partner")) == (offerers, partners)


@pytest.mark.parametrize("trading", ["neither_in_combat", "not_both"])
def test_d17_against_a_boss_all_are_in_combat(table, trading):
    played = with_cards(table(4, trading=trading, max_reveals=1)).reveals("boss").turn()
    assert (played.seats_asked("offer_trade"), played.summary.bosses) == ([], 1)


def test_d17_each_has_one_offer_a_turn(table):
    played = with_cards(table(4, trading="not_both")).answers(1, "offer_trade", *["shield"] * 9)
    assert [played.turn().summary.negotiations for _ in range(2)] == [1, 2]


def test_d25_all_may_offer_clockwise_from_the_holder_and_one_helps(table):
    played = table(4).moves(2, to=2).answers(2, "request_help", 3).offers(3, 3, 2).offers(1, 2, 1)
    played.answers(2, "accept_help", 1).turn()
    assert (played.seats_asked("offer_share"), played.offered(2, "accept_help")) == ([3, 0, 1], [[1, 2, 3]])
    assert (played.drinks, played.hand_sizes) == ([0, 2, 4, 0], [2, 1 + 1, 1 + 1, 1])
    assert (played.tally("helps_given"), played.tally("helps_taken")) == ([0, 1, 0, 0], [0, 0, 1, 0])


def test_d25_offers_are_open(table):
    seen = []
    played = table().answers(0, "request_help", 3).offers(1, 2, 1)
    played.answers(
        2,
        "offer_share",
        lambda view: seen.append((view.fight.request, view.table.players[1].share, view.table.players[1].fee)) or 0,
    )
    played.turn()
    assert seen == [(3, 2, 1)]


def test_d25_the_holder_may_turn_all_offers_down(table):
    played = table().answers(0, "request_help", 3).offers(1, 3, 1).answers(0, "accept_help", 0).turn()
    assert (played.drinks, played.hand_sizes) == ([6, 0, 0], [4, 1, 1])


def test_d25_the_deal_lapses_if_the_holder_runs(table):
    played = table().answers(0, "request_help", 3).offers(1, 3, 1).runs(0).turn(4)
    assert (played.drinks, played.hand_sizes, played.tally("helps_given")) == ([0, 0, 0], [2, 1, 1], [0, 0, 0])


@pytest.mark.parametrize(("share", "fee"), [(1, 2), (5, 0)])
def test_d26_any_share_that_leaves_a_drink_and_any_fee_up_to_the_award(table, share, fee):
    played = table().answers(0, "request_help", 3).offers(1, share, fee).turn()
    assert (played.offered(1, "offer_share"), played.offered(1, "name_fee")) == ([[0, 1, 2, 3, 4, 5]], [[0, 1, 2]])
    assert (played.drinks, played.hand_sizes) == ([6 - share, share, 0], [4 - fee, 1 + fee, 1])


def test_d26_a_single_drink_cannot_be_shared(table):
    assert table().reveals("drinks_1").answers(0, "request_help", 1).offers(1, 1, 1).turn().drinks == [1, 0, 0]


def test_d26_the_last_drink_is_kept_before_permanents(table):
    played = table().has_laid(0, "thirst_quencher").answers(0, "request_help", 5).offers(1, 5, 1).turn()
    assert (played.drinks, played.levels) == ([0, 5, 0], [2, 1, 1])


@pytest.mark.parametrize(("helper_permanents", "drinks"), [(True, [1, 1, 0]), (False, [1, 3, 0])])
def test_d26_whether_permanents_reduce_a_helpers_share(table, helper_permanents, drinks):
    played = table(helper_permanents=helper_permanents).has_laid(0, "thirst_quencher").has_laid(1, "thirst_quencher")
    assert played.answers(0, "request_help", 3).offers(1, 3, 1).turn().drinks == drinks


def test_d27_a_helper_gets_no_level_however_many_there_are(table):
    played = table().slots(2, "one_more_level").answers(0, "request_help", 5).offers(1, 5, 2).turn()
    assert played.levels == [3, 1, 1]
