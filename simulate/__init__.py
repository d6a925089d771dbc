"""A balance simulator for tabletop games. docs/python.md describes the public API, which is `__all__`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from simulate.errors import GameError, InputError, SimulateError

if TYPE_CHECKING:
    from simulate.api.benchmarking import bench
    from simulate.api.browsing import list_games, list_rules, list_strategies, new_strategy
    from simulate.api.replaying import Replay, replay
    from simulate.api.results import Results, load
    from simulate.api.running import run

__version__ = "0.1.0"
__all__ = [
    "GameError",
    "InputError",
    "Replay",
    "Results",
    "SimulateError",
    "bench",
    "list_games",
    "list_rules",
    "list_strategies",
    "load",
    "new_strategy",
    "replay",
    "run",
]

# Imported on first use, so that `simulate --help` stays quick.
_MODULES = {
    "benchmarking": ("bench",),
    "browsing": ("list_games", "list_rules", "list_strategies", "new_strategy"),
    "replaying": ("Replay", "replay"),
    "results": ("Results", "load"),
    "running": ("run",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"simulate.api.{module}"), name)
        raise AttributeError(f"module 'simulate' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return __all__
