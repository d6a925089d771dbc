"""A game's own views in a report, declared as data: which figure to show for which groups of rows."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from simulate.store.chunks import Rows

Values = NDArray[Any]
Measure = str | Callable[["Rows"], Values]  # a column, or a figure for each row; NaN leaves the row out
Grouper = str | Callable[["Rows"], Values | tuple[Values, Sequence[Hashable]]]  # whole numbers, or codes and labels
ChartKind = Literal["dots", "lines", "bars", "tail", "heat", "board", "table"]

TOGETHER = " + "  # joins the labels of a group of several cards


class BoardLayout(NamedTuple):
    places: Mapping[str, tuple[float, float]]
    links: Sequence[tuple[str, str]]
    landmarks: Mapping[str, str]  # the names to print, by space


@dataclass(frozen=True)
class ReportView:
    section: str
    title: str
    unit: str
    measures: Mapping[str, Measure] = field(default_factory=dict)  # with none: how the rows divide among the groups
    by: Grouper | None = "strategy"
    by_title: str = ""
    table: str = "seats"
    chart: ChartKind = "dots"
    is_share: bool = False
    note: str = ""
    is_ranked: bool = False  # by the first measure; of a long list only the two ends are shown
    finding: str = ""  # if a gap between the groups is one: its subject, as in "The Hero {}"
    explains: bool = False  # it tells where a gap between two bots comes from
    board: Callable[[], BoardLayout] | None = None
    untested: Collection[str] = ()  # cards with an unmodelled part, whose groups are left out

    def shows(self, group: Hashable) -> bool:
        return not any(card in self.untested for card in str(group).split(TOGETHER))

    def rule_of_thumb(self, thumbs: Mapping[str, float]) -> float | None:
        """The rulebook's figure for the column that it shows."""
        return next((thumbs[each] for each in self.measures.values() if isinstance(each, str) and each in thumbs), None)

    @property
    def is_win_rate(self) -> bool:
        return list(self.measures.values()) == [wins]


def untested_in(manifest: Mapping[str, Any], column: str) -> Collection[str]:
    return tuple(manifest.get("untested", {}).get(column, ()))


def wins(rows: "Rows") -> Values:
    """The win share of each row's seat."""
    return rows.chunk.wins.take(rows.seat_row)


def ones(rows: "Rows") -> Values:
    return np.ones(len(rows))


def only(wanted: Values, values: Values) -> Values:
    return np.where(wanted, values, np.nan)


def named(columns: Iterable[str], prefix: str = "") -> dict[str, Measure]:
    """Measures for those of the columns that start with `prefix`."""
    return {column.removeprefix(prefix).replace("_", " "): column for column in columns if column.startswith(prefix)}


def win_rates(section: str, title: str, by: Grouper, **more: Any) -> ReportView:
    return ReportView(section, title, "win rate", {"win rate": wins}, by, is_share=True, **more)


def capped(column: str, most: int) -> Grouper:
    """0, 1, 2... and then one group for `most` or more."""
    return lambda rows: (np.minimum(rows[column], most).astype(int), [*map(str, range(most)), f"{most} or more"])


CORRELATION = "A correlation, not a cause: the impact study measures causes."
