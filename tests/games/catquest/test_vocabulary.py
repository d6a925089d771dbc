"""Triggers, targets and options, as the game's effect-words.md defines them; and that no word goes untested."""

import re
import sys

import pytest

from simulate.games.catquest import Move
from simulate.games.catquest.effects import verb
from simulate.games.catquest.effects.catalogue import TARGETS, TRIGGERS
from simulate.games.catquest.setup.table_columns import OPTIONS
from simulate.testing.catquest import HEADS, TAILS
from tests.games.catquest import test_vocabulary_effects
from tests.games.catquest.made_up import (
    dealt,
    drinks,
    kills,
    swaps,
    waits,
    with_abilities,
    with_attack,
    with_potion,
    wounded,
)
from tests.games.vocabulary import section, shown_in, shows, words_with_a_row

WORDS = sorted([*verb.usages, *TRIGGERS, *TARGETS, *OPTIONS])
SIGNAL = "enemy_back damage 1"  # seat 0's, counted by `signals`
# What cat 0 does or suffers, with the triggers that it meets. It starts with a snack, and a vest is in the supply.
EVENTS = {
    "hits": (lambda played: played.attack(0, "jab", 6, 1), {"turn_start", "on_use", "on_hit"}),
    "crits": (lambda played: played.attack(0, "jab", 6, 6), {"turn_start", "on_use", "on_hit", "on_crit"}),
    "kills": (lambda played: kills(played, 0, 6), {"turn_start", "on_use", "on_hit", "on_kill"}),
    "eats": (lambda played: played.move(0, Move.EAT), {"turn_start", "on_eat"}),
    "levels": (lambda played: played.move(0, Move.LEVEL_UP), {"turn_start", "on_level_up"}),
    "equips": (lambda played: played.move(0, Move.EQUIP, pick_bearer=0), {"turn_start", "on_equip"}),
    "is attacked": (lambda played: played.attack(6, "jab", 0, 1), {"on_attacked"}),
    "dies": (lambda played: kills(played, 6, 0), {"on_death"}),
    "sees a friend kill": (lambda played: kills(played, 1, 6), {"turn_start"}),
    "sees a friend die": (lambda played: kills(played, 6, 1), set()),
    "is attacked by a friend": (lambda played: played.attack(3, "jab", 0, 1), {"turn_start"}),
    "sleeps on": (lambda played: played.suffers(0, "asleep").attack(0, "jab", 6, TAILS), {"turn_start"}),
    "hits itself": (lambda played: played.suffers(0, "confusion").attack(0, "jab", 6, TAILS), {"turn_start"}),
}
BITS = {
    "turn_start": 1,
    "on_use": 2,
    "on_hit": 4,
    "on_crit": 8,
    "on_kill": 16,
    "on_eat": 1,
    "on_level_up": 2,
    "on_equip": 4,
    "on_attacked": 8,
    "on_death": 16,
}
HALVES = [list(BITS)[:5], list(BITS)[5:]]  # since a card has at most 6 effects


def signals(played):
    return 60 - played.cats[11].hp


def test_every_word_of_the_vocabulary_has_a_test():
    shown = shown_in(sys.modules[__name__], test_vocabulary_effects)
    assert shown == {*WORDS, *OPTIONS["when"].choices, *OPTIONS["status"].choices}


def test_every_word_of_the_vocabulary_has_a_row_in_the_docs():
    text = "".join(section("catquest", heading) for heading in ("Triggers", "Targets", "Options", "Words"))
    assert words_with_a_row(text) == WORDS
    assert set(OPTIONS["when"].choices) <= set(re.findall(r"`(\w+)`", text))


# Triggers


