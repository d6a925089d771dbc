"""The game's words, as the numbers that a kernel uses."""

from enum import IntEnum, auto


class Outcome(IntEnum):
    WIN = 0
    SHARED_WIN = auto()
    LAST_STANDING = auto()
    ALL_OUT = auto()
    TIMEOUT = auto()


class Kind(IntEnum):
    """A card's. With RUN and HELP, these are also what can be forbidden."""

    ACTION = 0
    INSTANT = auto()
    INTERRUPT = auto()
    PERMANENT = auto()
    HERO = auto()
    RUN = auto()
    HELP = auto()
    REALM = auto()
    MONSTER = auto()


class Slot(IntEnum):
    """For a player's lasting cards."""

    WEAPON = 0
    HELMET = auto()
    RING = auto()
    SHOES = auto()
    REALM = auto()


class Moment(IntEnum):
    PLAY = 0
    PASSIVE = auto()
    ACTIVATE = auto()
    ON_REVEAL = auto()
    ON_ACTION = auto()
    ON_PASS = auto()
    ON_FIGHT = auto()
    ON_DRINK = auto()
    ON_DEFEAT = auto()
    ON_RUN = auto()
    ON_TARGETED = auto()
    ON_FAILED_RUN = auto()
    ON_LEVEL_UP = auto()
    ON_RIVAL_LEVEL_UP = auto()
    TURN_START = auto()
    MINUS = auto()  # a Hero's two results
    PLUS = auto()


class Window(IntEnum):
    """When Instants and Permanents are offered."""

    AFTER_REVEAL = 0
    AFTER_SLOT = auto()
    AFTER_CLOSE = auto()
    AFTER_REWARDS = auto()
    DRAWN = auto()  # Permanents only
    OVER_LIMIT = auto()


class Stage(IntEnum):
    """What there is for a card to act on."""

    NO_MONSTER = 0
    MONSTER = auto()
    BOSS = auto()


class Target(IntEnum):
    MONSTER = 0
    SELF = auto()
    HOLDER = auto()
    ACTOR = auto()
    CHOSEN = auto()
    LEFT = auto()
    RIGHT = auto()
    OTHERS = auto()
    ALL = auto()
    LEADER = auto()
    LAST_PLACE = auto()
    HOLDER_LEFT = auto()
    HOLDER_RIGHT = auto()
    ANSWERED_CARD = auto()


class Limit(IntEnum):
    NONE = 0
    PER_CIRCLE = auto()
    PER_GAME = auto()


class Source(IntEnum):
    """Of drinks."""

    OWN = 0
    BOSS = auto()
    HELP = auto()
    CARDS = auto()
    ABILITIES = auto()


class Levels(IntEnum):
    """Who gets them from a moved monster."""

    HOLDER = 0
    REVEALER = auto()
    NOBODY = auto()


class Reset(IntEnum):
    RETRIGGER = 0
    RETARGET = auto()
    CLEAR_ALL = auto()


class Trading(IntEnum):
    NEITHER_IN_COMBAT = 0
    NOT_BOTH = auto()
    OFF = auto()


class Ask(IntEnum):
    USE_SLOT = 0
    PLAY_NOW = auto()
    ACTIVATE = auto()
    REPLY = auto()
    PICK_PLAYER = auto()
    MOVE_MONSTER = auto()
    USE_BENEFIT = auto()
    PAY_FOR_BENEFIT = auto()
    PICK_PERMANENT = auto()
    DISCARD = auto()
    REROLL_DIE = auto()
    REQUEST_HELP = auto()
    OFFER_SHARE = auto()
    NAME_FEE = auto()
    ACCEPT_HELP = auto()
    FIGHT = auto()
    FIGHT_BOSS = auto()
    OFFER_TRADE = auto()
    PICK_PARTNER = auto()
    ANSWER_TRADE = auto()
    CLOSE_TRADE = auto()
    PICK_EFFECT = auto()
    TAKE_DISCARD = auto()


class EventKind(IntEnum):
    SEATED = 0
    TURN = auto()
    REVEAL = auto()
    JOINS = auto()
    TOTALS = auto()
    PASS = auto()
    SKIP = auto()
    PLAY = auto()
    REPLY = auto()
    CANCELLED = auto()
    COPY = auto()
    REFLECT = auto()
    LAY = auto()
    BENEFIT = auto()
    ROLL = auto()
    DRAW = auto()
    DISCARD = auto()
    STEAL = auto()
    SWAP_HANDS = auto()
    MOVE = auto()
    STAYS = auto()
    LOCK = auto()
    GONE = auto()
    MUTE = auto()
    MODIFIER = auto()
    IMMUNE = auto()
    CLOSE = auto()
    REQUEST = auto()
    OFFER = auto()
    DEAL = auto()
    FIGHT = auto()
    REFUSE = auto()
    RUN = auto()
    DRINK = auto()
    SPARED = auto()
    LEVEL = auto()
    OUT = auto()
    TRADE = auto()
    NO_TRADE = auto()
    END = auto()
    STANDING = auto()
    NO_TURN = auto()
    GIVE = auto()
    SWAP_HEROES = auto()
    RECEIVE = auto()
