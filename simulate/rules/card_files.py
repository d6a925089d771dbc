"""Which of a user's files hold which tables, and how they are laid over the game's own."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from simulate.errors import InputError, unknown
from simulate.rules.card_tables import Row, TableShape, read_row, read_rows
from simulate.rules.layers import Layer
from simulate.rules.problems import Problems
from simulate.rules.sheets import Sheet, read_delimited, read_workbook

Tables = dict[str, list[Row]]

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm")
UNREADABLE_SUFFIXES = (".xls", ".xlsb", ".ods", ".numbers")
ADDITIONS = {"additions", "addition"}


class Supplied(NamedTuple):
    shape: TableShape
    sheet: Sheet
    adds: bool


def words_in(title: str) -> list[str]:
    return re.findall(r"[a-z]+", title.lower())


def shape_named(title: str, shapes: Sequence[TableShape]) -> TableShape | None:
    """By the last word that names a table: "monster drops" holds drops."""
    by_word = {word: shape for shape in shapes for word in (shape.one, shape.name)}
    return next((by_word[word] for word in reversed(words_in(title)) if word in by_word), None)


def table_files(path: Path, shapes: Sequence[TableShape]) -> list[Path]:
    """Excel saves Unicode text as .txt, but so do people their notes: such a file counts only under a table's name."""

    def is_table(file: Path) -> bool:
        suffix = file.suffix.lower()
        if suffix == ".txt":
            return file.stem.lower() in [shape.name + tail for shape in shapes for tail in ("", "_additions")]
        return suffix in TABLE_SUFFIXES or (suffix in UNREADABLE_SUFFIXES and not has_export(file))

    def has_export(file: Path) -> bool:
        return (
            path.is_dir()
            and any(other.suffix.lower() in TABLE_SUFFIXES for other in path.iterdir())
            and (shape_named(file.stem, shapes) is None or any(file.with_suffix(s).exists() for s in TABLE_SUFFIXES))
        )

    files = sorted(file for file in path.iterdir() if file.name[0] not in ".~") if path.is_dir() else [path]
    return list(filter(is_table, files))


def tables_in(file: Path, shapes: Sequence[TableShape]) -> Iterator[Supplied]:
    suffix, shape = file.suffix.lower(), shape_named(file.stem, shapes)
    adds = not ADDITIONS.isdisjoint(words_in(file.stem))
    names = ", ".join(known.name for known in shapes)
    if suffix in UNREADABLE_SUFFIXES:
        raise InputError(f"{file}: {suffix} files cannot be read; save it as .xlsx or .csv")
    if not suffix.startswith(".xls"):
        if shape is None:
            raise InputError(f"{file}: its name must say which table it is: {names}")
        yield Supplied(shape, read_delimited(file, shape.likeness), adds)
        return
    sheets = [sheet for sheet in read_workbook(file) if sheet.lines]
    named = {sheet.title: found for sheet in sheets if (found := shape_named(sheet.title, shapes))}
    for sheet in sheets:
        found = named.get(sheet.title) if named else shape
        # Other sheets are notes, unless they look like a table under a wrong name.
        looks = max(known.likeness(line.cells) for known in ([found] if found else shapes) for line in sheet.lines[:50])
        if found and (named or looks or len(sheets) == 1):
            yield Supplied(found, sheet, adds or not ADDITIONS.isdisjoint(words_in(sheet.title)))
        elif not found and looks > 2:
            raise InputError(f"{sheet.origin}: its name must say which table it is: {names}")
    if not named and not (shape and any(shape.likeness(line.cells) for s in sheets for line in s.lines[:50])):
        raise InputError(f"{file}: it needs a sheet that has a header and is named after its table: {names}")


def lay_files(tables: Tables, path: Path, shapes: Sequence[TableShape], problems: Problems) -> set[str]:
    """Replace or add to `tables`. Returns the names of those that could not be read at all."""
    supplied: list[Supplied] = []
    unread: set[str] = set()
    for file in table_files(path, shapes):
        try:
            supplied += tables_in(file, shapes)
        except InputError as error:
            problems.take(error)
            unread |= set(tables)
    replaced: dict[str, Sheet] = {}
    for shape, sheet, adds in sorted(supplied, key=lambda table: table.adds):
        try:
            if not adds and replaced.setdefault(shape.name, sheet) is not sheet:
                advice = 'remove one, or put "additions" in its name'
                raise InputError(f"{sheet.origin}: {replaced[shape.name].origin} also holds the {shape.name}; {advice}")
            rows = read_rows(sheet, shape, problems)
            tables[shape.name] = tables[shape.name] + rows if adds else rows
        except InputError as error:
            problems.take(error)
            unread.add(shape.name)
    return unread


def stored_tables(stored: Any, origin: str, shapes: Sequence[TableShape], problems: Problems) -> Tables:
    """From a manifest: for each table, a list of rows of text."""
    try:
        return {
            shape.name: [
                read_row(f"{origin}, {shape.name} {number}", cells, shape, problems)
                for number, cells in enumerate(stored[shape.name], 1)
            ]
            for shape in shapes
            if shape.name in stored
        }
    except (TypeError, AttributeError):
        raise InputError(f'{origin} is damaged: "cards" is of the wrong shape') from None


def lay_settings(tables: Tables, layer: Layer, shapes: Mapping[str, TableShape], problems: Problems) -> Layer:
    """Apply each `table.id.column` key to its cell, and return the layer without those keys."""
    rest = {}
    for key, value in layer.values.items():
        table, row_id, column = [*key.split(".", 2), "", ""][:3]
        if table not in shapes:
            rest[key] = value
            continue
        ids, fields, place = [row.id for row in tables[table]], shapes[table].fields, f"{layer.place(key)}: {key}"
        try:
            if not column:
                raise ValueError(f"write it as {table}.ID.COLUMN")
            if row_id not in ids:
                raise ValueError(unknown(shapes[table].one, row_id, ids))
            if column not in fields:
                raise ValueError(unknown("column", column, fields))
            rows = tables[table] = list(tables[table])
            rows[ids.index(row_id)] = rows[ids.index(row_id)].with_cell(fields[column], value, place)
        except ValueError as error:
            problems.add(place, error)
    return replace(layer, values=rest)
