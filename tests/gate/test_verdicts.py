"""The gate on a game whose truth is known: see experiments/own_games/known_odds.py."""

import json
import shlex
from pathlib import Path
from xml.etree import ElementTree

import pytest

import simulate
from simulate.rules.kinds import as_toml
from tests.gate.conftest import GAME, as_of_an_earlier_version

SEAT_0 = 'metric = "win_rate"\nby = "seat"\nonly = [0]'
FAIR = f'name = "fair"\n{SEAT_0}\nbetween = [0.48, 0.52]'
STEADY = f'name = "steady"\n{SEAT_0}\nmax_shift = 0.04'
NARROW = f'name = "narrow"\n{SEAT_0}\nbetween = [0.495, 0.505]'
TWO_BOTS = 'strategies = ["eager", "random"]'


def figure(verdicts):
    return verdicts.summary()["files"][0]["checks"][0]["figures"][0]


@pytest.mark.parametrize(
    ("metric", "truth", "room", "is_exact"),
    [
        (SEAT_0, 0.5, 0.02, True),
        ('metric = "mean(haul)"', 4, 0.2, False),
        ('metric = "mean(bounty)"', 0.02, 0.015, True),
        ('metric = "p95(haul)"', 11, 0.5, True),  # 0.75 ** 10 > 0.05 > 0.75 ** 11
        ('metric = "median(haul)"\nby = "seat"', 3, 0.5, True),
        ('metric = "impact"', 0.05, 0.02, True),
    ],
)
def test_a_band_round_the_truth_passes_and_one_beside_it_fails(gate, metric, truth, room, is_exact):
    limits = [f"between = [{truth - room}, {truth + room}]", f"at_least = {truth + room}", f"at_most = {truth - room}"]
    file = gate(*(f'name = "{place}"\n{metric}\n{limit}' for place, limit in enumerate(limits)))
    checks = simulate.check(file).summary()["files"][0]["checks"]
    assert [check["verdict"] for check in checks] == ["pass", "fail", "fail"]
    assert all(row["low"] <= truth <= row["high"] for check in checks for row in check["figures"])
    assert checks[0]["is_exact"] == is_exact


def test_a_far_quantile_is_not_passed_for_want_of_a_low_value(gate):
    file = gate('metric = "p0.1(haul)"\nat_least = 0')
    assert simulate.check(file, games=1000).verdict == "inconclusive"


def test_the_exit_status_is_that_of_the_worst_file(gate, cli):
    passes, undecided = gate(FAIR), gate(NARROW, top="max_games = 2000", name="narrow.toml")
    fails = gate(FAIR, top="set.chance = 0.6", name="unfair.toml")
    runs = [passes], [passes, undecided], [undecided, fails, passes]
    assert [cli("check", *files).status for files in runs] == [0, 3, 1]


def test_an_inconclusive_check_estimates_the_games_that_decide_it(gate):
    file = gate(f"{SEAT_0}\nbetween = [0.47, 0.53]")
    first = simulate.check(file, games=4000)
    more = figure(first)["more_games"]
    assert (first.verdict, figure(first)["cause"]) == ("inconclusive", "too_few_games")
    assert f"About {more:,} more games" in repr(first)
    assert more < 40_000  # at ±0.01, three times sharper than the band
    assert simulate.check(file, games=4000 + more).verdict == "pass"


def test_it_stops_early_and_at_the_same_place_for_any_jobs(gate):
    file = gate(FAIR, 'metric = "impact"\nat_most = 0.06')
    alone, shared = (simulate.check(file, jobs=jobs).summary() for jobs in (1, 3))
    assert alone == shared
    assert 1000 < alone["files"][0]["games"] < 200_000


def test_drift_is_judged_against_the_baseline_and_names_what_changed(gate, cli):
    file = gate(STEADY)
    assert cli("check", file, "--update").status == 0
    assert cli("check", file, "--set", "chance=0.51").status == 0
    for chance in (0.43, 0.57):
        failed = cli("check", file, "--set", f"chance={chance}")
        assert failed.status == 1
        assert all(part in failed.out for part in ("FAIL  steady", "within 4 points", f"chance: 0.5 -> {chance}"))


