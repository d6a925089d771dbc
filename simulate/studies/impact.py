"""What each card, piece and kind of action causes."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Unpack

from simulate.analysis.break_even import break_even
from simulate.analysis.findings import stands_out
from simulate.analysis.intervals import Estimate
from simulate.engine.run.runner import chunks_of
from simulate.errors import InputError
from simulate.framework.reporting.items import Item
from simulate.paths import PathLike
from simulate.planning.axes import Vary
from simulate.planning.items import items_of, matching
from simulate.planning.plans import describe, several
from simulate.planning.setups import Only, Options, setup_for
from simulate.playing.batch_runner import BATCH, value_warning
from simulate.playing.trials import Trial, Trials, refuse_long_line_up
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
from simulate.studies.untreated_games import UntreatedGames
from simulate.studies.worth_curves import worth_curves

SHARP_SHARE, ROUGH_SHARE, FEWEST_PRICED = 4, 16, 400  # a price is played for these fractions of the games
ROUGH_LOOKS = 4
PRICES_PLAYED = 1.5  # usually, counted in full arms


def impact(
    game: PathLike,
    *,
    only: Only = None,
    vary: Vary = None,
    out: PathLike | None = None,
    resume: bool = False,
    **options: Unpack[Options],
) -> Study:
    """Rank cards, pieces and actions by how much each changes one seat's win rate, and return a `Study`.

    `only` names the items to measure, by name, by kind, or by a pattern such as `"blue*"`. `games` are played with each
    item, and as many without it. With `vary`, written as in `compare`, it charts the items' worth across those values
    instead.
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
        trials, measured = Trials(runner, setup, items), dict[str, Impact]()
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
    runner, untreated_games = trials.runner, UntreatedGames(trials, items)
    for place, item in enumerate(items):
        arms = (
            1 + bool(left.with_it.force or left.without_it.given) + (PRICES_PLAYED if left.price else 0.0)
            for left in items[place:]
        )
        runner.expect(int(runner.most * sum(arms)))
        runner.say(f"{item.name} ({place + 1} of {len(items)})")
        trial = trials.trial(item)
        for games in runner.batches(trial.plans[0], trial.half_width):
            for part in untreated_games.watch(trial, games):
                trial.play(part)
            yield (
                latest := impact_in(trial, games.stop, len(items))._replace(usage=untreated_games.usages.get(item.name))
            )
        if item.price:
            yield latest._replace(break_even=price_of(trial, games.stop))


def price_of(printed: Trial, games: int) -> Estimate:
    """The price changes for the whole table, as it would in the box. The printed one has been played already."""
    trials, item, cost = printed.trials, printed.item, printed.item.price
    assert cost

    def effect(stretch: range, size: int, price: int, until_clear: bool = False) -> Estimate:
        if price == cost.now:
            return printed.effect()
        trial = trials.trial(item, cost.settings_at(price))
        for batch in chunks_of([stretch], min(size, BATCH)):
            trial.play(batch)
            if until_clear and stands_out(trial.effect(), 0, 0):
                break
        return trial.effect()

    if trials.runner.precision and (reached := printed.half_width()):
        # The other prices have no controls, so they go by the games that the trial would have needed without.
        gain = max(printed.payoff.difference(printed.pair).half_width / reached, 1) ** 2
        games = min(round(games * gain), trials.runner.most)
    sharp = range(games, games + max(games // SHARP_SHARE, min(games, FEWEST_PRICED)))
    rough = range(sharp.stop, sharp.stop + max(games // ROUGH_SHARE, min(games, FEWEST_PRICED)))
    search = partial(
        effect, rough, max(len(rough), FEWEST_PRICED) // ROUGH_LOOKS, until_clear=True
    )  # it needs the sign
    return break_even(search, partial(effect, sharp, BATCH), cost.now, cost.highest)
