"""`impact --vary`: a card's worth across the values of one setting, or across versions of the rules."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from simulate.analysis.findings import spell
from simulate.analysis.intervals import together
from simulate.analysis.payoff import Payoff, payoff_in
from simulate.analysis.ratios import Pair, paired
from simulate.engine.run.match import Plan
from simulate.errors import InputError
from simulate.framework.reporting.items import Item
from simulate.framework.things import can_alter_play
from simulate.paths import PathLike
from simulate.planning.axes import Axis, axes_of
from simulate.planning.items import items_of, matching
from simulate.planning.plans import several
from simulate.planning.setups import Setup
from simulate.playing.batch_runner import value_warning
from simulate.playing.trials import Trial, Trials, refuse_long_line_up
from simulate.report.document import Chart, Section
from simulate.report.impacts import untested_rows
from simulate.report.study import Study
from simulate.rules.differences import rule_changes
from simulate.studies.study_run import StudyRun
from simulate.studies.sweep import grid_of

MOST_VALUES, MOST_LINES = 100, 8

Curve = Mapping[Any, Pair]  # by value: the card's worth at the first value that has it, and at this one


def worth_curves(setup: Setup, out: PathLike | None, resume: bool) -> Study:
    plan = setup.plan()
    axis, *others = axes_of(setup, plan)
    if others or len(axis.values) > MOST_VALUES:
        raise InputError(f"impact takes one --vary, with at most {MOST_VALUES} values")
    plans = {labels[0]: each for labels, each in grid_of(setup, [axis])}
    items, payoff = items_for(setup, list(plans.values())), payoff_in(plan.rules.contest)
    with StudyRun("impact", setup, [*plans.values(), plan], out, resume) as runner:
        sides = {at: Trials(runner, axis.applied(setup, value)) for at, value in zip(plans, axis.values, strict=True)}
        versions = {at: {item.name: item for item in items_of(each) if not item.untested} for at, each in plans.items()}
        curves: dict[str, Curve] = {}
        runner.expect(2 * len(items) * len(plans) * runner.most)
        with runner.until_interrupted(lambda: curves):
            for item in items:
                runner.say(item.name)
                trials = {at: sides[at].trial(own[item.name]) for at, own in versions.items() if item.name in own}
                for latest in curve_of(runner, trials) if trials else ():
                    curves[item.name] = latest
        measured = [item for item in items if item.name in curves]
        untested = [item for item in items if item.untested and item.name not in curves]
        tables = {"worths": list(rows_of(axis, measured, curves)), "untested": untested_rows(untested)}
        findings = [finding(axis, item, curves[item.name], payoff, len(tables["worths"])) for item in measured]
        sections = [Section("Worth", list(charts(axis, measured, curves, payoff)))] if measured else []
        nothing = "These cards cannot be played as printed, so they have no worth."
        return runner.conclude(findings, nothing, sections, tables, value_warning(plan))


def items_for(setup: Setup, plans: Sequence[Plan]) -> list[Item]:
    """Those asked for, or else those that differ between the values."""
    every = list({item.name: item for plan in plans for item in items_of(plan)}.values())
    for plan in plans:
        refuse_long_line_up(plan)
    if only := several(setup.get("only")):
        with setup.placing("only"):
            return matching(every, only)
    changes = [change for plan in plans for change in rule_changes(plans[0].rules.facts(), plan.rules.facts())]
    keys = {change.key for change in changes if can_alter_play(change)}
    if not (edited := [item for item in every if any(map(item.owns, keys))]):
        with setup.placing("vary"):
            raise InputError("no card differs between these values; name the cards or actions to chart with --only")
    return edited


def curve_of(runner: StudyRun, trials: Mapping[Any, Trial]) -> Iterator[Curve]:
    """Again after each batch. All values play the same games."""

    def sums_in(games: range) -> list[list[float]]:
        gaps = [trial.gaps(games) for trial in trials.values()]
        return [Pair.sums_of(*paired(gaps[0], each)) for each in gaps]

    curve = {at: Pair() for at in trials}
    plan = next(iter(trials.values())).plans[0]
    for games in runner.batches(plan, lambda: max(pair.side(1).mean().half_width for pair in curve.values())):
        for pair, sums in zip(curve.values(), runner.step(partial(sums_in, games)), strict=True):
            pair.merge(sums)
        yield curve


def rows_of(axis: Axis, items: Sequence[Item], curves: Mapping[str, Curve]) -> Iterator[dict[str, Any]]:
    for item in items:
        for at, pair in curves[item.name].items():
            worth, shift = pair.side(1).mean().named("effect"), pair.mean_difference().named("shift", "shift_")
            yield {"name": item.name, "title": item.title, axis.name: at, **worth, **shift, "games": int(pair.games[1])}


def finding(axis: Axis, item: Item, curve: Curve, payoff: Payoff, comparisons: int) -> str:
    first, far = next(iter(curve)), max(curve, key=lambda at: abs(curve[at].gap))
    start = f"With {axis.name}={first}, {item.title} is worth {payoff.change(curve[first].side(1).mean())}"
    if not any(pair.side(1).squares for pair in curve.values()):
        return f"At no value does {item.title} change a game's result, so it is untested."
    if (shift := curve[far].mean_difference(together(comparisons))).low <= 0 <= shift.high:
        return f"{start}; no other value clearly differs." if len(curve) > 1 else f"{start}; no other value has it."
    change = spell(curve[far].mean_difference(), payoff.change_style)
    return f"{start}. It moves furthest with {axis.name}={far}: by {change}."


def charts(axis: Axis, items: Sequence[Item], curves: Mapping[str, Curve], payoff: Payoff) -> Iterator[Chart]:
    unit = f"change in a seat's {payoff.name}{payoff.in_points}"
    for start in range(0, len(items), MOST_LINES):
        series = {
            item.name: {at: pair.side(1).mean() for at, pair in curves[item.name].items()}
            for item in items[start : start + MOST_LINES]
        }
        order = [at for at in axis.labels if isinstance(at, str) and any(at in each for each in series.values())]
        yield Chart("lines", f"Worth, by {axis.name}", unit, series, payoff.change_style, axis.name, order=order)
