"""Spreadsheet files as grids of clean text, however they were saved."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from simulate.errors import InputError
from simulate.rules.text import LARGEST_FILE, read_text

DELIMITERS = ",;\t|"
HEADER_WITHIN = 50  # rows
LARGEST_WORKBOOK = 20 * LARGEST_FILE  # unzipped
MOST_COLUMNS = 200
FORMULA_START = re.compile(r"'*[=+\-@]")
INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))


class Line(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]


class Sheet(NamedTuple):
    origin: str
    title: str
    lines: list[Line]  # none of them blank


def clean(cell: Any) -> str:
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    text = unicodedata.normalize("NFC", "" if cell is None else str(cell)).translate(INVISIBLE)
    text = "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))
    return text[1:] if text.startswith("'") and FORMULA_START.match(text) else text


def as_cell(text: str) -> str:
    """Text that a spreadsheet will not run as a formula. `clean` undoes it."""
    is_number = re.fullmatch(r"-\d+(\.\d+)?", text)
    return f"'{text}" if FORMULA_START.match(text) and not is_number else text


def read_delimited(path: Path, likeness: Callable[[list[str]], int]) -> Sheet:
    """The delimiter is the one under which some early row has the most `likeness` to a header."""
    text = read_text(path)

    def best_header(delimiter: str) -> int:
        early = islice(filter(str.strip, text.split("\n")), HEADER_WITHIN)
        return max((likeness([clean(cell).strip('"') for cell in line.split(delimiter)]) for line in early), default=0)

    delimiter = max(DELIMITERS, key=best_header)
    # A space after a closing quote is a stray one, but would make the strict reader give up.
    text = re.sub(rf'" +(?={re.escape(delimiter)}|$)', '"', text, flags=re.MULTILINE)
    lines, number = [], 0
    try:
        for number, row in enumerate(
            csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True), 1
        ):
            if any(row):
                lines.append(Line(number, list(map(clean, row))))
    except csv.Error as error:
        cause = (
            "a cell is too long" if "field limit" in str(error) else 'a cell opens with a " and does not end with one'
        )
        raise InputError(f"{path}, row {number + 1}: {cause}") from None
    return Sheet(str(path), path.stem, [line for line in lines if any(line.cells)])


def read_workbook(path: Path) -> list[Sheet]:
    import openpyxl  # slow to import, and few runs need it

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(part.file_size for part in archive.infolist() if "/media/" not in part.filename) > LARGEST_WORKBOOK:
                raise InputError(f"{path}: the workbook holds more than {LARGEST_WORKBOOK:,} bytes")
        with warnings.catch_warnings(), path.open("rb") as file:
            warnings.simplefilter("ignore")  # about styles and extensions, which do not matter here
            values, formulas = (openpyxl.load_workbook(file, read_only=True, data_only=only) for only in (True, False))
            sheets = []
            for shown, typed in zip(values.worksheets, formulas.worksheets, strict=True):
                origin = f'{path}, sheet "{shown.title}"'
                sheets.append(Sheet(origin, shown.title, list(workbook_lines(origin, shown, typed))))
            return sheets
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror or error}") from None
    except Exception:  # openpyxl lets through whatever its parsers raise
        raise InputError(f"{path}: this is not an .xlsx workbook, or it is damaged or has a password") from None


def workbook_lines(origin: str, shown: Any, typed: Any) -> Iterator[Line]:
    for sheet in (shown, typed):
        sheet.reset_dimensions()  # some programs write wrong ones
    for number, (row, typed_row) in enumerate(zip(shown.iter_rows(), typed.iter_rows(), strict=True), 1):
        for cell, typed_cell in zip(row[:MOST_COLUMNS], typed_row, strict=False):
            if typed_cell.data_type == "f" and cell.value is None and cell.data_type == "n":
                advice = "open the workbook in a spreadsheet program and save it"
                raise InputError(f"{origin}, cell {typed_cell.coordinate}: its formula has no stored value; {advice}")
        cells = [clean(cell.value) for cell in row[:MOST_COLUMNS]]
        if any(cells):
            yield Line(number, cells)
