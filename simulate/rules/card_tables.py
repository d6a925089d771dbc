"""A table of cards, or of a board's spaces: its columns, and its checked rows."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from simulate.rules.cell_kinds import Count, Identifier, Label, Prose, cell_text
from simulate.rules.effect_clauses import Usage
from simulate.rules.effect_terms import Quantity
from simulate.rules.effect_text import EffectText
from simulate.rules.kinds import Kind, OneOf
from simulate.rules.problems import Problems
from simulate.rules.sheets import FAILED_FORMULA, UNCALCULATED, Sheet, as_cell

REQUIRED = object()
SOURCES = ("real", "rulebook", "reported", "stand_in")
NOTHING = ("-", "\u2013", "\u2014")  # what people type for an empty cell


@dataclass(frozen=True)
class Field:
    name: str
    kind: Kind
    default: Any = REQUIRED
    also_called: Sequence[str] = ()  # in designers' own sheets, besides the usual names for such a column


ID, NAME = Field("id", Identifier(), ""), Field("name", Label(), "")
COPIES, SOURCE = Field("copies", Count(0, 1000), 1), Field("source", OneOf(SOURCES), "real")
TEXT = Field("text", Prose(), "")  # as printed on the card: it changes no game


@dataclass(frozen=True)
class TableShape:
    name: str
    one: str  # what a row is
    own_fields: Sequence[Field]
    most_rows: int
    most_copies: int | None = None  # None if the table has no `copies`
    in_box: int | None = None

    @cached_property
    def fields(self) -> dict[str, Field]:
        copies, text = [COPIES] if self.most_copies is not None else [], [TEXT] if self.effect_columns else []
        return {entry.name: entry for entry in [ID, NAME, *copies, *self.own_fields, *text, SOURCE]}

    @cached_property
    def effect_columns(self) -> list[str]:
        return [entry.name for entry in self.own_fields if isinstance(entry.kind, EffectText)]

    def knowing(self, usages: Mapping[str, Usage], quantities: Mapping[str, Quantity]) -> "TableShape":
        """With these effect words and quantities."""

        def taught(kind: Kind) -> Kind:
            if not isinstance(kind, EffectText):
                return kind
            return replace(kind, usages=usages, language=replace(kind.language, quantities=quantities))

        return replace(self, own_fields=[replace(entry, kind=taught(entry.kind)) for entry in self.own_fields])


class Source(NamedTuple):
    """Where a row stands in its owner's sheet."""

    sheet: Sheet
    line: int
    columns: Mapping[str, Sequence[int]]


@dataclass(frozen=True)
class Row:
    origin: str  # the file and row
    values: Mapping[str, Any]  # a cell that was refused is absent
    is_sound: bool = True
    places: Mapping[str, str] = field(default_factory=dict)  # of cells that a setting replaced, or under other headers
    source: Source | None = field(default=None, compare=False, repr=False)

    def __getitem__(self, column: str) -> Any:
        return self.values[column]

    @property
    def id(self) -> str:
        return str(self.values.get("id", ""))

    @property
    def copies(self) -> int:
        return int(self.values.get("copies", 1))

    def place(self, column: str) -> str:
        return self.places.get(column, f'{self.origin}, column "{column}"')

    def cells(self) -> dict[str, str]:
        return {column: cell_text(value) for column, value in self.values.items() if column != TEXT.name}

    def with_cell(self, column: Field, value: Any, place: str) -> "Row":
        values = {**self.values, column.name: read_cell(column, value)}
        if values.get("id") == "":
            raise ValueError("an id cannot be empty")
        if values.get("name") == "":
            values["name"] = self.id
        return replace(self, values=values, places={**self.places, column.name: place})


def is_empty(cell: Any) -> bool:
    return cell == "" or cell in NOTHING


def read_cell(column: Field, cell: Any) -> Any:
    if column is TEXT and FAILED_FORMULA.fullmatch(str(cell)):
        return ""
    if cell == UNCALCULATED:
        raise ValueError("its formula has no stored value; open the workbook in a spreadsheet program and save it")
    if FAILED_FORMULA.fullmatch(str(cell)):
        raise ValueError(f"its formula has failed with {cell}")
    if not is_empty(cell):
        return column.kind.read(cell)
    if column.default is REQUIRED:
        raise ValueError(f"it is empty, and needs {column.kind.allowed}")
    return column.default


def read_row(
    origin: str,
    cells: Mapping[str, str],
    shape: TableShape,
    problems: Problems,
    headers: Mapping[str, str] | None = None,
) -> Row:
    """`headers` has the sheet's own names for columns."""
    values: dict[str, Any] = {}
    row = Row(origin, values, places={name: f'{origin}, column "{header}"' for name, header in (headers or {}).items()})
    for name, column in shape.fields.items():
        try:
            values[name] = read_cell(column, cells.get(name, ""))
        except ValueError as error:
            problems.add(row.place(name), error)
    if values.get("id") == "":
        values["id"] = re.sub(r"\W+", "_", values.get("name", "").lower())[:60].strip("_")
        if not values["id"]:
            del values["id"]
            if "name" in values:
                problems.add(row.place("id"), "the row needs an id, or a name with letters or digits")
    if values.get("name") == "":
        values["name"] = values.get("id", "")
    return replace(row, is_sound=len(values) == len(shape.fields))


def duplicates(rows: Sequence[Row]) -> Iterator[tuple[Row, Row]]:
    first: dict[str, Row] = {}
    for row in rows:
        if row.id and first.setdefault(row.id, row) is not row:
            yield row, first[row.id]


def as_csv(lines: Iterable[Iterable[str]]) -> str:
    """With a byte order mark, without which Excel garbles accents."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(as_cell, cells) for cells in lines)
    return "\ufeff" + text.getvalue()


def render_table(shape: TableShape, rows: Sequence[Row]) -> str:
    names = [name for name in shape.fields if name != TEXT.name or any(row[name] for row in rows)]
    return as_csv([names, *([cell_text(row[name]) for name in names] for row in rows)])
