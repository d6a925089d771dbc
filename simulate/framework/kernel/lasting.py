"""Effects that last some turns or until something happens, for any game."""

from collections.abc import Callable
from typing import Any

from simulate.engine.primitives import kernel, rarely
from simulate.engine.tabletop import has
from simulate.framework.kernel.cards import MOST_LASTING, TURN_END, Lasts, Step
from simulate.framework.kernel.game_rules import EffectRules
from simulate.framework.kernel.narrating import announce

Start = Callable[[Any, Any, Any, int, int], None]


def lasting_for(rules: EffectRules) -> tuple[Start, Callable[[Any, Any, int], None]]:
    player_at, seat_of, hit, changed = rules.player_at, rules.seat_of, rules.hit, rules.lasting_changed
    turn_start = rules.turn_start

    @rarely
    def end(game: Any, place: int) -> None:
        index, target = game.table.lasting[place].part, player_at(game, game.table.lasting[place].on)
        game.table.lasting.delete(place)
        if game.rules.wordings[index].lasts != Lasts.REPEATING:
            announce(game, seat_of(target), Step.ENDS, game.rules.parts[index].card)
        changed(game, target, game.rules.parts[index], True)

    @rarely
    def start(game: Any, user: Any, target: Any, amount: int, index: int) -> None:
        """With no room, the oldest gives way."""
        lasting, part, wording = game.table.lasting, game.rules.parts[index], game.rules.wordings[index]
        for place in range(len(lasting) - 1, -1, -1):  # what lingers only starts its time afresh
            if wording.lasts == Lasts.LINGERING and (lasting[place].part, lasting[place].on) == (index, target.index):
                lasting.delete(place)
        if len(lasting) == MOST_LASTING:
            end(game, 0)
        entry = lasting.add()
        entry.part, entry.by, entry.on, entry.amount, entry.turns = (
            index,
            user.index,
            target.index,
            amount,
            wording.turns,
        )
        entry.due, entry.moments = 0, 1 << wording.until if wording.until >= 0 else 0
        if wording.lasts == Lasts.LINGERING:
            hit(game, user, target, amount, part)
        else:
            entry.moments |= 1 << turn_start | (1 << TURN_END if wording.lasts == Lasts.IN_FORCE else 0)
            announce(game, seat_of(target), Step.STARTS, part.card, wording.turns)
        changed(game, target, part, False)

    @kernel
    def pass_moment(game: Any, target: Any, moment: int) -> None:
        """An effect may start or end others, so each is marked first and looked for again."""
        lasting, place = game.table.lasting, 0
        for entry in lasting:
            if entry.on == target.index:
                entry.due |= entry.moments & 1 << moment
        while place < len(lasting) and not game.is_over:
            entry = lasting[place]
            place += 1
            if entry.on == target.index and has(entry.due, moment):
                entry.due ^= 1 << moment
                index, user, amount = entry.part, player_at(game, entry.by), entry.amount
                wording = game.rules.wordings[index]
                if moment == turn_start and entry.turns:
                    entry.turns -= 1
                repeats = wording.lasts == Lasts.REPEATING and moment == turn_start
                if moment == wording.until or (wording.turns and not entry.turns and (repeats or moment == TURN_END)):
                    end(game, place - 1)
                if repeats:
                    announce(game, seat_of(target), Step.REPEATS, game.rules.parts[index].card)
                    hit(game, user, target, amount, game.rules.parts[index])
                place = 0

    return start, pass_moment
