"""A copy of a designer's sheet with some cells changed. Its headers, notes and order stay as they are."""

from collections.abc import Iterable, Mapping
from typing import Any

from simulate.errors import InputError
from simulate.rules.card_files import Tables
from simulate.rules.card_tables import as_csv
from simulate.rules.cell_kinds import cell_text
from simulate.rules.kinds import spelling


class SheetCopy:
    def __init__(self, tables: Tables, keys: Iterable[str]) -> None:
        """`keys` are those of the cells that may change, as `--set` takes them."""
        self.cells, sheets = dict[str, tuple[int, int]](), {}
        for key in keys:
            table, card, column = [*key.split(".", 2), "", ""][:3]
            source = next((row.source for row in tables.get(table, ()) if row.id == spelling(card)), None)
            if source is None or len(places := source.columns.get(spelling(column), ())) != 1:
                raise InputError(f"{key} is not one cell of a sheet, so write the fix to a FILE.toml")
            self.cells[key], sheets[source.sheet.origin] = (source.line, places[0]), (source.sheet, table)
        if len(sheets) > 1:
            raise InputError(f"the cells are in several sheets ({', '.join(sheets)}), so write the fix to a FILE.toml")
        ((self.sheet, self.table),) = sheets.values()

    def text(self, changes: Mapping[str, Any]) -> str:
        lines = {line.number: list(line.cells) for line in self.sheet.lines}
        for key, value in changes.items():
            number, place = self.cells[key]
            lines[number] += [""] * (place + 1 - len(lines[number]))
            lines[number][place] = cell_text(tuple(value) if isinstance(value, list) else value)
        return as_csv(lines.get(number, []) for number in range(1, max(lines) + 1))
