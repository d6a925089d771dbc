"""Where a study plays its matches: in memory, with everything compiled once and one progress bar."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

from simulate.analysis.findings import FEWEST_TO_JUDGE, listed
from simulate.analysis.looks import looks
from simulate.api.planning import PathLike, configured, describe
from simulate.api.setups import Setup
from simulate.engine.match import Match, Plan
from simulate.engine.runner import Pool, chunks_of
from simulate.engine.units import Build
from simulate.engine.worker import Cells
from simulate.report.document import Document, Section
from simulate.report.progress import Bar, notify, progress_bar
from simulate.report.provenance import provenance, subtitle, warnings_in
from simulate.store.chunks import Chunk, chunk_of
from simulate.store.folders import require_empty
from simulate.studies.study import Row, Study

BATCH, DETAILED_BATCH = 50_000, 5_000


def no_games(plan: Plan) -> Chunk:
    """It has the plan's columns and labels, to check names against before anything is compiled."""
    return chunk_of(range(0), plan.players, plan.rules.is_cooperative, plan.tables(), [])


def value_warning(plan: Plan) -> list[str]:
    blind = {
        entry.label: None
        for entry in plan.contestants
        if not entry.lookahead and configured(plan).ignores_value(entry.strategy)
    }
    cause = "what they buy or play does not follow what it is worth, so these figures say little about cards or prices"
    return [f"Some bots in play ignore value ({listed(blind)}): {cause}."] * bool(blind)


class Lab(ExitStack):
    """Enter it for a progress bar."""

    def __init__(self, setup: Setup, out: PathLike | None = None) -> None:
        super().__init__()
        self.setup, self.jobs, self.most, self.precision = setup, setup.jobs, setup.games, setup.precision
        self.out, self.build, self.games = out, Build(notify), 0
        self.bar: Bar | None = None
        self.stand_ins: dict[str, None] = {}
        self.table_sizes: set[int] = set()
        self.fell_short = False
        if out is not None:
            require_empty(Path(out))

    def __enter__(self) -> Self:
        self.bar = self.enter_context(progress_bar(None, bool(self.setup.get("progress"))))
        return self

    def expect(self, games: int) -> None:
        """So many more."""
        if self.bar and not self.precision:
            self.bar.expect(self.games + games)

    def say(self, doing: str) -> None:
        if self.bar:
            self.bar.say(doing)

    def match(self, plan: Plan, observed: bool = False) -> Match:
        self.stand_ins |= dict.fromkeys(plan.rules.stand_ins())
        self.table_sizes.add(plan.players)
        return Match(plan, self.build, observed=observed)

    def play(self, match: Match, games: range, details: Sequence[str] = ()) -> Chunk:
        parts: dict[int, dict[str, Cells]] = {}

        def keep(chunk: range, cells: dict[str, Cells]) -> None:
            parts[chunk.start] = {name: table.copy() for name, table in cells.items()}
            for table in parts[chunk.start].values():
                table[0] += chunk.start - games.start

        Pool(match, [games], details, keep).run(self.jobs, self.bar.follower() if self.bar else None)
        self.games += len(games)
        plan, tables = match.plan, match.tables | match.observed_tables
        return chunk_of(
            games, plan.players, plan.rules.is_cooperative, tables, [parts[start] for start in sorted(parts)]
        )

    def batches(self, plan: Plan, widest: Callable[[], float], size: int = BATCH) -> Iterator[range]:
        """The games to play, batch by batch: all that were asked for, or until `widest` meets the precision."""
        done = 0
        for stop in looks(self.most, len(plan.seatings)) if self.precision else [self.most]:
            yield from chunks_of([range(done, stop)], size)
            done = stop
            if self.precision and widest() <= self.precision:
                return
        self.fell_short |= bool(self.precision)

    def conclude(
        self,
        kind: str,
        plan: Plan,
        findings: Sequence[str],
        no_findings: str,
        sections: Sequence[Section],
        tables: Mapping[str, Sequence[Row]],
        warnings: Sequence[str] = (),
        **more: Any,
    ) -> Study:
        self.close()
        setup = self.setup
        facts = describe(plan, setup.command(kind)) | {"stand_ins": list(self.stand_ins)}
        short = [f"The games ran out before every figure reached ±{self.precision}."] * self.fell_short
        short += [f"Only {self.most} games were played: too few for these intervals to hold."] * (
            self.most < FEWEST_TO_JUDGE
        )
        sizes = sorted(self.table_sizes) or [plan.players]
        players = f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 1 else sizes[0]
        document = Document(
            setup.in_file.get("title", f"{kind.capitalize()}: {facts['title']}"),
            subtitle(facts | {"players": players}, f"{self.games:,} games in all"),
            findings,
            no_findings,
            list(dict.fromkeys([*warnings, *short, *warnings_in(facts)])),
            [*sections, provenance(facts)],
            setup.in_file.get("about", ""),
        )
        study = Study(kind, document, facts, self.games, tables, **more)
        if self.out is not None:
            study.save(self.out)
        return study
