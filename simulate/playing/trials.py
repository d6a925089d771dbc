"""One item's effect: the same games are played with it and without it, for one seat at a time."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import numpy as np

from simulate.analysis.controls import ControlledMean, no_controls
from simulate.analysis.intervals import CONFIDENCE, Estimate
from simulate.analysis.payoff import payoff_in
from simulate.analysis.ratios import Pair, paired
from simulate.engine.bots.treatments import UNTREATED, Treatment
from simulate.engine.game import RuleSet
from simulate.engine.run.match import Match, Plan
from simulate.engine.state import MOST_PLAYERS
from simulate.errors import InputError
from simulate.framework.reporting.items import Item
from simulate.learning.budget import PER_SEATING
from simulate.planning.setups import Setup
from simulate.playing.arms import MOST_SHARED_GAMES, Arm, SharedArm, arm_in, joined
from simulate.playing.batch_runner import BatchRunner
from simulate.store.chunks import Values

MOST_SEATED = 48


def is_long_line_up(plan: Plan) -> bool:
    """Each strategy is entered twice: with the treatment, and without."""
    return len(plan.contestants) > MOST_PLAYERS // 2


def refuse_long_line_up(plan: Plan) -> None:
    if is_long_line_up(plan):
        raise InputError(f"items are measured with at most {MOST_PLAYERS // 2} strategies, not {len(plan.contestants)}")


class Trials:
    """Plays items' two arms. Many items share an arm, which is then played once."""

    def __init__(self, runner: BatchRunner, setup: Setup, items: Sequence[Item] = ()) -> None:
        """`items` will all be tried, so each may lean on the others' arms. One that cannot be played is refused."""
        self.runner, self.setup = runner, setup
        self._plans: dict[Hashable, Plan] = {}
        self.shared = defaultdict[tuple[Hashable, Treatment], SharedArm](SharedArm)  # by context and treatment
        self._seated: Any = lru_cache(MOST_SEATED)(self._seat)
        self.planned = Counter(
            (self.context(item)[0], arm) for item in items for arm in (item.without_it, item.with_it)
        )

    def _seat(self, bot: Any, rules: RuleSet, players: int) -> Any:
        """A trained bot takes long to seat, so all the arms of one set of rules share that."""
        self.runner.overhead += PER_SEATING
        return bot.seated(rules, players, self.runner.build)

    def context(self, item: Item, more: Mapping[str, Any] | None = None) -> tuple[Hashable, Plan]:
        """The plan with the item in play, and a key for it."""
        settings = {**item.settings, **(more or {})}
        key = repr(settings), item.drops_loadouts
        if key in self._plans:
            return key, self._plans[key]
        plan = self.setup.with_settings(settings).plan()
        refuse_long_line_up(plan)
        plan = self.runner.learners.adapted(plan, self.setup.plan)  # once, and not for each item and price
        if item.drops_loadouts:
            plan = replace(plan, contestants=[replace(entry, loadout=None) for entry in plan.contestants])
        return key, plan if more else self._plans.setdefault(key, plan)

    def trial(self, item: Item, more: Mapping[str, Any] | None = None) -> "Trial":
        return Trial(self, item, *self.context(item, more))

    def match(self, plan: Plan, observed: bool = False) -> Match:
        bots = [
            replace(each, trained=self._seated(each.trained, plan.rules, plan.players)) if each.trained else each
            for each in plan.contestants
        ]
        return self.runner.match(replace(plan, contestants=bots), observed)

    def arm(self, plan: Plan, games: range, shared: SharedArm) -> Arm:
        batches = list(shared.batches(games))
        whole = joined([shared.played.get(batch) or self._play(plan, batch, shared) for batch in batches])
        return whole.part(games.start - batches[0].start, games.stop - batches[0].start)

    def _play(self, plan: Plan, batch: range, shared: SharedArm) -> Arm:
        runner = self.runner
        counted = runner.games, runner.fired.copy(), dict(runner.timeouts)
        arm = arm_in(runner.play(self.match(plan), batch), plan)
        if batch in shared.played:  # it was counted before the study was resumed
            runner.games, runner.fired, runner.timeouts = counted
        shared.keep(batch, arm)
        return arm


class Trial:
    def __init__(self, trials: Trials, item: Item, context: Hashable, plan: Plan) -> None:
        self.trials, self.item, self.context = trials, item, context
        self.plans = [replace(plan, treatment=treatment) for treatment in (item.without_it, item.with_it)]
        self.payoff = payoff_in(plan.rules.contest)
        self.pair, self.controlled, self.changed_nothing = Pair(), ControlledMean(), True

    def play(self, games: range) -> None:
        pair, controlled, has_changed = self.trials.runner.step(partial(self.sums_in, games))
        for treatment in self.treatments(games):
            self.shared(treatment, games).mark_played(games)
        self.pair.merge(pair)
        self.controlled.merge(controlled)
        self.changed_nothing &= not has_changed

    def references(self, games: range) -> Sequence[Treatment]:
        """The arms whose mean is the seat's payoff without the item.

        Where that is a random one of its kind, the mean of the kind has none of the luck of picking one. It halves
        the variance, which pays for the kind's arms if half of them are to be played anyway."""
        kind, planned = self.item.one_of, self.trials.planned[self.context, self.item.without_it]
        is_averaged = 0 < len(kind) <= 2 * planned and games.stop * len(kind) <= MOST_SHARED_GAMES
        return kind if is_averaged else [self.item.without_it]

    def treatments(self, games: range) -> list[Treatment]:
        """Untreated games give the controls, but are not worth playing for those alone."""
        untreated = self.context, UNTREATED
        is_planned = untreated in self.trials.planned and games.stop <= MOST_SHARED_GAMES
        is_free = is_planned or self.trials.shared[untreated].has(games)
        return list(dict.fromkeys([*self.references(games), self.item.with_it, *[UNTREATED] * is_free]))

    def shared(self, treatment: Treatment, games: range) -> SharedArm:
        """An arm that no other trial needs is not kept."""
        is_reference = bool(self.item.one_of) and treatment in self.references(games)
        return self.trials.shared[self.context, treatment] if is_reference or treatment == UNTREATED else SharedArm()

    def arm(self, treatment: Treatment, games: range) -> Arm:
        return self.trials.arm(replace(self.plans[0], treatment=treatment), games, self.shared(treatment, games))

    def gaps(self, games: range) -> Values:
        """With the item, less without it."""
        without, with_it = (self.arm(each, games).wins for each in (self.item.without_it, self.item.with_it))
        return np.subtract(with_it, without, dtype=float)  # type: ignore[no-any-return,unused-ignore]

    def sums_in(self, games: range) -> tuple[list[float], list[float], bool]:
        plan, arms = self.plans[0], {treatment: self.arm(treatment, games) for treatment in self.treatments(games)}
        with_it = arms[self.item.with_it].wins
        gaps = np.mean([with_it - arms[treatment].wins for treatment in self.references(games)], axis=0)
        controls = arms[UNTREATED].controls if UNTREATED in arms else no_controls(games, plan.players, len(plan.labels))
        controlled = ControlledMean.sums_of(gaps, controls, games, plan.players)
        return Pair.sums_of(*paired(with_it - gaps, with_it)), controlled, bool(gaps.any())

    def effect(self, confidence: float = CONFIDENCE) -> Estimate:
        return self.payoff.around(self.controlled.sample(), confidence)

    def half_width(self) -> float:
        return self.effect().half_width
