"""Counting, rolling and comparing, for any game."""

from collections.abc import Callable
from typing import Any, NamedTuple

from simulate.engine.jit.calls import invoke
from simulate.engine.primitives import kernel, members, rarely
from simulate.engine.state import NOBODY
from simulate.engine.tabletop import has, roll_die
from simulate.framework.kernel.cards import ABSENT, EACH, NO_SUBJECT, Step, Term, Test, Wording
from simulate.framework.kernel.game_rules import EffectRules
from simulate.framework.kernel.narrating import announce

LARGEST_COUNT = 1_000_000  # far past any amount, and safe to multiply


@kernel
def holds(test: Test, left: int, right: int) -> bool:
    return left != ABSENT and right != ABSENT and has(test.orders, 1 + (left > right) - (left < right))


@kernel
def amount_of(wording: Wording, amount: int, roll: int, count: int) -> int:
    """Within its word's range. ABSENT if it comes to less than a word can do that needs at least 1."""
    count = 0 if count == ABSENT else max(min(count, LARGEST_COUNT), -LARGEST_COUNT)
    total = min((amount * roll + wording.plus) * count, wording.highest)
    return ABSENT if total <= 0 < wording.lowest else max(total, wording.lowest)


class Terms(NamedTuple):
    value_of: Callable[[Any, Any, Any, Term, Any], int]
    passes: Callable[[Any, Any, Wording, Any], bool]
    those_who_pass: Callable[[Any, Any, int, Wording, Any], int]
    may_pass: Callable[[Any, Any, int, Wording, Any], bool]


def terms_for(rules: EffectRules) -> Terms:
    player_at, seat_of, subject = rules.player_at, rules.seat_of, rules.subject

    @rarely
    def value_of(game: Any, user: Any, each: Any, term: Term, part: Any) -> int:
        owner = each if term.subject == EACH else user
        if term.subject not in (EACH, NO_SUBJECT):
            index = subject(game, user, term.subject, part)
            if index == NOBODY:
                return ABSENT
            owner = player_at(game, index)
        value = invoke(term.address, game, owner) if term.address else 0
        for _ in range(term.dice):
            face = roll_die(game.engine.seat_states[seat_of(owner)].dice, term.faces)
            announce(game, seat_of(owner), Step.ROLLS, part.card, face, term.faces)
            value += face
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
        """As far as is known without a roll or a pick. `target` is NOBODY while there is none."""
        found = True
        for test in wording.tests:
            if not (test.is_rolled or test.needs_a_pick or (test.is_for_each and target == NOBODY)):
                found = found and is_so(game, user, user if target == NOBODY else player_at(game, target), test, part)
        return found

    return Terms(value_of, passes, those_who_pass, may_pass)
