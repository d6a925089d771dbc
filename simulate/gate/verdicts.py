"""The gate's public calls."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Unpack

from simulate.errors import InputError
from simulate.files import always, require_writable, write_files
from simulate.gate.check_runs import CheckRun
from simulate.gate.earlier import RULE_OPTIONS
from simulate.gate.judging import Judgement
from simulate.gate.last_verdicts import LastVerdicts
from simulate.gate.outcomes import outcome_of, verdicts_of, worst
from simulate.gate.updating import Update
from simulate.learning.learners import training_notices
from simulate.paths import portable_forms, replaced
from simulate.planning.plans import Paths, paths
from simulate.planning.setups import Only, Options, setup_for
from simulate.playing.batch_runner import BatchRunner
from simulate.report.data_files import as_json
from simulate.report.gate_output import as_junit, as_lines, as_markdown, update_lines
from simulate.report.progress import notify


class Verdicts:
    """The outcome of the balance gate, which `check` and `assert_balanced` return.

    Its `verdict` is `"pass"`, `"fail"` or `"inconclusive"`. The object itself is true only for a pass.
    """

    def __init__(self, files: list[dict[str, Any]], private_paths: Mapping[str, str]) -> None:
        self.verdict = worst(file["verdict"] for file in files)
        self._files, self._private = files, private_paths

    def summary(self) -> dict[str, Any]:
        """Return what `simulate check --json` prints, as a dict."""
        return {"verdict": self.verdict, "files": as_json(self._files)}

    def markdown(self) -> str:
        """Return the verdicts as Markdown text, for a pull request."""
        return as_markdown(replaced(self.summary(), self._private))

    def junit(self) -> str:
        """Return the verdicts as JUnit XML, for a CI system to show."""
        return as_junit(replaced(self.summary(), self._private))

    def __bool__(self) -> bool:
        """So that `assert simulate.check(...)` cannot pass on a failure."""
        return self.verdict == "pass"

    def __repr__(self) -> str:
        return "\n".join(as_lines(self.summary()))


class Baselines(list[Path]):
    """What `update_baseline` returns: the paths, which can also say what has moved."""

    def __init__(self, files: list[dict[str, Any]]) -> None:
        super().__init__(Path(file["file"]) for file in files)
        self._files = files

    def summary(self) -> dict[str, Any]:
        """What `--json` prints."""
        return {"written": list(map(str, self)), "files": as_json(self._files)}

    def __str__(self) -> str:
        return "\n".join(update_lines(self.summary()))


def check_runs(files: Paths, options: Options, updating: bool = False, **own: Any) -> list[CheckRun]:
    """Every file is checked before any is played."""
    setups = [setup_for("check", file, options, **own) for file in paths("a check file", files)]
    if not setups:
        raise InputError("name a check file, or write one with: simulate check --init GAME")
    return [CheckRun(setup, BatchRunner(setup), updating) for setup in setups]


def check(
    files: Paths,
    *,
    only: Only = None,
    against: str | None = None,
    minutes: float | None = None,
    **options: Unpack[Options],
) -> Verdicts:
    """Judge one check file or a list of them, and return the `Verdicts`.

    `only` names the checks to judge, and `against` is a git commit to measure drift from. `minutes` is the budget for
    each file, and `games` takes the place of its `max_games`.
    """
    outcomes, typed = [], []
    for run in check_runs(files, options, only=only, against=against, minutes=minutes):
        last = LastVerdicts(run)
        for notice in [] if run.adapting_minutes else training_notices([run.plan], run.runner.learners.adapts):
            notify(f"Note: {notice}")
        with run.runner:
            if not (verdicts := last.recall()):
                last.keep(verdicts := verdicts_of(Judgement(run).judge().explain()))
            outcomes.append(outcome_of(run, verdicts))
        typed += [*run.setup.words("check"), *run.plan.labels]
    return Verdicts(outcomes, portable_forms(typed))


def assert_balanced(
    files: Paths,
    *,
    only: Only = None,
    against: str | None = None,
    minutes: float | None = None,
    **options: Unpack[Options],
) -> Verdicts:
    """Judge check files in a pytest test, and return the `Verdicts` if every check passes.

    Otherwise it raises `AssertionError`, which it also does for an inconclusive check. Its arguments are those of
    `check`.
    """
    __tracebackhide__ = True
    verdicts = check(files, only=only, against=against, minutes=minutes, **options)
    if not verdicts:
        raise AssertionError(f"the balance gate did not pass\n{verdicts}")
    return verdicts


def update_baseline(
    files: Paths, *, only: Only = None, minutes: float | None = None, **options: Unpack[Options]
) -> Baselines:
    """Accept the game as it now is: write each check file's baseline beside it, and return their paths as a list.

    This is `simulate check --update`. The list's `str()` and `summary()` say which figures moved. `only` names the
    checks to measure, and `minutes` is the budget for each file.
    """
    every, written = check_runs(files, options, updating=True, only=only, minutes=minutes), []
    for key in (key for key in RULE_OPTIONS if key in every[0].setup.given):
        raise InputError(f"a baseline is of the check file as it stands: put the change to {key} in the file")
    for run in every:
        require_writable(run.path.parent, [run.path.name], always)
    for run in every:
        update = Update(run)
        with run.runner:
            text = update.text()
        write_files(run.path.parent, {run.path.name: text}, always)
        for warning in update.warnings:
            notify(f"Warning: {warning}")
        changed = run.earlier.since.as_rows()
        kept = sum(bool(figure.stored) for figure in run.figures) - sum("baseline" in row for row in update.moved)
        written.append({"file": str(run.path), "changed": changed, "moved": update.moved, "unmoved": kept})
    return Baselines(written)
