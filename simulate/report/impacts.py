"""Measured impacts as sentences, charts and tables."""

import math
from collections.abc import Iterator, Sequence
from statistics import median
from typing import Any, NamedTuple

from simulate.analysis.findings import SMALLEST_GAP, figures, listed, spell, stands_out
from simulate.analysis.intervals import Estimate
from simulate.analysis.payoff import WINS, Payoff
from simulate.analysis.usage import Usage
from simulate.framework.reporting.items import Item
from simulate.report.differences import CLEAR
from simulate.report.document import Chart, Grid, Section

MOST_TOLD = 12
UNKNOWN = Estimate(math.nan, math.nan, math.nan)
NAIVE = "A {} when held or used is only a correlation: those who are ahead hold more. The effect is what it causes."
NOT_RANKED = "These cards cannot be played as printed, so they have no effect figure and no rank."
POOR_PLAN = (
    "Buying one thing at every chance is a poor plan in itself, so it tends to lose, and to break even below the "
    "printed price. That does not show that it is overpriced: compare {} with each other, not with 0."
)


class Impact(NamedTuple):
    item: Item
    effect: Estimate
    widened: Estimate  # for all the items at once
    games: int
    changed_nothing: bool
    usage: Usage | None
    break_even: Estimate | None
    payoff: Payoff = WINS
    smallest: float = SMALLEST_GAP  # the least effect that matters

    @property
    def is_clear(self) -> bool:
        return stands_out(self.widened, 0, 0)

    @property
    def flag(self) -> str:
        return (self.usage.flag if self.usage else "") or ("changed no result" if self.changed_nothing else "")

    @property
    def when_held(self) -> Estimate | None:
        return self.usage.when_held if self.usage else None

    @property
    def label(self) -> str:
        return label_of(self.item)

    def as_row(self) -> dict[str, Any]:
        item, usage = self.item, self.usage
        return {
            **{"name": item.name, "kind": item.kind, "title": item.title},
            **self.effect.named("effect"),
            **{"is_clear": self.is_clear, "games": self.games},
            **(self.when_held or UNKNOWN).named(f"{self.payoff.key}_when_held", "held_"),
            "held_share": usage.held_share if usage else None,
            "taken_share": usage.taken_share if usage else None,
            "flag": self.flag,
            "price": item.price.now if item.price else None,
            **(self.break_even or UNKNOWN).named("break_even", "break_even_"),
            "verdict_on_price": price_text(self.break_even),
            "method": item.method,
        }


def label_of(item: Item) -> str:
    """Its title, and the name for `--only` if that is not plain from it."""
    is_plain = set(item.name.replace(".", "_").split("_")) <= set(item.title.lower().replace("'", "").split())
    return item.title if is_plain else f"{item.title} [{item.name}]"


def price_text(price: Estimate | None) -> str:
    if price is None:
        return ""
    if price.high == -math.inf:
        return "pays at no price"
    if price.low == math.inf:
        return "pays at any price"
    low, high = f"{max(price.low, 0):.1f}", f"{price.high:.1f}"
    interval = f"{low}-{high}" if price.high < math.inf else f"{low} or more" if price.low > 0 else "unsure"
    return f"{max(price.value, 0):.1f} ({interval})" if price.value < math.inf else interval


def price_clause(price: Estimate) -> str:
    text = price_text(price)
    return (
        "its break-even price is unsure"
        if "unsure" in text
        else ("breaks even at " if "pays" not in text else "") + text
    )


def impact_findings(impacts: Sequence[Impact]) -> list[str]:
    large = sorted(
        (row for row in impacts if stands_out(row.widened, 0, row.smallest)), key=lambda row: -abs(row.effect.value)
    )
    found = []
    for row in large[:MOST_TOLD]:
        item, price = row.item, ""
        if item.price and row.break_even:
            price = f" It costs {item.price.now}, and {price_clause(row.break_even)}."
        subject = f"Favouring {row.label}" if item.with_it.force else f"{row.label} ({item.kind})"
        subject = row.label[:1].upper() + row.label[1:] if item.kind in ("action", "witch") else subject
        found.append(f"{subject} changes a seat's {row.payoff.name} by {row.payoff.change(row.effect)}.{price}")
    if len(large) > MOST_TOLD:
        found.append(f"Another {len(large) - MOST_TOLD} have a clear effect that is large enough to matter.")
    for flag in ("always taken", "never used", "almost never used"):
        names = [row.item.name for row in impacts if row.flag == flag]
        if names:
            found.append(f"{flag.capitalize()} by these bots: {listed(names, 12)}.")
    return found


