"""A balance simulator for tabletop games. docs/python.md describes the public API, which is `__all__`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from simulate.errors import GameError, InputError, SimulateError

if TYPE_CHECKING:
    from simulate.api.benchmarking import bench
    from simulate.api.browsing import list_games, list_rules, list_strategies, new_game, new_strategy
    from simulate.api.replaying import Replay, replay
    from simulate.api.reporting import write_report
    from simulate.api.results import Results, load
    from simulate.api.running import run
    from simulate.gate.api import Verdicts, assert_balanced, check, update_baseline
    from simulate.gate.starter import new_check
    from simulate.search.exploit import exploit
    from simulate.search.tune import tune
    from simulate.studies.compare import compare
    from simulate.studies.experiment import experiment
    from simulate.studies.explain import explain
    from simulate.studies.impact import impact
    from simulate.studies.study import Study
    from simulate.studies.sweep import sweep
    from simulate.studies.tournament import tournament

__version__ = "0.2.0"
__all__ = [
    "GameError",
    "InputError",
    "Replay",
    "Results",
    "SimulateError",
    "Study",
    "Verdicts",
    "assert_balanced",
    "bench",
    "check",
    "compare",
    "experiment",
    "explain",
    "exploit",
    "impact",
    "list_games",
    "list_rules",
    "list_strategies",
    "load",
    "new_check",
    "new_game",
    "new_strategy",
    "replay",
    "run",
    "sweep",
    "tournament",
    "tune",
    "update_baseline",
    "write_report",
]

# Imported on first use, so that `simulate --help` stays quick.
_MODULES = {
    "api.benchmarking": ("bench",),
    "api.browsing": ("list_games", "list_rules", "list_strategies", "new_game", "new_strategy"),
    "api.replaying": ("Replay", "replay"),
    "api.reporting": ("write_report",),
    "api.results": ("Results", "load"),
    "api.running": ("run",),
    "gate.api": ("Verdicts", "assert_balanced", "check", "update_baseline"),
    "gate.starter": ("new_check",),
    "search.exploit": ("exploit",),
    "search.tune": ("tune",),
    "studies.study": ("Study",),
    **{f"studies.{name}": (name,) for name in ("compare", "experiment", "explain", "impact", "sweep", "tournament")},
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"simulate.{module}"), name)
        raise AttributeError(f"module 'simulate' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return __all__
