"""A review's games. Each figure is a weighted sum of arms, so an arm that several figures share is played once."""

import base64
import json
import zlib
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, TypeVar

import numpy as np

from simulate.analysis.samples import Sample, sample_of
from simulate.engine.bots.strategy import Contestant
from simulate.engine.bots.treatments import UNTREATED, Treatment
from simulate.engine.game import CountedEffect
from simulate.engine.run.match import Plan
from simulate.engine.run.runner import chunks_of
from simulate.engine.run.seating import challenging
from simulate.framework.definition import ConfiguredRules
from simulate.framework.line_up import BotFinder
from simulate.framework.reporting.items import Item
from simulate.learning.budget import PER_MATCH, PER_RULE_SET, PER_SEATING, Budget, Cost
from simulate.planning.setups import Setup
from simulate.playing.batch_runner import DETAILED_BATCH, BatchRunner
from simulate.playing.challenges import CHALLENGER
from simulate.playing.trials import MOST_SEATED
from simulate.playing.work import work_of_game
from simulate.store.chunks import Chunk, Values

T = TypeVar("T")

SEARCH: int = 0  # the first game of those that pick
APART: int = 420_000_000  # of those that no two cards share
FRESH: int = 840_000_000  # and of those that confirm
FEWEST_GAMES, MOST_GAMES = 40, 40_000


@dataclass(frozen=True)
class Arm:
    """A table of one bot, at which seat n % players is the one that counts in game n."""

    bot: str
    treatment: Treatment = UNTREATED
    settings: str = "{}"  # as JSON, on top of the rules
    is_before: bool = False  # played by the rules as they were before the edit
    drops_loadouts: bool = False
    challenger: str = ""  # another bot, for that seat
    seat: int | None = None  # one that counts in every game instead

    def under(self, settings: Mapping[str, Any]) -> "Arm":
        return replace(self, settings=json.dumps({**json.loads(self.settings), **settings}, sort_keys=True))


Contrast = Mapping[Arm, float]


def arm_with(bot: str, *items: tuple[Item, bool], is_before: bool = False) -> Arm:
    """With or without each item."""
    arm = Arm(bot, is_before=is_before, drops_loadouts=any(item.drops_loadouts for item, _ in items))
    for item, has_it in items:
        treatment = arm.treatment.plus(item.with_it if has_it else item.without_it)
        arm = replace(arm, treatment=treatment).under(item.settings)
    return arm


def less(first: Contrast, second: Contrast) -> Contrast:
    return {arm: first.get(arm, 0) - second.get(arm, 0) for arm in {**first, **second}}


def worth_of(item: Item, bot: str, is_before: bool = False) -> Contrast:
    return less(*({arm_with(bot, (item, has_it), is_before=is_before): 1} for has_it in (True, False)))


def choice_of(item: Item, bot: str, is_before: bool = False) -> Contrast:
    """The worth of being allowed it, to take or to leave."""
    barred = arm_with(bot, (item, False), is_before=is_before)
    return {replace(barred, treatment=UNTREATED): 1, barred: -1}


def changed(contrast: Contrast, settings: Mapping[str, Any]) -> Contrast:
    """With a further edit."""
    return {arm if arm.is_before else arm.under(settings): weight for arm, weight in contrast.items()}