def test_a_rough_baseline_is_blamed_soon_and_the_advice_cures_it(gate, cli):
    file, baseline = gate(STEADY), Path("gate.baseline.json")
    assert "rough" in cli("check", file, "--update", "-n", 1000).err
    as_of_an_earlier_version(baseline)
    verdicts = simulate.check(file)
    assert (verdicts.verdict, figure(verdicts)["cause"]) == ("inconclusive", "baseline_too_rough")
    assert figure(verdicts)["games"] < 10_000
    assert all(part in repr(verdicts) for part in ("baseline is too rough", "under a minute"))
    assert "more games" not in repr(verdicts)
    assert cli(*shlex.split(figure(verdicts)["command"])[1:]).status == 0
    as_of_an_earlier_version(baseline)
    assert simulate.check(file).verdict == "pass"


def test_a_baseline_plays_all_the_games_that_are_asked_for(gate):
    (path,) = simulate.update_baseline(gate(f'name = "loose"\n{SEAT_0}\nmax_shift = 0.3'), games=9000)
    assert json.loads(path.read_text())["checks"]["loose"]["figures"]["0"]["games"] == 9000


def test_a_group_that_the_baseline_lacks_does_not_pass(gate):
    file = gate('metric = "win_rate"\nby = "strategy"\nmax_shift = 0.2', top=TWO_BOTS)
    simulate.update_baseline(file)
    verdicts = simulate.check(file, strategies=["Eager", "random"])
    assert (verdicts.verdict, figure(verdicts)["cause"]) == ("inconclusive", "not_in_baseline")


def test_a_new_group_held_to_the_band_alone_is_named_and_cannot_be_the_only_one(gate):
    check = 'metric = "win_rate"\nby = "seat"\nbetween = [0.2, 0.8]\nmax_shift = 0.2\nonly = '
    simulate.update_baseline(gate(f"{check}[0]"))
    assert "held to the band alone: 1." in repr(simulate.assert_balanced(gate(f"{check}[0, 1]")))
    with pytest.raises(simulate.InputError, match="has none of the groups"):
        simulate.check(gate(f"{check}[1]"))


def test_a_group_of_the_baseline_that_no_longer_comes_up_is_no_pass(gate):
    file = gate('metric = "median(turns)"\nby = "outcome"\nmax_shift = 500', top="set.max_turns = 20")
    Path(file).write_text(Path(file).read_text().replace(as_toml(str(GAME)), '"catquest"'))
    simulate.update_baseline(file)
    verdicts = simulate.check(file, set={"max_turns": 300})
    assert (verdicts.verdict, "no longer seen: timeout" in repr(verdicts)) == ("inconclusive", True)
    assert verdicts.summary()["files"][0]["games"] < 100_000


def test_a_baseline_is_not_blamed_when_more_games_decide(gate):
    file = gate(STEADY)
    as_of_an_earlier_version(*simulate.update_baseline(file, games=20_000))
    found = figure(simulate.check(file, games=2000))
    assert found["cause"] == "too_few_games"
    assert simulate.check(file, games=2000 + found["more_games"]).verdict == "pass"


@pytest.mark.parametrize(("metric", "games"), [("p99(haul)", 500), ("mean(haul)", 100)])
def test_a_figure_with_no_bounds_yet_asks_for_games(gate, metric, games):
    file = gate(f'metric = "{metric}"\nat_most = 500')
    found = figure(simulate.check(file, games=games))
    assert (found["cause"], found["more_games"] < 10_000) == ("too_few_games", True)
    assert simulate.check(file, games=games + found["more_games"]).verdict == "pass"


@pytest.mark.parametrize("by", ["", 'by = "strategy"'])
def test_a_win_rate_over_all_seats_is_refused(gate, by):
    with pytest.raises(simulate.InputError, match="however unfair the game"):
        simulate.check(gate(f'metric = "win_rate"\n{by}\nbetween = [0.48, 0.52]'))


