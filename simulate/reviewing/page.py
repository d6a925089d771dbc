"""A review as a page that a designer can send to a publisher."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from simulate.analysis.findings import listed, sentence
from simulate.analysis.standard import HARMFUL, PROBLEM
from simulate.framework.reporting.items import ACTION
from simulate.framework.reporting.narration import counted
from simulate.report.document import Block, Chart, Command, Grid, Section
from simulate.report.impacts import noun, plural
from simulate.reviewing.findings import (
    DISAGREE,
    IN_A_PAIR,
    IN_LINE,
    NOT_RANKED,
    TOO_STRONG,
    TOO_WEAK,
    UNSURE,
    UNTESTED,
    Finding,
    Rating,
)
from simulate.reviewing.inquiry import Inquiry, named

BALANCED, PROBLEMS, UNDECIDED = "balanced", "problems", "undecided"
MOST_SENTENCES, MOST_HEADLINES = 7, 3
TIERS = {
    IN_LINE: "in line",
    TOO_STRONG: "too strong",
    TOO_WEAK: "too weak",
    IN_A_PAIR: "too strong in a pair",
    UNSURE: "not settled",
    NOT_RANKED: "not ranked",
    UNTESTED: "untested",
}
TOPICS = {"seat": "the seats", "runaway": "a runaway leader", "concern": "the toll on the players"}
METHOD = (
    "A card's worth is the change in one player's {payoff} between games with it and the same games without it. "
    "The ranges in brackets are 95% intervals. A card is a problem if it lies {problem} or more from the middle of its "
    "kind, or if the edit has moved it that far, and it is in line if {harmful} is ruled out. Whatever a search picked "
    "was measured again on fresh games, and the chance of any false alarm in the whole review is under one in twenty."
)


def worst_first(inquiry: Inquiry) -> list[Finding]:
    """What was edited comes before what else moved."""

    def order(finding: Finding) -> tuple[bool, bool, float]:
        is_edited = bool(inquiry.edit and any(map(inquiry.edit.touches, finding.items)))
        return not finding.is_problem, not is_edited, -finding.size

    return sorted(inquiry.findings, key=order)


def unsettled(inquiry: Inquiry) -> list[str]:
    asked = (each for each in inquiry.ratings.values() if each.item in inquiry.asked and each.item.kind != ACTION)
    cards = [each.item.title for each in asked if each.tier == UNSURE and (each.shift or not inquiry.edit)]
    return list(dict.fromkeys([*cards, *inquiry.open]))


def verdict_of(inquiry: Inquiry) -> tuple[str, str]:
    """As a word, and for people."""
    problems = sum(finding.is_problem for finding in inquiry.findings)
    if problems:
        return PROBLEMS, f"{'The edit causes' if inquiry.edit else 'The game has'} {counted(problems, 'problem')}"
    if unsettled(inquiry) or any(finding.kind == UNTESTED for finding in inquiry.findings):
        return UNDECIDED, "Undecided: no problem was found, but some questions are open"
    fine = "The edit does no harm to the balance" if inquiry.edit else "The game is balanced"
    return BALANCED, fine + " in the strongest play, but the bots disagree" * bool(inquiry.findings)


def lead(inquiry: Inquiry, stand_ins: Sequence[str]) -> list[str]:
    """At most seven sentences. What was only noticed gives way to the rest."""
    findings, edit, first = worst_first(inquiry), inquiry.edit, list[str]()
    if edit:
        first.append(f"After the edit, {inquiry.words.changes(edit.changes)}.")
    problems, most = [finding for finding in findings if finding.is_problem], MOST_HEADLINES - bool(edit)
    fixed = next((finding for finding in problems[:most] if finding.fix), None)
    for finding in problems[:most]:
        first += [finding.headline, *[finding.fix_text] * (finding is fixed)]
    groups = {
        "also out of line": [
            " with ".join(i.title for i in each.items) or TOPICS.get(each.kind, f"the {each.kind}")
            for each in problems[most:]
        ],
        "untested": [item.title for each in findings if each.kind == UNTESTED for item in each.items],
        "not settled by these games": unsettled(inquiry),
    }
    others = "; ".join(f"{what}: {listed(dict.fromkeys(names), 4)}" for what, names in groups.items() if names)
    last = [sentence(others)] * bool(others)
    last += [f"All this rests on invented stand-ins: {'; '.join(stand_ins)}."] * bool(stand_ins)
    disputes = [finding.headline for finding in findings if finding.kind == DISAGREE][:1]
    noticed = [*inquiry.told[:1], *disputes, *inquiry.told[1:]]
    return [*first, *noticed[: MOST_SENTENCES - len(first) - len(last)], *last]


def price_text(rating: Rating) -> str:
    if not (price := rating.price):
        return ""
    lowest, highest = rating.prices_played
    if not math.isfinite(price.value):
        return f"none from {lowest:g} to {highest:g}"
    low = f"{price.low:.1f}" if math.isfinite(price.low) else f"under {lowest:g}" if lowest else "0"
    return f"{price.value:.1f} ({low} to {f'{price.high:.1f}' if math.isfinite(price.high) else f'over {highest:g}'})"


def price_sentence(rating: Rating) -> str:
    assert rating.item.price
    return f"Its fair price is {price_text(rating)}; it costs {rating.item.price.now}."


def card_ratings(inquiry: Inquiry) -> list[Rating]:
    """What was edited first, and then by kind and worth."""

    def order(rating: Rating) -> tuple[bool, bool, str, float]:
        worth, kind = rating.worths.get(rating.bot), rating.item.kind
        return not rating.shift, kind == ACTION, kind, -worth.value if worth else math.inf

    return sorted((each for each in inquiry.ratings.values() if each.worths or each.tier == UNTESTED), key=order)


def tier_of(inquiry: Inquiry, rating: Rating) -> str:
    is_judged = rating.item.kind != ACTION and rating.item in inquiry.asked and (rating.shift or not inquiry.edit)
    return rating.tier if is_judged or rating.tier == UNTESTED else NOT_RANKED


def card_rows(inquiry: Inquiry) -> Iterator[dict[str, Any]]:
    for rating in card_ratings(inquiry):
        item, price = rating.item, rating.price
        for bot, worth in rating.worths.items():
            row: dict[str, Any] = {
                "name": item.name,
                "kind": item.kind,
                "title": item.title,
                "tier": tier_of(inquiry, rating),
                "bot": bot,
            }
            row |= {**worth.estimate().named("worth"), "games": worth.games}
            if bot == rating.bot:
                row |= rating.shift.estimate().named("shift", "shift_") if rating.shift else {}
                row |= price.named("fair_price", "fair_price_") if price else {}
            yield row


def tier_charts(inquiry: Inquiry) -> Iterator[Block]:
    ratings, payoff = card_ratings(inquiry), inquiry.payoff
    unit = "percentage points of win rate" if payoff.metric.is_share else "mean score"
    for kind in dict.fromkeys(each.item.kind for each in ratings):
        own = [each for each in ratings if each.item.kind == kind and each.bot in each.worths]
        own.sort(key=lambda each: -each.worths[each.bot].value)
        middle = inquiry.middle(own[0].item, inquiry.panel.judge) if own else None
        titles = Counter(each.item.title for each in own)
        names = {r.item.name: named(r.item) + f" ({r.item.name})" * (titles[r.item.title] > 1) for r in own}
        if middle:
            series = {
                title: {names[r.item.name]: r.worths[r.bot].estimate() for r in own if tier_of(inquiry, r) == tier}
                for tier, title in TIERS.items()
            }
            bots = listed(dict.fromkeys(each.bot for each in own))
            yield Chart(
                "dots",
                plural(kind).capitalize(),
                f"worth, in {unit}",
                series,
                payoff.change_style,
                reference=(middle.value, f"the middle {noun(kind)}"),
                note=f"Played by {bots}. The trial of each: {own[0].item.method}.",
                has_table=False,
                order=list(names.values()),
            )


def card_grid(inquiry: Inquiry) -> Grid:
    ratings, words = card_ratings(inquiry), inquiry.words
    bots = dict.fromkeys(bot for each in ratings for bot in each.worths)

    def brief(found: Any) -> str:
        return inquiry.points(found, is_brief=True) if found else ""

    columns = {
        "Card": [named(each.item) for each in ratings],
        "Kind": [each.item.kind for each in ratings],
        "What it does": [words.text_of(each.item) for each in ratings],
        "Verdict": [TIERS[tier_of(inquiry, each)] for each in ratings],
        "Change by the edit": [brief(each.before and each.shift) for each in ratings],
        **{f"Worth to {bot}": [brief(each.worths.get(bot)) for each in ratings] for bot in bots},
        "Price": [str(each.item.price.now) if each.item.price else "" for each in ratings],
        "Fair price": list(map(price_text, ratings)),
    }
    columns = {header: cells for header, cells in columns.items() if any(cells)}
    return Grid(list(columns), list(zip(*columns.values(), strict=True)), None, is_searchable=True)


def finding_blocks(inquiry: Inquiry) -> Iterator[Block]:
    for place, finding in enumerate(worst_first(inquiry), 1):
        yield f"{place}. {finding.text}"
        fix = finding.fix and inquiry.setup.with_settings(finding.fix).given["set"]
        lines = {"A game to replay": finding.replay, "To measure it further": finding.command}
        lines |= {"To review the fix": inquiry.command("review", "", set=fix)} if fix else {}
        yield Command("\n".join(f"# {what}\n{command}" for what, command in lines.items()))


def sections(inquiry: Inquiry) -> Iterator[Section]:
    payoff, panel, point = inquiry.payoff, inquiry.panel, inquiry.standard.point
    unit = "percentage points of win rate" if payoff.metric.is_share else "mean score"
    if charts := list(tier_charts(inquiry)):
        yield Section("Tiers", charts, in_terminal=False)
    if card_ratings(inquiry):
        yield Section("Cards and actions", [f"Worth is in {unit}.", card_grid(inquiry)], in_terminal=False)
    if inquiry.findings:
        yield Section("Every finding", list(finding_blocks(inquiry)))
    for section in inquiry.sections:
        yield Section(section.title, section.blocks, in_terminal=False)
    if panel.ladder:
        rates = {payoff.name: panel.rungs(payoff)}
        note = "The nearer these lie to each other, the more of the game is luck."
        title = f"Each bot alone at a table of {panel.yardstick}"
        chart = Chart("dots", title, payoff.name, rates, payoff.style, note=note)
        yield Section("Luck and skill", [chart], in_terminal=False)
    problem, harmful = (
        f"{each:g} percentage points" if payoff.metric.is_share else f"{each * point:.2g}"
        for each in (PROBLEM, HARMFUL)
    )
    bots = f"The verdict is that of {panel.judge}, the strongest bot of the panel: {listed(panel.members)}."
    method = METHOD.format(payoff=payoff.name, problem=problem, harmful=harmful)
    yield Section("How to read this", [bots, method, *inquiry.limits], in_terminal=False)
