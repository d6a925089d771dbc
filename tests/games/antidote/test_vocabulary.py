"""Triggers, targets and options, as the manual's effect-words.md defines them; and that no word goes untested."""

import sys

import pytest

from simulate.engine.tables import words
from simulate.games.antidote import NO_CARD, Moment
from simulate.games.antidote.effects import verb
from simulate.games.antidote.effects.catalogue import TRIGGERS
from simulate.games.antidote.kernel.vocabulary import Target
from simulate.games.antidote.setup.table_columns import OPTIONS, SHAPES
from tests.games.antidote import test_vocabulary_effects
from tests.games.antidote.made_up import before, challenging, playing, reach, with_loot, with_meddling, with_monster
from tests.games.vocabulary import section, shown_in, shows, words_with_a_row

WINDOWS = ["turn_start", "duel_roll", "move_roll", "reveal"]  # in the order of `busy_turn`
# At each time that it acts in `busy_turn`: the dice rolled so far, its holder's space, and the monsters in the deck.
ITEM_TIMES = {
    "turn_start": [(0, "r4", 2)],
    "duel_roll": [(2, "r4", 2)],
    "move_roll": [(3, "r4", 2)],
    "reveal": [(3, "r5", 2)],
    "battle_roll": [(4, "r5", 2), (5, "r5", 2)],
    "on_duel_won": [(2, "r4", 2)],
    "on_miss": [(4, "r5", 2)],
    "on_defeat": [(5, "r5", 1)],
}
# How often it acts if the fighter retreats after two rolls, and if it wins with the third.
MONSTER_TIMES = {"reveal": (1, 1), "battle_roll": (2, 3), "on_miss": (2, 2), "on_defeat": (0, 1)}


def on(table, *triggers):
    return [f"{trigger} on {table}" for trigger in triggers]


def busy_turn(played):
    """Seat 0 wins a duel, moves a step and beats a wolf at the second roll. That costs it 4 breaths, and seat 1 one."""
    return challenging(before(played, "grey_wolf"), "r4").turn(8, 3, 1, 3, 6)


def test_every_word_of_the_vocabulary_has_a_test():
    shown = shown_in(sys.modules[__name__], test_vocabulary_effects)
    cells = {shape.name: shape.fields["effects"].kind for shape in SHAPES if "effects" in shape.fields}
    triggers = [word for table, cell in cells.items() if table != "drops" for word in on(table, *cell.triggers_here)]
    assert shown == {*verb.usages, *triggers, *words(Target).values(), *OPTIONS}
    assert cells["drops"] == cells["loot"]


def test_every_word_of_the_vocabulary_is_in_the_docs():
    expected = {"Triggers": TRIGGERS, "Targets": words(Target).values(), "Options": OPTIONS, "Words": verb.usages}
    for heading, own in expected.items():
        assert words_with_a_row(section("antidote", heading)) == sorted(own)


# Triggers on Loot and Drops


@shows(*on("loot", *ITEM_TIMES))
@pytest.mark.parametrize("table", ["loot", "drops"])
@pytest.mark.parametrize(("trigger", "expected"), ITEM_TIMES.items())
def test_an_item_with_uses_is_offered_whenever_its_trigger_comes(scene, table, trigger, expected):
    played, times = scene(**{table: [{"id": "charm", "uses": 9, "effects": f"{trigger}: self breaths 10"}]}), []

    def note(view):
        times.append((5 - len(played.faces), played.space(0), len(played.game.decks[0])))
        return True

    busy_turn(played.holds(0, "charm").breathes(0, 20).answers(0, "use_card", *[note] * 9))
    assert (times, played.breaths[0]) == (expected, 16 + 10 * len(expected))


@pytest.mark.parametrize(("trigger", "times"), ITEM_TIMES.items())
def test_a_lasting_item_acts_by_itself_and_stays(scene, trigger, times):
    played = busy_turn(with_loot(scene, f"{trigger}: self breaths 10").breathes(0, 20))
    assert (played.breaths[0], played.offered(0, "use_card"), played.hand(0)) == (16 + 10 * len(times), [], ["charm"])


