"""The moments at which cards may be played (A15, A16)."""

from simulate.engine.card_usage import Use
from simulate.engine.primitives import inlined, kernel, members, rarely
from simulate.engine.state import NOBODY
from simulate.engine.tabletop import clockwise, has
from simulate.framework.kernel.asking import new_options, pick
from simulate.framework.kernel.narrating import tell
from simulate.games.antidote.kernel.components import BY_OTHERS, BY_THE_MOVER, NO_CARD
from simulate.games.antidote.kernel.gaining_breaths import cashes_a_card
from simulate.games.antidote.kernel.hands import (
    count_use,
    find_item,
    note_orders,
    recompute_stats,
    remove_meddling,
    use_up,
)
from simulate.games.antidote.kernel.state import Game, Pawn
from simulate.games.antidote.kernel.triggers import aim, can_act, fire, perform, rivals_of, targets_of
from simulate.games.antidote.kernel.vocabulary import Ask, EventKind, Kind, Moment


@inlined
def open_window(game: Game, moment: int) -> None:
    """Most windows interest nobody."""
    mover = game.table.mover
    is_watched = game.table.pawns.items[mover].to_go < game.watched_within[moment]
    if is_watched | has(game.orders[mover].own_windows, moment) | game.anybody_cashes | game.self_taught:
        poll(game, moment)


@rarely
def poll(game: Game, moment: int) -> None:
    """Clockwise from the mover, one card each, played or cashed."""
    table = game.table
    index, to_go, game.watched_within[moment] = table.mover, table.pawns.items[table.mover].to_go, 0
    for places in range(len(table.pawns)):
        orders = game.orders[index]
        # Multiplied, here and below: these branches cannot be predicted, and make a poll measurably slower.
        wanted = (to_go < orders.within) * orders.rival_windows if places else orders.own_windows
        if has(game.self_taught, index):
            wanted = -1 if not places or is_nearest_to_winning(game, index) else 0
        is_keen = has(game.hands[index].windows & (wanted | 1 << Moment.ARRIVAL), moment)
        if is_keen | game.anybody_cashes:
            take_a_window(game, table.pawns.items[index], moment, is_keen)
        game.watched_within[moment] = max(
            game.watched_within[moment], has(orders.rival_windows, moment) * orders.within
        )
        index = clockwise(index, 1, len(table.pawns))


@rarely
def is_nearest_to_winning(game: Game, watcher: int) -> bool:
    """Whether the mover is, of the watcher's rivals. A self-taught bot is offered such turns' windows, and its own."""
    pawns, found = game.table.pawns, True
    for index in members(game.table.living & ~(1 << watcher)):
        found &= pawns[game.table.mover].to_go <= pawns[index].to_go
    return found


@rarely
def take_a_window(game: Game, pawn: Pawn, moment: int, is_keen: bool) -> None:
    standing = BY_OTHERS if pawn.index != game.table.mover else BY_THE_MOVER + (not rivals_of(game, pawn))
    card = pick_card_to_play(game, pawn, moment, standing) if is_keen else NO_CARD
    if card != NO_CARD:
        play_card(game, pawn, card)
    elif game.anybody_cashes and pawn.meddling_count:
        game.table.moment = moment
        cashes_a_card(game, pawn, Ask.CASH_CARD)


@inlined
def pick_card_to_play(game: Game, pawn: Pawn, moment: int, standing: int) -> int:
    options = new_options(game, pawn)
    options.set_to_common(game.hands[pawn.index].ready, game.rules.playable[standing][moment])
    options.bits[0] |= 1 << NO_CARD
    game.table.moment = moment
    card = pick(game, pawn, Ask.PLAY_CARD, moment)
    note_orders(game, pawn)
    return card


@rarely
def play_card(game: Game, pawn: Pawn, card: int) -> None:
    played = game.rules.cards[card]
    rival = aim(game, pawn, card, Moment.PLAY, game.table.mover if played.is_timed else NOBODY)
    if played.kind == Kind.MEDDLING:
        lay_down(game, pawn, card, rival)
        perform(game, pawn, card, Moment.PLAY, rival, let_victims_answer(game, pawn, card, rival))
    else:
        place = find_item(pawn, card)
        pawn.items[place].is_resting = pawn.items[place].uses == 0
        use_up(game, pawn, place)
        recompute_stats(game, pawn)
        perform(game, pawn, card, Moment.PLAY, rival, 0)


@kernel
def lay_down(game: Game, pawn: Pawn, card: int, rival: int) -> None:
    remove_meddling(game, pawn, card)
    game.table.discards.append(card)
    count_use(game, pawn, card, Use.PLAYED)
    game.tallies[pawn.index].meddles_played += 1
    tell(game, pawn, EventKind.PLAY, card, rival if game.rules.cards[card].aims_at_rival else NOBODY)


@kernel
def let_victims_answer(game: Game, meddler: Pawn, card: int, rival: int) -> int:
    """Returns those who have cancelled the card for themselves."""
    victims = spared = 0
    for effect in game.rules.cards[card].effects:
        if can_act(game, effect, Moment.PLAY):
            victims |= targets_of(game, meddler, effect, rival)
        for part in range(effect.first_part, effect.first_part + effect.parts):
            if can_act(game, game.rules.parts[part], Moment.PLAY) or game.rules.wordings[part].aim:
                victims |= targets_of(game, meddler, game.rules.parts[part], rival)
    for index in members(victims & rivals_of(game, meddler)):
        game.is_cancelled = game.is_reflected = False
        react(game, game.table.pawns[index], Moment.ON_MEDDLED, meddler.index)
        spared |= game.is_cancelled << index
        game.tallies[index].meddles_suffered += not game.is_cancelled
        if game.is_reflected:
            perform(game, game.table.pawns[index], card, Moment.PLAY, meddler.index, ~(1 << meddler.index))
    return spared


@rarely
def react(game: Game, pawn: Pawn, moment: int, rival: int) -> None:
    """Its items act, and then it may play one Meddling card made for this moment, which nobody can answer."""
    fire(game, pawn, moment, rival)
    is_settled = game.is_cancelled if moment == Moment.ON_MEDDLED else pawn.breaths > 0
    if has(game.hands[pawn.index].windows, moment) and not is_settled:
        card = pick_card_to_play(game, pawn, moment, BY_OTHERS)
        if card != NO_CARD:
            rival = aim(game, pawn, card, Moment.PLAY, rival)
            lay_down(game, pawn, card, rival)
            perform(game, pawn, card, Moment.PLAY, rival, 0)
