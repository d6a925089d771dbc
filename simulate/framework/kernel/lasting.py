"""Effects that last some turns, until something happens or waiting for it, for any game."""

from collections.abc import Callable
from typing import Any

from simulate.engine.primitives import kernel, rarely
from simulate.engine.state import NOBODY
from simulate.engine.tabletop import has
from simulate.framework.kernel.cards import MOST_LASTING, NO_ENDINGS, ONLY_ENDINGS, TURN_END, Clock, Lasts, Step
from simulate.framework.kernel.game_rules import EffectRules
from simulate.framework.kernel.narrating import announce

Start = Callable[[Any, Any, Any, int, int], None]
End = Callable[[Any, int, bool], None]
Resume = Callable[[Any, Any, int, int, int], bool]  # (game, user, the first part that acts, bearer, picked)


def lasting_for(rules: EffectRules) -> tuple[Start, End]:
    player_at, seat_of, hit, changed = rules.player_at, rules.seat_of, rules.hit, rules.lasting_changed
    turn_start, mention = rules.turn_start, rules.mention

    @rarely
    def end(game: Any, place: int, is_told: bool) -> None:
        index, target = game.table.lasting[place].part, player_at(game, game.table.lasting[place].on)
        game.table.lasting.delete(place)
        if is_told and game.rules.wordings[index].lasts != Lasts.REPEATING:
            announce(game, seat_of(target), Step.ENDS, game.rules.parts[index].card, 0, mention(target))
        changed(game, target, game.rules.parts[index], True)

    @rarely
    def start(game: Any, user: Any, target: Any, amount: int, index: int) -> None:
        """With no room, the oldest gives way."""
        lasting, part, wording = game.table.lasting, game.rules.parts[index], game.rules.wordings[index]
        for place in range(len(lasting) - 1, -1, -1):  # what lingers only starts its time afresh
            if wording.lasts == Lasts.LINGERING and (lasting[place].part, lasting[place].on) == (index, target.index):
                lasting.delete(place)
        if len(lasting) == MOST_LASTING:
            end(game, 0, True)
        entry = lasting.add()
        entry.part, entry.by, entry.on = index, user.index, target.index
        entry.amount, entry.turns, entry.due, entry.picked, entry.is_asleep = amount, wording.turns, 0, NOBODY, False
        entry.clock = NOBODY if wording.clock == Clock.ANYBODY else user.index if wording.clock else target.index
        entry.ending = 1 << wording.until if wording.until >= 0 else 0
        entry.moments = entry.ending if entry.clock == target.index else 0
        entry.moments |= 1 << wording.awaited if wording.awaited >= 0 else 0
        if wording.lasts == Lasts.LINGERING:
            hit(game, user, target, amount, part)
        else:
            entry.moments |= 1 << turn_start | (1 << TURN_END if wording.lasts != Lasts.REPEATING else 0)
            announce(game, seat_of(target), Step.STARTS, part.card, wording.turns, mention(target))
        changed(game, target, part, False)
        if wording.clock == Clock.USER:  # who must now listen for the ending
            changed(game, user, part, False)

    return start, end


def moments_for(rules: EffectRules, end: End, resume: Resume) -> Callable[[Any, Any, int], None]:
    player_at, seat_of, hit, everybody = rules.player_at, rules.seat_of, rules.hit, rules.everybody
    turn_start, mention = rules.turn_start, rules.mention

    @kernel
    def end_those_on_others(game: Any, player: Any, moment: int) -> None:
        """What waits for a player who has left the game ends with the turn."""
        for place in range(len(game.table.lasting) - 1, -1, -1):
            entry = game.table.lasting[place]
            has_come = has(entry.ending, moment) and (entry.clock == NOBODY or entry.clock == player.index)
            is_gone = moment == TURN_END and entry.clock != NOBODY and not has(everybody(game), entry.clock)
            if entry.clock != entry.on and (has_come or is_gone):
                end(game, place, True)

    @kernel
    def run(game: Any, target: Any, place: int, moment: int, mode: int) -> None:
        entry = game.table.lasting[place]
        index, user, amount, picked = entry.part, player_at(game, entry.by), entry.amount, entry.picked
        wording = game.rules.wordings[index]
        if moment == turn_start and entry.turns:
            entry.turns -= 1
        is_last_turn = wording.turns > 0 and entry.turns == 0
        acts = moment == wording.awaited and mode != ONLY_ENDINGS and not entry.is_asleep
        acts = acts and (wording.lasts != Lasts.DELAYED or is_last_turn)
        is_spent = acts and (amount == 1 if wording.lasts == Lasts.WAITING else is_last_turn)
        entry.amount -= acts and wording.lasts == Lasts.WAITING and amount > 0
        has_ended = mode != NO_ENDINGS and moment == wording.until and entry.clock == entry.on
        if has_ended or is_spent or (is_last_turn and moment == TURN_END):
            end(game, place, not is_spent)
        if acts and not has_ended:
            announce(game, seat_of(target), Step.REPEATS, game.rules.parts[index].card, 0, mention(target))
            if wording.lasts == Lasts.REPEATING:
                hit(game, user, target, amount, game.rules.parts[index])
            else:
                resume(game, user, index + 1, target.index, picked)

    @kernel
    def pass_moment(game: Any, target: Any, moment_and_mode: int) -> None:
        """An effect may start or end others, so each is marked first and looked for again."""
        lasting, place, moment = game.table.lasting, 0, moment_and_mode % ONLY_ENDINGS
        if moment_and_mode < NO_ENDINGS:
            end_those_on_others(game, target, moment)
        for entry in lasting:
            if entry.on == target.index:
                entry.due |= entry.moments & 1 << moment
        while place < len(lasting) and not game.is_over:
            entry = lasting[place]
            place += 1
            if entry.on == target.index and has(entry.due, moment):
                entry.due ^= 1 << moment
                run(game, target, place - 1, moment, moment_and_mode - moment)
                place = 0

    return pass_moment
