"""A run's tables, with the detail tables that it did not store: for those, its games are played again."""

import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa
import pyarrow.parquet as pq

from simulate.engine.run.match import Plan
from simulate.engine.run.trial_run import tried_match
from simulate.errors import InputError, unknown
from simulate.planning.setups import Setup
from simulate.planning.stored_plans import trusted_plan
from simulate.playing.batch_runner import BatchRunner, no_games
from simulate.report.progress import notify
from simulate.store.chunks import Chunk, Rows
from simulate.store.manifest import ALWAYS_WRITTEN
from simulate.store.reader import StoredRun

if TYPE_CHECKING:
    import pandas as pd

SECONDS_UNANNOUNCED = 5


def played_again(run: StoredRun, plan: Plan, stretches: Iterable[range], details: Sequence[str]) -> Iterator[Chunk]:
    """Each stretch of stored games, with these detail tables. Refused unless it comes out as it is stored."""
    runner = BatchRunner(Setup(run.manifest["game"], {}))
    for games in stretches:
        stored = run.stretch(games)
        seated = stored["seats"].table["strategy"].to_pylist()
        # Game n takes seating n, counted round and round.
        first = -games.start % len(games) * plan.players
        match = tried_match(plan.seated_as(seated[first:] + seated[:first]), runner.build)
        played = runner.play(match, games, details)
        for table in ALWAYS_WRITTEN:
            if column := changed_column(stored[table].table, played[table].table):
                raise InputError(f"the games no longer come out as they are stored ({table}.{column} differs)")
        yield played


def changed_column(stored: pa.Table, played: pa.Table) -> str | None:
    """A column that has been added since is no difference."""

    def plain(column: pa.ChunkedArray) -> pa.ChunkedArray:
        return column.cast(pa.string() if pa.types.is_dictionary(column.type) else pa.float64())

    names = sorted(stored.column_names, key=lambda name: name != "score")
    return next((n for n in names if n not in played.column_names or plain(stored[n]) != plain(played[n])), None)


class RunTables:
    def __init__(self, run: StoredRun, plan: Plan | None = None) -> None:
        """`plan` is at hand if this process played the run."""
        self.run, self._plan = run, plan
        # Whoever played the run knows its bots by the paths that they typed, which the folder does not keep.
        bots = plan.contestants if plan else ()
        self.typed = {bot.label: bot.typed for bot in bots if bot.typed not in ("", bot.label)}
        self._replayed: dict[str, dict[range, bytes]] = {}  # as parquet, which is far smaller than the rows

    def plan(self, trust: Sequence[Path] = (), strategies: Sequence[Any] = ()) -> Plan:
        """Users' files run only as they do for a replay."""
        if self._plan is None:
            run = self.run
            self._plan = trusted_plan(run.manifest, run.folder, strategies, trust, "replay", run.chunks[0].start)
        return self._plan

    @cached_property
    def stored(self) -> dict[str, Rows]:
        """By table, some of its rows, to show its columns and labels."""
        first = self.run.chunk(self.run.chunks[0])
        return {name: first[name] for name in self.run.manifest["tables"]}

    @cached_property
    def on_demand(self) -> dict[str, Rows]:
        """Likewise for the tables that were not stored. It needs the plan."""
        plan = self.plan()
        return {name: no_games(plan)[name] for name in plan.tables() if name not in self.stored}

    def prepare(self, table: str, trust: Sequence[Path] = (), strategies: Sequence[Any] = ()) -> None:
        """Play the games again, if the table is neither stored nor at hand."""
        run = self.run
        if table in (*run.manifest["tables"], *self._replayed):
            return
        try:
            plan = self.plan(trust, strategies)
            if table in plan.tables():
                if run.games > SECONDS_UNANNOUNCED * (run.manifest["progress"].get("games_per_second") or run.games):
                    notify(f"Playing {run.games:,} games again for the table {table}, which was not stored.")
                chunks = played_again(run, plan, run.chunks, [table])
                self._replayed[table] = {chunk.games: as_parquet(chunk[table].table) for chunk in chunks}
                return
        except InputError as error:
            held = ", ".join(run.manifest["tables"])
            cause = f'holds only the tables {held}, and cannot be played again for "{table}"'
            raise InputError(f"{run.folder} {cause}: {error}") from None
        raise InputError(unknown("table", str(table), plan.tables()))

    def frame(self, table: str, chunks: Iterable[range], columns: Sequence[str] | None = None) -> "pd.DataFrame":
        self.prepare(table)
        replayed: Mapping[range, bytes] = self._replayed.get(table, {})
        frame: pd.DataFrame = pa.concat_tables(
            pq.ParquetFile(pa.BufferReader(replayed[games])).read(columns)
            if replayed
            else self.run.read_chunk(table, games, columns)
            for games in chunks
        ).to_pandas()
        if self.typed and "strategy" in frame:
            frame["strategy"] = frame["strategy"].cat.rename_categories(self.typed)
        return frame


def as_parquet(table: pa.Table) -> bytes:
    file = io.BytesIO()
    pq.write_table(table, file)
    return file.getvalue()
