"""Play a check file until every check is decided.

The error is shared evenly among all of the file's figures, and each one's bounds allow for all the looks. So with a
chance of 99.5% every interval at every look holds its true value, and then no verdict is wrong.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from simulate.analysis.bounds import Limits, Verdict
from simulate.analysis.intervals import Estimate
from simulate.analysis.looks import looks
from simulate.analysis.same_games import hash_of, shared_columns
from simulate.analysis.timeouts import Timeouts
from simulate.engine.run.match import Match
from simulate.engine.run.runner import chunks_of
from simulate.errors import GameError, InputError, unknown
from simulate.gate.baselines import Baseline, Figures, baseline_path
from simulate.gate.checks import Check, read_checks
from simulate.gate.estimators import MetricEstimator, Shortfall, estimator_for
from simulate.paths import portable_forms, replaced
from simulate.planning.experiments import MOST_GAMES
from simulate.planning.plans import whole
from simulate.planning.setups import Setup
from simulate.playing.batch_runner import BATCH, BatchRunner
from simulate.playing.failures import timeouts_in
from simulate.playing.trials import Trials

ERROR = 0.005
GROWTH = 1.5
USUAL_MOST = 2_000_000
BASELINE_SHARPNESS = 4  # a baseline is played until its half-width is this many times below max_shift
LONGEST_WAIT = 10  # times the baseline's games, for one of its groups to come up
LUCK_ALLOWANCE = 1.35  # on the interval's width, since the value will move while more games are played


@dataclass
class Figure:
    check: Check
    estimator: MetricEstimator
    group: str
    baseline: Estimate | None = None
    found: Estimate | None = None
    games: int = 0
    baseline_games: int = 0
    shortfall: Shortfall = field(default_factory=Shortfall)
    is_void: bool = False  # most games time out

    @property
    def limits(self) -> Limits:
        return Limits.of(self.check.low, self.check.high, self.baseline, self.check.max_shift or math.inf)

    @property
    def lacks_baseline(self) -> bool:
        """A new group is held to the band alone, if there is one."""
        return self.baseline is None and self.check.low == -math.inf and self.check.high == math.inf

    @property
    def verdict(self) -> Verdict:
        verdict = self.limits.judge(self.found) if self.found and not self.is_void else "inconclusive"
        return "inconclusive" if verdict == "pass" and self.lacks_baseline else verdict

    @property
    def is_settled(self) -> bool:
        return self.is_void or bool(
            self.found and (self.limits.judge(self.found) != "inconclusive" or self.limits.is_undecidable(self.found))
        )

    @property
    def blames_baseline(self) -> bool:
        """It would pass the band, and the baseline leaves it undecided for any run, or for any of a usual length."""
        if not (
            self.found and self.baseline and Limits.of(self.check.low, self.check.high).judge(self.found) == "pass"
        ):
            return False
        if self.limits.is_undecidable(Estimate(*[self.found.value] * 3)):
            return True
        return self.baseline.half_width >= self.found.half_width * 0.99 and self.more_games > USUAL_MOST

    @property
    def more_games(self) -> float:
        """About how many a verdict would take; infinity if the value lies on a limit."""
        if self.shortfall.factor > 1:
            return self.games * (LUCK_ALLOWANCE**2 * self.shortfall.factor - 1)
        factor = self.limits.shrinkage(self.found) if self.found else math.inf
        return self.games * ((LUCK_ALLOWANCE * factor) ** 2 - 1)


class CheckRun:
    """One check file. Making it checks everything that can be checked without playing."""

    def __init__(self, setup: Setup, runner: BatchRunner, updating: bool = False) -> None:
        if setup.file is None or setup.file.study != "check":
            raise InputError(f"{setup.source} is no check file; write one with: simulate check --init GAME")
        if setup.get("precision"):
            raise InputError(f"{setup.source}: a check stops when it is decided, so it takes no precision")
        self.setup, self.runner, self.plan, self.games = setup, runner, setup.plan(), 0
        self.path = baseline_path(setup.file.path)
        every, trials = read_checks(setup.file), Trials(runner, setup)
        runner.learners.adapts = not any(check.max_shift for check in every)
        self.checks = chosen(every, setup.given.get("only", ()))
        self.estimators = estimators = {check.name: estimator_for(check, self.plan, trials) for check in every}
        self.figures = [
            Figure(c, estimators[c.name], group) for c in self.checks for group in estimators[c.name].groups
        ]
        cycle = self.plan.seatings.period * (
            1 if all(g.needs_games for g in estimators.values()) else self.plan.players
        )
        most = setup.given.get("games", setup.in_file.get("max_games", setup.in_file.get("games", USUAL_MOST)))
        most = whole("max_games, with this line-up,", most, cycle, MOST_GAMES)
        self.looks = list(looks(most // cycle * cycle, cycle, GROWTH))
        parts = (1 + any(check.max_shift for check in every)) * sum(
            len(estimator.groups) for estimator in estimators.values()
        )
        self.error = ERROR / max(parts, 1)
        self.timeouts, self.first_games = Timeouts(), ""
        self.baseline = None if updating else self.read_baseline()

    def read_baseline(self) -> Baseline | None:
        remedy = Setup(self.setup.source, {"update": True}).typed("check")
        drifts = [check for check in self.checks if check.max_shift and self.estimators[check.name].groups]
        if not self.path.exists():
            for check in drifts:
                raise InputError(f"{check.place}: max_shift needs the baseline {self.path}; write it with: {remedy}")
            return None
        baseline = Baseline(self.path, remedy)
        if baseline.facts["game"] != self.plan.rules.kernel.name:
            raise InputError(f"{self.path} is a baseline of {baseline.facts['game']}; write it afresh with: {remedy}")
        stored_as = portable_forms(self.plan.labels, self.path.parent)
        for figure in (figure for figure in self.figures if figure.check.max_shift):
            group = replaced(figure.group, stored_as)
            figure.baseline, figure.baseline_games = baseline.figures_for(figure.check).get(group, (None, 0))
        for check in (c for c in drifts if not any(f.baseline for f in self.figures if f.check is c)):
            cause = f'the baseline {self.path} has none of the groups that "{check.name}" now judges'
            raise InputError(f"{check.place}: {cause}; write them with: {remedy}")
        return baseline

    @cached_property
    def match(self) -> Match:
        return self.runner.match(self.plan)

    def add(self, stretch: range, figures: Sequence[Figure]) -> None:
        estimators = {
            figure.estimator: [f.group for f in figures if f.estimator is figure.estimator] for figure in figures
        }
        for games in chunks_of([stretch], BATCH):
            chunk = None
            # Impact checks play games of their own, so the first are played here too, to see how they end.
            if games.start == 0 or any(estimator.needs_games for estimator in estimators):
                chunk = self.runner.play(self.match, games)
                if games.start == self.timeouts.games and not self.timeouts.are_most:
                    self.timeouts = self.timeouts.plus(timeouts_in(chunk, self.setup, self.plan))
                if games.start == 0:
                    self.first_games = hash_of(chunk, shared_columns(chunk))
            for estimator, groups in estimators.items():
                estimator.add(games, chunk, groups)

    def advance(self, start: int, stop: int, figures: Sequence[Figure]) -> None:
        self.add(range(start, stop), figures)
        for figure in figures:
            figure.found, figure.games = figure.estimator.estimate(figure.group, self.error, self.looks), stop
            figure.shortfall = figure.estimator.shortfall(figure.group, self.error, self.looks)
        self.games = max(self.games, stop)
        for figure in self.figures if self.timeouts.are_most else ():
            figure.is_void = not figure.estimator.counts_timeouts

    def judge(self, figures: Sequence[Figure] | None = None, stops_at_failure: bool = False) -> None:
        """A check that has failed for one group is decided, and its other groups are played no further."""
        figures, done = self.figures if figures is None else figures, 0
        for stop in self.looks:
            failed = {figure.check.name for figure in figures if figure.verdict == "fail"}
            undecided = [f for f in figures if not f.is_settled and f.check.name not in failed]
            awaited = [f for f in undecided if self.is_awaited(f)]
            if not awaited or (failed and stops_at_failure):
                break
            self.runner.say(f"{Path(self.setup.source).name}: {len(awaited)} undecided")
            self.advance(done, stop, undecided)
            done = stop
        failed = {figure.check.name for figure in figures if figure.verdict == "fail"}
        self.refuse_empty_groups([figure for figure in figures if not (figure.check.name in failed or figure.baseline)])

    def is_awaited(self, figure: Figure) -> bool:
        """A label that has never come up, such as a card with no copies, holds nothing up unless the check names it."""
        if figure.baseline and not figure.found:
            return figure.games < LONGEST_WAIT * figure.baseline_games
        siblings = (other for other in self.figures if other.check is figure.check)
        return bool(figure.found or figure.check.only) or not any(other.found for other in siblings)

    def refuse_empty_groups(self, figures: Sequence[Figure]) -> None:
        for figure in (
            f for f in figures if f.games == self.looks[-1] and not (f.found or f.is_void) and self.is_awaited(f)
        ):
            what = f"{figure.check.by} {figure.group}" if figure.check.by else figure.check.metric
            raise InputError(
                f"{figure.check.place}: the check matches nothing: {what} never came up in {figure.games:,} games"
            )

    def measure(self) -> Iterator[tuple[Check, Figures]]:
        """For a baseline. Games that the caller asks for are all played, which is how a baseline is made sharper."""
        plays_all = "games" in self.setup.given
        drifting, done = [figure for figure in self.figures if figure.check.max_shift], 0
        for stop in self.looks:
            rough = [figure for figure in drifting if plays_all or not is_sharp(figure)]
            if self.timeouts.are_most or not any(map(self.is_awaited, rough)):
                break
            self.advance(done, stop, rough)
            done = stop
        if self.timeouts.are_most:
            raise GameError(self.timeouts.notice())
        self.refuse_empty_groups(drifting)
        for check in (check for check in self.checks if check.max_shift):
            yield check, {f.group: (f.found, f.games) for f in drifting if f.check is check and f.found}


def is_sharp(figure: Figure) -> bool:
    return bool(figure.found and BASELINE_SHARPNESS * figure.found.half_width <= (figure.check.max_shift or math.inf))


def chosen(checks: Sequence[Check], names: str | Collection[str]) -> list[Check]:
    wanted, known = [names] if isinstance(names, str) else names, [check.name for check in checks]
    for name in (name for name in wanted if name not in known):
        raise InputError(unknown("check", name, known))
    return [check for check in checks if check.name in wanted or not wanted]
