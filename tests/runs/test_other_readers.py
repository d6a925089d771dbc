"""pandas, polars and DuckDB read a result folder as docs/how-to/export-results.md shows."""

import shutil
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl

import simulate
from simulate import files

READERS = [
    lambda table: pd.read_parquet(table),
    lambda table: pl.read_parquet(table).to_pandas(),
    lambda table: pl.scan_parquet(f"{table}/*.parquet").collect().to_pandas(),
    lambda table: duckdb.sql(f"FROM '{table}/*.parquet'").df(),
]


def test_they_read_whole_games_whenever_a_run_is_looked_at_or_killed(tmp_path, monkeypatch):
    folder, moments, fill = tmp_path / "run", [], files.fill
    options = {"strategies": ["brawler", "evolver"], "jobs": 1, "out": folder}
    simulate.run("catquest", games=10, **options)

    def fill_slowly(file: Path, content):
        file.write_bytes(b"PAR1 and half a page")
        moments.append(shutil.copytree(folder, tmp_path / str(len(moments))))
        fill(file, content)

    monkeypatch.setattr(files, "fill", fill_slowly)
    simulate.run("catquest", games=20, resume=True, **options)
    seen = set()
    for moment in moments:
        assert files.drafts_in(moment)
        for read in READERS:
            seats, games = read(moment / "seats"), read(moment / "games")
            assert list(seats.game) == [game for game in games.game for _ in range(2)]
            assert set(seats.strategy) == {"brawler", "evolver"}
            seen.add(len(games))
    assert seen == {10, 20}
