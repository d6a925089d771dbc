"""Instants, Interrupts, Permanents and the hand limit (D12-D14, D16)."""

from itertools import takewhile

import pytest

from simulate.games.drunkquest import Window
from tests.games.drunkquest.props import monster, treasure


@pytest.mark.parametrize("window", ["after_reveal", "after_slot", "after_close", "after_rewards"])
def test_d12_anyone_plays_an_instant_at_any_time_and_keeps_their_slot(table, window):
    played = table().aims(2, "copper", 1, window).turn()
    assert (played.drinks, played.hand(2), played.discards) == ([6, 1, 0], ["blank"], ["copper"])


def test_d12_the_windows_follow_the_reveal_each_slot_and_the_rewards(table):
    seen = []
    watch = [lambda view: seen.append(Window(view.table.window).name.lower()) or "pass"] * 20
    table().holds(2, "copper").answers(2, "play_now", *watch).turn()
    assert seen == ["after_reveal", *["after_slot"] * 3, "after_close", "after_rewards"]


def test_d12_a_window_polls_from_the_revealer_until_all_decline_in_succession(table):
    played = table().turn().holds(0, "copper").holds(1, "copper").holds(2, "copper").aims(2, "copper", 0)
    played.asked.clear()
    before_the_circle = takewhile(lambda asked: asked[1] != "use_slot", played.turn().asked)
    assert [seat for seat, name, _ in before_the_circle if name == "play_now"] == [1, 2, 0, 1, 2]


@pytest.mark.parametrize(("allowed", "drinks"), [(True, [0, 6, 0]), (False, [6, 0, 0])])
def test_d12_instants_after_close(table, allowed, drinks):
    played = table(instants_after_close=allowed).tries(1, "move_monster", "after_close")
    assert played.answers(1, "move_monster", 1).turn().drinks == drinks


def test_d12_d14_without_instants_after_close_permanents_and_later_instants_are_still_played(table):
    played = table(instants_after_close=False).plays(0, "thirst_quencher", "after_close")
    assert played.aims(1, "copper", 2, "after_rewards").turn().drinks == [4, 0, 1]


@pytest.mark.parametrize("counter", ["fizzle", "veto"])
def test_d12_an_interrupt_or_an_instant_counters_an_instant(table, counter):
    played = table().aims(1, "copper", 2).replies_with(2, counter, "copper").turn()
    assert (played.drinks, played.discards) == ([6, 0, 0], ["copper", counter])


def test_d12_a_window_is_capped_at_50_plays(table):
    played = table(hand_limit=99)
    for _ in range(51):
        played.tries(1, "copper").answers(1, "pick_player", 2)
    assert (played.turn().drinks[2], played.summary.window_cap_hits) == (50, 1)


def test_d13_a_chain_is_capped_at_50_plays(table):
    played = table(hand_limit=99).slots(1, "boozeblood").holds(1, *["fizzle"] * 60)
    played.answers(1, "reply", *["fizzle"] * 60).turn()
    assert (len(played.discards), played.summary.window_cap_hits, played.drinks[0]) == (50, 1, 6)


def test_d13_an_interrupt_answers_only_what_it_names(table):
    played = table().holds(2, "fizzle", "shield", "no_actions").aims(0, "copper", 1).slots(1, "blank")
    played.moves(1, 1, "after_close").plays(0, "ring", "after_rewards").turn()
    assert played.cards_offered(2, "reply") == [["fizzle"], ["fizzle", "no_actions"], ["fizzle", "shield"]]
    assert played.offered(2, "play_now") == []


def test_d13_replies_are_polled_clockwise_from_the_cards_player_and_only_once(table):
    played = table(4).slots(2, "boozeblood").holds(0, "fizzle").holds(1, "fizzle").holds(3, "fizzle")
    played.holds(2, "no_actions").replies_with(0, "fizzle", "boozeblood").turn()
    assert played.seats_asked("reply") == [2, 3, 0, 0, 1, 3]


def test_d13_targets_are_named_at_once_and_cards_discarded_when_the_chain_ends(table):
    seen = []
    played = table().aims(0, "copper", 2).replies_with(1, "fizzle", "copper").holds(2, "fizzle")
    played.answers(2, "reply", lambda view: seen.append((view.table.chain[0].chosen, played.discards)) or "pass")
    assert (played.turn().discards, seen) == (["copper", "fizzle"], [(2, [])])


