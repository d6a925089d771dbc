"""The order in which a check file is judged: what has changed comes first, and then the rest."""

from collections.abc import Sequence

from simulate.gate.causes import Cause, causes_in
from simulate.gate.check_runs import CheckRun
from simulate.gate.checks import IMPACT
from simulate.gate.edited_cards import adapted_figures, pair_figures, scripted_figures
from simulate.gate.figures import Figure
from simulate.gate.untested import edited_cards, mark_killed

HEAD_START, FIRST_SHARE = 60_000, 0.4  # games and budget, so that a card on its limit leaves some for the others


class Judgement:
    def __init__(self, run: CheckRun, stops_at_failure: bool = False) -> None:
        self.run, self.stops_at_failure = run, stops_at_failure
        self.notes: list[str] = []
        self.untested: dict[str, str] = {}  # the edited cards that no check measures, each with its cause
        self.causes: dict[Figure, Cause] = {}
        self.edited = {card.name for card in run.edits.cards}

    def is_dropped(self, figure: Figure) -> bool:
        """One failed group decides its check, and one failed edit all the cards that were not edited."""
        failed = self.run.failed
        if self.stops_at_failure and failed:
            return True
        if figure.is_edited and figure.group in self.edited:
            return any(each.group == figure.group for each in failed)
        return any(each.check is figure.check or (each.is_edited and figure.check.is_of_cards) for each in failed)

    def wants(self, figure: Figure) -> bool:
        return not (figure.is_settled or self.is_dropped(figure))

    def play_first(self, figures: Sequence[Figure]) -> None:
        self.run.figures += [figure for figure in figures if figure not in self.run.figures]
        self.run.play(figures, self.wants, FIRST_SHARE, HEAD_START)

    def unfailed(self, names: Sequence[str]) -> list[Figure]:
        """Their worths, as the checks measure them."""
        own = (f for f in self.run.figures if f.group in names and f.estimator is self.run.estimators[f.check.name])
        return [f for f in own if f.check.metric == IMPACT and not (f.is_void or self.is_dropped(f))]

    def adapt(self, names: Sequence[str]) -> None:
        if self.run.adapting_minutes and (figures := self.unfailed(names)):
            self.play_first(adapted_figures(self.run, figures, self.notes))

    def judge(self) -> "Judgement":
        run, cards = self.run, edited_cards(self.run)
        edited, actions = ([item.name for item in own] for own in (run.edits.cards, run.edits.actions))
        self.play_first([figure for figure in run.figures if figure.is_edited and figure.group in edited])
        for card in (card for card in cards if card.is_blank):
            card.mark()
        if figures := self.unfailed(edited):
            self.play_first(pair_figures(run, figures, self.notes))
            self.adapt([*edited, *actions])
            actions = []
        self.play_first([figure for figure in run.figures if figure.is_edited])
        for card in (card for card in cards if card.estimators and not self.is_dropped(card.figures[0])):
            card.mark()
            if card.cause() and not card.figures[0].is_dead and (more := scripted_figures(run, card.figures[0])):
                self.play_first(more)
                card.mark()
        mark_killed(run)
        if actions and run.adapting_minutes:  # the table shows a harmful rule sooner than training does
            self.play_first([figure for figure in run.figures if not figure.check.is_of_cards])
            self.adapt([] if run.failed else actions)
        run.play(run.figures, self.wants, 1 if len(run.edits.each) < 2 else 0.9)  # some is kept to tell them apart
        for card in (card for card in cards if not (card.is_marked or run.failed or run.timeouts.are_most)):
            card.mark()
            self.untested |= {card.card.name: card.cause()} if card.cause() and not card.figures else {}
        run.refuse_empty_groups([f for f in run.figures if not (self.is_dropped(f) or f.stored or f.before)])
        return self

    def explain(self) -> "Judgement":
        self.causes = causes_in(self.run)
        return self
