"""Paired differences as sentences, charts and tables."""

from collections.abc import Iterator, Sequence

from simulate.analysis.comparison import Difference
from simulate.analysis.findings import figures, sentence, spell
from simulate.report.document import Block, Chart, Grid, Section

MOST_MEANS_TOLD = 6
CLEAR = "A * marks a difference that holds with all of them tested together."


def told(row: Difference) -> str:
    sides, change = row.styles
    first, second = (figures(side, sides)[0] for side in (row.first, row.second))
    verb = "rises" if row.change.value > 0 else "falls"
    return f"the {row.title} {verb} from {first} to {second}, by {spell(row.change, change)}"


def by_importance(differences: Sequence[Difference]) -> list[Difference]:
    """Those that matter: who wins and how games end, and then the means that move most."""
    ranked = sorted((row for row in differences if row.matters), key=lambda row: -row.size)
    balance = [row for row in ranked if row.metric.kind != "mean"]
    return balance + [row for row in ranked if row.metric.kind == "mean"][:MOST_MEANS_TOLD]


def difference_findings(differences: Sequence[Difference]) -> list[str]:
    return [sentence(told(row)) for row in by_importance(differences)]


def no_difference(differences: Sequence[Difference]) -> str:
    rates = [row.change for row in differences if row.metric.kind == "win_rate"]
    widest = max((max(change.high, -change.low) for change in rates), default=0)
    return f"Nothing differs enough to matter. No win rate moves by more than {100 * widest:.1f} points."


def difference_grid(rows: Sequence[tuple[str, Difference]], first: str, second: str, title: str = "") -> Grid:
    def cells(name: str, row: Difference) -> tuple[str, ...]:
        sides, change = row.styles
        value, interval = figures(row.change, change)
        both = (figures(side, sides)[0] for side in (row.first, row.second))
        return name, *both, value + " points" * (change == "points") + " *" * row.is_clear, interval

    return Grid(("Figure", first, second, "Difference", "95% interval"), [cells(*row) for row in rows], title=title)


def difference_sections(differences: Sequence[Difference]) -> Iterator[Section]:
    balance = [row for row in differences if row.metric.kind != "mean" and (row.first.value or row.second.value)]
    changes = {"change": {row.title: row.change for row in balance}}
    unit, zero = "second less first, in points", (0.0, "no change")
    blocks: list[Block] = [
        Chart("dots", "Changes in win rates and outcomes", unit, changes, "points", reference=zero, has_table=False),
        difference_grid([(row.title, row) for row in balance], "First", "Second"),
        CLEAR,
    ]
    yield Section("Who wins", blocks)
    means = sorted((row for row in differences if row.metric.kind == "mean"), key=lambda row: -row.size)
    if means := [row for row in means if row.first.value or row.second.value]:
        yield Section("How the game goes", [difference_grid([(row.title, row) for row in means], "First", "Second")])
