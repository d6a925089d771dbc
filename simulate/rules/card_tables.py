"""A table of cards, or of a board's spaces: its columns, and its checked rows."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from simulate.rules.cell_kinds import Count, Identifier, Label, cell_text
from simulate.rules.kinds import Kind, OneOf
from simulate.rules.problems import Problems
from simulate.rules.sheets import FAILED_FORMULA, UNCALCULATED, as_cell

REQUIRED = object()
SOURCES = ("real", "rulebook", "reported", "stand_in")
NOTHING = ("-", "\u2013", "\u2014")  # what people type for an empty cell


@dataclass(frozen=True)
class Field:
    name: str
    kind: Kind
    default: Any = REQUIRED


ID, NAME = Field("id", Identifier(), ""), Field("name", Label(), "")
COPIES, SOURCE = Field("copies", Count(0, 1000), 1), Field("source", OneOf(SOURCES), "real")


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
        listed = [ID, NAME, *([COPIES] if self.most_copies is not None else []), *self.own_fields, SOURCE]
        return {entry.name: entry for entry in listed}

    def likeness(self, cells: Sequence[str]) -> int:
        names = set(map(title_of, cells)) & set(self.fields)
        return len(names) if names & {"id", "name"} else 0


@dataclass(frozen=True)
class Row:
    origin: str  # the file and row
    values: Mapping[str, Any]  # a cell that was refused is absent
    is_sound: bool = True
    changed_at: Mapping[str, str] = field(default_factory=dict)  # cells that a setting has replaced

    def __getitem__(self, column: str) -> Any:
        return self.values[column]

    @property
    def id(self) -> str:
        return str(self.values.get("id", ""))

    @property
    def copies(self) -> int:
        return int(self.values.get("copies", 1))

    def place(self, column: str) -> str:
        return self.changed_at.get(column, f'{self.origin}, column "{column}"')

    def cells(self) -> dict[str, str]:
        return {column: cell_text(value) for column, value in self.values.items()}

    def with_cell(self, column: Field, value: Any, place: str) -> "Row":
        values = {**self.values, column.name: read_cell(column, value)}
        if values.get("id") == "":
            raise ValueError("an id cannot be empty")
        if values.get("name") == "":
            values["name"] = self.id
        return replace(self, values=values, changed_at={**self.changed_at, column.name: place})


def title_of(cell: str) -> str:
    """The column that a header cell such as "Bonus breaths (0-9):" means."""
    return re.sub(r"[\W_]+", "_", re.sub(r"\([^()]*\)", "", cell.lower())).strip("_")


def is_empty(cell: Any) -> bool:
    return cell == "" or cell in NOTHING


def read_cell(column: Field, cell: Any) -> Any:
    if cell == UNCALCULATED:
        raise ValueError("its formula has no stored value; open the workbook in a spreadsheet program and save it")
    if FAILED_FORMULA.fullmatch(str(cell)):
        raise ValueError(f"its formula has failed with {cell}")
    if not is_empty(cell):
        return column.kind.read(cell)
    if column.default is REQUIRED:
        raise ValueError(f"it is empty, and needs {column.kind.allowed}")
    return column.default


def read_row(origin: str, cells: Mapping[str, str], shape: TableShape, problems: Problems) -> Row:
    values = {}
    for name, column in shape.fields.items():
        try:
            values[name] = read_cell(column, cells.get(name, ""))
        except ValueError as error:
            problems.add(f'{origin}, column "{name}"', error)
    if values.get("id") == "":
        values["id"] = re.sub(r"\W+", "_", values.get("name", "").lower())[:60].strip("_")
        if not values["id"]:
            del values["id"]
            if "name" in values:
                problems.add(f'{origin}, column "id"', "the row needs an id, or a name with letters or digits")
    if values.get("name") == "":
        values["name"] = values.get("id", "")
    return Row(origin, values, len(values) == len(shape.fields))


def duplicates(rows: Sequence[Row]) -> Iterator[tuple[Row, Row]]:
    first: dict[str, Row] = {}
    for row in rows:
        if row.id and first.setdefault(row.id, row) is not row:
            yield row, first[row.id]


def render_table(shape: TableShape, rows: Sequence[Row]) -> str:
    """With a byte order mark, without which Excel garbles accents."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(shape.fields)
    writer.writerows([as_cell(cell_text(row[name])) for name in shape.fields] for row in rows)
    return "\ufeff" + text.getvalue()
