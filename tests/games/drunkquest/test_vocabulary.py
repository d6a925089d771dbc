"""Triggers, targets and options, as the game's effect-words.md defines them; and that no word goes untested."""

import re
import sys

import pytest

from simulate.errors import InputError
from simulate.games.drunkquest.effects import verb
from simulate.games.drunkquest.effects.catalogue import TARGETS, TRIGGERS
from simulate.games.drunkquest.setup.table_columns import OPTIONS, TREASURE_KINDS
from tests.games.drunkquest import test_vocabulary_effects
from tests.games.drunkquest.one_card import (
    action,
    aims,
    answered,
    helps,
    instant,
    laid,
    monster,
    moves,
    runs,
    treasure,
    whenever_it_can,
    with_card,
)
from tests.games.vocabulary import section, shown_in, shows, words_with_a_row

WORDS = sorted([*verb.usages, *TRIGGERS, *TARGETS, *OPTIONS])
CHOICES = {*OPTIONS["limit"].choices, *OPTIONS["only"].choices, *OPTIONS["what"].choices}
on_permanents_and_realms = pytest.mark.parametrize("carrier", ["permanent", "realm"])


def test_every_word_of_the_vocabulary_has_a_test():
    assert shown_in(sys.modules[__name__], test_vocabulary_effects) == {*WORDS, *CHOICES}


def test_every_word_of_the_vocabulary_has_a_row_in_the_docs():
    text = "".join(section("drunkquest", heading) for heading in ("Triggers", "Targets", "Options", "Words"))
    assert words_with_a_row(text) == WORDS
    assert set(re.findall(r"`(\w+)`", text)) >= CHOICES - set(TREASURE_KINDS)


# Triggers

MOMENTS = ["on_reveal", "on_action", "on_pass", "on_fight", "on_drink", "on_defeat", "on_run"]
OWN_MOMENTS = [*MOMENTS, "turn_start", "on_targeted"]
PROPS = {
    "players": 4,
    "set": {"win_level": 99},
    "treasures": [treasure("toast", "instant", "self none cost_drinks=1")],
    "heroes": [{"id": "pest", "minus": "right drink 1", "plus": "right drink 1"}],
}
STARTS, WINS = {"turn_start": 1, "on_reveal": 1}, {"on_fight": 1, "on_drink": 1, "on_defeat": 1}
# Whose turn it is, what happens in it, and how often that sets off each trigger of a card that seat 0 has laid.
OWNERS_EVENTS = {
    "fights": (0, lambda played: played, STARTS | WINS | {"on_pass": 2}),
    "acts": (0, lambda played: played.slots(0, "blank"), STARTS | WINS | {"on_action": 1, "on_pass": 1}),
    "runs": (0, lambda played: runs(played).rolls(4), STARTS | {"on_pass": 2, "on_run": 1}),
    "sees a rival act and run": (1, lambda played: runs(played.slots(1, "blank"), 1).rolls(4), {"on_pass": 1}),
    "is hit": (1, lambda played: aims(played, 2, "copper", 0), {"on_pass": 1, "on_targeted": 1, "on_drink": 1}),
    "is hit by a Hero": (
        1,
        lambda played: played.hero(1, "pest").slots(1, "hero").rolls(1),
        {"on_pass": 1, "on_targeted": 1, "on_drink": 1},
    ),
    "hits itself": (1, lambda played: aims(played, 0, "copper", 0), {"on_pass": 1, "on_drink": 1}),
    "pays a cost": (1, lambda played: played.plays(0, "toast"), {"on_pass": 1}),
    "helps": (1, lambda played: helps(played, 0, 1), {"on_pass": 1, "on_fight": 1, "on_drink": 1}),
    "takes a monster": (1, lambda played: moves(played, 0, 0), WINS | {"on_pass": 1}),
    "joins a Boss fight": (1, lambda played: played.reveals("boss"), WINS | {"on_pass": 2}),
}
# The same for the monster of seat 0's turn. A Circle of four has five slots.
FOUGHT = WINS | {"on_reveal": 1, "on_pass": 5}
MONSTERS_EVENTS = {
    "is fought": ("monster", lambda played: played.reveals("trick"), FOUGHT),
    "is acted on": (
        "monster",
        lambda played: played.reveals("trick").slots(2, "blank"),
        FOUGHT | {"on_action": 1, "on_pass": 4},
    ),
    "is run from": (
        "monster",
        lambda played: runs(played.reveals("trick")).rolls(4),
        {"on_reveal": 1, "on_pass": 5, "on_run": 1},
    ),
    "is shared": (
        "monster",
        lambda played: helps(played.reveals("trick"), 1, 0),
        FOUGHT | {"on_fight": 2, "on_drink": 2},
    ),
    "is moved": ("monster", lambda played: moves(played.reveals("trick"), 1, 1), FOUGHT | {"on_reveal": 2}),
    "is drawn": (
        "monster",
        lambda played: played.reveals("plain", "trick").slots(0, "brew_bait"),
        FOUGHT | {"on_pass": 4},
    ),
    "sees a drink and a cost": (
        "monster",
        lambda played: aims(played.reveals("trick"), 1, "copper", 2).plays(2, "toast"),
        FOUGHT | {"on_drink": 2},
    ),
    "is a Boss": ("boss", lambda played: played.reveals("trick"), FOUGHT | dict.fromkeys(WINS, 4)),
}