@pytest.mark.parametrize("trigger", ITEM_TIMES)
def test_an_item_ignores_what_others_do(scene, trigger):
    played = scene(players=3, loot=[{"id": "charm", "uses": 0, "effects": f"{trigger}: self breaths 10"}])
    assert busy_turn(played.holds(2, "charm").breathes(2, 20)).breaths[2] == 20


def test_a_refusal_costs_no_use_and_the_last_use_takes_the_card(scene):
    played = with_loot(scene, "move_roll: self steps 3", uses=2).answers(0, "use_card", True, False, True)
    turns = [(reach(played, 0, 1), played.hand(0)) for _ in range(4)]
    assert turns == [(4, ["charm"]), (1, ["charm"]), (4, []), (1, [])]


@shows(*on("loot", "play"))
@pytest.mark.parametrize("window", WINDOWS)
def test_an_item_is_played_in_any_window(scene, window):
    played = busy_turn(with_loot(scene, "play: self breaths 10", uses=1).breathes(0, 20).plays(0, "charm", window))
    assert (played.breaths[0], played.hand(0)) == (26, [])


def test_a_lasting_item_is_played_once_between_its_holders_turns(scene):
    played = with_loot(scene, "play: rival breaths -10")
    played.plays(0, "charm").tries(0, "charm").tries(0, "charm", "move_roll")
    assert [played.turn(1).breaths[1] for _ in range(3)] == [40, 39, 29]
    assert played.hand(0) == ["charm"]


@shows(*on("loot", "passive"))
def test_a_passive_effect_acts_at_every_roll_and_uses_nothing_up(scene):
    played = with_loot(scene, "passive: self steps 2", uses=1)
    assert [reach(played, seat, 3) for seat in (0, 1, 0)] == [5, 3, 5]
    assert (played.hand(0), played.offered(0, "use_card")) == (["charm"], [])


@shows(*on("loot", "on_gain"))
def test_on_gain_acts_unasked_whenever_the_card_comes_to_a_hand(scene):
    cards = {
        "loot": [{"id": "charm", "uses": 3, "effects": "on_gain: self breaths -10"}],
        "meddling": [{"id": "trick", "effects": "play: rival steal_card"}],
    }
    played = scene(**cards).at(0, "a3").holds(1, "trick")
    played.game.corners[0] = played.table.corners[0] = played.ids.index("charm")
    assert played.walks(0, "a4").turn(1).breaths == [39, 50]
    assert played.plays(1, "trick").turn(1).breaths == [39, 39]
    assert played.offered(0, "use_card") == played.offered(1, "use_card") == []


@shows(*on("loot", "on_meddled"))
@pytest.mark.parametrize(("victim", "breaths"), [(0, [45, 50, 40]), (1, [49, 46, 50])])
def test_on_meddled_answers_the_meddler_if_it_aims_at_the_holder(scene, victim, breaths):
    played = with_loot(scene, "on_meddled: rival breaths -10", players=3).holds(2, "coughing_fit")
    assert played.plays(2, "coughing_fit").answers(2, "pick_rival", victim).turn(1).breaths == breaths


@shows(*on("loot", "on_expire"))
@pytest.mark.parametrize(("start", "faces", "breaths"), [(2, [1], [1, 50]), (1, [], [0, 40])])
def test_on_expire_acts_when_its_holder_reaches_0(scene, start, faces, breaths):
    played = with_loot(scene, "on_expire: rival breaths -10").breathes(0, start).turn(*faces)
    assert (played.breaths, played.pawns[0].alive) == (breaths, start == 2)


# Triggers on Meddling


@shows(*on("meddling", "play", *WINDOWS))
@pytest.mark.parametrize("trigger", ["play", *WINDOWS, "on_meddled", "on_expire"])
def test_meddling_is_offered_only_in_the_windows_of_its_trigger(scene, trigger):
    played, offers = with_meddling(scene, f"{trigger}: rival breaths -10", holder=2, players=3), []
    played.answers(2, "play_card", *[lambda view: offers.append(Moment(view.table.moment).name.lower()) or NO_CARD] * 9)
    busy_turn(played)
    assert offers == [window for window in WINDOWS if trigger in (window, "play")]


