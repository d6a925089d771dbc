"""Each effect word does what its row in docs/reference/antidote/effect-words.md says."""

import pytest

from simulate.games.antidote import NO_CARD
from tests.games.antidote.made_up import before, challenging, playing, reach, spaces_offered, with_loot, with_monster
from tests.games.vocabulary import shows

# Breaths, ingredients and cards


@shows("breaths")
@pytest.mark.parametrize(("amount", "left"), [(4, 44), (11, 50), (-4, 36), (-40, 0), (-999, 0)])
def test_breaths_are_gained_up_to_the_cap_or_lost(scene, amount, left):
    played = playing(scene, f"play: rival breaths {amount}").breathes(1, 40).turn(1)
    assert (played.breaths[1], played.pawns[1].alive) == (left, left > 0)
    assert (played.tallies[1].gained, played.tallies[1].lost_cards) == (max(left - 40, 0), max(40 - left, 0))


@shows("revive")
@pytest.mark.parametrize(("amount", "left"), [(7, 7), (999, 50)])
def test_revive_leaves_that_many_breaths_however_great_the_loss(scene, amount, left):
    played = with_loot(scene, f"on_expire: self revive {amount}", uses=1).breathes(0, 2).holds(1, "bitter_draught")
    played.plays(1, "bitter_draught").answers(0, "use_card", True).turn(1, seat=1)
    assert (played.breaths[0], played.pawns[0].alive, played.hand(0)) == (left, True, [])


def test_a_player_revived_in_a_fight_fights_on_and_expires_the_next_time(scene):
    played = before(with_loot(scene, "on_expire: self revive 2", uses=1), "grey_wolf").breathes(0, 2)
    played.answers(0, "use_card", True).turn(1, 1, 1)
    assert (played.pawns[0].alive, played.tallies[0].spent_fight) == (False, 3)


@shows("cancel")
@pytest.mark.parametrize("table", ["loot", "meddling"])
def test_cancel_spares_only_its_player_and_only_once(scene, table):
    ward = {"id": "ward", "effects": "on_meddled: self cancel"} | ({"uses": 1} if table == "loot" else {})
    cards = {"loot": [], "meddling": [{"id": "smog", "effects": "play: all_rivals breaths -10; all_rivals skip_turn"}]}
    cards[table].append(ward)
    played = scene(players=3, **{name: rows for name, rows in cards.items() if rows})
    played.holds(0, "smog", "smog").holds(1, "ward").answers(1, "use_card", True).tries(1, "ward", "on_meddled")
    played.plays(0, "smog").turn(1)
    assert (played.breaths, played.hand(0), played.hand(1)) == ([49, 50, 40], ["smog"], [])
    assert [played.tallies[seat].meddles_suffered for seat in range(3)] == [0, 0, 1]
    assert played.turn(1).turn().plays(0, "smog").turn(1).breaths == [48, 39, 30]


@shows("add_ingredient")
def test_add_ingredient_adds_unused_ones_of_the_players_choice(scene):
    played = playing(scene, "play: rival add_ingredient 2").answers(0, "pick_ingredient", 7, 5).turn(1)
    assert (played.recipe(0), played.recipe(1)) == ([0, 1, 2, 3], [0, 1, 2, 3, 5, 7])
    assert played.offered(0, "pick_ingredient") == [[4, 5, 6, 7, 8, 9], [4, 5, 6, 8, 9]]


@pytest.mark.parametrize("options", [{"variant": "flip_flop"}, {"set": {"worsens_pick": "random"}}])
def test_nobody_picks_an_added_ingredient_if_the_recipe_is_face_down_or_the_rules_say_so(scene, options):
    played = playing(scene, "play: rival add_ingredient", **options).turn(1)
    assert (played.recipe(1)[:4], len(played.recipe(1)), played.offered(0, "pick_ingredient")) == ([0, 1, 2, 3], 5, [])


@shows("gain_ingredient")
def test_gain_ingredient_gives_needed_ones_that_the_cards_player_picks(scene):
    played = playing(scene, "play: rival gain_ingredient 2").carries(1, 1).answers(0, "pick_ingredient", 3, 0).turn(1)
    assert (played.held(1), played.offered(0, "pick_ingredient")) == ([0, 1, 3], [[0, 2, 3], [0, 2]])


