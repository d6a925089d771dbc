"""Play games and store them."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Unpack

from simulate.analysis.looks import looks
from simulate.analysis.summary import fresh_counts
from simulate.api.planning import PathLike, describe, several
from simulate.api.results import Results
from simulate.api.setups import Options, Setup, setup_for
from simulate.engine.match import Match
from simulate.engine.runner import Pool
from simulate.engine.units import Build
from simulate.engine.worker import Cells
from simulate.errors import InputError, unknown
from simulate.report.progress import notify, progress_bar
from simulate.store.folders import Scratch, require_empty
from simulate.store.writer import ResultWriter

ALWAYS_WRITTEN = ("games", "seats")


def run(
    game: PathLike, *, detail: str | Sequence[str] = (), out: PathLike | None = None, **options: Unpack[Options]
) -> Results:
    """Play the games of a game or an experiment file. The arguments are the options of `simulate run`.

    Without `out` the rows go to a temporary folder, which lasts as long as the returned object.
    """
    setup = setup_for("run", game, options, detail=detail)
    if setup.file and setup.file.study not in ("run", "check"):
        raise InputError(f"{game} holds a study: call simulate.experiment, or simulate.{setup.file.study}")
    plan, _ = setup.plan(), (setup.games, setup.jobs)
    on_request = [name for name in plan.rules.tables(plan.players) if name not in ALWAYS_WRITTEN]
    details = list(dict.fromkeys(several(setup.get("detail"))))
    with setup.placing("detail"):
        for name in (name for name in details if name not in on_request):
            raise InputError(unknown("detail table", name, on_request))
    if out is not None:
        require_empty(Path(out))
    match = Match(plan, Build(notify))
    if out is not None:
        return play(match, setup, details, Path(out))
    scratch = Scratch()
    results = play(match, setup, details, scratch.folder)
    results._scratch = scratch
    return results


def play(match: Match, setup: Setup, details: list[str], folder: Path) -> Results:
    plan, shown = match.plan, bool(setup.get("progress"))
    stops = looks(setup.games, len(plan.seatings)) if setup.precision else [setup.games]
    progress: dict[str, Any] = {"games": 0, "finished": 0, "complete": False, "precision": setup.precision}
    manifest = {
        "progress": progress,
        "tables": [*ALWAYS_WRITTEN, *details],
        **describe(plan, setup.command("run"), folder),
    }
    writer, counts = ResultWriter(folder, manifest, match.tables), fresh_counts(manifest)

    def consume(chunk: range, cells: dict[str, Cells]) -> None:
        writer.write_chunk(chunk, cells)
        wanted = (("games", "outcome"), ("seats", "strategy"), ("seats", "won"))
        counts.add(*(cells[table][1 + match.tables[table].place_of(column)] for table, column in wanted))

    try:
        with progress_bar(None if setup.precision else setup.games, shown) as bar:
            began = time.perf_counter()
            for stop in stops:
                games, progress["games"] = range(progress["games"], stop), stop
                writer.note_progress()
                Pool(match, [games], details, consume).run(setup.jobs, bar.follower())
                if setup.precision:
                    widest = counts.widest(plan.rules.is_cooperative)
                    if widest <= setup.precision:
                        break
                    bar.expect(min(max(int(stop * (widest / setup.precision) ** 2), stop + 1), setup.games))
            else:
                if setup.precision:
                    manifest["caveats"].append(f"The games ran out at ±{widest:.2g}, short of ±{setup.precision:g}.")
            progress["games_per_second"] = round(stop / (time.perf_counter() - began), 1)
    finally:
        writer.close()
        if 0 < (kept := progress["finished"]) < progress["games"] and shown:
            notify(f"The {kept:,} finished games are kept in {folder}, as a partial run.")
    return Results([folder], counts, plan)
