"""Run whatever an experiment file describes."""

from collections.abc import Callable
from typing import Any

from simulate.paths import PathLike
from simulate.planning.experiments import study_in
from simulate.report.study import Study
from simulate.reviewing.review import review
from simulate.runs.results import Results
from simulate.runs.running import run
from simulate.studies.compare import compare
from simulate.studies.explain import explain
from simulate.studies.exploit import exploit
from simulate.studies.impact import impact
from simulate.studies.sweep import sweep
from simulate.studies.tournament import tournament

COMMANDS: dict[str, Callable[..., Results | Study]] = {
    call.__name__: call for call in (run, compare, impact, sweep, tournament, explain, exploit, review)
}


def experiment(file: PathLike, **options: Any) -> Results | Study:
    """Run an experiment file, as `simulate run FILE.toml` does.

    It returns `Results` if the file describes a run, and a `Study` if it names a study. `options` take the place of the
    file's own values.
    """
    return COMMANDS[study_in(file)](file, **options)
