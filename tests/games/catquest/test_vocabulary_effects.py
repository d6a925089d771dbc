"""Each effect word does what its row in docs/reference/catquest/effect-words.md says."""

import pytest

from tests.games.catquest.made_up import dealt, drinks, kills, waits, with_abilities, with_attack, with_potion
from tests.games.vocabulary import shows

STATUSES = ["burning", "poison", "confusion", "paralysis", "freezing", "asleep", "enchanting"]
LADEN = {6: {"items": ["snack", "vest"]}}


def cast(played, target=6):
    return played.attack(0, "trick", target)


def spell(scene, effects, **options):
    return with_attack(scene, effects, damage=0, **options)


def passive(scene, own="", theirs=""):
    """Of cats 0 and 6."""
    return with_abilities(scene, {0: own, 6: theirs})


@shows("damage")
@pytest.mark.parametrize(("statuses", "lost"), [([], 15), (["freezing"], 8), (["freezing", "enchanting"], 4)])
def test_damage_is_halved_but_passes_armour_and_blocks(scene, statuses, lost):
    guards = "passive: self reduce_damage 5; self scale_taken 0; on_attacked: self block_next"
    played = passive(scene, "on_use: target damage 15", guards).suffers(6, *statuses)
    assert (dealt(played, 0, 6), played.tallies[0].damage[4]) == (lost, lost)


@shows("heal")
@pytest.mark.parametrize(("hp", "healed"), [(10, 35), (50, 60)])
def test_heal_stops_at_the_maximum(scene, hp, healed):
    played = cast(spell(scene, "self heal 25").has(0, hp=hp))
    assert (played.hp(0), played.tallies[0].healing) == ([healed], healed - hp)


@shows("drain")
@pytest.mark.parametrize(
    ("hp", "statuses", "after"), [(60, [], [25, 45]), (4, [], [14, 0]), (60, ["freezing"], [18, 52])]
)
def test_drain_heals_by_what_was_lost(scene, hp, statuses, after):
    assert cast(spell(scene, "target drain 15").has(0, hp=10).has(6, hp=hp).suffers(6, *statuses)).hp(0, 6) == after


@shows("energy")
@pytest.mark.parametrize(("amount", "energy"), [(3, 8), (9, 10), (-3, 2), (-9, 0)])
def test_energy_stays_between_0_and_that_of_the_card(scene, amount, energy):
    assert cast(spell(scene, f"target energy {amount}").has(6, energy=5)).cats[6].energy == energy


def test_a_cat_drained_of_energy_has_only_the_fallback(scene):
    assert waits(cast(spell(scene, "enemy_front energy -99")), 0).turn(1).tallies[1].fallback_attacks == 1


@shows("apply_status", "status", *STATUSES)
@pytest.mark.parametrize("status", STATUSES)
def test_apply_status_gives_the_status_named(scene, status):
    played = cast(spell(scene, f"target apply_status status={status}"))
    assert (played.statuses(6), list(played.tallies[0].applied)) == ([status], [name == status for name in STATUSES])


@pytest.mark.parametrize(("option", "turns"), [("", 3), ("duration=1", 1), ("duration=4", 4)])
def test_a_status_lasts_its_usual_time_or_the_duration(scene, option, turns):
    played = cast(spell(scene, f"target apply_status status=burning {option}", set={"burning.damage": 10}))
    assert [waits(played, 1).cats[6].hp for _ in range(5)] == [60 - 10 * min(n, turns) for n in range(1, 6)]


@shows("cure")
@pytest.mark.parametrize(
    ("option", "left"), [("", STATUSES[-1:]), ("status=burning", STATUSES[1:]), ("status=enchanting", STATUSES[:-1])]
)
def test_cure_ends_the_status_or_every_harmful_one(scene, option, left):
    assert cast(spell(scene, f"enemy_front cure {option}").suffers(7, *STATUSES)).statuses(7) == left


@shows("force_swap")
def test_force_swap_moves_even_stuck_cats_as_the_player_of_the_effect_picks(scene):
    played = spell(scene, "target force_swap").suffers(7, "paralysis").suffers(10, "freezing")
    cast(played.answers(0, "pick_affected", 10), 7)
    assert (played.line(1), played.offered(0, "pick_affected")) == ([6, 10, 8, 9, 7, 11], [[6, 8, 10]])


