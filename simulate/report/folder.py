"""A report's folder, in which only what an earlier report wrote is replaced."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from simulate.errors import InputError
from simulate.files import Contents, holds, remove_file, write_files
from simulate.report.data_files import as_csv
from simulate.report.signatures import is_as_signed, signed
from simulate.store.json_files import LARGEST_STUDY, read_json

PAGES, FIGURES, SUMMARY, PROGRESS = ("report.html", "report.md"), "figures", "study.json", "progress.json"
UNSIGNED = b"Played by simulate 0.1.0 with seed"  # that version wrote no checksums


def is_report(file: Path) -> bool:
    content = file.read_bytes()
    if (is_unedited := is_as_signed(content)) is not None:
        return is_unedited
    if file.name in PAGES:
        return UNSIGNED in content
    page = file.parent.parent / "report.md"
    text = page.read_bytes() if file.parent.name == FIGURES and page.is_file() else b""
    return UNSIGNED in text and is_as_signed(text) is None and f"]({FIGURES}/{file.name})".encode() in text


def as_summary(summary: Mapping[str, Any]) -> str:
    return json.dumps(summary, indent=1) + "\n"


def stored_summary(folder: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError):
        found = read_json(folder / SUMMARY, LARGEST_STUDY)
        if isinstance(found, dict) and found.keys() >= {"study", "command", "findings"}:
            return found
    return {}


def earlier_files(folder: Path) -> set[Path]:
    """The figures and tables of an earlier report, as it wrote them."""
    figures = [] if (folder / FIGURES).is_symlink() else list((folder / FIGURES).glob("[0-9]*.svg"))
    found, summary = {file for file in figures if file.is_file() and is_report(file)}, stored_summary(folder)
    for file in (file for file in folder.glob("*.csv") if file.stem in summary):
        with suppress(TypeError, AttributeError):
            if file.read_text("utf-8", "replace") == as_csv(summary[file.stem]):
                found.add(file)
    return {file for file in found if not file.is_symlink()} | ({folder / SUMMARY} if summary else set())


def write_report_files(folder: Path, pages: Mapping[str, str], tables: Contents) -> None:
    """In place of an earlier report's. A run's report has no `tables`, and does not take the place of a study."""
    if not tables and (stored_summary(folder) or (folder / PROGRESS).exists()):
        raise InputError(f"{folder} holds a study, whose report would be lost; write elsewhere")
    # What vouches for the other files goes last: report.md for unsigned figures, and study.json for the tables.
    files: Contents = {
        **{name: signed(pages[name]) for name in sorted(pages, key=lambda name: name in PAGES)},
        **tables,
    }
    earlier = earlier_files(folder)
    for page in (folder / name for name in PAGES if (folder / name).is_file()):
        if is_as_signed(content := page.read_bytes()) is None:  # it may have been edited, and nothing would show it
            files = {f"{page.stem}-0.1{page.suffix}": content, **files}

    def is_ours(file: Path) -> bool:
        is_same = holds(file, files[file.relative_to(folder).as_posix()])
        return is_same or file in earlier or (file.name in PAGES and is_report(file))

    write_files(folder, files, is_ours)
    for stale in earlier - {folder / name for name in files}:
        remove_file(stale)
