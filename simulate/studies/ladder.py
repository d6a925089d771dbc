"""The skill ladder: ever stronger bots, each alone at a table of the best scripted one."""

from collections.abc import Iterator
from dataclasses import replace
from math import isqrt
from typing import Any

from simulate.analysis.intervals import Estimate
from simulate.analysis.payoff import payoff_in
from simulate.analysis.ratios import Pair
from simulate.engine.bots.strategy import Contestant
from simulate.engine.run.match import Plan
from simulate.engine.run.runner import chunks_of
from simulate.errors import InputError
from simulate.planning.plans import configured
from simulate.playing.batch_runner import BATCH, BatchRunner
from simulate.playing.challenges import Challenge
from simulate.report.document import Chart, Section

FEWEST_ROLLOUTS, TOP_RUNG = 16, 3  # the second times the usual rollouts
SCRIPTED_SHARE, LOOKAHEAD_SHARE = 10, 500  # the tournament's games, divided by these
FEWEST_GAMES = 40
FIRST_GAME = 10**14  # the best bot was picked on other games


class Ladder:
    def __init__(
        self, runner: BatchRunner, plan: Plan, best: Contestant, lookahead_games: int | None, minutes: float
    ) -> None:
        """`minutes` are for training a bot for the last rung."""
        self.runner, self.plan, self.best, self.minutes = runner, plan, best, minutes
        self.scripted_games = min(max(runner.most // SCRIPTED_SHARE, FEWEST_GAMES), 10 * BATCH)
        usual = min(runner.most // LOOKAHEAD_SHARE, 1000)
        self.lookahead_games = (usual if usual >= FEWEST_GAMES else 0) if lookahead_games is None else lookahead_games
        self.refusal, self.payoff = "", payoff_in(plan.rules.contest)
        self.rungs = {name: self.climb(name, bot, games) for name, bot, games in self.climbers()}

    def climbers(self) -> Iterator[tuple[str, Contestant, int]]:
        rules = configured(self.plan)
        finder = self.runner.setup.finder(rules)
        for name in ("random", rules.definition.casual_strategy):
            if name and name != self.best.label:
                yield name, replace(finder.contestant(name), loadout=self.best.loadout), self.scripted_games
        yield self.best.label, self.best, self.scripted_games
        most = TOP_RUNG * rules.usual_rollouts
        for rollouts in (FEWEST_ROLLOUTS, isqrt(FEWEST_ROLLOUTS * most), most) if self.lookahead_games else ():
            try:
                yield (
                    f"lookahead, {rollouts} rollouts",
                    finder.looking_ahead(self.best, {"rollouts": rollouts}),
                    self.lookahead_games,
                )
            except InputError as refusal:  # in a user's game, it could cheat
                self.refusal = f" There are no rungs of lookahead: {refusal}."
                break
        if self.minutes:
            name = f"self-taught for {self.minutes:g} minutes"
            yield name, self.runner.learners.best_reply(self.plan, [self.best], self.minutes, name), self.scripted_games

    def climb(self, name: str, bot: Contestant, games: int) -> tuple[Estimate, int]:
        challenge, pair, seats = Challenge(self.runner, self.plan, [self.best]), Pair(), self.plan.players
        games = -(-games // seats) * seats
        self.runner.expect(games)
        self.runner.say(f"the ladder: {name}")
        for batch in chunks_of([range(FIRST_GAME, FIRST_GAME + games)], BATCH):
            challenge.add_edge(pair, bot, batch)
        return self.payoff.estimate(pair.side(1)), games

    def finding(self) -> str:
        names = [name for name in self.rungs if name != self.best.label]
        if not names:
            return f"No scripted bot is better than {self.best.label}."
        steps = [f"{name} {self.payoff.gets(self.rungs[name][0])}" for name in dict.fromkeys([*names[:2], names[-1]])]
        return f"Luck and skill: at a table of {self.best.label}, {'; '.join(steps)}."

    def section(self) -> Section:
        fair = 1 / self.plan.players if self.plan.rules.contest.has_one_win else self.rungs[self.best.label][0].value
        note = "The nearer the rungs stay to an even share, the more of the game is luck." + self.refusal
        if not self.lookahead_games:
            note += " For rungs of lookahead, give --ladder GAMES."
        rates = {self.payoff.name: {name: rate for name, (rate, _) in self.rungs.items()}}
        title, even = f"Each bot at a table of {self.best.label}", (fair, f"an even share, {self.payoff.level(fair)}")
        return Section(
            "The skill ladder",
            [Chart("dots", title, self.payoff.name, rates, self.payoff.style, reference=even, note=note)],
        )

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"name": name, **rate.named(self.payoff.key), "games": games} for name, (rate, games) in self.rungs.items()
        ]
