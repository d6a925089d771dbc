"""Training for a study: in memory, and on the study's own rules."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from simulate.analysis.findings import listed
from simulate.engine.bots.strategy import Contestant
from simulate.engine.jit.units import Build
from simulate.engine.run.match import Plan
from simulate.engine.run.seating import fixed_seating
from simulate.framework.bots import LEARNED
from simulate.framework.line_up import BotFinder
from simulate.framework.trained.familiar import texts_of, unfamiliar
from simulate.framework.trained.seating import TrainedBot
from simulate.learning.budget import ADAPTING_MINUTES, Budget, minutes_in
from simulate.learning.course import Course, origins_of, yardstick_for
from simulate.planning.plans import configured
from simulate.planning.setups import Setup
from simulate.report.progress import notify

MOST_KEPT, MOST_KEYS_TOLD, MOST_RULE_SETS = 64, 5, 16

ADAPTED: dict[Hashable, TrainedBot] = {}  # by the bot and the rules, so that later studies need not wait again


def learning_minutes(setup: Setup) -> float:
    """0 if no learner was asked for."""
    return 0.0 if setup.get("learn") is None else minutes_in("learn", setup.get("learn"))


def new_to(bot: TrainedBot, plan: Plan) -> list[str]:
    return unfamiliar(bot.league.rules, configured(plan), plan.players) + ["the code of its base"] * bot.has_new_base


def rules_of(plan: Plan) -> Hashable:
    return tuple(texts_of(configured(plan), plan.players))


def training_notices(plans: Sequence[Plan], adapts: bool) -> Iterator[str]:
    """For each self-taught bot that meets rules on which it was not trained."""
    found: dict[tuple[str, bool], dict[str, None]] = {}
    for plan, entry in [(each, entry) for each in plans for entry in each.contestants]:
        if isinstance(bot := entry.trained, TrainedBot) and (keys := new_to(bot, plan)):
            found.setdefault((entry.label, adapts and bot.is_adaptable), {}).update(dict.fromkeys(keys))
    for (label, is_adapted), news in found.items():
        what = listed(news, MOST_KEYS_TOLD)
        if is_adapted:
            sides = " The same adapted bot plays under all the rules that are compared." * (
                len(set(map(rules_of, plans))) > 1
            )
            yield f"The bot {label} was first adapted to what it had not been trained on: {what}.{sides}"
        else:
            advice = f"To adapt it, train with these rules and --from {label}."
            yield f"The bot {label} has not been adapted to these rules, and may misjudge: {what}. {advice}"


class Learners:
    def __init__(self, build: Build, jobs: int, say: Callable[[str], None]) -> None:
        self.build, self.jobs, self.say = build, jobs, say
        self.adapts = True  # not where a figure is compared with a stored one, which another bot would have played
        self.compared: Sequence[Plan] = ()  # one bot must play them all, or its retraining would pass for an effect
        self.familiar: set[Hashable] = set()  # keys as in ADAPTED

    def trained(self, plans: Sequence[Plan], start: Contestant, minutes: float | Budget, **course: Any) -> Contestant:
        """As by `simulate train --from START`, on each plan's rules alike unless the `course` says otherwise. It keeps
        the label."""
        base, earlier = origins_of(start)
        alone = [
            replace(
                plan,
                contestants=[BotFinder(configured(plan)).contestant(base)],
                fixed_seats=False,
                own_seatings=None,
                treatment=None,
                start=None,
            )
            for plan in plans
        ]
        taken = Course(alone, earlier, **{"is_even": True, **course})
        budget = minutes if isinstance(minutes, Budget) else Budget(None, minutes)
        budget.on_spending = lambda budget: self.say(f"training {start.label}: {budget.spent:.0%}")
        with ExitStack() as stack:
            taken.build(play := taken.start(stack, self.build, self.jobs, budget))
        named = earlier.base if earlier else {"built_in": start.origin.get("built_in"), "params": dict(base.params)}
        bot = TrainedBot(taken.league(play, play.members(), named, ""), start.name, object())
        return replace(base, label=start.label, treatment=start.treatment, trained=bot)

    def best_reply(self, plan: Plan, table: Sequence[Contestant], minutes: float, label: str) -> Contestant:
        """It goes on from the bot that comes with the game, if one does."""
        rules, seatings = configured(plan), fixed_seating(1, plan.players)
        rivals = self.adapted(replace(plan, contestants=table, fixed_seats=False, own_seatings=seatings))
        start = BotFinder(rules).contestant(LEARNED) if rules.kernel.source_hash else yardstick_for(plan)
        return self.trained(
            [plan], replace(start, label=label), minutes, rivals=rivals.contestants if plan.players > 1 else ()
        )

    def adapted(self, plan: Plan, to: Callable[[], Plan] | None = None) -> Plan:
        """With `learned` adapted for good: to the plan's own rules, unless `to` gives others."""
        entries = list(plan.contestants)
        for place, entry in enumerate(entries):
            if isinstance(bot := entry.trained, TrainedBot) and bot.is_adaptable:
                entries[place] = self.settled(entry, bot, to() if to else plan)
        return plan if entries == list(plan.contestants) else replace(plan, contestants=entries)

    @cached_property
    def by_rules(self) -> dict[Hashable, Plan]:
        return {rules_of(plan): plan for plan in self.compared}

    def settled(self, entry: Contestant, bot: TrainedBot, plan: Plan) -> Contestant:
        own = rules_of(plan)
        compared = self.by_rules if own in self.by_rules else {own: plan}
        if (key := (bot.source, bot.member, *compared)) in self.familiar or not self.adapts:
            return replace(entry, trained=replace(bot, is_adaptable=False))
        if key not in ADAPTED:
            news = sorted(((new_to(bot, each), each) for each in compared.values()), key=lambda pair: not pair[0])
            if not news[0][0]:
                self.familiar.add(key)
                return self.settled(entry, bot, plan)
            notify(
                f"Adapting {entry.name} to {listed(dict.fromkeys(k for keys, _ in news for k in keys), MOST_KEYS_TOLD)}"
            )
            places = np.unique(np.linspace(0, len(news) - 1, MOST_RULE_SETS).astype(int))
            plans = [replace(news[place][1], seed=0) for place in places]  # a study on fresh seeds meets the same bot
            found = self.trained(plans, replace(entry, loadout=None), ADAPTING_MINUTES).trained
            assert isinstance(found, TrainedBot)
            for oldest in list(ADAPTED)[:-MOST_KEPT]:
                del ADAPTED[oldest]
            ADAPTED[key] = found
        return replace(entry, trained=ADAPTED[key], origin={})  # no command seats it
