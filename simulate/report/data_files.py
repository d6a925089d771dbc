"""A study's tables as JSON and CSV."""

import csv
import io
import math
from collections.abc import Mapping, Sequence
from typing import Any

from simulate.rules.sheets import as_cell

Row = Mapping[str, Any]


def as_json(value: Any) -> Any:
    """Plain lists, dicts and numbers. JSON has no infinity, so an open end is null."""
    if isinstance(value, Mapping):
        return {key: as_json(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(as_json, value))
    value = value.item() if hasattr(value, "item") else value
    return None if isinstance(value, float) and not math.isfinite(value) else value


def as_csv(rows: Sequence[Row]) -> str:
    """With a byte order mark, without which Excel garbles accents."""

    def cell(value: Any) -> Any:
        if isinstance(value, float | int | None):
            return round(value, 6) if isinstance(value, float) else value
        return as_cell(str(value))

    text, columns = io.StringIO(), list({key: None for row in rows for key in row})
    lines = [map(cell, columns), *([cell(as_json(row.get(column))) for column in columns] for row in rows)]
    csv.writer(text, lineterminator="\n").writerows(lines)
    return "\ufeff" + text.getvalue()
