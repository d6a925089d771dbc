"""The bots that a review asks: a casual one, the best scripted one and the self-taught league."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from simulate.analysis.findings import listed
from simulate.analysis.intervals import Estimate
from simulate.analysis.payoff import Payoff
from simulate.analysis.samples import Sample
from simulate.analysis.standard import PROBLEM, SURE
from simulate.engine.bots.strategy import Contestant
from simulate.engine.run.match import Plan
from simulate.errors import InputError
from simulate.framework.bots import LEARNED
from simulate.framework.line_up import BotFinder, league_file
from simulate.framework.reporting.items import Item
from simulate.framework.trained.bot_file import SUFFIX, as_bytes
from simulate.framework.trained.seating import TrainedBot
from simulate.learning.budget import PER_COURSE, PER_COURSE_RULES, Cost
from simulate.learning.course import NothingToLearn, yardstick_for
from simulate.learning.learners import MOST_RULE_SETS, new_to
from simulate.learning.training import train
from simulate.paths import route
from simulate.planning.plans import configured
from simulate.planning.setups import Setup
from simulate.report.progress import notify
from simulate.reviewing.arms import Arm, Arms, arm_with, less

LEAGUE_MINUTES = 3.0
MOST_SCRIPTS, FEWEST_RANKING = 6, 100  # and games in each seat
CHEAPER = 4  # times, for a script to do the searching


def league_for(setup: Setup) -> Contestant | None:
    """None if no seat has a choice. An own game's is trained once, and kept beside it."""
    plan = setup.plan(seated=False)
    rules = configured(plan)
    if given := next((entry for entry in plan.contestants if entry.trained), None):
        return given
    if rules.kernel.source_hash:
        return BotFinder(rules).contestant(LEARNED)
    file = league_file(rules)
    if not file.exists():
        notify(f"Training the game's league, for about {LEAGUE_MINUTES:g} minutes. It is kept in {file}.")
        options: Any = {key: setup.get(key) for key in ("variant", "jobs", "progress")}
        try:
            train(setup.game, out=file, minutes=LEAGUE_MINUTES, players=plan.players, **options)
        except NothingToLearn:
            return None
    try:
        return replace(BotFinder(rules).contestant(str(file)), label=LEARNED)
    except InputError as error:
        raise InputError(f"{error}. Delete that file, and the next review trains a new league") from None


