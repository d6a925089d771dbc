"""Death, promotion and revival (C30-C32)."""

import pytest

from simulate.games.catquest import Move
from simulate.testing.catquest import TAILS
from tests.games.catquest.props import kit


@pytest.mark.parametrize(("hp", "left", "kills"), [(21, 1, 0), (20, 0, 1), (5, 0, 1)])
def test_c30_a_cat_dies_at_0_hp_or_below(duel, hp, left, kills):
    played = duel().has(6, hp=hp).attack(0, "jab", 6, 1)
    assert (played.hp(6), list(played.table.kills), 6 in played.targets(0)) == ([left], [kills, 0], not kills)


@pytest.mark.parametrize(
    ("captured_items", "supply"), [("to_supply", ["buckler", "club", "snack", "vest"]), ("trophy", [])]
)
def test_c30_the_opponent_takes_a_dead_cats_items(duel, captured_items, supply):
    played = duel({6: kit("snack", "club", "buckler", "vest")}, captured_items=captured_items).has(6, hp=5)
    played.attack(0, "jab", 6, 1)
    assert (played.items(6), played.supply(0), played.supply(1)) == ([], supply, [])
    assert (played.tallies[0].items_captured, Move.EQUIP in played.moves(0)) == (4, bool(supply))


@pytest.mark.parametrize(
    "dies",
    [
        lambda played: played.suffers(0, "burning").idles(0),
        lambda played: played.suffers(0, "confusion").attack(0, "jab", 6, TAILS),
        lambda played: played.attack(4, "jab", 0, 1),
    ],
    ids=["burning", "confusion", "a friend"],
)
def test_c30_every_death_scores_for_the_opponent(duel, dies):
    played = dies(duel({0: kit("snack")}).has(0, hp=15))
    assert (list(played.table.kills), played.supply(1), played.statuses(0)) == ([0, 1], ["snack"], [])


def test_c30_a_dead_cat_does_nothing(duel):
    played = duel({3: "mender"}).loses(3).idles(0)
    assert (played.hp(3), played.usable(3)) == ([0], [])


def test_c31_a_dead_front_cat_changes_places_with_the_cat_behind(duel):
    played = duel().has(7, hp=20).attack(0, "jab", 7, 1)
    assert (played.line(1), played.targets(0)) == ([6, 10, 8, 9, 7, 11], [6, 8, 10])


@pytest.mark.parametrize("status", ["paralysis", "freezing"])
def test_c31_promotion_ignores_paralysis_and_freezing(duel, status):
    played = duel().suffers(3, status).loses(0)
    assert (played.line(0), played.statuses(3)) == ([3, 1, 2, 0, 4, 5], [status])


def test_c31_nobody_moves_up_from_another_column(duel):
    played = duel().loses(3, 0)
    assert (played.line(0), played.targets(6)) == ([0, 1, 2, 3, 4, 5], [1, 2])


def test_c31_promotion_comes_before_the_next_attack_of_the_same_turn(duel):
    played = duel(attacks_per_turn="each_front_cat").has(6, hp=20).answers(0, "pick_target", 6, 9, 9).turn(1, 1, 1)
    assert played.hp(6, 9) == [0, 20]


def test_c31_a_cat_swapped_to_behind_a_dead_one_moves_up_unless_it_was_revived(duel):
    played = duel(supply=["elixir"]).loses(3, 0).revive(3, "elixir").idles(0)
    assert played.line(0) == [0, 1, 2, 3, 5, 4]
    assert played.swap(3, 5).line(0) == [5, 1, 2, 0, 3, 4]


def test_c31_a_revived_cat_swapped_to_behind_a_dead_one_stays_back(duel):
    played = duel(supply=["elixir"] * 2).loses(3, 0, 4).revive(3, "elixir").revive(4, "elixir")
    assert played.swap(3, 4).line(0) == [0, 1, 2, 4, 3, 5]


def test_c32_a_revival_takes_the_turn_and_leaves_the_cat_in_the_back_line(duel):
    played = duel(supply=["elixir"]).loses(0).revive(0, "elixir")
    assert (played.hp(0), played.line(0), played.supply(0), played.table.mover) == ([30], [3, 1, 2, 0, 4, 5], [], 1)


def test_c32_a_revival_needs_the_item_and_a_dead_friend(duel):
    played = duel(supply=["elixir"]).loses(6)
    assert Move.USE_ITEM not in played.moves(0) | played.moves(1)
    assert Move.USE_ITEM in played.loses(0).moves(0)


def test_c32_a_revived_cat_keeps_level_energy_and_meals_but_no_statuses_or_items(duel):
    played = duel({0: kit("snack", "vest")}, ["elixir", "feast"]).eat(0).level_up(0).attack(0, "heavy", 6, 1)
    played.suffers(0, "burning", "paralysis").loses(0).revive(0, "elixir")
    assert (played.card(0), played.hp(0), played.energy(0)) == ("kit_2", [50], [7])
    assert (played.statuses(0), played.items(0), played.usable(0)) == ([], [], ["jab", "heavy"])
    assert Move.EAT not in played.equip(0, "feast").moves(0)
    assert played.attack(4, "jab", 0, 1).hp(0) == [30]


def test_c32_a_dead_front_cat_is_revived_into_a_dead_back_cats_place(duel):
    played = duel(supply=["elixir"]).loses(3, 0).revive(0, "elixir")
    assert (played.line(0), played.hp(0, 3)) == ([3, 1, 2, 0, 4, 5], [30, 0])


def test_c32_a_dead_front_cat_cannot_be_revived_with_no_dead_cat_in_the_back_line(duel):
    played = duel(supply=["elixir"] * 2).loses(3, 0).revive(3, "elixir")
    assert (played.supply(0), Move.USE_ITEM in played.moves(0)) == (["elixir"], False)


@pytest.mark.parametrize("revived_locked", [False, True])
def test_c32_a_revived_cat_gets_forward_by_a_swap_or_a_later_death_unless_locked(duel, revived_locked):
    played = duel(supply=["elixir"], revived_locked=revived_locked).loses(3).revive(3, "elixir")
    assert ((0, 3) in played.pairs(0), (3, 4) in played.pairs(0)) == (not revived_locked, True)
    assert played.loses(0).cats[3].is_in_front == (not revived_locked)
