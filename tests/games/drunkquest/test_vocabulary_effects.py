"""Each effect word, as docs/reference/drunkquest/effect-words.md defines it."""

import pytest

from simulate import InputError
from simulate.games.drunkquest import USE_HERO
from tests.games.drunkquest.one_card import action, aims, answered, helps, instant, laid, monster, moves, runs, treasure
from tests.games.vocabulary import shows

# On cards


@shows("cancel")
def test_a_cancelled_card_does_nothing(scene):
    played = answered(scene, "all drink 1; monster add_drinks 4", "answered_card cancel").turn()
    assert (played.drinks, played.discards) == ([6, 0, 0], ["trick", "retort"])


@shows("copy")
def test_a_copy_has_targets_of_its_own(scene):
    played = answered(scene, "chosen drink 1; self draw 2", "answered_card copy")
    played.answers(1, "pick_player", 2).answers(2, "pick_player", 0).turn()
    assert (played.drinks, played.hand_sizes) == ([7, 0, 1], [4, 3, 3])


def test_a_copy_comes_after_the_original(scene):
    played = answered(scene, "self draw 1", "answered_card copy").draws("splash", "spill").turn()
    assert (played.hand(1), played.hand(2)) == (["blank", "splash"], ["blank", "spill"])


@shows("reflect")
@pytest.mark.parametrize(
    ("effects", "drinks"),
    [
        ("chosen drink 2", [6, 2, 0]),
        ("left drink 2", [6, 2, 0]),
        ("others drink 2", [8, 2, 0]),
        ("right drink 2", [8, 0, 0]),
        ("monster add_drinks 2", [4, 0, 0]),
    ],
)
def test_reflect_turns_a_card_on_its_player(scene, effects, drinks):
    assert answered(scene, effects, "answered_card reflect").answers(1, "pick_player", 0).turn().drinks == drinks


def test_reflect_takes_off_the_treasures_and_levels_that_a_card_adds(scene):
    played = answered(scene, "monster add_treasures 1; monster add_levels 1", "answered_card reflect").turn()
    assert (played.hand_sizes[0], played.levels[0]) == (2 + 1, 1)


@shows("undo_move")
def test_undo_move_leaves_the_cards_other_effects(scene):
    assert answered(scene, "self move; monster add_drinks 2", "answered_card undo_move").turn().drinks == [8, 0, 0]


@shows("none")
def test_none_changes_nothing(scene):
    played = instant(scene, "self none").turn()
    assert (played.drinks, played.levels, played.hand_sizes) == ([6, 0, 0], [2, 1, 1], [4, 1, 1])
    assert played.discards == ["trick"]


# On monsters


@shows("add_drinks", "scale_drinks", "set_drinks")
@pytest.mark.parametrize(
    ("effects", "drinks"),
    [
        ("add_drinks 3", 9),
        ("add_drinks -2", 4),
        ("add_drinks -99", 0),
        ("add_drinks 1; scale_drinks 2; add_drinks 1", 15),
        ("add_drinks 1; scale_drinks 0.5", 4),
        ("scale_drinks 0.7", 5),
        ("scale_drinks 0", 0),
        ("add_drinks 4; set_drinks 2; add_drinks 1", 3),
        ("set_drinks 999; scale_drinks 10", 999),
    ],
)
def test_a_monsters_drinks_change_in_order(scene, effects, drinks):
    assert action(scene, effects).turn().drinks == [drinks, 0, 0]


@shows("add_treasures")
@pytest.mark.parametrize(("amount", "award"), [(2, 4), (-1, 1), (-20, 0)])
def test_add_treasures_changes_the_award(scene, amount, award):
    assert action(scene, f"add_treasures {amount}").turn().hand_sizes == [2 + award, 0, 1]


@shows("add_levels")
@pytest.mark.parametrize(("amount", "award"), [(2, 3), (-1, 0), (-9, 0)])
def test_add_levels_changes_the_award(scene, amount, award):
    assert action(scene, f"add_levels {amount}").at_levels(2, 2, 2).turn().levels == [2 + award, 2, 2]


def test_add_levels_gives_a_boss_an_award(scene):
    assert action(scene, "add_levels 1").reveals("boss").turn().levels == [3, 2, 2]


def test_the_award_can_still_change_on_fight(scene):
    played = laid(scene, "on_fight: monster add_levels 1; monster add_treasures 1").turn()
    assert (played.levels[0], played.hand_sizes[0]) == (3, 5)


