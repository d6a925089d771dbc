"""Random rule sets and cards, played in the compiled kernel with every index checked."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

import simulate
from simulate.games.antidote.setup.settings import SCHEMA
from tests.games.antidote.made_up import before, with_monster
from tests.games.antidote.random_rules import (
    EFFECT_CELLS,
    NUMBERS,
    SIZES,
    SWITCHES,
    WORDS,
    RuleSet,
    card_tables,
    rule_sets,
    switches,
)
from tests.games.random_rules import FORMS, forms_in
from tests.time_limit import UNSHRUNK, time_limited

pytestmark = pytest.mark.slow

SCRIPTED = ["racer", "survivor", "treasure_hunter", "bully", "casual"]
LOSSES = ["spent_move", "spent_fight", "spent_duel", "lost_cards"]
BIGGEST = RuleSet(6, {"variant": "sour", "start_breaths": 90, "max_turns": 1000}, tuple(WORDS), SIZES[-1])

with_all_bots = pytest.mark.parametrize("bots", [["random"], SCRIPTED], ids=["random", "scripted"])


def play(rule_set, bots, games):
    with rule_set.files() as files:
        options = {"players": rule_set.players, "rules": files, "set": rule_set.settings}
        return simulate.run("antidote", games=games, strategies=bots, jobs=1, **options)


def tables_of(rule_set, bots, games):
    results = play(rule_set, bots, games)
    return results.games, results.seats


def replay_differences(rule_set, bots):
    """Of the third game, so that anything left over from the games before it shows."""
    return play(rule_set, bots, 3).replay(2).differences


def compile_everything():
    play(RuleSet(6, {}), ["random", *SCRIPTED], 1)


@pytest.fixture(scope="module")
def in_time():
    with time_limited(compile_everything) as call:
        yield call


def check_breaths(rule_set, seats):
    """A small `max_turns` stops games in the middle, so the bounds are also seen there."""
    by_team = seats.spent_by_team if rule_set.settings["variant"] == "cooperative" else 0
    left = rule_set.starting_breaths + seats.gained - seats[LOSSES].sum(axis=1) - by_team
    assert left.tolist() == seats.breaths_left.tolist()
    assert (seats[["gained", *LOSSES]] >= 0).all(axis=None)
    assert seats.breaths_left.between(0, rule_set.cap).all()
    assert (seats.breaths_left[seats.expired_turn.notna()] == 0).all()
    assert (seats.breaths_left[seats.expired_turn.isna() & (seats.win_share == 0)] > 0).all()


def check_endings(rule_set, games, seats):
    most_turns = rule_set.settings["max_turns"]
    assert set(games.outcome) <= {"win", "all_expired", "timeout"}
    assert games.turns.between(1, most_turns).all()
    assert (games.turns[games.outcome == "timeout"] == most_turns).all()
    assert (games.outcome == "all_expired").tolist() == (games.expired_count == rule_set.players).tolist()
    assert seats.groupby("game").expired_turn.count().tolist() == games.expired_count.tolist()
    assert seats.groupby("game").win_share.sum().round(6).tolist() == (games.outcome == "win").astype(int).tolist()
    assert seats.expired_turn[seats.win_share > 0].isna().all()


@with_all_bots
@settings(max_examples=50, phases=UNSHRUNK)
@given(rule_sets())
@example(BIGGEST)
def test_breaths_balance_and_every_game_ends_with_one_win_or_none(in_time, bots, rule_set):
    games, seats = in_time(tables_of, rule_set, bots, 60)
    assert (len(games), len(seats)) == (60, 60 * rule_set.players)
    check_breaths(rule_set, seats)
    check_endings(rule_set, games, seats)


@with_all_bots
@settings(max_examples=10, phases=UNSHRUNK)
@given(rule_sets())
@example(replace(BIGGEST, settings={**BIGGEST.settings, "max_turns": 150}))
def test_a_replay_in_the_uncompiled_kernel_matches(in_time, bots, rule_set):
    assert in_time(replay_differences, rule_set, bots) == []


@pytest.mark.parametrize("bot", SCRIPTED)
@settings(max_examples=8, phases=UNSHRUNK)
@given(switches(), st.integers(2, 6))
def test_with_breath_to_spare_a_scripted_bot_finds_its_way_to_a_win(in_time, bot, chosen, players):
    assume((bot, chosen["variant"]) != ("survivor", "winner_take_all"))  # that takes duels, and it never duels
    ample = {"start_breaths": 9999, "coop_breaths": 9999, "max_turns": 5000}
    games, _ = in_time(tables_of, RuleSet(players, chosen | ample), [bot], 40)
    assert set(games.outcome) == {"win"}


@pytest.mark.parametrize("effects", ["reveal: self push 1", "reveal: monster bypass; self steps 1"])
def test_a_turn_ends_even_if_meeting_a_monster_costs_neither_breath_nor_steps(scene, effects):
    """Uncompiled, since `max_turns` cannot stop a single turn and nothing can interrupt the compiled kernel."""
    played = before(with_monster(scene, effects), "beast")

    def across(view):
        assert len(played.asked) < 3000, "the turn goes on for ever"
        return played.spaces[view.here.across]

    played.quiet |= {"step": across, "pick_space": across}
    assert played.turn(2).table.mover == 1 or played.game.is_over


def test_the_random_rules_reach_every_setting_every_word_and_more_than_64_kinds_of_card():
    tables = card_tables(Random(BIGGEST.card_seed), BIGGEST.words, BIGGEST.sizes)
    cells = [EFFECT_CELLS[table].read(row["effects"]) for table, rows in tables.items() for row in rows]
    assert {clause.verb for cell in cells for clause in cell.clauses} == set(WORDS)
    assert forms_in([clause for cell in cells for clause in cell.clauses]) == FORMS
    assert len(tables["meddling"]) + len(tables["loot"]) > 64
    assert {"variant", *SWITCHES, *NUMBERS} == {entry.key for entry in SCHEMA}
