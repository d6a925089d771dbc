"""Results, whether just played or loaded."""

import warnings
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simulate.analysis.firings import firing_rows, never_fired
from simulate.analysis.spreads import measure_spreads
from simulate.analysis.summary import count_wins, rates_by, summarise
from simulate.analysis.win_rates import WinCounts
from simulate.engine.run.match import Plan
from simulate.errors import GameError, InputError
from simulate.paths import PathLike
from simulate.planning.plans import Paths, code_files, paths
from simulate.report.terminal import as_text, summary_blocks
from simulate.runs.replaying import Replay, replay
from simulate.runs.timeouts import timeouts_of
from simulate.store.folders import TemporaryFolder, strays_in
from simulate.store.manifest import Manifest
from simulate.store.reader import StoredRun

if TYPE_CHECKING:
    import pandas as pd

    from simulate.report.study import Study


class Results:
    """Made by `run` and `load`. Tables are read when they are first used."""

    def __init__(self, folders: Sequence[Path], counts: WinCounts | None = None, plan: Plan | None = None) -> None:
        self._runs = [StoredRun(folder.absolute()) for folder in folders]
        self._counts = {self._runs[0]: counts} if counts else {}
        self._spreads: dict[StoredRun, list[dict[str, Any]]] = {}
        self._plan = plan
        # Whoever played the run knows its bots by the paths that they typed, which the folder does not keep.
        self._typed = (
            {bot.label: bot.typed for bot in plan.contestants if bot.typed not in ("", bot.label)} if plan else {}
        )
        self._temporary: TemporaryFolder | None = None

    @property
    def folder(self) -> Path:
        return self._only_run().folder

    @property
    def manifest(self) -> Manifest:
        return self._only_run().manifest

    @cached_property
    def games(self) -> "pd.DataFrame":
        """A row per game."""
        return self.table("games")

    @cached_property
    def seats(self) -> "pd.DataFrame":
        """A row per seat and game."""
        return self.table("seats")

    def table(self, name: str) -> "pd.DataFrame":
        """Any stored table, such as a detail table."""
        from simulate.store.frames import side_by_side  # pandas is slow to import, and `simulate run` does without

        frame = side_by_side(self._runs, [run.read(name).to_pandas() for run in self._runs])
        if self._typed and "strategy" in frame:
            frame["strategy"] = frame["strategy"].cat.rename_categories(self._typed)
        return frame

    def win_rates(self, by: str = "strategy") -> "pd.DataFrame":
        """By any column of labels or whole numbers: `win_rate`, or in a game for score `mean_score`, with `low` and
        `high` (95%). Refused if most games timed out."""
        from simulate.store.frames import frame_of, side_by_side

        lists = {"strategy": "strategies", "seat": "seats", "turn_position": "turn_positions"}
        summaries = [self._summary(run) for run in self._runs]
        for summary in (summary for summary in summaries if not summary["seats"]):
            raise GameError(summary["verdict"][0])
        rows = [summary[lists[by]] for summary in summaries] if by in lists else [rates_by(r, by) for r in self._runs]
        return side_by_side(
            self._runs, [frame_of(own).rename(columns={"name": by} if by in lists else {}) for own in rows]
        )

    def summary(self) -> dict[str, Any]:
        """What `simulate run --json` prints."""
        return self._summary(self._only_run())

    def replay(self, game: int, trust: Paths = None) -> Replay:
        bots = [entry.strategy for entry in self._plan.contestants] if self._plan else []
        played = code_files(self._plan) if self._plan else []
        return replay(self.folder, game, strategies=bots, trust=[*played, *paths("trust", trust)])

    def report(self) -> "Study":
        """Its findings and figures. `save` writes them."""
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

    def _summary(self, run: StoredRun) -> dict[str, Any]:
        if run not in self._counts:
            self._counts[run] = count_wins(run)
        if run not in self._spreads:
            self._spreads[run] = measure_spreads(run)
        counts = self._counts[run]
        no_verdict = timeouts_of(run, by_options=bool(self._plan)).notice() if counts.mostly_time_out else ""
        summary = summarise(run.manifest, counts, no_verdict)
        for row in (*summary["strategies"], *summary["head_to_head"]):
            row |= {key: self._typed.get(row[key], row[key]) for key in ("name", "against") if key in row}
        firings = firing_rows(run.firings())
        summary["caveats"] = [*summary["caveats"], *never_fired(firings, run.games)]
        return {**summary, "spreads": self._spreads[run], "firings": firings, "folder": str(run.folder)}

    def _only_run(self) -> StoredRun:
        if len(self._runs) > 1:
            raise InputError("these results come from several folders; load just one for this")
        return self._runs[0]


def load(*folders: PathLike | Iterable[PathLike]) -> Results:
    """Open one result folder, or several: then `run` and the settings in which they differ become columns."""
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
