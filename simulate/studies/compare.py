"""Two rule sets on the same seeds."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Unpack

from simulate import shell
from simulate.analysis.comparison import Comparison, Sums
from simulate.analysis.metrics import Metric, amounts_in, balance_metrics, find_metric
from simulate.analysis.rules_of_thumb import thumbs_in
from simulate.engine.run.match import Plan
from simulate.engine.run.runner import LARGEST_CHUNK, chunks_of
from simulate.engine.sources import digest
from simulate.errors import InputError
from simulate.framework.reporting.items import ACTION
from simulate.framework.things import can_alter_play
from simulate.paths import PathLike
from simulate.planning.axes import Vary, axes_of
from simulate.planning.changes import changes_between
from simulate.planning.items import items_of
from simulate.planning.plans import describe
from simulate.planning.setups import Only, Options, Setup, setup_for
from simulate.playing.batch_runner import BatchRunner, no_games, value_warning
from simulate.playing.trials import Trials, is_long_line_up
from simulate.registry import is_game
from simulate.report.differences import (
    choice_findings,
    difference_findings,
    difference_sections,
    no_difference,
    untested,
)
from simulate.report.document import Command, Document, Section
from simulate.report.impacts import Impact, impact_in_words, opinion_rows, with_edits
from simulate.report.provenance import changes_grid, provenance, subtitle, warnings_in
from simulate.report.study import Study
from simulate.rules.differences import Change
from simulate.runs.results import Results
from simulate.runs.timeouts import timeouts_of
from simulate.store.chunks import Chunk
from simulate.store.locks import holding
from simulate.store.reader import StoredRun
from simulate.studies.journal import Journal
from simulate.studies.standing import MOST_GAMES, impact_in, placed, trial_of, unchecked_warning
from simulate.studies.study_run import StudyRun

SIDES = ("the first side", "the second side")
MOST_EDITED = 3
UNJUDGED = "Stored games cannot show whether the edited cards are fair. For that, use review with --against."


def compare(
    game: PathLike | Results,
    second: PathLike | Results | None = None,
    *,
    vary: Vary = None,
    only: Only = None,
    out: PathLike | None = None,
    resume: bool = False,
    **options: Unpack[Options],
) -> Study:
    """Play two rule sets on the same seeds, and return a `Study` of what differs.

    The first is the game as it stands, and the second has your `set`, `rules` or `variant`. Or `vary` gives two values
    of one setting. Or `game` and `second` are two experiment files, two result folders or two `Results`. `only` names
    the columns whose means to compare.

    Here and in other studies, `vary` is text such as `"players=2..4"`, a list of such texts, or a dict such as
    `{"rounds": [7, 9]}`.
    """
    if isinstance(game, Results) or isinstance(second, Results):
        given = [side for side in (game, second) if side is not None]
        runs = [run for side in given for run in (side._runs if isinstance(side, Results) else [StoredRun(Path(side))])]
        if len(runs) != 2:
            advice = "To try a change, name the game in place of its results"
            raise InputError(f"compare takes the results of two runs, and not {len(runs)}. {advice}")
        is_kept = not any(isinstance(side, Results) and side._temporary for side in given)
        return compare_runs(setup_for("compare", runs[0].folder, options, vary=vary, only=only), runs, out, is_kept)
    setup = setup_for("compare", game, options, vary=vary, only=only)
    if second is not None and not (setup.file or is_game(str(game))):
        return compare_runs(setup, [StoredRun(Path(game)), StoredRun(Path(second))], out)
    if second is None:
        sides = sides_of(setup)
    else:
        sides, setup = (setup, setup_for("compare", second, options)), replace(setup, second=str(second))
    plans = [side.plan() for side in sides]
    facts = [describe(plan, "") for plan in plans]
    changes = changes_between(*facts)
    if not changes:
        raise InputError(
            "the two sides are the same: give a change with --set, --rules or --variant, or --vary KEY=A,B"
        )
    comparison = Comparison(shared_metrics(setup, *map(no_games, plans)), map(thumbs_in, facts))
    with StudyRun("compare", setup, plans, out, resume) as runner:
        runner.expect(2 * runner.most)
        edited: dict[str, Impact] = {}
        with runner.until_interrupted(comparison.differences):
            play_both(runner, plans, comparison, SIDES)
            for latest in () if comparison.mostly_times_out else edited_items(runner, sides, plans, changes):
                edited[latest.item.name] = latest
        cards = with_edits(edited.values(), facts[1], changes)
        warnings = [each for each in facts[1]["caveats"] if each not in facts[0]["caveats"]] + unchecked_warning(cards)
        if any("price" in change.key for change in changes):
            warnings += value_warning(plans[1])
        findings, nothing, sections, tables = in_words(comparison, changes)
        if plans[0].start and [change.key for change in changes] == ["the answer"]:
            findings = choice_findings(comparison.differences(), changes, plans[0].start.seen_by) or findings
        if cards:
            findings = [*map(impact_in_words, cards), *(findings or [nothing])]
            tables |= {"items": [row.as_row() for row in cards], "opinions": opinion_rows(cards)}
        return runner.conclude(findings, nothing, sections, tables, warnings)


def edited_items(
    runner: BatchRunner, sides: Sequence[Setup], plans: Sequence[Plan], changes: Sequence[Change]
) -> Iterator[Impact]:
    """A card that every seat can get moves no seat's win rate, however strong it is. So it has a trial on each side."""
    played = [change.key for change in changes if can_alter_play(change)]
    items = [item for item in items_of(plans[1]) if item.kind != ACTION and any(map(item.owns, played))]
    items = [item for item in items if not item.untested][:MOST_EDITED]
    if not items or any(map(is_long_line_up, plans)):
        return
    earlier, games = {item.name: item for item in items_of(plans[0])}, min(runner.games // 2, MOST_GAMES)
    first, second = (Trials(runner, side) for side in sides)
    found = []
    for item in items:
        runner.say(item.name)
        before = trial_of(first, earlier[item.name], games).effect() if item.name in earlier else None
        found.append(impact_in(trial_of(second, item, games), games, len(items))._replace(before=before))
        yield found[-1]
    yield from placed(second, plans[1], found)


def play_both(runner: BatchRunner, plans: Sequence[Plan], comparison: Comparison, names: Sequence[str]) -> None:
    matches = list(map(runner.match, plans))

    def sums_in(games: range) -> Sums:
        sides = zip(matches, names, strict=True)
        return comparison.sums_in(*(runner.play(match, games, where=name) for match, name in sides))

    for games in runner.batches(plans[0], comparison.widest):
        comparison.add(runner.step(partial(sums_in, games)))


def sides_of(setup: Setup) -> tuple[Setup, Setup]:
    if axes := axes_of(setup, setup.plan()) if setup.get("vary") else []:
        if len(axes) > 1 or len(axes[0].values) > 2:
            raise InputError("compare varies one key between two values, as in KEY=A,B; for more, use sweep")
        return axes[0].applied(setup, axes[0].values[0]), axes[0].applied(setup, axes[0].values[1])
    if setup.file and (change := setup.in_file.get("change")):
        layer = replace(setup.file.settings("change"), values={**setup.file.settings("set").values, **change})
        return setup, replace(setup, file_settings=layer)
    unchanged = setup.but(set=None, rules=None, option=None)
    return unchanged if setup.given.keys() & {"set", "rules", "option"} else unchanged.but(variant=None), setup


def shared_metrics(setup: Setup, *chunks: Chunk) -> list[Metric]:
    """Win rates and outcomes, and then the means that `only` names, or all that every side has."""
    with setup.placing("only"):
        chosen = [find_metric(name, chunk) for name in setup.names("only") for chunk in chunks]
        if any(metric.kind == "quantile" for metric in chosen):
            raise InputError("only: this study takes means and shares; for a percentile, use check")
    each = [[*balance_metrics(chunk), *(chosen or amounts_in(chunk))] for chunk in chunks]
    kept = [metric for metric in each[0] if all(metric in metrics for metrics in each)]
    contest = chunks[0].contest
    # Over all seats together a win rate is a fair share, and where the score is the payoff it is there already.
    idle = ("mean", "seats", "score") if contest.is_for_score else ("win_rate", "seats", "")
    is_kept = contest.is_cooperative and not contest.is_for_score
    return [m for m in dict.fromkeys(kept) if is_kept or m.by or (m.kind, m.table, m.subject) != idle]


def in_words(comparison: Comparison, changes: Sequence[Change]) -> tuple[list[str], str, list[Section], dict[str, Any]]:
    differences = comparison.differences()
    what = Section("What differs", changes_grid(changes, "First", "Second") if changes else ["Nothing."])
    tables = {"differences": [row.as_row() for row in differences], "changed": [c._asdict() for c in changes]}
    return (
        difference_findings(differences, changes) if comparison.is_tested else [untested(changes)],
        no_difference(differences, changes),
        [what, *difference_sections(differences)],
        tables,
    )


def compare_runs(setup: Setup, runs: Sequence[StoredRun], out: PathLike | None, is_kept: bool = True) -> Study:
    """Unless both folders are kept, no command can name them."""
    if unused := set(setup.given) - {"only", "progress", "jobs"}:
        raise InputError(f"result folders are compared as they are stored, so {min(unused)} has no use here")
    command = replace(setup, second=str(runs[1].folder)).command("compare")
    # Nothing is played, so the journal only marks the folder as this study's until the report is whole.
    journal = Journal(digest([command]), command)
    with nullcontext() if out is None else holding(Path(out)):
        if out is not None:
            journal.keep_in(Path(out))
        study = compared(setup, runs, [command] if is_kept else [run.manifest["command"] for run in runs])
        if out is not None:
            journal.save()
            study._write(Path(out))
            journal.discard()
    return study


def compared(setup: Setup, runs: Sequence[StoredRun], commands: Sequence[str]) -> Study:
    changes, games = changes_between(runs[0].manifest, runs[1].manifest), min(run.unbroken for run in runs)
    metrics = shared_metrics(setup, *(run.chunk(run.chunks[0]) for run in runs))
    comparison = Comparison(metrics, (thumbs_in(run.manifest) for run in runs))
    for stretch in chunks_of([range(games)], LARGEST_CHUNK):
        comparison.add(comparison.sums_in(*(run.stretch(stretch) for run in runs)))
    findings, nothing, sections, tables = in_words(comparison, changes)
    if comparison.mostly_times_out:
        counted = (timeouts_of(run, games) for run in runs)
        findings = [*(each.notice(side) for each, side in zip(counted, SIDES, strict=True) if each.are_most), *findings]
    if any(can_alter_play(change) and change.key.partition(".")[0] in runs[1].manifest["cards"] for change in changes):
        findings = [*(findings or [nothing]), UNJUDGED]
    facts = runs[0].manifest | {"command": commands[0]}
    warnings = list(dict.fromkeys(warning for run in runs for warning in warnings_in(run.manifest)))
    heading = subtitle(facts, f"the first {games:,} games of each")
    method = provenance(facts)
    for command in commands[1:]:
        method.blocks += ["This one plays the second side's:", Command(shell.retyped(command))]
    document = Document(f"Compare: {facts['title']}", heading, findings, nothing, warnings, [*sections, method])
    return Study("compare", document, facts, 2 * games, tables, complete=True)
