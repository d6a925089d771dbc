"""The sheets of an .xlsx workbook."""

import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from simulate.errors import InputError
from simulate.rules.sheets import UNCALCULATED, Line, Sheet, sheet_of
from simulate.rules.text import LARGEST_FILE

LARGEST_WORKBOOK = 10 * LARGEST_FILE  # unzipped, without its pictures


def read_workbook(path: Path) -> list[Sheet]:
    import openpyxl  # slow to import, and few runs need it

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(part.file_size for part in archive.infolist() if "/media/" not in part.filename) > LARGEST_WORKBOOK:
                raise InputError(f"{path}: the workbook holds more than {LARGEST_WORKBOOK:,} bytes")
        with warnings.catch_warnings(), path.open("rb") as file:
            warnings.simplefilter("ignore")  # about styles and extensions, which do not matter here
            values, formulas = (openpyxl.load_workbook(file, read_only=True, data_only=only) for only in (True, False))
            return [
                squared(sheet_of(f'{path}, sheet "{shown.title}"', shown.title, cell_values(shown, typed)))
                for shown, typed in zip(values.worksheets, formulas.worksheets, strict=True)
            ]
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror or error}") from None
    except Exception:  # openpyxl lets through whatever its parsers raise
        raise InputError(f"{path}: this is not an .xlsx workbook, or it is damaged or has a password") from None


def cell_values(shown: Any, typed: Any) -> Iterator[list[Any]]:
    for sheet in (shown, typed):
        sheet.reset_dimensions()  # some programs write wrong ones
    for row, typed_row in zip(shown.iter_rows(), typed.iter_rows(), strict=True):
        yield [
            UNCALCULATED if source.data_type == "f" and cell.value is None and cell.data_type == "n" else cell.value
            for cell, source in zip(row, typed_row, strict=True)
        ]


def squared(sheet: Sheet) -> Sheet:
    """As when saved as CSV, so that a note beside the table is in an untitled column."""
    width = max((len(line.cells) for line in sheet.lines), default=0)
    return sheet._replace(lines=[Line(number, cells + [""] * (width - len(cells))) for number, cells in sheet.lines])
