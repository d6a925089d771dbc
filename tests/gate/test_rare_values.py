"""Means that rest on a rare large value, with a declared range and without."""

import shlex
from pathlib import Path

import pytest

import simulate
from tests.gate.conftest import GAME
from tests.gate.test_verdicts import figure

RARE = "set.prize = 1000\nset.odds = 4000"  # a mean of 0.25, unseen in 61% of runs of 1,000 games


@pytest.mark.parametrize("column", ["jackpot", "bounty"])
@pytest.mark.parametrize(("limit", "verdict"), [("at_most", "fail"), ("at_least", "pass")])
def test_a_value_that_is_slow_to_come_up_is_waited_for(gate, column, limit, verdict):
    file = gate(f'metric = "mean({column})"\n{limit} = 0.1', top=RARE)
    assert {simulate.check(file, seed=seed).verdict for seed in range(4)} == {verdict}


def test_only_a_declared_range_passes_on_a_small_sample(gate):
    declared = simulate.check(gate('metric = "mean(bounty)"\nat_most = 50'), games=1000)
    assert (declared.verdict, declared.summary()["files"][0]["warnings"]) == ("pass", [])
    found = simulate.check(gate('metric = "mean(jackpot)"\nat_most = 50'), games=1000)
    assert found.verdict == "inconclusive"
    assert "jackpot has no declared range" in figure(found)["advice"]


def test_a_mean_with_no_range_does_not_pass_on_a_few_large_values(gate):
    found = simulate.check(gate('metric = "mean(jackpot)"\nat_most = 500', top=RARE), games=12_000)
    assert found.verdict == "inconclusive"
    assert "rests on a few large values" in figure(found)["advice"]


def test_a_column_of_zeros_is_played_for_longer(gate):
    file = gate('metric = "mean(jackpot)"\nat_most = 0.5', top="set.prize = 1_000_000\nset.odds = 500_000")
    assert simulate.check(file, games=1_000_000).verdict == "inconclusive"  # the mean is 2


@pytest.mark.parametrize("command", ["run", "impact"])
def test_a_value_outside_the_declared_range_stops_the_run(cli, command):
    Path("narrow.py").write_text(GAME.read_text().replace("Between(0, 1000)", "Between(0, 4)"))
    done = cli(command, "narrow.py", "-n", 2000)
    assert done.status == 4
    assert "bounty is 5, outside its declared range of 0 to 4" in done.err
    told = cli(*shlex.split(done.err.partition("To replay it: simulate ")[2]))
    assert "wins the toss" in told.out + told.err


@pytest.mark.parametrize("declared", ["5, 0", "0, 2.5"])
def test_a_range_is_two_rising_whole_numbers(cli, declared):
    Path("odd.py").write_text(GAME.read_text().replace("Between(0, 1000)", f"Between({declared})"))
    done = cli("run", "odd.py")
    assert (done.status, "the lower first" in done.err) == (2, True)
