"""A position that is updated from choice to choice is the one that reading the whole view gives."""

import platform
import re

import llvmlite.binding as llvm
import pytest

import simulate
from simulate.engine.jit import cache, exports, units
from simulate.engine.jit.units import Build
from simulate.learning.optimiser import Batch
from simulate.learning.tables import Table
from simulate.planning.setups import setup_for
from simulate.registry import GAMES
from tests import ROOT

pytestmark = pytest.mark.slow


def choices_in(game, bot, is_followed=True, build=None, games=12):
    """The rows, and for each choice that is kept the features of its position."""
    table = Table(setup_for("run", game, {"strategies": str(bot)}).plan(), build or Build())
    (seated,), batch = table.match.trained.values(), Batch()
    inputs = type(seated.plan.record).from_buffer_copy(seated.plan.record)
    assert inputs.positions[0].slots > 0
    for position in () if is_followed else inputs.positions:
        position.slots = 0
    seated.policy.inputs, seated.policy.is_learning = inputs, True
    with table.worker() as (worker, space):
        batch.lend(0, space.experience)
        table.play(worker, range(games))
        kept = [sample for sample in batch.samples[: space.experience.next_sample] if sample["weight"]]
        positions = [sorted(batch.tape[each["start"] :][: each["inputs"]].tolist()) for each in kept]
        return worker.cells()["seats"].tolist(), positions, [each["chance"] for each in kept]


def assert_alike(game, bot, build=None):
    (*followed, chances), (*afresh, exact) = (choices_in(game, bot, each, build) for each in (True, False))
    assert len(exact) > 50
    assert followed == afresh
    assert chances == pytest.approx(exact, abs=1e-4)  # far inside what counts as a close call


@pytest.mark.parametrize("game", GAMES)
def test_in_our_games(game):
    assert_alike(game, "learned")


def test_in_a_users_game_with_zones_and_hidden_cards(shop, one_build):
    game = ROOT / "experiments/own_games/deck_builder.py"
    simulate.train(game, out="a.bot", games=200)
    assert_alike(game, "a.bot", one_build)


@pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="it names this family's instructions")
def test_the_arithmetic_is_in_vectors_and_a_plainer_processor_gives_the_same_bits(monkeypatch):
    usual, optimise, texts = choices_in("catquest", "learned"), units.optimise, []

    def for_the_first_of_the_family(module):
        with monkeypatch.context() as patch:
            patch.setattr(exports, "processor", lambda: ("x86-64", ""))
            built = optimise(module)
            texts.append(exports.target_machine().emit_assembly(llvm.parse_bitcode(module.as_bitcode())))
        return built

    read = cache.read
    monkeypatch.setattr(cache, "read", lambda name: None if name.startswith("TheSelfTaught") else read(name))
    monkeypatch.setattr(cache, "write", lambda name, code: None)
    monkeypatch.setattr(units, "_loaded", {})
    monkeypatch.setattr(units, "optimise", for_the_first_of_the_family)
    monkeypatch.setattr("simulate.engine.jit.compiler.primitives.processor", lambda: ("x86-64", ""))
    monkeypatch.setattr("simulate.engine.jit.compiler.functions._built_in", {})
    assert choices_in("catquest", "learned") == usual
    (text,) = texts
    assert len(re.findall(r"\b(?:mul|add)ps\b", text)) > 10 * len(re.findall(r"\b(?:mul|add)ss\b", text))
    assert "ymm" not in text
