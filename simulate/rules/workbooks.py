"""The sheets of an .xlsx workbook."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from simulate.errors import InputError
from simulate.rules.sheets import MOST_COLUMNS, MOST_LINES, UNCALCULATED, Line, Sheet, sheet_of
from simulate.rules.text import LARGEST_FILE

LARGEST_WORKBOOK = 10 * LARGEST_FILE  # unzipped, without its pictures
SUM_OF_A_COLUMN = re.compile(r"=(?:ROUND\()?(?:SUM|SUBTOTAL|AVERAGE|COUNT)[A-Z]*\(.*?(?:\b([A-Z]+)\d+:\1\d+|\[[^@])")


def read_workbook(path: Path) -> list[Sheet]:
    import openpyxl  # slow to import, and few runs need it

    try:
        with zipfile.ZipFile(path) as archive, warnings.catch_warnings(), path.open("rb") as file:
            if sum(part.file_size for part in archive.infolist() if "/media/" not in part.filename) > LARGEST_WORKBOOK:
                raise InputError(f"{path}: the workbook holds more than {LARGEST_WORKBOOK:,} bytes")
            warnings.simplefilter("ignore")  # about styles and extensions, which do not matter here
            values, formulas = (openpyxl.load_workbook(file, read_only=True, data_only=only) for only in (True, False))
            return [
                read_sheet(f'{path}, sheet "{shown.title}"', shown, typed, archive)
                for shown, typed in zip(values.worksheets, formulas.worksheets, strict=True)
            ]
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror or error}") from None
    except Exception:  # openpyxl lets through whatever its parsers raise
        raise InputError(f"{path}: this is not an .xlsx workbook, or it is damaged or has a password") from None


def elements(archive: zipfile.ZipFile, part: str, tag: str) -> list[ElementTree.Element]:
    """For what openpyxl tells only if it builds every cell, however many a merged range covers."""
    return ElementTree.fromstring(archive.read(part)).findall(f".//{{*}}{tag}") if part in archive.namelist() else []


def read_sheet(origin: str, shown: Any, typed: Any, archive: zipfile.ZipFile) -> Sheet:
    if shown.sheet_state != "visible":
        return Sheet(origin, shown.title, [], is_hidden=True)
    # A program that cannot calculate stores no value or a 0, and asks whoever opens the workbook to do it.
    is_stale = any(
        each.get("fullCalcOnLoad") in ("1", "true") for each in elements(archive, "xl/workbook.xml", "calcPr")
    )
    sums: dict[int, set[int]] = {}

    def rows() -> Iterator[list[Any]]:
        for sheet in (shown, typed):
            sheet.reset_dimensions()  # some programs write wrong ones
        for row, typed_row in zip(shown.iter_rows(), typed.iter_rows(), strict=True):
            values = [cell.value for cell in row]
            for place, source in enumerate(typed_row):
                if source.data_type == "f":
                    if row[place].data_type == "n" and (values[place] is None or (is_stale and values[place] == 0)):
                        values[place] = UNCALCULATED
                    found = SUM_OF_A_COLUMN.match(str(source.value).upper().replace("$", ""))
                    if found and found[1] in (None, source.column_letter):
                        sums.setdefault(source.row, set()).add(place)
            yield values

    sheet = sheet_of(origin, shown.title, rows())
    # As wide as when saved as CSV, so that a note beside the table is in an untitled column.
    width = max((len(line.cells) for line in sheet.lines), default=0)
    lines = {
        line.number: Line(
            line.number, line.cells + [""] * (width - len(line.cells)), sums=frozenset(sums.get(line.number, ()))
        )
        for line in sheet.lines
    }
    merged = [each.get("ref", "") for each in elements(archive, shown._worksheet_path, "mergeCell")]
    return sheet._replace(lines=unmerged(lines, merged, origin))


def unmerged(lines: dict[int, Line], ranges: list[str], origin: str) -> list[Line]:
    """A merged cell's text stands in each filled row that it covers."""
    from openpyxl.utils import range_boundaries

    end, covered = max(lines, default=0), 0
    for left, top, right, bottom in ([bound or 1 for bound in range_boundaries(each)] for each in ranges):
        if top in lines and (text := lines[top].at(left - 1)):
            numbers, places = range(top, min(bottom, end) + 1), range(left, min(right, len(lines[top].cells)))
            if (covered := covered + len(numbers) * (1 + len(places))) > MOST_LINES * MOST_COLUMNS:
                raise InputError(f"{origin}: its merged cells cover more than {MOST_LINES * MOST_COLUMNS:,} cells")
            for line in (lines[number] for number in numbers if number in lines):
                line.cells[left - 1 : left + len(places)] = [text, *[""] * len(places)]
                across = {**line.merged_across, **dict.fromkeys(places, left - 1)}
                down = line.merged_down | {left - 1} if line.number > top else line.merged_down
                lines[line.number] = line._replace(merged_across=across, merged_down=down)
    return list(lines.values())
