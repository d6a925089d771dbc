"""Where a study plays its matches: in memory, here or on a cluster, with everything compiled once and one bar."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from typing import Self, TypeVar

from simulate.analysis.findings import listed
from simulate.analysis.looks import looks_until
from simulate.analysis.timeouts import Timeouts
from simulate.engine.game import CountedEffect
from simulate.engine.jit.units import Build
from simulate.engine.run.match import Match, Plan
from simulate.engine.run.runner import Consume, Pool, chunk_size, chunks_of
from simulate.engine.run.trial_run import tried_match
from simulate.engine.run.worker import Cells, Played
from simulate.learning.budget import PER_MATCH
from simulate.learning.learners import Learners
from simulate.planning.plans import configured
from simulate.planning.setups import Setup
from simulate.playing.cluster import Cluster, connected
from simulate.playing.encodings import Compressed, compressed
from simulate.playing.failures import naming_the_game, timeouts_in
from simulate.report.progress import Bar, notify, progress_bar
from simulate.store.chunks import Chunk, chunk_of
from simulate.store.manifest import ALWAYS_WRITTEN

BATCH, DETAILED_BATCH = 50_000, 5_000
FIRST_BATCH = 5_000  # batches then grow, so that an interrupted study soon has something to show
FEWEST_TRAINED = 16  # games in a chunk; a trained bot is slow enough for all threads to share even a few hundred
SLOW_SHARE = 100  # a batch is this many times smaller where a seat looks ahead

T = TypeVar("T")


def no_games(plan: Plan) -> Chunk:
    """It has the plan's columns and labels, to check names against before anything is compiled."""
    return chunk_of(range(0), plan.players, plan.rules.contest, plan.tables(), [])


def value_warning(plan: Plan) -> list[str]:
    blind = {
        entry.label: None
        for entry in plan.contestants
        if entry.is_scripted and configured(plan).ignores_value(entry.strategy)
    }
    cause = "what they buy or play does not follow what it is worth, so these figures say little about cards or prices"
    return [f"Some bots in play ignore value ({listed(blind)}): {cause}."] if blind else []


class BatchRunner(ExitStack):
    """Enter it for a progress bar, and for the cluster if the setup names one."""

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self.setup, self.jobs, self.most, self.precision = setup, setup.jobs, setup.games, setup.precision
        self.build, self.games, self.doing = Build(notify), 0, ""
        self.learners = Learners(self.build, self.jobs, self.say)
        self.bar: Bar | None = None
        self.cluster: Cluster | None = None
        self.stand_ins: dict[str, None] = {}
        self.table_sizes: set[int] = set()
        self.timeouts: dict[str, Timeouts] = {}  # by the side or the point of a study
        self.fired = Counter[CountedEffect]()
        self.overhead = 0.0  # the work of setting games up
        self.fell_short = False
        self.so_far = "Nothing had been measured yet."  # for a study that is interrupted before its first result

    def __enter__(self) -> Self:
        if self.setup.scheduler:
            self.cluster = self.enter_context(connected(self.setup.scheduler))
        self.bar = self.enter_context(progress_bar(None, bool(self.setup.get("progress"))))
        return self

    def expect(self, games: int) -> None:
        """So many more."""
        if self.bar and not self.precision:
            self.bar.expect(self.games + games)

    def say(self, doing: str) -> None:
        self.doing = doing
        if self.bar:
            self.bar.say(doing)

    def match(self, plan: Plan, observed: bool = False) -> Match:
        self.stand_ins |= dict.fromkeys(plan.rules.stand_ins())
        self.table_sizes.add(plan.players)
        self.overhead += PER_MATCH
        return tried_match(self.learners.adapted(plan), self.build, observed)

    def play(self, match: Match, games: range, details: Sequence[str] = (), where: str = "") -> Chunk:
        parts, fired = dict[int, dict[str, Cells]](), list[list[int]]()

        def keep(chunk: range, played: Played) -> None:
            fired.append(played.fired)
            parts[chunk.start] = {name: table.copy() for name, table in played.cells.items()}
            for table in parts[chunk.start].values():
                table[0] += chunk.start - games.start

        plan, tables = match.plan, match.tables | match.observed_tables
        with naming_the_game(self.setup, plan):
            self.play_chunks(match, games, details, keep)
            played = chunk_of(
                games, plan.players, plan.rules.contest, tables, [parts[start] for start in sorted(parts)]
            )
            for name in ALWAYS_WRITTEN:  # a value outside its declared range is found as a table is read
                played[name]
        self.games += len(games)
        for effect, *counts in zip(match.effects, *fired, strict=True):
            self.fired[effect] += sum(counts)
        self.count_timeouts(where, timeouts_in(played, self.setup, plan))
        return played

    def play_chunks(self, match: Match, games: range, details: Sequence[str], keep: Consume) -> None:
        plan, progress = match.plan, self.bar.follower() if self.bar else None
        if self.cluster:

            def receive(chunk: range, sent: Compressed) -> None:
                keep(chunk, sent.played())

            chunks = chunks_of([games], self.cluster.share_of(plan, len(games)))
            self.cluster.play(plan, chunks, details, compressed, receive, progress, bool(match.observer))
            return
        size = min(max(len(games) // (8 * self.jobs), FEWEST_TRAINED), chunk_size(len(games))) if match.trained else 0
        Pool(match, [games], details, keep, size).run(self.jobs, progress)

    def count_timeouts(self, where: str, more: Timeouts) -> None:
        self.timeouts[where] = self.timeouts.get(where, Timeouts()).plus(more)

    def step(self, work: Callable[[], T]) -> T:
        """All play goes through here. `work` changes nothing, and returns plain data, so that a study can store it."""
        return work()

    def batches(self, plan: Plan, widest: Callable[[], float], size: int = BATCH) -> Iterator[range]:
        """The games to play, batch by batch: all that were asked for, or until `widest` meets the precision."""
        done, share = 0, SLOW_SHARE if any(entry.lookahead for entry in plan.contestants) else 1
        stops = looks_until(self.precision, widest, self.most, plan.seatings.period) if self.precision else [self.most]
        for stop in stops:
            while done < stop:
                batch = range(done, min(done + min(max(done, FIRST_BATCH // share), size // share), stop))
                yield batch
                done = batch.stop
        if self.precision and not widest() <= self.precision:
            self.fell_short = True