@shows(*BITS)
@pytest.mark.parametrize("triggers", HALVES, ids=["first", "second"])
@pytest.mark.parametrize("event", EVENTS)
def test_an_ability_acts_once_when_its_trigger_comes_and_at_no_other_time(scene, event, triggers):
    text = "; ".join(f"{trigger}: enemy_back damage {BITS[trigger]}" for trigger in triggers)
    played = with_abilities(scene, {0: text}, {0: {"items": ["snack"]}}, supplies=(["vest"], []))
    played.has(11, hp=60)  # putting on the snack has given a signal
    happen, met = EVENTS[event]
    assert signals(happen(played)) == sum(BITS[trigger] for trigger in triggers if trigger in met)


@pytest.mark.parametrize("event", ["hits", "crits", "kills"])
def test_an_attack_has_the_same_triggers_and_on_hit_is_its_default(scene, event):
    text = (
        "enemy_back damage 4; on_use: enemy_back damage 2; on_crit: enemy_back damage 8; on_kill: enemy_back damage 16"
    )
    played = with_attack(scene, text).has(6, hp=1 if event == "kills" else 60)
    played.attack(0, "trick", 6, 6 if event == "crits" else 1)
    assert signals(played) == {"hits": 6, "crits": 14, "kills": 22}[event]


def test_the_effects_of_an_attack_do_not_come_with_another(scene):
    assert signals(with_attack(scene, f"on_use: {SIGNAL}; on_hit: {SIGNAL}").attack(0, "jab", 6, 1)) == 0


@pytest.mark.parametrize(
    ("trigger", "event"),
    [("turn_start", "hits"), ("on_crit", "crits"), ("on_eat", "eats"), ("on_level_up", "levels"), ("on_death", "dies")],
)
@pytest.mark.parametrize("is_worn", [True, False])
def test_an_item_acts_for_the_cat_that_wears_it_and_not_from_the_supply(scene, trigger, event, is_worn):
    charm, worn = {"id": "charm", "kind": "armor", "effects": f"{trigger}: {SIGNAL}"}, ["charm"] * is_worn
    played = with_abilities(scene, {0: ""}, {0: {"items": ["snack", *worn]}}, items=[charm], supplies=(["charm"], []))
    assert signals(EVENTS[event][0](played)) == is_worn


@shows("passive")
def test_a_passive_effect_acts_while_its_cat_lives(scene):
    played = with_abilities(scene, {1: "passive: all_allies damage_bonus 5"})
    assert [dealt(played, 0, 6), dealt(played, 0, 6), dealt(kills(played, 6, 1), 0, 6)] == [25, 25, 20]


def test_a_passive_effect_comes_and_goes_with_its_item(scene):
    played = scene(items=[{"id": "claws", "kind": "armor", "effects": "self damage_bonus 5"}], supplies=(["claws"], []))
    assert dealt(played.move(0, Move.EQUIP, pick_bearer=0), 0, 6) == 25
    assert dealt(played.move(0, Move.UNEQUIP), 0, 6) == 20


def test_turn_start_comes_before_burning(scene):
    played = with_abilities(scene, {0: "turn_start: self heal 10"}).has(0, hp=10).suffers(0, "burning")
    assert waits(played, 0).hp(0) == [5]


def test_a_dead_cat_has_no_turn_start(scene):
    assert signals(waits(kills(with_abilities(scene, {0: f"turn_start: {SIGNAL}"}), 6, 0), 0)) == 0


def test_an_attack_without_damage_still_hits(scene):
    assert signals(with_attack(scene, SIGNAL, damage=0).attack(0, "trick", 6)) == 1


def test_a_blocked_attack_is_used_and_attacks_but_does_not_hit(scene):
    abilities = {
        0: "on_use: enemy_back damage 1; on_hit: enemy_back damage 2",
        6: "on_attacked: self block_next; on_attacked: attacker damage 7",
    }
    assert with_abilities(scene, abilities).attack(0, "jab", 6, 1).hp(6, 11, 0) == [60, 59, 53]


