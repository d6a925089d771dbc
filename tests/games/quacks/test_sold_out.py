"""A story says why a chip did not come (OP11)."""

import pytest

import simulate


def story(changes):
    return simulate.replay("quacks", 0, players=2, strategies="threshold", set={"rounds": 1, **changes}).story


@pytest.mark.parametrize(("supply", "told"), [(0, "cannot have black 1: sold out"), (9, "gains black 1")])
def test_op11_a_reward_from_an_empty_pile(supply, told):
    assert told in story({"supply.black": supply, "die": ["black 1"], "fortune_cards": False})


@pytest.mark.parametrize(("unlock", "is_told"), [(1, True), (2, False)])
def test_q81_an_offer_that_cannot_be_picked_is_sold_out_unless_it_is_locked(unlock, is_told):
    deck = {row["key"]: 0 for row in simulate.list_rules("quacks") if row["key"].endswith(".copies")}
    card = {"cards.choose_wisely.copies": 1, "supply.purple": 0, "unlock.purple": unlock}
    assert ("cannot have purple 1: sold out" in story(deck | card)) == is_told