@shows("move")
def test_move_with_monster_goes_where_its_player_chooses(scene):
    assert action(scene, "monster move").answers(1, "move_monster", 2).turn().drinks == [0, 0, 6]


@pytest.mark.parametrize(
    ("target", "holder"), [("self", 2), ("left", 3), ("right", 1), ("leader", 4), ("last_place", 5)]
)
def test_move_goes_to_its_target(scene, target, holder):
    played = action(scene, f"{target} move", 2, players=6).at_levels(2, 2, 2, 2, 3, 1).turn()
    assert played.drinks == [6 * (seat == holder) for seat in range(6)]


def test_a_monster_can_move_itself_to_the_actor(scene):
    assert monster(scene, "on_action: actor move").slots(2, "blank").turn().drinks == [0, 0, 6]


def test_a_boss_never_moves(scene):
    played = instant(scene, "self move; holder drink 1").reveals("boss").turn()
    assert (played.drinks, played.game.summary.moves) == ([1 + 10 + 6, 10, 10], 0)


@shows("lock")
def test_lock_stops_the_move_that_it_answers(scene):
    assert answered(scene, "self move", "monster lock").turn().drinks == [6, 0, 0]


@pytest.mark.parametrize(("rule", "drinks"), [("last_wins", [0, 0, 6]), ("lock_holds", [6, 0, 0])])
def test_a_later_move_fails_only_if_the_lock_holds(scene, rule, drinks):
    played = instant(scene, "monster lock", set={"lock_rule": rule})
    assert moves(played, 2, 2, "after_slot").turn().drinks == drinks


@shows("add_monster")
@pytest.mark.parametrize(("effects", "monsters"), [("", 2), ("2", 3), ("3; add_monster 3; add_monster 3", 8)])
def test_added_monsters_bring_their_numbers_up_to_8_in_all(scene, effects, monsters):
    played = action(scene, f"add_monster {effects}", set={"win_level": 20, "hand_limit": 20}).turn()
    assert (played.drinks[0], played.hand_sizes[0], played.levels[0]) == (6 * monsters, 2 + 2 * monsters, 1 + monsters)


def test_an_added_monster_brings_its_ability(scene):
    played = action(scene, "add_monster").reveals("plain", "brandy_orc").slots(2, "blank")
    assert played.turn().drinks == [12, 0, 1]


@pytest.mark.parametrize(("word", "drinks", "level"), [("add_monster", 16, 3), ("replace_monster", 10, 2)])
def test_a_drawn_boss_adds_one_level_and_is_the_holders_alone(scene, word, drinks, level):
    played = action(scene, word).reveals("plain", "boss").turn()
    assert (played.drinks, played.levels) == ([drinks, 0, 0], [level, 1, 1])


@shows("replace_monster")
def test_a_replaced_monster_takes_its_changes_and_its_ability_with_it(scene):
    played = action(scene, "add_drinks 4; add_levels 1; add_treasures 3; replace_monster")
    played.reveals("brandy_orc", "cider_slime").slots(2, "blank").turn()
    assert (played.drinks, played.levels[0], played.hand_sizes[0]) == ([3, 1, 0], 2, 2 + 1)


def test_a_boss_cannot_be_replaced(scene):
    assert instant(scene, "replace_monster; self drink 1").reveals("boss").turn().drinks == [16, 11, 10]


@shows("discard_monster")
def test_a_discarded_monster_ends_the_circle_with_no_fight_and_no_award(scene):
    played = action(scene, "discard_monster").turn()
    assert (played.drinks, played.levels, played.hand_sizes) == ([0, 0, 0], [1, 1, 1], [1, 0, 0])


@shows("mute_ability")
def test_a_muted_ability_does_nothing_more_in_this_fight(scene):
    played = action(scene, "mute_ability").reveals("brandy_orc", "brandy_orc").slots(2, "blank", "blank")
    assert played.turn().drinks == [6, 1, 0]
    assert played.turn().drinks == [6, 7, 1]


def test_muting_ends_a_passive(scene):
    assert runs(action(scene, "mute_ability").reveals("sticky_ooze").at_levels(3, 3, 3)).turn(4).levels[0] == 3


# On players


@shows("drink")
def test_drink_makes_its_target_drink(scene):
    assert instant(scene, "left drink 99").turn().drinks == [6, 0, 99]


