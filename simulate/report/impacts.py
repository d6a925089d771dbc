"""Measured impacts as sentences, charts and tables."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from simulate.analysis.findings import figures, listed, spell, stands_out
from simulate.analysis.intervals import Estimate
from simulate.analysis.payoff import Payoff
from simulate.analysis.samples import Sample, sample_like
from simulate.analysis.usage import Usage
from simulate.framework.reporting.items import ACTION, Item
from simulate.report.card_words import CardWords
from simulate.report.differences import CLEAR
from simulate.report.document import Chart, Grid, Section
from simulate.rules.differences import Change

MOST_TOLD, MOST_DISPUTES = 12, 3
UNKNOWN = Estimate(math.nan, math.nan, math.nan)
NAIVE = "A {} when held or used is only a correlation: those who are ahead hold more. The effect is what it causes."
NOT_RANKED = "These cards cannot be played as printed, so they have no effect figure and no rank."
POOR_PLAN = (
    "Buying one thing at every chance is a poor plan in itself, so it tends to lose, and to break even below the "
    "printed price. That does not show that it is overpriced: compare {} with each other, not with 0."
)


class Opinion(NamedTuple):
    bot: str
    effect: Estimate
    is_dispute: bool


class Impact(NamedTuple):
    item: Item
    bot: str
    effect: Estimate
    widened: Estimate  # for all the items at once
    games: int
    changed_nothing: bool
    never_fired: bool
    payoff: Payoff
    smallest: float  # the least effect that matters
    usage: Usage | None = None
    break_even: Estimate | None = None
    middle: Sample | None = None  # of its kind, if that is ranked
    opinions: Sequence[Opinion] = ()
    edit: str = ""  # what the user has changed in it
    before: Estimate | None = None  # its effect before that

    @property
    def gap(self) -> Estimate:
        """From the middle of its kind, or else from 0."""
        return sample_like(self.effect).minus(self.middle).estimate() if self.middle else self.effect

    @property
    def stands_out(self) -> bool:
        if not self.middle:
            return stands_out(self.widened, 0, self.smallest)
        reach = self.gap.half_width * self.widened.half_width / (self.effect.half_width or 1)
        return abs(self.gap.value) >= max(reach, self.smallest)

    @property
    def disputes(self) -> list[Opinion]:
        return [opinion for opinion in self.opinions if opinion.is_dispute]

    @property
    def is_clear(self) -> bool:
        return stands_out(self.widened, 0, 0)

    @property
    def flag(self) -> str:
        seen = (self.usage.flag if self.usage else "") or "never used" * self.never_fired
        return seen or "changed no result" * self.changed_nothing

    @property
    def is_untested(self) -> bool:
        """Being made to take a thing tests it, though the bot would never choose it."""
        is_unused = self.flag.endswith(("never used", "never offered")) and not self.item.with_it.force
        return is_unused or self.never_fired or self.changed_nothing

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
            **{"is_clear": self.is_clear, "games": self.games, "bot": self.bot},
            **(self.gap if self.middle else UNKNOWN).named("gap", "gap_"),
            "disputed_by": ", ".join(opinion.bot for opinion in self.disputes),
            **(self.when_held or UNKNOWN).named(f"{self.payoff.key}_when_held", "held_"),
            "held_share": usage.held_share if usage else None,
            "taken_share": usage.taken_share if usage else None,
            "flag": self.flag,
            "price": item.price.now if item.price else None,
            **(self.break_even or UNKNOWN).named("break_even", "break_even_"),
            "verdict_on_price": price_text(self.break_even),
            "method": item.method,
        }


def with_edits(impacts: Iterable[Impact], facts: Mapping[str, Any], changes: Sequence[Change]) -> list[Impact]:
    rows = list(impacts)
    words = CardWords(facts, [row.item for row in rows])
    return [row._replace(edit=words.changes(each for each in changes if row.item.owns(each.key))) for row in rows]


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


def impact_in_words(row: Impact) -> str:
    item, payoff = row.item, row.payoff
    subject = f"favouring {item.title}" if item.with_it.force else f"{item.title} ({item.kind})"
    subject = item.title if item.kind in (ACTION, "witch") else subject
    told = [f"After the edit, {row.edit}."] * bool(row.edit)
    text = f"For {row.bot}, {subject} changes a seat's {payoff.name} by {payoff.change(row.effect)}"
    if row.before:
        text += ", where before the edit it was {} ({})".format(*figures(row.before, payoff.change_style))
    told.append(f"{text}.")
    if row.middle:
        gap, middle = (figures(each, payoff.change_style) for each in (row.gap, row.middle.estimate()))
        side = ("above" if row.gap.value > 0 else "below") if row.stands_out else "not clearly different from"
        told.append(f"That is {side} the middle {noun(item.kind)}, at {middle[0]}: the gap is {gap[0]} ({gap[1]}).")
    if item.price and row.break_even:
        told.append(f"It costs {item.price.now}, and {price_clause(row.break_even)}.")
    told += [f"The bot {each.bot} disputes its worth: {payoff.change(each.effect)}." for each in row.disputes]
    return " ".join(told + ["It was hardly ever used, so it is untested."] * row.is_untested)


def impact_findings(impacts: Sequence[Impact]) -> list[str]:
    """What was edited, then the cards that lie farthest from their kind, and then the actions."""
    large = [row for row in impacts if row.edit or (row.stands_out and not row.is_untested)]
    large.sort(key=lambda row: (not row.edit, not row.middle, row.item.kind == ACTION, -abs(row.gap.value)))
    told = large[: max(MOST_TOLD, sum(bool(row.edit) for row in large))]
    found, rest = list(map(impact_in_words, told)), [row for row in impacts if row not in told]
    if len(large) > len(told):
        found.append(f"Another {len(large) - len(told)} stand out clearly, and by enough to matter.")
    for row in (disputed := [row for row in rest if row.disputes])[:MOST_DISPUTES]:
        others = " and ".join(f"{row.payoff.change(each.effect)} to {each.bot}" for each in row.disputes)
        own = f"{row.payoff.change(row.effect)} to {row.bot}"
        found.append(f"The bots disagree on {row.item.title}: it is worth {own}, and {others}.")
    lists = {
        "The bots also disagree on": disputed[MOST_DISPUTES:],
        "Always taken by these bots": [row for row in impacts if row.flag == "always taken"],
        "Never chosen by these bots": [r for r in rest if r.flag.endswith("never used") and not r.is_untested],
        "Untested, since these bots hardly ever used them": [row for row in rest if row.is_untested],
    }
    return found + [f"{what}: {listed((r.item.title for r in rows), 12)}." for what, rows in lists.items() if rows]


def opinion_rows(impacts: Sequence[Impact]) -> list[dict[str, Any]]:
    return [
        {"name": row.item.name, "bot": each.bot, **each.effect.named("effect"), "is_dispute": each.is_dispute}
        for row in impacts
        for each in row.opinions
    ]


def no_impact(impacts: Sequence[Impact]) -> str:
    if not impacts:
        return "Nothing was measured: every item that was asked for is untested."
    widest = impacts[0].payoff.gap(max(abs(row.gap.value) + row.widened.half_width for row in impacts))
    usual = " or of ".join(dict.fromkeys("the middle of its kind" if row.middle else "0" for row in impacts))
    return f"Nothing stands out for {impacts[0].bot}. Every effect is within {widest} of {usual}."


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
            "Disputed by": [
                "; ".join(f"{each.bot}: {figures(each.effect, payoff.change_style)[0]}" for each in row.disputes)
                for row in rows
            ],
            "Note": [row.flag for row in rows],
        }
        columns = {header: cells for header, cells in columns.items() if any(cells)}
        effects, method = (
            {"effect": {row.label: row.effect for row in rows}},
            f"Played by {rows[0].bot}. The trial of each: {rows[0].item.method}.",
        )
        units = {row.item.price.unit for row in rows if row.item.price} - {"coins"}
        title, unit, zero = (
            f"What each {noun(kind)} causes",
            f"change in {payoff.name}{payoff.in_points}",
            (0.0, "no effect"),
        )
        notes = [method, *(f"Prices are in {unit}." for unit in units)]
        if middle := rows[0].middle:
            zero = middle.value, f"the middle {noun(kind)}"
            notes.append(f"Compare the effects with the middle one: {payoff.change(middle.estimate())}.")
        chart = Chart("dots", title, unit, effects, payoff.change_style, reference=zero, has_table=False)
        grid = Grid(list(columns), list(zip(*columns.values(), strict=True)))
        yield Section(plural(kind).capitalize(), [" ".join(notes), chart, grid])
    if untested:
        causes = [(label_of(item), item.kind, item.untested) for item in untested]
        yield Section("Untested", [NOT_RANKED, Grid(("Card", "Kind", "Cause"), causes, None)])
    if impacts:
        yield Section("How to read this", [f"{CLEAR} {NAIVE.format(impacts[0].payoff.name)}"])
