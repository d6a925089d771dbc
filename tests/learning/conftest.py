import shutil
from pathlib import Path

import pytest

import simulate
from tests import ROOT

SHOP = ROOT / "tests/own_games/shop.py"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def shop(shared_build, one_build, monkeypatch):
    monkeypatch.setattr("simulate.learning.training.Build", lambda notify: one_build)
    return SHOP


@pytest.fixture(scope="session")
def first_training(tmp_path_factory):
    file = tmp_path_factory.mktemp("trained") / "shop.bot"
    return file, simulate.train(SHOP, out=file, games=60_000)


@pytest.fixture
def trained(first_training, shop):
    """A league for the shop, in the current folder."""
    return Path(shutil.copy(first_training[0], "shop.bot"))


def bought(bot, **settings):
    """How often the bot buys each card in a game."""
    seats = simulate.run(SHOP, games=2000, strategies=[str(bot)], set=settings).seats
    return seats[["keys", "chests", "coins"]].mean().to_dict()
