"""What games cost, in microseconds of one core. It is counted, and never read from the clock."""

import math
from dataclasses import replace
from functools import cached_property
from statistics import fmean

from simulate.engine.run.match import Plan
from simulate.learning.budget import MINUTE, PER_TURN
from simulate.learning.tables import Table
from simulate.planning.plans import configured
from simulate.playing.batch_runner import BatchRunner

TIMED_GAMES = 48
PER_SCRIPTED_TURN, UNCOMPILED = 3 * PER_TURN, 100
CHOICES_PLAYED_OUT = 20  # in a game, by each seat that looks ahead


def work_of_game(runner: BatchRunner, plan: Plan) -> float:
    """At a table of its one bot."""
    (bot,), work = plan.contestants, configured(plan).definition.script_work
    plan = replace(plan, contestants=[replace(bot, lookahead=None)])
    match = runner.match(plan)
    work = work or PER_SCRIPTED_TURN * (1 + runner.play(match, range(TIMED_GAMES))["games"]["turns"].mean())
    if bot.trained:
        with (table := Table(plan, runner.build)).worker() as (worker, _):
            work = max(work, table.play(worker, range(TIMED_GAMES)).work / TIMED_GAMES)
    rollouts = plan.players * CHOICES_PLAYED_OUT * int(bot.lookahead["rollouts"]) if bot.lookahead else 1
    return float(work * rollouts * (1 if bot.strategy.compiled else UNCOMPILED))


class Meter:
    """Counts all that a runner plays from now on as games of this plan."""

    def __init__(self, runner: BatchRunner, plan: Plan, minutes: float | None) -> None:
        self.runner, self.plan, self.most = runner, plan, (minutes or math.inf) * MINUTE
        self.games_before, self.other_work = runner.games, -runner.overhead

    @cached_property
    def per_game(self) -> float:
        plan = self.runner.learners.adapted(self.plan)
        return fmean(work_of_game(self.runner, Plan(plan.rules, [bot], plan.players)) for bot in plan.contestants)

    @property
    def spent(self) -> float:
        return self.per_game * (self.runner.games - self.games_before) + self.runner.overhead + self.other_work

    @property
    def left(self) -> float:
        return max(self.most - self.spent, 0) if math.isfinite(self.most) else math.inf

    def mark(self, share: float) -> float:
        """What will have been spent when this share of what is left is gone."""
        return self.spent + share * self.left if math.isfinite(self.most) else math.inf

    def affords(self, games: float, mark: float) -> bool:
        return math.isinf(mark) or self.spent + games * self.per_game <= mark
