"""The smallest change of rule and card numbers that passes a gate."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from math import prod
from pathlib import Path
from typing import Any, Unpack

from simulate.engine.bots.strategy import Contestant
from simulate.engine.run.match import Plan
from simulate.errors import InputError
from simulate.framework.card_rules import CardRules
from simulate.framework.line_up import spelt_out
from simulate.gate.baselines import baseline_path
from simulate.gate.check_runs import USUAL_MOST, CheckRun
from simulate.gate.figures import Figure
from simulate.gate.fixes import UNUSED, Attempt, fix_text, in_words, usage, verdict_on
from simulate.gate.judging import Judgement
from simulate.gate.outcomes import verdicts_of
from simulate.learning.learners import learning_minutes
from simulate.paths import PathLike, replaced
from simulate.planning.axes import MOST_VALUES, Axis, Vary, axes_of
from simulate.planning.plans import configured, several
from simulate.planning.setups import Options, Setup, setup_for
from simulate.playing.batch_runner import BatchRunner
from simulate.playing.challenges import Challenge
from simulate.report.data_files import as_json
from simulate.report.study import Study
from simulate.rules.card_files import TABLE_SUFFIXES
from simulate.rules.sheet_copies import SheetCopy
from simulate.rules.text import read_text
from simulate.rules.unread_files import SPREADSHEETS
from simulate.studies.best_reply import FreshGames, ReplySearch, entrant
from simulate.studies.exploit import search_size
from simulate.studies.optimiser import OPTUNA_VERSION, new_search, search_section
from simulate.studies.study_run import StudyRun

USUAL_TRIALS, ALTERNATIVES, MOST_GAMES_EACH = 40, 3, 100_000
RETUNING_BUDGET, RETUNING_TRIALS, RETUNING_FROM = 40_000, 24, 10**11  # the gate's own game numbers lie far below
FIX_FILE, FIX_SUFFIXES = "fix.toml", (".toml", ".csv")


def tune(
    file: PathLike,
    *,
    vary: Vary = None,
    trials: int | None = None,
    retune: bool | None = None,
    budget: int | None = None,
    learn: float | None = None,
    out: PathLike | None = None,
    resume: bool = False,
    **options: Unpack[Options],
) -> Study:
    """Search for the smallest change that passes the check file `file`, and return a `Study`.

    `vary` names the values that may change, as in `compare`. `trials` is the most candidates to try, and `games` the
    most games for each. With `retune`, the bots are tuned afresh for each candidate, in `budget` games. With `learn`,
    they are retuned by training each for that many minutes.

    `out` is where the change is written: a rule file, a copy of the sheet as CSV, or a folder. Without `out` nothing is
    written, and `summary()["fix"]` has the change.
    """
    setup = setup_for("check", file, options, vary=vary, trials=trials, retune=retune, budget=budget, learn=learn)
    if Path(out or "").suffix.lower() in {*TABLE_SUFFIXES, *SPREADSHEETS} - {".csv"}:
        raise InputError(f"{out}: a copy of the sheet is written as CSV, so name a file that ends in .csv")
    fix_file = None if out is None else Path(out) if str(out).lower().endswith(FIX_SUFFIXES) else Path(out) / FIX_FILE
    is_alone = fix_file is not None and fix_file == Path(out or "")
    as_it_stands = CheckRun(setup, BatchRunner(setup))
    plan = as_it_stands.plan
    for check in (check for check in as_it_stands.checks if not as_it_stands.estimators[check.name].groups):
        raise InputError(
            f'{check.place}: no change can pass "{check.name}", since all its cards have an unmodelled part'
        )
    axes = axes_of(setup, plan, MOST_VALUES)
    if not axes or any(axis.param or axis.key in ("players", "rules") for axis in axes):
        raise InputError("tune changes rule and card values: give each as --vary KEY=LOW..HIGH or KEY=A,B,C")
    sheet = sheet_for(setup, plan, axes) if fix_file and fix_file.suffix.lower() == ".csv" else None
    baseline = baseline_path(Path(file))
    reads = [OPTUNA_VERSION, *([read_text(baseline)] if baseline.exists() else [])]
    runner = StudyRun("tune", setup, [plan], None if is_alone else out, resume, fix_file if is_alone else None, reads)
    with runner:
        search, notes = FixSearch(runner, setup, axes), []
        with runner.until_interrupted(lambda: search.attempts):
            search.run()
            if (best := next(iter(search.passing()), None)) and best.bots:
                verdict = runner.step(lambda: search.on_fresh_seed(search.setup.with_settings(best.changes)))["verdict"]
                notes.append(f"With the check file's own bots, the gate's verdict on the best is {verdict}.")
        fixes = search.passing()[:ALTERNATIVES]
        fix = fixes[0].changes if fixes else None
        findings, sections, tables = in_words(search.attempts, fixes, search.grid_size)
        written, files = fix_file if fix and not runner.is_partial else None, {}
        if written and sheet:
            advice = f'Use it in that one\'s place, or pass it to --rules under a name with "{sheet.table}" in it.'
            notes.append(f"The best is written to {written}, a copy of {sheet.sheet.origin}. {advice}")
            files[written.name] = sheet.text(fixes[0].changes)
        elif written:
            rule_files = list(map(str, several(setup.given.get("rules"))))
            notes.append(f"The best is written to {written}. {usage(rule_files)}")
            files[written.name] = replaced(
                fix_text(setup.source, setup.given.get("set", {}), rule_files, fixes[0]), runner.private_paths
            )
        more: dict[str, Any] = {"fix": fix, "file": written and str(written), "bots": fixes[0].bots if fixes else []}
        verdict = "inconclusive" if runner.is_partial and not fixes else verdict_on(search.attempts)
        sections, more["optuna"] = [*sections, search_section()], OPTUNA_VERSION
        runner.timeouts.clear()  # the gate has judged each candidate's, and they may be what is being mended
        return runner.conclude([*findings, *notes], "", sections, tables, files=files, **more, verdict=verdict)


def sheet_for(setup: Setup, plan: Plan, axes: Sequence[Axis]) -> SheetCopy:
    rules = configured(plan)
    if setup.given.get("set"):
        raise InputError("a sheet cannot hold what --set changes: put that in the check file, or write a FILE.toml")
    for key in (axis.key for axis in axes if setup.file_settings and axis.key in setup.file_settings.values):
        raise InputError(f"{setup.source} sets {key}, which would override the sheet")
    return SheetCopy(rules.cards if isinstance(rules, CardRules) else {}, [axis.key for axis in axes])


def step_size(axis: Axis, value: Any) -> float:
    """As a share of the range that was given; a change of a word counts as the whole of it."""
    now = axis.start
    if axis.setting(value) == axis.now:
        return 0.0
    if not all(isinstance(each, int | float) and not isinstance(each, bool) for each in (now, *axis.values)):
        return 1.0
    return float(abs(value - now) / (max(now, *axis.values) - min(now, *axis.values)))


def distance(axis: Axis, value: Any, best: Any, wanted_size: float) -> tuple[float, int]:
    """From a change of the wanted size, on the side of the best so far."""
    return round(abs(step_size(axis, value) - wanted_size), 9), abs(axis.values.index(value) - axis.values.index(best))


def overshoot(figure: Figure) -> float:
    """How far it lies beyond its limits, as a share of the room between them or of its own size."""
    shares = [1.0] * (figure.is_dead or not figure.found)
    for limits, (value, _, _) in figure.tests:
        room = min(limits.fails_above - limits.fails_below, max(abs(value), 1.0)) or 1.0
        shares.append(max(limits.passes_from - value, value - limits.passes_to, 0) / room)
    return max(shares)


class FixSearch:
    def __init__(self, runner: BatchRunner, setup: Setup, axes: Sequence[Axis]) -> None:
        self.runner, self.axes, self.grid_size = runner, axes, prod(len(axis.values) for axis in axes)
        self.budget, self.trials = search_size(setup, RETUNING_BUDGET, USUAL_TRIALS)
        self.minutes = learning_minutes(setup)
        most = min(setup.in_file.get("max_games", USUAL_MOST), MOST_GAMES_EACH)
        self.setup = setup.but(games=setup.given.get("games", most), vary=None)
        self.attempts: list[Attempt] = []
        self.suspects: set[tuple[str, str]] = set()  # the figures that have failed, which are judged first

    def run(self) -> None:
        if not self.attempt(None).passes:
            self.nearest_first() if self.grid_size <= self.trials else self.guided()
        if self.attempts[1:] and all(each.verdict == "refused" for each in self.attempts[1:]):
            raise InputError(f"vary: no candidate is a valid change. The first: {self.attempts[1].cause}")

    def passing(self) -> list[Attempt]:
        """The smallest first."""
        return sorted((each for each in self.attempts if each.passes), key=lambda each: each.size)

    def on_fresh_seed(self, setup: Setup) -> dict[str, Any]:
        check_run = CheckRun(setup.but(seed=(self.setup.seed + 1) % 2**63), self.runner)
        outcome: dict[str, Any] = as_json(verdicts_of(Judgement(check_run, stops_at_failure=True).judge()))
        return outcome

    def size(self, values: Sequence[Any]) -> float:
        return sum(map(step_size, self.axes, values))

    def nearest_first(self) -> None:
        for values in sorted(product(*(axis.values for axis in self.axes)), key=self.size):
            self.attempt(values)
            if len(self.passing()) >= ALTERNATIVES:
                return

    def guided(self) -> None:
        """Optuna looks for any that passes, and then each that does is walked back towards today's values."""
        with new_search(self.setup.seed, max(self.trials // 5, 1)) as search:
            for _ in range(4 * self.trials):
                if len(self.attempts) > self.trials * 2 // 3:
                    break
                trial = search.ask()
                found = self.attempt(
                    [axis.values[trial.suggest_int(axis.key, 0, len(axis.values) - 1)] for axis in self.axes]
                )
                search.tell(trial, -found.size if found.passes else -len(self.axes) - 1 - found.overshoot)
        while len(self.attempts) <= self.trials and (smaller := next(self.smaller_steps(), None)):
            self.attempt(smaller)

    def smaller_steps(self) -> Iterator[list[Any]]:
        """Untried neighbours of the best so far: one value put back altogether, or else ever less far."""
        best = next(iter(self.passing()), None)
        tried, values = [each.changes for each in self.attempts], best.values if best else []
        for share, (place, axis) in product((0, 0.5, 0.75, 0.9, 0.99), enumerate(self.axes) if best else ()):
            size = step_size(axis, values[place])
            nearer = [value for value in axis.values if step_size(axis, value) < size]
            step = min(nearer, key=lambda value: distance(axis, value, values[place], share * size), default=None)
            if (
                step is not None
                and self.changes(neighbour := [*values[:place], step, *values[place + 1 :]]) not in tried
            ):
                yield neighbour

    def changes(self, values: Sequence[Any]) -> dict[str, Any]:
        pairs = zip(self.axes, values, strict=False)
        return {axis.key: axis.setting(value) for axis, value in pairs if axis.setting(value) != axis.now}

    def attempt(self, values: Sequence[Any] | None) -> Attempt:
        changes = self.changes(values or ())
        if known := next((each for each in self.attempts if each.changes == changes), None):
            return known
        made = Attempt(list(values or ()), changes, {axis.key: axis.now for axis in self.axes}, self.size(values or ()))
        self.runner.say(made.name)
        outcome, suspects = self.runner.step(partial(self.outcome, made, is_first=values is None))
        self.suspects |= {(check, group) for check, group in suspects}
        self.attempts.append(replace(made, **outcome))
        return self.attempts[-1]

    def outcome(self, made: Attempt, is_first: bool) -> tuple[dict[str, Any], list[tuple[str, str]]]:
        """The rest of its fields, and the figures that did not pass."""
        setup, found = self.setup.with_settings(made.changes), dict[str, Any]()
        try:
            setup.plan()
        except InputError as error:
            return {"verdict": "refused", "cause": str(error), "overshoot": 9.0}, []
        if self.minutes:
            bots, trained = self.retrained(setup), f"trained for {self.minutes:g} minutes"
            setup, found["bots"] = setup.but(strategies=bots), [f"{bot.label}, {trained}" for bot in bots]
        elif self.setup.get("retune"):
            bots = self.retuned(setup)
            setup, found["bots"] = setup.but(strategies=bots), list(map(spelt_out, bots))
        judgement = Judgement(CheckRun(setup, self.runner), stops_at_failure=not is_first)
        wanting = self.judge(judgement)
        unused = [*judgement.untested, *(figure.group for figure in wanting if figure.unused)]
        if unused and not judgement.run.failed:
            return found | {"verdict": "inconclusive", "cause": f"{UNUSED} {unused[0]}", "overshoot": 1.0}, []
        found |= {
            "verdict": wanting[0].verdict if wanting else "pass",
            "overshoot": float(sum(map(overshoot, wanting))),
            "cause": "; ".join({figure.estimator.title(figure.group): None for figure in wanting[:3]}),
        }
        if not wanting:
            self.runner.say(f"confirming {made.name}")
            found["fresh"] = self.on_fresh_seed(setup)
        return found, [(figure.check.name, figure.group) for figure in wanting]

    def judge(self, judgement: Judgement) -> list[Figure]:
        """Those that did not pass."""
        check_run, names = judgement.run, {name for name, _ in self.suspects}
        suspects = [
            f
            for f in check_run.figures
            if (f.check.name, f.group) in self.suspects or (not f.check.is_of_cards and f.check.name in names)
        ]
        check_run.play(suspects, judgement.wants)
        if not (wanting := check_run.failed or [f for f in suspects if f.found and f.verdict != "pass"]):
            judgement.judge()
            wanting = check_run.failed or [
                f for f in check_run.figures if (f.found or not f.games) and f.verdict != "pass"
            ]
        return wanting

    def retuned(self, setup: Setup) -> list[Contestant]:
        """Each bot keeps its label, and takes the parameters that do best against the table as it was."""
        plan = setup.plan()
        challenge, fresh = Challenge(self.runner, plan, plan.contestants), FreshGames(plan.players, RETUNING_FROM)
        search = ReplySearch(challenge, fresh, self.budget, RETUNING_TRIALS)
        best = {bot.label: bot for bot in plan.contestants}
        best = {
            label: search.best([entrant(bot, keeps_typed=False)]) if bot.params and not bot.trained else bot
            for label, bot in best.items()
        }
        return [best[bot.label] for bot in plan.contestants]

    def retrained(self, setup: Setup) -> list[Contestant]:
        """Each bot keeps its label, and gives its seat to a league that was trained from it."""
        plan = setup.plan()
        bots = {bot.label: bot for bot in plan.contestants}
        leagues = {label: self.runner.learners.trained([plan], bot, self.minutes) for label, bot in bots.items()}
        return [leagues[bot.label] for bot in plan.contestants]