def times_set_off(played):
    """Each time gives a level to seat 3, which leads and gains no other."""
    return played.at_levels(1, 1, 1, 50).turn().levels[3] - 50


@shows(*OWN_MOMENTS)
@on_permanents_and_realms
@pytest.mark.parametrize("event", OWNERS_EVENTS)
def test_a_laid_card_acts_on_its_own_trigger_only(scene, carrier, event):
    mover, arrange, expected = OWNERS_EVENTS[event]
    for trigger in OWN_MOMENTS:
        played = laid(scene, f"{trigger}: leader level 1", carrier=carrier, **PROPS)
        played.table.mover = mover
        assert times_set_off(arrange(played)) == expected.get(trigger, 0), trigger


@pytest.mark.parametrize("event", MONSTERS_EVENTS)
def test_a_monster_acts_on_its_own_trigger_only(scene, event):
    carrier, arrange, expected = MONSTERS_EVENTS[event]
    for trigger in MOMENTS:
        played = with_card(scene, carrier, f"{trigger}: leader level 1", **PROPS)
        assert times_set_off(arrange(played)) == expected.get(trigger, 0), trigger


@pytest.mark.parametrize(
    ("carrier", "trigger"),
    [
        *(("monster", trigger) for trigger in ("play", "activate", "turn_start", "on_targeted")),
        *((kind, "on_pass") for kind in ("action", "instant", "interrupt")),
    ],
)
def test_a_trigger_is_refused_on_a_card_that_cannot_have_it(scene, carrier, trigger):
    with pytest.raises(InputError, match=trigger):
        with_card(scene, carrier, f"{trigger}: self drink 1")


@shows("play")
def test_play_acts_once_when_a_permanent_is_laid(scene):
    played = with_card(scene, "permanent", "play: self drink 2").plays(2, "trick").turn().turn()
    assert (played.laid(2), played.drinks) == (["trick"], [6, 6, 2])


@pytest.mark.parametrize(("face", "drinks"), [(3, [6, 1, 0]), (4, [6, 0, 2])])
def test_play_is_the_trigger_of_a_heros_results(scene, face, drinks):
    played = scene(heroes=[{"id": "host", "minus": "play: self drink 1", "plus": "play: left drink 2"}])
    assert played.hero(1, "host").slots(1, "hero").turn(face).drinks == drinks


@shows("passive")
@on_permanents_and_realms
def test_a_passive_acts_unasked_in_every_circle(scene, carrier):
    played = laid(scene, "passive: self hand_limit -6", 2, carrier).holds(2, "blank")
    assert [played.turn().hand_sizes[2] for _ in range(2)] == [1, 1]
    assert played.offered(2, "use_benefit") == []


def test_a_monsters_passive_acts_while_it_is_there(scene):
    played = monster(scene, "passive: all hand_limit -7")
    assert [played.turn().hand_sizes[2] for _ in range(2)] == [0, 1]


