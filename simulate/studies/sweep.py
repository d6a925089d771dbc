"""One or two settings over a grid, all on the same seeds."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from math import prod
from typing import Any, Unpack

import numpy as np

from simulate.analysis.findings import (
    FEWEST_TO_JUDGE,
    SMALLEST_GAP,
    Finding,
    Style,
    largest_first,
    listed,
    mirror_images,
    sentence,
    spell,
    stands_out,
)
from simulate.analysis.intervals import together
from simulate.analysis.metrics import ALL, PLACES, Metric
from simulate.analysis.payoff import SCORES, WINS
from simulate.analysis.ratios import Ratios
from simulate.analysis.rules_of_thumb import beside, thumbs_of
from simulate.analysis.same_games import UNTESTED, Columns, hash_of, shared_columns
from simulate.analysis.timeouts import TIMEOUTS, is_most
from simulate.engine.run.match import Plan
from simulate.errors import InputError
from simulate.paths import PathLike
from simulate.planning.axes import Axis, Vary, axes_of
from simulate.planning.setups import Only, Options, Setup, setup_for
from simulate.playing.batch_runner import BatchRunner, no_games, value_warning
from simulate.report.study import Study
from simulate.report.sweeps import Point, name_of, sweep_sections
from simulate.store.chunks import Chunk
from simulate.studies.compare import shared_metrics
from simulate.studies.rulings import sweep_rulings
from simulate.studies.study_run import StudyRun

MOST_POINTS = 2000
SMALLEST_STEP = 0.02  # of a mean, as a share of it
USUAL_MEANS = ("score", "turns", "lead_changes", "drinks", "est_minutes")


def sweep(
    game: PathLike,
    *,
    vary: Vary = None,
    rulings: bool | None = None,
    only: Only = None,
    out: PathLike | None = None,
    resume: bool = False,
    **options: Unpack[Options],
) -> Study:
    """Play one or two settings over a grid of values, and return a `Study`.

    `vary` gives the settings and their values, written as in `compare`. `games` counts for each point of the grid, and
    `only` names the columns whose means to show. With `rulings`, it flips each open point of the rules instead, and
    `only` names open points.
    """
    setup = setup_for("sweep", game, options, vary=vary, rulings=rulings, only=only)
    if setup.get("rulings") and not setup.get("vary"):
        return sweep_rulings(setup, out, resume)
    plan = setup.plan()
    axes = axes_of(setup, plan)
    if setup.get("rulings") or len(axes) not in (1, 2) or prod(len(axis.values) for axis in axes) > MOST_POINTS:
        grid = f"one or two --vary KEY=LOW..HIGH or KEY=A,B,C, with at most {MOST_POINTS} points in all"
        raise InputError(f"a sweep takes either {grid}; or --rulings")
    plans = dict(grid_of(setup, axes))
    blanks = [no_games(each) for each in plans.values()]
    metrics, columns = metrics_for(setup, blanks), shared_columns(*blanks)
    with StudyRun("sweep", setup, [plan, *plans.values()], out, resume) as runner:
        runner.expect(len(plans) * runner.most)
        measured: dict[tuple[Any, ...], Point] = {}
        with runner.until_interrupted(lambda: measured):
            for labels, each in plans.items():
                place = dict(zip((axis.name for axis in axes), labels, strict=True))
                runner.say(name_of(place))
                for latest in measure(runner, place, each, metrics, columns):
                    measured[labels] = latest
        points = list(measured.values())
        warnings = [caveat for each in plans.values() for caveat in each.rules.caveats()]
        if any("price" in axis.key for axis in axes):
            warnings += value_warning(plan)
        findings = [*grid_findings(points), *untested(points)]
        nothing = "Nothing changes enough to matter across the grid, and no seat or bot stands out at any point."
        tables = {"points": [row for point in points for row in point.as_rows()]}
        return runner.conclude(findings, nothing, list(sweep_sections(points)), tables, warnings)


def grid_of(setup: Setup, axes: Sequence[Axis]) -> Iterator[tuple[tuple[Any, ...], Plan]]:
    for picks in product(*(zip(axis.labels, axis.values, strict=True) for axis in axes)):
        varied = setup
        for axis, (_, value) in zip(axes, picks, strict=True):
            varied = axis.applied(varied, value)
        try:
            yield tuple(label for label, _ in picks), varied.plan()
        except InputError as error:
            where = ", ".join(f"{axis.name}={label}" for axis, (label, _) in zip(axes, picks, strict=True))
            with setup.placing("vary"):
                raise InputError(f"vary {where}: {error}") from None


def metrics_for(setup: Setup, blanks: Sequence[Chunk]) -> list[Metric]:
    metrics = shared_metrics(setup, *blanks)
    return [
        m
        for m in metrics
        if setup.get("only")
        or m.kind != "mean"
        or (m.subject in USUAL_MEANS and not (m.is_ambiguous and m.table == "seats"))
    ]


def measure(
    runner: BatchRunner, place: Mapping[str, Any], plan: Plan, metrics: Sequence[Metric], columns: Columns
) -> Iterator[Point]:
    """Again after each batch."""
    match, sums, hashes = runner.match(plan), {metric: Ratios() for metric in metrics}, list[str]()

    def point() -> Point:
        ratios = {metric: each.by_group() for metric, each in sums.items()}
        if (timeouts := ratios.get(TIMEOUTS, {}).get(ALL)) and is_most(timeouts.total, timeouts.size):
            ratios |= {metric: {} for metric in ratios if metric.is_payoff}
        return Point(place, plan.players, ratios, tuple(hashes), thumbs_of(plan))

    def sums_in(games: range) -> tuple[str, list[tuple[list[Hashable], list[list[float]]]]]:
        chunk = runner.play(match, games, where=name_of(place))
        groupings = ((metric.grouping(chunk), metric.values(chunk)) for metric in metrics)
        return hash_of(chunk, columns), [(list(by.labels), by.sums(values).tolist()) for by, values in groupings]

    for games in runner.batches(plan, lambda: point().widest):
        hashed, found = runner.step(partial(sums_in, games))
        hashes.append(hashed)
        for metric, (labels, own) in zip(metrics, found, strict=True):
            sums[metric].add(labels, np.array(own))
        yield point()


def grid_findings(points: Sequence[Point]) -> list[str]:
    """A false one needs some figure's interval to miss at some point, so all of those are widened together."""
    confidence = together(sum(len(ratios) for point in points for ratios in point.ratios.values()))
    rated = [point for point in points if point.win_rates]
    return [*largest_first(unfairness(rated, confidence)), *extremes(points, confidence)]


