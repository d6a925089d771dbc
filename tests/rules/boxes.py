"""Writes a rules folder called box, and reads it."""

import csv
import io
from pathlib import Path

import openpyxl

from simulate.planning.plans import make_rules


def as_csv(rows, delimiter=",", line_end="\n", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=line_end, **options).writerows(rows)
    return text.getvalue()


def as_xlsx(sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
    book.save(file)
    return file.getvalue()


def box(files):
    Path("box").mkdir(exist_ok=True)
    for name, content in files.items():
        content = as_csv(content) if isinstance(content, list) else content
        Path("box", name).write_bytes(content.encode() if isinstance(content, str) else content)
    return "box"


def read(files=None, settings=None, game="antidote"):
    return make_rules(game, None, files and box(files), settings)


def cells(table, files=None, settings=None, game="antidote"):
    return read(files, settings, game).card_cells()[table]


def refusal(cli, files, *options):
    """The lines of the message, once it is seen that nothing was written."""
    done = cli("rules", "antidote", "--rules", box(files), "--out", "out", *options)
    assert (done.status, done.out, Path("out").exists()) == (2, "", False), done.err
    return done.err.removeprefix("Error: ").replace(str(Path("box", "_"))[:-1], "").splitlines()
