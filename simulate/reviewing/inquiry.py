"""What a review's questions share: the games, the panel, the answers so far, and how they are put into words."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from simulate.analysis.findings import SMALLEST_GAP, figures
from simulate.analysis.intervals import Estimate
from simulate.analysis.payoff import payoff_in
from simulate.analysis.samples import Sample, median_of
from simulate.analysis.standard import Standard, peers_of
from simulate.engine.game import CountedEffect
from simulate.framework.reporting.items import ACTION, Item
from simulate.planning.items import items_of, matching
from simulate.planning.plans import configured, describe, several
from simulate.planning.setups import Setup
from simulate.report.card_words import CardWords
from simulate.report.document import Section
from simulate.reviewing.arms import APART, FEWEST_GAMES, MOST_GAMES, SEARCH, Arm, Arms, Contrast, arm_with, worth_of
from simulate.reviewing.edits import Edit, effects_in
from simulate.reviewing.findings import Finding, Rating
from simulate.reviewing.panel import Panel

RARELY = 0.02  # times in a game in which the seat is given the card
SCALING_GAMES = 400
IN_A_COMMAND = ("players", "variant", "rules", "set", "seed")


class Inquiry:
    def __init__(self, arms: Arms, panel: Panel, edit: Edit | None) -> None:
        self.arms, self.panel, self.edit, self.setup = arms, panel, edit, arms.runner.setup
        plan = self.setup.plan(seated=False)
        self.rules, self.payoff, self.standard = configured(plan), payoff_in(plan.rules.contest), Standard(SMALLEST_GAP)
        self.items = [item for item in items_of(plan) if item.keys or item.kind == ACTION]  # not the parts of others
        with self.setup.placing("only"):
            asked = matching(self.items, only) if (only := several(self.setup.get("only"))) else self.items
        self.asked = [item for item in self.items if item in asked or (edit and edit.touches(item))]
        self.words = CardWords(describe(plan, ""), [*self.items, *(edit.earlier.values() if edit else ())])
        self.ratings: dict[str, Rating] = {}
        self.rated_apart: set[str] = set()  # kinds
        self.findings: list[Finding] = []
        self.open: list[str] = []  # the questions that the games did not settle
        self.told: list[str] = []  # sentences for the top of the page
        self.sections: list[Section] = []
        self.figures: list[dict[str, Any]] = []
        self.limits: list[str] = []  # on what was asked

    def set_scale(self) -> None:
        """For a score, a percentage point is as many standard deviations as it is of an even win rate."""
        if self.rules.contest.is_for_score:
            scores = self.arms.values({Arm(self.panel.script): 1}, SCALING_GAMES, SEARCH)
            self.arms.step = 2 * float(np.std(scores)) or 1.0
            self.standard = Standard(SMALLEST_GAP * self.arms.step)

    def say(self, doing: str) -> None:
        self.arms.runner.say(doing)

    def rating(self, item: Item) -> Rating:
        return self.ratings.setdefault(item.name, Rating(item, bot=self.panel.judge))

    def rate(self, items: Sequence[Item], bot: str, share: float) -> None:
        games = self.arms.afford([worth_of(item, bot) for item in items], share)
        for item in items:
            self.rating(item).worths[bot] = self.arms.measure(worth_of(item, bot), games)

    def rate_apart(self, items: Sequence[Item], bot: str, share: float) -> None:
        """Each on games of its own. That tells less of each and more of their middle, since their luck averages out."""
        contrasts = [worth_of(item, bot) for item in items]
        arms = [arm for contrast in contrasts for arm in contrast]
        games = self.arms.afford(contrasts, share * len(set(arms)) / len(arms), APART)
        for place, (item, contrast) in enumerate(zip(items, contrasts, strict=True)):
            self.rating(item).worths[bot] = self.arms.measure(contrast, games, APART + place * MOST_GAMES)
            self.rated_apart.add(item.kind)

    def peers(self, item: Item) -> list[Item]:
        return peers_of(item, self.items)

    def middle(self, item: Item, bot: str) -> Sample | None:
        """Of its kind, once that is rated."""
        peers = [self.ratings.get(each.name) for each in self.peers(item)]
        if not peers or not all(each and bot in each.worths for each in peers):
            return None
        found, mean = median_of([each.worths[bot] for each in peers if each]), dict[Arm, float]()
        if item.kind in self.rated_apart:
            return found
        for arm, weight in (pair for each in self.peers(item) for pair in worth_of(each, bot).items()):
            mean[arm] = mean.get(arm, 0) + weight / len(peers)
        return found._replace(variance=found.variance + self.arms.measure(mean).variance)  # they share their luck

    def effects_of(self, item: Item, is_before: bool = False) -> list[CountedEffect]:
        return effects_in(self.arms.rules(is_before, arm_with("", (item, True)).settings), item)

    def is_used(self, item: Item, bot: str, effects: Sequence[CountedEffect] | None = None) -> bool:
        """Its effects fire; or, where it has none or is not made of them, it changes some game."""
        arm, effects = arm_with(bot, (item, True)), self.effects_of(item) if effects is None else effects
        if effects:
            fired = sum(self.arms.fired.get(arm, Counter())[each] for each in effects)
            return fired >= RARELY * max(self.arms.games_of(arm), 1)
        return bool(self.arms.values(worth_of(item, bot), FEWEST_GAMES, SEARCH).any())

    def points(self, found: Sample | Estimate, is_brief: bool = False) -> str:
        value, interval = figures(found.estimate() if isinstance(found, Sample) else found, self.payoff.change_style)
        unit = "percentage points of win rate" if self.payoff.metric.is_share else "in mean score"
        return f"{value} ({interval})" if is_brief else f"{value} {unit} ({interval})"

    def command(self, verb: str, bot: str, *arguments: object, **options: Any) -> str:
        given = {key: value for key, value in self.setup.given.items() if key in IN_A_COMMAND}
        seated = {"strategies": [self.panel.typed[bot]]} if bot else {}
        return Setup(self.setup.source, {**given, **seated, **options}).but().typed(verb, *arguments)

    def replay(self, bot: str, game: int, *items: Item) -> str:
        return self.command("replay", bot, game, item=[item.name for item in items] or None)

    def replay_of(self, contrast: Contrast, sign: float, stream: int, *items: Item) -> str:
        return self.replay(next(iter(contrast)).bot, self.arms.telling_game(contrast, sign, stream), *items)

    def longer_review(self, *items: Item) -> str:
        minutes = 3 * max(round(self.arms.budget.minutes), 1)
        more = {"against": self.setup.given.get("against"), "only": [item.name for item in items] or None}
        return self.command("review", "", minutes=minutes, **more)


def named(item: Item) -> str:
    """To begin a sentence."""
    return item.title[:1].upper() + item.title[1:]
