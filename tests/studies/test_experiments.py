"""Experiment files, and the commands that reproduce a study."""

import shlex
from pathlib import Path

import pytest

import simulate
from tests.studies.planted import TWINS

HEAD = 'game = "quacks"\nstrategies = ["threshold"]\ngames = 40\n'


def written(text, name="study.toml"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)
    return name


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("plyers = 3", 4, "players"),
        ('study = "swep"', 4, "sweep"),
        ("rounds = 3", 4, "[set]"),
        ('seed = "soon"', 4, "seed"),
        ("players = 9", 4, "players"),
        ('variant = "herb_wiches"', 4, "herb_witches"),
        ('detail = ["ronds"]', 4, "rounds"),
        ('rules = ["absent.toml"]', 4, "absent.toml"),
        ("seed = = 1", 4, "TOML"),
        ("[set]\nrounds = 3\nwhite_limt = 3", 6, "white_limit"),
        ("[sett]\nrounds = 3", 5, "sett"),
        ('study = "impact"\nonly = ["flsk"]', 5, "flask"),
        ('study = "explain"\nvary = ["rounds=1..3"]', 5, "not for explain"),
        ('study = "impact"\nvary = ["rounds=1..3"]', 5, "no card differs"),
        ('study = "compare"\n[change]\nronds = 3', 6, "rounds"),
        ('study = "compare"\nonly = ["scor"]\n[change]\nrounds = 3', 5, "score"),
        ('study = "sweep"\nvary = ["ronds=1..3"]', 5, "rounds"),
        ('study = "sweep"\n[vary]\nronds = [1, 2]', 6, "rounds"),
        ('study = "sweep"\nvary = ["rounds=2,999"]', 5, "999"),
        ('study = "tournament"\nonly = ["threshld"]', 5, "threshold"),
    ],
)
def test_a_mistake_is_refused_with_its_place_before_any_game(cli, no_play, text, line, cause):
    done = cli("run", written(f"{HEAD}{text}\n"))
    assert done.status == 2
    assert cause in done.err
    assert "study.toml" in done.err and f"line {line}" in done.err
    assert not Path("runs").exists()


@pytest.mark.parametrize("command", [["report", "empty"], ["report", "absent"], ["compare", "empty", "absent"]])
def test_a_folder_that_is_no_result_is_refused(cli, no_play, command):
    Path("empty").mkdir()
    done = cli(*command)
    assert done.status == 2
    assert command[1] in done.err
    assert [path.name for path in Path().rglob("*")] == ["empty"]


def test_a_folder_in_use_is_refused_before_any_game(cli, no_play):
    done = cli("impact", "quacks", "--only", "flask", "--out", Path(written("mine", "used/notes.txt")).parent)
    assert done.status == 2
    assert "already holds" in done.err


def test_paths_are_relative_to_the_file_and_options_to_the_caller(cli):
    written("rounds = 2\nwhite_limit = 6\n", "plans/short.toml")
    written("white_limit = 8\n", "short.toml")
    written("from simulate.games import quacks\nbot = quacks.strategy('mine', base='threshold')\n", "plans/mine.py")
    file = written('game = "quacks"\nstrategies = ["mine.py"]\ngames = 4\nrules = ["short.toml"]\n', "plans/one.toml")
    own, both = (simulate.run(file, **options).manifest["rules"] for options in ({}, {"rules": "short.toml"}))
    assert (own["rounds"], own["white_limit"], both["rounds"], both["white_limit"]) == (2, 6, 2, 8)


def test_varied_rule_files_are_relative_to_the_file(cli):
    written("rounds = 2\n", "plans/two.toml")
    written("rounds = 3\n", "plans/three.toml")
    file = written(f'{HEAD}study = "compare"\nvary = ["rules=two.toml,three.toml"]\n', "plans/one.toml")
    assert simulate.experiment(file).table("changed").to_numpy().tolist() == [["rounds", "2", "3"]]


def test_options_override_the_file(cli):
    file = written(f"{HEAD}seed = 7\nplayers = 2\n[set]\nrounds = 2\nwhite_limit = 6\n")
    options = ["-n", 6, "--seed", 0, "-p", 3, "-s", TWINS[1], "--set", "rounds=3"]
    found = cli("run", file, *options, "--out", "here", "--json").json
    assert (found["games"], found["seed"], found["players"]) == (6, 0, 3)
    assert [bot["name"] for bot in found["strategies"]] == [TWINS[1]]
    rules = simulate.load("here").manifest["rules"]
    assert (rules["rounds"], rules["white_limit"]) == (3, 6)


@pytest.mark.parametrize(
    ("study", "options"),
    [
        ("compare", {"set": {"prices.red.1": [1, 2, 3], "books": {"blue": 2}, "test_tubes": True}, "only": ["score"]}),
        ("compare", {"set": {"cards.charity.title": "it's 1", "cards.charity.rewards": ["3 rubies + 2 vp"]}}),
        ("compare", {"vary": "rounds=2,3", "precision": 0.1, "games": 2000}),
        ("sweep", {"vary": {"rounds": "2..3"}, "fixed_seats": True}),
        ("sweep", {"vary": {"rounds": [2, 3]}}),
        ("sweep", {"rulings": True, "only": "rats_before_card"}),
        ("impact", {"only": ["charity", "flask"]}),
        ("tournament", {}),
        ("explain", {}),
    ],
)
def test_the_printed_command_gives_the_same_figures(cli, study, options):
    line_up = {"strategies": ["threshold", "threshold:white=5"], "games": 40, "players": 3, "seed": 3}
    first = getattr(simulate, study)("quacks", **line_up | options).summary()
    again = cli(*shlex.split(first["command"])[1:], "--json").json
    assert again | {"command": ""} == first | {"command": ""}


def test_the_command_in_a_report_plays_the_same_games(cli):
    first = simulate.run(written(f"{HEAD}[set]\nrounds = 3\n"), seed=4, set={"white_limit": 6})
    cli(*shlex.split(first.report().summary()["command"])[1:], "--out", "again")
    assert simulate.load("again").seats.equals(first.seats)


def test_a_file_names_its_study_and_words_its_report(cli):
    file = written(f'{HEAD}study = "impact"\ntitle = "Flasks"\nabout = "Who needs one?"\nonly = ["flask"]\n')
    found = cli("run", file, "--out", "here", "--json").json
    assert (
        found["items"] == simulate.impact("quacks", strategies="threshold", games=40, only="flask").summary()["items"]
    )
    markdown = Path("here/report.md").read_text()
    assert markdown.startswith("# Flasks\n") and "Who needs one?" in markdown
