"""Random rule sets and cards, played in the compiled kernel with every index checked."""

import pytest
from hypothesis import example, given, settings

import simulate
from simulate.games.catquest.effects.catalogue import TARGETS, TRIGGERS
from simulate.games.catquest.setup.table_columns import OPTIONS
from tests.games.catquest.audit import audit_states, item_accounts
from tests.games.catquest.random_rules import (
    BIGGEST_SIZES,
    EFFECT_CELLS,
    EFFECT_COLUMNS,
    WORDS,
    RuleSet,
    rule_sets,
    switches,
)
from tests.games.random_rules import FORMS, SHARED_OPTIONS, forms_in, table_files
from tests.time_limit import UNSHRUNK, time_limited

pytestmark = pytest.mark.slow

SCRIPTED = ["brawler", "evolver", "hexer", "medic", "kid"]
BIGGEST = [RuleSet({"teams": teams, "item_limit": 60}, tuple(WORDS), BIGGEST_SIZES) for teams in ("build", "random")]
DEFAULTS = {"max_turns": 400, "kills_to_win": 4, "kill_count": "cumulative"}

with_all_bots = pytest.mark.parametrize("bots", [["random"], SCRIPTED], ids=["random", "scripted"])


def over_rule_sets(count):
    def decorate(test):
        for rule_set in BIGGEST:
            test = example(rule_set=rule_set)(test)
        return settings(max_examples=count, phases=UNSHRUNK)(given(rule_set=rule_sets())(test))

    return decorate


def play(rule_set, bots, games):
    with rule_set.files() as files:
        options = {"strategies": rule_set.line_up(bots), "rules": files, "set": rule_set.settings}
        return simulate.run("catquest", games=games, jobs=1, **options)


def tables_of(rule_set, bots, games):
    results = play(rule_set, bots, games)
    return results.games, results.seats


def replay_differences(rule_set, bots):
    """Of a later game, so that anything left over from the games before it shows."""
    return play(rule_set, bots, 20).replay(2 + rule_set.card_seed % 18).differences


def played_with(cats, bots, chosen):
    with table_files({"cats": cats}) as files:
        results = simulate.run("catquest", games=20, strategies=bots, jobs=1, rules=files, set=chosen)
    return results.games, results.seats


def compile_everything():
    play(BIGGEST[0], ["random", *SCRIPTED], 1)


@pytest.fixture(scope="module")
def in_time():
    with time_limited(compile_everything) as call:
        yield call


@with_all_bots
@over_rule_sets(15)
def test_hp_and_energy_stay_in_range_and_the_lines_in_order(in_time, bots, rule_set):
    assert in_time(audit_states, rule_set, bots, 40) == 2 * 40


@with_all_bots
@over_rule_sets(5)
def test_every_item_brought_is_in_play_or_accounted_for(in_time, bots, rule_set):
    for brought, found in in_time(item_accounts, rule_set, bots, 2):
        assert found == brought


@with_all_bots
@over_rule_sets(10)
def test_every_game_ends_as_its_kills_say(in_time, bots, rule_set):
    games, seats = in_time(tables_of, rule_set, bots, 100)
    rules = DEFAULTS | rule_set.settings
    assert (len(games), len(seats)) == (100, 200)
    assert seats.won.tolist() == (seats.score >= rules["kills_to_win"]).tolist()
    assert games.outcome.tolist() == [["timeout", "win", "draw"][n] for n in seats.groupby("game").won.sum()]
    assert seats.groupby("game").win_share.sum().tolist() == (games.outcome != "timeout").tolist()
    assert games.winner.notna().tolist() == (games.outcome == "win").tolist()
    assert games.winner.dropna().tolist() == seats.seat[seats.win_share == 1].tolist()
    assert games.turns.between(0, rules["max_turns"]).all()  # starting items can decide it before turn 1
    assert (games.turns[games.outcome == "timeout"] == rules["max_turns"]).all()
    assert rules["kill_count"] == "dead_now" or seats.score.tolist() == seats.kills.tolist()


@with_all_bots
@over_rule_sets(6)
def test_a_replay_in_the_uncompiled_kernel_matches(in_time, bots, rule_set):
    assert in_time(replay_differences, rule_set, bots) == []


@with_all_bots
@pytest.mark.parametrize("teams", ["build", "random"])
def test_a_stall_is_a_timeout_that_nobody_wins(in_time, bots, teams):
    harmless = {"fallback_damage": 0, "item_limit": 0, "teams": teams}
    games, seats = in_time(played_with, [{"id": "pacifist", "hp": 60, "energy": 0}], bots, harmless)
    assert (set(games.outcome), set(games.turns), games.winner.count()) == ({"timeout"}, {400}, 0)
    assert (seats.won.sum(), seats.win_share.sum()) == (0, 0)


@pytest.mark.parametrize("bot", SCRIPTED)
@settings(max_examples=6, phases=UNSHRUNK)
@given(switches())
def test_with_the_stand_ins_a_scripted_bot_hardly_ever_stalls(in_time, bot, chosen):
    """With `same_column`, empty columns stall a game whoever plays."""
    games, _ = in_time(tables_of, RuleSet(chosen | {"targeting": "any_front"}), [bot], 200)
    assert (games.outcome == "timeout").mean() < 0.05


@pytest.mark.parametrize("bot", SCRIPTED)
def test_a_bot_builds_a_legal_team_even_of_cats_that_are_worse_than_nothing(in_time, bot):
    cats = [{"id": f"dud_{n}", "hp": 1, "energy": 0, "abilities": "self damage_bonus -999"} for n in range(6)]
    _, seats = in_time(played_with, cats, [bot], {})
    assert set(seats.filter(regex=r"^cat_\d").astype(str).nunique(axis=1)) == {6}


def test_the_random_cards_reach_every_word_more_than_64_items_and_families_and_cats_with_no_attacks():
    tables = BIGGEST[0].tables()
    cells = [EFFECT_CELLS[name].read(row[EFFECT_COLUMNS[name]]) for name, rows in tables.items() for row in rows]
    clauses = [clause for cell in cells for clause in cell.clauses]
    used = {word for clause in clauses for word in (clause.trigger, clause.target, clause.verb, *clause.options)}
    assert used == {*WORDS, *TRIGGERS, *TARGETS, *OPTIONS, *SHARED_OPTIONS}
    assert forms_in(clauses) == FORMS
    assert min(len(tables["items"]), len({cat["family"] for cat in tables["cats"]})) > 64
    assert any(cat["attacks"] == "" for cat in tables["cats"])