def test_d13_a_cancelled_card_still_costs_its_drinks(scene):
    played = scene(treasures=[treasure("dear", "action", "play: monster add_drinks 4 cost_drinks=2")])
    assert played.slots(1, "dear").replies_with(2, "fizzle", "dear").turn().drinks == [6, 2, 0]


@pytest.mark.parametrize("window", ["after_reveal", "after_slot", "after_close", "after_rewards"])
def test_d14_a_permanent_is_laid_at_any_time(table, window):
    played = table().plays(2, "ring", window).turn()
    assert (played.laid(2), played.hand(2), played.discards) == (["ring"], ["blank"], [])


def test_d14_a_permanent_is_laid_when_drawn(table):
    played = table().draws("thirst_quencher")
    played.answers(0, "play_now", lambda view: "thirst_quencher" if view.table.window == Window.DRAWN else "pass")
    assert played.turn().drinks == [4, 0, 0]


def test_d14_its_benefit_lasts_and_is_optional_each_time(table):
    played = table().has_laid(0, "thirst_quencher").reveals("boss").answers(0, "use_benefit", False, True)
    assert played.turn().drinks[0] == 10 + 4


def test_d14_a_permanent_takes_a_share_no_lower_than_0(table):
    played = table().has_laid(0, "thirst_quencher").reveals("drinks_1").turn()
    assert (played.drinks[0], played.levels[0]) == (0, 2)


def test_d14_thirst_quencher_spares_no_drinks_from_cards(table):
    assert table().has_laid(1, "thirst_quencher").aims(0, "copper", 1).turn().drinks[1] == 1


def test_d14_one_of_each_type_and_a_new_one_discards_the_old(table):
    played = table().has_laid(0, "thirst_quencher")
    for slot in ("weapon", "helmet", "ring", "shoes"):
        played.plays(0, slot)
    assert sorted(played.turn().laid(0)) == ["helmet", "ring", "shoes", "weapon"]
    assert (played.discards, played.drinks[0]) == (["thirst_quencher"], 6)


def test_d14_a_passive_permanent_acts_by_itself(table):
    played = table().at_levels(3, 1, 1).has_laid(0, "fast_shoes").runs(0).turn(3)
    assert (played.levels[0], played.offered(0, "use_benefit")) == (3, [])


def test_d14_laying_one_can_be_answered(table):
    played = table().has_laid(0, "helmet").plays(0, "thirst_quencher")
    played.replies_with(1, "no_permanents", "thirst_quencher").turn()
    assert (played.laid(0), played.discards) == (["helmet"], ["thirst_quencher", "no_permanents"])


@pytest.mark.parametrize(("held", "discarded"), [(6, []), (7, ["fizzle"])])
def test_d16_a_player_discards_what_it_likes_down_to_7(table, held, discarded):
    played = table().holds(1, "fizzle", *["blank"] * (held - 1)).answers(1, "discard", "fizzle").turn()
    assert (played.hand_sizes[1], played.discards) == (7, discarded)


def test_d16_the_hand_limit_is_a_setting(table):
    assert table(hand_limit=1).turn().hand_sizes == [1, 1, 1]


def test_d16_an_instant_may_be_played_first(table):
    played = table().holds(1, *["blank"] * 6).aims(1, "copper", 2, "over_limit").turn()
    assert (played.hand(1), played.drinks[2], played.discards) == (["blank"] * 7, 1, ["copper"])


def test_d16_the_limit_is_checked_after_a_whole_batch(table):
    played = table().reveals("rich").holds(0, *["blank"] * 5).draws(*["blank"] * 4, "fizzle", "shield", "halve")
    assert played.turn().cards_offered(0, "discard")[0] == ["fizzle", "shield", "blank", "halve"]
    assert (played.hand_sizes[0], len(played.discards)) == (7, 3)


def test_d16_cards_drawn_in_a_chain_are_checked_when_it_ends(table):
    played = table().holds(1, *["blank"] * 6).plays(1, "draw_2").turn()
    assert played.discards == ["draw_2", "blank", "blank"]


def test_d5_with_no_cards_to_reshuffle_a_draw_is_skipped(plain_run):
    results = plain_run(treasures=[treasure("blank", "action", copies=15)], detail="cards")
    assert set(results.table("cards").times_received) == {5}


def test_d5_the_discards_are_reshuffled_when_either_deck_empties(plain_run):
    cards = {"treasures": [treasure("blank", "action", copies=25)], "monsters": [monster("only", treasures=0)]}
    results = plain_run(detail="cards", **cards)
    assert set(results.table("cards").groupby("game").times_received.sum()) == {3 * 5 + 52}
