"""Carrying out effects that are rolled, counted, conditional, chosen or lasting, for any game."""

from collections.abc import Callable
from typing import Any, NamedTuple

from simulate.engine.choices import choose
from simulate.engine.primitives import kernel, members, rarely
from simulate.engine.state import NOBODY
from simulate.framework.kernel.cards import ABSENT, EACH, PICKED, Lasts, Step
from simulate.framework.kernel.game_rules import EffectRules
from simulate.framework.kernel.lasting import lasting_for, moments_for
from simulate.framework.kernel.narrating import announce
from simulate.framework.kernel.terms import amount_of, terms_for

UNPICKED = -1  # as a set of targets


class Statements(NamedTuple):
    act: Callable[[Any, Any, Any, int, Any], bool]  # called as a word is; it returns whether anything fired
    could_act: Callable[[Any, Any, Any], bool]
    pass_moment: Callable[[Any, Any, int], None]


def statements_for(rules: EffectRules) -> Statements:
    player_at, seat_of, can_act, is_lucky = rules.player_at, rules.seat_of, rules.can_act, rules.is_lucky
    is_spared, hit, worth_to_user = rules.is_spared, rules.hit, rules.worth_to_user
    subject = rules.subject
    value_of, passes, those_who_pass, may_pass, candidates, reach = terms_for(rules)
    start, end = lasting_for(rules)

    @rarely
    def carry_out(game: Any, user: Any, index: int, targets: int) -> None:
        """Dice and counts that are not each target's own are taken once."""
        part, wording = game.rules.parts[index], game.rules.wordings[index]
        roll = value_of(game, user, user, wording.roll, part)
        count = value_of(game, user, user, wording.per, part) if wording.per.subject != EACH else 0
        less = value_of(game, user, user, wording.less, part) if wording.less.subject != EACH else 0
        has_fired = False
        for place in members(targets):
            target = player_at(game, place)
            count = value_of(game, user, target, wording.per, part) if wording.per.subject == EACH else count
            less = value_of(game, user, target, wording.less, part) if wording.less.subject == EACH else less
            amount = amount_of(
                wording, part.amount, roll, ABSENT if count == ABSENT or less == ABSENT else count - less
            )
            if amount != ABSENT and not game.is_over and not is_spared(game, user, target, part):
                has_fired |= amount != 0 or wording.lowest == 0
                if wording.lasts == Lasts.NOT:
                    hit(game, user, target, amount, part)
                else:
                    start(game, user, target, amount, index)
        game.fired[part.number] += has_fired

    @kernel
    def has_work(game: Any, user: Any, first: int) -> bool:
        """Whether the branch that starts with this part may act, on anybody."""
        found = False
        for index in range(first, first + game.rules.wordings[first].branch_size):
            found = found or candidates(game, user, game.rules.parts[index]) != 0
        return found and can_act(game, user, game.rules.parts[first])

    @rarely
    def try_branch(game: Any, user: Any, first: int, targets: int) -> int:
        """Returns those of the targets for whom it acted; or all, if only its parts on others had a target."""
        head, wording = game.rules.parts[first], game.rules.wordings[first]
        if not (targets and has_work(game, user, first) and passes(game, user, wording, head)):
            return 0
        if not is_lucky(game, user, head):
            return 0
        targets = reach(game, user, head) if targets == UNPICKED else targets
        goes_on = targets == 0
        for test in wording.tests:
            goes_on &= not test.is_for_each
        targets = those_who_pass(game, user, targets, wording, head)
        for index in range(first, first + wording.branch_size):
            part = game.rules.parts[index]
            if (targets or goes_on) and not game.is_over and can_act(game, user, part):
                own = targets if part.target == head.target else reach(game, user, part)
                if own:
                    carry_out(game, user, index, own)
        return UNPICKED if goes_on else targets

    @kernel
    def targets_for(game: Any, head: int, first: int, picked: int) -> int:
        return picked if game.rules.parts[first].target == game.rules.parts[head].target else UNPICKED

    @rarely
    def offer_choice(game: Any, user: Any, head: int, chooser: int, picked: int) -> bool:
        """`head` is the statement's first part, and `chooser` is NOBODY for the card's player."""
        parts, wordings, worths = game.rules.parts, game.rules.wordings, game.table.worths
        first, branch, options = head, 0, 0
        while first < head + wordings[head].size:
            if has_work(game, user, first) and may_pass(game, user, chooser, wordings[first], parts[first]):
                options |= 1 << branch
            worths[branch] = 0.0
            for index in range(first, first + wordings[first].branch_size):
                worth = worth_to_user(game, user, parts[index], wordings[index].worth)
                if chooser != NOBODY and parts[index].target == parts[head].target:
                    worth = wordings[index].worth
                elif chooser != NOBODY and seat_of(player_at(game, chooser)) != seat_of(user):
                    worth = -worth
                worths[branch] += worth
            first, branch = first + wordings[first].branch_size, branch + 1
        if not options or game.is_over:
            return False
        seat, first = seat_of(user if chooser == NOBODY else player_at(game, chooser)), head
        branch = choose(game.engine, seat, game.rules.entries.pick_effect, options, parts[head].card)
        announce(game, seat, Step.PICKS, parts[head].card, branch + 1)
        for _ in range(branch):
            first += wordings[first].branch_size
        return try_branch(game, user, first, targets_for(game, head, first, picked)) != 0

    @kernel
    def act(game: Any, user: Any, itself: Any, amount: int, statement: Any) -> bool:
        if game.rules.wordings[statement.first_part].lasts >= Lasts.WAITING:
            return start_waiting(game, user, statement.first_part)
        return act_now(game, user, statement.first_part, NOBODY, NOBODY)

    @rarely
    def start_waiting(game: Any, user: Any, index: int) -> bool:
        """A player who is picked now, and is spared the card, stays spared."""
        part, wording, has_started = game.rules.parts[index], game.rules.wordings[index], False
        picked = subject(game, user, wording.remembers, part) if wording.remembers >= 0 else NOBODY
        for later in range(index + 1, index + 1 + game.rules.wordings[index + 1].size):
            is_aimed_at = picked != NOBODY and game.rules.wordings[later].aim == PICKED
            if is_aimed_at and is_spared(game, user, player_at(game, picked), game.rules.parts[later]):
                picked = NOBODY
        for place in members(reach(game, user, part) if can_act(game, user, part) else 0):
            if not game.is_over and not is_spared(game, user, player_at(game, place), part):
                start(game, user, player_at(game, place), wording.times, index)
                game.table.lasting[-1].picked, has_started = picked, True
        return has_started

    @rarely
    def act_now(game: Any, user: Any, head: int, bearer: int, picked: int) -> bool:
        earlier, opening = len(game.rolls), game.rolls.add()
        opening.dice, opening.bearer, opening.picked = 0, bearer, picked
        has_acted = take_branches(game, user, head)
        game.rolls.length = earlier
        return has_acted

    @kernel
    def take_branches(game: Any, user: Any, head: int) -> bool:
        first, wording, has_acted = head, game.rules.wordings[head], False
        picked = reach(game, user, game.rules.parts[head]) if wording.shares_target else UNPICKED
        picked = picked if picked or wording.is_for_each else UNPICKED
        if wording.is_choice and wording.is_for_each:
            for index in members(picked):
                has_acted |= offer_choice(game, user, head, index, 1 << index)
            return has_acted
        if wording.is_choice:
            return offer_choice(game, user, head, NOBODY, picked)
        while first < head + wording.size and not game.is_over:
            acted_for = try_branch(game, user, first, targets_for(game, head, first, picked))
            has_acted |= acted_for != 0
            if acted_for and not wording.is_for_each:
                break
            picked &= ~acted_for
            first += game.rules.wordings[first].branch_size
        return has_acted

    @kernel
    def could_act(game: Any, user: Any, statement: Any) -> bool:
        """So that nobody pays, or uses a card up, for a condition that plainly fails."""
        first, found = statement.first_part, False
        while first < statement.first_part + game.rules.wordings[statement.first_part].size:
            head, wording = game.rules.parts[first], game.rules.wordings[first]
            found = found or (has_work(game, user, first) and may_pass(game, user, NOBODY, wording, head))
            first += wording.branch_size
        return found

    return Statements(act, could_act, moments_for(rules, end, act_now))