def test_on_hit_and_on_crit_act_once_however_many_hits_land(scene):
    text = "passive: self extra_hits; on_hit: enemy_back damage 1; on_crit: enemy_back damage 10"
    assert signals(with_abilities(scene, {0: text}).attack(0, "jab", 6, 6, 1)) == 11


def test_on_kill_acts_when_an_effect_kills(scene):
    played = with_abilities(scene, {0: f"turn_start: enemy_front damage 5; on_kill: {SIGNAL}"}).has(6, hp=5)
    assert signals(waits(played, 0)) == 1


def test_killing_a_friend_is_no_kill(scene):
    assert signals(kills(with_abilities(scene, {3: f"on_kill: {SIGNAL}"}), 3, 1)) == 0


def test_on_death_acts_whatever_the_cause(scene):
    played = with_abilities(scene, {0: f"on_death: {SIGNAL}"}).has(0, hp=15).suffers(0, "burning")
    assert signals(waits(played, 0)) == 1


def test_a_starting_item_counts_as_put_on(scene):
    charm = {"id": "charm", "kind": "armor", "effects": f"on_equip: {SIGNAL}"}
    assert signals(scene(items=[charm], teams={0: {"items": ["charm"]}})) == 1


@pytest.mark.parametrize("items", [[], ["vest"], ["vest", "snack"]], ids=len)
def test_an_on_equip_ability_acts_for_each_starting_item(scene, items):
    assert signals(with_abilities(scene, {0: f"on_equip: {SIGNAL}"}, {0: {"items": items}})) == len(items)


@pytest.mark.parametrize("cat", [0, 6])
@pytest.mark.parametrize("effect", ["apply_status status=enchanting duration=2", "damage_bonus 5 duration=2"])
def test_what_a_starting_item_gives_lasts_as_long_for_either_seat(scene, cat, effect):
    """It was applied before turn 1, so it counts down at the end of its owner's first turn."""
    charm = {"id": "charm", "kind": "armor", "effects": f"on_equip: self {effect}"}
    played, blows = scene(items=[charm], teams={cat: {"items": ["charm"]}}), {0: [], 6: []}
    for attacker in (0, 6) * 3:
        blows[attacker].append(dealt(played, attacker, 7 - attacker))
    assert blows[cat] == [25, 25, 20]


@pytest.mark.parametrize(("effect", "hp"), [("self heal 10", [30, 40]), ("enemy_front drain 5", [30, 45])])
def test_the_effect_of_a_consumable_belongs_to_the_cat_that_its_player_picks(scene, effect, hp):
    played = drinks(with_potion(scene, f"on_use: {effect}").has(0, hp=30).has(4, hp=30), 4)
    assert (played.hp(0, 4), played.supply(0)) == (hp, [])


# Reactive effects


@pytest.mark.parametrize(
    ("trigger", "reacts"),
    [("turn_start", True), ("on_use", True), ("on_hit", False), ("on_crit", False), ("on_kill", False)],
)
def test_only_a_death_by_an_effect_that_is_not_reactive_sets_off_on_death(scene, trigger, reacts):
    played = with_abilities(scene, {0: f"{trigger}: enemy_back damage 5", 11: "on_death: enemy_back damage 1"})
    played.has(11, hp=5).has(6, hp=30).attack(0, "jab", 6, 6)
    assert played.hp(6, 11, 5) == [0, 0, 60 - reacts]


@pytest.mark.parametrize(("trigger", "hp"), [("on_attacked", 60), ("on_death", 1)])
def test_an_attacker_killed_in_answer_sets_off_neither_on_death_nor_on_kill(scene, trigger, hp):
    abilities = {0: f"on_death: {SIGNAL}", 6: f"{trigger}: attacker damage 60; on_kill: enemy_back damage 1"}
    assert with_abilities(scene, abilities).has(6, hp=hp).attack(0, "jab", 6, 1).hp(0, 11, 5) == [0, 60, 60]


