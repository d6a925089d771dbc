"""Play games and store them."""

import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from simulate.analysis.summary import fresh_counts
from simulate.api.planning import Entry, PathLike, Paths, describe, make_plan, make_rules, several, whole
from simulate.api.results import Results
from simulate.engine.match import Match
from simulate.engine.runner import Pool, usable_cpus
from simulate.engine.units import Build
from simulate.engine.worker import Cells
from simulate.errors import InputError, unknown
from simulate.games.definition import ConfiguredRules
from simulate.report.progress import notify, progress_bar
from simulate.store.folders import Scratch, require_empty
from simulate.store.writer import ResultWriter

DEFAULT_GAMES = 100_000
MOST_GAMES = 10**12
MOST_JOBS = 1024
ALWAYS_WRITTEN = ("games", "seats")


def run(
    game: str,
    *,
    games: int = DEFAULT_GAMES,
    players: int | None = None,
    strategies: Entry | Sequence[Entry] = (),
    variant: str | None = None,
    rules: Paths = None,
    set: Mapping[str, Any] | None = None,
    seed: int = 0,
    jobs: int | None = None,
    fixed_seats: bool = False,
    detail: str | Sequence[str] = (),
    out: PathLike | None = None,
    progress: bool = False,
) -> Results:
    """Play `games` games. The arguments are the options of `simulate run`.

    Without `out` the rows go to a temporary folder, which lasts as long as the returned object.
    """
    configured = make_rules(game, variant, rules, set)
    plan = make_plan(configured, several(strategies), players, seed, fixed_seats)
    games = whole("the number of games", games, 1, MOST_GAMES)
    jobs = usable_cpus() if jobs is None else whole("the number of jobs", jobs, 1, MOST_JOBS)
    on_request = [name for name in configured.tables(plan.players) if name not in ALWAYS_WRITTEN]
    details = list(dict.fromkeys(several(detail)))
    for name in details:
        if name not in on_request:
            raise InputError(unknown("detail table", name, on_request))
    if out is not None:
        require_empty(Path(out))
    match = Match(plan, Build(notify))
    if out is not None:
        return play(match, configured, games, details, jobs, Path(out), progress)
    scratch = Scratch()
    results = play(match, configured, games, details, jobs, scratch.folder, progress)
    results._scratch = scratch
    return results


def play(
    match: Match, configured: ConfiguredRules, games: int, details: list[str], jobs: int, folder: Path, progress: bool
) -> Results:
    manifest = describe(match, configured, games, [*ALWAYS_WRITTEN, *details], folder)
    writer, counts = ResultWriter(folder, manifest, match.tables), fresh_counts(manifest)

    def consume(chunk: range, cells: dict[str, Cells]) -> None:
        writer.write_chunk(chunk, cells)
        wanted = (("games", "outcome"), ("seats", "strategy"), ("seats", "won"))
        counts.add(*(cells[table][1 + match.tables[table].place_of(column)] for table, column in wanted))

    try:
        with progress_bar(games, progress) as advance:
            began = time.perf_counter()
            Pool(match, games, details, consume).run(jobs, advance)
            manifest["progress"]["games_per_second"] = round(games / (time.perf_counter() - began), 1)
            advance(games)
    finally:
        writer.close()
        if 0 < (kept := manifest["progress"]["finished"]) < games and progress:
            notify(f"The {kept:,} finished games are kept in {folder}, as a partial run.")
    return Results([folder], counts, [contestant.strategy for contestant in match.plan.contestants])