class Arms:
    def __init__(self, runner: BatchRunner, before: Setup | None, budget: Budget) -> None:
        self.runner, self.before, self.budget, self.players = (
            runner,
            before,
            budget,
            runner.setup.plan(seated=False).players,
        )
        self.bots: dict[str, Contestant] = {}
        self.step = 1.0  # by which one game's payoff may differ from another's
        self.fired: dict[Arm, Counter[CountedEffect]] = {}
        self._payoffs: dict[tuple[Arm, int], Values] = {}
        self._work: dict[str, float] = {}
        self._prepared: set[tuple[str, bool, str]] = set()
        self.rules = lru_cache(MOST_SEATED)(self._rules)
        self._seated = lru_cache(MOST_SEATED)(self._seat)

    def _rules(self, is_before: bool, settings: str) -> ConfiguredRules:
        setup = self.before if is_before and self.before else self.runner.setup
        return setup.with_settings(json.loads(settings)).rules().at_table(self.players)

    def _seat(self, label: str, is_before: bool, settings: str) -> Contestant:
        """A trained bot takes long to seat, so all the arms of one set of rules share that."""
        rules = self.rules(is_before, settings)
        bot = BotFinder(rules).contestant(self.bots[label])
        return replace(bot, trained=bot.trained and bot.trained.seated(rules, self.players, self.runner.build))  # type: ignore[arg-type,unused-ignore]

    def replace_bot(self, bot: Contestant) -> None:
        """Before any arm of it is played."""
        self.bots[bot.label] = bot
        self._seated.cache_clear()

    def plan(self, arm: Arm) -> Plan:
        rules, seed = self.rules(arm.is_before, arm.settings), self.runner.setup.seed
        bots = [self._seated(label, arm.is_before, arm.settings) for label in (arm.challenger, arm.bot) if label]
        bots = [replace(bot, loadout=None) for bot in bots] if arm.drops_loadouts else bots
        if not arm.challenger:
            return Plan(
                rules, bots, self.players, seed, treatment=None if arm.treatment == UNTREATED else arm.treatment
            )
        bots[0] = replace(bots[0], label=CHALLENGER, treatment=arm.treatment)
        return Plan(rules, bots, self.players, seed, own_seatings=challenging(1, self.players, seed))

    def work_of(self, label: str) -> float:
        """Of one game at a table of this bot."""
        if label not in self._work:
            self._work[label] = self.runner.step(lambda: work_of_game(self.runner, self.plan(Arm(label))))
        return self._work[label]

    def cost(self, arm: Arm, games: int) -> Cost:
        table = self.work_of(arm.bot)
        work = table + (self.work_of(arm.challenger) - table) / self.players if arm.challenger else table
        return Cost(games, games * work + PER_MATCH) if games > 0 else Cost()

    def _unprepared(self, arms: Iterable[Arm]) -> dict[tuple[str, bool, str], float]:
        keys = {(label, arm.is_before, arm.settings) for arm in arms for label in (arm.bot, arm.challenger) if label}
        return {key: PER_SEATING if self.bots[key[0]].trained else PER_RULE_SET for key in keys - self._prepared}

    def share_for(self, contrasts: Iterable[Contrast], games: int, stream: int = SEARCH) -> float:
        """Of the whole budget, to bring all their arms up to so many games."""
        arms = {arm: None for contrast in contrasts for arm in contrast}
        costs = [self.cost(arm, games - self.played(arm, stream)) for arm in arms]
        return sum(map(self.budget.share_of, [*costs, Cost(0, sum(self._unprepared(arms).values()))]))

    def afford(self, contrasts: Sequence[Contrast], share: float, stream: int = SEARCH) -> int:
        """The games that all their arms can be brought up to, for this share of what is left."""
        counts = range(self.players * -(-FEWEST_GAMES // self.players), MOST_GAMES + 1, self.players)
        place = bisect_right(counts, share * self.budget.left, key=lambda n: self.share_for(contrasts, n, stream))
        return counts[max(place - 1, 0)]

    def play_together(
        self, arms: Sequence[Arm], games: range, read: Callable[..., T], observed: bool = False
    ) -> list[T]:
        """`read` is given a chunk of each, and returns plain data."""

        def work() -> list[T]:
            matches = [self.runner.match(self.plan(arm), observed) for arm in arms]
            parts = chunks_of([games], DETAILED_BATCH)
            return [read(*(self.runner.play(match, part) for match in matches)) for part in parts]

        found = self.runner.step(work)
        for arm in arms:
            self.charge(arm, len(games))
        return found

    def charge(self, arm: Arm, games: int) -> None:
        new = self._unprepared([arm])
        self._prepared |= set(new)
        self.budget.spend(Cost(games, self.cost(arm, games).work + sum(new.values())))

    def played(self, arm: Arm, stream: int) -> int:
        return len(self._payoffs.get((arm, stream), ()))

    def games_of(self, arm: Arm) -> int:
        return self.played(arm, SEARCH) + self.played(arm, FRESH)

    def payoffs(self, arm: Arm, games: int, stream: int) -> Values:
        def read(chunk: Chunk) -> str:
            seats = np.array(chunk.games) % chunk.players if arm.seat is None else arm.seat
            own = chunk.by_seat(chunk.payoffs)[np.arange(len(chunk.games)), seats]
            return base64.b64encode(zlib.compress(own.astype("<f4").tobytes())).decode()

        if (have := self.played(arm, stream)) < games:
            earlier = self.runner.fired.copy()
            parts = self.play_together([arm], range(stream + have, stream + games), read)
            more = [np.frombuffer(zlib.decompress(base64.b64decode(part)), "<f4") for part in parts]
            self._payoffs[arm, stream] = np.concatenate([self._payoffs.get((arm, stream), more[0][:0]), *more])
            self.fired.setdefault(arm, Counter()).update(self.runner.fired - earlier)
        return self._payoffs[arm, stream][:games]

    def values(self, contrast: Contrast, games: int, stream: int) -> Values:
        """Game by game, for so many games or as many more as all its arms have."""
        games = max(games, min(self.played(arm, stream) for arm in contrast))
        return np.sum([weight * self.payoffs(arm, games, stream) for arm, weight in contrast.items()], axis=0)  # type: ignore[no-any-return,unused-ignore]

    def measure(self, contrast: Contrast, games: int = FEWEST_GAMES, stream: int = SEARCH) -> Sample:
        return sample_of(self.values(contrast, games, stream), self.step)

    def telling_game(self, contrast: Contrast, sign: float, stream: int) -> int:
        """The first in which it shows most."""
        return stream + int((sign * self.values(contrast, FEWEST_GAMES, stream)).argmax())
