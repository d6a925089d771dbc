"""Play games and store them."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Unpack

from simulate.analysis.looks import looks
from simulate.analysis.summary import counted_columns, fresh_counts
from simulate.analysis.win_rates import WinCounts
from simulate.engine.jit.units import Build
from simulate.engine.run.match import Match, Plan
from simulate.engine.run.runner import Pool, Progress, chunk_size, chunks_of
from simulate.engine.run.trial_run import tried_match, users_code
from simulate.engine.run.worker import Played
from simulate.errors import InputError, unknown
from simulate.learning.learners import training_notices
from simulate.paths import PathLike
from simulate.planning.changes import changes_between
from simulate.planning.plans import describe, identity, several, with_shared_labels
from simulate.planning.setups import Options, Setup, setup_for
from simulate.playing.cluster import Cluster, connected
from simulate.playing.encodings import as_files
from simulate.playing.failures import naming_the_game
from simulate.report.progress import notify, progress_bar
from simulate.runs.results import Results
from simulate.runs.resuming import Kept, gaps, kept_chunks, require_same, stored_manifest
from simulate.store.chunks import Chunk, chunk_of
from simulate.store.folders import TemporaryFolder
from simulate.store.locks import holding
from simulate.store.manifest import ALWAYS_WRITTEN, Manifest
from simulate.store.reader import read_file
from simulate.store.writer import Files, ResultWriter, encode_chunk

Play = Callable[[Sequence[range], Progress, int], None]  # with the size of a chunk, or 0 for the usual one


def run(
    game: PathLike,
    *,
    detail: str | Sequence[str] = (),
    out: PathLike | None = None,
    resume: bool = False,
    **options: Unpack[Options],
) -> Results:
    """Play a game many times, as `simulate run` does, and return the `Results`.

    `detail` names further tables to store, such as `"rounds"`. `out` is a new or empty folder for the results. Without
    it they go to a temporary folder, which lasts as long as the returned object.
    """
    setup = setup_for("run", game, options, detail=detail)
    if setup.file and setup.file.study not in ("run", "check"):
        raise InputError(f"{game} holds a study: call simulate.experiment, or simulate.{setup.file.study}")
    if resume and out is None:
        raise InputError("--resume needs --out, to name the folder to take up")
    plan, _ = with_shared_labels(setup.plan()), (setup.games, setup.jobs, setup.scheduler)
    return play_into(out, resume, setup, plan, lambda: tried_match(plan, Build(notify)))


def play_into(out: PathLike | None, resume: bool, setup: Setup, plan: Plan, load: Callable[[], Match]) -> Results:
    """`load` gives the plan's match, and is called only once the folder has been found fit."""
    tables, temporary = tables_for(setup, plan), TemporaryFolder() if out is None else None
    folder = temporary.folder if temporary else Path(out or "")
    with holding(folder), ExitStack() as stack, naming_the_game(setup, plan):
        if stored := stored_manifest(folder, setup.command("run"), resume):
            changes_between(stored, describe(plan, ""))  # refuses another game
            setup = resumed(setup, stored)
            tables = tables_for(setup, plan)
        progress = {"games": 0, "precision": setup.precision, "asked_for": setup.get("games")}
        manifest = {"progress": progress, "tables": tables, **describe(plan, setup.command("run"), folder)}
        manifest["run_id"] = identity(manifest)
        manifest["caveats"] += training_notices([plan], adapts=False)
        counts, kept = fresh_counts(manifest), Kept([], [])
        if stored:
            require_same(stored, manifest, folder)
            manifest["run_id"] = stored.get("run_id", manifest["run_id"])
            progress["games_per_second"] = stored["progress"].get("games_per_second")
            kept = kept_chunks(folder, manifest, counts, setup.games)
        writer = ResultWriter(folder, manifest, sum(map(len, kept.sound)) if stored else None)
        if setup.scheduler is None:
            play = on_threads(load(), setup.jobs, writer, counts)
        else:
            if users_code(plan):
                load()  # for its trial games
            play = on_cluster(stack.enter_context(connected(setup.scheduler)), plan, writer, counts)
        play_all(play, setup, plan, writer, counts, kept, setup.resuming("run", folder))
    results = Results([folder], counts, plan)
    results._temporary = temporary
    return results


