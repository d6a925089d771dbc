"""The search that `exploit` and `tune` use."""

import warnings

import optuna


def new_search(seed: int, startup: int) -> optuna.Study:
    """It looks for the highest value."""
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", optuna.exceptions.ExperimentalWarning)
        sampler = optuna.samplers.TPESampler(seed=seed % 2**32, multivariate=True, n_startup_trials=startup)
    return optuna.create_study(direction="maximize", sampler=sampler)
