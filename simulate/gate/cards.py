"""A check's figures that are measured by intervening: each card's worth, and its break-even price."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import partial

import numpy as np

from simulate.analysis.bounds import bounded_mean, gap_between
from simulate.analysis.break_even import break_even
from simulate.analysis.intervals import Estimate
from simulate.analysis.metrics import MEAN_SCORE
from simulate.analysis.payoff import payoff_in
from simulate.analysis.ratios import Pair, paired
from simulate.engine.run.runner import chunks_of
from simulate.errors import InputError
from simulate.framework.reporting.items import Item, without_monsters
from simulate.gate.checks import Check
from simulate.gate.estimators import Estimator, declared_range
from simulate.gate.sides import Side
from simulate.planning.items import matching
from simulate.playing.batch_runner import BATCH
from simulate.playing.trials import Trial, refuse_long_line_up
from simulate.store.chunks import Values

MOST_PRICES, USUAL_PRICES, ROUGH_GAMES = 16, 4, 1000


def items_for(check: Check, side: Side) -> list[Item]:
    if check.by:
        raise InputError(f"{check.metric} has a figure for each item, and takes no `by`; pick items with `only`")
    refuse_long_line_up(side.plan)
    items = list(side.items.values())
    # A band that was set for cards that are held says nothing of monsters, so they must be asked for.
    wanted = matching(items, check.only, is_strict=True) if check.only else without_monsters(items)
    left_out = matching(items, check.leaving_out)
    return [item for item in wanted if item not in left_out]


class CardEstimator(Estimator):
    def __init__(self, items: Sequence[Item], side: Side) -> None:
        self.side, self.items, plan = side, {item.name: item for item in items}, side.plan
        self.groups = [item.name for item in items if not item.untested]
        self.untested = {item.name: item.untested for item in items if item.untested}
        self.payoff, self.games = payoff_in(plan.rules.contest), Counter[str]()
        least, most = (plan.rules.contest.is_for_score and declared_range(MEAN_SCORE, plan)) or (0, 1)
        self.reach = most - least


class ImpactEstimator(CardEstimator):
    def __init__(
        self, items: Sequence[Item], side: Side, partner: str = "", is_adapted: bool = False, script: str = ""
    ) -> None:
        """With a `partner`, the seat has that card in both arms. A `script` plays in place of the file's bots."""
        super().__init__(items, side)
        self.partner, self.is_adapted, self.script = partner, is_adapted, script
        self.scale = (-1, 1) if self.payoff.metric.is_share else None
        self.earlier: dict[str, Side] = {}
        self.pairs = defaultdict[str, Pair](Pair)  # the earlier side's gaps, or zeros, and this one's
        self.telling = defaultdict[str, dict[bool, int]](dict)  # a game that it turned into a win, and one into a loss

    def pair_with(self, earlier: Side, group: str) -> bool:
        if all(name in earlier.items for name in filter(None, (group, self.partner))):
            self.earlier[group] = earlier
        return group in self.earlier

    def afresh(self) -> "ImpactEstimator":
        return ImpactEstimator(list(self.items.values()), self.side, self.partner, self.is_adapted, self.script)

    def arms(self, group: str) -> int:
        return 2 * (1 + (group in self.earlier))

    def gaps(self, side: Side, group: str, games: range) -> Values:
        item = side.items[group]
        return side.trials.trial(item.beside(side.items[self.partner]) if self.partner else item).gaps(games)

    def add(self, games: range, groups: Collection[str]) -> None:
        for group in (group for group in groups if self.games[group] <= games.start):
            now = self.gaps(self.side, group, games)
            before = self.gaps(self.earlier[group], group, games) if group in self.earlier else np.zeros(len(games))
            self.pairs[group].add(*paired(before, now))
            self.games[group] = games.stop
            for helped, where in {True: now > 0, False: now < 0}.items():
                if where.any():
                    self.telling[group].setdefault(helped, games[int(where.argmax())])

    def estimate(self, group: str, error: float, looks: Sequence[int]) -> Estimate:
        return bounded_mean(self.pairs[group].side(1), -self.reach, self.reach, 1, error)

    def before(self, group: str, error: float, looks: Sequence[int]) -> Estimate:
        return bounded_mean(self.pairs[group].side(0), -self.reach, self.reach, 1, error)

    def shift(self, group: str, error: float, looks: Sequence[int]) -> Estimate:
        return bounded_mean(self.pairs[group].gaps(), -2 * self.reach, 2 * self.reach, 1, error)

    def title(self, group: str) -> str:
        seat = (
            f"the {self.payoff.name} of a seat with {self.partner}" if self.partner else f"a seat's {self.payoff.name}"
        )
        how = ", once the bot has adapted to the edit," * self.is_adapted + f", among {self.script} bots," * bool(
            self.script
        )
        return f"effect of {group} on {seat}{how}"

    def telling_game(self, group: str, is_high: bool) -> Sequence[object]:
        telling, items = self.telling[group], filter(None, (group, self.partner))
        game = telling.get(is_high, next(iter(telling.values()), 0))
        return [game, *(word for item in items for word in ("--item", item))]


