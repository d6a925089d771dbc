"""One check file: its figures, what each is held to, and the games that they are given."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np

from simulate.analysis.looks import looks
from simulate.analysis.same_games import hash_of, shared_columns
from simulate.analysis.timeouts import Timeouts
from simulate.engine.run.runner import chunks_of
from simulate.errors import InputError, unknown
from simulate.gate.baselines import Baseline, StoredCheck, baseline_path, facts_of
from simulate.gate.cards import BreakEvenEstimator, ImpactEstimator, items_for
from simulate.gate.checks import BREAK_EVEN, IMPACT, Check, read_checks
from simulate.gate.code import is_upgrade
from simulate.gate.columns import ColumnEstimator
from simulate.gate.earlier import BASELINE, THE_FILE, difference, earlier_for
from simulate.gate.edits import Edits
from simulate.gate.estimators import Estimator
from simulate.gate.figures import ERROR, LONGEST_WAIT, Figure
from simulate.gate.sides import Side
from simulate.learning.budget import minutes_in
from simulate.paths import portable_forms, replaced
from simulate.planning.experiments import MOST_GAMES
from simulate.planning.plans import whole
from simulate.planning.setups import Setup
from simulate.playing.batch_runner import BATCH, BatchRunner
from simulate.playing.failures import timeouts_in
from simulate.playing.work import Meter

GROWTH = 1.5
USUAL_MOST = 2_000_000
EARLY_LOOKS = 250, 500  # for cards, which are many, and whose bounds allow for any number of looks
MOST_PAIRS = 4


def estimator_for(check: Check, side: Side) -> Estimator:
    try:
        kind = {IMPACT: ImpactEstimator, BREAK_EVEN: BreakEvenEstimator}.get(check.metric)
        estimator: Estimator = kind(items_for(check, side), side) if kind else ColumnEstimator(check, side)
        if not (estimator.groups or estimator.untested):
            raise InputError("the check matches nothing: no group or item is left to judge")
        if estimator.scale:
            (least, most), shift = estimator.scale, check.shift_for(is_edited=True)
            limits = check.low, check.high, check.max_shift or 0, check.max_shift_if_edited or 0
            if any(abs(limit) > 1 for limit in limits if np.isfinite(limit)):
                raise InputError(f"this metric runs from {least} to {most}: write 25% as 0.25")
            if check.low <= least and check.high >= most and (shift or most - least) >= most - least:
                raise InputError(f"this metric runs from {least} to {most}, so the check could never fail")
        return estimator
    except InputError as error:
        raise InputError(f"{check.place}: {error}") from None


def chosen(checks: Sequence[Check], names: str | Collection[str]) -> list[Check]:
    wanted, known = [names] if isinstance(names, str) else names, [check.name for check in checks]
    for name in (name for name in wanted if name not in known):
        raise InputError(unknown("check", name, known))
    return [check for check in checks if check.name in wanted or not wanted]


class CheckRun:
    """Making it checks everything that can be checked without playing."""

    def __init__(self, setup: Setup, runner: BatchRunner, updating: bool = False) -> None:
        if setup.file is None or setup.file.study != "check":
            raise InputError(f"{setup.source} is no check file; write one with: simulate check --init GAME")
        if setup.get("precision"):
            raise InputError(f"{setup.source}: a check stops when it is decided, so it takes no precision")
        self.setup, self.runner, self.now, self.path = (
            setup,
            runner,
            Side(runner, setup),
            baseline_path(setup.file.path),
        )
        self.plan, self.every = self.now.plan, read_checks(setup.file)
        self.checks = chosen(self.every, setup.given.get("only", ()))
        self.estimators = {check.name: estimator_for(check, self.now) for check in self.every}
        self.adapting_minutes = setup.in_file.get("adapt", 0.0) * any(bot.trained for bot in self.plan.contestants)
        if setup.in_file.get("adapt") and not (self.adapting_minutes or "strategies" in setup.given):
            raise InputError(f"{setup.file.layer.place('adapt')}: adapt needs a self-taught bot among the strategies")
        # A figure that is compared with an earlier one must be played by the same bot.
        runner.learners.adapts = not (self.adapting_minutes or any(check.shift_for(True) for check in self.every))
        minutes = setup.get("minutes")
        self.meter = Meter(runner, self.plan, None if minutes is None else minutes_in("minutes", minutes))
        self.set_looks()
        self.games, self.timeouts, self.first_games, self.failed = 0, Timeouts(), "", list[Figure]()
        self.remedy = Setup(setup.source, {"update": True}).typed("check")
        self.facts = facts_of(self.plan, self.path.parent)
        self.baseline = self.read_baseline(updating)
        self.earlier = earlier_for(self.now, self.facts, self.baseline)
        self.edits = Edits(self.earlier.since, self.now, self.facts)
        self.is_upgraded = bool(self.baseline and is_upgrade(self.baseline.facts, self.facts))
        every = [figure for check in self.every for figure in self.figures_of(check)]
        self.figures = [figure for figure in every if figure.check in self.checks]
        if not updating:
            self.refuse_missing_figures()
            self.set_references(every)
        self.share_error(every, updating or any(figure.baseline for figure in every))

    def set_looks(self) -> None:
        setup, has_cards = self.setup, any(check.is_of_cards for check in self.every)
        cycle = self.plan.seatings.period * (self.plan.players if has_cards else 1)
        most = setup.given.get("games", setup.in_file.get("max_games", setup.in_file.get("games", USUAL_MOST)))
        most = whole("max_games, with this line-up,", most, cycle, MOST_GAMES)
        self.looks = list(looks(most // cycle * cycle, cycle, GROWTH))
        self.card_looks = sorted({*self.looks, *(min(-(-n // cycle) * cycle, self.looks[0]) for n in EARLY_LOOKS)})

    def read_baseline(self, updating: bool) -> Baseline | None:
        """An update of every check replaces one that it cannot use."""
        try:
            baseline = Baseline(self.path, self.remedy) if self.path.exists() else None
            if baseline and (game := baseline.facts["game"]) != self.facts["game"]:
                raise InputError(f"{self.path} is a baseline of {game}; write it afresh with: {self.remedy}")
        except InputError:
            if updating and self.checks == self.every:
                return None
            raise
        return baseline

    def stored(self, check: Check) -> StoredCheck | None:
        return self.baseline.stored(check) if self.baseline else None

    def stored_as(self, group: str) -> str:
        return replaced(group, portable_forms(self.plan.labels, self.path.parent))

    def figures_of(self, check: Check) -> Iterator[Figure]:
        stored, estimator = self.stored(check), self.estimators[check.name]
        figures, edited = stored.figures if stored else {}, {*self.edits.counted, *((stored and stored.edited) or ())}
        for group in estimator.groups:
            found = figures.get(self.stored_as(group)) or figures.get(self.earlier.since.old_ids.get(group, ""))
            yield Figure(check, estimator, group, found, check.is_of_cards and group in edited, check.has_band)

    @property
    def has_commit(self) -> bool:
        return self.earlier.name not in (BASELINE, THE_FILE)

    def refuse_missing_figures(self) -> None:
        if self.has_commit and (self.earlier.side or not self.earlier.since.alters_play):
            return
        for check in (check for check in self.checks if check.shift_for(True) and self.estimators[check.name].groups):
            if not self.baseline:
                cause = f"max_shift needs the baseline {self.path}; write it"
            elif not self.baseline.stored(check):
                cause = f'the baseline {self.path} has no figures for "{check.name}" as it now stands; write them'
            elif not any(figure.stored for figure in self.figures if figure.check is check):
                cause = f'the baseline {self.path} has none of the groups that "{check.name}" now judges; write them'
            else:
                continue
            raise InputError(f"{check.place}: {cause} with: {self.remedy}")

    @property
    def plays_as_baseline(self) -> bool:
        baseline = self.baseline
        is_same = baseline and not self.is_upgraded and baseline.facts["seed"] == self.plan.seed
        return bool(baseline and is_same and not difference(baseline.facts, self.facts).alters_play)

    def set_references(self, figures: Sequence[Figure]) -> None:
        """What each figure's drift is measured from, and which figures need no games."""
        earlier, is_as_stored = self.earlier, self.plays_as_baseline
        for figure in figures:
            check, stored = figure.check, self.stored(figure.check)
            figure.max_shift = check.shift_for(figure.is_edited)
            # Both sides would play today's simulate, and so hide what an upgrade has moved.
            is_hidden = self.is_upgraded and not (self.has_commit or figure.is_edited)
            is_known = figure.stored or self.has_commit or figure.is_edited
            if figure.max_shift and is_known and not is_hidden and not (stored and stored.edited is not None):
                if not earlier.since.alters_play:
                    figure.max_shift = None
                elif earlier.side:
                    figure.is_paired = figure.estimator.pair_with(earlier.side, figure.group)
            is_inside = not check.has_band or (is_as_stored and stored and stored.has_passed(check))
            if is_inside and not figure.max_shift and (figure.stored or not (check.has_band and check.is_of_cards)):
                figure.has_passed = not (check.has_band and check.only and not figure.stored)

    def share_error(self, figures: Sequence[Figure], has_stored: bool) -> None:
        """For fails. A baseline's intervals have half. The edited cards have half of the rest, so as to fail sooner."""
        edited = [figure for figure in figures if figure.is_edited]
        pairs = MOST_PAIRS * any(figure.check.in_pairs for figure in edited)
        counts = {True: len(edited) * (1 + bool(self.adapting_minutes)) + pairs, False: len(figures) - len(edited)}
        for figure in figures:
            figure.error = ERROR / (1 + has_stored) / sum(map(bool, counts.values())) / counts[figure.is_edited]

    def add(self, stretch: range, figures: Sequence[Figure]) -> None:
        estimators = {f.estimator: [each.group for each in figures if each.estimator is f.estimator] for f in figures}
        if not self.first_games:  # card checks play games of their own, so the first are played to see how they end
            chunk = self.now.chunk(range(self.looks[0]))
            self.first_games = hash_of(chunk, shared_columns(chunk))
            self.timeouts = timeouts_in(chunk, self.setup, self.plan)
        for games in chunks_of([stretch], BATCH):
            for estimator, groups in estimators.items():
                estimator.add(games, groups)
            if not figures[0].check.is_of_cards and games.start == self.timeouts.games and not self.timeouts.are_most:
                self.timeouts = self.timeouts.plus(timeouts_in(self.now.chunk(games), self.setup, self.plan))

    def advance(self, stop: int, figures: Sequence[Figure]) -> None:
        self.add(range(figures[0].games, stop), figures)
        for figure in figures:
            figure.look(stop, self.looks)
        self.games = max(self.games, stop)
        for figure in self.figures if self.timeouts.are_most else ():
            figure.is_void = not (figure.estimator.counts_timeouts or figure.has_passed)
        self.failed = [figure for figure in dict.fromkeys([*self.failed, *figures]) if figure.verdict == "fail"]

    def play(
        self, figures: Sequence[Figure], wants: Callable[[Figure], bool], share: float = 1.0, most: float = math.inf
    ) -> None:
        """Look by look, while a figure wants games, for this share of what is left of the budget."""
        mark = self.meter.mark(share) if any(map(wants, figures)) else math.inf
        for stop in (stop for stop in self.card_looks if stop <= most):
            due = [f for f in figures if wants(f) and f.games < stop and (f.check.is_of_cards or stop in self.looks)]
            tables = sorted((figure for figure in due if not figure.check.is_of_cards), key=lambda f: f.games)
            batches = [list(own) for _, own in groupby(tables, key=lambda figure: figure.games)]
            batches += [[figure] for figure in due if figure.check.is_of_cards]
            for batch in (own for own in batches if any(wants(f) and self.is_awaited(f) for f in own)):
                if not self.meter.affords(
                    (stop - batch[0].games) * max(f.estimator.arms(f.group) for f in batch), mark
                ):
                    return
                self.runner.say(f"{Path(self.setup.source).name}: {len(due)} undecided")
                self.advance(stop, batch)

    def is_awaited(self, figure: Figure) -> bool:
        """A label that has never come up, such as a card with no copies, holds nothing up unless the check names it."""
        if figure.is_gone or (figure.found and figure.is_paired and not figure.shift):
            return figure.games < LONGEST_WAIT * (figure.stored.games if figure.stored else self.looks[0])
        siblings = (other for other in self.figures if other.check is figure.check)
        return bool(figure.found or figure.check.only or not figure.games) or not any(each.found for each in siblings)

    def refuse_empty_groups(self, figures: Sequence[Figure]) -> None:
        for figure in (
            f for f in figures if f.games == self.looks[-1] and not (f.found or f.is_void) and self.is_awaited(f)
        ):
            what = f"{figure.check.by} {figure.group}" if figure.check.by else figure.check.metric
            raise InputError(
                f"{figure.check.place}: the check matches nothing: {what} never came up in {figure.games:,} games"
            )
