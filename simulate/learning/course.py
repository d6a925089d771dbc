"""All that one training run is set up with, and the league that it ends in."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import numpy as np

from simulate.engine.bots.strategy import Contestant
from simulate.engine.jit.units import Build
from simulate.engine.run.match import Plan
from simulate.engine.streams import derive
from simulate.errors import InputError
from simulate.framework.line_up import BotFinder
from simulate.framework.reporting.items import Item
from simulate.framework.trained.familiar import Met, unfamiliar, with_rules
from simulate.framework.trained.league import League, Member
from simulate.framework.trained.seating import TrainedBot
from simulate.learning.budget import Budget
from simulate.learning.challengers import Challengers
from simulate.learning.league_play import LeaguePlay
from simulate.learning.standings import Standings
from simulate.learning.surveying import survey_of
from simulate.learning.tables import Threads
from simulate.learning.trainer import MOST_HANDED, Trainer
from simulate.planning.items import items_of
from simulate.planning.plans import configured

OWN_SEEDS = 7  # training's games are not those of any seed that a user would type


class NothingToLearn(InputError):
    pass


def yardstick_for(plan: Plan) -> Contestant:
    rules = configured(plan)
    return BotFinder(rules).contestant(rules.definition.best_strategy or rules.definition.default_strategy)


def origins_of(start: Contestant) -> tuple[Contestant, League | None]:
    """The scripted bot to build on, and the league to go on from."""
    base, bot = Contestant(start.strategy.name, start.strategy, start.params, loadout=start.loadout), start.trained
    return base, replace(bot.league, members=bot.members) if isinstance(bot, TrainedBot) else None


@dataclass(frozen=True)
class Course:
    plans: Sequence[Plan]  # each seats the base alone; the first has the main rules
    earlier: League | None = None
    rivals: Sequence[Contestant] = ()
    favoured: Sequence[Item] = ()
    forbidden: Sequence[Item] = ()
    is_even: bool = False  # all the plans matter alike
    practised: Sequence[Item] = ()  # handed over in some games, as edited items are

    def __post_init__(self) -> None:
        if any(rival.lookahead for rival in self.rivals):
            raise InputError("lookahead plays too few games to train against")

    def restrictions(self) -> list[list[Item]]:
        """What is favoured and forbidden: as for the earlier bot, unless the course says otherwise."""
        given, earlier = [*self.favoured, *self.forbidden], self.earlier
        rest = [item for item in items_of(self.plans[0]) if item not in given]
        inherited = (earlier.favoured, earlier.forbidden) if earlier else ((), ())
        pairs = zip((self.favoured, self.forbidden), inherited, strict=True)
        return [[*own, *(item for item in rest if item.name in names)] for own, names in pairs]

    def edited(self) -> list[Item]:
        """The items that differ from those which the earlier bot knows."""
        plan = self.plans[0]
        keys = unfamiliar(self.earlier.rules, configured(plan), plan.players) if self.earlier else []
        return [item for item in items_of(plan) if any(map(item.owns, keys))]

    def start(self, stack: ExitStack, build: Build, jobs: int, budget: Budget) -> LeaguePlay:
        plans = [
            replace(plan, seed=derive(plan.seed, OWN_SEEDS) % 2**63, treatment=None, own_seatings=None)
            for plan in self.plans
        ]
        threads, earlier = stack.enter_context(Threads(jobs)), self.earlier
        practised = self.practised or self.edited()
        handed = [item for item in practised if item.is_in_play(configured(plans[0]).settings)][:MOST_HANDED]
        survey = survey_of(plans, handed, earlier.survey if earlier else None, build, threads, budget)
        if not survey.odds:
            raise NothingToLearn(
                f"no seat had a choice to make in {plans[0].rules.kernel.name}, so there is nothing to learn"
            )
        trainer = Trainer(plans, survey, earlier.names if earlier else [], build, threads, budget, self.is_even)
        standings = Standings(trainer, self.rivals, *self.restrictions())
        return LeaguePlay(trainer, standings, yardstick_for(plans[0]), practised)

    def build(self, play: LeaguePlay) -> None:
        inherited = self.inherited(play) if self.earlier else []
        if inherited:
            play.adapt(inherited)
        else:
            play.found()
        Challengers(play).run()
        play.polish()
        play.sharpen()
        if inherited:
            play.fall_back(inherited)

    def inherited(self, play: LeaguePlay) -> list[Member]:
        """With a row of zeros for each new name."""
        assert self.earlier
        new = len(play.trainer.names) - len(self.earlier.names)
        return [replace(each, weights=np.pad(each.weights, ((0, new), (0, 0)))) for each in self.earlier.members]

    def league(self, play: LeaguePlay, members: Sequence[Member], base: Mapping[str, Any], command: str) -> League:
        """Without the rows that no game reached."""
        trainer, rows = play.trainer, np.flatnonzero(play.trainer.trained)
        first: Met = self.earlier.rules if self.earlier else {}
        return League(
            self.plans[0].rules.kernel.name,
            base,
            trainer.survey,
            [trainer.names[row] for row in rows],
            [replace(member, weights=member.weights[rows]) for member in members],
            [item.name for item in play.standings.favoured],
            [item.name for item in play.standings.forbidden],
            reduce(lambda met, plan: with_rules(met, configured(plan), plan.players), self.plans, first),
            command,
        )
