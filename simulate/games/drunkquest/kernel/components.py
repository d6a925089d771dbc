"""What is constant over a run: settings and cards."""

from typing import Annotated

from simulate.engine.records import Array, Record, Short, Stack
from simulate.engine.view import Options
from simulate.framework.kernel.cards import MOST_EFFECTS, MOST_PARTS, CardEffect, Entries, Wordings
from simulate.framework.kernel.counters import LARGEST_COUNT
from simulate.games.drunkquest.kernel.vocabulary import Kind, Stage

FEWEST_SEATS, MOST_SEATS = 3, 6
DIE, HIGH_ROLL = 6, 4  # a Hero's plus, or an escape

MOST_ROWS = 240  # of each table
MOST_COPIES = 1000
MOST_CARDS = 2 + 4 * MOST_ROWS
MOST_DRINKS, MOST_TREASURES, MOST_LEVELS = 999, 60, 99  # on a monster
MOST_PLAYS = 50  # in a window or a chain

NO_CARD, USE_HERO, FIRST_TREASURE = 0, 1, 2
TREASURES_END = FIRST_TREASURE + MOST_ROWS
UNLIMITED = LARGEST_COUNT
OVERHEARD = 32  # added to a moment, for the effects that act when it comes for a rival

Pile = Annotated[Stack[Short], MOST_COPIES + 1]  # and one that a study hands over


class Effect(CardEffect):
    moment: int
    what: int  # a bit per `Kind`
    stages: int  # at which it can act, a bit each
    cost_drinks: int
    cost_cards: int
    limit: int
    roll_at_least: int
    is_about_players: bool
    has_pick: bool  # another than its word's usual one
    goes_right: bool


class Card(Record):
    kind: int
    moments: int
    aims: int  # the moments at which its player picks a `chosen` player
    slot: int
    drinks: int  # printed on a monster; for any other card, what it adds to one
    treasures: int
    levels: int
    is_boss: bool
    picks_destination: bool
    cost_drinks: int  # of playing it
    cost_cards: int
    # A rough guide for bots.
    scale: float
    sets_drinks: int  # or -1
    relief: int  # drinks that it spares its owner in each fight
    harm: float  # to a rival that it is aimed at, in drinks
    gift: float  # to its player
    worth: float
    moves: bool
    removes_monster: bool
    stops: bool  # the card that it answers
    copies: bool
    answered_by: Annotated[Array[Options], Stage]
    effects: Annotated[Stack[Effect], 2 * MOST_EFFECTS]


class Rules(Record):
    win_level: int
    start_level: int
    start_level_by_seat: Annotated[Array[int], MOST_SEATS]
    min_level: int
    hand_size: int
    hand_size_by_seat: Annotated[Array[int], MOST_SEATS]
    hand_limit: int
    max_reveals: int
    moved_level_to: int
    move_reset: int
    trading: int
    least_capacity: int
    most_capacity: int
    reveal_seconds: int
    slot_seconds: int
    card_seconds: int
    negotiation_seconds: int
    drink_seconds: int
    overheard: int  # the moments at which some card acts for a rival
    floors_each_card: bool
    hero_is_action: bool
    instants_after_close: bool
    lock_holds: bool
    boss_refuser_paid: bool
    baited_boss_social: bool
    wins_by_own_kill: bool
    helper_permanents: bool
    has_card_costs: bool
    heeds_levels: bool  # some effect waits for a level to be gained
    has_staged_passives: bool  # some passive depends on the monster, its holder or the levels
    has_varying_passives: bool  # some passive is counted or has a condition
    playable: Annotated[Array[Annotated[Array[Options], Kind.PERMANENT + 1]], Stage]  # by the stage and the kind
    anytime: Annotated[Array[Options], Stage]  # Instants and Permanents
    monsters: Pile
    treasures: Pile
    heroes: Pile
    realms: Pile
    cards: Annotated[Stack[Card], MOST_CARDS]
    entries: Entries
    parts: Annotated[Stack[Effect], MOST_PARTS]
    wordings: Wordings
