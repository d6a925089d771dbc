"""Playing a card or a Hero: the replies, and their resolving last in, first out (D6, D11-D15, D28, D29)."""

from simulate.engine.card_usage import Use, count_card
from simulate.engine.primitives import clear, inlined, kernel, lowest_bit, members, rarely
from simulate.engine.state import NOBODY
from simulate.engine.tabletop import from_seat, has, seat_at
from simulate.engine.view import Options
from simulate.framework.kernel.asking import agrees, ask, new_options, pick
from simulate.framework.kernel.narrating import tell
from simulate.games.drunkquest.kernel.components import HIGH_ROLL, MOST_PLAYS, NO_CARD, Effect
from simulate.games.drunkquest.kernel.hands import discard_some, receive, take_from_hand
from simulate.games.drunkquest.kernel.levels import is_decided
from simulate.games.drunkquest.kernel.state import Cause, Game, Player
from simulate.games.drunkquest.kernel.timing import pass_time
from simulate.games.drunkquest.kernel.triggers import (
    act,
    can_act,
    fire,
    fire_monsters,
    is_pointless,
    lay_permanent,
    new_cause,
    pick_player,
    roll,
    swallow,
    targets_of,
    use_up,
)
from simulate.games.drunkquest.kernel.vocabulary import Ask, EventKind, Kind, Moment, Source, Stage, Target


@inlined
def list_cards(game: Game, player: Player, playable: Options) -> Options:
    """As its options: NO_CARD, and those of these cards that it holds and may play."""
    options, cards = new_options(game, player), game.hands[player.index].cards
    options.set_to_common(cards, playable)
    if player.forbidden | game.rules.has_card_costs:
        strike_out(game, player, options)
    options.bits[0] |= 1 << NO_CARD
    return options


@rarely
def strike_out(game: Game, player: Player, options: Options) -> None:
    for number in options:
        card = game.rules.cards[number]
        if has(player.forbidden, card.kind) or card.cost_cards >= player.hand_size:
            options.discard(number)


@kernel
def destinations(game: Game) -> int:
    return game.table.playing & ~(1 << game.table.fight.holder) if game.table.fight.stage == Stage.MONSTER else 0


@kernel
def declare(game: Game, player: Player, number: int) -> None:
    """Its targets are named and its costs paid now, whatever becomes of it."""
    card, play = game.rules.cards[number], game.table.chain.add()
    clear(play)
    play.seat, play.card, play.chosen, play.destination, play.reflected_by = (
        player.index,
        number,
        NOBODY,
        NOBODY,
        NOBODY,
    )
    if card.kind != Kind.HERO:
        take_from_hand(game, player, number)
        count_card(game.engine, game.card_usage, player.index, number, Use.PLAYED)
        game.tallies[player.index].cards_played += 1
    if has(card.aims, Moment.PLAY):
        play.chosen = pick_player(game, player, game.table.playing, number)
    if card.picks_destination and destinations(game):
        play.destination = ask(game, player, Ask.MOVE_MONSTER, destinations(game), number)
    tell(
        game,
        player,
        EventKind.REPLY if len(game.table.chain) > 1 else EventKind.PLAY,
        number,
        play.chosen,
        play.destination,
    )
    if card.kind in (Kind.INSTANT, Kind.INTERRUPT):
        pass_time(game, game.rules.card_seconds)
    if card.cost_cards:
        discard_some(game, player, card.cost_cards)
    if card.cost_drinks:
        swallow(game, player, card.cost_drinks, Source.CARDS)
        pass_time(game, card.cost_drinks * game.rules.drink_seconds)
    if card.kind == Kind.ACTION or (card.kind == Kind.HERO and game.rules.hero_is_action):
        fire_monsters(game, Moment.ON_ACTION, player.index)
        fire(game, player, Moment.ON_ACTION, player.index)


@rarely
def play_card(game: Game, player: Player, number: int) -> None:
    """Cards reach the discard pile only when their chain ends."""
    chain = game.table.chain
    declare(game, player, number)
    while not is_decided(game) and anybody_replies(game):
        game.summary.replies += 1
    for place in range(len(chain) - 1, -1, -1):
        if not game.is_over:
            resolve(game, place)
    for play in chain:
        if play.card != NO_CARD and game.rules.cards[play.card].kind != Kind.HERO:
            if play.taken_by & game.table.playing:
                receive(game, game.table.players[lowest_bit(play.taken_by)], play.card)
            else:
                game.table.discards.append(play.card)
    chain.clear()


