"""Which of a user's files hold which tables, and how they are laid over the game's own."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from simulate.errors import InputError, unknown
from simulate.rules.card_tables import Row, TableShape, read_row
from simulate.rules.cell_kinds import tidied
from simulate.rules.kinds import spelling
from simulate.rules.layers import Layer
from simulate.rules.problems import Problems
from simulate.rules.sheet_rows import read_rows
from simulate.rules.sheets import HEADER_WITHIN, Sheet, read_delimited
from simulate.rules.workbooks import read_workbook

Tables = dict[str, list[Row]]

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm")
UNREADABLE_SUFFIXES = (".xls", ".xlsb", ".ods", ".numbers")
ADDITIONS = {"additions", "addition", "additional"}


class Supplied(NamedTuple):
    shape: TableShape
    sheet: Sheet
    adds: bool


def words_in(title: str) -> list[str]:
    return re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", title).lower())


def shape_named(title: str, shapes: Sequence[TableShape]) -> TableShape | None:
    """By the last words that name a table: "monster drops" holds drops."""
    by_words = {tuple(words_in(name)): shape for shape in shapes for name in (shape.one, shape.name)}
    words = tuple(words_in(title))
    phrases = (words[start:end] for end in range(len(words), 0, -1) for start in range(end))
    return next((by_words[phrase] for phrase in phrases if phrase in by_words), None)


def files_at(path: Path) -> list[Path]:
    """Hidden ones are editors' and operating systems' litter."""
    return sorted(file for file in path.iterdir() if file.name[0] not in ".~") if path.is_dir() else [path]


def table_files(path: Path, shapes: Sequence[TableShape]) -> list[Path]:
    def is_table(file: Path) -> bool:
        suffix, shape = file.suffix.lower(), shape_named(file.stem, shapes)
        if suffix == ".txt":
            return shape is not None and is_text_table(file, shape)
        if suffix in UNREADABLE_SUFFIXES:  # the original may lie beside what was exported from it
            exports = [shape_named(other.stem, shapes) for other in files if other.suffix.lower() in TABLE_SUFFIXES]
            return shape not in exports if shape else not exports
        return suffix in TABLE_SUFFIXES

    files = files_at(path)
    return list(filter(is_table, files))


def is_text_table(file: Path, shape: TableShape) -> bool:
    """Excel saves Unicode text as .txt, but so do people their notes: it needs a table's very name, or a header."""
    if set(words_in(file.stem)) - ADDITIONS == set(words_in(shape.name)):
        return True
    try:
        return best_likeness(read_delimited(file, shape.likeness), [shape]) > 1
    except InputError:
        return False


def best_likeness(sheet: Sheet, shapes: Sequence[TableShape]) -> int:
    return max((shape.likeness(line.cells) for shape in shapes for line in sheet.lines[:HEADER_WITHIN]), default=0)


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
    sheets = [sheet for sheet in read_workbook(file) if sheet.lines and not is_notes(sheet, shapes)]
    named = {sheet.title: found for sheet in sheets if (found := shape_named(sheet.title, shapes))}
    for sheet in sheets:
        found = named.get(sheet.title) if named else shape
        # Other sheets are notes, unless they look like a table under a wrong name.
        looks = best_likeness(sheet, [found] if found else shapes)
        if found and (named or looks or len(sheets) == 1):
            yield Supplied(found, sheet, adds or not ADDITIONS.isdisjoint(words_in(sheet.title)))
        elif not found and looks > 1:
            advice = 'or have "notes" in it'
            raise InputError(f"{sheet.origin}: its name must say which table it is ({names}), {advice}")
    if not named and not (shape and any(best_likeness(sheet, [shape]) for sheet in sheets)):
        raise InputError(f"{file}: it needs a sheet that has a header and is named after its table: {names}")


def is_notes(sheet: Sheet, shapes: Sequence[TableShape]) -> bool:
    """A sheet called "Monsters with notes" is still a table, if it has a header."""
    shape = shape_named(sheet.title, shapes)
    return "notes" in words_in(sheet.title) and not (shape and best_likeness(sheet, [shape]) > 1)


def lay_files(tables: Tables, path: Path, shapes: Sequence[TableShape], problems: Problems) -> set[str]:
    """Replace or add to `tables`. Returns the names of those that could not be read at all."""
    supplied: list[Supplied] = []
    unread: set[str] = set()
    files = table_files(path, shapes)
    skipped = [file for file in files_at(path) if file.suffix.lower() in UNREADABLE_SUFFIXES and file not in files]
    problems.warnings += [f"{file} was not read; edits to it count once saved as .csv or .xlsx." for file in skipped]
    for file in files:
        try:
            supplied += tables_in(file, shapes)
        except InputError as error:
            problems.take(error)
            named = shape_named(file.stem, shapes)
            unread |= {named.name} if named else set(tables)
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
            row_id, column = spelling(tidied(row_id)), spelling(column)
            if row_id not in ids:
                raise ValueError(unknown(shapes[table].one, row_id, ids))
            if column not in fields:
                raise ValueError(unknown("column", column, fields))
            rows = tables[table] = list(tables[table])
            rows[ids.index(row_id)] = rows[ids.index(row_id)].with_cell(fields[column], value, place)
        except ValueError as error:
            problems.add(place, error)
    return replace(layer, values=rest)
