"""Statuses coming, ticking and going (C12-C19)."""

from simulate.engine.primitives import kernel, members, rarely
from simulate.engine.tabletop import has
from simulate.games.catquest.kernel.cats import team_of, tell
from simulate.games.catquest.kernel.components import TEAM_SIZE
from simulate.games.catquest.kernel.damage import suffer
from simulate.games.catquest.kernel.derived_stats import recompute_stats, stats_of
from simulate.games.catquest.kernel.positions import marching_order
from simulate.games.catquest.kernel.state import Cat, Game
from simulate.games.catquest.kernel.triggers import flips_heads
from simulate.games.catquest.kernel.vocabulary import EventKind, Source, Stat, Status

TICKING = 1 << Status.BURNING | 1 << Status.POISON
STUCK = 1 << Status.PARALYSIS | 1 << Status.FREEZING


@kernel
def flag(game: Game, cat: Cat) -> None:
    table, others = game.table, ~(1 << cat.number)
    table.stuck = table.stuck & others | (cat.statuses & STUCK != 0) << cat.number
    table.ticking = table.ticking & others | (cat.statuses & TICKING != 0) << cat.number
    timers = cat.statuses
    for modifier in cat.modifiers:
        timers |= modifier.turns
    table.afflicted = table.afflicted & others | (timers != 0) << cat.number


@kernel
def inflict(game: Game, cat: Cat, status: int, turns: int, by: Cat) -> None:
    """`turns` is 0 for the status's usual time."""
    if has(stats_of(game, cat, 1)[Stat.IMMUNE], status):
        tell(game, cat, EventKind.IMMUNE, status)
    elif not (has(cat.statuses, status) and game.rules.ignores_reapplying):
        cat.statuses |= 1 << status
        cat.new_statuses |= 1 << status
        cat.timers[status], cat.inflicted_by[status] = turns or game.rules.status_turns[status], by.number
        game.tallies[by.seat].applied[status] += 1
        flag(game, cat)
        tell(game, cat, EventKind.STATUS, status)


@kernel
def relieve(game: Game, cat: Cat, statuses: int) -> None:
    for status in members(cat.statuses & statuses):
        tell(game, cat, EventKind.RECOVER, status)
    cat.statuses &= ~statuses
    flag(game, cat)


@kernel
def count_down(game: Game, cat: Cat, status: int) -> None:
    cat.timers[status] -= 1
    if cat.timers[status] == 0:
        relieve(game, cat, 1 << status)


@rarely
def tick(game: Game, seat: int) -> None:
    """Front left to right and then back; burning before poison."""
    order, damage = marching_order(game, seat), game.rules.status_damage
    for place in range(TEAM_SIZE):
        cat = game.table.cats[order >> 4 * place & 15]
        if has(cat.statuses & ~cat.new_statuses, Status.BURNING) and not game.is_over:
            suffer(game, cat, damage[Status.BURNING], Source.BURNING, cat.inflicted_by[Status.BURNING])
        if has(cat.statuses & ~cat.new_statuses, Status.POISON) and not game.is_over and flips_heads(game, seat):
            suffer(game, cat, damage[Status.POISON], Source.POISON, cat.inflicted_by[Status.POISON])


@rarely
def pass_time(game: Game) -> None:
    """At a turn's end. Nothing counts down in the turn in which it was applied."""
    clocked = -1 if game.rules.counts_all_turns else team_of(game.table.mover)
    by_attacks = (not game.rules.confusion_by_turns) << Status.CONFUSION
    for number in members(game.table.afflicted):
        cat = game.table.cats[number]
        for status in members((cat.statuses if has(clocked, number) else 0) & ~cat.new_statuses & ~by_attacks):
            count_down(game, cat, status)
        cat.new_statuses = 0
        for index in range(len(cat.modifiers) - 1, -1, -1):
            modifier = cat.modifiers[index]
            is_running = modifier.turns > 0 and has(clocked, number) and not modifier.is_new
            modifier.turns, modifier.is_new = modifier.turns - is_running, False
            if is_running and modifier.turns == 0:
                cat.modifiers.delete(index)
                recompute_stats(game, cat)
        flag(game, cat)
