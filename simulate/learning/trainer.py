"""One network learns by playing: while it learns from one batch of games, the other threads play the next."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from simulate.engine.bots.strategy import Contestant
from simulate.engine.bots.treatments import Treatment
from simulate.engine.jit.units import Build
from simulate.engine.run.match import Plan
from simulate.engine.run.seating import given_seatings
from simulate.framework.reporting.items import Item
from simulate.framework.trained.features import Survey
from simulate.framework.trained.inputs import Binding, InputPlan
from simulate.framework.trained.league import Member, Weights, as_stored
from simulate.framework.trained.seating import SeatedPolicy, compose, load_unit, new_rows
from simulate.learning.budget import PER_FEATURE, PER_LEARNED, PER_SAMPLE, Budget, Cost
from simulate.learning.optimiser import SHARD_TAPE, SHARDS, Batch, Optimiser
from simulate.learning.surveying import MARGIN_WEIGHT
from simulate.learning.tables import Table, Threads, shares_of
from simulate.planning.items import items_of
from simulate.planning.plans import configured

BATCH_SAMPLES, FEWEST_BATCHES = 8192, 40
SEATINGS = 4096
OTHER_RULES = 0.45, 0.1  # their share of the batches, at the start of a lesson and at its end
ADVANTAGE_DECAY, TARGET_DECAY = 0.94, 0.97
MOST_HANDED = 20
OPENING = 0.4  # of a seat's choices, at most
WARMING = 0.03

Schedule = tuple[float, float]  # at the start of a lesson and at its end


@dataclass(frozen=True)
class Lesson:
    share: float  # of the budget
    rate: Schedule = (0.002, 0.0)
    pull: Schedule = (0.1, 0.005)
    exploration: Schedule = (0.004, 0.001)
    margin: Schedule = (MARGIN_WEIGHT, 0.1)
    wild_share: Schedule = (0.3, 0.05)
    opening: int = 0  # the key of the tastes with which it opens, if they are always the same
    self_play: float = 1.0  # the share of its games; the rest are at a table of one of the rivals
    rivals: Sequence[tuple[Contestant, float]] = ()  # each with its weight
    favoured: Sequence[Item] = ()
    forbidden: Sequence[Item] = ()
    handed: Sequence[Item] = ()  # in half of its games it is given one of these
    is_broad: bool = False  # it is played under all the rules, and not the main ones alone


def straight(schedule: Schedule, done: float) -> float:
    return schedule[0] + (schedule[1] - schedule[0]) * done


def geometric(schedule: Schedule, done: float) -> float:
    return float(schedule[0] * (schedule[1] / schedule[0]) ** done)


class Environment:
    """One set of rules at one size of table. Its plan seats the base."""

    def __init__(self, plan: Plan, survey: Survey) -> None:
        self.plan, self.inputs = plan, InputPlan(configured(plan), plan.players, survey)
        self.binding: Binding
        self.usual = Cost(1, 0.0)  # of its last batch,
        self.samples_a_game = max(survey.choices * plan.players, 1.0)  # and what that yielded

    def entry(self, label: str, policy: SeatedPolicy, treatment: Treatment | None = None) -> Contestant:
        return replace(self.plan.contestants[0], label=label, trained=policy, treatment=treatment or Treatment())


class Trainer:
    def __init__(
        self,
        plans: Sequence[Plan],
        survey: Survey,
        names: Sequence[str],
        build: Build,
        threads: Threads,
        budget: Budget,
        is_even: bool = False,
    ) -> None:
        """The first plan has the main rules, which are played most unless it `is_even`. `names` are the rows that
        an earlier bot brings."""
        self.survey, self.build, self.threads, self.budget = survey, build, threads, budget
        self.environments, self.unit = [Environment(plan, survey) for plan in plans], load_unit(build)
        self.other_rules = (1 - 1 / len(plans), 1 - 1 / len(plans)) if is_even else OTHER_RULES
        self.main, self.luck, self.next_game = self.environments[0], np.random.default_rng(plans[0].seed), 0
        self.names = list(
            dict.fromkeys([*names, *(n for each in self.environments for n in each.inputs.features.names)])
        )
        rows = {name: row for row, name in enumerate(self.names)}
        for environment in self.environments:
            environment.binding = Binding(environment.inputs, rows)
        self.features = max(len(each.inputs.features) for each in self.environments)
        self.batches, self.rows = (Batch(), Batch()), (new_rows(self.features), new_rows(self.features))
        self.learning: Optimiser | None = None
        self.trained = np.zeros(len(self.names), bool)  # the rows that any lesson has reached
        self.trained[: len(names)] = True

    def games(self, count: int) -> range:
        self.next_game += count
        return range(self.next_game - count, self.next_game)

    def seat(
        self, members: Sequence[Member], label: str, favoured: Sequence[Item] = (), forbidden: Sequence[Item] = ()
    ) -> Contestant:
        """Under the main rules."""
        main = self.main
        policy = SeatedPolicy(main.plan.rules.kernel, main.inputs, favoured, forbidden)
        for member in members:
            policy.add(
                compose(main.binding, member.weights, new_rows(len(main.inputs.features)), self.unit),
                member.share,
                member.cutoff,
            )
        return main.entry(label, policy)

    def table_for(self, environment: Environment, lesson: Lesson) -> tuple[Table, SeatedPolicy]:
        plan, is_main, luck = environment.plan, environment is self.main, self.luck
        own = {item.name: item for item in items_of(plan)}
        favoured, forbidden, practised = (
            [own[item.name] for item in items if item.name in own] if not is_main else items
            for items in (lesson.favoured, lesson.forbidden, lesson.handed)
        )
        policy = SeatedPolicy(plan.rules.kernel, environment.inputs, favoured, forbidden)
        policy.add(self.rows[0])
        policy.policy.is_learning, policy.policy.opening = True, lesson.opening
        policy.policy.longest_opening = round(OPENING * self.survey.choices)
        always = [item for item in favoured if item.with_it.given and not item.is_chosen]
        handed = (always or [item for item in practised if item.is_in_play(configured(plan).settings)])[:MOST_HANDED]
        entries = [environment.entry("learner", policy, each) for each in (None, *(item.with_it for item in handed))]
        rivals = [(rival, weight) for rival, weight in lesson.rivals if is_main or not rival.trained]
        entries += [replace(rival, label=f"rival {number}") for number, (rival, _) in enumerate(rivals)]
        rows = np.zeros((SEATINGS, plan.players), int)
        if rivals and plan.players > 1:
            weights = np.array([weight for _, weight in rivals])
            rows += 1 + len(handed) + luck.choice(len(rivals), (SEATINGS, 1), p=weights / weights.sum())
            rows[luck.random(SEATINGS) < lesson.self_play] = 0
        gifts = (
            (1 + luck.integers(len(handed), size=SEATINGS)) * (luck.random(SEATINGS) < (1 if always else 0.5))
            if handed
            else 0
        )
        rows[np.arange(SEATINGS), luck.integers(plan.players, size=SEATINGS)] = gifts
        return Table(replace(plan, contestants=entries, own_seatings=given_seatings(rows)), self.build), policy

    def teach(self, weights: Weights, lesson: Lesson, watch: Callable[[float], None] = lambda done: None) -> Weights:
        """`watch` is told between batches how much of the lesson is done."""
        self.learning = optimiser = Optimiser(weights, self.features, self.build, self.luck.spawn(1)[0])
        tables, began, turn, done = dict[Environment, tuple[Table, SeatedPolicy]](), self.budget.spent, 0, 0.0
        environment, last = self.main, None
        compose(environment.binding, optimiser.weights, self.rows[0], self.unit)
        while done < 1 or last:
            is_other = (
                lesson.is_broad and self.environments[1:] and self.luck.random() < straight(self.other_rules, done)
            )
            following = self.environments[self.luck.integers(1, len(self.environments))] if is_other else self.main
            table, policy = tables[environment] = tables.get(environment) or self.table_for(environment, lesson)
            policy.replace_rows(self.rows[turn])
            policy.policy.wild_share = straight(lesson.wild_share, min(done, 1))
            games, batch = self.games(self.batch_size(environment, lesson) if done < 1 else 0), self.batches[turn]
            tasks = [partial(self.learn, last, following, 1 - turn, lesson, min(done, 1))]
            tasks += [
                partial(self.play, table, batch, shard, part, straight(lesson.margin, done))
                for shard, part in enumerate(shares_of(games, SHARDS))
            ]
            cost = Cost(*map(sum, zip(*self.threads.run(tasks, table), strict=True)))
            self.budget.spend(cost)
            if games:
                environment.usual, environment.samples_a_game = cost, max(len(batch.kept()) / len(games), 1.0)
            last, environment, turn = environment if games else None, following, 1 - turn
            done = (self.budget.spent - began) / lesson.share
            watch(min(done, 1))
        return self.so_far()

    def so_far(self) -> Weights:
        assert self.learning
        self.trained |= self.learning.squares > 0
        return as_stored(self.learning.weights)

    def batch_size(self, environment: Environment, lesson: Lesson) -> int:
        a_game = self.budget.share_of(environment.usual) / environment.usual.games
        most = lesson.share / FEWEST_BATCHES / a_game if a_game else SHARDS
        return max(int(min(BATCH_SAMPLES / environment.samples_a_game, most)), 1)

    def play(self, table: Table, batch: Batch, shard: int, games: range, margin_weight: float) -> Cost:
        with table.worker(margin_weight) as (worker, space):
            kept = space.experience
            batch.lend(shard, kept)
            first = kept.next_sample
            kept.usual_payoff, kept.payoff_spread = self.survey.usual_payoff, self.survey.payoff_spread
            kept.advantage_decay, kept.target_decay = ADVANTAGE_DECAY, TARGET_DECAY
            cost = table.play(worker, games)
            batch.filled[shard] = range(first, kept.next_sample)
            learning = PER_SAMPLE * len(batch.filled[shard]) + PER_LEARNED * (kept.next_feature - shard * SHARD_TAPE)
            return Cost(cost.games, cost.work + learning)

    def learn(self, last: Environment | None, following: Environment, turn: int, lesson: Lesson, done: float) -> Cost:
        assert self.learning
        if last:
            rate = straight(lesson.rate, done) * min(done / WARMING, 1)
            self.learning.learn(
                self.batches[turn],
                last.binding,
                rate,
                geometric(lesson.pull, done),
                geometric(lesson.exploration, done),
            )
            self.learning.step_back(done)
        compose(following.binding, self.learning.weights, self.rows[turn], self.unit)
        return Cost(0, PER_FEATURE * len(following.inputs.features))
