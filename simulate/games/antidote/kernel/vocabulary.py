"""The game's words, as the numbers that a kernel uses."""

from enum import IntEnum, auto


class Variant(IntEnum):
    STANDARD = 0
    KID_FRIENDLY = auto()
    COOPERATIVE = auto()
    FLIP_FLOP = auto()
    AROUND_THE_WORLD = auto()
    SWEET = auto()
    SOUR = auto()
    WINNER_TAKE_ALL = auto()


class Outcome(IntEnum):
    WIN = 0
    ALL_EXPIRED = auto()
    TIMEOUT = auto()


class Ground(IntEnum):
    """A space's kind."""

    PATH = 0
    HUT = auto()
    INGREDIENT = auto()
    LOOT = auto()
    BOAT = auto()
    RED = auto()
    ENTRANCE = auto()


class Kind(IntEnum):
    """A card's."""

    MEDDLING = 0
    LOOT = auto()
    DROP = auto()
    MONSTER = auto()


class Moment(IntEnum):
    """When cards act. The first five are also the windows in which all may play one (A15)."""

    TURN_START = 0
    MOVE_ROLL = auto()
    REVEAL = auto()
    DUEL_ROLL = auto()
    ARRIVAL = auto()
    ON_MEDDLED = auto()
    ON_EXPIRE = auto()
    BATTLE_ROLL = auto()
    ON_GAIN = auto()
    ON_DEFEAT = auto()
    PLAY = auto()
    MOVE_COST = auto()  # before a roll is paid for
    BATTLE_COST = auto()
    DUEL_COST = auto()
    ON_COLLECT = auto()
    ON_MISS = auto()
    ON_DUEL_WON = auto()


class Doing(IntEnum):
    """What a player is in the middle of, as bits."""

    MOVING = 1
    FIGHTING = 2
    PAYING = 4  # for a roll
    ROLLED = 8  # and the die can still be rolled again
    STRIKING = 16  # the roll is a d10
    NEVER = 32


class Target(IntEnum):
    SELF = 0
    RIVAL = auto()
    ALL_RIVALS = auto()
    ALL = auto()
    MONSTER = auto()
    DECK = auto()
    SPACE = auto()
    LEADER = auto()
    LAST_PLACE = auto()
    LEFT = auto()
    RIGHT = auto()


class Verb(IntEnum):
    BREATHS = 0
    STEPS = auto()
    SET_STEPS = auto()
    ROLL_BONUS = auto()
    REROLL = auto()
    FREE_ROLL = auto()
    EXTRA_TURN = auto()
    SKIP_TURN = auto()
    MONSTER_LEVEL = auto()
    AUTO_DEFEAT = auto()
    BYPASS = auto()
    EXTRA_FIGHT = auto()
    PEEK = auto()
    TELEPORT = auto()
    PUSH = auto()
    SWAP_PLACES = auto()
    BLOCK = auto()
    BOAT = auto()
    SHUT_HUT = auto()
    ADD_INGREDIENT = auto()
    GAIN_INGREDIENT = auto()
    LOSE_INGREDIENT = auto()
    STEAL_INGREDIENT = auto()
    DRAW_CARD = auto()
    STEAL_CARD = auto()
    DISCARD_CARD = auto()
    CANCEL = auto()
    REVIVE = auto()
    TAKE_DISCARD = auto()
    OTHER = auto()  # a user's own word, or several that are joined


class Result(IntEnum):
    """Of a fight."""

    UNDECIDED = 0
    DEFEATED = auto()
    BYPASSED = auto()
    RETREATED = auto()
    BROKEN_OFF = auto()


class Cost(IntEnum):
    MOVE = 0
    FIGHT = auto()
    DUEL = auto()
    CARDS = auto()


class Ask(IntEnum):
    STEP = 0
    KEEP_FIGHTING = auto()
    PLAY_CARD = auto()
    CASH_CARD = auto()
    CASH_TO_LIVE = auto()
    USE_CARD = auto()
    ROLL_AGAIN = auto()
    PICK_RIVAL = auto()
    DUEL = auto()
    LOOT_BODY = auto()
    PICK_PRIZE = auto()
    PICK_INGREDIENT = auto()
    PICK_CARD = auto()
    PICK_SPACE = auto()
    PLACE_DEBRIS = auto()
    PICK_DECK = auto()
    COLLECT_UNNEEDED = auto()
    GIVE = auto()
    DESTROY = auto()
    TAKE_ERRAND = auto()
    SIT_OUT = auto()
    PICK_EFFECT = auto()
    TAKE_DISCARD = auto()
    PICK_DESTINATION = auto()


class Aim(IntEnum):
    """Why a space is a destination."""

    TOUR = 0  # the next stop of the cheapest tour
    INGREDIENT = auto()
    LOOT = auto()
    RIVAL = auto()
    BODY = auto()
    MONSTER = auto()
    WAIT = auto()  # where it stands
    DOORSTEP = auto()  # a few steps short of the tour's last stop, to let another draw the meddling


class EventKind(IntEnum):
    RECIPE = 0
    ERRAND = auto()
    CORNER = auto()
    TURN = auto()
    SKIPS = auto()
    MOVE_ROLL = auto()
    STEP = auto()
    REVEAL = auto()
    STRIKE = auto()
    REROLL = auto()
    DEFEAT = auto()
    RETREAT = auto()
    BYPASS = auto()
    COLLECT = auto()
    RULED_OUT = auto()
    RECEIVE = auto()
    PART_WITH = auto()
    DELIVER = auto()
    GAIN_CARD = auto()
    LOSE_CARD = auto()
    PLAY = auto()
    USE = auto()
    CASH = auto()
    CANCEL = auto()
    GAIN_BREATHS = auto()
    LOSE_BREATHS = auto()
    EXPIRE = auto()
    DUEL = auto()
    DUEL_WON = auto()
    DUEL_LOST = auto()
    DESTROY = auto()
    LOOT_BODY = auto()
    GIVE = auto()
    CONDITION = auto()
    STEPS = auto()
    BONUS = auto()
    FREE_ROLL = auto()
    EXTRA_TURNS = auto()
    SKIP_TURNS = auto()
    LEVEL = auto()
    OWES_FIGHTS = auto()
    PEEK = auto()
    RELOCATE = auto()
    DEBRIS = auto()
    DEBRIS_GONE = auto()
    HUT_SHUT = auto()
    HUT_OPEN = auto()
    WORSENS = auto()
    ARRIVAL = auto()
    WIN = auto()
    ALL_EXPIRED = auto()
    TIMEOUT = auto()
    STANDING = auto()
    REFLECT = auto()