@shows("reduce_drinks")
@pytest.mark.parametrize(
    ("effects", "drinks"),
    [
        ("on_drink: self reduce_drinks 2", 1 + 4),
        ("on_drink: self reduce_drinks 4", 0 + 2),
        ("on_fight: self reduce_drinks 2", 3 + 4),
        ("passive: self reduce_drinks 2", 3 + 4),
        ("turn_start: self reduce_drinks 2", 3 + 4),
        ("on_pass: self reduce_drinks 2", 3 + 2),
    ],
)
def test_reduce_drinks_comes_off_the_drink_at_hand_or_else_off_the_fight(scene, effects, drinks):
    assert aims(laid(scene, effects), 1, "gold", 0).turn().drinks == [drinks, 0, 0]


def test_reduce_drinks_is_for_this_fight_only(scene):
    assert instant(scene, "all reduce_drinks 2").turn().turn().drinks == [4, 6, 0]


@shows("draw")
@pytest.mark.parametrize(("amount", "cards"), [("", 1), (3, 3)])
def test_draw_gives_treasures(scene, amount, cards):
    assert instant(scene, f"left draw {amount}").turn().hand_sizes == [4, 1, 1 + cards]


@shows("discard")
@pytest.mark.parametrize(("amount", "kept"), [("", ["splash", "top_up"]), (2, ["top_up"]), (9, [])])
def test_discard_takes_cards_of_the_targets_choice(scene, amount, kept):
    played = instant(scene, f"left discard {amount}").holds(2, "splash", "spill", "top_up")
    assert played.answers(2, "discard", "spill", "splash").turn().hand(2) == ["blank", *kept]


@shows("steal_card")
@pytest.mark.parametrize(("amount", "stolen"), [("", 1), (2, 2), (9, 3)])
def test_steal_card_moves_cards_to_its_player(scene, amount, stolen):
    played = instant(scene, f"left steal_card {amount}").holds(2, *["spill"] * 3).turn()
    assert [played.hand(seat).count("spill") for seat in range(3)] == [0, stolen, 3 - stolen]


def test_steal_card_takes_at_random(scene):
    thefts = [instant(scene, "left steal_card", seed=seed).holds(2, "spill", "splash").turn() for seed in range(12)]
    assert {played.hand(1)[1] for played in thefts} == {"spill", "splash"}


@shows("swap_hands")
def test_swap_hands_exchanges_whole_hands(scene):
    played = instant(scene, "left swap_hands").holds(1, "splash").holds(2, "spill", "spill", "top_up").turn()
    assert (played.hand(1), played.hand(2)) == (["blank", "spill", "spill", "top_up"], ["blank", "splash"])


@shows("destroy_permanent")
def test_destroy_permanent_discards_the_one_picked_and_never_a_realm(scene):
    played = instant(scene, "left destroy_permanent").has_laid(2, "corkscrew", "thirst_quencher", "hop_fields")
    played.answers(1, "pick_permanent", "corkscrew").turn()
    assert (played.laid(2), played.discards) == (["thirst_quencher", "hop_fields"], ["corkscrew", "trick"])
    assert [played.ids[card] for card in played.offered(1, "pick_permanent")[0]] == ["corkscrew", "thirst_quencher"]


@shows("steal_permanent")
def test_a_stolen_permanent_is_laid_at_once_in_place_of_the_old_one(scene):
    played = instant(scene, "left steal_permanent", 0).has_laid(0, "bottle_opener")
    played.has_laid(1, "corkscrew", "thirst_quencher").answers(0, "pick_permanent", "corkscrew").turn()
    assert (played.laid(0), played.laid(1), played.drinks[0]) == (["corkscrew"], ["thirst_quencher"], 5)
    assert played.discards == ["bottle_opener", "trick"]


@shows("level")
@pytest.mark.parametrize(
    ("amount", "chosen", "level"),
    [(2, {}, 5), (-1, {}, 2), (-9, {}, 1), (-9, {"min_level": 0}, 0), (3, {}, 6), (3, {"win_by": "own_kill"}, 5)],
)
def test_level_is_gained_or_lost_within_the_rules(scene, amount, chosen, level):
    played = instant(scene, f"self level {amount}", set=chosen).at_levels(1, 3, 1).turn()
    assert (played.levels[1], played.game.is_over) == (level, level == 6)


