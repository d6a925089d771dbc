"""The game of charms, whose worths are known exactly: see own_games/charms.py."""

import shutil
from pathlib import Path

import pytest

import simulate
from tests import ROOT

GAME = "charms.py"


def worth(points):
    """Of so many points, between two rolls of a d20 whose ties are shared."""
    return points * (40 - points) / 800


def reading(card, effects):
    return {f"cards.{card}.effects": effects}


@pytest.fixture(scope="session")
def trained_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("charms")
    for file in (ROOT / "tests/own_games").glob("charms*.*"):
        shutil.copy(file, folder)
    simulate.train(folder / GAME, out=folder / "charms.league.bot", games=40_000)
    return folder


@pytest.fixture
def charms(trained_folder, tmp_path, monkeypatch, shared_build, one_build):
    """The game, its sheet and its league, in the current folder."""
    monkeypatch.setattr("simulate.learning.training.Build", lambda notify: one_build)
    monkeypatch.chdir(shutil.copytree(trained_folder, tmp_path, dirs_exist_ok=True))


def edit_sheet(old, new):
    sheet = Path("charms_cards.csv")
    assert old in sheet.read_text()
    sheet.write_text(sheet.read_text().replace(old, new))
