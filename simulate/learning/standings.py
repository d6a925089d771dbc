"""The members of a league so far, who beats whom, and the mix of them against which none of them gains."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from simulate.analysis.equilibrium import Payoffs, mixes
from simulate.analysis.payoff import payoff_in
from simulate.analysis.ratios import Ratio
from simulate.engine.bots.strategy import Contestant
from simulate.framework.reporting.items import Item
from simulate.framework.trained.league import Member
from simulate.learning.measuring import meeting
from simulate.learning.trainer import Trainer

MEETING_SHARE = 0.002  # of the budget
LEAST_SHARE, MOST_KEPT = 0.03, 6
LEAST_GAIN, CLEAR_GAIN = 2.0, 4.0  # points


class Standings:
    def __init__(
        self, trainer: Trainer, rivals: Sequence[Contestant], favoured: Sequence[Item], forbidden: Sequence[Item]
    ) -> None:
        """With `rivals`, all that counts is how a member does against those."""
        self.trainer, self.rivals, self.favoured, self.forbidden = trainer, list(rivals), favoured, forbidden
        self.payoff, self.players = payoff_in(trainer.main.plan.rules.contest), trainer.main.plan.players
        self.is_rivalry = self.players > 1 and not trainer.main.plan.rules.contest.is_cooperative
        self.members: list[Member] = []
        self.shares: dict[Member, float] = {}
        self.results: dict[
            tuple[Member, Member | None], Ratio
        ] = {}  # of one alone at a table of another, or the rivals

    def seat(self, members: Sequence[Member]) -> Contestant:
        return self.trainer.seat(members, "league", self.favoured, self.forbidden)

    def alone(self, member: Member) -> Contestant:
        return self.seat([replace(member, share=1.0)])

    @property
    def mix(self) -> list[Member]:
        """The largest share first."""
        return [replace(member, share=share) for member, share in self.shares.items()]

    @property
    def best(self) -> Member:
        return next(iter(self.shares))

    def reset(self, members: Sequence[Member]) -> None:
        self.members, self.shares = list(members), {each: each.share for each in members}

    def field(self) -> list[tuple[Contestant, float]]:
        """Whom a new member has to beat."""
        return [(rival, 1 / len(self.rivals)) for rival in self.rivals] or [
            (self.alone(each), share) for each, share in self.shares.items()
        ]

    def result(self, member: Member, other: Member | None) -> Ratio:
        if (member, other) not in self.results:
            rivals = [self.alone(other)] if other else self.rivals
            pair = meeting(self.trainer, self.alone(member), rivals, MEETING_SHARE * (1 if other else 3))
            self.results[member, other] = pair.side(1)
            if other and self.players == 2:
                self.results[other, member] = pair.side(0)
            if other is member:  # all seats count
                self.results[member, other] = pair.side(1)._replace(
                    total=(pair.side(1).total + (self.players - 1) * pair.side(0).total) / self.players
                )
        return self.results[member, other]

    def table(self) -> list[Contestant]:
        return self.rivals or [self.seat(self.mix)]

    def gain_of(self, bot: Contestant) -> float:
        """At that table, over what the league gets there, in points of win rate or their equal in score."""
        found, tables = (
            meeting(self.trainer, bot, self.table(), MEETING_SHARE).side(1),
            {None: 1.0} if self.rivals else self.shares,
        )
        usual = sum(
            a * b * self.result(member, other).value for member, a in self.shares.items() for other, b in tables.items()
        )
        return (found.value - usual) / (self.payoff.smallest(found) or 1.0)

    def add(self, *members: Member) -> None:
        """Those with no share stay for a while, since a later member may bring them back."""
        kept = self.members
        idle = [each for each in kept if each not in self.shares][: max(len(kept) + len(members) - MOST_KEPT - 1, 0)]
        every = [*(each for each in kept if each not in idle), *members]
        is_plain = members and not self.rivals and not any(self.beats(each, every[-1]) for each in every[:-1])
        shares = np.eye(len(every))[-1] if is_plain else self.equilibrium(every)
        order = [place for place in np.argsort(-shares, kind="stable")[:MOST_KEPT] if shares[place] >= LEAST_SHARE]
        self.members, self.shares = every, {every[place]: float(shares[place] / shares[order].sum()) for place in order}

    def beats(self, member: Member, other: Member) -> bool:
        """By as much as it takes to join. Otherwise a mix would keep weaker members for a lucky result."""
        found, usual = self.result(member, other), self.result(other, other).value
        return self.payoff.estimate(found).low > usual + LEAST_GAIN * self.payoff.smallest(found)

    def equilibrium(self, members: Sequence[Member]) -> Any:
        """A larger table is taken for one member against copies of another, which spares playing all other mixes."""
        if self.rivals or len(members) == 1:
            results = [self.result(each, None).value if self.rivals else 0.0 for each in members]
            return np.eye(len(members))[np.argmax(results)]
        table = np.array([[self.result(each, other).value for other in members] for each in members])
        none = np.zeros(len(members)), np.zeros((len(members),) * 2)
        game = Payoffs(len(members), 2, dict.fromkeys(mixes(len(members), 2), none))
        table = table / (np.ptp(table) or 1.0)
        return game.solve(table, game.drift(table))
