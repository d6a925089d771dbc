"""Every decision, and what a bot does if it does not override it. The `threshold` bot is defined by these defaults."""

from simulate.engine.game import Decision
from simulate.engine.host import Handler
from simulate.engine.primitives import kernel, members
from simulate.games.quacks.chips import Chip, Colour, chips_in, value_of
from simulate.games.quacks.helpers import dearest, scoring_space
from simulate.games.quacks.state import View
from simulate.games.quacks.vocabulary import Ask, Spend, Waiting

STOP_AT_WHITES = 6
FIRST_ROUND_FOR_POINTS = 6
NO, YES = Handler.LOWEST, Handler.HIGHEST


@kernel
def while_whites_are_low(view: View) -> bool:
    return view.me.pot.white_total < STOP_AT_WHITES


@kernel
def highest_value(chips: int) -> int:
    best = 0
    for chip in members(chips):
        best = max(best, value_of(chip) << 6 | chip)
    return best & 63


@kernel
def highest_coloured(view: View) -> int:
    coloured = view.options.bits[0] & ~chips_in(Colour.WHITE)
    return highest_value(coloured) if coloured else view.options[0]


@kernel
def highest_of_any_colour(view: View) -> int:
    return highest_value(view.options.bits[0])


@kernel
def if_exploded(view: View) -> bool:
    return view.me.pot.exploded


@kernel
def points_late(view: View) -> bool:
    if view.rounds_left == 0:
        return scoring_space(view).points >= scoring_space(view).coins // view.rules.coins_per_point
    return view.table.round >= FIRST_ROUND_FOR_POINTS


@kernel
def droplet_or_point(view: View) -> int:
    wanted = Spend.DROPLET if view.rounds_left else Spend.POINT
    return wanted if wanted in view.options else Spend.NOTHING


DECISIONS = (
    Decision(Ask.KEEP_DRAWING, "Draw another chip?", bool, while_whites_are_low, "while the whites total less than 6"),
    Decision(Ask.USE_FLASK, "Send `view.chip`, just drawn, back with the flask?", bool, NO, "no"),
    Decision(Ask.USE_EFFECT, "Use the effect of `view.chip`? It costs nothing.", bool, YES, "yes"),
    Decision(
        Ask.PLACE_CHIP,
        "Which of the chips looked at goes into the pot, with its effect?",
        Chip,
        highest_coloured,
        "the highest value, the later colour among equals, never a white",
    ),
    Decision(
        Ask.PLACE_EXTRA_CHIP,
        "Which of the chips looked at goes into the pot, with no effect and no risk?",
        Chip,
        highest_of_any_colour,
        "the highest value, the later colour among equals",
    ),
    Decision(Ask.RETURN_WHITE, "Send the round's first white, `view.chip`, back for free?", bool, YES, "yes"),
    Decision(Ask.BREW_AGAIN, "Bag everything and brew afresh?", bool, if_exploded, "only after an explosion"),
    Decision(Ask.WAITING_RED, "What becomes of the waiting red `view.chip`?", Waiting, YES, "place it"),
    Decision(Ask.RECALL_RED, "Put the red `view.chip`, kept from an earlier round, in the bag now?", bool, NO, "no"),
    Decision(
        Ask.TAKE_POINTS,
        "The pot exploded: take its points rather than its coins?",
        bool,
        points_late,
        "from round 6; in the last round, if they pay as much",
    ),
    Decision(
        Ask.BUY,
        "Which chip to buy with `view.me.coins`? For the second chip, `view.chip` is the first.",
        Chip,
        dearest,
        "the dearest, the later colour among equals",
    ),
    Decision(
        Ask.SPEND_RUBIES, "What to buy with rubies?", Spend, droplet_or_point, "droplets; in the last round, points"
    ),
    Decision(Ask.USE_TUBE, "Move the test tubes' droplet rather than the pot's?", bool, NO, "no"),
    Decision(Ask.GAIN_CHIP, "Which chip to take as a gift?", Chip, dearest, "the dearest"),
    Decision(
        Ask.PICK_OFFER,
        "Which of `view.me.offers` to take from a card or a book? Offer 0 is nothing.",
        int,
        YES,
        "the last, which is a book's highest tier",
    ),
)
