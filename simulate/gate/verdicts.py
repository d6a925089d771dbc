"""The gate's public calls."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Unpack

from simulate.errors import InputError
from simulate.files import always, require_writable, write_files
from simulate.gate.baselines import baseline_text
from simulate.gate.judging import CheckRun, is_sharp
from simulate.gate.outcomes import RULE_OPTIONS, outcome_of, worst
from simulate.learning.learners import training_notices
from simulate.paths import portable_forms, replaced
from simulate.planning.plans import Paths, describe, paths
from simulate.planning.setups import Only, Options, setup_for
from simulate.playing.batch_runner import BatchRunner
from simulate.report.data_files import as_json
from simulate.report.gate_output import as_junit, as_lines, as_markdown
from simulate.report.progress import notify


class Verdicts:
    """What `check` returns."""

    def __init__(self, files: list[dict[str, Any]], private_paths: Mapping[str, str]) -> None:
        self.verdict = worst(file["verdict"] for file in files)
        self._files, self._private = files, private_paths

    def summary(self) -> dict[str, Any]:
        """What `--json` prints."""
        return {"verdict": self.verdict, "files": as_json(self._files)}

    def markdown(self) -> str:
        return as_markdown(replaced(self.summary(), self._private))

    def junit(self) -> str:
        return as_junit(replaced(self.summary(), self._private))

    def __bool__(self) -> bool:
        """So that `assert simulate.check(...)` cannot pass on a failure."""
        return self.verdict == "pass"

    def __repr__(self) -> str:
        return "\n".join(as_lines(self.summary()))


def check_runs(files: Paths, options: Options, only: Only = None, updating: bool = False) -> list[CheckRun]:
    """Every file is checked before any is played."""
    setups = [setup_for("check", file, options, only=only) for file in paths("a check file", files)]
    if not setups:
        raise InputError("name a check file, or write one with: simulate check --init GAME")
    return [CheckRun(setup, BatchRunner(setup), updating) for setup in setups]


def check(files: Paths, *, only: Only = None, **options: Unpack[Options]) -> Verdicts:
    """Judge one check file or several. `games` takes the place of max_games, and `only` names checks."""
    outcomes, typed = [], []
    for check_run in check_runs(files, options, only):
        for notice in training_notices([check_run.plan], check_run.runner.learners.adapts):
            notify(f"Note: {notice}")
        with check_run.runner:
            check_run.judge()
        outcomes.append(outcome_of(check_run))
        typed += [*check_run.setup.words("check"), *check_run.plan.labels]
    return Verdicts(outcomes, portable_forms(typed))


def assert_balanced(files: Paths, *, only: Only = None, **options: Unpack[Options]) -> Verdicts:
    """For pytest: raises AssertionError unless every check passes, so on an inconclusive one too."""
    __tracebackhide__ = True
    verdicts = check(files, only=only, **options)
    if not verdicts:
        raise AssertionError(f"the balance gate did not pass\n{verdicts}")
    return verdicts


def update_baseline(files: Paths, **options: Unpack[Options]) -> list[Path]:
    """Write each check file's baseline beside it, and return their paths."""
    every = check_runs(files, options, updating=True)
    for key in (key for key in RULE_OPTIONS if key in every[0].setup.given):
        raise InputError(f"a baseline is of the check file as it stands: put the change to {key} in the file")
    for check_run in every:
        require_writable(check_run.path.parent, [check_run.path.name], always)
    for check_run in every:
        write_files(check_run.path.parent, {check_run.path.name: measured_baseline(check_run)}, always)
    return [check_run.path for check_run in every]


def measured_baseline(check_run: CheckRun) -> str:
    with check_run.runner:
        figures = list(check_run.measure())
    facts = describe(check_run.plan, "") | {"first_games": check_run.first_games}
    for name in {figure.check.name: None for figure in check_run.figures if figure.found and not is_sharp(figure)}:
        notify(f'Warning: max_games ran out, so the baseline of "{name}" is rough; a larger -n would sharpen it.')
    return baseline_text(facts, figures, check_run.path.parent)
