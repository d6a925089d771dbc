"""Setting off the effects of cats, attacks and items."""

from simulate.engine.choices import choose
from simulate.engine.jit.calls import invoke
from simulate.engine.primitives import inlined, kernel, members, rarely
from simulate.engine.tabletop import has, roll_die
from simulate.framework.kernel.cards import ONLY_ENDINGS
from simulate.games.catquest.kernel.cats import gear_of, tell
from simulate.games.catquest.kernel.components import DIE, HELD, OVERHEARD, Effect
from simulate.games.catquest.kernel.derived_stats import count_use, holds, reach, source_card, times_used
from simulate.games.catquest.kernel.positions import revivable
from simulate.games.catquest.kernel.state import Cat, Game
from simulate.games.catquest.kernel.vocabulary import Ask, EventKind, Moment, Target

HEADS = 2


@inlined
def roll(game: Game, seat: int, faces: int) -> int:
    return roll_die(game.engine.seat_states.items[seat].dice, faces)


@inlined
def flips_heads(game: Game, seat: int) -> bool:
    """Heads means that the thing in question happens: the attack, the poison, the effect."""
    return roll(game, seat, 2) == HEADS


@inlined
def fire(game: Game, cat: Cat, moment: int) -> None:
    """Its own card's effects, and then its items'."""
    if has(gear_of(game, cat).listens, moment):
        fire_sources(game, cat, moment)


@rarely
def fire_sources(game: Game, cat: Cat, moment: int) -> None:
    if game.table.lasting:
        pass_moment(game, cat, moment)
    for turn in range(HELD + 1):
        card = source_card(cat, gear_of(game, cat), (turn + HELD) % (HELD + 1))
        if has(game.rules.cards[card].moments, moment):
            perform(game, cat, card, moment)
    if has(game.rules.overheard, moment):
        fire_onlookers(game, cat, moment)


@rarely
def pass_moment(game: Game, cat: Cat, moment: int) -> None:
    """For the effects that last. Those that wait for a reactive moment are reactive too."""
    was_reacting, is_reactive = game.is_reacting, moment >= Moment.ON_HIT
    game.is_reacting |= is_reactive
    invoke(game.rules.entries.pass_moment, game, cat, moment + (ONLY_ENDINGS if was_reacting and is_reactive else 0))
    game.is_reacting = was_reacting


@rarely
def fire_onlookers(game: Game, cat: Cat, moment: int) -> None:
    for number in members(game.table.living & ~(1 << cat.number)):
        other = game.table.cats[number]
        for turn in range(HELD + 1):
            card = source_card(other, gear_of(game, other), (turn + HELD) % (HELD + 1))
            perform(game, other, card, moment + OVERHEARD * (1 + (other.seat != cat.seat)))


@rarely
def perform(game: Game, owner: Cat, card: int, moment: int) -> None:
    """Reactive effects set off no others."""
    was_reacting = game.is_reacting
    if was_reacting and moment >= Moment.ON_HIT:
        return
    game.is_reacting |= moment >= Moment.ON_HIT
    for effect in game.rules.cards[card].effects:
        if effect.moment == moment and not game.is_over and (owner.hp or moment == Moment.ON_DEATH):
            if effect.parts:
                try_statement(game, owner, effect)
            else:
                try_effect(game, owner, effect)
    game.is_reacting = was_reacting


@kernel
def try_effect(game: Game, owner: Cat, effect: Effect) -> None:
    cats = candidates(game, owner, effect)
    if cats == 0 or (effect.uses and times_used(game, owner, effect.card, effect.place) >= effect.uses):
        return
    show_if_an_item(game, owner, effect.card)
    if not is_lucky(game, owner, effect):
        tell(game, owner, EventKind.MISS, effect.card)
        return
    if effect.uses:
        count_use(game, owner, effect.card, effect.place)
    tell(game, owner, EventKind.EFFECT, effect.card)
    game.fired[effect.number] += 1
    cats = picked_from(game, owner, effect, cats)
    expects_the_dead = cats & game.table.living == 0
    for number in members(cats):
        if not game.is_over and (expects_the_dead or game.table.cats[number].hp):
            invoke(effect.address, game, owner, game.table.cats[number], effect.amount, effect)


@rarely
def try_statement(game: Game, owner: Cat, statement: Effect) -> None:
    is_spent = statement.uses and times_used(game, owner, statement.card, statement.place) >= statement.uses
    if not is_spent and invoke(game.rules.entries.could_act, game, owner, statement):
        show_if_an_item(game, owner, statement.card)
        tell(game, owner, EventKind.EFFECT, statement.card)
        if invoke(statement.address, game, owner, owner, 0, statement) and statement.uses:
            count_use(game, owner, statement.card, statement.place)


@inlined
def picked_from(game: Game, owner: Cat, effect: Effect, cats: int) -> int:
    game.table.helps = effect.worth > 0
    if effect.target in (Target.ALLY, Target.DEAD_ALLY, Target.ENEMY):
        return 1 << choose(game.engine, owner.seat, Ask.PICK_AFFECTED, cats, effect.card)
    return cats


@inlined
def within_reach(game: Game, owner: Cat, effect: Effect) -> int:
    """Only `revive` acts on the dead: on a dead ally, or on its own cat as it dies."""
    if effect.target == Target.DEAD_ALLY or effect.raises_the_dead:
        return revivable(game, owner.seat) & (-1 if effect.target == Target.DEAD_ALLY else 1 << owner.number)
    return reach(game, owner, effect.target) & game.table.living


@kernel
def candidates(game: Game, owner: Cat, effect: Effect) -> int:
    cats = within_reach(game, owner, effect)
    for number in members(cats):
        cats ^= (not holds(game, owner, effect, number)) << number
    return cats


@kernel
def is_lucky(game: Game, owner: Cat, effect: Effect) -> bool:
    if effect.is_coin:
        return flips_heads(game, owner.seat)
    return effect.faces == 0 or has(effect.faces, roll(game, owner.seat, DIE))


@kernel
def show_if_an_item(game: Game, cat: Cat, card: int) -> None:
    kind = game.rules.cards[card].kind
    if kind < HELD and gear_of(game, cat).items[kind] == card:
        cat.shown[kind] = card
