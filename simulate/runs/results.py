"""Results, whether just played or loaded."""

import sys
import warnings
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simulate.analysis.firings import firing_rows, never_fired
from simulate.analysis.spreads import measure_spreads
from simulate.analysis.summary import count_wins, summarise
from simulate.analysis.win_rates import WinCounts
from simulate.engine.run.match import Plan
from simulate.errors import GameError, InputError
from simulate.paths import PathLike
from simulate.planning.plans import Entry, Paths, code_files, paths, several
from simulate.report.terminal import as_text, summary_blocks
from simulate.report.terms import Terms
from simulate.runs.details import RunTables
from simulate.runs.replaying import Replay, replay
from simulate.runs.timeouts import timeouts_of
from simulate.store.folders import TemporaryFolder, strays_in
from simulate.store.manifest import Manifest
from simulate.store.reader import StoredRun

if TYPE_CHECKING:
    import pandas as pd

    from simulate.report.estimates import Estimates
    from simulate.report.study import Study
    from simulate.runs.glossaries import Glossary

Names = str | Sequence[str]
Cuts = int | Iterable[float] | Mapping[str, int | Iterable[float]] | None
Where = str | Mapping[str, Any] | None


class Results:
    """The games of a run, or of several. `run` and `load` return it.

    Its tables are read when they are first used. In a notebook it shows as tables and figures. `folder`, `manifest`,
    `summary`, `report` and `replay` need results that come from one folder.
    """

    def __init__(self, folders: Sequence[Path], counts: WinCounts | None = None, plan: Plan | None = None) -> None:
        self._runs = [StoredRun(folder.absolute()) for folder in folders]
        self._counts = {self._runs[0]: counts} if counts else {}
        self._spreads: dict[StoredRun, list[dict[str, Any]]] = {}
        self._plan = plan
        self._tables = {run: RunTables(run, plan) for run in self._runs}
        self._temporary: TemporaryFolder | None = None

    @property
    def folder(self) -> Path:
        """The path of the result folder."""
        return self._only_run().folder

    @property
    def manifest(self) -> Manifest:
        """The folder's manifest as a dict. It records the rules, the bots and the seed of the run."""
        return self._only_run().manifest

    @cached_property
    def games(self) -> "pd.DataFrame":
        """A DataFrame with a row for each game."""
        return self.table("games")

    @cached_property
    def seats(self) -> "pd.DataFrame":
        """A DataFrame with a row for each seat of each game."""
        return self.table("seats")

    @cached_property
    def settings(self) -> Terms:
        """The names of the rules' settings. They complete by Tab, and each shows its meaning."""
        return self._glossary.settings

    @cached_property
    def bots(self) -> Terms:
        """The names of the game's bots, and of those that played. They work as `settings` do."""
        return self._glossary.bots

    @cached_property
    def columns(self) -> Terms:
        """The names of the columns of every table, for `by`, `where` and `mean`. They work as `settings` do."""
        return self._glossary.columns

    @cached_property
    def cards(self) -> Terms:
        """The names of the cards and pieces, with what each does. They work as `settings` do."""
        return self._glossary.cards

    def table(self, name: str, *, trust: Paths = None, strategies: Entry | Sequence[Entry] = ()) -> "pd.DataFrame":
        """Return the table called `name` as a DataFrame.

        For a detail table that was not stored, the games are played again. `trust` then names Python files that may
        run, and `strategies` supplies any bots that came from no file.
        """
        from simulate.store.frames import settings_of, side_by_side  # `simulate run` does without pandas, which is slow

        for tables in self._tables.values():
            tables.prepare(name, paths("trust", trust), several(strategies))
        frames = [tables.frame(name, run.chunks) for run, tables in self._tables.items()]
        return side_by_side(frames, settings_of(self._runs, {column for frame in frames for column in frame.columns}))

    def win_rates(self, by: Names | None = "strategy", *, bins: Cuts = None, where: Where = None) -> "Estimates":
        """Return a DataFrame with the `win_rate` of each group of seats, and a 95% interval from `low` to `high`.

        `by` makes the groups. It is a column of any table; a card, for the seats with it and without; a family of
        columns such as `"bought_*"`; or a list of those.

        `bins` cuts a column of numbers into ranges. It says how many there are, or where each starts. A dict gives them
        column by column.

        `where` picks the rows. It is a pandas query such as `"strategy == 'odds'"`, or a dict of the values to keep.

        The result's `plot()` draws it. A game played for score has `mean_score` in place of `win_rate`. Grouping by
        what happens during a game shows a correlation, whereas `impact` measures causes. If most games timed out, it
        raises `GameError`.
        """
        from simulate.runs.grouping import win_rates

        for run in (run for run in self._runs if self._counted(run).mostly_time_out):
            raise GameError(self._summary(run)["verdict"][0])
        fair = {self._counted(run).fair_share for run in self._runs}
        tables = list(self._tables.values())
        return win_rates(tables, by, bins, where, callers_variables(), fair.pop() if len(fair) == 1 else None)

    def mean(self, column: Names, by: Names | None = None, *, bins: Cuts = None, where: Where = None) -> "Estimates":
        """Return a DataFrame with the `mean` of `column` in each group, and a 95% interval from `low` to `high`.

        `column` is a column of numbers from any table, a list of them, or a family such as `"vp_*"`. With several, the
        result has a further column, called `column`, that tells them apart. The mean of a true-or-false column, a card
        or an outcome is a share, as in `mean("timeout")`.

        `by`, `bins` and `where` are as in `win_rates`, but without `by` all rows make one group.
        """
        from simulate.runs.grouping import means

        return means(list(self._tables.values()), column, by, bins, where, callers_variables())

    def summary(self) -> dict[str, Any]:
        """Return what `simulate run --json` prints, as a dict."""
        return self._summary(self._only_run())

    def replay(self, game: int, trust: Paths = None) -> Replay:
        """Return a `Replay` of game number `game`, counted from 0. `trust` names Python files that may run."""
        bots = [entry.strategy for entry in self._plan.contestants] if self._plan else []
        played = code_files(self._plan) if self._plan else []
        return replay(self.folder, game, strategies=bots, trust=[*played, *paths("trust", trust)])

    def report(self) -> "Study":
        """Return the run's findings and figures as a `Study`. Nothing is written until you call its `save`."""
        from simulate.runs.reporting import report_on

        return report_on(self._only_run(), self._plan)

    def _repr_html_(self) -> str:
        from simulate.report.pages import Pages
        from simulate.report.run_report import glance

        return "".join(
            Pages(glance(self._summary(run), run.manifest, self._counts[run])).html(False) for run in self._runs
        )

    def __repr__(self) -> str:
        return "\n\n".join(as_text(summary_blocks(self._summary(run))) for run in self._runs)

    @cached_property
    def _glossary(self) -> "Glossary":
        """Of the first folder."""
        from simulate.runs.glossaries import glossary_of

        return glossary_of(self._tables[self._runs[0]])

    def _counted(self, run: StoredRun) -> WinCounts:
        if run not in self._counts:
            self._counts[run] = count_wins(run)
        return self._counts[run]

    def _summary(self, run: StoredRun) -> dict[str, Any]:
        if run not in self._spreads:
            self._spreads[run] = measure_spreads(run)
        counts, typed = self._counted(run), self._tables[run].typed
        no_verdict = timeouts_of(run, by_options=bool(self._plan)).notice() if counts.mostly_time_out else ""
        summary = summarise(run.manifest, counts, no_verdict)
        for row in (*summary["strategies"], *summary["head_to_head"]):
            row |= {key: typed.get(row[key], row[key]) for key in ("name", "against") if key in row}
        firings = firing_rows(run.firings())
        summary["caveats"] = [*summary["caveats"], *never_fired(firings, run.games)]
        return {**summary, "spreads": self._spreads[run], "firings": firings, "folder": str(run.folder)}

    def _only_run(self) -> StoredRun:
        if len(self._runs) > 1:
            raise InputError("these results come from several folders; load just one for this")
        return self._runs[0]


def callers_variables() -> dict[str, Any]:
    """Those of the code that called a method of `Results`, for `@name` in a query."""
    frame = sys._getframe(2)
    return {**frame.f_globals, **frame.f_locals}


def load(*folders: PathLike | Iterable[PathLike]) -> Results:
    """Open one result folder or several, and return their `Results`.

    With several, `run` and the settings in which they differ become columns.
    """
    found = [path for given in folders for path in paths("a result folder", given)]
    if not found:
        raise InputError("load needs at least one result folder")
    results = Results(found)
    games = sorted({run.manifest["game"] for run in results._runs})
    if len(games) > 1:
        raise InputError(f"these folders hold different games: {', '.join(games)}")
    for run in results._runs:
        for notice in strays_in(run.folder, run.manifest["tables"], set(run.chunks) if run.is_complete else None):
            warnings.warn(notice, stacklevel=2)
        if not run.is_complete:
            planned = run.manifest["progress"]["games"]
            warnings.warn(f"{run.folder} is a partial run: {run.games:,} of {planned:,} games", stacklevel=2)
    return results