def test_a_kill_by_on_hit_sets_off_no_on_kill(scene):
    played = with_abilities(scene, {0: f"on_hit: target damage 40; on_kill: {SIGNAL}"}).attack(0, "jab", 6, 1)
    assert played.hp(6, 11) == [0, 60]


def test_thorns_do_not_answer_thorns(scene):
    played = with_abilities(scene, dict.fromkeys((0, 6), "on_attacked: attacker damage 7"))
    assert [played.attack(0, "jab", 6, 1).hp(0, 6), played.attack(6, "jab", 0, 1).hp(0, 6)] == [[53, 40], [33, 33]]


def test_a_passive_reflection_is_reactive_so_its_victim_has_no_on_death(scene):
    played = with_abilities(scene, {0: f"on_death: {SIGNAL}", 6: "passive: self reflect"}).has(0, hp=20)
    assert played.attack(0, "jab", 6, 1).hp(0, 11) == [0, 60]


# Targets

REACHED = {
    "self": {1},
    "target": {8},
    "all_allies": {0, 1, 2, 3, 4, 5},
    "adjacent": {0, 2, 4},
    "enemy_front": {6, 7, 8},
    "enemy_back": {9, 10, 11},
    "all_enemies": {6, 7, 8, 9, 10, 11},
}


@shows(*REACHED)
@pytest.mark.parametrize(("target", "cats"), REACHED.items())
def test_a_target_is_the_cats_that_it_names(scene, target, cats):
    assert wounded(with_attack(scene, f"{target} damage 5", damage=0).attack(1, "trick", 8)) == cats


