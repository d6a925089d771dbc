import re
from pathlib import Path

import pytest

import simulate
from simulate.engine.run.match import Match
from simulate.registry import GAMES

ROOT = Path(__file__).parent.parent
PAGES = {
    page.relative_to(ROOT).as_posix(): page.read_text("utf-8")
    for pattern in ("*.md", "docs/*.md", "experiments/README.md", "results/README.md")
    for page in ROOT.glob(pattern)
}
NAMES_A_GAME = re.compile(r"^game *=", re.M)
EXPERIMENTS = [file for game in GAMES for file in sorted(ROOT.glob(f"experiments/{game}/*.toml"))]


def examples(language, wanted=bool):
    found = [
        (name, code) for name, text in PAGES.items() for code in re.findall(f"```{language}\n(.*?)```", text, re.S)
    ]
    return [pytest.param(code, id=name) for name, code in sorted(found) if wanted(code)]


@pytest.mark.parametrize("code", examples("python"))
def test_python_examples_run_and_print(code, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(code, {"__name__": "__main__"})
    assert capsys.readouterr().out


@pytest.mark.parametrize("code", examples("toml", lambda code: not NAMES_A_GAME.search(code)))
def test_rule_examples_change_the_rules(code, tmp_path):
    (tmp_path / "example.toml").write_text(code)
    assert simulate.list_rules("quacks", rules=tmp_path) != simulate.list_rules("quacks")


class AcceptedError(Exception):
    """Every command checks all its input before it builds a match."""


def assert_accepted(file, monkeypatch):
    def stop(*arguments, **options):
        raise AcceptedError

    monkeypatch.setattr(Match, "__init__", stop)
    with pytest.raises(AcceptedError):
        simulate.experiment(file)


@pytest.mark.parametrize("code", examples("toml", NAMES_A_GAME.search))
def test_experiment_examples_are_accepted(code, tmp_path, monkeypatch):
    (tmp_path / "example.toml").write_text(code)
    assert_accepted(tmp_path / "example.toml", monkeypatch)


@pytest.mark.parametrize("file", EXPERIMENTS, ids=lambda file: f"{file.parent.name}/{file.stem}")
def test_experiments_are_accepted_and_indexed(file, monkeypatch):
    assert_accepted(file, monkeypatch)
    assert f"({file.parent.name}/{file.name})" in PAGES["experiments/README.md"]


def test_links_lead_somewhere():
    links = [(name, link) for name, text in PAGES.items() for link in re.findall(r"]\(([^)#:]+)[#)]", text)]
    assert links
    assert [(name, link) for name, link in links if not ((ROOT / name).parent / link).exists()] == []


def test_the_public_api_and_every_decision_are_listed():
    assert [name for name in simulate.__all__ if f"`{name}" not in PAGES["docs/python.md"]] == []
    decisions = [decision for game in GAMES for decision in simulate.list_strategies(game)["decisions"]]
    listed = "".join(PAGES.values())
    assert [d["name"] for d in decisions if f"| `{d['name']}` | {d['question']} |" not in listed] == []