def no_impact(impacts: Sequence[Impact]) -> str:
    if not impacts:
        return "Nothing was measured: every item that was asked for is untested."
    widest = max(max(row.widened.high, -row.widened.low) for row in impacts)
    return f"Nothing stands out. Every effect is within {impacts[0].payoff.gap(widest)} of 0."


def noun(kind: str) -> str:
    return kind + (" card" if kind in ("loot", "meddling") else "")


def plural(kind: str) -> str:
    return noun(kind) + ("es" if kind.endswith(("ch", "o")) else "s")


def is_bought(item: Item) -> bool:
    """Its trial makes a seat buy it whenever it can."""
    return bool(item.price and item.with_it.force)


def buying_warning(impacts: Sequence[Impact]) -> list[str]:
    kinds = sorted({plural(row.item.kind) for row in impacts if is_bought(row.item)})
    return [POOR_PLAN.format(" and ".join(kinds))] if kinds else []


def untested_rows(items: Sequence[Item]) -> list[dict[str, Any]]:
    return [{"name": item.name, "kind": item.kind, "title": item.title, "cause": item.untested} for item in items]


def impact_sections(impacts: Sequence[Impact], untested: Sequence[Item]) -> Iterator[Section]:
    for kind in sorted({row.item.kind for row in impacts}, key=lambda kind: (kind == "action", kind)):
        rows = [row for row in impacts if row.item.kind == kind]
        payoff, held = rows[0].payoff, "used" if kind in ("action", "witch") else "held"
        columns = {
            kind.capitalize(): [row.label for row in rows],
            f"Effect{payoff.in_points}": [
                figures(row.effect, payoff.change_style)[0] + (" *" if row.is_clear else "") for row in rows
            ],
            "95% interval": [figures(row.effect, payoff.change_style)[1] for row in rows],
            f"{payoff.name.capitalize()} when {held}": [
                spell(row.when_held, payoff.style) if row.when_held else "" for row in rows
            ],
            f"{held.capitalize()} by": [f"{row.usage.held_share:.0%}" if row.usage else "" for row in rows],
            "Price": [str(row.item.price.now) if row.item.price else "" for row in rows],
            "Breaks even at": [price_text(row.break_even) for row in rows],
            "Note": [row.flag for row in rows],
        }
        columns = {header: cells for header, cells in columns.items() if any(cells)}
        effects, method = (
            {"effect": {row.label: row.effect for row in rows}},
            f"The trial of each: {rows[0].item.method}.",
        )
        units = {row.item.price.unit for row in rows if row.item.price} - {"coins"}
        title, unit, zero = (
            f"What each {noun(kind)} causes",
            f"change in {payoff.name}{payoff.in_points}",
            (0.0, "no effect"),
        )
        notes = [method, *(f"Prices are in {unit}." for unit in units)]
        if is_bought(rows[0].item) and len(rows) > 2:
            middle = 100 * median(row.effect.value for row in rows)
            notes.append(f"Compare the effects with each other, not with 0: the middle one is {middle:+.1f} points.")
        chart = Chart("dots", title, unit, effects, payoff.change_style, reference=zero, has_table=False)
        grid = Grid(list(columns), list(zip(*columns.values(), strict=True)))
        yield Section(plural(kind).capitalize(), [" ".join(notes), chart, grid])
    if untested:
        causes = [(label_of(item), item.kind, item.untested) for item in untested]
        yield Section("Untested", [NOT_RANKED, Grid(("Card", "Kind", "Cause"), causes, None)])
    if impacts:
        yield Section("How to read this", [f"{CLEAR} {NAIVE.format(impacts[0].payoff.name)}"])
