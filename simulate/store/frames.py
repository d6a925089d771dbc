"""Several runs' tables as one DataFrame."""

import re
from collections.abc import Collection, Sequence
from typing import Any

import pandas as pd

from simulate.rules.kinds import as_toml
from simulate.store.reader import StoredRun

MOST_CELL_COLUMNS = 5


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


def settings_of(runs: Sequence[StoredRun], taken: Collection[str]) -> pd.DataFrame:
    """A row per run, and a column for each difference. A name that is `taken` gets the suffix `_setting`."""
    columns = {}
    for key, values in differences(runs).items() if runs[1:] else ():
        if all(isinstance(value, int | float | None) for value in values):
            column = pd.Series(values)
        else:
            column = pd.Series([v if isinstance(v, str | None) else as_toml(v) for v in values], dtype="category")
        columns[f"{key}_setting" if key in taken else key] = column
    return pd.DataFrame(columns, pd.RangeIndex(len(runs)))


def side_by_side(frames: Sequence[pd.DataFrame], settings: pd.DataFrame) -> pd.DataFrame:
    """Each run's frame, with that run's row of `settings`."""
    if len(frames) == 1:
        return frames[0]
    labels = {name for frame in frames for name in frame.select_dtypes("category")}
    filled = [frame for frame in frames if len(frame)] or frames  # an empty one would cost the columns their types
    joined = pd.concat(filled, ignore_index=True)
    joined = joined.astype({name: "category" for name in labels if name in joined})
    origin = pd.RangeIndex(len(frames)).repeat([len(frame) for frame in frames]).to_numpy()
    return pd.concat([joined, settings.take(origin).reset_index(drop=True)], axis=1)
