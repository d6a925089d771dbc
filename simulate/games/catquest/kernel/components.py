"""What is constant over a run: settings, cards and given teams."""

from typing import Annotated

from simulate.engine.meanings import (
    UNORDERED,
    UNREAD,
    Bits,
    Names,
    Unread,
)
from simulate.engine.records import Array, Byte, Record, Short, Stack
from simulate.engine.view import Options
from simulate.framework.kernel.cards import MOST_EFFECTS, MOST_PARTS, CardEffect, Entries, Wordings
from simulate.games.catquest.kernel.vocabulary import Kind, Source, Stat, Status

SEATS = 2
COLUMNS, TEAM_SIZE = 3, 6
CATS = SEATS * TEAM_SIZE
ONE_TEAM = (1 << TEAM_SIZE) - 1
DIE = 6
TOP_LEVEL, RAINBOW = 4, 5  # a rainbow rare is kept as a fifth level
HELD = Kind.ARMOR + 1  # the places for items on a cat

SOURCES = len(Source)

MOST_ROWS = 300
MOST_ATTACKS = 4
FALLBACK = MOST_ATTACKS  # the place of the 10-damage attack
PLACES_PER_CAT = 8  # in an answer that names a cat and an attack or an item
MOST_ITEMS = 60
MOST_STAKE = 20

NO_CARD, NO_CAT = 0, -1
NO_PLACE = MOST_ATTACKS
WHOLE = 10_000  # a scale of 1
OVERHEARD = 32  # added to a moment for the effects that act when it comes for an ally, and twice for an enemy

Stats = Annotated[Array[int], Stat]


class Effect(CardEffect):
    moment: int
    when: int
    stat: int  # that it modifies, or -1
    statuses: int  # a bit each
    duration: int
    uses: int
    leaving: int  # the least HP that it leaves its target with
    faces: int  # of the die, on which it acts; 0 for always
    is_coin: bool
    raises_the_dead: bool
    heals: bool
    cures: bool
    worth: float  # to its target, roughly, in HP


class Card(Record):
    """A cat, an attack or an item: the fields that its kind lacks are 0."""

    cost: int  # of an attack, or of putting an item on
    damage: int
    moments: int
    once: bool
    strikes: bool  # it has damage, printed or worked out
    is_rainbow_move: bool
    copies: bool  # an attack that becomes another
    is_kindly: bool  # an attack that does a friend only good
    is_situational: bool  # has a passive that depends on `when`
    is_aura: bool  # has a passive on other cats
    is_evident: bool  # an item that acts from the start, and so cannot be kept secret
    needs_the_dead: bool
    needs_a_user: bool
    kind: int
    family: int
    level: int
    hp: int
    energy: int
    attack: int  # a weapon's or a shield's
    attacks: Annotated[Stack[Short], MOST_ATTACKS]
    punch: int  # its damage with its own extra hits
    inflicts: int  # the statuses that it may give its target
    heals: int
    best_damage: int  # of a cat's or a weapon's attacks that can be repeated
    harm: float  # to an enemy that it is aimed at, roughly, in HP
    aid: float  # to a friend
    worth: float  # of a cat or an item, when building a team
    idle_worth: float  # of an item, to a player who only attacks
    effects: Annotated[Stack[Effect], MOST_EFFECTS]


class Family(Record):
    cards: Annotated[Array[Short], RAINBOW + 1]  # by level
    top_level: int
    upgrades: int  # the levels that may be brought, a bit each


class Member(Record):
    family: Annotated[int, Names("families")]
    skipped: Unread  # levels; only a study starts a cat above the first
    upgrades: Bits
    items: Annotated[Array[Short], HELD, Names("items"), UNORDERED]
    places: Annotated[Array[Byte], HELD, UNREAD]  # the attack that a weapon or shield replaces


class Team(Record):
    origin: Unread
    stake: Unread
    members: Annotated[Stack[Member], TEAM_SIZE]  # by position
    supply: Annotated[Stack[Short], 2 * MOST_ITEMS, Names("items"), UNORDERED]


class Rules(Record):
    kills_to_win: int
    max_turns: int
    item_limit: int
    energy_regen: int
    energy_regen_by_seat: Annotated[Array[int], 2]
    fallback_when: int
    fallback: int  # its card
    enchanting_bonus: int
    sleep_faces: int
    overheard: int  # the moments at which some card acts for another cat
    each_front_cat: bool
    same_column: bool
    crit_is_half_a_point: bool
    rounds_down: bool
    counts_all_turns: bool
    confusion_by_turns: bool
    wakes_on_success: bool
    ignores_reapplying: bool
    halve_status_damage: bool
    halving_stacks: bool
    levelling_refills: bool
    levelup_hp_cap: bool
    levelup_cures: bool
    rainbow_from_any: bool
    revival_undoes_kill: bool
    keeps_trophies: bool
    revived_locked: bool
    has_hostile_auras: bool
    has_attack_limits: bool  # some effect says who may attack, or whom
    has_varying_costs: bool  # some passive changes costs by the situation
    status_turns: Annotated[Array[int], Status]
    status_damage: Annotated[Array[int], Status]
    touching: Annotated[Array[int], TEAM_SIZE]  # by position, a bit per position
    plain: Stats
    every_family: Options
    every_item: Options
    item_count: int  # items are cards 1 to this
    family_ranks: Annotated[Array[Short], MOST_ROWS]  # by `worth`, the best highest
    item_ranks: Annotated[Array[Short], MOST_ROWS + 1]  # by `idle_worth`
    families: Annotated[Stack[Family], MOST_ROWS]
    cards: Annotated[Stack[Card], 3 * MOST_ROWS + 2]
    entries: Entries
    parts: Annotated[Stack[Effect], MOST_PARTS]
    wordings: Wordings