@shows("steal_item")
@pytest.mark.parametrize("captured", ["to_supply", "trophy"])
def test_steal_item_takes_one_at_a_time_to_the_supply_of_the_thief(scene, captured):
    played = cast(spell(scene, "target steal_item", teams=LADEN, set={"captured_items": captured}))
    assert sorted([played.items(6), played.supply(0)]) == [["snack"], ["vest"]]
    assert (cast(cast(played)).items(6), played.supply(0), played.tallies[0].items_captured) == (
        [],
        ["snack", "vest"],
        2,
    )


def test_nothing_is_stolen_from_a_friend(scene):
    played = spell(scene, "target steal_item", teams={2: {"items": ["vest"]}}).attack(3, "trick", 2)
    assert (played.items(2), played.supply(0), played.supply(1)) == (["vest"], [], [])


@shows("destroy_item")
def test_destroy_item_takes_one_out_of_the_game(scene):
    played = cast(spell(scene, "target destroy_item", teams=LADEN))
    assert (len(played.items(6)), played.supply(0), played.supply(1)) == (1, [], [])


@pytest.mark.parametrize("word", ["steal_item", "destroy_item"])
def test_either_item_may_be_the_one_lost(scene, word):
    left = {cast(spell(scene, f"target {word}", teams=LADEN, seed=seed)).items(6)[0] for seed in range(8)}
    assert left == {"snack", "vest"}


@pytest.mark.parametrize("word", ["steal_item", "destroy_item"])
def test_lost_armour_protects_no_more(scene, word):
    mail = {"id": "mail", "kind": "armor", "effects": "passive: self reduce_damage 5"}
    played = with_abilities(scene, {0: f"on_hit: target {word}"}, {6: {"items": ["mail"]}}, items=[mail])
    assert [dealt(played, 0, 6), dealt(played, 0, 6)] == [15, 20]


@shows("revive")
@pytest.mark.parametrize(("share", "hp"), [("", 30), ("0.25", 15), ("1", 60), ("0.01", 1)])
def test_revive_returns_a_cat_to_the_back_line_with_a_share_of_its_hp(scene, share, hp):
    played = drinks(kills(with_potion(scene, f"on_use: dead_ally revive {share}"), 6, 0), 1)
    assert (played.hp(0), played.line(0), played.tallies[0].revives) == ([hp], [3, 1, 2, 0, 4, 5], 1)


def test_a_cat_that_revives_itself_has_still_been_killed(scene):
    played = kills(with_abilities(scene, {0: "on_death: self revive"}), 6, 0)
    assert (played.hp(0), played.line(0), list(played.table.kills)) == ([30], [3, 1, 2, 0, 4, 5], [0, 1])


# The 20 of a jab, as a plain and as a critical hit, with these passive effects of the attacker and of its target.
BLOWS = [
    ("self damage_bonus 5", "", 25, 38),
    ("self damage_bonus -25", "", 0, 0),
    ("self damage_scale 1.25", "", 25, 38),
    ("self damage_scale 0", "", 0, 0),
    ("self damage_scale 0.5; self damage_bonus 10", "", 15, 23),
    ("self damage_scale 0.5; self damage_scale 0.5", "", 5, 8),
    ("", "self reduce_damage 5", 15, 25),
    ("", "self reduce_damage 25", 0, 5),
    ("", "self reduce_damage -5", 25, 35),
    ("", "self scale_taken 0.25", 5, 8),
    ("", "self scale_taken 0.5; self reduce_damage 4", 6, 11),
    ("self damage_scale 0.75", "self scale_taken 0.5", 8, 11),
    ("self pierce", "self reduce_damage 5; self scale_taken 0.5", 10, 15),
    ("self reduce_damage 5; self scale_taken 2", "self damage_bonus 5; self damage_scale 2", 20, 30),
]


@shows("damage_bonus", "damage_scale", "reduce_damage", "scale_taken", "pierce")
@pytest.mark.parametrize(("own", "theirs", "plain", "critical"), BLOWS)
def test_modifiers_change_a_blow(scene, own, theirs, plain, critical):
    played = passive(scene, own, theirs)
    assert [dealt(played, 0, 6, face) for face in (1, 6)] == [plain, critical]


@pytest.mark.parametrize(
    ("effect", "faces", "lost"),
    [
        ("self damage_scale 2", [1], 35),
        ("self pierce", [1], 20),
        ("self extra_hits", [1, 1], 30),
        ("self crit_faces", [5], 25),
        ("target reduce_damage 3", [1], 12),
        ("target scale_taken 0.5", [1], 5),
    ],
)
def test_each_modifier_can_be_given_for_one_attack(scene, effect, faces, lost):
    played = passive(scene, f"on_use: {effect} uses=1", "self reduce_damage 5")
    assert [dealt(played, 0, 6, *faces), dealt(played, 0, 6, 5)] == [lost, 15]


