"""The report of a run, from what one pass over its games has gathered."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from simulate.analysis.findings import FEWEST_TO_JUDGE, SMALLEST_GAP, Finding, largest_first, spell, stands_out
from simulate.analysis.intervals import CONFIDENCE, Estimate, normal, together, wilson
from simulate.analysis.rules_of_thumb import thumbs_in
from simulate.analysis.verdict import outlook
from simulate.analysis.view_figures import ViewFigures
from simulate.analysis.win_rates import WinCounts
from simulate.engine.contest import FACTION, TEAM
from simulate.report.card_words import CardWords
from simulate.report.document import Block, Chart, Document, Section
from simulate.report.provenance import stand_in_warning, subtitle
from simulate.report.terminal import spread_grids
from simulate.report.view_charts import chart_of, group_findings

Manifest = Mapping[str, Any]

NOTHING = "Nothing stands out. "
FIXED_SEATS = "Seats were fixed, so a seat's edge cannot be told from its bot's."
NAMES = {
    "strategy": "The bot {}",
    "turn_position": "Turn position {}",
    "seat": "Seat {}",
    TEAM: "The team {}",
    FACTION: "The faction {}",
}


def run_findings(manifest: Manifest, counts: WinCounts, views: Sequence[ViewFigures], no_verdict: str) -> list[str]:
    if no_verdict:
        return [no_verdict]
    if "start" in manifest:
        return outlook(counts, manifest["start"])
    dealt = [] if counts.contest.is_cooperative else [view for view in views if view.definition.finding]
    groups = sum(len(rates) for view in dealt for rates in view.estimates().values())
    sides = sum(len(counts.by_side(column)) for column in counts.contest.sides)
    comparisons = counts.players + len(counts.strategies) + groups + sides + len(counts.match_ups())
    found, words = [*win_findings(manifest, counts, comparisons)], CardWords(manifest)
    if team := counts.team():
        return [f"The {'team' if counts.players > 1 else 'player'} {counts.payoff.gets(team)}.", *largest_first(found)]
    found += [] if counts.contest.is_for_score else unwon_findings(counts)
    found += [each for view in dealt for each in group_findings(view, words, counts.fair_share, comparisons)]
    # A designer asks about the game, and the bots come second.
    return sorted(largest_first(found), key=lambda text: text.startswith(NAMES["strategy"].format("")))


def win_findings(manifest: Manifest, counts: WinCounts, comparisons: int) -> Iterator[Finding]:
    payoff, several = counts.payoff, len(counts.strategies) > 1
    left_out = "strategy" if not several else "seat" if manifest["fixed_seats"] else ""
    for column, by in counts.groupings().items():
        fair, widened = counts.fair_for(column), by(together(comparisons))
        clear = {g: rate for g, rate in by(CONFIDENCE).items() if stands_out(widened[g], fair, counts.smallest)}
        is_mirrored = len(widened) == len(clear) == 2 and (counts.players == 2 or column == TEAM)  # gain and loss
        for group, rate in clear.items() if column != left_out else ():
            if rate.value > fair or not is_mirrored:
                text = f"{NAMES[column].format(group)} {payoff.gets(rate)}; fair is {payoff.level(fair)}."
                yield Finding(abs(rate.value - fair), text)
    if pairs := counts.match_ups():
        (faction, rival), rate = max(pairs.items(), key=lambda pair: pair[1].low)
        if stands_out(widened_to(rate, together(comparisons)), counts.fair_share, counts.smallest):
            text = f"The most lopsided match-up: {faction} {payoff.gets(rate)} against {rival}."
            yield Finding(0.0, text)


def widened_to(rate: Estimate, confidence: float) -> Estimate:
    stretch = normal(0, 1, confidence).high / normal(0, 1).high
    return Estimate(rate.value, *(rate.value + stretch * (bound - rate.value) for bound in rate[1:]))


def unwon_findings(counts: WinCounts) -> Iterator[Finding]:
    unwon = wilson(1 - counts.games_won / counts.games, counts.games)
    if unwon.low >= SMALLEST_GAP:
        yield Finding(unwon.value, f"Nobody wins {spell(unwon, 'share')} of games.")


def headlines(spreads: Sequence[Mapping[str, Any]]) -> list[str]:
    """The totals whose tail the game watches, such as beers."""

    def in_words(rows: Mapping[str, Mapping[str, Any]]) -> str:
        row = rows["players"]
        mean = spell(Estimate(row["mean"], row["low"], row["high"]), "number")
        sides = "".join(f", {side} {rows[side]['mean']:.2f}" for side in ("winners", "losers") if side in rows)
        tails = "; ".join(
            f"{spell(Estimate(tail['share'], tail['low'], tail['high']), 'share')} have more than {tail['limit']}"
            for tail in row["above"]
        )
        return f"Mean {row['name']} per player: {mean}{sides}. The most was {row['max']:.1f}. Of all players, {tails}."

    watched = {row["name"]: None for row in spreads if row["above"] and row["group"] == "players"}
    return [in_words({row["group"]: row for row in spreads if row["name"] == name}) for name in watched]


def run_warnings(manifest: Manifest, counts: WinCounts) -> list[str]:
    few = f"The games are too few for the intervals of means to hold: play at least {FEWEST_TO_JUDGE}."
    is_mixed = manifest["fixed_seats"] and len(counts.strategies) > 1 and not counts.contest.is_cooperative
    return [
        *([few] if counts.games < FEWEST_TO_JUDGE else []),
        *([FIXED_SEATS] if is_mixed else []),
        *stand_in_warning(manifest),
    ]


def nothing_found(counts: WinCounts) -> str:
    groupings, payoff = counts.groupings(), counts.payoff
    confidence = together(sum(len(by(CONFIDENCE)) for by in groupings.values()))
    rates = [(rate, counts.fair_for(column)) for column, by in groupings.items() for rate in by(confidence).values()]
    widest = max((max(rate.high - fair, fair - rate.low) for rate, fair in rates), default=0.0)
    advice = " More games would narrow that." if widest > 2 * counts.smallest else ""
    whom, fair = ", ".join([*counts.contest.sides, "seat and bot"]), payoff.level(counts.fair_share)
    return f"{NOTHING}Every {whom} is within {payoff.gap(widest)} of a fair {fair}.{advice}"


def win_sections(manifest: Manifest, counts: WinCounts) -> Iterator[Section]:
    payoff = counts.payoff

    def fair(column: str = "") -> tuple[float, str]:
        return counts.fair_for(column), f"a fair share, {payoff.level(counts.fair_for(column))}"

    def dots(how: str, rates: Mapping[str, Estimate], note: str = "", column: str = "") -> Chart:
        title, series = f"{payoff.name.capitalize()} {how}", {payoff.name: rates}
        return Chart("dots", title, payoff.name, series, payoff.style, reference=fair(column), note=note)

    def heat(title: str, what: str, names: Iterable[str], pairs: Mapping[tuple[str, str], Estimate]) -> Chart:
        matrix = {name: {rival: pairs[name, rival] for rival in names if (name, rival) in pairs} for name in names}
        matrix = {name: row for name, row in matrix.items() if row}
        return Chart("heat", title, payoff.name, matrix, payoff.style, "against", what, fair())

    if counts.mostly_time_out:
        return
    for column in counts.contest.sides:
        rates = best_first(counts.by_side(column))
        match_ups = [heat("Match-ups", column, rates, counts.match_ups())] if column == FACTION else []
        shown = [dots(f"by {column}", rates, column=column), *(chart for chart in match_ups if chart.series)]
        yield Section(f"{column.capitalize()}s", list(shown))
    if counts.contest.is_cooperative:
        return
    positions = {f"position {place}": rate for place, rate in counts.by_turn_position().items()}
    note = "The setup picks the first player." if manifest.get("picks_first_player") else "Seat 0 acts first."
    if manifest["fixed_seats"] and len(counts.strategies) > 1:
        note += f" {FIXED_SEATS}"
    blocks: list[Block] = [dots("by seat", {f"seat {seat}": rate for seat, rate in counts.by_seat().items()}, note)]
    if positions:
        blocks.append(dots("in turn order", positions, "Position 0 is the first player, and position 1 the next."))
    if len(counts.strategies) == 1:
        blocks.append(f"Every seat was played by {counts.strategies[0]}. To rank bots, give several with -s.")
    else:
        rates = best_first(counts.by_strategy())
        blocks.append(dots("by strategy", rates))
        if counts.players == 2 and len(rates) > 2:
            blocks.append(heat("Head to head", "bot", rates, counts.head_to_head()))
    yield Section("Seats and strategies", blocks)


def best_first(rates: Mapping[str, Estimate]) -> dict[str, Estimate]:
    return dict(sorted(rates.items(), key=lambda pair: -pair[1].value))


def run_sections(
    manifest: Manifest, counts: WinCounts, views: Sequence[ViewFigures], spreads: Sequence[Mapping[str, Any]]
) -> list[Section]:
    sections = {section.title: section for section in win_sections(manifest, counts)}
    words = CardWords(manifest)
    for view in views:
        sample = f"From the first {view.games:,} games." if view.games < counts.games else ""
        if chart := chart_of(view, words, counts.fair_share, thumbs_in(manifest), sample):
            sections.setdefault(view.definition.section, Section(view.definition.section)).blocks.append(chart)
    if "rounds" in manifest["rules"] and "Length" in sections:
        sections["Length"].blocks.append(f"Every game lasts {manifest['rules']['rounds']} rounds.")
    if totals := spread_grids(spreads):
        home = next((a.definition.section for a in views if a.definition.chart == "tail"), "Totals and their tails")
        sections.setdefault(home, Section(home)).blocks += totals
    return list(sections.values())


def glance(summary: Mapping[str, Any], manifest: Manifest, counts: WinCounts) -> Document:
    """What a notebook shows of a run."""
    outcomes = {"share": {name: wilson(count / counts.games, counts.games) for name, count in counts.outcomes.items()}}
    endings = Section("Outcomes", [Chart("table", "How games end", "share of games", outcomes, "share")])
    endings.blocks += spread_grids(summary["spreads"])
    return Document(
        manifest["title"],
        subtitle(manifest, f"{counts.games:,} games{'' if summary['complete'] else ' (a partial run)'}"),
        run_findings(manifest, counts, (), summary["verdict"][0] if counts.mostly_time_out else ""),
        nothing_found(counts),
        run_warnings(manifest, counts),
        [*win_sections(manifest, counts), endings],
        headlines=headlines(summary["spreads"]),
        notes=manifest["caveats"],
    )
