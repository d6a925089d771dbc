"""The pytest fixture."""

from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any

import pytest

from simulate.registry import GAMES
from simulate.testing.mistakes import place_of
from simulate.testing.stage import Stage

__tracebackhide__ = True


@pytest.fixture
def scene(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Callable[..., Any]]:
    """`scene("drunkquest", rules="mybox", players=3)` sets a table for the first turn."""

    def make(game: str, **options: Any) -> Any:
        name = GAMES[place_of("game", game.lower(), GAMES)]
        return import_module(f"simulate.testing.{name}").Scene(stage, **options)

    with Stage(tmp_path_factory.mktemp("scene")) as stage:
        yield make
