"""What a study or a report returns."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simulate.errors import InputError, unknown
from simulate.files import Content, Contents
from simulate.paths import PathLike, portable_forms, replaced
from simulate.report.data_files import Row, as_csv, as_json
from simulate.report.document import Document
from simulate.report.folder import SUMMARY, as_summary, write_report_files
from simulate.report.provenance import stand_in_warning
from simulate.report.terminal import as_text, document_blocks
from simulate.store.locks import holding

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Study:
    """The findings, tables and figures of a study or a report.

    It shows as tables in a terminal, and with its figures in a notebook.
    """

    def __init__(
        self,
        kind: str,
        document: Document,
        facts: Mapping[str, Any],
        games: int,
        tables: Mapping[str, Sequence[Row]],
        private_paths: Mapping[str, str] | None = None,
        **more: Any,
    ) -> None:
        """What is written has the values of `private_paths` in place of its keys."""
        self._private = private_paths or portable_forms(bot["label"] for bot in facts["line_up"])
        self._kind, self._document, self._facts, self._games = kind, document, facts, games
        self._tables, self._more = tables, more

    @property
    def findings(self) -> list[str]:
        """What was found, as a list of plain sentences with the largest finding first."""
        return list(self._document.findings)

    def table(self, name: str | None = None) -> "pd.DataFrame":
        """Return the table called `name` as a DataFrame. Without a name, it is the study's first and main table."""
        import pandas as pd

        if name is not None and name not in self._tables:
            raise InputError(unknown("table", name, self._tables))
        return pd.DataFrame(self._tables[name] if name else next(iter(self._tables.values()), []))

    @property
    def figures(self) -> list[str]:
        """The titles of the study's figures, as a list."""
        return [chart.title for chart in self._document.charts]

    def figure(self, title: str | int = 0) -> "Figure":
        """Return one of the figures as a matplotlib `Figure`, to restyle or save.

        `title` is its title, a part of that, or its place in `figures`, counted from 0. Each call draws a new figure,
        so your changes do not reach the report that `save` writes.
        """
        from simulate.report.figures import as_figure  # matplotlib is slow to import

        charts, wanted = self._document.charts, str(title).lower()
        if isinstance(title, int):
            found = charts[title:][:1]
        else:
            found = sorted((c for c in charts if wanted in c.title.lower()), key=lambda c: c.title.lower() != wanted)
        if not found:
            raise InputError(unknown("figure", str(title), self.figures))
        return as_figure(found[0], " ".join(stand_in_warning(self._facts)))

    def summary(self) -> dict[str, Any]:
        """Return what the study's command prints with `--json`, as a dict."""
        facts = self._facts
        summary: dict[str, Any] = as_json(
            {
                "study": self._kind,
                **{key: facts[key] for key in ("game", "players", "seed", "command", "stand_ins")},
                "variant": facts["rules"]["variant"],
                "bots": {entry["label"]: entry["params"] for entry in facts["line_up"]},
                "games": self._games,
                "findings": self.findings,
                "warnings": [*self._document.warnings, *self._document.notes],
                **self._more,
                **self._tables,
            }
        )
        return summary

    def save(self, folder: PathLike) -> Path:
        """Write the report into `folder`, replacing an earlier one, and return the path of report.html.

        It also writes report.md and its figures, and a study adds its tables.
        """
        with nullcontext() if self._kind == "report" else holding(Path(folder)):  # a run may be writing there
            self._write(Path(folder))
        return Path(folder) / "report.html"

    def _write(self, folder: Path, more: Contents | None = None) -> None:
        from simulate.report.pages import Pages  # matplotlib is slow to import

        summary, document = self._shared_summary(), replaced(self._document, self._private)
        tables: dict[str, Content] = {
            f"{name}.csv": as_csv(summary[name]) for name, rows in self._tables.items() if rows
        }
        tables |= {**(more or {}), SUMMARY: as_summary(summary)}
        write_report_files(folder, Pages(document).files(), {} if self._kind == "report" else tables)

    def _shared_summary(self) -> dict[str, Any]:
        return replaced(self.summary(), self._private)

    def __repr__(self) -> str:
        return as_text(document_blocks(self._document))

    def _repr_html_(self) -> str:
        from simulate.report.pages import Pages

        return Pages(self._document).html(is_page=False)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a study. `study` is what it had by then, and `folder` is where that was written, if it was."""

    def __init__(self, study: Study, folder: Path | None) -> None:
        super().__init__()
        self.study, self.folder = study, folder
