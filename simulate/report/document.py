"""What a report holds, whatever it is rendered as. All text in it is plain text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from simulate.analysis.findings import Style, figures
from simulate.analysis.intervals import Estimate
from simulate.framework.reporting.report_views import BoardLayout, ChartKind

LONGEST_TABLE = 45  # rows under a chart


@dataclass(frozen=True)
class Grid:
    headers: Sequence[str]
    rows: Sequence[Sequence[object]]
    numeric_from: int | None = 1
    title: str = ""
    is_searchable: bool = False  # and sortable, on a page


@dataclass(frozen=True)
class Chart:
    kind: ChartKind
    title: str
    unit: str
    series: Mapping[str, Mapping[Any, Estimate]]  # by name and group
    style: Style = "number"
    by_title: str = ""
    series_title: str = ""
    reference: tuple[float, str] | None = None  # a line to compare with, and its name
    note: str = ""
    board: BoardLayout | None = None
    has_table: bool = True
    bins: Mapping[str, Estimate] | None = None  # for the table, where a histogram has too many bars to list
    reach: float = 0.0  # of a heat map's colours from the reference, at least; maps that share it can be compared
    order: Sequence[Any] = ()  # of the groups, where each is in one series only
    has_error_bars: bool = False  # on lines, in place of a band

    @property
    def groups(self) -> list[Any]:
        groups = list(self.order or {group: None for points in self.series.values() for group in points})
        if self.kind == "heat" and set(groups) == set(self.series):
            return list(self.series)
        return sorted(groups) if self.kind == "lines" and all(isinstance(g, int | float) for g in groups) else groups

    @property
    def grid(self) -> Grid:
        """The same figures as a table."""

        def cell(estimate: Estimate | None) -> str:
            return "" if estimate is None else "{} ({})".format(*figures(estimate, self.style))

        unit = "" if self.title.lower().startswith(self.unit.lower()) else f": {self.unit}"
        title, groups = f"{self.title}{unit}, with 95% intervals", self.groups
        if self.kind == "heat":
            rows = [(name, *(cell(points.get(group)) for group in groups)) for name, points in self.series.items()]
            return Grid((f"{self.series_title} \\ {self.by_title}", *map(str, groups)), rows, title=title)
        if self.kind == "board":
            groups = sorted(groups, key=lambda group: -next(iter(self.series.values()))[group].value)[:10]
        if self.bins:
            return Grid((self.by_title, *self.series), [(name, cell(e)) for name, e in self.bins.items()], title=title)
        if self.kind == "tail":  # each row counts all that lie above it, so none is lost
            groups = groups[:: -(-len(groups) // LONGEST_TABLE) or 1]
        rows = [(group, *(cell(points.get(group)) for points in self.series.values())) for group in groups]
        return Grid((self.by_title, *self.series), rows, title=title)


@dataclass(frozen=True)
class Command:
    text: str


Block = str | Grid | Chart | Command


@dataclass
class Section:
    title: str
    blocks: list[Block] = field(default_factory=list)
    in_terminal: bool = True


@dataclass(frozen=True)
class Document:
    title: str
    subtitle: str
    findings: Sequence[str]
    no_findings: str  # what to say instead
    warnings: Sequence[str]
    sections: Sequence[Section]
    about: str = ""
    headlines: Sequence[str] = ()  # figures that belong at the top, though they show no imbalance
    verdict: str = ""  # in place of the heading of the findings
    notes: Sequence[str] = ()  # warnings that can wait until the end

    @property
    def charts(self) -> list[Chart]:
        """Those that are drawn."""
        return [b for part in self.sections for b in part.blocks if isinstance(b, Chart) and b.kind != "table"]
