"""A sheet's cards, as the checked rows of a table."""

from collections.abc import Iterator
from dataclasses import replace

from simulate.errors import InputError
from simulate.rules.card_tables import Row, Source, TableShape, is_empty, read_cell, read_row
from simulate.rules.column_map import ColumnMap, map_line
from simulate.rules.headers import COMMON, IN_A_FILE, Header
from simulate.rules.problems import Problems
from simulate.rules.remarks import Body, filled
from simulate.rules.sheets import Line, Sheet


def read_rows(sheet: Sheet, shape: TableShape, column_map: ColumnMap, problems: Problems) -> list[Row]:
    header = Header(sheet, shape, column_map)
    texts = [place for places in header.texts() for place in places] + header.columns.get("text", [])
    body = Body(sheet.origin, header.line, header.below, {**header.columns, "text": texts}, shape)
    if len(body.lines) > 2 * shape.most_rows:  # before anything that takes long
        raise InputError(f"{sheet.origin}: it has {len(body.lines):,} rows, and the most is {shape.most_rows}")
    lines = body.cards(problems)
    if len(lines) > shape.most_rows:
        raise InputError(f"{sheet.origin}: it has {len(lines):,} rows, and the most is {shape.most_rows}")
    header.settle(lines)
    problems.warnings += [*sheet.notices, *header.notices(lines), *body.notices(), *cards_above(header)]
    rows = [read_line(line, header, problems) for line in lines]
    for advice in foreign_columns(header, lines, rows):
        problems.add(header.place, advice)
    return rows


def read_line(line: Line, header: Header, problems: Problems) -> Row:
    origin, shape, cells = f"{header.sheet.origin}, row {line.number}", header.shape, filled(line, header.columns)
    if any(line.cells[len(header.cells) :]):
        problems.add(origin, "it has more cells than the header; put quotes round a cell that holds the delimiter")
    names = {place: name for name, places in header.columns.items() for place in places}
    for place, first in line.merged_across.items():
        if place in names and names[place] != names.get(first) and {names[place], names.get(first)} - COMMON:
            problems.add(origin, f"one cell is merged over {header.named([first, place])}. Fill in each apart")
    if any(names.get(place) == ("id" if "id" in header.columns else "name") for place in line.merged_down):
        problems.add(origin, "the card's name is merged over rows that differ. Give each card one row")
        cells |= {"id": f"row_{line.number}"}  # or it would also be named as a duplicate
    for name in (name for name in shape.effect_columns if header.columns.get(name, [])[1:]):
        faults = list(header.faults(name, header.columns[name], [line]))
        for place_of_fault, cause in faults:
            problems.add(place_of_fault, cause)
        # Written in full, so that none takes its trigger from the column before.
        parts = [] if faults else [read_cell(shape.fields[name], line.at(place)) for place in header.columns[name]]
        cells[name] = "; ".join(filter(None, map(str, parts)))
    row = read_row(origin, cells, shape, problems, header.other_headers())
    return replace(row, source=Source(header.sheet, line.number, header.columns))


def foreign_columns(header: Header, lines: list[Line], rows: list[Row]) -> Iterator[str]:
    """A column none of whose cells can be read may mean something else to its owner."""
    for name, places in header.columns.items():
        own = [row for line, row in zip(lines, rows, strict=True) if not all(is_empty(line.at(p)) for p in places)]
        if (own[1:] or (own and name in header.guessed)) and not any(name in row.values for row in own):
            if name in header.shape.effect_columns:
                yield f'if {header.named(places)} holds printed text, rename it "text", and add a column "{name}"'
            else:
                lines_to_add = f"{map_line(header.shape, name, 'HEADER')}, or {map_line(header.shape, name)} for none"
                yield f"if {header.named(places)} is not our {name}, say which is {IN_A_FILE}: {lines_to_add}"


def cards_above(header: Header) -> Iterator[str]:
    for line in (line for line in header.sheet.lines if line.number < header.line.number):
        cells = filled(line, header.columns)
        if cells.keys() - COMMON and read_row("", cells, header.shape, Problems()).is_sound:
            yield f"{header.sheet.origin}, row {line.number} is above the header, and so was not read."