class Panel:
    def __init__(self, arms: Arms, out: Path | None) -> None:
        setup = arms.runner.setup
        self.arms, self.out, plan = arms, out, setup.plan(seated=False)
        rules, finder = configured(plan), BotFinder(configured(plan))
        self.script = self.enter(yardstick_for(plan))
        self.casual = self.enter(finder.contestant(rules.definition.casual_strategy or "random"))
        self.own = [] if rules.kernel.source_hash else [self.enter(finder.contestant(n)) for n in rules.bots()]
        self.given = [self.enter(e) for e in plan.contestants if setup.get("strategies") and not e.trained]
        self.league, self.yardstick = "", self.script
        self.judge = self.script  # the strongest
        self.typed = {label: bot.typed or label for label, bot in arms.bots.items()}  # as -s takes it
        self.files: dict[str, bytes] = {}
        self.ladder: dict[str, Sample] = {}
        self.origin: Mapping[str, str] = {}  # the league's

    def seat_league(self, league: Contestant | None) -> None:
        if league:
            self.league = self.judge = self.enter(league)
            self.typed[self.league], self.origin = league.typed or league.label, league.origin

    def enter(self, bot: Contestant) -> str:
        if bot.lookahead:
            raise InputError("lookahead plays too few games to sit on a review's panel")
        self.arms.bots[bot.label] = bot
        return bot.label

    @property
    def members(self) -> list[str]:
        """The strongest first."""
        return list(dict.fromkeys(filter(None, [self.judge, self.league, self.script, *self.given, self.casual])))

    def introduced(self) -> str:
        roles = {self.casual: "casual", self.script: "scripted", self.league: "self-taught"}
        return listed(f"{bot} ({roles[bot]})" if roles.get(bot, bot) != bot else bot for bot in self.members)

    @property
    def second(self) -> str:
        """Who is asked whether it agrees."""
        return next(iter(self.members[1:]), "")

    @property
    def searcher(self) -> str:
        work = self.arms.work_of
        return self.script if CHEAPER * work(self.script) < work(self.judge) else self.judge

    def climb(self, share: float, point: float) -> None:
        """Each bot alone at a table of the script. A script must beat the league by far to take its place, since
        only the league can learn an edit."""
        arms, scripts = self.arms, list(dict.fromkeys([self.script, *self.own[:MOST_SCRIPTS]]))
        arms.runner.say("ranking the bots")
        rungs = {bot: {Arm(self.script, challenger=bot): 1.0} for bot in [*self.members, *scripts]}
        games = max(arms.afford(list(rungs.values()), share), FEWEST_RANKING * arms.players)
        self.ladder = {bot: arms.measure(rung, games) for bot, rung in rungs.items()}

        def best(first: str, others: Sequence[str], margin: float) -> str:
            leads = {bot: arms.measure(less(rungs[bot], rungs[first])).estimate(SURE).low for bot in others}
            better = (bot for bot in others if leads[bot] > margin)
            return max(better, key=lambda bot: self.ladder[bot].value, default=first)

        self.script = best(self.script, scripts, 0)
        self.judge = best(self.league or self.script, self.members, PROBLEM * point * bool(self.league))

    def rungs(self, payoff: Payoff) -> dict[str, Estimate]:
        found = {bot: rung.estimate() for bot, rung in self.ladder.items()}
        return {bot: each.within(0, 1) if payoff.metric.is_share else each for bot, each in found.items()}

    def luck(self, payoff: Payoff) -> str:
        bots = dict.fromkeys([self.judge, self.casual])
        rungs = " and ".join(f"{bot} {payoff.gets(self.rungs(payoff)[bot])}" for bot in bots)
        usual = f"{self.yardstick} itself {payoff.verb} about {payoff.level(self.ladder[self.yardstick].value)}"
        if self.arms.rules(False, "{}").contest.has_one_win:
            usual = f"luck alone would give {payoff.level(1 / self.arms.players)}"
        return f"Luck and skill: alone at a table of {self.yardstick}, {rungs}, where {usual}."

    def is_stranger_to(self, arm: Arm) -> bool:
        bot = self.arms.bots[self.league].trained if self.league else None
        return isinstance(bot, TrainedBot) and bool(new_to(bot, self.plan_of(arm)))

    def plan_of(self, arm: Arm) -> Plan:
        rules, arms = self.arms.rules(arm.is_before, arm.settings), self.arms
        return Plan(rules, [arms.bots[self.script]], arms.players, arms.runner.setup.seed)

    def adapt(self, share: float, items: Sequence[Item] = (), also: Sequence[Arm] = (), **course: Any) -> None:
        """The league is replaced by one that has played these rules, with these items handed to it."""
        if self.league:
            self.train(self.league, "league", share, items, also, **course)

    def train(
        self, label: str, stem: str, share: float, items: Sequence[Item], also: Sequence[Arm] = (), **course: Any
    ) -> str:
        """From the league. `stem` names the file by which the findings' commands seat it."""
        arms = self.arms
        tables = [*(arm_with(label, (item, True)) for item in (*items, *course.get("forbidden", ()))), *also]
        rule_sets = {(arm.is_before, arm.settings): arm for arm in tables or [Arm(label)]}
        plans = [self.plan_of(arm) for arm in rule_sets.values()][:MOST_RULE_SETS]
        start = replace(arms.bots[self.league], label=label)
        arms.budget.spend(Cost(0, PER_COURSE + PER_COURSE_RULES * len(plans)))
        bot = arms.runner.learners.trained(plans, start, arms.budget.part(share), practised=items, **course)
        arms.replace_bot(bot)
        self.typed[label] = self.typed[self.league]
        if self.out:
            self.keep(bot, self.out / f"{stem}{SUFFIX}")
        return label

    def keep(self, bot: Contestant, file: Path) -> None:
        assert isinstance(bot.trained, TrainedBot)
        league = bot.trained.league
        if "file" in league.base:
            base = route(Path(self.origin["file"]).parent / league.base["file"], file.parent)
            league = replace(league, base={**league.base, "file": base})
        self.files[file.name], self.typed[bot.label] = as_bytes(league), file.as_posix()
