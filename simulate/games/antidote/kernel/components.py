"""What is constant over a run: settings, cards and the board."""

from typing import Annotated

from simulate.engine.records import READS, Array, Byte, Record, Short, Stack, Word
from simulate.engine.view import Options
from simulate.framework.kernel.cards import MOST_EFFECTS, MOST_PARTS, CardEffect, Entries, Wordings
from simulate.games.antidote.kernel.vocabulary import Ground, Moment

MOST_SEATS = 6
INGREDIENTS = DECKS = 10
ALL_INGREDIENTS = (1 << INGREDIENTS) - 1
SIGNS = INGREDIENTS
AT_THE_HUT = INGREDIENTS  # a tour ends at an ingredient, or here
CORNERS = BOATS = 4
MOVE_DIE, BATTLE_DIE = 6, 10
MEAN_ROLL = 3.5  # so a breath is worth this many steps
LOWEST_LEVEL, BOSS_LEVEL = 2, 10

MOST_SPACES = 500
SPACE_WORDS = 8
MOST_LINKS = 8
MOST_ROWS = 250  # of each card table
MOST_CARDS = 1 + 4 * MOST_ROWS
MOST_MONSTERS, MOST_IN_A_PILE, MOST_DROPS = 500, 250, 60

SPACES, MONSTER_DECKS, PRIZES = "spaces", "decks", "prizes"  # as kinds of thing

NO_CARD = STOP = 0
NOWHERE = FACE_DOWN = -1
BY_OTHERS, BY_THE_MOVER, BY_A_LONE_MOVER = range(3)  # who would play a card
PASSIVE = 17  # added to a moment, for the effects that act then without being used
OVERHEARD = 2 * PASSIVE  # likewise, for those that act when it comes for a rival

Pile = Annotated[Stack[Short], MOST_IN_A_PILE + 1]  # and one that a study hands over
SpaceSet = Annotated[Array[Word], SPACE_WORDS]


class Effect(CardEffect):
    verb: int
    duration: int
    min_level: int
    max_level: int
    to: int
    leaving: int  # the least that it leaves its target with
    has_pick: bool  # another than its word's usual one
    moments: Word  # when it acts, a bit each
    needs: int  # what the target must be `Doing`; otherwise it lingers
    lingers: int  # the moments at which it then acts
    worth: float  # to its target, roughly, in breaths


class Card(Record):
    kind: int
    uses: int  # 0 if lasting
    level: int
    bonus_breaths: int
    drop: int
    moments: Word  # of all its effects
    windows: int  # in which it can be played
    aims_at_rival: int  # the moments at which it needs one
    is_timed: bool  # Meddling for one window, whose rival is the player whose turn it is
    is_boat: bool
    stops_a_win: bool
    harm: float  # to rivals, roughly, in breaths
    worth: float  # to its holder
    effects: Annotated[Stack[Effect], MOST_EFFECTS]


class Slot(Record):
    """A place in a monster deck."""

    card: Short
    seen_by: Byte
    may_be_boss: bool


Deck = Annotated[Stack[Slot], MOST_MONSTERS // DECKS]  # the top is last


class Space(Record):
    kind: int
    number: int  # of its ingredient, corner or deck
    sign: int  # a bit for its ingredient, or else SIGNS higher for its kind
    across: int  # the red space on the deck's other side
    in_town: bool
    on_foot: int  # a bit for each exit, counted from 1
    by_boat: int
    exits: Annotated[Stack[Short], MOST_LINKS + BOATS]


class Chart(Record):
    """Cheapest routes in steps, a monster deck counting as `Board.deck_cost` more."""

    cost: Annotated[Array[Annotated[Array[Short], MOST_SPACES]], MOST_SPACES]  # [to][from]
    way: Annotated[Array[Annotated[Array[Byte], MOST_SPACES]], MOST_SPACES]  # [to][from]: the exit to take
    onward: Annotated[Array[Annotated[Array[Short], MOST_SPACES]], MOST_SPACES]  # the space that it leads to
    # [end][set of ingredients to visit][ingredient to start from]
    tours: Annotated[
        Array[Annotated[Array[Annotated[Array[Short], INGREDIENTS]], ALL_INGREDIENTS + 1]], INGREDIENTS + 1
    ]


class Board(Record):
    hut: int
    deck_cost: int
    mean_leg: int  # from one ingredient to another
    sites: Annotated[Array[int], INGREDIENTS + 1]  # the ingredients' spaces, and then the hut
    corners: Annotated[Array[int], CORNERS]
    reds: Annotated[Array[int], DECKS]  # one of each deck's two
    of_kind: Annotated[Array[SpaceSet], Ground]
    spaces: Annotated[Stack[Space], MOST_SPACES]
    lifelines: Annotated[Array[SpaceSet], MOST_SPACES]  # where debris would cut this space off from an ingredient
    charts: Annotated[Array[Chart], 2]  # on foot, and with the boat
    steps: Chart  # on foot, decks costing nothing


class Rules(Record):
    board: Annotated[Board, READS]
    list_destinations: Word  # the address of that function, if a self-taught bot plays
    variant: int
    start_breaths: int
    start_breaths_by_seat: Annotated[Array[int], MOST_SEATS]
    max_breaths: int
    recipe_size: int
    cash_breaths: int
    duel_penalty: int
    debris_turns: int
    max_turns: int
    overheard: int  # the moments at which some card acts for a rival
    moves_exactly: bool
    collects_on_entering: bool
    last_roll_counts: bool
    challenger_pays: bool
    defender_pays: bool
    duel_repeat: bool
    buries_after_retreat: bool
    loots_all: bool
    worsens_at_random: bool
    idle_may_pass: bool
    needs_hut: bool
    is_blind: bool
    hand_sizes: Annotated[Array[int], MOST_SEATS + 1]  # by the number of players
    # The cards that can be played, by who would play them and the window.
    playable: Annotated[Array[Annotated[Array[Options], Moment]], 3]
    meddling: Pile
    loot: Pile
    drops: Annotated[Stack[Short], MOST_DROPS]
    decks: Annotated[Array[Deck], DECKS]
    cards: Annotated[Stack[Card], MOST_CARDS]
    entries: Entries
    parts: Annotated[Stack[Effect], MOST_PARTS]
    wordings: Wordings
