"""Random rule sets and cards, played in the compiled kernel with every index checked."""

import pytest
from hypothesis import assume, example, given, settings

import simulate
from simulate.games.drunkquest.effects.catalogue import TARGETS, TRIGGERS
from simulate.games.drunkquest.kernel.vocabulary import Outcome
from simulate.games.drunkquest.setup.table_columns import OPTIONS
from tests.games.drunkquest.audit import audit_states
from tests.games.drunkquest.one_card import aims, instant
from tests.games.drunkquest.random_rules import BIGGEST_SIZES, EFFECT_CELLS, EFFECT_COLUMNS, WORDS, RuleSet, rule_sets
from tests.games.random_rules import FORMS, SHARED_OPTIONS, forms_in
from tests.time_limit import UNSHRUNK, time_limited

pytestmark = pytest.mark.slow

SCRIPTED = ["chugger", "lightweight", "saboteur", "merchant", "party"]
DRINK_COLUMNS = ["drinks_own", "drinks_boss", "drinks_help", "drinks_cards", "drinks_abilities"]
USUAL = {"min_level": 1, "win_level": 6, "max_reveals": 60}
BIGGEST = RuleSet(USUAL, 6, tuple(WORDS), BIGGEST_SIZES, most_copies=4)
TINIEST = RuleSet(USUAL, 3, tuple(WORDS))

with_all_bots = pytest.mark.parametrize("bots", [["random"], SCRIPTED], ids=["random", "scripted"])


def over_rule_sets(count):
    def decorate(test):
        test = example(rule_set=BIGGEST)(example(rule_set=TINIEST)(test))
        return settings(max_examples=count, phases=UNSHRUNK)(given(rule_set=rule_sets())(test))

    return decorate


def play(rule_set, bots, games):
    with rule_set.files() as files:
        options = {"strategies": bots, "players": rule_set.players, "rules": files, "set": rule_set.settings}
        return simulate.run("drunkquest", games=games, jobs=1, **options)


def tables_of(rule_set, bots, games):
    results = play(rule_set, bots, games)
    return results.games, results.seats


def replay_differences(rule_set, bots):
    """Of a later game, so that anything left over from the games before it shows. Uncompiled, it has to be short."""
    results = play(rule_set.stopping_by(6), bots, 6)
    lengths = results.games.est_seconds[2:]
    return results.replay(lengths.idxmin()).differences if lengths.min() < 3 * 3600 else None


def compile_everything():
    play(BIGGEST, ["random", *SCRIPTED], 1)


@pytest.fixture(scope="module")
def in_time():
    with time_limited(compile_everything) as call:
        yield call


@with_all_bots
@over_rule_sets(15)
def test_cards_are_conserved_and_hands_and_levels_stay_within_their_limits(in_time, bots, rule_set):
    assert in_time(audit_states, rule_set, bots, 12) == 2 * 12


@with_all_bots
@over_rule_sets(8)
def test_every_game_ends_as_its_levels_say_and_its_drinks_add_up(in_time, bots, rule_set):
    games, seats = in_time(tables_of, rule_set, bots, 20)
    rules = rule_set.settings
    assert (len(games), len(seats)) == (20, 20 * rule_set.players)
    assert seats[DRINK_COLUMNS].sum(axis=1).tolist() == seats.drinks.tolist()
    assert (seats[DRINK_COLUMNS] >= 0).all(axis=None)
    assert seats.level.between(rules["min_level"], rules["win_level"]).all()
    assert games.reveals.between(0, rules["max_reveals"]).all()  # a card can decide it before the first
    ran_out = (games.reveals == rules["max_reveals"]) | (games.turns >= 6 * rules["max_reveals"])  # all may skip turns
    assert ran_out[games.outcome == "timeout"].all()
    for game, (_, table) in zip(games.itertuples(), seats.groupby("game"), strict=True):
        assert (game.outcome, table.seat[table.won].tolist()) == ending_of(table, rules["win_level"])


def ending_of(seats, win_level):
    still_in = seats[~seats.eliminated.astype(bool)]
    if at_the_top := still_in.seat[still_in.level == win_level].tolist():
        return "win" if len(at_the_top) == 1 else "shared_win", at_the_top
    if len(still_in) > 1:
        return "timeout", []
    return "last_standing" if len(still_in) else "all_out", still_in.seat.tolist()


def outcome_and_winners(played):
    played.turn().finish()
    return Outcome(played.game.summary.outcome), [seat for seat in range(3) if played.tallies[seat].won]


def test_nobody_who_is_out_wins_when_the_last_two_hit_each_other(scene):
    """Seat 1's Realm puts seat 2 out before seat 2's Copper lands. The rules allow either ending."""
    played = scene(set={"capacity_model": "fixed", "fixed_capacity": 0}).has_laid(1, "thorn_wood")
    aims(aims(played, 1, "silver", 0), 2, "copper", 1)
    assert outcome_and_winners(played) in [(Outcome.LAST_STANDING, [1]), (Outcome.ALL_OUT, [])]


def test_a_plain_win_has_one_winner_though_a_card_was_about_to_land(scene):
    played = instant(scene, "all level 1", realms=[{"id": "shrine", "effects": "on_targeted: self level 1"}])
    played.has_laid(2, "shrine").at_levels(1, 5, 5)
    assert outcome_and_winners(played) in [(Outcome.WIN, [2]), (Outcome.SHARED_WIN, [1, 2])]


@with_all_bots
@over_rule_sets(4)
def test_a_replay_in_the_uncompiled_kernel_matches(in_time, bots, rule_set):
    differences = in_time(replay_differences, rule_set, bots)
    assume(differences is not None)  # cards that draw each other can fill every window to its cap
    assert differences == []


def test_the_random_cards_reach_every_word_and_more_than_64_kinds_of_treasure():
    tables = BIGGEST.tables()
    cells = [
        EFFECT_CELLS[name].read(row[column])
        for name, rows in tables.items()
        for row in rows
        for column in EFFECT_COLUMNS[name]
    ]
    clauses = [clause for cell in cells for clause in cell.clauses]
    used = {word for clause in clauses for word in (clause.trigger, clause.target, clause.verb, *clause.options)}
    assert used == {*WORDS, *TRIGGERS, *TARGETS, *OPTIONS, *SHARED_OPTIONS}
    assert forms_in(clauses) == FORMS
    assert sum(row["copies"] > 0 for row in tables["treasures"]) > 64
