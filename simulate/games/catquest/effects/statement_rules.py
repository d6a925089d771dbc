"""How counts, conditions, choices and lasting effects work in Cat Quest."""

from simulate.engine.jit.calls import invoke
from simulate.engine.primitives import kernel
from simulate.framework.kernel.game_rules import EffectRules
from simulate.games.catquest.kernel.cats import mention, team_of
from simulate.games.catquest.kernel.components import NO_CARD, Effect
from simulate.games.catquest.kernel.derived_stats import add_to, holds, recompute_stats
from simulate.games.catquest.kernel.state import Cat, Game
from simulate.games.catquest.kernel.statuses import flag
from simulate.games.catquest.kernel.triggers import is_lucky, picked_from, within_reach
from simulate.games.catquest.kernel.vocabulary import Moment, Target

CURE = 15.0  # in HP, for a cat that has something to be cured of


@kernel
def cat_at(game: Game, number: int) -> Cat:
    return game.table.cats[number]


@kernel
def seat_of(cat: Cat) -> int:
    return cat.seat


@kernel
def subject(game: Game, owner: Cat, word: int, part: Effect) -> int:
    return owner.number if word == Target.SELF else game.table.target if word == Target.TARGET else game.table.attacker


@kernel
def can_act(game: Game, owner: Cat, part: Effect) -> bool:
    return holds(game, owner, part, owner.number)


@kernel
def everybody(game: Game) -> int:
    return game.table.living


@kernel
def reach(game: Game, owner: Cat, part: Effect) -> int:
    cats = within_reach(game, owner, part)
    return picked_from(game, owner, part, cats) if cats and part.moment != Moment.PASSIVE else cats


@kernel
def is_spared(game: Game, owner: Cat, cat: Cat, part: Effect) -> bool:
    """Passives are added up for one cat at a time."""
    return cat.number != game.summed if part.moment == Moment.PASSIVE else (cat.hp == 0) != part.raises_the_dead


@kernel
def hit(game: Game, owner: Cat, cat: Cat, amount: int, part: Effect) -> None:
    if part.moment == Moment.PASSIVE:
        add_to(game.sums[game.side], amount, part)
    elif (cat.hp == 0) == part.raises_the_dead:
        game.table.helps = part.worth > 0
        invoke(part.address, game, owner, cat, amount, part)


@kernel
def worth_to_user(game: Game, owner: Cat, part: Effect, worth: float) -> float:
    if part.target == Target.SELF and part.heals:
        return min(worth, owner.max_hp - owner.hp)
    if part.target == Target.SELF and part.cures:
        return CURE if owner.statuses & part.statuses else 0.0
    return worth if within_reach(game, owner, part) & team_of(owner.seat) else -worth


@kernel
def lasting_changed(game: Game, cat: Cat, part: Effect, has_ended: bool) -> None:
    if not has_ended:  # what an attack starts waits for a later one
        game.table.lasting[-1].is_asleep = game.table.attack != NO_CARD
    for place in range(len(cat.modifiers) - 1, -1, -1):
        if has_ended and cat.modifiers[place].place == part.place:
            cat.modifiers.delete(place)
    recompute_stats(game, cat)
    if cat.hp:
        flag(game, cat)


@kernel
def named(cat: Cat) -> int:
    return mention(cat)


EFFECT_RULES = EffectRules(
    cat_at,
    seat_of,
    subject,
    can_act,
    is_lucky,
    everybody,
    within_reach,
    reach,
    is_spared,
    hit,
    worth_to_user,
    lasting_changed,
    Moment.TURN_START,
    named,
)