def test_a_monsters_passive_follows_it_to_its_new_holder(scene):
    played = moves(monster(scene, "passive: holder roll_bonus -1"), 1, 1).at_levels(3, 3, 3)
    assert runs(played, 1).turn(4).levels == [3, 2, 3]


def test_a_passive_ends_when_its_permanent_is_destroyed(scene):
    played = laid(
        scene, "passive: self roll_bonus 1", treasures=[treasure("axe", "instant", "right destroy_permanent")]
    )
    assert runs(played.at_levels(3, 3, 3).plays(1, "axe")).turn(3).levels == [2, 3, 3]


def test_a_passive_ends_when_its_owner_goes_out_and_discards_it(scene):
    played = laid(scene, "passive: others roll_bonus 1", 2, set={"capacity_model": "fixed", "fixed_capacity": 2})
    runs(aims(played.at_levels(3, 3, 3), 1, "gold", 2)).turn(3)
    assert ("trick" in played.discards, played.levels[0]) == (True, 2)


@shows("activate")
@on_permanents_and_realms
def test_activate_acts_when_chosen_and_once_a_circle(scene, carrier):
    played = laid(scene, "activate: self drink 1", 2, carrier)
    assert played.turn().drinks[2] == 0
    played.quiet["activate"] = whenever_it_can
    assert played.turn().drinks[2] == 1
    assert played.turn().drinks[2] == 1 + 1 + 6


@pytest.mark.parametrize(("carrier", "drinks"), [("permanent", 6), ("realm", 4)])
def test_only_a_permanents_benefit_can_be_declined(scene, carrier, drinks):
    played = laid(scene, "on_fight: self reduce_drinks 2", carrier=carrier).answers(0, "use_benefit", False)
    assert played.turn().drinks[0] == drinks


def test_on_action_comes_before_any_reply(scene):
    played = laid(scene, "on_action: self drink 1", 1).slots(1, "boozeblood").replies_with(2, "fizzle", "boozeblood")
    assert played.turn().drinks == [6, 1, 0]


def test_on_run_comes_before_the_roll(scene):
    assert runs(laid(scene, "on_run: self roll_bonus 1").at_levels(3, 3, 3)).turn(3).levels[0] == 3


def test_effects_set_off_effects_at_most_four_deep(scene):
    played = laid(scene, "on_drink: left drink 1", players=6)
    for seat in range(1, 6):
        played.has_laid(seat, "trick")
    assert played.turn().drinks == [6, 1, 1, 1, 1, 0]


# Targets


@shows("self", "holder", "left", "right", "others", "all", "leader", "last_place")
@pytest.mark.parametrize(
    ("target", "seats"),
    [
        ("self", {2}),
        ("holder", {0}),
        ("left", {3}),
        ("right", {1}),
        ("others", {0, 1, 3, 4, 5}),
        ("all", {0, 1, 2, 3, 4, 5}),
        ("leader", {4}),
        ("last_place", {5}),
    ],
)
def test_a_target_is_found_from_the_cards_player(scene, target, seats):
    played = instant(scene, f"{target} drink 1", 2, players=6).at_levels(2, 2, 2, 2, 3, 1).turn()
    assert played.drinks == [6 * (seat == 0) + (seat in seats) for seat in range(6)]


@pytest.mark.parametrize(("target", "drinks"), [("self", [0, 7, 0]), ("left", [0, 6, 1]), ("others", [1, 6, 1])])
def test_a_monsters_targets_are_found_from_its_holder(scene, target, drinks):
    assert moves(monster(scene, f"on_defeat: {target} drink 1"), 2, 1).turn().drinks == drinks


@pytest.mark.parametrize(("seat", "target", "drinks"), [(1, "left", [6, 0, 7, 1]), (3, "right", [6, 1, 7, 0])])
def test_left_and_right_pass_over_a_player_who_is_out(scene, seat, target, drinks):
    limit = {"capacity_model": "fixed", "fixed_capacity": 6}
    played = action(
        scene, f"{target} drink 1", seat, players=4, set=limit, treasures=[treasure("keg", "instant", "self drink 7")]
    )
    assert played.plays(2, "keg").turn().drinks == drinks


