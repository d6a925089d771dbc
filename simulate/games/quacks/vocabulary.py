"""The game's enumerations: what is asked, when effects act, what a story tells, and where points come from."""

from enum import IntEnum, auto


class Ask(IntEnum):
    KEEP_DRAWING = 0
    USE_FLASK = auto()
    USE_EFFECT = auto()
    PLACE_CHIP = auto()
    PLACE_EXTRA_CHIP = auto()
    RETURN_WHITE = auto()
    BREW_AGAIN = auto()
    WAITING_RED = auto()
    RECALL_RED = auto()
    TAKE_POINTS = auto()
    BUY = auto()
    SPEND_RUBIES = auto()
    USE_TUBE = auto()
    GAIN_CHIP = auto()
    PICK_OFFER = auto()


class Spend(IntEnum):
    NOTHING = 0
    FLASK = auto()
    DROPLET = auto()
    POINT = auto()


class Waiting(IntEnum):
    KEEP = 0
    BAG = auto()
    PLACE = auto()


class Phase(IntEnum):
    CARD = 0
    BREWING = auto()
    EVALUATION = auto()


class Moment(IntEnum):
    """When an effect acts. The first few concern one chip, and the effect names the colours that it watches."""

    MOVE = 0  # a chip is about to be placed: change `pot.move`, or set it to 0 to keep the chip out of the pot
    PLACED = auto()
    REVEAL = auto()  # once for the table, before the rats are counted; `seat` is the start player
    RATS = auto()  # the same, after they are counted
    STEP = auto()  # before each decision to draw or stop
    STOPPED = auto()  # all have stopped; nobody sees what the others do now
    BREWED = auto()  # after that, in turn order
    EVALUATE = auto()  # step B
    RUBY_SPACE = auto()  # step C, on a ruby: change `pot.rubies`
    ROUND_END = auto()


CHIP_MOMENTS = (Moment.MOVE, Moment.PLACED)


class Source(IntEnum):
    TRACK = 0
    DIE = auto()
    CHIPS = auto()
    CARDS = auto()
    TUBES = auto()
    COINS = auto()
    RUBIES = auto()


class Outcome(IntEnum):
    WIN = 0
    SHARED_WIN = auto()


class Told(IntEnum):
    BOOK = 0
    ROUND = auto()
    CARD = auto()
    BREWING = auto()
    EVALUATION = auto()
    STANDING = auto()
    RESULT = auto()
    RATS = auto()
    START = auto()
    MOVE = auto()
    PLACE = auto()
    WHITES = auto()
    EXPLODE = auto()
    STOP = auto()
    FLASK = auto()
    REFILL = auto()
    LOOK = auto()
    RETURN = auto()
    SET_ASIDE = auto()
    RESTART = auto()
    LIMIT = auto()
    SHIELD = auto()
    MULTIPLY = auto()
    ADVANCE = auto()
    ROLLS = auto()
    RUBY_RATE = auto()
    ROLL = auto()
    SPACE = auto()
    FORGO = auto()
    POINTS = auto()
    RUBIES = auto()
    DROPLET = auto()
    TUBE = auto()
    GAIN = auto()
    BUY = auto()
    GIVE_UP = auto()
