"""Words that change dice, turns and fights."""

from simulate.engine.tabletop import has, roll_die
from simulate.framework.kernel.asking import agrees, ask
from simulate.framework.kernel.narrating import tell
from simulate.games.antidote.effects.catalogue import EVENTS, LASTS, PLAYERS, TRIGGERS, Traits, verb
from simulate.games.antidote.kernel.components import BATTLE_DIE, BOSS_LEVEL, DECKS, MEAN_ROLL, MOVE_DIE, Effect
from simulate.games.antidote.kernel.decks import show_top
from simulate.games.antidote.kernel.routes import spread_news
from simulate.games.antidote.kernel.state import Game, Pawn
from simulate.games.antidote.kernel.vocabulary import Ask, Doing, EventKind, Moment, Result
from simulate.rules.cell_kinds import Count
from simulate.rules.effect_clauses import Usage

D10_ROLLS = (Moment.BATTLE_ROLL, Moment.DUEL_ROLL)
COSTS = (Moment.MOVE_COST, Moment.BATTLE_COST, Moment.DUEL_COST)
FOES = ("monster", *PLAYERS)


@verb(
    Usage(TRIGGERS, PLAYERS, Count(-50, 50), options=(*LASTS, "leaving")),
    Traits(lambda steps: steps / MEAN_ROLL, Doing.MOVING, (Moment.MOVE_ROLL,)),
)
def steps(game: Game, user: Pawn, target: Pawn, amount: int, effect: Effect) -> None:
    """The target moves that many more steps. A negative amount takes steps away."""
    target.move.bonus += max(amount, min(effect.leaving - target.steps_left, 0)) if effect.leaving else amount
    tell(game, target, EventKind.STEPS, target.steps_left)


@verb(
    Usage(TRIGGERS, PLAYERS, Count(0, 50), options=LASTS),
    Traits(lambda steps: steps / MEAN_ROLL - 1, Doing.MOVING, (Moment.MOVE_ROLL,)),
)
def set_steps(game: Game, user: Pawn, target: Pawn, amount: int) -> None:
    """The target has exactly that many steps left, whatever the die shows."""
    target.move.face, target.move.bonus, target.move.is_fixed = 1, target.steps_taken + amount - 1, True
    tell(game, target, EventKind.STEPS, target.steps_left)


@verb(
    Usage(TRIGGERS, PLAYERS, Count(-10, 10), options=LASTS), Traits(lambda bonus: bonus / 3, Doing.STRIKING, D10_ROLLS)
)
def roll_bonus(game: Game, user: Pawn, target: Pawn, amount: int) -> None:
    """The amount is added to the target's d10, in a fight or a duel."""
    target.strike.bonus += amount
    tell(game, target, EventKind.BONUS, amount)


@verb(
    Usage(TRIGGERS, PLAYERS, options=LASTS),
    Traits(lambda _: 0.7, Doing.ROLLED, (Moment.MOVE_ROLL, *D10_ROLLS), is_steered=True),
)
def reroll(game: Game, user: Pawn, target: Pawn, amount: int) -> None:
    """The card's player may have the die rolled again, at no cost. The new roll stands."""
    is_d10 = target.doing & Doing.STRIKING != 0
    roll = target.strike if is_d10 else target.move
    if not roll.is_fixed and agrees(game, user if user.alive else target, Ask.ROLL_AGAIN, target.index):
        roll.face = roll_die(game.engine.seat_states[target.index].dice, BATTLE_DIE if is_d10 else MOVE_DIE)
        tell(game, target, EventKind.REROLL, roll.face)


@verb(Usage(TRIGGERS, PLAYERS, options=LASTS), Traits(lambda _: 1.0, Doing.PAYING, COSTS))
def free_roll(game: Game, user: Pawn, target: Pawn) -> None:
    """The roll costs no breath."""
    roll = target.strike if target.doing & Doing.STRIKING else target.move
    roll.is_free = True
    tell(game, target, EventKind.FREE_ROLL)


@verb(Usage(EVENTS, PLAYERS, Count(1, 9), 1), Traits(lambda turns: turns))
def extra_turn(game: Game, user: Pawn, target: Pawn, amount: int) -> None:
    """The target takes that many more turns, straight after its present or next one."""
    target.extra_turns += amount
    tell(game, target, EventKind.EXTRA_TURNS, amount)


@verb(Usage(EVENTS, PLAYERS, Count(1, 9), 1), Traits(lambda turns: -turns))
def skip_turn(game: Game, user: Pawn, target: Pawn, amount: int) -> None:
    """The target misses that many of its turns to come, and so rolls nothing."""
    target.turns_to_skip += amount
    tell(game, target, EventKind.SKIP_TURNS, amount)


@verb(
    Usage(TRIGGERS, FOES, Count(-9, 9), options=LASTS),
    Traits(lambda levels: -0.8 * levels, Doing.FIGHTING, (Moment.REVEAL,)),
)
def monster_level(game: Game, user: Pawn, target: Pawn, amount: int) -> None:
    """The monster's level changes by that much for this fight, but stays within 1 to 10."""
    game.table.fight.level = max(1, min(game.table.fight.level + amount, BOSS_LEVEL))
    tell(game, target, EventKind.LEVEL, game.table.fight.level)


@verb(Usage(TRIGGERS, FOES, options=LASTS), Traits(lambda _: 4.0, Doing.FIGHTING, (Moment.REVEAL,)))
def auto_defeat(game: Game) -> None:
    """The monster is defeated with no roll, and gives its rewards."""
    if game.table.fight.result == Result.UNDECIDED:
        game.table.fight.result = Result.DEFEATED


@verb(Usage(TRIGGERS, FOES, options=LASTS), Traits(lambda _: 3.0, Doing.FIGHTING, (Moment.REVEAL,)))
def bypass(game: Game, user: Pawn, target: Pawn) -> None:
    """The fighter may cross as if it had won. The monster stays, face up."""
    if game.table.fight.result == Result.UNDECIDED:
        game.table.fight.result = Result.BYPASSED
        tell(game, target, EventKind.BYPASS)


@verb(Usage(EVENTS, PLAYERS, Count(1, 9), 1), Traits(lambda fights: -2.0 * fights))
def extra_fight(game: Game, user: Pawn, target: Pawn, amount: int) -> None:
    """Before its next movement roll, the target fights that many monsters from the nearest deck, with no retreat."""
    target.owed_fights = min(target.owed_fights + amount, 99)
    tell(game, target, EventKind.OWES_FIGHTS, amount)


@verb(Usage(EVENTS, ("deck",), Count(1, DECKS), 1), Traits(lambda decks: 0.3 * decks))
def peek(game: Game, user: Pawn, target: Pawn, amount: int, effect: Effect) -> None:
    """The card's player alone looks at the top monster of that many decks."""
    for _ in range(amount):
        unseen = 0
        for number in range(DECKS):
            deck = game.decks[number]
            unseen |= (len(deck) > 0 and not has(deck[-1].seen_by, user.index)) << number
        if unseen:
            number = ask(game, user, Ask.PICK_DECK, unseen, effect.card)
            game.decks[number][-1].seen_by |= 1 << user.index
            show_top(game, number)
            spread_news(game)
            tell(game, user, EventKind.PEEK, game.decks[number][-1].card, number)
