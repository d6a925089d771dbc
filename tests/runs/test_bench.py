from pathlib import Path

import simulate
from simulate.engine.jit import units
from simulate.engine.run import trial_run

# Each run of this file makes a new function.
BOT = """
from simulate.games import catquest

bot = catquest.strategy("mine", base="brawler", compiled={})

def declare(place):
    @bot.decides
    def pick_target(view):
        return view.options[place]

declare(0)
"""


def noting(monkeypatch, owner, name):
    calls, original = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments: calls.append(arguments) or original(*arguments))
    return calls


def bench(folder: Path, compiled: bool):
    (folder / "mine.py").write_text(BOT.format(compiled))
    return simulate.bench("catquest", strategies=folder / "mine.py", seconds=0.001)


def test_a_bot_that_cannot_be_cached_is_compiled_and_tried_once(tmp_path, monkeypatch):
    monkeypatch.setattr(units, "fingerprint", lambda exports: None)
    compiles, trials = noting(monkeypatch, units.compiler(), "build"), noting(monkeypatch, trial_run, "compare")
    assert bench(tmp_path, compiled=True)["threads"]
    assert [exports[0].function.__module__ for exports, *_ in compiles].count("<mine.py>") == 1
    assert [how for _, _, how, _ in trials] == ["a second time", "as plain Python"]


def test_an_uncompiled_bot_s_trial_games_are_not_timed(tmp_path, monkeypatch):
    trials = noting(monkeypatch, trial_run, "compare")
    assert bench(tmp_path, compiled=False)["threads"]
    assert [how for _, _, how, _ in trials] == ["a second time", "as plain Python"]
