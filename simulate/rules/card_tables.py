"""A table of cards, or of a board's spaces: its columns, and how a sheet becomes checked rows."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property
from typing import Any

from simulate.errors import InputError
from simulate.rules.cell_kinds import Count, Identifier, Label, cell_text, whole_as_word
from simulate.rules.kinds import Kind, OneOf, spelling
from simulate.rules.problems import Problems
from simulate.rules.sheets import HEADER_WITHIN, Line, Sheet, as_cell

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
        listed = [ID, NAME, *[COPIES] * (self.most_copies is not None), *self.own_fields, SOURCE]
        return {entry.name: entry for entry in listed}

    def likeness(self, cells: Sequence[str]) -> int:
        names = set(map(spelling, cells)) & set(self.fields)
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
        values = {**self.values, column.name: column.kind.read(value)}
        return replace(self, values=values, changed_at={**self.changed_at, column.name: place})


def read_rows(sheet: Sheet, shape: TableShape, problems: Problems) -> list[Row]:
    header = find_header(sheet, shape)
    columns = match_columns(sheet, header, shape)
    lines = [line for line in sheet.lines if line.number > header.number and not is_remark(line, header, columns)]
    if len(lines) > shape.most_rows:
        raise InputError(f"{sheet.origin}: it has {len(lines):,} rows, and the most is {shape.most_rows}")
    rows = []
    for line in lines:
        origin = f"{sheet.origin}, row {line.number}"
        if any(line.cells[len(header.cells) :]):
            problems.add(origin, "it has more cells than the header; put quotes round a cell that holds the delimiter")
        cells = {name: line.cells[place] for name, place in columns.items() if place < len(line.cells)}
        rows.append(read_row(origin, cells, shape, problems))
    return rows


def find_header(sheet: Sheet, shape: TableShape) -> Line:
    header = max(sheet.lines[:HEADER_WITHIN], key=lambda line: shape.likeness(line.cells), default=None)
    if header is None:
        raise InputError(f"{sheet.origin}: the file is empty")
    if not shape.likeness(header.cells):
        raise InputError(f"{sheet.origin}: no row is a header such as {', '.join(shape.fields)}")
    return header


def match_columns(sheet: Sheet, header: Line, shape: TableShape) -> dict[str, int]:
    """Other columns are the owner's notes, unless one looks like a slip for a column that is absent."""
    titles, problems = list(map(spelling, header.cells)), Problems()
    place = f"{sheet.origin}, row {header.number}"
    others = [title for title in titles if title not in shape.fields]
    for name, column in shape.fields.items():
        if titles.count(name) > 1:
            problems.add(f'{place}, column "{name}"', "there are two columns of this name")
        elif name not in titles and (near := get_close_matches(name, others, n=1, cutoff=0.8)):
            problems.add(f'{place}, column "{near[0]}"', f'unknown column. Did you mean "{name}"?')
        elif name not in titles and column.default is REQUIRED:
            problems.add(place, f'the header has no column "{name}"')
    if problems:
        raise InputError("\n".join(problems.lines))
    return {name: titles.index(name) for name in shape.fields if name in titles}


def is_remark(line: Line, header: Line, columns: Mapping[str, int]) -> bool:
    """A comment, the header over again, or a row with nothing but notes."""
    is_comment = line.cells[0].startswith("#") and not any(line.cells[1:])
    has_content = any(line.cells[place] for place in columns.values() if place < len(line.cells))
    return is_comment or line.cells == header.cells or not has_content


def read_row(origin: str, cells: Mapping[str, str], shape: TableShape, problems: Problems) -> Row:
    given = {name: text for name, text in cells.items() if text and text not in NOTHING}
    given.setdefault("id", re.sub(r"\W+", "_", whole_as_word(given.get("name", "")))[:60].strip("_"))
    values = {}
    for name, column in shape.fields.items():
        try:
            if name in given:
                values[name] = column.kind.read(given[name])
            elif column.default is REQUIRED:
                raise ValueError(f"it is empty, and needs {column.kind.allowed}")
            else:
                values[name] = column.default
        except ValueError as error:
            for cause in str(error).split("\n"):
                problems.add(f'{origin}, column "{name}"', cause)
    if values.get("id") == "":
        problems.add(f'{origin}, column "id"', f"a {shape.one} needs an id or a name")
        del values["id"]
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
