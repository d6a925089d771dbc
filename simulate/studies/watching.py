"""How bots use items in games with no intervention. Those games serve as the trials' untreated arm too."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from simulate.analysis.payoff import payoff_in
from simulate.analysis.usage import Usage
from simulate.engine.bots.treatments import UNTREATED
from simulate.engine.run.runner import chunks_of
from simulate.framework.reporting.items import Item
from simulate.playing.batch_runner import DETAILED_BATCH
from simulate.playing.trials import Arm, Trial, Trials, arm_in

MOST_OBSERVED = 20_000


class Watcher:
    """One set of games serves all the items that are in play together."""

    def __init__(self, trials: Trials, items: Sequence[Item]) -> None:
        self.trials, self.usages = trials, dict[str, Usage]()
        self.groups, self.watched = defaultdict[Hashable, list[Usage]](list), Counter[Hashable]()
        for item in (item for item in items if item.item_options or item.held):
            context, plan = trials.context(item)
            yes_or_no = {int(decision.ask) for decision in plan.rules.kernel.decisions if decision.answers is bool}
            self.usages[item.name] = Usage(item, yes_or_no, payoff_in(plan.rules.contest))
            self.groups[context].append(self.usages[item.name])

    def watch(self, trial: Trial, games: range) -> None:
        """Before the trial plays them."""
        usages = self.groups[trial.context]
        if usages and self.watched[trial.context] == games.start < MOST_OBSERVED:
            for usage, sums in zip(usages, self.trials.runner.step(partial(self.sums_in, trial, games)), strict=True):
                usage.add(sums)
            self.trials.share((trial.context, UNTREATED), games)
            self.watched[trial.context] = games.stop

    def sums_in(self, trial: Trial, games: range) -> list[list[float]]:
        plan, usages = replace(trial.plans[0], treatment=UNTREATED), self.groups[trial.context]
        details = list({usage.item.detail for usage in usages if usage.item.detail})
        match, arms, sums = self.trials.match(plan, observed=True), [], []
        for part in chunks_of([games], DETAILED_BATCH):
            chunk = self.trials.runner.play(match, part, details)
            arms.append(arm_in(chunk, plan))
            sums.append([usage.sums_in(chunk) for usage in usages])
        self.trials.share((trial.context, UNTREATED), games, Arm(*map(np.hstack, zip(*arms, strict=True))))
        return list(np.sum(sums, axis=0).tolist())
