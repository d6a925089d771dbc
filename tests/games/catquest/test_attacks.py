"""Who attacks whom, at what cost and for how much (C6-C10)."""

import pytest

from simulate.games.catquest import Move
from simulate.testing.catquest import FALLBACK, HEADS, TAILS
from tests.games.catquest.props import kit


def test_c6_an_attack_takes_its_printed_damage_off_the_target_alone(duel):
    assert duel({0: kit()}).attack(0, "heavy", 7, 1).hp(0, 6, 7, 8, 10) == [60, 60, 30, 60, 60]


def test_c6_abilities_and_items_alter_damage(duel):
    played = duel({0: "strong", 7: kit("plate")})
    assert played.attack(0, "jab", 6, 1).attack(0, "jab", 7, 1).hp(6, 7) == [35, 45]


def test_c6_a_bonus_is_added_before_the_critical(duel):
    assert duel({0: "strong"}).attack(0, "jab", 6, 6).hp(6) == [60 - 38]


def test_c6_effects_follow_the_roll_and_the_damage(duel):
    played = duel({0: "scorcher"}).attack(0, "scorch", 6, 6, HEADS)
    assert (played.dice, played.hp(6), played.statuses(6)) == ([6, 2], [45], ["burning"])


def test_c7_any_front_cat_may_be_chosen_and_the_same_one_again(duel):
    played = duel({6: "giant"})
    for cat in (2, 2, 1, 0):
        played.attack(cat, "jab", 6, 1)
    assert (played.energy(0, 1, 2), played.hp(6)) == ([9, 9, 8], [420])


@pytest.mark.parametrize(("attacks_per_turn", "energy"), [("one", [9, 10, 10, 10]), ("each_front_cat", [9, 9, 9, 10])])
def test_c7_attacks_per_turn(duel, attacks_per_turn, energy):
    played = duel(attacks_per_turn=attacks_per_turn).attack(0, "jab", 6, *[1] * energy.count(9))
    assert (played.energy(0, 1, 2, 3), played.table.turn) == (energy, 1)


def test_c7_each_front_cat_attacks_in_the_order_that_its_player_picks(duel):
    played = duel({0: "hits_5", 1: "hits_10", 2: "hits_20"}, attacks_per_turn="each_front_cat")
    played.answers(0, "pick_attack", 8, 0).answers(0, "pick_target", 6, 7, 8).turn(6, 1, 1)
    assert played.hp(6, 7, 8) == [45, 55, 40]


def test_c7_each_front_cat_leaves_out_one_that_cannot_attack_and_goes_on_after_a_sleeper(duel):
    played = duel(attacks_per_turn="each_front_cat").suffers(0, "asleep").suffers(1, "paralysis")
    assert played.attack(0, "jab", 6, TAILS, 1).energy(0, 1, 2) == [10, 10, 9]


def test_c7_each_front_cat_stops_at_the_winning_kill(duel):
    played = duel(attacks_per_turn="each_front_cat", kills_to_win=1).has(6, hp=20).attack(0, "jab", 6, 1)
    assert (played.result, played.energy(0, 1, 2)) == (("win", [0]), [9, 10, 10])


@pytest.mark.parametrize(("targeting", "targets"), [("any_front", [[6, 7, 8]] * 3), ("same_column", [[6], [7], [8]])])
def test_c8_a_front_cat_reaches_only_the_enemy_front_line(duel, targeting, targets):
    played = duel(targeting=targeting)
    assert [played.targets(cat) for cat in (0, 1, 2)] == targets


@pytest.mark.parametrize(("targeting", "usable"), [("any_front", ["jab"]), ("same_column", [])])
def test_c8_a_cat_that_faces_an_empty_column(duel, targeting, usable):
    played = duel(targeting=targeting).loses(6, 9)
    assert (played.usable(0), played.usable(1), played.targets(1)[0]) == (usable, ["jab"], 7)


