"""`simulate review`: the order in which the questions are asked, and each one's share of what is left of the budget."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from simulate.errors import InputError
from simulate.framework.reporting.items import ACTION
from simulate.learning.budget import Budget
from simulate.learning.training import budget_for
from simulate.paths import PathLike
from simulate.planning.plans import describe
from simulate.planning.setups import Only, Options, Setup, setup_for
from simulate.report.data_files import Row
from simulate.report.document import Section
from simulate.report.study import Study
from simulate.reviewing import page
from simulate.reviewing.arms import Arm, Arms
from simulate.reviewing.cards import Cards
from simulate.reviewing.dominance import find_dominant
from simulate.reviewing.edited import Edited
from simulate.reviewing.edits import RULES_FILE, Edit, edit_in, rules_text
from simulate.reviewing.findings import TOO_STRONG, TOO_WEAK, UNTESTED
from simulate.reviewing.fixes import find_fix, find_price
from simulate.reviewing.habits import use_of
from simulate.reviewing.inquiry import Inquiry
from simulate.reviewing.pairs import all_pairs, pairs_with
from simulate.reviewing.panel import Panel, league_for
from simulate.reviewing.table import Table
from simulate.studies.study_run import StudyRun

WHOLE_MINUTES, EDIT_MINUTES = 5.0, 1.0
FEWEST_GAMES = 1000
MOST_FIXED = 3


class Review(Study):
    """What `review` returns: a `Study` that also has a verdict."""

    @property
    def verdict(self) -> str:
        """The verdict on the game or the edit: `"balanced"`, `"problems"` or `"undecided"`."""
        return str(self._more["verdict"])

    @property
    def findings(self) -> list[str]:
        """The text of each finding, as a list with the worst first. `table()` has their figures, commands and fixes."""
        return [row["text"] for row in self._tables["findings"]]


def review(
    game: PathLike,
    *,
    against: PathLike | None = None,
    minutes: float | None = None,
    only: Only = None,
    title: str | None = None,
    remarks: str | None = None,
    out: PathLike | None = None,
    resume: bool = False,
    **options: Unpack[Options],
) -> Review:
    """Say whether a game is balanced, and return a `Review`. With `set`, `rules` or `against`, it reviews that edit.

    `against` is the game before the edit: rule files, a run, a baseline or an earlier review. The budget is `minutes`
    or `games`, and `only` names the cards or kinds of card to spend it on. `title` and `remarks` are your own words for
    the top of the page.

    `strategies` join the panel of bots, and a trained one among them takes the place of the self-taught league.
    """
    own = {"against": against, "minutes": minutes, "only": only, "title": title, "remarks": remarks}
    setup = setup_for("review", game, options, **own)
    for option in (option for option in ("precision", "fixed_seats") if setup.given.get(option)):
        raise InputError(f"review does not take {option}")
    edit = edit_in(setup)
    budget = budget_for(setup, "a review", FEWEST_GAMES, EDIT_MINUTES if edit and edit.changes else WHOLE_MINUTES)
    with ReviewRun(setup, edit, budget, out, resume) as runner:
        with runner.until_interrupted(lambda: True):
            runner.ask()
        found = runner.conclude([], "", [], {}, files=runner.files())
    assert isinstance(found, Review)
    return found


class ReviewRun(StudyRun):
    def __init__(self, setup: Setup, edit: Edit | None, budget: Budget, out: PathLike | None, resume: bool) -> None:
        self.notes = list(edit.notes) if edit else []
        if edit and not edit.changes:
            self.notes.append("No setting or card has changed, so this is a review of the whole game.")
        self.edit, self.budget = edit if edit and edit.changes else None, budget
        plans = [setup.plan(seated=False), *([self.edit.before.plan()] if self.edit else [])]
        super().__init__("review", setup, plans, out, resume)
        self.learners.adapts, self.learners.compared = False, ()
        arms = Arms(self, self.edit.before if self.edit else None, budget)
        self.inquiry = Inquiry(arms, Panel(arms, None if out is None else Path(out)), self.edit)

    def ask(self) -> None:
        inquiry, panel = self.inquiry, self.inquiry.panel
        if self.edit and not self.edit.played:
            inquiry.told.append("That cannot change how any game goes, so none was played.")
            return
        panel.seat_league(league_for(self.setup))
        self.budget.on_spending = lambda budget: self.expect(int(self.games * budget.left / max(budget.spent, 1e-9)))
        inquiry.set_scale()
        if self.edit:
            ask_of_edit(inquiry, self.edit)
        else:
            ask_of_game(inquiry)

    def files(self) -> dict[str, Any]:
        return {RULES_FILE: rules_text(describe(self.plan, "")), **self.inquiry.panel.files}

    def report(
        self,
        findings: Sequence[str],
        no_findings: str,
        sections: Sequence[Section],
        tables: Mapping[str, Sequence[Row]],
        warnings: Sequence[str] = (),
        **more: Any,
    ) -> Review:
        inquiry, panel, payoff = self.inquiry, self.inquiry.panel, self.inquiry.payoff
        inquiry.open += ["whatever was still to come when the review was stopped"] * self.is_partial
        self.plan = replace(self.plan, contestants=[inquiry.arms.bots[bot] for bot in panel.members])
        self.fired.clear()  # an effect that never fired is a finding here
        usual = super().report([], "", [], {}, self.notes)
        verdict, headline = page.verdict_of(inquiry)
        document = replace(
            usual._document,
            title=self.setup.get("title", usual._document.title),
            subtitle=f"{usual._document.subtitle}, between these bots: {panel.introduced()}",
            about=self.setup.get("remarks", usual._document.about),
            verdict=headline,
            findings=page.lead(inquiry, usual._facts["stand_ins"]),
            warnings=usual._document.warnings[: len(self.notes) + self.is_partial],
            notes=[*usual._document.warnings[len(self.notes) + self.is_partial :], *usual._document.notes],
            sections=[*page.sections(inquiry), usual._document.sections[-1]],
        )
        rows: dict[str, Sequence[Row]] = {
            "findings": [finding.as_row() for finding in page.worst_first(inquiry)],
            "cards": list(page.card_rows(inquiry)),
            "figures": inquiry.figures,
            "ladder": [{"bot": bot, **rung.named(payoff.key)} for bot, rung in panel.rungs(payoff).items()],
            "changed": [change._asdict() for change in self.edit.changes] if self.edit else [],
        }
        more = {
            "complete": not self.is_partial,
            "verdict": verdict,
            "sentences": document.findings,
            "unsettled": page.unsettled(inquiry),
        }
        return Review(self.kind, document, usual._facts, self.games, rows, self.private_paths, **more)


def ask_of_game(inquiry: Inquiry) -> None:
    panel = inquiry.panel
    if panel.is_stranger_to(Arm(panel.league)):
        panel.adapt(0.15)
    panel.climb(0.03, inquiry.standard.point)
    Table(inquiry).review(0.05 if inquiry.items else 0.3)
    cards = Cards(inquiry)
    cards.survey()
    cards.judge()
    find_dominant(inquiry, inquiry.asked, 0.25)
    all_pairs(inquiry, 0.3)
    mend(inquiry, 0.5)
    cards.settle(0.4 if any(item.price for item in inquiry.asked) else 0.9)
    find_prices(inquiry)
    inquiry.told.append(panel.luck(inquiry.payoff))


def ask_of_edit(inquiry: Inquiry, edit: Edit) -> None:
    edited = Edited(inquiry, edit)
    edited.adapt()
    inquiry.panel.climb(0.02, inquiry.standard.point)
    edited.measure()
    edited.judge()
    for item in [item for item in edited.items if inquiry.rating(item).tier != UNTESTED][:1]:
        inquiry.told.append(use_of(inquiry, item, 0.02))
    is_blamed = any(finding.is_problem for finding in inquiry.findings)
    if edited.items and not is_blamed:
        pairs_with(inquiry, edited.items, 0.5)
    Table(inquiry).review(0.15 if is_blamed else 0.3)
    find_dominant(inquiry, edited.others(0.15 if inquiry.findings else 0.7), 0.5)
    mend(inquiry, 0.8)
    find_prices(inquiry)


def mend(inquiry: Inquiry, share: float) -> None:
    worst = [finding for finding in page.worst_first(inquiry) if finding.excess][:MOST_FIXED]
    for place, finding in enumerate(worst):
        find_fix(inquiry, finding, share / len(worst) * (1 + place / len(worst) / 2))


def find_prices(inquiry: Inquiry) -> None:
    """For as long as the budget lasts."""
    asked = (
        inquiry.ratings[item.name] for item in inquiry.asked if item.name in inquiry.ratings and item.kind != ACTION
    )
    priced = [r for r in asked if r.item.price and r.bot in r.worths and (r.shift or not inquiry.edit)]
    priced.sort(key=lambda rating: rating.tier not in (TOO_STRONG, TOO_WEAK))
    for place, rating in enumerate(priced):
        if inquiry.arms.budget.left:
            find_price(inquiry, rating.item, 1 / (len(priced) - place))
        for finding in inquiry.findings if rating.price and math.isfinite(rating.price.value) else ():
            if finding.kind == rating.tier and finding.items[0] == rating.item:
                finding.details.append(page.price_sentence(rating))
