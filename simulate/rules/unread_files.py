"""Files that are plainly meant as rules, but are of a kind that is not read. The games would go by other rules."""

import tomllib
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from simulate.errors import InputError
from simulate.rules.card_files import (
    TABLE_SUFFIXES,
    files_at,
    is_addition,
    is_named_just,
    shape_named,
    table_files,
    words_in,
)
from simulate.rules.card_tables import TableShape
from simulate.rules.layers import flatten
from simulate.rules.text import read_text
from simulate.rules.workbooks import read_workbook

SPREADSHEETS = (".xls", ".xlsb", ".xltx", ".ods", ".fods", ".numbers", ".gsheet")
OTHER_DATA = (".json", ".yaml", ".yml", ".xml", ".ini", ".cfg", ".conf", ".tml", ".tom", ".cvs", ".tab")
DOCUMENTS = (".txt", ".text", ".rtf", ".doc", ".docx", ".odt")  # what an editor adds to a name
SET_ASIDE = {"old", "unused", "backup", "backups", "archive", "drafts", "export", "exports", "out", "output", "runs"}
SAME_TIME = 5  # seconds: a checkout or a copy writes files in any order


def passed_over(
    path: Path, shapes: Sequence[TableShape], keys: Collection[str], stems: Collection[str]
) -> Iterator[str]:
    """Names each that lies beside its export, and refuses the others.

    `keys` are the first words of the game's settings, and `stems` the names of its own rule files.
    """
    files, tables = [file for file in files_at(path) if file.is_file()], table_files(path, shapes)
    for folder in (
        folder for folder in files_at(path) if folder.is_dir() and SET_ASIDE.isdisjoint(words_in(folder.name))
    ):
        refuse_folder(folder, tables, shapes)
    for file in (file for file in files if file not in tables and file.suffix.lower() != ".toml"):
        suffix, inner, shape = file.suffix.lower(), Path(file.stem).suffix.lower(), shape_named(file.stem, shapes)
        is_table = suffix in OTHER_DATA and shape and is_named_just(file.stem, shape)
        if shapes and (suffix in SPREADSHEETS or is_table or (suffix in DOCUMENTS and inner in (".csv", ".xlsx"))):
            exports = [
                table for table in tables if not shape or (shape, is_addition(file.stem)) in held_in(table, shapes)
            ]
            yield require_export(file, exports, "save it as .xlsx or .csv")
        elif not path.is_dir():
            continue  # it is read as TOML, whatever its name
        elif suffix in DOCUMENTS and inner in (".toml", ".py"):
            raise InputError(f"{file}: only its last ending counts. Save it as plain text, named {file.stem}")
        elif (suffix in (*OTHER_DATA, *SPREADSHEETS, ".csv", ".xlsx") and file.stem.lower() in stems) or (
            suffix in (*OTHER_DATA, ".txt", "") and sets_any(file, keys)
        ):
            exports = [other for other in files if other.name.lower() == f"{file.stem.lower()}.toml"]
            yield require_export(file, exports, f"write its settings as TOML, in {file.stem}.toml")


def held_in(file: Path, shapes: Sequence[TableShape]) -> list[tuple[TableShape | None, bool]]:
    """Each table that its name or its sheets name, and whether it adds to it."""
    titles = [sheet.title for sheet in read_workbook(file)] if file.suffix.lower().startswith(".xls") else []
    return [(shape_named(title, shapes), is_addition(f"{file.stem} {title}")) for title in [file.stem, *titles]]


def refuse_folder(folder: Path, tables: Sequence[Path], shapes: Sequence[TableShape]) -> None:
    """Not one that is a rules folder or a result folder of its own."""
    with suppress(OSError):
        files = files_at(folder)
        for file in () if any(file.suffix in (".toml", ".json") for file in files) else files:
            shape = shape_named(file.stem, shapes)
            is_table = shape and file.suffix.lower() in TABLE_SUFFIXES and is_named_just(file.stem, shape)
            if is_table and not any((shape, is_addition(file.stem)) in held_in(table, shapes) for table in tables):
                advice = f'Move the file up, or put "old" or "unused" in the name {folder.name}'
                raise InputError(f"{file}: a folder within the rules is not read. {advice}")


def require_export(file: Path, exports: Sequence[Path], advice: str) -> str:
    """The original may lie beside what was exported from it."""
    if not exports:
        raise InputError(f"{file}: {file.suffix or 'such'} files cannot be read; {advice}, or move it away")
    newest = max(exports, key=lambda export: export.stat().st_mtime)
    if file.stat().st_mtime > newest.stat().st_mtime + SAME_TIME:
        cause = f"it cannot be read, and was changed after {newest.name}, which is read in its place"
        raise InputError(f"{file}: {cause}; {advice} again, or move it away")
    return f"{file} was not read; {newest.name} was, in its place."


def sets_any(file: Path, keys: Collection[str]) -> bool:
    with suppress(InputError, ValueError, RecursionError):
        return any(key.partition(".")[0] in keys for key, _ in flatten(tomllib.loads(read_text(file))))
    return False
