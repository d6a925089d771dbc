"""Exploratory games, which show what varies in a game, over what range, and how often each decision comes up."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from simulate.engine.bots.strategy import Contestant, Strategy
from simulate.engine.jit.units import Build
from simulate.engine.primitives import clear
from simulate.engine.run.match import Plan
from simulate.engine.run.seating import given_seatings
from simulate.framework.reporting.items import Item
from simulate.framework.trained.features import Span, Survey
from simulate.framework.trained.inputs import OPTION, InputPlan, record_in, settings_of
from simulate.framework.trained.kernel.records import Tallies, Tally
from simulate.framework.trained.seating import SeatedPolicy
from simulate.learning.budget import Budget
from simulate.learning.tables import Table, Threads, shares_of
from simulate.planning.plans import configured

GAMES, PARTS, GIFT_EVERY = 600, 2, 4
LEAST_ODDS, MOST_ODDS, ODDS_FACTOR = 1.6, 12.0, 1.2
OUTLIERS = 8  # standard deviations
MARGIN_WEIGHT = 0.5

TALLY = np.dtype(Tally)


def advised_by(plan: Plan) -> set[str]:
    """The decisions that the base does not make by chance."""
    found, bot = set[str](), plan.contestants[0].strategy
    if bot.name == "random":
        return found
    while isinstance(bot, Strategy):
        found |= bot.functions.keys()
        bot = bot.base  # type: ignore[assignment]
    return found | {each.name for each in plan.rules.kernel.decisions if each.default_text != "any"}


def merged(tallies: Sequence[Any]) -> Any:
    every = np.array(tallies, TALLY)
    found = every[every["votes"].argmax()].copy()
    for key in ("count", "total", "squares"):
        found[key] = every[key].sum()
    found["low"], found["high"] = every["low"].min(), every["high"].max()
    return found


def spread_of(tally: Any) -> float:
    return math.sqrt(max(tally["squares"] / tally["count"] - (tally["total"] / tally["count"]) ** 2, 0.0))


def span_of(tally: Any, earlier: Span | None, is_exact: bool) -> Span:
    """With room for what better play will reach. An earlier span is only widened, so that its rows keep their sense."""
    mean, reach = tally["total"] / tally["count"], math.inf if is_exact else OUTLIERS * (spread_of(tally) + 1)
    low, high = int(max(tally["low"], mean - reach)), int(min(tally["high"], mean + reach))
    width = high - low
    if width > 1:
        low, high = low - width // 4 * (low < -1 or low > 1), high + width // 2
    if earlier:
        return earlier._replace(low=min(low, earlier.low), high=max(high, earlier.high))
    scale, usual = 1 << max((width - 1).bit_length() - 1, 0), int(tally["usual"])
    is_skipped = low <= usual <= high and (scale <= 16 or usual == 0) and not is_exact
    return Span(low, high, usual if is_skipped else None, scale)


def with_gifts(plan: Plan, bot: Contestant, handed: Sequence[Item]) -> Plan:
    """A card that a seat only ever has when it is handed over must be seen too, or it would get no feature."""
    gifts = [replace(bot, label=item.name, treatment=item.with_it) for item in handed if item.with_it.given]
    rows = np.zeros((GAMES, plan.players), int)
    rows[::GIFT_EVERY, 0] = np.resize(np.arange(1, len(gifts) + 1), GAMES // GIFT_EVERY)
    return replace(plan, contestants=[bot, *gifts], own_seatings=given_seatings(rows) if gifts else None)


def survey_of(
    plans: Sequence[Plan],
    handed: Sequence[Item],
    earlier: Survey | None,
    build: Build,
    threads: Threads,
    budget: Budget,
) -> Survey:
    """Each plan seats the base alone. The first is the one that matters most."""
    seen, naming, asked, payoffs = dict[str, list[Any]](), set[str](), Counter[str](), []
    scales, advised, seats = dict[str, float](), advised_by(plans[0]), 0
    for plan in plans:
        rules, games = configured(plan), GAMES if plan is plans[0] else GAMES // 10
        games = min(games, max((budget.most_games or games * 100) // (10 * len(plans)), PARTS))
        inputs = InputPlan(rules, plan.players, Survey(), advised)
        seated = replace(plan.contestants[0], trained=SeatedPolicy(rules.kernel, inputs))
        table = Table(with_gifts(plan, seated, handed if plan is plans[0] else ()), build)
        for tallies, counts, earned, cost in threads.run(
            (partial(explore, table, len(inputs.tallies), part) for part in shares_of(range(games), PARTS)), table
        ):
            for name, place in inputs.tallies.items():
                seen.setdefault(name, []).extend([tallies[place]] if tallies[place]["count"] else [])
            asked.update({each.name: counts[each.ask] for each in inputs.decisions})
            payoffs.append(earned)
            budget.spend(cost)
        naming, seats = naming | inputs.naming, seats + games * plan.players
        for trait, value in traits_in(inputs):
            scales[trait] = max(scales.get(trait, 0.0), abs(value))
    earned = merged(payoffs[:PARTS])
    first = earlier or Survey(
        settings=settings_of(configured(plans[0]), plans[0].players),
        choices=asked.total() / seats,
        usual_payoff=float(earned["total"] / earned["count"]),
        payoff_spread=spread_of(earned) or 1.0,
    )
    spans = dict(first.spans)
    for name, tally in ((name, merged(tallies)) for name, tallies in seen.items() if tallies):
        is_telling = name.endswith(OPTION) or name in spans or (name in naming and tally["high"] > 0)
        if is_telling or tally["low"] < tally["high"]:
            spans[name] = span_of(tally, spans.get(name), name.endswith(OPTION) or name in naming)
    odds = {name: odds_for(times / seats) * (name in advised) for name, times in asked.items() if times}
    return replace(first, spans=spans, odds=odds | dict(first.odds), scales=scales | dict(first.scales))


def odds_for(times: float) -> float:
    """The oftener a decision comes up, the more it would cost to leave the base's advice as often."""
    return round(min(max(ODDS_FACTOR * math.sqrt(times), LEAST_ODDS), MOST_ODDS), 2)


def traits_in(inputs: InputPlan) -> Iterable[tuple[str, float]]:
    return (
        pair for things in inputs.sight.things.values() for thing in things.values() for pair in thing.traits.items()
    )


def explore(table: Table, inputs: int, games: range) -> tuple[Any, list[int], Any, Any]:
    tallies = np.zeros(inputs, TALLY)
    with table.worker(MARGIN_WEIGHT) as (worker, space):
        space.is_surveying, space.tallies = True, record_in(tallies, Tallies)
        clear(space.asked)
        cost = table.play(worker, games)
        return tallies, list(space.asked), np.array(space.experience.payoffs, TALLY), cost
