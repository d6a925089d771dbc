"""Where the gap between two bots comes from."""

from collections.abc import Iterable
from functools import partial
from typing import Unpack

from simulate.analysis.habits import Habits, Sums
from simulate.api.planning import configured, describe
from simulate.api.setups import Options, setup_for
from simulate.engine.match import Plan
from simulate.errors import InputError
from simulate.paths import PathLike
from simulate.report.explanations import Explanation
from simulate.studies.lab import DETAILED_BATCH, Lab, no_games
from simulate.studies.study import Study
from simulate.studies.study_run import StudyRun


def explain(game: PathLike, *, out: PathLike | None = None, resume: bool = False, **options: Unpack[Options]) -> Study:
    """Two `strategies` sit at one table. Each difference is the first less the second."""
    setup = setup_for("explain", game, options)
    plan = setup.plan()
    if len(plan.labels) != 2:
        raise InputError(f"explain needs two different bots, as in -s A -s B; there are {len(plan.labels)}")
    with StudyRun("explain", setup, [plan], out, resume) as lab:
        lab.expect(lab.most)
        watch = Watch(lab, plan, plan.labels[1])
        with lab.until_interrupted(lambda: watch.habits.games):
            watch.play(lab.batches(plan, watch.habits.widest, DETAILED_BATCH))
        found = watch.explanation()
        findings, nothing = [*found.headline(), *found.differences()], "The two cannot be told apart in these games."
        mixed = ["Seats were fixed, so a seat's edge is part of every gap."] * plan.fixed_seats
        return lab.conclude(findings, nothing, list(found.sections()), {"gaps": found.rows()}, mixed)


class Watch:
    """Follows the plan's first bot against all the others, which are called `theirs`."""

    def __init__(self, lab: Lab, plan: Plan, theirs: str) -> None:
        self.lab, self.plan, self.theirs, rules = lab, plan, theirs, configured(plan)
        questions = rules.definition.questions(describe(plan, ""), no_games(plan)["seats"].columns)
        self.sources = next((question for question in questions if question.explains), None)
        measures = self.sources.measures if self.sources else {}
        self.habits = Habits(plan.labels[0], measures, rules.kernel.decisions, rules.option_names())

    def play(self, batches: Iterable[range]) -> None:
        match = self.lab.match(self.plan, observed=True)

        def sums_in(games: range) -> Sums:
            return self.habits.sums_in(self.lab.play(match, games))

        for games in batches:
            self.habits.add(self.lab.step(partial(sums_in, games)))

    def explanation(self) -> Explanation:
        return Explanation(self.habits, self.theirs, self.sources, configured(self.plan).progress_unit)
