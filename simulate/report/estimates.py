"""The DataFrame that `win_rates` and `mean` return, which plots with its intervals."""

import html
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pandas.plotting import PlotAccessor

from simulate.analysis.intervals import Estimate
from simulate.report.document import Chart

LAYOUT = "simulate"  # its key in `attrs`, which pandas keeps through sorting and filtering
KINDS_WITH_INTERVALS = ("bar", "barh", "line")


class Layout(NamedTuple):
    value: str  # the column of the figure
    unit: str
    title: str
    is_share: bool
    reference: tuple[float, str] | None = None
    groups: Sequence[str] = ()  # columns: the first goes on the axis, and the others make the series
    notes: Sequence[str] = ()


class Estimates(pd.DataFrame):
    """A row per group, with its figure and a 95% interval from `low` to `high`. `plot()` draws them."""

    @classmethod
    def of(cls, frame: pd.DataFrame, layout: Layout) -> "Estimates":
        made = cls(frame)
        made.attrs[LAYOUT] = layout._asdict()  # plain data, since `to_parquet` stores it as JSON
        return made

    @property
    def _constructor(self) -> Callable[..., "Estimates"]:
        return Estimates

    @property
    def plot(self) -> "Plot":
        return Plot(self)

    def __repr__(self) -> str:
        return "\n".join([super().__repr__(), *notes_of(self)])

    def _repr_html_(self) -> str | None:
        table: str | None = pd.DataFrame(self)._repr_html_()  # type: ignore[operator]
        return table and table + "".join(f"<p><small>{html.escape(note)}</small></p>" for note in notes_of(self))


def notes_of(frame: pd.DataFrame) -> list[str]:
    return list(frame.attrs.get(LAYOUT, {}).get("notes", ()))


def chart_of(frame: pd.DataFrame) -> Chart | None:
    """None if the frame has been cut or reshaped past what a chart needs."""
    if LAYOUT not in frame.attrs or frame.empty:
        return None
    layout = Layout(**frame.attrs[LAYOUT])
    rows = frame.reset_index() if set(frame.index.names) & set(layout.groups) - set(frame) else frame
    figures = [layout.value, "low", "high"]
    if not {*layout.groups, *figures} <= set(rows):
        return None

    def label(column: str, value: Any) -> Any:
        return (
            Path(value).name if column == "run" and rows["run"].map(lambda run: Path(run).name).nunique() > 1 else value
        )

    axis, *others = layout.groups or [""]
    series: dict[str, dict[Any, Estimate]] = {}
    for row in rows.to_dict("records"):
        labels = {name: label(name, row[name]) for name in layout.groups}
        name = ", ".join(labels[c] if isinstance(labels[c], str) else f"{c}={labels[c]}" for c in others)
        series.setdefault(name or layout.unit, {})[labels.get(axis, "all")] = Estimate(*(row[c] for c in figures))
    kind = rows[axis].dtype if axis else None
    bins = list(kind.categories) if isinstance(kind, pd.CategoricalDtype) and kind.ordered else []
    is_scale = bool(bins) or (axis != "" and rows[axis].dtype.kind in "iuf")
    return Chart(
        "lines" if is_scale else "dots",
        layout.title,
        layout.unit,
        series,
        "share" if layout.is_share else "number",
        axis,
        reference=layout.reference,
        note=" ".join(layout.notes),
        order=[each for each in bins if any(each in points for points in series.values())],
        has_error_bars=True,
    )


class Plot(PlotAccessor):
    """With no arguments, or with `ax`, `title` and `figsize`, a chart like a report's. `plot.bar()`, `plot.barh()` and
    `plot.line()` are pandas' own, with the intervals added. With `x` or `y`, all is as in pandas."""

    def __init__(self, frame: pd.DataFrame) -> None:
        super().__init__(frame)
        self._frame = frame

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        given = {key: value for key, value in options.items() if value is not None}
        is_ours = not (arguments or given.keys() & {"x", "y"}) and given.get("kind", "line") in KINDS_WITH_INTERVALS
        if not (chart := chart_of(self._frame) if is_ours else None):
            return super().__call__(*arguments, **options)
        if given.keys() <= {"ax", "title", "figsize"}:
            from simulate.report.figures import plotted  # matplotlib is slow to import

            return plotted(chart, **given)
        value, low, high = (
            pd.DataFrame({name: {g: e[part] for g, e in points.items()} for name, points in chart.series.items()})
            .reindex(chart.groups)
            .rename_axis(chart.by_title)
            for part in range(3)
        )
        bars = {"xerr" if given.get("kind") == "barh" else "yerr": np.stack([(value - low).T, (high - value).T], 1)}
        return value.plot(**{"title": chart.title, "capsize": 2, **bars, **given})