def test_gain_ingredient_is_not_picked_from_a_face_down_recipe(scene):
    played = playing(scene, "play: rival gain_ingredient", variant="flip_flop").needs(1, 7, 8).turn(1)
    assert played.held(1) in ([7], [8])
    assert played.offered(0, "pick_ingredient") == []


@shows("lose_ingredient")
def test_a_lost_ingredient_must_be_fetched_again(scene):
    played = playing(scene, "play: rival lose_ingredient").at(1, "r9").carries(1, 0, 1)
    played.answers(0, "pick_ingredient", 1).turn(1)
    assert (played.held(0), played.held(1)) == ([], [0])
    assert played.walks(1, "foxglove").turn(1).held(1) == [0, 1]


@shows("steal_ingredient")
def test_steal_ingredient_takes_only_what_the_thief_needs(scene):
    played = playing(scene, "play: rival steal_ingredient 9").needs(1, 0, 1, 2, 7, 8).carries(1, 0, 1, 2, 7)
    played.carries(0, 0).turn(1)
    assert (played.held(0), played.held(1)) == ([0, 1, 2], [0, 7])


@shows("draw_card")
@pytest.mark.parametrize(("undealt", "drawn"), [(3, 2), (1, 1), (0, 0)])
def test_draw_card_draws_from_the_meddling_that_was_not_dealt(scene, undealt, drawn):
    played = playing(scene, "play: self draw_card 2")
    played.game.meddling.clear()
    for _ in range(undealt):
        played.game.meddling.append(played.ids.index("ambush"))
    assert (played.turn(1).hand(0), len(played.game.meddling)) == (["ambush"] * drawn, undealt - drawn)


@shows("steal_card", "discard_card")
@pytest.mark.parametrize("word", ["steal_card", "discard_card"])
@pytest.mark.parametrize(("pick", "taken"), [(NO_CARD, "ambush"), *[(n, n) for n in ("lucky_charm", "wyvern_wing")]])
def test_a_card_is_taken_by_choice_but_meddling_blindly(scene, word, pick, taken):
    hand = ["ambush", "lucky_charm", "wyvern_wing"]
    played = playing(scene, f"play: rival {word}").holds(1, *hand).answers(0, "pick_card", pick).turn(1)
    assert played.offered(0, "pick_card") == [[NO_CARD, *map(played.ids.index, hand[1:])]]
    assert played.hand(0) == [taken] * (word == "steal_card")
    assert played.hand(1) == [card for card in hand if card != taken]


# Rolls and turns


@shows("steps")
@pytest.mark.parametrize(("amount", "space"), [(2, "n5"), (-2, "n1"), (-50, "hut")])
def test_steps_lengthens_or_shortens_the_move(scene, amount, space):
    played = with_loot(scene, f"move_roll: self steps {amount}").walks(0, *[f"n{n}" for n in range(1, 9)])
    assert played.turn(3).space(0) == space


@shows("set_steps")
@pytest.mark.parametrize("face", [1, 6])
@pytest.mark.parametrize("amount", [0, 4])
def test_set_steps_overrides_the_die(scene, face, amount):
    assert reach(with_loot(scene, f"move_roll: self set_steps {amount}"), 0, face) == amount


def test_set_steps_in_mid_move_counts_from_there(scene):
    played = before(with_monster(scene, "on_defeat: self set_steps 2"), "beast").walks(0, "r6", "r7", "r8")
    assert played.turn(6, 6).space(0) == "r7"


@shows("roll_bonus")
@pytest.mark.parametrize(("bonus", "miss", "hit"), [(2, 3, 4), (-2, 7, 8)])
def test_roll_bonus_counts_in_a_fight(scene, bonus, miss, hit):
    played = before(with_loot(scene, f"passive: self roll_bonus {bonus}"), "grey_wolf").turn(1, miss, hit)
    assert (played.breaths[0], len(played.game.decks[0])) == (47, 1)


@pytest.mark.parametrize(("face", "held"), [(3, []), (4, [0])])
def test_roll_bonus_counts_in_a_duel_but_not_in_a_move(scene, face, held):
    played = challenging(with_loot(scene, "passive: self roll_bonus 2"))
    assert (reach(played, 0, face, 5, 1), played.held(0)) == (1, held)


@shows("reroll")
@pytest.mark.parametrize(("again", "faces"), [(True, [5, 2]), (False, [5])])
def test_a_reroll_is_free_and_optional_and_the_new_roll_stands(scene, again, faces):
    played = with_loot(scene, "move_roll: self reroll").answers(0, "roll_again", again)
    assert (reach(played, 0, *faces), played.breaths[0]) == (faces[-1], 49)


