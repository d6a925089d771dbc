"""The game's words, as the numbers that a kernel uses."""

from enum import IntEnum, auto


class Outcome(IntEnum):
    WIN = 0
    DRAW = auto()
    TIMEOUT = auto()


class Status(IntEnum):
    BURNING = 0
    POISON = auto()
    CONFUSION = auto()
    PARALYSIS = auto()
    FREEZING = auto()
    ASLEEP = auto()
    ENCHANTING = auto()


class Kind(IntEnum):
    """A card's. The first four are also the places on a cat."""

    FOOD = 0
    WEAPON = auto()
    SHIELD = auto()
    ARMOR = auto()
    CONSUMABLE = auto()
    CAT = auto()
    ATTACK = auto()


class Position(IntEnum):
    FRONT_LEFT = 0
    FRONT_MIDDLE = auto()
    FRONT_RIGHT = auto()
    BACK_LEFT = auto()
    BACK_MIDDLE = auto()
    BACK_RIGHT = auto()


class Move(IntEnum):
    ATTACK = 0
    PASS = auto()
    SUPPORT = auto()  # a back cat's attack on its own side
    SWAP = auto()
    EQUIP = auto()
    UNEQUIP = auto()
    EAT = auto()
    LEVEL_UP = auto()
    USE_ITEM = auto()


class Moment(IntEnum):
    PASSIVE = 0
    TURN_START = auto()
    ON_USE = auto()
    ON_EAT = auto()
    ON_EQUIP = auto()
    ON_LEVEL_UP = auto()
    ON_DYING = auto()  # in the middle of a blow, so few words may act
    AIMING = auto()  # the `on_use` effects that change the blow, and so come before it
    ON_HIT = auto()  # from here on they are reactive
    ON_CRIT = auto()
    ON_ATTACKED = auto()
    ON_KILL = auto()
    ON_DEATH = auto()
    BRACING = auto()  # likewise for `on_attacked`


class Target(IntEnum):
    SELF = 0
    TARGET = auto()
    ATTACKER = auto()
    ALLY = auto()
    DEAD_ALLY = auto()
    ALL_ALLIES = auto()
    ADJACENT = auto()
    ENEMY_FRONT = auto()
    ENEMY_BACK = auto()
    ALL_ENEMIES = auto()
    ENEMY = auto()
    BEHIND_TARGET = auto()
    BESIDE_TARGET = auto()
    BEHIND_SELF = auto()


class When(IntEnum):
    ALWAYS = 0
    FRONT = auto()
    BACK = auto()
    BELOW_HALF_HP = auto()
    TARGET_HAS_STATUS = auto()


class Stat(IntEnum):
    """What modifiers add up to. Those of a cat's own blows come first, and then those of the blows that it takes."""

    DAMAGE_BONUS = 0
    DAMAGE_SCALE = auto()
    PIERCE = auto()
    EXTRA_HITS = auto()
    CRIT_FACES = auto()
    REDUCE_DAMAGE = auto()
    SCALE_TAKEN = auto()
    REFLECT = auto()
    COST_CHANGE = auto()
    IMMUNE = auto()
    CANNOT_ATTACK = auto()
    TAUNT = auto()


class Source(IntEnum):
    """Of damage."""

    ATTACKS = 0
    BURNING = auto()
    POISON = auto()
    CONFUSION = auto()
    EFFECTS = auto()


class Fallback(IntEnum):
    NONE_AFFORDABLE = 0
    ZERO_ENERGY = auto()
    ALWAYS = auto()


class Origin(IntEnum):
    """Of a team."""

    BUILD = 0
    RANDOM = auto()
    FILE = auto()


class Ask(IntEnum):
    PICK_MOVE = 0
    PICK_ATTACK = auto()
    PICK_TARGET = auto()
    PICK_SUPPORT = auto()
    PICK_FRIEND = auto()
    PICK_SWAP = auto()
    PICK_ITEM = auto()
    PICK_BEARER = auto()
    PICK_REPLACED = auto()
    PICK_REMOVAL = auto()
    PICK_EATER = auto()
    PICK_LEVEL_UP = auto()
    PICK_AFFECTED = auto()
    DRAFT_CAT = auto()
    BRING_UPGRADE = auto()
    DRAFT_ITEM = auto()
    DRAFT_BEARER = auto()
    PICK_STAKE = auto()
    PICK_EFFECT = auto()
    TAKE_DISCARD = auto()
    PICK_COPIED = auto()


class EventKind(IntEnum):
    TEAM = 0
    CAT = auto()
    BRINGS = auto()
    STAKE = auto()
    TURN = auto()
    PASS = auto()
    ATTACK = auto()
    SLEEPS_ON = auto()
    CONFUSED = auto()
    CRITICAL = auto()
    BLOCKED = auto()
    HURT = auto()
    HEAL = auto()
    ENERGY = auto()
    DEATH = auto()
    REVIVE = auto()
    PLACE = auto()
    SWAP = auto()
    CAPTURE = auto()
    STATUS = auto()
    IMMUNE = auto()
    RECOVER = auto()
    EQUIP = auto()
    REPLACES = auto()
    UNEQUIP = auto()
    EAT = auto()
    LEVEL_UP = auto()
    USE_ITEM = auto()
    EFFECT = auto()
    MISS = auto()
    MODIFIER = auto()
    GUARD = auto()
    DESTROY = auto()
    WIN = auto()
    DRAW = auto()
    TIMEOUT = auto()
