"""One item's effect: the same games are played with it and without it, for one seat at a time."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import numpy as np

from simulate.analysis.intervals import CONFIDENCE, Estimate
from simulate.analysis.payoff import payoff_in
from simulate.analysis.ratios import Pair, paired
from simulate.engine.bots.treatments import UNTREATED
from simulate.engine.game import RuleSet
from simulate.engine.run.match import Plan
from simulate.engine.state import MOST_PLAYERS
from simulate.errors import InputError
from simulate.framework.reporting.items import Item
from simulate.learning.budget import PER_SEATING
from simulate.planning.setups import Setup
from simulate.playing.batch_runner import BatchRunner
from simulate.store.chunks import Values

MOST_SHARED_GAMES, MOST_SEATED = 2_000_000, 48


def is_long_line_up(plan: Plan) -> bool:
    """Each strategy is entered twice: with the treatment, and without."""
    return len(plan.contestants) > MOST_PLAYERS // 2


def refuse_long_line_up(plan: Plan) -> None:
    if is_long_line_up(plan):
        raise InputError(f"items are measured with at most {MOST_PLAYERS // 2} strategies, not {len(plan.contestants)}")


class Trials:
    """Plays items' two arms. Many items share an arm, which is then played once."""

    def __init__(self, runner: BatchRunner, setup: Setup) -> None:
        self.runner, self.setup = runner, setup
        self._plans: dict[Hashable, Plan] = {}
        self._shared: dict[Hashable, Values | None] = {}
        self._seated: Any = lru_cache(MOST_SEATED)(self._seat)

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

    def wins(self, plan: Plan, games: range, shared_as: Hashable | None) -> Values:
        """Of the treated seat, game by game."""
        if (known := self._shared.get((shared_as, games))) is not None:
            return known
        runner = self.runner
        counted = runner.games, runner.fired.copy(), dict(runner.timeouts)
        bots = [
            replace(each, trained=self._seated(each.trained, plan.rules, plan.players)) if each.trained else each
            for each in plan.contestants
        ]
        chunk = runner.play(runner.match(replace(plan, contestants=bots)), games)
        wins: Values = chunk.by_seat(chunk.payoffs)[np.arange(len(games)), np.array(games) % chunk.players]
        if (shared_as, games) in self._shared:  # it was counted before the study was resumed
            runner.games, runner.fired, runner.timeouts = counted
        self.share(shared_as, games, wins)
        return wins

    def share(self, shared_as: Hashable | None, games: range, wins: Values | None = None) -> None:
        if shared_as is not None and games.stop <= MOST_SHARED_GAMES and self._shared.get((shared_as, games)) is None:
            self._shared[shared_as, games] = wins


class Trial:
    def __init__(self, trials: Trials, item: Item, context: Hashable, plan: Plan) -> None:
        self.trials, self.item, self.context, self.pair = trials, item, context, Pair()
        self.plans = [replace(plan, treatment=treatment) for treatment in (item.without_it, item.with_it)]
        self.payoff = payoff_in(plan.rules.contest)
        self.telling: dict[bool, int] = {}  # a game that it turned into a win, and one into a loss

    def play(self, games: range) -> None:
        sums, telling = self.trials.runner.step(partial(self.sums_in, games))
        for plan in self.plans:
            self.trials.share(self.shared_as(plan), games)
        self.pair.merge(sums)
        self.telling = dict(telling) | self.telling

    def shared_as(self, plan: Plan) -> Hashable | None:
        is_common = plan.treatment is not None and (plan.treatment == UNTREATED or plan.treatment.given < 0)
        return (self.context, plan.treatment) if is_common else None

    def arms(self, games: range) -> list[Values]:
        """Without the item, and with it."""
        return [self.trials.wins(plan, games, self.shared_as(plan)) for plan in self.plans]

    def gaps(self, games: range) -> Values:
        return np.subtract(*reversed(self.arms(games)), dtype=float)  # type: ignore[no-any-return,unused-ignore]

    def sums_in(self, games: range) -> tuple[list[float], list[tuple[bool, int]]]:
        arms = self.arms(games)
        turned = {True: arms[1] > arms[0], False: arms[1] < arms[0]}
        telling = [(helped, games[int(where.argmax())]) for helped, where in turned.items() if where.any()]
        return Pair.sums_of(*paired(*arms)), telling

    def effect(self, confidence: float = CONFIDENCE) -> Estimate:
        return self.payoff.difference(self.pair, confidence)

    def half_width(self) -> float:
        return self.effect().half_width

    @property
    def changed_nothing(self) -> bool:
        return not self.telling
