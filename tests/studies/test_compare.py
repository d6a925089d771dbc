"""Two rule sets on the same seeds."""

import re
from pathlib import Path

import pytest

import simulate
from tests.studies.planted import CHEAP_BOTS, TEAM, TWINS, row

QUACKS = ["-s", "threshold", "-n", 400]
HEAD = 'game = "quacks"\nstrategies = ["threshold"]\ngames = 400\n'


@pytest.mark.parametrize(("game", "table"), [("antidote", "monsters"), ("drunkquest", "treasures")])
def test_reordered_cards_shift_the_dice_and_yield_no_finding(tmp_path, game, table):
    header, *cards = (Path(simulate.__file__).parent / f"games/{game}/data/{table}.csv").read_text().splitlines()
    (tmp_path / f"{table}.csv").write_text("\n".join([header, *reversed(cards)]))
    study = simulate.compare(game, rules=tmp_path / f"{table}.csv", strategies=CHEAP_BOTS[game], games=2000)
    assert study.table().query("metric == 'win_rate'").difference.any()
    assert study.findings == []


def test_a_change_that_never_comes_into_play_is_untested():
    study = simulate.compare("quacks", set={"prices.orange_6": 1}, strategies=TWINS, games=200)
    assert not study.table().difference.any()
    (finding,) = study.findings
    assert "untested" in finding
    assert "enough to matter" not in repr(study)


def test_a_planted_change_is_found_at_its_exact_size():
    # Two more rubies are one more point at the end of the only round, for everyone alike.
    options = {"strategies": "threshold", "games": 200, "only": "score", "set": {"rounds": 1}}
    study = simulate.compare("quacks", vary="starting_rubies=1,3", **options)
    score = row(study.table(), metric="mean(score)")
    assert (score.difference, score.low, score.high) == pytest.approx((1, 1, 1))
    assert len(study.findings) == 1
    assert "score rises" in study.findings[0]


def test_a_shift_in_who_wins_comes_first():
    # Under a limit of 5, stopping at 6 explodes every time.
    study = simulate.compare(
        "quacks", set={"white_limit": 5}, strategies=["threshold:white=4", "threshold"], players=2, games=600
    )
    assert row(study.table(), metric="win_rate", group="threshold:white=4").low > 0.1
    assert study.findings[0].startswith("With white_limit changed from 7 to 5, the win rate of threshold:white=4 rises")
    assert sum("win rate" in finding for finding in study.findings) == 1  # the other bot's fall is the same news


def test_a_fall_is_told_without_a_sign_and_in_even_decimals():
    (finding,) = simulate.compare("quacks", set={"rounds": 5}, strategies="threshold", games=400, only="score").findings
    figures = re.search(r"falls from (\S+) to (\S+), by ([\d.]+) \(([\d.]+)-([\d.]+)\)", finding).groups()
    assert len({len(figure.partition(".")[2]) for figure in figures}) == 1


def by_set(cli):
    return ["quacks", *QUACKS, "--set", "rounds=5"]


def by_rules(cli):
    Path("short.toml").write_text("rounds = 5\n")
    return ["quacks", *QUACKS, "--rules", "short.toml"]


def by_vary(cli):
    return ["quacks", *QUACKS, "--vary", "rounds=9,5"]


def by_change_table(cli):
    Path("one.toml").write_text(f'study = "compare"\n{HEAD}[change]\nrounds = 5\n')
    return ["one.toml"]


def by_two_files(cli):
    Path("one.toml").write_text(HEAD)
    Path("two.toml").write_text(f"{HEAD}[set]\nrounds = 5\n")
    return ["one.toml", "two.toml"]


def by_two_folders(cli):
    cli("run", "quacks", *QUACKS, "--out", "one")
    cli("run", "quacks", *QUACKS, "-n", 3000, "--set", "rounds=5", "--out", "two")  # longer, and cut differently
    return ["one", "two"]


@pytest.fixture(scope="module")
def scores():
    runs = (simulate.run("quacks", strategies="threshold", games=400, set={"rounds": rounds}) for rounds in (9, 5))
    return [run.seats.groupby("game").score.mean() for run in runs]


@pytest.mark.parametrize("form", [by_set, by_rules, by_vary, by_change_table, by_two_files, by_two_folders])
def test_every_form_gives_the_paired_interval_of_two_plain_runs(cli, scores, form):
    found, gaps = cli("compare", *form(cli), "--json").json, scores[1] - scores[0]
    (score,) = (each for each in found["differences"] if each["metric"] == "mean(score)")
    assert (score["first"], score["second"]) == pytest.approx([side.mean() for side in scores])
    assert (score["low"], score["high"]) == pytest.approx([gaps.mean() + z * gaps.sem() for z in (-1.96, 1.96)], 1e-4)
    assert [list(change.values()) for change in found["changed"]] == [["rounds", "9", "5"]]


def test_a_team_is_compared_by_the_teams_win_rate():
    options = {**TEAM, "strategies": "racer", "games": 300}
    rate = row(simulate.compare("antidote", vary="coop_breaths=60,80", **options).table(), metric="win_rate")
    assert rate.first == pytest.approx(simulate.run("antidote", **options).seats.won.mean())
    assert rate.low > 0


@pytest.mark.parametrize("games", [1, 2, 5])
def test_a_handful_of_games_proves_nothing(games):
    assert simulate.compare("quacks", set={"book_set": 2}, strategies="threshold", games=games).findings == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "the same"),
        (["--set", "rounds=9"], "the same"),
        (["--vary", "rounds=5,6,7"], "sweep"),
        (["antidote"], "different games"),
        (["--set", "rounds=5", "--only", "scoer"], "score"),
    ],
)
def test_what_cannot_be_compared_is_refused(cli, no_play, arguments, cause):
    done = cli("compare", "quacks", *arguments)
    assert done.status == 2
    assert cause in done.err