class BreakEvenEstimator(CardEstimator):
    """As `impact` finds it. The bounds rest on a card being worth less the more it costs."""

    is_exact, scale = False, None

    def __init__(self, items: Sequence[Item], side: Side) -> None:
        if not any(item.price for item in items):
            raise InputError("none of these items has a price")
        super().__init__([item for item in items if item.price], side)
        self.earlier: BreakEvenEstimator | None = None
        self.trials: dict[tuple[str, int], Trial] = {}

    def pair_with(self, earlier: Side, group: str) -> bool:
        if not (group in earlier.items and earlier.items[group].price):
            return False
        self.earlier = self.earlier or BreakEvenEstimator(list(earlier.items.values()), earlier)
        return True

    def afresh(self) -> "BreakEvenEstimator":
        return BreakEvenEstimator(list(self.items.values()), self.side)

    def arms(self, group: str) -> int:
        return 2 * USUAL_PRICES * (1 + bool(self.earlier))

    def add(self, games: range, groups: Collection[str]) -> None:
        """Which prices to play is known only as the estimate is made."""
        for each in filter(None, (self, self.earlier)):
            each.games |= Counter(dict.fromkeys(groups, games.stop))

    def played(self, group: str, price: int, games: int) -> Pair:
        if (key := (group, price)) not in self.trials:
            item = self.side.items[group]
            assert item.price
            self.trials[key] = self.side.trials.trial(item, item.price.settings_at(price))
        for batch in chunks_of([range(int(self.trials[key].pair.games[0]), games)], BATCH):
            self.trials[key].play(batch)
        return self.trials[key].pair

    def estimate(self, group: str, error: float, looks: Sequence[int]) -> Estimate:
        def worth(games: int, price: int) -> Estimate:
            return bounded_mean(
                self.played(group, price, games).gaps(), -self.reach, self.reach, 1, error / MOST_PRICES
            )

        price, games = self.side.items[group].price, self.games[group]
        assert price
        found = break_even(partial(worth, min(games, ROUGH_GAMES)), partial(worth, games), price.now, price.highest)
        return found.within(0, price.highest)

    def before(self, group: str, error: float, looks: Sequence[int]) -> Estimate:
        assert self.earlier
        return self.earlier.estimate(group, error, looks)

    def shift(self, group: str, error: float, looks: Sequence[int]) -> Estimate:
        return gap_between(self.before(group, error / 2, looks), self.estimate(group, error / 2, looks))

    def title(self, group: str) -> str:
        return f"break-even price of {group}"

    def telling_game(self, group: str, is_high: bool) -> Sequence[object]:
        return [0, "--item", group]