def test_c8_a_back_cat_may_target_any_living_friend_itself_included(duel):
    played = duel({3: "healer"}).loses(5).has(3, hp=10).attack(3, "mend", 3)
    assert (played.offered(0, "pick_friend"), played.hp(3)) == ([[0, 1, 2, 3, 4]], [35])


def test_c8_a_back_cats_attack_on_a_friend_costs_rolls_and_hurts(duel):
    played = duel().attack(3, "jab", 1, 6)
    assert (played.hp(1), played.energy(3), played.table.mover) == ([30], [9], 1)


def test_c8_nobody_can_attack_an_empty_front_line(duel):
    played = duel(kills_to_win=6, kill_count="dead_now", supply=["elixir"])
    played.loses(0, 3, 1, 4, 2).revive(0, "elixir").loses(5)
    assert (played.result, played.hp(0), played.targets(6)) == (None, [30], [])
    assert played.moves(1) == {Move.PASS, Move.SUPPORT, Move.SWAP}


def test_c9_the_cost_comes_off_that_cat_alone(duel):
    assert duel({0: kit(), 1: kit()}).attack(0, "heavy", 6, 1).energy(0, 1, 6) == [3, 6, 10]


@pytest.mark.parametrize(
    ("fallback_when", "by_energy"),
    [
        ("none_affordable", {0: [FALLBACK], 2: [FALLBACK], 3: ["heavy"], 4: ["heavy", "heavier"]}),
        ("zero_energy", {0: [FALLBACK], 2: [], 3: ["heavy"], 4: ["heavy", "heavier"]}),
        ("always", {0: [FALLBACK], 2: [FALLBACK], 3: ["heavy", FALLBACK], 4: ["heavy", "heavier", FALLBACK]}),
    ],
)
def test_c9_what_a_cat_can_use_at_each_energy(duel, fallback_when, by_energy):
    played = duel({0: "costly"}, fallback_when=fallback_when)
    assert {energy: played.has(0, energy=energy).usable(0) for energy in by_energy} == by_energy


@pytest.mark.parametrize(("fallback_when", "usable"), [("none_affordable", ["hit_20"]), ("zero_energy", [FALLBACK])])
def test_c9_a_free_attack_at_no_energy(duel, fallback_when, usable):
    assert duel({0: "hits_20"}, fallback_when=fallback_when).has(0, energy=0).usable(0) == usable


@pytest.mark.parametrize(("settings", "damage"), [({}, 10), ({"fallback_damage": 7}, 7)])
def test_c9_a_cat_that_spends_its_last_energy_falls_back(duel, settings, damage):
    played = duel(set=settings).has(0, energy=1).attack(0, "jab", 6, 1).attack(0, FALLBACK, 7, 1)
    assert (played.hp(7), played.energy(0), played.tallies[0].fallback_attacks) == ([60 - damage], [0], 1)


def test_c9_the_fallback_can_be_critical_and_enchanted(duel):
    played = duel().has(0, energy=0).attack(0, FALLBACK, 6, 6).suffers(0, "enchanting")
    assert played.attack(0, FALLBACK, 7, 1).attack(0, FALLBACK, 8, 6).hp(6, 7, 8) == [45, 45, 37]


@pytest.mark.parametrize(
    ("crit_mode", "rounding", "critical"),
    [
        ("times_1_5", "half_up", 23),
        ("times_1_5", "down", 22),
        ("plus_half_point", "half_up", 16),
        ("plus_half_point", "down", 15),
    ],
)
def test_c10_only_a_6_is_critical(duel, crit_mode, rounding, critical):
    played = duel({0: "hits_15"}, crit_mode=crit_mode, rounding=rounding)
    dealt = [60 - played.afresh().attack(0, "hit_15", 6, face).cats[6].hp for face in range(1, 7)]
    assert dealt == [15] * 5 + [critical]


def test_c10_an_attack_without_damage_neither_rolls_nor_gains_a_bonus(duel):
    played = duel({0: "hits_0"}).suffers(0, "enchanting").attack(0, "hit_0", 6)
    assert (played.dice, played.hp(6)) == ([], [60])
