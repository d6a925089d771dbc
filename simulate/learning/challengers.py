"""One learner settles on one plan, so others are made to differ from it: by favouring what it ignores, by their
openings, and by being trained to beat it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle
from typing import NamedTuple

from simulate.framework.reporting.items import Item
from simulate.framework.trained.league import Member, Weights
from simulate.learning.league_play import FROM_SCRATCH, GENTLE_CUTOFF, GOING_ON, LeaguePlay, Trial
from simulate.learning.optimiser import first_weights
from simulate.learning.standings import CLEAR_GAIN, LEAST_GAIN
from simulate.learning.trainer import Lesson
from simulate.planning.items import items_of

# Shares of the budget.
CHALLENGER, FAVOURER, FOLLOW_UP, LAST_SCREENING, LAST_CHALLENGE = 0.025, 0.012, 0.03, 0.45, 0.68
PATIENCE = 3  # challengers in a row that gain nothing
MOST_FAVOURERS, FINALISTS, MOST_FOLLOW_UPS = 12, 2, 3
PROMISING, DECISIVE = -15.0, 20.0  # points
SELF_PLAY = 0.4  # of a challenger's games
IGNORED = 0.15  # times taken in a game


class Challenger(NamedTuple):
    origin: str
    weights: Weights
    share: float
    favoured: Sequence[Item] = ()
    opening: int = 0

    @property
    def member(self) -> Member:
        return Member(self.weights, self.origin, 1.0, GENTLE_CUTOFF)


class Challengers:
    def __init__(self, play: LeaguePlay) -> None:
        self.play, self.standings, self.budget, self.trainer = play, play.standings, play.budget, play.trainer

    def ignored(self) -> list[Item]:
        """What the league is offered and hardly takes, in a random order. Edited things come first."""
        counts = [self.play.habits_of(member).items for member in self.standings.shares]
        items = [
            item
            for item in items_of(self.trainer.main.plan)
            if item.is_chosen and item not in self.standings.forbidden and item.name in counts[0]
            if counts[0][item.name][0] > 2 * IGNORED and all(each[item.name][1] < IGNORED for each in counts)
        ]
        shuffled = (items[place] for place in self.play.luck.permutation(len(items)))
        return sorted(shuffled, key=lambda item: item not in self.play.edited)

    def favouring(self, items: Sequence[Item]) -> Challenger:
        self.play.favourites += items
        origin = f"made to favour {' and '.join(item.title for item in items)}"
        return Challenger(origin, self.standings.best.weights, FAVOURER, items)

    def run(self) -> None:
        """Each thing that the league ignores is favoured briefly, and those that cost it least are then practised."""
        together, tried = len(self.ignored()) // MOST_FAVOURERS + 1, list[tuple[float, Challenger]]()
        while self.budget.spent < (LAST_CHALLENGE if self.play.keeps_to_edits else LAST_SCREENING):
            wanted = (item for item in self.ignored() if item in self.play.edited or not self.play.keeps_to_edits)
            if not (untried := [item for item in wanted if item not in self.play.favourites]):
                break
            challenger, gain = self.practised(self.favouring(untried[: 1 if self.play.keeps_to_edits else together]))
            if gain > CLEAR_GAIN:
                self.follow_up(challenger, gain)
            else:
                tried.append((gain, challenger))
                self.play.trials.append(Trial(challenger.origin, gain))
        finalists = sorted(tried, key=lambda pair: -pair[0])[:FINALISTS]
        for gain, challenger in finalists:
            if gain > PROMISING and self.budget.spent < LAST_CHALLENGE and self.are_ignored(challenger.favoured):
                self.play.trials.remove(Trial(challenger.origin, gain))
                self.follow_up(challenger, gain)
        pair = [item for _, challenger in finalists for item in challenger.favoured]
        if finalists[1:] and self.budget.spent < LAST_CHALLENGE and self.are_ignored(pair):
            self.follow_up(*self.practised(self.favouring(pair)))
        failures, openings = 0, cycle((False, True, False))
        origin = "trained to beat the others" if self.standings.is_rivalry else "trained further"
        while self.budget.spent < LAST_CHALLENGE and failures < PATIENCE and not self.play.keeps_to_edits:
            challenger = Challenger(origin, self.standings.best.weights, CHALLENGER)
            if next(openings):
                weights, opening = (
                    first_weights(self.trainer.names, self.play.luck),
                    int(self.play.luck.integers(1, 2**62)),
                )
                challenger = Challenger("from another seed and opening", weights, CHALLENGER, (), opening)
            failures = 0 if self.enter(*self.practised(challenger)) else failures + 1

    def are_ignored(self, items: Sequence[Item]) -> bool:
        ignored = self.ignored()
        return all(item in ignored for item in items)

    def practised(self, challenger: Challenger, like: Lesson = FROM_SCRATCH) -> tuple[Challenger, float]:
        """After a lesson against the league; with its gain."""
        standings, self.play.doing = self.standings, f"training a member {challenger.origin}"
        favoured = [*standings.favoured, *challenger.favoured]
        share = challenger.share * self.play.scale
        lesson = self.play.lesson(like, share, SELF_PLAY, 0.0, favoured=favoured, opening=challenger.opening)
        lesson = replace(lesson, wild_share=(1.0, 0.0)) if challenger.opening else lesson
        challenger = challenger._replace(weights=self.trainer.teach(challenger.weights, lesson))
        return challenger, standings.gain_of(self.trainer.seat([challenger.member], "", favoured, standings.forbidden))

    def follow_up(self, challenger: Challenger, gain: float) -> None:
        """A new plan loses to the old one until it is practised. So it is, while it improves, and is then set free."""
        for _ in range(MOST_FOLLOW_UPS):
            if not PROMISING < gain < DECISIVE or self.budget.spent > LAST_CHALLENGE:
                break
            before, (challenger, gain) = gain, self.practised(challenger._replace(share=FOLLOW_UP))
            if gain < before + LEAST_GAIN:
                break
        if gain > LEAST_GAIN:
            challenger, gain = self.practised(challenger._replace(share=FAVOURER, favoured=()), GOING_ON)
        self.enter(challenger, gain)

    def enter(self, challenger: Challenger, gain: float) -> bool:
        """It joins the league if it is any good. Returns whether it was clearly better."""
        self.play.trials.append(Trial(challenger.origin, gain))
        if gain > LEAST_GAIN:
            self.play.admit(challenger.member)
        return gain > CLEAR_GAIN
