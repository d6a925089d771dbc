"""Every decision, and what a bot does if it does not override it. The `threshold` bot is defined by these defaults."""

from simulate.engine.game import Decision
from simulate.engine.primitives import kernel, members
from simulate.engine.state import Handler
from simulate.games.quacks.kernel.bot_helpers import chance_to_explode, dearest, scoring_space
from simulate.games.quacks.kernel.chips import CHIPS, Chip, Colour, chips_in, is_white, value_of
from simulate.games.quacks.kernel.state import View
from simulate.games.quacks.kernel.vocabulary import Ask, Metal, Patient, Spend, Waiting

STOP_AT_WHITES = 6
FIRST_ROUND_FOR_POINTS = 6
NO, YES = Handler.LOWEST, Handler.HIGHEST


@kernel
def while_whites_are_low(view: View) -> bool:
    return view.me.pot.white_total < STOP_AT_WHITES


@kernel
def runs_no_risk(view: View) -> bool:
    return chance_to_explode(view.me) == 0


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


@kernel
def highest_white(view: View) -> int:
    best, value = view.options[0], 0
    for option in view.options:
        chip = view.me.pot.chips[option - 1] if option else Chip.NONE
        if is_white(chip) and value_of(chip) > value:
            best, value = option, value_of(chip)
    return best


@kernel
def any_option(view: View) -> int:
    return view.random_option()


def an_offer(seat: int, option: int) -> dict[str, str]:
    return {"offer": f"me.offers.{option}"}


def a_placed_chip(seat: int, option: int) -> dict[str, str]:
    return {"chip": f"me.pot.chips.{option - 1}"} if option else {}


def a_witch(seat: int, subject: int) -> dict[str, str]:
    return {"witch": f"table.witches.{subject}"}


DECISIONS = (
    Decision(
        Ask.KEEP_DRAWING,
        "Draw another chip?",
        bool,
        while_whites_are_low,
        "while the whites total less than 6",
        is_routine=runs_no_risk,
    ),
    Decision(
        Ask.USE_FLASK,
        "Send `view.chip`, just drawn, back with the flask?",
        bool,
        NO,
        "no",
        is_routine=runs_no_risk,
        subject_is=CHIPS,
    ),
    Decision(Ask.USE_EFFECT, "Use the effect of `view.chip`? It costs nothing.", bool, YES, "yes", subject_is=CHIPS),
    Decision(
        Ask.PLACE_CHIP,
        "Which of the chips looked at or held goes into the pot now, with its effect?",
        Chip,
        highest_coloured,
        "the highest value, the later colour among equals, and a white only if it must",
        options_are=CHIPS,
        subject_is=CHIPS,
    ),
    Decision(
        Ask.PLACE_EXTRA_CHIP,
        "Which of the chips looked at goes into the pot, with no effect and no risk?",
        Chip,
        highest_of_any_colour,
        "the highest value, the later colour among equals",
        options_are=CHIPS,
    ),
    Decision(
        Ask.RETURN_WHITE,
        "Send the round's first white, `view.chip`, back for free?",
        bool,
        YES,
        "yes",
        subject_is=CHIPS,
    ),
    Decision(Ask.BREW_AGAIN, "Bag everything and brew afresh?", bool, if_exploded, "only after an explosion"),
    Decision(
        Ask.WAITING_RED, "What becomes of the waiting red `view.chip`?", Waiting, YES, "place it", subject_is=CHIPS
    ),
    Decision(
        Ask.RECALL_RED,
        "Put the red `view.chip`, kept from an earlier round, in the bag now?",
        bool,
        NO,
        "no",
        subject_is=CHIPS,
    ),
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
        options_are=CHIPS,
        subject_is=CHIPS,
    ),
    Decision(
        Ask.SPEND_RUBIES, "What to buy with rubies?", Spend, droplet_or_point, "droplets; in the last round, points"
    ),
    Decision(Ask.USE_TUBE, "Move the test tubes' droplet rather than the pot's?", bool, NO, "no"),
    Decision(Ask.GAIN_CHIP, "Which chip to take as a gift?", Chip, dearest, "the dearest", options_are=CHIPS),
    Decision(
        Ask.PICK_OFFER,
        "Which of `view.me.offers` to take from a card, book, witch or patient? Offer 0 is nothing.",
        int,
        YES,
        "the last, which is a book's highest tier",
        options_are=an_offer,
    ),
    Decision(
        Ask.KEEP_CHIP,
        "Which chip of the pot is kept to open the next one?",
        Chip,
        highest_coloured,
        "as `place_chip`",
        options_are=CHIPS,
        subject_is=CHIPS,
    ),
    Decision(
        Ask.RETURN_CHIP,
        "Which chip goes from the pot back to the bag? Answer n for `view.me.pot.chips[n - 1]`, or 0 for none.",
        int,
        highest_white,
        "the highest white on offer, or else none",
        options_are=a_placed_chip,
    ),
    Decision(
        Ask.CALL_WITCH,
        "Call the witch `view.subject` (a `Metal`, or 3 for a card's guest)? `view.me.offers` shows what she brings.",
        bool,
        NO,
        "no",
        subject_is=a_witch,
    ),
    Decision(Ask.PICK_PENNY, "Which penny to give up or take back?", Metal, NO, "the first"),
    Decision(
        Ask.PICK_GIFT,
        "Which of `view.me.offers` does the left neighbour get?",
        int,
        NO,
        "the first",
        options_are=an_offer,
    ),
    Decision(Ask.PICK_PATIENT, "Which patient to treat for the whole game?", Patient, any_option, "one at random"),
    Decision(
        Ask.PICK_ESSENCE,
        "On which space of the essence track to settle? `view.me.offers[n]` is what space n pays.",
        int,
        YES,
        "the highest",
        options_are=an_offer,
    ),
)
