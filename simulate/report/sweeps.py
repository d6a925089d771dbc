"""A sweep's points as curves, heat maps and tables."""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import fmean
from types import MappingProxyType
from typing import Any, NamedTuple

from simulate.analysis.findings import Style, sentence
from simulate.analysis.intervals import CONFIDENCE, Estimate
from simulate.analysis.metrics import Metric
from simulate.analysis.payoff import SCORES, WINS
from simulate.analysis.ratios import Ratio
from simulate.analysis.rules_of_thumb import RulesOfThumb
from simulate.engine.contest import TEAM
from simulate.report.document import Block, Chart, Section


def name_of(place: Mapping[str, Any]) -> str:
    return ", ".join(f"{key}={label}" for key, label in place.items())


class Point(NamedTuple):
    place: Mapping[str, Any]
    players: int
    ratios: Mapping[Metric, Mapping[Hashable, Ratio]]  # with no win rates, if most games timed out
    hashes: tuple[str, ...] = ()  # of its games, batch by batch
    thumbs: RulesOfThumb = MappingProxyType({})

    @property
    def name(self) -> str:
        return name_of(self.place)

    @property
    def win_rates(self) -> list[Ratio]:
        """Of groups that share out all the seats."""
        return list(next(ratios for metric, ratios in self.ratios.items() if metric.is_payoff).values())

    @property
    def fair(self) -> float:
        """The mean win rate of all seats."""
        rates = self.win_rates
        return sum(ratio.total for ratio in rates) / sum(ratio.size for ratio in rates) if rates else math.nan

    def fair_for(self, metric: Metric) -> float:
        """Teams are even if each does as well as the next, whatever their sizes."""
        rates = self.ratios[metric].values()
        return fmean(ratio.value for ratio in rates) if metric.by == TEAM and rates else self.fair

    @property
    def widest(self) -> float:
        rates = [(metric, group) for metric, ratios in self.ratios.items() for group in ratios]
        return max((self.estimate(*key).half_width for key in rates if key[0].is_payoff), default=0.0)

    def estimate(self, metric: Metric, group: Hashable, confidence: float = CONFIDENCE) -> Estimate:
        return metric.estimate(self.ratios[metric][group], confidence)

    def thumb(self, metric: Metric) -> float | None:
        return self.thumbs.get(metric.subject)

    def as_rows(self) -> Iterator[dict[str, Any]]:
        for metric, ratios in self.ratios.items():
            for group in ratios:
                names = {"metric": metric.name, "by": metric.by, "group": group if metric.by else None}
                usual = {"fair_share": self.fair, **({"rule_of_thumb": self.thumb(metric)} if self.thumbs else {})}
                yield {**self.place, **names, **self.estimate(metric, group).named("value"), **usual}


def sweep_sections(points: Sequence[Point]) -> Iterator[Section]:
    sections = {title: Section(title) for title in ("Who wins", "How the game goes")}
    metrics = list(points[0].ratios)
    if len(points[0].place) > 1:  # a map for each seat takes much room, so what varies comes first
        metrics.sort(key=lambda metric: -contrast(points, metric))
        if not metrics[0].is_payoff:
            sections = dict(reversed(sections.items()))
    for metric in metrics:
        values = {ratio.value for point in points for ratio in point.ratios[metric].values()}
        if values and (metric.is_payoff or values - {0, 1}):
            sections["Who wins" if metric.is_payoff else "How the game goes"].blocks += charts(points, metric)
            sections["How the game goes"].blocks += rulebook_says(points, metric)
    return (section for section in sections.values() if section.blocks)


def rulebook_says(points: Sequence[Point], metric: Metric) -> list[Block]:
    sizes = {point.players: thumb for point in points if (thumb := point.thumb(metric)) is not None}
    said = ", ".join(f"{thumb:g} with {players} players" for players, thumb in sizes.items())
    return [f"For the {metric.title()}, the rulebook says {said}."] if sizes else []


def contrast(points: Sequence[Point], metric: Metric) -> float:
    """How far a figure moves over the grid, in widths of its interval. A seat or bot counts from a fair share."""
    found = [0.0]
    for group in {group for point in points for group in point.ratios[metric]}:
        cells = [
            (p.estimate(metric, group), (p.fair if metric.by else 0.0)) for p in points if group in p.ratios[metric]
        ]
        values = [estimate.value - fair for estimate, fair in cells]
        found.append((max(values) - min(values)) / (max(estimate.half_width for estimate, _ in cells) or 1e-9))
    return max(found)


def charts(points: Sequence[Point], metric: Metric) -> list[Block]:
    across, *down = points[0].place
    style: Style = "share" if metric.is_share else "number"
    unit, fairs, fair = (
        replace(metric, by=None).title(),
        [point.fair_for(metric) for point in points if point.win_rates],
        None,
    )
    payoff = WINS if metric.is_share else SCORES
    is_relative = bool(metric.by) and max(fairs) - min(fairs) > 0.01  # as when the number of players varies
    if is_relative:
        style, unit, fair = payoff.change_style, f"{unit} less a fair share{payoff.in_points}", (0.0, "a fair share")
    elif metric.by:
        fair = fairs[0], f"a fair share, {payoff.level(fairs[0])}"

    def curve(group: Hashable, among: Sequence[Point]) -> dict[Any, Estimate]:
        return {
            point.place[across]: Estimate(
                *(bound - (point.fair_for(metric) if is_relative else 0.0) for bound in point.estimate(metric, group))
            )
            for point in among
            if group in point.ratios[metric]
        }

    groups = list({group: None for point in points for group in point.ratios[metric]})
    if not down:
        title = (
            replace(metric, by=None).title().capitalize()
            + (f" of each {metric.by}" if metric.by else "")
            + f", by {across}"
        )
        series = {metric.group_title(group) if metric.by else unit: curve(group, points) for group in groups}
        return [Chart("lines", title, unit, series, style, across, reference=fair)]
    rows = list({point.place[down[0]]: None for point in points})
    maps = {
        group: {str(row): curve(group, [point for point in points if point.place[down[0]] == row]) for row in rows}
        for group in groups
    }
    every = [cell for cells in maps.values() for row in cells.values() for cell in row.values()]
    reach = max(max(abs(cell.value - fair[0]), 2 * cell.half_width) for cell in every) if fair else 0.0
    return [
        Chart("heat", sentence(metric.title(group))[:-1], unit, cells, style, across, down[0], fair, reach=reach)
        for group, cells in maps.items()
    ]
