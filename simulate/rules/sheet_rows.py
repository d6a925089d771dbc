"""Which of a sheet's columns and lines are the table, and which are its owner's titles, notes and sums."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches

from simulate.errors import InputError
from simulate.rules.card_tables import REQUIRED, Row, TableShape, is_empty, read_row, title_of
from simulate.rules.cell_kinds import NUMBER
from simulate.rules.kinds import spelling
from simulate.rules.problems import Problems
from simulate.rules.sheets import FAILED_FORMULA, HEADER_WITHIN, UNCALCULATED, Line, Sheet

COMMON = {"id", "name", "source"}  # columns that change no game
TOTAL = re.compile(r"(grand_|sub_?)?(totals?|sum)")

Columns = Mapping[str, int]


def read_rows(sheet: Sheet, shape: TableShape, problems: Problems) -> list[Row]:
    header = find_header(sheet, shape)
    columns = match_columns(sheet, header, shape)
    lines = [line for line in sheet.lines if line.number > header.number and not is_remark(line, columns)]
    if len(lines) > shape.most_rows:
        raise InputError(f"{sheet.origin}: it has {len(lines):,} rows, and the most is {shape.most_rows}")
    problems.warnings += doubts(sheet, shape, header, columns, lines)
    rows = []
    for line in lines:
        origin = f"{sheet.origin}, row {line.number}"
        if any(line.cells[len(header.cells) :]):
            problems.add(origin, "it has more cells than the header; put quotes round a cell that holds the delimiter")
        rows.append(read_row(origin, filled(line, columns), shape, problems))
    return rows


def filled(line: Line, columns: Columns) -> dict[str, str]:
    cells = {name: line.cells[place] for name, place in columns.items() if place < len(line.cells)}
    return {name: cell for name, cell in cells.items() if not is_empty(cell)}


def find_header(sheet: Sheet, shape: TableShape) -> Line:
    header = max(sheet.lines[:HEADER_WITHIN], key=lambda line: shape.likeness(line.cells), default=None)
    if header is None:
        raise InputError(f"{sheet.origin}: the file is empty")
    if not shape.likeness(header.cells):
        raise InputError(f"{sheet.origin}: no row is a header such as {', '.join(shape.fields)}")
    return header


def match_columns(sheet: Sheet, header: Line, shape: TableShape) -> dict[str, int]:
    """Other columns are the owner's notes, unless one looks like a slip for a column that is absent."""
    exact, problems = list(map(spelling, header.cells)), Problems()
    # Beside "Name", "Name (French)" is a note.
    titles = [title if title_of(title) in exact else title_of(title) for title in exact]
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


def is_remark(line: Line, columns: Columns) -> bool:
    """A comment, the header over again, a sum, or a row with nothing but notes."""
    first, cells = line.cells[0], filled(line, columns)
    is_comment = first.startswith("#") and not any(line.cells[1:]) and not FAILED_FORMULA.fullmatch(first)
    is_header = all(title_of(cell) == name for name, cell in cells.items()) and len(cells) == len(columns)
    return is_comment or is_header or not cells or is_sum(line, cells)


def is_sum(line: Line, cells: Mapping[str, str]) -> bool:
    """The word "Total" and numbers. The word may be in a column of notes."""
    words = [cell for cell in cells.values() if cell != UNCALCULATED and not NUMBER.fullmatch(cell)]
    label = words or ([] if cells.keys() & {"id", "name"} else line.cells[:1])
    return len(label) == 1 and bool(TOTAL.fullmatch(title_of(label[0])))


def doubts(sheet: Sheet, shape: TableShape, header: Line, columns: Columns, lines: Sequence[Line]) -> Iterator[str]:
    """Where what is taken for a note may be meant for the game, or the other way round."""
    absent = [name for name in shape.fields if name not in columns and name not in COMMON]
    notes = [f'"{cell}"' for place, cell in enumerate(header.cells) if cell and place not in columns.values()]
    if absent and notes:
        yield f"{sheet.origin} has no column {' or '.join(absent)}; taken for notes: {', '.join(notes)}."
    for line in sheet.lines[: sheet.lines.index(header)]:
        if (cells := filled(line, columns)).keys() - COMMON and read_row("", cells, shape, Problems()).is_sound:
            yield f"{sheet.origin}, row {line.number} is above the header, and so was not read."
    bare = [str(line.number) for line in lines if len(filled(line, columns)) == 1]
    if bare and "copies" in shape.fields and columns.keys() - COMMON:
        yield f"{sheet.origin}: a name alone counts as a card (row {', '.join(bare)}). Start a heading with #."