@pytest.mark.parametrize("window", WINDOWS)
def test_meddling_that_names_a_window_hits_the_player_whose_turn_it_is(scene, window):
    played = busy_turn(playing(scene, f"{window}: rival breaths -10", 2, window, players=3))
    assert (played.breaths, played.hand(2), played.offered(2, "pick_rival")) == ([36, 49, 50], [], [])


@shows(*on("meddling", "on_meddled"))
def test_meddling_for_on_meddled_is_played_in_reply_and_hits_the_meddler(scene):
    played = playing(scene, "on_meddled: rival breaths -10", 1, "on_meddled", players=3).holds(2, "coughing_fit")
    played.plays(2, "coughing_fit").answers(2, "pick_rival", 1).turn(1)
    assert (played.breaths, played.hand(1)) == ([49, 46, 40], [])


@shows(*on("meddling", "on_expire"))
def test_meddling_for_on_expire_is_played_on_reaching_0(scene):
    played = playing(scene, "on_expire: self revive 9", moment="on_expire").breathes(0, 1)
    played.answers(0, "cash_to_live", NO_CARD).turn(1)
    assert (played.breaths[0], played.pawns[0].alive, played.hand(0)) == (9, True, [])


@shows(*on("loot", "on_collect"))
@pytest.mark.parametrize(("needs", "breaths"), [(1, 29), (5, 19)])
def test_on_collect_acts_only_when_an_ingredient_is_taken(scene, needs, breaths):
    played = with_loot(scene, "on_collect: self breaths 10").breathes(0, 20).needs(0, needs)
    assert played.at(0, "r9").walks(0, "foxglove").turn(1).breaths[0] == breaths


def test_a_defender_who_wins_a_duel_has_won_it_against_the_challenger(scene):
    played = scene(loot=[{"id": "glove", "uses": 0, "effects": "on_duel_won: rival breaths -10"}])
    plain = challenging(scene(), "r4").turn(3, 8, 1).breaths
    assert challenging(played.holds(1, "glove"), "r4").turn(3, 8, 1).breaths == [plain[0] - 10, plain[1]]


# Triggers on monsters


@shows(*on("monsters", *MONSTER_TIMES))
@pytest.mark.parametrize(("trigger", "times"), MONSTER_TIMES.items())
def test_a_monster_acts_on_its_fighter(scene, trigger, times):
    won = before(with_monster(scene, f"{trigger}: self breaths -10"), "beast")
    assert won.turn(1, 1, 1, 6).breaths == [46 - 10 * times[1], 50]
    fled = before(with_monster(scene, f"{trigger}: self breaths -10"), "beast")
    assert fled.answers(0, "keep_fighting", True, True, False).turn(2, 1, 1).breaths == [47 - 10 * times[0], 50]


# Targets


@shows("self", "rival", "all_rivals", "all")
@pytest.mark.parametrize(
    ("target", "breaths"),
    [("self", [49, 40, 50]), ("rival", [49, 50, 40]), ("all_rivals", [39, 50, 40]), ("all", [39, 40, 40])],
)
def test_a_target_names_players_as_the_cards_player_sees_them(scene, target, breaths):
    played = playing(scene, f"play: {target} breaths -10", 1, players=3).answers(1, "pick_rival", 2).turn(1)
    assert (played.breaths, played.offered(1, "pick_rival")) == (breaths, [[0, 2]] * (target == "rival"))


@shows("leader", "last_place", "left", "right")
@pytest.mark.parametrize(("target", "seat"), [("left", 1), ("right", 4), ("leader", 3), ("last_place", 2)])
def test_a_position_names_one_player_with_no_pick(scene, target, seat):
    played = playing(scene, f"play: {target} breaths -10", players=5).carries(3, 0, 1, 2).needs(2, *range(10)).turn(1)
    assert played.breaths == [49, *(40 if other == seat else 50 for other in range(1, 5))]
    assert played.offered(0, "pick_rival") == []


