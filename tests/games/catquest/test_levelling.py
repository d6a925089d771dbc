"""Level-ups and rainbow rares (C25-C29)."""

import pytest

from simulate.games.catquest import Move
from simulate.games.catquest.kernel.components import NO_PLACE
from simulate.testing.mistakes import SceneError
from tests.games.catquest.props import UPGRADES, kit


def rainbow(played, cat):
    return played.level_up(cat).level_up(cat).level_up(cat).level_up(cat, rainbow=True)


def test_c25_each_turn_raises_a_cat_one_level_in_either_line(duel):
    played = duel({3: kit(upgrades=UPGRADES[:3])})
    assert [played.level_up(3).card(3) for _ in range(3)] == ["kit_2", "kit_3", "kit_4"]
    assert (played.table.turn, played.table.mover, Move.LEVEL_UP in played.moves(0)) == (3, 1, False)


def test_c25_only_a_living_cat_whose_next_card_was_brought_can_level(duel):
    played = duel({0: kit(upgrades=[]), 1: kit(upgrades=["kit_2"]), 2: kit(), 3: kit(), 5: kit()}).loses(5)
    assert played.level_up(1).level_up(2).offered(0, "pick_level_up") == [[1, 2, 3], [2, 3]]


@pytest.mark.parametrize(("levelup_cures", "statuses"), [(False, ["confusion", "paralysis"]), (True, [])])
def test_c25_levelup_cures(duel, levelup_cures, statuses):
    played = duel({0: kit()}, levelup_cures=levelup_cures).suffers(0, "confusion", "paralysis").level_up(0)
    assert (played.statuses(0), bool(played.usable(0))) == (statuses, levelup_cures)


@pytest.mark.parametrize(("levelup_energy", "after"), [("refill", [10, 10, 10]), ("keep_spent", [4, 6, 10])])
def test_c26_the_cat_takes_the_new_cards_energy(duel, levelup_energy, after):
    played = duel({0: kit()}, levelup_energy=levelup_energy)
    assert [played.afresh().has(0, energy=energy).level_up(0).cats[0].energy for energy in (0, 2, 6)] == after


@pytest.mark.parametrize(("levelup_hp_cap", "after"), [(True, [100, 100, 90]), (False, [100, 109, 90])])
def test_c27_a_wounded_cat_gains_half_the_new_maximum(duel, levelup_hp_cap, after):
    played = duel({0: kit()}, levelup_hp_cap=levelup_hp_cap)
    assert [played.afresh().has(0, hp=hp).level_up(0).cats[0].hp for hp in (60, 59, 40)] == after


def test_c27_half_an_odd_maximum_can_round_down(duel):
    assert duel({0: kit()}, set={"cats.kit_2.hp": 95}, rounding="down").has(0, hp=20).level_up(0).hp(0) == [67]


def test_c27_healing_then_goes_up_to_the_new_maximum(duel):
    assert duel({0: kit("feast")}).has(0, hp=10).level_up(0).eat(0).hp(0) == [100]


def test_c27_healing_does_not_lower_a_cat_that_is_above_its_maximum(duel):
    assert duel({0: kit("feast")}, levelup_hp_cap=False).has(0, hp=59).level_up(0).eat(0).hp(0) == [109]


@pytest.mark.parametrize(("item", "attack"), [("club", "swing"), ("buckler", "guard")])
def test_c28_an_armed_cat_picks_afresh_or_stops_using_the_item(duel, item, attack):
    played = duel({0: kit(item)})
    assert played.level_up(0, pick_replaced=1).usable(0) == ["jab", attack]
    assert played.level_up(0, pick_replaced=0).usable(0) == [attack, "heavy"]
    assert played.level_up(0, pick_replaced=NO_PLACE).usable(0) == ["jab", "heavy"]
    assert (played.items(0), played.supply(0)) == ([], [item])


def test_c28_weapon_and_shield_may_trade_places_but_not_share_one(duel):
    played = duel({0: kit("club", "buckler")}).answers(0, "pick_replaced", 1, 0).level_up(0)
    assert played.offered(0, "pick_replaced") == [[0, 1, NO_PLACE], [0, NO_PLACE]]
    assert played.usable(0) == ["guard", "swing"]


def test_c28_armour_and_food_stay_on_for_nothing(duel):
    played = duel({0: kit("snack", "vest")}).level_up(0).attack(6, "jab", 0, 1)
    assert (played.items(0), played.energy(0), played.hp(0)) == (["snack", "vest"], [10], [85])


def test_c29_a_rainbow_rare_is_played_like_any_level_up(duel):
    played = duel({0: kit()}).level_up(0).level_up(0).level_up(0).has(0, hp=5, energy=0).level_up(0, rainbow=True)
    assert (played.card(0), played.hp(0), played.energy(0), played.table.turn) == ("kit_rainbow", [100], [16], 4)


@pytest.mark.parametrize(
    ("rainbow_from", "offers"),
    [("top_level", [[0, 1]] * 3 + [[1, 12]]), ("any_level", [[0, 1, 12]] * 3 + [[1, 12]])],
)
def test_c29_rainbow_from(duel, rainbow_from, offers):
    played = duel({0: kit(), 1: kit(upgrades=["kit_2"])}, rainbow_from=rainbow_from)
    assert rainbow(played, 0).offered(0, "pick_level_up") == offers


def test_c29_a_rainbow_rare_is_the_last_level_up(duel):
    played = duel({0: kit()}, rainbow_from="any_level").level_up(0, rainbow=True)
    assert (played.card(0), Move.LEVEL_UP in played.moves(0)) == ("kit_rainbow", False)


def test_c29_each_cat_has_its_special_move_once_in_the_whole_game(duel):
    played = rainbow(rainbow(duel({0: kit(), 1: kit(), 6: "giant"}, ["elixir"]), 0), 1).attack(0, "special", 6, 1)
    assert (played.hp(6), played.usable(0), played.usable(1)) == ([420], ["jab"], ["jab", "special"])
    assert (played.loses(0).revive(0, "elixir").usable(0), played.tallies[0].rainbow_moves) == (["jab"], 1)


def test_a_scene_does_not_level_another_cat_in_place_of_one_that_cannot(duel):
    with pytest.raises(SceneError, match="cat 1 has no next level"):
        duel({0: kit()}).level_up(1)