@inlined
def anybody_replies(game: Game) -> bool:
    """Clockwise from the player of the last card."""
    table, last = game.table, game.table.chain[-1]
    if len(table.chain) >= MOST_PLAYS:
        game.summary.window_cap_hits += 1
        return False
    answers, holding = game.rules.cards[last.card].answered_by[table.fight.stage], 0
    for seat in range(len(table.players)):
        holding |= game.hands[seat].cards.overlaps(answers) << seat
    for place in members(from_seat(holding, last.seat)):
        player = table.players.items[seat_at(place)]
        list_cards(game, player, answers)
        reply = pick(game, player, Ask.REPLY, last.card)
        if reply != NO_CARD:
            declare(game, player, reply)
            return True
    return False


@kernel
def resolve(game: Game, place: int) -> None:
    """A copy follows the original, and its own player directs it."""
    play = game.table.chain[place]
    player, number = game.table.players[play.seat], play.card
    if play.is_cancelled or not player.is_in:
        tell(game, player, EventKind.CANCELLED, number)
        return
    if game.rules.cards[number].kind == Kind.PERMANENT:
        play.card = NO_CARD
        lay_permanent(game, player, number)
    cause = cause_of(game, player, number, place)
    cause.chosen, cause.destination, cause.cannot_move = play.chosen, play.destination, play.cannot_move
    if play.reflected_by != NOBODY:
        cause.reflected_by, cause.chosen, cause.destination = play.reflected_by, play.seat, play.seat
    carry_out(game, player, number, cause)
    for seat in members(play.copied_by & game.table.playing):
        if not game.is_over:
            tell(game, game.table.players[seat], EventKind.COPY, number)
            carry_out(game, game.table.players[seat], number, cause_of(game, game.table.players[seat], number, place))


@kernel
def cause_of(game: Game, player: Player, number: int, place: int) -> Cause:
    """A Hero rolls now, after any replies."""
    moment = Moment.PLAY
    if game.rules.cards[number].kind == Kind.HERO:
        bonus = player.lasting.hero_bonus + player.passing.hero_bonus
        moment = Moment.PLUS if roll_with_rerolls(game, player, Kind.HERO, bonus) >= HIGH_ROLL else Moment.MINUS
    cause = new_cause(game, player, moment, game.table.chain[place - 1].seat if place else player.index)
    cause.answered = place - 1
    return cause


@kernel
def roll_with_rerolls(game: Game, player: Player, what: int, bonus: int) -> int:
    """At most one reroll. A passive gives one for each roll; any other is used up."""
    total = roll(game, player) + bonus
    if has(player.lasting.rerolls | player.passing.rerolls, what):
        game.table.last_roll = total
        if agrees(game, player, Ask.REROLL_DIE, what):
            player.passing.rerolls &= ~((not has(player.lasting.rerolls, what)) << what)
            return roll(game, player) + bonus
    return total


@kernel
def carry_out(game: Game, user: Player, number: int, cause: Cause) -> None:
    game.depth += 1
    cause.warned = cause.spared = 1 << user.index
    for effect in game.rules.cards[number].effects:
        is_due = can_act(game, user, effect, cause.moment) and user.is_in and not game.is_over
        if is_due and not is_pointless(game, user, effect):
            use_up(game, user, effect)
            act(game, user, effect, unspared(game, user, effect, cause, aimed_at(game, user, effect, cause)))
            is_decided(game)
    game.depth -= 1


@inlined
def aimed_at(game: Game, user: Player, effect: Effect, cause: Cause) -> int:
    """Its targets, after any reflection."""
    seats = targets_of(game, user, effect, cause)
    if cause.reflected_by != NOBODY and effect.target != Target.ALL and has(seats, cause.reflected_by):
        return seats ^ 1 << cause.reflected_by | 1 << user.index
    return seats


@inlined
def unspared(game: Game, user: Player, effect: Effect, cause: Cause, seats: int) -> int:
    """Each player is warned of a played card once."""
    if not effect.is_about_players:
        return seats
    for index in members(seats & ~cause.warned):
        cause.spared |= is_spared(game, game.table.players[index], user) << index
    cause.warned |= seats
    return seats & (~cause.spared | 1 << user.index)


@kernel
def is_spared(game: Game, victim: Player, by: Player) -> bool:
    game.tallies[victim.index].times_targeted += 1
    game.is_spared = len(game.table.lasting) > 0 and victim.lasting.is_immune  # that may end at this very moment
    fire(game, victim, Moment.ON_TARGETED, by.index)
    if game.is_spared or victim.lasting.is_immune or victim.passing.is_immune:
        tell(game, victim, EventKind.IMMUNE)
        return True
    return False
