"""The bot that comes with each game."""

import ctypes
from pathlib import Path

import pytest

import simulate
from simulate.engine.jit.calls import call
from simulate.engine.jit.exports import Export
from simulate.engine.jit.units import PythonUnit
from simulate.engine.run.match import Match
from simulate.engine.run.worker import Worker
from simulate.engine.state import open_streams
from simulate.learning import learners
from simulate.learning.learners import training_notices
from simulate.planning.setups import setup_for
from simulate.registry import GAMES, find_game

pytestmark = pytest.mark.slow

EDIT = {"cats.tiger_1.hp": 5}


def plan_for(game, **options):
    return setup_for("run", game, {"strategies": "learned", **options}).plan()


@pytest.mark.parametrize("game", GAMES)
def test_it_beats_the_best_scripted_bot(game):
    definition = find_game(game)
    seats = definition.rules.usual_players
    results = simulate.run(
        game, games=4000 if game == "quacks" else 400, strategies=["learned", *[definition.best_strategy] * (seats - 1)]
    )
    assert results.win_rates().set_index("strategy")["low"]["learned"] > 1 / seats


@pytest.mark.parametrize("game", GAMES)
def test_it_is_small_knows_every_variant_and_table_and_joins_no_default_line_up(game):
    rules = plan_for(game).rules
    assert (rules.data_folder / "learned.bot").stat().st_size <= 5_000_000
    assert "learned" not in rules.bots()
    plans = [plan_for(game, variant=name) for name in rules.variants()]
    plans += [plan_for(game, players=size) for size in rules.player_counts]
    assert list(training_notices(plans, adapts=False)) == []


@pytest.mark.parametrize("game", GAMES)
def test_its_rows_depend_neither_on_threads_nor_on_compiling(game):
    one, three = (simulate.run(game, games=60, strategies="learned", jobs=jobs, out=f"{jobs}") for jobs in (1, 3))
    assert one.seats.equals(three.seats)
    assert one.replay(59).matches


@pytest.mark.parametrize("game", GAMES)
def test_it_reads_nothing_that_the_last_game_left_behind(game):
    """Its work counts each input that it reads, so a stale one shows even where it tips no choice."""

    def work_in(worker, number):
        worker.workspace.space.work = 0
        worker.start_chunk(number)
        worker.play(number, 1)
        return worker.workspace.space.work

    for variant in plan_for(game).rules.variants() if game == "quacks" else [None]:
        match = Match(plan_for(game, variant=variant))
        used = Worker(match, 1)
        assert [work_in(used, n) for n in range(8)] == [work_in(Worker(match, 1), n) for n in range(8)]


@pytest.mark.parametrize("game", GAMES)
def test_its_choices_do_not_change_with_what_is_hidden(game):
    """It is asked each question twice: once after all that it cannot know has been dealt afresh, luck included."""
    match = Match(plan_for(game))
    worker, changes, leaks = Worker(match, 3), [], []
    state, engine, choose = worker.state, worker.engine, worker.engine.trained.after_choice

    def thoughts(arguments):
        options = len(worker.views[arguments[3]].options)
        return call(choose, arguments), list(worker.workspace.space.activations.chances[:options])

    def spy(*arguments):
        seat = arguments[3]
        view, key = worker.views[seat], engine.game_key
        saved, coin = [(record, bytes(record)) for record in (state, view, worker.memories[seat])], view._coin.state
        engine.game_key += len(changes) + 1
        open_streams(engine)
        before = bytes(state)
        call(match.redeal, (state, seat))
        changes.append(bytes(state) != before or game == "quacks")  # where only luck is hidden
        view._coin.state, engine.game_key = coin, key
        with_other_secrets = thoughts(arguments)
        for record, content in saved:
            ctypes.memmove(ctypes.addressof(record), content, len(content))
        found = thoughts(arguments)
        leaks.extend([view.decision] * (found != with_other_secrets))
        return found[0]

    unit = PythonUnit([Export(spy, (int,) * 5, 5, int)])
    engine.trained.after_choice = unit.addresses[0]
    worker.play(0, 3)
    assert sum(changes) > 20
    assert leaks == []


def test_a_run_says_that_it_has_not_been_adapted(cli):
    done = cli("run", "catquest", "-n", 10, "-s", "learned", "--set", "cats.tiger_1.hp=5")
    assert "learned has not been adapted" in " ".join((done.out + done.err).split())


def test_a_study_adapts_it_first_and_only_once(monkeypatch, capsys):
    monkeypatch.setattr(learners, "ADAPTING_MINUTES", 0.01)
    monkeypatch.setattr(learners, "ADAPTED", {})
    options = {"strategies": "learned", "games": 200, "only": ["sword", "hammer"]}
    assert not any("adapted" in text for text in simulate.impact("catquest", **options).summary()["warnings"])
    study = simulate.impact("catquest", set=EDIT, out="study", **options)
    assert any("first adapted" in text and "cats.tiger_1.hp" in text for text in study.summary()["warnings"])
    assert capsys.readouterr().err.count("Adapting learned") == len(learners.ADAPTED) == 1
    assert "first adapted" in Path("study/report.md").read_text("utf-8")


def test_an_edit_that_changes_nothing_is_given_no_effect(monkeypatch):
    """No game comes near either limit."""
    monkeypatch.setattr(learners, "ADAPTING_MINUTES", 0.02)
    study = simulate.compare("catquest", strategies=["learned", "evolver"], games=1000, set={"max_turns": 401})
    assert any("same adapted bot" in text for text in study.summary()["warnings"])
    differences = study.table()
    assert not ((differences["low"] > 0) | (differences["high"] < 0)).any()


def test_a_gate_with_a_baseline_keeps_the_bot_that_played_it(capsys):
    check = '[[check]]\nname = "length"\nmetric = "win_rate"\nby = "seat"\nmax_shift = 0.2\n'
    Path("gate.toml").write_text(f'game = "catquest"\nstrategies = ["learned"]\nmax_games = 2000\n{check}')
    simulate.update_baseline("gate.toml")
    assert simulate.check("gate.toml", set={"max_turns": 401})
    assert "has not been adapted" in capsys.readouterr().err
