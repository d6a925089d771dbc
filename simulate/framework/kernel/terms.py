"""Counting, rolling and comparing, for any game."""

from collections.abc import Callable
from typing import Any, NamedTuple

from simulate.engine.primitives import kernel, members, rarely
from simulate.engine.state import NOBODY
from simulate.engine.tabletop import has, roll_die
from simulate.framework.kernel.cards import (
    ABSENT,
    BEARER,
    EACH,
    FIRST_PART,
    LEAST,
    MOST,
    NO_SUBJECT,
    PICKED,
    Step,
    Term,
    Test,
    Wording,
)
from simulate.framework.kernel.game_rules import EffectRules
from simulate.framework.kernel.narrating import announce

LARGEST_COUNT = 1_000_000  # far past any amount, and safe to multiply


@kernel
def holds(test: Test, left: int, right: int) -> bool:
    return left != ABSENT and right != ABSENT and has(test.orders, 1 + (left > right) - (left < right))


@kernel
def amount_of(wording: Wording, amount: int, roll: int, count: int) -> int:
    """Within its word's range. ABSENT if there is nothing to count, or the word needs at least 1 and gets less."""
    if count == ABSENT:
        return ABSENT
    total = (amount * roll + wording.plus) * min(max(count, 0), LARGEST_COUNT) + wording.added
    total = max(total, wording.floor) if wording.floor > 0 else min(total, wording.floor) if wording.floor else total
    return ABSENT if total <= 0 < wording.lowest else max(min(total, wording.highest), wording.lowest)


@rarely
def rolled(game: Any, owner: int, seat: int, term: Term, card: int) -> int:
    """The same dice of the same owner are one roll throughout a statement, so that a table of results has its odds."""
    place = len(game.rolls) - 1
    while game.rolls[place].dice:
        earlier = game.rolls[place]
        if (earlier.owner, earlier.dice, earlier.faces) == (owner, term.dice, term.faces):
            return int(earlier.total) - term.dice * (1 - term.lowest_face)
        place -= 1
    roll = game.rolls.add()
    roll.owner, roll.dice, roll.faces, roll.total = owner, term.dice, term.faces, 0
    for _ in range(term.dice):
        face = roll_die(game.engine.seat_states[seat].dice, term.faces)
        announce(game, seat, Step.ROLLS if term.lowest_face else Step.FLIPS, card, face, term.faces)
        roll.total += face
    return int(roll.total) - term.dice * (1 - term.lowest_face)


@kernel
def remembered(game: Any, who: int) -> int:
    """The BEARER or the PICKED of the statement that is acting."""
    place = len(game.rolls) - 1
    while game.rolls[place].dice:
        place -= 1
    index: int = game.rolls[place].bearer if who == BEARER else game.rolls[place].picked
    return index


class Terms(NamedTuple):
    value_of: Callable[[Any, Any, Any, Term, Any], int]
    passes: Callable[[Any, Any, Wording, Any], bool]
    those_who_pass: Callable[[Any, Any, int, Wording, Any], int]
    may_pass: Callable[[Any, Any, int, Wording, Any], bool]
    candidates: Callable[[Any, Any, Any], int]  # these two as the game's, but for a player who is remembered
    reach: Callable[[Any, Any, Any], int]


def terms_for(rules: EffectRules) -> Terms:
    player_at, seat_of, subject, measure = rules.player_at, rules.seat_of, rules.subject, rules.measure
    usual_candidates, usual_reach, everybody = rules.candidates, rules.reach, rules.everybody

    @kernel
    def candidates(game: Any, user: Any, part: Any) -> int:
        aim = game.rules.wordings[part.place - FIRST_PART].aim
        if aim == 0:
            return usual_candidates(game, user, part)
        return 1 << remembered(game, aim) & everybody(game) if remembered(game, aim) != NOBODY else 0

    @kernel
    def reach(game: Any, user: Any, part: Any) -> int:
        if game.rules.wordings[part.place - FIRST_PART].aim:
            return candidates(game, user, part)
        return usual_reach(game, user, part)

    @rarely
    def extreme(game: Any, user: Any, term: Term, part: Any) -> int:
        found = ABSENT
        for index in members(usual_candidates(game, user, part) if term.is_of_the_group else everybody(game)):
            value = measure(game, term.address, player_at(game, index), part.card, user)
            if value != ABSENT and (found == ABSENT or (value > found) == (term.subject == MOST)):
                found = value
        return found

    @rarely
    def value_of(game: Any, user: Any, each: Any, term: Term, part: Any) -> int:
        owner = each if term.subject == EACH else user
        if term.subject not in (EACH, NO_SUBJECT, MOST, LEAST):
            is_kept = term.subject in (BEARER, PICKED)
            index = remembered(game, term.subject) if is_kept else subject(game, user, term.subject, part)
            if index == NOBODY:
                return ABSENT
            owner = player_at(game, index)
        if term.dice:
            value = rolled(game, owner.index, seat_of(owner), term, part.card)
        elif term.subject in (MOST, LEAST):
            value = extreme(game, user, term, part)
        else:
            value = measure(game, term.address, owner, part.card, user) if term.address else 0
        return ABSENT if value == ABSENT else value // term.divisor + term.plus

    @kernel
    def is_so(game: Any, user: Any, each: Any, test: Test, part: Any) -> bool:
        return holds(test, value_of(game, user, each, test.left, part), value_of(game, user, each, test.right, part))

    @kernel
    def passes(game: Any, user: Any, wording: Wording, part: Any) -> bool:
        """The conditions that are the same for all targets."""
        found = True
        for test in wording.tests:
            found = found and (test.is_for_each or is_so(game, user, user, test, part))
        return found

    @kernel
    def those_who_pass(game: Any, user: Any, targets: int, wording: Wording, part: Any) -> int:
        """The other conditions. Dice that are not each target's own are rolled once."""
        for test in wording.tests:
            if test.is_for_each and targets:
                left = value_of(game, user, user, test.left, part) if test.left.subject != EACH else 0
                right = value_of(game, user, user, test.right, part) if test.right.subject != EACH else 0
                for index in members(targets):
                    each = player_at(game, index)
                    left = value_of(game, user, each, test.left, part) if test.left.subject == EACH else left
                    right = value_of(game, user, each, test.right, part) if test.right.subject == EACH else right
                    if not holds(test, left, right):
                        targets ^= 1 << index
        return targets

    @kernel
    def may_pass(game: Any, user: Any, target: int, wording: Wording, part: Any) -> bool:
        """As far as is known without a roll or a pick. If `target` is NOBODY, for any that the effect could hit."""
        left = 1 << target if target != NOBODY else candidates(game, user, part)
        for test in wording.tests:
            if test.is_rolled or (test.needs_a_pick and target == NOBODY):
                continue
            for index in members(left if test.is_for_each else 0):
                left ^= (not is_so(game, user, player_at(game, index), test, part)) << index
            if not (left != 0 if test.is_for_each else is_so(game, user, user, test, part)):
                return False
        return True

    return Terms(value_of, passes, those_who_pass, may_pass, candidates, reach)