@shows("chosen")
def test_chosen_is_any_player_and_one_pick_serves_the_whole_card(scene):
    played = instant(scene, "chosen drink 1; chosen level 1").answers(1, "pick_player", 2).turn()
    assert (played.offered(1, "pick_player"), played.drinks, played.levels) == ([[0, 1, 2]], [6, 0, 1], [2, 1, 2])


@pytest.mark.parametrize(("target", "equals"), [("leader", [0, 3]), ("last_place", [1, 2])])
def test_the_cards_player_picks_among_equals(scene, target, equals):
    played = instant(scene, f"{target} drink 1", players=4).at_levels(3, 1, 1, 3)
    played.answers(1, "pick_player", equals[1]).turn()
    assert (played.offered(1, "pick_player"), played.drinks[equals[1]], sum(played.drinks)) == ([equals], 1, 7)


@shows("actor")
def test_the_actor_is_whoever_set_the_trigger_off(scene):
    assert monster(scene, "on_action: actor drink 1").slots(2, "blank").turn().drinks == [6, 0, 1]
    assert aims(laid(scene, "on_targeted: actor drink 3", 2), 1, "copper", 2).turn().drinks == [6, 3, 1]


def test_the_actor_of_a_reply_is_the_answered_cards_player(scene):
    assert answered(scene, "self none", "actor drink 2").turn().drinks == [6, 2, 0]


@shows("monster")
def test_the_monster_is_the_fight_as_a_whole(scene):
    assert action(scene, "monster scale_drinks 2").slots(0, "brew_bait").turn().drinks == [24, 0, 0]


@shows("answered_card")
def test_the_answered_card_is_the_one_just_before_in_the_chain(scene):
    played = answered(scene, "self drink 1", "self drink 2").replies_with(0, "fizzle", "retort")
    assert played.turn().drinks == [6, 1, 0]


# Options


@shows("cost_drinks", "cost_cards")
@pytest.mark.parametrize(("is_cancelled", "total"), [(False, 9), (True, 6)])
def test_costs_are_paid_when_a_card_is_played(scene, is_cancelled, total):
    played = action(scene, "monster add_drinks 3 cost_drinks=2 cost_cards=2").holds(1, "blank", "blank", "blank")
    if is_cancelled:
        played.replies_with(2, "fizzle", "trick")
    assert (played.turn().drinks, played.hand(1)) == ([total, 2, 0], ["blank"])


@pytest.mark.parametrize(("spare", "can_play"), [(1, False), (2, True)])
def test_a_card_is_on_offer_only_with_other_cards_to_pay_for_it(scene, spare, can_play):
    played = with_card(scene, "action", "self none cost_cards=2").holds(1, "trick", *["blank"] * spare).turn()
    assert (played.ids.index("trick") in played.offered(1, "use_slot")[0]) == can_play


@on_permanents_and_realms
@pytest.mark.parametrize("times", [0, 1, 2])
def test_a_triggered_cost_is_paid_each_time_that_the_effect_is_taken_up(scene, carrier, times):
    played = laid(scene, "on_pass: left drink 5 cost_drinks=2 cost_cards=1", carrier=carrier)
    played.answers(0, "pay_for_benefit", *[True] * times).turn()
    assert (played.drinks, played.hand_sizes[0]) == ([6 + 2 * times, 5 * times, 0], 4 - times)


def test_a_monsters_cost_is_its_holders(scene):
    played = monster(scene, "on_action: actor drink 5 cost_drinks=2").answers(0, "pay_for_benefit", True)
    assert played.slots(2, "blank").turn().drinks == [8, 0, 5]


@shows("limit", "per_circle", "per_game")
@pytest.mark.parametrize(("limit", "totals"), [("", [2, 3]), ("limit=per_circle", [1, 2]), ("limit=per_game", [1, 1])])
def test_a_limit_is_for_a_circle_or_for_the_game(scene, limit, totals):
    played = laid(scene, f"on_pass: right drink 1 {limit}")
    assert [played.turn().drinks[2] for _ in totals] == totals


def test_a_limit_is_for_each_player(scene):
    played = instant(scene, "self drink 1 limit=per_game").plays(1, "trick").plays(2, "trick")
    assert played.turn().drinks == [6, 1, 1]


