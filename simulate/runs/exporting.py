"""A result folder's tables, or a study's, for a spreadsheet."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from simulate.errors import InputError, unknown
from simulate.files import write_large_files
from simulate.paths import PathLike
from simulate.planning.experiments import MOST_GAMES
from simulate.planning.plans import paths, several, whole
from simulate.report.folder import SUMMARY, stored_summary
from simulate.report.spreadsheets import MOST_ROWS, Cell, LongTable, write_csv, write_workbook
from simulate.store.folders import chunk_file_name
from simulate.store.json_schema import NAME
from simulate.store.manifest import FILE_NAME
from simulate.store.reader import StoredRun

WORKBOOK, OTHER_FILES = ".xlsx", (".csv", ".tsv", ".xls", ".xlsm", ".ods", ".numbers")
ROWS_AT_ONCE = 4096

Only = str | Sequence[str] | None


def export(folder: PathLike, out: PathLike, *, only: Only = None, games: int | None = None) -> dict[str, Any]:
    """Write the tables of a result folder or a saved study for a spreadsheet, and return what `--json` prints.

    It writes one workbook if `out` ends in .xlsx, and otherwise a folder of CSV files. `only` names the tables to
    write, and `games` keeps only the first so many games.
    """
    (source,), (target,) = paths("the folder", [folder]), paths("out", [out])
    is_workbook = target.suffix.lower() == WORKBOOK
    if target.suffix.lower() in OTHER_FILES and not target.is_dir():
        raise InputError(f"{target}: name a file that ends in {WORKBOOK}, or a folder, for a CSV file of each table")
    if (source / SUMMARY).exists() and not (source / FILE_NAME).exists():
        tables, kept, warnings = study_tables(source, only, games)
    else:
        tables, kept, warnings = run_tables(source, target, only, games)
    files = {table.name: target if is_workbook else target / f"{table.name}.csv" for table in tables}
    if is_workbook:
        write_large_files(target.parent, {target.name: partial(write_workbook, tables)})
    else:
        write_large_files(target, {files[table.name].name: partial(write_csv, table) for table in tables})
    for table in (table for table in tables if table.length > MOST_ROWS):
        warnings.append(f"{files[table.name]} is whole, but a spreadsheet shows only its first {MOST_ROWS:,} rows.")
    written = [{"name": table.name, "rows": table.length, "file": str(files[table.name])} for table in tables]
    return {"folder": str(source), "out": str(target), "games": kept, "tables": written, "warnings": warnings}


def chosen(folder: Path, names: Collection[str], only: Only) -> list[str]:
    wanted = [word.strip().lower() for text in several(only) for word in str(text).split(",") if word.strip()]
    for name in (name for name in wanted if name not in names):
        raise InputError(f"{folder}: {unknown('table', name, names)}")
    return list(dict.fromkeys(wanted or names))


def study_tables(folder: Path, only: Only, games: int | None) -> tuple[list[LongTable], None, list[str]]:
    if games is not None:
        raise InputError(f"{folder} holds a study, whose tables have no row for each game; leave out -n")
    summary = stored_summary(folder)
    found = {
        name: rows
        for name, rows in summary.items()
        if NAME.fullmatch(name) and isinstance(rows, list) and rows and all(isinstance(r, dict) and r for r in rows)
    }
    if not found:
        raise InputError(f"{folder / SUMMARY} {'holds no table' if summary else 'is damaged'}")
    tables = [table_of(name, found[name]) for name in chosen(folder, found, only)]
    return tables, None, [f"{folder} holds an unfinished study."] if summary.get("complete") is False else []


def table_of(name: str, rows: Sequence[dict[str, Any]]) -> LongTable:
    columns = list({key: None for row in rows for key in row})
    return LongTable(name, columns, len(rows), ([plain(row.get(key)) for key in columns] for row in rows))


def plain(value: Any) -> Cell:
    return value if isinstance(value, str | int | float | None) else str(value)


def run_tables(folder: Path, target: Path, only: Only, games: int | None) -> tuple[list[LongTable], int, list[str]]:
    run = StoredRun(folder)
    kept = run.games if games is None else min(run.games, whole("the number of games", games, 1, MOST_GAMES))
    for name in run.manifest["tables"]:
        if target.resolve().is_relative_to((folder / name).resolve()):
            raise InputError(f"{target}: other programs read every file in {folder / name} as rows; write elsewhere")
    names = chosen(folder, run.manifest["tables"], only)
    if target.suffix.lower() == WORKBOOK:
        fitting, longest = min((games_that_fit(run, name, kept), name) for name in names)
        if fitting < kept:
            cause = f"the table {longest} has more than the {MOST_ROWS:,} rows that a sheet holds"
            advice = f"Give -n {fitting} for the games that fit, --only for other tables, or a folder for CSV files"
            raise InputError(f"{folder}: {cause}. {advice}.")
    tables = []
    for name in names:
        columns = run.read_chunk(name, run.chunks[0]).column_names
        length = sum(part.num_rows for _, part in parts(run, name, kept, ["game"]))
        tables.append(LongTable(name, columns, length, rows_of(run, name, kept, columns)))
    planned = run.manifest["progress"]["games"]
    warnings = [] if run.is_complete else [f"{folder} is a partial run: {run.games:,} of {planned:,} games."]
    return tables, kept, warnings + [f"These are the first {kept:,} of its {run.games:,} games."] * (kept < run.games)


def parts(run: StoredRun, table: str, games: int, columns: Sequence[str]) -> Iterator[tuple[range, pa.Table]]:
    """The first so many stored games and their rows, a chunk at a time."""
    for chunk in run.chunks:
        if not (wanted := chunk[:games]):
            return
        rows = run.read_chunk(table, chunk, columns)
        if rows.column_names != list(columns) or "game" not in columns:
            raise InputError(f"{run.folder / table / chunk_file_name(chunk)} is damaged: it lacks some columns")
        yield wanted, rows.slice(0, np.searchsorted(rows["game"].to_numpy(), wanted.stop))
        games -= len(wanted)


def games_that_fit(run: StoredRun, table: str, games: int) -> int:
    """It reads no further than a sheet's worth of rows."""
    fitting, room = 0, MOST_ROWS
    for held, rows in parts(run, table, games, ["game"]):
        if rows.num_rows > room:
            return fitting + int(rows["game"][room].as_py()) - held.start
        fitting, room = fitting + len(held), room - rows.num_rows
    return fitting


def rows_of(run: StoredRun, table: str, games: int, columns: Sequence[str]) -> Iterator[Sequence[Cell]]:
    for _, rows in parts(run, table, games, columns):
        for batch in rows.to_batches(ROWS_AT_ONCE):
            yield from zip(*map(cells_of, batch.columns), strict=True)


def cells_of(column: pa.Array) -> list[Any]:
    column = column.dictionary_decode() if pa.types.is_dictionary(column.type) else column
    is_plain = pa.types.is_integer(column.type) or pa.types.is_floating(column.type)
    return list(column.to_pylist() if is_plain else map(plain, column.to_pylist()))
