"""How bots use items in games with no intervention. Those games serve as the trials' untreated arm too."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from simulate.analysis.payoff import payoff_in
from simulate.analysis.usage import Usage
from simulate.engine.bots.treatments import UNTREATED
from simulate.engine.run.runner import chunks_of
from simulate.framework.reporting.items import Item
from simulate.playing.arms import arm_in, joined
from simulate.playing.batch_runner import DETAILED_BATCH
from simulate.playing.trials import Trial, Trials

MOST_OBSERVED = 20_000


class UntreatedGames:
    """One set of games serves all the items that are in play together."""

    def __init__(self, trials: Trials, items: Sequence[Item]) -> None:
        self.trials, self.usages = trials, dict[str, Usage]()
        self.groups, self.watched = defaultdict[Hashable, list[Usage]](list), Counter[Hashable]()
        for item in (item for item in items if item.item_options or item.held):
            context, plan = trials.context(item)
            yes_or_no = {int(decision.ask) for decision in plan.rules.kernel.decisions if decision.answers is bool}
            self.usages[item.name] = Usage(item, yes_or_no, payoff_in(plan.rules.contest))
            self.groups[context].append(self.usages[item.name])

    def watch(self, trial: Trial, games: range) -> Iterator[range]:
        """The games for the trial to play: first those that have been watched, which give it controls."""
        usages, watched = self.groups[trial.context], games[: max(MOST_OBSERVED - games.start, 0)]
        if usages and (new := range(self.watched[trial.context], min(games.stop, MOST_OBSERVED))):
            for usage, sums in zip(usages, self.trials.runner.step(partial(self.sums_in, trial, new)), strict=True):
                usage.add(sums)
            self.trials.shared[trial.context, UNTREATED].mark_played(new)
            self.watched[trial.context] = new.stop
        return filter(None, (watched, games[len(watched) :]))

    def sums_in(self, trial: Trial, games: range) -> list[list[float]]:
        plan, usages = replace(trial.plans[0], treatment=UNTREATED), self.groups[trial.context]
        details = list({usage.item.detail for usage in usages if usage.item.detail})
        match, arms, sums = self.trials.match(plan, observed=True), [], []
        for part in chunks_of([games], DETAILED_BATCH):
            chunk = self.trials.runner.play(match, part, details)
            arms.append(arm_in(chunk, plan))
            sums.append([usage.sums_in(chunk) for usage in usages])
        self.trials.shared[trial.context, UNTREATED].keep(games, joined(arms))
        return list(np.sum(sums, axis=0).tolist())
