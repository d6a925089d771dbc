"""Several runs' tables as one DataFrame."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from simulate.rules.kinds import as_toml
from simulate.store.reader import StoredRun

MOST_CELL_COLUMNS = 5


def frame_of(rows: Sequence[Mapping[str, Any]]) -> pd.DataFrame:
    return pd.DataFrame(rows)


def card_cells(run: StoredRun) -> dict[str, Any]:
    """By the keys that `--set` takes for them."""
    tables = run.manifest.get("cards", {})
    return {
        f"{table}.{row['id']}.{column}": int(text) if re.fullmatch(r"-?\d{1,9}", text) else text
        for table, rows in tables.items()
        for row in rows
        for column, text in row.items()
        if column != "id"
    }


def differences(runs: Sequence[StoredRun]) -> dict[str, list[Any]]:
    """Each setting in which the runs differ, with its value in each."""
    facts = [
        {
            "run": str(run.folder),
            **{key: run.manifest[key] for key in ("players", "seed", "fixed_seats")},
            **run.manifest["rules"],
            **card_cells(run),
        }
        for run in runs
    ]
    columns = {key: [fact.get(key) for fact in facts] for key in {key: None for fact in facts for key in fact}}
    found = {key: values for key, values in columns.items() if any(value != values[0] for value in values)}
    for table in runs[0].manifest.get("cards", {}):
        cells = [key for key in found if key.startswith(f"{table}.")]
        if len(cells) > MOST_CELL_COLUMNS:  # another set altogether: say which runs share one
            versions = [[found[key][place] for key in cells] for place in range(len(runs))]
            found = {key: values for key, values in found.items() if key not in cells}
            found[f"{table}_table"] = [f"as in {runs[versions.index(version)].folder.name}" for version in versions]
    return found


def side_by_side(runs: Sequence[StoredRun], frames: Sequence[pd.DataFrame]) -> pd.DataFrame:
    if len(frames) == 1:
        return frames[0]
    labels = {name for frame in frames for name in frame.select_dtypes("category")}
    joined = pd.concat(frames, ignore_index=True).astype(dict.fromkeys(labels, "category"))
    origin = pd.RangeIndex(len(frames)).repeat([len(frame) for frame in frames]).to_numpy()
    added = {}
    for key, values in differences(runs).items():
        if all(isinstance(value, int | float | None) for value in values):
            column = pd.Series(values)
        else:
            column = pd.Series([v if isinstance(v, str | None) else as_toml(v) for v in values], dtype="category")
        added[f"{key}_setting" if key in joined else key] = column.take(origin).reset_index(drop=True)
    return pd.concat([joined, pd.DataFrame(added)], axis=1)
