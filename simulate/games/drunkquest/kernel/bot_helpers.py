"""What bots ask of a view."""

from simulate.engine.primitives import kernel, members
from simulate.engine.state import NOBODY
from simulate.games.drunkquest.kernel.components import UNLIMITED, Card
from simulate.games.drunkquest.kernel.state import View
from simulate.games.drunkquest.kernel.vocabulary import Levels, Stage


@kernel
def beneficiary(view: View, holder: int) -> int:
    """Who would get the monster's levels if this seat defeated it, or NOBODY."""
    if holder == view.fight.revealer or view.rules.moved_level_to == Levels.HOLDER:
        return holder
    return view.fight.revealer if view.rules.moved_level_to == Levels.REVEALER else NOBODY


@kernel
def winner_if_held_by(view: View, holder: int) -> int:
    """Who would win the game if this seat defeated the monster, or NOBODY. For a Boss, only itself."""
    fight = view.fight
    seat = holder if fight.stage == Stage.BOSS else beneficiary(view, holder)
    if fight.stage == Stage.NO_MONSTER or seat == NOBODY:
        return NOBODY
    may_win = not view.rules.wins_by_own_kill or (seat == holder and fight.stage == Stage.MONSTER)
    return seat if may_win and view.table.players[seat].level + fight.levels >= view.rules.win_level else NOBODY


@kernel
def own_share(view: View) -> int:
    """What it would drink if it fought now, after any help that it has accepted and its free Permanents."""
    fight, me = view.fight, view.me
    helped = view.table.players[fight.helper].share if fight.helper != NOBODY else 0
    return max(fight.drinks - helped - me.relief - me.passing.relief - me.lasting.relief, 0)


@kernel
def drinks_after(view: View, card: Card) -> int:
    """The monster's drinks if this card were played on it, roughly."""
    drinks = view.fight.drinks if card.sets_drinks < 0 else card.sets_drinks
    return max(int(drinks * card.scale + 0.999) + card.drinks, 0)


@kernel
def highest_level(view: View, seats: int, sign: int = 1) -> int:
    """Of a set, or for -1 the lowest. Among equals, the one whose turn comes soonest."""
    best, most, count = NOBODY, -UNLIMITED, len(view.table.players)
    for seat in members(seats):
        rank = sign * (count * view.table.players[seat].level - (seat - view.table.mover - 1) % count)
        if rank > most:
            best, most = seat, rank
    return best


@kernel
def rivals(view: View) -> int:
    return view.table.playing & ~(1 << view.seat)