def untested(points: Sequence[Point]) -> Iterator[str]:
    """The values of a key that played the very same games, whatever the other key was."""
    for key in points[0].place:
        played, alike = defaultdict[Any, list[Any]](list), defaultdict[Any, list[Any]](list)
        for point in points:
            played[point.place[key]].append(point.hashes)
        for value, hashes in played.items():
            alike[tuple(hashes)].append(value)
        for values in (values for values in alike.values() if values[1:]):
            same = f"Every game went the same way with {key} at {listed(map(str, values))}"
            yield f"{same}, so the change between them is untested. {UNTESTED}"


def unfairness(points: Sequence[Point], confidence: float) -> Iterator[Finding]:
    """For seats and for bots: the largest clear gap anywhere, and the point where the largest gap is least."""
    for metric in (m for point in points[:1] for m in point.ratios if m.is_payoff and m.by):
        payoff, gaps, clear = WINS if metric.is_share else SCORES, [], []
        for place, point in enumerate(points):
            fair, ratios = point.fair_for(metric), point.ratios[metric]
            group = max(ratios, key=lambda each: abs(ratios[each].value - fair))
            gaps.append((abs(ratios[group].value - fair), place, group))
            if stands_out(point.estimate(metric, group, confidence), fair, payoff.smallest(ratios[group])):
                clear.append(gaps[-1])
        for what, (gap, place, group) in {"least": max(clear), "most": min(gaps)}.items() if clear else ():
            point, whom = points[place], "bots" if metric.by == "strategy" else f"{metric.by}s".replace("_", " ")
            rate = f"{metric.group_title(group)} {payoff.gets(point.estimate(metric, group))}"
            if what == "least" or place != max(clear)[1]:
                even = payoff.level(point.fair_for(metric))
                text = f"The {whom} are {what} even at {point.name}: {rate}; fair is {even}."
                yield Finding(max(clear)[0] + gap / 1000, text)


def extremes(points: Sequence[Point], confidence: float) -> Iterator[str]:
    """Where a figure is highest and lowest, if those clearly differ. Unpaired, which can only miss a difference."""
    figures = {(metric, group): None for point in points for metric, ratios in point.ratios.items() for group in ratios}
    repeats = set[tuple[Metric, Hashable]]()
    for kind, by in (("share", None), ("win_rate", "strategy")):
        kin = [(metric, group) for metric, group in figures if (metric.kind, metric.by) == (kind, by)]
        repeats |= mirror_images({(m, g): [p.ratios[m][g].value for p in points if g in p.ratios[m]] for m, g in kin})
    for metric, group in (figure for figure in figures if figure not in repeats):
        if metric.by in PLACES or (metric.by and len({point.players for point in points}) > 1):
            continue
        ranked = sorted((p for p in points if group in p.ratios[metric]), key=lambda p: p.ratios[metric][group].value)
        low, high = (point.estimate(metric, group, confidence) for point in (ranked[0], ranked[-1]))
        smallest = SMALLEST_GAP if metric.is_share else SMALLEST_STEP * abs(high.value)
        games = min(point.ratios[metric][group].games for point in ranked)
        if games >= FEWEST_TO_JUDGE and low.high < high.low and high.value - low.value >= smallest:
            style: Style = "share" if metric.is_share else "number"
            ends = [
                f"{spell(point.estimate(metric, group), style)} at {point.name}{beside(point.thumb(metric))}"
                for point in (ranked[0], ranked[-1])
            ]
            yield sentence(f"the {metric.title(group)} ranges from {ends[0]} to {ends[1]}")
