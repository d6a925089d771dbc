"""A tournament's payoffs as a ranking, a matrix and an equilibrium."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from simulate.analysis.equilibrium import SETTLED, Lead, Payoffs, cycle_in
from simulate.analysis.findings import SMALLEST_GAP, spell, stands_out
from simulate.analysis.intervals import Estimate, normal, together
from simulate.analysis.payoff import payoff_in
from simulate.engine.contest import Contest
from simulate.report.document import Block, Chart, Section

SMALLEST_SHARE = 0.02


class Standings:
    def __init__(self, labels: Sequence[str], players: int, contest: Contest, payoffs: Payoffs, seed: int) -> None:
        self.labels, self.players, self.contest, self.payoff = labels, players, contest, payoff_in(contest)
        self.payoffs, self.seed, self.even = payoffs, seed, np.full(len(labels), 1 / len(labels))
        self.rates = payoffs.against(self.even)
        self.order = sorted(range(len(labels)), key=lambda bot: -self.rates[bot].value)
        self.fair = float(np.mean([rate.value for rate in self.rates]))
        self.smallest = SMALLEST_GAP * payoffs.scale
        self.confidence = together(len(labels) ** 2)

    @property
    def widest(self) -> float:
        return max(rate.half_width for rate in self.rates)

    def matrix(self) -> list[list[Estimate]]:
        """By the bot that sits alone, and then the one in all other seats."""
        return [
            list(row) for row in zip(*(self.payoffs.against(field) for field in np.eye(len(self.labels))), strict=True)
        ]

    @cached_property
    def unproven(self) -> list[Lead]:
        """The leads that are not clear and large enough. The error rate is shared over all tables."""
        leads = list(self.payoffs.leads(self.contest.has_one_win))
        confidence = together(len(leads))
        return [
            lead
            for lead in leads
            if lead.value < self.smallest or normal(lead.value, lead.variance, confidence).low <= 0
        ]

    @cached_property
    def beats(self) -> Any:
        """The first leads the second at every table that has no third bot."""
        beats = ~np.eye(len(self.labels), dtype=bool)
        for lead in self.unproven:
            beats[lead.bot, lead.other] &= not set(lead.mix) <= {lead.bot, lead.other}
        return beats

    @cached_property
    def equilibrium(self) -> tuple[list[Estimate], float]:
        return self.payoffs.equilibrium(self.seed)

    def verdicts(self) -> dict[str, Any]:
        dominant = [self.labels[bot] for bot in self.order if all(lead.bot != bot for lead in self.unproven)]
        return {"dominant": next(iter(dominant), None), "cycle": [self.labels[bot] for bot in cycle_in(self.beats)]}

    def findings(self) -> Iterator[str]:
        verdicts, (shares, gain), labels = self.verdicts(), self.equilibrium, self.labels
        if verdicts["dominant"]:
            yield f"The bot {verdicts['dominant']} dominates: it does better than every other, at every table."
        if cycle := verdicts["cycle"]:
            yield f"There is a cycle: {', which beats '.join([*cycle, cycle[0]]).replace(', which', '', 1)}."
        widened = self.payoffs.against(self.even, self.confidence)
        clear = [bot for bot in self.order if stands_out(widened[bot], self.fair, self.smallest)]
        for bot in sorted(clear, key=lambda bot: -abs(self.rates[bot].value - self.fair)):
            usual = "fair is" if self.contest.has_one_win else "the mean is"
            rate = self.payoff.gets(self.rates[bot])
            yield f"The bot {labels[bot]} {rate} in random company; {usual} {self.payoff.level(self.fair)}."
        if clear or self.beats.any():
            mix = [f"{labels[b]} {spell(shares[b], 'share')}" for b in self.order if shares[b].value >= SMALLEST_SHARE]
            rough = (
                f" It is approximate: a bot still gains {self.payoff.gap(gain * self.payoffs.scale)}."
                if gain > 100 * SETTLED
                else ""
            )
            yield f"Players who chose their bot to win would settle on this mix: {', '.join(mix)}.{rough}"

    def in_words(self) -> tuple[list[str], str, list[Section], dict[str, Any]]:
        labels, order, matrix, shares = self.labels, self.order, self.matrix(), self.equilibrium[0]
        fair = (
            self.fair,
            f"{'a fair share' if self.contest.has_one_win else 'the mean'}, {self.payoff.level(self.fair)}",
        )
        rivals = "against" if self.players == 2 else f"against {self.players - 1} of"
        ranking = {self.payoff.name: {labels[bot]: self.rates[bot] for bot in order}}
        cells = {labels[a]: {labels[b]: matrix[a][b] for b in order} for a in order}
        mix = {"share": {labels[bot]: shares[bot] for bot in order}}
        company, settled = (
            "Each rival is any of the bots, with equal chances.",
            "Against this mix, no bot wins more than another in it.",
        )
        blocks: list[Block] = [
            Chart("dots", "Ranking", self.payoff.name, ranking, self.payoff.style, reference=fair, note=company),
            Chart("dots", "The equilibrium mix", "share of players", mix, "share", note=settled),
            Chart(
                "heat",
                "One bot against a table of another",
                self.payoff.name,
                cells,
                self.payoff.style,
                rivals,
                "bot",
                fair,
            ),
        ]
        tables = {
            "ranking": [{"name": labels[bot], **self.rates[bot].named(self.payoff.key)} for bot in order],
            "matrix": [
                {"name": labels[a], "against": labels[b], **matrix[a][b].named(self.payoff.key)}
                for a in order
                for b in order
            ],
            "equilibrium": [{"name": labels[bot], **shares[bot].named("share")} for bot in order],
        }
        known = f"Each {self.payoff.name} is known to ±{self.payoff.gap(self.widest)}."
        nothing = f"No bot is shown to be better than another. {known}"
        return list(self.findings()), nothing, [Section("Standings", blocks)], tables