def test_the_rival_in_a_duel_is_the_opponent(scene):
    played = busy_turn(with_loot(scene, "duel_roll: rival breaths -10", players=3))
    assert (played.breaths, played.offered(0, "pick_rival")) == ([46, 39, 50], [])


@shows("monster")
def test_the_monster_is_the_one_being_fought_by_anybody(scene):
    played = before(playing(scene, "reveal: monster monster_level 3", 1, "reveal"), "grey_wolf").turn(1, 8, 9)
    assert (played.breaths[0], len(played.game.decks[0])) == (47, 1)


# Lingering, and the options


@shows("duration")
@pytest.mark.parametrize(("option", "steps"), [("", [2, 5, 5, 5]), ("duration=3", [2, 2, 2, 5])])
def test_an_effect_lingers_for_its_duration_in_the_targets_turns_or_else_for_one(scene, option, steps):
    played = playing(scene, f"play: rival steps -3 {option}").turn(1)
    assert [(reach(played, 1, 5), reach(played, 0, 5)) for _ in steps] == [(count, 5) for count in steps]


def test_an_effect_on_a_roll_under_way_acts_at_once_and_does_not_linger(scene):
    played = playing(scene, "play: rival steps -3", 1, "move_roll")
    assert [reach(played, 0, 5) for _ in range(2)] == [2, 5]


def test_the_same_effect_again_only_restarts_its_time(scene):
    played = playing(scene, "play: rival steps -1 duration=2").holds(0, "trick").turn(1)
    assert reach(played, 1, 5) == 4
    played.plays(0, "trick").turn(1)
    assert [reach(played, 1, 5) for _ in range(3)] == [4, 4, 5]


def test_a_player_bears_24_lingering_effects_and_the_oldest_gives_way(scene):
    amounts = [[10, 1, 1, 1, 1], *[[1] * 5] * 4]
    rows = [
        {"id": f"charm{number}", "uses": 1, "effects": "; ".join(f"on_gain: self steps {n}" for n in steps)}
        for number, steps in enumerate(amounts)
    ]
    assert reach(scene(loot=rows).holds(0, *[row["id"] for row in rows]), 0, 1) == 1 + 24


LEVELS = {"bridge_goblin": 5, "grey_wolf": 6, "marsh_hag": 7}


@shows("min_level", "max_level")
@pytest.mark.parametrize(
    ("options", "levels"), [("min_level=6", [6, 7]), ("max_level=6", [5, 6]), ("min_level=6 max_level=6", [6])]
)
@pytest.mark.parametrize(("monster", "level"), LEVELS.items())
def test_levels_limit_an_effect_to_fights_with_such_a_monster(scene, options, levels, monster, level):
    played = before(with_loot(scene, f"reveal: rival breaths -10 {options}"), monster).turn(1, 10)
    assert played.breaths[1] == (40 if level in levels else 50)


def test_a_bonus_limited_by_level_is_of_no_use_in_a_duel(scene):
    played = challenging(with_loot(scene, "passive: self roll_bonus 5 min_level=2")).turn(4, 5, 1)
    assert (played.held(0), played.held(1)) == ([], [0])


@pytest.mark.parametrize(("monster", "faces", "breaths"), [("bridge_goblin", [5], 48), ("grey_wolf", [7, 8], 47)])
def test_an_effect_limited_by_level_lingers_until_such_a_fight(scene, monster, faces, breaths):
    played = playing(scene, "play: rival roll_bonus -2 duration=3 min_level=6").turn(1)
    assert before(played, monster, seat=1).turn(1, *faces).breaths[1] == breaths


def test_effects_set_off_effects_at_most_four_deep(scene):
    rows = [{"id": "magnet", "copies": 9, "uses": 0, "effects": "on_gain: self breaths -1; rival steal_card"}]
    played = scene(loot=rows).holds(1, *["magnet"] * 8).holds(0, "magnet")
    assert played.breaths[0] == 46
