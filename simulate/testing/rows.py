"""Lays the rows that a scene brings over the designer's rules."""

import csv
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from simulate.errors import InputError
from simulate.planning.plans import Paths, make_rules, paths
from simulate.testing.mistakes import place_of
from simulate.testing.stage import Stage

__tracebackhide__ = True

Rows = Sequence[Mapping[str, Any]]


def write_table(path: Path, rows: Rows) -> Path:
    """The header is all the rows' keys."""
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list({key: None for row in rows for key in row}))
        writer.writeheader()
        writer.writerows(rows)
    return path


def ids_in(game: str, rules: Paths) -> set[str] | None:
    """None without rules, or if they cannot be read alone: the scene says why when it reads them with its own rows."""
    if rules:
        with suppress(InputError):
            return {row["id"] for rows in make_rules(game, None, rules, None).card_cells().values() for row in rows}
    return None


def free_id(wanted: str, taken: set[str] | None) -> str:
    """For a scene's filler card, which must give way to a designer's card of the same id."""
    return f"scene_{wanted}" if wanted in (taken or ()) else wanted


def with_rows(stage: Stage, rules: Paths, known: Sequence[str], *additions: Mapping[str, Rows]) -> list[Path]:
    """The designer's paths, and then a folder that adds these rows to the `known` tables."""
    tables: dict[str, list[Mapping[str, Any]]] = {}
    for table, rows in (pair for given in additions for pair in given.items()):
        place_of("table", table, known)
        if rows:
            tables.setdefault(table, []).extend([rows] if isinstance(rows, Mapping) else rows)
    if not tables:
        return paths("rules", rules)
    folder = stage.new_folder()
    for table, rows in tables.items():
        write_table(folder / f"{table}_additions.csv", rows)
    return [*paths("rules", rules), folder]
