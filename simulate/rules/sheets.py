"""Spreadsheet files as grids of clean text, however they were saved."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from simulate.errors import InputError
from simulate.rules.text import decoded

DELIMITERS = ",;\t|"
HEADER_WITHIN = 50  # rows
MOST_COLUMNS, MOST_LINES = 200, 5000
FORMULA_START = re.compile(r"'*[=+\-@]")
INVISIBLE = dict.fromkeys([*map(ord, "\xad\u200b\u200e\u200f\u2060\ufeff"), *range(0x202A, 0x202F)])
GARBLED_MARK = "\ufeff".encode().decode("cp1252")  # left when an editor saves one of our files as Windows-1252
UNCALCULATED = "#UNCALCULATED!"  # stands for a formula whose value the workbook lacks
FAILED_FORMULA = re.compile(r"#(N/A|NAME\?|(DIV/0|REF|VALUE|NUM|NULL|SPILL|CALC|ERROR|UNCALCULATED)!)|Err:\d{3}")


class Line(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]
    merged_across: Mapping[int, int] = MappingProxyType({})  # by place: the one on the left whose cell covers it
    merged_down: frozenset[int] = frozenset()  # the places that a cell from above covers, and fills
    sums: frozenset[int] = frozenset()  # the places whose formula sums up the cells above

    def at(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


class Sheet(NamedTuple):
    origin: str
    title: str
    lines: list[Line]  # none of them blank
    notices: tuple[str, ...] = ()
    is_hidden: bool = False


def clean(cell: Any) -> str:
    if cell is None or cell == "":
        return ""
    if isinstance(cell, float):
        cell = f"{cell:.15g}"  # as a spreadsheet shows it, without a formula's rounding error
    text = unicodedata.normalize("NFC", str(cell)).translate(INVISIBLE).removeprefix(GARBLED_MARK)
    text = "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))
    return text[1:] if text.startswith("'") and FORMULA_START.match(text) else text


def as_cell(text: str) -> str:
    """Text that a spreadsheet will not run as a formula. `clean` undoes it."""
    is_number = re.fullmatch(r"-\d+(\.\d+)?", text)
    return f"'{text}" if FORMULA_START.match(text) and not is_number else text


def sheet_of(origin: str, title: str, rows: Iterable[Sequence[Any]]) -> Sheet:
    lines = []
    for number, row in enumerate(rows, 1):
        if any(row[MOST_COLUMNS:]):
            raise InputError(f"{origin}, row {number}: it has more than {MOST_COLUMNS} columns")
        if row and any(cells := list(map(clean, row[:MOST_COLUMNS]))):
            lines.append(Line(number, cells))
        if len(lines) > MOST_LINES:
            raise InputError(f"{origin}: it has more than {MOST_LINES:,} rows")
    return Sheet(origin, title, lines)


def read_delimited(path: Path, likeness: Callable[[list[str]], int]) -> Sheet:
    """The delimiter is the one under which some early row has the most `likeness` to a header."""
    text, notices = decoded(path)
    text = text.removeprefix(GARBLED_MARK)

    def best_header(delimiter: str) -> int:
        early = islice((line for line in text.split("\n") if line.strip(f' "{DELIMITERS}')), HEADER_WITHIN)
        rows = (line.split(delimiter)[:MOST_COLUMNS] for line in early)
        return max((likeness([clean(cell).strip('"') for cell in row]) for row in rows), default=0)

    def rows(text: str) -> Iterable[list[str]]:
        number = 1
        try:
            for row in csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True):
                yield row
                number += 1
        except csv.Error as error:
            cause = "is too long" if "field limit" in str(error) else 'opens with a " and does not end with one'
            raise InputError(f"{path}, row {number}: a cell {cause}") from None

    delimiter = max(DELIMITERS, key=best_header)
    # A space after a closing quote is a stray one, but would make the strict reader give up.
    stray = re.compile(rf'"[^\S\n{delimiter}]+(?={re.escape(delimiter)}|$)', re.MULTILINE)
    return sheet_of(str(path), path.stem, rows(stray.sub('"', text)))._replace(notices=notices)
