"""A scheduler and its workers are processes of their own, on the loopback address."""

import json
import shutil
import signal
import socket
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

import simulate
from simulate.games import catquest
from simulate.playing import batch_runner, packed_plans
from simulate.playing import cluster as dask_runs
from simulate.store.writer import ResultWriter
from tests import ROOT
from tests.gate.conftest import git, rewrite  # noqa: F401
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


def write_bot(favourite):
    Path("mine.py").write_text(BOT)
    Path("habits.py").write_text(f"FAVOURITE = {favourite}\n")


@pytest.fixture
def alike(cli, running, monkeypatch):
    """Runs a command here and on the cluster, and returns what both print. Each may write to `out`."""
    running.grow_to(1)

    def call(*arguments):
        local = cli(*arguments, "--json")
        shutil.rmtree("out", ignore_errors=True)
        with monkeypatch.context() as patch:
            patch.delattr(batch_runner, "Pool")  # so no batch can be played here
            remote = cli(*arguments, "--json", "--scheduler", running.address)
        assert (remote.status, remote.out) == (local.status, local.out), remote.err
        assert remote.out, remote.err
        stored = [file for file in Path("out").rglob("*") if file.is_file()]
        assert not [file for file in stored if running.address.encode() in file.read_bytes()]
        return json.loads(remote.out)

    return call


def assert_as_local(cli, cluster, *options):
    local = cli("run", *options, "--out", "local", "--json").json
    remote = cli("run", *options, "--out", "remote", "--scheduler", cluster.address, "--json").json
    assert_same_rows("remote", "local")
    assert remote["strategies"] == local["strategies"]


@pytest.mark.usefixtures("charms")
def test_an_own_game_is_reviewed_and_judged_with_bots_that_were_trained_in_memory(alike, git):  # noqa: F811
    """It comes first, while there is only one worker to compile the game."""
    found = alike("review", "charms.py", "-n", 6000, "--set", "cards.twig.effects=score: points 12", "--out", "out")
    assert (found["findings"][0]["items"], Path("out/league.bot").exists()) == (["twig"], True)

    check = '[[check]]\nmetric = "impact"\nonly = ["twig"]\nmax_shift = 0.05\n'
    Path("gate.toml").write_text(f'game = "charms.py"\nstrategies = ["charms.league.bot"]\nadapt = 0.02\n{check}')
    git.commit("first")
    rewrite("charms_cards.csv", "Twig,1,score: points 2", "Twig,1,score: points 12")
    assert alike("check", "gate.toml", "--against", "first")["verdict"] == "fail"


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


@pytest.mark.parametrize(
    "command",
    [
        "explain catquest -n 1100 -s brawler -s evolver --out out",
        "compare catquest -n 60 --set item_limit=2",
        "tournament catquest -n 40 -s brawler -s evolver --ladder 0",
        "exploit catquest -n 60 --only brawler --budget 400 --trials 2",
        "sweep catquest -n 2 -s lookahead:rollouts=2 -s brawler --vary item_limit=2,3",
    ],
)
def test_a_study_gives_the_same_answer(alike, command):
    assert alike(*command.split())["study"] == command.split()[0]


def test_an_experiment_file_and_the_data_that_its_bot_reads_travel(alike):
    write_bot("int((__import__('pathlib').Path(__file__).parent / 'taste.txt').read_text())")
    Path("taste.txt").write_text("-1")
    Path("why.toml").write_text('game = "catquest"\nstudy = "explain"\nstrategies = ["mine.py", "brawler"]\n')
    assert alike("run", "why.toml", "-n", 40, "--out", "out")["study"] == "explain"


def test_a_baseline_is_the_same_and_a_fix_is_found(cli, cluster, alike):
    Path("gate.toml").write_text(
        'game = "catquest"\n[[check]]\nmetric = "win_rate"\nby = "seat"\nbetween = [0.1, 0.9]\n'
    )
    baseline = simulate.update_baseline("gate.toml")[0]
    local = baseline.read_text()
    baseline.unlink()
    assert simulate.update_baseline("gate.toml", scheduler=cluster.address)[0].read_text() == local
    assert alike("tune", "gate.toml", "--vary", "item_limit=2,3", "--out", "out")["verdict"] == "pass"


