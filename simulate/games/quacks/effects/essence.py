"""The Alchemists: choosing a patient, and the essence phase (Q8, Q141-Q146, Q148, Q151, Q154)."""

from simulate.engine.primitives import bit_count, kernel, members
from simulate.engine.streams import below
from simulate.framework.kernel.asking import ask
from simulate.games.quacks.effects.catalogue import part
from simulate.games.quacks.kernel.bag import draw_from_bag
from simulate.games.quacks.kernel.components import ESSENCE_SPACES, NO_EFFECT, PATIENT_SLOT, SLOTS
from simulate.games.quacks.kernel.gains import gain_points, grant
from simulate.games.quacks.kernel.offers import offer_trades, start_offers, tradable_in_pot, trade_from_pot
from simulate.games.quacks.kernel.placing import offer_held_chips, place_chip
from simulate.games.quacks.kernel.players import show_players, tell
from simulate.games.quacks.kernel.pot import has_room
from simulate.games.quacks.kernel.shopping import is_last_round, spend_coins
from simulate.games.quacks.kernel.state import Game, Seat
from simulate.games.quacks.kernel.triggers import fire, put_in_play
from simulate.games.quacks.kernel.vocabulary import Ask, EventKind, Moment, Source


@part("essence", Source.ESSENCE, Moment.ESSENCE_PHASE)
def essence_phase(
    game: Game, per_colour: int, white_total: int, for_that_total: int, per_neighbour: int, points: int
) -> None:
    """Essence: `per_colour` per colour in the pot, `for_that_total` if the whites make `white_total`, and
    `per_neighbour` per neighbour that
    exploded. In the last round each space scores `points`."""
    for seat in game.seats:
        neighbours = game.seats[seat.left].pot.exploded + (
            seat.left != seat.right and game.seats[seat.right].pot.exploded
        )
        seat.essence = per_colour * seat.pot.colours + per_neighbour * neighbours
        if seat.pot.whites_in_pot == white_total:
            seat.essence += for_that_total
        fire(game, seat, Moment.DISTIL)
        seat.essence = min(seat.essence, ESSENCE_SPACES)
    show_players(game)
    for index in game.table.order:
        seat = game.seats[index]
        tell(game, seat, EventKind.ESSENCE, seat.essence)
        if not is_last_round(game) or game.rules.last_essence_pays_both:
            settle_on_a_space(game, seat)
        if is_last_round(game):
            gain_points(game, seat, points * seat.essence)
        seat.tally.essence += seat.essence
    show_players(game)


@kernel
def settle_on_a_space(game: Game, seat: Seat) -> None:
    """A lower space may be chosen. The marker goes there too (Q142), unless the table follows the summary (D6)."""
    chart, outer = game.rules.charts[seat.patient], game.table.cause
    start_offers(seat)
    for space in range(seat.essence):
        seat.offers.append(chart.rewards[space])
    space = ask(game, seat, Ask.PICK_ESSENCE, (2 << seat.essence) - 1)
    if space < seat.essence:
        tell(game, seat, EventKind.SETTLE, space)
    if not game.rules.lower_reward_keeps_marker:
        seat.essence = space
    if space:
        game.table.cause, seat.cure = chart.effect, chart.rewards[space - 1]
        take_the_cure(game, seat)
        game.table.cause = outer


@kernel
def take_the_cure(game: Game, seat: Seat) -> None:
    cure = seat.cure
    tell(game, seat, EventKind.NEXT_ROUND, cure.rats, cure.picks)
    seat.next_rats, seat.picks, cure.rats = seat.next_rats + cure.rats, cure.picks, 0
    grant(game, seat, cure)
    if cure.draws:
        draw_without_risk(game, seat, cure.draws)
    if cure.swap:
        start_offers(seat)
        offer_trades(seat, tradable_in_pot(seat), 1, cure.swap)
        trade_from_pot(game, seat)
    if cure.coins:
        tell(game, seat, EventKind.COINS, cure.coins)
        spend_coins(game, seat, cure.coins, Source.ESSENCE, 1)


@kernel
def draw_without_risk(game: Game, seat: Seat, draws: int) -> None:
    """An exploded pot stays exploded (OP25). Chips set aside meanwhile get their turn afterwards."""
    seat.pot.is_safe = True
    for _ in range(draws):
        if seat.bag and has_room(game, seat.pot):
            place_chip(game, seat, draw_from_bag(game, seat))
            offer_held_chips(game, seat)
    fire(game, seat, Moment.STOPPED)


@part("essence", Source.ESSENCE, Moment.SETUP)
def choose_patients(game: Game) -> None:
    """All choose at once."""
    offered, taken, outer = offer_patients(game), 0, game.table.cause
    for seat in game.seats:
        seat.patient = ask(game, seat, Ask.PICK_PATIENT, offered)
        seat.slots |= 1 << PATIENT_SLOT + seat.patient
        taken |= 1 << seat.patient
    for patient in range(SLOTS - PATIENT_SLOT):
        put_in_play(
            game, PATIENT_SLOT + patient, game.rules.charts[patient].effect if taken >> patient & 1 else NO_EFFECT
        )
    for seat in game.seats:
        chart = game.rules.charts[seat.patient]
        game.table.cause = chart.effect
        tell(game, seat, EventKind.PATIENT)
        grant(game, seat, chart.starts_with)
    game.table.cause = outer


@kernel
def offer_patients(game: Game) -> int:
    rules = game.rules
    offered = rules.fixed_patients
    while bit_count(offered) < rules.patients_on_offer:
        offered |= 1 << rules.patient_choices[below(game.engine.luck, len(rules.patient_choices))]
    for patient in members(offered):
        game.summary.offered[patient] = True
        tell(game, game.seats[0], EventKind.PATIENT_OFFERED, rules.charts[patient].effect)
    return offered
