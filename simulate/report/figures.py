"""Charts as figures and SVG. They are small, so that their text reads on a phone, and never rely on colour alone."""

import io
import textwrap
import warnings
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import cycle
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from simulate.analysis.findings import decimals
from simulate.analysis.intervals import Estimate
from simulate.report.document import Chart

# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#7f7f7f")
MARKERS = "osD^vP<X>*"
WIDTH, LONGEST_LABEL, TITLE_LETTERS, NOTE_LETTERS = 4.9, 26, 50, 60
LEAST_REACH = 0.03  # of a scale of shares, either way from its middle
LOOK: dict[Any, Any] = {
    "font.size": 10,
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "text.parse_math": False,  # a name may hold dollar signs
    "svg.fonttype": "none",
    "svg.hashsalt": "simulate",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e4e4e4",
    "legend.frameon": False,
    "legend.fontsize": 9,
}


def short(label: object, most: int = LONGEST_LABEL) -> str:
    text = "".join(filter(str.isprintable, str(label)))
    return textwrap.fill(text, most, max_lines=2, placeholder="…") or text[:most]


def columns(estimates: Iterable[Estimate]) -> Any:
    return np.array(list(estimates), float).reshape(-1, 3).T


def ticks(chart: Chart) -> FuncFormatter:
    scale, unit = (100, ("%" if chart.style == "share" else "")) if chart.style in ("share", "points") else (1, "")
    sign = "+" if chart.style in ("points", "change") else ""
    return FuncFormatter(lambda value, _: f"{round(scale * value, 8) + 0:{sign if value else ''}g}{unit}")


def styled(chart: Chart) -> Iterable[tuple[str, Any, dict[str, Any]]]:
    looks = zip(chart.series.items(), cycle(COLOURS), cycle(MARKERS))
    return (
        (name, points, {"color": colour, "marker": marker, "markersize": 4.5})
        for (name, points), colour, marker in looks
    )


def draw_dots(axes: Axes, chart: Chart) -> float:
    groups, count = chart.groups, 1 if chart.order else len(chart.series)
    for place, (name, points, look) in enumerate(each for each in styled(chart) if each[1]):
        value, low, high = columns(points.values())
        rows = np.array([groups.index(group) for group in points]) + (place % count - (count - 1) / 2) * 0.7 / count
        axes.errorbar(value, rows, xerr=[value - low, high - value], ls="", label=name, capsize=2, **look)
    labels = [short(group) for group in groups]
    axes.set_yticks(range(len(groups)), labels)
    axes.set_ylim(len(groups) - 0.4, -0.6)
    axes.set_ylabel(chart.by_title)
    axes.set_xlabel(textwrap.fill(f"{chart.unit} (95%\xa0intervals)", 38))
    axes.xaxis.set_major_formatter(ticks(chart))
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.grid(axis="x")
    for row in range(0, len(groups), 2):
        axes.axhspan(row - 0.5, row + 0.5, color="#f5f5f5", zorder=0, linewidth=0)
    if chart.reference:
        axes.axvline(chart.reference[0], color="#444", ls="--", lw=1, label=chart.reference[1])
        widen(axes.get_xlim, axes.set_xlim, chart)
    elif (edges := axes.get_xlim())[0] > 0:
        axes.set_xlim(0, 1.05 * edges[1])
    return 1.1 + len(groups) * max(0.1 * count + 0.1, 0.37 if "\n" in "".join(labels) else 0.23)


def widen(get: Callable[[], tuple[float, float]], put: Callable[..., Any], chart: Chart) -> None:
    """A close-up would make a gap of no consequence look large."""
    if chart.reference and chart.style in ("share", "points"):
        put(min(get()[0], chart.reference[0] - LEAST_REACH), max(get()[1], chart.reference[0] + LEAST_REACH))


