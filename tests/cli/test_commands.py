import json
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import simulate


def test_run_prints_win_rates_and_a_progress_bar_and_writes_parquet(cli):
    done = cli("run", "quacks", "-n", "2e3", "-s", "odds", "-s", "threshold:white=5")
    assert done.status == 0
    assert "Above the fair 25.0%: odds" in done.out
    assert "2,000 of 2,000 games" in done.err
    assert set(pd.read_parquet("runs/quacks-001/seats").strategy) == {"odds", "threshold:white=5"}
    assert "quacks-002" in cli("run", "quacks", "-n", 1).out


def test_json_holds_the_mean_win_share_per_seat_played(cli):
    printed = cli(
        "run", "quacks", "-n", 900, "-s", "odds", "-s", "casual", "-s", "threshold", "--out", "x", "--json"
    ).json
    seats = pd.read_parquet("x/seats")
    assert printed["games"] == sum(printed["outcomes"].values()) == 900
    assert printed["games_per_second"] > 0
    for rows, key, column in ((printed["strategies"], "name", "strategy"), (printed["seats"], "seat", "seat")):
        assert {row[key]: row["win_rate"] for row in rows} == pytest.approx(
            dict(seats.groupby(column).win_share.mean())
        )
        assert all(row["low"] < row["win_rate"] < row["high"] for row in rows)
    assert simulate.load("x").summary() == printed


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run quaks", 'unknown game "quaks". Did you mean "quacks"?'),
        ("run quacks -s treshold", 'Did you mean "threshold"?'),
        ("run quacks -s threshold:whte=5", 'unknown parameter "whte". Did you mean "white"?'),
        ("run quacks -s threshold:white=2.5", "2.5 is not a whole number from 1 to 99"),
        ("run quacks -s odds:risk=nan", "nan is not a number from 0.0 to 1.0"),
        ("run quacks -s odds:0.3", "write each parameter once"),
        ("run quacks -s specialist:colour=blu", 'Did you mean "blue"?'),
        ("run quacks -s missing.py", "missing.py: cannot read it"),
        ("run quacks -p 1", "from 2 to 4, not 1"),
        ("run quacks -p 6", "from 2 to 4, not 6"),
        ("run quacks -n 0", "from 1 to 1,000,000,000,000, not 0"),
        ("run quacks -n many", "not a whole number"),
        ("run quacks --jobs 0", "from 1 to 1,024"),
        ("run quacks --seed -1", "the seed must be a whole number from 0"),
        ("run quacks --variant bsae", 'Did you mean "base"?'),
        ("run quacks --detail round", 'Did you mean "rounds"?'),
        ("run quacks --rules nowhere", "nowhere: there is no such file or folder"),
        ("run quacks --set rounds", "write it as key=value"),
        ("run quacks --set white_limt=8", 'unknown setting "white_limt". Did you mean "white_limit"?'),
        ("run quacks --set prices.blue=3", 'is a group of settings, such as "prices.blue.1"'),
        ("run quacks --set prices.blue.1=[-1,10,19]", "prices.blue.1: -1 is not a whole number from 0 to 99"),
        ("run quacks --set prices.blue.1=5", "is not a list of 3"),
        ("run quacks --set rounds=100", "100 is not a whole number from 1 to 30"),
        ("run quacks --set rounds=nan", "nan is not a whole number"),
        ("run quacks --set rounds=true", "true is not a whole number"),
        ("run quacks --set starting_bag.orange=500", "500 is not a whole number from 0 to 60"),
        ("run quacks --set starting_bag.white=[60,60,0]", "a starting bag holds 1 to 64 chips, not 122"),
        ("run quacks --set starting_bag.orange=6", "4 starting bags need 24 of orange 1, but the supply has 20"),
        ("run quacks --set books.blue=rnadom", 'Did you mean "random"?'),
        ("run quacks --set die=[orage]", 'Did you mean "orange '),
        ("run quacks --set die=[1roll]", "cannot be part of this reward"),
        ("run quacks --set track.rubies=[60]", "from 0 to 53"),
        ("rules quacks --set rounds=0 --out x", "from 1 to 30"),
        ("replay nowhere 0", "nowhere is not a result folder"),
        ("new strategy quacks a:b", "cannot name a bot"),
        ("bench quacks --seconds nan", "above 0"),
    ],
)
def test_bad_input_exits_2_with_its_cause_and_writes_nothing(cli, arguments, message):
    done = cli(*arguments.split())
    assert (done.status, done.out) == (2, "")
    assert message in done.err
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    "command", ["run quacks -n 1 --out kept", "rules quacks --out kept", "new strategy quacks kept/a"]
)
def test_nothing_is_overwritten(cli, command):
    Path("kept").mkdir()
    Path("kept/a.py").write_text("mine")
    done = cli(*command.split())
    assert done.status == 2
    assert "never overwritten" in done.err
    assert {path.name: path.read_text() for path in Path("kept").iterdir()} == {"a.py": "mine"}


def test_listings(cli):
    assert "The Quacks of Quedlinburg" in cli("games").out
    assert all(word in cli("strategies", "quacks").out for word in ("expectimax", "risk=", "keep_drawing"))
    listed = next(
        line for line in cli("rules", "quacks", "--set", "rounds=5").out.splitlines() if line.startswith("rounds")
    )
    assert listed.split()[:9] == ["rounds", "5", "a", "whole", "number", "from", "1", "to", "30"]


def test_a_label_is_never_taken_for_markup(cli):
    cli("new", "strategy", "quacks", "mine")
    Path("mine.py").rename("[bold]x:smile:.py")
    assert "[bold]x:smile:.py" in cli("run", "quacks", "-n", 4, "-s", "[bold]x:smile:.py").out


def test_replay_ends_on_the_stored_scores_and_notices_a_changed_bot(cli):
    cli("new", "strategy", "quacks", "mine")
    cli("run", "quacks", "-n", 20, "-s", "mine.py", "-s", "odds", "--out", "x")
    told = cli("replay", "x", 13)
    assert told.status == 0
    for row in simulate.load("x").seats.query("game == 13").itertuples():
        assert f"Seat {row.seat} ({row.strategy}): {row.score} points" in told.out.partition("Final scores")[2]
    assert "it holds games 0 to 19" in cli("replay", "x", 20).err

    Path("mine.py").write_text(Path("mine.py").read_text().replace("<= params.risk", "< 0"))
    told = cli("replay", "x", 13, "--trust", "mine.py")
    assert told.status == 4
    assert "Changed since the run: bot mine.py." in told.out


def test_bench_measures_each_bot_and_the_threads(cli):
    measured = cli("bench", "quacks", "-s", "threshold", "-s", "random", "--seconds", 0.01, "--json").json
    assert [row["strategy"] for row in measured["speeds"]] == ["threshold", "random"]
    assert (measured["threads"][0]["jobs"], measured["threads"][0]["cpu_per_game"]) == (1, 1)


@pytest.mark.parametrize(
    ("arguments", "unwanted"), [("--help", "numba pandas numpy pyarrow"), ("run quacks -n 1", "numba pandas")]
)
def test_start_up_imports_nothing_heavy(tmp_path, arguments, unwanted):
    simulate.run("quacks", games=1)
    program = "import atexit, json, sys; atexit.register(lambda: print(json.dumps(list(sys.modules))));"
    program += "from simulate.cli.main import main; main()"
    printed = subprocess.check_output([sys.executable, "-c", program, *arguments.split()], cwd=tmp_path, text=True)
    assert set(json.loads(printed.splitlines()[-1])).isdisjoint(unwanted.split())