def rolling_twice(played, *faces):
    """Seat 0 uses a Hero whose plus gives seat 1 a drink, and then runs. Gives whether each roll was high."""
    runs(played.hero(0, "host").slots(0, "hero").at_levels(3, 3, 3)).turn(*faces)
    return played.drinks[1] == 1, played.levels[0] == 3


HOST = [{"id": "host", "minus": "self none", "plus": "left drink 1"}]


@shows("roll_bonus", "what", "run", "hero")
@pytest.mark.parametrize(
    ("effect", "face", "high"),
    [
        ("1 what=hero", 3, (True, False)),
        ("1 what=run", 3, (False, True)),
        ("1", 3, (True, True)),
        ("1", 2, (False, False)),
        ("-2", 5, (False, False)),
    ],
)
@pytest.mark.parametrize("trigger", ["passive", "on_reveal"])
def test_roll_bonus_is_added_to_the_die_named_or_to_both(scene, trigger, effect, face, high):
    assert rolling_twice(laid(scene, f"{trigger}: self roll_bonus {effect}", heroes=HOST), face, face) == high


@shows("reroll")
@pytest.mark.parametrize(
    ("what", "faces", "high"),
    [
        ("what=hero", (1, 6, 1), (True, False)),
        ("what=run", (1, 1, 6), (False, True)),
        ("", (1, 6, 1, 6), (True, True)),
        ("", (6, 1, 6, 1), (False, False)),
    ],
)
@pytest.mark.parametrize("trigger", ["passive", "on_reveal"])
def test_reroll_rolls_the_die_named_again_once(scene, trigger, what, faces, high):
    played = laid(scene, f"{trigger}: self reroll {what}", heroes=HOST)
    played.quiet["reroll_die"] = True
    assert rolling_twice(played, *faces) == high


def test_a_reroll_may_be_declined(scene):
    played = laid(scene, "passive: self reroll", heroes=HOST).answers(0, "reroll_die", False, False)
    assert rolling_twice(played, 1, 1) == (False, False)


@shows("hand_limit")
@pytest.mark.parametrize(("amount", "kept"), [(2, 9), (-3, 4), (-20, 0)])
def test_hand_limit_is_added_to_the_limit(scene, amount, kept):
    assert laid(scene, f"passive: self hand_limit {amount}", 2).holds(2, *["blank"] * 9).turn().hand_sizes[2] == kept


def test_a_hand_comes_down_again_when_a_raised_limit_ends(scene):
    played = instant(scene, "self hand_limit 2").holds(1, *["blank"] * 7)
    played.answers(0, "fight", lambda view: view.table.players[1].hand_size == 8).turn()
    assert (played.drinks[0], played.hand_sizes[1]) == (6, 7)


@shows("skip_slot")
@pytest.mark.parametrize(("amount", "passes"), [("", [0, 1, 3]), (2, [0, 0, 2])])
def test_skip_slot_takes_the_next_slots_in_this_circle_or_later(scene, amount, passes):
    played = instant(scene, f"left skip_slot {amount}")
    assert [played.turn().tallies[2].passes for _ in passes] == passes


@shows("extra_slot")
@pytest.mark.parametrize(
    ("effects", "order"),
    [
        ("self extra_slot", [0, 1, 1, 2, 0]),
        ("left extra_slot 2", [0, 1, 2, 2, 2, 0]),
        ("right extra_slot", [0, 1, 2, 0, 0]),
    ],
)
def test_an_extra_slot_follows_the_targets_present_or_next_one(scene, effects, order):
    played = action(scene, effects).holds(0, "blank").holds(1, "blank").holds(2, "blank").turn()
    assert [seat for seat, decision, _ in played.asked if decision == "use_slot"] == order


@shows("immune")
def test_immune_stops_a_rivals_player_effects_on_the_target_alone(scene):
    played = laid(scene, "passive: self immune", treasures=[treasure("round", "instant", "all drink 1; add_drinks 2")])
    assert played.plays(1, "round").turn().drinks == [8, 1, 1]


def test_immune_stops_a_rivals_hero(scene):
    played = laid(scene, "passive: self immune", 1, heroes=HOST).hero(0, "host").slots(0, "hero")
    assert played.turn(6).drinks == [6, 0, 0]


