"""What a study or a report returns."""

import csv
import io
import json
import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simulate.api.planning import PathLike
from simulate.errors import InputError, unknown
from simulate.report.document import Document
from simulate.report.terminal import as_text, document_blocks
from simulate.rules.sheets import as_cell
from simulate.store.folders import write_files

if TYPE_CHECKING:
    import pandas as pd

Row = Mapping[str, Any]


class Study:
    """It shows as tables in a terminal, and with its figures in a notebook."""

    def __init__(
        self,
        kind: str,
        document: Document,
        facts: Mapping[str, Any],
        games: int,
        tables: Mapping[str, Sequence[Row]],
        **more: Any,
    ) -> None:
        self._kind, self._document, self._facts, self._games = kind, document, facts, games
        self._tables, self._more = tables, more

    @property
    def findings(self) -> list[str]:
        """Plain sentences, the largest first."""
        return list(self._document.findings)

    def table(self, name: str | None = None) -> "pd.DataFrame":
        """The main one, unless another is named."""
        import pandas as pd

        if name is not None and name not in self._tables:
            raise InputError(unknown("table", name, self._tables))
        return pd.DataFrame(self._tables[name or next(iter(self._tables))])

    def summary(self) -> dict[str, Any]:
        """What `--json` prints."""
        facts = self._facts
        summary: dict[str, Any] = as_json(
            {
                "study": self._kind,
                **{key: facts[key] for key in ("game", "players", "seed", "command", "stand_ins")},
                "variant": facts["rules"]["variant"],
                "bots": {entry["label"]: entry["params"] for entry in facts["line_up"]},
                "games": self._games,
                "findings": self.findings,
                "warnings": self._document.warnings,
                **self._more,
                **self._tables,
            }
        )
        return summary

    def save(self, folder: PathLike) -> Path:
        """Write report.html, report.md and its figures, replacing earlier ones. A study adds its tables."""
        from simulate.report.pages import FIGURES, Pages  # matplotlib is slow to import

        files = Pages(self._document).files()
        if self._kind != "report":
            files |= {f"{name}.csv": as_csv(rows) for name, rows in self._tables.items() if rows}
            files["study.json"] = json.dumps(self.summary(), indent=1) + "\n"
        write_files(Path(folder), files, replace=True)
        for stale in (Path(folder) / FIGURES).glob("[0-9][0-9]-*.svg"):
            with suppress(OSError):
                if f"{FIGURES}/{stale.name}" not in files:
                    stale.unlink()
        return Path(folder) / "report.html"

    def __repr__(self) -> str:
        return as_text(document_blocks(self._document))

    def _repr_html_(self) -> str:
        from simulate.report.pages import Pages

        return Pages(self._document).html(is_page=False)


def as_json(value: Any) -> Any:
    """Plain lists, dicts and numbers. JSON has no infinity, so an open end is null."""
    if isinstance(value, Mapping):
        return {key: as_json(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(as_json, value))
    value = value.item() if hasattr(value, "item") else value
    return None if isinstance(value, float) and not math.isfinite(value) else value


def as_csv(rows: Sequence[Row]) -> str:
    """With a byte order mark, without which Excel garbles accents."""

    def cell(value: Any) -> Any:
        return (
            round(value, 6)
            if isinstance(value, float)
            else value
            if isinstance(value, int | None)
            else as_cell(str(value))
        )

    text, columns = io.StringIO(), list({key: None for row in rows for key in row})
    lines = [map(cell, columns), *([cell(as_json(row.get(column))) for column in columns] for row in rows)]
    csv.writer(text, lineterminator="\n").writerows(lines)
    return "\ufeff" + text.getvalue()
