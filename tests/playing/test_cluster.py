"""A scheduler and its workers are processes of their own, on the loopback address."""

import json
import shutil
import signal
import socket
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from simulate.playing import cluster as dask_runs
from simulate.store.writer import ResultWriter
from tests import ROOT
from tests.processes import assert_same_rows, chunk_files, python, started, wait_until

pytestmark = pytest.mark.slow

pytest.importorskip("distributed")

# The client's files are on this disk too, so a worker is made to fail on opening any of them.
BLINDFOLD = """
import sys
def refuse(event, arguments):
    if event == "open" and str(arguments[0]).startswith({!r}):
        raise FileNotFoundError(2, "not on this machine", arguments[0])
sys.addaudithook(refuse)
from distributed.cli.dask_worker import main
main()
"""
LOCAL = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")

BOT = """
from habits import FAVOURITE
from simulate.games import catquest

bot = catquest.strategy("mine", base="brawler", compiled=False)

@bot.decides
def pick_target(view):
    return view.options[FAVOURITE]
"""


@contextmanager
def scheduler_in(folder):
    file = folder / "scheduler.json"
    with python("-m", "distributed.cli.dask_scheduler", *LOCAL, "--port", 0, "--scheduler-file", file) as process:
        wait_until(lambda: file.exists() and file.read_text().endswith("}"), process)
        yield json.loads(file.read_text())["address"], process


class Cluster:
    def __init__(self, stack, folder, hidden):
        self.stack, self.folder, self.hidden, self.workers = stack, folder, hidden, []
        self.address, _ = stack.enter_context(scheduler_in(folder))

    def grow_to(self, count):
        while len(self.workers) < count:
            options = (self.address, *LOCAL, "--no-nanny", "--nthreads", 1, "--memory-limit", 0)
            worker = python(
                "-c", BLINDFOLD.format(str(self.hidden)), *options, cwd=self.folder, TMPDIR=str(self.folder)
            )
            self.workers.append(self.stack.enter_context(worker))
        for worker in self.workers:
            wait_until(lambda worker=worker: "Registered to" in worker.err, worker)


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with ExitStack() as stack:
        yield Cluster(stack, tmp_path_factory.mktemp("workers"), tmp_path_factory.getbasetemp() / "test_")


@pytest.fixture
def cluster(running, tmp_path):
    assert str(tmp_path).startswith(str(running.hidden))
    running.grow_to(2)
    return running


def assert_as_local(cli, cluster, *options):
    local = cli("run", *options, "--out", "local", "--json").json
    remote = cli("run", *options, "--out", "remote", "--scheduler", cluster.address, "--json").json
    assert_same_rows("remote", "local")
    assert remote["strategies"] == local["strategies"]


def test_bots_their_neighbours_tables_and_teams_travel(cli, cluster):
    shutil.copy(ROOT / "tests/fixtures/format_1/team.toml", ".")
    Path("bots").mkdir()
    Path("bots/mine.py").write_text(BOT)
    Path("bots/habits.py").write_text("FAVOURITE = -1\n")
    Path("rules.toml").write_text("item_limit = 5\ncats.tiger_1.hp = 77\n")
    bots = ("-s", "bots/mine.py", "-s", "evolver:team=team.toml")
    assert_as_local(cli, cluster, "catquest", "-n", 1100, *bots, "--rules", "rules.toml", "--detail", "cats")


def test_trained_bots_travel(cli, cluster):
    shutil.copy(ROOT / "simulate/games/catquest/data/learned.bot", "mine.bot")
    assert_as_local(cli, cluster, "catquest", "-n", 1100, "-s", "mine.bot:member=1", "-s", "learned")