def test_a_reroll_can_undo_a_hit(scene):
    played = before(with_loot(scene, "battle_roll: self reroll"), "grey_wolf").answers(0, "roll_again", True, False)
    assert played.turn(1, 9, 1, 7).breaths[0] == 47


def test_the_cards_player_decides_on_a_rivals_reroll(scene):
    played = playing(scene, "play: rival reroll").turn(1).answers(0, "roll_again", True)
    assert (reach(played, 1, 6, 1), played.offered(1, "roll_again")) == (1, [])


@shows("free_roll")
@pytest.mark.parametrize(
    ("trigger", "spent"),
    [("move_roll", (0, 2, 1)), ("battle_roll", (1, 0, 1)), ("duel_roll", (1, 2, 0)), ("passive", (0, 0, 0))],
)
def test_a_free_roll_costs_no_breath(scene, trigger, spent):
    played = challenging(before(with_loot(scene, f"{trigger}: self free_roll"), "grey_wolf"), "r4").turn(8, 3, 1, 3, 6)
    tally = played.tallies[0]
    assert ((tally.spent_move, tally.spent_fight, tally.spent_duel), played.breaths) == (spent, [50 - sum(spent), 49])


@shows("extra_turn")
@pytest.mark.parametrize(("target", "movers"), [("self", [0, 0, 1, 0, 1]), ("rival", [1, 1, 1, 0, 1])])
def test_extra_turns_follow_the_targets_present_or_next_one(scene, target, movers):
    played = playing(scene, f"play: {target} extra_turn 2")
    assert [played.turn(1).table.mover for _ in movers] == movers


@shows("skip_turn")
def test_a_skipped_turn_has_no_roll_and_costs_nothing(scene):
    played = playing(scene, "play: rival skip_turn 2")
    assert played.turn(1).turn().turn(1).turn().breaths == [48, 50]
    assert played.turn(1).turn(1).breaths == [47, 49]


def test_skip_turn_leaves_the_present_turn_alone(scene):
    assert playing(scene, "play: self skip_turn").turn(1).turn(1).turn().breaths == [49, 49]


# Fights


@shows("monster_level")
@pytest.mark.parametrize(("amount", "level"), [(2, 8), (-2, 4), (9, 10), (-9, 1)])
def test_monster_level_changes_the_roll_needed_within_1_to_10(scene, amount, level):
    played, levels = before(with_monster(scene, f"reveal: monster monster_level {amount}"), "beast"), []
    played.answers(0, "keep_fighting", lambda view: levels.append(view.table.fight.level) or True)
    played.turn(2, *[level - 1] * (level > 1), level)
    assert (levels, len(played.game.decks[0])) == ([level], 1)


def test_a_changed_level_lasts_for_one_fight(scene):
    played = before(playing(scene, "reveal: monster monster_level 3", 1, "reveal"), "grey_wolf")
    played.answers(0, "keep_fighting", False).turn(2)
    assert len(played.walks(0, "r5").turn(1, 6, seat=0).game.decks[0]) == 1


@shows("auto_defeat")
@pytest.mark.parametrize(("monster", "breaths", "won"), [("stone_troll", 22, []), ("wyvern", 19, ["wyvern_wing"])])
def test_auto_defeat_needs_no_roll_and_gives_the_rewards(scene, monster, breaths, won):
    played = before(with_loot(scene, "reveal: monster auto_defeat"), monster).breathes(0, 20).turn(1)
    assert (played.breaths[0], played.hand(0), len(played.game.decks[0])) == (breaths, ["charm", *won], 1)


@shows("bypass")
def test_bypass_lets_the_fighter_cross_and_leaves_the_monster_face_up(scene):
    played = before(with_loot(scene, "reveal: monster bypass"), "wyvern").walks(0, "r6", "r7").turn(3)
    assert (played.space(0), played.breaths[0], played.hand(0)) == ("r7", 49, ["charm"])
    assert (played.ids[played.table.decks[0].top], played.table.decks[0].monsters) == ("wyvern", 2)


@shows("extra_fight")
def test_extra_fights_come_from_the_nearest_deck_before_the_next_move_with_no_retreat(scene):
    played = playing(scene, "play: rival extra_fight 2").at(1, "r33").deck(3, "grey_wolf", "cave_bat", "bog_toad")
    assert reach(played.turn(1), 1, 5, 6, 4, 2) == 2
    assert (played.breaths[1], played.space(1), len(played.game.decks[3])) == (46, "r33", 1)
    assert (played.offered(1, "keep_fighting"), played.turn(1, seat=1).breaths[1]) == ([], 45)