def test_immune_stops_no_monster_no_realm_and_no_card_of_its_own(scene):
    played = laid(scene, "passive: self immune", realms=[{"id": "bog", "effects": "on_pass: right drink 10"}])
    assert aims(played.reveals("tipsy_imp").has_laid(1, "bog"), 0, "gold", 0).turn().drinks[0] == 1 + 3 + 10 + 2


def test_immune_does_not_stop_a_rivals_permanent(scene):
    hat = treasure("hat", "permanent", "passive: self immune")
    played = laid(scene, "activate: left drink 2", 1, treasures=[hat]).has_laid(2, "hat")
    assert played.answers(1, "activate", "trick").turn().drinks == [6, 0, 2]


def test_immune_from_a_card_ends_with_the_fight(scene):
    played = aims(instant(scene, "self immune"), 2, "gold", 1).plays(2, "copper", "after_rewards")
    assert played.answers(2, "pick_player", 1).turn().drinks == [6, 1, 0]


def test_immune_on_targeted_stops_only_that_card(scene):
    played = laid(scene, "on_targeted: self immune limit=per_circle", 2)
    assert aims(aims(played, 1, "gold", 2), 1, "copper", 2).turn().drinks == [6, 0, 1]


def test_immune_on_targeted_is_refused_for_anybody_but_its_owner(scene):
    with pytest.raises(InputError, match='"immune" is for "self"'):
        laid(scene, "on_targeted: left immune", 2)


def cards_on_offer(played, seat):
    asked = [options for decision in ("use_slot", "play_now", "reply") for options in played.offered(seat, decision)]
    return {played.ids[card] for options in asked for card in options if card}


ONE_OF_EACH = {"action": "blank", "instant": "copper", "interrupt": "fizzle", "permanent": "corkscrew"}


@shows("forbid", *ONE_OF_EACH)
@pytest.mark.parametrize("kind", ONE_OF_EACH)
@pytest.mark.parametrize(("target", "seats"), [("left", {1}), ("monster", {1, 2})])
def test_forbid_bars_a_kind_of_card_to_the_target_or_with_monster_to_all(scene, kind, target, seats):
    played = monster(scene, f"passive: {target} forbid what={kind}", set={"win_level": 2})
    if kind == "action":  # a Fizzle needs something to answer
        played.plays(0, "lucky_dip")
    else:
        played.slots(0, "splash")
    played.holds(1, *ONE_OF_EACH.values()).holds(2, *ONE_OF_EACH.values()).turn()
    for seat in (1, 2):
        barred = [name for name, card in ONE_OF_EACH.items() if card not in cards_on_offer(played, seat)]
        assert barred == [kind] * (seat in seats)


def test_forbid_bars_the_hero(scene):
    played = instant(scene, "left forbid what=hero").hero(1, "mage").hero(2, "mage").holds(2, "blank").turn()
    assert [USE_HERO in played.offered(seat, "use_slot")[0] for seat in (1, 2)] == [True, False]


def test_forbid_bars_running_until_the_fight_is_over(scene):
    played = runs(runs(instant(scene, "monster forbid what=run")), 1)
    assert played.turn().turn(4).drinks == [6, 0, 0]


@shows("help")
@pytest.mark.parametrize(("target", "drinks"), [("holder", [6, 0, 0]), ("left", [6, 0, 0]), ("self", [4, 0, 2])])
def test_forbid_bars_getting_and_giving_help(scene, target, drinks):
    assert helps(instant(scene, f"{target} forbid what=help"), 2, 0).turn().drinks == drinks


# Passing cards, Heroes and turns about


@shows("take_discard")
@pytest.mark.parametrize(("amount", "taken"), [(1, ["top_up"]), (9, ["splash", "top_up"])])
def test_take_discard_takes_what_the_target_picks_while_there_is_any(scene, amount, taken):
    played = instant(scene, f"left take_discard {amount}", window="after_rewards").slots(1, "splash").slots(2, "top_up")
    played.answers(2, "take_discard", "top_up").turn()
    assert (played.hand(2), played.cards_offered(2, "take_discard")) == (taken, [["splash", "top_up"]])


def test_take_discard_never_takes_a_copy_of_itself(scene):
    played = instant(scene, "self take_discard").plays(1, "trick").turn()
    assert (played.hand(1), played.discards) == (["blank"], ["trick", "trick"])