def test_a_limit_replaces_that_of_activate(scene):
    played = laid(scene, "activate: right drink 1 limit=per_game")
    played.quiet["activate"] = whenever_it_can
    assert played.turn().turn().drinks[2] == 1


@shows("only", "boss", "non_boss")
@pytest.mark.parametrize(("only", "boss_share"), [("boss", 9), ("non_boss", 10)])
def test_only_names_the_fight_that_an_effect_needs(scene, only, boss_share):
    played = laid(scene, f"on_fight: self reduce_drinks 1 only={only}").reveals("boss").turn()
    assert (played.drinks[0], played.tallies[0].largest_fight) == (10 + 6 - 1, boss_share)


@pytest.mark.parametrize("only", ["boss", "non_boss"])
def test_an_effect_with_only_needs_a_fight(scene, only):
    played = instant(scene, f"self drink 1; self drink 2 only={only}", window="after_rewards")
    assert played.turn().drinks == [6, 1, 0]


@pytest.mark.parametrize("carrier", ["permanent", "monster"])
def test_a_passive_for_bosses_starts_when_a_drawn_boss_makes_it_a_boss_fight(scene, carrier):
    played = with_card(scene, carrier, "passive: all forbid what=action only=boss", set={"baited_boss_social": True})
    first = "trick" if carrier == "monster" else "plain"
    if carrier == "permanent":
        played.has_laid(0, "trick")
    played.reveals(first, "boss").slots(0, "brew_bait").holds(1, "boozeblood").turn()
    assert played.offered(1, "use_slot") == []


@shows("roll_at_least")
@pytest.mark.parametrize(("face", "drinks"), [(4, 0), (5, 1), (6, 1)])
def test_roll_at_least_acts_on_one_such_roll_for_all_its_targets(scene, face, drinks):
    assert instant(scene, "all drink 1 roll_at_least=5").turn(face).drinks == [6 + drinks, drinks, drinks]


# How long things last


@pytest.mark.parametrize(
    ("window", "levels"), [("after_reveal", [3, 2, 2]), ("after_rewards", [2, 3, 2])], ids=["present", "next"]
)
def test_a_bonus_lasts_until_the_present_fight_is_over_or_else_the_next(scene, window, levels):
    played = instant(scene, "all roll_bonus 1", window=window).at_levels(3, 3, 3)
    for seat in range(3):
        runs(played, seat).turn(3)
    assert played.levels == levels


@shows("on_failed_run", "keep_level")
@pytest.mark.parametrize(("face", "drinks"), [(3, 1), (4, 0)])
def test_a_failed_run_can_be_made_to_cost_no_level(scene, face, drinks):
    played = laid(scene, "on_failed_run: self keep_level; left drink 1", carrier="realm").at_levels(3, 1, 1)
    assert (runs(played).turn(face).levels[0], played.drinks[1]) == (3, drinks)


@shows("on_level_up", "on_rival_level_up")
@pytest.mark.parametrize(("mover", "drinks"), [(0, [6 + 2, 0, 0]), (1, [0, 6 + 1, 0])])
def test_a_level_is_gained_by_the_owner_or_by_a_rival(scene, mover, drinks):
    played = laid(scene, "on_level_up: actor drink 2; on_rival_level_up: actor drink 1", carrier="realm")
    assert played.turn(seat=mover).drinks == drinks


@shows("holder_left", "holder_right")
@pytest.mark.parametrize(("target", "drinks"), [("holder_left", [0, 6, 0]), ("holder_right", [0, 0, 6])])
def test_the_holder_s_neighbours_are_counted_from_the_holder(scene, target, drinks):
    assert with_card(scene, "instant", f"{target} move").plays(1, "trick").turn().drinks == drinks


@shows("take")
def test_an_answered_card_can_be_taken(scene):
    thief = treasure("thief", "interrupt", "answered_card cancel; answered_card take") | {"answers": "instant"}
    played = with_card(scene, "instant", "self drink 5", treasures=[thief]).plays(1, "trick")
    played.replies_with(2, "thief", "trick").turn()
    assert ("trick" in played.hand(2), "trick" in played.discards, played.drinks[1]) == (True, False, 0)
