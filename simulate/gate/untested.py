"""Whether the games have tested each edited card. One that they have not is never a pass."""

from collections.abc import Sequence
from itertools import pairwise

from simulate.analysis.same_games import hash_of, shared_columns
from simulate.engine.game import CountedEffect
from simulate.framework.reporting.items import ACTION, Item
from simulate.gate.cards import ImpactEstimator
from simulate.gate.check_runs import CheckRun
from simulate.gate.figures import Figure
from simulate.gate.sides import Side
from simulate.report.card_words import CardWords
from simulate.reviewing.edits import acting, effects_in, is_blank

LONGEST_WAIT = 12_000  # games
OFTEN = 0.02  # of games, whose result a card turns
BLANK, DEAD = "it has no effect left", "it used to turn games, and now turns none"


def effects_of(side: Side | None, card: Item) -> list[CountedEffect]:
    if side is None or (card.kind and card.name not in side.items):
        return []
    card = side.items.get(card.name, card) if card.kind else card
    return effects_in(side.trials.context(card)[1].rules, card)


class EditedCard:
    def __init__(self, run: CheckRun, card: Item, is_unaccepted: bool = False) -> None:
        """If it `is_unaccepted`, it was edited before the last update, which left its check out."""
        self.run, self.card, self.is_marked = run, card, False
        now, before = effects_of(run.now, card), effects_of(run.earlier.side, card)
        self.is_blank = is_blank(card, now, before, CardWords(run.facts))
        self.effects, known = acting(now), [each[:3] for each in before]
        self.new_effects = [e for e in self.effects if is_unaccepted or (e[:3] not in known and self.is_edited(e))]

    def is_edited(self, effect: CountedEffect) -> bool:
        """With no earlier side to tell by, all in a row whose text has changed are."""
        row, changes = f"{effect.table}.{effect.card}", self.run.earlier.since.played
        own = (each for each in changes if f"{each.key}.".startswith(f"{row}."))
        return any(self.run.earlier.side or not each.second.lstrip("-").isdecimal() for each in own)

    @property
    def figures(self) -> list[Figure]:
        own = (figure for figure in self.run.figures if figure.group == self.card.name)
        return [figure for figure in own if isinstance(figure.estimator, ImpactEstimator)]

    @property
    def estimators(self) -> list[ImpactEstimator]:
        return [f.estimator for f in self.figures if f.games and isinstance(f.estimator, ImpactEstimator)]

    def cause(self) -> str:
        """Of its being untested so far, if it is."""
        card, fired = self.card, self.run.runner.fired
        if card.untested or self.is_blank:
            return card.untested or BLANK
        for effect in (effect for effect in self.new_effects if not fired[effect]):
            return f'its effect "{effect.effect}" never fired'
        has_fired = any(fired[effect] for effect in self.effects)
        if self.effects and card.is_made_of_effects and not has_fired:
            return "its effects never fired"
        if self.new_effects:
            return ""
        if self.figures:
            return "" if any(each.telling[card.name] for each in self.estimators) else "it changed no game's result"
        if not (card.is_in_play(self.run.facts["rules"]) or card.drops_loadouts):
            return "it is not in play"
        return "" if has_fired or not first_games_are_same(self.run) else "the first games went just as before"

    def has_died(self) -> bool:
        name, estimators = self.card.name, self.estimators
        sides = ((each.pairs[name].side(0), each.reach) for each in estimators)
        was_useful = any(before.squares >= OFTEN * before.games * reach**2 for before, reach in sides)
        return was_useful and not any(each.telling[name] for each in estimators)

    def wait(self) -> None:
        """For an effect that seldom fires. The last figure has the bot that is likeliest to use it."""
        run, estimator = self.run, next(reversed(self.estimators), None)
        for start, stop in pairwise([0, *(each for each in run.card_looks if each <= LONGEST_WAIT)]):
            if not (self.cause() and run.meter.affords(4 * (stop - start), run.meter.most)):
                return
            if estimator:
                estimator.add(range(start, stop), [self.card.name])
            else:
                run.now.chunk(range(start, stop))

    def mark(self) -> None:
        """A dead card fails where the file has a limit for edited ones."""
        if not (self.is_blank or self.card.untested):
            self.wait()
        cause, has_died, self.is_marked = self.cause(), self.has_died(), True
        for figure in self.figures[:1]:
            figure.unused = DEAD if has_died and not self.is_blank else cause
            figure.is_dead = bool(figure.check.max_shift_if_edited) and (has_died or self.is_blank)
            self.run.failed += [figure] * (figure.is_dead and figure not in self.run.failed)
        for figure in self.figures[1:]:
            figure.unused = cause


def first_games_are_same(run: CheckRun) -> bool:
    if not run.first_games:
        return False
    if not run.earlier.side:
        return run.earlier.facts.get("first_games") == run.first_games
    first, second = (side.chunk(range(run.looks[0])) for side in (run.earlier.side, run.now))
    return hash_of(first, shared_columns(first, second)) == hash_of(second, shared_columns(first, second))


def edited_cards(run: CheckRun) -> Sequence[EditedCard]:
    """With `--only`, those that the chosen checks judge."""
    rows = [Item(row, "", row, "", keys=(row,)) for row in run.edits.other_rows]
    names = {name for check in map(run.stored, run.checks) if check for name in check.edited or ()}
    unaccepted = [item for item in run.now.items.values() if item.name in names and item.kind != ACTION]
    cards = [EditedCard(run, card) for card in [*run.edits.cards, *rows] if card not in unaccepted]
    cards += [EditedCard(run, card, is_unaccepted=True) for card in unaccepted]
    return [card for card in cards if card.figures or run.checks == run.every]


def mark_killed(run: CheckRun) -> None:
    """The cards that only an edit to the game's code has reached. Some may never have been of use, so only those that
    were count."""
    reached = run.edits.counted - {item.name for item in (*run.edits.cards, *run.edits.actions)}
    for card in (EditedCard(run, item) for item in run.now.items.values() if item.name in reached):
        if card.estimators and card.has_died():
            card.mark()