@shows("give_card", "demand_card")
@pytest.mark.parametrize(("word", "giver", "taker"), [("give_card", 1, 2), ("demand_card", 2, 1)])
def test_the_giver_picks_the_card_that_is_given(scene, word, giver, taker):
    played = (
        instant(scene, f"left {word} 1").holds(giver, "splash", "top_up").answers(giver, "discard", "top_up").turn()
    )
    assert (played.hand(giver), played.hand(taker), played.discards) == (
        ["blank", "splash"],
        ["blank", "top_up"],
        ["trick"],
    )


def test_nobody_gives_more_cards_than_they_hold(scene):
    assert instant(scene, "left demand_card 3").holds(2, "splash").turn().hand_sizes == [4, 2, 1]


@shows("swap_heroes")
def test_after_swap_heroes_each_uses_the_other_s(scene):
    """On a 6 the Mage adds 4 drinks, and on a 1 the Thief takes 1 off."""
    played = instant(scene, "left swap_heroes").hero(1, "thief").hero(2, "mage").slots(1, "hero").slots(2, "hero")
    assert played.turn(6, 1).drinks == [6 + 4 - 1, 0, 0]


@shows("ready_hero")
def test_ready_hero_allows_a_second_use_in_one_circle(scene):
    played = action(scene, "holder ready_hero").hero(0, "mage").slots(0, "hero", "hero")
    assert played.turn(6, 6).drinks == [6 + 4 + 4, 0, 0]


@shows("skip_turn")
def test_in_a_skipped_turn_no_monster_is_revealed(scene):
    played = instant(scene, "left skip_turn 2")
    assert [played.turn().turn().turn().drinks for _ in range(3)] == [[6, 6, 0], [12, 12, 0], [18, 18, 6]]


@shows("extra_turn")
@pytest.mark.parametrize(("target", "drinks"), [("holder", [18, 6, 0]), ("self", [6, 18, 0])])
def test_extra_turns_follow_the_target_s_present_or_next_turn(scene, target, drinks):
    played = instant(scene, f"{target} extra_turn 2").turn().turn().turn().turn()
    assert (played.drinks, played.turn().drinks[2]) == (drinks, 6)


# Counters, picks and passing


@shows("add_counters", "discard_this")
def test_a_permanent_wears_out_with_its_second_counter(scene):
    played = laid(scene, "on_pass: self add_counters; self discard_this if=self.counters==2", seat=1)
    assert (played.turn().laid(1), played.turn(seat=0).laid(1)) == (["trick"], [])
    assert "trick" in played.discards


@shows("pass_cards", "to")
@pytest.mark.parametrize(("side", "holders"), [("left", (1, 0)), ("right", (2, 1))])
def test_cards_are_passed_at_once_so_that_none_goes_on(scene, side, holders):
    played = instant(scene, f"self pass_cards 1 to={side}").holds(0, "splash").holds(2, "silver").turn()
    assert ("splash" in played.hand(holders[0]), "silver" in played.hand(holders[1])) == (True, True)


@shows("pick")
def test_an_owner_can_pick_the_permanent_to_lose(scene):
    gear = [{"id": slot, "kind": "permanent", "slot": slot} for slot in ("ring", "shoes")]
    played = instant(scene, "left destroy_permanent pick=owner", treasures=gear).has_laid(2, "ring", "shoes")
    assert played.answers(2, "pick_permanent", "shoes").turn().laid(2) == ["ring"]


def test_a_discard_at_random_asks_nobody(scene):
    played = instant(scene, "left discard 1 pick=random").holds(2, "splash", "silver").turn()
    assert (played.hand_sizes[2], played.seats_asked("discard")) == (2, [])


def test_the_top_discard_is_the_last(scene):
    played = instant(scene, "left discard 2; self take_discard 1 pick=top").holds(2, "splash", "silver")
    assert played.answers(2, "discard", "silver").turn().hand(1) == ["blank", "splash"]


def test_a_monsters_passive_drinks_follow_its_holder(scene):
    effects = "passive: monster add_drinks 2 per=holder.level"
    assert monster(scene, effects).at_levels(1, 1, 3).turn().drinks == [6 + 2, 0, 0]
    assert moves(monster(scene, effects).at_levels(1, 1, 3), 1, 2).turn().drinks == [0, 0, 6 + 6]


def test_a_permanents_passive_drinks_count_once_for_each_monster(scene):
    played = laid(scene, "passive: monster add_drinks -2 if=self.holds_monster")
    assert played.turn().turn().turn(seat=0).drinks == [4 + 4, 6, 0]
