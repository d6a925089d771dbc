"""Which of a user's files hold which tables, and how they are laid over the game's own."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from simulate.errors import InputError, unknown
from simulate.rules.card_tables import Row, TableShape, read_row
from simulate.rules.cell_kinds import NUMBER, tidied
from simulate.rules.column_map import ColumnMap
from simulate.rules.header_names import likeness
from simulate.rules.headers import mapped_likeness
from simulate.rules.kinds import spelling
from simulate.rules.layers import Layer
from simulate.rules.problems import Problems
from simulate.rules.sheet_rows import read_rows
from simulate.rules.sheets import HEADER_WITHIN, Sheet, read_delimited
from simulate.rules.workbooks import read_workbook

Tables = dict[str, list[Row]]
Measure = Callable[[Sequence[str], TableShape], int]  # of a row's likeness to a header

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm")
ADDITIONS = {"additions", "addition", "additional"}
SIDE_WORDS = {"notes", "stats", "statistics", "summary", "totals", "counts", "chart", "charts", "pivot", "analysis"}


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
    files = [file for file in path.iterdir() if file.name[0] not in ".~"] if path.is_dir() else [path]
    return sorted(files, key=lambda file: file.name)  # paths would sort otherwise on Windows


def is_addition(title: str) -> bool:
    return not ADDITIONS.isdisjoint(words_in(title))


def table_files(path: Path, shapes: Sequence[TableShape]) -> list[Path]:
    def is_table(file: Path) -> bool:
        suffix, shape = file.suffix.lower(), shape_named(file.stem, shapes)
        if suffix in (".txt", ""):
            return file.is_file() and (
                is_text_table(file, shape) if shape else any(has_header(file, each, 2) for each in shapes)
            )
        return suffix in TABLE_SUFFIXES

    return list(filter(is_table, files_at(path))) if shapes else []


def is_text_table(file: Path, shape: TableShape) -> bool:
    """Excel saves Unicode text as .txt, but so do people their notes: it needs a table's very name, or a header."""
    return is_named_just(file.stem, shape) or has_header(file, shape, 1)


def has_header(file: Path, shape: TableShape, columns: int) -> bool:
    """Of more than so many of the table's columns."""
    try:
        return best_likeness(read_delimited(file, partial(likeness, shape=shape)), [shape]) > columns
    except InputError:
        return False


def is_named_just(title: str, shape: TableShape) -> bool:
    return set(words_in(title)) - ADDITIONS - {"csv", "tsv"} == set(words_in(shape.name))


def best_likeness(sheet: Sheet, shapes: Sequence[TableShape], measure: Measure = likeness) -> int:
    return max((measure(line.cells, shape) for shape in shapes for line in sheet.lines[:HEADER_WITHIN]), default=0)


def tables_in(file: Path, shapes: Sequence[TableShape], measure: Measure, problems: Problems) -> Iterator[Supplied]:
    shape, names = shape_named(file.stem, shapes), ", ".join(known.name for known in shapes)
    if not file.suffix.lower().startswith(".xls"):
        if shape is None:
            raise InputError(f"{file}: its name must say which table it is: {names}")
        yield Supplied(shape, read_delimited(file, lambda cells: measure(cells, shape)), is_addition(file.stem))
        return
    everything = read_workbook(file)
    sheets = [sheet for sheet in everything if sheet.lines and not is_notes(sheet, everything, shapes, measure)]
    problems.warnings += [f"{sheet.origin} is hidden, and so was not read." for sheet in everything if sheet.is_hidden]
    named = {sheet.title: found for sheet in sheets if (found := shape_named(sheet.title, shapes))}
    for sheet in sheets:
        found = named.get(sheet.title) if named else shape
        if found and (named or len(sheets) == 1 or looks_like(sheet, [found], measure, 0)):
            yield Supplied(found, sheet, is_addition(file.stem) or is_addition(sheet.title))
        elif not found and (
            looks_like(sheet, shapes, measure, 1) or is_misspelt(sheet, shapes, measure)
        ):  # other sheets are notes
            advice = 'or have "notes" in it'
            raise InputError(f"{sheet.origin}: its name must say which table it is ({names}), {advice}")
    if not named and not (shape and (len(sheets) == 1 or any(looks_like(s, [shape], measure, 0) for s in sheets))):
        if shape and (headed := [sheet for sheet in sheets if best_likeness(sheet, [shape], measure)]):
            yield from (Supplied(shape, sheet, is_addition(file.stem)) for sheet in headed)
            return
        raise InputError(f"{file}: it needs a visible sheet that has a header and is named after its table: {names}")


def looks_like(sheet: Sheet, shapes: Sequence[TableShape], measure: Measure, columns: int) -> bool:
    """In more than so many columns. Other names count for less: a log of changes has a Title and a Description too."""
    ours = best_likeness(sheet, shapes, partial(likeness, by_our_names=True))
    return ours > columns or best_likeness(sheet, shapes, measure) > 2


def is_misspelt(sheet: Sheet, shapes: Sequence[TableShape], measure: Measure) -> bool:
    names = [shape.name for shape in shapes if best_likeness(sheet, [shape], measure)]
    return any(get_close_matches(word, names, cutoff=0.75) for word in words_in(sheet.title))


def is_notes(sheet: Sheet, others: Sequence[Sheet], shapes: Sequence[TableShape], measure: Measure) -> bool:
    """A sheet called "Monsters with notes" is still a table, if it has a header."""
    shape, words = shape_named(sheet.title, shapes), set(words_in(sheet.title))
    if shape is None:
        return "notes" in words
    columns = best_likeness(sheet, [shape], measure)
    is_beside = any(other is not sheet and other.lines and is_named_just(other.title, shape) for other in others)
    if words & SIDE_WORDS:
        return columns <= 1 or (is_beside and not is_addition(sheet.title))
    has_names = any(cell and not NUMBER.fullmatch(cell) for line in sheet.lines[1:] for cell in line.cells)
    return is_beside and not columns and not has_names


def lay_files(
    tables: Tables, path: Path, shapes: Sequence[TableShape], column_map: ColumnMap, problems: Problems
) -> set[str]:
    """Replace or add to `tables`. Returns the names of those that could not be read at all."""
    supplied: list[Supplied] = []
    unread: set[str] = set()
    for file in table_files(path, shapes):
        try:
            supplied += tables_in(file, shapes, partial(mapped_likeness, column_map=column_map), problems)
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
            rows = read_rows(sheet, shape, column_map, problems)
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