def tables_for(setup: Setup, plan: Plan) -> list[str]:
    on_request = [name for name in plan.rules.tables(plan.players) if name not in ALWAYS_WRITTEN]
    details = list(dict.fromkeys(several(setup.get("detail"))))
    with setup.placing("detail"):
        for name in (name for name in details if name not in on_request):
            raise InputError(unknown("detail table", name, on_request))
    return [*ALWAYS_WRITTEN, *details]


def resumed(setup: Setup, stored: Manifest) -> Setup:
    """Unless told otherwise, it goes as far as it was first meant to."""
    if not setup.get("detail"):
        setup = setup.but(detail=[name for name in stored["tables"] if name not in ALWAYS_WRITTEN] or None)
    if setup.get("games") or setup.get("precision"):
        return setup
    progress = stored["progress"]
    precision = progress.get("precision")
    return setup.but(games=progress.get("asked_for") if precision else progress["games"], precision=precision)


def on_threads(match: Match, jobs: int, writer: ResultWriter, counts: WinCounts) -> Play:
    def consume(chunk: range, played: Played) -> None:
        writer.write_chunk(chunk, encode_chunk(writer.manifest["run_id"], match.tables, chunk, played))
        if any(counts.contest):
            counts.add_chunk(chunk_of(chunk, counts.players, counts.contest, match.tables, [played.cells]))
            return
        wanted = ((table, column) for table, columns in counted_columns(writer.manifest).items() for column in columns)
        counts.add(*(played.cells[table][1 + match.tables[table].place_of(column)] for table, column in wanted))

    def play(stretches: Sequence[range], progress: Progress, size: int) -> None:
        Pool(match, stretches, writer.manifest["tables"], consume, size).run(jobs, progress)

    return play


def on_cluster(cluster: Cluster, plan: Plan, writer: ResultWriter, counts: WinCounts) -> Play:
    def keep(games: range, files: Files) -> None:
        writer.write_chunk(games, files)
        wanted = counted_columns(writer.manifest)
        tables = {name: read_file(writer.folder, writer.manifest, name, games, wanted[name]) for name in wanted}
        counts.add_chunk(Chunk(games, counts.players, counts.contest, tables.__getitem__))

    def play(stretches: Sequence[range], progress: Progress, size: int) -> None:
        size = size or chunk_size(sum(map(len, stretches)), any(entry.lookahead for entry in plan.contestants))
        encode = partial(as_files, writer.manifest["run_id"])
        cluster.play(plan, chunks_of(stretches, size), writer.manifest["tables"], encode, keep, progress)

    return play


def play_all(
    play: Play, setup: Setup, plan: Plan, writer: ResultWriter, counts: WinCounts, kept: Kept, again: str
) -> None:
    """A look below the last stored game has been taken already, and did not end the run."""
    manifest, shown, before, done = writer.manifest, bool(setup.get("progress")), counts.games, 0
    stops = looks(setup.games, plan.seatings.period) if setup.precision else [setup.games]
    has_ended = False  # with --precision, all the games aimed for may be there and still be too few
    try:
        with progress_bar(None if setup.precision else setup.games - before, shown and before < setup.games) as bar:
            began = time.perf_counter()
            if kept.broken:
                play(kept.broken, bar.follower(), max(map(len, kept.broken)))
            held = sorted([*kept.sound, *kept.broken], key=lambda games: games.start)
            for stop in (stop for stop in stops if not held or stop >= held[-1].stop):
                writer.aim_for(stop)
                if missing := list(gaps(range(done, stop), held)):
                    play(missing, bar.follower(), 0)
                done, widest = stop, counts.widest() if setup.precision else 0
                if widest <= (setup.precision or 0):
                    break
                bar.expect(min(max(int(stop * (widest / (setup.precision or 1)) ** 2), stop + 1), setup.games) - before)
            else:
                manifest["caveats"].append(f"The games ran out at ±{widest:.2g}, short of ±{setup.precision:g}.")
            speed = round((done - before) / (time.perf_counter() - began), 1)
            manifest["progress"]["games_per_second"] = speed or manifest["progress"].get("games_per_second")
            has_ended = True
    finally:
        if (finished := sum(writer.finished)) and shown and not has_ended:
            notify(f"The {finished:,} finished games are kept, as a partial run. To go on: {again}")
        writer.close(has_ended)
