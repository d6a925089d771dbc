"""A game in progress. `Table` is public, a `Hand` is its seat's alone, and the rest of `Game` no bot sees."""

from typing import Annotated

from simulate.engine import view
from simulate.engine.card_usage import CardUsage
from simulate.engine.meanings import (
    A_CARD,
    BY_SEAT,
    UNORDERED,
    UNREAD,
    Bits,
    By,
    CardNumber,
    Names,
    SeatNumber,
    SeatSet,
    SetOf,
    Unread,
)
from simulate.engine.primitives import inlined
from simulate.engine.records import READS, Array, Record, Short, Stack, Word
from simulate.engine.state import EngineState
from simulate.engine.tabletop import Lead
from simulate.engine.view import Options
from simulate.framework.kernel.cards import CardCounters, Firings, LastingEffects, Rolls, Worths
from simulate.games.drunkquest.kernel.components import (
    MOST_CARDS,
    MOST_PLAYS,
    MOST_SEATS,
    TREASURES_END,
    Card,
    Pile,
    Rules,
)
from simulate.games.drunkquest.kernel.rows import Summary, Tally
from simulate.games.drunkquest.kernel.vocabulary import Slot

MOST_MONSTERS = 8  # in one fight


class Modifiers(Record):
    relief: Word  # from its share of the fight
    run_bonus: Word
    hero_bonus: Word
    hand_limit: Word
    rerolls: Bits  # a bit for RUN and for HERO
    forbidden: Bits  # a bit per `Kind`
    is_immune: bool


class Player(Record):
    index: Unread
    is_in: bool
    hero_is_used: bool  # in this Circle
    level: int
    drinks: int
    hand_size: int
    hand_limit: Word
    hero: Annotated[int, Names("heroes")]
    relief: int  # what its Permanents and Realm spare it in a fight at no cost
    listens: Unread
    slots_to_skip: int
    extra_slots: int
    turns_to_skip: int
    extra_turns: int
    about_to_drink: int
    is_drinking: bool
    share: int  # of the drinks, in its offer of help
    fee: int
    laid: Annotated[Array[Short], Slot, A_CARD, UNORDERED]
    lasting: Modifiers  # from passives
    passing: Modifiers  # until this Circle's fight is over

    @property
    def forbidden(self) -> int:
        return self.lasting.forbidden | self.passing.forbidden


class Hand(Record):
    capacity: int
    cards: Annotated[Options, SetOf("treasures")]
    counts: Annotated[Array[Short], TREASURES_END, By("treasures"), UNREAD]


class Fight(Record):
    stage: int
    revealer: SeatNumber
    holder: SeatNumber
    helper: SeatNumber
    fighters: SeatSet  # against a Boss, a bit per seat
    request: int  # the drinks that the holder has asked a helper to take
    drinks: int
    passive_drinks: int  # those of them that passives have added
    treasures: int
    levels: int
    listens: Unread
    is_locked: bool
    is_muted: bool
    is_closed: bool
    is_paid_for: bool  # the drinks are drunk
    monsters: Annotated[Stack[Short], MOST_MONSTERS, Names("monsters"), UNORDERED]


class Play(Record):
    """A card or a Hero being played. Each in a chain answers the one before it."""

    seat: SeatNumber
    card: CardNumber
    chosen: SeatNumber
    destination: SeatNumber
    reflected_by: SeatNumber
    copied_by: SeatSet  # a bit per seat
    taken_by: SeatSet  # likewise
    is_cancelled: bool
    cannot_move: bool


class Table(Record):
    turn: int
    mover: SeatNumber
    window: int
    playing: Unread  # a bit for each seat that is still in
    last_roll: int  # that may be rolled again, with its bonus
    helps: bool  # the card being aimed is good for its target
    fight: Fight
    players: Annotated[Stack[Player], MOST_SEATS, BY_SEAT]
    chain: Annotated[Stack[Play], MOST_PLAYS + 1]
    discards: Annotated[Pile, UNREAD]
    beaten: Annotated[Pile, UNREAD]  # the monsters' discards
    lasting: LastingEffects
    counters: CardCounters
    worths: Worths


class Cause(Record):
    """What an acting effect needs to know beyond its own card."""

    moment: int
    user: int
    actor: int
    chosen: int
    picked_by_level: Annotated[Array[int], 2]  # the leader and the player in last place
    destination: int
    reflected_by: int
    answered: int  # a place in the chain, or -1
    longest_drink: int  # of those whom it makes drink together
    warned: int  # those whom the played card has targeted, a bit each
    spared: int
    cannot_move: bool


class Game(Record):
    is_over: bool
    keeps_level: bool  # after this failed run
    is_spared: bool  # from the card that targets it
    has_passives: bool  # the monster has, so that they must be added up afresh when it moves or goes
    has_stale_passives: bool  # somebody has gone out, or they may have changed by themselves
    depth: int
    passive_drinks: int  # that passives add to the monster, while they are being added up
    crowded: int  # the seats that may have to lay or discard
    have_traded: int
    first_monsters: Annotated[Array[Short], MOST_SEATS]  # that a study has in store for each seat
    lead: Lead
    summary: Summary
    causes: Annotated[Array[Cause], 6]  # by depth
    tallies: Annotated[Array[Tally], MOST_SEATS]
    table: Table
    hands: Annotated[Array[Hand], MOST_SEATS]
    monsters: Pile
    treasures: Pile
    to_deal: Pile
    engine: EngineState
    rules: Rules
    # By seat and card, a bit for each limited effect that has acted in this Circle or game.
    used_up: Annotated[Array[Annotated[Array[Short], MOST_CARDS]], MOST_SEATS]
    limited: Annotated[Stack[int], MOST_SEATS * MOST_CARDS]  # where those bits are
    card_usage: CardUsage
    fired: Firings
    rolls: Rolls


class View(view.View):
    me: Annotated[Player, READS]
    hand: Annotated[Hand, READS]
    table: Annotated[Table, READS]
    rules: Annotated[Rules, READS]

    @property
    def fight(self) -> Fight:
        return self.table.fight

    @property
    def card(self) -> Card:
        """The card that the question is about."""
        return self.rules.cards[self.subject]


def link_view(seen: View, game: Game, seat: int) -> None:
    seen.me, seen.hand, seen.table, seen.rules = (
        game.table.players.items[seat],
        game.hands[seat],
        game.table,
        game.rules,
    )


@inlined
def holder_of(game: Game) -> Player:
    return game.table.players[game.table.fight.holder]
