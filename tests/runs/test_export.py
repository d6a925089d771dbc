import csv
import json
import shutil
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

import simulate
from simulate.runs import exporting
from tests import ROOT
from tests.safety.conftest import contents, edit_manifest

STORED = ROOT / "tests/fixtures/release_0_1"
TEXTS = ["=1+1", "+1+1", "-1+1", "@SUM(A1)", "\t=1+1", "{=1+1}", "1e5", "007", "TRUE", "#N/A", "http://example.com"]
TEXTS += ["<r><t>x</t></r>", 'a,"b"\nc', " Zoë 猫 "]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """50 games, in two files."""
    folder = tmp_path_factory.mktemp("export") / "run"
    for games in (30, 50):
        simulate.run("catquest", games=games, jobs=1, detail="cats", out=folder, resume=games == 50)
    return folder


def study_with(rows, **more):
    Path("study").mkdir()
    summary = {"study": "sweep", "command": "", "findings": ["Fine."], "points": rows, **more}
    Path("study/study.json").write_text(json.dumps(summary))
    return "study"


@pytest.mark.parametrize("out", ["tables", "deep/tables.XLSX"])
def test_every_cell_is_as_pandas_reads_it_from_the_folder(played, cli, out):
    written = cli("export", played, "--out", out, "--json").json
    assert [table["name"] for table in written["tables"]] == ["games", "seats", "cats"]
    for table in written["tables"]:
        stored = pd.read_parquet(played / table["name"])
        stored = stored.astype(dict.fromkeys(stored.select_dtypes("category"), "str"))
        read = pd.read_csv(table["file"]) if out == "tables" else pd.read_excel(out, table["name"])
        pd.testing.assert_frame_equal(read, stored, check_dtype=False)
        assert table["rows"] == len(stored)


def test_text_is_text_in_a_workbook(cli):
    rows = [{"=label": text, "number": -1.5, "flag": True, "seed": 2**60, "gap": None} for text in TEXTS]
    simulate.export(study_with(rows), "out.xlsx")
    header, *cells = openpyxl.load_workbook("out.xlsx")["points"].iter_rows()
    assert [(row[0].value, row[0].data_type) for row in (header, *cells)] == [(t, "s") for t in ("=label", *TEXTS)]
    assert [cell.value for cell in cells[0][1:]] == [-1.5, True, "1152921504606846976", None]


def test_a_csv_file_is_marked_as_unicode_and_holds_no_formula(cli):
    simulate.export(study_with([{"label": text, "number": -1.5} for text in TEXTS]), "out")
    assert Path("out/points.csv").read_bytes().startswith(b"\xef\xbb\xbflabel,number\r\n")
    with Path("out/points.csv").open(encoding="utf-8-sig", newline="") as file:
        _, *rows = csv.reader(file)
    assert rows == [[text, "-1.5"] for text in [f"'{text}" for text in TEXTS[:5]] + TEXTS[5:]]


def test_a_table_too_long_for_a_sheet_is_refused_with_the_games_that_fit(played, cli, monkeypatch):
    monkeypatch.setattr(exporting, "MOST_ROWS", 81)
    done = cli("export", played, "--only", "games,seats", "--out", "out.xlsx")
    assert (done.status, contents()) == (2, {})
    assert "the table seats" in done.err and "-n 40 " in done.err  # two seats a game
    done = cli("export", played, "--only", "seats", "-n", 40, "--out", "out.xlsx")
    assert "first 40 of its 50 games" in done.err
    assert list(pd.read_excel("out.xlsx").game) == [game for game in range(40) for _ in range(2)]
    assert "shows only its first 81 rows" in cli("export", played, "--only", "seats", "--out", "out").err
    assert len(pd.read_csv("out/seats.csv")) == 100


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--out mine.xlsx", "never overwritten"),
        ("--out .", "never overwritten"),
        ("--out mine.xlsx/in", "cannot write there"),
        ("--out all.csv", "or a folder"),
        ("--out run/seats", "write elsewhere"),
        ("--out new --only seat", 'Did you mean "seats"'),
        ("--out new -n 0", "from 1 to"),
        ("--out new --only cats", "is damaged"),
    ],
)
def test_a_refusal_changes_nothing(played, cli, options, cause):
    max(shutil.copytree(played, Path("run")).glob("cats/*")).write_text("torn")
    for name in ("mine.xlsx", "seats.csv"):
        Path(name).write_text("mine")
    before, done = contents(), cli("export", "run", "--only", "seats", *options.split())
    assert (done.status, contents()) == (2, before)
    assert cause in done.err


def test_a_cell_too_long_for_a_sheet_is_refused(cli):
    done = cli("export", study_with([{"text": "x" * 32_768}]), "--out", "out.xlsx")
    assert (done.status, [path.name for path in Path().iterdir()]) == (2, ["study"])
    assert "points, row 2, column 1" in done.err


def test_a_folder_neither_runs_code_nor_picks_where_to_write(cli):
    shutil.copytree(STORED / "own", "own")
    for file in Path("own").glob("*.py"):
        file.write_text("open('ran', 'w')")
    edit_manifest("own/results", lambda manifest: manifest["progress"].update(complete=False, games=100))
    assert "partial run: 24 of 100" in cli("export", "own/results", "--out", "out").err
    simulate.export(study_with([{"a": 1}], **{"../escaped": [{"a": 1}]}), "out")
    assert {path.name for path in Path().iterdir()} == {"own", "out", "study"}


def test_a_study_has_a_sheet_for_each_of_its_tables(cli):
    study = simulate.compare("catquest", games=20, set={"item_limit": 1}, only="score", out="study")
    simulate.export("study", "out.xlsx")
    sheets = pd.read_excel("out.xlsx", None)
    assert set(sheets) == {"differences", "changed", "firings"}
    assert list(sheets["differences"].difference) == pytest.approx(list(study.table().difference))