def draw_lines(axes: Axes, chart: Chart) -> float:
    groups = chart.groups
    is_scale = all(isinstance(group, int | float) and not isinstance(group, bool) for group in groups)
    for name, points, look in styled(chart):
        present = [group for group in groups if group in points]
        places = present if is_scale else list(map(groups.index, present))
        value, low, high = columns(points[group] for group in present)
        if chart.kind == "bars":
            width = 0.85 * min(np.diff(places), default=1)
            axes.bar(places, value, width, color=look["color"], label=name)
            axes.vlines(places, low, high, color="#222", lw=0.8)
        elif chart.has_error_bars:
            axes.errorbar(places, value, [value - low, high - value], label=name, lw=1.4, capsize=2, **look)
        else:
            axes.plot(places, value, label=name, lw=1.4, markevery=len(places) // 20 + 1, **look)
            axes.fill_between(places, low, high, color=look["color"], alpha=0.2, lw=0)
    if not is_scale:
        is_crowded = sum(len(str(group)) for group in groups) > 40
        slant: dict[str, Any] = {"rotation": 35, "ha": "right"} if is_crowded else {}
        axes.set_xticks(range(len(groups)), [short(group, 18) for group in groups], **slant)
    elif all(isinstance(group, int) for group in groups):
        axes.xaxis.set_major_locator(MaxNLocator(9, integer=True, min_n_ticks=1))
    if chart.kind == "tail":
        axes.set_yscale("log")
    elif chart.reference:
        axes.axhline(chart.reference[0], color="#444", ls="--", lw=1, label=chart.reference[1])
        widen(axes.get_ylim, axes.set_ylim, chart)
    elif min(e.low for points in chart.series.values() for e in points.values()) >= 0:
        axes.set_ylim(0, 1.03 * axes.get_ylim()[1])
    axes.set_xlabel(chart.by_title)
    axes.set_ylabel(textwrap.fill(f"{chart.unit} (95%\xa0intervals)", 32))
    axes.yaxis.set_major_formatter(ticks(chart))
    axes.grid(axis="y")
    return 3.1


def colour_scale(chart: Chart, cells: list[Estimate]) -> Normalize:
    """Wide enough that neither luck nor a gap of no consequence gets a strong colour."""
    values = [cell.value for cell in cells]
    least = LEAST_REACH if chart.style in ("share", "points") else 0.0
    middle = chart.reference[0] if chart.reference else (min(values) + max(values)) / 2
    reach = max(chart.reach, least, *(max(abs(cell.value - middle), 2 * cell.half_width) for cell in cells)) or 1
    low = middle - reach if chart.reference or min(values) < 0 else max(middle - reach, 0)
    return Normalize(low, middle + reach)


def draw_heat(axes: Axes, chart: Chart) -> float:
    groups, rows = chart.groups, list(chart.series.values())
    values = np.array([[row[group].value if group in row else np.nan for group in groups] for row in rows])
    cells = [cell for row in rows for cell in row.values()]
    norm = colour_scale(chart, cells) if cells else None
    image = axes.pcolormesh(values, cmap="PuOr_r" if chart.reference else "viridis", norm=norm)
    scale = 100 if chart.style in ("share", "points") else 1
    places = 1 if scale > 1 else min((decimals(cell, scale) for cell in cells), default=1)
    sign = "+" if chart.style == "points" else ""
    for (row, column), value in np.ndenumerate(values if len(groups) <= 8 else np.empty((0, 0))):
        if not np.isnan(value):
            estimate, shade = rows[row][groups[column]], np.dot(image.to_rgba(np.array(value))[:3], (0.3, 0.6, 0.1))
            text = f"{round(scale * value, places) + 0:{sign}.{places}f}\n±{scale * estimate.half_width:.{places}f}"
            ink = "white" if shade < 0.5 else "black"
            axes.text(column + 0.5, row + 0.5, text, ha="center", va="center", fontsize=7.5, color=ink)
    slant: dict[str, Any] = {"rotation": 40, "ha": "right"} if sum(len(str(group)) for group in groups) > 24 else {}
    axes.set_xticks(np.arange(len(groups)) + 0.5, [short(group, 18) for group in groups], **slant)
    axes.set_yticks(np.arange(len(rows)) + 0.5, [short(name, 18) for name in chart.series])
    axes.patch.set(hatch="///", edgecolor="#ccc")  # an empty cell would otherwise have the white of a fair share
    axes.set(xlabel=chart.by_title, ylabel=chart.series_title, ylim=(len(rows), 0))
    add_scale(axes, image, chart, f"; white is {chart.reference[1]}" if chart.reference else "")
    return 2.3 + 0.36 * len(rows)


def add_scale(axes: Axes, image: Any, chart: Chart, more: str = "") -> None:
    bar = axes.figure.colorbar(image, ax=axes, location="bottom", format=ticks(chart), aspect=35, pad=0.02)
    bar.set_label(chart.unit + more)
    bar.locator = MaxNLocator(4)
    if bar.solids:
        bar.solids.set_rasterized(True)


def draw_board(axes: Axes, chart: Chart) -> float:
    assert chart.board
    places, shares = chart.board.places, next(iter(chart.series.values()))
    axes.add_collection(
        LineCollection([(places[a], places[b]) for a, b in chart.board.links if a < b], colors="#bbb", lw=0.8)
    )
    spaces = sorted(shares, key=lambda space: shares[space].value)
    values, (x, y) = np.array([shares[space].value for space in spaces]), np.array([places[s] for s in spaces]).T
    image = axes.scatter(x, y, 6 + 170 * values / values.max(), values, cmap="viridis_r", vmin=0, zorder=2)
    for space, name in chart.board.landmarks.items():
        backing = {"facecolor": "white", "alpha": 0.7, "lw": 0, "pad": 0.5}
        axes.annotate(
            short(name), places[space], (0, 6), textcoords="offset points", fontsize=7.5, ha="center", bbox=backing
        )
    axes.set_aspect("equal")
    axes.set_axis_off()
    add_scale(axes, image, chart)
    return 5.0


DRAWERS = {"dots": draw_dots, "heat": draw_heat, "board": draw_board}


class ShownFigure(Figure):
    """A notebook shows it, though pyplot does not know of it."""

    def _repr_png_(self) -> bytes:
        file = io.BytesIO()
        self.savefig(file, format="png")
        return file.getvalue()


def printable(text: str, width: int) -> str:
    return textwrap.fill("".join(filter(str.isprintable, text)), width)


def draw(axes: Axes, chart: Chart) -> tuple[float, dict[str, Any]]:
    """Returns the height that it needs, and by name what its legend should show."""
    height = DRAWERS.get(chart.kind, draw_lines)(axes, chart)
    drawn: list[Any] = [*axes.lines, *axes.containers]
    named = {artist.get_label(): artist for artist in drawn}
    wanted = [*(chart.series if len(chart.series) > 1 else ()), *(chart.reference or ())[1:]]
    return height, {name: named[name] for name in wanted if name in named}


def as_figure(chart: Chart, note: str = "", new: Callable[..., Figure] = ShownFigure) -> Figure:
    """`note` is for a figure that travels without its report."""
    figure = new(layout="constrained")  # pyplot's first figure sets a notebook up, which `rc_context` would undo
    with mpl.rc_context(LOOK):
        axes = figure.add_subplot()
        height, shown = draw(axes, chart)
        title = printable(chart.title, TITLE_LETTERS)
        figure.suptitle(title, x=0.01, ha="left", fontsize=10.5, fontweight="bold")
        if note := printable(note, NOTE_LETTERS):
            axes.set_title(note, loc="right", fontsize=7, color="#555")
            height += 0.125 * (note.count("\n") + 1)
        if shown:
            across = min(len(shown), max(52 // (max(len(str(name)) for name in shown) + 6), 1))
            labels = [short(name, 48) for name in shown]
            figure.legend(list(shown.values()), labels, loc="outside lower center", ncols=across)
            height += 0.1 + 0.21 * -(-len(shown) // across)
        figure.set_size_inches(WIDTH, height + 0.18 * title.count("\n"))
    return figure


def plotted(chart: Chart, ax: Axes | None = None, title: str | None = None, figsize: Any = None) -> Axes:
    """As pandas plots: into `ax`, or into a new figure of pyplot's."""
    from matplotlib import pyplot  # it picks a backend, which a report has no use for

    chart = replace(chart, title=title or chart.title)
    if ax is None:
        figure = as_figure(chart, chart.note, pyplot.figure)
        if figsize is not None:
            figure.set_size_inches(figsize)
        return figure.axes[0]
    if shown := draw(ax, chart)[1]:
        ax.legend(list(shown.values()), [short(name, 48) for name in shown])
    ax.set_title(printable(chart.title, TITLE_LETTERS))
    return ax


def as_svg(chart: Chart) -> str:
    with mpl.rc_context(LOOK), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the reader's browser supplies the font
        text, blank = io.StringIO(), dict.fromkeys(("Date", "Creator", "Format", "Type"))
        as_figure(chart).savefig(text, format="svg", metadata=blank)
    return " ".join(line.strip() for line in text.getvalue().splitlines()) + "\n"