@shows("extra_hits")
def test_each_extra_hit_has_its_own_roll_and_meets_the_armour(scene):
    played = passive(scene, "self extra_hits 2", "self reduce_damage 5")
    assert (dealt(played, 0, 6, 1, 6, 1), played.cats[0].energy) == (15 + 25 + 15, 9)


def test_extra_hits_end_with_their_target(scene):
    assert passive(scene, "self extra_hits 2").has(6, hp=30).attack(0, "jab", 6, 1, 1).hp(6, 9) == [0, 60]


@shows("crit_faces")
@pytest.mark.parametrize(("amount", "critical"), [("-1", 0), ("", 2), ("2", 3), ("5", 6)])
def test_crit_faces_adds_critical_faces(scene, amount, critical):
    played = passive(scene, f"self crit_faces {amount}")
    assert [dealt(played, 0, 6, face) for face in range(1, 7)] == [20] * (6 - critical) + [30] * critical


@shows("reflect")
@pytest.mark.parametrize(
    ("effects", "hp"), [("self reflect", [40, 40]), ("self reflect 0.5; self reduce_damage 5", [52, 45])]
)
def test_reflect_gives_the_attacker_a_share_too(scene, effects, hp):
    assert passive(scene, "", effects).attack(0, "jab", 6, 1).hp(0, 6) == hp


def test_nothing_is_reflected_at_a_friend(scene):
    assert passive(scene, "self reflect").attack(3, "jab", 0, 1).hp(0, 3) == [40, 60]


def test_a_reflection_lands_at_the_same_moment_so_both_can_fall(scene):
    played = passive(scene, "", "self reflect").has(0, hp=20).has(6, hp=20).attack(0, "jab", 6, 1)
    assert (played.hp(0, 6), list(played.table.kills)) == ([0, 0], [1, 1])


@shows("cost_change")
@pytest.mark.parametrize(
    ("effect", "energy"), [("self cost_change 2", 7), ("self cost_change -5", 10), ("all_allies cost_change 2", 7)]
)
def test_cost_change_is_added_to_a_cost_which_never_falls_below_0(scene, effect, energy):
    assert passive(scene, effect).attack(0, "jab", 6, 1).cats[0].energy == energy


def test_a_changed_cost_decides_what_a_cat_can_afford(scene):
    assert dealt(passive(scene, "self cost_change -1").has(0, energy=0), 0, 6) == 20
    assert dealt(passive(scene, "", "enemy_front cost_change 10"), 0, 6, attack="fallback") == 10


def test_a_cost_change_without_a_duration_is_for_one_attack(scene):
    played = cast(spell(scene, "target cost_change 2"))
    assert [played.attack(6, "jab", 0, 1).cats[6].energy for _ in range(2)] == [7, 6]


@shows("immune")
@pytest.mark.parametrize(
    ("option", "given"), [("", STATUSES[-1:]), ("status=burning", STATUSES[1:]), ("status=enchanting", STATUSES[:-1])]
)
def test_immune_bars_the_status_or_any_harmful_one(scene, option, given):
    assert passive(scene, "", f"self immune {option}").suffers(6, *STATUSES).statuses(6) == given


def test_immunity_ends_with_its_duration(scene):
    played = drinks(with_potion(scene, "on_use: self immune duration=1"), 0)
    assert played.suffers(0, "paralysis").statuses(0) == []
    assert waits(played, 0).suffers(0, "paralysis").statuses(0) == ["paralysis"]


@shows("block_next")
@pytest.mark.parametrize(
    ("effects", "blows"),
    [
        ("self block_next", [0, 20, 20]),
        ("self block_next 2", [0, 0, 20]),
        ("self block_next 2; self block_next", [0, 0, 20]),
    ],
)
def test_block_next_stops_that_many_hits_and_does_not_pile_up(scene, effects, blows):
    played = cast(spell(scene, effects))
    assert [dealt(played, 6, 0) for _ in blows] == blows


def test_a_block_stops_one_of_several_hits(scene):
    played = passive(scene, "passive: self extra_hits; on_hit: target damage 1", "on_attacked: self block_next")
    assert dealt(played, 0, 6, 1, 1) == 21


@shows("take_discard")
def test_take_discard_takes_back_what_its_own_side_has_used_but_never_itself(scene):
    teams = {0: {"items": ["snack"]}, 6: {"items": ["sardine"]}}
    played = drinks(with_potion(scene, "on_use: self take_discard 3", teams=teams).eat(0).eat(6), 1)
    assert (played.supply(0), played.supply(1)) == (["snack"], [])