@pytest.mark.parametrize("target", sorted(REACHED.keys() - {"target"}))
def test_a_passive_effect_reaches_the_same_cats(scene, target):
    played = with_abilities(scene, {1: f"passive: {target} reduce_damage 5"})
    armoured = {cat for cat in range(12) if dealt(played, cat // 6 * 6 + 3 + cat % 3, cat) == 15}
    assert armoured == REACHED[target]


def test_adjacent_takes_in_diagonals_if_they_touch(scene):
    played = with_attack(scene, "adjacent damage 5", damage=0, set={"swap_diagonal": True})
    assert wounded(played.attack(0, "trick", 6)) == {1, 3, 4}


@pytest.mark.parametrize("target", ["all_allies", "adjacent"])
def test_the_dead_are_no_target(scene, target):
    played = kills(with_attack(scene, f"{target} heal 5"), 6, 1).has(4, hp=30).attack(0, "trick", 6, 1)
    assert played.hp(1, 4) == [0, 35]


@shows("attacker")
@pytest.mark.parametrize(("trigger", "hp"), [("on_attacked", 60), ("on_death", 1)])
def test_attacker_is_who_attacks_or_kills_it(scene, trigger, hp):
    played = with_abilities(scene, {0: f"{trigger}: attacker damage 5"}).has(0, hp=hp).attack(8, "jab", 0, 1)
    assert wounded(played) == {0, 8}


def test_attacker_is_also_who_kills_it_by_an_effect(scene):
    played = with_abilities(scene, {0: "on_death: attacker damage 5", 9: "turn_start: enemy_front damage 1"})
    assert waits(played.has(0, hp=1), 1).hp(0, 9) == [0, 55]


@shows("ally")
def test_ally_is_a_living_one_that_its_player_picks_and_may_be_itself(scene):
    played = kills(with_attack(scene, "ally damage 5", damage=0), 6, 2).answers(0, "pick_affected", 4)
    assert wounded(played.attack(0, "trick", 6)) == {2, 4}
    assert played.offered(0, "pick_affected") == [[0, 1, 3, 4, 5]]


@shows("dead_ally")
def test_dead_ally_is_a_dead_one_that_its_player_picks(scene):
    played = kills(kills(kills(with_potion(scene, "on_use: dead_ally revive"), 6, 0), 6, 2), 1, 6)
    assert drinks(played, 1, pick_affected=2).hp(0, 2, 6) == [0, 30, 0]
    assert played.offered(0, "pick_affected") == [[0, 2]]


# Options


@shows("chance")
@pytest.mark.parametrize(
    ("chance", "sides", "lucky"), [("coin", 2, [HEADS]), ("6", 6, [6]), ("5-6", 6, [5, 6]), ("1/3/5", 6, [1, 3, 5])]
)
def test_chance_is_one_roll_for_all_targets(scene, chance, sides, lucky):
    played, faces = with_attack(scene, f"enemy_front damage 5 chance={chance}", damage=0), range(1, sides + 1)
    found = [played.has(6, hp=60).has(8, hp=60).attack(0, "trick", 6, face).hp(6, 8) for face in faces]
    assert (found, played.dice) == ([[55, 55] if face in lucky else [60, 60] for face in faces], [sides] * sides)


@shows("uses")
def test_uses_are_counted_for_each_cat_and_each_effect(scene):
    played = with_attack(scene, "target damage 5 uses=2; target damage 1 uses=1")
    assert [dealt(played, cat, 6, attack="trick") for cat in (0, 0, 0, 1)] == [26, 25, 20, 26]


def test_an_effect_that_fails_its_chance_or_its_when_spends_no_use(scene):
    played = with_attack(scene, f"{SIGNAL} uses=1 chance=coin when=below_half_hp", damage=0).attack(0, "trick", 6)
    assert signals(played.has(0, hp=1).attack(0, "trick", 6, TAILS).attack(0, "trick", 6, HEADS)) == 1


def test_uses_last_the_game_even_if_the_item_is_put_on_again(scene):
    charm = {"id": "charm", "kind": "armor", "effects": f"on_equip: {SIGNAL} uses=1"}
    played = scene(items=[charm], teams={0: {"items": ["charm"]}})
    assert signals(played.move(0, Move.UNEQUIP).move(0, Move.EQUIP, pick_bearer=0)) == 1


def test_a_cat_can_use_every_limited_effect_that_its_team_may_bring(scene):
    effects = "; ".join(["on_use: self heal 1 uses=1"] * 6)
    items = [{"id": f"sip_{number}", "kind": "consumable", "effects": effects} for number in range(11)]
    played = scene(items=items, supplies=([item["id"] for item in items], []), set={"item_limit": 11})
    for _ in items:
        drinks(played.has(0, hp=1), 0)
    assert played.tallies[0].healing == 66


@shows("when", "front", "back")
@pytest.mark.parametrize(("when", "expected"), [("front", [1, 1]), ("back", [0, 1])])
def test_when_front_or_back_is_where_the_cat_of_the_effect_stands(scene, when, expected):
    played = with_abilities(scene, {0: f"turn_start: {SIGNAL} when={when}"})
    assert [signals(swaps(played, 0, 3)), signals(waits(played, 0))] == expected


def test_the_when_of_a_passive_effect_follows_its_cat(scene):
    played = with_abilities(scene, {3: "passive: adjacent damage_bonus 5 when=back"})
    assert [dealt(played, 0, 6), dealt(swaps(played, 0, 3), 1, 6)] == [25, 20]


@shows("below_half_hp")
@pytest.mark.parametrize("trigger", ["passive", "on_use"])
def test_below_half_hp_is_not_at_half(scene, trigger):
    played = with_abilities(scene, {0: f"{trigger}: self damage_bonus 5 when=below_half_hp"})
    assert [dealt(played.has(0, hp=hp), 0, 6) for hp in (30, 29, 31)] == [20, 25, 20]


@shows("target_has_status")
@pytest.mark.parametrize(
    "effect", ["passive: self damage_bonus 5", "on_use: self damage_bonus 5", "on_hit: target damage 5"]
)
def test_target_has_status_is_of_the_cat_being_attacked(scene, effect):
    played = with_abilities(scene, {0: f"{effect} when=target_has_status"}).suffers(7, "paralysis")
    assert [dealt(played, 0, 7), dealt(played.suffers(0, "confusion"), 0, 6, HEADS, 1)] == [25, 20]


def test_outside_an_attack_target_has_status_is_of_each_cat_affected(scene):
    played = with_abilities(scene, {0: "turn_start: all_enemies damage 5 when=target_has_status"})
    assert wounded(waits(played.suffers(7, "paralysis").suffers(9, "poison"), 0)) == {7, 9}


@shows("duration")
@pytest.mark.parametrize(("clock", "blows"), [("owner_turns", [15, 15, 20]), ("all_turns", [15, 20, 20])])
def test_a_duration_is_counted_as_a_status_is(scene, clock, blows):
    played = with_attack(scene, "target damage_bonus -5 duration=2", set={"status_clock": clock})
    played.attack(0, "trick", 6, 1)
    assert [(dealt(played, 6, 0), waits(played, 0))[0] for _ in blows] == blows


def test_a_duration_does_not_count_the_turn_in_which_it_began(scene):
    played = drinks(with_potion(scene, "on_use: self damage_bonus 5 duration=2"), 0)
    assert [dealt(played, 0, 6) for _ in range(3)] == [25, 25, 20]


# Modifiers


def test_without_a_duration_a_modifier_waits_for_the_next_attack_that_it_concerns(scene):
    played = waits(drinks(with_potion(scene, "on_use: self damage_bonus 5; self reduce_damage 3"), 0), 0)
    assert [dealt(played, *blow) for blow in [(6, 0), (6, 0), (1, 6), (0, 6), (0, 6)]] == [17, 20, 20, 25, 20]


@pytest.mark.parametrize(("trigger", "blows"), [("on_use", [25, 20, 20]), ("on_hit", [20, 25, 20])])
def test_a_modifier_comes_before_the_blow_on_use_and_after_it_on_hit(scene, trigger, blows):
    played = with_attack(scene, f"{trigger}: self damage_bonus 5")
    assert [dealt(played, 0, 6, attack=attack) for attack in ("trick", "jab", "jab")] == blows


def test_a_modifier_on_attacked_comes_before_the_blow(scene):
    played = with_abilities(scene, {6: "on_attacked: self scale_taken 0.5 uses=1"})
    assert [dealt(played, 0, 6), dealt(played, 0, 6)] == [10, 20]


def test_the_same_effect_again_only_restarts_its_time(scene):
    played = with_attack(scene, "target damage_bonus -5 duration=2").attack(0, "trick", 6, 1)
    waits(played, 1).attack(0, "trick", 6, 1)
    assert [dealt(played, 6, 0) for _ in range(3)] == [15, 15, 20]


def test_a_cat_bears_12_modifiers_and_the_oldest_gives_way(scene):
    amounts = {"first": [20, 1, 1, 1, 1, 1], "second": [1] * 6, "third": [1]}
    items = [
        {"id": name, "kind": "consumable", "effects": "; ".join(f"on_use: self damage_bonus {n}" for n in bonuses)}
        for name, bonuses in amounts.items()
    ]
    played = scene(items=items, supplies=(list(amounts), []))
    for name in amounts:
        drinks(played, 0, pick_item=name)
    assert dealt(played, 0, 6) == 20 + 12


@shows("behind_target", "beside_target", "none")
@pytest.mark.parametrize("hp", [60, 5])
@pytest.mark.parametrize(("target", "hit"), [("behind_target", [10]), ("beside_target", [6, 8])])
def test_the_cats_around_the_target_are_hit_even_if_it_dies(scene, hp, target, hit):
    played = with_attack(scene, f"{target} damage 7 or self none").has(7, hp=hp).attack(0, "trick", 7, 1)
    assert wounded(played) == {7, *hit}
