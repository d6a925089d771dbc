"""The compile cache is never stale. These tests edit a copy of the package and run it in new processes."""

import os
import shutil
from pathlib import Path

import pandas as pd
import pytest
import simulate.strategies

import simulate
from simulate.engine.jit import cache
from tests.command import in_new_process

pytestmark = pytest.mark.slow


class Copy:
    def __init__(self, root):
        self.root, self.runs = root, 0
        simulate.run("quacks", games=1, strategies="threshold")  # the copy has the same sources, so it starts warm
        skip = shutil.ignore_patterns("__pycache__")
        shutil.copytree(Path(simulate.__file__).parent, root / "simulate", ignore=skip)
        shutil.copytree(simulate.strategies.__path__[0], root / "simulate/strategies", ignore=skip, dirs_exist_ok=True)
        if cache.cache_folder().exists():
            shutil.copytree(cache.cache_folder(), root / "cache")

    def command(self, *arguments, **variables):
        environment = {**os.environ, "SIMULATE_CACHE_DIR": str(self.root / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}
        return in_new_process(*arguments, cwd=self.root, env=environment | variables)

    def play(self, *options, **variables):
        self.runs += 1
        arguments = "run", "quacks", "-n", 50, "-s", "threshold", "--set", "fortune_cards=false", "--out", self.runs
        done = self.command(*arguments, *options, **variables)
        assert done.status == 0, done.err
        return pd.read_parquet(self.root / str(self.runs) / "seats"), done.err

    def edit(self, file, old, new):
        path = self.root / "simulate" / file
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))


@pytest.fixture
def copy(tmp_path):
    return Copy(tmp_path)


def test_an_edit_to_a_kernel_is_used_at_once_and_then_cached(copy):
    before, _ = copy.play()
    copy.edit(
        "games/quacks/kernel/gains.py", "seat.tally.die_rolls += 1", "seat.tally.die_rolls += 2"
    )  # a callee's callee
    edited, notices = copy.play()
    assert "Compiling the quacks kernel" in notices
    assert edited.die_rolls.equals(2 * before.die_rolls)
    cached, notices = copy.play()
    assert "Compiling" not in notices
    assert cached.equals(edited)
    replayed = copy.command("replay", 1, 0)
    assert replayed.status == 4
    assert "Changed since the run: the game's code" in replayed.out


def test_an_edit_to_a_built_in_bot_is_used_at_once(copy):
    assert copy.play()[0].explosions.sum() > 0
    copy.edit("strategies/quacks/threshold.py", "< params.white", "< 0")
    seats, notices = copy.play()
    assert seats.explosions.sum() == 0
    assert "kernel" not in notices


def test_changed_numbers_books_and_parameters_compile_nothing(copy):
    changes = "--set", "prices.blue.1=[1,2,3]", "--set", "book_set=random", "--set", "amounts.red.1.bonus=4"
    assert "Compiling" not in copy.play(*changes, "-s", "threshold:white=4", "-p", 3)[1]


def test_a_truncated_cache_file_costs_only_a_compile(copy):
    before, _ = copy.play()
    for file in (copy.root / "cache").glob("TheThresholdBot-*.o"):
        file.write_bytes(file.read_bytes()[:100])
    after, notices = copy.play()
    assert "Compiling the threshold bot" in notices
    assert after.equals(before)


def test_the_same_games_are_played_without_the_jit(copy):
    uncompiled, notices = copy.play(NUMBA_DISABLE_JIT="1")
    assert "Compiling" not in notices
    assert uncompiled.equals(copy.play()[0])


def test_a_cache_that_cannot_be_written_is_no_error(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SIMULATE_CACHE_DIR", str(tmp_path / "file" / "cache"))
    cache.write("unit.o", b"code")
    assert cache.read("unit.o") is None


def test_an_edit_to_a_story_or_a_chart_compiles_nothing_and_lets_a_run_go_on(copy):
    copy.play()
    for file in ("games/quacks/reporting/story.py", "games/quacks/reporting/report_views.py", "report/figures.py"):
        copy.edit(file, "\nfrom ", "\n# edited\nfrom ")
    copy.runs -= 1
    assert "Compiling" not in copy.play("--resume")[1]


@pytest.mark.parametrize("file", ["framework/packing.py", "kit/steps.py", "games/quacks/setup/packing.py"])
def test_a_run_is_not_resumed_across_an_edit_that_could_change_it(copy, file):
    game = "catquest" if "framework" in file else "quacks"
    run = ("run", game, "-n", 5, "-s", "random", "--out", "out", "--resume")
    assert copy.command(*run, NUMBA_DISABLE_JIT="1").status == 0
    copy.edit(file, "\nfrom ", "\n# edited\nfrom ")
    assert "the code of simulate" in copy.command(*run).err
