"""What each card, piece and kind of action causes."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from typing import Unpack

from simulate.analysis.break_even import break_even
from simulate.analysis.intervals import Estimate
from simulate.analysis.payoff import payoff_in
from simulate.analysis.usage import Usage
from simulate.engine.run.match import Match, Plan
from simulate.engine.run.runner import chunks_of
from simulate.errors import InputError
from simulate.framework.reporting.items import Item
from simulate.paths import PathLike
from simulate.planning.axes import Vary
from simulate.planning.items import items_of, matching
from simulate.planning.plans import describe, several
from simulate.planning.setups import Only, Options, setup_for
from simulate.playing.batch_runner import BATCH, DETAILED_BATCH, BatchRunner, value_warning
from simulate.playing.trials import Trials, refuse_long_line_up
from simulate.report.impacts import (
    Impact,
    buying_warning,
    impact_findings,
    impact_sections,
    no_impact,
    opinion_rows,
    untested_rows,
    with_edits,
)
from simulate.report.study import Study
from simulate.studies.standing import impact_in, placed, unchecked_warning
from simulate.studies.study_run import StudyRun
from simulate.studies.worth_curves import worth_curves

MOST_OBSERVED = 20_000
SHARP_SHARE, ROUGH_SHARE, FEWEST_PRICED = 4, 16, 400  # a price is played for these fractions of the games
PRICES_PLAYED = 2.5  # usually, counted in full arms


def impact(
    game: PathLike,
    *,
    only: Only = None,
    vary: Vary = None,
    out: PathLike | None = None,
    resume: bool = False,
    **options: Unpack[Options],
) -> Study:
    """Rank items by the change in one seat's win rate. `games` counts for each arm of each item.

    With `vary`, it charts their worth across those values instead.
    """
    setup = setup_for("impact", game, options, only=only, vary=vary)
    if setup.get("vary"):
        return worth_curves(setup, out, resume)
    plan = setup.plan()
    refuse_long_line_up(plan)
    with setup.placing("only"):
        items = matching(items_of(plan), several(setup.get("only")) or (["*"] if items_of(plan) else []))
    if not items:
        raise InputError(f"{plan.rules.kernel.name} has no cards or actions to measure")
    items, untested = [item for item in items if not item.untested], [item for item in items if item.untested]
    with StudyRun("impact", setup, [plan], out, resume) as runner:
        trials, measured = Trials(runner, setup), dict[str, Impact]()
        for item in items:
            trials.context(item)  # refuses what cannot be played, before any game is
        with runner.until_interrupted(lambda: measured):
            for latest in impacts(trials, items):
                measured[latest.item.name] = latest
            for latest in placed(trials, plan, list(measured.values())):
                measured[latest.item.name] = latest
        facts = describe(plan, "")
        found = sorted(with_edits(measured.values(), facts, facts["changed"]), key=lambda row: -row.effect.value)
        tables = {"items": [row.as_row() for row in found], "untested": untested_rows(untested)}
        tables["opinions"] = opinion_rows(found)
        warnings = buying_warning(found) + value_warning(plan) + unchecked_warning(found)
        sections = list(impact_sections(found, untested))
        return runner.conclude(impact_findings(found), no_impact(found), sections, tables, warnings)


def impacts(trials: Trials, items: Sequence[Item]) -> Iterator[Impact]:
    """Each item's again after each batch, and last with its price."""
    runner, usages = trials.runner, observe(trials, items)
    for place, item in enumerate(items):
        arms = (
            1 + bool(left.with_it.force or left.without_it.given) + (PRICES_PLAYED if left.price else 0.0)
            for left in items[place:]
        )
        runner.expect(int(runner.most * sum(arms)))
        runner.say(f"{item.name} ({place + 1} of {len(items)})")
        trial = trials.trial(item)
        for games in runner.batches(trial.plans[0], trial.half_width):
            trial.play(games)
            yield (latest := impact_in(trial, games.stop, len(items))._replace(usage=usages.get(item.name)))
        if item.price:
            yield latest._replace(break_even=price_of(trials, item, games.stop))


def observe(trials: Trials, items: Sequence[Item]) -> dict[str, Usage]:
    """In games with no intervention: one set of them for all the items that are in play together."""
    runner, groups, usages = trials.runner, dict[Hashable, tuple[Plan, list[Usage]]](), {}
    for item in (item for item in items if item.item_options or item.held):
        key, plan = trials.context(item)
        usages[item.name] = Usage(
            item, {d.ask for d in plan.rules.kernel.decisions if d.answers is bool}, payoff_in(plan.rules.contest)
        )
        groups.setdefault(key, (plan, []))[1].append(usages[item.name])
    runner.say("watching the bots")
    for plan, watched in groups.values():
        match = runner.match(plan, observed=True)
        for games in chunks_of([range(min(runner.most, MOST_OBSERVED))], DETAILED_BATCH):
            for usage, sums in zip(
                watched, runner.step(partial(usage_sums, runner, match, games, watched)), strict=True
            ):
                usage.add(sums)
    return usages


def usage_sums(runner: BatchRunner, match: Match, games: range, usages: Sequence[Usage]) -> list[list[float]]:
    chunk = runner.play(match, games, list({usage.item.detail for usage in usages if usage.item.detail}))
    return [usage.sums_in(chunk) for usage in usages]


def price_of(trials: Trials, item: Item, games: int) -> Estimate:
    """The price changes for the whole table, as it would in the box."""
    cost = item.price
    assert cost

    def effect(stretch: range, price: int) -> Estimate:
        trial = trials.trial(item, cost.settings_at(price))
        for batch in chunks_of([stretch], BATCH):
            trial.play(batch)
        return trial.effect()

    sharp = range(games, games + max(games // SHARP_SHARE, min(games, FEWEST_PRICED)))
    rough = range(sharp.stop, sharp.stop + max(games // ROUGH_SHARE, min(games, FEWEST_PRICED)))
    return break_even(partial(effect, rough), partial(effect, sharp), cost.now, cost.highest)
