"""What amounts, conditions, choices and lasting effects mean. It is the same in every game."""

import pytest

from simulate.errors import InputError
from tests.effects.made_up import PICK, action, attack, drunkquest, food, instant, meddling, meets_a_wolf

# Amounts


@pytest.mark.parametrize(
    ("amount", "faces", "change"),
    [
        ("2d6", [3, 5], 8),
        ("10*d4", [2], 20),
        ("d6+1", [3], 4),
        ("-d6", [3], -3),
        ("-d6+1", [3], -2),
        ("2d6 at_most=7", [3, 5], 7),
        ("-2d6 at_most=7", [3, 5], -7),
        ("rival.ingredients", [], 3),
        ("-rival.ingredients", [], -3),
        ("2 per=rival.ingredients/2", [], 2),
        ("2 per=rival.ingredients+1", [], 8),
        ("2 per=rival.ingredients/2+1", [], 4),
        ("5 per=rival.ingredients at_most=12", [], 12),
        ("d6 per=rival.ingredients", [4], 12),
        ("2 per=self.ingredients", [], 0),
        ("2 per=monster.level", [], 0),
        ("-rival.ingredients+1", [], -2),
        ("5-rival.ingredients", [], 2),
        ("1 - rival.ingredients", [], -2),
        ("2*rival.ingredients+1", [], 7),
        ("rival.ingredients-5", [], -2),
        ("-2 per=rival.ingredients-5", [], 0),
        ("3-monster.level", [], 0),
        ("d6/2", [5], 2),
        ("4*3heads", [2, 1, 2], 8),
        ("most.ingredients", [], 3),
        ("least.breaths/10", [], 2),
        ("999 per=rival.ingredients", [], 30),
    ],
)
def test_an_amount_is_rolled_and_counted(scene, amount, faces, change):
    table = meddling(scene, f"rival breaths {amount}").breathes(1, 20).carries(1, 0, 1, 2)
    assert table.turn(*faces, 1).breaths == [49, 20 + change]


def test_a_count_of_nothing_does_nothing_though_the_word_needs_at_least_1(scene):
    assert instant(scene, "self draw 1 per=self.permanents").turn().hand_sizes == [4, 1, 1]


@pytest.mark.parametrize(
    ("effects", "faces", "drinks"),
    [
        ("all drink d6", [2], [6 + 2, 2, 2]),
        ("all drink target.d6", [1, 2, 3], [6 + 1, 2, 3]),
        ("all drink each.level", [], [6 + 1, 2, 3]),
        ("all drink self.level", [], [6 + 2, 2, 2]),
        ("all drink 1 if=d6>3", [4], [6 + 1, 1, 1]),
        ("all drink 1 if=target.d6>3", [4, 3, 6], [6 + 1, 0, 1]),
        ("all drink 1 if=each.level>=d6", [2], [6, 1, 1]),
        ("others drink 1 if=target.level>self.level", [], [6, 0, 1]),
        ("all drink 1 if=each.level==most.level", [], [6, 0, 1]),
        ("others drink 1 if=each.level==least.level", [], [6 + 1, 0, 0]),
        ("all drink 1 if=each.d6<=2 else all drink 2 if=each.d6<=4", [1, 4, 5], [6 + 1, 2, 0]),
        ("self drink d6 and left drink d6", [4], [6, 4, 4]),
        ("self drink d6; left drink d6", [4, 5], [6, 4, 5]),
        ("all drink 1 if=each.last else all drink 2 if=each.first else all drink 3", [], [6 + 1, 3, 2]),
    ],
)
def test_target_and_each_are_whoever_is_hit_and_other_dice_are_rolled_once(scene, effects, faces, drinks):
    assert instant(scene, effects).at_levels(1, 2, 3).turn(*faces).drinks == drinks


def test_the_most_and_the_least_are_among_the_group_that_is_hit(scene):
    assert instant(scene, "others drink 1 if=each.level==most.level").at_levels(1, 3, 2).turn().drinks == [6, 0, 1]


