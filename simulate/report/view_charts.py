"""An answered question as a chart, and as findings."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from simulate.analysis.findings import Finding, listed, percent, spell, stands_out
from simulate.analysis.intervals import Estimate, together, wilson
from simulate.analysis.metrics import ALL
from simulate.analysis.rules_of_thumb import RulesOfThumb
from simulate.analysis.view_figures import ViewFigures
from simulate.framework.reporting.report_views import CORRELATION, ReportView
from simulate.report.card_words import CardWords
from simulate.report.document import LONGEST_TABLE, Chart

LONGEST_RANKING, ENDS_SHOWN = 24, 8
FEWEST_IN_A_TAIL = 5

Series = dict[str, dict[Any, Estimate]]


def chart_of(view: ViewFigures, words: CardWords, fair: float, thumbs: RulesOfThumb, note: str = "") -> Chart | None:
    """None if it never came up."""
    definition = view.definition
    series = {"more than this": tail(view)} if definition.chart == "tail" else view.estimates()
    series = {name: titled(points, words, definition) for name, points in series.items() if points}
    by_title = definition.by_title or (
        definition.by if definition.by == "strategy" and definition.chart == "table" else ""
    )
    if not series:
        return None
    if definition.untested:
        names = (str(words.title_of(card)) for card in definition.untested)
        note += f" Untested, since a part is unmodelled: {listed(names)}."
    if definition.is_ranked:
        series, cut = ranked(series)
        if cut:
            note += f" The {ENDS_SHOWN} best and worst of {cut}; some are there by luck."
    elif definition.chart == "dots" and definition.measures and (definition.by is None or definition.by == "strategy"):
        series = series if len(series) == 1 and definition.by else transposed(series, definition.unit)
    reference = (fair, f"a fair share, {percent(fair)}") if definition.unit == "win rate" else None
    if (thumb := definition.rule_of_thumb(thumbs)) is not None:
        reference, note = (
            (thumb, f"the rulebook, {thumb:g}"),
            f"{note} The rulebook says {thumb:g} for a table of this size.",
        )
    return Chart(
        definition.chart,
        definition.title,
        definition.unit + (" above" if definition.chart == "tail" else ""),
        series,
        "share" if definition.is_share or not definition.measures else "number",
        str(by_title),
        reference=reference,
        note=f"{definition.note} {note.strip()}".strip(),
        board=definition.board() if definition.board else None,
        bins=bins(view) if definition.chart == "bars" and not definition.measures else None,
    )


def titled(points: dict[Any, Estimate], words: CardWords, view: ReportView) -> dict[Any, Estimate]:
    """Unless two groups would then read alike."""
    found = {words.title_of(group, view.by): estimate for group, estimate in points.items()}
    return found if len(found) == len(points) and not view.board else points


def bins(view: ViewFigures) -> dict[str, Estimate] | None:
    """Of equal width, if the values are too many to list. The intervals count a game as one trial, as a tail's do."""
    values, counts = view.counts()
    if len(values) <= LONGEST_TABLE or values.dtype.kind != "i":
        return None
    least, totals = int(values[0]), Counter[int]()
    width = (int(values[-1]) - least) // LONGEST_TABLE + 1
    for value, count in zip(values.tolist(), counts.tolist(), strict=True):
        totals[value - (value - least) % width] += count
    return {f"{start} to {start + width - 1}": wilson(n / view.rows, view.games) for start, n in totals.items()}


def transposed(series: Series, unit: str) -> Series:
    """The measures down the side, and a mark for each bot."""
    groups = {group: None for points in series.values() for group in points}
    return {
        unit if group == ALL else group: {name: points[group] for name, points in series.items() if group in points}
        for group in groups
    }


def ranked(series: Series) -> tuple[Series, int]:
    """And, if the middle was cut, how many there were."""
    first = next(iter(series.values()))
    order = sorted(first, key=lambda group: -first[group].value)
    if cut := (len(order) if len(order) > LONGEST_RANKING else 0):
        best = sorted(order, key=lambda group: -first[group].low)[:ENDS_SHOWN]
        worst = sorted(order, key=lambda group: first[group].high)[:ENDS_SHOWN]
        order = [group for group in order if group in best or group in worst]
    return {name: {group: points[group] for group in order if group in points} for name, points in series.items()}, cut


def tail(view: ViewFigures) -> dict[int, Estimate]:
    """The intervals count a game as one trial, however many seats it has, which can only widen them."""
    values, counts = view.counts()
    above = zip(values.tolist(), (counts.sum() - counts.cumsum()).tolist(), strict=True)
    return {value: wilson(count / view.rows, view.games) for value, count in above if count >= FEWEST_IN_A_TAIL}


def group_findings(view: ViewFigures, words: CardWords, fair: float, comparisons: int) -> Iterator[Finding]:
    """The best and the worst of its groups, if they stand out."""
    (rates,), (widened,) = view.estimates().values(), view.estimates(together(comparisons)).values()
    clear = [group for group in rates if stands_out(widened[group], fair)]
    for sign, edge in ((1, lambda group: rates[group].low), (-1, lambda group: -rates[group].high)):
        if side := [group for group in clear if sign * (rates[group].value - fair) > 0]:
            group = max(side, key=edge)
            others = (
                f" In all, {len(side)} out of {len(rates)} win clearly {'more' if sign > 0 else 'less'} than is fair."
            )
            name = view.definition.finding.format(words.title_of(group, view.definition.by))
            text = f"{name} wins {spell(rates[group], 'share')}; fair is {percent(fair)}.{others * (len(side) > 1)}"
            caution = " That is a correlation: a review measures the cause." * (view.definition.note == CORRELATION)
            yield Finding(abs(rates[group].value - fair), text + caution)
