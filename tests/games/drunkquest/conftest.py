from functools import partial
from importlib import import_module
from inspect import signature
from types import SimpleNamespace

import pytest

import simulate
from simulate.testing.drunkquest import Scene
from tests.games.drunkquest.props import PROPS, plain_box


def with_params(function, params):
    return lambda view: function(*(view, params)[: len(signature(function).parameters)])


class SceneWithBots(Scene):
    def played_by(self, seat, name, **params):
        """A built-in bot takes all of the seat's decisions in this turn and the next few."""
        bot = import_module(f"strategies.drunkquest.{name}").bot
        settled = SimpleNamespace(**bot.settle_params(params))
        for decision in self.rules.kernel.decisions:
            owner = bot
            while owner and decision.name not in owner.functions:
                owner = owner.base
            reply = with_params(owner.functions[decision.name], settled) if owner else decision.default
            self.answers(seat, decision.name, *[reply] * 500)
        return self


@pytest.fixture
def scene(stage):
    """`scene(players=4, set={"lock_rule": "lock_holds"})` sets a table for seat 0's first turn."""
    return partial(SceneWithBots, stage)


@pytest.fixture
def table(scene):
    """A scene with the props: `table(players=4, lock_rule="lock_holds")`."""
    return lambda players=3, **settings: scene(players=players, set=settings, **PROPS)


@pytest.fixture
def plain_run(tmp_path):
    """Compiled games from the files of `plain_box`, in which all pass and fight."""

    def run(games=2, players=3, set=None, detail=(), **tables):
        options = {"games": games, "players": players, "set": set, "detail": detail, "seed": 1, "jobs": 1}
        return simulate.run("drunkquest", strategies="chugger", rules=plain_box(tmp_path, **tables), **options)

    return run
