"""The table, the order of a turn, and swapping (C1-C4, C11)."""

import pytest

from simulate.games.catquest import Move
from simulate.testing.catquest import HEADS, TAILS
from tests.games.catquest.props import STATUSES, kit

SIDE_BY_SIDE = {(0, 1), (1, 2), (3, 4), (4, 5), (0, 3), (1, 4), (2, 5)}
DIAGONAL = {(0, 4), (1, 3), (1, 5), (2, 4)}


def test_c1_each_player_has_six_level_1_cats_whatever_upgrades_it_brings(duel):
    played = duel({cat: kit() for cat in range(12)})
    assert [played.card(cat) for cat in range(12)] == ["kit_1"] * 12
    assert (played.hp(*range(12)), played.energy(*range(12))) == ([60] * 12, [6] * 12)


def test_c1_the_game_uses_a_coin_and_a_six_sided_die(duel):
    assert duel().suffers(0, "asleep").attack(0, "jab", 6, HEADS, 1).dice == [2, 6]


def test_c1_tiles_never_run_out(duel):
    played = duel()
    for cat in range(12):
        played.suffers(cat, *STATUSES)
    assert [played.statuses(cat) for cat in range(12)] == [list(STATUSES)] * 12


def test_c2_three_cats_stand_in_front_and_three_behind(duel):
    played = duel()
    assert (played.line(0), played.line(1)) == ([0, 1, 2, 3, 4, 5], [6, 7, 8, 9, 10, 11])
    assert [cat for cat in range(12) if played.cats[cat].is_in_front] == [0, 1, 2, 6, 7, 8]


def test_c3_cats_start_with_items_attached_and_spares_form_the_supply(duel):
    played = duel({0: kit("snack", "club", "buckler", "vest")}, ["feast", "spear"])
    assert played.items(0) == ["snack", "club", "buckler", "vest"]
    assert (played.supply(0), played.supply(1)) == (["feast", "spear"], [])


def test_c3_starting_items_are_free_except_armour(duel):
    assert duel({0: kit("spear"), 1: kit("plate")}).energy(0, 1) == [6, 3]


def test_c4_abilities_come_before_statuses(duel):
    played = duel({0: "mender"}).has(0, hp=10).suffers(0, "burning").idles(0)
    assert played.hp(0) == [10 + 10 - 15]


def test_c4_abilities_act_only_in_their_owners_turn(duel):
    played = duel({0: "mender", 6: "mender"}).has(0, hp=10).has(6, hp=10).idles(0)
    assert played.hp(0, 6) == [20, 10]


def test_c4_statuses_come_before_the_move_and_the_critical_roll_last(duel):
    played = duel().suffers(0, "poison").attack(0, "jab", 6, HEADS, 6)
    assert (played.dice, played.hp(0, 6)) == ([2, 6], [45, 30])


def test_c4_the_players_take_turns_with_one_move_each(duel):
    played = duel()
    movers = [played.table.mover, played.turn(1).table.mover, played.turn(1).table.mover]
    assert (movers, played.table.turn) == ([0, 1, 0], 2)
    assert (sum(played.hp(*range(6))), sum(played.hp(*range(6, 12)))) == (340, 340)


def test_c4_statuses_tick_front_left_to_right_and_then_back(duel):
    played = duel().swap(0, 3).suffers(0, "poison").suffers(2, "poison").suffers(3, "poison")
    assert played.line(0) == [3, 1, 2, 0, 4, 5]
    assert played.idles(0, HEADS, TAILS, TAILS).hp(3, 2, 0) == [45, 60, 60]
    assert played.idles(0, TAILS, HEADS, TAILS).hp(3, 2, 0) == [45, 45, 60]


def test_c4_burning_comes_before_poison_so_a_cat_burnt_to_death_flips_no_coin(duel):
    played = duel().has(0, hp=15).suffers(0, "poison", "burning").idles(0)
    assert (played.hp(0), played.dice) == ([0], [])


def test_c4_a_cat_promoted_in_phase_2_ticks_once(duel):
    played = duel().has(0, hp=15).suffers(0, "burning").suffers(3, "burning").idles(0)
    assert played.hp(0, 3) == [0, 45]


def test_c4_every_kind_of_move_is_on_offer_but_passing(duel):
    assert duel({0: kit("snack")}, ["club", "torch"]).moves(0) == set(Move) - {Move.PASS}
    assert duel().moves(0) == {Move.ATTACK, Move.SUPPORT, Move.SWAP}


def test_c4_passing_is_legal_when_no_enemy_can_be_attacked(duel):
    played = duel().suffers(0, "paralysis").suffers(1, "paralysis")
    assert Move.PASS not in played.moves(0)
    assert played.suffers(2, "freezing").moves(0) == {Move.PASS, Move.SUPPORT, Move.SWAP}
    assert (played.move(0, Move.PASS).tallies[0].passes, played.table.mover) == (1, 1)


@pytest.mark.parametrize(("energy_regen", "energy"), [(0, [0, 9, 0]), (2, [2, 10, 0]), (99, [10, 10, 0])])
def test_c4_energy_regen_fills_the_movers_cats_up_to_their_cards(duel, energy_regen, energy):
    played = duel(energy_regen=energy_regen).has(0, energy=0).has(3, energy=9).has(6, energy=0)
    assert played.idles(0).energy(0, 3, 6) == energy


def test_c4_regained_energy_can_be_spent_at_once(duel):
    assert duel(energy_regen=1).has(0, energy=0).attack(0, "jab", 6, 1).hp(6) == [40]


def test_c11_a_swap_takes_the_turn_and_costs_no_energy(duel):
    played = duel().swap(1, 4)
    assert (played.line(0), played.table.mover) == ([0, 4, 2, 3, 1, 5], 1)
    assert (played.hp(6, 7, 8), played.energy(1, 4), played.tallies[0].swaps) == ([60] * 3, [10, 10], 1)


@pytest.mark.parametrize(("swap_diagonal", "pairs"), [(False, SIDE_BY_SIDE), (True, SIDE_BY_SIDE | DIAGONAL)])
def test_c11_only_touching_cats_swap(duel, swap_diagonal, pairs):
    played = duel(swap_diagonal=swap_diagonal)
    assert (played.pairs(0), played.pairs(1)) == (pairs, pairs)


def test_c11_touching_goes_by_where_cats_stand_now(duel):
    assert {pair for pair in duel().swap(0, 1).pairs(0) if 0 in pair} == {(0, 1), (0, 2), (0, 4)}


def test_c11_a_swap_needs_two_living_cats(duel):
    assert duel().loses(4).pairs(0) == {pair for pair in SIDE_BY_SIDE if 4 not in pair}