@shows("enemy")
def test_enemy_is_any_living_one_that_the_player_picks(scene):
    played = spell(scene, "on_use: enemy damage 15").loses(11).answers(0, "pick_affected", 10)
    assert (cast(played).hp(6, 7, 8, 9, 10), played.offered(0, "pick_affected")) == (
        [60, 60, 60, 60, 45],
        [[6, 7, 8, 9, 10]],
    )


# Cheating death, limits on attacks, and moving things


@shows("on_dying", "survive")
def test_a_cat_survives_once_and_scores_nothing_for_the_enemy(scene):
    played = kills(passive(scene, theirs="on_dying: self survive 10 uses=1"), 0, 6)
    assert (played.hp(6), list(played.table.kills)) == ([10], [0, 0])
    assert kills(played, 0, 6).hp(6) == [0]


def test_a_cat_survives_a_reactive_effect_too(scene):
    played = passive(scene, "on_dying: self survive 10", "on_attacked: attacker damage 99")
    assert played.attack(0, "jab", 6, 1).hp(0) == [10]


@shows("add_counters")
def test_each_hit_makes_the_next_stronger(scene):
    played = passive(scene, "on_hit: self add_counters; passive: self damage_bonus 5 per=self.counters")
    assert [dealt(played, 0, 6) for _ in range(3)] == [20, 25, 30]


@shows("discard_this")
def test_a_glass_shield_blocks_one_attack_and_breaks(scene):
    glass = {"id": "glass", "kind": "armor", "effects": "on_attacked: self block_next and self discard_this"}
    played = with_abilities(scene, {}, teams={6: {"items": ["snack", "glass"]}}, items=[glass])
    assert ([dealt(played, 0, 6) for _ in range(2)], played.items(6)) == ([0, 20], ["snack"])


@shows("cannot_attack")
def test_a_cat_that_cannot_attack_may_still_swap(scene):
    played = with_attack(scene, "on_use: self cannot_attack duration=1").attack(0, "trick", 6, 1)
    assert (waits(played, 1).usable(0), (0, 1) in played.pairs(0)) == ([], True)
    assert waits(played, 0).usable(0) == ["jab", "trick"]


@shows("taunt")
def test_a_taunt_draws_the_attacks_that_can_reach_it(scene):
    played = drinks(with_potion(scene, "on_use: self taunt duration=1"), 1)
    assert (played.targets(6), waits(waits(played, 1), 0).targets(6)) == ([1], [0, 1, 2])
    assert drinks(with_potion(scene, "on_use: self taunt duration=1"), 4).targets(6) == [0, 1, 2]


@shows("swap_places", "behind_self")
def test_a_cat_hits_and_falls_back(scene):
    assert with_attack(scene, "behind_self swap_places").attack(1, "trick", 6, 1).line(0) == [0, 4, 2, 3, 1, 5]


@shows("pass_statuses")
def test_harmful_statuses_move_to_the_target(scene):
    played = spell(scene, "on_use: target pass_statuses").suffers(0, "burning", "enchanting")
    assert (cast(played).statuses(0), played.statuses(6)) == (["enchanting"], ["burning"])


@shows("leaving")
@pytest.mark.parametrize("statuses", [(), ("freezing",)])
def test_damage_can_leave_some_hp_halved_or_not(scene, statuses):
    assert cast(spell(scene, "on_use: target damage 500 leaving=5").suffers(6, *statuses)).hp(6) == [5]


@shows("copy_attack")
def test_a_copied_attack_has_its_damage_and_effects_at_the_copiers_cost(scene):
    cats = [{"id": "mimic", "attacks": "copycat"}, {"id": "model", "attacks": "jab scorch copycat"}]
    scorch = "on_use: self damage_bonus 5; on_hit: target apply_status status=burning"
    attacks = [
        {"id": "copycat", "cost": 2, "effects": "on_use: target copy_attack"},
        {"id": "scorch", "cost": 9, "damage": 30, "effects": scorch},
    ]
    played = scene(
        cats=[cat | {"hp": 60, "energy": 10} for cat in cats], attacks=attacks, teams={0: "mimic", 6: "model"}
    )
    played.answers(0, "pick_copied", 1).attack(0, "copycat", 6, 1)
    assert (played.hp(6), played.statuses(6), played.energy(0)) == ([60 - 35], ["burning"], [8])
    assert played.offered(0, "pick_copied") == [[0, 1]]
