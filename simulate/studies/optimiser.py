"""The search that `exploit` and `tune` use."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import optuna

from simulate.report.document import Section

OPTUNA_VERSION: str = optuna.__version__  # with one seed, each version may try other values


@contextmanager
def new_search(seed: int, startup: int) -> Iterator[optuna.Study]:
    """It looks for the highest value. Optuna is quiet within, and then logs as the caller had it."""
    logger = logging.getLogger("optuna")
    level = logger.level
    logger.setLevel(logging.ERROR)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", optuna.exceptions.ExperimentalWarning)
            sampler = optuna.samplers.TPESampler(seed=seed % 2**32, multivariate=True, n_startup_trials=startup)
        yield optuna.create_study(direction="maximize", sampler=sampler)
    finally:
        logger.setLevel(level)


def search_section() -> Section:
    text = f"Searched with Optuna {OPTUNA_VERSION}. Another version may try other values, and find another winner."
    return Section("The search", [text], in_terminal=False)