@shows("peek", "deck")
def test_peek_shows_top_monsters_to_the_cards_player_alone(scene):
    played = playing(scene, "play: deck peek 2").deck(3, "wyvern", "bog_toad").deck(8, "cave_bat", "bog_toad")
    played.answers(0, "pick_deck", 3, 8).turn(1)
    seen = [{n: played.ids[card] for n, card in enumerate(played.game.hands[seat].peeked) if card} for seat in (0, 1)]
    assert seen == [{3: "wyvern", 8: "cave_bat"}, {}]
    assert [deck.top for deck in played.table.decks] == [NO_CARD] * 10


# Whereabouts


@shows("teleport", "to")
@pytest.mark.parametrize(
    ("kind", "space", "count"),
    [
        ("ingredient", "foxglove", 10),
        ("loot", "b4", 4),
        ("boat", "boat3", 4),
        ("red", "r16", 20),
        ("entrance", "s3", 4),
        ("path", "r42", 70 + 4 * 10 + 4 * 3),  # the ring, the roads and the spurs to Loot
    ],
)
def test_teleport_lands_on_a_picked_space_of_the_kind(scene, kind, space, count):
    played = playing(scene, f"play: rival teleport to={kind}").answers(0, "pick_space", space).turn(1)
    assert (played.space(0), played.space(1), len(spaces_offered(played, 0, "pick_space"))) == ("hut", space, count)
    assert played.held(1) == [1] * (space == "foxglove")


def test_a_teleport_to_the_hut_with_a_full_recipe_wins(scene):
    played = playing(scene, "play: self teleport to=hut").at(0, "r42").carries(0, 0, 1, 2, 3).turn()
    assert (played.space(0), played.winner) == ("hut", 0)


@shows("push")
def test_push_reaches_up_to_that_many_steps_over_decks_and_debris(scene):
    played = playing(scene, "play: rival push 3", moment="move_roll").at(1, "r43").holds(1, "fallen_debris")
    played.plays(1, "fallen_debris").answers(1, "place_debris", "r42").answers(0, "pick_space", "firemoss")
    played.needs(1, 4, 5).turn(1)
    assert spaces_offered(played, 0, "pick_space") == {"firemoss", "r41", "r44", "r45", "r46"}
    assert (played.space(1), played.held(1)) == ("firemoss", [4])


@shows("swap_places")
def test_swap_places_lands_each_on_the_others_space(scene):
    played = playing(scene, "play: rival swap_places", 1).at(0, "nightcap").at(1, "foxglove").turn(1)
    assert [(played.space(seat), played.held(seat)) for seat in (0, 1)] == [("foxglove", [1]), ("nightcap", [0])]


@shows("block", "space")
@pytest.mark.parametrize(
    ("option", "changes", "turns"), [("", {}, 2), ("", {"debris_turns": 1}, 1), ("duration=3", {}, 3)]
)
def test_debris_bars_a_space_for_so_many_of_its_players_turns(scene, option, changes, turns):
    played = playing(scene, f"play: space block {option}", set=changes).at(1, "r42").answers(0, "place_debris", "r43")
    for _ in range(4):
        played.turn(1).turn(1)
    # Stopping, and each way that is open.
    assert [len(options) for options in played.offered(1, "step")] == [2] * turns + [3] * (4 - turns)


def test_debris_goes_on_an_empty_path_space_that_cuts_nobody_off(scene):
    played = playing(scene, "play: space block").at(0, "r42").at(1, "a3").turn(1)
    paths = {row.id for row in played.rules.cards["board"] if row["kind"] == "path"}
    assert spaces_offered(played, 0, "place_debris") == paths - {"r42", "a3", "a2", "a1", "r13"}


@shows("boat")
def test_holding_the_boat_opens_the_boat_spaces(scene):
    played = with_loot(scene, "passive: self boat").at(0, "r8").walks(0, "boat1", "boat3", "r58").turn(3)
    assert (played.space(0), played.at(1, "r8").turn(1).offered(1, "step")) == ("r58", [[0, 1, 2]])


