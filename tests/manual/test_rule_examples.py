import re

import pytest

import simulate
from simulate.engine.run.match import Match
from simulate.registry import GAMES
from tests import ROOT
from tests.manual.pages import PAGES, examples_in

NAMES_A_GAME = re.compile(r"^game *=", re.M)
EXPERIMENTS = [file for game in GAMES for file in sorted(ROOT.glob(f"experiments/{game}/*.toml"))]


def examples(language, wanted):
    """Those that no page saves as a file, and so uses."""
    found = (
        (page, each) for page in PAGES for each in examples_in(page) if each.language == language and not each.file
    )
    return [pytest.param(each.code, id=page) for page, each in found if wanted(each.code)]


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
