"""Where the gap between two bots comes from."""

from collections.abc import Iterable
from functools import partial
from typing import Unpack

from simulate.analysis.bot_differences import BotDifferences, Sums
from simulate.engine.run.match import Plan
from simulate.errors import InputError
from simulate.paths import PathLike
from simulate.planning.plans import configured, describe
from simulate.planning.setups import Options, setup_for
from simulate.playing.batch_runner import DETAILED_BATCH, BatchRunner, no_games
from simulate.report.explanations import Explanation
from simulate.report.study import Study
from simulate.studies.study_run import StudyRun


def explain(game: PathLike, *, out: PathLike | None = None, resume: bool = False, **options: Unpack[Options]) -> Study:
    """Show where the gap between two bots comes from, and return a `Study`.

    The two `strategies` sit at one table. Each difference is the first bot's figure less the second's.
    """
    setup = setup_for("explain", game, options)
    plan = setup.plan()
    if len(plan.labels) != 2:
        raise InputError(f"explain needs two different bots, as in -s A -s B; there are {len(plan.labels)}")
    if plan.players == 1:
        raise InputError("explain follows two bots at one table; for one player, give both to run or tournament")
    with StudyRun("explain", setup, [plan], out, resume) as runner:
        runner.expect(runner.most)
        comparison = BotComparison(runner, plan, plan.labels[1])
        with runner.until_interrupted(lambda: comparison.measured.games):
            comparison.play(runner.batches(plan, comparison.measured.widest, DETAILED_BATCH))
        found = comparison.explanation()
        findings, nothing = [*found.headline(), *found.differences()], "The two cannot be told apart in these games."
        mixed = ["Seats were fixed, so a seat's edge is part of every gap."] if plan.fixed_seats else []
        return runner.conclude(findings, nothing, list(found.sections()), {"gaps": found.rows()}, mixed)


class BotComparison:
    """Follows the plan's first bot against all the others, which are called `theirs`."""

    def __init__(self, runner: BatchRunner, plan: Plan, theirs: str) -> None:
        self.runner, self.plan, self.theirs, rules = runner, plan, theirs, configured(plan)
        report_views = rules.definition.report_views(describe(plan, ""), no_games(plan)["seats"].columns)
        self.sources = next((question for question in report_views if question.explains), None)
        measures = self.sources.measures if self.sources else {}
        self.measured = BotDifferences(plan.labels[0], measures, rules.kernel.decisions, rules.option_names())

    def play(self, batches: Iterable[range]) -> None:
        match = self.runner.match(self.plan, observed=True)

        def sums_in(games: range) -> Sums:
            return self.measured.sums_in(self.runner.play(match, games))

        for games in batches:
            self.measured.add(self.runner.step(partial(sums_in, games)))

    def explanation(self) -> Explanation:
        return Explanation(self.measured, self.theirs, self.sources, configured(self.plan).progress_unit)
