"""The report of a run, from what one pass over its games has gathered."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from simulate.analysis.findings import FEWEST_TO_JUDGE, SMALLEST_GAP, Finding, largest_first, percent, spell, stands_out
from simulate.analysis.intervals import Estimate, together, wilson
from simulate.analysis.view_figures import ViewFigures
from simulate.analysis.win_rates import WinCounts
from simulate.report.document import Block, Chart, Document, Section
from simulate.report.provenance import subtitle, warnings_in
from simulate.report.terminal import spread_grids
from simulate.report.view_charts import chart_of, dealt_findings

Manifest = Mapping[str, Any]

FIXED_SEATS = "Seats were fixed, so a seat's edge cannot be told from its bot's."


def run_findings(manifest: Manifest, counts: WinCounts, views: Sequence[ViewFigures], no_verdict: str) -> list[str]:
    if no_verdict:
        return [no_verdict]
    if manifest.get("cooperative"):
        return [f"The team wins {spell(wilson(counts.games_won / counts.games, counts.games), 'share')}."]
    dealt = [view for view in views if view.definition.dealt]
    groups = sum(len(rates) for view in dealt for rates in view.estimates().values())
    comparisons = counts.players + len(counts.strategies) + groups
    found = [*win_findings(manifest, counts, comparisons), *unwon_findings(counts)]
    return largest_first(found + [f for view in dealt for f in dealt_findings(view, counts.fair_share, comparisons)])


def win_findings(manifest: Manifest, counts: WinCounts, comparisons: int) -> Iterator[Finding]:
    fair, several = counts.fair_share, len(counts.strategies) > 1
    tables: list[tuple[str, Any]] = [("The bot {}", counts.by_strategy)] if several else []
    tables.append(("Turn position {}", counts.by_turn_position))
    for name, by in tables + ([] if several and manifest["fixed_seats"] else [("Seat {}", counts.by_seat)]):
        widened = by(together(comparisons))
        clear = {group: rate for group, rate in by().items() if stands_out(widened[group], fair)}
        is_mirrored = counts.players == len(widened) == len(clear) == 2  # one's gain is the other's loss
        for group, rate in clear.items():
            if rate.value > fair or not is_mirrored:
                text = f"{name.format(group)} wins {spell(rate, 'share')}; fair is {percent(fair)}."
                yield Finding(abs(rate.value - fair), text)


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
    is_mixed = manifest["fixed_seats"] and len(counts.strategies) > 1 and not manifest.get("cooperative")
    return [
        *([few] if counts.games < FEWEST_TO_JUDGE else []),
        *([FIXED_SEATS] if is_mixed else []),
        *warnings_in(manifest),
    ]


def nothing_found(counts: WinCounts) -> str:
    groupings = counts.by_seat, counts.by_turn_position, counts.by_strategy
    confidence, fair = together(sum(len(grouping()) for grouping in groupings)), counts.fair_share
    rates = [rate for grouping in groupings for rate in grouping(confidence).values()]
    widest = max(max(rate.high - fair, fair - rate.low) for rate in rates)
    advice = " More games would narrow that." if widest > 2 * SMALLEST_GAP else ""
    return (
        f"Nothing stands out. Every seat and bot is within {100 * widest:.1f} points of a fair {percent(fair)}.{advice}"
    )


def win_sections(manifest: Manifest, counts: WinCounts) -> Iterator[Section]:
    fair = counts.fair_share, f"a fair share, {percent(counts.fair_share)}"
    if manifest.get("cooperative") or counts.mostly_time_out:
        return
    seats = {"win rate": {f"seat {seat}": rate for seat, rate in counts.by_seat().items()}}
    positions = {f"position {place}": rate for place, rate in counts.by_turn_position().items()}
    note = "The setup picks the first player." if manifest.get("picks_first_player") else "Seat 0 acts first."
    if manifest["fixed_seats"] and len(counts.strategies) > 1:
        note += f" {FIXED_SEATS}"
    blocks: list[Block] = [Chart("dots", "Win rate by seat", "win rate", seats, "share", reference=fair, note=note)]
    if positions:
        title, note = "Win rate in turn order", "Position 0 is the first player, and position 1 the next."
        blocks.append(Chart("dots", title, "win rate", {"win rate": positions}, "share", reference=fair, note=note))
    if len(counts.strategies) == 1:
        blocks.append(f"Every seat was played by {counts.strategies[0]}. To rank bots, give several with -s.")
    else:
        rates = dict(sorted(counts.by_strategy().items(), key=lambda pair: -pair[1].value))
        blocks.append(Chart("dots", "Win rate by strategy", "win rate", {"win rate": rates}, "share", reference=fair))
        if counts.players == 2 and len(rates) > 2:
            pairs = counts.head_to_head()
            matrix = {name: {rival: pairs[name, rival] for rival in rates if (name, rival) in pairs} for name in rates}
            matrix = {name: row for name, row in matrix.items() if row}
            blocks.append(Chart("heat", "Head to head", "win rate", matrix, "share", "against", "bot", fair))
    yield Section("Seats and strategies", blocks)


def run_sections(
    manifest: Manifest, counts: WinCounts, views: Sequence[ViewFigures], spreads: Sequence[Mapping[str, Any]]
) -> list[Section]:
    sections = {section.title: section for section in win_sections(manifest, counts)}
    fair = counts.fair_share * (counts.players if manifest.get("cooperative") else 1)
    for view in views:
        sample = f"From the first {view.games:,} games." if view.games < counts.games else ""
        if chart := chart_of(view, fair, sample):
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
    )