def test_a_trained_bot_and_the_rules_are_sent_once_for_many_batches(cluster, monkeypatch):
    sent, hold = [], dask_runs.Cluster._hold
    monkeypatch.setattr(dask_runs.Cluster, "_hold", lambda self, part: sent.append(part) or hold(self, part))
    monkeypatch.setattr(batch_runner, "FIRST_BATCH", 2)
    simulate.explain("catquest", games=16, strategies=["learned", "brawler"], scheduler=cluster.address)
    assert len(sent) == 2


def test_a_study_names_the_first_game_that_fails(cli, cluster):
    write_bot(99)
    done = cli("explain", "catquest", "-n", 200, "-s", "mine.py", "-s", "brawler", "--scheduler", cluster.address)
    assert (done.status, done.err.splitlines()[-1].startswith("Error: bot mine.py, game 0,")) == (4, True)
    assert ("To replay it: simulate replay catquest 0" in done.err, "scheduler" in done.err) == (True, False)


def test_a_worker_of_another_version_is_named(cli, cluster, monkeypatch):
    monkeypatch.setattr(dask_runs, "CODE_HASH", "another")
    done = cli("sweep", "catquest", "-n", 10, "--vary", "item_limit=2,3", "--scheduler", cluster.address)
    assert (done.status, "Error: a worker has other code than this machine" in done.err) == (4, True)


def test_a_worker_without_this_project_is_named_and_lives_on(cli, tmp_path):
    without = "import sys; sys.modules['simulate'] = None; from distributed.cli.dask_worker import main; main()"
    with scheduler_in(tmp_path) as (address, _), python("-c", without, address, *LOCAL, "--no-nanny") as worker:
        done = cli("compare", "catquest", "-n", 10, "--set", "item_limit=2", "--scheduler", address)
        assert worker.popen.poll() is None
    assert (done.status, "Error: a worker has other code than this machine" in done.err) == (4, True)


def test_a_study_that_loses_its_scheduler_is_resumed_without_one(cli, cluster, monkeypatch):
    options, play = ("sweep", "catquest", "-n", 60, "--vary", "item_limit=2,3", "--json"), dask_runs.Cluster.play

    def play_and_hang_up(self, *arguments):
        play(self, *arguments)
        self.client.close()

    monkeypatch.setattr(dask_runs.Cluster, "play", play_and_hang_up)
    done = cli(*options, "--out", "out", "--scheduler", cluster.address)
    assert (done.status, done.err.splitlines()[-1]) == (4, f"Error: the scheduler at {cluster.address} was lost")
    assert "The 60 finished games are kept" in done.err
    assert cluster.address not in Path("out/progress.json").read_text()
    assert cli(*options, "--out", "out", "--resume").json == cli(*options).json


def test_a_bot_from_no_file_is_refused(cluster):
    bot = catquest.strategy("unsaved", base="brawler")
    with pytest.raises(simulate.InputError, match="unsaved came from no file"):
        simulate.explain("catquest", games=10, strategies=[bot, "brawler"], scheduler=cluster.address)


def test_a_failing_bot_is_named(cli, cluster):
    write_bot(99)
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
    write_bot(0)
    in_the_way = packed_plans.Code("0/mine.py", {"0": b"", "0/mine.py": b""}, {})
    monkeypatch.setattr(packed_plans, "code_in", lambda file: in_the_way)
    done = cli("run", "catquest", "-n", 10, "-s", "mine.py", "--scheduler", cluster.address)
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


@pytest.mark.parametrize("command", ["run", "review"])
def test_a_missing_scheduler_gives_one_message(cli, monkeypatch, command):
    monkeypatch.setattr(dask_runs, "CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # it keeps the port, and never listens
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        done = cli(command, "catquest", "--scheduler", address)
    assert done.status == 2
    assert done.err.startswith(f"Error: no Dask scheduler answers at {address}")
    assert done.err.count("\n") == 1
    assert not Path("runs").exists()
