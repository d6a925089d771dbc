"""Tables for the terminal. Everything is printed as plain text, so a name is never taken for markup."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from simulate.analysis.payoff import SCORES, WINS, Payoff
from simulate.framework.reporting.narration import counted
from simulate.report.document import Chart, Command, Document, Grid

PIPED_WIDTH = 160

Shown = Table | Grid | str


def console() -> Console:
    return Console(markup=False, highlight=False, emoji=False, width=None if sys.stdout.isatty() else PIPED_WIDTH)


def table(headers: Sequence[str], rows: Iterable[Sequence[Any]], numeric_from: int | None = None) -> Table:
    made = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for place, header in enumerate(headers):
        is_numeric = numeric_from is not None and place >= numeric_from
        made.add_column(Text(header), justify="right" if is_numeric else "left", overflow="fold")
    for row in rows:
        made.add_row(*(Text(str(cell)) for cell in row))
    return made


def printable(block: Shown) -> Table | str:
    return table(block.headers, block.rows, block.numeric_from) if isinstance(block, Grid) else block


def show(*blocks: Shown) -> None:
    """With a blank line between them."""
    out = console()
    for place, block in enumerate(blocks):
        if place:
            out.print()
        out.print(printable(block), soft_wrap=isinstance(block, str))


def rates(what: str, measure: str, rows: Iterable[Mapping[str, Any]], label: str, key: str) -> Grid:
    form = ".3f" if key == SCORES.key else ".2%"
    cells = [(row[label], f"{row[key]:{form}}", f"{row['low']:{form}} to {row['high']:{form}}") for row in rows]
    return Grid((what, measure, "95% interval"), cells)


def matrix(names: Sequence[str], pairs: Iterable[Mapping[str, Any]], payoff: Payoff) -> Table:
    def cell(value: float, half: float) -> str:
        return f"{value:.1%} ±{100 * half:.1f}" if payoff.metric.is_share else f"{value:.3f} ±{half:.3f}"

    cells = {
        (pair["name"], pair["against"]): cell(pair[payoff.key], (pair["high"] - pair["low"]) / 2) for pair in pairs
    }
    rows = (
        (f"{place} {name}", *(cells.get((name, rival), "") for rival in names)) for place, name in enumerate(names, 1)
    )
    return table((f"{payoff.name.capitalize()} against", *map(str, range(1, len(names) + 1))), rows, numeric_from=1)


def standings(summary: Mapping[str, Any]) -> Iterator[Shown]:
    payoff = SCORES if summary["judged_by"] == SCORES.key else WINS
    rivals = [("Strategy", "strategies", "name", "head_to_head"), ("Seat", "seats", "seat", "")]
    rivals.append(("Turn position", "turn_positions", "turn_position", ""))
    sides = [("Team", "teams", "team", ""), ("Faction", "factions", "faction", "match_ups")]
    for what, name, label, pairs in sides + ([] if summary["team"] or not summary["seats"] else rivals):
        if rows := sorted(summary[name], key=lambda row: -row[payoff.key]) if pairs else summary[name]:
            yield rates(what, payoff.name.capitalize(), rows, label, payoff.key)
        if summary.get(pairs, [])[2:]:
            yield matrix([row[label] for row in rows], summary[pairs], payoff)


def spread_grids(spreads: Sequence[Mapping[str, Any]]) -> list[Grid | str]:
    def title(row: Mapping[str, Any]) -> str:
        return str(row["title"]) if row["group"] in ("games", "players") else f"{row['title']}, {row['group']}"

    quantiles = {"median": "Median", "p90": "90%", "p95": "95%", "p99": "99%", "max": "Max"}
    figures = [
        (
            title(row),
            f"{row['mean']:.2f}",
            f"{row['low']:.2f} to {row['high']:.2f}",
            *(f"{round(row[key], 2):g}" for key in quantiles),
        )
        for row in spreads
    ]
    tails = [
        {**tail, "label": f"{row['group']} above {tail['limit']} {row['name']}"}
        for row in spreads
        for tail in row["above"]
    ]
    thumbs = [
        f"The mean {row['title']} is {row['mean']:.1f}; the rulebook's rule of thumb is {row['rule_of_thumb']}."
        for row in spreads
        if row["rule_of_thumb"] is not None
    ]
    return [
        *(
            [Grid(("Figure", "Mean", "95% interval", *quantiles.values()), figures, title="Means and percentiles")]
            if figures
            else []
        ),
        *([rates("Tail", "Share", tails, "label", "share")] if tails else []),
        *thumbs,
    ]


def summary_blocks(summary: Mapping[str, Any]) -> list[Shown]:
    title = f"{summary['game']} ({summary['variant']}), {counted(summary['players'], 'player')}, seed {summary['seed']}"
    speed = f", {summary['games_per_second']:,.0f} a second" if summary["games_per_second"] else ""
    notes = [*summary["verdict"], *summary["caveats"]]
    if summary["stand_ins"]:
        notes.append(f"These results rest on stand-ins: {'; '.join(summary['stand_ins'])}.")
    return [
        f"{title}: {summary['games']:,} games{speed}{'' if summary['complete'] else ' (a partial run)'}",
        *standings(summary),
        rates("Outcome", "Share", summary["outcome_rates"], "name", "rate"),
        *spread_grids(summary["spreads"]),
        "\n".join(notes),
    ]


def document_blocks(document: Document) -> Iterator[Shown]:
    """A chart shows as its table. The findings come last, where the eye lands."""
    yield "\n".join(filter(None, (document.title, document.subtitle, document.about)))
    for section in (section for section in document.sections if section.in_terminal):
        yield section.title.upper()
        for block in section.blocks:
            if isinstance(block, Chart):
                yield from (block.grid.title, block.grid) if block.has_table else ()
            else:
                yield block.text if isinstance(block, Command) else block
    heading = f"VERDICT: {document.verdict}" if document.verdict else "FINDINGS"
    yield f"{heading}\n" + ("\n".join(f"- {finding}" for finding in document.findings) or document.no_findings)
    yield from document.headlines
    if warnings := [*document.warnings, *(() if document.verdict else document.notes)]:
        yield "\n".join(f"Note: {warning}" for warning in warnings)


def as_text(blocks: Iterable[Shown]) -> str:
    out = Console(markup=False, highlight=False, emoji=False, width=PIPED_WIDTH, color_system=None, force_jupyter=False)
    with out.capture() as captured:
        for block in blocks:
            out.print(printable(block))
            out.print()
    return captured.get().rstrip()
