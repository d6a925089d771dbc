"""A tournament's payoffs as a ranking, a matrix and an equilibrium."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from simulate.analysis.equilibrium import SETTLED, Lead, Payoffs, cycle_in
from simulate.analysis.findings import SMALLEST_GAP, percent, spell, stands_out
from simulate.analysis.intervals import Estimate, normal, together
from simulate.report.document import Block, Chart, Section

SMALLEST_SHARE = 0.02


class Standings:
    def __init__(self, labels: Sequence[str], players: int, is_cooperative: bool, payoffs: Payoffs, seed: int) -> None:
        self.labels, self.players, self.is_cooperative = labels, players, is_cooperative
        self.payoffs, self.seed, self.even = payoffs, seed, np.full(len(labels), 1 / len(labels))
        self.rates = payoffs.against(self.even)
        self.order = sorted(range(len(labels)), key=lambda bot: -self.rates[bot].value)
        self.fair = float(np.mean([rate.value for rate in self.rates]))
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
        leads = list(self.payoffs.leads(self.is_cooperative))
        confidence = together(len(leads))
        return [
            lead
            for lead in leads
            if lead.value < SMALLEST_GAP or normal(lead.value, lead.variance, confidence).low <= 0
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
        clear = [bot for bot in self.order if stands_out(widened[bot], self.fair)]
        for bot in sorted(clear, key=lambda bot: -abs(self.rates[bot].value - self.fair)):
            usual = "the mean is" if self.is_cooperative else "fair is"
            rate = spell(self.rates[bot], "share")
            yield f"The bot {labels[bot]} wins {rate} in random company; {usual} {percent(self.fair)}."
        if clear or self.beats.any():
            mix = [f"{labels[b]} {spell(shares[b], 'share')}" for b in self.order if shares[b].value >= SMALLEST_SHARE]
            rough = f" It is approximate: a bot still gains {100 * gain:.1f} points." if gain > 100 * SETTLED else ""
            yield f"Players who chose their bot to win would settle on this mix: {', '.join(mix)}.{rough}"

    def in_words(self) -> tuple[list[str], str, list[Section], dict[str, Any]]:
        labels, order, matrix, shares = self.labels, self.order, self.matrix(), self.equilibrium[0]
        fair = self.fair, f"{'the mean' if self.is_cooperative else 'a fair share'}, {percent(self.fair)}"
        rivals = "against" if self.players == 2 else f"against {self.players - 1} of"
        ranking = {"win rate": {labels[bot]: self.rates[bot] for bot in order}}
        cells = {labels[a]: {labels[b]: matrix[a][b] for b in order} for a in order}
        mix = {"share": {labels[bot]: shares[bot] for bot in order}}
        company, settled = (
            "Each rival is any of the bots, with equal chances.",
            "Against this mix, no bot wins more than another in it.",
        )
        blocks: list[Block] = [
            Chart("dots", "Ranking", "win rate", ranking, "share", reference=fair, note=company),
            Chart("dots", "The equilibrium mix", "share of players", mix, "share", note=settled),
            Chart("heat", "One bot against a table of another", "win rate", cells, "share", rivals, "bot", fair),
        ]
        tables = {
            "ranking": [{"name": labels[bot], **self.rates[bot].named("win_rate")} for bot in order],
            "matrix": [
                {"name": labels[a], "against": labels[b], **matrix[a][b].named("win_rate")}
                for a in order
                for b in order
            ],
            "equilibrium": [{"name": labels[bot], **shares[bot].named("share")} for bot in order],
        }
        nothing = (
            f"No bot is shown to be better than another. Each win rate is known to ±{100 * self.widest:.1f} points."
        )
        return list(self.findings()), nothing, [Section("Standings", blocks)], tables
