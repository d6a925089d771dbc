"""An edit to any file that can change a game changes the manifest's hashes, and the compile cache's keys."""

import re

import grimp
import pytest

from simulate.engine import sources
from simulate.engine.jit.units import Build
from simulate.engine.run.match import Match
from simulate.planning.plans import ENGINE_HASH, built_in_hash, make_plan, make_rules
from simulate.registry import GAMES
from tests import ROOT

NOTHING = re.compile("$^")
WORDS_AND_PICTURES = ("story", "screen", "record_words", "narration", "report_views", "board_picture", "phrases")
UNUSED = {"quacks": ("discards", "own_dice"), "catquest": ("asking",)}  # of the shared kernel


def modules_in(*folders):
    files = [file for folder in folders for file in (ROOT / folder).rglob("*.py") if file.stem != "__init__"]
    files = [file for file in files if "data" not in file.relative_to(ROOT).parts]
    names = (".".join(file.relative_to(ROOT).with_suffix("").parts) for file in files)
    return {name if name.startswith("simulate") else f"simulate.{name}" for name in names}


def test_imports_are_followed_as_an_import_analyser_follows_them():
    graph = grimp.build_graph("simulate", cache_dir=None)
    for module in graph.modules - {"simulate"}:
        assert graph.find_modules_directly_imported_by(module) <= sources.read_module(module)[1], module


def test_relative_imports_are_followed():
    assert "simulate.strategies._chance" in sources.modules_behind(["simulate.strategies.quacks.random"], NOTHING)


@pytest.mark.parametrize("game", GAMES)
def test_the_manifest_covers_all_but_words_and_pictures(game):
    roots = ["simulate.planning.setups", "simulate.engine.run.runner", "simulate.store.writer"]
    assert sources.play_hash(*roots) == ENGINE_HASH
    rules = make_rules(game, None, None, None)
    assert rules.source_hash == sources.play_hash(f"simulate.games.{game}.definition")
    covered = sources.modules_behind([*roots, f"simulate.games.{game}.definition"], sources.WORDING).keys()
    wanted = modules_in("simulate/engine", "simulate/kit", "simulate/framework/kernel", f"simulate/games/{game}")
    # Users' code can reach more than the game itself does.
    package = f"simulate.games.{game}"
    public = sources.modules_behind([package, f"{package}.modding"], sources.WORDING).keys()
    left_out = {module for module in wanted - covered - public if not module.endswith(WORDS_AND_PICTURES)}
    unused = [f"simulate.framework.kernel.{name}" for name in UNUSED.get(game, ())]
    assert left_out == {"simulate.engine.run.trial_run", *unused}
    assert not [module for module in covered if module.endswith(WORDS_AND_PICTURES)]


@pytest.mark.parametrize("game", GAMES)
def test_each_unit_s_key_covers_every_function_that_it_can_call(game, monkeypatch):
    units = []

    def note(build, title, exports, more):
        units.append((exports, more))
        return unit(Build(compiled=False), title, exports, more)

    unit, rules = Build.unit, make_rules(game, "all_in" if game == "quacks" else None, None, None)
    monkeypatch.setattr(Build, "unit", note)
    Match(make_plan(rules, [*rules.bots(), "lookahead"], None, 0, False), observed=True)
    bots = modules_in(f"strategies/{game}")
    for exports, more in units:
        roots = [export.function.__module__ for export in exports]
        roots += [f"simulate.games.{game}.kernel.interface"] if more == rules.kernel.source_hash else []
        statement_rules = f"simulate.games.{game}.effects.statement_rules"
        roots += [statement_rules] if more == sources.compiled_hash(statement_rules) else []
        roots += bots if more == rules.bots()["random"].source_hash else []
        key = sources.modules_behind(roots, sources.NOT_COMPILED).keys()
        assert {function.__module__ for function in reached([export.function for export in exports])} <= key
        assert not [module for module in key if ".reporting" in module or module.startswith("simulate.report")]


def reached(waiting):
    """By the names that each function's code uses."""
    found = set()
    while waiting:
        if (function := waiting.pop()) not in found:
            found.add(function)
            values = [function.__globals__.get(name) for name in function.__code__.co_names]
            values += [cell.cell_contents for cell in function.__closure__ or ()]
            waiting += [value for value in values if hasattr(value, "__code__") and sources.is_built_in(value)]
    return found


def test_a_hash_changes_with_any_module_behind_it(monkeypatch):
    root, read = "simulate.games.catquest.kernel.interface", sources.read_module
    before = sources.compiled_hash(root), sources.play_hash(root)
    for edited in sources.modules_behind([root], NOTHING):
        monkeypatch.setattr(
            sources, "read_module", lambda m, edited=edited: ("edited", read(m)[1]) if m == edited else read(m)
        )
        assert sources.compiled_hash(root) != before[0]
        assert sources.play_hash(root) != before[1]


@pytest.mark.parametrize("edited", ["simulate.games.quacks.modding", "simulate.games.quacks"])
def test_the_game_s_hash_covers_what_users_code_builds_on(edited, monkeypatch):
    rules, read = make_rules("quacks", None, None, None), sources.read_module
    before = built_in_hash(rules)
    monkeypatch.setattr(sources, "read_module", lambda m: ("edited", read(m)[1]) if m == edited else read(m))
    assert built_in_hash(rules) != before