def test_effect_files_travel(cli, cluster, monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")  # here alone, to save a compile
    shutil.copytree(ROOT / "experiments/house_rules", "rules")
    assert_as_local(cli, cluster, "quacks", "-n", 8, "-s", "threshold", "--rules", "rules")


def test_an_own_game_and_its_bot_travel(cli, cluster, monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    shutil.copy(ROOT / "experiments/own_games/pig.py", ".")
    assert cli("new", "strategy", "pig.py", "mine").status == 0
    assert_as_local(cli, cluster, "pig.py", "-n", 50, "-s", "mine.py:at=9", "-s", "random", "--set", "goal=50")


def test_a_local_run_is_resumed_there_to_a_precision(cli, cluster):
    assert cli("run", "catquest", "--precision", 0.02, "--out", "local").status == 0
    assert cli("run", "catquest", "-n", 300, "--out", "remote").status == 0
    done = cli("run", "catquest", "--precision", 0.02, "--out", "remote", "--resume", "--scheduler", cluster.address)
    assert done.status == 0, done.err
    assert_same_rows("remote", "local")


def test_a_failing_bot_is_named(cli, cluster):
    Path("mine.py").write_text(BOT)
    Path("habits.py").write_text("FAVOURITE = 99\n")
    done = cli("run", "catquest", "-n", 200, "-s", "mine.py", "--scheduler", cluster.address)
    assert done.status == 4
    assert "Error: bot mine.py, game 0" in done.err
    assert "mine.py, line 9" in done.err


def test_workers_cannot_open_the_files_of_the_client(cli, cluster):
    Path("mine.py").write_text(f"open({str(Path('habits.py').resolve())!r}).close()\n{BOT}")
    Path("habits.py").write_text("FAVOURITE = 0\n")
    done = cli("run", "catquest", "-n", 10, "-s", "mine.py", "--scheduler", cluster.address)
    assert "on a worker, mine.py, line 1: FileNotFoundError" in done.err
    assert "scheduler" not in done.err


def test_a_file_that_a_worker_cannot_write_is_named(cli, cluster, monkeypatch):
    sent = dask_runs.job_for

    def with_a_file_in_the_way(plan, manifest):
        return replace(sent(plan, manifest), files={"0": b"", "0/taste.py": b""})

    monkeypatch.setattr(dask_runs, "job_for", with_a_file_in_the_way)
    done = cli("run", "catquest", "-n", 10, "--scheduler", cluster.address)
    assert (done.status, "on a worker, [Errno 17]" in done.err, "scheduler" in done.err) == (4, True, False)


def test_a_restarted_cluster_is_named(cli, tmp_path):
    from distributed import Client

    with scheduler_in(tmp_path) as (address, _), started("run", "catquest", "--scheduler", address) as client:
        wait_until(lambda: "no workers" in client.err, client)
        with Client(address, set_as_default=False) as administrator:
            administrator.restart()
        done = client.finish()
    assert (done.status, done.err.splitlines()[-1]) == (4, f"Error: the cluster at {address} was restarted")


def test_a_worker_is_killed_midway(cli, cluster, monkeypatch):
    options, write_chunk = ("run", "catquest", "-n", 40_000), ResultWriter.write_chunk
    assert cli(*options, "--out", "local").status == 0

    def write_and_kill(*arguments):
        write_chunk(*arguments)
        if len(chunk_files("remote")) == 1:
            assert cluster.workers.pop().stop(signal.SIGKILL).status == -9

    monkeypatch.setattr(ResultWriter, "write_chunk", write_and_kill)
    done = cli(*options, "--out", "remote", "--scheduler", cluster.address)
    assert done.status == 0, done.err
    assert len(cluster.workers) == 1
    assert_same_rows("remote", "local")


def test_a_lost_scheduler_gives_one_message(cli, tmp_path):
    with scheduler_in(tmp_path) as (address, scheduler):
        quick = {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "2s"}
        patience = "import simulate.playing.cluster as cluster; cluster.CONNECT_SECONDS = 2"
        with started("run", "catquest", "--scheduler", address, before=patience, **quick) as client:
            wait_until(lambda: "no workers" in client.err, client)
            scheduler.stop(signal.SIGKILL)
            done = client.finish()
    assert done.status == 4
    assert done.err.splitlines()[-1].startswith(f"Error: the scheduler at {address} was lost")
    assert "Traceback" not in done.err


def test_a_missing_scheduler_gives_one_message(cli, monkeypatch):
    monkeypatch.setattr(dask_runs, "CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # it keeps the port, and never listens
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        done = cli("run", "catquest", "--scheduler", address)
    assert done.status == 2
    assert done.err.startswith(f"Error: no Dask scheduler answers at {address}")
    assert done.err.count("\n") == 1
    assert not Path("runs").exists()