def test_a_lingering_boat_runs_out(scene):
    played = playing(scene, "play: self boat duration=2").at(0, "r8")
    for _ in range(3):
        played.turn(1, seat=0)
    assert [len(options) for options in played.offered(0, "step")] == [4, 4, 3]


@shows("shut_hut")
def test_a_shut_hut_counts_again_after_a_monster_is_defeated(scene):
    played = playing(scene, "play: rival shut_hut", 1).at(0, "n1").carries(0, 0, 1, 2, 3)
    assert played.walks(0, "hut").turn(1).winner is None
    before(played, "bog_toad").turn(1, 2, seat=0)
    assert played.at(0, "n1").walks(0, "hut").turn(1, seat=0).winner == 0


# The discard pile


@shows("take_discard")
def test_take_discard_takes_meddling_that_has_been_played_but_no_copy_of_itself(scene):
    played = scene(meddling=[{"id": "rummage", "effects": "play: self take_discard 1"}])
    for card in ("rummage", "coughing_fit", "bitter_draught"):
        played.holds(1, card).plays(1, card).turn(1)
    played.holds(0, "rummage").plays(0, "rummage").answers(0, "take_discard", "coughing_fit").turn(1)
    assert (played.hand(0), played.hand(1)) == (["coughing_fit"], [])
    assert {played.ids[card] for card in played.offered(0, "take_discard")[0]} == {"coughing_fit", "bitter_draught"}
    assert sorted(played.ids[card] for card in played.table.discards) == ["bitter_draught", "rummage", "rummage"]


def plays(scene, effects, **options):
    """Seat 0, as its turn starts."""
    return scene(meddling=[{"id": "trick", "effects": effects}], **options).holds(0, "trick").plays(0, "trick")


@shows("reflect")
def test_reflect_sends_a_card_back_to_its_player(scene):
    played = plays(scene, "rival breaths -7", loot=[{"id": "mirror", "uses": 0, "effects": "on_meddled: self reflect"}])
    assert played.holds(1, "mirror").turn(1).breaths == [50 - 7 - 1, 50]


@shows("swap_breaths")
def test_swap_breaths_exchanges_them(scene):
    assert plays(scene, "rival swap_breaths").breathes(0, 20).breathes(1, 35).turn(1).breaths == [35 - 1, 20]


@shows("none")
def test_none_is_a_way_to_decline(scene):
    assert plays(scene, "self breaths -5 or self none").turn(1).breaths == [49, 50]


@shows("steal_meddling", "discard_meddling")
@pytest.mark.parametrize(("word", "taken"), [("steal_meddling", ["coughing_fit"]), ("discard_meddling", [])])
def test_meddling_alone_can_be_taken(scene, word, taken):
    played = plays(scene, f"rival {word} 2").holds(1, "coughing_fit", "walking_staff").turn(1)
    assert (played.hand(0), played.hand(1)) == (taken, ["walking_staff"])


# Counters, floors and picks


@shows("add_counters", "discard_this")
def test_a_card_wears_out_with_its_second_counter(scene):
    played = with_loot(scene, "turn_start: self add_counters; self discard_this if=self.counters==2")
    assert (played.turn(1).hand(0), played.turn(1, seat=0).hand(0)) == (["charm"], [])


@shows("leaving")
@pytest.mark.parametrize(("face", "steps"), [(1, 1), (2, 1), (5, 3)])
def test_fewer_steps_can_leave_at_least_one(scene, face, steps):
    assert reach(playing(scene, "rival steps -2 leaving=1 duration=3").turn(1), 1, face) == steps


@pytest.mark.parametrize(("breaths", "left"), [(3, 3), (12, 5), (40, 30)])
def test_a_loss_of_breaths_can_leave_some_and_gives_none(scene, breaths, left):
    assert playing(scene, "rival breaths -10 leaving=5").breathes(1, breaths).turn(1).breaths[1] == left


@shows("pick")
def test_a_player_can_pick_the_meddling_to_lose(scene):
    played = playing(scene, "rival discard_meddling pick=owner").holds(1, "coughing_fit", "trick")
    assert played.answers(1, "pick_card", "trick").turn(1).hand(1) == ["coughing_fit"]


def test_the_top_discard_is_the_last_that_was_played(scene):
    played = with_loot(scene, "on_defeat: self take_discard pick=top", meddling=[{"id": "a"}, {"id": "b"}])
    for card in "ab":
        played.game.table.discards.append(played.ids.index(card))
    assert before(played, "grey_wolf").turn(1, 9).hand(0) == ["b", "charm"]
