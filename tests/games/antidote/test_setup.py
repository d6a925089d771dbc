"""Setting up, and the order of play (A1-A5)."""

from collections import Counter

import pytest

from simulate.engine.run.seating import seatings
from simulate.testing.rows import write_table
from tests.sampling import chance

DECKS = range(10)


def depths_of_level_tens(dealt):
    """Counted from 1 at the top."""
    return [depth for deck in DECKS for depth, level in enumerate(dealt.levels(deck), 1) if level == 10]


def test_a1_all_start_at_the_hut_with_50_breaths_and_a_face_up_recipe_of_4(scene):
    dealt = scene(players=6, dealt=True)
    for seat, pawn in enumerate(dealt.pawns):
        assert (dealt.space(seat), pawn.breaths, len(dealt.recipe(seat)), dealt.held(seat)) == ("hut", 50, 4, [])
        assert pawn.recipe == dealt.game.recipes[seat]


def test_a1_each_ingredient_is_as_likely_as_any_other(scene):
    drawn = Counter(
        ingredient for dealt in scene(players=5).deals(200) for s in range(5) for ingredient in dealt.recipe(s)
    )
    assert [drawn[ingredient] / 1000 for ingredient in range(10)] == [chance(0.4, 1000)] * 10


@pytest.mark.parametrize(("breaths", "size"), [(30, 1), (70, 10)])
def test_a1_start_breaths_and_recipe_size_are_settings(scene, breaths, size):
    dealt = scene(dealt=True, set={"start_breaths": breaths, "recipe_size": size})
    assert (dealt.breaths, len(dealt.recipe(0)), len(dealt.recipe(1))) == ([breaths] * 2, size, size)


def test_a2_all_50_monsters_lie_face_down_in_ten_decks_of_five(scene):
    for dealt in scene().deals(10):
        levels = Counter(level for deck in DECKS for level in dealt.levels(deck))
        assert levels == dict.fromkeys(range(2, 10), 6) | {10: 2}
        assert [(len(dealt.monsters(deck)), dealt.face_up(deck)) for deck in DECKS] == [(5, None)] * 10
        assert not any(card for hand in dealt.game.hands[:2] for card in hand.peeked)


@pytest.mark.parametrize(
    ("boss_deal", "places_by_depth"),
    [("buried", [0, 0, 6, 10, 10]), ("on_top", [10, 10, 6, 0, 0]), ("uniform", [10, 10, 10, 10, 10])],
)
def test_a2_boss_deal_says_how_deep_the_level_tens_lie(scene, boss_deal, places_by_depth):
    deals = scene(set={"boss_deal": boss_deal}).deals(200)
    depths = Counter(depth for dealt in deals for depth in depths_of_level_tens(dealt))
    expected = [chance(places / sum(places_by_depth), 400) for places in places_by_depth]
    assert [depths[depth] / 400 for depth in range(1, 6)] == expected


def test_a2_another_number_of_monsters_is_dealt_round_until_none_is_left(scene, tmp_path):
    """The upper half is the boss and 11 of the 22 others: the bottom layer, and the next card of decks 0 and 1."""
    rows = [
        {"id": "bog_toad", "name": "Toad", "copies": 22, "level": 2},
        {"id": "boss", "name": "Boss", "copies": 1, "level": 10},
    ]
    places = set()
    for dealt in scene(rules=write_table(tmp_path / "monsters.csv", rows)).deals(150):
        assert [len(dealt.monsters(deck)) for deck in DECKS] == [3] * 3 + [2] * 7
        places |= {(deck, dealt.levels(deck)[::-1].index(10)) for deck in DECKS if 10 in dealt.levels(deck)}
    assert places == {(deck, 0) for deck in DECKS} | {(0, 1), (1, 1)}


def test_a3_four_different_loot_cards_lie_face_up_and_drops_and_debris_wait(scene):
    table, seen = scene(), set()
    for dealt in table.deals(40):
        corners = list(dealt.table.corners)
        assert (len(set(corners)), corners) == (4, list(dealt.game.corners))
        assert (len(dealt.game.loot), len(dealt.game.drops), dealt.debris) == (6, 8, None)
        assert not any(pawn.items for pawn in dealt.pawns)
        seen |= {dealt.ids[card] for card in corners}
    assert seen == {row.id for row in table.rules.cards["loot"]}


@pytest.mark.parametrize(("players", "cards"), [(2, 5), (3, 4), (4, 3), (5, 3), (6, 3)])
def test_a4_hidden_meddling_is_dealt_by_the_size_of_the_table(scene, players, cards):
    dealt = scene(players=players, dealt=True)
    hands = [dealt.hand(seat) for seat in range(players)]
    assert list(map(len, hands)) == [cards] * players
    box = Counter({row.id: row.copies for row in dealt.rules.cards["meddling"]})
    assert Counter(card for hand in hands for card in hand) <= box
    assert [list(pawn.face_up) for pawn in dealt.pawns] == [[]] * players


def test_a4_the_hand_sizes_are_a_setting(scene):
    dealt = scene(players=3, dealt=True, set={"meddling_hand": [5, 1, 3, 3, 3]})
    assert [len(dealt.hand(seat)) for seat in range(3)] == [1, 1, 1]


def test_a5_the_starting_roll_is_free_and_play_runs_clockwise_from_seat_0(scene):
    """Seats are numbered in turn order, so seat 0 is whoever rolled highest."""
    played = scene(players=3)
    assert played.breaths == [50, 50, 50]
    assert [played.turn(1).breaths for _ in range(4)] == [[49, 50, 50], [49, 49, 50], [49, 49, 49], [48, 49, 49]]


def test_a5_each_strategy_starts_equally_often():
    assert Counter(seatings(3, 3, 0).at(game)[0] for game in range(6)) == {0: 2, 1: 2, 2: 2}
