"""Further figures for the cards that were edited: beside a partner, and for a bot that has adapted to the edit."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from simulate.engine.run.match import Plan
from simulate.framework.trained.seating import TrainedBot
from simulate.gate.cards import ImpactEstimator
from simulate.gate.check_runs import MOST_PAIRS, CheckRun
from simulate.gate.figures import Figure
from simulate.gate.sides import Side
from simulate.learning.budget import MINUTE, PER_COURSE, PER_COURSE_RULES, Budget
from simulate.learning.course import NothingToLearn, yardstick_for
from simulate.learning.learners import MOST_RULE_SETS, new_to, rules_of
from simulate.planning.experiments import MINUTES
from simulate.planning.plans import configured
from simulate.playing.batch_runner import BatchRunner
from simulate.reviewing.arms import Arms
from simulate.reviewing.edits import is_reworded
from simulate.reviewing.pairs import gain, pairs_of
from simulate.reviewing.search import affordable, narrowed

SEARCH_MINUTES, MOST_NAMED = 0.15, 2
SEARCH_SHARE, ADAPTING_SHARE = 0.1, 0.4  # of what is left of the budget, at most
PROMISING = 0.75  # of the limit on its shift, for a pair that the search has seen


def further(figure: Figure, estimator: ImpactEstimator, earlier: Side | None) -> Figure:
    """The band was not set for this, so it holds only where there is no shift to judge."""
    is_paired = bool(figure.max_shift and earlier and estimator.pair_with(earlier, figure.group))
    has_band, shift = figure.has_band and not is_paired, figure.max_shift if is_paired else None
    return Figure(figure.check, estimator, figure.group, None, True, has_band, shift, is_paired, figure.error)


def budget_of(run: CheckRun, minutes: float, share: float) -> Budget:
    return Budget(None, max(min(minutes, share * run.meter.left / MINUTE), MINUTES.low))


def pair_figures(run: CheckRun, figures: Sequence[Figure], notes: list[str]) -> list[Figure]:
    """With the cards that each names, and those that a script finds on other games."""
    by_name, earlier = {figure.group: figure for figure in figures if figure.check.in_pairs}, run.earlier.side
    cards = [item for item in run.now.items.values() if item.keys]
    pairs, named = pairs_of([item for item in cards if item.name in by_name], cards, configured(run.plan))
    picked = [(first.name, second.name) for first, second in named[:MOST_NAMED]]
    if earlier and earlier.plan.rules.kernel is not run.plan.rules.kernel:
        pairs = []  # one script cannot play both
    if pairs:
        run.runner.say("looking for pairs")
        runner, script = BatchRunner(run.setup.but(seed=(run.plan.seed + 1) % 2**63)), yardstick_for(run.plan)
        runner.build, runner.cluster, runner.learners.adapts = run.runner.build, run.runner.cluster, False
        arms = Arms(runner, earlier.setup if earlier else None, budget_of(run, SEARCH_MINUTES, SEARCH_SHARE))
        arms.bots[script.label], known = script, earlier.items if earlier else {}
        tried = affordable(arms, {(a.name, b.name): gain(known, (a, b), script.label) for a, b in pairs}, 1)
        seen = narrowed(arms, tried, 1, min)
        picked += [key for key, gap in seen.items() if gap >= PROMISING * (by_name[key[0]].max_shift or 0)]
        run.meter.other_work += arms.budget.work
        notes += [f"Of {len(pairs):,} pairs with an edited card, {len(tried):,} were tried."] * (
            len(tried) < len(pairs)
        )
    made = (
        further(by_name[name], ImpactEstimator([run.now.items[name]], run.now, partner), earlier)
        for name, partner in list(dict.fromkeys(picked))[:MOST_PAIRS]
    )
    return [figure for figure in made if figure.has_band or figure.is_paired]


def lessons(run: CheckRun, bot: TrainedBot, names: Sequence[str]) -> Iterator[Plan]:
    """Today's rules with each card in play; and the earlier ones, if it would otherwise play those worse."""
    yield from (run.now.trials.context(run.now.items[name])[1] for name in names)
    if (earlier := run.earlier.side) and earlier.plan.rules.kernel is run.plan.rules.kernel:
        plans = (earlier.trials.context(earlier.items[name])[1] for name in names if name in earlier.items)
        yield from (plan for plan in plans if new_to(bot, plan))


def adapted_figures(run: CheckRun, figures: Sequence[Figure], notes: list[str]) -> list[Figure]:
    """One adapted bot plays both sides, or its training would pass for a shift."""
    names, since = list({figure.group: None for figure in figures}), run.earlier.since
    practised = [item for item in run.edits.cards if item.name in names]
    minutes = run.adapting_minutes / (1 if since.code or is_reworded(since.played) else 2)
    learners = {bot.label: (bot, bot.trained) for bot in run.plan.contestants if isinstance(bot.trained, TrainedBot)}
    if (affordable_minutes := ADAPTING_SHARE * run.meter.left / MINUTE) < minutes:
        notes.append(f"The budget left the bot {affordable_minutes:.2g} of its {minutes:g} minutes to adapt.")
    adapted = {}
    for label, (start, bot) in learners.items():
        plans = list({rules_of(plan): plan for plan in lessons(run, bot, names)}.values())[:MOST_RULE_SETS]
        budget = budget_of(run, minutes / len(learners), ADAPTING_SHARE)
        try:
            adapted[label] = run.runner.learners.trained(plans, start, budget, practised=practised, is_even=False)
        except NothingToLearn:
            return []
        run.meter.other_work += budget.work + PER_COURSE + PER_COURSE_RULES * len(plans)

    def seated(side: Side) -> Side:
        bots = side.plan.contestants
        return side.seating([replace(b, trained=adapted[b.label].trained, origin={}) if b.trained else b for b in bots])

    now, earlier = seated(run.now), seated(run.earlier.side) if run.earlier.side and run.earlier.has_same_bots else None
    made = (further(each, ImpactEstimator([now.items[each.group]], now, is_adapted=True), earlier) for each in figures)
    return [figure for figure in made if figure.has_band or figure.is_paired]


def scripted_figures(run: CheckRun, figure: Figure) -> list[Figure]:
    """A self-taught bot drops what does not help it to win, and leaves that untested. A casual player may use it."""
    if not (run.adapting_minutes and figure.is_paired and run.earlier.side):
        return []
    game = configured(run.plan).definition
    script = game.casual_strategy or game.best_strategy or game.default_strategy
    now, earlier = (side.seating([script]) for side in (run.now, run.earlier.side))
    return [further(figure, ImpactEstimator([now.items[figure.group]], now, script=script), earlier)]
