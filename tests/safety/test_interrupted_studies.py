"""Ctrl-C gives a partial report, and --resume the result of an unbroken study."""

import json
import shlex
import signal
from itertools import count
from pathlib import Path

import pytest

import simulate
from simulate.engine.run.runner import Pool
from tests.processes import started, wait_until
from tests.safety.conftest import contents

pytestmark = pytest.mark.slow

GATE = "game = 'catquest'\n[[check]]\nmetric = 'mean(games.turns)'\nat_most = 12\n"
TWO = ("-s", "brawler", "-s", "evolver")
COMPARE = ("compare", "catquest", "-n", 12_000, "--set", "item_limit=1", "--only", "score")
STUDIES = {
    "compare": (COMPARE, "differences"),
    "impact": (("impact", "catquest", "-n", 300, "--only", "action"), "items"),
    "impact to a precision": (("impact", "catquest", "--precision", 0.025, "--only", "level 3 cat,sword"), "items"),
    "sweep": (("sweep", "catquest", "-n", 200, "--vary", "item_limit=1..2", "--vary", "kills_to_win=2..3"), "points"),
    "rulings": (("sweep", "catquest", "-n", 100, *TWO, "--rulings", "--only", "targeting,rounding"), "rulings"),
    "tournament": (("tournament", "catquest", "-n", 1500, *TWO, "--ladder", 0), "ranking"),
    "explain": (("explain", "catquest", "-n", 5200, *TWO), "gaps"),
    "exploit": (("exploit", "catquest", "-n", 200, "--only", "evolver", "--budget", 400, "--trials", 4), "rounds"),
    "tune": (("tune", "gate.toml", "--vary", "kills_to_win=1..4", "-n", 4000), "candidates"),
}


@pytest.fixture
def batches(monkeypatch):
    """Counts them from 1, and presses Ctrl-C in the one that `stop_at` names."""
    run = Pool.run

    class Batches:
        def stop_at(self, last):
            self.numbers, self.last = count(1), last

        def played(self):
            return next(self.numbers) - 1

    def counted(*arguments):
        if next(state.numbers) == state.last:
            raise KeyboardInterrupt
        run(*arguments)

    state = Batches()
    state.stop_at(None)
    monkeypatch.setattr(Pool, "run", counted)
    monkeypatch.setattr("simulate.report.pages.as_svg", lambda chart: f"<svg>{chart.grid}</svg>")  # for speed
    return state


def go_on(done):
    return shlex.split(done.err.partition("To go on: simulate ")[2].splitlines()[0])


@pytest.mark.parametrize("name", STUDIES)
def test_a_study_is_stopped_early_and_late_and_resumed(cli, batches, name):
    Path("gate.toml").write_text(GATE)
    command, table = STUDIES[name]
    unbroken = cli(*command, "--out", "out", "--json").json
    total, files = batches.played(), contents("out")
    Path("out").rename("unbroken")
    batches.stop_at(1)
    first = cli(*command, "--out", "out", "--json")
    assert (first.status, json.loads(first.out)["complete"], json.loads(first.out)["games"]) == (130, False, 0)
    batches.stop_at(total)
    second = cli(*go_on(first), "--json")
    part = json.loads(second.out)
    assert (second.status, part["complete"], bool(part[table]), part["games"] > 0) == (130, False, True, True)
    assert "partial study" in Path("out/report.md").read_text("utf-8")
    batches.stop_at(None)
    assert cli(*go_on(second), "--json").json == unbroken
    assert batches.played() < total
    assert contents("out") == files


def test_a_study_with_no_folder_gets_one_when_it_is_stopped(cli, batches):
    unbroken = cli(*COMPARE, "--json").json
    batches.stop_at(3)
    stopped = cli(*COMPARE)
    assert (stopped.status, "5,000" in stopped.out or "10,000" in stopped.out) == (130, True)
    assert cli(*go_on(stopped), "--json").json == unbroken
    assert cli(*go_on(stopped), "--json").json == unbroken  # a batch job may always resume


def test_tune_with_a_file_to_write_is_resumed(cli, batches):
    Path("gate.toml").write_text(GATE)
    batches.stop_at(2)
    stopped = cli(*STUDIES["tune"][0])
    assert (stopped.status, cli(*go_on(stopped)).status) == (130, 0)
    assert sorted(file.name for file in Path().iterdir()) == ["gate-fix.toml", "gate.toml"]


@pytest.mark.parametrize("harm", ["seed", "damage"])
def test_another_study_or_a_damaged_journal_is_refused(cli, batches, harm):
    batches.stop_at(3)
    cli(*COMPARE, "--out", "out")
    journal = Path("out/progress.json")
    if harm == "damage":
        journal.write_text(journal.read_text().replace("[10000,", "[10001,"))
    before, done = contents(), cli(*COMPARE, "--out", "out", "--resume", "--seed", int(harm == "seed"))
    assert (done.status, "out/progress.json is" in done.err, contents()) == (2, True, before)


def test_in_python_the_interrupt_carries_the_part(cli, batches):
    batches.stop_at(3)
    with pytest.raises(KeyboardInterrupt) as stopped:
        simulate.compare("catquest", games=12_000, set={"item_limit": 1})
    assert stopped.value.study.summary()["games"] == 10_000


def test_a_real_signal(cli):
    with started("compare", "catquest", "-n", "1e9", "--set", "item_limit=1", "--out", "out") as process:
        wait_until(Path("out/progress.json").exists, process)
        done = process.stop(signal.SIGINT)
    assert (done.status, "partial study" in done.out, "Traceback" in done.err) == (130, True, False)


def test_a_search_that_is_stopped_names_its_leader(cli, batches):
    batches.stop_at(3)
    assert "The search's leader was evolver:" in cli(*STUDIES["exploit"][0]).out
