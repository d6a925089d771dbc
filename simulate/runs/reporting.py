"""The report of a stored run."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from simulate import shell
from simulate.analysis.firings import firing_rows, never_fired
from simulate.analysis.rules_of_thumb import RulesOfThumb, thumbs_in
from simulate.analysis.spreads import Spreads
from simulate.analysis.summary import fresh_counts, summarise
from simulate.analysis.view_figures import ChunkSums, ViewFigures
from simulate.engine.run.cpus import usable_cpus
from simulate.engine.run.match import Plan
from simulate.engine.run.runner import chunks_of
from simulate.errors import SimulateError
from simulate.files import require_writable
from simulate.framework.bots import LEARNED, built_in_bots
from simulate.paths import PathLike
from simulate.planning.stored_plans import code_entries, plan_from
from simulate.playing.batch_runner import DETAILED_BATCH
from simulate.registry import GAMES, find_game
from simulate.report.card_words import CardWords
from simulate.report.cards import card_section, edit_findings, unused_findings
from simulate.report.document import Document, Grid, Section
from simulate.report.folder import PAGES, is_report
from simulate.report.provenance import provenance, subtitle
from simulate.report.run_report import NOTHING, headlines, nothing_found, run_findings, run_sections, run_warnings
from simulate.report.run_views import extremes, own_columns, shared_views
from simulate.report.study import Study
from simulate.runs.details import played_again
from simulate.runs.replay_options import replay_options
from simulate.runs.timeouts import timeouts_of
from simulate.store.chunks import Chunk
from simulate.store.manifest import Manifest
from simulate.store.reader import StoredRun

T = TypeVar("T")

SAMPLE_GAMES = 10_000
MOST_THREADS = 4


def write_report(folder: PathLike, *, out: PathLike | None = None) -> Study:
    """Write report.html and report.md into a result folder, or into `out`, and return the report as a `Study`."""
    run, target = StoredRun(Path(folder)), Path(folder if out is None else out)
    require_writable(target, PAGES, is_report)
    report = report_on(run)
    report.save(target)
    return report


def report_on(run: StoredRun, plan: Plan | None = None) -> Study:
    """`plan` is at hand if this process played the run."""
    manifest, first = run.manifest, run.chunk(run.chunks[0])
    game = find_game(manifest["game"]) if manifest["game"] in GAMES and "game_file" not in manifest else None
    own = game.report_views(manifest, first["seats"].columns) if game else own_columns(first)
    views = [ViewFigures(definition) for definition in [*shared_views(manifest, first), *own]]
    stored = [view for view in views if view.definition.table in manifest["tables"]]
    counts, spreads, records = fresh_counts(manifest), Spreads(manifest), dict[str, tuple[Any, int]]()

    def survey(games: range) -> tuple[Chunk, list[ChunkSums]]:
        chunk = run.chunk(games)
        counts.add_chunk(chunk)
        return chunk, [view.part_in(chunk) for view in stored]

    for chunk, parts in in_order(survey, run.chunks):
        for view, part in zip(stored, parts, strict=True):
            view.add(part)
        spreads.add(chunk)
        for name, values in extremes(chunk):
            if name not in records or values.max() > records[name][0]:
                records[name] = int(values.max()), chunk.games[int(values.argmax())]
    no_verdict = timeouts_of(run, by_options=bool(plan)).notice() if counts.mostly_time_out else ""
    views = [view for view in views if not (no_verdict and view.definition.unit == "win rate")]
    warnings = run_warnings(manifest, counts) + sample_details(run, plan, [a for a in views if a not in stored])
    firings = firing_rows(run.firings())
    warnings += never_fired(firings, run.games)
    if not run.is_complete:
        warnings.insert(0, f"This is a partial run: {run.games:,} of {manifest['progress']['games']:,} games.")
    # A run that was just played may lie in a temporary folder, so its games go by the options that played them.
    source, *options = replay_options(manifest["command"]) if plan else [run.folder.name]
    replays = [
        (name, value, shell.typed(["simulate", "replay", source, str(number), *options]))
        for name, (value, number) in records.items()
    ]
    headers = "Game with", "Figure", "Command" if plan else "Command, from beside the result folder"
    sections = [
        *run_sections(manifest, counts, views, spreads.rows()),
        Section("Games worth replaying", [Grid(headers, replays, None)]),
        *card_section(manifest, firings),
        provenance(manifest),
    ]
    for section in sections:
        section.in_terminal = False
    findings, nothing = run_findings(manifest, counts, views, no_verdict), nothing_found(counts)
    edits, unused = list(edit_findings(manifest, firings, run.games)), list(unused_findings(manifest, firings))
    is_calm = not findings and bool(edits or unused)
    findings = findings if no_verdict else [*edits, *findings, *unused]
    changed = "" if edits else CardWords(manifest).changes(manifest.get("changed", ()))
    document = Document(
        f"Balance report: {manifest['title']}",
        subtitle(manifest, f"{counts.games:,} games"),
        findings,
        nothing,
        warnings,
        sections,
        changed and f"In these games, {changed}.",
        [*[nothing.removeprefix(NOTHING)] * is_calm, *headlines(spreads.rows())],
        notes=manifest["caveats"],
    )
    summary = summarise(manifest, counts, no_verdict)
    tables = {key: summary[key] for key in ("strategies", "seats", "outcome_rates")}
    tables |= {key: summary[key] for key in ("teams", "factions", "match_ups") if summary[key]}
    tables |= {"views": list(view_rows(views, thumbs_in(manifest))), "firings": firings}
    return Study("report", document, manifest, counts.games, tables)


def view_rows(views: Iterable[ViewFigures], thumbs: RulesOfThumb) -> Iterator[dict[str, Any]]:
    for view in views:
        thumb = {"rule_of_thumb": view.definition.rule_of_thumb(thumbs)} if thumbs else {}
        for measure, estimates in view.estimates().items():
            for group, estimate in estimates.items():
                yield {
                    "view": view.definition.title,
                    "measure": measure,
                    "group": group,
                    **estimate.named("value"),
                } | thumb


def in_order(work: Callable[[range], T], chunks: Iterable[range]) -> Iterator[T]:
    """On several threads, with only a few chunks in memory at a time."""
    threads, waiting = min(usable_cpus(), MOST_THREADS), deque[Future[T]]()
    with ThreadPoolExecutor(threads) as pool:
        for chunk in chunks:
            waiting.append(pool.submit(work, chunk))
            if len(waiting) > threads:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def is_all_ours(manifest: Manifest) -> bool:
    if manifest["game"] not in GAMES or code_entries(manifest):
        return False
    bots = built_in_bots(find_game(manifest["game"]).rules.kernel)
    return all(entry.get("built_in") in (*bots, LEARNED) for entry in manifest["line_up"])


def sample_details(run: StoredRun, plan: Plan | None, views: Sequence[ViewFigures]) -> list[str]:
    """Play the first games again for the detail tables that were not stored. Returns why not, if that fails."""
    manifest, tables = run.manifest, sorted({view.definition.table for view in views})
    advice = f"Some views are left out, since they need a run with --detail {' --detail '.join(tables)}"
    if not views:
        return []
    if not run.unbroken:
        return [f"{advice}: its first games are missing."]
    if any(entry.get("lookahead") for entry in manifest["line_up"]):
        return [f"{advice}: lookahead is too slow to play them again."]
    if plan is None and not is_all_ours(manifest):  # a report must be safe to make from anybody's folder
        return [f"{advice}: a report never runs your own bot or effect files."]
    try:
        sample = chunks_of([range(min(run.unbroken, SAMPLE_GAMES))], DETAILED_BATCH)
        chunks = played_again(run, plan or plan_from(manifest, run.folder), sample, tables)
        parts = [(view, view.part_in(chunk)) for chunk in chunks for view in views]
    except SimulateError as error:
        cause = str(error).partition(". To replay it")[0].replace(str(run.folder), run.folder.name)
        return [f"{advice}: playing its games again failed: {cause}"]
    for view, part in parts:
        view.add(part)
    return []