def test_a_starter_leaves_a_lone_baseline_alone(gate, cli):
    Path("mine.baseline.json").write_text("kept")
    assert cli("check", "--init", GAME, "mine.toml").status == 2
    assert Path("mine.baseline.json").read_text() == "kept"


@pytest.mark.parametrize(("chance", "winner"), [(0.6, 0), (0.4, 1)])
def test_the_command_of_a_failure_tells_a_game_that_went_that_way(gate, cli, chance, winner):
    command = figure(simulate.check(gate(FAIR), set={"chance": chance}))["replay"]
    told = cli(*shlex.split(command)[1:])
    (toss,) = (line for line in told.out.splitlines() if "wins the toss" in line)
    assert told.status == 0
    assert str(winner) in toss
    assert f"chance={chance}" in command


def test_every_output_tells_all_three_verdicts_and_keeps_markup_as_text(gate, cli):
    file = gate(FAIR, f'name = "<b>x</b>"\n{SEAT_0}\nat_most = 0.4', NARROW, top="max_games = 40_000")
    done = cli("check", file, "--json", "--junit", "out/gate.xml", "--markdown", "gate.md")
    summary = json.loads(done.out)
    assert (done.status, summary["verdict"]) == (1, "fail")
    assert [check["verdict"] for check in summary["files"][0]["checks"]] == ["pass", "fail", "inconclusive"]

    (suite,) = ElementTree.parse("out/gate.xml").getroot()
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert [(case.get("name"), case[0].tag) for case in suite] == [
        ("fair", "system-out"),
        ("<b>x</b>", "failure"),
        ("narrow", "error"),
    ]

    page = Path("gate.md").read_text("utf-8")
    assert all(part in page for part in ("| FAIL | &lt;b&gt;x&lt;/b&gt; |", "| PASS | fair |", "simulate replay"))
    assert "<b>" not in page


@pytest.mark.parametrize(
    ("name", "package", "class_name"),
    [("balance.toml", "balance", "balance"), ("v1.2/cards.v2.TOML", "balance.v1_2", "cards_v2")],
)
def test_jenkins_finds_the_folder_before_the_last_dot_and_the_file_after_it(cli, name, package, class_name):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text('game = "catquest"\nmax_games = 10\n[[check]]\nmetric = "share(win)"\nat_most = 0.9')
    case = ElementTree.fromstring(simulate.check(name).junit()).find("testsuite/testcase")
    assert case.get("classname").rsplit(".", 1) == [package, class_name]


def test_assert_balanced_raises_unless_it_passes(gate):
    file = gate(FAIR)
    assert simulate.assert_balanced(file).verdict == "pass"
    with pytest.raises(AssertionError, match="FAIL  fair"):
        simulate.assert_balanced(file, set={"chance": 0.6})
    with pytest.raises(AssertionError, match="INCONCLUSIVE  fair"):
        simulate.assert_balanced(file, games=1000)


@pytest.mark.parametrize("chance", [0.5, 0.6])
def test_a_starter_passes_and_pins_unfairness(gate, cli, chance):
    assert (
        cli("check", "--init", GAME, "mine.toml", "--set", f"chance={chance}", "-s", "eager", "--minutes", 0.2).status
        == 0
    )
    assert ("unfair" in Path("mine.toml").read_text()) == (chance != 0.5)
    assert cli("check", "mine.toml").status == 0
    assert cli("check", "mine.toml", "--set", f"chance={chance - 0.05}").status == 1
    assert cli("check", "mine.toml", "--set", "edge=0.3").status == 1
    assert cli("check", "--init", GAME, "mine.toml").status == 2


def test_a_change_that_alters_no_game_is_said_to_be_untested(gate):
    file = gate(STEADY)
    simulate.update_baseline(file)
    # No game comes near the limit on turns.
    changes = [{}, {"max_turns": 500}, {"faces": 5}]
    assert ["untested" in repr(simulate.check(file, set=change)) for change in changes] == [False, True, False]
