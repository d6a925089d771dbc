"""Where the gap between two bots comes from, as sentences, charts and tables."""

from collections.abc import Iterator, Mapping
from typing import Any

from simulate.analysis.bot_differences import BotDifferences
from simulate.analysis.comparison import Difference
from simulate.analysis.findings import spell
from simulate.framework.reporting.report_views import ReportView
from simulate.report.differences import CLEAR, difference_grid, sides_of
from simulate.report.document import Block, Chart, Section

MOST_TOLD, MOST_DRAWN, MOST_LISTED = 4, 12, 20
LEVEL = 0.0, "no gap"
POINTS = "percentage points"  # a score may be in points too


def largest(rows: Mapping[str | int, Difference], by_size: bool = True) -> list[tuple[str, Difference]]:
    ranked = sorted(rows.items(), key=lambda pair: -(pair[1].size if by_size else abs(pair[1].change.value)))
    return [(str(name), row) for name, row in ranked]


class Explanation:
    def __init__(self, measured: BotDifferences, theirs: str, sources: ReportView | None, progress_unit: str) -> None:
        self.ours, self.theirs, self.sources, self.unit = measured.ours, theirs, sources, progress_unit
        self.parts = {name: measured.part(name) for name in ("result", "sources", "rounds", "choices", "columns")}

    def against(self, row: Difference) -> str:
        return " against ".join(reversed(sides_of(row)))

    def headline(self) -> Iterator[str]:
        for name, row in self.parts["result"].items():
            if row.matters:
                gap = spell(row.change, row.styles[1])
                yield f"The {name} of {self.ours} is {self.against(row)} for {self.theirs}: a gap of {gap}."

    def differences(self) -> Iterator[str]:
        """What our bot does differently."""
        sources = [pair for pair in largest(self.parts["sources"], by_size=False) if pair[1].matters][:MOST_TOLD]
        if sources and self.sources:
            shares = "; ".join(f"{name} {spell(row.change, 'change')}" for name, row in sources)
            yield f"{self.sources.title}, for {self.ours} less {self.theirs}, in {self.sources.unit}: {shares}."
        rounds = self.parts["rounds"]
        gaps = [0.0, *(row.change.value for row in rounds.values())]
        if len(rounds) > 1 and any(row.matters for row in rounds.values()):
            step = max(range(1, len(gaps)), key=lambda number: abs(gaps[number] - gaps[number - 1]))
            yield f"The gap ({self.unit}) moves most in round {step}: from {gaps[step - 1]:+.2f} to {gaps[step]:+.2f}."
        for name, row in [pair for pair in largest(self.parts["choices"]) if pair[1].matters][:MOST_TOLD]:
            rates = self.against(row).replace(" against", " of the time, against")
            yield f'Offered the choice "{name}", {self.ours} takes it {rates}.'
        columns = [pair for pair in largest(self.parts["columns"]) if pair[1].matters][:MOST_TOLD]
        if columns:
            yield f"In a game, {self.ours} has: {'; '.join(f'{name} {self.against(row)}' for name, row in columns)}."

    def sections(self) -> Iterator[Section]:
        def grid(part: str, by_size: bool = True) -> Block:
            return difference_grid(largest(self.parts[part], by_size), self.theirs, self.ours, POINTS)

        gap = f"{self.ours} less {self.theirs}"
        yield Section("The gap", [grid("result"), f"Each difference is {gap}. {CLEAR}"])
        if self.sources and self.parts["sources"]:
            changes = {gap: {name: row.change for name, row in largest(self.parts["sources"], False)}}
            title = f"{self.sources.title}: {gap}"
            chart = Chart("dots", title, self.sources.unit, changes, "change", reference=LEVEL, has_table=False)
            yield Section("By source", [chart, grid("sources", False)])
        lead = {gap: {number: row.change for number, row in self.parts["rounds"].items()}}
        note = "A game that has ended counts with its last figure."
        chart = Chart(
            "lines", f"After each round: {gap}", self.unit, lead, "change", "round", reference=LEVEL, note=note
        )
        yield Section("By round", [chart])
        if choices := [pair for pair in largest(self.parts["choices"]) if pair[1].matters][:MOST_LISTED]:
            sides = {self.ours: 1, self.theirs: 0}
            rates = {
                bot: {n: (row.first, row.second)[side] for n, row in choices[:MOST_DRAWN]}
                for bot, side in sides.items()
            }
            chart = Chart(
                "dots", "The choices in which they differ most", "taken when offered", rates, "share", has_table=False
            )
            yield Section("By choice", [chart, difference_grid(choices, self.theirs, self.ours, POINTS)])
        if self.parts["columns"]:
            yield Section("Other columns", [grid("columns")], in_terminal=False)

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"part": part, "name": name, "ours": row.second.value, "theirs": row.first.value}
            | row.change.named("difference")
            | {"is_clear": row.is_clear}
            for part, rows in self.parts.items()
            for name, row in rows.items()
        ]
