"""Food, weapons, shields and armour (C20-C24)."""

import pytest

from simulate.games.catquest import Kind, Move
from tests.games.catquest.props import kit


@pytest.mark.parametrize(("old", "new"), [("snack", "feast"), ("club", "spear"), ("buckler", "targe")])
def test_c20_changing_one_item_takes_a_turn_and_the_old_one_goes_to_the_supply(duel, old, new):
    played = duel({0: kit(old)}, [new]).equip(0, new)
    assert (played.items(0), played.supply(0)) == ([new], [old])
    assert (played.table.mover, played.hp(6, 7, 8), played.tallies[0].item_changes) == (1, [60] * 3, 1)


def test_c20_taking_an_item_off_is_a_move_too(duel):
    played = duel({0: kit("snack", "club")}).unequip(0, Kind.WEAPON)
    assert (played.items(0), played.supply(0), played.table.mover) == (["snack"], ["club"], 1)
    assert played.usable(0) == ["jab", "heavy"]


def test_c20_any_items_cost_is_paid_during_play(duel):
    assert duel({0: kit()}, ["spear"]).equip(0, "spear").energy(0) == [4]


def test_c20_only_a_living_cat_with_the_energy_can_put_an_item_on(duel):
    played = duel(supply=["vest"]).has(0, energy=1).has(1, energy=2).loses(5).equip(1, "vest")
    assert (played.offered(0, "pick_bearer"), played.energy(1)) == ([[1, 2, 3, 4]], [0])


def test_c20_armour_and_items_that_cost_or_act_from_the_start_are_public(duel):
    played = duel({0: kit("snack", "club", "buckler"), 1: kit("spear", "targe", "vest")})
    assert (played.shown(0), played.shown(1)) == ([], ["spear", "targe", "vest"])
    assert played.attack(0, "swing", 6, 1).shown(0) == ["club"]


@pytest.mark.parametrize(("before", "after"), [(10, 30), (50, 60), (60, 60)])
def test_c21_eating_takes_the_turn_and_heals_up_to_the_maximum(duel, before, after):
    played = duel({3: kit("snack")}).has(3, hp=before).eat(3)
    assert (played.hp(3), played.items(3), played.supply(0), played.table.mover) == ([after], [], [], 1)


def test_c21_food_must_be_attached_to_be_eaten(duel):
    played = duel(supply=["snack"]).has(0, hp=10)
    assert played.moves(0) & {Move.EAT, Move.USE_ITEM} == set()
    assert (played.equip(0, "snack").hp(0), played.eat(0).hp(0)) == ([10], [30])


def test_c21_the_limit_of_one_food_is_each_cats_own(duel):
    played = duel({cat: kit("snack") for cat in (0, 1, 2)}, ["feast"]).eat(0).equip(0, "feast").eat(1)
    assert played.offered(0, "pick_eater") == [[0, 1, 2], [1, 2]]


@pytest.mark.parametrize(("place", "usable"), [(0, ["swing", "heavy"]), (1, ["jab", "swing"])])
def test_c22_a_weapon_replaces_the_attack_that_its_player_picks(duel, place, usable):
    played = duel({0: kit()}, ["club"]).equip(0, "club", pick_replaced=place)
    assert played.usable(0) == usable
    assert (played.attack(0, "swing", 6, 1).hp(6), played.energy(0)) == ([30], [4])


def test_c22_a_later_weapon_takes_the_same_place_even_after_a_time_unarmed(duel):
    played = duel({0: kit("club", weapon_replaces="heavy")}, ["spear"]).unequip(0, Kind.WEAPON).equip(0, "spear")
    assert (played.usable(0), played.offered(0, "pick_replaced")) == (["jab", "thrust"], [])


def test_c22_a_weapon_whose_place_the_shield_has_taken_gets_another(duel):
    played = duel({0: kit("club")}, ["buckler"]).unequip(0, Kind.WEAPON).equip(0, "buckler", pick_replaced=0)
    assert played.equip(0, "club").usable(0) == ["guard", "swing"]


def test_c23_a_shield_replaces_an_attack_and_a_later_one_takes_its_place(duel):
    played = duel({0: kit()}, ["buckler", "targe"]).equip(0, "buckler", pick_replaced=0)
    assert played.usable(0) == ["guard", "heavy"]
    assert (played.equip(0, "targe").usable(0), played.offered(0, "pick_replaced")) == (["hit_5", "heavy"], [[0, 1]])


def test_c23_a_shield_and_a_weapon_replace_different_attacks(duel):
    assert duel({0: kit("club")}, ["buckler"]).equip(0, "buckler").usable(0) == ["swing", "guard"]


def test_c23_an_armed_cat_with_one_attack_has_no_room_for_a_shield(duel):
    played = duel({0: {"items": ["club"], "weapon_replaces": "jab"}}, ["buckler"]).equip(1, "buckler")
    assert played.offered(0, "pick_bearer") == [[1, 2, 3, 4, 5]]


def test_c24_armour_costs_energy_and_does_what_its_card_says(duel):
    played = duel(supply=["plate"]).equip(0, "plate").attack(6, "jab", 0, 1)
    assert (played.energy(0), played.hp(0)) == ([7], [50])


def test_c24_armour_comes_off_after_the_critical_and_never_heals(duel):
    played = duel({0: kit("plate"), 6: "hits_5"}).attack(7, "jab", 0, 6)
    assert (played.hp(0), played.attack(6, "hit_5", 0, 1).hp(0)) == ([40], [40])


def test_c24_taking_armour_off_gives_no_energy_back(duel):
    assert duel({0: kit("vest")}).unequip(0, Kind.ARMOR).energy(0) == [4]
