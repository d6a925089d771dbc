"""Run whatever an experiment file describes."""

from pathlib import Path
from typing import Any

import simulate
from simulate.api.experiments import read_experiment
from simulate.paths import PathLike


def study_in(file: PathLike) -> str:
    """A check file is played as a plain run here; `check` judges it."""
    study = read_experiment(Path(file), "run").study
    return "run" if study == "check" else study


def experiment(file: PathLike, **options: Any) -> "simulate.Results | simulate.Study":
    """`options` take the place of the file's own values."""
    result: simulate.Results | simulate.Study = getattr(simulate, study_in(file))(file, **options)
    return result
