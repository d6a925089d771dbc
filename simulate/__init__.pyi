# The public API. lazy_loader reads these imports.
from .errors import GameError, InputError, SimulateError
from .experiment_files import experiment
from .gate.starter import new_check
from .gate.tune import tune
from .gate.verdicts import Verdicts, assert_balanced, check, update_baseline
from .learning.training import train
from .playtesting.playtests import playtests
from .report.study import Study
from .reviewing.review import Review, review
from .runs.benchmarking import bench
from .runs.browsing import list_cards, list_games, list_rules, list_strategies, new_game, new_strategy
from .runs.exporting import export
from .runs.glossaries import glossary
from .runs.human_play import play
from .runs.replaying import Replay, replay
from .runs.reporting import write_report
from .runs.results import Results, load
from .runs.running import run
from .studies.compare import compare
from .studies.explain import explain
from .studies.exploit import exploit
from .studies.impact import impact
from .studies.sweep import sweep
from .studies.tournament import tournament

__version__: str
__all__ = [
    "GameError",
    "InputError",
    "Replay",
    "Results",
    "Review",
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
    "export",
    "glossary",
    "impact",
    "list_cards",
    "list_games",
    "list_rules",
    "list_strategies",
    "load",
    "new_check",
    "new_game",
    "new_strategy",
    "play",
    "playtests",
    "replay",
    "review",
    "run",
    "sweep",
    "tournament",
    "train",
    "tune",
    "update_baseline",
    "write_report",
]
