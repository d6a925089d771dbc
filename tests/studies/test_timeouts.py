"""Where most games time out, nothing gives a win rate or a verdict."""

import shlex
from pathlib import Path

import pytest

import simulate

ENDLESS = {"set": {"max_turns": 2}, "strategies": "brawler", "games": 200}
TYPED = ["--set", "max_turns=2", "-n", 200]
CAUSE = "200 of 200 games timed out"


def replays_a_timeout(cli, notice):
    told = cli(*shlex.split(notice.rpartition(": simulate ")[2].splitlines()[0]))
    return told.status == 0 and "time" in told.out.lower()


def test_a_run_says_why_and_names_a_game(cli):
    done = cli("run", "catquest", *TYPED, "--out", "endless")
    assert CAUSE in done.out
    assert "Win rate" not in done.out
    assert "fair" not in done.out
    assert replays_a_timeout(cli, done.out)
    (finding,) = cli("report", "endless", "--json").json["findings"]
    assert replays_a_timeout(cli, finding)
    assert "a fair share" not in Path("endless/report.md").read_text().replace("nearer to a fair share", "")


def test_python_gets_no_win_rates():
    results = simulate.run("catquest", **ENDLESS)
    assert results.summary()["seats"] == results.summary()["strategies"] == []
    assert CAUSE in repr(results)
    assert CAUSE in results._repr_html_()
    with pytest.raises(simulate.GameError, match=CAUSE):
        results.win_rates()


@pytest.mark.parametrize(
    "arguments",
    [
        ["impact", "--only", "tiger_1"],
        ["explain", "-s", "brawler", "-s", "random"],
        ["tournament", "-s", "brawler", "-s", "random"],
        ["sweep", "--vary", "kills_to_win=2,3"],
        ["sweep", "--rulings", "--only", "rounding"],
        ["exploit", "--only", "brawler", "--budget", 100],
        ["compare", "--vary", "kills_to_win=2,3"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_a_study_is_refused(cli, arguments):
    done = cli(arguments[0], "catquest", *TYPED, *arguments[1:])
    assert (done.status, "games timed out" in done.err) == (4, True)
    assert replays_a_timeout(cli, done.err)


def test_one_side_of_a_comparison_leaves_it_without_win_rates(cli):
    for name, turns in (("usual", 400), ("endless", 2)):
        simulate.run("catquest", **ENDLESS | {"set": {"max_turns": turns}}, out=name)
    for study in (simulate.compare("catquest", **ENDLESS), simulate.compare("usual", "endless")):
        assert study.findings[0].startswith(f"No verdict for the second side: {CAUSE}")
        assert replays_a_timeout(cli, study.findings[0])
        assert "win_rate" not in set(study.table().metric)
        assert "win rate of" not in study._repr_html_()


@pytest.mark.parametrize("more", [[], ["kills_to_win=2,3"]])
def test_a_point_of_a_sweep_has_no_win_rates_and_the_others_keep_theirs(more):
    study = simulate.sweep("catquest", vary=["max_turns=2,400", *more], strategies="brawler", games=200)
    assert study.findings[0].startswith("No verdict for max_turns=2")
    assert set(study.table().query("metric == 'win_rate'").max_turns) == {400}
    assert not any("even at max_turns=2" in finding for finding in study.findings)
    assert "No verdict" in study._repr_html_()


@pytest.mark.parametrize(
    ("check", "verdict"),
    [
        ('metric = "win_rate"\nby = "seat"\nat_most = 0.7', "inconclusive"),
        ('metric = "impact"\nonly = ["tiger_1"]\nat_most = 0.3', "inconclusive"),
        ('metric = "share(timeout)"\nat_most = 0.1', "fail"),
    ],
)
def test_the_gate_judges_only_the_share_of_timeouts(cli, check, verdict):
    Path("gate.toml").write_text(f'game = "catquest"\nset.max_turns = 2\n[[check]]\n{check}\n')
    found = simulate.check("gate.toml")
    assert (found.verdict, "games timed out" in repr(found)) == (verdict, verdict == "inconclusive")
    assert "nan" not in repr(found) + found.markdown() + found.junit()


def test_no_baseline_is_written(cli):
    Path("gate.toml").write_text('game = "catquest"\nset.max_turns = 2\n[[check]]\nmetric = "turns"\nmax_shift = 1\n')
    assert cli("check", "gate.toml", "--update").status == cli("check", "--init", "catquest", *TYPED).status == 4
    assert not list(Path().glob("*.json"))