@pytest.mark.parametrize(("face", "drinks"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_a_table_of_results_is_read_off_one_roll(scene, face, drinks):
    effects = "self drink 1 if=d6<=2 else self drink 2 if=d6<=4 else self drink 3"
    assert instant(scene, effects).turn(face).drinks[1] == drinks


@pytest.mark.parametrize(("amount", "drinks"), [("1+0.5*holder.level", 12), ("holder.level", 12)])
def test_a_multiplier_may_be_a_sum_or_a_quantity(scene, amount, drinks):
    assert action(scene, f"monster scale_drinks {amount}").at_levels(2, 1, 1).turn().drinks[0] == drinks


@pytest.mark.parametrize(
    ("effects", "cause"),
    [
        ("monster scale_drinks 2 per=holder.permanents", "a count of none would leave nothing"),
        ("self draw -self.cards", "could never be above 0"),
        ("self draw 3-self.cards per=players", "is counted already"),
        ("self draw 1 if=d6>d6", "compares a thing with itself"),
        ("self draw 1 if=self.hero==most.hero", "there is no most of it"),
    ],
)
def test_a_count_that_could_only_mislead_is_refused(scene, effects, cause):
    with pytest.raises(InputError, match=cause):
        action(scene, effects)


def test_in_catquest_target_is_the_attacked_cat_whoever_is_hit(scene):
    assert attack(scene, "enemy_back damage target.lost_hp").attack(0, "trick", 6, 1).hp(6, 9, 10) == [40, 40, 40]


def test_tied_leaders_are_one_player_throughout_joined_effects(scene):
    table = instant(scene, "leader drink 1 and self drink leader.cards").at_levels(2, 1, 2).holds(2, "splash", "splash")
    assert table.answers(1, "pick_player", 2).turn().drinks == [6, 2, 1]


@pytest.mark.parametrize("effects", ["target damage 5 and self heal 10", "self heal 10 and target damage 5"])
def test_an_effect_with_no_target_leaves_those_joined_to_it(scene, effects):
    assert attack(scene, effects).has(0, hp=10).has(6, hp=5).attack(0, "trick", 6, 1).hp(0, 6) == [20, 0]


# Conditions


@pytest.mark.parametrize(
    ("condition", "levels"),
    [
        ("if=each.level<2", [1]),
        ("if=each.level<=2", [1, 2]),
        ("if=each.level==2", [2]),
        ("if=each.level!=2", [1, 3]),
        ("if=each.level>=2", [2, 3]),
        ("if=each.level>2", [3]),
        ("unless=each.level>2", [1, 2]),
        ("if=each.first", [3]),
        ("unless=each.first", [1, 2]),
        ("if=each.level/2", [2, 3]),
        ("if=each.level>1 unless=each.first if=players==3", [2]),
        ("if each.level >= 2", [2, 3]),
    ],
)
def test_it_acts_where_all_its_conditions_hold(scene, condition, levels):
    table = instant(scene, f"all drink 1 {condition}").at_levels(1, 2, 3).turn()
    assert table.drinks == [6 + (1 in levels), 2 in levels, 3 in levels]


@pytest.mark.parametrize(("face", "drinks"), [(6, [6, 1, 2]), (1, [6 + 4, 0, 0])])
def test_a_condition_is_for_all_that_and_joins(scene, face, drinks):
    assert instant(scene, "self drink 1 and left drink 2 if=d6>3 else right drink 4").turn(face).drinks == drinks


def test_else_does_not_act_because_its_first_branch_has_made_the_condition_fail(scene):
    assert instant(scene, "self drink 1 if=self.drinks==0 else self drink 4").turn().drinks == [6, 1, 0]


def test_a_comparison_with_a_monster_that_is_not_there_fails(scene):
    table = meddling(scene, "rival breaths -5 if=monster.level<9 else rival breaths -1")
    assert table.turn(1).breaths == [49, 49]


def test_nobody_is_asked_to_pay_for_what_plainly_fails(scene):
    table = drunkquest(scene, "permanent", "on_reveal: self draw 1 cost_drinks=2 if=self.level>3").has_laid(0, "trick")
    assert table.turn().seats_asked("pay_for_benefit") == []
    assert table.at_levels(4, 1, 1).turn(seat=0).seats_asked("pay_for_benefit") == [0]


def test_a_passive_follows_its_condition_as_the_game_goes_on(scene):
    cat = {"id": "fury", "hp": 60, "energy": 10, "attacks": "jab"}
    cat["abilities"] = "passive: self damage_bonus 1 per=self.lost_hp/2 if=target.hp>50"
    table = scene("catquest", cats=[cat], teams={0: "fury"}).attack(0, "jab", 6, 1).attack(7, "jab", 0, 1)
    assert table.attack(0, "jab", 6, 1).attack(0, "jab", 7, 1).hp(6, 7) == [60 - 20 - 20, 60 - 20 - 10]


# Choices


def test_each_of_several_targets_chooses_for_itself(scene):
    table = instant(scene, "others drink 2 or others drink 5 chooser=target").answers(0, PICK, 1).answers(2, PICK, 0)
    assert (table.turn().drinks, table.seats_asked(PICK)) == ([6 + 5, 0, 2], [0, 2])


def test_a_forced_choice_cannot_pick_what_the_target_lacks(scene):
    table = instant(scene, "others discard 1 or others drink 3 chooser=target").holds(0, "splash").answers(0, PICK, 0)
    assert (table.turn().drinks, table.discards, table.seats_asked(PICK)) == ([6, 0, 3], ["splash", "trick"], [0])


@pytest.mark.parametrize(
    "effects",
    [
        "self discard 2 and self level 1 or self drink 9",
        "self level -1 or self drink 9",
        "chosen discard 3 or chosen drink 9 chooser=target",
        "chosen drink 9 or left draw 1 and chosen discard 2 chooser=target",
    ],
)
def test_nobody_can_pick_to_give_up_more_than_they_have(scene, effects):
    table = instant(scene, effects, at=1 if "chosen" in effects else None).holds(1, "splash").turn()
    assert (table.drinks[1], table.offered(1, PICK)) == (9, [])


def test_an_option_whose_condition_fails_for_its_rival_is_not_on_offer(scene):
    table = meddling(scene, "rival breaths -9 if=rival.ingredients>=1 or self breaths 2").breathes(0, 20).turn(1)
    assert (table.breaths, table.offered(0, PICK)) == ([21, 50], [])


def test_a_forced_choice_in_antidote_and_catquest_cannot_either(scene):
    assert meddling(scene, "rival lose_ingredient or rival breaths -5 chooser=target").turn(1).breaths == [49, 45]
    table = attack(scene, "target destroy_item or target damage 5 chooser=target")
    assert table.attack(0, "trick", 6, 1).hp(6) == [60 - 20 - 5]


def test_an_option_whose_condition_fails_is_not_on_offer(scene):
    table = instant(scene, "self drink 1 or self drink 2 if=self.level>1 or self drink 3").answers(1, PICK, 2).turn()
    assert (table.offered(1, PICK), table.drinks) == ([[0, 2]], [6, 3, 0])


def test_a_rival_who_cancels_the_card_is_asked_nothing(scene):
    ward = {"id": "ward", "uses": 0, "effects": "on_meddled: self cancel"}
    table = meddling(scene, "rival breaths -5 or rival breaths -6 chooser=target", loot=[ward]).holds(1, "ward")
    assert (table.turn(1).breaths, table.offered(1, PICK)) == ([49, 50], [])


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("options", "chooser", "drinks"),
    [
        (["left drink 1", "left drink 4"], "self", [6, 0, 4]),
        (["left drink 1", "left drink 4"], "target", [6, 0, 1]),
        (["self drink 1", "self drink 4"], "self", [6, 1, 0]),
        (["monster add_drinks 3", "monster add_drinks -3"], "self", [9, 0, 0]),
    ],
)
def test_unless_told_otherwise_a_seat_picks_what_is_best_for_it(scene, order, options, chooser, drinks):
    assert instant(scene, f"{' or '.join(options[::order])} chooser={chooser}").turn().drinks == drinks


@pytest.mark.parametrize(("chooser", "left"), [("self", 50 - 9), ("target", 50 - 2)])
def test_so_it_does_in_antidote(scene, chooser, left):
    table = meddling(scene, f"rival breaths -5 or rival breaths -9 or rival breaths -2 chooser={chooser}")
    assert table.turn(1).breaths == [49, left]


@pytest.mark.parametrize(("hp", "after", "statuses"), [(10, 50, ["confusion"]), (59, 59, [])])
def test_a_cat_is_healed_only_if_it_needs_that_more_than_a_cure(scene, hp, after, statuses):
    table = food(scene, "on_eat: self heal 40 or self cure").has(0, hp=hp).suffers(0, "confusion").eat(0)
    assert (table.hp(0), table.statuses(0)) == ([after], statuses)


# Effects that last


def test_a_lasting_amount_is_fixed_when_the_card_is_played(scene):
    table = meddling(scene, "rival breaths -d6 per=rival.ingredients duration=2").carries(1, 0).turn(4, 1)
    assert [table.carries(1, 1).turn(1, seat=1).breaths[1] for _ in range(3)] == [45, 40, 39]


def test_two_that_repeat_both_act(scene):
    table = instant(scene, "left drink 1 duration=1").plays(1, "trick").turn()
    assert [table.turn(seat=2).drinks[2] for _ in range(2)] == [6 + 2, 12 + 2]


def test_one_that_repeats_until_something_happens_stops_then(scene):
    table = meddling(scene, "self breaths -3 until=on_defeat").turn(1).breathes(0, 50)
    assert table.turn(1, seat=0).breaths[0] == 50 - 3 - 1
    assert meets_a_wolf(table).turn(1, 9, seat=0).breaths[0] == 46 - 3 - 2
    assert table.turn(1, seat=0).breaths[0] == 41 - 1


def test_with_both_it_ends_at_whichever_comes_first(scene):
    table = instant(scene, "others drink 1 duration=2 until=on_run").turn().runs(2).turn(6, seat=2)
    assert [table.turn(seat=2).drinks[2] for _ in range(2)] == [1 + 6, 1 + 12]
    assert [table.turn(seat=0).drinks[0] for _ in range(3)] == [12 + 1, 18 + 2, 24 + 2]


def test_a_modifier_stays_in_force_to_the_end_of_the_target_s_last_turn_and_does_not_pile_up(scene):
    table = instant(scene, "left reduce_drinks 2 duration=2").turn()
    assert [table.turn(seat=2).drinks[2] for _ in range(3)] == [4, 8, 14]


def test_a_bonus_that_lasts_until_a_run_counts_for_that_run_alone(scene):
    table = instant(scene, "chosen roll_bonus 3 until=on_run", at=0).at_levels(3, 1, 1)
    assert table.runs(0).turn(1).levels[0] == 3
    assert table.runs(0).turn(1, seat=0).levels[0] == 2


def test_a_modifier_in_antidote_stays_until_its_ending(scene):
    table = meddling(scene, "self steps 2 until=on_defeat").turn(1)
    assert [table.turn(1, seat=0).pawns[0].steps_left for _ in range(3)] == [3, 3, 3]
    assert meets_a_wolf(table).turn(1, 9, seat=0).turn(1, seat=0).pawns[0].steps_left == 1


def test_a_modifier_in_catquest_stays_until_its_ending(scene):
    table = food(scene, "on_eat: self damage_bonus 5 until=on_kill").eat(0)
    assert table.attack(0, "jab", 6, 1).attack(0, "jab", 6, 1).hp(6) == [60 - 25 - 25]
    assert table.attack(0, "jab", 6, 1).attack(0, "jab", 7, 1).hp(7) == [60 - 20]


def test_in_catquest_one_repeats_on_its_cat_s_turns(scene):
    table = attack(scene, "target damage 5 duration=2").attack(0, "trick", 6, 1)
    assert [table.idles(seat).hp(6)[0] for seat in (1, 0, 1, 0, 1)] == [35, 35, 30, 30, 30]


def test_what_lasts_on_a_cat_ends_with_its_life(scene):
    table = attack(scene, "target damage 5 duration=9", supplies=([], ["ninth_life"])).attack(0, "trick", 6, 1)
    assert table.loses(6).revive(6, "ninth_life").idles(0).swap(7, 8).hp(6) == [30]


def test_a_drink_that_a_card_causes_does_not_set_the_card_off_again(scene):
    table = drunkquest(scene, "permanent", "on_drink: self drink 1 if=self.level<9").has_laid(0, "trick")
    assert table.turn().drinks == [6 + 1, 0, 0]


def test_loot_with_a_failing_condition_keeps_its_use(scene):
    card = {"id": "flask", "uses": 1, "effects": "turn_start: self breaths 5 if=self.breaths<10"}
    table = scene("antidote", loot=[card]).holds(0, "flask").answers(0, "use_card", True).turn(1)
    assert (table.hand(0), table.offered(0, "use_card")) == (["flask"], [])
    assert (table.breathes(0, 9).turn(1, seat=0).breaths[0], table.hand(0)) == (9 + 5 - 1, [])


def test_a_cat_that_is_killed_before_the_blow_dies_once(scene):
    table = attack(scene, "on_use: self pierce and target damage 99").attack(0, "trick", 6)
    assert (table.hp(6, 9), list(table.table.kills)) == ([0, 60], [1, 0])
