"""Tables of any length as CSV files or a workbook, a row at a time, with text kept as text."""

import csv
import math
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from simulate.errors import InputError
from simulate.rules.sheets import as_cell

# Excel's limits. One more row holds the header.
MOST_ROWS, MOST_COLUMNS, LONGEST_CELL, LONGEST_SHEET_NAME = 1_048_575, 16_384, 32_767, 31
LARGEST_EXACT = 10**15 - 1
MADE = datetime(2000, 1, 1)  # in place of the clock, so that the same rows give the same file

Cell = str | int | float | bool | None


class LongTable(NamedTuple):
    name: str
    columns: Sequence[str]
    length: int
    rows: Iterable[Sequence[Cell]]  # to be read once


@lru_cache(maxsize=4096)
def inert(text: str) -> str:
    """Some spreadsheets skip white space before they look for a formula."""
    return f"'{text}" if as_cell(text.lstrip()) != text.lstrip() else text


def write_csv(table: LongTable, path: Path) -> None:
    """With a byte order mark, without which Excel garbles accents."""
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        rows = chain([table.columns], table.rows)
        csv.writer(file).writerows([inert(cell) if type(cell) is str else cell for cell in row] for row in rows)


def write_workbook(tables: Sequence[LongTable], path: Path) -> None:
    """The library keeps its working files beside `path`."""
    for table in tables:
        if table.length > MOST_ROWS or len(table.columns) > MOST_COLUMNS or len(table.name) > LONGEST_SHEET_NAME:
            most = f"{MOST_ROWS:,} rows, {MOST_COLUMNS:,} columns and a name of {LONGEST_SHEET_NAME} characters"
            raise InputError(f"{table.name} does not fit a sheet, which has at most {most}; name a folder, for CSV")
    book = Workbook(path, {"constant_memory": True, "tmpdir": path.parent, "use_zip64": True})
    book.set_properties({"created": MADE})
    bold, as_text = book.add_format({"bold": True, "num_format": "@"}), book.add_format({"num_format": "@"})
    for table in tables:
        sheet = book.add_worksheet(table.name)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, table.length, len(table.columns) - 1)
        for place, name in enumerate(table.columns):
            sheet.set_column(place, place, len(name) + 5)  # with room for the filter's button
        for number, row in enumerate(chain([table.columns], table.rows)):
            for place, cell in enumerate(row):
                if isinstance(cell, bool):
                    sheet.write_boolean(number, place, cell)
                elif isinstance(cell, str):
                    write_text(sheet, number, place, cell, as_text if number else bold)
                elif cell is not None:
                    if abs(cell) <= LARGEST_EXACT or (isinstance(cell, float) and math.isfinite(cell)):
                        sheet.write_number(number, place, cell)
                    else:
                        write_text(sheet, number, place, str(cell), as_text)
    try:
        book.close()
    except FileCreateError as error:
        raise error.args[0] from None


def write_text(sheet: Any, row: int, column: int, text: str, style: Any) -> None:
    if len(text) > LONGEST_CELL:
        cause = f"a cell holds at most {LONGEST_CELL:,} characters; name a folder, for CSV"
        raise InputError(f"{sheet.name}, row {row + 1}, column {column + 1}: {cause}")
    text = text.encode(errors="replace").decode()
    if text.startswith("<r>"):  # the library would take it for its own markup, unless it comes in pieces
        sheet.write_rich_string(row, column, "<", "r", text[2:], style)
    else:
        sheet.write_string(row, column, text, style)
