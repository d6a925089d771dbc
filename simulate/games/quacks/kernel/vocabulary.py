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
    KEEP_CHIP = auto()
    RETURN_CHIP = auto()
    CALL_WITCH = auto()
    PICK_PENNY = auto()
    PICK_GIFT = auto()
    PICK_PATIENT = auto()
    PICK_ESSENCE = auto()


class Metal(IntEnum):
    SILVER = 0
    COPPER = auto()
    GOLD = auto()


class Patient(IntEnum):
    NERVOUSNESS = 0
    EAR_WORM = auto()
    CARROT_NOSE = auto()
    WING_EARS = auto()
    CHICKEN_EYES = auto()
    WITCHS_HUMP = auto()
    FORGETFULNESS = auto()
    VAMPIRISM = auto()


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
    REMOVED = auto()  # it went from the pot back to the bag
    ACQUIRED = auto()  # it was bought, or gained from a card, and is in the bag
    SETUP = auto()  # once for the table; `seat` is the start player
    REVEAL = auto()  # the same, when the card is turned up
    RATS = auto()  # the same, after that and after the rats are counted
    OPEN = auto()  # before the first draw
    STEP = auto()  # before each decision to draw or stop
    EXPLODED = auto()  # by the white just drawn
    STOPPED = auto()  # all have stopped; nobody sees what the others do now
    BREWED = auto()  # after that, in turn order, like all that follow
    ESSENCE_PHASE = auto()  # once for the table
    DISTIL = auto()  # change `seat.essence`
    BEFORE_DIE = auto()
    EVALUATE = auto()  # step B
    RUBY_SPACE = auto()  # step C, on a ruby: change `pot.rubies`
    SCORE = auto()  # step D, also for a player who chose the coins
    SHOP = auto()  # step E, also for a player who chose the points: change `seat.coins`
    BOUGHT = auto()  # step E is over: see `seat.basket`
    SPEND = auto()  # step F
    ROUND_END = auto()


CHIP_MOMENTS = (Moment.MOVE, Moment.PLACED, Moment.REMOVED, Moment.ACQUIRED)


class Source(IntEnum):
    TRACK = 0
    DIE = auto()
    CHIPS = auto()
    CARDS = auto()
    TUBES = auto()
    COINS = auto()
    RUBIES = auto()
    BOWL = auto()
    WITCHES = auto()
    PENNIES = auto()
    ESSENCE = auto()


class Outcome(IntEnum):
    WIN = 0
    SHARED_WIN = auto()


class EventKind(IntEnum):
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
    WITCH = auto()
    PATIENT_OFFERED = auto()
    PATIENT = auto()
    CALL = auto()
    PENNY = auto()
    ESSENCE = auto()
    SPEND_ESSENCE = auto()
    MORE_ESSENCE = auto()
    SETTLE = auto()
    NEXT_ROUND = auto()
    BONUS_COINS = auto()
    BOWL = auto()
    HOLD = auto()
    KEEP = auto()
    COPY = auto()
    PASS_LEFT = auto()
    COINS = auto()
    SWAP = auto()
    DISCOUNT = auto()
    SPARE = auto()
    IGNORED = auto()
    GIFT = auto()
    LEFT_OUT = auto()
    SOLD_OUT = auto()
